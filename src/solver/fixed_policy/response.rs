//! One player's best response to the others' fixed policies, by policy iteration: evaluate the present policy of each
//! turn, sweep each turn for a better one, and repeat until there is none.

use crate::rules::RollLimit;
use crate::solver::control::effort::Effort;
use crate::solver::control::halt::Halt;
use crate::solver::engine::{Engine, lanes_for};
use crate::solver::sweep::{PlayForward, Problem};

/// The iteration is given up after so many rounds, and what is left to gain goes into the bound. It is a safeguard,
/// chosen by judgement.
const MOST_ITERATIONS: usize = 40;

/// One of the responder's turns.
#[derive(Clone, Default)]
pub(crate) struct Response {
    /// A key for sorting. Turns with like keys share a sweep.
    pub(crate) order: i32,
    pub(crate) horizon: usize,
    pub(crate) roll_limit: RollLimit,
    /// The most turns that may share a sweep with this one, as [`Problem::most_lanes`] says.
    pub(crate) most_lanes: usize,
    /// The outcome distribution of the turn's present policy. It is empty before any policy is known.
    pub(crate) banked: Vec<f64>,
    /// What each total is worth under the present policies of all the turns. `value` is what this turn is then worth.
    pub(crate) payoffs: Vec<f64>,
    pub(crate) value: f64,
    /// What the turn's last sweep found the best policy to be worth.
    pub(crate) best_value: f64,
}

impl Response {
    pub(crate) fn new(order: i32, horizon: usize, roll_limit: RollLimit) -> Self {
        Self {
            order,
            horizon,
            roll_limit,
            most_lanes: lanes_for(2),
            ..Self::default()
        }
    }
}

impl Engine {
    /// Improves the policies of `turns` until none gains more than `least_gain`. `value` is the evaluation step: it
    /// must set each turn's payoffs and value from the present policies.
    pub(crate) fn best_response<E: From<Halt>>(
        &self,
        turns: &mut [Response],
        least_gain: f64,
        mut value: impl FnMut(&mut [Response]) -> Result<(), E>,
        effort: &mut Effort,
    ) -> Result<(), E> {
        let mut swept_for = vec![(Vec::new(), 0.0); turns.len()];
        for iteration in 1..=MOST_ITERATIONS {
            value(turns)?;

            // Only a turn whose payoffs have changed can have a better policy.
            let mut indexes = Vec::new();
            let mut posed = Vec::new();
            for (index, (turn, last)) in turns.iter().zip(&mut swept_for).enumerate() {
                if last.0 == turn.payoffs && last.1 == turn.value {
                    continue;
                }
                *last = (turn.payoffs.clone(), turn.value);
                let play_forward = match turn.banked[..] {
                    _ if iteration == MOST_ITERATIONS => PlayForward::Never,
                    [] => PlayForward::Always,
                    _ => PlayForward::IfWorthMoreThan(turn.value + least_gain),
                };
                let mut problem = Problem::new(turn.payoffs.clone(), turn.horizon, play_forward);
                problem.most_lanes = turn.most_lanes;
                posed.push((turn.order, problem.within(turn.roll_limit)));
                indexes.push(index);
            }

            let mut improved = false;
            for (index, swept) in indexes.into_iter().zip(self.sweep_sorted(&posed, effort)?) {
                turns[index].best_value = swept.value;
                if !swept.banked.is_empty() {
                    turns[index].banked = swept.banked;
                    improved = true;
                }
            }
            if !improved {
                break;
            }
        }
        Ok(())
    }
}
