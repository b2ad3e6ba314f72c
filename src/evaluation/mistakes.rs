//! Where a strategy gives its win chance away.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Opponent;
use super::decisions::FacedTurn;
use crate::advisor::Advisor;
use crate::game::{Phase, Position};
use crate::parallel;
use crate::progress::Work;
use crate::solver::{LANES, OneTotal, for_each_total, possible};
use crate::sorting::Arrange;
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

        let mut kinds = Kinds::new();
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
                for (kind, tally) in by_turn?.into_iter().flatten() {
                    kinds
                        .entry(kind)
                        .and_modify(|sum| sum.add(&tally))
                        .or_insert(tally);
                }
            }
        }

        let mut mistakes: Vec<Mistake> = kinds.into_values().map(|tally| tally.mistake).collect();
        mistakes.arrange_by(|a, b| b.cost.total_cmp(&a.cost));
        Ok(mistakes)
    }
}

const LARGE_GRAPH: usize = 1_000_000;

/// By phase, brains, blasts, the action that was chosen and the best one.
type Kinds = BTreeMap<(Phase, u32, u32, Action, Action), Tally>;

struct Tally {
    mistake: Mistake,
    example_cost: f64,
}

impl Tally {
    fn add(&mut self, other: &Self) {
        self.mistake.times += other.mistake.times;
        self.mistake.cost += other.mistake.cost;
        if other.example_cost > self.example_cost {
            self.mistake.example = other.mistake.example.clone();
            self.example_cost = other.example_cost;
        }
    }
}

/// The mistakes of each of as many turns as share a sweep.
fn judge_turns(advisor: &Advisor, turns: &[FacedTurn]) -> Result<Vec<Kinds>, StrategyError> {
    let totals: Vec<usize> = turns.iter().map(|turn| turn.totals().max(1)).collect();
    let mut stakes = Vec::new();
    for (turn, &totals) in turns.iter().zip(&totals) {
        stakes.push(advisor.solved_stakes(&turn.start, 0..totals)?);
    }

    let sweeper = advisor.engine()?.sweeper();
    let asked = totals.iter().copied().max().unwrap_or(1);
    let mut kinds: Vec<Kinds> = turns.iter().map(|_| Kinds::new()).collect();
    for_each_total(sweeper, &stakes, asked, &mut advisor.effort(), |worths| {
        for lane in (0..turns.len()).filter(|&lane| worths.total < totals[lane]) {
            kinds[lane].extend(judge_total(&turns[lane], worths, lane));
        }
    })?;
    Ok(kinds)
}

fn judge_total(turn: &FacedTurn, worths: &OneTotal, lane: usize) -> Kinds {
    let mut position = turn.start.clone();
    let mut kinds = Kinds::new();
    for (arrival, arises) in turn.decisions(worths.total) {
        let (best, costs) = worths.costs(lane, arrival.state);
        for (action, share) in
            possible(&arrival.choice).filter(|&(action, _)| action != best as usize)
        {
            position.set_dice(arrival.state, worths.total);
            let phase = position.phase();
            let brains = position.brains();
            let blasts = position.blasts();
            let chosen = Action::ALL[action];
            let tally = kinds
                .entry((phase, brains, blasts, chosen, best))
                .or_insert_with(|| Tally {
                    mistake: Mistake {
                        phase,
                        brains,
                        blasts,
                        chosen,
                        best,
                        times: 0.0,
                        cost: 0.0,
                        example: position.clone(),
                    },
                    example_cost: 0.0,
                });

            let times = arises * share;
            let cost = times * costs[action];
            tally.mistake.times += times;
            tally.mistake.cost += cost;
            if cost > tally.example_cost {
                tally.mistake.example = position.clone();
                tally.example_cost = cost;
            }
        }
    }
    kinds
}
