//! A record's text, as `docs/at-the-table.md` describes it.

use std::fmt;
use std::str::FromStr;

use super::header::{Header, keys, without_comment};
use super::{Record, RecordError};
use crate::game::{Event, Move, PlayError, Roll};
use crate::turn::Action;
use crate::words::{UnknownWord, fold, normalize, quote, recognize, serde_as_text, straighten};

const TITLE: &str = "zombie-dice-record";

impl Record {
    /// Reads the text of a record. One that breaks off in the middle of its last line opens up to the
    /// move before, and [`Record::cut_short`] says so.
    ///
    /// # Errors
    /// If a line cannot be read, or its move could not have been made.
    pub fn parse(text: &str) -> Result<Self, RecordError> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let unfinished_line = (!text.ends_with('\n')).then(|| text.lines().count());
        let mut lines =
            (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty()).peekable();
        let (_, first_line) = lines.find(|(_, line)| !line.starts_with('#')).unwrap_or_default();
        let title = normalize(without_comment(first_line));
        let version =
            match title.strip_prefix(TITLE).and_then(|version| version.trim_matches('-').parse().ok()) {
                Some(version @ 1..=Self::FORMAT_VERSION) => version,
                Some(newer @ 1..) => return Err(RecordError::NewerFormat(newer)),
                _ => return Err(RecordError::NotARecord),
            };

        let mut record = Header::read(&mut lines, version)?.into_record()?;
        for (number, line) in lines {
            let unfinished = unfinished_line == Some(number);
            // The short form of `stop` is also how a die's name can start.
            if unfinished && record.speaker(line).1.trim().eq_ignore_ascii_case("s") {
                record.cut_short = Some(number);
                break;
            }
            match record.read_move(number, line, keys(version)) {
                Err(error) if unfinished && record.breaks_off(line, &error) => {
                    record.cut_short = Some(number)
                }
                result => result?,
            }
        }
        Ok(record)
    }

    /// The text to save: as it displays or, if that is too long to be read again, without names and comments.
    ///
    /// # Errors
    /// If even that is longer than [`limits::TEXT_BYTES`](crate::limits::TEXT_BYTES).
    pub fn to_file_text(&self) -> Result<String, RecordError> {
        let fits = |text: String| (text.len() <= crate::limits::TEXT_BYTES).then_some(text);
        fits(self.to_string()).or_else(|| fits(format!("{self:#}"))).ok_or(RecordError::TooLong)
    }

    /// The seat that a line starts by naming, and the rest of it.
    fn speaker<'a>(&self, line: &'a str) -> (Option<usize>, &'a str) {
        let splits = line.match_indices(':').map(|(at, _)| (line[..at].trim(), &line[at + 1..]));
        let splits = splits.take_while(|(name, _)| name.len() <= 4 * crate::limits::NAME);
        let seat_of = |name: &str| {
            let exact = self.players.iter().position(|player| player.name == name);
            let plain = |name: &str| fold(&straighten(name));
            exact.or_else(|| self.players.iter().position(|player| plain(&player.name) == plain(name)))
        };
        let named = splits.filter_map(|(name, rest)| Some((Some(seat_of(name)?), rest)));
        // One name can be the start of another line's name and move, so the mover's comes first.
        named.max_by_key(|&(seat, _)| seat == self.game.mover()).unwrap_or((None, line))
    }

    fn read_move(&mut self, number: usize, line: &str, keys: &[&'static str]) -> Result<(), RecordError> {
        let (seat, text) = self.speaker(line);
        let text = without_comment(text);
        if seat.is_none() && text.is_empty() {
            return Ok(());
        }
        if let Some((named, mover)) = seat.zip(self.game.mover()).filter(|(named, mover)| named != mover) {
            return Err(RecordError::OutOfTurn {
                line: number,
                named: quote(&self.players[named].name),
                mover: quote(&self.players[mover].name),
            });
        }
        let rules = self.game.rules();
        let step = Move::parse(rules, text);
        if step.is_err()
            && seat.is_none()
            && let Some((name, rest)) = text.split_once(':')
        {
            if let Ok(key) = recognize("key", name, keys) {
                return Err(RecordError::Header {
                    line: number,
                    problem: format!("`{key}` must come before the moves"),
                });
            }
            if normalize(name) == "first" && rest.trim().parse::<usize>().is_ok() {
                let problem = "a record with `first` must start with `zombie-dice record 2`".into();
                return Err(RecordError::Header { line: number, problem });
            }
            let names = self.players.iter().map(|player| player.name.as_str());
            let unknown = UnknownWord::new("player or key", name, names.chain(keys.iter().copied()));
            // Otherwise the colon is one between a die and its face.
            if unknown.nearest().is_some() || Move::parse(rules, rest).is_ok() {
                return Err(RecordError::Header { line: number, problem: unknown.to_string() });
            }
        }
        step.and_then(|step| self.push(step))
            .map(drop)
            .map_err(|cause| RecordError::Move { line: number, cause })
    }

    /// Whether a line that failed is only the start of a move, and not a whole one that is impossible.
    fn breaks_off(&self, line: &str, error: &RecordError) -> bool {
        let (seat, text) = self.speaker(line);
        let starts = |whole: &str| {
            whole.to_lowercase().starts_with(&line.to_lowercase().replace(char::REPLACEMENT_CHARACTER, ""))
        };
        if seat.is_none() && (starts("moves:") || self.players.iter().any(|player| starts(&player.name))) {
            return true;
        }
        let too_few = |roll: Roll| {
            let throw = self.game.throw(if roll.bus().is_some() { Action::Bus } else { Action::Roll });
            roll.dice().is_empty()
                || throw.is_ok_and(|throw| (roll.dice().len() as u32) < throw.held().len() + throw.to_draw())
        };
        match error {
            // The last word is unfinished.
            RecordError::Move { cause: PlayError::Notation(_), .. } => {
                let (before, last) = text.trim().rsplit_once(' ').unwrap_or(("", text.trim()));
                self.may_start_a_word(&last.to_lowercase())
                    && Roll::parse(self.game.rules(), before).is_ok_and(too_few)
            }
            RecordError::Move { .. } => Roll::parse(self.game.rules(), text).is_ok_and(too_few),
            _ => false,
        }
    }

    fn may_start_a_word(&self, start: &str) -> bool {
        let names = self.game.rules().dice().iter().map(|die| die.name());
        let dice = names.flat_map(|name| [format!("{name}:2b"), format!("{name}:2s")]);
        let bus = crate::turn::BusFace::ALL.iter().map(|face| format!("bus:{face}"));
        dice.chain(bus).chain(["stop".to_owned()]).any(|word| word.starts_with(start))
    }
}

impl FromStr for Record {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Self, RecordError> {
        Self::parse(text)
    }
}

/// With `{:#}`, the moves have no names or comments.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = self.game.rules();
        let (preset, expansions, settings) = rules.differences();
        let version = if self.first() > 0 { 2 } else { rules.format_version() };
        writeln!(f, "zombie-dice record {version}\nrules: {preset}")?;
        if !expansions.is_empty() {
            let names: Vec<&str> = expansions.iter().map(|expansion| expansion.name()).collect();
            writeln!(f, "set: expansions = {}", names.join(", "))?;
        }
        for (key, value) in settings {
            writeln!(f, "set: {key} = {value}")?;
        }
        self.seed.map_or(Ok(()), |seed| writeln!(f, "seed: {seed}"))?;
        for player in &self.players {
            writeln!(f, "player: {}", player.name)?;
            player.strategy.as_ref().map_or(Ok(()), |strategy| writeln!(f, "strategy: {strategy}"))?;
        }
        if self.first() > 0 {
            writeln!(f, "first: {}", self.first() + 1)?;
        }
        writeln!(f, "moves:")?;
        for (game, step, event) in self.replay() {
            let text =
                if let Move::Roll(roll) = step { roll.to_text(rules) } else { Action::Stop.to_string() };
            // What stands before a die's colon could be taken for a player's name.
            if f.alternate() && !text.contains(':') {
                writeln!(f, "{text}")?;
                continue;
            }
            let seat = game.mover().unwrap_or(0);
            write!(f, "{}: {text}", self.players[seat].name)?;
            match event {
                Event::Bust => writeln!(f, "  # bust")?,
                Event::Banked(brains) => {
                    writeln!(f, "  # banks {brains}, has {}", game.scores()[seat].saturating_add(brains))?
                }
                Event::RolledOff(_) => writeln!(f, "  # roll-off")?,
                Event::Continued => writeln!(f)?,
            }
        }
        Ok(())
    }
}

serde_as_text!(Record, Self::to_string);
