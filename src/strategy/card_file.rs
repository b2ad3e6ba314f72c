//! A card as a TOML file.

use super::{Card, Condition, Line, Quantity, StrategyError};
use crate::rules::document::{Item, Value};
use crate::turn::Action;
use crate::words::OnLine;

const TABLES: &str = "tables, each headed [[line]]";
const COUNTS: &str = "a list of whole numbers, none negative";
const RANGE: &str = "a whole number, or a range in quotes such as \">= 2\", \"<= 1\" or \"2..4\"";

impl Card {
    /// Reads the text of a strategy file: `[[line]]` tables of conditions with a `do`, which come first,
    /// and `stop_at`, a list of the brains to stop at with no shotguns, one, two and so on.
    ///
    /// # Errors
    /// If it is not TOML, is empty, or has an unknown key or a wrong value.
    pub fn from_toml(text: &str) -> Result<Self, StrategyError> {
        let mut lines = Vec::new();
        for (key, item) in Item::parse_file(text)?.entries(&["line", "stop_at"])? {
            match (key, &item.value) {
                ("line", Value::List(tables)) => {
                    for (table, number) in tables.iter().zip(1..) {
                        let in_line =
                            |cause| StrategyError::Malformed(format!("in [[line]] number {number}: {cause}"));
                        lines.push(read_line(table).map_err(in_line)?);
                    }
                }
                ("line", _) => return Err(item.is_not(key, TABLES).into()),
                (_, Value::List(brains)) => lines.extend(read_stop_at(brains)?),
                _ => return Err(item.is_not(key, COUNTS).into()),
            }
        }
        if lines.is_empty() {
            return Err(StrategyError::Malformed(
                "the strategy is empty: it needs `stop_at` or a [[line]]".into(),
            ));
        }
        Ok(Self::new(lines))
    }

    /// Reads a strategy file, in UTF-8 or UTF-16.
    ///
    /// # Errors
    /// If it cannot be read, or as for [`Card::from_toml`].
    #[cfg(feature = "fs")]
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, StrategyError> {
        Self::from_toml(&crate::files::read_text(path.as_ref())?)
    }

    /// The text of its file.
    pub fn to_toml(&self) -> String {
        let line = |line: &Line| {
            let mut text = String::from("[[line]]\n");
            for &quantity in Quantity::ALL {
                let conditions = line.conditions.iter().filter(|condition| condition.quantity == quantity);
                let least = conditions.clone().filter_map(|condition| condition.least).max();
                let range = match (least, conditions.filter_map(|condition| condition.most).min()) {
                    (Some(least), Some(most)) if least == most => least.to_string(),
                    (Some(least), Some(most)) => format!("\"{least}..{most}\""),
                    (Some(least), None) => format!("\">= {least}\""),
                    (None, Some(most)) => format!("\"<= {most}\""),
                    (None, None) => continue,
                };
                text += &format!("{} = {range}\n", quantity.name().replace('-', "_"));
            }
            text + &format!("do = \"{}\"\n", line.action)
        };
        self.lines().iter().map(line).collect::<Vec<_>>().join("\n")
    }
}

/// As [`Card::from_toml`].
impl std::str::FromStr for Card {
    type Err = StrategyError;

    fn from_str(text: &str) -> Result<Self, StrategyError> {
        Self::from_toml(text)
    }
}

fn read_stop_at(list: &[Item]) -> Result<Vec<Line>, StrategyError> {
    let line = |(item, blasts): (&Item, i64)| {
        let Value::Integer(brains @ 0..) = item.value else {
            return Err(item.is_not("stop_at", COUNTS).into());
        };
        // The last number holds for any more shotguns too.
        let most_blasts = (blasts + 1 < list.len() as i64).then_some(blasts);
        let shotguns = Condition::new(Quantity::Shotguns, Some(blasts), most_blasts);
        Ok(Line::new(vec![shotguns, Condition::new(Quantity::Brains, Some(brains), None)], Action::Stop))
    };
    list.iter().zip(0..).map(line).collect()
}

fn read_line(table: &Item) -> Result<Line, StrategyError> {
    if !matches!(table.value, Value::Table(_)) {
        return Err(table.is_not("line", TABLES).into());
    }
    let keys: Vec<&str> = Quantity::ALL.iter().map(|quantity| quantity.name()).chain(["do"]).collect();
    let mut entries = table.entries(&keys)?;
    let Some((_, action)) = entries.pop_if(|(key, _)| *key == "do") else {
        let problem = "`do` is missing; it is \"stop\", \"roll\" or \"bus\"";
        return Err(StrategyError::Malformed(format!("{}{problem}", OnLine(table.line))));
    };
    let conditions = entries.iter().map(|&(key, item)| read_condition(key.parse()?, item));
    Ok(Line::new(conditions.collect::<Result<_, _>>()?, action.keyword("do")?))
}

fn read_condition(quantity: Quantity, item: &Item) -> Result<Condition, StrategyError> {
    let key = quantity.name().replace('-', "_");
    let bounds = match &item.value {
        Value::Integer(number) => exactly(*number),
        Value::Boolean(truth) if matches!(quantity, Quantity::LastTurn | Quantity::Replies) => {
            exactly((*truth).into())
        }
        Value::Text(text) => range(text),
        _ => None,
    };
    let in_order = bounds.filter(|&(least, most)| most.is_none() || least <= most);
    let (least, most) = in_order.ok_or_else(|| item.is_not(&key, RANGE))?;
    let (condition, values) = (Condition::new(quantity, least, most), quantity.values());
    // The first release printed such lines in its cheat sheets for few shotguns or a low target.
    let is_from_a_cheat_sheet =
        least.is_none() && matches!(quantity, Quantity::Shotguns | Quantity::Total | Quantity::Rival);
    if least.is_some_and(|least| least < *values.start()) || !(condition.can_hold() || is_from_a_cheat_sheet)
    {
        let expected = match *values.end() {
            i64::MAX => "0 or more".to_owned(),
            highest => format!("from 0 to {highest}"),
        };
        return Err(item.is_not(&key, &expected).into());
    }
    Ok(condition)
}

/// The least and the most that a quantity may be.
type Bounds = (Option<i64>, Option<i64>);

fn exactly(number: i64) -> Option<Bounds> {
    Some((Some(number), Some(number)))
}

fn range(text: &str) -> Option<Bounds> {
    let text: String = text.split_whitespace().collect();
    let number = |text: &str| text.parse::<i32>().ok().map(i64::from);
    let after = |prefix: &str| text.strip_prefix(prefix).and_then(number);
    if let Some((least, most)) = text.split_once("..") {
        return Some((Some(number(least)?), Some(number(most)?)));
    }
    let least = after(">=").or_else(|| Some(after(">")? + 1)).or_else(|| number(text.strip_suffix('+')?));
    let most = after("<=").or_else(|| Some(after("<")? - 1));
    if least.or(most).is_some() { Some((least, most)) } else { exactly(number(&text)?) }
}
