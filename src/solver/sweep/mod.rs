//! The kernel. A turn is one small problem, which the scores enter only through what each banked
//! total is worth. Up to sixteen such problems are swept together, one to a vector lane.

mod approach;
mod backward;
mod decisions;
mod forward;
mod lanes;
mod problem;
mod prune;
mod rounding;
mod space;
mod workload;

use std::cmp::Reverse;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, OnceLock};

use backward::backward;
use decisions::{AlikeStates, LaneDecisions};
pub(crate) use decisions::{Cover, Decisions};
use fearless_simd::Level as InstructionSet;
pub(crate) use forward::{Approach, Origin};
use forward::{Start, forward};
use lanes::{Lanes, with_unit};
pub(crate) use problem::{PlayForward, Problem, Swept, side_by_side};
use prune::Relaxation;
pub(super) use prune::open_totals;
use rounding::Rounding;
use space::Space;
pub(crate) use space::{Rolls, SweptPart};
pub(super) use workload::Workload;

use super::{Effort, Halt};
use crate::parallel::{self, lock};
use crate::sorting::Arrange;
use crate::turn::{Graph, SLOTTED_TOTALS};

/// How many problems fill the widest vector.
pub(crate) const LANES: usize = 8;

/// The most totals of a turn that are valued together when one of them is asked about.
pub(crate) const TOTALS_AT_ONCE: usize = 8;

/// How many problems should share a sweep, where there are many. Most of a sweep's time goes on
/// finding its nodes, and two vectors halve that. In the largest graphs they would take too much memory.
pub(crate) fn lanes_for_many(graph: &Graph) -> usize {
    if graph.layout().cells <= 1_000_000 {
        2 * LANES
    } else {
        LANES
    }
}

/// Is told how many steps of some work are done, and of how many. An error stops the work.
pub(crate) type CheckIn<'a, E> = &'a mut dyn FnMut(usize, usize) -> Result<(), E>;

/// For a sweep that nothing can stop.
pub(crate) fn unwatched(_done: usize, _levels: usize) -> Result<(), Infallible> {
    Ok(())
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
        let instructions = if lanes > 1 {
            InstructionSet::new()
        } else {
            InstructionSet::baseline()
        };
        let layout = graph.layout();
        let group_sizes: Vec<Workload> = layout
            .groups
            .iter()
            .map(|group| Workload::of_group(layout, group))
            .collect();
        let edges_per_node =
            group_sizes.iter().map(|size| size.edges).sum::<f64>() / layout.nodes() as f64;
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

    pub(crate) fn solve(&self, problems: &[Problem]) -> Vec<Swept> {
        self.solve_after(None, problems)
    }

    /// Solves the problems, neighbours together. The less they differ, the more a sweep can skip.
    /// Turns that start with an approach are only played forward, and get no value.
    pub(crate) fn solve_after(
        &self,
        approach: Option<&Approach>,
        problems: &[Problem],
    ) -> Vec<Swept> {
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
        let mut batches = Vec::new();
        for alike in problems.chunk_by(|a, b| a.roll_limit == b.roll_limit) {
            batches.extend(alike.chunks(self.lanes));
        }

        // The longest first, so that no thread is left with a long one at the end.
        let mut order: Vec<usize> = (0..batches.len()).collect();
        order.arrange_by_key(|&place| Reverse(horizon_of(batches[place])));
        let mut swept = parallel::map_watched(
            &order,
            |&place| (place, self.solve_in_fewest_lanes(batches[place], approach)),
            &mut |done| check_in(problems.len().min(done * self.lanes), problems.len()),
        )?;

        swept.arrange_by_key(|&(place, _)| place);
        Ok(swept.into_iter().flat_map(|(_, swept)| swept).collect())
    }

    fn solve_in_fewest_lanes(&self, batch: &[Problem], approach: Option<&Approach>) -> Vec<Swept> {
        // Decisions are read from masks of one byte.
        if batch.len() > LANES && wants_decisions(batch) {
            let halves = [&batch[..LANES], &batch[LANES..]];
            return halves
                .map(|half| self.solve_in_fewest_lanes(half, approach))
                .concat();
        }
        let solve = match batch.len() {
            1 | 2 => Self::solve_batch::<2, _>,
            3 | 4 => Self::solve_batch::<4, _>,
            ..=LANES => Self::solve_batch::<LANES, _>,
            _ => Self::solve_batch::<{ 2 * LANES }, _>,
        };
        let Ok(swept) =
            self.with_space(|space| solve(self, space, batch, approach, &mut unwatched));
        swept
    }

    /// The decisions of one turn.
    pub(crate) fn decide(&self, problem: Problem, effort: &mut Effort) -> Result<Decisions, Halt> {
        let check_in = &mut effort.checker();
        let mut swept =
            self.with_space(|space| self.solve_batch::<2, _>(space, &[problem], None, check_in))?;
        Ok(swept.swap_remove(0).decisions.unwrap_or(Decisions::NONE))
    }

    /// Solves up to `N` problems at once, a lane each: one sweep, and a forward pass if any of them wants one.
    fn solve_batch<const N: usize, E>(
        &self,
        space: &mut Space,
        batch: &[Problem],
        approach: Option<&Approach>,
        check_in: CheckIn<E>,
    ) -> Result<Vec<Swept>, E> {
        let graph = &*self.graph;
        let horizon = horizon_of(batch);
        let payoffs = side_by_side::<N>(batch, horizon + graph.most_gain);
        let mut part = SweptPart::turn(horizon, batch[0].roll_limit);
        part.totals.start = approach.map_or(0, |approach| approach.need);
        // A forward pass needs the decisions at every total. Without one, fewer take less memory.
        if batch
            .iter()
            .all(|problem| problem.play_forward == PlayForward::Never)
        {
            part.remember_below = if wants_decisions(batch) {
                horizon.min(SLOTTED_TOTALS)
            } else {
                0
            };
        }

        // A turn is worth what its first roll is.
        let node = graph.layout().start;
        let mut values = [0.0; N];
        let margins = self.backward(space, &payoffs, &part, check_in, &mut |rolls| {
            if rolls.total == 0 {
                values = rolls.of(node).unwrap_or(values);
            }
        })?;

        // Each pass serves all the lanes, and is made when the first one needs it.
        let start = approach.map_or(Start::Roll(Origin { node, total: 0 }), Start::After);
        let mut banked = None;
        let mut decisions = None;
        let mut results = Vec::new();
        for (lane, problem) in batch.iter().enumerate() {
            let mut swept = Swept {
                value: values[lane],
                margin: margins[lane],
                ..Swept::default()
            };
            if problem.is_played_if_worth(swept.value) {
                let all = banked.get_or_insert_with(|| self.forward::<N>(space, start, horizon));
                swept.banked = one_lane(all, lane, problem.payoffs.len());
            } else if let Some(cover) = problem.decide {
                let alike_states = self.alike_states.get_or_init(|| AlikeStates::all(graph));
                let all = decisions
                    .get_or_insert_with(|| LaneDecisions::new(graph, alike_states, &space.decided));
                swept.decisions = Some(all.lane(graph, lane, cover));
            }
            results.push(swept);
        }
        Ok(results)
    }

    /// Sweeps part of a turn for some lists of payoffs, showing `seen` what rolling is worth.
    pub(crate) fn inspect<const N: usize, E>(
        &self,
        payoffs: &[Lanes<N>],
        part: &SweptPart,
        check_in: CheckIn<E>,
        mut seen: impl FnMut(&Rolls<N>),
    ) -> Result<(), E> {
        self.with_space(|space| self.backward(space, payoffs, part, check_in, &mut seen))?;
        Ok(())
    }

    /// The chance of banking each total from a roll in mid-turn, with best play after it.
    pub(crate) fn play_from(
        &self,
        problem: &Problem,
        origin: Origin,
        effort: &mut Effort,
    ) -> Result<Vec<f64>, Halt> {
        let mut part = SweptPart::turn(problem.horizon, problem.roll_limit);
        part.totals.start = origin.total;
        part.in_full_below = origin.total + 1;
        let totals = problem.payoffs.len();
        let payoffs = side_by_side::<2>(&[problem], totals);

        self.with_space(|space| {
            self.backward(space, &payoffs, &part, &mut effort.checker(), &mut |_| {})?;
            let banked = self.forward::<2>(space, Start::Roll(origin), problem.horizon);
            Ok(one_lane(&banked, 0, totals))
        })
    }

    /// Checks in once a level.
    fn backward<const N: usize, E>(
        &self,
        space: &mut Space,
        payoffs: &[Lanes<N>],
        part: &SweptPart,
        check_in: CheckIn<E>,
        seen: &mut dyn FnMut(&Rolls<N>),
    ) -> Result<Lanes<N>, E> {
        let levels = self.graph.levels(part.totals.clone());
        let mut last_level = levels.end;
        let mut checked = Ok(());
        let margins = self.run_backward(space, payoffs, part, &mut |rolls| {
            seen(rolls);
            let level = rolls.total + rolls.group.lift;
            if level != last_level {
                last_level = level;
                checked = check_in(levels.end - level, levels.len());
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
        with_unit!(self.instructions, N, unit => backward(unit, &self.graph, &self.relaxation, space, payoffs, part, seen))
    }

    fn forward<const N: usize>(
        &self,
        space: &mut Space,
        start: Start,
        horizon: usize,
    ) -> Vec<Lanes<N>> {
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

    /// Fresh memory takes longer to get than a small sweep does, so it is handed on from one sweep to the next.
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
        let weight = if self.fits_in_the_cache() {
            1.0
        } else {
            UNCACHED_EDGE
        };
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

/// One lane's chances, with those of any further totals added to the last.
fn one_lane<const N: usize>(banked: &[Lanes<N>], lane: usize, totals: usize) -> Vec<f64> {
    let mut own = vec![0.0; totals];
    for (total, chances) in banked.iter().enumerate() {
        own[total.min(totals - 1)] += chances[lane];
    }
    own
}

fn horizon_of(batch: &[Problem]) -> usize {
    batch
        .iter()
        .map(|problem| problem.horizon)
        .max()
        .unwrap_or(1)
}

fn wants_decisions(batch: &[Problem]) -> bool {
    batch.iter().any(|problem| problem.decide.is_some())
}

#[cfg(test)]
mod tests;
