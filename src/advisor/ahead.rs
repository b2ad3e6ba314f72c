//! Exact answers without a table, once the rest of the game is small.

use std::sync::Arc;
use std::time::Duration;

use super::{AdviceError, Advisor};
use crate::exactness::is_exact;
use crate::game::{OpenTurn, Position, Turn};
use crate::parallel::lock;
use crate::progress::Work;
use crate::solver::{CacheKey, Effort, Forecast, Halt, TurnsAhead, fewest_seconds};

/// No more turns than this are solved in a second.
const TURNS_A_SECOND: f64 = 40_000.0;
/// Whatever the budget, so many turns are better kept in a table.
const MOST_TURNS: usize = 2_000_000;
/// Each player adds at least so many last rounds, one for each lead.
const FEWEST_ROUNDS: usize = 20;
/// The products that last rounds may take for each second of the budget. This stops only a runaway.
const ROUND_ALLOWANCE: f64 = 5e10;

impl Advisor {
    /// The same advisor, which with no table solves just the turns that lie ahead of a position, if that should
    /// take no longer than `budget`. It keeps them, so a game becomes exact as it nears its end, and stays so.
    /// A budget of zero, which an advisor starts with, turns this off.
    ///
    /// ```
    /// use std::time::Duration;
    /// use zombie_dice::Advisor;
    ///
    /// let advisor = Advisor::default();
    /// let position = advisor.position("11,10,12,10,11 brains=gg shotguns=r")?;
    /// assert!(!advisor.decide(&position)?.is_exact());
    /// assert!(advisor.with_solving_ahead(Duration::from_secs(5)).decide(&position)?.is_exact());
    /// # Ok::<(), zombie_dice::Error>(())
    /// ```
    #[must_use]
    pub fn with_solving_ahead(mut self, budget: Duration) -> Self {
        self.handle_mut().budget = budget;
        self
    }

    /// Whether the rest of the game is solved already, or is within the budget.
    pub(crate) fn can_see_ahead(&self, position: &Position) -> bool {
        if self.0.budget.is_zero() {
            return false;
        }
        let Turn::Open(turn) = position.board().turn(self.rules()) else {
            return false;
        };
        let solved = self.solved_ahead(turn.scores.len());
        solved.has(&turn)
            || self
                .seconds_ahead(&solved, &turn)
                .is_some_and(|seconds| seconds <= self.0.budget.as_secs_f64())
    }

    /// How long the rest of the game should take. It is infinite if a glance shows that it is far beyond the budget.
    fn seconds_ahead(&self, solved: &TurnsAhead, turn: &OpenTurn) -> Option<f64> {
        let budget = self.0.budget.as_secs_f64();
        let players = turn.scores.len();
        let engine = self.informed_engine(players).ok()?;
        let seconds =
            engine
                .cache
                .get_or(&CacheKey::SecondsAhead(turn.clone(), self.0.budget), || {
                    let most = MOST_TURNS.min((budget * TURNS_A_SECOND) as usize);
                    let Some(missing) = solved.missing(self.rules(), turn, most) else {
                        return Ok((f64::INFINITY, 0));
                    };
                    // A forecast takes a sweep, so a bound that takes none comes first.
                    let turns = missing.len() + FEWEST_ROUNDS * players;
                    let mut seconds = fewest_seconds(engine, turns as f64);
                    if seconds <= budget {
                        seconds = Forecast::of_turns(engine, &missing).seconds();
                    }
                    Ok::<_, ()>((seconds, 0))
                });
        seconds.ok().as_deref().copied()
    }

    fn solved_ahead(&self, players: usize) -> Arc<TurnsAhead> {
        let mut by_players = lock(&self.0.shared.solved_ahead);
        by_players.entry(players).or_default().clone()
    }

    /// Solved turns that include this one, unless its last rounds turn out too large to solve exactly.
    pub(super) fn turns_ahead(
        &self,
        turn: &OpenTurn,
    ) -> Result<Option<Arc<TurnsAhead>>, AdviceError> {
        let engine = self.engine()?;
        let players = turn.scores.len();
        let solved = self.solved_ahead(players);
        let Some(missing) = solved.missing(self.rules(), turn, MOST_TURNS) else {
            return Ok(None);
        };
        if missing.is_empty() {
            return Ok(Some(solved));
        }

        let mut report = |progress| self.watcher().pass_on(progress);
        let allowance = ROUND_ALLOWANCE * self.0.budget.as_secs_f64();
        let mut effort = Effort::observed(Work::Solving, &mut report).within(allowance);
        match solved.with(engine, missing, &mut effort) {
            Ok(more) if players == 2 || is_exact(more.error_bound(), players) => {
                let more = Arc::new(more);
                lock(&self.0.shared.solved_ahead).insert(players, more.clone());
                Ok(Some(more))
            }
            Ok(_) | Err(Halt::TooLong) => {
                // So that it is not tried again.
                let key = CacheKey::SecondsAhead(turn.clone(), self.0.budget);
                engine.cache.insert(vec![(key, Arc::new(f64::INFINITY), 0)]);
                Ok(None)
            }
            Err(halt) => Err(halt.into()),
        }
    }
}
