//! The library's errors as exceptions.

use std::io;

use pyo3::create_exception;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use zombie_dice::advisor::AdviceError;
use zombie_dice::files::FileError;
use zombie_dice::frontend::{ErrorCode, RuleField};
use zombie_dice::{CompactError, Error as Fault, record, rules, strategy, table};

create_exception!(
    zombie_dice,
    Error,
    PyValueError,
    "Bad input of any kind. Its message names the cause."
);
create_exception!(
    zombie_dice,
    RulesError,
    Error,
    "Rules are wrong, or allow no game."
);
create_exception!(
    zombie_dice,
    PositionError,
    Error,
    "A position cannot be read, or no play reaches it."
);
create_exception!(
    zombie_dice,
    PlayError,
    Error,
    "A move cannot be read, or is not possible."
);
create_exception!(
    zombie_dice,
    StrategyError,
    Error,
    "A strategy cannot be made, evaluated or played."
);
create_exception!(
    zombie_dice,
    TableError,
    Error,
    "A table is damaged, wrong, or for other rules."
);
create_exception!(
    zombie_dice,
    RecordError,
    Error,
    "A game's record or its list of players is wrong."
);
create_exception!(
    zombie_dice,
    NotExactError,
    Error,
    "Only an exact answer would do, and there is none."
);
create_exception!(
    zombie_dice,
    TooLargeError,
    Error,
    "The work would take too much memory, or too long unasked."
);

/// Lets `?` take the library's errors and Python's alike. Making one needs no GIL.
pub struct Failure(Box<Cause>);

enum Cause {
    Library(Fault),
    Python(PyErr),
}

pub type Outcome<T> = Result<T, Failure>;

macro_rules! from_library {
    ($($error:ty),+) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self(Cause::Library(error.into()).into())
            }
        }
    )+};
}
from_library!(
    Fault,
    AdviceError,
    FileError,
    zombie_dice::game::PlayError,
    zombie_dice::game::PositionError,
    record::RecordError,
    rules::RulesError,
    strategy::StrategyError,
    table::SolveError,
    table::TableError,
    table::VerifyError
);

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(Cause::Python(error).into())
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.into_exception("")
    }
}

impl Failure {
    /// Puts the file or the row at fault before the message.
    pub fn at(self, place: impl std::fmt::Display) -> Self {
        self.into_exception(&format!(
            "{}: ",
            zombie_dice::frontend::text::printable(place)
        ))
        .into()
    }

    fn into_exception(self, prefix: &str) -> PyErr {
        match *self.0 {
            Cause::Library(fault) => exception(fault, prefix),
            Cause::Python(error) => error,
        }
    }
}

fn exception(fault: Fault, prefix: &str) -> PyErr {
    let raise: fn(String) -> PyErr = match fault {
        Fault::Strategy(strategy::StrategyError::Other(own)) => {
            return own.downcast().map_or_else(
                |other| StrategyError::new_err(other.to_string()),
                |own| *own,
            );
        }
        Fault::Strategy(strategy::StrategyError::Advice(cause)) => {
            return exception(cause.into(), prefix);
        }
        Fault::Compact(CompactError::Advice(cause)) => return exception(cause.into(), prefix),
        Fault::NoOptimalPlay(cause) => {
            let what = Fault::NoOptimalPlay(Fault::NoLineUp.into());
            return exception(*cause, &format!("{prefix}{what}: "));
        }
        Fault::NoCacheFolder(cause) => return cause.into(),
        Fault::File(file)
        | Fault::Rules(rules::RulesError::File(file))
        | Fault::Record(record::RecordError::File(file))
        | Fault::Strategy(strategy::StrategyError::File(file))
        | Fault::Table(table::TableError::File(file)) => return os_error(&file),
        Fault::NotOpenPlay => PositionError::new_err,
        Fault::Play(_) => PlayError::new_err,
        Fault::Unattended(_) | Fault::SeatsDiffer { .. } | Fault::NoLineUp => {
            StrategyError::new_err
        }
        Fault::Record(_) => RecordError::new_err,
        Fault::Compact(CompactError::Sides(_)) => RulesError::new_err,
        Fault::Compact(CompactError::TooLarge | CompactError::TurnsTooLong) => {
            TooLargeError::new_err
        }
        _ => match ErrorCode::of(&fault) {
            ErrorCode::Rules => RulesError::new_err,
            ErrorCode::Position => PositionError::new_err,
            ErrorCode::Strategy => StrategyError::new_err,
            ErrorCode::Table => TableError::new_err,
            ErrorCode::NotExact | ErrorCode::OutOfTime => NotExactError::new_err,
            ErrorCode::TooLarge => TooLargeError::new_err,
            _ => Error::new_err,
        },
    };
    raise(format!("{prefix}{}", message(&fault)))
}

/// The library's own words, with any remedy put in terms of Python.
fn message(fault: &Fault) -> String {
    match fault {
        Fault::SolveTooSlow { rules, players, .. } => {
            format!(
                "{fault}; call `zombie_dice.solve({}, players={players})` first",
                in_python(rules)
            )
        }
        Fault::Advice(AdviceError::NoTable { rules, players, .. }) => format!(
            "there is no exact table for {players} players under `{rules}`; \
             call `zombie_dice.solve(advisor.rules, players={players})` first, or `advise` for an estimate"
        ),
        _ => fault.to_string(),
    }
}

/// An expression for these rules.
fn in_python(rules: &zombie_dice::Rules) -> String {
    let settings = RuleField::settings_of(rules);
    if settings
        .iter()
        .any(|(_, value)| value.starts_with(['{', '[']))
    {
        return format!("zombie_dice.Rules.from_toml({:?})", rules.to_toml());
    }
    let settings = settings.into_iter().map(|(key, value)| match key {
        "preset" => format!("'{value}'"),
        _ if value.parse::<u32>().is_ok() => format!("{key}={value}"),
        _ => format!("{key}='{value}'"),
    });
    format!(
        "zombie_dice.Rules({})",
        settings.collect::<Vec<_>>().join(", ")
    )
}

/// With a number, Python picks the subclass and fills in `errno` and `filename`. Windows's numbers are others.
fn os_error(file: &FileError) -> PyErr {
    match file.raw_os_error().filter(|_| cfg!(unix)) {
        Some(number) => {
            let cause = io::Error::from_raw_os_error(number).to_string();
            let cause = cause
                .trim_end_matches(&format!(" (os error {number})"))
                .to_owned();
            PyOSError::new_err((number, cause, file.path().as_os_str().to_owned()))
        }
        None => io::Error::new(file.kind(), file.to_string()).into(),
    }
}
