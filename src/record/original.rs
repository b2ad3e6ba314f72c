//! The lines that a record was read from, so that saving it keeps its comments and its wording.

use super::Record;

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
    OldMoves,
    StartOfMoves,
    Move,
    Other,
}

impl Original {
    fn moves(&self) -> usize {
        self.lines
            .iter()
            .filter(|(role, _)| *role == Role::Move)
            .count()
    }

    /// Drops the last move's line if the record now has fewer moves than were read.
    pub(super) fn keep_moves(&mut self, moves: usize) {
        let last_move = self.lines.iter().rposition(|(role, _)| *role == Role::Move);
        if let Some(place) = last_move.filter(|_| self.moves() > moves) {
            self.lines.remove(place);
        }
    }

    /// These lines, with whatever has happened to the record since they were read.
    pub(super) fn text_of(&self, record: &Record) -> String {
        let version = self.version.max(record.oldest_version());
        let has_new_seed = record.seed != self.seed;
        let mut new_moves = String::new();
        _ = record.write_moves(&mut new_moves, self.moves(), false);

        let (header, moves) = self.lines.split_at(self.header_length);
        let mut text = self.brought_up_to_date(header, record, version);
        text.extend(record.seed_line().filter(|_| has_new_seed));
        text.extend(record.old_moves_line());
        // Without it, a player's name could be read as a key.
        let lacks_start = !moves.iter().any(|(role, _)| *role == Role::StartOfMoves);
        if lacks_start && (version != self.version || !new_moves.is_empty()) {
            text += "moves:\n";
        }
        text + &self.brought_up_to_date(moves, record, version) + &new_moves
    }

    fn brought_up_to_date(
        &self,
        lines: &[(Role, String)],
        record: &Record,
        version: u32,
    ) -> String {
        let current = lines.iter().filter_map(|(role, line)| match *role {
            Role::Title if version != self.version => {
                let comment = line
                    .split_once('#')
                    .map(|(_, comment)| format!("  #{comment}"));
                Some(format!(
                    "zombie-dice record {version}{}",
                    comment.unwrap_or_default()
                ))
            }
            Role::Strategy(seat) => Some(format!(
                "strategy: {}",
                record.players[seat].strategy.as_ref()?
            )),
            Role::Seed if record.seed != self.seed => None,
            Role::OldMoves => None,
            _ => Some(line.clone()),
        });
        current.map(|line| line + "\n").collect()
    }
}
