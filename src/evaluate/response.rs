//! The most that can be won against a known strategy, by policy iteration over the whole game.

use super::contest::Contest;
use super::repertoire::{Repertoire, chases};
use super::turns::{Sequel, first_turn, gap, is_chase, opening_turns, tiebreak};
use crate::advisor::Advisor;
use crate::game::{Phase, Scoreboard};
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
    let horizon = |turn: &Scoreboard| match turn.phase {
        _ if is_chase(turn) => gap(turn) + 1,
        Phase::Open => {
            let safe_score = (turn.rival_score() + safe_lead as u32).max(rules.target());
            (safe_score - turn.own_score()) as usize
        }
        _ => safe_lead,
    };
    let bounds: Vec<f64> =
        (0..rules.target() as usize + safe_lead).map(|total| reach.at_least(total)).collect();
    let mut fixed = known.clone();
    fixed.learn(advisor, strategy, chases(engine, |_| bounds.iter().copied().enumerate().collect()))?;

    let (mut wins, mut bound) = ([0.0; 2], 0.0_f64);
    for (own_seat, win) in wins.iter_mut().enumerate() {
        let mut own = Repertoire { by_gap: true, ..Repertoire::default() };
        let mut turns = own.unknown(rules, opening_turns(rules).chain(fixed.chases_set(engine)));
        turns.retain(|turn| turn.phase != Phase::Open || turn.mover == own_seat);
        turns.sort_by_key(horizon);
        own.turns.extend(turns.iter().map(|turn| (turn.clone(), Played::banking(vec![0.5, 0.5]))));

        for iteration in 0..MOST_ITERATIONS {
            let mut contest =
                Contest::new(advisor, if own_seat == 0 { [&own, &fixed] } else { [&fixed, &own] })?;
            let pose = |turn: &Scoreboard| {
                // One turn of the ending stands for both seats', so it is put back in the responder's.
                let turn = &turn.listed_from(usize::from(turn.mover != own_seat));
                let totals = 0..horizon(turn) + engine.graph().most_gain;
                let payoffs = totals
                    .map(|total| contest.after(&Sequel::of(rules, turn, total)).wins[own_seat])
                    .collect();
                let now = contest.before(turn).wins[own_seat];
                let play = if iteration == 0 {
                    PlayForward::Always
                } else {
                    PlayForward::IfWorthMoreThan(now + NO_GAIN)
                };
                (now, Problem::new(payoffs, horizon(turn), play))
            };
            let (values, problems): (Vec<f64>, Vec<Problem>) = turns.iter().map(pose).unzip();
            let start = contest.before(&first_turn());
            let swept = engine.sweep(&problems, &mut Effort::watched(Work::Evaluating, advisor.watcher()))?;
            if iteration + 1 == MOST_ITERATIONS || swept.iter().all(|swept| swept.banked.is_empty()) {
                let turns = turns.iter().zip(&problems).zip(values).zip(&swept);
                let turns = turns.map(|(((turn, problem), value), swept)| {
                    let residual = (swept.value - value).abs() + engine.sweep_rounding(problem.horizon);
                    ResponseTurn { turn, payoffs: &problem.payoffs, value, residual }
                });
                let unproven = unproven(engine, &fixed, turns);
                (*win, bound) =
                    (start.wins[own_seat], bound.max(start.doubt + reach.at_least(safe_lead) + unproven));
                break;
            }
            let better = turns.iter().zip(swept).filter(|(_, swept)| !swept.banked.is_empty());
            own.turns.extend(better.map(|(turn, swept)| (turn.clone(), Played::banking(swept.banked))));
        }
    }
    Ok((wins, bound))
}

/// One of the responder's turns, after its last sweep.
struct ResponseTurn<'a> {
    turn: &'a Scoreboard,
    payoffs: &'a [f64],
    value: f64,
    /// The most that the turn's best value differs from `value`.
    residual: f64,
}

/// What the residuals can add up to. A game passes each sum of scores once, and has one chase and one tiebreak.
fn unproven<'a>(engine: &Engine, fixed: &Repertoire, turns: impl Iterator<Item = ResponseTurn<'a>>) -> f64 {
    let (rules, mut reach) = (engine.rules(), engine.reach());
    let (mut by_sum, mut chase, mut in_tiebreak) =
        (vec![0.0_f64; 2 * rules.target() as usize], 0.0_f64, 0.0_f64);
    let mut tied_again = 0.0_f64;
    for ResponseTurn { turn, payoffs, value, residual } in turns {
        match turn.phase {
            Phase::Open => {
                let rival = fixed.get(rules, &Scoreboard::open(turn.scores.clone(), 1 - turn.mover));
                let each_round = residual + rival.map_or(0.0, Played::doubt);
                let own = least_scoring(payoffs, value, each_round, &mut reach);
                let gain = repeated(each_round, own.max(rival.map_or(0.0, Played::scoring)));
                let worst = &mut by_sum[(turn.scores[0] + turn.scores[1]) as usize];
                *worst = worst.max(gain.min(1.0 - value + residual));
            }
            Phase::LastTurn => chase = chase.max(residual),
            Phase::Tiebreak => in_tiebreak = in_tiebreak.max(residual),
        }
    }
    if rules.tie() == Tie::ExtraRound {
        let matched = |total: usize| {
            let Sequel::Turn(chase) = Sequel::of(rules, &tiebreak(rules, 0), total) else { return None };
            fixed.get(rules, &chase)?.banked.get(total).copied()
        };
        let opening = fixed.get(rules, &tiebreak(rules, 0)).into_iter().flat_map(Played::totals);
        let going_second = opening.map(|(total, chance)| chance * reach.at_least(total)).sum();
        tied_again = (0..LONGEST_TAIL).filter_map(matched).fold(going_second, f64::max);
    }
    // A rival who never scores always loses, so no tiebreak is played against one.
    let can_tie = fixed.turns.values().any(|played| played.scoring() > 0.0);
    by_sum.iter().sum::<f64>()
        + chase
        + if can_tie { repeated(in_tiebreak, (1.0 - tied_again).max(0.0)) } else { 0.0 }
}
