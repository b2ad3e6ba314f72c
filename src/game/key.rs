//! The parts that a position is given in, and the values that they can have. Every notation shares them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::setup::{ByKind, Whole};
use crate::words::{UnknownWord, keywords};

keywords! {
    /// A part of a position.
    Key, "key" {
        Scores = "scores",
        Turn = "turn",
        First = "first",
        Brains = "brains",
        Shotguns = "shotguns",
        Feet = "feet",
        Cup = "cup",
        Total = "total",
        Rolls = "rolls",
        Blasts = "blasts",
        Gift = "gift",
        Helmet = "helmet",
        Drink = "drink",
        Eaten = "eaten",
        Bus = "bus",
    }
}

impl Key {
    /// As `parse`, but the usual spelling costs no allocation: callers ask in their inner loops.
    pub(crate) fn named(word: &str) -> Result<Self, UnknownWord> {
        match Self::ALL.iter().find(|key| key.name() == word) {
            Some(&key) => Ok(key),
            None => word.parse(),
        }
    }
}

/// What was given for a key, before anything is known of the rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Value<'a> {
    Text(Cow<'a, str>),
    Number(u32),
    List(Vec<u32>),
    ByKind(BTreeMap<String, u32>),
    Flag(bool),
}

impl Value<'_> {
    /// The number, also where it was typed as text.
    pub(crate) fn number(&self) -> Option<u32> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => text.trim().parse().ok(),
            _ => None,
        }
    }

    pub(crate) fn is_blank(&self) -> bool {
        matches!(self, Self::Text(text) if text.trim().is_empty())
    }

    /// Yes or no, also as a table has them: 1 or 0.
    pub(super) fn flag(&self) -> Option<bool> {
        match self {
            Self::Flag(flag) => Some(*flag),
            _ if self.number() == Some(0) => Some(false),
            _ if self.number() == Some(1) => Some(true),
            Self::Text(text) => text.trim().to_ascii_lowercase().parse().ok(),
            _ => None,
        }
    }
}

/// For a message.
impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Number(number) => number.fmt(f),
            Self::List(numbers) => write!(f, "{numbers:?}"),
            Self::ByKind(kinds) => write!(f, "{kinds:?}"),
            Self::Flag(flag) => flag.fmt(f),
        }
    }
}

impl<'de> Deserialize<'de> for Value<'static> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value<'static>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, a whole number, a list of them, or dice by kind such as {\"green\": 2}")
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<Self::Value, E> {
        Ok(Value::Flag(flag))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Self::Value, E> {
        Ok(Value::Number(Whole(0).visit_u64::<E>(number)?.0))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Self::Value, E> {
        Ok(Value::Number(Whole(0).visit_i64::<E>(number)?.0))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Self::Value, E> {
        Ok(Value::Number(Whole(0).visit_f64::<E>(number)?.0))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Value::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut numbers = Vec::new();
        while let Some(Whole(number)) = list.next_element()? {
            numbers.push(number);
        }
        Ok(Value::List(numbers))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        Ok(Value::ByKind(ByKind::default().visit_map(map)?.0))
    }
}
