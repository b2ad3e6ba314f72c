//! The one Bellman operator: from what each banked total is worth, every value and decision of a turn.

use super::lanes::{Lanes, Mask, Vector, VectorUnit, mask_bytes, write_mask};
use super::prune::Relaxation;
use super::space::{DecisionMasks, Onward, Open, Rolls, Space, Stint, SweptPart, cells_of};
use crate::turn::{Graph, Layers, Layout, Step};

/// Sweeps from the horizon down. `payoffs[0]` is also the worth of a bust, and `payoffs` reaches one
/// roll past the horizon. `seen` is shown each group that is swept, and says whether to go on.
/// Returns the *margin*: the least by which any action beats another.
#[inline(always)]
pub(super) fn backward<S: Copy, V: Vector<S>, const N: usize>(
    unit: VectorUnit<S, V>,
    (graph, relaxation): (&Graph, &Relaxation),
    space: &mut Space,
    payoffs: &[Lanes<N>],
    part: &SweptPart,
    seen: &mut dyn FnMut(&Rolls<N>) -> bool,
) -> Lanes<N> {
    let (layout, row_bytes) = (graph.layout(), graph.layout().hands.start * mask_bytes(N));
    // The totals that need not be remembered share the last row.
    space.decided.prepare(graph, part.totals.end, (part.remember_below + 1) * row_bytes);
    let DecisionMasks { open, ways: [roll_masks, bus_masks] } = &mut space.decided;
    let lowest = part.totals.start.saturating_sub(graph.most_loss());
    let spent_stages = graph.spent_stages(part.roll_limit);
    let leader = part.leader.filter(|_| N == 4);
    // Rivals would often like the mover to roll on, which is no reason to sweep.
    let own_payoffs: Option<Vec<Lanes<N>>> =
        leader.map(|_| payoffs.iter().map(|lanes| std::array::from_fn(|lane| lanes[lane % 2])).collect());
    let deciding = own_payoffs.as_deref().unwrap_or(payoffs);
    let margin = relaxation.mark(unit, deciding, lowest..part.totals.end, spent_stages, &mut open.flags);
    for total in part.totals.start..part.in_full_below {
        open.flags[total * open.stages..][spent_stages..open.stages].fill(true);
    }

    let cells = space.cells.lanes::<N>(layout.cells);
    let mut sweep = Backward { unit, layout, open, payoffs, cells, onward: Vec::new(), margin, leader };
    let first_lift = usize::from(layout.page(layout.start).lift);
    let freshness: &[bool] = if part.fresh_starts { &[true, false] } else { &[false] };
    let levels = graph.levels(part.totals.clone()).rev();
    'levels: for (level, &is_fresh) in levels.flat_map(|level| std::iter::repeat(level).zip(freshness)) {
        let floor = if is_fresh { level.saturating_sub(first_lift) } else { 0 };
        for group in &layout.groups {
            let Some(total) = open.total(group, level).filter(|&total| total >= floor) else { continue };
            let live = graph.live_nodes().row(if part.unreached_too && !is_fresh {
                Layers::EVER
            } else {
                total - floor
            });
            let row = total.min(part.remember_below) * row_bytes;
            if group.passes > 1 {
                cells_of(layout, group, total).for_each(|cells| sweep.cells[cells].fill(payoffs[total]));
            }
            for _ in 0..group.passes {
                for piece in &layout.pieces[group.pieces.clone()] {
                    let Some(stint) = Stint::new(layout, piece, live, total) else { continue };
                    match stint.run.step {
                        Step::Decide => sweep.decide(
                            &stint,
                            total,
                            [&mut roll_masks[row..], bus_masks.get_mut(row..).unwrap_or_default()],
                        ),
                        Step::Draw { first_chance } => {
                            sweep.draw(&stint, total, &layout.draw_chances[first_chance as usize..])
                        }
                        Step::Throw { throw, .. } => {
                            sweep.throw(&stint, (total, floor), layout.throws[throw as usize].bust)
                        }
                    }
                }
            }
            let ways = [&roll_masks[row..], bus_masks.get(row..).unwrap_or_default()];
            if !seen(&Rolls {
                layout,
                live,
                cells: sweep.cells,
                open: sweep.open,
                ways,
                group,
                total,
                is_fresh,
            }) {
                break 'levels;
            }
        }
    }
    let mut margin = [0.0; N];
    sweep.margin.store(&mut margin);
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
    let Some(leader) = leader else { return second.max(first) };
    let followed = (prefers >> leader & 1) * RIVALS;
    unit.select(second.exceeds(first) & !RIVALS | followed, second, first)
}

impl<S: Copy, V: Vector<S>, const N: usize> Backward<'_, S, V, N> {
    /// Known to be none for other numbers of lanes, whose loops then have no such branch.
    #[inline(always)]
    fn leader(&self) -> Option<usize> {
        if N == 4 { self.leader } else { None }
    }

    /// A state is worth the best of stopping, rolling and the bus.
    #[inline(always)]
    fn decide(&mut self, stint: &Stint, total: usize, [roll_masks, bus_masks]: [&mut [u8]; 2]) {
        let leader = self.leader();
        let (unit, cells, edges) = (self.unit, &mut *self.cells, self.layout.edges(stint.run));
        let stop = unit.load(&self.payoffs[total]);
        let bar = unit.to_beat(stop);
        let by_roll = self.open.onward(self.layout, stint.run, &edges[0], total);
        let by_bus = self.open.onward(self.layout, stint.run, &edges[1], total);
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
    fn draw(&mut self, stint: &Stint, total: usize, chances: &[f64]) {
        let (unit, cells) = (self.unit, &mut *self.cells);
        Open::drawn(self.layout, stint.run, total, &mut self.onward);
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
    fn throw(&mut self, stint: &Stint, (total, floor): (usize, usize), bust: f64) {
        let leader = self.leader();
        let (unit, cells, payoffs) = (self.unit, &mut *self.cells, self.payoffs);
        let mut settled = unit.all(bust) * unit.load(&payoffs[0]);
        self.open.split(
            (self.layout, stint.run),
            (total, floor),
            &mut self.onward,
            #[inline(always)]
            |banked, chance| settled += unit.all(chance) * unit.load(&payoffs[banked]),
        );
        let again = self.layout.again_chance(stint.run);
        let (then_stop, for_ever) =
            (unit.all(again) * unit.load(&payoffs[total]), unit.all(1.0 / (1.0 - again)));
        let bar = unit.to_beat(unit.load(&payoffs[total]));
        for (_, place, cell) in stint.nodes() {
            let mut roll = settled;
            for (state, chance) in &self.onward {
                roll += unit.all(*chance) * unit.load(&cells[state.cell(place)]);
            }
            // After all feet, the player either stops or keeps rolling until something changes.
            let persisting = roll * for_ever;
            better(unit, leader, [roll + then_stop, persisting], persisting.exceeds(bar))
                .store(&mut cells[cell]);
        }
    }
}
