//! Reading words as people type them, and quoting them back safely.

use std::fmt;

use unicode_normalization::UnicodeNormalization;

use crate::text::printable;

const LONGEST_QUOTE: usize = 60;

/// Text in lower case, with its accents composed however the keyboard sent them.
pub(crate) fn fold(text: &str) -> String {
    text.to_lowercase().nfc().collect()
}

/// The one spelling of a key or keyword: lower case, with `-` for `_` and for spaces.
pub(crate) fn normalize(word: &str) -> String {
    fold(word.trim()).replace(['_', ' '], "-")
}

/// A user's text for a message: short, and with no control codes.
pub(crate) fn quote(text: &str) -> String {
    let start: String = text.chars().take(LONGEST_QUOTE).collect();
    format!("`{}{}`", printable(&start), if start.len() < text.len() { "…" } else { "" })
}

/// A word that is none of those expected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownWord {
    what: &'static str,
    found: String,
    known: Vec<String>,
}

impl UnknownWord {
    pub(crate) fn new<S: ToString>(
        what: &'static str,
        found: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        Self {
            what,
            found: found.to_owned(),
            known: known.into_iter().map(|word| word.to_string()).collect(),
        }
    }

    /// The word as it was written.
    pub fn found(&self) -> &str {
        &self.found
    }

    /// The known word that is most like it.
    pub fn nearest(&self) -> Option<&str> {
        let found: String = normalize(&self.found).chars().take(LONGEST_QUOTE).collect();
        let likeness = |word: &&String| strsim::jaro_winkler(&found, &normalize(word));
        self.known.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).map(String::as_str)
    }
}

impl fmt::Display for UnknownWord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown {} {}", self.what, quote(&self.found))?;
        match self.nearest() {
            Some(nearest) => write!(f, "; the nearest is `{nearest}` (known: {})", self.known.join(", ")),
            None => Ok(()),
        }
    }
}

impl std::error::Error for UnknownWord {}

/// The entry of `known` that `word` spells.
pub(crate) fn recognize(
    what: &'static str,
    word: &str,
    known: &[&'static str],
) -> Result<&'static str, UnknownWord> {
    let exact = known.iter().find(|name| **name == word);
    let found = exact.or_else(|| known.iter().find(|name| normalize(name) == normalize(word)));
    found.copied().ok_or_else(|| UnknownWord::new(what, word, known))
}

/// Declares a public enum of keywords, with its names, `Display`, `FromStr` and serde as text.
macro_rules! keywords {
    ($(#[$meta:meta])* $kind:ident, $what:literal { $($(#[$doc:meta])* $variant:ident = $name:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $kind {
            $($(#[$doc])* $variant,)+
        }

        impl $kind {
            /// Every value, in order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The name used in files, in JSON and on the command line.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl std::fmt::Display for $kind {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $kind {
            type Err = $crate::words::UnknownWord;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                match $crate::words::normalize(word).as_str() {
                    $($name => Ok(Self::$variant),)+
                    _ => Err($crate::words::UnknownWord::new($what, word, Self::ALL)),
                }
            }
        }

        impl serde::Serialize for $kind {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        impl<'de> serde::Deserialize<'de> for $kind {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use keywords;
