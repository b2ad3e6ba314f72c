//! Ready-made opponents.

use std::fmt;

use super::advised::{Advised, Manner};
use super::{Choice, Strategy, StrategyError};
use crate::advisor::Advisor;
use crate::game::Position;
use crate::rules::Rules;
use crate::turn::Action;

/// An opponent for your game. It plays under any rules and with 2 to 99 players, and is cheap to clone.
///
/// | bot | wins against a perfect player, under `common` |
/// | --- | --- |
/// | [`Bot::easy`] | 26% |
/// | [`Bot::medium`] | 39% |
/// | [`Bot::hard`] | 47% |
/// | [`Bot::best`] | 50% |
///
/// The weaker ones err as people do, where two actions are worth nearly the same.
///
/// ```
/// use zombie_dice::game::SeededDice;
/// use zombie_dice::{Advisor, Bot, Game};
///
/// let advisor = Advisor::default();
/// let bots = [Bot::easy(&advisor), Bot::hard(&advisor)];
/// let mut game = Game::new(advisor.rules(), 2)?;
/// let mut dice = SeededDice::new(1);
/// while let (Some(seat), Some(position)) = (game.mover(), game.position()) {
///     let action = bots[seat].act(position, dice.fraction())?;
///     game.play(action, &mut dice)?;
/// }
/// assert!(game.winners().is_some());
/// # Ok::<(), zombie_dice::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bot {
    name: &'static str,
    strategy: Advised,
}

impl Bot {
    fn new(name: &'static str, advisor: &Advisor, manner: Manner) -> Self {
        let strategy = Advised(advisor.clone(), manner);
        Self { name, strategy }
    }

    /// One that a beginner can beat.
    pub fn easy(advisor: &Advisor) -> Self {
        Self::new("easy", advisor, Manner::Skill(1))
    }

    /// One about as strong as stopping at two shotguns.
    pub fn medium(advisor: &Advisor) -> Self {
        Self::new("medium", advisor, Manner::Skill(3))
    }

    /// One that makes only small mistakes.
    pub fn hard(advisor: &Advisor) -> Self {
        Self::new("hard", advisor, Manner::Skill(5))
    }

    /// One that plays [`Advisor::decide`]: perfectly where the advisor has a table.
    pub fn best(advisor: &Advisor) -> Self {
        Self::new("best", advisor, Manner::Best)
    }

    /// Its action, which is always legal. `random` is a number from 0 up to 1 from any generator.
    ///
    /// # Errors
    /// As for [`Advisor::decide`].
    pub fn act(&self, position: &Position, random: f64) -> Result<Action, StrategyError> {
        Ok(Choice::of(self, position)?.pick(|| random))
    }
}

impl Strategy for Bot {
    fn choose(&self, position: &Position) -> Result<Choice, StrategyError> {
        self.strategy.choose(position)
    }

    fn follows(&self) -> Option<&Advisor> {
        self.strategy.follows()
    }

    fn is_symmetric(&self, rules: &Rules) -> bool {
        self.strategy.is_symmetric(rules)
    }
}

/// Its name, such as `easy`.
impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
