//! The one choice of a best action, for every question and every built-in strategy: step 3 of "Answering a
//! question" in `docs/method.md`.

use super::analysis::Analysis;
use super::{Accuracy, AdviceError, Advisor, Decision, Estimates};
use crate::game::Position;
use crate::solver::{Source, has_clear_best};
use crate::turn::Action;

/// With more brains than this still to find, the chance of catching up may be too small for a float.
const FAR_BEHIND: u32 = 50;

impl Advisor {
    /// The best action, by the cheapest means that gives it. An `analysis` that is to hand can save a sweep.
    #[inline]
    pub(crate) fn best(
        &self,
        position: &Position,
        source: Source,
        analysis: Option<&Analysis>,
    ) -> Result<Decision, AdviceError> {
        if source == Source::Table
            && let Some(stored) = self.stored_decision(position)
        {
            return Ok(stored);
        }
        if source == Source::MostBrains || !has_only_the_chase(position) {
            return self.swept_decision(position, source, analysis);
        }

        // A float may not tell the chase from no chance at all, so stopping is ruled out here.
        if position.allows(Action::Roll) && !position.allows(Action::Bus) {
            let accuracy = Accuracy::Exact { bound: 0.0 };
            return Ok(Decision {
                action: Action::Roll,
                accuracy,
            });
        }
        let mut decision = self.swept_decision(position, source, analysis)?;
        if decision.action == Action::Stop {
            decision.action = position.actions().nth(1).unwrap_or(Action::Stop);
        }
        Ok(decision)
    }

    /// The best action by the solution, however loose its bound is, and never by an estimate.
    #[inline]
    pub(crate) fn solved_decision(&self, position: &Position) -> Result<Decision, AdviceError> {
        let source = self.source(position, Estimates::Never)?;
        let decision = self.best(position, source, None)?;
        decision.accuracy.refuse_estimate()?;
        Ok(decision)
    }

    #[inline]
    fn stored_decision(&self, position: &Position) -> Option<Decision> {
        let players = position.scores().len();
        let table = self.table(players)?;
        let action = table.0.stored_action(position)?;
        let accuracy = Accuracy::solved(table.error_bound(), players);
        Some(Decision { action, accuracy })
    }

    /// A turn's decisions are quicker to sweep than its worths, and settle a near tie alike for every question.
    /// So the worths decide only where they are to hand and leave no doubt, or where there are no decisions.
    fn swept_decision(
        &self,
        position: &Position,
        source: Source,
        analysis: Option<&Analysis>,
    ) -> Result<Decision, AdviceError> {
        if source != Source::MostBrains {
            position.check_total()?;
        }

        // Until something has needed the whole graph of a large box, one family's worths come sooner.
        let mut of_a_family = None;
        if analysis.is_none() && source != Source::MostBrains && !position.graph().has_nodes() {
            of_a_family = Some(self.analysis(position, source)?);
        }
        if let Some(analysis) = analysis.or(of_a_family.as_deref())
            && (source == Source::Estimate || has_clear_best(analysis.worths(position)))
        {
            return Ok(analysis.decision(position));
        }

        if source != Source::Estimate
            && let Some(decision) = self.decided_turn(position, source)?.decision(position)
        {
            return Ok(decision);
        }
        Ok(self.analysis(position, source)?.decision(position))
    }
}

/// Whether stopping loses for certain, while going on has some chance, however small.
fn has_only_the_chase(position: &Position) -> bool {
    if !position.stopping_loses() {
        return false;
    }
    let need = position.brains_to_stay_in();
    let is_far = need > position.brains() + FAR_BEHIND;
    position.rules().allow_any_total() || (is_far && position.graph().can_total(need as usize))
}
