//! The memory of one sweep, and what the two directions share.

use std::ops::Range;

use super::lanes::Buffer;
use crate::turn::{Graph, Group, Layers, Next, ThrowOutcomes, total_after};

/// What part of a turn a sweep covers.
#[derive(Clone, Debug)]
pub(crate) struct SweptPart {
    /// The lowest total asked about, and the *horizon*: the total from which the player must stop.
    pub(crate) totals: Range<usize>,
    /// Totals below this are swept even where stopping is provably best, to learn what rolling is worth.
    pub(crate) in_full_below: usize,
    /// Whether to sweep nodes that play does not reach with the total at hand.
    pub(crate) unreached_too: bool,
    /// The decisions are kept for the totals below this.
    pub(crate) remember_below: usize,
}

impl SweptPart {
    /// A whole turn, with every decision kept.
    pub(crate) fn turn(horizon: usize) -> Self {
        Self { totals: 0..horizon, in_full_below: 1, unreached_too: false, remember_below: horizon }
    }
}

/// Reused from sweep to sweep. Only the levels within one roll of each other are held, in a ring.
#[derive(Default)]
pub(super) struct Space {
    pub(super) ring: Buffer,
    pub(super) row: Buffer,
    pub(super) decided: DecisionMasks,
}

/// What a backward sweep leaves behind.
#[derive(Default)]
pub(crate) struct DecisionMasks {
    /// By total and then stage: whether it was swept. Everywhere else, every lane stops.
    pub(super) open: Vec<bool>,
    /// By level and then node, a bit a lane: whether to roll on or, at a fork, take the second way.
    pub(super) masks: Vec<u8>,
    pub(super) every_node: Vec<u64>,
}

impl DecisionMasks {
    pub(super) fn prepare(&mut self, graph: &Graph, totals: usize, mask_rows: usize) {
        let nodes = graph.layout.nodes();
        self.open.clear();
        self.open.resize(totals * graph.layout.stages(), false);
        self.every_node.resize(nodes.div_ceil(64), u64::MAX);
        if self.masks.len() < mask_rows * nodes {
            self.masks = vec![0; (mask_rows + mask_rows / 2) * nodes];
        }
    }
}

/// An outcome of a throw that leads to a swept node.
pub(super) struct Onward {
    edge: u32,
    /// Where its level starts in the ring.
    row: u32,
    pub(super) chance: f64,
}

impl Onward {
    /// Where it leads in the ring, from a node with these targets.
    #[inline(always)]
    pub(super) fn cell(&self, targets: &[u32]) -> usize {
        self.row as usize + targets[self.edge as usize] as usize
    }
}

/// Where things are, for one sweep.
pub(super) struct RingIndex<'a> {
    pub(super) graph: &'a Graph,
    open: &'a [bool],
    stages: usize,
    /// Where each level starts in the ring.
    rows: Vec<usize>,
    every_node: &'a [u64],
    unreached_too: bool,
}

impl<'a> RingIndex<'a> {
    pub(super) fn new(
        graph: &'a Graph,
        open: &'a [bool],
        every_node: &'a [u64],
        unreached_too: bool,
    ) -> Self {
        let stages = graph.layout.stages();
        let rows = graph.ring_rows(graph.levels_held, graph.layout.nodes(), open.len() / stages);
        Self { graph, open, stages, rows, every_node, unreached_too }
    }

    #[inline(always)]
    pub(super) fn live(&self, level: usize) -> &'a [u64] {
        if self.unreached_too || level >= Layers::LEVELS {
            self.every_node
        } else {
            self.graph.live_nodes().row(level)
        }
    }

    #[inline(always)]
    pub(super) fn row(&self, level: usize) -> usize {
        self.rows[level]
    }

    /// Where the group's nodes with this total start in the ring, if they are swept.
    #[inline(always)]
    pub(super) fn row_of(&self, group: &Group, total: usize) -> Option<usize> {
        let open = self.open.get(total * self.stages + group.stage) == Some(&true);
        open.then(|| self.row(total + group.lift))
    }

    /// The group's total at this level, if it is swept.
    #[inline(always)]
    pub(super) fn total(&self, group: &Group, level: usize) -> Option<usize> {
        level.checked_sub(group.lift).filter(|&total| self.row_of(group, total).is_some())
    }

    /// Sorts a throw's outcomes into those that lead on, and those that bank a total with a chance.
    #[inline(always)]
    pub(super) fn split(
        &self,
        throw: &ThrowOutcomes,
        total: usize,
        onward: &mut Vec<Onward>,
        banks: &mut Vec<(usize, f64)>,
    ) {
        onward.clear();
        banks.clear();
        for (edge, outcome) in throw.outcomes.iter().enumerate() {
            let after = total_after(total, outcome.gain);
            let row = match outcome.next {
                Next::Group(group) => self.row_of(&self.graph.layout.groups[group], after),
                Next::Again => continue,
                Next::Bank => None,
            };
            match row {
                Some(row) => {
                    onward.push(Onward { edge: edge as u32, row: row as u32, chance: outcome.chance })
                }
                None => banks.push((after, outcome.chance)),
            }
        }
    }
}
