//! The class `Position`.

use std::sync::atomic::AtomicU16;
use std::sync::atomic::Ordering::Relaxed;

use pyo3::prelude::*;

use crate::facts::{Fact, Facts};

/// A moment at which a player decides.
///
/// It is given in the text form, as a dict, or by the keywords that `Advisor.advise` takes.
///
/// >>> position = Position("5,7 brains=ggy shotguns=r feet=g")
/// >>> position.brains, position.shotguns, position.cup["red"]
/// (3, 1, 2)
#[pyclass(module = "zombie_dice", frozen)]
pub struct Position {
    /// Nothing may be let out of it but by [`Position::look_at`] and [`Position::glance`].
    position: zombie_dice::Position,
    pub is_shown_to_a_strategy: bool,
    /// The [`Facts`] that have been looked at.
    seen: AtomicU16,
}

impl From<zombie_dice::Position> for Position {
    fn from(position: zombie_dice::Position) -> Self {
        Self {
            position,
            is_shown_to_a_strategy: false,
            seen: 0.into(),
        }
    }
}

impl Position {
    pub fn shown_to_a_strategy(position: &zombie_dice::Position) -> Self {
        Self {
            is_shown_to_a_strategy: true,
            ..position.clone().into()
        }
    }

    #[inline]
    pub fn look_at(&self, fact: Fact) -> &zombie_dice::Position {
        // The GIL is held, so this needs no atomic update, which would be slower.
        self.seen
            .store(self.seen.load(Relaxed) | fact.bit(), Relaxed);
        &self.position
    }

    #[inline]
    pub fn whole(&self) -> &zombie_dice::Position {
        self.look_at(Fact::AllTheDice);
        self.look_at(Fact::Scoreboard)
    }

    /// For what every strategy may know: the rules, the number of players, the legal actions and their risks.
    pub fn glance(&self) -> &zombie_dice::Position {
        &self.position
    }

    pub fn seen(&self) -> Facts {
        Facts(self.seen.load(Relaxed))
    }
}
