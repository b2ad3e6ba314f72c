//! The turn's nodes, arranged for sweeping.
//!
//! A node is a *state*, where the player decides, or a *hand*, where dice are drawn one at a time and then
//! thrown. Nodes that differ only in which plain dice are aside make up a *page*. Edges join whole pages, and a
//! map says which node of the one leads to which of the other:
//!
//! ```text
//! hand ggy, aside:        - | g  y  r | gg gy gr yy ...
//!                          \   \  \  \                    all feet but a green brain
//! feet gy, aside:   - | g  y  r | gg gy gr yy yr rr | ...
//! ```
//!
//! The graph holds no totals of brains: an edge carries its gain. A sweep visits it once for each *level*, which
//! is the total plus the page's `lift` and never falls. It takes the groups in order, and each group's pieces.
//! Within a level every edge leads back in that order, except in the rare cycles that a group's `passes` settle.

use std::collections::BTreeMap;
use std::ops::Range;

/// In place of a page, a node or a state: there is none, or the turn is over.
pub(crate) const NOWHERE: u32 = u32::MAX;

/// The pages with one stage, the same shotgun dice, and the same brains at risk.
#[derive(Debug)]
pub(crate) struct Group {
    /// Later stages have lower numbers.
    pub(crate) stage: usize,
    pub(crate) lift: usize,
    /// Shared by the groups that differ only in the brains at risk. Play never returns to a family that it has left.
    pub(super) family: usize,
    pub(crate) pages: Range<usize>,
    pub(crate) runs: Range<usize>,
    pub(crate) pieces: Range<usize>,
    pub(crate) states: Range<usize>,
    pub(crate) hands: Range<usize>,
    pub(crate) passes: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Page {
    pub(crate) first_node: u32,
    pub(crate) len: u32,
    pub(crate) group: u32,
    /// Those of its group, which every edge needs.
    pub(crate) stage: u32,
    pub(crate) lift: u8,
    /// How many of its totals a sweep holds at once, one after another from `first_cell`.
    pub(crate) totals_held: u8,
    pub(super) first_cell: u32,
    /// 2^32 over `totals_held`, rounded down.
    pub(super) reciprocal: u32,
}

impl Page {
    /// Where its nodes with this total start in a sweep's memory.
    #[inline(always)]
    pub(crate) fn cell(&self, total: usize) -> usize {
        // A division, for totals far above any horizon, at a fraction of the cost.
        let laps = ((total as u64 + 1) * u64::from(self.reciprocal)) >> 32;
        self.first_cell as usize
            + (total - laps as usize * usize::from(self.totals_held)) * self.len as usize
    }

    pub(crate) fn nodes(&self) -> Range<usize> {
        self.first_node as usize..(self.first_node + self.len) as usize
    }
}

/// Neighbouring nodes of a page that take the same step along the same edges.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) page: u32,
    pub(crate) nodes: Range<u32>,
    pub(super) edges: Range<u32>,
    pub(crate) step: Step,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    /// The player stops, or takes the first edge to roll, or the second for the bus.
    Decide,
    /// One die is drawn. The edges' chances start here in `draw_chances`, node by node.
    Draw { first_chance: u32 },
    /// A full hand is thrown. The edge `again`, unless it is [`NOWHERE`], leads to a state in which the only way
    /// on is to throw the same hand again.
    Throw { throw: u32, again: u32 },
}

/// Where the nodes of a run lead.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) page: u32,
    /// Where the places in that page start in `maps`, node by node.
    pub(super) map: u32,
}

/// Nodes of a run that are swept in one go. That is all of them, unless the group's pages depend on each other.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(crate) run: u32,
    pub(crate) nodes: Range<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Outcome {
    pub(crate) chance: f64,
    pub(crate) gain: i32,
}

/// How a full hand can land, for every node that has that hand: an outcome for each edge.
#[derive(Debug)]
pub(crate) struct ThrowOutcomes {
    pub(crate) bust: f64,
    pub(crate) outcomes: Vec<Outcome>,
}

#[derive(Debug, Default)]
pub(crate) struct Layout {
    pub(crate) groups: Vec<Group>,
    pub(crate) pages: Vec<Page>,
    pub(crate) runs: Vec<Run>,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) throws: Vec<ThrowOutcomes>,
    pub(crate) draw_chances: Vec<f64>,
    pub(super) edges: Vec<Edge>,
    pub(super) maps: Vec<u32>,
    /// The runs in the order of their nodes.
    pub(super) runs_by_node: Vec<u32>,
    /// The states come before these.
    pub(crate) hands: Range<usize>,
    /// The hand of the first roll.
    pub(crate) start: usize,
    /// How many numbers a sweep holds for each problem.
    pub(crate) cells: usize,
    /// The highest chance of still being in a cycle after its group's passes.
    pub(crate) cycle_remainder: f64,
}

/// One edge of one node, for code that walks the graph a node at a time.
#[derive(Clone, Copy)]
pub(crate) struct Move {
    /// [`NOWHERE`] if the turn halts and banks.
    pub(crate) to: u32,
    /// For a decision, 1.
    pub(crate) chance: f64,
    pub(crate) gain: i32,
}

#[inline(always)]
pub(crate) fn widen(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl Layout {
    pub(crate) fn nodes(&self) -> usize {
        self.hands.end
    }

    /// How many edges there would be if each node had its own.
    pub(crate) fn edges_of_all_nodes(&self) -> usize {
        self.pieces
            .iter()
            .map(|piece| piece.nodes.len() * self.runs[piece.run as usize].edges.len())
            .sum()
    }

    pub(crate) fn stages(&self) -> usize {
        self.groups.last().map_or(0, |group| group.stage + 1)
    }

    #[inline(always)]
    pub(crate) fn edges(&self, run: &Run) -> &[Edge] {
        &self.edges[widen(&run.edges)]
    }

    /// For each node of the run, the place that the edge leads to in its page.
    #[inline(always)]
    pub(crate) fn places(&self, run: &Run, edge: &Edge) -> &[u32] {
        &self.maps[edge.map as usize..][..run.nodes.len()]
    }

    /// The stage that an edge leads to, unless it ends the turn or is not legal.
    pub(crate) fn stage_after(&self, edge: &Edge) -> Option<usize> {
        let page = self.pages.get(edge.page as usize)?;
        Some(page.stage as usize)
    }

    /// The brains that a run's edge gains.
    pub(crate) fn gain(&self, run: &Run, edge: usize) -> i32 {
        match run.step {
            Step::Throw { throw, .. } => self.throws[throw as usize].outcomes[edge].gain,
            _ => 0,
        }
    }

    /// The run of a node that play reaches.
    pub(crate) fn run(&self, node: usize) -> &Run {
        let place = self
            .runs_by_node
            .partition_point(|&run| self.runs[run as usize].nodes.end as usize <= node);
        &self.runs[self.runs_by_node[place] as usize]
    }

    pub(crate) fn page(&self, node: usize) -> &Page {
        &self.pages[self.run(node).page as usize]
    }

    /// The runs that play reaches, each with how its hand lands.
    pub(crate) fn throws_in_play(&self) -> impl Iterator<Item = (&Run, &ThrowOutcomes)> {
        self.pieces
            .iter()
            .map(|piece| &self.runs[piece.run as usize])
            .filter_map(|run| match run.step {
                Step::Throw { throw, .. } => Some((run, &self.throws[throw as usize])),
                _ => None,
            })
    }

    /// The nodes of all the pieces, each with its run.
    pub(crate) fn nodes_in_order(&self) -> impl Iterator<Item = (&Run, usize)> {
        self.pieces.iter().flat_map(|piece| {
            widen(&piece.nodes).map(|node| (&self.runs[piece.run as usize], node))
        })
    }

    /// Each full hand that the roll which starts at this node can come to, with its chance.
    pub(crate) fn full_hands(&self, node: usize) -> BTreeMap<usize, f64> {
        let run = self.run(node);
        if let Step::Throw { .. } = run.step {
            return [(node, 1.0)].into();
        }
        let mut hands = BTreeMap::new();
        for draw in self.moves(run, node) {
            for (hand, chance) in self.full_hands(draw.to as usize) {
                *hands.entry(hand).or_default() += draw.chance * chance;
            }
        }
        hands
    }

    /// Where a run's edge leads from one of its nodes.
    #[inline]
    pub(crate) fn target(&self, run: &Run, edge: usize, node: usize) -> u32 {
        self.follow_edge(
            run.edges.start as usize + edge,
            node - run.nodes.start as usize,
        )
    }

    /// The same by the edge's number in the layout, and the node's place in its run.
    #[inline]
    pub(super) fn follow_edge(&self, edge: usize, place: usize) -> u32 {
        let Edge { page, map } = self.edges[edge];
        self.pages.get(page as usize).map_or(NOWHERE, |page| {
            page.first_node + self.maps[map as usize + place]
        })
    }

    /// One edge of a node, unless it draws a kind that the cup lacks or is no legal action.
    #[inline]
    pub(super) fn along(&self, run: &Run, edge: usize, node: usize) -> Option<Move> {
        let to = self.target(run, edge, node);
        let Outcome { chance, gain } = match run.step {
            Step::Decide => Outcome {
                chance: f64::from(u8::from(to != NOWHERE)),
                gain: 0,
            },
            Step::Draw { first_chance } => {
                let first =
                    first_chance as usize + (node - run.nodes.start as usize) * run.edges.len();
                Outcome {
                    chance: self.draw_chances[first + edge],
                    gain: 0,
                }
            }
            Step::Throw { throw, .. } => self.throws[throw as usize].outcomes[edge],
        };
        (chance > 0.0).then_some(Move { to, chance, gain })
    }

    /// Everything that can follow a node of this run, short of a bust or a stop.
    #[inline]
    pub(crate) fn moves(&self, run: &Run, node: usize) -> impl Iterator<Item = Move> {
        (0..run.edges.len()).filter_map(move |edge| self.along(run, edge, node))
    }
}
