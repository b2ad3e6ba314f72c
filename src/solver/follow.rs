//! Playing a turn forward under decisions that come from outside: a strategy's, or a table's.

use super::sum::{Sum, UNIT};
use crate::limits;
use crate::turn::{Action, Counts, Graph, Layers, Members, NOWHERE, Next, Step, total_after};

/// However seldom a turn scores, it is followed no further than if it scored this often.
const RAREST_SCORE: f64 = 1e-13;

/// The chances of stopping, rolling and taking the bus. Only legal actions may have one.
pub(crate) type Mix = [f64; 3];

#[inline]
pub(crate) fn certainly(action: Action) -> Mix {
    evenly(1 << action as usize)
}

/// The actions of a set, a bit each, equally often.
/// A table, since a mix that is written in parts stalls the processor when it is next read whole.
#[inline]
pub(crate) fn evenly(actions: usize) -> Mix {
    static MIXES: [Mix; 8] = [
        [0.0; 3],
        [1.0, 0.0, 0.0],
        [0.0, 1.0, 0.0],
        [0.5, 0.5, 0.0],
        [0.0, 0.0, 1.0],
        [0.5, 0.0, 0.5],
        [0.0, 0.5, 0.5],
        [1.0 / 3.0; 3],
    ];
    MIXES[actions]
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Played {
    /// The chance of banking each total, a bust counting as none.
    pub(crate) banked: Vec<f64>,
    pub(crate) bust: f64,
    /// The chance that the turn was still going when it was left.
    pub(crate) unfinished: f64,
    /// The most that rounding has changed the chances of the totals, added up.
    pub(crate) rounding: f64,
    /// The most that it has changed any one of them, as a share of it.
    relative_rounding: f64,
}

impl Played {
    /// A play that is known from a sweep, whose errors are bounded apart.
    pub(crate) fn banking(banked: Vec<f64>) -> Self {
        Self { banked, bust: 0.0, unfinished: 0.0, rounding: 0.0, relative_rounding: 0.0 }
    }

    pub(crate) fn scoring(&self) -> f64 {
        self.banked[1..].iter().sum()
    }

    /// The most that a mean over its totals is out, if it is scaled by the sum of their chances.
    /// The relative bound keeps a turn that seldom scores, and so is often played again, precise.
    pub(crate) fn doubt(&self) -> f64 {
        let averaging = 2.0 * (self.banked.len() + 8) as f64 * UNIT;
        let relative = 4.0 * (self.relative_rounding + averaging) * self.scoring();
        self.unfinished + relative.min(self.rounding + averaging)
    }

    /// Each total that it banks, with its chance.
    pub(crate) fn totals(&self) -> impl Iterator<Item = (usize, f64)> {
        self.banked.iter().copied().enumerate().filter(|(_, chance)| *chance > 0.0)
    }
}

/// How far to follow a turn, short of its end.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    /// Rolls from totals above this may be left unfinished.
    pub(crate) highest: usize,
    /// So may this much of the turn's chance.
    pub(crate) negligible: f64,
    /// So may this share of the chance that it scores.
    pub(crate) remainder: f64,
}

/// Leaves less than rounding does.
pub(crate) const WHOLE_TURN: Extent =
    Extent { highest: limits::LEAD as usize, negligible: 0.0, remainder: 1e-17 };

struct Follower<'a, C, V> {
    graph: &'a Graph,
    choose: C,
    visit: V,
    /// By level in a ring: for each node the chance of a roll that is under way, and then for each state
    /// the chance of a decision that is still to be made.
    going: Vec<f64>,
    /// Where each level starts in that ring.
    rows: Vec<usize>,
    /// By state: the last total at which it was decided, and the chance of stopping there.
    stops: Vec<(usize, f64)>,
    banked: Vec<Sum>,
    bust: Sum,
    /// What was left in cycles after their passes.
    dropped: f64,
    /// Every result that was stored in `going`, added up. Rounding has changed each by at most five units.
    stored: f64,
}

/// `choose` is asked about a state and a total; `visit` is told of each chance of arriving at one.
pub(crate) fn follow<E>(
    graph: &Graph,
    extent: Extent,
    choose: impl FnMut(usize, usize) -> Result<Mix, E>,
    visit: impl FnMut(usize, usize, f64),
) -> Result<Played, E> {
    let (layout, nodes) = (&graph.layout, graph.layout.nodes());
    // A choice is made without visiting its fork, so one step can rise as far as two edges.
    let levels_held = if graph.rules.has_bus() { 2 * graph.levels_held } else { graph.levels_held };
    let (width, limit) = (nodes + graph.states(), extent.highest.max(limits::LEAD as usize));
    let rows = graph.ring_rows(levels_held, width, limit);
    let (going, stops) = (vec![0.0; levels_held * width], vec![(usize::MAX, 0.0); graph.states()]);
    let (banked, bust) = (vec![Sum::default()], Sum::default());
    let mut follower =
        Follower { graph, choose, visit, going, rows, stops, banked, bust, dropped: 0.0, stored: 0.0 };
    let every_node = vec![u64::MAX; nodes.div_ceil(64)];
    follower.commit(layout.start, 0, 1.0);
    let highest = (extent.highest + graph.most_loss()).min(limit - graph.most_gain - graph.most_loss());
    for level in layout.group(layout.start).lift..graph.levels(0..highest + 1).end {
        let live = if level < Layers::LEVELS { graph.live_nodes().row(level) } else { &every_node };
        for group in (0..layout.groups.len()).rev().filter(|&group| layout.groups[group].lift <= level) {
            follower.play_group(group, level, live)?;
        }
        if follower.is_done(extent) {
            break;
        }
    }
    follower.banked[0].add(follower.bust.value());
    Ok(Played {
        banked: follower.banked.iter().map(|sum| sum.value()).collect(),
        bust: follower.bust.value(),
        unfinished: follower.going.iter().sum::<f64>() + follower.dropped,
        rounding: (5.0 * follower.stored + 10.0) * UNIT,
        relative_rounding: relative_rounding(graph, follower.banked.len()),
    })
}

/// The rounding along the longest way to a total: each of a roll's five steps sums what arrives there.
fn relative_rounding(graph: &Graph, totals: usize) -> f64 {
    let layout = &graph.layout;
    // Only the bus can go on without a brain or a blast, once for each die in each pass.
    let passes = layout.groups.iter().map(|group| group.passes).max().unwrap_or(1);
    let idle_rolls =
        if graph.rules.has_bus() { passes * Counts::full(&graph.rules).total() as usize } else { 1 };
    let rolls = (totals + graph.most_loss() + layout.stages()) * idle_rolls;
    let most_repeats = layout.throws.iter().map(|throw| 1.0 / (1.0 - throw.again)).fold(1.0, f64::max);
    rolls as f64 * 5.0 * ((graph.most_arrivals() + 4) as f64 + most_repeats) * UNIT
}

impl<E, C: FnMut(usize, usize) -> Result<Mix, E>, V: FnMut(usize, usize, f64)> Follower<'_, C, V> {
    fn is_done(&self, Extent { negligible, remainder, .. }: Extent) -> bool {
        let scored: f64 = self.banked[1..].iter().map(|sum| sum.value()).sum();
        let allowed = negligible.max(remainder * scored.max(RAREST_SCORE));
        scored + self.banked[0].value() + self.bust.value() > 1.0 - 1e-13 - allowed
            && self.going.iter().sum::<f64>() < allowed
    }

    /// Makes the group's decisions at one level, and then its rolls.
    fn play_group(&mut self, number: usize, level: usize, live: &[u64]) -> Result<(), E> {
        let (layout, row) = (&self.graph.layout, self.rows[level]);
        let (group, first_state) = (&layout.groups[number], row + layout.nodes());
        let total = level - group.lift;
        for state in self.graph.states_of_group(number).iter().map(|&state| state as usize) {
            let chance = self.going[first_state + state];
            if chance > 0.0 {
                self.going[first_state + state] = 0.0;
                self.decide(state, total, chance)?;
            }
        }
        for run in (0..group.passes).flat_map(|_| layout.runs[group.runs.clone()].iter().rev()) {
            for node in Members::of(live, &run.nodes) {
                let chance = std::mem::take(&mut self.going[row + node]);
                let offset = (node - run.nodes.start) * run.width;
                match run.step {
                    _ if chance == 0.0 => {}
                    Step::Throw { throw, first_state } => {
                        let landed = &layout.landed[first_state + offset..][..run.width];
                        self.throw(throw, landed, number, total, chance)?;
                    }
                    Step::Draw { first_chance } => {
                        let targets = &layout.targets[run.first_edge + offset..][..run.width];
                        let mut stored = 0.0;
                        for (&to, share) in targets.iter().zip(&layout.draw_chances[first_chance + offset..])
                        {
                            stored += self.carry(row + to as usize, chance * share);
                        }
                        self.stored += stored;
                    }
                    Step::Fork { .. } => {}
                }
            }
        }
        if group.passes > 1 {
            self.dropped +=
                self.going[row..][group.nodes.clone()].iter_mut().map(std::mem::take).sum::<f64>();
        }
        Ok(())
    }

    /// Throws a hand of this group, whose outcomes lead to these states.
    #[inline]
    fn throw(
        &mut self,
        throw: usize,
        landed: &[u32],
        group: usize,
        total: usize,
        mut chance: f64,
    ) -> Result<(), E> {
        let layout = &self.graph.layout;
        let throw = &layout.throws[throw];
        let outcomes = || throw.outcomes.iter().zip(landed);
        if let Some((outcome, &state)) = outcomes().find(|(outcome, _)| outcome.next == Next::Again) {
            let stop = match self.stops[state as usize] {
                (known, stop) if known == total => stop,
                _ => (self.choose)(state as usize, total)?[Action::Stop as usize],
            };
            chance /= 1.0 - outcome.chance * (1.0 - stop);
            (self.visit)(state as usize, total, chance * outcome.chance);
            self.bank(total, chance * outcome.chance * stop);
        }
        self.bust.add(chance * throw.bust);
        let mut stored = chance;
        for (outcome, &state) in outcomes() {
            let (after, arriving) = (total_after(total, outcome.gain), chance * outcome.chance);
            match outcome.next {
                Next::Again => {}
                // This level's turn to decide in this group has passed.
                Next::Group(next) if next == group && after == total => {
                    self.decide(state as usize, after, arriving)?
                }
                Next::Group(next) => {
                    let row = self.rows[after + layout.groups[next].lift];
                    stored += self.carry(row + layout.nodes() + state as usize, arriving);
                }
                Next::Bank => {
                    if state != NOWHERE {
                        (self.visit)(state as usize, after, arriving);
                    }
                    self.bank(after, arriving);
                }
            }
        }
        self.stored += stored;
        Ok(())
    }

    #[inline(always)]
    fn decide(&mut self, state: usize, total: usize, chance: f64) -> Result<(), E> {
        (self.visit)(state, total, chance);
        let ([stop, roll, bus], ways) = ((self.choose)(state, total)?, self.graph.ways[state]);
        self.stops[state] = (total, stop);
        self.bank(total, chance * stop);
        for (way, share) in [(ways.roll, roll), (ways.bus, bus)] {
            if share > 0.0 {
                self.commit(way as usize, total, chance * share);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn commit(&mut self, node: usize, total: usize, chance: f64) {
        self.stored += self.carry(self.rows[total + self.graph.layout.group(node).lift] + node, chance);
    }

    /// Adds to a chance in `going`, and returns the result.
    #[inline(always)]
    fn carry(&mut self, cell: usize, chance: f64) -> f64 {
        self.going[cell] += chance;
        self.going[cell]
    }

    #[inline]
    fn bank(&mut self, total: usize, chance: f64) {
        if total >= self.banked.len() {
            self.banked.resize(total + 1, Sum::default());
        }
        self.banked[total].add(chance);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_set_of_actions_is_shared_evenly() {
        for actions in 1_usize..8 {
            let share = |action: usize| (actions >> action & 1) as f64 / f64::from(actions.count_ones());
            assert_eq!(super::evenly(actions), [0, 1, 2].map(share));
        }
    }
}
