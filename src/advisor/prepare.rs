//! Work that is done in advance, and the limit on what an advisor keeps.

use super::ahead::first_turn_of_two;
use super::{AdviceError, Advisor};
use crate::game::PositionError;
use crate::game::scores::scoreboard::Scoreboard;
use crate::limits;
use crate::progress::Work;
use crate::solver::control::effort::Effort;
use crate::solver::control::halt::Halt;
use crate::turn::{SLOTTED_TOTALS, TurnModel};

/// The widest gap between two scores that is prepared for. It is twice the usual target, which few games exceed. A
/// wider gap is worked out when it comes.
const USUAL_GAP: usize = 26;

impl Advisor {
    /// Works out the graph of a turn now, with [progress](Advisor::with_progress), and keeps it for everything
    /// that uses these rules. Otherwise the first position does so, which takes seconds for the largest house rules.
    ///
    /// # Errors
    /// If the rules allow no game, or it is cancelled.
    pub fn prepare(&self) -> Result<(), AdviceError> {
        let mut report = |done| Ok::<_, Halt>(self.watcher().report(Work::Preparing, done)?);
        let _held_for_the_engine = TurnModel::shared_with(self.rules(), &mut report)?;
        self.engine()?;
        Ok(())
    }

    /// Does in advance what the first questions about a game of so many players would: the graph of a turn, the
    /// positions that play reaches, any table, and all that the estimate needs. That takes up to a few seconds, whatever
    /// the time limit, and is then kept for good. Call it once for each number of players.
    ///
    /// # Errors
    /// If the rules allow no game for so many, the work does not fit the [memory limit](Advisor::with_memory_limit), or
    /// it is cancelled.
    pub fn prepare_for(&self, players: usize) -> Result<(), AdviceError> {
        if !(2..=limits::PLAYERS).contains(&players) {
            return Err(PositionError::Players(players).into());
        }
        Scoreboard::new(self.rules(), &vec![0; players], Some(1), None)?;
        self.prepare()?;

        let engine = self.informed_engine(players)?;
        let effort = &mut Effort::watched(Work::Preparing, self.watcher());
        engine.prepare_tails(USUAL_GAP, SLOTTED_TOTALS, effort)?;
        if let Err(bytes) = engine.prepare_estimate(players, effort)? {
            return Err(AdviceError::MemoryLimit {
                needed: bytes as u64,
                room: engine.memory.cache as u64,
            });
        }

        let graph = engine.graph();
        graph.prepare_reached();
        if !graph.is_large() {
            graph.slots_below(SLOTTED_TOTALS);
        }
        if players == 2
            && self.table(players).is_none()
            && let Some(whole_game) = self.extension_for(&first_turn_of_two())?
        {
            self.solve_ahead(whole_game)?;
        }
        Ok(())
    }

    /// An advisor that keeps at most so many bytes from one question to the next: its results, the memory that it sweeps
    /// in, the turns that it has solved ahead, unfinished work, and what it has [prepared](Advisor::prepare_for). Its
    /// clones share the limit. Set it before preparing, since prepared work that does not fit is dropped.
    ///
    /// A question may need more while it is being answered. Tables and the graph of a turn are not counted, since every
    /// advisor for the same rules shares them.
    ///
    /// The default is 224 MiB for the base game, and more for rules whose sweeps are large. Most of that is only ever
    /// used with a time limit or by solving ahead. [`Advisor::memory_limit`] tells it.
    #[must_use]
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        let given = self.0.shared.given.clone();
        self.starting_afresh(
            given,
            Some(usize::try_from(bytes).unwrap_or(usize::MAX / 2)),
        )
    }

    /// The most bytes that it [keeps](Advisor::with_memory_limit).
    ///
    /// # Errors
    /// If the rules allow no game.
    pub fn memory_limit(&self) -> Result<u64, AdviceError> {
        Ok(self.engine()?.memory.limit() as u64)
    }

    /// Whether the advisor's [memory limit](Advisor::with_memory_limit) is the default.
    pub fn has_the_usual_memory_limit(&self) -> bool {
        self.0.shared.memory_limit.is_none()
    }
}
