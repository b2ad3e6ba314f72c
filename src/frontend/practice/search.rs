//! Finding a position that is worth practising.
//!
//! Seeded games are played by rules of thumb, so a position turns up as often as it does at a real table. One is
//! then kept with a chance that grows with the share of those rules that get it wrong.

use super::Theme;
use crate::advisor::{Advice, AdviceError, Advisor};
use crate::error::Error;
use crate::game::{Game, Position, SeededDice};
use crate::progress::Work;
use crate::turn::Action;

/// Where the second best action costs less, it is a near tie.
const LEAST_GAP: f64 = 0.003;
/// Where it costs more and no habit takes it, the position is obvious.
const PLAIN_GAP: f64 = 0.05;
/// The chance of keeping a position that no habit gets wrong.
const LEAST_INTEREST: f64 = 0.1;
/// The share of a game's decisions that is looked at. With all, early turns would crowd out the rest.
const SAMPLED: f64 = 0.03;
const MOST_GAMES: usize = 20_000;
const MOST_MOVES: usize = 5_000;
const MOST_JUDGED: usize = 600;

/// How people play: whether they would stop.
const HABITS: [fn(&Position) -> bool; 4] = [
    |position| position.lives() == 1,
    |position| position.lives() == 1 || position.brains() >= 4,
    |position| position.lives() == 1 && position.brains() >= 2,
    |position| position.blasts() > 0 && position.brains() >= 3,
];

/// The first such position from this seed that is not among `taken`, if the rules have one.
pub(super) fn find(
    advisor: &Advisor,
    theme: Theme,
    seed: u64,
    taken: &[Position],
) -> Result<Option<Position>, Error> {
    let mut dice = SeededDice::new(seed);
    let mut judged = 0;
    for _ in 0..MOST_GAMES {
        let mut decisions = decisions_of_a_game(advisor, &mut dice)?;
        decisions.retain(|position| {
            dice.fraction() < SAMPLED && theme.fits(position) && !taken.contains(position)
        });
        for position in decisions {
            let done = judged as f64 / MOST_JUDGED as f64;
            let going_on = advisor.watcher().report(Work::Advising, done);
            going_on.map_err(AdviceError::from)?;
            if dice.fraction() < interest(&position, &advisor.advise(&position)?) {
                return Ok(Some(position));
            }
            judged += 1;
        }
        if judged >= MOST_JUDGED {
            break;
        }
    }
    Ok(None)
}

/// Those at which the mover has something to lose, and could still win by stopping.
fn decisions_of_a_game(advisor: &Advisor, dice: &mut SeededDice) -> Result<Vec<Position>, Error> {
    let mut game = Game::new(advisor.rules(), advisor.rules().fewest_players())?;
    let mut decisions = Vec::new();
    for _ in 0..MOST_MOVES {
        let Some(position) = game.position() else {
            break;
        };
        if position.actions().count() > 1 && position.brains() > 0 && !position.stopping_loses() {
            decisions.push(position.clone());
        }

        let habit = HABITS[(dice.fraction() * HABITS.len() as f64) as usize];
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

/// The chance of keeping a position.
fn interest(position: &Position, advice: &Advice) -> f64 {
    let wrong_actions = position.actions().filter(|&action| action != advice.best());
    let gap = wrong_actions
        .filter_map(|action| advice.cost(action))
        .fold(1.0, f64::min);
    let erring = HABITS
        .iter()
        .filter(|&&habit| action_by(habit, position) != advice.best());
    match erring.count() {
        _ if gap < LEAST_GAP => 0.0,
        0 if gap > PLAIN_GAP => 0.0,
        0 => LEAST_INTEREST,
        count => count as f64 / HABITS.len() as f64,
    }
}
