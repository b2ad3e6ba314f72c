//! Playing a turn forward under the decisions of the last backward sweep.

use fearless_simd::prelude::*;

use super::lanes::{Lanes, Vector, VectorUnit};
use super::space::{RingIndex, Space};
use crate::turn::{Graph, Members, Step};

/// A roll that the player is committed to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub(crate) node: usize,
    pub(crate) total: usize,
}

/// The chance of banking each total from `origin`, a bust counting as none.
#[inline(always)]
pub(super) fn forward<S: Simd, V: Vector<S>, const N: usize>(
    unit: VectorUnit<S, V>,
    graph: &Graph,
    space: &mut Space,
    origin: Origin,
    horizon: usize,
) -> Vec<Lanes<N>> {
    let (layout, nodes, zero) = (&graph.layout, graph.layout.nodes(), unit.all(0.0));
    let index = RingIndex::new(graph, &space.decided.open, &space.decided.every_node, false);
    // Chances of arriving with the decision still to make, and with the dice already being drawn.
    let arrived = space.ring.lanes::<N>(graph.levels_held * nodes);
    let drawn = space.row.lanes::<N>(nodes);

    let mut banked = vec![[0.0; N]; horizon + graph.most_gain];
    let (mut onward, mut banks) = (Vec::new(), Vec::new());
    let lowest = origin.total + layout.group(origin.node).lift;
    for level in lowest..lowest + graph.levels_held - 1 {
        clear(&index, &mut arrived[index.row(level)..], level);
    }
    for level in lowest..graph.levels(0..horizon).end {
        let highest = level + graph.levels_held - 1;
        clear(&index, &mut arrived[index.row(highest)..], highest);
        clear(&index, drawn, level);
        if level == lowest {
            drawn[origin.node] = [1.0; N];
        }
        let (live, row) = (index.live(level), index.row(level));
        let masks = &space.decided.masks[level * nodes..][..nodes];
        for group in layout.groups.iter().rev() {
            let Some(total) = index.total(group, level) else { continue };
            let again = group.passes > 1;
            for run in (0..group.passes).flat_map(|_| layout.runs[group.runs.clone()].iter().rev()) {
                let (first, width, members) = (run.nodes.start, run.width, Members::of(live, &run.nodes));
                let targets = &layout.targets[run.first_edge..];
                let mut stopped = zero;
                match run.step {
                    _ if members.is_empty() => continue,
                    Step::Throw { throw, .. } => {
                        let throw = &layout.throws[throw];
                        index.split(throw, total, &mut onward, &mut banks);
                        let repeats = unit.all(throw.again / (1.0 - throw.again));
                        let (mut all_thrown, mut all_quit) = (zero, zero);
                        for node in members {
                            let mut thrown =
                                decide(unit, &mut arrived[row + node], masks[node], &mut stopped, again);
                            thrown += take(unit, &mut drawn[node], again);
                            if unit.greater(thrown, zero) == 0 {
                                continue;
                            }
                            let persisting = unit.keep(masks[node], thrown);
                            all_quit += thrown - persisting;
                            thrown += repeats * persisting;
                            all_thrown += thrown;
                            let targets = &targets[(node - first) * width..][..width];
                            for next in &onward {
                                unit.add_to(&mut arrived[next.cell(targets)], unit.all(next.chance) * thrown);
                            }
                        }
                        stopped += unit.all(throw.again) * all_quit;
                        unit.add_to(&mut banked[0], unit.all(throw.bust) * all_thrown);
                        for &(total, chance) in &banks {
                            unit.add_to(&mut banked[total], unit.all(chance) * all_thrown);
                        }
                    }
                    Step::Draw { first_chance } => {
                        let chances = &layout.draw_chances[first_chance..];
                        for node in members {
                            let mut drawing =
                                decide(unit, &mut arrived[row + node], masks[node], &mut stopped, again);
                            drawing += take(unit, &mut drawn[node], again);
                            let edges = (node - first) * width..(node - first + 1) * width;
                            for (&to, &chance) in targets[edges.clone()].iter().zip(&chances[edges]) {
                                unit.add_to(&mut drawn[to as usize], unit.all(chance) * drawing);
                            }
                        }
                    }
                    Step::Fork { groups } => {
                        let rows = groups.map(|group| index.row_of(&layout.groups[group], total));
                        for node in members {
                            let deciding = take(unit, &mut arrived[row + node], again);
                            let second = unit.keep(masks[node], deciding);
                            for (way, chance) in [deciding - second, second].into_iter().enumerate() {
                                let to = targets[(node - first) * 2 + way] as usize;
                                match rows[way] {
                                    Some(row) => unit.add_to(&mut arrived[row + to], chance),
                                    None => stopped += chance,
                                }
                            }
                        }
                    }
                }
                unit.add_to(&mut banked[total], stopped);
            }
        }
    }
    banked
}

#[inline(always)]
fn clear<const N: usize>(index: &RingIndex, cells: &mut [Lanes<N>], level: usize) {
    for group in index.graph.layout.groups.iter().filter(|group| index.total(group, level).is_some()) {
        for node in Members::of(index.live(level), &group.nodes) {
            cells[node] = [0.0; N];
        }
    }
}

/// Reads a cell, and empties it if its group will be passed over `again`.
#[inline(always)]
fn take<S: Simd, V: Vector<S>>(unit: VectorUnit<S, V>, cell: &mut [f64], again: bool) -> V {
    let held = unit.load(cell);
    if again {
        cell.fill(0.0);
    }
    held
}

/// Makes a node's decision, and returns the chance that the roll goes ahead.
#[inline(always)]
fn decide<S: Simd, V: Vector<S>>(
    unit: VectorUnit<S, V>,
    arrived: &mut [f64],
    mask: u8,
    stopped: &mut V,
    again: bool,
) -> V {
    let deciding = take(unit, arrived, again);
    let going = unit.keep(mask, deciding);
    *stopped += deciding - going;
    going
}
