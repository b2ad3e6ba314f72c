//! Why the advice is what it is.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::source::Estimates;
use super::{AdviceError, Advisor};
use crate::game::Position;
use crate::solver::{Plan, Source, Stakes, Worths, best_of, best_win_of, worths_at};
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
        let (total, tried) = (position.brains() as usize, self.totals_tried(position));
        let stakes = self.stakes_to_explain(position, total + most_gain + 1, tried)?;
        let ways = position.actions().filter(|&action| action != Action::Stop);
        let ways: Vec<_> = ways.map(|action| (action, landings(position, action))).collect();

        // One sweep values every spot.
        let going_on = ways.iter().flat_map(|(_, landings)| landings).filter_map(Landing::spot);
        let spots: Vec<_> = same_dice(position, tried).chain(going_on).collect();
        let worths = self.worths_at(position, &stakes, &spots)?;
        let mut wins = worths[tried..].iter().copied().map(best_win_of);

        let mut rolls = Vec::new();
        for (action, landings) in ways {
            let mut outcomes: BTreeMap<(i32, Option<u32>), (f64, f64)> = BTreeMap::new();
            for landing in &landings {
                let win =
                    landing.state.and_then(|_| wins.next()).unwrap_or_else(|| stakes.win(landing.total));
                let blasts = landing.state.map(|state| u32::from(state.stage.blasts) - position.blasts());
                let sums = outcomes.entry((landing.total as i32 - total as i32, blasts)).or_default();
                *sums = (sums.0 + landing.chance, sums.1 + landing.chance * win);
            }
            let (survive, won) =
                outcomes.values().fold((0.0, 0.0), |all, sums| (all.0 + sums.0, all.1 + sums.1));
            let prospect =
                |((brains, blasts), (chance, won))| Prospect { brains, blasts, chance, win: won / chance };
            let if_survived = if survive > 0.0 { won / survive } else { 0.0 };
            let outcomes = outcomes.into_iter().map(prospect).collect();
            rolls.push(NextRoll {
                action,
                bust: position.bust_chance(action).unwrap_or(0.0),
                if_survived,
                outcomes,
            });
        }
        Ok(Explanation { after_bust: stakes.win(0), rolls, by_total: turning_points(&worths[..tried]) })
    }

    /// They give the chances for the totals below `valued`, and the advice for those below `tried`.
    fn stakes_to_explain(
        &self,
        position: &Position,
        valued: usize,
        tried: usize,
    ) -> Result<Stakes, AdviceError> {
        let source = self.source(position, Estimates::ForMany)?;
        if position.graph().is_large() {
            // A further horizon would take last rounds that no table holds, and sways no advice so far below it.
            let (stakes, _) = self.stakes(position, source, 0..valued)?;
            if stakes.horizon.total >= tried + position.graph().most_gain {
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
        let goal = position.rival_score().max(self.rules().target()).saturating_sub(position.own_score());
        (goal.max(position.brains()) + TOTALS_TRIED) as usize
    }

    /// As [`Explanation::by_total`], for the totals below `asked`.
    pub(super) fn by_total_below(
        &self,
        position: &Position,
        source: Source,
        asked: usize,
    ) -> Result<Vec<(u32, Action)>, AdviceError> {
        let (stakes, _) = self.stakes(position, source, 0..asked)?;
        let spots: Vec<_> = same_dice(position, asked).collect();
        Ok(turning_points(&self.worths_at(position, &stakes, &spots)?))
    }

    /// The spots are the position's dice with any totals, and where its rolls land.
    fn worths_at(
        &self,
        position: &Position,
        stakes: &Stakes,
        spots: &[Spot],
    ) -> Result<Vec<Worths>, AdviceError> {
        let graph = position.graph();
        let own_dice = spots.iter().filter(|(_, state)| *state == position.state());
        let asked = 0..own_dice.map(|(total, _)| total + 1).max().unwrap_or(1);
        if graph.is_large()
            && let Some(part) = graph.part_with(position.state())
            && let Some(plan) = Plan::new(graph, part, stakes.worths(), asked)
        {
            return Ok(plan.worths_at(graph, spots, &mut self.effort())?);
        }
        let numbered = spots.iter().map(|(total, state)| (*total, graph.number(state).unwrap_or(0)));
        let numbered: Vec<_> = numbered.collect();
        let sweeper = self.engine()?.sweeper();
        Ok(worths_at(sweeper, stakes, &numbered, &mut self.effort())?)
    }
}

/// A total and a state.
type Spot = (usize, State);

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
    for (hand, of_the_hand) in position.state().take_up(rules, action).into_iter().flat_map(Hand::full_hands)
    {
        for (landing, chance) in hand.landings(rules) {
            let (gain, state) = match landing {
                turn::Landing::Bust => continue,
                turn::Landing::Halt { gain } => (gain, None),
                turn::Landing::Decide { gain, state } => (gain, Some(state)),
            };
            let total = total_after(position.brains() as usize, gain);
            landings.push(Landing { total, state, chance: of_the_hand * chance });
        }
    }
    landings
}

/// The position's dice with each total below `asked`.
fn same_dice(position: &Position, asked: usize) -> impl Iterator<Item = Spot> {
    (0..asked).map(|total| (total, position.state()))
}

/// Each total at which the best action changes, given the worths at every total from none.
fn turning_points(worths: &[Worths]) -> Vec<(u32, Action)> {
    let mut by_total: Vec<(u32, Action)> = (0..).zip(worths.iter().copied().map(best_of)).collect();
    by_total.dedup_by_key(|(_, action)| *action);
    by_total
}
