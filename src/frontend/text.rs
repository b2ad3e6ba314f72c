//! Reading what people type as the library does, and showing it safely.

use std::borrow::Cow;
use std::fmt::Display;

use crate::words;

/// The text with the marks that a word processor puts in replaced by those that were typed: curly quotes,
/// spaces that do not break, and the signs for minus, at least and at most.
///
/// ```
/// assert_eq!(zombie_dice::frontend::text::straighten("lead = “≥ −2”"), "lead = \">= -2\"");
/// ```
pub fn straighten(text: &str) -> Cow<'_, str> {
    words::straighten(text)
}

/// The text with everything spelt out that could move a terminal's cursor or turn its line around.
///
/// ```
/// assert_eq!(zombie_dice::frontend::text::printable("Ann\u{202e}\n"), r"Ann\u{202e}\n");
/// ```
pub fn printable(text: impl Display) -> String {
    words::printable(text)
}

/// All the words that mean the same as this one, itself among them, or none if it has no synonym.
///
/// ```
/// assert!(zombie_dice::frontend::text::synonyms_of("feet").contains(&"footprints"));
/// ```
pub fn synonyms_of(word: &str) -> &'static [&'static str] {
    words::synonyms_of(word)
}
