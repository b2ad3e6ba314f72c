//! Telling the time, for an advisor with a time limit. Nothing else in the library reads a clock.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

/// The caller's clock, or else the system's.
#[derive(Clone, Default)]
pub(crate) struct Clock(Option<Arc<dyn Fn() -> Duration + Send + Sync>>);

/// A moment by a clock.
#[derive(Clone)]
pub(crate) struct Deadline {
    pub(crate) clock: Clock,
    pub(crate) at: Duration,
}

impl Clock {
    pub(crate) fn new(now: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(now)))
    }

    /// The time since some fixed moment, unless there is no clock.
    pub(crate) fn now(&self) -> Option<Duration> {
        static FIRST_READING: OnceLock<Instant> = OnceLock::new();
        match &self.0 {
            Some(now) => Some(now()),
            // On this target, reading the system's clock panics.
            None if cfg!(all(target_family = "wasm", target_os = "unknown")) => None,
            None => Some(FIRST_READING.get_or_init(Instant::now).elapsed()),
        }
    }
}

impl Deadline {
    pub(crate) fn has_passed(&self) -> bool {
        self.clock.now() >= Some(self.at)
    }
}
