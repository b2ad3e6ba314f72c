//! A card in words. Each phrase is either plain or in the legend, so that a reader plays what the card plays.

use std::fmt;

use super::{Card, Condition, Line, Quantity};
use crate::game::has_tiebreaks;
use crate::rules::{Colour, Ending, Face, Rules};

/// A card as a person reads it, in a two-player game under one set of rules.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Wording {
    /// Its lines, such as `2 shotguns, brains 1+: stop`.
    pub lines: Vec<String>,
    /// What their words mean, such as `total = your score + brains`.
    pub legend: Vec<String>,
}

impl Card {
    /// The card for two players under these rules, with their names for the dice and their ending in plain words.
    ///
    /// ```
    /// use zombie_dice::strategy::Card;
    /// use zombie_dice::Rules;
    ///
    /// let card = Card::from_toml("[[line]]\nreplies = '>= 1'\nshotguns = 0\ndo = 'roll'")?;
    /// assert_eq!(card.wording(&Rules::official()).lines, ["you went first, no shotguns: roll"]);
    /// # Ok::<(), zombie_dice::strategy::StrategyError>(())
    /// ```
    pub fn wording(&self, rules: &Rules) -> Wording {
        let words = Words(Some(rules));
        let mut legend: Vec<String> =
            self.quantities().iter().filter_map(|&quantity| words.meaning(quantity)).collect();
        legend.dedup();
        Wording { lines: self.lines().iter().map(|line| words.line(line)).collect(), legend }
    }

    /// What the words of its lines mean as they display, under any rules. See also [`Card::wording`].
    pub fn legend(&self) -> Vec<&'static str> {
        self.quantities().iter().filter_map(|&quantity| usual_meaning(quantity)).collect()
    }
}

fn usual_meaning(quantity: Quantity) -> Option<&'static str> {
    match quantity {
        Quantity::LastTurn => Some("last turn = someone has already banked the target"),
        Quantity::Replies => Some(
            "replies = how many others would get a turn if this one banked the target, or is a last turn",
        ),
        Quantity::Tally => Some("tally = brains + red feet - green feet"),
        Quantity::Score => Some("score = what you have banked"),
        Quantity::Total => Some("total = your score + brains"),
        Quantity::Rival => Some("rival = best other score"),
        Quantity::Lead => Some("lead = your score + brains - best other score"),
        Quantity::Rolls => Some("rolls = how often you have rolled this turn"),
        _ => None,
    }
}

/// The words for two players under some rules or, without them, for any game.
#[derive(Clone, Copy)]
struct Words<'a>(Option<&'a Rules>);

impl<'a> Words<'a> {
    fn line(self, line: &Line) -> String {
        let conditions: Vec<String> =
            line.conditions.iter().map(|condition| self.condition(condition)).collect();
        let when = if conditions.is_empty() { "otherwise".to_owned() } else { conditions.join(", ") };
        format!("{when}: {}", line.action)
    }

    fn condition(self, condition: &Condition) -> String {
        let range = match (condition.least, condition.most) {
            (Some(least), Some(most)) if least == most => least.to_string(),
            (Some(least), Some(most)) => format!("{least} to {most}"),
            (Some(least), None) => format!("{least}+"),
            (None, Some(most)) => format!("{most} or less"),
            (None, None) => "any".to_owned(),
        };
        // Whether it admits just one of 0 and 1.
        let only = |value: i64| condition.admits(value) && !condition.admits(1 - value);
        let name = self.name(condition.quantity);
        match (condition.quantity, self.reply_phrases()) {
            (Quantity::LastTurn, _) if only(1) => name,
            (Quantity::LastTurn, _) if only(0) => "not a last turn".to_owned(),
            (Quantity::Replies, Some([none, _])) if only(0) => none.to_owned(),
            (Quantity::Replies, Some([_, one])) if only(1) => one.to_owned(),
            (Quantity::Lead, _) if range == "-1 or less" => "lead below 0".to_owned(),
            (Quantity::Shotguns | Quantity::Brains | Quantity::GreenFeet | Quantity::RedFeet, _)
                if only(0) =>
            {
                format!("no {name}")
            }
            (Quantity::Shotguns, _) if range == "1 or less" => "0 or 1 shotgun".to_owned(),
            (Quantity::Shotguns, _) if range == "1" => "1 shotgun".to_owned(),
            (Quantity::Shotguns, _) => format!("{range} shotguns"),
            _ => format!("{name} {range}"),
        }
    }

    fn name(self, quantity: Quantity) -> String {
        match (quantity, quantity.colours()) {
            (Quantity::GreenFeet | Quantity::RedFeet, &[colour]) => format!("{} feet", self.dice(colour)),
            (Quantity::GreenCup | Quantity::RedCup, &[colour]) => {
                format!("{} dice in cup", self.dice(colour))
            }
            _ => quantity.name().replace('-', " "),
        }
    }

    /// What the dice of a colour are called.
    fn dice(self, colour: Colour) -> String {
        let names = |rules: &'a Rules| rules.kinds_of(colour).iter().map(|&kind| rules.dice()[kind].name());
        let names: Vec<&str> = self.0.into_iter().flat_map(names).collect();
        if names.is_empty() { colour.name().to_owned() } else { names.join("/") }
    }

    /// What it means to a player that the rival has no reply, and that the rival has one.
    fn reply_phrases(self) -> Option<[&'static str; 2]> {
        match self.0?.ending() {
            Ending::FinishRound => Some(["you went second", "you went first"]),
            Ending::LastTurn => Some(["rival has no turn left", "rival plays again"]),
            Ending::Immediate => None,
        }
    }

    fn meaning(self, quantity: Quantity) -> Option<String> {
        let rules = self.0?;
        let (target, has_tiebreaks) = (rules.target(), has_tiebreaks(rules));
        let has_doubles =
            |face| rules.has_bus() || rules.dice().iter().any(|die| die.faces().contains(&face));
        Some(match (quantity, rules.ending()) {
            (Quantity::LastTurn, _) => format!("last turn = your rival has already banked {target} or more"),
            (Quantity::Replies, Ending::FinishRound) => {
                "you went first = you took the very first turn of the game".to_owned()
            }
            (Quantity::Replies, Ending::LastTurn) => {
                let tiebreak = if has_tiebreaks { ", or you start a tiebreak round" } else { "" };
                format!("rival plays again = your rival has banked less than {target}{tiebreak}")
            }
            (Quantity::Shotguns, _) if has_doubles(Face::DoubleShotgun) => {
                "shotguns = blasts, so a double counts two".to_owned()
            }
            (Quantity::Tally, _) => {
                let [green, red] = Colour::ALL.map(|colour| self.dice(colour));
                format!("tally = brains + {red} feet - {green} feet")
            }
            (Quantity::GreenCup | Quantity::RedCup, _) => {
                "in cup = before you draw, and before any brain dice go back".to_owned()
            }
            _ => usual_meaning(quantity)?.to_owned(),
        })
    }
}

/// In a few words, such as `brains 4+`.
impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Words(None).condition(self))
    }
}

/// As on the card, such as `2 shotguns, brains 1+: stop`.
impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Words(None).line(self))
    }
}

/// Its lines, one under another.
impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines().iter().map(Line::to_string).collect::<Vec<_>>().join("\n"))
    }
}
