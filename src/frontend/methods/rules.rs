//! What a front end asks of rules: about their teams, and their dice.

use crate::rules::{Ending, Face, Rules, RulesError};

impl Rules {
    /// The same for teams of these sizes, whose members each have a roll. Where all are alike they share one limit,
    /// which leaves the number of teams open.
    ///
    /// # Errors
    /// As for [`Rules::with_max_rolls_by_seat`].
    pub fn with_teams(self, sizes: &[u32]) -> Result<Self, RulesError> {
        match sizes {
            [size, others @ ..] if others.iter().all(|other| other == size) => {
                self.with_max_rolls(Some(*size))
            }
            _ => self.with_max_rolls_by_seat(sizes),
        }
    }

    /// Whether these are rules for teams: the first to the target wins, and a turn has a roll for each member.
    pub fn are_for_teams(&self) -> bool {
        self.ending() == Ending::Immediate && self.max_rolls().is_some()
    }

    /// Whether the dice show only single brains, feet and single shotguns, and none of them can be rescued.
    pub fn has_plain_dice(&self) -> bool {
        let is_plain = |face| matches!(face, &(Face::Brain | Face::Feet | Face::Shotgun));
        self.dice()
            .iter()
            .all(|die| die.rescuer().is_none() && die.faces().iter().all(is_plain))
    }

    /// Each seat's limit on rolls, if each has its own.
    pub fn max_rolls_by_seat(&self) -> Option<&[u32]> {
        (!self.max_rolls_by_seat.is_empty()).then_some(&self.max_rolls_by_seat)
    }
}
