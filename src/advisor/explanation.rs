//! Why the advice is what it is.

use serde::{Deserialize, Serialize};

use super::by_total::{same_dice, turning_points};
use super::next_roll::{Landing, landings};
use super::{AdviceError, Advisor, Estimates, NextRoll};
use crate::game::Position;
use crate::solver::{Stakes, best_win_of};
use crate::turn::Action;

/// The advice is tried with the same dice for totals up to this far past the target.
const TOTALS_TRIED: u32 = 20;

/// What lies behind a piece of advice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The mover's chance of winning after a bust.
    pub after_bust: f64,
    /// What each legal way of rolling can bring.
    pub rolls: Vec<NextRoll>,
    /// The best action with these same dice if the turn's total were another: each entry holds from its
    /// total up to the next one's. It starts at none, and is empty at the start of a turn.
    pub by_total: Vec<(u32, Action)>,
}

impl Advisor {
    /// The next roll's outcomes, what a bust would leave, and the totals at which the advice turns.
    /// It is as exact as [`Advisor::advise`] says.
    ///
    /// # Errors
    /// As for [`Advisor::advise`].
    pub fn explain(&self, position: &Position) -> Result<Explanation, AdviceError> {
        let most_gain = self.engine_for(position)?.graph().most_gain;
        position.check_total()?;
        let total = position.brains() as usize;
        let tried = self.totals_tried(position);
        let stakes = self.stakes_to_explain(position, total + most_gain + 1, tried)?;
        let ways = position.actions().filter(|&action| action != Action::Stop);
        let ways: Vec<_> = ways
            .map(|action| (action, landings(position, action)))
            .collect();

        // One sweep values every spot.
        let going_on = ways
            .iter()
            .flat_map(|(_, landings)| landings)
            .filter_map(Landing::spot);
        let spots: Vec<_> = same_dice(position, tried).chain(going_on).collect();
        let worths = self.worths_at(stakes.clone(), &spots)?;
        let mut wins = worths[tried..].iter().copied().map(best_win_of);

        let mut win_after = |landing: &Landing| {
            let played_on = landing.spot().and_then(|_| wins.next());
            played_on.unwrap_or_else(|| stakes.win(landing.total))
        };
        let rolls = ways
            .iter()
            .map(|(action, landings)| NextRoll::new(position, *action, landings, &mut win_after))
            .collect();
        let by_total = turning_points(&worths[..tried]);
        Ok(Explanation {
            after_bust: stakes.win(0),
            rolls,
            by_total,
        })
    }

    /// They give the chances for the totals below `valued`, and the advice for those below `tried`.
    fn stakes_to_explain(
        &self,
        position: &Position,
        valued: usize,
        tried: usize,
    ) -> Result<Stakes, AdviceError> {
        let source = self.source(position, Estimates::ForMany)?;
        let graph = self.graph()?;
        if graph.is_large() {
            // A further horizon would take last rounds that no table holds, and sways no advice so far below it.
            let (stakes, _) = self.stakes(position, source, 0..valued)?;
            if stakes.horizon.total >= tried + graph.most_gain {
                return Ok(stakes);
            }
        }
        Ok(self.stakes(position, source, 0..valued.max(tried))?.0)
    }

    /// How many totals [`Explanation::by_total`] covers.
    fn totals_tried(&self, position: &Position) -> usize {
        if position.is_turn_start() {
            return 0;
        }
        let goal = position
            .rival_score()
            .max(self.rules().target())
            .saturating_sub(position.own_score());
        (goal.max(position.brains()) + TOTALS_TRIED) as usize
    }
}
