//! Reading rules files and single settings.

use toml::{Table, Value};

use super::{Die, Face, Rules, RulesError, in_range};
use crate::limits;
use crate::words::{normalize, quote, recognize};

/// In the order in which they apply.
const KEYS: &[&str] =
    &["preset", "target", "shotguns", "refill", "ending", "tie", "max_rolls", "dice", "expansions"];

impl Rules {
    /// Reads the text of a rules file. Keys and keywords may be in any case, with `_` for `-`.
    ///
    /// # Errors
    /// If it is not TOML, or has an unknown key or a value out of range.
    pub fn from_toml(text: &str) -> Result<Self, RulesError> {
        Self::from_table(&parse_toml(text)?)
    }

    /// Reads a rules file, in UTF-8 or UTF-16.
    ///
    /// # Errors
    /// If it cannot be read, or as for [`Rules::from_toml`].
    #[cfg(feature = "fs")]
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, RulesError> {
        Self::from_toml(&crate::files::read_text(path.as_ref())?)
    }

    pub(super) fn from_table(table: &Table) -> Result<Self, RulesError> {
        known_entries(table, KEYS)?
            .into_iter()
            .try_fold(Self::common(), |rules, (key, value)| rules.apply(key, value))
    }

    /// Changes one key of a rules file. Words need no quotes, and `dice.NAME` changes one kind of die.
    ///
    /// `preset` replaces the target, the ending, the tie and `max_rolls`, so set it first. As in a file,
    /// `dice` is the cup before any expansion that was added by name replaces some of them.
    ///
    /// ```
    /// let rules = zombie_dice::Rules::common().with_setting("refill", "never")?.with_setting("dice.red", "5")?;
    /// assert_eq!(rules.dice()[2].count(), 5);
    /// # Ok::<(), zombie_dice::RulesError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Rules::from_toml`].
    pub fn with_setting(mut self, key: &str, value: &str) -> Result<Self, RulesError> {
        let value = value.trim().parse().unwrap_or_else(|_| Value::String(value.to_owned()));
        let Some((_, name)) = key.split_once('.').filter(|(table, _)| normalize(table) == "dice") else {
            return self.apply(recognize("key", key, KEYS)?, &value);
        };
        let old =
            self.listed.iter().position(|die| die.name() == normalize(name)).map(|at| self.listed.remove(at));
        self.listed.push(match (old, &value) {
            (Some(old), Value::Integer(_)) => {
                Die::custom(name, number(key, &value, 0, limits::DICE)?, old.faces())?
            }
            _ => read_die(name, &value)?,
        });
        self.fill_cup()
    }

    fn apply(self, key: &str, value: &Value) -> Result<Self, RulesError> {
        match key {
            "preset" => {
                let Self { target, ending, tie, max_rolls, .. } = Self::preset(word(key, value)?)?;
                Ok(Self { target, ending, tie, max_rolls, ..self })
            }
            "target" => self.with_target(number(key, value, 1, limits::TARGET)?),
            "shotguns" => self.with_shotguns(number(key, value, 1, limits::COUNTER)?),
            "refill" => Ok(self.with_refill(word(key, value)?.parse()?)),
            "ending" => Ok(self.with_ending(word(key, value)?.parse()?)),
            "tie" => Ok(self.with_tie(word(key, value)?.parse()?)),
            "max_rolls" if value.as_str().is_some_and(|word| normalize(word) == "none") => {
                self.with_max_rolls(None)
            }
            "max_rolls" => self.with_max_rolls(Some(number(key, value, 1, limits::COUNTER)?)),
            "dice" => {
                let table = value.as_table().ok_or_else(|| wrong(key, "a table of dice", value))?;
                let dice: Result<Vec<Die>, _> = table.iter().map(|(name, die)| read_die(name, die)).collect();
                self.with_dice(dice?)
            }
            _ => {
                let expansions: Result<_, _> = words(key, value)?.into_iter().map(str::parse).collect();
                Self { expansions: expansions?, ..self }.fill_cup()
            }
        }
    }
}

fn read_die(name: &str, value: &Value) -> Result<Die, RulesError> {
    let key = format!("dice.{}", name.escape_debug());
    let Some(table) = value.as_table() else {
        return Die::published(name, number(&key, value, 0, limits::DICE)?);
    };
    match known_entries(table, &["count", "faces"])?[..] {
        [("count", count)] => read_die(name, count),
        [(_, count), (_, faces)] => {
            let faces: Result<Vec<Face>, _> = words("faces", faces)?.into_iter().map(str::parse).collect();
            Die::custom(name, number(&key, count, 0, limits::DICE)?, &faces?)
        }
        _ => Err(RulesError::Die { name: quote(name), problem: "needs a `count`".into() }),
    }
}

pub(crate) fn parse_toml(text: &str) -> Result<Table, RulesError> {
    text.parse().map_err(|error: toml::de::Error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let line = before.matches('\n').count();
        let content = text.lines().nth(line).unwrap_or_default();
        RulesError::Syntax(format!("line {}, {}: {}", line + 1, quote(content), error.message()))
    })
}

/// The table's entries under their proper keys, in the order of `keys`.
pub(crate) fn known_entries<'a>(
    table: &'a Table,
    keys: &[&'static str],
) -> Result<Vec<(&'static str, &'a Value)>, RulesError> {
    let mut entries = Vec::new();
    for (key, value) in table {
        let key = recognize("key", key, keys)?;
        if entries.iter().any(|(seen, _)| *seen == key) {
            return Err(RulesError::Repeated(format!("the key `{key}`")));
        }
        entries.push((key, value));
    }
    entries.sort_by_key(|(key, _)| keys.iter().position(|known| known == key));
    Ok(entries)
}

pub(crate) fn wrong(key: &str, expected: &str, value: &Value) -> RulesError {
    let found = match value {
        Value::String(text) => quote(text),
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => format!("{number:?}"),
        Value::Boolean(truth) => truth.to_string(),
        Value::Array(_) => "a list".into(),
        other => format!("a {}", other.type_str()),
    };
    RulesError::Value { key: key.to_owned(), expected: expected.to_owned(), found }
}

fn number(key: &str, value: &Value, least: u32, most: u32) -> Result<u32, RulesError> {
    let number = value.as_integer().or_else(|| value.as_str()?.trim().parse().ok());
    in_range(
        key,
        number.ok_or_else(|| wrong(key, &format!("a whole number from {least} to {most}"), value))?,
        least,
        most,
    )
}

pub(crate) fn word<'a>(key: &str, value: &'a Value) -> Result<&'a str, RulesError> {
    value.as_str().ok_or_else(|| wrong(key, "text in quotes", value))
}

fn words<'a>(key: &str, value: &'a Value) -> Result<Vec<&'a str>, RulesError> {
    match value {
        Value::Array(list) => list.iter().map(|entry| word(key, entry)).collect(),
        Value::String(list) => {
            Ok(list.split([',', '[', ']']).filter(|entry| !entry.trim().is_empty()).collect())
        }
        _ => Err(wrong(key, "a list of words", value)),
    }
}
