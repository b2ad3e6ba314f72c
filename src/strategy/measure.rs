//! Everything that a line of a card can look at: the quantities, the risk, and any kind of die.

use std::fmt;
use std::str::FromStr;

use super::Quantity;
use crate::game::{Dice, Position};
use crate::rules::{Die, PublishedDie, Rules};
use crate::words::{UnknownWord, is_a_name, normalize, recognize, serde_as_text};

/// The risk is rounded to so many parts of one per cent, so that one which is exactly on a limit counts as on it.
const RISK_STEPS: f64 = 1e9;

/// A number that a [`Comparison`](super::Comparison) can look at. It parses from and displays as its key in a
/// strategy file, such as `yellow_cup`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Measure {
    /// One that every game has.
    Quantity(Quantity),
    /// The chance that the next roll busts, in per cent.
    Bust,
    /// The dice of this name in hand.
    Feet(String),
    /// The dice of this name in the cup.
    Cup(String),
}

impl Measure {
    /// Its value in a position. Dice that the rules lack count as none.
    #[inline]
    pub(crate) fn of(&self, position: &Position) -> f64 {
        match self {
            Self::Quantity(quantity) => quantity.of(position) as f64,
            Self::Bust => {
                let risk = position
                    .actions()
                    .find_map(|action| position.bust_chance(action))
                    .unwrap_or(0.0);
                (100.0 * risk * RISK_STEPS).round() / RISK_STEPS
            }
            Self::Feet(name) => count(position.rules(), name, position.feet()),
            Self::Cup(name) => count(position.rules(), name, position.cup()),
        }
    }

    pub(crate) fn quantity(&self) -> Option<Quantity> {
        if let Self::Quantity(quantity) = self {
            Some(*quantity)
        } else {
            None
        }
    }

    pub(super) fn is(&self, quantity: Quantity) -> bool {
        self.quantity() == Some(quantity)
    }

    /// The least and the most that it can be under any rules.
    pub(super) fn extremes(&self) -> (f64, f64) {
        match self {
            Self::Quantity(quantity) => (
                *quantity.values().start() as f64,
                *quantity.values().end() as f64,
            ),
            Self::Bust => (0.0, 100.0),
            Self::Feet(_) => (0.0, 3.0),
            Self::Cup(_) => (0.0, crate::limits::DICE.into()),
        }
    }
}

fn count(rules: &Rules, name: &str, dice: Dice) -> f64 {
    let is_meant = meaning_of(name, rules);
    let meant = dice.iter().filter(|(die, _)| is_meant(die));
    meant.map(|(_, count)| f64::from(count)).sum()
}

/// Tells the die of this name or, if the rules have none, those with the faces of the published die of that name.
pub(super) fn meaning_of(name: &str, rules: &Rules) -> impl Fn(&Die) -> bool {
    let is_in_the_cup = rules.dice().iter().any(|die| die.name() == name);
    let published = PublishedDie::ALL
        .iter()
        .find(|die| !is_in_the_cup && die.name() == name);
    move |die| published.map_or(die.name() == name, |&published| die.lands_like(published))
}

impl From<Quantity> for Measure {
    fn from(quantity: Quantity) -> Self {
        Self::Quantity(quantity)
    }
}

impl FromStr for Measure {
    type Err = UnknownWord;

    fn from_str(text: &str) -> Result<Self, UnknownWord> {
        let key = normalize(text);
        if let Ok(quantity) = key.parse() {
            return Ok(Self::Quantity(quantity));
        }
        let (name, place) = key.rsplit_once('-').unwrap_or_default();
        match recognize("place", place, &["feet", "cup"]) {
            Ok("feet") if is_a_name(name) => Ok(Self::Feet(name.into())),
            Ok("cup") if is_a_name(name) => Ok(Self::Cup(name.into())),
            _ if key == "bust" => Ok(Self::Bust),
            _ => Err(UnknownWord::new("quantity", text, Self::names())),
        }
    }
}

impl Measure {
    /// For a message that lists them.
    pub(super) fn names() -> impl Iterator<Item = &'static str> {
        let others = ["bust", "yellow-feet", "yellow-cup"];
        Quantity::ALL
            .iter()
            .map(|quantity| quantity.name())
            .chain(others)
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = match self {
            Self::Quantity(quantity) => quantity.to_string(),
            Self::Bust => "bust".to_owned(),
            Self::Feet(name) => format!("{name}-feet"),
            Self::Cup(name) => format!("{name}-cup"),
        };
        f.pad(&key.replace('-', "_"))
    }
}

serde_as_text!(Measure, Self::to_string);
