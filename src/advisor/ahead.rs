//! Exact answers without a table, once the rest of the game is small.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{AdviceError, Advisor, Handle};
use crate::exactness::is_exact;
use crate::game::{OpenTurn, Position, Turn};
use crate::parallel::lock;
use crate::progress::Work;
use crate::solver::{Effort, Forecast, Halt, TurnsAhead, fewest_seconds};

/// No more turns than this are solved in a second.
const TURNS_A_SECOND: f64 = 40_000.0;
/// Whatever the budget, so many turns are better kept in a table.
const MOST_TURNS: usize = 2_000_000;
/// Each player adds at least so many last rounds, one for each lead.
const FEWEST_ROUNDS: usize = 20;
const MOST_VERDICTS: usize = 4_096;
/// The edges that last rounds may sweep for each second of the budget. This stops only a runaway.
const ROUND_ALLOWANCE: f64 = 1.43e11;

#[derive(Default)]
pub(super) struct Foresight(Mutex<Known>);

#[derive(Default)]
struct Known {
    /// By number of players.
    solved: FxHashMap<usize, Arc<TurnsAhead>>,
    /// How long the rest of the game was forecast to take, from turns that were asked about.
    seconds: FxHashMap<OpenTurn, f64>,
    /// Those from which it was tried, and was not exact or took too long.
    failed: FxHashSet<OpenTurn>,
}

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
    pub fn with_solving_ahead(self, budget: Duration) -> Self {
        Self(Arc::new(Handle { budget, ..Handle::clone(&self.0) }))
    }

    /// How long it may [solve ahead](Advisor::with_solving_ahead) for one question.
    pub fn solving_ahead(&self) -> Duration {
        self.0.budget
    }

    /// Whether the rest of the game is solved already, or is within the budget.
    pub(crate) fn can_see_ahead(&self, position: &Position) -> bool {
        let budget = self.0.budget.as_secs_f64();
        let Some(Turn::Open(turn)) = (budget > 0.0).then(|| position.board().turn(self.rules())) else {
            return false;
        };
        let solved = self.solved_ahead(turn.scores.len());
        if solved.has(&turn) {
            return true;
        }
        let known = || lock(&self.0.shared.foresight.0);
        if known().failed.contains(&turn) {
            return false;
        }
        if let Some(&seconds) = known().seconds.get(&turn) {
            return seconds <= budget;
        }
        let most = ((budget * TURNS_A_SECOND) as usize).min(MOST_TURNS);
        let Some(missing) = solved.missing(self.rules(), &turn, most) else { return false };
        let Ok(engine) = self.informed_engine(turn.scores.len()) else { return false };
        // A forecast needs the whole graph.
        let fewest =
            fewest_seconds(engine.graph(), (missing.len() + FEWEST_ROUNDS * turn.scores.len()) as f64);
        let seconds = if fewest > budget { fewest } else { Forecast::of_turns(engine, &missing).seconds() };
        let mut known = known();
        if known.seconds.len() == MOST_VERDICTS {
            known.seconds.clear();
        }
        known.seconds.insert(turn, seconds);
        seconds <= budget
    }

    fn solved_ahead(&self, players: usize) -> Arc<TurnsAhead> {
        lock(&self.0.shared.foresight.0).solved.entry(players).or_default().clone()
    }

    /// Solved turns that include this one, unless its last rounds turn out too large to solve exactly.
    pub(super) fn turns_ahead(&self, turn: &OpenTurn) -> Result<Option<Arc<TurnsAhead>>, AdviceError> {
        let (players, engine) = (turn.scores.len(), self.engine()?);
        let solved = self.solved_ahead(players);
        let Some(missing) = solved.missing(self.rules(), turn, MOST_TURNS) else { return Ok(None) };
        if missing.is_empty() {
            return Ok(Some(solved));
        }
        let mut report = |progress: crate::progress::Progress| self.watcher().pass_on(progress);
        let mut effort = Effort::observed(Work::Solving, &mut report)
            .within(ROUND_ALLOWANCE * self.0.budget.as_secs_f64());
        let more = match solved.with(engine, missing, &mut effort) {
            Err(Halt::TooLong) => None,
            more => {
                Some(Arc::new(more?)).filter(|more| players == 2 || is_exact(more.error_bound(), players))
            }
        };
        let mut known = lock(&self.0.shared.foresight.0);
        match &more {
            Some(more) => _ = known.solved.insert(players, more.clone()),
            None => _ = known.failed.insert(turn.clone()),
        }
        Ok(more)
    }
}
