//! Records of versions 1 and 2, in which the last round was read afresh from the scores after each change.
//!
//! That could give a player a second last turn, or bring one back into a roll-off. A stored game that went on so
//! must still open, so its first moves, the *old moves*, are replayed under those rulings.

use super::{Record, RecordError};
use crate::game::{Event, Game, Move, MoveKind, PlayError};

/// As a number of old moves, while a record is being read.
const ALL: usize = usize::MAX;

impl Record {
    /// Makes the move with this number, from 0.
    pub(super) fn apply(
        &self,
        game: &mut Game,
        number: usize,
        step: &Move,
    ) -> Result<Event, PlayError> {
        if number < self.old_moves {
            game.apply_as_of_old(step)
        } else {
            game.apply(step)
        }
    }

    /// Whether the old rulings would have made another game of these moves.
    pub(super) fn depends_on_the_rulings(&self) -> bool {
        if self.old_moves > 0 {
            return true;
        }
        if !self.has_changes() {
            return false;
        }
        let mut as_of_old = self.start.clone();
        self.replay_in_full().any(|(_, step, _, after)| {
            as_of_old.apply_as_of_old(step).is_err() || !as_of_old.stands_as(&after)
        })
    }

    fn has_changes(&self) -> bool {
        self.moves
            .iter()
            .any(|step| step.kind() == MoveKind::Change)
    }

    /// `read` reads the text with so many old moves. A game that was over stays as it ended. One that is still going
    /// follows today's rulings, if they allow its moves.
    pub(super) fn read_old(
        read: impl Fn(usize) -> Result<Self, RecordError>,
    ) -> Result<Self, RecordError> {
        let today = read(0);
        if today
            .as_ref()
            .is_ok_and(|record| !record.depends_on_the_rulings())
        {
            return today;
        }
        let Ok(mut old) = read(ALL) else { return today };
        let is_the_same_game = today.as_ref().is_ok_and(|today| {
            today.moves.len() == old.moves.len() && today.game.scores() == old.game.scores()
        });
        if is_the_same_game && old.game.winners().is_none() {
            return today;
        }
        let last_change = old
            .moves
            .iter()
            .rposition(|step| step.kind() == MoveKind::Change);
        old.old_moves = last_change.map_or(0, |number| number + 1);
        Ok(old)
    }
}
