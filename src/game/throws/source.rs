//! Where a game's dice come from.

use std::collections::VecDeque;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use super::roll::{Roll, Throw};
use crate::game::error::PlayError;

/// Rolls the dice for a [`Game`](crate::Game). With [`Throw::at_random`], any generator can be one.
pub trait DiceSource {
    /// Draws the missing dice and rolls the hand. The game checks that the result is possible.
    ///
    /// # Errors
    /// If it has no roll to give.
    fn roll(&mut self, throw: &Throw<'_>) -> Result<Roll, PlayError>;
}

/// Fair dice that fall the same way for the same seed, on every machine and in every version.
// Records store seeds. So the generator's bits become numbers here, and not in `rand`, whose ranges depend
// on features that any other crate of a program can turn on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeededDice(Pcg64Mcg);

impl SeededDice {
    /// Dice for this seed.
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// A number from 0 up to 1, for a strategy that leaves its action to chance.
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// The next 64 random bits, such as for the seed of one game among many.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Puts the items in a random order, by the method of Fisher and Yates.
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    /// The whole part of `count` times a random fraction, by Canon's method: the fraction's second 32 bits
    /// are drawn only where they could carry into the result.
    pub(crate) fn below(&mut self, count: u32) -> u32 {
        let mut scaled = || u64::from(self.0.next_u32()) * u64::from(count);
        let first = scaled();
        let may_carry = first as u32 > count.wrapping_neg();
        let carried = if may_carry { scaled() >> 32 } else { 0 };
        ((first + carried) >> 32) as u32
    }
}

impl DiceSource for SeededDice {
    fn roll(&mut self, throw: &Throw<'_>) -> Result<Roll, PlayError> {
        Ok(throw.at_random(|count| self.below(count)))
    }
}

/// Dice that fall as they are told, each roll written as for [`Roll::parse`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScriptedDice(VecDeque<String>);

impl ScriptedDice {
    /// Dice that give these rolls in order.
    pub fn new<S: Into<String>>(rolls: impl IntoIterator<Item = S>) -> Self {
        Self(rolls.into_iter().map(Into::into).collect())
    }
}

impl DiceSource for ScriptedDice {
    fn roll(&mut self, throw: &Throw<'_>) -> Result<Roll, PlayError> {
        Roll::parse(
            throw.rules(),
            &self.0.pop_front().ok_or(PlayError::OutOfRolls)?,
        )
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    /// Stored seeds were first played with `rand` 0.10. Only a huge count is likely to carry.
    #[test]
    fn numbers_are_those_of_rand_with_no_features() {
        let mut ours = SeededDice::new(7);
        let mut theirs = Pcg64Mcg::seed_from_u64(7);
        for count in [1, 6, 13, 100, 3_000_000_000]
            .into_iter()
            .cycle()
            .take(5_000)
        {
            assert_eq!(ours.below(count), theirs.random_range(0..count));
            assert_eq!(ours.fraction(), theirs.random::<f64>());
        }
    }
}
