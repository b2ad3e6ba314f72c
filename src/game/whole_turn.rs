//! Turns of which only the result is known.

use super::play::Status;
use super::roll_off::most_shown;
use super::{Event, Game, PlayError, Position};
use crate::limits;
use crate::turn::Action;

impl Game {
    pub(super) fn bank_whole_turn(&mut self, brains: u32) -> Result<Event, PlayError> {
        let (position, refuse) = (&self.position, |problem: String| Err(PlayError::ImpossibleTurn(problem)));
        match self.status {
            Status::Over { .. } => Err(PlayError::Over),
            Status::RollOff(_) if brains > most_shown(self.rules()) => {
                refuse(format!("the three dice of a roll-off cannot show {brains} brains"))
            }
            Status::RollOff(_) => Ok(self.roll_off(brains)),
            _ if brains > limits::LEAD => refuse(format!("a turn may bank at most {} brains", limits::LEAD)),
            _ if !position.may_end_with(brains as usize) => match position.brains() {
                0 => refuse(format!("no turn under these rules can bank {brains}")),
                had => refuse(format!("this turn has {had} brains so far, and cannot end with {brains}")),
            },
            _ => Ok(self.bank(brains as usize)),
        }
    }

    pub(super) fn bust_whole_turn(&mut self) -> Result<Event, PlayError> {
        match self.status {
            Status::RollOff(_) => Err(PlayError::ImpossibleTurn(
                "nobody busts in a roll-off; give the brains shown, as in `bank 0`".into(),
            )),
            Status::Playing if self.position.can_roll() => Ok(self.bust()),
            _ => Err(self.refusal(Action::Roll)),
        }
    }
}

impl Position {
    fn can_roll(&self) -> bool {
        self.actions().any(|action| action != Action::Stop)
    }

    /// It rules out what is plainly a slip, and does not follow every way on from these dice.
    fn may_end_with(&self, brains: usize) -> bool {
        let graph = self.graph();
        if !self.can_roll() || brains + graph.most_loss() < self.total {
            return brains == self.total;
        }
        if !graph.is_explored() {
            return self.rules().most_brains(self.max_rolls()).is_none_or(|most| brains <= most as usize);
        }
        // A roll that shows the bus's Stop banks without coming to a decision.
        let last_gain = if self.rules().has_bus() { graph.most_gain } else { 0 };
        let is_reached = |total| (0..graph.states()).any(|state| self.can_reach(state, total));
        self.rules().allow_any_total() || (brains.saturating_sub(last_gain)..=brains).any(is_reached)
    }
}
