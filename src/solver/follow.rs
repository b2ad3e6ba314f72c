//! Playing a turn forward under decisions that come from outside: a strategy's, or a table's.

use crate::limits;
use crate::turn::{Action, Edge, Graph, Layers, Members, NOWHERE, Step, total_after};

/// A turn is followed until the chance that it is still going is below this share of the chance that it
/// has scored, or of `RAREST_SCORE` if that is more.
const REMAINDER: f64 = 1e-17;
const RAREST_SCORE: f64 = 1e-13;
/// How many totals' choices are remembered for a state.
const RECENT: usize = 4;

/// The chances of stopping, rolling and taking the bus. Only legal actions may have one.
pub(crate) type Mix = [f64; 3];

pub(crate) fn certainly(action: Action) -> Mix {
    let mut mix = [0.0; 3];
    mix[action as usize] = 1.0;
    mix
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Played {
    /// The chance of banking each total, a bust counting as none.
    pub(crate) banked: Vec<f64>,
    pub(crate) bust: f64,
    /// The chance that the turn was still going when it was left.
    pub(crate) unfinished: f64,
}

impl Played {
    /// Each total that it banks, with its chance.
    pub(crate) fn totals(&self) -> impl Iterator<Item = (usize, f64)> {
        self.banked.iter().copied().enumerate().filter(|(_, chance)| *chance > 0.0)
    }
}

struct Follower<'a, C, V> {
    graph: &'a Graph,
    choose: C,
    visit: V,
    /// By level in a ring, then node: the chance of a roll that is under way.
    rolling: Vec<f64>,
    /// Where each level starts in that ring.
    rows: Vec<usize>,
    /// By state, for its recent totals: the total plus one, and the choice's place in `mixes`.
    chosen: Vec<[(u32, u32); RECENT]>,
    /// The three certain choices, and then every other that was made.
    mixes: Vec<Mix>,
    played: Played,
}

/// How far to follow a turn, short of its end.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    /// Rolls from totals above this may be left unfinished.
    pub(crate) highest: usize,
    /// So may this much of the turn's chance.
    pub(crate) negligible: f64,
}

pub(crate) const WHOLE_TURN: Extent = Extent { highest: limits::LEAD as usize, negligible: 0.0 };

/// `choose` is asked about a state and a total; `visit` is told of each chance of arriving at one.
pub(crate) fn follow<E>(
    graph: &Graph,
    Extent { highest, negligible }: Extent,
    choose: impl FnMut(usize, usize) -> Result<Mix, E>,
    visit: impl FnMut(usize, usize, f64),
) -> Result<Played, E> {
    let (layout, nodes) = (&graph.layout, graph.layout.nodes());
    // A choice is made without visiting its fork, so one step can rise as far as two edges.
    let window = if graph.rules.has_bus() { 2 * graph.window } else { graph.window };
    let played = Played { banked: vec![0.0], bust: 0.0, unfinished: 0.0 };
    let (rolling, chosen) = (vec![0.0; window * nodes], vec![[(0, 0); RECENT]; graph.states()]);
    let rows = graph.ring_rows(window, limits::LEAD as usize);
    let mixes = Action::ALL.iter().map(|&action| certainly(action)).collect();
    let mut follower = Follower { graph, choose, visit, rolling, rows, chosen, mixes, played };
    let every_node = vec![u64::MAX; nodes.div_ceil(64)];
    follower.commit(layout.start, 0, 1.0);
    let first = layout.group(layout.start).lift;
    let highest =
        (highest + graph.most_loss()).min(limits::LEAD as usize - graph.most_gain - graph.most_loss());
    for level in first..graph.levels(0..highest + 1).end {
        let live = if level < Layers::LEVELS { graph.live_nodes().row(level) } else { &every_node };
        let row = follower.rows[level];
        for group in layout.groups.iter().rev().filter(|group| group.lift <= level) {
            for run in (0..group.passes).flat_map(|_| layout.runs[group.runs.clone()].iter().rev()) {
                for node in Members::of(live, &run.nodes) {
                    let chance = std::mem::take(&mut follower.rolling[row + node]);
                    if chance > 0.0 {
                        follower.roll(node, level - group.lift, chance)?;
                    }
                }
            }
            // What is left in a cycle after its passes is far below rounding.
            if group.passes > 1 {
                follower.rolling[row..][group.nodes.clone()].fill(0.0);
            }
        }
        let Played { banked, bust, .. } = &follower.played;
        let scored: f64 = banked[1..].iter().sum();
        if scored + banked[0] + bust > 1.0 - 1e-12 - negligible
            && follower.rolling.iter().sum::<f64>() < negligible.max(REMAINDER * scored.max(RAREST_SCORE))
        {
            break;
        }
    }
    follower.played.unfinished = follower.rolling.iter().sum();
    follower.played.banked[0] += follower.played.bust;
    Ok(follower.played)
}

impl<E, C: FnMut(usize, usize) -> Result<Mix, E>, V: FnMut(usize, usize, f64)> Follower<'_, C, V> {
    fn commit(&mut self, node: usize, total: usize, chance: f64) {
        self.rolling[self.rows[total + self.graph.layout.group(node).lift] + node] += chance;
    }

    fn bank(&mut self, total: usize, chance: f64) {
        if total >= self.played.banked.len() {
            self.played.banked.resize(total + 1, 0.0);
        }
        self.played.banked[total] += chance;
    }

    #[inline]
    fn choice(&mut self, state: usize, total: usize) -> Result<Mix, E> {
        let known = &mut self.chosen[state][total % RECENT];
        if known.0 as usize != total + 1 {
            let forced = self.graph.ways[state].onward == NOWHERE;
            let mix = if forced { certainly(Action::Stop) } else { (self.choose)(state, total)? };
            let place = self.mixes.iter().take(3).position(|certain| *certain == mix).unwrap_or_else(|| {
                self.mixes.push(mix);
                self.mixes.len() - 1
            });
            *known = (total as u32 + 1, place as u32);
        }
        Ok(self.mixes[known.1 as usize])
    }

    fn roll(&mut self, node: usize, total: usize, mut chance: f64) -> Result<(), E> {
        let graph = self.graph;
        let Step::Throw { throw, .. } = graph.layout.run(node).step else {
            graph
                .layout
                .edges_of(node)
                .for_each(|edge| self.commit(edge.to as usize, total, chance * edge.chance));
            return Ok(());
        };
        let repeats = |edge: &Edge| edge.to as usize == node && edge.gain == 0;
        if let Some(edge) = graph.layout.edges_of(node).find(repeats) {
            let [stop, ..] = self.choice(edge.state as usize, total)?;
            chance /= 1.0 - edge.chance * (1.0 - stop);
        }
        self.played.bust += chance * graph.layout.throws[throw].bust;
        for edge in graph.layout.edges_of(node) {
            let (after, arriving) = (total_after(total, edge.gain), chance * edge.chance);
            if edge.state == NOWHERE {
                self.bank(after, arriving);
                continue;
            }
            let state = edge.state as usize;
            (self.visit)(state, after, arriving);
            let [stop, roll, bus] = self.choice(state, after)?;
            self.bank(after, arriving * stop);
            for (way, share) in [(graph.ways[state].roll, roll), (graph.ways[state].bus, bus)] {
                if share > 0.0 && !repeats(&edge) {
                    self.commit(way as usize, after, arriving * share);
                }
            }
        }
        Ok(())
    }
}
