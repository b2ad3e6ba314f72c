//! What a front end may do with an advisor, besides asking it.

use std::time::Duration;

use crate::advisor::{AdviceError, Advisor, Shared};
use crate::progress::Work;
use crate::rules::Rules;
use crate::solver::Halt;
use crate::turn::TurnModel;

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

    /// How long it may [solve ahead](Advisor::with_solving_ahead) for one question.
    pub fn solving_ahead(&self) -> Duration {
        self.0.budget
    }

    pub(crate) fn with_last_rounds_estimated(mut self, estimates_last_rounds: bool) -> Self {
        self.handle_mut().estimates_last_rounds = estimates_last_rounds;
        self
    }

    /// An advisor with no built-in table, for a page that fetches even the small ones when they are needed.
    pub fn without_tables(rules: Rules) -> Self {
        Self::with(Shared::new(rules, |_, _| None, Vec::new()))
    }
}
