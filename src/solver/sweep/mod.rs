//! Solving single turns. The scores enter a turn only through what each banked total is worth, so each is one small
//! problem. Up to sixteen share a backward pass, or *sweep*, and a forward one.

mod advantages;
mod approach;
mod backward;
mod batches;
mod bellman;
mod decisions;
mod drifts;
mod family;
mod packed_actions;
mod problem;
mod rounding;
mod scope;
mod setting;
mod space;
mod work;

use std::sync::{Arc, OnceLock};

pub(crate) use advantages::{AdvantageRows, PageAdvantages};
pub(crate) use backward::Backward;
pub(crate) use decisions::{Cover, Decisions};
pub(crate) use packed_actions::PackedActions;
pub(crate) use problem::{PlayForward, Problem, Swept};
use rounding::Rounding;
pub(crate) use scope::Scope;
pub(crate) use setting::{Memory, Payoffs};
use space::{Space, Spaces};
use work::TurnWork;

use super::control::halt::Halt;
use crate::turn::graph::ANY_TOTAL;
use crate::turn::pass::forward::{Forward, Inflow};
use crate::turn::pass::vector::WIDTH;
use crate::turn::{Graph, TurnModel};

/// How many problems should share a sweep where there are many, if its rows may take so many bytes. Where dice can be
/// discarded, every cup is live, so half as many turns fill the vectors.
pub(crate) fn lanes_within(graph: &Graph, bytes: usize) -> usize {
    let most = WIDTH >> usize::from(graph.can_discard_dice());
    let fitting = bytes / graph.row_bytes().max(1);
    1 << fitting.clamp(1, most).ilog2()
}

/// A function that is told how many steps of some work are done, and of how many. An error stops the work.
pub(crate) type CheckIn<'a> = &'a mut dyn FnMut(usize, usize) -> Result<(), Halt>;

/// Runs sweeps and forward passes over one graph, and keeps their memory for the next.
pub(crate) struct Sweeper {
    pub(crate) graph: Arc<TurnModel>,
    /// How many problems share a sweep.
    pub(crate) lanes: usize,
    rounding: OnceLock<Rounding>,
    /// The work of all the rows with each total. The last entry stands for all higher totals.
    work_by_total: Vec<OnceLock<TurnWork>>,
    pub(crate) spaces: Spaces,
    /// The memory of approaches. An approach has one lane, and its space is kept apart so that it never grows to the
    /// size of a batch's.
    approach_spaces: Spaces,
}

impl Sweeper {
    /// A sweeper that keeps up to `most_bytes` of memory between its passes.
    pub(crate) fn new(graph: Arc<TurnModel>, lanes: usize, most_bytes: usize) -> Self {
        let for_approaches = most_bytes / 8;
        Self {
            graph,
            lanes,
            rounding: OnceLock::new(),
            work_by_total: vec![OnceLock::new(); ANY_TOTAL + 1],
            spaces: Spaces::new(most_bytes - for_approaches),
            approach_spaces: Spaces::new(for_approaches),
        }
    }

    pub(super) fn rounding(&self) -> &Rounding {
        self.rounding.get_or_init(|| Rounding::new(&self.graph))
    }

    /// Lends `work` a forward pass with one lane.
    pub(crate) fn with_forward_pass<T>(
        &self,
        starts: &[Inflow],
        work: impl FnOnce(Forward) -> T,
    ) -> T {
        let graph = &*self.graph;
        self.spaces.lend(|space| {
            let rows = (&mut space.memory.rows, &mut space.scratch);
            work(Forward::new(graph, graph.layout(1), rows, starts))
        })
    }

    /// Frees the memory that is kept between passes.
    pub(crate) fn release_memory(&self) {
        self.spaces.clear();
        self.approach_spaces.clear();
    }

    /// The bytes that are kept between passes.
    pub(crate) fn bytes(&self) -> usize {
        self.spaces.bytes() + self.approach_spaces.bytes()
    }
}

#[cfg(test)]
mod tests;
