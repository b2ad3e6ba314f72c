//! The turn's nodes, arranged for sweeping.
//!
//! The graph holds no totals of brains: an edge carries its gain. A sweep visits it once for each
//! *level*, which is the total plus the group's `lift` and never falls. Within a level, every edge
//! leads to a lower node number, except for the rare cycles that a group's `passes` settle.
//!
//! ```text
//! nodes:  | group: a stage and a lift          | group ...
//!         | run: throws | run: draws | run ... |
//! ```
//! The nodes of a run have the same shape, so its loop has nothing to look up but edge targets.

use std::collections::BTreeMap;
use std::ops::Range;

/// In place of a node or a state: the turn is over.
pub(crate) const NOWHERE: u32 = u32::MAX;

#[derive(Debug)]
pub(crate) struct Group {
    /// Later stages have lower numbers.
    pub(crate) stage: usize,
    pub(crate) lift: usize,
    pub(crate) runs: Range<usize>,
    pub(crate) nodes: Range<usize>,
    pub(crate) passes: usize,
}

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) nodes: Range<usize>,
    pub(crate) group: usize,
    /// Edges a node, which start at `first_edge` in `targets`.
    pub(crate) width: usize,
    pub(crate) first_edge: usize,
    pub(crate) step: Step,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    /// One die is drawn. The edges' chances start here in `draw_chances`.
    Draw { first_chance: usize },
    /// A full hand is thrown. The states landed in start here in `landed`.
    Throw { throw: usize, first_state: usize },
    /// The player takes either edge.
    Fork { groups: [usize; 2] },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Next {
    /// The player may go on, to a node of this group.
    Group(usize),
    /// Nothing changed: the player may throw the same hand again.
    Again,
    /// The player has to bank.
    Bank,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Outcome {
    pub(crate) chance: f64,
    pub(crate) gain: i32,
    pub(crate) next: Next,
}

/// How a full hand can land, for every node that has that hand.
#[derive(Debug)]
pub(crate) struct ThrowOutcomes {
    pub(crate) bust: f64,
    /// The chance of [`Next::Again`].
    pub(crate) again: f64,
    pub(crate) outcomes: Vec<Outcome>,
}

#[derive(Debug, Default)]
pub(crate) struct Layout {
    pub(crate) groups: Vec<Group>,
    pub(crate) runs: Vec<Run>,
    pub(crate) throws: Vec<ThrowOutcomes>,
    pub(crate) targets: Vec<u32>,
    pub(crate) draw_chances: Vec<f64>,
    pub(crate) landed: Vec<u32>,
    pub(super) run_of: Vec<u32>,
    /// For each run, how many levels each of a node's edges rises, and the lift where it ends.
    pub(super) rises: Vec<Vec<(u8, u8)>>,
    /// The nodes in about the order in which a turn meets them.
    pub(super) playing_order: Vec<u32>,
    pub(crate) start: usize,
    /// The highest chance of still being in a cycle after its group's passes.
    pub(crate) cycle_remainder: f64,
}

/// One edge, for code that walks the graph a node at a time.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) to: u32,
    /// The state landed in, after a throw.
    pub(crate) state: u32,
    /// For a fork, 1.
    pub(crate) chance: f64,
    pub(crate) gain: i32,
}

impl Layout {
    pub(crate) fn nodes(&self) -> usize {
        self.run_of.len()
    }

    pub(crate) fn stages(&self) -> usize {
        self.groups.last().map_or(0, |group| group.stage + 1)
    }

    /// The run that a node is in, and where its edges lead.
    #[inline]
    pub(super) fn edges(&self, node: usize) -> (usize, &[u32]) {
        let index = self.run_number(node);
        let run = &self.runs[index];
        (index, &self.targets[run.first_edge + (node - run.nodes.start) * run.width..][..run.width])
    }

    pub(crate) fn run_number(&self, node: usize) -> usize {
        self.run_of[node] as usize
    }

    pub(crate) fn run(&self, node: usize) -> &Run {
        &self.runs[self.run_number(node)]
    }

    pub(crate) fn group(&self, node: usize) -> &Group {
        &self.groups[self.run(node).group]
    }

    /// Each full hand that the roll which starts at this node can come to, with its chance.
    pub(crate) fn full_hands(&self, node: usize) -> BTreeMap<usize, f64> {
        if let Step::Throw { .. } = self.run(node).step {
            return [(node, 1.0)].into();
        }
        let mut hands = BTreeMap::new();
        for edge in self.edges_of(node) {
            for (hand, chance) in self.full_hands(edge.to as usize) {
                *hands.entry(hand).or_default() += edge.chance * chance;
            }
        }
        hands
    }

    #[inline]
    pub(crate) fn edges_of(&self, node: usize) -> impl Iterator<Item = Edge> {
        let run = self.run(node);
        let offset = (node - run.nodes.start) * run.width;
        self.targets[run.first_edge + offset..][..run.width].iter().enumerate().map(move |(index, &to)| {
            let plain = Edge { to, state: NOWHERE, chance: 1.0, gain: 0 };
            match run.step {
                Step::Draw { first_chance } => {
                    Edge { chance: self.draw_chances[first_chance + offset + index], ..plain }
                }
                Step::Fork { .. } => plain,
                Step::Throw { throw, first_state } => {
                    let Outcome { chance, gain, .. } = self.throws[throw].outcomes[index];
                    Edge { to, state: self.landed[first_state + offset + index], chance, gain }
                }
            }
        })
    }
}
