//! Estimated continuation values, for turns whose exact ones would need a table that is not to hand, or take too
//! long. Only the continuation values are estimated: the turn itself is then swept exactly.
//!
//! "The estimate" in `docs/method.md` tells how. Every size follows from the rules, through a [`Scale`].

mod candidates;
mod coarse_game;
mod coarse_solver;
mod crowd;
mod grid;
mod last_round;
mod last_round_model;
mod last_turns;
mod policy_pool;
mod race;
mod scale;
mod size;

use std::sync::Arc;

use coarse_game::CoarseGame;
use coarse_solver::CoarseSolver;
use crowd::Crowd;
use last_round_model::LastRoundModel;
use last_turns::LastTurns;
use policy_pool::PolicyPool;
use race::Race;
use rustc_hash::FxHashMap;
use scale::Scale;
use size::Sizing;

use super::chances::worth::{Chances, normalize, others};
use super::control::effort::Effort;
use super::control::halt::Halt;
use super::control::resuming::resume;
use super::engine::Engine;
use super::keeping::{CacheKey, RollLimits};
use super::one_turn::continuation::Continuation;
use super::open::from_next;
use crate::game::scores::ending::{OpenTurn, Round, Turn};
use crate::rules::RollLimit;

/// Chances below this are lost in the errors of a coarse game, so they are made to rise with the total. It equals the
/// chance of catching a safe lead.
const HOPELESS: f64 = 1e-4;

impl Engine {
    /// Estimates the continuation values of a turn, for questions about the totals below `asked`.
    pub(crate) fn estimated_continuation(
        &self,
        turn: &Turn,
        asked: usize,
        effort: &mut Effort,
    ) -> Result<Continuation, Halt> {
        let unit = match turn {
            Turn::Open(turn) => self.unit_for(turn),
            Turn::Last(_) => self.rules().brain_unit() as usize,
        };
        let ending = &self.ending(RollLimit::NONE, unit, effort)?;
        match turn {
            Turn::Open(turn) => self.estimate_open(ending, turn, asked, effort),
            Turn::Last(round) => Ok(self.estimate_last(ending, round, asked)),
        }
    }

    /// Works out all that the estimate needs for so many players, and keeps it for good. The inner error is the bytes that
    /// it would take, if that is too many.
    pub(crate) fn prepare_estimate(
        &self,
        players: usize,
        effort: &mut Effort,
    ) -> Result<Result<(), usize>, Halt> {
        let rules = self.rules();
        let unit = rules.brain_unit() as usize;
        let seats: RollLimits = (0..players).map(|seat| rules.roll_limit(seat)).collect();
        let mut prepared = FxHashMap::default();
        let mut endings = Vec::new();
        for &limit in seats.iter().chain(&[RollLimit::NONE]) {
            let ending = self.ending(limit, unit, effort)?;
            let key = CacheKey::LastTurnPolicies(limit, unit);
            prepared.insert(key, (ending.clone() as _, ending.last_turns.bytes()));
            endings.push(ending);
        }

        let ending = &endings[players];
        let by_seat: Vec<&LastTurns> = endings[..players]
            .iter()
            .map(|own| &own.last_turns)
            .collect();
        let sizing = Sizing::new(rules, ending.last_turns.scale, &by_seat);
        for limits in line_ups(&seats, sizing.players_solved(players)) {
            let coarse_game = self.coarse_game(ending, &sizing, limits.clone(), effort)?;
            prepared.insert(
                CacheKey::CoarseGame(limits, unit),
                (coarse_game.clone() as _, coarse_game.bytes()),
            );
            let bytes: usize = prepared.values().map(|(_, bytes)| bytes).sum();
            if bytes > self.memory.cache {
                return Ok(Err(bytes));
            }
        }
        let results = prepared
            .into_iter()
            .map(|(key, (result, bytes))| (key, result, bytes));
        Ok(self.cache.pin(results.collect()))
    }

    /// The unit in which to count a turn's game. It is the largest that divides the gaps between the scores too, if a
    /// coarse game has room for every score in that unit. Otherwise it is the rules' own unit.
    fn unit_for(&self, turn: &OpenTurn) -> usize {
        let usual = self.rules().brain_unit();
        let divides_all = |unit: &u32| {
            let mut gaps = turn
                .scores
                .iter()
                .map(|score| score.abs_diff(turn.scores[0]));
            usual.is_multiple_of(*unit) && gaps.all(|gap| gap.is_multiple_of(*unit))
        };
        let has_room = |&unit: &u32| {
            let scale = Scale::new(self, unit as usize);
            let sizing = Sizing::new(self.rules(), scale, &[]);
            let tells_every_lead = scale.has_last_round() && scale.lead_step == 1;
            tells_every_lead && sizing.has_room_for(turn.scores.len())
        };
        let finer = (1..=usual).rfind(divides_all).filter(|&unit| unit < usual);
        finer.filter(has_room).unwrap_or(usual) as usize
    }

    fn ending(
        &self,
        limit: RollLimit,
        unit: usize,
        effort: &mut Effort,
    ) -> Result<Arc<LastRoundModel>, Halt> {
        self.cache
            .get_or(&CacheKey::LastTurnPolicies(limit, unit), || {
                let last_turns = LastTurns::new(self, Scale::new(self, unit), limit, effort)?;
                let bytes = last_turns.bytes();
                Ok((LastRoundModel::new(self, last_turns), bytes))
            })
    }

    /// The coarse game for seats with these limits on rolls, from the cache or else by a coarse solve.
    fn coarse_game(
        &self,
        ending: &LastRoundModel,
        sizing: &Sizing,
        limits: RollLimits,
        effort: &mut Effort,
    ) -> Result<Arc<CoarseGame>, Halt> {
        let unit = ending.last_turns.scale.unit;
        self.cache
            .get_or(&CacheKey::CoarseGame(limits.clone(), unit), || {
                let mut known = FxHashMap::default();
                for &limit in &limits {
                    let open_policies = self.shipped.map(|shipped| shipped.open_policies());
                    let last_turns = &self.ending(limit, unit, effort)?.last_turns;
                    known.insert(
                        limit,
                        PolicyPool::new(last_turns, open_policies.unwrap_or_default()),
                    );
                }
                let share = sizing.share(limits.len());
                let sweeps = coarse_solver::usual_sweeps(self, &ending.last_turns, share);
                let rules = &self.graph().rules;
                let first = || CoarseSolver::new(rules, ending.rounds(1), sizing, &limits, known);
                let coarse_game =
                    resume(effort.timer(), (&limits, unit), first, |coarse_solver| {
                        coarse_solver.solve(self, ending.rounds(1), sweeps, effort)?;
                        Ok(coarse_solver.finish())
                    })?;
                let bytes = coarse_game.bytes();
                Ok((coarse_game, bytes))
            })
    }

    /// Estimates the continuation values of an open turn. Totals short of the target are read from coarse games, and
    /// the others from the last round that they start.
    fn estimate_open(
        &self,
        ending: &LastRoundModel,
        turn: &OpenTurn,
        asked: usize,
        effort: &mut Effort,
    ) -> Result<Continuation, Halt> {
        let rules = self.rules();
        let unit = ending.last_turns.scale.unit;
        let players = turn.scores.len();
        let need = turn.need(rules);
        let by_units = self.chances_short_of_the_target(ending, turn, effort)?;
        let bust_loss = others(&by_units[0], players - 1);
        let chasers = turn.last_round(rules, need).deficits;
        let horizon = self
            .tails()
            .horizon(need, &chasers, bust_loss.max(1e-6) / 2.0, asked);
        let mut continuation = Continuation::of_open_turn(self.graph(), turn, horizon);

        // No turn banks a part of a unit, so the lowest lead may be above the target.
        let enough = need.next_multiple_of(unit);
        let last_round = turn.last_round(rules, enough);
        let replies = ending.replies(&last_round, continuation.totals().saturating_sub(enough));
        for total in 0..continuation.totals() {
            let least = total
                .checked_sub(unit)
                .map_or(0.0, |fewer| (1.1 * continuation.win(fewer)).min(HOPELESS));
            let row = continuation.row_mut(total);
            match by_units.get(total / unit) {
                Some(next) => from_next(row, next),
                None => {
                    row[..last_round.players()].copy_from_slice(&replies.after(total - enough, 1))
                }
            }
            // Where the coarse game sees no hope, more brains are still better than fewer.
            row[0] = row[0].max(least);
            normalize(row);
        }
        Ok(continuation)
    }

    /// For each number of units that falls short of the target: every player's chance at the start of the next turn.
    /// The chances are pieced together from coarse games, and a race corrects them if those have too few players or too
    /// large a unit.
    fn chances_short_of_the_target(
        &self,
        ending: &LastRoundModel,
        turn: &OpenTurn,
        effort: &mut Effort,
    ) -> Result<Vec<Chances>, Halt> {
        let rules = self.rules();
        let scale = &ending.last_turns.scale;
        let players = turn.scores.len();
        let endings =
            (0..players).map(|seat| self.ending(rules.roll_limit(seat), scale.unit, effort));
        let endings = endings.collect::<Result<Vec<_>, _>>()?;
        let by_seat: Vec<&LastTurns> = endings.iter().map(|ending| &ending.last_turns).collect();
        let sizing = Sizing::new(rules, *scale, &by_seat);
        let crowd = Crowd {
            rules,
            scale: *scale,
            players_solved: sizing.players_solved(players),
            paces: by_seat
                .iter()
                .map(|last_turns| last_turns.mean_turn)
                .collect(),
        };
        let in_units = OpenTurn {
            seat: turn.seat,
            scores: turn
                .scores
                .iter()
                .map(|&score| scale.in_units(rules, score))
                .collect(),
        };
        let mut by_units = Vec::new();
        // Holding the coarse games keeps them in the cache until every total has read them.
        let mut coarse_games: Vec<Arc<CoarseGame>> = Vec::new();
        for units in 0..scale.target - in_units.scores[0] as usize {
            let next = in_units.next(rules, units);
            let mut from_a_coarse_game = |smaller: &OpenTurn, limits| {
                let coarse_game = self.coarse_game(ending, &sizing, limits, effort)?;
                let chances = coarse_game.chances(smaller);
                if !coarse_games
                    .iter()
                    .any(|held| Arc::ptr_eq(held, &coarse_game))
                {
                    coarse_games.push(coarse_game);
                }
                Ok(chances)
            };
            by_units.push(crowd.chances(&next, &mut from_a_coarse_game)?);
        }

        let gaps = turn
            .scores
            .iter()
            .map(|score| score.abs_diff(turn.scores[0]));
        let subunits = scale.subunits(gaps);
        if players > crowd.players_solved || subunits > 1 {
            let spare = |&score: &u32| {
                let need = (rules.target() - score) as usize;
                (need.next_multiple_of(scale.unit) - need) % subunits
            };
            let spares: Vec<usize> = turn.next(rules, 0).scores.iter().map(spare).collect();
            crowd.correct(&mut by_units, |units| {
                effort.check_in(units, scale.target)?;
                let next = in_units.next(rules, units);
                let leading_score = next.scores.iter().copied().max().unwrap_or(0);
                let race = Race::new(rules, ending.rounds(subunits), &coarse_games, leading_score);
                crowd.correction(&next, &spares, race)
            })?;
        }
        Ok(by_units)
    }

    /// Estimates the continuation values of a last turn, from the replies to falling short or tying, and to taking the
    /// lead.
    fn estimate_last(&self, ending: &LastRoundModel, round: &Round, asked: usize) -> Continuation {
        let need = round.need();
        let horizon = self
            .tails()
            .horizon(need + 1, &round.after(need + 1).deficits, 0.25, asked);
        let mut continuation =
            Continuation::new(self.graph(), round.players(), round.leaders.into(), horizon);
        let failing = ending.replies(&round.after(need), 0);
        // A need that is no whole number of units cannot be met exactly.
        let least_rise = need.next_multiple_of(ending.last_turns.scale.unit) - need;
        let overtaken = Round {
            leaders: 1,
            ..round.after(need + least_rise)
        };
        let passing = ending.replies(&overtaken, continuation.totals().saturating_sub(need));
        for total in 0..continuation.totals() {
            let leaders = usize::from(round.after(total).leaders);
            let chances = if total <= need {
                failing.after(0, leaders)
            } else {
                passing.after((total - need).saturating_sub(least_rise), 1)
            };
            round.spread(total, &chances, continuation.row_mut(total));
        }
        continuation
    }
}

/// Each different list of so many of the seats' limits on rolls, in the order of the seats.
fn line_ups(seats: &[RollLimit], size: usize) -> impl Iterator<Item = RollLimits> {
    // Each list that is begun, with the first seat that may come next. Of seats with one limit it takes the earliest.
    let mut begun = vec![(RollLimits::new(), 0)];
    std::iter::from_fn(move || {
        loop {
            let (list, first_free) = begun.pop()?;
            if list.len() == size {
                return Some(list);
            }
            for seat in first_free..=seats.len() - (size - list.len()) {
                if !seats[first_free..seat].contains(&seats[seat]) {
                    let longer = list.iter().copied().chain([seats[seat]]);
                    begun.push((longer.collect(), seat + 1));
                }
            }
        }
    })
}

/// The policies to build in for a box, as two lists: for its last turns, and for some open turns of a game of four.
#[cfg(test)]
pub(super) fn policies_to_ship(
    engine: &Engine,
    effort: &mut Effort,
) -> Result<[Vec<super::one_turn::shipped::KnownPolicy>; 2], Halt> {
    /// Eight dangers for each need of the largest box.
    const LAST_TURNS: usize = 208;
    /// Three of the smallest batches of a coarse solve. The value is chosen by judgement.
    const OPEN_TURNS: usize = 96;
    let limit = RollLimit::NONE;
    let scale = Scale::new(engine, 1);
    let for_last_turns = last_turns::sweep_last_turns(engine, &scale, limit, LAST_TURNS, effort)?;
    let ending = LastRoundModel::new(
        engine,
        LastTurns::from_policies(engine, scale, for_last_turns.clone()),
    );
    let known = [(limit, PolicyPool::new(&ending.last_turns, Vec::new()))];
    let limits = [limit; 4];
    let known = known.into_iter().collect();
    let sizing = Sizing::new(engine.rules(), scale, &[&ending.last_turns]);
    let mut coarse_solver = CoarseSolver::new(
        &engine.graph().rules,
        ending.rounds(1),
        &sizing,
        &limits,
        known,
    );
    coarse_solver.solve(engine, ending.rounds(1), OPEN_TURNS, effort)?;
    let known = &coarse_solver.known[&limit];
    Ok([
        for_last_turns,
        known.policies[known.of_last_turns..].to_vec(),
    ])
}
