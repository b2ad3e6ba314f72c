#![doc = include_str!("../README.md")]
#![no_std]

mod cause;
mod checksum;
mod error;
mod file;
mod numbers;
mod position;
mod probe;

use core::fmt;

pub use error::{Detail, Error};
pub use file::Policy;
pub use position::{Bus, Gift, Position};

/// The policy of the game as it is commonly taught: at 13 the other player has a last turn, and a tie is rolled off.
pub static COMMON: &[u8] = include_bytes!("../files/common.zdp");

/// The policy of the publisher's rule sheet: at 13 the round is finished, and a tie plays extra rounds.
pub static OFFICIAL: &[u8] = include_bytes!("../files/official.zdp");

/// What a player can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Bank the turn's brains.
    Stop,
    /// Roll the feet, topped up from the cup to three dice.
    Roll,
    /// Roll the School Bus with two ordinary dice.
    Bus,
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Stop => "stop",
            Self::Roll => "roll",
            Self::Bus => "bus",
        })
    }
}
