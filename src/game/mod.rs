//! Positions and the ways to write them, and a game to play with seeded, scripted or your own dice.

mod change;
mod check;
mod dice;
mod draft;
mod ending;
mod entry;
mod error;
mod flags;
mod key;
mod moves;
mod notation;
mod plain;
mod play;
mod position;
mod query;
mod question;
mod roll;
mod roll_off;
mod saved;
mod scoreboard;
mod setup;
mod source;
mod tray;
mod whole_turn;
mod writing;

pub use dice::Dice;
pub(crate) use dice::kind_named;
pub(crate) use draft::{Draft, NumberByKind};
pub(crate) use ending::{OpenTurn, Round, Scores, Settlement, Turn, distinct_seats, has_tiebreaks};
pub use entry::{Entry, Request};
pub(crate) use error::within;
pub use error::{PlayError, PositionError};
pub(crate) use key::{Key, Value};
pub use moves::{Change, Event, Move, MoveKind};
pub use play::Game;
pub use position::Position;
pub use query::Query;
pub use question::Question;
pub use roll::{Roll, Throw};
pub use scoreboard::Phase;
pub(crate) use scoreboard::{Places, Scoreboard};
pub use setup::Setup;
pub use source::{DiceSource, ScriptedDice, SeededDice};
pub use tray::{Tray, TrayFit};

pub use crate::turn::{Action, Bus, BusFace, Unplayable};
