//! A word that was not understood, and what it may have been meant for.

use std::fmt;

use super::synonyms::synonyms_of;
use super::{LONGEST_QUOTE, normalize, quote};

/// A word that is none of those expected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownWord {
    what: &'static str,
    found: String,
    known: Vec<String>,
    pub(crate) line: OnLine,
}

/// The line of a file that a fault is on, if it is in one. It displays as the start of a message.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct OnLine(pub(crate) Option<usize>);

impl fmt::Display for OnLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.map_or(Ok(()), |line| write!(f, "line {line}: "))
    }
}

impl UnknownWord {
    pub(crate) fn new<S: ToString>(
        what: &'static str,
        found: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        let known = known.into_iter().map(|word| word.to_string()).collect();
        Self {
            what,
            found: found.to_owned(),
            known,
            line: OnLine(None),
        }
    }

    /// The word as it was written.
    pub fn found(&self) -> &str {
        &self.found
    }

    /// The known word that is most like it, if any is near enough to have been meant.
    pub fn nearest(&self) -> Option<&str> {
        let found: String = without_number(&self.found)
            .chars()
            .take(LONGEST_QUOTE)
            .collect();
        let slips_from = |known: &str| {
            let known = without_number(known);
            let spellings = synonyms_of(&known).iter().copied().chain([known.as_str()]);
            spellings
                .filter_map(|spelling| slips(&found, spelling))
                .min()
        };
        let near = self
            .known
            .iter()
            .filter_map(|known| Some((slips_from(known)?, known.as_str())));
        near.min_by_key(|&(slips, _)| slips).map(|(_, known)| known)
    }
}

/// `skill` for `Skill:5`.
fn without_number(word: &str) -> String {
    normalize(word.split([':', '=']).next().unwrap_or(word))
}

/// How many letters were added, dropped, changed or swapped, if that is few for words of this length,
/// or one word is the start of the other.
fn slips(found: &str, known: &str) -> Option<usize> {
    let (shorter, longer) = if found.len() < known.len() {
        (found, known)
    } else {
        (known, found)
    };
    let starts_alike = shorter.chars().count() >= 3 && longer.starts_with(shorter);
    (is_a_slip_of(found, known) || starts_alike).then(|| strsim::osa_distance(found, known))
}

/// Whether few enough letters were added, dropped, changed or swapped, for words of this length.
pub(crate) fn is_a_slip_of(found: &str, known: &str) -> bool {
    let allowed = match found.chars().count().max(known.chars().count()) {
        ..=2 => 0,
        3..=6 => 1,
        7..=10 => 2,
        _ => 3,
    };
    strsim::osa_distance(found, known) <= allowed
}

impl fmt::Display for UnknownWord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}unknown {} {}",
            self.line,
            self.what,
            quote(&self.found)
        )?;
        if let Some(nearest) = self.nearest() {
            write!(f, "; the nearest is {}", quote(nearest))?;
        }
        write!(f, " (known: {})", self.known.join(", "))
    }
}

impl std::error::Error for UnknownWord {}
