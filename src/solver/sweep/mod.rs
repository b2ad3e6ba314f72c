//! Solving single turns. The scores enter a turn only through what each banked total is worth, so each is one small
//! problem. Up to sixteen share a backward pass, or *sweep*, and a forward one.

mod approach;
mod backward;
mod bellman;
mod decisions;
mod problem;
mod rounding;
mod scope;
mod setting;
mod values;
mod work;

use std::cmp::Reverse;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, OnceLock};

use approach::Approach;
pub(crate) use backward::Backward;
pub(crate) use decisions::{Cover, Decisions};
pub(crate) use problem::{PlayForward, Problem, Swept};
use rounding::Rounding;
pub(crate) use scope::Scope;
pub(crate) use setting::{Memory, Payoffs};
pub(crate) use values::ValuedRows;
use work::TurnWork;

use super::Worth;
use crate::parallel::{self, lock};
use crate::sorting::Arrange;
use crate::turn::graph::ANY_TOTAL;
use crate::turn::pass::forward::{Forward, Scratch, Snapshot, Start};
use crate::turn::pass::policy::{Actions, Policy};
use crate::turn::pass::vector::WIDTH;
use crate::turn::{Action, Graph, TurnModel};

/// How many problems should share a sweep where there are many, if its rows may take so many bytes. The bus makes
/// every cup live, so half as many turns fill the vectors.
pub(crate) fn lanes_within(graph: &Graph, bytes: usize) -> usize {
    let most = WIDTH >> usize::from(graph.rules.has_bus());
    let fitting = bytes / graph.row_bytes().max(1);
    1 << fitting.clamp(1, most).ilog2()
}

/// Is told how many steps of some work are done, and of how many. An error stops the work.
pub(crate) type CheckIn<'a, E> = &'a mut dyn FnMut(usize, usize) -> Result<(), E>;

/// For a sweep that nothing can stop.
pub(crate) fn unwatched(_done: usize, _levels: usize) -> Result<(), Infallible> {
    Ok(())
}

pub(crate) struct Sweeper {
    pub(crate) graph: Arc<TurnModel>,
    /// How many problems share a sweep.
    pub(crate) lanes: usize,
    rounding: OnceLock<Rounding>,
    /// The last stands for all higher totals.
    work_by_total: Vec<OnceLock<TurnWork>>,
    spare: Mutex<Vec<Space>>,
    /// It is kept apart so that it never grows to the size of a batch's.
    for_approaches: Mutex<Space>,
}

/// The memory of both passes.
#[derive(Default)]
pub(crate) struct Space {
    pub(crate) memory: Memory,
    scratch: Scratch,
}

impl Sweeper {
    pub(crate) fn new(graph: Arc<TurnModel>, lanes: usize) -> Self {
        Self {
            graph,
            lanes,
            rounding: OnceLock::new(),
            work_by_total: vec![OnceLock::new(); ANY_TOTAL + 1],
            spare: Mutex::default(),
            for_approaches: Mutex::default(),
        }
    }

    pub(super) fn rounding(&self) -> &Rounding {
        self.rounding.get_or_init(|| Rounding::new(&self.graph))
    }

    pub(crate) fn solve(&self, problems: &[Problem]) -> Vec<Swept> {
        let Ok(swept) = self.solve_watched(problems, &mut unwatched);
        swept
    }

    /// Solves the problems, neighbours together. The less they differ, the more a sweep can skip.
    /// `check_in` is told about how many of the problems are done.
    pub(crate) fn solve_watched<E>(
        &self,
        problems: &[Problem],
        check_in: CheckIn<E>,
    ) -> Result<Vec<Swept>, E> {
        let mut batches = Vec::new();
        for alike in problems.chunk_by(|a, b| a.roll_limit == b.roll_limit) {
            batches.extend(alike.chunks(self.lanes));
        }

        // By the levels of their approaches, and then the longest first, so that no thread is left with a long one.
        let mut order: Vec<usize> = (0..batches.len()).collect();
        order.arrange_by_key(|&place| {
            (
                level_of(batches[place]),
                Reverse(horizon_of(batches[place])),
            )
        });
        let levels = order.iter().rev().map(|&place| level_of(batches[place]));
        let levels: Vec<usize> = levels.filter(|&level| level > 0).collect();

        let graph = &*self.graph;
        let first_roll = [Start::rolling(graph.start(), 0, Action::Roll)];
        let mut space = std::mem::take(&mut *lock(&self.for_approaches));
        let approach = (!levels.is_empty()).then(|| {
            let memory = (&mut space.memory.rows, &mut space.scratch);
            let pass = Forward::new(graph, graph.layout(1), memory, &first_roll);
            Mutex::new(Approach::new(pass, levels))
        });
        let snapshot_for = |batch| lock(approach.as_ref()?).take(level_of(batch));
        let mut swept = if let [batch] = batches[..] {
            let check_in = &mut |_, _| check_in(0, batch.len());
            vec![(
                0,
                self.solve_batch(batch, snapshot_for(batch), true, check_in)?,
            )]
        } else {
            let solve = |&place: &usize| {
                let batch = batches[place];
                let Ok(swept) = self.solve_batch(batch, snapshot_for(batch), false, &mut unwatched);
                (place, swept)
            };
            parallel::map_watched(&order, solve, &mut |done| {
                check_in(problems.len().min(done * self.lanes), problems.len())
            })?
        };
        *lock(&self.for_approaches) = space;
        swept.arrange_by_key(|&(place, _)| place);
        Ok(swept.into_iter().flat_map(|(_, swept)| swept).collect())
    }

    /// Solves a few problems at once, a lane each: one sweep, and a forward pass if any of them wants one.
    fn solve_batch<E>(
        &self,
        batch: &[Problem],
        approach: Option<Arc<Snapshot>>,
        is_alone: bool,
        check_in: CheckIn<E>,
    ) -> Result<Vec<Swept>, E> {
        let graph = &*self.graph;
        let approach = approach.as_deref();
        let lanes = batch.len().next_power_of_two();
        let horizon = horizon_of(batch);
        let payoffs = Payoffs::new(
            lanes,
            batch.len(),
            horizon + graph.most_gain,
            |lane, total| {
                let own = &batch[lane].payoffs;
                Worth::of_payoff(own[total.min(own.len() - 1)])
            },
        );
        let mut scope = Scope::turn(graph, horizon, batch[0].roll_limit);
        scope.lowest_level = approach.map_or(0, |approach| approach.level);
        scope.records = batch.iter().any(Problem::needs_its_actions);

        self.with_space(|Space { memory, scratch }| {
            let mut pass = Backward::new(graph, graph.layout(lanes), memory, &payoffs, &scope);
            if is_alone {
                pass = pass.on_all_threads();
            }
            pass.sweep_all(check_in)?;
            let margins = pass.margins();
            let start = pass.take_values().next();
            let mut results = Vec::new();
            for (lane, problem) in batch.iter().enumerate() {
                let advantage = start
                    .as_ref()
                    .map_or(0.0, |row| row.first_roll(graph, lane));
                results.push(Swept {
                    value: problem.payoffs[0] + advantage,
                    margin: margins.0[lane],
                    ..Swept::default()
                });
            }

            // The forward pass serves all the lanes, and is made when the first one needs it.
            let first_roll = [Start::rolling(graph.start(), 0, Action::Roll)];
            let starts = if approach.is_some() {
                &[]
            } else {
                &first_roll[..]
            };
            let mut played = Forward::new(
                graph,
                graph.layout(lanes),
                (&mut memory.rows, scratch),
                starts,
            );
            if let Some(approach) = approach {
                played.resume(approach, &memory.actions);
            }
            let mut trusted = vec![None; batch.len()];
            for (lane, (problem, swept)) in batch.iter().zip(&mut results).enumerate() {
                if problem.is_played_if_worth(swept.value) {
                    swept.banked =
                        banked_by(&mut played, &memory.actions, lane, problem.payoffs.len());
                    swept.banked[0] += approach.map_or(0.0, |approach| approach.ended);
                } else {
                    trusted[lane] = problem.decide;
                }
            }
            if trusted.iter().any(Option::is_some) {
                let decisions = Decisions::by_lane(graph, lanes, &memory.actions, &trusted);
                results
                    .iter_mut()
                    .zip(decisions)
                    .for_each(|(swept, decisions)| swept.decisions = decisions);
            }
            Ok(results)
        })
    }

    /// The chance of banking each of so many totals from a start, under the actions of a sweep with one lane.
    pub(crate) fn play_from(&self, start: Start, actions: &[Actions], totals: usize) -> Vec<f64> {
        let graph = &*self.graph;
        self.with_space(|Space { memory, scratch }| {
            let starts = [start];
            let mut pass =
                Forward::new(graph, graph.layout(1), (&mut memory.rows, scratch), &starts);
            banked_by(&mut pass, actions, 0, totals)
        })
    }

    /// Lends `work` a forward pass with one lane.
    pub(crate) fn with_forward_pass<T>(
        &self,
        starts: &[Start],
        work: impl FnOnce(Forward) -> T,
    ) -> T {
        let graph = &*self.graph;
        self.with_space(|space| {
            work(Forward::new(
                graph,
                graph.layout(1),
                (&mut space.memory.rows, &mut space.scratch),
                starts,
            ))
        })
    }

    /// Fresh memory takes longer to get than a small sweep does, so it is handed on from one sweep to the next.
    pub(crate) fn with_space<T>(&self, work: impl FnOnce(&mut Space) -> T) -> T {
        let mut space = lock(&self.spare).pop().unwrap_or_default();
        let result = work(&mut space);
        lock(&self.spare).push(space);
        result
    }

    /// Frees what the passes that are not running have taken.
    pub(crate) fn release_memory(&self) {
        lock(&self.spare).clear();
        *lock(&self.for_approaches) = Space::default();
    }

    /// What the passes that are not running have taken.
    pub(crate) fn bytes(&self) -> usize {
        let of_batches: usize = lock(&self.spare)
            .iter()
            .map(|space| space.memory.bytes())
            .sum();
        of_batches + lock(&self.for_approaches).memory.bytes()
    }
}

/// Finishes a pass, and gives one lane's chance of banking each total. A bust counts as none, and the last total stands
/// for all from it on.
fn banked_by(pass: &mut Forward, actions: &[Actions], lane: usize, totals: usize) -> Vec<f64> {
    while !pass.is_finished() {
        pass.play_level(&mut Policy::Recorded(actions));
    }
    let mut banked = vec![0.0; totals];
    banked[0] = pass.bust(lane);
    for (total, chance) in pass.banked(lane).enumerate() {
        banked[total.min(totals - 1)] += chance;
    }
    banked
}

/// Every turn of a batch rolls on below this level.
fn level_of(batch: &[Problem]) -> usize {
    let levels = batch.iter().map(|problem| problem.rolls_on_below);
    levels.min().unwrap_or(0)
}

fn horizon_of(batch: &[Problem]) -> usize {
    batch
        .iter()
        .map(|problem| problem.horizon)
        .max()
        .unwrap_or(1)
}

#[cfg(test)]
mod tests;
