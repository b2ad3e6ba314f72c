//! The strategies that have names.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::advised::{Advised, MostBrains, estimated, optimal, skilled};
use super::{Blind, Card, Choice, Strategy, StrategyError, or_nearest};
use crate::advisor::Advisor;
use crate::game::Position;
use crate::limits;
use crate::turn::Action;
use crate::words::{UnknownWord, quote, recognize};

/// The win chance below which each skill cannot tell two actions apart.
const MARGINS: [f64; 10] = [0.20, 0.12, 0.08, 0.055, 0.038, 0.026, 0.017, 0.01, 0.005, 0.001];

/// A strategy that is built in. It parses from and displays as its name, such as `shotguns:2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Builtin {
    /// The best action. It needs a table, and is as exact as that is.
    Optimal,
    /// The best action by [`Advisor::estimate`], for any number of players.
    Estimate,
    /// The most brains a turn on average, blind to the scores.
    MaxBrains,
    /// Stops on reaching so many blasts, blind to the scores.
    Shotguns(u32),
    /// Stops on reaching so many brains, blind to the scores.
    Brains(u32),
    /// Rolls while it may.
    NeverStop,
    /// Takes each legal action equally often.
    Random,
    /// From 1 to 10: picks at random among the actions within a margin of the best, which shrinks with skill.
    /// It never stops when that loses for certain, rolls when stopping wins for certain, or banks nothing needlessly.
    Skill(u32),
    /// Plays [`Card::cheat_sheet`].
    CheatSheet,
}

impl Builtin {
    /// The names, with `N` for a number.
    pub const NAMES: &'static [&'static str] = &[
        "optimal",
        "estimate",
        "max-brains",
        "shotguns:N",
        "brains:N",
        "never-stop",
        "random",
        "skill:N",
        "cheat-sheet",
    ];

    /// Whether it can play only with a table.
    pub fn needs_table(self) -> bool {
        self == Self::Optimal
    }

    /// The strategy, for games of so many players under the advisor's rules.
    ///
    /// # Errors
    /// If it needs a table that the advisor lacks, or its number is out of range.
    pub fn build(self, advisor: &Advisor, players: usize) -> Result<Box<dyn Strategy + Send>, StrategyError> {
        self.check()?;
        // With more than two players, skill can rest on an estimate.
        if self.needs_table() || (matches!(self, Self::Skill(_)) && players == 2) {
            advisor.table_or_error(players)?;
        }
        let until = |stops: Box<dyn Fn(&Position) -> bool + Send + Sync>| -> Box<dyn Strategy + Send> {
            Box::new(Blind(move |position: &Position| {
                or_nearest(position, if stops(position) { Action::Stop } else { Action::Roll })
            }))
        };

        Ok(match self {
            Self::Optimal => Box::new(Advised(advisor.clone(), optimal)),
            Self::Estimate => Box::new(Advised(advisor.clone(), estimated)),
            Self::Skill(skill) => Box::new(Advised(advisor.clone(), skilled(MARGINS[skill as usize - 1]))),
            Self::MaxBrains => Box::new(MostBrains::new(advisor)?),
            Self::Shotguns(blasts) => until(Box::new(move |position| position.blasts() >= blasts)),
            Self::Brains(brains) => until(Box::new(move |position| position.brains() >= brains)),
            Self::NeverStop => until(Box::new(|_| false)),
            Self::Random => Box::new(Blind(|position: &Position| {
                Choice::weighted(position.actions().map(|action| (action, 1.0)))
            })),
            Self::CheatSheet => Box::new(Card::cheat_sheet(advisor.rules())),
        })
    }

    fn check(self) -> Result<Self, StrategyError> {
        let (number, most) = match self {
            Self::Shotguns(blasts) => (blasts, limits::COUNTER),
            Self::Brains(brains) => (brains, limits::LEAD),
            Self::Skill(skill) => (skill, MARGINS.len() as u32),
            _ => return Ok(self),
        };
        if (1..=most).contains(&number) {
            Ok(self)
        } else {
            Err(StrategyError::Malformed(format!("the number in `{self}` must be from 1 to {most}")))
        }
    }
}

impl FromStr for Builtin {
    type Err = StrategyError;

    fn from_str(text: &str) -> Result<Self, StrategyError> {
        let (name, number) =
            text.split_once([':', '=']).map_or((text, None), |(name, number)| (name, Some(number)));
        let plain_names: Vec<&str> = Self::NAMES.iter().map(|name| name.trim_end_matches(":N")).collect();
        let name = recognize("strategy", name, &plain_names).unwrap_or_default();
        let needed = || {
            let parsed = number.and_then(|number| number.trim().parse().ok());
            parsed.ok_or_else(|| {
                let problem = format!("needs a whole number, as in `{name}:2`");
                StrategyError::Malformed(format!("the strategy {} {problem}", quote(text)))
            })
        };
        match (name, number) {
            ("shotguns", _) => Self::Shotguns(needed()?).check(),
            ("brains", _) => Self::Brains(needed()?).check(),
            ("skill", _) => Self::Skill(needed()?).check(),
            ("optimal", None) => Ok(Self::Optimal),
            ("estimate", None) => Ok(Self::Estimate),
            ("max-brains", None) => Ok(Self::MaxBrains),
            ("never-stop", None) => Ok(Self::NeverStop),
            ("random", None) => Ok(Self::Random),
            ("cheat-sheet", None) => Ok(Self::CheatSheet),
            _ => Err(UnknownWord::new("strategy", text, Self::NAMES).into()),
        }
    }
}

impl fmt::Display for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Optimal => f.write_str("optimal"),
            Self::Estimate => f.write_str("estimate"),
            Self::MaxBrains => f.write_str("max-brains"),
            Self::Shotguns(blasts) => write!(f, "shotguns:{blasts}"),
            Self::Brains(brains) => write!(f, "brains:{brains}"),
            Self::NeverStop => f.write_str("never-stop"),
            Self::Random => f.write_str("random"),
            Self::Skill(skill) => write!(f, "skill:{skill}"),
            Self::CheatSheet => f.write_str("cheat-sheet"),
        }
    }
}

/// As its name.
impl Serialize for Builtin {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Builtin {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
