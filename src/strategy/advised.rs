//! The built-in strategies that ask an advisor.

use std::sync::Arc;

use super::{Choice, Strategy, StrategyError};
use crate::advisor::{AdviceError, Advisor, DecidedTurn, Method};
use crate::game::{Phase, Position, Scoreboard};
use crate::rules::Rules;
use crate::solver::{SecondPlay, Worths, evenly};
use crate::turn::Action;

/// The win chance below which each skill cannot tell two actions apart.
const MARGINS: [f64; 10] = [0.20, 0.12, 0.08, 0.055, 0.038, 0.026, 0.017, 0.01, 0.005, 0.001];
pub(super) const MOST_SKILL: u32 = MARGINS.len() as u32;
/// With more replies than this to come, a quick method estimates last turns too.
const MOST_EXACT_REPLIES: usize = 3;

/// A strategy that goes by what an advisor says, and so plays alike in turns that the rules cannot tell apart.
pub(super) struct Advised<F>(pub(super) Advisor, pub(super) F);

impl<F: Fn(&Advisor, &Position) -> Result<Choice, AdviceError> + Sync> Strategy for Advised<F> {
    fn choose(&self, position: &Position) -> Result<Choice, StrategyError> {
        Ok((self.1)(&self.0, position)?)
    }

    fn is_symmetric(&self, _rules: &Rules) -> bool {
        true
    }
}

/// One that takes the advisor's best actions.
pub(super) struct Following<F>(pub(super) Advisor, pub(super) F);

impl<F: Fn(&Advisor, &Position) -> Result<Choice, AdviceError> + Sync> Strategy for Following<F> {
    fn choose(&self, position: &Position) -> Result<Choice, StrategyError> {
        Ok((self.1)(&self.0, position)?)
    }

    fn is_symmetric(&self, _rules: &Rules) -> bool {
        true
    }

    fn follows(&self) -> Option<&Advisor> {
        Some(&self.0)
    }
}

pub(super) fn optimal(advisor: &Advisor, position: &Position) -> Result<Choice, AdviceError> {
    Ok(with_second_play(advisor, position, advisor.solved_action(position)?.0))
}

pub(super) fn best(advisor: &Advisor, position: &Position) -> Result<Choice, AdviceError> {
    Ok(with_second_play(advisor, position, advisor.decide(position)?.action))
}

/// Where the table mixes two plays, advice gives the first. The others' play is only best if both are used.
#[inline]
fn with_second_play(advisor: &Advisor, position: &Position, action: Action) -> Choice {
    let second = advisor.table(position.scores().len()).and_then(|table| table.0.second_action(position));
    second.map_or(action.into(), |(second, share)| Choice(SecondPlay::mix(action, second, share)))
}

pub(super) fn estimated(advisor: &Advisor, position: &Position) -> Result<Choice, AdviceError> {
    let method =
        if position.phase() == Phase::Open { Method::Estimate } else { quick_method(advisor, position) };
    Ok(advisor.best(position, method)?.0.into())
}

pub(super) fn skilled(skill: u32) -> impl Fn(&Advisor, &Position) -> Result<Choice, AdviceError> {
    let margin = MARGINS[skill as usize - 1];
    move |advisor, position| {
        position.check_total()?;
        let analysis = advisor.analysis(position, quick_method(advisor, position))?;
        Ok(within_margin(position, analysis.worths(position), margin))
    }
}

/// The best method, except in a long last round.
fn quick_method(advisor: &Advisor, position: &Position) -> Method {
    let is_long_round = position.phase() != Phase::Open && position.replies() > MOST_EXACT_REPLIES;
    if is_long_round { Method::Estimate } else { advisor.best_method(position) }
}

/// The actions within a margin of the best, equally often, without those that anyone can see to be wrong.
fn within_margin(position: &Position, worths: Worths, margin: f64) -> Choice {
    let [stop, roll, bus] = worths.map(|worth| worth.map(|worth| worth.win));
    let Some(going_on) = roll.into_iter().chain(bus).reduce(f64::max).filter(|_| stop < Some(1.0)) else {
        return Action::Stop.into();
    };
    // With no brains there is nothing to lose, except where scoring would do harm.
    let banks_nothing = position.brains() == 0 && (position.blasts() == 0 || stop <= Some(going_on));
    let stop = stop.filter(|_| !banks_nothing && !position.stopping_loses());
    let best = stop.map_or(going_on, |stop| stop.max(going_on));
    let is_playable = |win: f64| win > best - margin && (win > 0.0 || best == 0.0);
    let [stop, roll, bus] = [stop, roll, bus].map(|win| usize::from(win.is_some_and(is_playable)));
    Choice(evenly(stop | roll << 1 | bus << 2))
}

pub(super) struct MostBrains {
    advisor: Advisor,
    /// Every turn is this one, so threads would all wait for its place in the advisor's cache.
    /// Teams of unequal size have one for each seat.
    turns: Vec<Arc<DecidedTurn>>,
}

impl MostBrains {
    pub(super) fn new(advisor: &Advisor) -> Result<Self, StrategyError> {
        let turn_of = |mover| {
            let board = Scoreboard { mover, ..Scoreboard::first_turn(advisor.rules()) };
            advisor.decided_turn(&Position::start(advisor.graph()?, board), Method::MostBrains)
        };
        let turns = (0..advisor.rules().players().unwrap_or(1)).map(turn_of).collect::<Result<_, _>>()?;
        Ok(Self { advisor: advisor.clone(), turns })
    }
}

impl Strategy for MostBrains {
    fn choose(&self, position: &Position) -> Result<Choice, StrategyError> {
        self.advisor.engine_for(position)?;
        let seat = if self.turns.len() > 1 { position.board().seat_of(position.mover()) } else { 0 };
        let best = self.turns[seat]
            .action(position)
            .map_or_else(|| self.advisor.best(position, Method::MostBrains), Ok);
        Ok(best?.0.into())
    }

    fn looks_at_scores(&self) -> bool {
        false
    }
}
