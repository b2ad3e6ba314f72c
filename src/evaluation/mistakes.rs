//! Where a strategy gives its win chance away.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Opponent;
use crate::advisor::Method;
use crate::game::{Phase, Position};
use crate::strategy::{Choice, Strategy, StrategyError};
use crate::turn::Action;

/// One kind of mistake: the same wrong action with the same brains and blasts, in the same phase.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// The phase of the game.
    pub phase: Phase,
    /// The turn's brains.
    pub brains: u32,
    /// The blasts taken.
    pub blasts: u32,
    /// What the strategy does.
    pub chosen: Action,
    /// What it should do.
    pub best: Action,
    /// How many times it is made in a game, on average.
    pub times: f64,
    /// The win chance that it gives up in a game, on average.
    pub cost: f64,
    /// The one position in which it costs most in all.
    pub example: Position,
}

impl Opponent<'_> {
    /// The challenger's mistakes in games against it, the costliest first. Against `optimal`, their
    /// costs add up to the challenger's whole shortfall from one half.
    ///
    /// # Errors
    /// If the advisor has no table for two players, or as for [`evaluate`](crate::evaluation::evaluate).
    pub fn mistakes(&mut self, challenger: &dyn Strategy) -> Result<Vec<Mistake>, StrategyError> {
        let advisor = self.advisor.clone();
        let mut kinds: BTreeMap<_, (Mistake, f64)> = BTreeMap::new();
        self.decisions(challenger, |position, arises| {
            let (choice, (best, _)) =
                (Choice::of(challenger, position)?, advisor.best(position, Method::Solution)?);
            for chosen in position.actions().filter(|&action| action != best && choice.chance(action) > 0.0) {
                let advice = advisor.advise_the_mover(position, Method::Solution)?;
                let times = arises * choice.chance(chosen);
                let cost = times * advice.cost(chosen).unwrap_or(0.0);
                let (phase, brains, blasts) = (position.phase(), position.brains(), position.blasts());
                let (mistake, worst) =
                    kinds.entry((phase, brains, blasts, chosen, best)).or_insert_with(|| {
                        let (times, example) = (0.0, position.clone());
                        (Mistake { phase, brains, blasts, chosen, best, times, cost: 0.0, example }, cost)
                    });
                (mistake.times, mistake.cost) = (mistake.times + times, mistake.cost + cost);
                if cost > *worst {
                    (mistake.example, *worst) = (position.clone(), cost);
                }
            }
            Ok(())
        })?;
        let mut mistakes: Vec<Mistake> = kinds.into_values().map(|(mistake, _)| mistake).collect();
        mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        Ok(mistakes)
    }
}
