//! The three ways in which the library is called: at once, on threads of its own, or beside a Python strategy.
//!
//! No thread outlives its work, and rayon's global pool is never started, so a forked process lacks nothing.
//! Advisors outlive a call, so they all report to [`report`], which looks up what its thread is doing.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use zombie_dice::advisor::AdviceError;
use zombie_dice::frontend::{Notice, on_this_thread};
use zombie_dice::progress::{Progress, Work};

use crate::errors::Outcome;
use crate::shutdown::LongCall;
use crate::watch::{Attendant, MakeMeter, Watch};

/// Work that takes longer than this is worth starting threads and releasing the GIL for.
const MOMENT: Duration = Duration::from_millis(2);
const TICK: Duration = Duration::from_millis(20);
/// Cancelled work that has not ended by then is left to end by itself.
const GRACE: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, PartialEq)]
enum Hurry {
    None,
    /// Most answers are looked up, and those need no clock.
    NotYetWorking,
    Until(Instant),
    GivenUp,
}

/// Work on the Python thread itself, which has to attend to it in between.
struct Beside {
    watch: Watch,
    attendant: RefCell<Attendant>,
    due: Cell<Instant>,
}

thread_local! {
    static HURRY: Cell<Hurry> = const { Cell::new(Hurry::None) };
    static WATCH: RefCell<Option<Arc<Watch>>> = const { RefCell::new(None) };
    static BESIDE: RefCell<Option<Rc<Beside>>> = const { RefCell::new(None) };
}

/// The progress callback of every advisor.
pub fn report(progress: Progress) -> ControlFlow<()> {
    store(progress.work, progress.done, false)
}

/// The callback of a job whose progress is shown in place of that of the questions it asks.
pub fn follow(progress: Progress) -> ControlFlow<()> {
    store(progress.work, progress.done, true)
}

/// The same, for a job that asks about many positions.
pub fn follow_rows(done: usize, rows: usize) -> Outcome<()> {
    let flow = store(Work::Advising, done as f64 / rows.max(1) as f64, true);
    Ok(flow.continue_value().ok_or(AdviceError::Cancelled)?)
}

#[inline]
fn store(work: Work, done: f64, is_the_whole_job: bool) -> ControlFlow<()> {
    let stored =
        WATCH.with_borrow(|watch| Some(watch.as_ref()?.store(work, done, is_the_whole_job)));
    stored.unwrap_or_else(|| store_on_a_python_thread(work, done, is_the_whole_job))
}

fn store_on_a_python_thread(work: Work, done: f64, is_the_whole_job: bool) -> ControlFlow<()> {
    let now = Instant::now();
    match HURRY.get() {
        Hurry::NotYetWorking => HURRY.set(Hurry::Until(now + MOMENT)),
        Hurry::Until(deadline) if now < deadline => {}
        Hurry::Until(_) | Hurry::GivenUp => {
            HURRY.set(Hurry::GivenUp);
            return ControlFlow::Break(());
        }
        Hurry::None => {
            let Some(beside) = BESIDE.with_borrow(Option::clone) else {
                return ControlFlow::Continue(());
            };
            if now >= beside.due.get() {
                beside.due.set(now + TICK);
                Python::attach(|py| {
                    py.detach(|| ());
                    beside.attendant.borrow_mut().attend(py, &beside.watch);
                });
            }
            return beside.watch.store(work, done, is_the_whole_job);
        }
    }
    ControlFlow::Continue(())
}

/// Where the host's notices go. They are logged by the Python thread.
pub fn notify(notice: &Notice) {
    WATCH.with_borrow(|watch| watch.iter().for_each(|watch| watch.notify(notice)));
}

/// Tries `job` here with the GIL held, and gives it up if it takes more than a moment.
#[inline]
pub fn at_once<T>(job: impl FnOnce() -> T) -> Option<T> {
    HURRY.set(Hurry::NotYetWorking);
    let outcome = on_this_thread(job);
    (HURRY.replace(Hurry::None) != Hurry::GivenUp).then_some(outcome)
}

/// Does `job` on every core with the GIL released. Ctrl-C ends the wait even while the job reports nothing.
pub fn on_threads<T: Send + 'static>(
    py: Python<'_>,
    make_meter: MakeMeter,
    job: impl FnOnce() -> Outcome<T> + Send + 'static,
) -> Outcome<T> {
    let _call = LongCall::begin()?;
    let watch = Arc::new(Watch::default());
    let (sender, mut receiver) = mpsc::channel();
    let threads = start_threads(&watch, move || _ = sender.send(job()))?;
    let mut attendant = Attendant::new(make_meter);
    let received = loop {
        let patience = if attendant.is_interrupted() {
            GRACE
        } else {
            TICK
        };
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(patience)) {
            Err(RecvTimeoutError::Timeout) if attendant.is_interrupted() => break None,
            Err(RecvTimeoutError::Timeout) => attendant.attend(py, &watch),
            ended => {
                py.detach(|| threads.into_iter().for_each(|thread| _ = thread.join()));
                break ended.ok();
            }
        }
    };
    attendant.finish(py, &watch, matches!(received, Some(Ok(_))))?;
    received.ok_or_else(|| PyRuntimeError::new_err("the solver has a bug, and could not finish"))?
}

fn start_threads(
    watch: &Arc<Watch>,
    job: impl FnOnce() + Send + 'static,
) -> PyResult<Vec<JoinHandle<()>>> {
    let watch = watch.clone();
    let mut threads = Vec::new();
    let pool = rayon::ThreadPoolBuilder::new()
        .start_handler(move |_| WATCH.set(Some(watch.clone())))
        // Without a handler, a panic would abort the interpreter.
        .panic_handler(drop)
        .spawn_handler(|worker| {
            thread::Builder::new()
                .spawn(|| worker.run())
                .map(|new| threads.push(new))
        })
        .build();
    pool.map_err(|cause| PyOSError::new_err(format!("cannot start a thread: {cause}")))?
        .spawn(job);
    Ok(threads)
}

/// Does a `job` that calls Python on this thread alone. It keeps the GIL, since taking it back for each of millions
/// of calls would be slow, but lets other threads have their turns.
pub fn beside_python<T>(
    py: Python<'_>,
    make_meter: MakeMeter,
    job: impl FnOnce() -> Outcome<T>,
) -> Outcome<T> {
    let _call = LongCall::begin()?;
    let attendant = Attendant::new(make_meter).into();
    let due = (Instant::now() + TICK).into();
    let beside = Rc::new(Beside {
        watch: Watch::default(),
        attendant,
        due,
    });
    let outer = BESIDE.take();
    BESIDE.set(Some(beside.clone()));
    let outcome = on_this_thread(job);
    BESIDE.set(outer);
    beside
        .attendant
        .borrow_mut()
        .finish(py, &beside.watch, outcome.is_ok())?;
    outcome
}
