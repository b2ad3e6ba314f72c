//! Solving many problems: a few in each batch, a lane each, and the batches on all the threads.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex, OnceLock};

use super::approach::Approach;
use super::{Backward, CheckIn, Decisions, Memory, Payoffs, Problem, Scope, Space, Sweeper, Swept};
use super::{Cover, PackedActions};
use crate::parallel::{self, lock};
use crate::solver::control::effort::Effort;
use crate::solver::control::halt::Halt;
use crate::solver::control::resuming::Timer;
use crate::sorting::Arrange;
use crate::turn::pass::forward::{Forward, Inflow, Paused, Snapshot};
use crate::turn::pass::policy::{Actions, Policy};

/// A function that is told how many problems are solved, and checks in with the effort.
pub(crate) type Report<'a> = &'a mut dyn FnMut(&mut Effort, usize) -> Result<(), Halt>;

impl Sweeper {
    /// Solves some problems, with no progress and no way to stop.
    pub(crate) fn solve(&self, problems: &[Problem]) -> Vec<Swept> {
        let swept = self.solve_watched(problems, &mut Effort::unwatched(), &mut |_, _| Ok(()));
        swept.unwrap_or_default()
    }

    /// Solves the problems in batches of neighbours. The less the problems of a batch differ, the more its sweep can
    /// skip. Batches that an earlier attempt solved come from the journal.
    pub(crate) fn solve_watched(
        &self,
        problems: &[Problem],
        effort: &mut Effort,
        report: Report,
    ) -> Result<Vec<Swept>, Halt> {
        let mut batches = Vec::new();
        for alike in problems.chunk_by(|a, b| a.batch_key() == b.batch_key()) {
            batches.extend(alike.chunks(self.lanes.min(alike[0].most_lanes)));
        }
        let earlier = batches
            .iter()
            .map(|&batch| effort.journal.recall::<Vec<Swept>>(batch));
        let results: Vec<OnceLock<Vec<Swept>>> = earlier
            .map(|swept| swept.map_or_else(OnceLock::new, OnceLock::from))
            .collect();

        let outcome = self.solve_batches(&batches, &results, effort, report);
        let mut all = Vec::with_capacity(problems.len());
        for (&batch, swept) in batches.iter().zip(results) {
            if let Some(swept) = swept.into_inner() {
                effort.journal.note(batch, &swept);
                all.extend(swept);
            }
        }
        outcome.map(|()| all)
    }

    /// Fills in the results that are missing, or as many as there is time for. Several batches get a thread each, and a
    /// lone batch has all the threads for its sweep.
    fn solve_batches(
        &self,
        batches: &[&[Problem]],
        results: &[OnceLock<Vec<Swept>>],
        effort: &mut Effort,
        report: Report,
    ) -> Result<(), Halt> {
        // The batches go by the levels of their approaches, and then the longest first, so that no thread is left with
        // a long one.
        let mut order: Vec<usize> = (0..batches.len()).collect();
        order.retain(|&index| results[index].get().is_none());
        order.arrange_by_key(|&index| {
            (
                level_of(batches[index]),
                Reverse(horizon_of(batches[index])),
            )
        });
        let levels = order.iter().map(|&index| level_of(batches[index]));
        let highest_level = levels.clone().max();

        let timer = effort.timer();
        let spaces = &self.approach_spaces;
        spaces.lend_for(
            timer.filter(|_| highest_level > Some(0)),
            highest_level,
            |space| {
                let approach = Mutex::new(Approach::new(&self.graph, space, levels));
                let solve = |index: usize, check_in: CheckIn| {
                    let batch = batches[index];
                    let snapshot = lock(&approach).snapshot(level_of(batch), timer)?;
                    let swept =
                        self.solve_batch(batch, snapshot, order.len() == 1, timer, check_in)?;
                    results[index].get_or_init(|| swept);
                    lock(&approach).release(level_of(batch));
                    Ok(())
                };
                if let [index] = order[..] {
                    return solve(index, &mut |_, _| report(effort, 0));
                }
                let on_any_thread =
                    |&index: &usize| solve(index, &mut |_, _| timer.map_or(Ok(()), Timer::check));
                let solved_before = batches.len() - order.len();
                let problems: usize = batches.iter().map(|batch| batch.len()).sum();
                let report = &mut |begun: usize| {
                    report(effort, problems.min((solved_before + begun) * self.lanes))
                };
                parallel::map_watched(&order, on_any_thread, report)?
                    .into_iter()
                    .collect()
            },
        )
    }

    /// Solves one batch in three steps: a sweep, a forward pass if any problem wants its outcome distribution, and the
    /// decisions of the problems that want those. A deadline can pause either pass.
    fn solve_batch(
        &self,
        batch: &[Problem],
        approach: Option<Arc<Snapshot>>,
        is_alone: bool,
        timer: Option<Timer>,
        check_in: CheckIn,
    ) -> Result<Vec<Swept>, Halt> {
        let graph = &*self.graph;
        let lanes = batch.len().next_power_of_two();
        self.spaces.lend_for(timer, batch, |space| {
            let Space {
                memory,
                scratch,
                paused,
                ..
            } = space;
            let (earlier, mut results) = match paused.take() {
                Some((earlier, results)) => (Some(earlier), results),
                None => (None, self.sweep_batch(batch, memory, is_alone, check_in)?),
            };
            let is_played =
                |(problem, swept): (&Problem, &Swept)| problem.is_played_if_worth(swept.value);
            let is_played: Vec<bool> = batch.iter().zip(&results).map(is_played).collect();

            if is_played.contains(&true) {
                let first_roll = [Inflow::first_roll(graph)];
                let (layout, rows) = (graph.layout(lanes), (&mut memory.rows, scratch));
                let pass = match (earlier, &approach) {
                    (Some(earlier), _) => Forward::resumed(graph, layout, rows, earlier),
                    (None, Some(approach)) => {
                        Forward::new(graph, layout, rows, &[]).after(approach, &memory.actions)
                    }
                    (None, None) => Forward::new(graph, layout, rows, &first_roll),
                };
                let pass = play_out(pass, &memory.actions, check_in).map_err(|(halt, pass)| {
                    *paused = Some((*pass, std::mem::take(&mut results)));
                    halt
                })?;
                for lane in (0..batch.len()).filter(|&lane| is_played[lane]) {
                    let mut banked = banked_in(&pass, lane, batch[lane].payoffs.len());
                    banked[0] += approach.as_ref().map_or(0.0, |approach| approach.ended);
                    results[lane].banked = banked;
                }
            }

            let to_decide =
                |(problem, is_played): (&Problem, bool)| problem.decide.filter(|_| !is_played);
            let trusted: Vec<_> = batch.iter().zip(is_played).map(to_decide).collect();
            if trusted.iter().any(Option::is_some) {
                let by_lane = Decisions::by_lane(graph, lanes, &memory.actions, &trusted);
                for (swept, decisions) in results.iter_mut().zip(by_lane) {
                    swept.decisions = decisions;
                }
            }
            Ok(results)
        })
    }

    /// Sweeps one batch, and returns each problem's value and margin. The best actions are left in the memory, if any
    /// problem needs them.
    fn sweep_batch(
        &self,
        batch: &[Problem],
        memory: &mut Memory,
        is_alone: bool,
        check_in: CheckIn,
    ) -> Result<Vec<Swept>, Halt> {
        let graph = &*self.graph;
        let lanes = batch.len().next_power_of_two();
        let horizon = horizon_of(batch);
        let by_turn: Vec<&[f64]> = batch.iter().map(|problem| &problem.payoffs[..]).collect();
        let payoffs = Payoffs::of_turns(&by_turn, horizon + graph.most_gain);
        let mut scope = Scope::turn(graph, horizon, batch[0].roll_limit);
        scope.lowest_level = level_of(batch);
        scope.records = batch.iter().any(Problem::needs_its_actions);

        let mut pass = Backward::new(graph, graph.layout(lanes), memory, &payoffs, &scope);
        if is_alone {
            pass = pass.on_all_threads();
        }
        pass.sweep_all(check_in)?;
        let margins = pass.margins();
        let start = pass.take_values().next();
        let result = |(lane, problem): (usize, &Problem)| {
            let advantage = start
                .as_ref()
                .map_or(0.0, |row| row.first_roll(graph, lane));
            Swept {
                value: problem.payoffs[0] + advantage,
                margin: margins.0[lane],
                ..Swept::default()
            }
        };
        Ok(batch.iter().enumerate().map(result).collect())
    }

    /// Sweeps one problem that asks for its decisions, and packs them.
    pub(crate) fn packed_actions(
        &self,
        problem: Problem,
        effort: &mut Effort,
    ) -> Result<PackedActions, Halt> {
        let cover = problem.decide.unwrap_or(Cover::Below(0));
        let batch = [problem];
        self.spaces.lend_for(effort.timer(), &batch, |space| {
            self.sweep_batch(&batch, &mut space.memory, true, &mut effort.checker())?;
            Ok(PackedActions::new(
                &self.graph,
                &space.memory.actions,
                cover,
            ))
        })
    }

    /// The chance of banking each of so many totals from a start, under the actions of a sweep with one lane. `turn`
    /// must tell those actions from any others.
    pub(crate) fn play_from(
        &self,
        start: Inflow,
        (turn, actions): (impl std::hash::Hash, &[Actions]),
        totals: usize,
        effort: &mut Effort,
    ) -> Result<Vec<f64>, Halt> {
        let graph = &*self.graph;
        let inputs = (start.moment, start.action, turn);
        self.spaces.lend_for(effort.timer(), inputs, |space| {
            let starts = [start];
            let rows = (&mut space.memory.rows, &mut space.scratch);
            let pass = match space.paused.take() {
                Some((earlier, _)) => Forward::resumed(graph, graph.layout(1), rows, earlier),
                None => Forward::new(graph, graph.layout(1), rows, &starts),
            };
            let pass = play_out(pass, actions, &mut effort.checker()).map_err(|(halt, pass)| {
                space.paused = Some((*pass, Vec::new()));
                halt
            })?;
            Ok(banked_in(&pass, 0, totals))
        })
    }
}

/// Finishes a pass under recorded actions, or else pauses it.
fn play_out<'a>(
    mut pass: Forward<'a>,
    actions: &[Actions],
    check_in: CheckIn,
) -> Result<Forward<'a>, (Halt, Box<Paused>)> {
    while !pass.is_finished() {
        pass.play_level(&mut Policy::Recorded(actions));
        if let Err(halt) = check_in(1, 1) {
            return Err((halt, pass.pause().into()));
        }
    }
    Ok(pass)
}

/// One lane's chance of banking each total in a finished pass. A bust counts as none, and the last total stands for all
/// the totals from it on.
fn banked_in(pass: &Forward, lane: usize, totals: usize) -> Vec<f64> {
    let mut banked = vec![0.0; totals];
    banked[0] = pass.bust(lane);
    for (total, chance) in pass.banked(lane).enumerate() {
        banked[total.min(totals - 1)] += chance;
    }
    banked
}

/// The level below which every turn of a batch rolls on.
fn level_of(batch: &[Problem]) -> usize {
    let levels = batch.iter().map(|problem| problem.rolls_on_below);
    levels.min().unwrap_or(0)
}

fn horizon_of(batch: &[Problem]) -> usize {
    let horizons = batch.iter().map(|problem| problem.horizon);
    horizons.max().unwrap_or(1)
}
