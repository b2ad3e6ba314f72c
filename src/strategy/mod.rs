//! Ways of playing: the trait, those that are built in, and cards of thresholds.

mod builtin;
mod card;
mod card_file;
mod max_brains;

pub use builtin::Builtin;
pub use card::{Card, Condition, Line, Quantity};

use crate::advisor::AdviceError;
use crate::game::{Phase, Position, PositionError};
use crate::rules::{Rules, RulesError};
use crate::solver::follow::{Mix, certainly};
use crate::turn::Action;
use crate::words::UnknownWord;

/// A way of playing: a pure function from a position to an action, or to chances of actions.
///
/// Any closure from a position to an [`Action`] or a [`Choice`] is one. It is asked only where more
/// than one action is legal. A tiebreak is shown to it as if the tie had been at the target, since only
/// the gap matters there.
///
/// ```
/// use zombie_dice::{Action, Advisor, Blind, Position, Rules, evaluate_turn};
///
/// let careful = Blind(|position: &Position| if position.blasts() >= 2 { Action::Stop } else { Action::Roll });
/// let turn = evaluate_turn(&Advisor::new(Rules::common()), &careful)?;
/// assert_eq!(format!("{:.6}", turn.brains), "2.073052");
/// # Ok::<(), zombie_dice::StrategyError>(())
/// ```
pub trait Strategy: Sync {
    /// What to do. It must give the same answer whenever it is shown the same position.
    ///
    /// # Errors
    /// If it cannot tell, as when it needs a table that its advisor lacks.
    fn choose(&self, position: &Position) -> Result<Choice, StrategyError>;

    /// Whether its choices can depend on the scores, the seat or the phase. One that says not is
    /// evaluated from a single turn.
    fn looks_at_scores(&self) -> bool {
        true
    }

    /// Whether it plays alike in turns that the rules cannot tell apart: last turns with the same gap and,
    /// unless the ending is `finish-round`, turns that differ only in the seat. Saying so makes evaluation
    /// several times faster.
    fn is_symmetric(&self, _rules: &Rules) -> bool {
        !self.looks_at_scores()
    }
}

impl<F: Fn(&Position) -> C + Sync, C: Into<Choice>> Strategy for F {
    fn choose(&self, position: &Position) -> Result<Choice, StrategyError> {
        Ok(self(position).into())
    }
}

/// Declares that a strategy, such as a closure, never looks at the scores.
#[derive(Clone, Copy, Debug)]
pub struct Blind<S>(pub S);

impl<S: Strategy> Strategy for Blind<S> {
    fn choose(&self, position: &Position) -> Result<Choice, StrategyError> {
        self.0.choose(position)
    }

    fn looks_at_scores(&self) -> bool {
        false
    }
}

/// An action, or several with their chances.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice(pub(crate) Mix);

impl Choice {
    /// Actions taken in proportion to these weights.
    pub fn weighted(weights: impl IntoIterator<Item = (Action, f64)>) -> Self {
        let mut mix = [0.0; 3];
        weights.into_iter().for_each(|(action, weight)| mix[action as usize] += weight);
        let all: f64 = mix.iter().map(|weight: &f64| weight.abs()).sum();
        Self(mix.map(|weight| weight / all))
    }

    /// The chance of an action.
    pub fn chance(&self, action: Action) -> f64 {
        self.0[action as usize]
    }

    /// The strategy's choice, checked. Where only one action is legal, the strategy is not asked.
    ///
    /// # Errors
    /// If the strategy fails, or its choice is not legal.
    #[inline]
    pub fn of(strategy: &(impl Strategy + ?Sized), position: &Position) -> Result<Self, StrategyError> {
        let legal =
            [position.allows(Action::Stop), position.allows(Action::Roll), position.allows(Action::Bus)];
        let choice = match legal {
            [false, ..] => return Ok(Action::Roll.into()),
            [_, false, false] => return Ok(Action::Stop.into()),
            _ if position.phase() == Phase::Tiebreak && position.own_score() > position.rules().target() => {
                strategy.choose(&position.at_target())?
            }
            _ => strategy.choose(position)?,
        };
        if (0..3).any(|action| legal[action] & (choice.0[action] == 1.0)) {
            return Ok(choice);
        }
        if !choice.0.iter().all(|chance| (0.0..=1.0).contains(chance)) {
            return Err(StrategyError::BadWeights { position: position.to_string() });
        }
        match Action::ALL.iter().find(|&&action| choice.chance(action) > 0.0 && !legal[action as usize]) {
            Some(&action) => Err(StrategyError::Illegal { action, position: position.to_string() }),
            None => Ok(choice),
        }
    }

    /// One action. `fraction` gives a random number from 0 up to 1, and is called only if there is a doubt.
    #[inline]
    pub fn pick(&self, fraction: impl FnOnce() -> f64) -> Action {
        if self.0.contains(&1.0) {
            return Action::ALL[usize::from(self.0[1] == 1.0) + 2 * usize::from(self.0[2] == 1.0)];
        }
        let possible = || Action::ALL.iter().copied().filter(|&action| self.chance(action) > 0.0);
        let mut left = fraction();
        let passed = possible().find(|&action| {
            left -= self.chance(action);
            left < 0.0
        });
        passed.or_else(|| possible().next_back()).unwrap_or(Action::Stop)
    }
}

impl From<Action> for Choice {
    fn from(action: Action) -> Self {
        Self(certainly(action))
    }
}

/// The action if it is legal, and otherwise the other way of rolling, or a stop.
fn or_nearest(position: &Position, action: Action) -> Choice {
    let fallback = || position.actions().last().unwrap_or(Action::Stop);
    if position.allows(action) { action } else { fallback() }.into()
}

/// Why a strategy could not be made, evaluated or played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StrategyError {
    /// Its name, or a word in its file, is misspelt.
    #[error(transparent)]
    Unknown(#[from] UnknownWord),
    /// Its name has a wrong or missing number, or a part of its file is wrong.
    #[error("{0}")]
    Malformed(String),
    /// Its file could not be read.
    #[cfg(feature = "fs")]
    #[error(transparent)]
    File(#[from] crate::files::FileError),
    /// It needs an answer that the advisor does not have.
    #[error(transparent)]
    Advice(#[from] AdviceError),
    /// It chose an action that is not legal.
    #[error("the strategy chose `{action}`, which is not legal at `{position}`")]
    #[non_exhaustive]
    Illegal {
        /// The action.
        action: Action,
        /// Where, in the text form.
        position: String,
    },
    /// It gave weights that are negative, all zero or not numbers.
    #[error("the strategy's weights at `{position}` are negative, all zero or not numbers")]
    #[non_exhaustive]
    BadWeights {
        /// Where, in the text form.
        position: String,
    },
    /// Two strategies can go on for ever.
    #[error(
        "these strategies can never finish a game: with a chance of {chance:.3} they come to where nobody scores again, or ties never break"
    )]
    #[non_exhaustive]
    NeverEnds {
        /// The chance that a game does not end.
        chance: f64,
    },
    /// The caller asked to stop.
    #[error("the simulation was cancelled")]
    Cancelled,
}

impl From<PositionError> for StrategyError {
    fn from(cause: PositionError) -> Self {
        Self::Advice(cause.into())
    }
}

impl From<crate::turn::Unplayable> for StrategyError {
    fn from(cause: crate::turn::Unplayable) -> Self {
        Self::Advice(cause.into())
    }
}

/// A strategy file is read by the same code as a rules file.
impl From<RulesError> for StrategyError {
    fn from(cause: RulesError) -> Self {
        match cause {
            RulesError::Unknown(word) => Self::Unknown(word),
            other => Self::Malformed(other.to_string()),
        }
    }
}
