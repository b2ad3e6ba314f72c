//! How long each kind of work takes. Every time that is stated or waited for comes from these.
//!
//! They were fitted to real solves on one machine. `benches/stated_times.rs` tries them on others.

use super::sweep::Workload;
use super::{LANES, Sweeper};
use crate::parallel;
use crate::turn::{Graph, count_states};

/// Seconds for a full batch to follow an edge there and back, and to take any other step of a sweep.
const EDGE: f64 = 8.4e-9;
const STEP: f64 = 7.2e-9;
/// Seconds for each edge and total of the one sweep that gives the turn for every need.
const EVERY_NEED_EDGE: f64 = 4.2e-9;
/// Seconds to look up the round that follows a total, and to fill in one player's chance after a total.
pub(super) const LOOK_UP: f64 = 150e-9;
pub(super) const ROUND_CHANCE: f64 = 15e-9;
/// The same for an open turn, whose chances every iteration reads again.
pub(super) const OPEN_CHANCE: f64 = 37e-9;
/// Seconds to guess, order and store an open turn, however small it is.
pub(super) const OPEN_TURN: f64 = 2.5e-6;

/// Seconds of one core for a batch of turns that visits so much.
pub(super) fn batch_seconds(sweeper: &Sweeper, workload: Workload) -> f64 {
    // Games with rescues or the bus were measured to take longer for what they visit.
    let rescues = if sweeper.graph.most_loss() > 1 {
        1.5
    } else {
        1.0
    };
    let bus = if sweeper.graph.rules.has_bus() {
        1.25
    } else {
        1.0
    };
    // Most of a sweep's time does not depend on its lanes.
    let lanes = 0.65 + 0.35 * sweeper.lanes as f64 / LANES as f64;
    rescues * bus * lanes * (EDGE * workload.edges + STEP * workload.steps)
}

/// Open turns are played forward too, which waits on memory in a graph that outgrows the processor's cache.
pub(super) fn open_slowdown(sweeper: &Sweeper) -> f64 {
    if sweeper.fits_in_the_cache() {
        1.0
    } else {
        1.4
    }
}

/// Seconds of one core to sweep for every need up to this one.
pub(super) fn every_need_seconds(sweeper: &Sweeper, largest: usize) -> f64 {
    EVERY_NEED_EDGE * sweeper.edges_a_total() * largest as f64
}

/// Far less than so many open turns take, and known at once: each turn visits each node.
pub(crate) fn fewest_seconds(graph: &Graph, turns: f64) -> f64 {
    const A_NODE: f64 = 1e-10;
    /// Those of a large box, which are visited with many totals and wait on memory.
    const A_LARGE_STATE: f64 = 1e-7;
    if !graph.is_large() {
        return A_NODE * graph.layout().nodes() as f64 * turns;
    }
    A_LARGE_STATE * count_states(&graph.rules).unwrap_or(0) as f64 * turns
        / parallel::threads() as f64
}
