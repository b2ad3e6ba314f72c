//! What long work and the Python thread that waits for it tell each other.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use zombie_dice::frontend::Notice;
use zombie_dice::progress::Work;

use crate::shutdown;

const STEPS: usize = 1_000;

/// Makes the object that is shown a piece of work's progress: it has `show(work, done)` and `close()`.
pub type MakeMeter<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

#[derive(Default)]
pub struct Watch {
    cancelled: AtomicBool,
    /// A place in [`Work::ALL`], from 1, or 0 before any work has reported.
    work: AtomicUsize,
    steps_done: AtomicUsize,
    /// Set once one job reports for all the smaller ones within it.
    follows_one_job: AtomicBool,
    notices: Mutex<Vec<Notice>>,
}

impl Watch {
    /// Writing only what has changed keeps threads that report very often from slowing each other.
    #[inline]
    pub fn store(&self, work: Work, done: f64, is_the_whole_job: bool) -> ControlFlow<()> {
        // An evaluation asks many questions, and their progress would hide its own.
        let is_a_detail = work == Work::Advising && self.work() == Some(Work::Evaluating);
        let follows_one_job = self.follows_one_job.load(Relaxed);
        if is_the_whole_job && !follows_one_job {
            self.follows_one_job.store(true, Relaxed);
        }
        if is_the_whole_job || !(follows_one_job || is_a_detail) {
            let steps = (done * STEPS as f64) as usize;
            for (cell, value) in [(&self.work, work as usize + 1), (&self.steps_done, steps)] {
                if cell.load(Relaxed) != value {
                    cell.store(value, Relaxed);
                }
            }
        }
        if self.cancelled.load(Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    #[inline]
    fn work(&self) -> Option<Work> {
        Work::ALL
            .get(self.work.load(Relaxed).checked_sub(1)?)
            .copied()
    }

    pub fn notify(&self, notice: &Notice) {
        self.notices
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(notice.clone());
    }

    fn log_notices(&self, py: Python<'_>) -> PyResult<()> {
        let notices =
            std::mem::take(&mut *self.notices.lock().unwrap_or_else(PoisonError::into_inner));
        for notice in notices {
            let level = if matches!(notice, Notice::StoreFailed(_)) {
                "warning"
            } else {
                "info"
            };
            let logger = py
                .import("logging")?
                .call_method1("getLogger", ("zombie_dice",))?;
            logger.call_method1(level, (zombie_dice::frontend::text::printable(notice),))?;
        }
        Ok(())
    }
}

/// The Python thread's side of a [`Watch`].
pub struct Attendant {
    make_meter: Option<Py<PyAny>>,
    meter: Option<Py<PyAny>>,
    /// Why the work is cancelled: Ctrl-C, or an exception of the meter's.
    interruption: Option<PyErr>,
}

impl Attendant {
    pub fn new(make_meter: MakeMeter) -> Self {
        Self {
            make_meter: make_meter.map(|make| make.clone().unbind()),
            meter: None,
            interruption: None,
        }
    }

    pub fn is_interrupted(&self) -> bool {
        self.interruption.is_some()
    }

    /// Runs signal handlers and shows the progress. If either raises, the work is cancelled.
    pub fn attend(&mut self, py: Python<'_>, watch: &Watch) {
        let done = watch.steps_done.load(Relaxed) as f64 / STEPS as f64;
        if !self.is_interrupted() {
            let may_go_on = shutdown::check().and_then(|()| py.check_signals());
            self.interruption = may_go_on.and_then(|()| self.show(py, watch, done)).err();
            watch.cancelled.store(self.is_interrupted(), Relaxed);
        }
    }

    fn show(&mut self, py: Python<'_>, watch: &Watch, done: f64) -> PyResult<()> {
        watch.log_notices(py)?;
        let (Some(work), Some(make_meter)) = (watch.work(), &self.make_meter) else {
            return Ok(());
        };
        let meter = self.meter.take().map_or_else(|| make_meter.call0(py), Ok)?;
        self.meter
            .insert(meter)
            .call_method1(py, "show", (work.name(), done))
            .map(drop)
    }

    /// Closes the meter, and raises any interruption.
    pub fn finish(&mut self, py: Python<'_>, watch: &Watch, has_succeeded: bool) -> PyResult<()> {
        let shown = match self.interruption.take() {
            Some(interruption) => Err(interruption),
            None if has_succeeded => self.show(py, watch, 1.0),
            None => watch.log_notices(py),
        };
        let closed = self
            .meter
            .take()
            .map_or(Ok(()), |meter| meter.call_method0(py, "close").map(drop));
        shown.and(closed)
    }
}
