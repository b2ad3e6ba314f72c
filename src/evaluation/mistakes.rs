//! Where a strategy gives its win chance away.

use super::decisions::FacedTurn;
use super::{Kinds, Mistake, Opponent};
use crate::advisor::Advisor;

use crate::parallel;
use crate::progress::Work;
use crate::solver::{LANES, OneTotal, for_each_total, possible};

use crate::strategy::{Strategy, StrategyError};
use crate::turn::Action;

impl Opponent<'_> {
    /// The challenger's mistakes in games against it, the costliest first. Against `optimal`, their
    /// costs add up to the challenger's whole shortfall from one half.
    ///
    /// # Errors
    /// If the advisor has no table for two players, or as for [`evaluate`](crate::evaluation::evaluate).
    pub fn mistakes(&mut self, challenger: &dyn Strategy) -> Result<Vec<Mistake>, StrategyError> {
        let turns = self.faced_turns(challenger)?;
        let advisor = &self.advisor;
        let pass = advisor
            .watcher()
            .pass(Work::Evaluating, turns.all.len() as u64);
        // Each thread would keep every hand's worth for several totals, which the largest graphs have no room for.
        let at_once = if advisor.graph()?.states() > LARGE_GRAPH {
            1
        } else {
            turns.all.len().max(1)
        };
        let alike = turns
            .all
            .chunk_by(|a, b| a.0.roll_limit(advisor.rules()) == b.0.roll_limit(advisor.rules()));
        let batches: Vec<_> = alike.flat_map(|turns| turns.chunks(LANES)).collect();

        let mut kinds = Kinds::default();
        for batches in batches.chunks(at_once) {
            let found = parallel::map(batches, |batch| {
                let faced = batch
                    .iter()
                    .map(|turn| turns.follow(advisor, challenger, turn, &pass));
                let kinds = judge_turns(advisor, &faced.collect::<Result<Vec<_>, _>>()?)?;
                pass.finish(batch.len())?;
                Ok::<_, StrategyError>(kinds)
            });
            for by_turn in found {
                by_turn?
                    .into_iter()
                    .for_each(|of_a_turn| kinds.merge(of_a_turn));
            }
        }

        Ok(kinds.costliest_first())
    }
}

const LARGE_GRAPH: usize = 1_000_000;

/// The mistakes of each of as many turns as share a sweep.
fn judge_turns(advisor: &Advisor, turns: &[FacedTurn]) -> Result<Vec<Kinds>, StrategyError> {
    let totals: Vec<usize> = turns.iter().map(|turn| turn.totals().max(1)).collect();
    let mut stakes = Vec::new();
    for (turn, &totals) in turns.iter().zip(&totals) {
        stakes.push(advisor.solved_stakes(&turn.start, 0..totals)?);
    }

    let sweeper = advisor.engine()?.sweeper();
    let asked = totals.iter().copied().max().unwrap_or(1);
    let mut kinds: Vec<Kinds> = turns.iter().map(|_| Kinds::default()).collect();
    for_each_total(sweeper, &stakes, asked, &mut advisor.effort(), |worths| {
        for lane in (0..turns.len()).filter(|&lane| worths.total < totals[lane]) {
            judge_total(&turns[lane], worths, lane, &mut kinds[lane]);
        }
    })?;
    Ok(kinds)
}

fn judge_total(turn: &FacedTurn, worths: &OneTotal, lane: usize, kinds: &mut Kinds) {
    let mut position = turn.start.clone();
    for (arrival, arises) in turn.decisions(worths.total) {
        let (best, costs) = worths.costs(lane, arrival.state);
        for (action, share) in
            possible(&arrival.choice).filter(|&(action, _)| action != best as usize)
        {
            position.set_dice(arrival.state, worths.total);
            let times = arises * share;
            kinds.note(
                &position,
                Action::ALL[action],
                best,
                times,
                times * costs[action],
            );
        }
    }
}
