//! What one strategy banks in each turn of a two-player game.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::first_turn;
use super::turns::{Successor, gap, most_lanes, opening_turns};
use crate::advisor::Advisor;
use crate::game::scores::ending::distinct_seats;
use crate::game::scores::scoreboard::Scoreboard;
use crate::game::{Phase, Position};
use crate::parallel;
use crate::progress::{StepCounter, Work};
use crate::rules::Rules;
use crate::solver::chances::mix::certainly;
use crate::solver::control::effort::Effort;
use crate::solver::engine::Engine;
use crate::solver::fixed_policy::follow::{Decider, Extent, TurnOutcome, WHOLE_TURN, follow};
use crate::strategy::{Choice, Strategy, StrategyError};
use crate::turn::check_players;
use crate::turn::pass::policy::Moment;

/// A chase is left out, and counted as error, if its chance of arising and succeeding is below this. It is about the
/// rounding of one turn.
const NEGLIGIBLE: f64 = 1e-15;
/// The share of each turn that is not followed to its end, which is counted as error too. It is of the order of a
/// turn's rounding.
const UNFOLLOWED: f64 = 2e-14;

/// Progress is reported after so many decisions, since a strategy from outside can be slow. The value is chosen by
/// judgement.
const DECISIONS_A_REPORT: usize = 256;

/// Plays one turn under a strategy, within a step of `progress`. `visit` is told of each chance of arriving at a decision.
pub(super) fn play_turn(
    advisor: &Advisor,
    strategy: &dyn Strategy,
    start: &Position,
    extent: Extent,
    progress: &StepCounter,
    visit: &mut dyn FnMut(Moment, u32, f64),
) -> Result<TurnOutcome, StrategyError> {
    // Rules that limit the rolls count them already.
    let rolls_counted = if start.rules().max_rolls().is_some() {
        0
    } else {
        strategy.rolls_counted()
    };
    let mut position = start.clone();
    let mut decisions = 0_usize;
    let sweeper = advisor.engine()?.sweeper();
    // An advisor's actions are read straight from where it keeps them, which spares making a position for each.
    let followed = strategy
        .follows()
        .and_then(|followed| followed.actions_of_a_turn(start));
    let choose = &mut |Moment { site, total }, rolls| {
        if decisions.is_multiple_of(DECISIONS_A_REPORT) {
            progress.check_in(|| 0.0)?;
        }
        decisions += 1;
        if let Some(action) = followed
            .as_ref()
            .and_then(|action_at| action_at(site, total))
        {
            return Ok(certainly(action));
        }
        position.set_dice_after(
            (rolls_counted > 0).then_some(rolls),
            sweeper.graph.state(site),
            total,
        );
        Ok(Choice::of(strategy, &position)?.0)
    };
    follow(
        sweeper,
        Extent {
            rolls_counted,
            ..extent
        },
        Decider { choose, visit },
    )
}

/// The outcome distribution of one strategy in each turn that it has been asked about.
#[derive(Clone, Default)]
pub(super) struct StrategyTurns {
    /// Whether the strategy ignores the scores, so that one turn stands for all those of a team.
    pub(super) blind: bool,
    pub(super) by_gap: bool,
    pub(super) seatless: bool,
    /// Whether the strategy is the solution, whose turns are found by sweeps even where a table stores other actions
    /// that are as good.
    pub(super) is_swept: bool,
    pub(super) turns: FxHashMap<Scoreboard, TurnOutcome>,
}

impl StrategyTurns {
    /// How the strategy plays every open turn, and the first of a tiebreak.
    pub(super) fn opening(
        advisor: &Advisor,
        strategy: &dyn Strategy,
    ) -> Result<Self, StrategyError> {
        Self::new(advisor, strategy, false)
    }

    pub(super) fn new(
        advisor: &Advisor,
        strategy: &dyn Strategy,
        is_swept: bool,
    ) -> Result<Self, StrategyError> {
        let rules = advisor.rules();
        check_players(rules, 2)?;
        let blind = !strategy.looks_at_scores();
        let by_gap = strategy.is_symmetric(rules);
        let seatless = by_gap && distinct_seats(rules, 2) == 1;
        let mut strategy_turns = Self {
            blind,
            by_gap,
            seatless,
            is_swept,
            turns: FxHashMap::default(),
        };
        strategy_turns.learn(advisor, strategy, opening_turns(rules))?;
        Ok(strategy_turns)
    }

    /// The turn under which `turn` is kept, which stands for all that the strategy plays alike.
    pub(super) fn key(&self, rules: &Rules, turn: &Scoreboard) -> Scoreboard {
        match turn.phase {
            _ if self.blind && rules.players().is_some() => Scoreboard {
                mover: turn.seat_of(turn.mover),
                ..first_turn()
            },
            _ if self.blind => first_turn(),
            Phase::Open if self.seatless => Scoreboard {
                first: 0,
                ..turn.listed_from(turn.mover)
            },
            Phase::LastTurn if self.by_gap => {
                let excess = turn.own_score().min(turn.rival_score() - rules.target());
                let scores = [turn.rival_score() - excess, turn.own_score() - excess][..].into();
                Scoreboard {
                    phase: Phase::LastTurn,
                    scores,
                    mover: 1,
                    first: 0,
                }
            }
            _ => turn.listed_from(turn.first),
        }
    }

    pub(super) fn get(&self, rules: &Rules, turn: &Scoreboard) -> Option<&TurnOutcome> {
        self.turns.get(&self.key(rules, turn))
    }

    /// Works out the outcome distribution of each of these turns that is not known yet: by a sweep where the strategy
    /// follows an advisor, and otherwise by asking it about each decision.
    pub(super) fn learn(
        &mut self,
        advisor: &Advisor,
        strategy: &dyn Strategy,
        turns: impl IntoIterator<Item = Scoreboard>,
    ) -> Result<(), StrategyError> {
        let unknown = self.unknown(advisor.rules(), turns);
        let new = self.sweep(advisor, strategy, unknown)?;
        let progress = advisor
            .watcher()
            .step_counter(Work::Evaluating, new.len() as u64);
        let played = parallel::map(&new, |turn| {
            // A turn that can come round again counts by how often it scores, and a last one only once.
            let negligible = if turn.phase == Phase::LastTurn {
                UNFOLLOWED
            } else {
                0.0
            };
            let extent = Extent {
                negligible,
                remainder: UNFOLLOWED,
                ..WHOLE_TURN
            };
            let start = advisor.turn_at(turn.clone())?;
            let played = play_turn(
                advisor,
                strategy,
                &start,
                extent,
                &progress,
                &mut |_, _, _| {},
            )?;
            progress.finish(1)?;
            Ok::<_, StrategyError>(played)
        });
        for (turn, played) in new.into_iter().zip(played) {
            self.turns.insert(turn, played?);
        }
        Ok(())
    }

    /// Learns the turns that the strategy plays just as a sweep would, and returns the other turns.
    fn sweep(
        &mut self,
        advisor: &Advisor,
        strategy: &dyn Strategy,
        turns: Vec<Scoreboard>,
    ) -> Result<Vec<Scoreboard>, StrategyError> {
        let mut others = Vec::new();
        let mut sweepable = Vec::new();
        let mut posed = Vec::new();
        for turn in turns {
            let start = advisor.turn_at(turn.clone())?;
            let continuation = match strategy.follows() {
                _ if self.is_swept => Some(advisor.solved_continuation(&start, 0..1)?),
                followed => followed.and_then(|followed| followed.deciding_continuation(&start)),
            };
            let Some(continuation) = continuation else {
                others.push(turn);
                continue;
            };
            let mut problem = continuation.to_play();
            problem.most_lanes = most_lanes(&turn);
            posed.push((gap(&turn) as i32, problem));
            sweepable.push((turn, continuation));
        }

        let engine = advisor.engine()?;
        let effort = &mut Effort::watched(Work::Evaluating, advisor.watcher());
        for ((turn, continuation), swept) in sweepable
            .into_iter()
            .zip(engine.sweep_sorted(&posed, effort)?)
        {
            self.turns.insert(
                turn,
                TurnOutcome::swept(engine, &continuation, swept.banked),
            );
        }
        Ok(others)
    }

    /// The [keys](Self::key) of the turns that are not known yet, in order and without repeats.
    pub(super) fn unknown(
        &self,
        rules: &Rules,
        turns: impl IntoIterator<Item = Scoreboard>,
    ) -> Vec<Scoreboard> {
        let keys = turns.into_iter().map(|turn| self.key(rules, &turn));
        let new: BTreeSet<Scoreboard> = keys.filter(|key| !self.turns.contains_key(key)).collect();
        new.into_iter().collect()
    }

    /// The chases that this player sets the other, as far as they matter.
    pub(super) fn chases_set(&self, engine: &Engine) -> Vec<Scoreboard> {
        chases(engine, |turn| {
            let Some(played) = self.get(engine.rules(), turn) else {
                return Vec::new();
            };
            let scoring = played.scoring();
            played
                .totals()
                .map(|(total, chance)| (total, chance / scoring.max(chance)))
                .collect()
        })
    }
}

/// The chases that matter, given the totals that each opening turn can bank and how likely they are.
pub(super) fn chases(
    engine: &Engine,
    totals: impl Fn(&Scoreboard) -> Vec<(usize, f64)>,
) -> Vec<Scoreboard> {
    let rules = engine.rules();
    let mut tails = engine.tails();
    let mut chases = Vec::new();
    for turn in opening_turns(rules) {
        for (total, chance) in totals(&turn) {
            if let Successor::Turn(next) = Successor::of(rules, &turn, total)
                && next.phase != Phase::Open
                && gap(&next) <= crate::limits::LEAD as usize
                && chance * tails.at_least(gap(&next)) >= NEGLIGIBLE
            {
                chases.push(next);
            }
        }
    }
    chases
}
