//! Last turns and tiebreaks. They depend only on differences between scores, so no score needs a cap,
//! and each player moves once, so they are solved from the last player back.

mod memo;
mod plan;
mod tiebreak;

use std::sync::Arc;

use memo::RoundResult;
use memo::RoundResults;
pub(crate) use memo::{Memo, StoredRounds};
use plan::{Plan, Task};

use super::effort::{Effort, Halt};
use super::engine::Engine;
use super::reach::{Horizon, Reach};
use super::stakes::{Chances, Stakes};
use super::sum::UNIT;
use super::sweep::{PlayForward, Problem};
use super::turns::Round;
use crate::parallel::{self, lock};

/// Solved rounds, and the tiebreaks that they can end in.
struct Solved {
    results: RoundResults,
    /// For two players, three, and so on.
    ties: Vec<Arc<RoundResult>>,
    /// The chance of each total in the round solved last, which is the earliest.
    opening: Vec<f64>,
}

impl Engine {
    /// How each of these rounds ends.
    pub(crate) fn round_results(
        &self,
        rounds: &[Round],
        effort: &mut Effort,
    ) -> Result<Vec<Arc<RoundResult>>, Halt> {
        let plan = Plan::new(self, rounds, None, effort)?;
        let ties = self.tiebreaks(plan.most_tied, effort)?;
        let (solved, fresh) = self.carry_out(plan, ties, false, effort)?;
        lock(&self.memo).remember(fresh);
        let mut reach = self.reach();
        Ok(rounds.iter().map(|round| solved.get(round, &mut reach)).collect())
    }

    /// The stakes of a round's next turn, good for the totals in `asked`.
    pub(crate) fn last_stakes(
        &self,
        round: &Round,
        asked: std::ops::Range<usize>,
        effort: &mut Effort,
    ) -> Result<Stakes, Halt> {
        let horizon = plan::horizon(&mut self.reach(), round, asked.end);
        let lowest = asked.start.saturating_sub(self.graph().most_loss());
        let totals = plan::successors(round, lowest, horizon.total + self.graph().most_gain);
        let after: Vec<Round> = totals.map(|banked| round.after(banked)).collect();
        let results = self.round_results(&after, effort)?;
        Ok(self.stakes_of(round, horizon, &results))
    }

    /// `results` follow [`plan::successors`].
    fn stakes_of(&self, round: &Round, horizon: Horizon, results: &[Arc<RoundResult>]) -> Stakes {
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

    /// Also returns the rounds that were newly solved. Only `for_tiebreak` is their `all_tied` sure to be set.
    fn carry_out(
        &self,
        plan: Plan,
        ties: Vec<Arc<RoundResult>>,
        for_tiebreak: bool,
        effort: &mut Effort,
    ) -> Result<(Solved, RoundResults), Halt> {
        let mut solved = Solved { results: plan.known, ties, opening: Vec::new() };
        let mut fresh = RoundResults::default();
        let all_tasks = plan.tasks.iter().map(Vec::len).sum();
        for tasks in &plan.tasks {
            for stint in tasks.chunks(self.stint(tasks.last().map_or(1, |task| task.horizon.total))) {
                effort.check_in(fresh.len(), all_tasks)?;
                let posed = parallel::map_light(stint, |task| self.pose(task, &solved));
                let problem = |(stakes, ..): &(Stakes, _, _)| {
                    // With two players, the mover's chance is all there is to know.
                    let play = if stakes.players == 2 && !for_tiebreak {
                        PlayForward::Never
                    } else {
                        PlayForward::Always
                    };
                    Problem::new(stakes.payoffs(), stakes.horizon.total, play)
                };
                let problems: Vec<Problem> = posed.iter().map(problem).collect();
                let mut reach = self.reach();
                for ((task, (stakes, tied_after, is_whole)), swept) in
                    stint.iter().zip(posed).zip(self.sweeper.solve(&problems))
                {
                    let (chances, others_rounding) = match stakes.players {
                        2 => (stakes.duel(swept.value), UNIT),
                        _ => (stakes.outcome(&swept.banked), self.outcome_rounding(&stakes)),
                    };
                    let rounding = self.value_rounding(&stakes) + others_rounding;
                    let error = self.boundary_error(&stakes, &mut reach) + rounding;
                    let all_tied =
                        tied_after.iter().zip(&swept.banked).map(|(tied, banked)| tied * banked).sum();
                    let result =
                        Arc::new(RoundResult { chances, error, all_tied, weight: task.weight, is_whole });
                    fresh.insert(task.round.clone(), result.clone());
                    solved.results.insert(task.round.clone(), result);
                    solved.opening = swept.banked;
                }
            }
        }
        Ok((solved, fresh))
    }

    /// The task's stakes; for each total, the chance that all of its players end tied; and whether nothing
    /// after it is left out.
    fn pose(&self, task: &Task, solved: &Solved) -> (Stakes, Vec<f64>, bool) {
        let (round, mut reach) = (&task.round, self.reach());
        let totals = task.horizon.total + self.graph().most_gain;
        let mut tied_after = vec![0.0; totals];
        let results: Vec<Arc<RoundResult>> = plan::successors(round, 0, totals)
            .map(|banked| {
                let result = solved.get(&round.after(banked), &mut reach);
                if result.chances.len() == round.players() {
                    tied_after[banked] = result.all_tied;
                }
                result
            })
            .collect();
        (
            self.stakes_of(round, task.horizon, &results),
            tied_after,
            results.iter().all(|result| result.is_whole),
        )
    }
}

impl Solved {
    /// The round as solved or, if it was too unlikely for that, as if nobody could catch the leaders.
    fn get(&self, round: &Round, reach: &mut Reach) -> Arc<RoundResult> {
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
        Arc::new(RoundResult {
            chances,
            error,
            all_tied: f64::from(u8::from(round.deficits.is_empty())),
            weight: 0.0,
            is_whole,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::testing::{ONE_ROLL_OF_COINS, engine, near, with_effort};

    fn result(tie: &str, leaders: u8, deficits: &[u16]) -> Arc<RoundResult> {
        let engine = engine(&format!("{ONE_ROLL_OF_COINS}tie = '{tie}'"));
        let round = Round { leaders, deficits: deficits.into(), shared: tie == "roll-off" };
        with_effort(|effort| engine.round_results(&[round], effort)).unwrap().swap_remove(0)
    }

    #[test]
    fn a_chaser_wins_by_passing_and_shares_by_tying() {
        for tie in ["roll-off", "one-round", "extra-round"] {
            // Three brains in 8 turns pass a lead of two, and two brains tie in 3.
            let found = result(tie, 1, &[2]);
            near(&found.chances, &[11.0 / 16.0, 5.0 / 16.0], found.error);
            assert!(0.0 < found.error && found.error < 1e-12 && found.is_whole);
        }
    }

    /// Each of two chasers ties in 1 turn of 8, and every tie is even.
    #[test]
    fn ties_of_two_and_three_are_told_apart() {
        let chaser = (7.0 / 2.0 + 1.0 / 3.0) / 64.0;
        for tie in ["roll-off", "extra-round"] {
            let found = result(tie, 1, &[3, 3]);
            near(&found.chances, &[1.0 - 2.0 * chaser, chaser, chaser], found.error.min(1e-14));
        }
    }

    #[test]
    fn a_tiebreak_too_large_to_solve_is_all_error() {
        assert!(result("extra-round", 11, &[3]).error < 1e-9);
        assert!(result("extra-round", 12, &[3]).error >= 1.0 / 8.0);
    }
}
