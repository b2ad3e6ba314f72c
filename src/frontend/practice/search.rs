//! Finding a position that is worth practising.
//!
//! Seeded games are played by common habits, so a position turns up about as often as it does at a real table. Each
//! place in a round is first given its answer, to stop or to go on, and then gets the first position that has that
//! answer and is neither a near tie nor obvious. A theme's rule of thumb has no say in the choice.

use super::theme::{added_risk, stopping_ends_the_matter};
use super::{ROUND, Theme};
use crate::advisor::{Advice, AdviceError, Advisor};
use crate::error::Error;
use crate::game::{Game, Position, SeededDice};
use crate::progress::Work;
use crate::turn::Action;

/// Where the second best action costs less, it is a near tie.
const LEAST_GAP: f64 = 0.0075;
/// Where it costs more and no habit takes it, the position is obvious.
const PLAIN_GAP: f64 = 0.05;
/// The chance of keeping a last turn in which stopping wins or loses for certain. Ties are rarer, and harder.
const CERTAIN_RESULTS_KEPT: f64 = 0.15;
/// A round has at least so many positions with each answer. The rest are tossed for, so counting does not tell the last.
const LEAST_OF_EACH_ANSWER: usize = 4;
const MOST_GAMES: usize = 20_000;
const MOST_MOVES: usize = 5_000;

/// How many positions one search may ask the solver about.
struct Budget {
    judged: usize,
    /// An explanation takes longer than advice, so fewer positions are asked for their deciding factor.
    explained: usize,
}

const USUAL_BUDGET: Budget = Budget {
    judged: 2_000,
    explained: 150,
};
/// With the largest editions, one answer takes a tenth of a second or more.
const BUDGET_OF_A_LARGE_TURN: Budget = Budget {
    judged: 100,
    explained: 4,
};

/// How people play: whether they would stop.
const HABITS: [fn(&Position) -> bool; 4] = [
    |position| position.lives() == 1,
    |position| position.lives() == 1 || position.brains() >= 4,
    |position| position.lives() == 1 && position.brains() >= 2,
    |position| position.blasts() > 0 && position.brains() >= 3,
];

/// The position that follows the `earlier` ones in the round of this seed, if the rules have one.
///
/// Under rules where the search finds none as it should be, it settles for one with the wanted answer but another
/// deciding factor than the theme's, and then for one with the other answer.
pub(super) fn find(
    advisor: &Advisor,
    theme: Theme,
    seed: u64,
    earlier: &[Position],
) -> Result<Option<Position>, Error> {
    let should_stop = answers_of_a_round(seed)[earlier.len() % ROUND];
    let mut dice = SeededDice::new(seed.rotate_left(32) ^ earlier.len() as u64);
    let mut with_another_factor = None;
    let mut with_the_other_answer = None;
    let is_large = advisor.graph()?.is_large();
    let budget = if is_large {
        BUDGET_OF_A_LARGE_TURN
    } else {
        USUAL_BUDGET
    };
    let mut judged = 0;
    let mut explained = 0;
    for _ in 0..MOST_GAMES {
        if judged == budget.judged || explained == budget.explained {
            break;
        }
        let Some(position) = candidate(advisor, theme, earlier, &mut dice)? else {
            continue;
        };
        if is_large && !is_promising(theme, &position, should_stop) {
            continue;
        }
        let done = judged as f64 / budget.judged as f64;
        let going_on = advisor.watcher().report(Work::Advising, done);
        going_on.map_err(AdviceError::from)?;
        let advice = advisor.advise(&position)?;
        judged += 1;
        if !is_instructive(theme, &position, &advice) {
            continue;
        }
        if (advice.best() == Action::Stop) != should_stop {
            with_the_other_answer.get_or_insert(position);
            continue;
        }

        let Some(is_the_namesake) = theme.namesake(advisor.rules(), should_stop) else {
            return Ok(Some(position));
        };
        let factor = advisor.explain(&position)?.reason.factor;
        if factor.as_ref().is_some_and(is_the_namesake) {
            return Ok(Some(position));
        }
        explained += 1;
        with_another_factor.get_or_insert(position);
    }
    Ok(with_another_factor.or(with_the_other_answer))
}

/// For each place in the round of this seed, whether its answer is to stop.
fn answers_of_a_round(seed: u64) -> [bool; ROUND] {
    let mut dice = SeededDice::new(!seed);
    let mut stops: [bool; ROUND] = std::array::from_fn(|place| {
        if place < 2 * LEAST_OF_EACH_ANSWER {
            place < LEAST_OF_EACH_ANSWER
        } else {
            dice.fraction() < 0.5
        }
    });
    dice.shuffle(&mut stops);
    stops
}

/// Plays one game, and picks one of its decisions that fit the theme and are not `taken`.
fn candidate(
    advisor: &Advisor,
    theme: Theme,
    taken: &[Position],
    dice: &mut SeededDice,
) -> Result<Option<Position>, Error> {
    let mut decisions = decisions_of_a_game(advisor, dice)?;
    decisions.retain(|position| theme.fits(position) && !taken.contains(position));
    let place = dice.below(decisions.len() as u32) as usize;
    let picked = decisions.into_iter().nth(place);
    Ok(picked.filter(|position| {
        !stopping_ends_the_matter(position) || dice.fraction() < CERTAIN_RESULTS_KEPT
    }))
}

/// The positions of one game in which the mover has a choice, and brains to lose.
fn decisions_of_a_game(advisor: &Advisor, dice: &mut SeededDice) -> Result<Vec<Position>, Error> {
    let mut game = Game::new(advisor.rules(), advisor.rules().fewest_players())?;
    let mut decisions = Vec::new();
    for _ in 0..MOST_MOVES {
        let Some(position) = game.position() else {
            break;
        };
        if position.actions().count() > 1 && position.brains() > 0 {
            decisions.push(position.clone());
        }

        let habit = HABITS[dice.below(HABITS.len() as u32) as usize];
        let mut action = action_by(habit, position);
        // People take the bus now and then.
        if action == Action::Roll && position.allows(Action::Bus) && dice.fraction() < 0.4 {
            action = Action::Bus;
        }
        game.play(action, dice)?;
    }
    Ok(decisions)
}

/// Whatever their habit, people roll while stopping would lose, and stop once they lead with the target.
fn action_by(habit: fn(&Position) -> bool, position: &Position) -> Action {
    let total = position.own_score() + position.brains();
    let is_home = total >= position.rules().target() && total > position.rival_score();
    let stops = position.brains() > 0 && !position.stopping_loses() && (is_home || habit(position));
    if stops || !position.allows(Action::Roll) {
        Action::Stop
    } else {
        Action::Roll
    }
}

/// A guess, with no solver, at whether a position can have the wanted answer for the theme's reason.
fn is_promising(theme: Theme, position: &Position, should_stop: bool) -> bool {
    let some_habit_stops = HABITS
        .iter()
        .any(|&habit| action_by(habit, position) == Action::Stop);
    let cup_agrees = theme != Theme::Cup || (added_risk(position) > 0.0) == should_stop;
    cup_agrees && (some_habit_stops || !should_stop)
}

/// Whether a position is neither a near tie nor obvious. A last turn always has much at stake, so none counts as obvious.
fn is_instructive(theme: Theme, position: &Position, advice: &Advice) -> bool {
    let wrong_actions = position.actions().filter(|&action| action != advice.best());
    let gap = wrong_actions
        .filter_map(|action| advice.cost(action))
        .fold(1.0, f64::min);
    let errs = |&habit| action_by(habit, position) != advice.best();
    let is_obvious = theme != Theme::LastTurn && gap > PLAIN_GAP && !HABITS.iter().any(errs);
    gap >= LEAST_GAP && !is_obvious
}
