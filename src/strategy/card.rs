//! A strategy that fits on a card: lines of thresholds, of which the first that applies decides.

use serde::{Deserialize, Serialize};

use super::{Choice, Quantity, Strategy, StrategyError, or_nearest};
use crate::game::Position;
use crate::rules::{Colour, Rules};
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
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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

    fn rolls_counted(&self) -> u32 {
        let on_rolls = self.conditions.iter().filter(|condition| condition.quantity == Quantity::Rolls);
        let last_change =
            on_rolls.map(|rolls| rolls.least.max(rolls.most.map(|most| most.saturating_add(1))));
        last_change.flatten().max().map_or(0, |rolls| rolls.clamp(1, u32::MAX.into()) as u32)
    }
}

/// A strategy as a list of lines, of which the first that applies decides. If none does, it rolls.
///
/// ```
/// let card = zombie_dice::strategy::Card::from_toml("[[line]]\nshotguns = 2\nbrains = '>= 1'\ndo = 'stop'")?;
/// assert_eq!(card.lines()[0].to_string(), "2 shotguns, brains 1+: stop");
/// # Ok::<(), zombie_dice::strategy::StrategyError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<Line>", into = "Vec<Line>")]
pub struct Card {
    lines: Vec<Line>,
    quantities: Vec<Quantity>,
    rolls_counted: u32,
}

impl Card {
    /// A card with these lines.
    pub fn new(lines: Vec<Line>) -> Self {
        let is_used = |quantity: &Quantity| {
            lines.iter().flat_map(|line| &line.conditions).any(|condition| condition.quantity == *quantity)
        };
        let quantities = Quantity::ALL.iter().copied().filter(is_used).collect();
        Self { quantities, rolls_counted: lines.iter().map(Line::rolls_counted).max().unwrap_or(0), lines }
    }

    pub(super) fn stopping_at(quantity: Quantity, least: u32) -> Self {
        Self::new(vec![Line::new(vec![Condition::new(quantity, Some(least.into()), None)], Action::Stop)])
    }

    /// Its lines, in order.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Checks that it can be played under these rules. Green and red are the dice with those colours'
    /// faces, whatever they are called or, where there are none, the dice of those names.
    ///
    /// # Errors
    /// If it counts dice of a colour that the rules lack.
    #[inline]
    pub fn check(&self, rules: &Rules) -> Result<(), StrategyError> {
        if Colour::ALL.iter().all(|&colour| !rules.kinds_of(colour).is_empty()) {
            return Ok(());
        }
        let lacking = |&quantity: &Quantity| Some((quantity, quantity.lacking_colour(rules)?.name()));
        let Some((quantity, colour)) = self.quantities.iter().find_map(lacking) else { return Ok(()) };
        Err(StrategyError::NoSuchDie { quantity, colour })
    }

    /// Every quantity that it looks at, in order.
    pub(super) fn quantities(&self) -> &[Quantity] {
        &self.quantities
    }

    fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.lines.iter().flat_map(|line| &line.conditions)
    }
}

impl From<Vec<Line>> for Card {
    fn from(lines: Vec<Line>) -> Self {
        Self::new(lines)
    }
}

impl From<Card> for Vec<Line> {
    fn from(card: Card) -> Self {
        card.lines
    }
}

/// Its lines.
impl<'a> IntoIterator for &'a Card {
    type Item = &'a Line;
    type IntoIter = std::slice::Iter<'a, Line>;

    fn into_iter(self) -> Self::IntoIter {
        self.lines.iter()
    }
}

impl FromIterator<Line> for Card {
    fn from_iter<I: IntoIterator<Item = Line>>(lines: I) -> Self {
        Self::new(lines.into_iter().collect())
    }
}

impl Strategy for Card {
    fn choose(&self, position: &Position) -> Result<Choice, StrategyError> {
        self.check(position.rules())?;
        if self.rolls_counted > 0 && position.rolls_made().is_none() {
            return Err(StrategyError::RollsUnknown);
        }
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
        self.quantities.iter().copied().any(looks)
    }

    fn rolls_counted(&self) -> u32 {
        self.rolls_counted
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
