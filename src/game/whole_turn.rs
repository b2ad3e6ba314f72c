//! Turns of which only the result is known.

use super::play::Status;
use super::roll_off::most_shown;
use super::{Event, Game, PlayError, Position};
use crate::limits;
use crate::rules::Face;
use crate::turn::Action;

impl Game {
    pub(super) fn bank_whole_turn(&mut self, brains: u32) -> Result<Event, PlayError> {
        let so_far = self.position.brains();
        let problem = match self.status {
            Status::Over { .. } => return Err(PlayError::Over),
            Status::RollOff(_) if brains <= most_shown(self.rules()) => {
                return Ok(self.roll_off(brains));
            }
            Status::RollOff(_) => {
                format!("the three dice of a roll-off cannot show {brains} brains")
            }
            _ if brains > limits::LEAD => {
                format!("a turn may bank at most {} brains", limits::LEAD)
            }
            _ if self.position.may_end_with(brains as usize) => {
                return Ok(self.bank(brains as usize));
            }
            _ if so_far == 0 => format!("no turn under these rules can bank {brains}"),
            _ => format!("this turn has {so_far} brains so far, and cannot end with {brains}"),
        };
        Err(PlayError::ImpossibleTurn(problem))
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
            return self
                .rules()
                .most_brains(self.max_rolls())
                .is_none_or(|most| brains <= most as usize);
        }
        // A roll that shows the bus's Stop banks without coming to a decision.
        let last_gain = if self.rules().has_bus() {
            graph.most_gain
        } else {
            0
        };
        let is_reached = |total| (0..graph.states()).any(|state| self.can_reach(state, total));
        let has_single_brains = self
            .rules()
            .dice()
            .iter()
            .any(|die| die.faces().contains(&Face::Brain));
        (has_single_brains && self.rules().allow_any_total())
            || (brains.saturating_sub(last_gain)..=brains).any(is_reached)
    }
}
