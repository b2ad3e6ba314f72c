//! A card in words. Each phrase is either plain or in the legend, so that a reader plays what the card plays.

use std::fmt;

use super::{Card, Comparison, Condition, Decimal, Line, Measure, Operand, Quantity, Relation};
use crate::game::has_tiebreaks;
use crate::rules::{Colour, Ending, Face, Rules};

const IN_CUP: &str = "in cup = before you draw, and before any brain dice go back";
const BY_CHANCE: &str = "of the time = leave it to chance, and otherwise go on to the next line";

/// A card as a person reads it, under one set of rules.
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
        self.wording_for(rules, 2)
    }

    /// The same for so many players.
    pub fn wording_for(&self, rules: &Rules, players: usize) -> Wording {
        let words = Words { rules: Some(rules), is_duel: players == 2 };
        let lines: Vec<String> = self.lines().iter().map(|line| words.line(line)).collect();
        let mut legend: Vec<String> = Vec::new();
        let by_chance = self.lines().iter().any(|line| line.chance.is_some()).then(|| BY_CHANCE.to_owned());
        for meaning in
            self.measures().iter().flat_map(|measure| words.meanings(measure, &lines)).chain(by_chance)
        {
            if !legend.contains(&meaning) {
                legend.push(meaning);
            }
        }
        Wording { lines, legend }
    }

    /// What the words of its lines mean as they display, under any rules. See also [`Card::wording`].
    pub fn legend(&self) -> Vec<&'static str> {
        self.measures().iter().filter_map(usual_meaning).collect()
    }
}

fn usual_meaning(measure: &Measure) -> Option<&'static str> {
    if *measure == Measure::Bust {
        return Some("risk = the chance that your next roll busts");
    }
    match measure.quantity()? {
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

/// The words for a game under some rules or, without them, for any game.
#[derive(Clone, Copy, Default)]
struct Words<'a> {
    rules: Option<&'a Rules>,
    is_duel: bool,
}

impl<'a> Words<'a> {
    fn line(self, line: &Line) -> String {
        let ranges = line.conditions.iter().map(|condition| self.condition(condition));
        let conditions: Vec<String> =
            ranges.chain(line.comparisons.iter().map(|comparison| self.comparison(comparison))).collect();
        let when = if conditions.is_empty() { "otherwise".to_owned() } else { conditions.join(", ") };
        let how_often =
            line.chance.map(|Decimal(chance)| format!(" {}% of the time", (1e8 * chance).round() / 1e6));
        format!("{when}: {}{}", line.action, how_often.unwrap_or_default())
    }

    fn comparison(self, Comparison { measure, relation, operand }: &Comparison) -> String {
        let other = match operand {
            Operand::Number(Decimal(number)) if *measure == Measure::Bust => format!("{number}%"),
            Operand::Number(Decimal(number)) => number.to_string(),
            Operand::Measure(other, 0) => self.measure(other),
            Operand::Measure(other, added @ ..0) => {
                format!("{} - {}", self.measure(other), added.unsigned_abs())
            }
            Operand::Measure(other, added) => format!("{} + {added}", self.measure(other)),
        };
        let relation = match relation {
            Relation::Below => "less than",
            Relation::AtMost => "at most",
            Relation::Equal => "exactly",
            Relation::Unequal => "other than",
            Relation::AtLeast => "at least",
            Relation::Above => "more than",
        };
        format!("{} {relation} {other}", self.measure(measure))
    }

    fn measure(self, measure: &Measure) -> String {
        match measure {
            Measure::Quantity(quantity) => self.name(*quantity),
            Measure::Bust => "risk".to_owned(),
            Measure::Feet(die) => format!("{die} feet"),
            Measure::Cup(die) => format!("{die} dice in cup"),
        }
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
            (Quantity::Replies, None) if only(0) => "no replies".to_owned(),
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
        let names: Vec<&str> = self.rules.into_iter().flat_map(names).collect();
        if names.is_empty() { colour.name().to_owned() } else { names.join("/") }
    }

    /// What it means to a player that the rival has no reply, and that the rival has one.
    fn reply_phrases(self) -> Option<[&'static str; 2]> {
        let rules = self.rules.filter(|_| self.is_duel)?;
        match rules.ending() {
            Ending::FinishRound => Some(["you went second", "you went first"]),
            Ending::LastTurn if has_tiebreaks(rules) => Some(["rival has no turn left", "rival plays again"]),
            Ending::LastTurn => Some(["last turn", "rival plays again"]),
            Ending::Immediate => None,
        }
    }

    /// The legend's entries for a measure. Replies have one for each of their phrases that the lines use.
    fn meanings(self, measure: &Measure, lines: &[String]) -> Vec<String> {
        let phrases = self.reply_phrases().filter(|_| *measure == Measure::Quantity(Quantity::Replies));
        let none_and_one = phrases.zip(self.rules).into_iter();
        let used: Vec<String> = none_and_one
            .flat_map(|(phrases, rules)| phrases.into_iter().zip(reply_meanings(rules)))
            .filter(|(phrase, _)| lines.iter().any(|line| line.contains(phrase)))
            .map(|(phrase, meaning)| format!("{phrase} = {meaning}"))
            .collect();
        if used.is_empty() { self.meaning(measure).into_iter().collect() } else { used }
    }

    fn meaning(self, measure: &Measure) -> Option<String> {
        let usual = || usual_meaning(measure).map(str::to_owned);
        let (rules, quantity) = match measure {
            Measure::Cup(_) => return Some(IN_CUP.to_owned()),
            Measure::Quantity(Quantity::LastTurn | Quantity::Replies) if !self.is_duel => return usual(),
            Measure::Quantity(quantity) => (self.rules?, *quantity),
            _ => return usual(),
        };
        let target = rules.target();
        let has_doubles =
            |face| rules.has_bus() || rules.dice().iter().any(|die| die.faces().contains(&face));
        Some(match quantity {
            Quantity::LastTurn => format!("last turn = your rival has already banked {target} or more"),
            Quantity::Shotguns if has_doubles(Face::DoubleShotgun) => {
                "shotguns = blasts, so a double counts two".to_owned()
            }
            Quantity::Tally => {
                let [green, red] = Colour::ALL.map(|colour| self.dice(colour));
                format!("tally = brains + {red} feet - {green} feet")
            }
            Quantity::GreenCup | Quantity::RedCup => IN_CUP.to_owned(),
            _ => usual()?,
        })
    }
}

/// What each of [`Words::reply_phrases`] means.
fn reply_meanings(rules: &Rules) -> [String; 2] {
    if rules.ending() == Ending::FinishRound {
        return ["your rival", "you"].map(|who| format!("{who} took the very first turn of the game"));
    }
    let tiebreak = |but: &str| {
        if has_tiebreaks(rules) { format!(", {but} you start a tiebreak round") } else { String::new() }
    };
    [
        format!("your rival has already banked {} or more{}", rules.target(), tiebreak("unless")),
        format!("your rival has banked less than {}{}", rules.target(), tiebreak("or")),
    ]
}

/// In a few words, such as `brains 4+`.
impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Words::default().condition(self))
    }
}

/// As on the card, such as `2 shotguns, brains 1+: stop`.
impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Words::default().line(self))
    }
}

/// Its lines, one under another.
impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines().iter().map(Line::to_string).collect::<Vec<_>>().join("\n"))
    }
}
