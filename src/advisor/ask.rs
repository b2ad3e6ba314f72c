//! The questions that an advisor answers about one position.

use super::analysis::{Analysis, Values};
use super::{Accuracy, Advice, AdviceError, Advisor, Decision, Method};
use crate::game::{Position, PositionError, within};
use crate::solver::{Chances, Origin, PlayForward, Problem};
use crate::turn::Action;

/// An estimate does not play forward from a node that is reached less often.
const FAINT: f64 = 1e-8;

impl Advisor {
    /// The best action available, for any rules and 2 to 99 players. It is exact where the advisor has a
    /// table, and in last turns, which need none. Elsewhere it is an estimate, and says so. A last round with
    /// dozens still to play takes seconds the first time, and [`Advisor::estimate`] is then quicker.
    ///
    /// ```
    /// use zombie_dice::{Action, Advisor};
    ///
    /// let advisor = Advisor::default();
    /// let two = advisor.decide(&advisor.position("5,7 brains=ggy shotguns=r feet=g")?)?;
    /// assert_eq!((two.action, two.is_exact()), (Action::Roll, true));
    /// let eight = advisor.decide(&advisor.position("5,7,0,1,2,3,4,6 brains=ggy shotguns=r feet=g")?)?;
    /// assert_eq!((eight.action, eight.is_exact()), (Action::Roll, false));
    /// # Ok::<(), zombie_dice::Error>(())
    /// ```
    ///
    /// # Errors
    /// Only if the position is under other rules or beyond the [`limits`](crate::limits), or the work is cancelled.
    #[inline]
    pub fn decide(&self, position: &Position) -> Result<Decision, AdviceError> {
        let (action, accuracy) = self.best(position, self.best_method(position))?;
        Ok(Decision { action, accuracy })
    }

    /// Whether the best action is anything but to stop. It is exact or an error, so a game with
    /// five or more players wants [`Advisor::decide`] instead.
    ///
    /// # Errors
    /// As for [`Advisor::best_action`].
    #[inline]
    pub fn should_roll(&self, position: &Position) -> Result<bool, AdviceError> {
        Ok(self.best_action(position)? != Action::Stop)
    }

    /// The best action, which is always that of [`Advisor::advise`]. It is exact or an error.
    ///
    /// In two-player open play it is a look-up that allocates nothing.
    ///
    /// # Errors
    /// If the position is under other rules, or has no exact answer here.
    #[inline]
    pub fn best_action(&self, position: &Position) -> Result<Action, AdviceError> {
        match self.solved_action(position)? {
            (_, Accuracy::Approximate { bound }) => Err(AdviceError::NotExact { bound }),

            (action, _) => Ok(action),
        }
    }

    /// Each action's chance of winning and of busting, the best action, and every player's chance.
    ///
    /// With three or more players and no exact answer to hand, it is an estimate, and says so.
    ///
    /// # Errors
    /// If the position is under other rules, or is two-player open play with no table.
    pub fn advise(&self, position: &Position) -> Result<Advice, AdviceError> {
        self.advise_by(position, self.method_of_advice(position))
    }

    /// The estimate that [`Advisor::advise`] would give if nothing exact were to hand. The first for a
    /// number of players takes up to a second, and the others are quick.
    ///
    /// # Errors
    /// If the position is under other rules.
    pub fn estimate(&self, position: &Position) -> Result<Advice, AdviceError> {
        self.advise_by(position, Method::Estimate)
    }

    /// The best chance of banking at least so many brains in one turn, playing for nothing else. Where teams
    /// differ in size, it is that of the largest.
    ///
    /// # Errors
    /// If the rules allow no game, or the number is above [`limits::LEAD`](crate::limits::LEAD).
    pub fn chance_of_banking(&self, brains: u32) -> Result<f64, PositionError> {
        within("a turn's total", brains.into(), crate::limits::LEAD)?;
        let (sweeper, goal) = (self.engine()?.sweeper(), brains as usize);
        let payoffs =
            (0..=goal + sweeper.graph.most_gain).map(|total| f64::from(u8::from(total >= goal))).collect();
        let problem = Problem::new(payoffs, goal + 1, PlayForward::Never);
        Ok(sweeper.solve_here(&[problem]).iter().map(|swept| swept.value.min(1.0)).sum())
    }

    /// Two players can always be solved for, so advice for them is never estimated unasked.
    pub(crate) fn method_of_advice(&self, position: &Position) -> Method {
        if position.scores().len() == 2 { self.solving_method(position) } else { self.best_method(position) }
    }

    /// The steps of "Answering a question" in `docs/method.md`.
    pub(crate) fn advise_by(&self, position: &Position, method: Method) -> Result<Advice, AdviceError> {
        position.check_total()?;
        // Find the stakes, and sweep the turn for what each action is worth.
        let analysis = self.analysis_for_everyone(position, method)?;
        // Choose the best action.
        let (best, _) = self.best_given(position, method, Some(&analysis))?;
        // Find every player's chance after it.
        let chances = self.chances_after(position, best, &analysis)?;
        Ok(analysis.advice(position, best, chances))
    }

    /// The same without the last step, which is the slowest.
    pub(crate) fn advise_the_mover(
        &self,
        position: &Position,
        method: Method,
    ) -> Result<Advice, AdviceError> {
        position.check_total()?;
        let analysis = self.analysis(position, method)?;
        Ok(analysis.advice(position, self.best_given(position, method, Some(&analysis))?.0, Chances::new()))
    }

    /// Every player's chance after a legal action, in the order of the position's scores.
    #[inline(always)]
    pub(crate) fn chances_after(
        &self,
        position: &Position,
        action: Action,
        analysis: &Analysis,
    ) -> Result<Chances, AdviceError> {
        match analysis.worth(position, action) {
            Some(worth) if position.scores().len() == 2 => Ok(worth.both_chances(position.mover())),
            _ => self.chances_of_many(position, action, analysis),
        }
    }

    fn chances_of_many(
        &self,
        position: &Position,
        action: Action,
        analysis: &Analysis,
    ) -> Result<Chances, AdviceError> {
        let (stakes, total) = (&analysis.stakes, position.brains() as usize);
        let in_the_turns_order = match (analysis.worth(position, action), &analysis.values) {
            (Some(worth), _) if stakes.players == 2 => worth.both_chances(stakes.mover),
            (Some(worth), Values::OneFamily(values))
                if position.graph().is_large() && action != Action::Stop =>
            {
                let faint = if analysis.accuracy == Accuracy::Estimate { FAINT } else { 0.0 };
                let origin = (position.state(), total, action);
                stakes.outcome_given(
                    worth,
                    &values.play_from(position.graph(), origin, faint, &mut self.effort())?,
                )
            }
            (_, Values::EveryState(values)) if let Some(node) = position.way(action) => {
                match values.chances(position.graph(), stakes, total, node) {
                    Some(swept) => swept,
                    None => {
                        let sweeper = self.engine()?.sweeper();
                        let origin = Origin { node, total };
                        stakes.outcome(&sweeper.play_from(&stakes.to_play(), origin, &mut self.effort())?)
                    }
                }
            }
            _ => stakes.row(total).into(),
        };
        let mut chances = Chances::from_elem(0.0, position.scores().len());
        for (place, chance) in position.board().places(self.rules()).into_iter().zip(in_the_turns_order) {
            chances[usize::from(place)] = chance;
        }
        Ok(chances)
    }
}
