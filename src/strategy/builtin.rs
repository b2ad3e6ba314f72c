//! The strategies that have names.

use std::fmt;
use std::str::FromStr;

use super::advised::{Advised, MOST_SKILL, Manner, MostBrains};
use super::{Blind, Bot, Card, Choice, Quantity, Strategy, StrategyError, nearest_legal};
use crate::advisor::Advisor;
use crate::game::Position;
use crate::limits;
use crate::turn::Action;
use crate::words::{UnknownWord, quote, recognize, serde_as_text};

/// A strategy that is built in. It parses from, displays and serializes as its name, such as `shotguns:2`.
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
    /// The action of [`Advisor::decide`]: exact where that can be had, and otherwise the estimate's.
    Best,
    /// An opponent that wins about 26% of games against a perfect one. It is `skill:1`, but needs no table.
    Easy,
    /// One that wins about 39%, as `skill:3` does.
    Medium,
    /// One that wins about 47%, as `skill:5` does.
    Hard,
    /// Stops after so many rolls, blind to the scores.
    Rolls(u32),
    /// Plays [`Card::short_sheet`].
    ShortSheet,
}

/// Those that take no number.
const PLAIN: [(Builtin, &str); 11] = [
    (Builtin::Optimal, "optimal"),
    (Builtin::Estimate, "estimate"),
    (Builtin::MaxBrains, "max-brains"),
    (Builtin::NeverStop, "never-stop"),
    (Builtin::Random, "random"),
    (Builtin::CheatSheet, "cheat-sheet"),
    (Builtin::Best, "best"),
    (Builtin::Easy, "easy"),
    (Builtin::Medium, "medium"),
    (Builtin::Hard, "hard"),
    (Builtin::ShortSheet, "short-sheet"),
];

impl Builtin {
    /// The names, with `N` for a number.
    pub(crate) const NAMES: &'static [&'static str] = &[
        "optimal",
        "estimate",
        "max-brains",
        "shotguns:N",
        "brains:N",
        "never-stop",
        "random",
        "skill:N",
        "cheat-sheet",
        "best",
        "easy",
        "medium",
        "hard",
        "rolls:N",
        "short-sheet",
    ];

    /// The strategy, for games of so many players under the advisor's rules.
    ///
    /// # Errors
    /// If it needs a table that the advisor lacks, or its number is out of range.
    pub fn build(self, advisor: &Advisor, players: usize) -> Result<Box<dyn Strategy + Send>, StrategyError> {
        self.check()?;
        // With more than two players, skill can rest on an estimate.
        if self == Self::Optimal || (matches!(self, Self::Skill(_)) && players == 2) {
            advisor.table_or_error(players)?;
        }
        let until = |stops: Box<dyn Fn(&Position) -> bool + Send + Sync>| -> Box<dyn Strategy + Send> {
            Box::new(Blind(move |position: &Position| {
                nearest_legal(position, if stops(position) { Action::Stop } else { Action::Roll })
            }))
        };

        Ok(match self {
            Self::Optimal => Box::new(Advised(advisor.clone(), Manner::Optimal)),
            Self::Estimate => Box::new(Advised(advisor.clone(), Manner::Estimate)),
            Self::Skill(skill) => Box::new(Advised(advisor.clone(), Manner::Skill(skill))),
            Self::Best => Box::new(Bot::best(advisor)),
            Self::Easy => Box::new(Bot::easy(advisor)),
            Self::Medium => Box::new(Bot::medium(advisor)),
            Self::Hard => Box::new(Bot::hard(advisor)),
            Self::MaxBrains => Box::new(MostBrains::new(advisor)?),
            Self::Shotguns(blasts) => until(Box::new(move |position| position.blasts() >= blasts)),
            Self::Brains(brains) => until(Box::new(move |position| position.brains() >= brains)),
            Self::Rolls(rolls) => Box::new(Card::stopping_at(Quantity::Rolls, rolls)),
            Self::NeverStop => until(Box::new(|_| false)),
            Self::Random => Box::new(Blind(|position: &Position| {
                Choice::weighted(position.actions().map(|action| (action, 1.0)))
            })),
            Self::CheatSheet => Box::new(Card::cheat_sheet(advisor.rules())),
            Self::ShortSheet => Box::new(Card::short_sheet(advisor.rules())),
        })
    }

    fn check(self) -> Result<Self, StrategyError> {
        let (number, most) = match self {
            Self::Shotguns(blasts) => (blasts, limits::COUNTER),
            Self::Brains(number) | Self::Rolls(number) => (number, limits::LEAD),
            Self::Skill(skill) => (skill, MOST_SKILL),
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
            ("rolls", _) => Self::Rolls(needed()?).check(),
            ("skill", _) => Self::Skill(needed()?).check(),
            _ => {
                let plain = PLAIN.iter().find(|(_, known)| *known == name && number.is_none());
                Ok(plain.ok_or_else(|| UnknownWord::new("strategy", text, Self::NAMES))?.0)
            }
        }
    }
}

impl fmt::Display for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shotguns(blasts) => write!(f, "shotguns:{blasts}"),
            Self::Brains(brains) => write!(f, "brains:{brains}"),
            Self::Rolls(rolls) => write!(f, "rolls:{rolls}"),
            Self::Skill(skill) => write!(f, "skill:{skill}"),
            _ => f.write_str(PLAIN.iter().find(|(plain, _)| plain == self).map_or("", |(_, name)| name)),
        }
    }
}

serde_as_text!(Builtin, Self::to_string);
