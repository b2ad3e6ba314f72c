//! A stable name for the cause of each error, for a program in another language to branch on.

use crate::advisor::AdviceError;
use crate::compact::CompactError;
use crate::error::Error;
use crate::game::PositionError;
use crate::strategy::StrategyError;
use crate::table::SolveError;
use crate::words::keywords;

keywords! {
    /// What an [`Error`] is about. A message may be reworded in a later version, but its code stays the same.
    ErrorCode, "error code" {
        /// The rules are wrong, or allow no game.
        Rules = "rules",
        /// A position cannot be read, or no play reaches it.
        Position = "position",
        /// A strategy cannot be made or played.
        Strategy = "strategy",
        /// A table is damaged, wrong, or for other rules.
        Table = "table",
        /// Only an exact answer would do, and there is none.
        NotExact = "not-exact",
        /// The work would take too much memory, or too long to start unasked.
        TooLarge = "too-large",
        /// The time limit ran out.
        OutOfTime = "out-of-time",
        /// Any other cause, which the message names.
        Other = "other",
    }
}

impl ErrorCode {
    /// The code of an error. An error that only passes another on has the code of that other.
    pub fn of(error: &Error) -> Self {
        match error {
            Error::Rules(_) | Error::InRulesFile { .. } | Error::Unplayable(_) => Self::Rules,
            Error::Position(cause) => Self::of_position_error(cause),
            Error::Advice(cause)
            | Error::Strategy(StrategyError::Advice(cause))
            | Error::Compact(CompactError::Advice(cause)) => Self::of_advice_error(cause),
            Error::Strategy(_) | Error::InStrategyFile { .. } => Self::Strategy,
            Error::NoOptimalPlay(cause) => Self::of(cause),
            Error::Table(_) | Error::Verify(_) => Self::Table,
            Error::Solve(SolveError::Unplayable(_)) => Self::Rules,
            Error::Solve(SolveError::Players(_)) => Self::Position,
            Error::Solve(SolveError::TooLarge { .. })
            | Error::TurnTooLarge { .. }
            | Error::SolveTooLarge { .. }
            | Error::SolveTooSlow { .. } => Self::TooLarge,
            _ => Self::Other,
        }
    }

    fn of_position_error(error: &PositionError) -> Self {
        match error {
            PositionError::Unplayable(_) => Self::Rules,
            _ => Self::Position,
        }
    }

    fn of_advice_error(error: &AdviceError) -> Self {
        match error {
            AdviceError::Position(cause) => Self::of_position_error(cause),
            AdviceError::OtherRules { .. } => Self::Position,
            AdviceError::NoTable { .. }
            | AdviceError::RoundTooLarge
            | AdviceError::NotExact { .. } => Self::NotExact,
            AdviceError::OutOfTime => Self::OutOfTime,
            AdviceError::MemoryLimit { .. } => Self::TooLarge,
            AdviceError::NoClock | AdviceError::Cancelled => Self::Other,
        }
    }
}
