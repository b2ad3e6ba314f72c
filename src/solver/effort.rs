//! Keeping a long computation answerable to its caller.

use crate::turn::Unplayable;

/// Why a computation gave up.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Halt {
    Cancelled,
    /// It would take longer than was allowed.
    TooLong,
    Unplayable(Unplayable),
}

pub(crate) struct Effort<'a> {
    /// Estimated seconds of last rounds that may still be started.
    allowance: f64,
    /// The share of the whole job that is done.
    pub(crate) done: f64,
    /// Told the share done. It returns whether to go on.
    observer: Option<&'a mut dyn FnMut(f64) -> bool>,
}

impl<'a> Effort<'a> {
    pub(crate) fn unlimited() -> Self {
        Self::within(f64::INFINITY)
    }

    pub(crate) fn within(seconds: f64) -> Self {
        Self { allowance: seconds, done: 0.0, observer: None }
    }

    pub(crate) fn observed(observer: &'a mut dyn FnMut(f64) -> bool) -> Self {
        Self { observer: Some(observer), ..Self::unlimited() }
    }

    pub(crate) fn spend(&mut self, seconds: f64) -> Result<(), Halt> {
        self.allowance -= seconds;
        if self.allowance < 0.0 { Err(Halt::TooLong) } else { Ok(()) }
    }

    pub(crate) fn check_in(&mut self) -> Result<(), Halt> {
        let done = self.done.min(1.0);
        if self.observer.as_mut().is_none_or(|observer| observer(done)) {
            Ok(())
        } else {
            Err(Halt::Cancelled)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spending_adds_up_to_the_allowance() {
        let mut effort = Effort::within(3.0);
        assert_eq!(
            [2.0, 1.0, 0.5].map(|seconds| effort.spend(seconds)),
            [Ok(()), Ok(()), Err(Halt::TooLong)]
        );
    }
}
