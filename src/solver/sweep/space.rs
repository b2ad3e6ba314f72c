//! The memory of one sweep, and what the two directions share.

use std::ops::Range;

use super::Lanes;
use super::lanes::Buffer;
use crate::rules::RollLimit;
use crate::turn::{Edge, Graph, Group, Layout, Members, Piece, Run, Step, total_after, widen};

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
    /// Whether each level is first swept as the lowest of a turn that starts there, with no brains to lose.
    pub(crate) fresh_starts: bool,
    pub(crate) roll_limit: RollLimit,
    /// In a sweep of four lanes: which of the first two decides for the last two, if those are rivals' chances.
    pub(crate) leader: Option<usize>,
}

impl SweptPart {
    /// A whole turn, with every decision kept.
    pub(crate) fn turn(horizon: usize, roll_limit: RollLimit) -> Self {
        Self {
            totals: 0..horizon,
            in_full_below: 1,
            unreached_too: false,
            remember_below: horizon,
            fresh_starts: false,
            roll_limit,
            leader: None,
        }
    }
}

/// Reused from sweep to sweep.
#[derive(Default)]
pub(super) struct Space {
    /// A value or a chance for each node, at the totals that [its page holds](Page::totals_held).
    pub(super) cells: Buffer,
    pub(super) decided: DecisionMasks,
}

/// What a backward sweep leaves behind.
#[derive(Default)]
pub(crate) struct DecisionMasks {
    pub(super) open: Open,
    /// By total and then by the node of a state, a bit a lane: whether to roll, and whether to take the bus.
    pub(super) ways: [Vec<u8>; 2],
}

impl DecisionMasks {
    pub(super) fn prepare(&mut self, graph: &Graph, totals: usize, mask_bytes: usize) {
        self.open.stages = graph.layout().stages();
        self.open.flags.clear();
        self.open.flags.resize(totals * self.open.stages, false);
        for masks in &mut self.ways[..1 + usize::from(graph.rules.has_bus())] {
            if masks.len() < mask_bytes {
                *masks = Vec::new();
                *masks = vec![0; mask_bytes + mask_bytes / 2];
            }
        }
    }
}

/// By total and then stage: whether it is swept. Everywhere else, every lane stops.
#[derive(Default)]
pub(super) struct Open {
    pub(super) flags: Vec<bool>,
    pub(super) stages: usize,
}

/// An edge that leads to a swept page.
#[derive(Clone, Copy)]
pub(super) struct Onward<'a> {
    pub(super) first_cell: usize,
    pub(super) places: &'a [u32],
}

impl Onward<'_> {
    /// Where it leads from the node at this place of its run.
    #[inline(always)]
    pub(super) fn cell(&self, place: usize) -> usize {
        self.first_cell + self.places[place] as usize
    }
}

impl Open {
    #[inline(always)]
    pub(super) fn has(&self, total: usize, stage: usize) -> bool {
        self.flags.get(total * self.stages + stage) == Some(&true)
    }

    /// The group's total at this level, if it is swept.
    #[inline(always)]
    pub(super) fn total(&self, group: &Group, level: usize) -> Option<usize> {
        level
            .checked_sub(group.lift)
            .filter(|&total| self.has(total, group.stage))
    }

    /// Where a run's edge leads with this total, unless the turn ends there.
    #[inline(always)]
    fn onward<'a>(
        &self,
        layout: &'a Layout,
        run: &Run,
        edge: &Edge,
        total: usize,
    ) -> Option<Onward<'a>> {
        let page = layout.pages.get(edge.page as usize)?;
        if !self.has(total, page.stage as usize) {
            return None;
        }
        Some(Onward {
            first_cell: page.cell(total),
            places: layout.places(run, edge),
        })
    }

    /// Where rolling and the bus lead from a stint of decisions, unless they are not legal or not swept.
    #[inline(always)]
    pub(super) fn ways<'a>(&self, layout: &'a Layout, stint: &Stint) -> [Option<Onward<'a>>; 2] {
        let edges = layout.edges(stint.run);
        [
            self.onward(layout, stint.run, &edges[0], stint.total),
            self.onward(layout, stint.run, &edges[1], stint.total),
        ]
    }

    /// Lists the outcomes of a throw that lead on, with their chances, and tells `bank` the total and the chance of
    /// each that does not. Throwing again is neither. No total falls below `floor`.
    #[inline(always)]
    pub(super) fn split<'a>(
        &self,
        layout: &'a Layout,
        stint: &Stint,
        floor: usize,
        onward: &mut Vec<(Onward<'a>, f64)>,
        mut bank: impl FnMut(usize, f64),
    ) {
        onward.clear();
        let Stint { run, total, .. } = *stint;
        let Step::Throw { throw, again } = run.step else {
            return;
        };
        let outcomes = &layout.throws[throw as usize].outcomes;
        for (number, (outcome, edge)) in outcomes.iter().zip(layout.edges(run)).enumerate() {
            if number == again as usize {
                continue;
            }
            let after = floor + total_after(total - floor, outcome.gain);
            // Only a total that no play reaches can lose so many more brains than it has.
            let is_real = after > floor
                || layout.pages.get(edge.page as usize).is_some_and(|page| {
                    let own_lift = layout.pages[run.page as usize].lift;
                    after + usize::from(page.lift)
                        < total + usize::from(own_lift + page.totals_held)
                });
            match self.onward(layout, run, edge, after) {
                Some(next) if is_real => onward.push((next, outcome.chance)),
                _ => bank(after, outcome.chance),
            }
        }
    }
}

/// A piece of a run at one total.
pub(super) struct Stint<'a> {
    pub(super) run: &'a Run,
    pub(super) total: usize,
    first_cell: usize,
    members: Members<'a>,
}

impl<'a> Stint<'a> {
    /// `None` if it has none of the `live` nodes.
    #[inline(always)]
    pub(super) fn new(
        layout: &'a Layout,
        piece: &Piece,
        live: &'a [u64],
        total: usize,
    ) -> Option<Self> {
        let members = Members::of(live, &widen(&piece.nodes));
        if members.is_empty() {
            return None;
        }
        let run = &layout.runs[piece.run as usize];
        let page = &layout.pages[run.page as usize];
        let first_cell = page.cell(total) + (run.nodes.start - page.first_node) as usize;
        Some(Self {
            run,
            total,
            first_cell,
            members,
        })
    }

    /// Each live node, with its place in the run and its cell.
    #[inline(always)]
    pub(super) fn nodes(&self) -> impl Iterator<Item = (usize, usize, usize)> + use<'a> {
        let first_node = self.run.nodes.start as usize;
        let first_cell = self.first_cell;
        self.members
            .clone()
            .map(move |node| (node, node - first_node, first_cell + node - first_node))
    }

    /// Lists the hands that a draw leads to. They are of its own stage, and so swept.
    #[inline(always)]
    pub(super) fn list_draws<'l>(&self, layout: &'l Layout, onward: &mut Vec<(Onward<'l>, f64)>) {
        onward.clear();
        for edge in layout.edges(self.run) {
            let first_cell = layout.pages[edge.page as usize].cell(self.total);
            let places = layout.places(self.run, edge);
            onward.push((Onward { first_cell, places }, 0.0));
        }
    }
}

/// The cells of a group's pages at one total.
#[inline(always)]
pub(super) fn cells_of<'a>(
    layout: &'a Layout,
    group: &Group,
    total: usize,
) -> impl Iterator<Item = Range<usize>> + use<'a> {
    layout.pages[group.pages.clone()]
        .iter()
        .map(move |page| page.cell(total)..page.cell(total) + page.len as usize)
}

/// What rolling is worth with the hands of a group at one total, just after they are swept.
pub(crate) struct Rolls<'a, const N: usize> {
    pub(super) layout: &'a Layout,
    pub(super) live: &'a [u64],
    pub(super) cells: &'a [Lanes<N>],
    pub(super) open: &'a Open,
    /// This total's row of each of [`DecisionMasks::ways`].
    pub(super) ways: [&'a [u8]; 2],
    pub(crate) group: &'a Group,
    pub(crate) total: usize,
    /// Whether they are of a [fresh start](SweptPart::fresh_starts).
    pub(crate) is_fresh: bool,
}

impl<const N: usize> Rolls<'_, N> {
    /// `None` unless the hand is of this group.
    #[inline]
    pub(crate) fn of(&self, hand: usize) -> Option<Lanes<N>> {
        let page = self
            .group
            .hands
            .contains(&hand)
            .then(|| self.layout.page(hand))?;
        Some(self.cells[page.cell(self.total) + hand - page.first_node as usize])
    }

    /// The node of every state that was swept, with a bit a lane for whether it rolls and for whether it takes the
    /// bus. It is for up to eight lanes.
    pub(crate) fn for_each_decision(&self, mut visit: impl FnMut(usize, [u8; 2])) {
        let [rolls, boards] = self.ways;
        for piece in &self.layout.pieces[self.group.pieces.clone()] {
            let stint = Stint::new(self.layout, piece, self.live, self.total);
            let Some(stint) = stint.filter(|stint| stint.run.step == Step::Decide) else {
                continue;
            };
            // The bus's bits are written only where it is a choice.
            let [_, by_bus] = self.open.ways(self.layout, &stint);
            for (node, ..) in stint.nodes() {
                visit(
                    node,
                    [rolls[node], if by_bus.is_some() { boards[node] } else { 0 }],
                );
            }
        }
    }

    /// Every hand that was swept, in order.
    #[inline]
    pub(crate) fn for_each(&self, mut visit: impl FnMut(usize, Lanes<N>)) {
        // A group's hands come before its states.
        for page in &self.layout.pages[self.group.pages.clone()] {
            let nodes = page.nodes();
            if !self.group.hands.contains(&nodes.start) {
                return;
            }
            let cells = &self.cells[page.cell(self.total)..];
            Members::of(self.live, &nodes).for_each(|hand| visit(hand, cells[hand - nodes.start]));
        }
    }
}
