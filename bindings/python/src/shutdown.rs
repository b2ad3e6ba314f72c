//! Getting other threads out of the library before the interpreter shuts down.
//!
//! Python ends a daemon thread wherever it next asks for the GIL. If that is in Python code that Rust has called,
//! the whole process aborts. So at exit, long work in other threads raises `SystemExit`, which ends a thread quietly.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::exceptions::PySystemExit;
use pyo3::prelude::*;

/// A caller's own function may never return, and must not keep the process alive.
const PATIENCE: Duration = Duration::from_secs(2);

static EXITING_THREAD: OnceLock<ThreadId> = OnceLock::new();
static CALLS_UNDER_WAY: AtomicUsize = AtomicUsize::new(0);

/// Held for as long as a call may run Python code.
pub struct LongCall(());

impl LongCall {
    pub fn begin() -> PyResult<Self> {
        check()?;
        CALLS_UNDER_WAY.fetch_add(1, SeqCst);
        Ok(Self(()))
    }
}

impl Drop for LongCall {
    fn drop(&mut self) {
        CALLS_UNDER_WAY.fetch_sub(1, SeqCst);
    }
}

/// Raises `SystemExit` if another thread is shutting the interpreter down.
#[inline]
pub fn check() -> PyResult<()> {
    match EXITING_THREAD.get() {
        Some(&exiting) if exiting != thread::current().id() => Err(PySystemExit::new_err(())),
        _ => Ok(()),
    }
}

/// For `atexit`.
#[pyfunction]
pub fn end_long_calls(py: Python<'_>) {
    EXITING_THREAD.get_or_init(|| thread::current().id());
    let deadline = Instant::now() + PATIENCE;
    py.detach(|| {
        while CALLS_UNDER_WAY.load(SeqCst) > 0 && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
    });
}
