//! Why the advice is what it is.

use serde::{Deserialize, Serialize};

use crate::advisor::{AdviceError, Advisor, Estimates, Spot, same_dice, turning_points};
use crate::game::Position;
use crate::solver::{Stakes, best_win_of};
use crate::sorting::Arrange;
use crate::turn::{self, Action, Hand, State, total_after};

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

/// One way of rolling.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NextRoll {
    /// Which way.
    pub action: Action,
    /// The chance that it busts.
    pub bust: f64,
    /// The mover's chance of winning if it does not.
    pub if_survived: f64,
    /// Everything else that it can bring, by brains and then blasts.
    pub outcomes: Vec<Prospect>,
}

/// The rolls that bring the same brains and blasts, short of a bust.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Prospect {
    /// Brains gained or, in a rescue, lost.
    pub brains: i32,
    /// Blasts taken, or `None` if the roll ends the turn, where they no longer matter.
    pub blasts: Option<u32>,
    /// The chance of such a roll.
    pub chance: f64,
    /// The mover's mean chance of winning after it.
    pub win: f64,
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

        let mut rolls = Vec::new();
        for (action, landings) in ways {
            let mut prospects = Vec::new();
            for landing in landings {
                let after = landing.total;
                let state = landing.state;
                let win = state
                    .and_then(|_| wins.next())
                    .unwrap_or_else(|| stakes.win(after));
                let brains = after as i32 - total as i32;
                let blasts = state.map(|state| u32::from(state.stage.blasts) - position.blasts());
                prospects.push(Prospect {
                    brains,
                    blasts,
                    chance: landing.chance,
                    win,
                });
            }
            let bust = position.bust_chance(action).unwrap_or(0.0);
            rolls.push(NextRoll::new(action, bust, prospects));
        }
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

impl NextRoll {
    /// From every way that it can land. Those with the same brains and blasts are taken together.
    fn new(action: Action, bust: f64, mut landings: Vec<Prospect>) -> Self {
        landings.arrange_by_key(|landing| (landing.brains, landing.blasts));
        let mut outcomes = Vec::new();
        let mut survived = 0.0;
        let mut all_won = 0.0;
        for alike in landings.chunk_by(|a, b| (a.brains, a.blasts) == (b.brains, b.blasts)) {
            let chance: f64 = alike.iter().map(|landing| landing.chance).sum();
            let won: f64 = alike
                .iter()
                .map(|landing| landing.chance * landing.win)
                .sum();
            outcomes.push(Prospect {
                chance,
                win: won / chance,
                ..alike[0]
            });
            survived += chance;
            all_won += won;
        }
        let if_survived = if survived > 0.0 {
            all_won / survived
        } else {
            0.0
        };
        Self {
            action,
            bust,
            if_survived,
            outcomes,
        }
    }
}

/// Where a roll can land, short of a bust.
struct Landing {
    total: usize,
    /// `None` if the turn ends there.
    state: Option<State>,
    chance: f64,
}

impl Landing {
    fn spot(&self) -> Option<Spot> {
        Some((self.total, self.state?))
    }
}

fn landings(position: &Position, action: Action) -> Vec<Landing> {
    let rules = position.rules();
    let mut landings = Vec::new();
    for (hand, of_the_hand) in position
        .state()
        .take_up(rules, action)
        .into_iter()
        .flat_map(Hand::full_hands)
    {
        let of_a_fall = of_the_hand / hand.falls(rules);
        hand.for_each_landing(rules, |landing, falls| {
            let (gain, state) = match landing {
                turn::Landing::Bust => return,
                turn::Landing::Halt { gain, .. } => (gain, None),
                turn::Landing::Decide { gain, state } => (gain, Some(state)),
            };
            landings.push(Landing {
                total: total_after(position.brains() as usize, gain),
                state,
                chance: of_a_fall * falls,
            });
        });
    }
    landings
}
