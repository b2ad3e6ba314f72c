//! The most that can be won against a known strategy, by policy iteration over the whole game.

use std::sync::Arc;

use super::contest::{Contest, DOUBT, Step};
use super::repertoire::{Repertoire, Spot, chases, opening_spots};
use crate::advisor::Advisor;
use crate::progress::Work;
use crate::rules::Tie;
use crate::solver::bound::{least_scoring, repeated};
use crate::solver::follow::Played;
use crate::solver::{Effort, Engine, PlayForward, Problem};
use crate::strategy::{Strategy, StrategyError};

/// The responder stops with a lead that is this unlikely to be caught.
const SAFE_LEAD: f64 = 1e-14;
/// The responder also stops with this lead, as far as any turn is followed, and the bound says what that costs.
const LONGEST_TAIL: usize = crate::limits::LEAD as usize;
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
        let guess = Arc::new(Played::banking(vec![0.5, 0.5]));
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
                let play = if iteration == 0 {
                    PlayForward::Always
                } else {
                    PlayForward::IfWorthMoreThan(now + NO_GAIN)
                };
                (now, Problem::new(payoffs, horizon(spot), play))
            };
            let (values, problems): (Vec<f64>, Vec<Problem>) = spots.iter().map(pose).unzip();
            let fate = contest.start();
            let swept = engine.sweep(&problems, &mut Effort::watched(Work::Evaluating, advisor.watcher()))?;
            if iteration + 1 == MOST_ITERATIONS || swept.iter().all(|swept| swept.banked.is_empty()) {
                let turns = spots.iter().zip(&problems).zip(values).zip(&swept);
                let turns = turns.map(|(((&spot, problem), value), swept)| {
                    let residual = (swept.value - value).abs() + engine.sweep_rounding(problem.horizon);
                    ResponseTurn { spot, payoffs: &problem.payoffs, value, residual }
                });
                let unproven = unproven(engine, &fixed, turns);
                (*win, bound) =
                    (fate[own_seat], bound.max(fate[DOUBT] + reach.at_least(safe_lead) + unproven));
                break;
            }
            let better = spots.iter().zip(swept).filter(|(_, swept)| !swept.banked.is_empty());
            own.turns.extend(better.map(|(&spot, swept)| (spot, Arc::new(Played::banking(swept.banked)))));
        }
    }
    Ok((wins, bound))
}

/// One of the responder's turns, after its last sweep.
struct ResponseTurn<'a> {
    spot: Spot,
    payoffs: &'a [f64],
    value: f64,
    /// The most that the turn's best value differs from `value`.
    residual: f64,
}

/// What the residuals can add up to. A game passes each sum of scores once, and has one chase and one tiebreak.
fn unproven<'a>(engine: &Engine, fixed: &Repertoire, turns: impl Iterator<Item = ResponseTurn<'a>>) -> f64 {
    let (rules, mut reach) = (engine.rules(), engine.reach());
    let (mut by_sum, mut chase, mut tiebreak) =
        (vec![0.0_f64; 2 * rules.target() as usize], 0.0_f64, 0.0_f64);
    let mut tied_again = 0.0_f64;
    for ResponseTurn { spot, payoffs, value, residual } in turns {
        match spot {
            Spot::Open { scores, mover } => {
                let rival = fixed.get(rules, Spot::Open { scores, mover: 1 - mover });
                let each_round = residual + rival.map_or(0.0, Played::doubt);
                let own = least_scoring(payoffs, value, each_round, &mut reach);
                let gain = repeated(each_round, own.max(rival.map_or(0.0, Played::scoring)));
                let worst = &mut by_sum[(scores[0] + scores[1]) as usize];
                *worst = worst.max(gain.min(1.0 - value + residual));
            }
            Spot::Last { .. } => chase = chase.max(residual),
            Spot::TieFirst | Spot::TieSecond(_) => tiebreak = tiebreak.max(residual),
        }
    }
    if rules.tie() == Tie::ExtraRound {
        let matched =
            |total: usize| fixed.get(rules, Spot::TieSecond(total as u32))?.banked.get(total).copied();
        let opening = fixed.get(rules, Spot::TieFirst).into_iter().flat_map(Played::totals);
        let going_second = opening.map(|(total, chance)| chance * reach.at_least(total)).sum();
        tied_again = (0..LONGEST_TAIL).filter_map(matched).fold(going_second, f64::max);
    }
    // A rival who never scores always loses, so no tiebreak is played against one.
    let can_tie = fixed.turns.values().any(|played| played.scoring() > 0.0);
    by_sum.iter().sum::<f64>()
        + chase
        + if can_tie { repeated(tiebreak, (1.0 - tied_again).max(0.0)) } else { 0.0 }
}
