//! TOML as rules files and strategy files use it: values that know their line, under keys in any spelling.

use std::fmt::Display;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{RulesError, in_range};
use crate::sorting::Arrange;
use crate::words::{OnLine, UnknownWord, printable, quote, recognize, straighten};

/// A value, and the line of the file that it starts on.
pub(crate) struct Item {
    pub(crate) value: Value,
    pub(crate) line: Option<usize>,
}

pub(crate) enum Value {
    Text(String),
    Integer(i64),
    Boolean(bool),
    List(Vec<Item>),
    Table(Vec<(String, Item)>),
    /// What no key takes, as it is written.
    Other(String),
}

impl Item {
    /// Reads a whole file, as one table.
    pub(crate) fn parse_file(text: &str) -> Result<Self, RulesError> {
        let text = straighten(text);
        let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
        let line_of = |offset: usize| line_ends.partition_point(|&end| end < offset) + 1;
        let table = DeTable::parse(&text).map_err(|error| {
            let line = line_of(error.span().map_or(0, |span| span.start));
            let content = quote(text.lines().nth(line - 1).unwrap_or_default());
            RulesError::Syntax(format!(
                "line {line}, {content}: {}",
                printable(error.message())
            ))
        })?;
        let file = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
        Ok(Self::new(&file, &text, &|offset| Some(line_of(offset))))
    }

    /// Reads one value that stands in no file. Words need no quotes.
    pub(crate) fn parse_value(text: &str) -> Self {
        let text = straighten(text.trim());
        match DeValue::parse(&text) {
            Ok(value) => Self::new(&value, &text, &|_| None),
            Err(_) => Self {
                value: Value::Text(text.to_string()),
                line: None,
            },
        }
    }

    fn new(
        parsed: &Spanned<DeValue<'_>>,
        text: &str,
        line_of: &dyn Fn(usize) -> Option<usize>,
    ) -> Self {
        let as_written = || Value::Other(text.get(parsed.span()).unwrap_or_default().to_owned());
        let inner = |item| Self::new(item, text, line_of);
        let value = match parsed.get_ref() {
            DeValue::String(words) => Value::Text(words.to_string()),
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .map_or_else(|_| as_written(), Value::Integer),
            DeValue::Boolean(truth) => Value::Boolean(*truth),
            DeValue::Array(list) => Value::List(list.iter().map(inner).collect()),
            DeValue::Table(table) => Value::Table(
                table
                    .iter()
                    .map(|(key, item)| (key.get_ref().to_string(), inner(item)))
                    .collect(),
            ),
            _ => as_written(),
        };
        Self {
            value,
            line: line_of(parsed.span().start),
        }
    }

    /// Puts a fault on this item's line.
    pub(crate) fn blame(&self, fault: impl Into<RulesError>) -> RulesError {
        fault.into().on_line(self.line)
    }

    /// The fault of this item as the value of `key`, which takes what is `expected`.
    pub(crate) fn is_not(&self, key: &str, expected: &str) -> RulesError {
        let found = match &self.value {
            Value::Text(text) | Value::Other(text) => quote(text),
            Value::Integer(number) => number.to_string(),
            Value::Boolean(truth) => truth.to_string(),
            Value::List(_) => "a list".into(),
            Value::Table(_) => "a table".into(),
        };
        RulesError::Value {
            key: key.to_owned(),
            expected: expected.to_owned(),
            found,
            line: self.line,
        }
    }

    /// A table's entries under their proper keys, in the order of `keys`. Any other value has none.
    pub(crate) fn entries(
        &self,
        keys: &[&'static str],
    ) -> Result<Vec<(&'static str, &Self)>, RulesError> {
        let mut entries = self.entries_by(|key| recognize("key", key, keys))?;
        entries.arrange_by_key(|(key, _)| keys.iter().position(|known| known == key));
        Ok(entries)
    }

    /// The same in no order, for keys that cannot be listed.
    pub(crate) fn entries_by<K: PartialEq + Display>(
        &self,
        key_named: impl Fn(&str) -> Result<K, UnknownWord>,
    ) -> Result<Vec<(K, &Self)>, RulesError> {
        let Value::Table(table) = &self.value else {
            return Ok(Vec::new());
        };
        let mut entries: Vec<(K, &Self)> = Vec::new();
        for (key, item) in table {
            let key = key_named(key).map_err(|unknown| item.blame(unknown))?;
            if let Some((_, twin)) = entries.iter().find(|(seen, _)| *seen == key) {
                let line = OnLine(item.line.max(twin.line));
                return Err(RulesError::Repeated(format!("{line}the key `{key}`")));
            }
            entries.push((key, item));
        }
        Ok(entries)
    }

    pub(crate) fn number(&self, key: &str, least: u32, most: u32) -> Result<u32, RulesError> {
        let number = match &self.value {
            Value::Integer(number) => Some(*number),
            Value::Text(text) => text.trim().parse().ok(),
            _ => None,
        };
        let number = number
            .ok_or_else(|| self.is_not(key, &format!("a whole number from {least} to {most}")))?;
        in_range(key, number, least, most).map_err(|fault| self.blame(fault))
    }

    pub(crate) fn text(&self, key: &str) -> Result<&str, RulesError> {
        if let Value::Text(text) = &self.value {
            Ok(text)
        } else {
            Err(self.is_not(key, "text in quotes"))
        }
    }

    pub(crate) fn keyword<K: std::str::FromStr<Err: Into<RulesError>>>(
        &self,
        key: &str,
    ) -> Result<K, RulesError> {
        self.text(key)?
            .parse()
            .map_err(|unknown| self.blame(unknown))
    }
}
