//! Solving the rounds of a plan, from the last player back.

use std::sync::Arc;

use super::chases::MANY_CHASES;
use super::plan::{self, Plan, Task};
use crate::game::Round;
use crate::parallel;
use crate::solver::effort::{Effort, Halt};
use crate::solver::engine::Engine;
use crate::solver::reach::Reach;
use crate::solver::rounds::{RoundResult, RoundResults};
use crate::solver::stakes::{Horizon, Stakes};
use crate::solver::sum::UNIT;
use crate::solver::sweep::{LANES, PlayForward, Problem, Swept};
use crate::solver::worth::Chances;

/// Solved rounds, and the tiebreaks that they can end in.
pub(super) struct Solved {
    pub(super) results: RoundResults,
    /// For two players, three, and so on.
    ties: Vec<Arc<RoundResult>>,
    /// The chance of each total in the round solved last, which is the earliest.
    pub(super) opening: Vec<f64>,
}

/// The next turn of a round, ready to be swept.
struct PosedRound {
    stakes: Stakes,
    /// For each total, the chance that all of the round's players end tied.
    tied_after: Vec<f64>,
    /// Whether nothing that can follow was left out.
    is_whole: bool,
}

impl Engine {
    /// Also returns the rounds that were newly solved. Only `for_tiebreak` is their `all_tied` sure to be set.
    pub(super) fn carry_out(
        &self,
        plan: Plan,
        ties: Vec<Arc<RoundResult>>,
        for_tiebreak: bool,
        effort: &mut Effort,
    ) -> Result<(Solved, RoundResults), Halt> {
        let mut solved = Solved { results: plan.known, ties, opening: Vec::new() };
        let (mut fresh, mut approach) = (RoundResults::default(), None);
        let problem = |PosedRound { stakes, .. }: &PosedRound| {
            // With two players, the mover's chance is all there is to know.
            let is_duel = stakes.players == 2 && !for_tiebreak;
            let play = if is_duel { PlayForward::Never } else { PlayForward::Always };
            Problem::new(stakes.payoffs(), stakes.horizon.total, play)
        };
        let all_tasks = plan.tasks.iter().map(Vec::len).sum();
        let mut tasks: Vec<Vec<&Task>> = plan.tasks.iter().map(|tasks| tasks.iter().collect()).collect();
        for shared in [false, true] {
            let is_alike = |task: &&Task| task.is_chase() && task.round.shared == shared;
            let Some(last_turns) = tasks.get_mut(1) else { break };
            if last_turns.iter().copied().filter(is_alike).count() >= MANY_CHASES {
                let chases: Vec<&Task> = last_turns.extract_if(.., |task| is_alike(task)).collect();
                let posed = parallel::map_light(&chases, |task| self.pose(task, &solved));
                let tie =
                    solved.get(&chases[0].round.after(chases[0].round.need()), &mut self.reach()).chances[1];
                let swept = self.sweep_chases(&chases, tie, for_tiebreak, effort)?;
                self.note_results((&chases, &posed, swept), &mut solved, &mut fresh);
            }
        }
        for (approach_need, tasks) in tasks.iter().flat_map(|tasks| by_approach(tasks)) {
            approach = approach_need.and_then(|need| self.sweeper().approach(need, approach.as_ref()));
            let longest = tasks.last().map_or(1, |task| task.horizon.total);
            for stint in tasks.chunks(self.stint(longest)) {
                effort.check_in(fresh.len(), all_tasks)?;
                let posed = parallel::map_light(stint, |task| self.pose(task, &solved));
                let swept = self
                    .sweeper()
                    .solve_after(approach.as_ref(), &posed.iter().map(problem).collect::<Vec<_>>());
                self.note_results((stint, &posed, swept), &mut solved, &mut fresh);
            }
        }
        Ok((solved, fresh))
    }

    fn note_results(
        &self,
        (tasks, posed, swept): (&[&Task], &[PosedRound], Vec<Swept>),
        solved: &mut Solved,
        fresh: &mut RoundResults,
    ) {
        let done: Vec<_> = tasks.iter().zip(posed).zip(&swept).collect();
        let results = parallel::map_light(&done, |((task, posed), swept)| {
            Arc::new(self.result(posed, swept, task.weight))
        });
        for ((task, result), swept) in tasks.iter().zip(results).zip(swept) {
            fresh.insert(task.round.clone(), result.clone());
            solved.results.insert(task.round.clone(), result);
            solved.opening = swept.banked;
        }
    }

    fn pose(&self, Task { round, horizon, .. }: &Task, solved: &Solved) -> PosedRound {
        let (totals, mut reach) = (horizon.total + self.graph().most_gain, self.reach());
        let (mut results, mut tied_after) = (Vec::new(), vec![0.0; totals]);
        for banked in plan::successors(round, 0, totals) {
            let result = solved.get(&round.after(banked), &mut reach);
            if result.chances.len() == round.players() {
                tied_after[banked] = result.all_tied;
            }
            results.push(result);
        }
        let is_whole = results.iter().all(|result| result.is_whole);
        PosedRound { stakes: self.stakes_of(round, *horizon, &results), tied_after, is_whole }
    }

    fn result(&self, posed: &PosedRound, swept: &Swept, weight: f64) -> RoundResult {
        let stakes = &posed.stakes;
        let (chances, others_rounding) = match stakes.players {
            2 => (stakes.duel(swept.value), UNIT),
            _ => (stakes.outcome(&swept.banked), self.outcome_rounding(stakes)),
        };
        let error =
            self.boundary_error(stakes, &mut self.reach()) + (self.value_rounding(stakes) + others_rounding);
        let all_tied = posed.tied_after.iter().zip(&swept.banked).map(|(tied, banked)| tied * banked).sum();
        RoundResult { chances, error, all_tied, weight, is_whole: posed.is_whole }
    }

    /// `results` follow [`plan::successors`].
    pub(super) fn stakes_of(&self, round: &Round, horizon: Horizon, results: &[Arc<RoundResult>]) -> Stakes {
        let mut stakes = Stakes::new(self.graph(), round.players(), round.leaders.into(), horizon);
        let first = stakes.totals() + 1 - results.len();
        for total in 0..stakes.totals() {
            let (banked, result) =
                if total < first { (0, &results[0]) } else { (total, &results[total + 1 - first]) };
            round.spread(banked, &result.chances, stakes.row_mut(total));
            stakes.errors[total] = result.error;
        }
        stakes
    }
}

/// Cuts the tasks with one number of players to play into those that share an approach to one need, if enough do.
fn by_approach<'a>(tasks: &'a [&'a Task]) -> Vec<(Option<usize>, &'a [&'a Task])> {
    let need = |task: &Task| task.round.need().min(task.horizon.total.saturating_sub(1));
    let alike: Vec<&[&Task]> = tasks.chunk_by(|a, b| need(a) == need(b)).collect();
    if tasks.len() < LANES * alike.len() || tasks.iter().any(|task| task.round.players() == 2) {
        return vec![(None, tasks)];
    }
    alike.into_iter().map(|tasks| (Some(need(tasks[0])), tasks)).collect()
}

impl Solved {
    /// The round as solved or, if it was too unlikely for that, as if nobody could catch the leaders.
    pub(super) fn get(&self, round: &Round, reach: &mut Reach) -> Arc<RoundResult> {
        if let Some(result) = self.results.get(round) {
            return result.clone();
        }
        let leaders = usize::from(round.leaders);
        let mut chances = Chances::from_elem(0.0, round.players());
        chances[..leaders].fill(1.0 / leaders as f64);
        let mut error = reach.catch_up(&round.deficits, 0);
        let mut is_whole = error == 0.0;
        if leaders > 1 && !round.shared {
            let tie = self.ties.get(leaders - 2);
            is_whole &= tie.is_some();
            tie.inspect(|tie| chances[..leaders].copy_from_slice(&tie.chances));
            error = (error + tie.map_or(1.0, |tie| tie.error)).min(1.0);
        }
        let all_tied = if round.deficits.is_empty() { 1.0 } else { 0.0 };
        Arc::new(RoundResult { chances, error, all_tied, weight: 0.0, is_whole })
    }
}
