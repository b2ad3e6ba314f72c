//! A strategy's card, to read.

use std::fmt;

use serde::Serialize;

use super::NamedRules;
use crate::frontend::Wording;
use crate::frontend::wording::capitalized;
use crate::rules::Rules;
use crate::strategy::Card;
use crate::turn::Action;

const NO_BUS: &str =
    "the School Bus = this card never takes it, though that is often the better way to roll on";

/// What `cheat-sheet` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CardReport {
    #[serde(flatten)]
    pub(crate) wording: Wording,
    toml: String,
    players: usize,
    rules: NamedRules,
    warning: Option<String>,
}

impl CardReport {
    /// A card for two players, in the words of these rules.
    pub fn new(card: &Card, rules: &Rules) -> Self {
        Self::for_players(card, rules, 2)
    }

    /// The same for so many players.
    pub fn for_players(card: &Card, rules: &Rules, players: usize) -> Self {
        let mut wording = card.spelt_out().wording_for(rules, players);
        wording.lines = wording.lines.iter().map(capitalized).collect();
        if rules.has_bus() && card.lines().iter().all(|line| line.action != Action::Bus) {
            wording.legend.push(NO_BUS.to_owned());
        }
        let warning = card.preset_made_for(rules).and_then(|preset| {
            let misfit = match players {
                _ if preset != *rules => "these rules".to_owned(),
                2 => return None,
                _ => format!("{players} players"),
            };
            Some(format!("This card was not made for {misfit}, and may play badly. It is for two under the {preset} rules."))
        });
        Self {
            wording,
            toml: card.to_toml(),
            players,
            rules: NamedRules(rules.clone()),
            warning,
        }
    }

    /// If it is a built-in card that was made for another game, a sentence that says so.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// Its lines and their legend.
    pub fn wording(&self) -> &Wording {
        &self.wording
    }

    /// What it does not promise.
    pub fn caveat(&self) -> &'static str {
        "A card is a rule of thumb, not exact play."
    }

    /// How to read it.
    pub fn how(&self) -> String {
        let players = if self.players == 2 {
            "two".to_owned()
        } else {
            self.players.to_string()
        };
        format!(
            "For {players} players. Follow the first line that applies. Brains are this turn's."
        )
    }
}

impl fmt::Display for CardReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(warning) = &self.warning {
            writeln!(f, "{warning}")?;
        }
        writeln!(f, "{}\n", self.how())?;
        for (line, number) in self.wording.lines.iter().zip(1..) {
            writeln!(f, "{number:>3}. {line}")?;
        }
        let legend: String = self
            .wording
            .legend
            .iter()
            .map(|meaning| format!("{meaning}\n"))
            .collect();
        write!(f, "\n{legend}Rules: {}", self.rules)
    }
}
