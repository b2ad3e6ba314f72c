//! Writing a record's text.

use std::fmt;

use super::{Record, RecordError};
use crate::game::{Event, Move, MoveKind};
use crate::turn::Action;
use crate::words::serde_as_text;

impl Record {
    /// The text to save: as it displays or, if that is too long to be read again, without names and comments.
    ///
    /// # Errors
    /// If even that is longer than [`limits::TEXT_BYTES`](crate::limits::TEXT_BYTES).
    pub fn to_file_text(&self) -> Result<String, RecordError> {
        let fits = |text: String| (text.len() <= crate::limits::TEXT_BYTES).then_some(text);
        fits(self.to_string()).or_else(|| fits(format!("{self:#}"))).ok_or(RecordError::TooLong)
    }

    /// The lines of the header that say where the game starts, unless that is as usual.
    fn start_lines(&self) -> String {
        let (first, mover, scores) = (self.first(), self.start.mover().unwrap_or(0), self.start.scores());
        let listed: Vec<String> = scores.iter().map(u32::to_string).collect();
        let lines = [
            (first > 0).then(|| format!("first: {}\n", first + 1)),
            scores.iter().any(|&score| score > 0).then(|| format!("scores: {}\n", listed.join(", "))),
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
        let start = self.start_lines();
        let is_plain = start.is_empty() && self.moves.iter().all(|step| step.kind() == MoveKind::Decision);
        writeln!(
            f,
            "zombie-dice record {}\nrules: {preset}",
            if is_plain { rules.format_version() } else { 2 }
        )?;
        if !expansions.is_empty() {
            let names: Vec<&str> = expansions.iter().map(|expansion| expansion.name()).collect();
            writeln!(f, "set: expansions = {}", names.join(", "))?;
        }
        for (key, value) in settings {
            writeln!(f, "set: {key} = {value}")?;
        }
        self.seed.map_or(Ok(()), |seed| writeln!(f, "seed: {seed}"))?;
        for player in &self.players[..self.start.scores().len()] {
            writeln!(f, "player: {}", player.name)?;
            player.strategy.as_ref().map_or(Ok(()), |strategy| writeln!(f, "strategy: {strategy}"))?;
        }
        writeln!(f, "{start}moves:")?;
        for (game, step, event) in self.replay() {
            let text = match step {
                Move::Roll(roll) => roll.to_text(rules),
                Move::Stop => Action::Stop.to_string(),
                Move::Bank(brains) => format!("bank {brains}"),
                Move::Bust => "bust".to_owned(),
                Move::Change(change) => {
                    writeln!(f, "{}", self.change_text(change))?;
                    continue;
                }
            };
            // What stands before a die's colon could be taken for a player's name.
            if f.alternate() && !text.contains(':') {
                writeln!(f, "{text}")?;
                continue;
            }
            let seat = game.mover().unwrap_or(0);
            write!(f, "{}: {text}", self.players[seat].name)?;
            match event {
                Event::Bust if *step != Move::Bust => writeln!(f, "  # bust")?,
                Event::Banked(brains) => {
                    writeln!(f, "  # banks {brains}, has {}", game.scores()[seat].saturating_add(brains))?
                }
                Event::RolledOff(_) => writeln!(f, "  # roll-off")?,
                _ => writeln!(f)?,
            }
        }
        Ok(())
    }
}

serde_as_text!(Record, Self::to_string);
