//! A card as a TOML file.

use toml::{Table, Value};

use super::{Card, Condition, Line, Quantity, StrategyError};
use crate::rules::settings::{known_entries, parse_toml, word, wrong};
use crate::turn::Action;

const RANGE: &str = "a whole number, or a range in quotes such as \">= 2\", \"<= 1\" or \"2..4\"";

impl Card {
    /// Reads the text of a strategy file: `[[line]]` tables of conditions with a `do`, which come first,
    /// and `stop_at`, a list of the brains to stop at with no shotguns, one, two and so on.
    ///
    /// # Errors
    /// If it is not TOML, is empty, or has an unknown key or a wrong value.
    pub fn from_toml(text: &str) -> Result<Self, StrategyError> {
        let mut lines = Vec::new();
        for (key, value) in known_entries(&parse_toml(text)?, &["line", "stop_at"])? {
            let expected =
                if key == "line" { "tables, each headed [[line]]" } else { "a list of whole numbers" };
            let entries = value.as_array().ok_or_else(|| wrong(key, expected, value))?;
            for (index, entry) in entries.iter().enumerate() {
                lines.push(match (key, entry) {
                    ("line", Value::Table(table)) => read_line(table).map_err(|cause| {
                        StrategyError::Malformed(format!("in [[line]] number {}: {cause}", index + 1))
                    })?,
                    ("stop_at", &Value::Integer(brains)) => {
                        // The last number holds for any more shotguns too.
                        let shotguns = Condition::new(
                            Quantity::Shotguns,
                            Some(index as i64),
                            (index + 1 < entries.len()).then_some(index as i64),
                        );
                        Line::new(
                            vec![shotguns, Condition::new(Quantity::Brains, Some(brains), None)],
                            Action::Stop,
                        )
                    }
                    _ => return Err(wrong(key, expected, entry).into()),
                });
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
                let range = match (
                    conditions.clone().filter_map(|condition| condition.least).max(),
                    conditions.filter_map(|condition| condition.most).min(),
                ) {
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

fn read_line(table: &Table) -> Result<Line, StrategyError> {
    let keys: Vec<&str> = Quantity::ALL.iter().map(|quantity| quantity.name()).chain(["do"]).collect();
    let mut entries = known_entries(table, &keys)?;
    let Some((_, action)) = entries.pop_if(|(key, _)| *key == "do") else {
        return Err(StrategyError::Malformed("`do` is missing; it is \"stop\", \"roll\" or \"bus\"".into()));
    };
    let condition = |&(key, value): &(&str, &Value)| {
        let (least, most) = range(value)
            .filter(|&(least, most)| most.is_none() || least <= most)
            .ok_or_else(|| wrong(key, RANGE, value))?;
        Ok(Condition::new(key.parse()?, least, most))
    };
    let conditions: Result<Vec<Condition>, StrategyError> = entries.iter().map(condition).collect();
    Ok(Line::new(conditions?, word("do", action)?.parse()?))
}

fn range(value: &Value) -> Option<(Option<i64>, Option<i64>)> {
    let exactly = |number: i64| Some((Some(number), Some(number)));
    let text: String = match value {
        Value::Integer(number) => return exactly(*number),
        Value::Boolean(truth) => return exactly((*truth).into()),
        other => other.as_str()?.split_whitespace().collect(),
    };
    let number = |text: &str| text.parse::<i32>().ok().map(i64::from);
    let after = |prefix: &str| text.strip_prefix(prefix).and_then(number);
    if let Some((least, most)) = text.split_once("..") {
        return Some((Some(number(least)?), Some(number(most)?)));
    }
    let least = after(">=").or_else(|| Some(after(">")? + 1)).or_else(|| number(text.strip_suffix('+')?));
    let most = after("<=").or_else(|| Some(after("<")? - 1));
    if least.or(most).is_some() { Some((least, most)) } else { exactly(number(&text)?) }
}
