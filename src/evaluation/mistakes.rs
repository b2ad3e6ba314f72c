//! Where a strategy gives its win chance away.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Opponent;
use super::decisions::FacedTurn;
use crate::advisor::Advisor;
use crate::game::{Phase, Position};
use crate::parallel;
use crate::progress::Work;
use crate::solver::{LANES, OneTotal, for_each_total};
use crate::strategy::{Strategy, StrategyError};
use crate::turn::Action;

/// One kind of mistake: the same wrong action with the same brains and blasts, in the same phase.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// The phase of the game.
    pub phase: Phase,
    /// The turn's brains.
    pub brains: u32,
    /// The blasts taken.
    pub blasts: u32,
    /// What the strategy does.
    pub chosen: Action,
    /// What it should do.
    pub best: Action,
    /// How many times it is made in a game, on average.
    pub times: f64,
    /// The win chance that it gives up in a game, on average.
    pub cost: f64,
    /// The one position in which it costs most in all.
    pub example: Position,
}

impl Opponent<'_> {
    /// The challenger's mistakes in games against it, the costliest first. Against `optimal`, their
    /// costs add up to the challenger's whole shortfall from one half.
    ///
    /// # Errors
    /// If the advisor has no table for two players, or as for [`evaluate`](crate::evaluation::evaluate).
    pub fn mistakes(&mut self, challenger: &dyn Strategy) -> Result<Vec<Mistake>, StrategyError> {
        let (turns, advisor) = (self.faced_turns(challenger)?, &self.advisor);
        let pass = advisor.watcher().pass(Work::Evaluating, turns.all.len() as u64);
        // Each thread would keep every hand's worth for several totals, which the largest graphs have no room for.
        let at_once = if advisor.graph()?.states() > LARGE_GRAPH { 1 } else { turns.all.len().max(1) };
        let alike =
            turns.all.chunk_by(|a, b| a.0.roll_limit(advisor.rules()) == b.0.roll_limit(advisor.rules()));
        let batches: Vec<_> = alike.flat_map(|turns| turns.chunks(LANES)).collect();
        let judge = |batch: &&[_]| {
            let faced = batch.iter().map(|turn| turns.follow(advisor, challenger, turn, &pass));
            let kinds = judge_turns(advisor, &faced.collect::<Result<Vec<_>, _>>()?)?;
            pass.finish(batch.len())?;
            Ok::<_, StrategyError>(kinds)
        };
        let mut kinds = Kinds::new();
        for found in batches.chunks(at_once).flat_map(|batches| parallel::map(batches, judge)) {
            for (kind, tally) in found?.into_iter().flatten() {
                kinds.entry(kind).and_modify(|sum| sum.add(&tally)).or_insert(tally);
            }
        }
        let mistake = |((phase, brains, blasts, chosen, best), Tally { times, cost, example, .. })| Mistake {
            phase,
            brains,
            blasts,
            chosen,
            best,
            times,
            cost,
            example,
        };
        let mut mistakes: Vec<Mistake> = kinds.into_iter().map(mistake).collect();
        mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        Ok(mistakes)
    }
}

const LARGE_GRAPH: usize = 1_000_000;

/// By phase, brains, blasts, the action that was chosen and the best one.
type Kinds = BTreeMap<(Phase, u32, u32, Action, Action), Tally>;

struct Tally {
    times: f64,
    cost: f64,
    example: Position,
    example_cost: f64,
}

impl Tally {
    fn add(&mut self, other: &Self) {
        (self.times, self.cost) = (self.times + other.times, self.cost + other.cost);
        if other.example_cost > self.example_cost {
            (self.example, self.example_cost) = (other.example.clone(), other.example_cost);
        }
    }
}

/// The mistakes of each of as many turns as share a sweep.
fn judge_turns(advisor: &Advisor, turns: &[FacedTurn]) -> Result<Vec<Kinds>, StrategyError> {
    let totals: Vec<usize> = turns.iter().map(|turn| turn.totals().max(1)).collect();
    let stakes_of =
        |(turn, &totals): (&FacedTurn, &usize)| Ok(advisor.solved_stakes(&turn.start, 0..totals)?);
    let stakes = turns.iter().zip(&totals).map(stakes_of).collect::<Result<Vec<_>, StrategyError>>()?;
    let (asked, mut kinds) =
        (totals.iter().copied().max().unwrap_or(1), Vec::from_iter(turns.iter().map(|_| Kinds::new())));
    for_each_total(advisor.engine()?.sweeper(), &stakes, asked, &mut advisor.effort(), |worths| {
        for lane in (0..turns.len()).filter(|&lane| worths.total < totals[lane]) {
            kinds[lane].extend(judge_total(&turns[lane], worths, lane));
        }
    })?;
    Ok(kinds)
}

fn judge_total(turn: &FacedTurn, worths: &OneTotal, lane: usize) -> Kinds {
    let (mut position, mut kinds) = (turn.start.clone(), Kinds::new());
    for (arrival, arises) in turn.decisions(worths.total) {
        let (best, costs) = worths.costs(lane, arrival.state);
        for &chosen in
            Action::ALL.iter().filter(|&&action| action != best && arrival.choice[action as usize] > 0.0)
        {
            position.set_dice(arrival.state, worths.total);
            let times = arises * arrival.choice[chosen as usize];
            let cost = times * costs[chosen as usize];
            let first = || Tally { times: 0.0, cost: 0.0, example: position.clone(), example_cost: cost };
            let tally = kinds
                .entry((position.phase(), position.brains(), position.blasts(), chosen, best))
                .or_insert_with(first);
            (tally.times, tally.cost) = (tally.times + times, tally.cost + cost);
            if cost > tally.example_cost {
                (tally.example, tally.example_cost) = (position.clone(), cost);
            }
        }
    }
    kinds
}
