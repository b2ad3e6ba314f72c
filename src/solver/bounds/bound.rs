//! How the errors of single turns add up to a bound. "The bound" in `docs/method.md` has the argument.

use super::tails::Tails;
use crate::solver::chances::lap::Lap;
use crate::solver::engine::Engine;
use crate::solver::one_turn::continuation::Continuation;

impl Engine {
    /// The largest rounding error of a sweep with this horizon, for payoffs of up to one.
    pub(crate) fn sweep_rounding(&self, horizon: usize) -> f64 {
        self.most_rolls(horizon) * self.sweeper().rounding().backward_roll
    }

    pub(crate) fn most_rolls(&self, horizon: usize) -> f64 {
        self.sweeper().rounding().rolls(self.graph(), || {
            let mut tails = self.tails();
            (1..=horizon).map(|brains| tails.chance(brains)[1]).sum()
        })
    }

    /// The largest rounding error in the value of a turn with these payoffs.
    pub(crate) fn value_rounding(&self, payoffs: &[f64], horizon: usize) -> f64 {
        let largest = payoffs
            .iter()
            .map(|payoff| payoff.abs())
            .fold(0.0, f64::max);
        self.sweep_rounding(horizon) * largest
    }

    /// The largest rounding error in any player's chance, when a turn is played forward.
    pub(crate) fn outcome_rounding(&self, continuation: &Continuation) -> f64 {
        let rolls = self.most_rolls(continuation.horizon.total);
        self.sweeper()
            .rounding()
            .forward(rolls, continuation.totals(), continuation.players)
    }

    /// The largest error that the horizon and the last rounds cause in a turn, from its start.
    pub(crate) fn boundary_error(&self, continuation: &Continuation, tails: &mut Tails) -> f64 {
        continuation.truncation_error(self.graph())
            + worst_mean(&continuation.errors, |total| tails.at_least(total))
    }

    /// The bound of an answer for totals below `asked`, where open play after the turn is within `table_bound`.
    pub(crate) fn answer_bound(
        &self,
        continuation: &Continuation,
        asked: usize,
        table_bound: f64,
    ) -> f64 {
        let mut tails = self.tails();
        let last_rounds = worst_mean(&continuation.errors, |total| {
            tails.chance((total + 1).saturating_sub(asked))[1]
        });
        let mut rounding = self.sweep_rounding(continuation.horizon.total);
        if continuation.players > 2 {
            // The rivals' chances come from a forward pass, or from sweeps of their own.
            rounding += self.outcome_rounding(continuation).max(4.0 * rounding);
        }
        continuation.truncation_error(self.graph()) + rounding + last_rounds.max(table_bound)
    }
}

/// The most that the errors of the totals can average to. `as_far_as` gives the best chance of banking at least a
/// total. Each rise in the worst error so far is weighted by that chance.
fn worst_mean(errors: &[f64], mut as_far_as: impl FnMut(usize) -> f64) -> f64 {
    let mut worst = 0.0;
    let mut mean = 0.0;
    for (total, &error) in errors.iter().enumerate() {
        if error > worst {
            mean += (error - worst) * as_far_as(total);
            worst = error;
        }
    }
    mean
}

/// The smallest chance of scoring with which any policy of a turn can be worth `value`, give or take `tolerance`. It
/// solves equation (7) of `docs/method.md` for each total.
///
/// A policy banks a total or more no oftener than it scores, nor than `tails` allows. So whatever it is worth above a
/// bust, and cannot have from the high totals, it must have from scoring often enough. Likewise where scoring does harm
/// and cannot be helped: only scoring can make a turn worth less than a bust.
pub(crate) fn least_scoring(payoffs: &[f64], value: f64, tolerance: f64, tails: &mut Tails) -> f64 {
    // By total: the most that it, or any below it, is worth above a bust.
    let mut best_up_to = vec![0.0_f64; payoffs.len()];
    let mut most_harm = f64::MIN_POSITIVE;
    for total in 1..payoffs.len() {
        best_up_to[total] = best_up_to[total - 1].max(payoffs[total] - payoffs[0]);
        most_harm = most_harm.max(payoffs[0] - payoffs[total]);
    }

    let mut least = (payoffs[0] - value - tolerance).max(0.0) / most_harm;
    let mut unexplained = value - tolerance - payoffs[0];
    for total in (1..payoffs.len())
        .rev()
        .take_while(|&total| best_up_to[total] > 0.0)
    {
        least = least.max(unexplained / best_up_to[total]);
        unexplained -= (best_up_to[total] - best_up_to[total - 1]) * tails.at_least(total);
    }
    least.min(1.0)
}

/// What a gain can add up to, if it comes round again until somebody scores.
pub(crate) fn repeated(gain: f64, somebody_scores: f64) -> f64 {
    if gain > 0.0 {
        Lap::left_with(somebody_scores).in_all_laps(gain).min(1.0)
    } else {
        0.0
    }
}

/// The most that the mover of a turn that is worth `value` can make of a gain that comes round again until somebody
/// scores. Playing for another time round costs more than it gains, unless the policy scores often.
pub(crate) fn exploited(
    payoffs: &[f64],
    value: f64,
    gain: f64,
    others_score: f64,
    tails: &mut Tails,
) -> f64 {
    repeated(
        gain,
        others_score.max(least_scoring(payoffs, value, gain, tails)),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;
    use crate::solver::sweep::Problem;
    use crate::turn::TurnModel;

    #[test]
    fn no_best_policy_scores_less_often_than_its_value_proves() {
        let engine = Engine::new(TurnModel::shared(&Rules::common()).unwrap(), None);
        let shapes: [fn(f64) -> f64; 4] = [
            |total| total,
            |total| -0.7_f64.powf(total),
            |total| 1.5_f64.powf(total),
            |total| total.sin() + total / 9.0,
        ];
        for shape in shapes {
            let payoffs: Vec<f64> = (0..23).map(|total| shape(total.into())).collect();
            let swept = &engine
                .sweeper()
                .solve(&[Problem::played(payoffs.clone(), 20)])[0];
            let least = least_scoring(&payoffs, swept.value, 0.0, &mut engine.tails());
            let real = 1.0 - swept.banked[0];
            assert!(0.0 < least && least <= real, "{least} against {real}");
        }
    }

    /// A forced roll scores in 7 turns of 8, and each of those loses.
    #[test]
    fn a_turn_that_is_worth_less_than_a_bust_must_score() {
        let engine = crate::solver::testing::engine(crate::solver::testing::ONE_ROLL_OF_COINS);
        assert_eq!(
            least_scoring(&[1.0, 0.0, 0.0, 0.0], 0.125, 0.0, &mut engine.tails()),
            0.875
        );
    }

    #[test]
    fn errors_count_by_the_chance_of_getting_so_far() {
        assert_eq!(
            worst_mean(&[1.0, 0.0, 5.0, 2.0], |total| 0.5_f64.powi(total as i32)),
            2.0
        );
    }
}
