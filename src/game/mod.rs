//! Scores, whose turn it is, endings and ties: positions with their notations, and a game to play.

mod check;
mod dice;
mod entry;
mod error;
mod notation;
mod phase;
mod play;
mod position;
mod question;
mod roll;
mod setup;
mod source;

pub use dice::Dice;
pub use entry::{Entry, Request};
pub use error::{PlayError, PositionError};
pub use phase::Phase;
pub(crate) use phase::{Seats, last_turns_after};
pub use play::{Event, Game, Move};
pub use position::Position;
pub(crate) use position::{Scores, within};
pub use question::Question;
pub use roll::{Roll, Throw};
pub use setup::Setup;
pub use source::{DiceSource, ScriptedDice, SeededDice};
