//! A strategy's card, to read.

use std::fmt;

use serde::Serialize;

use super::NamedRules;
use crate::frontend::wording::capitalized;
use crate::rules::Rules;
use crate::strategy::{Card, Wording};

/// What `cheat-sheet` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CardReport {
    #[serde(flatten)]
    pub(crate) wording: Wording,
    toml: String,
    rules: NamedRules,
}

impl CardReport {
    pub(crate) const HOW: &str =
        "For two players. Follow the first line that applies. Brains are this turn's.";

    /// A card in the words of these rules.
    pub fn new(card: &Card, rules: &Rules) -> Self {
        let mut wording = card.wording(rules);
        wording.lines = wording.lines.iter().map(capitalized).collect();
        Self { wording, toml: card.to_toml(), rules: NamedRules(rules.clone()) }
    }
}

impl fmt::Display for CardReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", Self::HOW)?;
        for (line, number) in self.wording.lines.iter().zip(1..) {
            writeln!(f, "{number:>3}. {line}")?;
        }
        write!(f, "\n{}\nRules: {}", self.wording.legend.join("\n"), self.rules)
    }
}
