//! The one way in which a best action is chosen, for every question and every built-in strategy.

use super::analysis::Analysis;
use super::{Accuracy, AdviceError, Advisor, Method};
use crate::game::{Phase, Position};
use crate::solver::{best_of, has_clear_best};
use crate::turn::Action;

/// With more brains than this still to find, the chance of catching up may be too small for a float.
const FAR_BEHIND: u32 = 50;

impl Advisor {
    /// The solution, unless it would need a table that the advisor lacks and cannot do without.
    #[inline]
    pub(crate) fn best_method(&self, position: &Position) -> Method {
        let is_unsolved = position.phase() == Phase::Open && self.table(position.scores().len()).is_none();
        match is_unsolved {
            false if self.0.estimates_last_rounds && is_in_a_long_last_round(position) => Method::Estimate,
            false => Method::Solution,
            true if self.can_see_ahead(position) => Method::Ahead,
            true => Method::Estimate,
        }
    }

    /// The same, but never an estimate of open play. With no table, it then fails.
    #[inline]
    pub(super) fn solving_method(&self, position: &Position) -> Method {
        let looks_ahead = !self.solving_ahead().is_zero() && self.best_method(position) == Method::Ahead;
        if looks_ahead { Method::Ahead } else { Method::Solution }
    }

    /// The best action, from the cheapest source that has it, and how far that can be trusted.
    #[inline]
    pub(crate) fn best(
        &self,
        position: &Position,
        method: Method,
    ) -> Result<(Action, Accuracy), AdviceError> {
        self.best_given(position, method, None)
    }

    /// As [`Advisor::best`]. If the turn's analysis is to hand, the turn need not be swept for its decisions.
    #[inline]
    pub(super) fn best_given(
        &self,
        position: &Position,
        method: Method,
        analysis: Option<&Analysis>,
    ) -> Result<(Action, Accuracy), AdviceError> {
        self.engine_for(position)?;
        let stored = if method == Method::Solution { self.stored_action(position) } else { None };
        stored.map_or_else(|| self.worked_out_action(position, method, analysis), Ok)
    }

    /// The best action by the solution, however loose its bound is, and never by an estimate.
    #[inline]
    pub(crate) fn solved_action(&self, position: &Position) -> Result<(Action, Accuracy), AdviceError> {
        match self.best(position, self.solving_method(position))? {
            (_, Accuracy::Estimate) => Err(AdviceError::RoundTooLarge),
            solved => Ok(solved),
        }
    }

    #[inline]
    fn stored_action(&self, position: &Position) -> Option<(Action, Accuracy)> {
        if position.phase() != Phase::Open {
            return None;
        }
        let table = self.table(position.scores().len())?;
        let (turn, total) = (table.0.values.grid.index_of(position.board()), position.brains() as usize);
        if table.stored_turns() == 0 {
            return None;
        }
        let action = table.0.policy.action(position.graph(), turn, total, position.state_number())?;
        // A file can be well formed and still wrong.
        position
            .allows(action)
            .then(|| (action, Accuracy::solved(table.error_bound(), position.scores().len())))
    }

    fn worked_out_action(
        &self,
        position: &Position,
        method: Method,
        analysis: Option<&Analysis>,
    ) -> Result<(Action, Accuracy), AdviceError> {
        let must_go_on = method != Method::MostBrains && has_only_the_chase(position);
        if must_go_on && position.allows(Action::Roll) && !position.allows(Action::Bus) {
            return Ok((Action::Roll, Accuracy::Exact { bound: 0.0 }));
        }
        if method != Method::MostBrains {
            position.check_total()?;
        }
        let by_worths = |analysis: &Analysis| (best_of(analysis.worths(position)), analysis.accuracy);
        // Where two actions are all but equal, the decisions say which is best, so that every question agrees.
        let decided = match analysis {
            _ if method == Method::Estimate => None,
            Some(analysis) if has_clear_best(analysis.worths(position)) => Some(by_worths(analysis)),
            None if let Some(clear) = self.clear_best_in_a_large_box(position, method)? => Some(clear),
            _ => self.decided_turn(position, method)?.action(position),
        };
        let (action, accuracy) = match decided {
            Some(decided) => decided,
            None => by_worths(&*self.analysis(position, method)?),
        };
        let next_best = || position.actions().nth(1).unwrap_or(Action::Stop);
        Ok((if must_go_on && action == Action::Stop { next_best() } else { action }, accuracy))
    }

    /// Until something has needed the whole graph, one question is answered sooner without it.
    fn clear_best_in_a_large_box(
        &self,
        position: &Position,
        method: Method,
    ) -> Result<Option<(Action, Accuracy)>, AdviceError> {
        if position.graph().has_nodes() || method == Method::MostBrains {
            return Ok(None);
        }
        let analysis = self.analysis(position, method)?;
        let worths = analysis.worths(position);
        Ok(has_clear_best(worths).then(|| (best_of(worths), analysis.accuracy)))
    }
}

/// Whether stopping loses for certain, while going on has some chance, however small.
fn has_only_the_chase(position: &Position) -> bool {
    let need = position.rival_score().saturating_sub(position.own_score());
    let is_far_but_possible =
        || need > position.brains() + FAR_BEHIND && position.graph().can_total(need as usize);
    position.stopping_loses() && (position.rules().allow_any_total() || is_far_but_possible())
}

/// Whether its stakes take sweeps of other turns, which no table for two players holds.
fn is_in_a_long_last_round(position: &Position) -> bool {
    position.phase() != Phase::Open && position.scores().len() > 2 && position.replies() > 0
}
