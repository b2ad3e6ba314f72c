//! Why the advice is what it is.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{AdviceError, Advisor, Method};
use crate::game::Position;
use crate::solver::best_by_total;
use crate::turn::{Action, Graph, NOWHERE, total_after};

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
        let engine = self.engine_for(position)?;
        position.check_total()?;
        let (graph, method, total) =
            (engine.graph(), self.method_of_advice(position), position.brains() as usize);
        let analysis_at = |total: usize| {
            let mut moved = position.clone();
            moved.set_dice(position.state_number(), total);
            self.analysis(&moved, method)
        };
        let mut rolls = Vec::new();
        for action in position.actions() {
            let Some(node) = position.way(action) else { continue };
            let mut outcomes: BTreeMap<(i32, Option<u32>), (f64, f64)> = BTreeMap::new();
            for (state, gain, chance) in landings(graph, node) {
                let (after, ends) = (total_after(total, gain), state == NOWHERE);
                let analysis = analysis_at(after)?;
                let win = if ends {
                    analysis.stakes.win(after)
                } else {
                    analysis.values.best_win(graph, state as usize, after)
                };
                let blasts =
                    (!ends).then(|| u32::from(graph.stage(state as usize).blasts) - position.blasts());
                let sums = outcomes.entry((after as i32 - total as i32, blasts)).or_default();
                *sums = (sums.0 + chance, sums.1 + chance * win);
            }
            let (survive, won) =
                outcomes.values().fold((0.0, 0.0), |all, sums| (all.0 + sums.0, all.1 + sums.1));
            let prospect =
                |((brains, blasts), (chance, won))| Prospect { brains, blasts, chance, win: won / chance };
            let if_survived = if survive > 0.0 { won / survive } else { 0.0 };
            let outcomes = outcomes.into_iter().map(prospect).collect();
            rolls.push(NextRoll { action, bust: graph.bust_chance(node), if_survived, outcomes });
        }
        let after_bust = analysis_at(total)?.stakes.win(0);
        Ok(Explanation { after_bust, rolls, by_total: self.by_total(position)? })
    }

    fn by_total(&self, position: &Position) -> Result<Vec<(u32, Action)>, AdviceError> {
        if position.is_turn_start() {
            return Ok(Vec::new());
        }
        let goal = position.rival_score().max(self.rules().target()).saturating_sub(position.own_score());
        let asked = (goal.max(position.brains()) + TOTALS_TRIED) as usize;
        self.by_total_below(position, self.method_of_advice(position), asked)
    }

    /// As [`Explanation::by_total`], for the totals below `asked`.
    pub(super) fn by_total_below(
        &self,
        position: &Position,
        method: Method,
        asked: usize,
    ) -> Result<Vec<(u32, Action)>, AdviceError> {
        let (engine, (stakes, _)) = (self.engine_for(position)?, self.stakes(position, method, 0..asked)?);
        let (stops, state) = (stakes.worths(), position.state_number());
        let actions =
            best_by_total(&engine.sweeper, (&stops, stakes.roll_limit), state, asked, &mut self.effort())?;
        let mut by_total: Vec<(u32, Action)> = (0..).zip(actions).collect();
        by_total.dedup_by_key(|(_, action)| *action);
        Ok(by_total)
    }
}

/// Each state that a roll from this node can land in, with its gain and its chance.
fn landings(graph: &Graph, node: usize) -> impl Iterator<Item = (u32, i32, f64)> {
    graph.layout.full_hands(node).into_iter().flat_map(move |(hand, chance)| {
        graph
            .layout
            .moves(graph.layout.run(hand), hand)
            .map(move |next| (graph.state_at(next.to), next.gain, chance * next.chance))
    })
}
