//! The one Bellman operator: from what each banked total is worth, every value and decision of a turn.
//!
//! The numbered steps are those of "A sweep" in `docs/method.md`. Three things there are only for speed:
//!
//! - Several turns are swept at once, one in each lane of a vector.
//! - A node's value is kept in a *cell*, which is used again once no roll can lead to its total.
//! - Nodes that play does not reach with a total are skipped. The others are *live*.

use super::lanes::{Mask, Vector, VectorUnit, mask_bytes, write_mask};
use super::space::{DecisionMasks, Onward, Open, Stint, cells_of};
use super::{Lanes, Relaxation, Rolls, Space, SweptPart};
use crate::turn::{Graph, Group, Layers, Layout, Step, ThrowOutcomes};

/// Sweeps from the horizon down. `payoffs[0]` is also the worth of a bust, and `payoffs` reaches one
/// roll past the horizon. `seen` is shown each group that is swept, and says whether to go on.
/// Returns the *margin*: the least by which any action beats another.
#[inline(always)]
pub(super) fn backward<S: Copy, V: Vector<S>, const N: usize>(
    unit: VectorUnit<S, V>,
    graph: &Graph,
    relaxation: &Relaxation,
    space: &mut Space,
    payoffs: &[Lanes<N>],
    part: &SweptPart,
    seen: &mut dyn FnMut(&Rolls<N>) -> bool,
) -> Lanes<N> {
    let layout = graph.layout();
    let row_bytes = layout.hands.start * mask_bytes(N);
    // The totals that need not be remembered share the last row.
    space.decided.prepare(
        graph,
        part.totals.end,
        (part.remember_below + 1) * row_bytes,
    );
    let DecisionMasks {
        open,
        ways: [roll_masks, bus_masks],
    } = &mut space.decided;

    // 1. Find where stopping is provably best. Only the rest is *open*, and gets swept.
    let margin = mark_open(unit, graph, relaxation, payoffs, part, open);

    // 2. Go down the levels, and through each from the latest states of a turn to the earliest.
    let cells = space.cells.lanes::<N>(layout.cells);
    let mut sweep = Backward {
        unit,
        layout,
        open,
        payoffs,
        cells,
        onward: Vec::new(),
        margin,
        leader: part.leader,
    };
    let first_lift = usize::from(layout.page(layout.start).lift);
    let freshness: &[bool] = if part.fresh_starts {
        &[true, false]
    } else {
        &[false]
    };
    'levels: for level in graph.levels(part.totals.clone()).rev() {
        for &is_fresh in freshness {
            let floor = if is_fresh {
                level.saturating_sub(first_lift)
            } else {
                0
            };
            for group in &layout.groups {
                let Some(total) = open.total(group, level).filter(|&total| total >= floor) else {
                    continue;
                };
                let layer = if part.unreached_too && !is_fresh {
                    Layers::EVER
                } else {
                    total - floor
                };
                let live = graph.live_nodes().row(layer);
                let row = total.min(part.remember_below) * row_bytes;
                let roll_row = &mut roll_masks[row..];
                let bus_row = bus_masks.get_mut(row..).unwrap_or_default();

                // 3. Value each node by those that it leads to.
                sweep.group(group, live, total, floor, roll_row, bus_row);

                let ways = [&*roll_row, &*bus_row];
                if !seen(&Rolls {
                    layout,
                    live,
                    cells: sweep.cells,
                    open,
                    ways,
                    group,
                    total,
                    is_fresh,
                }) {
                    break 'levels;
                }
            }
        }
    }

    let mut margin = [0.0; N];
    sweep.margin.store(&mut margin);
    margin
}

/// Returns the least by which stopping is better where nothing is open.
#[inline(always)]
fn mark_open<S: Copy, V: Vector<S>, const N: usize>(
    unit: VectorUnit<S, V>,
    graph: &Graph,
    relaxation: &Relaxation,
    payoffs: &[Lanes<N>],
    part: &SweptPart,
    open: &mut Open,
) -> V {
    // Rivals would often like the mover to roll on, which is no reason to sweep.
    let mut own_payoffs = payoffs.to_vec();
    if N == 4 && part.leader.is_some() {
        own_payoffs
            .iter_mut()
            .for_each(|lanes| lanes.copy_within(..2, 2));
    }
    let lowest = part.totals.start.saturating_sub(graph.most_loss());
    let spent_stages = graph.spent_stages(part.roll_limit);
    let margin = relaxation.mark(
        unit,
        &own_payoffs,
        lowest..part.totals.end,
        spent_stages,
        &mut open.flags,
    );

    for total in part.totals.start..part.in_full_below {
        open.flags[total * open.stages..][spent_stages..open.stages].fill(true);
    }
    margin
}

struct Backward<'a, S, V, const N: usize> {
    unit: VectorUnit<S, V>,
    layout: &'a Layout,
    open: &'a Open,
    payoffs: &'a [Lanes<N>],
    cells: &'a mut [Lanes<N>],
    onward: Vec<(Onward<'a>, f64)>,
    margin: V,
    leader: Option<usize>,
}

/// The better of two values in each lane. With a leader, the rivals' lanes take the second if the leader `prefers` it.
#[inline(always)]
fn better<S: Copy, V: Vector<S>>(
    unit: VectorUnit<S, V>,
    leader: Option<usize>,
    [first, second]: [V; 2],
    prefers: Mask,
) -> V {
    const RIVALS: Mask = 0b1100;
    let Some(leader) = leader else {
        return second.max(first);
    };
    let followed = (prefers >> leader & 1) * RIVALS;
    unit.select(second.exceeds(first) & !RIVALS | followed, second, first)
}

impl<S: Copy, V: Vector<S>, const N: usize> Backward<'_, S, V, N> {
    /// Known to be none for other numbers of lanes, whose loops then have no such branch.
    #[inline(always)]
    fn leader(&self) -> Option<usize> {
        if N == 4 { self.leader } else { None }
    }

    #[inline(always)]
    fn group(
        &mut self,
        group: &Group,
        live: &[u64],
        total: usize,
        floor: usize,
        roll_masks: &mut [u8],
        bus_masks: &mut [u8],
    ) {
        let layout = self.layout;
        // A group with a loop is swept again and again, starting from the worth of a stop.
        if group.passes > 1 {
            for cells in cells_of(layout, group, total) {
                self.cells[cells].fill(self.payoffs[total]);
            }
        }
        for _ in 0..group.passes {
            for piece in &layout.pieces[group.pieces.clone()] {
                let Some(stint) = Stint::new(layout, piece, live, total) else {
                    continue;
                };
                match stint.run.step {
                    Step::Throw { throw, .. } => {
                        self.throw(&stint, floor, &layout.throws[throw as usize])
                    }
                    Step::Draw { first_chance } => {
                        self.draw(&stint, &layout.draw_chances[first_chance as usize..])
                    }
                    Step::Decide => self.decide(&stint, roll_masks, bus_masks),
                }
            }
        }
    }

    /// A state is worth the best of stopping, rolling and the bus.
    #[inline(always)]
    fn decide(&mut self, stint: &Stint, roll_masks: &mut [u8], bus_masks: &mut [u8]) {
        let leader = self.leader();
        let unit = self.unit;
        let cells = &mut *self.cells;
        let stop = unit.load(&self.payoffs[stint.total]);
        let bar = unit.to_beat(stop);
        let [by_roll, by_bus] = self.open.ways(self.layout, stint);

        let mut margin = self.margin;
        for (node, place, cell) in stint.nodes() {
            let mut roll = stop;
            if let Some(hand) = by_roll {
                roll = unit.load(&cells[hand.cell(place)]);
                margin = margin.min((roll - stop).abs());
            }
            let mut rolls = roll.exceeds(bar);
            let mut best = better(unit, leader, [stop, roll], rolls);
            if let Some(hand) = by_bus {
                let bus = unit.load(&cells[hand.cell(place)]);
                margin = margin.min((bus - best).abs());
                let boards = bus.exceeds(unit.to_beat(best));
                write_mask::<N>(bus_masks, node, boards);
                best = better(unit, leader, [best, bus], boards);
                rolls &= !boards;
            }
            best.store(&mut cells[cell]);
            write_mask::<N>(roll_masks, node, rolls);
        }
        self.margin = margin;
    }

    /// A hand that lacks a die is worth the mean over what can be drawn.
    #[inline(always)]
    fn draw(&mut self, stint: &Stint, chances: &[f64]) {
        let unit = self.unit;
        let cells = &mut *self.cells;
        stint.list_draws(self.layout, &mut self.onward);
        let width = self.onward.len();
        for (_, place, cell) in stint.nodes() {
            let mut roll = unit.all(0.0);
            for ((hand, _), &chance) in self.onward.iter().zip(&chances[place * width..][..width]) {
                roll += unit.all(chance) * unit.load(&cells[hand.cell(place)]);
            }
            roll.store(&mut cells[cell]);
        }
    }

    /// A full hand is worth the mean over how it lands.
    #[inline(always)]
    fn throw(&mut self, stint: &Stint, floor: usize, throw: &ThrowOutcomes) {
        let leader = self.leader();
        let unit = self.unit;
        let cells = &mut *self.cells;
        let payoffs = self.payoffs;

        // The outcomes that end the turn are worth the same to every node of the run.
        let mut ended = unit.all(throw.bust) * unit.load(&payoffs[0]);
        self.open.split(
            self.layout,
            stint,
            floor,
            &mut self.onward,
            #[inline(always)]
            |banked, chance| ended += unit.all(chance) * unit.load(&payoffs[banked]),
        );

        // After all feet, the player either stops or keeps rolling until something changes.
        let again = self.layout.again_chance(stint.run);
        let stop = unit.load(&payoffs[stint.total]);
        let then_stop = unit.all(again) * stop;
        let for_ever = unit.all(1.0 / (1.0 - again));
        let bar = unit.to_beat(stop);

        for (_, place, cell) in stint.nodes() {
            let mut roll = ended;
            for (state, chance) in &self.onward {
                roll += unit.all(*chance) * unit.load(&cells[state.cell(place)]);
            }
            let persisting = roll * for_ever;
            let persists = persisting.exceeds(bar);
            let best = better(unit, leader, [roll + then_stop, persisting], persists);
            best.store(&mut cells[cell]);
        }
    }
}
