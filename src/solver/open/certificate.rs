//! What the last sweeps of a cycle prove about its exploitability. "From one turn to a game" in `docs/method.md` has
//! the argument.

use super::cycle::{TurnSummary, others_score};
use crate::solver::bounds::bound::{least_scoring, repeated};
use crate::solver::bounds::tails::Tails;
use crate::solver::chances::worth::others;
use crate::solver::engine::Engine;
use crate::solver::one_turn::continuation::Continuation;

/// One turn of a solved cycle.
pub(super) struct SolvedTurn<'a> {
    pub(super) continuation: &'a Continuation,
    /// The payoffs of those continuation values.
    pub(super) payoffs: Vec<f64>,
    /// Every player's chance, from the mover on.
    pub(super) chances: &'a [f64],
    /// How far the last sweep's value was from the mover's chance.
    pub(super) gain: f64,
}

/// A bound on what a player can gain by playing otherwise.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Exploitability {
    pub(crate) whole: f64,
    /// The part of `whole` that would be left if no sweep had found any gain.
    pub(crate) rounding: f64,
}

impl Exploitability {
    pub(super) fn max(self, other: Self) -> Self {
        Self {
            whole: self.whole.max(other.whole),
            rounding: self.rounding.max(other.rounding),
        }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            whole: self.whole + other.whole,
            rounding: self.rounding + other.rounding,
        }
    }

    fn repeated(self, somebody_scores: f64) -> Self {
        Self {
            whole: repeated(self.whole, somebody_scores),
            rounding: repeated(self.rounding, somebody_scores),
        }
    }
}

impl SolvedTurn<'_> {
    /// The smallest chance of scoring of any policy that is worth the mover's chance, give or take `tolerance`.
    fn least_scoring(&self, tolerance: f64, tails: &mut Tails) -> f64 {
        least_scoring(
            &self.payoffs,
            self.continuation.worth(self.chances),
            tolerance,
            tails,
        )
    }

    /// What the turn's mover can make of an error that comes up once each time round the cycle.
    fn exploited(
        &self,
        error: Exploitability,
        others_score: f64,
        tails: &mut Tails,
    ) -> Exploitability {
        // Playing for another time round costs more than it gains, unless the policy still scores this often.
        let gain = error.repeated(others_score.max(self.least_scoring(error.whole, tails)));
        let left_to_win = others(self.chances, 0);
        Exploitability {
            whole: gain.whole.min(left_to_win),
            rounding: gain.rounding.min(left_to_win),
        }
    }
}

impl Engine {
    /// Bounds what a player can gain within one cycle. `summaries` are of the policies that the turns' chances were
    /// worked out from.
    pub(super) fn exploitability(
        &self,
        turns: &[SolvedTurn],
        summaries: &[TurnSummary],
        tails: &mut Tails,
    ) -> Exploitability {
        let by_policies = self.exploitability_by_policies(turns, summaries, tails);
        let by_sweeps =
            (turns[0].chances.len() == 2).then(|| self.exploitability_by_sweeps(turns, tails));
        by_sweeps
            .filter(|by_sweeps| by_sweeps.whole < by_policies.whole)
            .unwrap_or(by_policies)
    }

    /// How far the mover's best value of a turn may be from the stored chance.
    fn residual(&self, turn: &SolvedTurn) -> Exploitability {
        let rounding = self.value_rounding(&turn.payoffs, turn.continuation.horizon.total);
        Exploitability {
            whole: turn.gain + rounding,
            rounding,
        }
    }

    /// The bound for any number of players. The stored chances are those of the policies, but for the rounding of their
    /// forward passes.
    fn exploitability_by_policies(
        &self,
        turns: &[SolvedTurn],
        summaries: &[TurnSummary],
        tails: &mut Tails,
    ) -> Exploitability {
        let per_turn = turns
            .iter()
            .map(|turn| self.outcome_rounding(turn.continuation))
            .fold(0.0, f64::max);
        let rounding = per_turn * turns[0].chances.len() as f64;
        let of_policies = Exploitability {
            whole: rounding,
            rounding,
        };
        let mut above_stored = Exploitability::default();
        for (index, turn) in turns.iter().enumerate() {
            let each_round = self.residual(turn).plus(of_policies);
            let gain = turn.exploited(each_round, others_score(summaries, index), tails);
            above_stored = above_stored.max(gain);
        }
        above_stored.plus(of_policies.repeated(others_score(summaries, 0).max(summaries[0].scores)))
    }

    /// The bound for two players, whose last sweeps give both chances with a sweep's far smaller rounding. What one
    /// player can win above the stored chance is also what the other's policy can fall short of it.
    fn exploitability_by_sweeps(&self, turns: &[SolvedTurn], tails: &mut Tails) -> Exploitability {
        let one = &turns[0];
        let other = &turns[turns.len() - 1];
        let each_round = self.residual(one).plus(self.residual(other));
        let [by_one, by_other] = [(one, other), (other, one)].map(|(responder, rival)| {
            let rival_scores = rival.least_scoring(self.residual(rival).whole, tails);
            responder.exploited(each_round, rival_scores, tails)
        });
        by_one.plus(by_other)
    }
}
