//! Strategies as people name them: built in, in a file, or several with commas between them.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::TableFinder;
use crate::error::Error;
use crate::rules::Rules;
use crate::strategy::{Builtin, Card, FirstToStop, Line, Strategy, StrategyError};
use crate::turn::Action;
use crate::words::quote;

/// Such as `optimal`, `mine.toml`, or `shotguns:2,brains:4`, which stops when either would.
///
/// Only with the feature `fs` can it name a file. It displays with each file's whole path, so that it means the
/// same from any folder.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StrategyName(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Part {
    Builtin(Builtin),
    File(PathBuf),
}

impl StrategyName {
    /// The files that it reads.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().filter_map(|part| if let Part::File(path) = part { Some(path.as_path()) } else { None })
    }

    /// The strategy for so many players, with the tables that it plays by.
    ///
    /// # Errors
    /// If a file is wrong or does not suit the rules, or as for [`TableFinder::strategy`].
    pub fn build(&self, finder: &mut TableFinder, players: usize) -> Result<Box<dyn Strategy + Send>, Error> {
        self.build_by(finder, TableFinder::strategy, players)
    }

    pub(super) fn build_by(
        &self,
        finder: &mut TableFinder,
        built_in: impl Fn(&mut TableFinder, Builtin, usize) -> Result<Box<dyn Strategy + Send>, Error>,
        players: usize,
    ) -> Result<Box<dyn Strategy + Send>, Error> {
        let mut parts: Vec<Box<dyn Strategy + Send>> = Vec::new();
        for part in &self.0 {
            parts.push(match part {
                Part::Builtin(builtin) => built_in(finder, *builtin, players)?,
                Part::File(path) => Box::new(load(path, finder.rules())?),
            });
        }
        Ok(if parts.len() == 1 { parts.swap_remove(0) } else { Box::new(FirstToStop(parts)) })
    }

    /// The card that it plays.
    ///
    /// # Errors
    /// If it cannot be written as one, or a file is wrong or does not suit the rules.
    pub fn card(&self, rules: &Rules) -> Result<Card, Error> {
        let no_card =
            || StrategyError::Malformed(format!("{} cannot be written as a card", quote(&self.to_string())));
        let mut lines = Vec::new();
        for part in &self.0 {
            // A line that rolls would keep a later strategy from stopping.
            if lines.iter().any(|line: &Line| line.action != Action::Stop) {
                return Err(no_card().into());
            }
            lines.extend(Vec::from(match part {
                Part::Builtin(builtin) => builtin.card(rules).ok_or_else(no_card)?,
                Part::File(path) => load(path, rules)?,
            }));
        }
        Ok(Card::new(lines))
    }
}

impl From<Builtin> for StrategyName {
    fn from(builtin: Builtin) -> Self {
        Self(vec![Part::Builtin(builtin)])
    }
}

impl FromStr for StrategyName {
    type Err = StrategyError;

    fn from_str(text: &str) -> Result<Self, StrategyError> {
        let part = |name: &str| match name.parse::<Builtin>() {
            Ok(builtin) if !(builtin.has_unreserved_name() && is_a_file(name)) => Ok(Part::Builtin(builtin)),
            Err(fault) if !looks_like_a_file(name) => Err(fault),
            _ => Ok(Part::File(name.into())),
        };
        let names = if is_a_file(text) { vec![text] } else { text.split(',').map(str::trim).collect() };
        Ok(Self(names.into_iter().map(part).collect::<Result<_, _>>()?))
    }
}

impl fmt::Display for StrategyName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |part: &Part| match part {
            Part::Builtin(builtin) => builtin.to_string(),
            Part::File(path) => path.canonicalize().as_ref().unwrap_or(path).display().to_string(),
        };
        f.write_str(&self.0.iter().map(name).collect::<Vec<_>>().join(","))
    }
}

fn is_a_file(name: &str) -> bool {
    cfg!(feature = "fs") && Path::new(name).is_file()
}

#[cfg(feature = "fs")]
fn looks_like_a_file(name: &str) -> bool {
    crate::files::looks_like_a_file(Path::new(name))
}

#[cfg(not(feature = "fs"))]
fn looks_like_a_file(_name: &str) -> bool {
    false
}

#[cfg(feature = "fs")]
fn load(path: &Path, rules: &Rules) -> Result<Card, Error> {
    Card::load(path).and_then(|card| card.check(rules).map(|()| card)).map_err(|cause| match cause {
        StrategyError::File(_) => cause.into(),
        cause => Error::InStrategyFile { path: path.to_owned(), cause: cause.into() },
    })
}

#[cfg(not(feature = "fs"))]
fn load(path: &Path, _rules: &Rules) -> Result<Card, Error> {
    Err(crate::words::UnknownWord::new("strategy", &path.to_string_lossy(), Builtin::NAMES).into())
}
