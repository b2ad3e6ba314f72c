//! The most that can be won against a known strategy.

use super::chain::EndChances;
use super::strategy_turns::chases;
use super::turns::{Successor, gap, is_chase, most_lanes, opening_turns, tiebreak};
use super::{GameChain, StrategyTurns, first_turn};
use crate::advisor::Advisor;
use crate::game::Phase;
use crate::game::scores::scoreboard::Scoreboard;
use crate::progress::Work;
use crate::rules::{Rules, Tie};
use crate::solver::bounds::bound::{exploited, repeated};
use crate::solver::chances::lap::FIRST_GUESS;
use crate::solver::control::effort::Effort;
use crate::solver::engine::Engine;
use crate::solver::fixed_policy::follow::TurnOutcome;
use crate::solver::fixed_policy::response::Response;
use crate::strategy::{Strategy, StrategyError};

/// The responder stops with a lead that is this unlikely to be caught. That chance goes into the bound, and is far
/// below the 1e-9 of an exact answer.
const SAFE_LEAD: f64 = 1e-14;
/// The responder stops with this lead even if it is not yet safe, since no turn is followed further. The bound says
/// what that costs.
const LARGEST_SAFE_LEAD: usize = crate::limits::LEAD as usize;
/// A policy that gains less than this is not taken up, and the gain goes into the bound. It is a few dozen roundoffs.
const NO_GAIN: f64 = 4e-15;

/// The best response's chance from each seat, and the most that those chances are wrong by.
///
/// The fixed strategy is first asked about every chase that the responder could set. Policy iteration then improves the
/// responder's turns, and the chain of the game evaluates them.
pub(super) fn best_response(
    advisor: &Advisor,
    strategy: &dyn Strategy,
    known: &StrategyTurns,
) -> Result<([f64; 2], f64), StrategyError> {
    let engine = advisor.informed_engine(2)?;
    let rules = engine.rules();
    let mut tails = engine.tails();
    let safe_lead = (1..LARGEST_SAFE_LEAD)
        .find(|&lead| tails.at_least(lead) < SAFE_LEAD)
        .unwrap_or(LARGEST_SAFE_LEAD);

    // The responder may bank any total, so the strategy must be ready for any chase.
    let bounds: Vec<f64> = (0..rules.target() as usize + safe_lead)
        .map(|total| tails.at_least(total))
        .collect();
    let mut fixed = known.clone();
    fixed.learn(
        advisor,
        strategy,
        chases(engine, |_| bounds.iter().copied().enumerate().collect()),
    )?;

    let mut wins = [0.0; 2];
    let mut bound = 0.0_f64;
    // Where neither the rules nor the strategy tell the seats apart, one response serves for both.
    let seats = if fixed.seatless { 1 } else { 2 };
    for own_seat in 0..seats {
        let mut own = StrategyTurns {
            by_gap: true,
            seatless: fixed.seatless,
            ..StrategyTurns::default()
        };
        let mut turns = own.unknown(rules, opening_turns(rules).chain(fixed.chases_set(engine)));
        turns.retain(|turn| turn.phase != Phase::Open || turn.mover == own_seat);
        let mut responses = Vec::new();
        for turn in &turns {
            let horizon = horizon_of(rules, turn, safe_lead);
            let mut response = Response::new(-(horizon as i32), horizon, turn.roll_limit(rules));
            response.most_lanes = most_lanes(turn);
            responses.push(response);
        }

        let mut start = EndChances::default();
        let value = |responses: &mut [Response]| {
            for (turn, Response { banked, .. }) in turns.iter().zip(&*responses) {
                let play = if banked.is_empty() {
                    FIRST_GUESS.to_vec()
                } else {
                    banked.clone()
                };
                own.turns.insert(turn.clone(), TurnOutcome::banking(play));
            }
            let mut chain = GameChain::new(
                advisor,
                if own_seat == 0 {
                    [&own, &fixed]
                } else {
                    [&fixed, &own]
                },
            )?;
            for (turn, response) in turns.iter().zip(responses) {
                // One last turn or tiebreak turn stands for that of either seat, so it is put back in the responder's
                // seat.
                let turn = turn.listed_from(usize::from(turn.mover != own_seat));
                let payoff =
                    |total| chain.after(&Successor::of(rules, &turn, total)).wins[own_seat];
                response.payoffs = (0..response.horizon + engine.graph().most_gain)
                    .map(payoff)
                    .collect();
                response.value = chain.before(&turn).wins[own_seat];
            }
            start = chain.before(&first_turn());
            Ok::<_, StrategyError>(())
        };
        let mut effort = Effort::watched(Work::Evaluating, advisor.watcher());
        engine.best_response(&mut responses, NO_GAIN, value, &mut effort)?;
        wins[own_seat] = start.wins[own_seat];
        if fixed.seatless {
            let second = GameChain::new(advisor, [&fixed, &own])?.before(&first_turn());
            wins[1] = second.wins[1];
            start.error_bound = start.error_bound.max(second.error_bound);
        }
        bound = bound.max(
            start.error_bound
                + tails.at_least(safe_lead)
                + unproven(engine, &fixed, &turns, &responses),
        );
    }
    Ok((wins, bound))
}

/// The total from which the responder has won, or has a safe lead.
fn horizon_of(rules: &Rules, turn: &Scoreboard, safe_lead: usize) -> usize {
    if is_chase(turn) {
        return gap(turn) + 1;
    }
    if turn.phase != Phase::Open {
        return safe_lead;
    }
    let safe_score = (turn.rival_score() + safe_lead as u32).max(rules.target());
    (safe_score - turn.own_score()) as usize
}

/// The most that a better response could still gain, from the residuals of this one. A game passes each sum of scores
/// once, and has one chase and one tiebreak.
fn unproven(
    engine: &Engine,
    fixed: &StrategyTurns,
    turns: &[Scoreboard],
    responses: &[Response],
) -> f64 {
    let rules = engine.rules();
    let mut tails = engine.tails();
    let mut by_sum = vec![0.0_f64; 2 * rules.target() as usize];
    let mut chase = 0.0_f64;
    let mut in_tiebreak = 0.0_f64;
    let mut tied_again = 0.0_f64;
    for (turn, response) in turns.iter().zip(responses) {
        let value = response.value;
        let rounding = engine.sweep_rounding(response.horizon);
        let residual = (response.best_value - value).abs() + rounding;
        match turn.phase {
            Phase::Open => {
                let rival = fixed.get(
                    rules,
                    &Scoreboard::open(turn.scores.clone(), 1 - turn.mover),
                );
                let each_round = residual + rival.map_or(0.0, TurnOutcome::error_bound);
                let scoring = rival.map_or(0.0, TurnOutcome::scoring);
                let gain = exploited(&response.payoffs, value, each_round, scoring, &mut tails);
                let worst = &mut by_sum[(turn.scores[0] + turn.scores[1]) as usize];
                *worst = worst.max(gain.min(1.0 - value + residual));
            }
            Phase::LastTurn => chase = chase.max(residual),
            Phase::Tiebreak => in_tiebreak = in_tiebreak.max(residual),
        }
    }
    if rules.tie() == Tie::ExtraRound {
        let opening = fixed
            .get(rules, &tiebreak(rules, 0))
            .into_iter()
            .flat_map(TurnOutcome::totals);
        tied_again = opening
            .map(|(total, chance)| chance * tails.at_least(total))
            .sum();
        // Going first, the responder can pick the total that the rival most often just matches.
        for total in 0..LARGEST_SAFE_LEAD {
            if let Successor::Turn(chase) = Successor::of(rules, &tiebreak(rules, 0), total)
                && let Some(played) = fixed.get(rules, &chase)
            {
                tied_again = tied_again.max(*played.banked.get(total).unwrap_or(&0.0));
            }
        }
    }
    // A rival who never scores always loses, so no tiebreak is played against one.
    let can_tie = fixed.turns.values().any(|played| played.scoring() > 0.0);
    by_sum.iter().sum::<f64>()
        + chase
        + if can_tie {
            repeated(in_tiebreak, (1.0 - tied_again).max(0.0))
        } else {
            0.0
        }
}
