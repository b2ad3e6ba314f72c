//! One measure of a position against a number, or against another measure.

use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::Measure;
use crate::game::Position;

/// A number that need not be whole. Unlike a float it is equal to itself, so that cards can be compared and hashed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Decimal(pub(crate) f64);

impl PartialEq for Decimal {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits()
    }
}

impl Eq for Decimal {}

impl Hash for Decimal {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

/// How one number must stand to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Relation {
    Below,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Above,
}

impl Relation {
    pub(super) fn holds(self, left: f64, right: f64) -> bool {
        match self {
            Self::Below => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::AtLeast => left >= right,
            Self::Above => left > right,
        }
    }
}

/// What a measure is compared with.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Operand {
    /// A fixed number.
    Number(Decimal),
    /// Another measure, with so much added.
    Measure(Measure, i32),
}

/// A condition of a [`Line`](super::Line) that is more than a quantity's range, such as `yellow_cup = "> green_cup"`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Comparison {
    /// What to look at.
    pub(crate) measure: Measure,
    /// How it must stand to the operand.
    pub(crate) relation: Relation,
    /// What it is compared with.
    pub(crate) operand: Operand,
}

impl Comparison {
    /// Whether it holds in a position.
    pub(crate) fn holds(&self, position: &Position) -> bool {
        let other = match &self.operand {
            Operand::Number(number) => number.0,
            Operand::Measure(measure, added) => measure.of(position) + f64::from(*added),
        };
        self.relation.holds(self.measure.of(position), other)
    }

    /// Whether any value that its measure can have would do.
    pub(super) fn can_hold(&self) -> bool {
        let Operand::Number(Decimal(number)) = &self.operand else {
            return true;
        };
        let (least, most) = self.measure.extremes();
        [least, most, number.clamp(least, most)]
            .into_iter()
            .any(|value| self.relation.holds(value, *number))
    }

    pub(super) fn measures(&self) -> impl Iterator<Item = &Measure> {
        let other = if let Operand::Measure(other, _) = &self.operand {
            Some(other)
        } else {
            None
        };
        std::iter::once(&self.measure).chain(other)
    }
}
