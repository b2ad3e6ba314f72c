//! What the estimate knows of last rounds, gathered once for each limit on rolls.

use super::last_round::{Replies, RoundSolver, Ties};
use super::last_turns::LastTurns;
use crate::game::scores::ending::Round;
use crate::solver::engine::Engine;

/// The policies of last turns, and what ties are worth.
pub(super) struct LastRoundModel {
    pub(super) last_turns: LastTurns,
    /// The ties of the round that follows open play.
    ties: Ties,
    /// The ties of a round that no tiebreak can follow.
    settled_ties: Ties,
}

impl LastRoundModel {
    pub(super) fn new(engine: &Engine, last_turns: LastTurns) -> Self {
        Self {
            ties: Ties::of_the_last_round(engine.rules(), &last_turns),
            settled_ties: Ties::settled_at_once(engine.rules()),
            last_turns,
        }
    }

    pub(super) fn rounds(&self, subunits: usize) -> RoundSolver<'_> {
        RoundSolver {
            last_turns: &self.last_turns,
            ties: &self.ties,
            subunits,
        }
    }

    pub(super) fn replies(&self, round: &Round, most_rise: usize) -> Replies<'_> {
        let ties = if round.shared {
            &self.settled_ties
        } else {
            &self.ties
        };
        Replies::new(&self.last_turns, ties, round, most_rise)
    }
}
