//! The built-in cards, fitted to a set of rules.

use super::{Card, Condition, Line, Quantity};
use crate::rules::{Ending, Rules};
use crate::turn::Action;

impl Card {
    /// The best card of twelve lines that the search has found for two players: that of `official` under the
    /// `finish-round` ending, and otherwise that of `common`. It is moved to the rules' target and shotguns,
    /// and leaves out what cannot happen under them. Under other rules than those two it may play badly.
    pub fn cheat_sheet(rules: &Rules) -> Self {
        let common = include_str!("../../tables/common-card.toml");
        let official = include_str!("../../tables/official-card.toml");
        Self::fitted_to(rules, common, official)
    }

    /// A card of six lines that can be learnt by heart. It is chosen and fitted as [`Card::cheat_sheet`] is.
    pub fn short_sheet(rules: &Rules) -> Self {
        let common = include_str!("../../tables/common-short-card.toml");
        let official = include_str!("../../tables/official-short-card.toml");
        Self::fitted_to(rules, common, official)
    }

    fn fitted_to(rules: &Rules, common: &str, official: &str) -> Self {
        let finishes_rounds = rules.ending() == Ending::FinishRound;
        let text = if finishes_rounds { official } else { common };
        let standard = Self::from_toml(text).unwrap_or_else(|_| Self::new(Vec::new()));
        let mut lines: Vec<Line> = standard
            .lines()
            .iter()
            .filter_map(|line| fitted(line, rules))
            .collect();
        if rules.ending() == Ending::Immediate {
            let has_won = Condition::new(Quantity::Total, Some(rules.target().into()), None);
            lines.insert(0, Line::new(vec![has_won], Action::Stop));
        }
        if let Some(always) = lines.iter().position(Line::is_final) {
            lines.truncate(always + 1);
        }
        Self::new(lines)
    }
}

/// The line under these rules, unless it can never apply.
fn fitted(line: &Line, rules: &Rules) -> Option<Line> {
    let mut conditions: Vec<Condition> = Vec::new();
    for condition in line
        .conditions
        .iter()
        .map(|&condition| moved(condition, rules))
    {
        let fixed_value = match (condition.quantity, rules.ending()) {
            // Short of the target, which wins at once, every turn is like one that the rival will answer.
            (Quantity::LastTurn, Ending::Immediate) => Some(0),
            (Quantity::Replies, Ending::Immediate) => Some(1),
            (quantity, _) => quantity.lacking_colour(rules).map(|_| 0),
        };
        if !condition.can_hold() || fixed_value.is_some_and(|value| !condition.admits(value)) {
            return None;
        }
        if fixed_value.is_none() && (condition.least, condition.most) != (None, None) {
            conditions.push(condition);
        }
    }
    conditions.dedup();

    // A last turn must then pass the leader, and not just catch up.
    if rules.ties_go_to_the_first()
        && let [last_turn, behind] = &mut conditions[..]
        && last_turn.quantity == Quantity::LastTurn
        && behind.quantity == Quantity::Lead
    {
        behind.most = behind.most.max(Some(0));
    }
    Some(Line::new(conditions, line.action))
}

/// The same condition for the rules' target and shotguns.
fn moved(condition: Condition, rules: &Rules) -> Condition {
    let Condition { least, most, .. } = condition;
    let quantity = condition.quantity;
    let standard = Rules::common();
    let shift = match quantity {
        Quantity::Shotguns => i64::from(rules.shotguns()) - i64::from(standard.shotguns()),
        _ if quantity.is_a_score() => i64::from(rules.target()) - i64::from(standard.target()),
        _ => 0,
    };
    // No shotguns stays the fewest there can be, and a bound below that says nothing.
    let least = least.filter(|&least| quantity != Quantity::Shotguns || least > 0 || shift == 0);
    let least = least
        .map(|least| least + shift)
        .filter(|least| least >= quantity.values().start());
    let without_colours = quantity == Quantity::Tally && quantity.lacking_colour(rules).is_some();
    let quantity = if without_colours {
        Quantity::Brains
    } else {
        quantity
    };
    Condition::new(quantity, least, most.map(|most| most + shift))
}
