//! Solving the rounds of a schedule, from the last player back.

use std::sync::Arc;

use super::schedule::{self, Task};
use super::solved::Solved;
use super::{MANY_CHASES, Schedule};
use crate::game::scores::ending::Round;
use crate::parallel;
use crate::solver::chances::sum::ROUNDOFF;
use crate::solver::chances::worth::weighted_sum;
use crate::solver::control::effort::Effort;
use crate::solver::control::halt::Halt;
use crate::solver::engine::Engine;
use crate::solver::one_turn::continuation::{Continuation, Horizon};
use crate::solver::rounds::RoundResult;
use crate::solver::sweep::{PlayForward, Problem, Swept};

/// So many last turns are posed at once, which takes a few milliseconds. It is a whole number of batches.
const TURNS_AT_ONCE: usize = 1_024;

/// The next turn of a round, ready to be swept.
struct PosedRound {
    continuation: Continuation,
    /// For each total, the chance that all of the round's players end tied.
    tied_after: Vec<f64>,
    /// Whether nothing that can follow was left out.
    is_whole: bool,
    rolls_on_below: usize,
}

impl PosedRound {
    fn problem(&self, for_tiebreak: bool) -> Problem {
        let mut problem = self.continuation.to_play();
        problem.rolls_on_below = self.rolls_on_below;
        // With two players, the mover's chance is all there is to know.
        if self.continuation.players == 2 && !for_tiebreak {
            problem.play_forward = PlayForward::Never;
        }
        problem
    }
}

impl Engine {
    /// The level below which a last turn is not swept, since stopping loses there and rolling is the only other choice.
    /// It is 0 where there are two ways of rolling. It is also 0 with two players, where sweeping every level spares
    /// the forward pass.
    pub(crate) fn shared_approach(&self, players: usize, need: usize, horizon: usize) -> usize {
        if players == 2 || self.graph().ways_of_rolling().len() > 1 {
            return 0;
        }
        need.min(horizon.saturating_sub(1))
    }

    /// Solves the tasks that a complete schedule has left. Their tiebreaks must be known. A result's `all_tied` is sure
    /// to be set only `for_tiebreak`.
    pub(super) fn carry_out(
        &self,
        schedule: &mut Schedule,
        for_tiebreak: bool,
        effort: &mut Effort,
    ) -> Result<(), Halt> {
        let Schedule { tasks, solved, .. } = schedule;
        let all_tasks = solved.fresh.len() + tasks.iter().map(Vec::len).sum::<usize>();

        // Where there are many chases, one sweep gives them all.
        for shared in [false, true] {
            let Some(last_turns) = tasks.get_mut(1) else {
                break;
            };
            let is_such_a_chase = |task: &Task| task.is_chase() && task.round.shared == shared;
            let chases: Vec<&Task> = last_turns
                .iter()
                .filter(|task| is_such_a_chase(task))
                .collect();
            if chases.len() >= MANY_CHASES {
                let posed = parallel::map_light(&chases, |task| self.pose(task, solved));
                let tied = chases[0].round.after(chases[0].round.need());
                let tie = solved.get(&tied, &mut self.tails()).chances[1];
                let swept = self.sweep_chases(&chases, tie, for_tiebreak, effort)?;
                self.note_results(&chases, &posed, &swept, solved);
                last_turns.retain(|task| !is_such_a_chase(task));
            }
        }

        // The other tasks are swept in lanes, starting with the rounds that have the fewest players still to play.
        for same_size in tasks {
            while !same_size.is_empty() {
                let next: Vec<&Task> = same_size.iter().take(TURNS_AT_ONCE).collect();
                let posed = parallel::map_light(&next, |task| self.pose(task, solved));
                let problems: Vec<Problem> = posed
                    .iter()
                    .map(|posed| posed.problem(for_tiebreak))
                    .collect();
                let done = solved.fresh.len();
                let report =
                    &mut |effort: &mut Effort, swept| effort.check_in(done + swept, all_tasks);
                let swept = effort
                    .once(|effort| self.sweeper().solve_watched(&problems, effort, report))?;
                self.note_results(&next, &posed, &swept, solved);
                same_size.drain(..problems.len());
            }
        }
        Ok(())
    }

    fn note_results(
        &self,
        tasks: &[&Task],
        posed: &[PosedRound],
        swept: &[Swept],
        solved: &mut Solved,
    ) {
        let indexes = Vec::from_iter(0..tasks.len());
        let results = parallel::map_light(&indexes, |&index| {
            Arc::new(self.result(&posed[index], &swept[index], tasks[index].weight))
        });
        for (task, result) in tasks.iter().zip(results) {
            solved.fresh.insert(task.round.clone(), result.clone());
            solved.results.insert(task.round.clone(), result);
        }
        if let Some(last) = swept.last() {
            solved.opening.clone_from(&last.banked);
        }
    }

    fn pose(&self, Task { round, horizon, .. }: &Task, solved: &Solved) -> PosedRound {
        let totals = horizon.total + self.graph().most_gain;
        let mut tails = self.tails();
        let mut results = Vec::new();
        let mut tied_after = vec![0.0; totals];
        for banked in schedule::successors(round, 0, totals) {
            let result = solved.get(&round.after(banked), &mut tails);
            if result.chances.len() == round.players() {
                tied_after[banked] = result.all_tied;
            }
            results.push(result);
        }
        let is_whole = results.iter().all(|result| result.is_whole);
        PosedRound {
            continuation: self.continuation_of(round, *horizon, &results),
            tied_after,
            is_whole,
            rolls_on_below: self.shared_approach(round.players(), round.need(), horizon.total),
        }
    }

    fn result(&self, posed: &PosedRound, swept: &Swept, weight: f64) -> RoundResult {
        let continuation = &posed.continuation;
        let (chances, others_rounding) = match continuation.players {
            2 => (continuation.two_player_chances(swept.value), ROUNDOFF),
            _ => (
                continuation.outcome(&swept.banked),
                self.outcome_rounding(continuation),
            ),
        };
        let error = self.boundary_error(continuation, &mut self.tails())
            + (self.value_rounding(&continuation.payoffs(), continuation.horizon.total)
                + others_rounding);
        let all_tied = weighted_sum(&swept.banked, &posed.tied_after);
        RoundResult {
            chances,
            error,
            all_tied,
            weight,
            is_whole: posed.is_whole,
        }
    }

    /// The continuation values of a round's next turn, from the result after each of its [`schedule::successors`].
    pub(super) fn continuation_of(
        &self,
        round: &Round,
        horizon: Horizon,
        results: &[Arc<RoundResult>],
    ) -> Continuation {
        let mut continuation =
            Continuation::new(self.graph(), round.players(), round.leaders.into(), horizon);
        let first = continuation.totals() + 1 - results.len();
        for total in 0..continuation.totals() {
            // The totals before the first that has a result of its own are as good as a bust.
            let banked = if total < first { 0 } else { total };
            let result = &results[(total + 1).saturating_sub(first)];
            round.spread(banked, &result.chances, continuation.row_mut(total));
            continuation.errors[total] = result.error;
        }
        continuation
    }
}
