//! What a front end may do with an advisor, besides asking it.

use std::time::Duration;

use crate::advisor::{AdviceError, Advisor, Shared};
use crate::progress::Work;
use crate::rules::Rules;
use crate::solver::Halt;
use crate::turn::Graph;

impl Advisor {
    /// Works out the graph of a turn now, with [progress](Advisor::with_progress), and keeps it for everything
    /// that uses these rules. Otherwise the first position does so, which takes seconds for the largest games.
    /// The large published boxes need none of it for a question, so for them this does nothing.
    ///
    /// # Errors
    /// If the rules allow no game, or it is cancelled.
    pub fn prepare(&self) -> Result<(), AdviceError> {
        let mut report = |done| Ok::<_, Halt>(self.watcher().report(Work::Preparing, done)?);
        let graph = Graph::shared_with(self.rules(), &mut report)?;
        // Nothing else holds the graph yet, so the engine must be made while this does.
        self.engine()?;
        drop(graph);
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
