//! Writing rules: in full as a rules file, and in brief for people.

use std::fmt;
use std::str::FromStr;

use super::Expansion::{DoubleFeature, Heroes, Horde, Santa, SchoolBus};
use super::{Die, Expansion, Rules, RulesError, Tie};
use crate::words::serde_as_text;

/// Every mix of the published expansions.
const BOXES: [&[Expansion]; 7] = [
    &[Heroes],
    &[Santa],
    &[SchoolBus],
    &[DoubleFeature],
    &[Heroes, SchoolBus],
    &[Santa, SchoolBus],
    &[Horde],
];

impl Rules {
    /// A rules file that spells out every setting. Equal rules give the same text.
    pub fn to_toml(&self) -> String {
        self.settings()
            .iter()
            .map(|(key, value)| format!("{key} = {value}\n"))
            .collect()
    }

    /// Every key with its value in TOML, except those that are unset.
    fn settings(&self) -> Vec<(&'static str, String)> {
        let tie = self.possible_tie().unwrap_or(Tie::RollOff);
        let mut settings = vec![
            ("target", self.target.to_string()),
            ("shotguns", self.shotguns.to_string()),
            ("refill", format!("\"{}\"", self.refill)),
            ("ending", format!("\"{}\"", self.ending)),
            ("tie", format!("\"{tie}\"")),
        ];
        let by_seat = self
            .players()
            .map(|_| format!("{:?}", self.max_rolls_by_seat));
        let max_rolls = by_seat.or(self.max_rolls.map(|rolls| rolls.to_string()));
        settings.extend(max_rolls.map(|rolls| ("max_rolls", rolls)));
        settings.extend(
            self.bus
                .then(|| ("expansions", format!("[\"{}\"]", Expansion::SchoolBus))),
        );
        let dice: Vec<String> = self.dice.iter().map(die_entry).collect();
        settings.push(("dice", format!("{{ {} }}", dice.join(", "))));
        settings
    }

    /// The nearest preset, the expansions that make its cup this one, and the settings that still differ.
    pub(crate) fn differences(
        &self,
    ) -> (&'static str, Vec<Expansion>, Vec<(&'static str, String)>) {
        let expansions = BOXES.into_iter().find(|expansions| {
            let rules = Self::common().with_expansions(expansions);
            rules.is_some_and(|rules| rules.dice == self.dice && rules.bus == self.bus)
        });
        let expansions = expansions.unwrap_or_default();

        let mut nearest = ("common", self.settings());
        for (name, preset) in Self::presets() {
            let fits = preset.max_rolls.is_none() || self.max_rolls.is_some();
            let Some(standard) = preset.with_expansions(expansions).filter(|_| fits) else {
                continue;
            };
            let standard = standard.settings();
            let mut changed = self.settings();
            changed.retain(|setting| !standard.contains(setting));
            if changed.len() < nearest.1.len() {
                nearest = (name, changed);
            }
        }
        (nearest.0, expansions.to_vec(), nearest.1)
    }

    /// With each of these, unless the cup lacks the dice that one replaces.
    pub(crate) fn with_expansions(self, expansions: &[Expansion]) -> Option<Self> {
        let mut expansions = expansions.iter().copied();
        expansions.try_fold(self, Self::with_expansion).ok()
    }
}

fn die_entry(die: &Die) -> String {
    let name = if die.name().is_ascii() {
        die.name().to_owned()
    } else {
        format!("\"{}\"", die.name())
    };
    if die.has_published_faces() {
        return format!("{name} = {}", die.count());
    }
    let faces: Vec<String> = die
        .faces()
        .iter()
        .map(|face| format!("\"{face}\""))
        .collect();
    format!(
        "{name} = {{ count = {}, faces = [{}] }}",
        die.count(),
        faces.join(", ")
    )
}

/// The nearest preset and what differs from it, such as `official with heroes, target = 20`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (preset, expansions, settings) = self.differences();
        let mut changes: Vec<String> = expansions.iter().map(Expansion::to_string).collect();
        changes.extend(settings.into_iter().map(|(key, value)| match key {
            "dice" => {
                let kinds = self.dice.iter().map(|die| {
                    let custom = if die.has_published_faces() {
                        ""
                    } else {
                        "custom "
                    };
                    format!("{} {custom}{}", die.count(), die.name())
                });
                format!("a cup of {}", kinds.collect::<Vec<_>>().join(" + "))
            }
            "expansions" => Expansion::SchoolBus.to_string(),
            _ => format!("{key} = {}", value.trim_matches('"')),
        }));
        if changes.is_empty() {
            f.write_str(preset)
        } else {
            write!(f, "{preset} with {}", changes.join(", "))
        }
    }
}

/// From the name of a preset, or the text of a rules file.
impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let is_one_word = !text.trim().is_empty() && !text.contains(['=', '#', '[']);
        if is_one_word {
            Self::preset(text)
        } else {
            Self::from_toml(text)
        }
    }
}

serde_as_text!(Rules, Self::to_toml);
