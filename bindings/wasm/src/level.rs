//! The opponents that the page offers.

use serde::{Deserialize, Serialize};
use tsify::Tsify;
use zombie_dice::strategy::Builtin;

/// How well a bot plays.
#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Easy,
    Medium,
    Hard,
    Perfect,
}

impl Level {
    pub fn strategy(self) -> Builtin {
        match self {
            Self::Easy => Builtin::Easy,
            Self::Medium => Builtin::Medium,
            Self::Hard => Builtin::Hard,
            Self::Perfect => Builtin::Best,
        }
    }

    /// That of a strategy as a record names it.
    pub fn of(strategy: &str) -> Option<Self> {
        let levels = [Self::Easy, Self::Medium, Self::Hard, Self::Perfect];
        levels
            .into_iter()
            .find(|level| level.strategy().to_string() == strategy)
    }
}
