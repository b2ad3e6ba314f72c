//! Wrappers that declare what a closure looks at.

use super::{Choice, Strategy, StrategyError};
use crate::game::Position;
use crate::rules::Rules;

/// Declares that a strategy, such as a closure, never looks at the scores.
///
/// It is taken at its word: wrapped around one that does look, it makes an evaluation wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blind<S>(pub S);

impl<S: Strategy> Strategy for Blind<S> {
    fn choose(&self, position: &Position) -> Result<Choice, StrategyError> {
        self.0.choose(position)
    }

    fn looks_at_scores(&self) -> bool {
        false
    }

    fn rolls_counted(&self) -> u32 {
        self.0.rolls_counted()
    }
}

/// Declares that a strategy, such as a closure, looks at [`Position::rolls_made`], and plays alike from so many on.
///
/// ```
/// use zombie_dice::evaluation::evaluate_turn;
/// use zombie_dice::strategy::CountingRolls;
/// use zombie_dice::{Action, Advisor, Position};
///
/// let twice = |position: &Position| if position.rolls_made() >= Some(2) { Action::Stop } else { Action::Roll };
/// let turn = evaluate_turn(&Advisor::default(), &CountingRolls(twice, 2))?;
/// assert_eq!(format!("{:.5}", turn.brains), "1.87923");
/// # Ok::<(), zombie_dice::strategy::StrategyError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CountingRolls<S>(pub S, pub u32);

impl<S: Strategy> Strategy for CountingRolls<S> {
    fn choose(&self, position: &Position) -> Result<Choice, StrategyError> {
        self.0.choose(position)
    }

    fn looks_at_scores(&self) -> bool {
        self.0.looks_at_scores()
    }

    fn is_symmetric(&self, rules: &Rules) -> bool {
        self.0.is_symmetric(rules)
    }

    fn rolls_counted(&self) -> u32 {
        self.1
    }
}
