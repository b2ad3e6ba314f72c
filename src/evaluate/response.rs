//! The most that can be won against a known strategy, by policy iteration over the whole game.

use std::sync::Arc;

use super::contest::{Contest, DOUBT, Step};
use super::repertoire::{Repertoire, Spot, chases, opening_spots};
use crate::advisor::Advisor;
use crate::progress::Work;
use crate::solver::follow::Played;
use crate::solver::{Effort, Problem};
use crate::strategy::{Strategy, StrategyError};

/// The responder stops with a lead that is this unlikely to be caught.
const SAFE_LEAD: f64 = 1e-14;
const LONGEST_TAIL: usize = 300;
const NO_GAIN: f64 = 4e-15;
const MOST_ITERATIONS: usize = 40;

/// The best response's chance from each seat, and how far they may be out.
pub(super) fn best_response(
    advisor: &Advisor,
    strategy: &dyn Strategy,
    known: &Repertoire,
) -> Result<([f64; 2], f64), StrategyError> {
    let engine = advisor.engine()?;
    let (rules, mut reach) = (engine.rules(), engine.reach());
    let safe_lead = (1..LONGEST_TAIL).find(|&lead| reach.at_least(lead) < SAFE_LEAD).unwrap_or(LONGEST_TAIL);
    let horizon = |spot: Spot| match spot {
        Spot::Open { scores, mover } => ((rules.target() - scores[mover]) as usize)
            .max((scores[1 - mover] as usize + safe_lead).saturating_sub(scores[mover] as usize)),
        Spot::Last { own, lead, .. } => (lead - own) as usize + 1,
        Spot::TieFirst => safe_lead,
        Spot::TieSecond(lead) => lead as usize + 1,
    };
    let bounds: Vec<f64> =
        (0..rules.target() as usize + safe_lead).map(|total| reach.at_least(total)).collect();
    let mut fixed = known.clone();
    fixed.learn(advisor, strategy, chases(engine, |_| bounds.iter().copied().enumerate().collect()))?;

    let (mut wins, mut bound) = ([0.0; 2], 0.0_f64);
    for (own_seat, win) in wins.iter_mut().enumerate() {
        let mut own = Repertoire { by_gap: true, ..Repertoire::default() };
        let mut spots = own.unknown(rules, [opening_spots(rules), fixed.chases_set(engine)].concat());
        spots.retain(|&spot| !matches!(spot, Spot::Open { mover, .. } if mover != own_seat));
        spots.sort_by_key(|&spot| horizon(spot));
        let guess = Arc::new(Played { banked: vec![0.5, 0.5], bust: 0.0, unfinished: 0.0 });
        own.turns.extend(spots.iter().map(|&spot| (spot, guess.clone())));

        for iteration in 0..MOST_ITERATIONS {
            let mut contest =
                Contest::new(advisor, if own_seat == 0 { [&own, &fixed] } else { [&fixed, &own] })?;
            let pose = |&spot: &Spot| {
                // One chase stands for both seats', so it is put back in the responder's.
                let spot = if let Spot::Last { own, lead, .. } = spot {
                    Spot::Last { own, lead, mover: own_seat }
                } else {
                    spot
                };
                let first = match spot {
                    Spot::TieFirst => own_seat,
                    Spot::TieSecond(_) => 1 - own_seat,
                    _ => 0,
                };
                let totals = 0..horizon(spot) + engine.graph().most_gain;
                let payoffs = totals
                    .map(|total| contest.fate(Step::after(rules, spot, first, total))[own_seat])
                    .collect();
                let now = contest.fate(Step::Turn(spot, first))[own_seat];
                (
                    now,
                    Problem {
                        play_above: if iteration == 0 { -1.0 } else { now + NO_GAIN },
                        ..Problem::played(payoffs, horizon(spot))
                    },
                )
            };
            let (values, problems): (Vec<f64>, Vec<Problem>) = spots.iter().map(pose).unzip();
            let fate = contest.start();
            let swept = engine.sweep(&problems, &mut Effort::watched(Work::Evaluating, advisor.watcher()))?;
            let gain = swept.iter().zip(values).map(|(swept, now)| swept.value - now).fold(0.0, f64::max);
            if iteration + 1 == MOST_ITERATIONS || swept.iter().all(|swept| swept.banked.is_empty()) {
                // A gain can recur in each turn, and the fixed player ends the game in so many on average.
                let slowest = fixed.turns.iter().filter(|(spot, _)| matches!(spot, Spot::Open { .. }));
                let slowest = slowest.map(|(_, played)| played.banked[1..].iter().sum()).fold(1.0, f64::min);
                let unproven =
                    (gain * f64::from(rules.target() + 4) / slowest.max(1e-300)).min(1.0 - fate[own_seat]);
                (*win, bound) =
                    (fate[own_seat], bound.max(fate[DOUBT] + reach.at_least(safe_lead) + unproven));
                break;
            }
            let better = spots.iter().zip(swept).filter(|(_, swept)| !swept.banked.is_empty());
            own.turns.extend(better.map(|(&spot, swept)| {
                (spot, Arc::new(Played { banked: swept.banked, bust: 0.0, unfinished: 0.0 }))
            }));
        }
    }
    Ok((wins, bound))
}
