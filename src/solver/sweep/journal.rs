//! The batches that a computation has solved since it last kept its state.
//!
//! If time runs out, the next attempt poses the same batches again, and finds their results here. So a computation
//! needs no state of its own for what it does between its sweeps.

use super::{Decisions, Problem, Swept};
use crate::solver::keeping::{Footprint, Inputs, Timer};

/// With no timer it notes nothing.
#[derive(Default)]
pub(crate) struct Journal<'a> {
    pub(crate) timer: Option<Timer<'a>>,
    pub(crate) is_cancelled: bool,
    batches: Vec<(Inputs, Vec<Swept>)>,
}

impl Footprint for Vec<Swept> {
    fn bytes(&self) -> usize {
        let own = |swept: &Swept| {
            let decisions = swept.decisions.as_ref().map_or(0, Decisions::bytes);
            size_of_val(swept) + size_of_val(&swept.banked[..]) + decisions
        };
        self.iter().map(own).sum()
    }
}

impl Journal<'_> {
    /// The results of a batch that an earlier attempt solved.
    pub(super) fn recall(&self, batch: &[Problem]) -> Option<Vec<Swept>> {
        let store = self.timer?.unfinished;
        store.take(&Inputs::of::<Vec<Swept>>(batch))
    }

    pub(super) fn note(&mut self, batch: &[Problem], swept: &[Swept]) {
        if self.timer.is_some() {
            let inputs = Inputs::of::<Vec<Swept>>(batch);
            self.batches.push((inputs, swept.to_vec()));
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.batches.len()
    }

    /// Forgets all but the first so many batches.
    pub(crate) fn truncate(&mut self, length: usize) {
        self.batches.truncate(length);
    }
}

impl Drop for Journal<'_> {
    fn drop(&mut self) {
        if let Some(timer) = self
            .timer
            .filter(|timer| self.is_cancelled || timer.check().is_err())
        {
            for (inputs, swept) in self.batches.drain(..) {
                timer.unfinished.keep(inputs, swept);
            }
        }
    }
}
