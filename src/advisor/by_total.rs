//! What the actions are worth with a position's dice, if its total were another.

use super::{AdviceError, Advisor};
use crate::game::Position;
use crate::solver::{Plan, Source, Stakes, Worths, best_of, worths_at};
use crate::turn::{Action, State};

/// A total and a state.
pub(crate) type Spot = (usize, State);

impl Advisor {
    /// The [`turning_points`] of the totals below `asked`.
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
    pub(crate) fn worths_at(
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
        let numbered = spots
            .iter()
            .map(|(total, state)| (*total, graph.number(state).unwrap_or(0)));
        let numbered: Vec<_> = numbered.collect();
        let sweeper = self.engine()?.sweeper();
        Ok(worths_at(sweeper, stakes, &numbered, &mut self.effort())?)
    }
}

/// The position's dice with each total below `asked`.
pub(crate) fn same_dice(position: &Position, asked: usize) -> impl Iterator<Item = Spot> {
    (0..asked).map(|total| (total, position.state()))
}

/// Each total at which the best action changes, given the worths at every total from none.
pub(crate) fn turning_points(worths: &[Worths]) -> Vec<(u32, Action)> {
    let mut by_total: Vec<(u32, Action)> = (0..).zip(worths.iter().copied().map(best_of)).collect();
    by_total.dedup_by_key(|(_, action)| *action);
    by_total
}
