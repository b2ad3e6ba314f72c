//! Reading a record's text, as `docs/at-the-table.md` describes it.

use std::str::FromStr;

use super::changes::VERBS;
use super::header::{Header, keys, without_comment};
use super::original::Role;
use super::{Original, Player, Record, RecordError};
use crate::game::{Change, Move, PlayError, Roll};
use crate::turn::{Graph, GraphSource};
use crate::words::{UnknownWord, normalize, quote, recognize};

const TITLE: &str = "zombie-dice-record";

impl Record {
    /// Reads the text of a record. One that breaks off in the middle of its last line opens up to the
    /// move before, and [`Record::cut_short`] says so.
    ///
    /// # Errors
    /// If a line cannot be read, or its move could not have been made.
    pub fn parse(text: &str) -> Result<Self, RecordError> {
        Self::read(text, Graph::shared)
    }

    pub(crate) fn read(text: &str, graph_of: GraphSource) -> Result<Self, RecordError> {
        let text = text
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        let (_, version) = title_of(&text)?;
        if version >= 3 {
            let mut record = Self::read_lines(&text, graph_of, 0)?;
            record.old_moves = record.old_moves.min(record.moves.len());
            return Ok(record);
        }
        Self::read_old(|old_moves| Self::read_lines(&text, graph_of, old_moves))
    }

    /// It has so many old moves, unless its header says otherwise.
    fn read_lines(
        text: &str,
        graph_of: GraphSource,
        old_moves: usize,
    ) -> Result<Self, RecordError> {
        let (title_line, version) = title_of(text)?;
        let unfinished_line = (!text.ends_with('\n')).then(|| text.lines().count());
        let mut lines = numbered_lines(text)
            .skip_while(|&(number, _)| number <= title_line)
            .peekable();
        let mut header = Header::read(&mut lines, version)?;
        let mut roles = std::mem::take(&mut header.roles);
        let header_length = match roles.last() {
            Some(&(number, Role::StartOfMoves)) => number - 1,
            Some(&(number, _)) => number,
            None => title_line,
        };
        roles.push((title_line, Role::Title));
        let old_moves = header.old_moves.unwrap_or(old_moves);

        let mut record = Self {
            old_moves,
            ..header.into_record(graph_of)?
        };
        for (number, line) in lines {
            let unfinished = unfinished_line == Some(number);
            // The short form of `stop` is also how a die's name can start.
            if unfinished && record.speaker(line).1.trim().eq_ignore_ascii_case("s") {
                record.cut_short = Some(number);
                break;
            }
            let moves_before = record.moves.len();
            match record.read_move(number, line, keys(version)) {
                Err(error) if unfinished && record.breaks_off(line, &error) => {
                    record.cut_short = Some(number)
                }
                result => result?,
            }
            if record.moves.len() > moves_before {
                roles.push((number, Role::Move));
            }
        }

        let whole_lines = record.cut_short.map_or(usize::MAX, |number| number - 1);
        let mut lines: Vec<_> = text
            .lines()
            .take(whole_lines)
            .map(|line| (Role::Other, line.to_owned()))
            .collect();
        for (number, role) in roles {
            lines[number - 1].0 = role;
        }
        record.original = Some(Original {
            version,
            seed: record.seed,
            lines,
            header_length,
        });
        Ok(record)
    }

    /// The seat that a line starts by naming, and the rest of it.
    fn speaker<'a>(&self, line: &'a str) -> (Option<usize>, &'a str) {
        let splits = line
            .match_indices(':')
            .map(|(at, _)| (line[..at].trim(), &line[at + 1..]));
        let splits = splits.take_while(|(name, _)| name.len() <= 4 * crate::limits::NAME);
        let named = splits.filter_map(|(name, rest)| Some((Some(self.seat_named(name)?), rest)));
        // One name can be the start of another line's name and move, so the mover's comes first.
        named
            .max_by_key(|&(seat, _)| seat == self.game.mover())
            .unwrap_or((None, line))
    }

    fn read_move(
        &mut self,
        number: usize,
        line: &str,
        keys: &[&'static str],
    ) -> Result<(), RecordError> {
        let (seat, text) = self.speaker(line);
        let text = without_comment(text);
        let step = Move::parse(self.game.rules(), text);
        if step.is_err()
            && let Some(change) = self.read_change(line)
            && (seat.is_none() || change.is_ok())
        {
            let made = change.and_then(|change| self.push(Move::Change(change)));
            return made.map(drop).map_err(|cause| RecordError::Move {
                line: number,
                cause,
            });
        }
        if seat.is_none() && text.is_empty() {
            return Ok(());
        }
        if let Some((named, mover)) = seat
            .zip(self.game.mover())
            .filter(|(named, mover)| named != mover)
        {
            return Err(RecordError::OutOfTurn {
                line: number,
                named: quote(&self.players[named].name),
                mover: quote(&self.players[mover].name),
            });
        }
        if step.is_err()
            && seat.is_none()
            && let Some(problem) = self.misplaced_key(text, keys)
        {
            return Err(RecordError::Header {
                line: number,
                problem,
            });
        }
        let made = step.and_then(|step| self.push(step));
        made.map(drop).map_err(|cause| RecordError::Move {
            line: number,
            cause,
        })
    }

    /// What is wrong with a line among the moves that starts with a word and a colon, if that word is no die.
    fn misplaced_key(&self, text: &str, keys: &[&'static str]) -> Option<String> {
        let (name, rest) = text.split_once(':')?;
        if let Ok(key) = recognize("key", name, keys) {
            return Some(format!("`{key}` must come before the moves"));
        }
        if let Ok(key) = recognize("key", name, super::header::keys(2))
            && rest
                .trim()
                .starts_with(|letter: char| letter.is_ascii_digit())
        {
            return Some(format!(
                "a record with `{key}` must start with `zombie-dice record 2`"
            ));
        }
        let names = self.players.iter().map(|player| player.name.as_str());
        let unknown = UnknownWord::new("player or key", name, names.chain(keys.iter().copied()));
        // Otherwise the colon is one between a die and its face.
        let is_a_slip = unknown.nearest().is_some() || Move::parse(self.game.rules(), rest).is_ok();
        is_a_slip.then(|| unknown.to_string())
    }

    /// A name can hold a `#`, so one starts a comment only if it stands apart, or the line is wrong without that.
    fn read_change(&self, line: &str) -> Option<Result<Change, PlayError>> {
        let whole = self.parse_change(line)?;
        let has_no_comment = match &whole {
            Ok(Change::Join { name, after, .. }) => {
                !name.contains(" # ") || line.ends_with(&format!(" after {}", self.players[*after]))
            }
            read => read.is_ok(),
        };
        let mut uncommented = line
            .match_indices(" #")
            .filter_map(|(at, _)| self.parse_change(&line[..at])?.ok());
        Some(if has_no_comment {
            whole
        } else {
            uncommented.next().map_or(whole, Ok)
        })
    }

    /// Whether a line that failed is only the start of a move, and not a whole one that is impossible.
    fn breaks_off(&self, line: &str, error: &RecordError) -> bool {
        let (seat, text) = self.speaker(line);
        let typed = line.to_lowercase().replace(char::REPLACEMENT_CHARACTER, "");
        let starts = |whole: &str| whole.to_lowercase().starts_with(&typed);
        let is_unread = matches!(
            error,
            RecordError::Move {
                cause: PlayError::Notation(_),
                ..
            }
        );
        if (seat.is_none() && starts("moves:")) || text.trim() == "bank" {
            return true;
        }

        // A name may be unfinished: the speaker's, or the last in a change.
        let (joiner, after) = line.rsplit_once(" after ").unwrap_or_default();
        for Player { name, .. } in &self.players {
            let starts_a_change = VERBS.iter().any(|verb| starts(&format!("{verb} {name} ")))
                || (!after.is_empty() && starts(&format!("{joiner} after {name}")));
            if (seat.is_none() && starts(name)) || (is_unread && starts_a_change) {
                return true;
            }
        }

        // A roll may lack dice, and its last word may be unfinished.
        if is_unread {
            let (before, last) = text.trim().rsplit_once(' ').unwrap_or(("", text.trim()));
            return self.may_start_a_word(&last.to_lowercase()) && self.has_too_few_dice(before);
        }
        matches!(error, RecordError::Move { .. }) && self.has_too_few_dice(text)
    }

    fn has_too_few_dice(&self, text: &str) -> bool {
        let Ok(roll) = Roll::parse(self.game.rules(), text) else {
            return false;
        };
        let dice = roll.dice().len() as u32;
        let throw = self.game.throw(Move::Roll(roll).action());
        dice == 0 || throw.is_ok_and(|throw| dice < throw.held().len() + throw.to_draw())
    }

    fn may_start_a_word(&self, start: &str) -> bool {
        let names = self.game.rules().dice().iter().map(|die| die.name());
        let dice = names.flat_map(|name| [format!("{name}:2b"), format!("{name}:2s")]);
        let bus = crate::turn::BusFace::ALL
            .iter()
            .map(|face| format!("bus:{face}"));
        dice.chain(bus)
            .chain(["stop", "bank", "bust"].map(String::from))
            .any(|word| word.starts_with(start))
    }
}

/// Those that are not blank, each with its number from 1.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty())
}

/// The number of the title's line, and the version that it names.
fn title_of(text: &str) -> Result<(usize, u32), RecordError> {
    let (number, line) = numbered_lines(text)
        .find(|(_, line)| !line.starts_with('#'))
        .unwrap_or_default();
    let title = normalize(without_comment(line));
    match title
        .strip_prefix(TITLE)
        .and_then(|version| version.trim_matches('-').parse().ok())
    {
        Some(version @ 1..=Record::FORMAT_VERSION) => Ok((number, version)),
        Some(newer @ 1..) => Err(RecordError::NewerFormat(newer)),
        _ => Err(RecordError::NotARecord),
    }
}

impl FromStr for Record {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Self, RecordError> {
        Self::parse(text)
    }
}
