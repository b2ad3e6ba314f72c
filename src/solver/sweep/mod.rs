//! The kernel. A turn is one small problem, which the scores enter only through what each banked
//! total is worth. Up to sixteen such problems are swept together, one to a vector lane.

mod approach;
mod backward;
mod decisions;
mod forward;
mod lanes;
mod prune;
mod rounding;
mod space;
mod workload;

use std::convert::Infallible;
use std::sync::{Arc, Mutex, OnceLock};

use backward::backward;
use decisions::{AlikeStates, LaneDecisions};
pub(crate) use decisions::{Cover, Decisions};
use fearless_simd::Level as InstructionSet;
pub(crate) use forward::{Approach, Origin};
use forward::{Start, forward};
use lanes::{Lanes, with_unit};
use prune::Relaxation;
pub(super) use prune::open_totals;
use rounding::Rounding;
use space::Space;
pub(crate) use space::{Rolls, SweptPart};
pub(super) use workload::Workload;

use super::effort::{Effort, Halt};
use crate::parallel::{self, lock};
use crate::rules::RollLimit;
use crate::sorting::Arrange;
use crate::turn::{Graph, SLOTTED_TOTALS};

/// How many problems fill the widest vector.
pub(crate) const LANES: usize = 8;

/// The most totals of a turn that are valued together when one of them is asked about.
pub(crate) const TOTALS_AT_ONCE: usize = 8;

/// How many problems should share a sweep, where there are many. Most of a sweep's time goes on
/// finding its nodes, and two vectors halve that. In the largest graphs they would take too much memory.
pub(crate) fn lanes_for_many(graph: &Graph) -> usize {
    if graph.layout().cells <= 1_000_000 { 2 * LANES } else { LANES }
}

/// Is told how many steps of some work are done, and of how many. An error stops the work.
pub(crate) type CheckIn<'a, E> = &'a mut dyn FnMut(usize, usize) -> Result<(), E>;

/// For a sweep that nothing can stop.
pub(crate) fn unwatched(_done: usize, _levels: usize) -> Result<(), Infallible> {
    Ok(())
}

/// One turn to optimise.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    /// What each banked total is worth, up to one roll past the horizon. The first is also a bust.
    pub(crate) payoffs: Vec<f64>,
    pub(crate) horizon: usize,
    pub(crate) play_forward: PlayForward,
    /// Set to get the decisions of a turn that is not played forward.
    pub(crate) decide: Option<Cover>,
    pub(crate) roll_limit: RollLimit,
}

/// Whether a turn is played forward after its sweep, to learn what it banks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PlayForward {
    Never,
    Always,
    IfWorthMoreThan(f64),
}

impl Problem {
    pub(crate) fn new(payoffs: Vec<f64>, horizon: usize, play_forward: PlayForward) -> Self {
        Self { payoffs, horizon, play_forward, decide: None, roll_limit: RollLimit::NONE }
    }

    pub(crate) fn played(payoffs: Vec<f64>, horizon: usize) -> Self {
        Self::new(payoffs, horizon, PlayForward::Always)
    }

    pub(crate) fn decided(payoffs: Vec<f64>, horizon: usize, cover: Cover) -> Self {
        Self { decide: Some(cover), ..Self::new(payoffs, horizon, PlayForward::Never) }
    }

    pub(crate) fn within(self, roll_limit: RollLimit) -> Self {
        Self { roll_limit, ..self }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Swept {
    /// What the turn is worth before its first roll.
    pub(crate) value: f64,
    /// The chance of banking each total, or nothing if it was not played forward.
    pub(crate) banked: Vec<f64>,
    pub(crate) decisions: Option<Decisions>,
    /// The least by which any action beats another. The play stays best while the payoffs shift by less.
    pub(crate) margin: f64,
}

pub(crate) struct Sweeper {
    pub(crate) graph: Arc<Graph>,
    /// How many problems share a sweep.
    pub(super) lanes: usize,
    pub(super) totals_at_once: usize,
    instructions: InstructionSet,
    /// On average, counting each pass over a cycle.
    edges_per_node: f64,
    group_sizes: Vec<Workload>,
    relaxation: Relaxation,
    pub(super) rounding: Rounding,
    alike_states: OnceLock<Vec<AlikeStates>>,
    spare: Mutex<Vec<Space>>,
}

impl Sweeper {
    pub(crate) fn new(graph: Arc<Graph>, lanes: usize) -> Self {
        let instructions = if lanes > 1 { InstructionSet::new() } else { InstructionSet::baseline() };
        let layout = graph.layout();
        let group_sizes = Workload::by_group(layout);
        let edges_per_node = group_sizes.iter().map(|size| size.edges).sum::<f64>() / layout.nodes() as f64;
        let relaxation = Relaxation::new(layout);
        Self {
            rounding: Rounding::new(&graph, &relaxation),
            totals_at_once: (800_000 / layout.hands.len()).clamp(1, TOTALS_AT_ONCE),
            relaxation,
            graph,
            lanes,
            instructions,
            edges_per_node,
            group_sizes,
            alike_states: OnceLock::new(),
            spare: Mutex::default(),
        }
    }

    #[cfg(test)]
    pub(crate) fn solve(&self, problems: &[Problem]) -> Vec<Swept> {
        self.solve_after(None, problems)
    }

    /// Solves the problems, neighbours together. The less they differ, the more a sweep can skip.
    /// Turns that start with an approach are only played forward, and get no value.
    pub(crate) fn solve_after(&self, approach: Option<&Approach>, problems: &[Problem]) -> Vec<Swept> {
        let Ok(swept) = self.solve_watched(approach, problems, &mut unwatched);
        swept
    }

    /// As [`Sweeper::solve_after`]. Between batches, `check_in` is told about how many of the problems are done.
    pub(crate) fn solve_watched<E>(
        &self,
        approach: Option<&Approach>,
        problems: &[Problem],
        check_in: CheckIn<E>,
    ) -> Result<Vec<Swept>, E> {
        let mut batches: Vec<(usize, &[Problem])> = self.batches(problems).enumerate().collect();
        // The longest first, so that no thread is left with a long one at the end.
        batches.arrange_by_key(|(_, batch)| {
            std::cmp::Reverse(batch.iter().map(|problem| problem.horizon).max())
        });
        let mut swept = parallel::map_watched(
            &batches,
            |&(place, batch)| (place, self.solve_in_fewest_lanes(batch, approach)),
            &mut |batches_done| check_in((batches_done * self.lanes).min(problems.len()), problems.len()),
        )?;
        swept.arrange_by_key(|&(place, _)| place);
        Ok(swept.into_iter().flat_map(|(_, swept)| swept).collect())
    }

    /// As [`Sweeper::solve_after`] with no approach, on this thread alone.
    pub(crate) fn solve_here(&self, problems: &[Problem]) -> Vec<Swept> {
        self.batches(problems).flat_map(|batch| self.solve_in_fewest_lanes(batch, None)).collect()
    }

    fn batches<'a>(&self, problems: &'a [Problem]) -> impl Iterator<Item = &'a [Problem]> {
        problems.chunk_by(|a, b| a.roll_limit == b.roll_limit).flat_map(|alike| alike.chunks(self.lanes))
    }

    fn solve_in_fewest_lanes(&self, batch: &[Problem], approach: Option<&Approach>) -> Vec<Swept> {
        let Ok(swept) = match batch.len() {
            1 | 2 => self.solve_batch::<2, _>(batch, approach, &mut unwatched),
            3 | 4 => self.solve_batch::<4, _>(batch, approach, &mut unwatched),
            ..=LANES => self.solve_batch::<LANES, _>(batch, approach, &mut unwatched),
            // Decisions are read from masks of one byte.
            _ if batch.iter().any(|problem| problem.decide.is_some()) => {
                Ok(batch.chunks(LANES).flat_map(|half| self.solve_in_fewest_lanes(half, approach)).collect())
            }
            _ => self.solve_batch::<{ 2 * LANES }, _>(batch, approach, &mut unwatched),
        };
        swept
    }

    /// The decisions of one turn.
    pub(crate) fn decide(&self, problem: Problem, effort: &mut Effort) -> Result<Decisions, Halt> {
        let none = || Decisions { cover: Cover::Below(0), go: Vec::new(), bus: Vec::new() };
        let swept =
            self.solve_batch::<2, _>(&[problem], None, &mut |done, levels| effort.check_in(done, levels))?;
        Ok(swept.into_iter().find_map(|swept| swept.decisions).unwrap_or_else(none))
    }

    fn solve_batch<const N: usize, E>(
        &self,
        batch: &[Problem],
        approach: Option<&Approach>,
        check_in: CheckIn<E>,
    ) -> Result<Vec<Swept>, E> {
        let graph = &*self.graph;
        let horizon = batch.iter().map(|problem| problem.horizon).max().unwrap_or(1);
        // A lane's last payoff stands for all past its own horizon, and spare lanes repeat the last problem.
        let payoff = |lane: usize, total: usize| {
            let payoffs = &batch[lane.min(batch.len() - 1)].payoffs;
            payoffs[total.min(payoffs.len() - 1)]
        };
        let payoffs: Vec<Lanes<N>> = (0..horizon + graph.most_gain)
            .map(|total| std::array::from_fn(|lane| payoff(lane, total)))
            .collect();
        let may_play = batch.iter().any(|problem| problem.play_forward != PlayForward::Never);
        let may_decide = batch.iter().any(|problem| problem.decide.is_some());
        let remember_below =
            if may_play { horizon } else { horizon.min(if may_decide { SLOTTED_TOTALS } else { 0 }) };
        let (start, mut values) = (graph.layout().start, [0.0; N]);

        self.with_space(|space| {
            let totals = approach.map_or(0, |approach| approach.need)..horizon;
            let part = SweptPart {
                totals,
                remember_below,
                roll_limit: batch[0].roll_limit,
                ..SweptPart::turn(horizon)
            };
            let margins = self.backward(space, &payoffs, &part, check_in, &mut |rolls| {
                if let Some(first_roll) = (rolls.total == 0).then(|| rolls.of(start)).flatten() {
                    values = first_roll;
                }
            })?;
            let plays = |lane: usize| match batch[lane].play_forward {
                PlayForward::Never => false,
                PlayForward::Always => true,
                PlayForward::IfWorthMoreThan(worth) => values[lane] > worth,
            };
            let decides = |lane: usize| batch[lane].decide.filter(|_| !plays(lane));
            let decisions = (0..batch.len()).find_map(decides).map(|_| {
                let alike_states = self.alike_states.get_or_init(|| AlikeStates::all(graph));
                LaneDecisions::new(graph, alike_states, &space.decided)
            });
            let from = approach.map_or(Start::Roll(Origin { node: start, total: 0 }), Start::After);
            let banked = (0..batch.len()).any(plays).then(|| self.forward::<N>(space, from, horizon));
            let swept = |lane: usize| {
                let (banked, decided) =
                    (banked.as_ref().filter(|_| plays(lane)), decisions.as_ref().zip(decides(lane)));
                let banked = banked.map_or(Vec::new(), |all| one_lane(all, lane, &batch[lane]));
                let decisions = decided.map(|(all, cover)| all.lane(graph, lane, cover));
                Swept { value: values[lane], banked, decisions, margin: margins[lane] }
            };
            Ok((0..batch.len()).map(swept).collect())
        })
    }

    /// Sweeps part of a turn for some lists of payoffs, showing `seen` what rolling is worth.
    pub(crate) fn inspect<const N: usize, E>(
        &self,
        payoffs: &[Lanes<N>],
        part: &SweptPart,
        check_in: CheckIn<E>,
        mut seen: impl FnMut(&Rolls<N>),
    ) -> Result<(), E> {
        self.with_space(|space| self.backward(space, payoffs, part, check_in, &mut seen).map(drop))
    }

    /// The chance of banking each total from a roll in mid-turn, with best play after it.
    pub(crate) fn play_from(
        &self,
        &Problem { ref payoffs, horizon, roll_limit, .. }: &Problem,
        origin: Origin,
        effort: &mut Effort,
    ) -> Result<Vec<f64>, Halt> {
        let part = SweptPart {
            totals: origin.total..horizon,
            in_full_below: origin.total + 1,
            roll_limit,
            ..SweptPart::turn(horizon)
        };
        let payoffs: Vec<[f64; 2]> = payoffs.iter().map(|&payoff| [payoff; 2]).collect();
        self.with_space(|space| {
            let check_in = &mut |done, levels| effort.check_in(done, levels);
            self.backward(space, &payoffs, &part, check_in, &mut |_| {})?;
            Ok(self.forward::<2>(space, Start::Roll(origin), horizon).iter().map(|lanes| lanes[0]).collect())
        })
    }

    fn backward<const N: usize, E>(
        &self,
        space: &mut Space,
        payoffs: &[Lanes<N>],
        part: &SweptPart,
        check_in: CheckIn<E>,
        seen: &mut dyn FnMut(&Rolls<N>),
    ) -> Result<Lanes<N>, E> {
        let (levels, mut checked) = (self.graph.levels(part.totals.clone()), Ok(()));
        let mut levels_done = 0;
        let margins = self.run_backward(space, payoffs, part, &mut |rolls| {
            seen(rolls);
            let done = levels.end - (rolls.total + rolls.group.lift);
            if std::mem::replace(&mut levels_done, done) != done {
                checked = check_in(done, levels.len());
            }
            checked.is_ok()
        });
        checked.map(|()| margins)
    }

    /// Apart from [`Sweeper::backward`], so that the kernel is not compiled again for each type of error.
    fn run_backward<const N: usize>(
        &self,
        space: &mut Space,
        payoffs: &[Lanes<N>],
        part: &SweptPart,
        seen: &mut dyn FnMut(&Rolls<N>) -> bool,
    ) -> Lanes<N> {
        with_unit!(self.instructions, N, unit => backward(unit, (&self.graph, &self.relaxation), space, payoffs, part, seen))
    }

    fn forward<const N: usize>(&self, space: &mut Space, start: Start, horizon: usize) -> Vec<Lanes<N>> {
        self.forward_until(space, start, self.graph.levels(0..horizon).end, horizon)
    }

    fn forward_until<const N: usize>(
        &self,
        space: &mut Space,
        start: Start,
        end_level: usize,
        horizon: usize,
    ) -> Vec<Lanes<N>> {
        with_unit!(self.instructions, N, unit => forward(unit, &self.graph, space, start, end_level, horizon))
    }

    fn with_space<T>(&self, work: impl FnOnce(&mut Space) -> T) -> T {
        let mut space = lock(&self.spare).pop().unwrap_or_default();
        let result = work(&mut space);
        lock(&self.spare).push(space);
        result
    }

    /// The size of one problem if nothing is skipped, in edges. Limits on work are set in this, so that whether an
    /// answer is exact depends on no machine's speed.
    pub(crate) fn size(&self, horizon: usize) -> f64 {
        /// An edge counts for more if it waits on memory.
        const UNCACHED_EDGE: f64 = 12.0 / 7.0;
        /// Looking up what a total is worth.
        const TOTAL: f64 = 2_000.0 / 7.0;
        let edges = self.graph.visits_below(horizon) as f64 * self.edges_per_node;
        let weight = if self.fits_in_the_cache() { 1.0 } else { UNCACHED_EDGE };
        edges * weight + TOTAL * horizon as f64
    }

    pub(super) fn fits_in_the_cache(&self) -> bool {
        self.graph.layout().nodes() < 60_000
    }

    /// The edges of all the nodes at one total, counting each pass over a cycle.
    pub(super) fn edges_a_total(&self) -> f64 {
        self.edges_per_node * self.graph.layout().nodes() as f64
    }
}

/// One lane's chances, cut to the length of its own payoffs.
fn one_lane<const N: usize>(banked: &[Lanes<N>], lane: usize, problem: &Problem) -> Vec<f64> {
    let mut own = vec![0.0; problem.payoffs.len()];
    for (total, chances) in banked.iter().enumerate() {
        own[total.min(problem.payoffs.len() - 1)] += chances[lane];
    }
    own
}

#[cfg(test)]
mod tests;
