//! Positions and the ways to write them, and a game to play with seeded, scripted or your own dice.

mod change;
mod check;
mod dice;
mod draft;
mod ending;
mod error;
mod flags;
mod key;
mod listing;
mod moves;
mod next_turn;
mod notation;
mod old_game;
mod plain;
mod play;
mod position;
mod question;
mod roll;
mod roll_off;
mod saved;
mod scoreboard;
mod setup;
mod source;
mod standing;
mod turn_order;
mod whole_turn;
mod writing;

pub use dice::Dice;
pub(crate) use draft::Draft;
pub(crate) use ending::{
    OpenTurn, Places, Round, Scores, Settlement, Turn, distinct_seats, has_tiebreaks, settle,
    winners_among,
};
pub(crate) use error::within;
pub use error::{PlayError, PositionError};
pub(crate) use key::read_scores;
pub use moves::{Change, Event, Move, MoveKind};
pub use play::Game;
pub use position::Position;
pub use question::Question;
pub use roll::{Roll, Throw};
pub use scoreboard::Phase;
pub(crate) use scoreboard::Scoreboard;
pub use setup::Setup;
pub use source::{DiceSource, ScriptedDice, SeededDice};
pub(crate) use standing::Standing;

/// For the reader of old records.
pub(crate) use self::{
    listing::Listing,
    old_game::{Ledger, OldGame},
    play::Status,
    roll_off::RollOff,
    turn_order::{add, listed_from, place_in},
};

#[cfg(feature = "frontend")]
pub(crate) use self::{
    dice::{Pile, kind_named},
    draft::{Brains, NumberByKind},
    flags::Flags,
    key::{Key, Value},
    moves::{BUST, whole_turn},
    setup::{ByKind, Whole, read_keys},
};
pub use crate::turn::{Action, Bus, BusFace, Unplayable};
