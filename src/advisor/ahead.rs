//! Exact answers without a table, where the rest of the game is small.

use std::sync::Arc;

use super::budget::{A_QUICK_SOLVE, nominal_seconds, work_of_rounds_ahead};
use super::{AdviceError, Advisor};
use crate::exactness::is_exact;
use crate::game::scores::ending::{OpenTurn, Scores};
use crate::parallel::lock;
use crate::progress::Work;
use crate::solver::control::effort::Effort;
use crate::solver::control::halt::Halt;
use crate::solver::forecast::{Forecast, least_work};
use crate::solver::keeping::CacheKey;
use crate::solver::open::TurnsAhead;

/// Each player adds at least so many last rounds to a solve, one for each lead. It serves only for a quick lower bound
/// on the work. The value is chosen by judgement.
const FEWEST_ROUNDS: usize = 20;

/// The turn from which to solve the rest of the game, and the nominal seconds that this should take.
pub(crate) struct Extension {
    from: OpenTurn,
    pub(crate) seconds: f64,
}

/// What is known of the nominal seconds that the rest of the game takes from one turn.
#[derive(Clone, Copy)]
struct SecondsAhead {
    seconds: f64,
    /// Whether the forecast is sure to count all the work. Otherwise it may have stopped once it was over a budget.
    is_complete: bool,
}

impl SecondsAhead {
    const ENDLESS: Self = Self {
        seconds: f64::INFINITY,
        is_complete: true,
    };
}

impl Advisor {
    /// What to solve for an exact answer in an open turn, if that is within the budget.
    ///
    /// A quick game of two is solved whole, so that no answer depends on which questions came before it. But if that is
    /// beyond the advisor's own budget for solving ahead and the rest of the game is not, then just the rest is solved.
    pub(super) fn extension_for(&self, turn: &OpenTurn) -> Result<Option<Extension>, AdviceError> {
        let players = turn.scores.len();
        let own_budget = self.0.budget.for_turns_ahead(players);
        let whole_game = &first_turn_of_two();
        let choices = match players {
            2 if self.solved_ahead(players).has(turn) => &[(turn, 0.0)][..],
            2 => &[
                (whole_game, own_budget),
                (turn, own_budget),
                (whole_game, A_QUICK_SOLVE),
            ],
            _ if own_budget > 0.0 => &[(turn, own_budget)],
            _ => &[],
        };
        let mut extensions = choices
            .iter()
            .map(|&(from, seconds)| self.extension_within(from, seconds));
        extensions.find_map(Result::transpose).transpose()
    }

    /// The extension that solves the rest of the game from a turn, if what is not solved yet should take at most so
    /// many nominal seconds.
    pub(crate) fn extension_within(
        &self,
        from: &OpenTurn,
        most_seconds: f64,
    ) -> Result<Option<Extension>, AdviceError> {
        let players = from.scores.len();
        let solved = self.solved_ahead(players);
        let within = |seconds: f64| {
            let from = from.clone();
            (seconds <= most_seconds).then_some(Extension { from, seconds })
        };
        if solved.has(from) {
            return Ok(within(0.0));
        }

        // A forecast takes a search and a sweep, so bounds that take neither come first.
        let engine = self.informed_engine(players)?;
        let turns = solved.fewest_missing(self.rules(), from);
        let least = least_work(engine, turns + (FEWEST_ROUNDS * players) as f64);
        let most_turns = self.most_turns_ahead(players)?;
        if turns > most_turns as f64 || nominal_seconds(&least) > most_seconds {
            return Ok(None);
        }
        let key = CacheKey::SecondsAhead(from.clone());
        if let Some(known) = engine.cache.get::<SecondsAhead>(&key)
            && (known.is_complete || known.seconds > most_seconds)
        {
            return Ok(within(known.seconds));
        }

        let effort = &mut self.effort();
        self.prepare_tails(self.rules().target() as usize, 0)?;
        let too_much = |forecast: &Forecast| nominal_seconds(forecast) > most_seconds;
        let found = match solved.missing(self.rules(), from, most_turns, effort)? {
            None => SecondsAhead::ENDLESS,
            Some(_) if *from == first_turn_of_two() => SecondsAhead {
                seconds: nominal_seconds(&Forecast::of_a_game(engine, 2, false, effort)?.0),
                is_complete: true,
            },
            Some(missing) => {
                let forecast = Forecast::of_turns(engine, &missing, too_much, effort)?;
                SecondsAhead {
                    seconds: nominal_seconds(&forecast),
                    is_complete: !too_much(&forecast),
                }
            }
        };
        engine.cache.insert(vec![(key, Arc::new(found), 0)]);
        Ok(within(found.seconds))
    }

    /// Solves an extension, and returns all the turns that are then solved. Returns `None` if its last rounds turn out
    /// too large to solve exactly.
    pub(crate) fn solve_ahead(
        &self,
        Extension { from, seconds }: Extension,
    ) -> Result<Option<Arc<TurnsAhead>>, AdviceError> {
        let engine = self.engine()?;
        let players = from.scores.len();
        if self.solved_ahead(players).has(&from) {
            return Ok(Some(self.solved_ahead(players)));
        }

        let mut report = |progress| self.watcher().pass_on(progress);
        let effort = Effort::observed(Work::Solving, &mut report).timed(self.timer());
        let effort = &mut effort.within(work_of_rounds_ahead(seconds));
        let solved = self.solved_ahead(players);
        match solved.extended(engine, &from, self.most_turns_ahead(players)?, effort) {
            Ok(more) if players == 2 || is_exact(more.error_bound(), players) => {
                let more = Arc::new(more);
                self.keep_turns_ahead(players, &more, engine.memory.turns_ahead);
                Ok(Some(more))
            }
            Ok(_) | Err(Halt::TooLong) => {
                // An endless forecast keeps this extension from being tried again.
                let key = CacheKey::SecondsAhead(from);
                engine
                    .cache
                    .insert(vec![(key, Arc::new(SecondsAhead::ENDLESS), 0)]);
                Ok(None)
            }
            Err(halt) => Err(halt.into()),
        }
    }

    fn solved_ahead(&self, players: usize) -> Arc<TurnsAhead> {
        let mut by_players = lock(&self.0.shared.solved_ahead);
        by_players.entry(players).or_default().clone()
    }

    fn most_turns_ahead(&self, players: usize) -> Result<usize, AdviceError> {
        Ok(self.engine()?.memory.turns_ahead / TurnsAhead::most_bytes_a_turn(players))
    }

    /// Keeps some solved turns for later questions, within `most_bytes`. Solved turns rest on each other, so those of
    /// one number of players can only be dropped together.
    fn keep_turns_ahead(&self, players: usize, turns: &Arc<TurnsAhead>, most_bytes: usize) {
        let mut by_players = lock(&self.0.shared.solved_ahead);
        by_players.remove(&players);
        if turns.bytes() > most_bytes {
            return;
        }
        let of_others: usize = by_players.values().map(|others| others.bytes()).sum();
        if of_others + turns.bytes() > most_bytes {
            by_players.clear();
        }
        by_players.insert(players, turns.clone());
    }
}

pub(super) fn first_turn_of_two() -> OpenTurn {
    OpenTurn {
        seat: 0,
        scores: Scores::from_elem(0, 2),
    }
}
