//! A position's text form: the scores, then `key=value` for whatever else there is.
//!
//! ```text
//! 5,7 turn=1 brains=ggy shotguns=r feet=g
//! ```

use std::fmt;

use super::check::{Flags, eaten_of};
use super::dice::{Pile, entries};
use super::{Dice, Position, PositionError, Setup};
use crate::limits;
use crate::rules::{Face, Rules};
use crate::turn::{Bus, Counts, Stage, State};
use crate::words::{quote, recognize};

const KEYS: &[&str] = &[
    "scores", "turn", "brains", "shotguns", "feet", "cup", "total", "rolls", "blasts", "gift", "eaten", "bus",
];

/// What a text says, before any of it is weighed against the rest.
#[derive(Debug, Default)]
pub(super) struct Written {
    pub(super) scores: Vec<u32>,
    pub(super) turn: Option<usize>,
    pub(super) brains: Option<Pile>,
    pub(super) shotguns: Pile,
    pub(super) feet: Option<Pile>,
    pub(super) cup: Option<Counts>,
    pub(super) total: Option<u32>,
    pub(super) flags: Flags,
}

impl Written {
    pub(super) fn parse(rules: &Rules, text: &str) -> Result<Self, PositionError> {
        let mut written = Self::default();
        let mut seen = Vec::new();
        for (key, value) in fields(text) {
            let key = recognize("key", key, KEYS)?;
            let refuse =
                |problem: &str| PositionError::Syntax { text: quote(value), problem: problem.to_owned() };
            if seen.contains(&key) {
                return Err(refuse(&format!("`{key}` is given twice")));
            }
            seen.push(key);
            let number = || {
                value
                    .parse::<u32>()
                    .map_err(|_| refuse(&format!("`{key}` takes a whole number from 0 to {}", limits::LEAD)))
            };
            let pile = || Pile::parse(rules, value);
            match key {
                "scores" => written.scores = Setup::parse_scores(value)?,
                "turn" => written.turn = Some(number()? as usize),
                "brains" => written.brains = Some(pile()?),
                "shotguns" => written.shotguns = pile()?,
                "feet" => written.feet = Some(pile()?),
                "cup" if pile()?.unknown > 0 => return Err(refuse("every die in `cup` needs its kind")),
                "cup" => written.cup = Some(pile()?.known),
                "total" => written.total = Some(number()?),
                "rolls" => written.flags.rolls = Some(number()?),
                "blasts" => written.flags.blasts = Some(number()?),
                "gift" => written.flags.gift = Some(recognize("gift", value, &["helmet", "drink"])?.parse()?),
                "bus" => written.flags.bus = Some(value.parse()?),
                _ => {
                    let named: Option<Vec<_>> = entries(rules, value)?
                        .into_iter()
                        .map(|(kind, brains)| Some((kind?, brains)))
                        .collect();
                    let named = named.ok_or_else(|| {
                        refuse("`eaten` takes dice with their brains, as in `hunk:2+hottie:1`")
                    })?;
                    written.flags.eaten = Some(eaten_of(rules, &named)?);
                }
            }
        }
        if !seen.contains(&"scores") {
            return Err(PositionError::Missing {
                field: "scores",
                reason: "a position starts with them, as in `5,7 brains=ggy`",
            });
        }
        written.flags.check(rules)?;
        Ok(written)
    }
}

/// Each key with the text up to the next one. What comes before the first is the scores.
fn fields(text: &str) -> Vec<(&str, &str)> {
    let (mut fields, mut key) = (Vec::new(), None);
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

impl Setup {
    /// Reads scores as people write them: `5,7`, `5-7`, `5 : 7` or `5 7`.
    ///
    /// # Errors
    /// Unless they are whole numbers, none negative, with one mark or a space between each two.
    pub fn parse_scores(text: &str) -> Result<Vec<u32>, PositionError> {
        let problem = "expected scores such as `5,7`: whole numbers from 0 to a billion, with one mark between each two";
        // Splitting at the marks first leaves an empty part wherever a dash is really a minus sign.
        let parts = text
            .trim()
            .trim_matches(['[', ']', '(', ')'])
            .split([',', ';', ':', '-', '–', '—', '/'])
            .map(str::trim);
        // `5,7 1,2` is more likely two lists than one.
        if parts.clone().count() > 1 && parts.clone().any(|part| part.contains(char::is_whitespace)) {
            let problem = "the scores are parted both by marks and by spaces; give one list, as in `5,7,1`";
            return Err(PositionError::Syntax { text: quote(text), problem: problem.into() });
        }
        let numbers = parts.flat_map(|part| part.split_whitespace().chain(part.is_empty().then_some("")));
        numbers
            .map(|number| {
                number
                    .parse()
                    .map_err(|_| PositionError::Syntax { text: quote(text), problem: problem.into() })
            })
            .collect()
    }
}

/// What these dice count for as brains, unless one of them has faces that count differently.
pub(super) fn plain_brains(rules: &Rules, dice: Counts) -> Option<u32> {
    let each = |kind: usize| match [Face::Brain, Face::DoubleBrain]
        .map(|face| rules.dice()[kind].faces().contains(&face))
    {
        [true, true] => None,
        [_, double] => Some(1 + u32::from(double)),
    };
    dice.dice().map(each).sum()
}

/// The fewest blasts that these shotgun dice can show.
pub(super) fn plain_blasts(rules: &Rules, dice: Counts) -> u32 {
    let each = |kind: usize| {
        rules.dice()[kind].faces().iter().map(|face| face.blasts()).filter(|&blasts| blasts > 0).min()
    };
    dice.dice().map(|kind| each(kind).unwrap_or(1)).sum()
}

/// The text form, which names the rules' extras only where they are needed.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text_with(&self.state(), self.brains()))
    }
}

impl Position {
    /// The text of this turn with any dice, whether or not play reaches them.
    pub(super) fn text_with(&self, state: &State, total: u32) -> String {
        let (rules, Stage { rolls, blasts, bus, gift }) = (self.rules(), state.stage);
        let (shotguns, bus) = (state.shotguns(rules), bus.filter(|&bus| bus != Bus::Waiting));
        let mut words = vec![self.board.to_string()];
        for (key, dice) in [("brains", state.aside), ("shotguns", shotguns), ("feet", state.feet)] {
            words.extend((dice != Counts::NONE).then(|| format!("{key}={}", Dice::new(rules, dice))));
        }
        if bus.is_some() || plain_brains(rules, state.aside) != Some(total) {
            words.push(format!("total={total}"));
        }
        if rolls > 0 {
            words.push(format!("rolls={rolls}"));
        }
        if u32::from(blasts) != plain_blasts(rules, shotguns) {
            words.push(format!("blasts={blasts}"));
        }
        words.extend(gift.map(|gift| format!("gift={gift}")));
        let eaten = state.eaten(rules).filter(|(_, brains)| *brains > 0);
        let eaten: Vec<String> = eaten.map(|(name, brains)| format!("{name}:{brains}")).collect();
        if !eaten.is_empty() {
            words.push(format!("eaten={}", eaten.join("+")));
        } else if state.has_rescuer_aside(rules) {
            words.push("eaten=none".to_owned());
        }
        words.extend(bus.map(|bus| format!("bus={bus}")));
        words.join(" ")
    }
}
