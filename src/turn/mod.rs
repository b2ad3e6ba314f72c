//! One turn: its states, what a roll does, and the graph of everything that can happen in it.

mod arrange;
mod boxes;
mod census;
mod code;
mod counts;
mod endless;
mod explore;
mod graph;
mod layers;
mod layout;
mod nodes;
mod numbering;
mod on_demand;
mod part;
mod roll;
mod sample;
mod schedule;
mod spread;
mod state;
mod totals;

pub(crate) use boxes::KNOWS_THE_BOXES;
#[cfg(feature = "frontend")]
pub(crate) use boxes::is_a_large_box;
pub(crate) use census::count_states;
pub(crate) use counts::Counts;
pub use endless::Unplayable;
pub(crate) use endless::check_players;
pub(crate) use graph::{Graph, GraphSource, StateKey, TotalBits};
pub(crate) use layers::{Layers, Members};
pub(crate) use layout::{
    Edge, Group, Layout, NOWHERE, Outcome, Piece, Run, Step, ThrowOutcomes, widen,
};
pub(crate) use part::{Entrance, Family, Part};
pub use roll::BusFace;
pub(crate) use roll::{Hand, Landing, total_after};
pub use state::{Action, Bus};
pub(crate) use state::{MOST_LIFT, Stage, State};
pub(crate) use totals::SLOTTED_TOTALS;
