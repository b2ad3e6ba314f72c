//! Writing rules: in full as a rules file, and in brief for people.

use std::fmt;
use std::str::FromStr;

use super::{Die, Ending, Expansion, Rules, RulesError, Tie};
use crate::words::serde_as_text;

impl Rules {
    /// A rules file that spells out every setting. Equal rules give the same text.
    pub fn to_toml(&self) -> String {
        self.settings().iter().map(|(key, value)| format!("{key} = {value}\n")).collect()
    }

    /// Every key with its value in TOML, except those that are unset.
    fn settings(&self) -> Vec<(&'static str, String)> {
        let tie = if self.ending == Ending::Immediate { Tie::RollOff } else { self.tie };
        let mut settings = vec![
            ("target", self.target.to_string()),
            ("shotguns", self.shotguns.to_string()),
            ("refill", format!("\"{}\"", self.refill)),
            ("ending", format!("\"{}\"", self.ending)),
            ("tie", format!("\"{tie}\"")),
        ];
        let by_seat = self.players().map(|_| format!("{:?}", self.max_rolls_by_seat));
        let max_rolls = by_seat.or(self.max_rolls.map(|rolls| rolls.to_string()));
        settings.extend(max_rolls.map(|rolls| ("max_rolls", rolls)));
        settings.extend(self.bus.then(|| ("expansions", format!("[\"{}\"]", Expansion::SchoolBus))));
        let dice: Vec<String> = self.dice.iter().map(die_entry).collect();
        settings.push(("dice", format!("{{ {} }}", dice.join(", "))));
        settings
    }

    /// The nearest preset, the expansions that make its cup this one, and the settings that still differ.
    pub(crate) fn differences(&self) -> (&'static str, Vec<Expansion>, Vec<(&'static str, String)>) {
        use Expansion::{DoubleFeature, Heroes, Horde, Santa, SchoolBus};
        let boxes: [&[Expansion]; 7] = [
            &[Heroes],
            &[Santa],
            &[SchoolBus],
            &[DoubleFeature],
            &[Heroes, SchoolBus],
            &[Santa, SchoolBus],
            &[Horde],
        ];
        let expanded = |preset: Self, expansions: &[Expansion]| {
            expansions.iter().try_fold(preset, |rules, &expansion| rules.with_expansion(expansion)).ok()
        };
        let fits = |expansions: &&[Expansion]| {
            expanded(Self::common(), expansions)
                .is_some_and(|rules| rules.dice == self.dice && rules.bus == self.bus)
        };
        let expansions = boxes.into_iter().find(fits).unwrap_or_default();
        let changes = |(name, preset): (&'static str, Self)| {
            let standard = expanded(preset, expansions)?.settings();
            let mut changed = self.settings();
            changed.retain(|setting| !standard.contains(setting));
            Some((name, changed))
        };
        let presets =
            Self::presets().filter(|(_, preset)| preset.max_rolls.is_none() || self.max_rolls.is_some());
        let nearest = presets.filter_map(changes).min_by_key(|(_, changed)| changed.len());
        let (preset, changed) = nearest.unwrap_or(("common", self.settings()));
        (preset, expansions.to_vec(), changed)
    }
}

fn die_entry(die: &Die) -> String {
    let name = if die.name().is_ascii() { die.name().to_owned() } else { format!("\"{}\"", die.name()) };
    if die.has_published_faces() {
        return format!("{name} = {}", die.count());
    }
    let faces: Vec<String> = die.faces().iter().map(|face| format!("\"{face}\"")).collect();
    format!("{name} = {{ count = {}, faces = [{}] }}", die.count(), faces.join(", "))
}

/// The nearest preset and what differs from it, such as `official with heroes, target = 20`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (preset, expansions, settings) = self.differences();
        let mut changes: Vec<String> = expansions.iter().map(Expansion::to_string).collect();
        changes.extend(settings.into_iter().map(|(key, value)| match key {
            "dice" => {
                let kinds = self.dice.iter().map(|die| {
                    let custom = if die.has_published_faces() { "" } else { "custom " };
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
        if is_one_word { Self::preset(text) } else { Self::from_toml(text) }
    }
}

serde_as_text!(Rules, Self::to_toml);
