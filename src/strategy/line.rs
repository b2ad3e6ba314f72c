//! One line of a card.

use serde::{Deserialize, Serialize};

use super::{Comparison, Decimal, Measure, Quantity};
use crate::game::Position;
use crate::turn::Action;

/// A quantity that must lie in a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
        Self {
            quantity,
            least,
            most,
        }
    }

    /// Whether the quantity may have this value.
    pub fn admits(&self, value: i64) -> bool {
        self.least.is_none_or(|least| value >= least) && self.most.is_none_or(|most| value <= most)
    }

    /// Whether it admits any value that its quantity can have.
    pub(super) fn can_hold(&self) -> bool {
        let values = self.quantity.values();
        self.admits(
            self.least
                .unwrap_or(i64::MIN)
                .clamp(*values.start(), *values.end()),
        )
    }
}

/// An action to take when all of some conditions hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    /// With none it always applies, unless its text has a comparison or a `chance`.
    pub conditions: Vec<Condition>,
    /// Where this way of rolling is not legal, the other is taken.
    pub action: Action,
    /// What must hold besides, and is more than a quantity's range.
    #[serde(default)]
    pub(crate) comparisons: Vec<Comparison>,
    /// From 0 to 1: how often it applies when all that holds. The rest of the time the next lines are tried.
    #[serde(default)]
    pub(crate) chance: Option<Decimal>,
}

impl Line {
    /// A line of a card.
    pub fn new(conditions: Vec<Condition>, action: Action) -> Self {
        Self {
            conditions,
            action,
            comparisons: Vec::new(),
            chance: None,
        }
    }

    #[inline]
    pub(super) fn holds(&self, position: &Position) -> bool {
        self.conditions
            .iter()
            .all(|condition| condition.admits(condition.quantity.of(position)))
            && self
                .comparisons
                .iter()
                .all(|comparison| comparison.holds(position))
    }

    /// Whether no later line is ever tried.
    pub(crate) fn is_final(&self) -> bool {
        self.conditions.is_empty() && self.is_plain()
    }

    /// Whether it is no more than its conditions.
    pub(super) fn is_plain(&self) -> bool {
        self.comparisons.is_empty() && self.chance.is_none()
    }

    /// Everything that it looks at.
    pub(super) fn measures(&self) -> impl Iterator<Item = Measure> {
        let quantities = self
            .conditions
            .iter()
            .map(|condition| condition.quantity.into());
        quantities.chain(
            self.comparisons
                .iter()
                .flat_map(Comparison::measures)
                .cloned(),
        )
    }

    pub(super) fn rolls_counted(&self) -> u32 {
        if self
            .comparisons
            .iter()
            .flat_map(Comparison::measures)
            .any(|measure| measure.is(Quantity::Rolls))
        {
            return u32::MAX;
        }
        let on_rolls = self
            .conditions
            .iter()
            .filter(|condition| condition.quantity == Quantity::Rolls);
        let last_change = on_rolls.map(|rolls| {
            rolls
                .least
                .max(rolls.most.map(|most| most.saturating_add(1)))
        });
        last_change
            .flatten()
            .max()
            .map_or(0, |rolls| rolls.clamp(1, u32::MAX.into()) as u32)
    }
}
