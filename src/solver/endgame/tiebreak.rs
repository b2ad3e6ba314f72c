//! Tiebreaks, which can end as they began. Policy iteration closes that cycle.

use std::sync::Arc;

use super::plan::Plan;
use super::solve::Solved;
use crate::game::Round;
use crate::parallel::lock;
use crate::solver::effort::{Effort, Halt};
use crate::solver::engine::Engine;
use crate::solver::memo::RoundResult;
use crate::solver::worth::{Chances, normalize};
use crate::turn::Unplayable;

/// A tiebreak between more is taken to be even, and the error says so.
const MOST_TIED: usize = 12;
const MOST_ITERATIONS: usize = 12;
const SETTLED: f64 = 4.0 * f64::EPSILON;

impl Engine {
    /// The tiebreaks between two players, three, and so on up to `most`.
    pub(super) fn tiebreaks(&self, most: usize, effort: &mut Effort) -> Result<Vec<Arc<RoundResult>>, Halt> {
        let mut ties = Vec::new();
        for players in 2..=most.min(MOST_TIED) {
            let start = Round::tiebreak(self.rules(), players);
            let known = lock(&self.memo).get(&start, 1.0);
            ties.push(match known {
                Some(result) => result,
                None => self.tiebreak(start, &ties, effort)?,
            });
        }
        Ok(ties)
    }

    fn tiebreak(
        &self,
        start: Round,
        smaller: &[Arc<RoundResult>],
        effort: &mut Effort,
    ) -> Result<Arc<RoundResult>, Halt> {
        let players = start.players();
        let mut guess = Chances::from_elem(1.0 / players as f64, players);
        let mut iteration = 0;
        loop {
            iteration += 1;
            let plan = Plan::new(self, std::slice::from_ref(&start), Some(players), effort)?;
            let ties = smaller.iter().cloned().chain([Arc::new(RoundResult::stored(&guess, 0.0))]).collect();
            let (solved, mut fresh) = self.carry_out(plan, ties, true, effort)?;
            let mut result = RoundResult::clone(&solved.get(&start, &mut self.reach()));
            let (again, step) =
                if start.shared { (0.0, 0.0) } else { (result.all_tied, distance(&result.chances, &guess)) };
            if again > 1.0 - 1e-9 {
                return Err(Halt::Unplayable(Unplayable::EndlessTie));
            }
            let done = step <= SETTLED || iteration == MOST_ITERATIONS;
            if !start.shared {
                // Whatever is amiss in one round can come up again in each one after it.
                result.error = ((result.error + step)
                    / (1.0 - self.most_tied_again(&start, &solved)).max(1e-300))
                .min(1.0);
                // The rounds that can end in this tiebreak rest on the guess.
                fresh.retain(|round, earlier| {
                    if round.players() == players {
                        Arc::make_mut(earlier).error += result.error;
                    }
                    done || round.players() < players
                });
            }
            let mut memo = lock(&self.memo);
            memo.remember(fresh);
            if done {
                let result = Arc::new(result);
                memo.pin(start, result.clone());
                return Ok(result);
            }
            for (guess, chance) in guess.iter_mut().zip(&result.chances) {
                *guess = (chance - again * *guess).max(0.0);
            }
            normalize(&mut guess);
        }
    }

    /// The highest chance of another tiebreak between all, if any one player tries for it.
    fn most_tied_again(&self, start: &Round, solved: &Solved) -> f64 {
        let mut reach = self.reach();
        let after_first = (0..).map_while(|banked| solved.results.get(&start.after(banked)));
        let by_first = after_first.map(|result| result.all_tied).fold(0.0, f64::max);
        // A later player can do no better than to match the first, and needs the others to do so too.
        let others_match = |banked: usize| {
            let all_tied = |round: &Round| solved.results.get(round).map(|result| result.all_tied);
            let second = start.after(banked);
            let from_the_third =
                all_tied(&second.after(banked)).filter(|&tied| tied > 0.0 && start.players() > 2)?;
            Some(from_the_third.max(all_tied(&second)? / from_the_third))
        };
        let matched =
            |(banked, chance)| chance * reach.at_least(banked) * others_match(banked).unwrap_or(1.0);
        let by_later = solved.opening.iter().enumerate().map(matched).sum();
        by_first.max(by_later)
    }
}

fn distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
}
