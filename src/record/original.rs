//! The lines that a record was read from, so that saving it keeps its comments and its wording.

use super::Record;
use crate::game::{Change, Move};

#[derive(Clone, Debug, Default)]
pub(super) struct Original {
    pub(super) version: u32,
    pub(super) seed: Option<u64>,
    pub(super) lines: Vec<(Role, String)>,
    /// How many of the lines come before the moves, and before any `moves:`.
    pub(super) header_length: usize,
}

/// What a line is for, where saving may have to change it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Title,
    Seed,
    /// That of this seat.
    Strategy(usize),
    /// A line that is written afresh if it is still needed: a standing, or the `old-moves` of version 3.
    Derived,
    StartOfMoves,
    /// The move with this number, from 0.
    Move(usize),
    Other,
}

impl Original {
    fn moves(&self) -> usize {
        self.lines
            .iter()
            .filter(|(role, _)| matches!(role, Role::Move(_)))
            .count()
    }

    /// Drops the last move's line if the record now has fewer moves than were read.
    pub(super) fn keep_moves(&mut self, moves: usize) {
        self.lines.retain(|(role, _)| *role != Role::Move(moves));
    }

    /// These lines, with whatever has happened to the record since they were read.
    pub(super) fn text_of(&self, record: &Record) -> String {
        let is_old = self.version != Record::FORMAT_VERSION;
        let has_new_seed = record.seed != self.seed;
        let mut new_moves = String::new();
        _ = record.write_moves(&mut new_moves, self.moves(), false);

        let (header, moves) = self.lines.split_at(self.header_length);
        let mut text = self.brought_up_to_date(header, record);
        text.extend(record.seed_line().filter(|_| has_new_seed));
        // Without it, a player's name could be read as a key.
        let lacks_start = !moves.iter().any(|(role, _)| *role == Role::StartOfMoves);
        if lacks_start && (is_old || !new_moves.is_empty()) {
            text += "moves:\n";
        }
        text + &self.brought_up_to_date(moves, record) + &new_moves
    }

    fn brought_up_to_date(&self, lines: &[(Role, String)], record: &Record) -> String {
        let mut text = String::new();
        for (role, line) in lines {
            if let Some(line) = self.current_line(*role, line, record) {
                text += &line;
                text += "\n";
            }
            if let Role::Move(number) = *role {
                text.extend(record.standing_line(number));
            }
        }
        text
    }

    /// What a line should be now, if it is still wanted.
    fn current_line(&self, role: Role, line: &str, record: &Record) -> Option<String> {
        match role {
            Role::Title if self.version != Record::FORMAT_VERSION => {
                let title = format!("zombie-dice record {}", Record::FORMAT_VERSION);
                Some(match line.split_once('#') {
                    Some((_, comment)) => format!("{title}  #{comment}"),
                    None => title,
                })
            }
            Role::Strategy(seat) => {
                let strategy = record.players[seat].strategy.as_ref()?;
                Some(format!("strategy: {strategy}"))
            }
            Role::Move(number) if self.version != Record::FORMAT_VERSION => {
                Some(spelt_out(line, &record.moves[number], record))
            }
            Role::Seed if record.seed != self.seed => None,
            Role::Derived => None,
            _ => Some(line.to_owned()),
        }
    }
}

/// An old record's line for a move. A join that leaves the seat unsaid could mean another seat today, so it is written
/// out in full, under the old line as a comment.
fn spelt_out(line: &str, step: &Move, record: &Record) -> String {
    let Move::Change(change @ Change::Join { .. }) = step else {
        return line.to_owned();
    };
    let in_full = record.change_text(change);
    if line.trim_start().starts_with(&in_full) {
        line.to_owned()
    } else {
        format!("# {line}\n{in_full}")
    }
}
