//! What a strategy file asks of one measure: `2`, `">= 2"`, `"2..4"`, `"> green_cup"`, or a list of those.

use super::{
    Comparison, Condition, Decimal, Line, Measure, Operand, Quantity, Relation, StrategyError,
};
use crate::rules::document::{Item, Value};

const EXPECTED: &str = "a whole number, or a range in quotes such as \">= 2\", \"<= 1\" or \"2..4\", \
or a comparison such as \"> green_cup\"";
const PER_CENT: &str = "in per cent, such as \">= 40\" or, for less than one, \">= 0.4%\"";
/// No quantity comes near it, so a bound that is further from zero means the same as this one.
pub(super) const FURTHEST_BOUND: i64 = i32::MAX as i64;
/// The first of each relation is the one that is written. None is the start of a later one.
const SIGNS: [(&str, Relation); 7] = [
    ("<=", Relation::AtMost),
    (">=", Relation::AtLeast),
    ("!=", Relation::Unequal),
    ("==", Relation::Equal),
    ("<", Relation::Below),
    (">", Relation::Above),
    ("=", Relation::Equal),
];

impl Line {
    /// Adds what a key of the file asks of its measure.
    pub(super) fn read(&mut self, measure: &Measure, item: &Item) -> Result<(), StrategyError> {
        let key = measure.to_string();
        let mut range = None;
        let parts = match &item.value {
            Value::List(parts) if !parts.is_empty() => parts.iter().collect(),
            _ => vec![item],
        };
        for part in parts {
            // `[2, 4]` could mean from 2 to 4, or either of the two.
            if !std::ptr::eq(part, item) && !matches!(part.value, Value::Text(_)) {
                return Err(item.is_not(&key, EXPECTED).into());
            }
            for comparison in comparisons(measure, part)? {
                match comparison.as_condition() {
                    Some(condition) => {
                        range = Some(range.map_or(condition, |range| condition.and(range)))
                    }
                    None if comparison.can_hold() => self.comparisons.push(comparison),
                    None => return Err(part.is_not(&key, &possible_values(measure)).into()),
                }
            }
        }
        self.conditions
            .extend(range.map(|range| checked(range, item)).transpose()?);
        Ok(())
    }

    /// What it asks of a measure as a value of the file, if anything.
    pub(super) fn written(&self, measure: &Measure) -> Option<String> {
        let conditions = self
            .conditions
            .iter()
            .filter(|condition| measure.is(condition.quantity));
        let range = conditions
            .copied()
            .reduce(Condition::and)
            .map_or((None, None), |all| (all.least, all.most));
        let compared = self
            .comparisons
            .iter()
            .filter(|comparison| comparison.measure == *measure);
        let mut parts: Vec<String> = compared.map(Comparison::written).collect();
        let range = match range {
            (Some(least), Some(most)) if least == most && parts.is_empty() => {
                return Some(least.to_string());
            }
            (Some(least), Some(most)) => Some(format!("\"{least}..{most}\"")),
            (Some(least), None) => Some(format!("\">= {least}\"")),
            (None, most) => most.map(|most| format!("\"<= {most}\"")),
        };
        parts.splice(..0, range);
        if parts.len() > 1 {
            Some(format!("[{}]", parts.join(", ")))
        } else {
            parts.pop()
        }
    }
}

impl Condition {
    fn and(self, other: Self) -> Self {
        Self::new(
            self.quantity,
            self.least.max(other.least),
            self.most.into_iter().chain(other.most).min(),
        )
    }
}

impl Comparison {
    /// The same as a quantity's range, if it is one.
    fn as_condition(&self) -> Option<Condition> {
        let Operand::Number(Decimal(number)) = self.operand else {
            return None;
        };
        let (least, most) = match (self.relation, number as i64) {
            (Relation::Below, number) => (None, Some(number.saturating_sub(1))),
            (Relation::AtMost, number) => (None, Some(number)),
            (Relation::Equal, number) => (Some(number), Some(number)),
            (Relation::AtLeast, number) => (Some(number), None),
            (Relation::Above, number) => (Some(number.saturating_add(1)), None),
            (Relation::Unequal, _) => return None,
        };
        let readable = |bound: i64| bound.clamp(-FURTHEST_BOUND, FURTHEST_BOUND);
        Some(Condition::new(
            self.measure.quantity()?,
            least.map(readable),
            most.map(readable),
        ))
    }

    fn written(&self) -> String {
        let sign = SIGNS
            .iter()
            .find(|(_, relation)| *relation == self.relation)
            .map_or("", |(sign, _)| sign);
        match &self.operand {
            Operand::Number(Decimal(number)) if self.measure == Measure::Bust => {
                format!("\"{sign} {number}%\"")
            }
            Operand::Number(Decimal(number)) => format!("\"{sign} {number}\""),
            Operand::Measure(other, 0) => format!("\"{sign} {other}\""),
            Operand::Measure(other, added) => {
                let operator = if *added < 0 { '-' } else { '+' };
                format!("\"{sign} {other} {operator} {}\"", added.unsigned_abs())
            }
        }
    }
}

fn comparisons(measure: &Measure, item: &Item) -> Result<Vec<Comparison>, StrategyError> {
    let text = match &item.value {
        Value::Integer(number) => number.to_string(),
        Value::Boolean(truth)
            if measure.is(Quantity::LastTurn) || measure.is(Quantity::Replies) =>
        {
            u8::from(*truth).to_string()
        }
        Value::Text(text) | Value::Other(text) => text.trim().to_owned(),
        _ => String::new(),
    };
    let signed = SIGNS
        .iter()
        .find_map(|&(sign, relation)| Some((relation, text.strip_prefix(sign)?)));
    let parts = match (text.split_once(".."), text.strip_suffix('+')) {
        (Some((least, most)), _) => vec![(Relation::AtLeast, least), (Relation::AtMost, most)],
        (_, Some(least)) => vec![(Relation::AtLeast, least)],
        _ => vec![signed.unwrap_or((Relation::Equal, &text))],
    };
    let mut comparisons = Vec::new();
    for (relation, text) in parts {
        let operand = operand(measure, text.trim(), item)?;
        let measure = measure.clone();
        comparisons.push(Comparison {
            measure,
            relation,
            operand,
        });
    }
    if let [from, to] = &comparisons[..]
        && let (Operand::Number(least), Operand::Number(most)) = (&from.operand, &to.operand)
        && least.0 > most.0
    {
        return Err(item.is_not(&measure.to_string(), EXPECTED).into());
    }
    Ok(comparisons)
}

/// `text` is the part of the `item` that follows a sign.
fn operand(measure: &Measure, text: &str, item: &Item) -> Result<Operand, StrategyError> {
    let refuse = |expected| StrategyError::from(item.is_not(&measure.to_string(), expected));
    let whole = |text: &str| {
        text.split_whitespace()
            .collect::<String>()
            .parse::<i32>()
            .ok()
    };
    if text.starts_with(char::is_alphabetic) {
        let added = text
            .rfind(['+', '-'])
            .and_then(|at| Some((text[..at].trim(), whole(&text[at..])?)));
        let (name, added) = added.unwrap_or((text, 0));
        return match name.parse::<Measure>() {
            Err(unknown) if unknown.nearest().is_none() => Err(refuse(EXPECTED)),
            other => Ok(Operand::Measure(
                other.map_err(|unknown| item.blame(unknown))?,
                added,
            )),
        };
    }
    if *measure != Measure::Bust {
        return whole(text)
            .map(|number| Operand::Number(Decimal(number.into())))
            .ok_or_else(|| refuse(EXPECTED));
    }
    match text.trim_end_matches('%').trim().parse::<f64>() {
        // Whoever writes 0.4 may well mean 40%.
        Ok(risk) if risk.is_finite() && (text.ends_with('%') || risk <= 0.0 || risk >= 1.0) => {
            Ok(Operand::Number(Decimal(risk)))
        }
        _ => Err(refuse(PER_CENT)),
    }
}

fn checked(range: Condition, item: &Item) -> Result<Condition, StrategyError> {
    let Condition {
        quantity, least, ..
    } = range;
    let measure = Measure::from(range.quantity);
    // Stored cheat sheets for few shotguns or a low target have such lines.
    let is_from_a_cheat_sheet = least.is_none()
        && matches!(
            quantity,
            Quantity::Shotguns | Quantity::Total | Quantity::Rival
        );
    let starts_too_low = least.is_some_and(|least| least < *quantity.values().start());
    if starts_too_low || !(range.can_hold() || is_from_a_cheat_sheet) {
        return Err(item
            .is_not(&measure.to_string(), &possible_values(&measure))
            .into());
    }
    Ok(range)
}

fn possible_values(measure: &Measure) -> String {
    match measure.extremes() {
        (..0.0, _) => "conditions that can hold together".to_owned(),
        (_, highest @ ..=100.0) => format!("from 0 to {highest}"),
        _ => "0 or more".to_owned(),
    }
}
