//! Where a game's dice come from.

use std::collections::VecDeque;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{PlayError, Roll, Throw};

/// Rolls the dice for a [`Game`](crate::Game). With [`Throw::at_random`], any generator can be one.
pub trait DiceSource {
    /// Draws the missing dice and rolls the hand. The game checks that the result is possible.
    ///
    /// # Errors
    /// If it has no roll to give.
    fn roll(&mut self, throw: &Throw<'_>) -> Result<Roll, PlayError>;
}

/// Fair dice that fall the same way for the same seed, on every machine.
#[derive(Clone, Debug)]
pub struct SeededDice(Pcg64Mcg);

impl SeededDice {
    /// Dice for this seed.
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// A number from 0 up to 1, for a strategy that leaves its action to chance.
    pub fn fraction(&mut self) -> f64 {
        self.0.random()
    }

    #[inline]
    pub(crate) fn bits(&mut self) -> u64 {
        self.0.random()
    }
}

impl DiceSource for SeededDice {
    fn roll(&mut self, throw: &Throw<'_>) -> Result<Roll, PlayError> {
        Ok(throw.at_random(|count| self.0.random_range(0..count)))
    }
}

/// Dice that fall as they are told, each roll written as for [`Roll::parse`].
#[derive(Clone, Debug, Default)]
pub struct ScriptedDice(VecDeque<String>);

impl ScriptedDice {
    /// Dice that give these rolls in order.
    pub fn new<S: Into<String>>(rolls: impl IntoIterator<Item = S>) -> Self {
        Self(rolls.into_iter().map(Into::into).collect())
    }

    /// How many rolls are left.
    pub fn remaining(&self) -> usize {
        self.0.len()
    }
}

impl DiceSource for ScriptedDice {
    fn roll(&mut self, throw: &Throw<'_>) -> Result<Roll, PlayError> {
        Roll::parse(throw.rules(), &self.0.pop_front().ok_or(PlayError::OutOfRolls)?)
    }
}
