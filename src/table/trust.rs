//! How far a table's own bound is believed.
//!
//! Revision 1 of the solver cut very long turns short, and left that and rounding out of its bound. So a table of
//! that revision promises nothing until it has passed today's check.

use super::{Solver, Table};
use crate::parallel::on_this_thread;

const FIRST_TRUSTED_REVISION: u32 = 2;
/// A check that should take longer is not started unasked.
const QUICK_CHECK_SECONDS: f64 = 10.0;

impl Table {
    /// `None` if nothing that it holds can be relied on.
    #[inline]
    pub(crate) fn proven_bound(&self) -> Option<f64> {
        if self.0.revision >= FIRST_TRUSTED_REVISION {
            Some(self.0.stated_bound)
        } else {
            self.checked_bound()
        }
    }

    #[cold]
    fn checked_bound(&self) -> Option<f64> {
        let trust = &self.0.trust;
        if trust.checked_bound.get().is_none() {
            // A thread that shared this work out could be handed a job that waits for it.
            trust
                .quick_check
                .get_or_init(|| on_this_thread(|| self.check_if_quick()));
        }
        trust.checked_bound.get().copied()
    }

    fn check_if_quick(&self) {
        let Ok(solver) = Solver::new(self.rules(), self.players()) else {
            return;
        };
        if solver.fewest_seconds() < QUICK_CHECK_SECONDS
            && solver.cost().seconds < QUICK_CHECK_SECONDS
        {
            // Passing is noted in the table, and failing leaves it as it is.
            _ = self.verify();
        }
    }
}
