//! The one Bellman operator: from what each banked total is worth, every value and decision of a turn.

use fearless_simd::prelude::*;

use super::lanes::{Lanes, Vector, VectorUnit};
use super::prune::Relaxation;
use super::space::{DecisionMasks, RingIndex, Space, SweptPart};
use crate::turn::{Graph, Members, Step};

/// Sweeps from the horizon down. `payoffs[0]` is also the worth of a bust, and `payoffs` reaches one
/// roll past the horizon. After each level, `seen` gets what rolling is worth at each swept node,
/// and says whether to go on.
#[inline(always)]
pub(super) fn backward<S: Simd, V: Vector<S>, const N: usize>(
    unit: VectorUnit<S, V>,
    (graph, relaxation): (&Graph, &Relaxation),
    space: &mut Space,
    payoffs: &[Lanes<N>],
    part: &SweptPart,
    seen: &mut dyn FnMut(usize, &[Lanes<N>]) -> bool,
) {
    let layout = &graph.layout;
    let (nodes, stages) = (layout.nodes(), layout.stages());
    // The levels that need not be remembered share the last row.
    let last_row = graph.levels(0..part.remember_below).end;
    space.decided.prepare(graph, part.totals.end, last_row + 1);
    let DecisionMasks { open, masks, every_node } = &mut space.decided;
    let lowest = part.totals.start.saturating_sub(graph.most_loss());
    relaxation.mark(unit, payoffs, lowest..part.totals.end, open);
    open[part.totals.start * stages..part.in_full_below.max(part.totals.start) * stages].fill(true);

    let index = RingIndex::new(graph, open, every_node, part.unreached_too);
    let values = space.ring.lanes::<N>(graph.levels_held * nodes);
    let rolls = space.row.lanes::<N>(nodes);
    let (mut onward, mut banks) = (Vec::new(), Vec::new());
    for level in graph.levels(part.totals.clone()).rev() {
        let (live, row) = (index.live(level), index.row(level));
        let masks = &mut masks[level.min(last_row) * nodes..][..nodes];
        for group in &layout.groups {
            let Some(total) = index.total(group, level) else { continue };
            let stop = unit.load(&payoffs[total]);
            let bar = unit.to_beat(stop);
            if group.passes > 1 {
                for node in Members::of(live, &group.nodes) {
                    (values[row + node], rolls[node]) = (payoffs[total], payoffs[total]);
                }
            }
            for run in (0..group.passes).flat_map(|_| &layout.runs[group.runs.clone()]) {
                let (first, width, members) = (run.nodes.start, run.width, Members::of(live, &run.nodes));
                let targets = &layout.targets[run.first_edge..];
                match run.step {
                    Step::Throw { .. } if members.is_empty() => {}
                    Step::Throw { throw, .. } => {
                        let throw = &layout.throws[throw];
                        index.split(throw, total, &mut onward, &mut banks);
                        let mut settled = unit.all(throw.bust) * unit.load(&payoffs[0]);
                        for &(total, chance) in &banks {
                            settled += unit.all(chance) * unit.load(&payoffs[total]);
                        }
                        let (then_stop, for_ever) =
                            (unit.all(throw.again) * stop, unit.all(1.0 / (1.0 - throw.again)));
                        for node in members {
                            let targets = &targets[(node - first) * width..][..width];
                            let mut roll = settled;
                            for next in &onward {
                                roll += unit.all(next.chance) * unit.load(&values[next.cell(targets)]);
                            }
                            // After all feet, the player either stops or keeps rolling until something changes.
                            roll = (roll + then_stop).max(roll * for_ever);
                            roll.store_slice(&mut rolls[node]);
                            roll.max(stop).store_slice(&mut values[row + node]);
                            masks[node] = unit.greater(roll, bar);
                        }
                    }
                    Step::Draw { first_chance } => {
                        let chances = &layout.draw_chances[first_chance..];
                        for node in members {
                            let edges = (node - first) * width..(node - first + 1) * width;
                            let mut roll = unit.all(0.0);
                            for (&to, &chance) in targets[edges.clone()].iter().zip(&chances[edges]) {
                                roll += unit.all(chance) * unit.load(&rolls[to as usize]);
                            }
                            roll.store_slice(&mut rolls[node]);
                            roll.max(stop).store_slice(&mut values[row + node]);
                            masks[node] = unit.greater(roll, bar);
                        }
                    }
                    Step::Fork { groups } => {
                        let rows = groups.map(|group| index.row_of(&layout.groups[group], total));
                        for node in members {
                            let way = |way: usize| {
                                rows[way].map_or(&payoffs[total], |row| {
                                    &values[row + targets[(node - first) * 2 + way] as usize]
                                })
                            };
                            let (one, other) = (unit.load(way(0)), unit.load(way(1)));
                            one.max(other).store_slice(&mut rolls[node]);
                            values[row + node] = rolls[node];
                            masks[node] = unit.greater(other, unit.to_beat(one));
                        }
                    }
                }
            }
        }
        if !seen(level, rolls) {
            return;
        }
    }
}
