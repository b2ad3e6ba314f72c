//! Playing a turn forward under the decisions of the last backward sweep.

use super::lanes::{Vector, VectorUnit, mask_bytes, read_mask};
use super::space::{DecisionMasks, Onward, Open, Stint, cells_of};
use super::{Lanes, Space};
use crate::turn::{Graph, Group, Layout, NOWHERE, Step, ThrowOutcomes};

/// A roll that the player is committed to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub(crate) node: usize,
    pub(crate) total: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Start<'a> {
    Roll(Origin),
    After(&'a Approach),
}

/// Where a player stands who has rolled on at every level that has only totals below the need.
pub(crate) struct Approach {
    pub(super) need: usize,
    pub(super) arrivals: Vec<Arrivals>,
    /// The chance that the turn has ended already, by the total that it banked.
    pub(super) banked: Vec<f64>,
}

/// The chance of arriving at each node of a page with one total.
pub(super) struct Arrivals {
    pub(super) page: usize,
    pub(super) total: usize,
    pub(super) chances: Vec<f64>,
    pub(super) sum: f64,
}

/// The chance of banking each total at the levels below `end_level`, a bust counting as none.
#[inline(always)]
pub(super) fn forward<S: Copy, V: Vector<S>, const N: usize>(
    unit: VectorUnit<S, V>,
    graph: &Graph,
    space: &mut Space,
    start: Start,
    end_level: usize,
    horizon: usize,
) -> Vec<Lanes<N>> {
    let layout = graph.layout();
    let row_bytes = layout.hands.start * mask_bytes(N);
    let DecisionMasks { open, ways } = &space.decided;
    let cells = space.cells.lanes::<N>(layout.cells);
    cells.fill([0.0; N]);
    let banked = vec![[0.0; N]; horizon + graph.most_gain];
    let mut pass = Forward {
        unit,
        layout,
        open,
        cells,
        banked,
        onward: Vec::new(),
        banks: Vec::new(),
        busts: unit.all(0.0),
    };

    let mut groups = &layout.groups[..];
    let first_level = match start {
        Start::Roll(Origin { node, total }) => {
            let page = layout.page(node);
            pass.cells[page.cell(total) + node - page.first_node as usize] = [1.0; N];
            // Groups share cells, so none may be visited before the origin's own.
            groups = &groups[..=page.group as usize];
            total + usize::from(page.lift)
        }
        Start::After(approach) => {
            pass.take_over(approach);
            graph.levels(approach.need..approach.need).start
        }
    };

    // This is the order of a sweep, reversed.
    for level in first_level..end_level {
        for group in groups.iter().rev() {
            let Some(total) = open.total(group, level) else {
                continue;
            };
            let masks = ways
                .each_ref()
                .map(|masks| masks.get(total * row_bytes..).unwrap_or_default());
            pass.group(group, graph.live_nodes().row(total), total, masks);
        }
        groups = &layout.groups;
        unit.add_to(&mut pass.banked[0], pass.busts);
        pass.busts = unit.all(0.0);
    }
    pass.banked
}

struct Forward<'a, S, V, const N: usize> {
    unit: VectorUnit<S, V>,
    layout: &'a Layout,
    open: &'a Open,
    /// The chance of arriving at each node. Whatever passes it on empties it for the next total.
    cells: &'a mut [Lanes<N>],
    banked: Vec<Lanes<N>>,
    onward: Vec<(Onward<'a>, f64)>,
    banks: Vec<(usize, f64)>,
    /// Those of the present level. Short sums keep the bound on rounding small.
    busts: V,
}

impl<S: Copy, V: Vector<S>, const N: usize> Forward<'_, S, V, N> {
    /// Goes on from where an approach ends. Whatever arrives where nothing is swept is banked.
    fn take_over(&mut self, approach: &Approach) {
        for (lanes, &chance) in self.banked.iter_mut().zip(&approach.banked) {
            *lanes = [chance; N];
        }
        for arrivals in &approach.arrivals {
            let page = &self.layout.pages[arrivals.page];
            let total = arrivals.total;
            if self.open.has(total, page.stage as usize) {
                let cells = &mut self.cells[page.cell(total)..];
                for (cell, &chance) in cells.iter_mut().zip(&arrivals.chances) {
                    *cell = [chance; N];
                }
            } else {
                self.banked[total] = self.banked[total].map(|chance| chance + arrivals.sum);
            }
        }
    }

    #[inline(always)]
    fn group(&mut self, group: &Group, live: &[u64], total: usize, masks: [&[u8]; 2]) {
        let layout = self.layout;
        for _ in 0..group.passes {
            for piece in layout.pieces[group.pieces.clone()].iter().rev() {
                let Some(stint) = Stint::new(layout, piece, live, total) else {
                    continue;
                };
                match stint.run.step {
                    Step::Decide => self.decide(&stint, masks),
                    Step::Draw { first_chance } => {
                        self.draw(&stint, &layout.draw_chances[first_chance as usize..])
                    }
                    Step::Throw { throw, again } => {
                        self.throw(&stint, &layout.throws[throw as usize], again, masks[0])
                    }
                }
            }
        }
        // What is still going round a loop is dropped, and the bound allows for it.
        if group.passes > 1 {
            for cells in cells_of(layout, group, total) {
                self.cells[cells].fill([0.0; N]);
            }
        }
    }

    #[inline(always)]
    fn decide(&mut self, stint: &Stint, masks: [&[u8]; 2]) {
        let unit = self.unit;
        let cells = &mut *self.cells;
        let [by_roll, by_bus] = self.open.ways(self.layout, stint);
        let mut stopped = unit.all(0.0);
        for (node, place, cell) in stint.nodes() {
            let mut deciding = unit.take(&mut cells[cell]);
            for (way, masks) in [(by_roll, masks[0]), (by_bus, masks[1])] {
                if let Some(hand) = way {
                    let going = unit.keep(read_mask::<N>(masks, node), deciding);
                    unit.add_to(&mut cells[hand.cell(place)], going);
                    deciding = deciding - going;
                }
            }
            stopped += deciding;
        }
        unit.add_to(&mut self.banked[stint.total], stopped);
    }

    #[inline(always)]
    fn draw(&mut self, stint: &Stint, chances: &[f64]) {
        let unit = self.unit;
        let cells = &mut *self.cells;
        stint.list_draws(self.layout, &mut self.onward);
        let width = self.onward.len();
        for (_, place, cell) in stint.nodes() {
            let drawing = unit.take(&mut cells[cell]);
            if drawing.exceeds(unit.all(0.0)) == 0 {
                continue;
            }
            for ((hand, _), &chance) in self.onward.iter().zip(&chances[place * width..][..width]) {
                unit.add_to(&mut cells[hand.cell(place)], unit.all(chance) * drawing);
            }
        }
    }

    #[inline(always)]
    fn throw(&mut self, stint: &Stint, throw: &ThrowOutcomes, again: u32, roll_masks: &[u8]) {
        let Self { unit, layout, .. } = *self;
        let cells = &mut *self.cells;
        let zero = unit.all(0.0);
        let banks = &mut self.banks;
        banks.clear();
        self.open
            .split(layout, stint, 0, &mut self.onward, |banked, chance| {
                banks.push((banked, chance))
            });
        let again_chance = layout.again_chance(stint.run);
        let repeats = unit.all(again_chance / (1.0 - again_chance));

        let mut all_thrown = zero;
        let mut all_quit = zero;
        for (node, place, cell) in stint.nodes() {
            let mut thrown = unit.take(&mut cells[cell]);
            if thrown.exceeds(zero) == 0 {
                continue;
            }
            // Whoever rolls on after all feet throws this hand more than once.
            if again != NOWHERE {
                let state = layout.target(stint.run, again as usize, node) as usize;
                let persisting = unit.keep(read_mask::<N>(roll_masks, state), thrown);
                all_quit += thrown - persisting;
                thrown += repeats * persisting;
            }
            all_thrown += thrown;
            for (state, chance) in &self.onward {
                unit.add_to(&mut cells[state.cell(place)], unit.all(*chance) * thrown);
            }
        }

        // The outcomes that end the turn are the same for the whole run.
        unit.add_to(
            &mut self.banked[stint.total],
            unit.all(again_chance) * all_quit,
        );
        self.busts += unit.all(throw.bust) * all_thrown;
        for &(banked, chance) in &*banks {
            unit.add_to(&mut self.banked[banked], unit.all(chance) * all_thrown);
        }
    }
}
