//! One turn: its states, what a roll does, the graph of everything that can happen in it, and the forward pass over that.

mod bits;
mod census;
mod counts;
mod endless;
pub(crate) mod graph;
pub(crate) mod pass;
mod reached;
mod roll;
mod shared;
mod slots;
mod state;
mod unplayable;

pub(crate) use census::count_states;
pub(crate) use counts::Counts;
pub(crate) use graph::{Graph, Site};
pub use roll::BusFace;
pub(crate) use roll::{Hand, Landing, total_after};
pub(crate) use shared::TurnModel;
pub(crate) use slots::SLOTTED_TOTALS;
pub use state::{Action, Bus};
pub(crate) use state::{Stage, State};
pub use unplayable::Unplayable;
pub(crate) use unplayable::check_players;
