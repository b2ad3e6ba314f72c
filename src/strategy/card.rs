//! A strategy that fits on a card: lines of thresholds, of which the first that applies decides.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Choice, Strategy, StrategyError, or_nearest};
use crate::game::{Phase, Position};
use crate::rules::{Ending, Role, Rules};
use crate::turn::Action;
use crate::words::keywords;

keywords! {
    /// A number that a player can read off the table.
    Quantity, "quantity" {
        /// 1 on a last turn or in a tiebreak, and otherwise 0.
        LastTurn = "last-turn",
        /// How many others would get a turn if this one ended the game.
        Replies = "replies",
        /// The blasts taken.
        Shotguns = "shotguns",
        /// The turn's brains.
        Brains = "brains",
        /// The turn's brains, plus the red dice in hand, less the green ones.
        Tally = "tally",
        /// Green dice in hand.
        GreenFeet = "green-feet",
        /// Red dice in hand.
        RedFeet = "red-feet",
        /// Green dice in the cup.
        GreenCup = "green-cup",
        /// Red dice in the cup.
        RedCup = "red-cup",
        /// The mover's banked score.
        Score = "score",
        /// The mover's score with the turn's brains.
        Total = "total",
        /// The best score among the others.
        Rival = "rival",
        /// `total` less `rival`.
        Lead = "lead",
    }
}

impl Quantity {
    /// Its value in a position.
    #[inline]
    pub fn of(self, position: &Position) -> i64 {
        let (brains, score) = (i64::from(position.brains()), i64::from(position.own_score()));
        match self {
            Self::LastTurn => (position.phase() != Phase::Open).into(),
            Self::Replies => position.replies() as i64,
            Self::Shotguns => position.blasts().into(),
            Self::Brains => brains,
            Self::Tally => {
                let feet = position.feet();
                brains + i64::from(feet.with_role(Role::Red)) - i64::from(feet.with_role(Role::Green))
            }
            Self::GreenFeet => position.feet().with_role(Role::Green).into(),
            Self::RedFeet => position.feet().with_role(Role::Red).into(),
            Self::GreenCup => position.cup().with_role(Role::Green).into(),
            Self::RedCup => position.cup().with_role(Role::Red).into(),
            Self::Score => score,
            Self::Total => score + brains,
            Self::Rival => position.rival_score().into(),
            Self::Lead => score + brains - i64::from(position.rival_score()),
        }
    }

    /// The values that it can have under any rules.
    pub(super) fn values(self) -> RangeInclusive<i64> {
        match self {
            Self::LastTurn => 0..=1,
            Self::GreenFeet | Self::RedFeet => 0..=3,
            Self::Tally | Self::Lead => i64::MIN..=i64::MAX,
            _ => 0..=i64::MAX,
        }
    }

    fn is_a_score(self) -> bool {
        matches!(self, Self::Score | Self::Total | Self::Rival)
    }

    fn meaning(self) -> Option<&'static str> {
        match self {
            Self::Tally => Some("tally = brains + red feet - green feet"),
            Self::Total => Some("total = your score + brains"),
            Self::Rival => Some("rival = best other score"),
            Self::Lead => Some("lead = your score + brains - best other score"),
            _ => None,
        }
    }
}

/// A quantity that must lie in a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Condition {
    /// What to look at.
    pub quantity: Quantity,
    /// The least that it may be.
    pub least: Option<i64>,
    /// The most that it may be.
    pub most: Option<i64>,
}

impl Condition {
    /// A quantity with its bounds, both included.
    pub fn new(quantity: Quantity, least: Option<i64>, most: Option<i64>) -> Self {
        Self { quantity, least, most }
    }

    /// Whether the quantity may have this value.
    pub fn admits(&self, value: i64) -> bool {
        self.least.is_none_or(|least| value >= least) && self.most.is_none_or(|most| value <= most)
    }

    /// Whether it admits any value that its quantity can have.
    pub(super) fn can_hold(&self) -> bool {
        let values = self.quantity.values();
        self.admits(self.least.unwrap_or(i64::MIN).clamp(*values.start(), *values.end()))
    }
}

/// An action to take when all of some conditions hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Line {
    /// With none, it always applies.
    pub conditions: Vec<Condition>,
    /// Where this way of rolling is not legal, the other is taken.
    pub action: Action,
}

impl Line {
    /// A line of a card.
    pub fn new(conditions: Vec<Condition>, action: Action) -> Self {
        Self { conditions, action }
    }
}

/// A strategy as a list of lines, of which the first that applies decides. If none does, it rolls.
///
/// ```
/// let card = zombie_dice::Card::from_toml("[[line]]\nshotguns = 2\nbrains = '>= 1'\ndo = 'stop'")?;
/// assert_eq!(card.lines()[0].to_string(), "2 shotguns, brains 1+: stop");
/// # Ok::<(), zombie_dice::StrategyError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Card {
    lines: Vec<Line>,
}

impl Card {
    /// A card with these lines.
    pub fn new(lines: Vec<Line>) -> Self {
        Self { lines }
    }

    /// The best short card that the search has found for two players: that of `official` under the
    /// `finish-round` ending, and otherwise that of `common`, moved to the rules' target and shotguns.
    pub fn cheat_sheet(rules: &Rules) -> Self {
        let finishes_round = rules.ending() == Ending::FinishRound;
        let text = if finishes_round {
            include_str!("../../tables/official-card.toml")
        } else {
            include_str!("../../tables/common-card.toml")
        };
        let mut lines = Self::from_toml(text).map_or(Vec::new(), |card| card.lines);
        let (standard, target) = (Rules::common(), i64::from(rules.target()));
        for Condition { quantity, least, most } in lines.iter_mut().flat_map(|line| &mut line.conditions) {
            let shift = match quantity {
                Quantity::Shotguns => i64::from(rules.shotguns()) - i64::from(standard.shotguns()),
                _ if quantity.is_a_score() => target - i64::from(standard.target()),
                _ => 0,
            };
            // No shotguns stays the fewest there can be.
            *least = least
                .filter(|&least| *quantity != Quantity::Shotguns || least > 0 || shift == 0)
                .map(|least| least + shift);
            *most = most.map(|most| most + shift);
        }
        Self::new(lines)
    }

    /// Its lines, in order.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// What the words on it mean, where that is not plain.
    pub fn legend(&self) -> Vec<&'static str> {
        let used = Quantity::ALL
            .iter()
            .filter(|&&quantity| self.conditions().any(|condition| condition.quantity == quantity));
        used.filter_map(|quantity| quantity.meaning()).collect()
    }

    fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.lines.iter().flat_map(|line| &line.conditions)
    }
}

impl Strategy for Card {
    fn choose(&self, position: &Position) -> Result<Choice, StrategyError> {
        let applies = |line: &&Line| {
            line.conditions.iter().all(|condition| condition.admits(condition.quantity.of(position)))
        };
        Ok(or_nearest(position, self.lines.iter().find(applies).map_or(Action::Roll, |line| line.action)))
    }

    fn looks_at_scores(&self) -> bool {
        let looks = |quantity: Quantity| {
            quantity.is_a_score()
                || matches!(quantity, Quantity::Lead | Quantity::LastTurn | Quantity::Replies)
        };
        self.conditions().any(|condition| looks(condition.quantity))
    }

    fn is_symmetric(&self, rules: &Rules) -> bool {
        // Once a first line has dealt with being behind, `total` and `rival` are both at the target or past it.
        let holds_while_behind = |condition: &Condition| match condition.quantity {
            Quantity::LastTurn => condition.admits(1),
            quantity => quantity == Quantity::Lead && condition.least.is_none() && condition.admits(-1),
        };
        let settles_behind =
            self.lines.first().is_some_and(|line| line.conditions.iter().all(holds_while_behind));
        let target = Some(rules.target().into());
        self.conditions().filter(|condition| condition.quantity.is_a_score()).all(|condition| {
            settles_behind
                && condition.quantity != Quantity::Score
                && condition.least <= target
                && condition.most < target
        })
    }
}

/// In a few words, such as `brains 4+`.
impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let range = match (self.least, self.most) {
            (Some(least), Some(most)) if least == most => least.to_string(),
            (Some(least), Some(most)) => format!("{least} to {most}"),
            (Some(least), None) => format!("{least}+"),
            (None, Some(most)) => format!("{most} or less"),
            (None, None) => "any".to_owned(),
        };
        let only = |value: i64| self.admits(value) && !self.admits(1 - value);
        match self.quantity {
            Quantity::LastTurn if only(1) => f.write_str("last turn"),
            Quantity::LastTurn if only(0) => f.write_str("not a last turn"),
            Quantity::Replies if only(0) => f.write_str("nobody plays after you"),
            Quantity::Replies if only(1) && self.most.is_none() => f.write_str("someone plays after you"),
            Quantity::Lead if (self.least, self.most) == (None, Some(-1)) => f.write_str("behind"),
            Quantity::Shotguns | Quantity::Brains | Quantity::GreenFeet | Quantity::RedFeet if only(0) => {
                write!(f, "no {}", self.quantity.name().replace('-', " "))
            }
            Quantity::Shotguns if range == "1 or less" => f.write_str("0 or 1 shotgun"),
            Quantity::Shotguns if range == "1" => f.write_str("1 shotgun"),
            Quantity::Shotguns => write!(f, "{range} shotguns"),
            Quantity::GreenCup => write!(f, "greens in cup {range}"),
            Quantity::RedCup => write!(f, "reds in cup {range}"),
            quantity => write!(f, "{} {range}", quantity.name().replace('-', " ")),
        }
    }
}

/// As on the card, such as `2 shotguns, brains 1+: stop`.
impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let conditions: Vec<String> = self.conditions.iter().map(Condition::to_string).collect();
        write!(
            f,
            "{}: {}",
            if conditions.is_empty() { "otherwise".to_owned() } else { conditions.join(", ") },
            self.action
        )
    }
}
