//! Reading a position's text form: the scores, then `key=value` for whatever else there is.
//!
//! ```text
//! 5,7 turn=1 brains=ggy shotguns=r feet=g
//! ```

use smallvec::SmallVec;

use super::key::{Key, Value};
use super::{Draft, PositionError};
use crate::rules::Rules;

impl Draft {
    pub(crate) fn parse(rules: &Rules, text: &str) -> Result<Self, PositionError> {
        let mut draft = Self::default();
        for (key, value) in fields(text) {
            draft.set(rules, Key::named(key)?, &Value::Text(value.into()))?;
        }
        Ok(draft)
    }
}

/// Each key with the text up to the next one. What comes before the first is the scores.
fn fields(text: &str) -> SmallVec<[(&str, &str); 8]> {
    let mut fields = SmallVec::new();
    let mut key = None;
    let mut parts = text.split('=').peekable();
    while let Some(part) = parts.next() {
        let part = part.trim();
        let (value, next) = match parts.peek() {
            Some(_) => part.rsplit_once(char::is_whitespace).unwrap_or(("", part)),
            None => (part, ""),
        };
        if key.is_some() || !value.is_empty() {
            fields.push((key.unwrap_or("scores"), value.trim()));
        }
        key = Some(next);
    }
    fields
}

/// Reads `5,7`, `5-7`, `5 : 7` or `5 7`.
pub(crate) fn read_scores(text: &str) -> Result<Vec<u32>, PositionError> {
    // Splitting at the marks first leaves an empty part wherever a dash is really a minus sign.
    let list = text.trim().trim_matches(['[', ']', '(', ')']);
    let parts = list
        .split([',', ';', ':', '-', '–', '—', '/'])
        .map(str::trim);

    // `5,7 1,2` is more likely two lists than one.
    if parts.clone().count() > 1 && parts.clone().any(|part| part.contains(char::is_whitespace)) {
        let problem =
            "the scores are parted both by marks and by spaces; give one list, as in `5,7,1`";
        return Err(PositionError::syntax(text, problem));
    }

    let numbers =
        parts.flat_map(|part| part.split_whitespace().chain(part.is_empty().then_some("")));
    let scores: Result<_, _> = numbers.map(str::parse).collect();
    let problem = "expected scores such as `5,7`: whole numbers from 0 to a billion, with one mark between each two";
    scores.map_err(|_| PositionError::syntax(text, problem))
}
