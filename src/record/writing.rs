//! Writing a record's text.

use std::fmt;

use super::{Record, RecordError};
use crate::game::{Event, Game, Move};
use crate::turn::Action;
use crate::words::serde_as_text;

impl Record {
    /// The text to save. A record that was read keeps its lines as they were written, comments and all. Another is
    /// as it displays. If that is too long to be read again, the moves go without names and comments.
    ///
    /// # Errors
    /// If even that is longer than [`limits::TEXT_BYTES`](crate::limits::TEXT_BYTES).
    pub fn to_file_text(&self) -> Result<String, RecordError> {
        let fits = |text: String| (text.len() <= crate::limits::TEXT_BYTES).then_some(text);
        fits(self.text_with_comments())
            .or_else(|| fits(format!("{self:#}")))
            .ok_or(RecordError::TooLong)
    }

    fn text_with_comments(&self) -> String {
        self.original
            .as_ref()
            .map_or_else(|| self.to_string(), |original| original.text_of(self))
    }

    pub(super) fn seed_line(&self) -> Option<String> {
        self.seed.map(|seed| format!("seed: {seed}\n"))
    }

    /// The lines of the header that say where the game starts, unless that is as usual.
    fn start_lines(&self) -> String {
        let first = self.start.first();
        let mover = self.start.mover().unwrap_or(0);
        let scores = self.start.scores();
        let listed: Vec<String> = scores.iter().map(u32::to_string).collect();
        let lines = [
            (first > 0).then(|| format!("first: {}\n", first + 1)),
            scores
                .iter()
                .any(|&score| score > 0)
                .then(|| format!("scores: {}\n", listed.join(", "))),
            (mover != first).then(|| format!("turn: {}\n", mover + 1)),
        ];
        lines.into_iter().flatten().collect()
    }
}

/// With `{:#}`, the moves have no names or comments.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = self.game.rules();
        let (preset, expansions, settings) = rules.differences();
        writeln!(
            f,
            "zombie-dice record {}\nrules: {preset}",
            Self::FORMAT_VERSION
        )?;
        if !expansions.is_empty() {
            let names: Vec<&str> = expansions
                .iter()
                .map(|expansion| expansion.name())
                .collect();
            writeln!(f, "set: expansions = {}", names.join(", "))?;
        }
        for (key, value) in settings {
            writeln!(f, "set: {key} = {value}")?;
        }
        f.write_str(&self.seed_line().unwrap_or_default())?;
        for player in &self.players[..self.start.scores().len()] {
            writeln!(f, "player: {}", player.name)?;
            player
                .strategy
                .as_ref()
                .map_or(Ok(()), |strategy| writeln!(f, "strategy: {strategy}"))?;
        }
        writeln!(f, "{}moves:", self.start_lines())?;
        let is_bare = f.alternate();
        self.write_moves(f, 0, is_bare)
    }
}

impl Record {
    /// A line for each move but the first so many. Bare ones have no names or comments.
    pub(super) fn write_moves(
        &self,
        f: &mut impl fmt::Write,
        skipped: usize,
        is_bare: bool,
    ) -> fmt::Result {
        for (number, (game, step, event)) in self.replay().enumerate().skip(skipped) {
            writeln!(f, "{}", self.move_line(&game, step, event, is_bare))?;
            f.write_str(&self.standing_line(number).unwrap_or_default())?;
        }
        Ok(())
    }

    /// The line that follows the move with this number, if a standing is stated for it.
    pub(super) fn standing_line(&self, number: usize) -> Option<String> {
        Some(format!("{}\n", self.standing_after(number)?))
    }

    /// `game` is as it was before the move.
    fn move_line(&self, game: &Game, step: &Move, event: Event, is_bare: bool) -> String {
        let text = match step {
            Move::Roll(roll) => roll.to_text(game.rules()),
            Move::Stop => Action::Stop.to_string(),
            Move::Bank(brains) => format!("bank {brains}"),
            Move::Bust => "bust".to_owned(),
            Move::Change(change) => return self.change_text(change),
        };
        // What stands before a die's colon could be taken for a player's name.
        if is_bare && !text.contains(':') {
            return text;
        }
        let seat = game.mover().unwrap_or(0);
        let line = format!("{}: {text}", self.players[seat].name);
        match event {
            Event::Bust if *step != Move::Bust => line + "  # bust",
            Event::Banked(brains) => {
                let score = game.scores()[seat].saturating_add(brains);
                format!("{line}  # banks {brains}, has {score}")
            }
            Event::RolledOff(_) => line + "  # roll-off",
            _ => line,
        }
    }
}

serde_as_text!(Record, Self::text_with_comments);
