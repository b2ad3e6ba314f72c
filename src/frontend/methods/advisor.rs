//! What a front end may do with an advisor, besides asking it.

use std::time::Duration;

use crate::advisor::{Advisor, Shared};
use crate::rules::Rules;

impl Advisor {
    /// How long it may [solve ahead](Advisor::with_solving_ahead) for one question.
    pub fn solving_ahead(&self) -> Duration {
        self.0.budget.solving_ahead
    }

    /// An advisor with no built-in table, for a page that fetches even the small ones when they are needed.
    pub fn without_tables(rules: Rules) -> Self {
        Self::with(Shared::new(rules, |_, _| None, Vec::new()))
    }
}
