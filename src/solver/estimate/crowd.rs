//! Games with more players than a sketch can have. Each player's odds against the strongest are read from the
//! smaller game of that player and the strongest few.

use super::sketch::RollLimits;
use crate::game::{OpenTurn, distinct_seats};
use crate::rules::Rules;
use crate::solver::action_values::Chances;
use crate::solver::effort::Halt;
use crate::solver::stakes::normalize;
use crate::sorting::Arrange;

/// The more players there are, the higher the winning score, and the more a head start is worth. Odds are
/// raised to a power that grows by this much with the logarithm of their number.
const SHARPENING: f64 = 0.12;
/// No chance is taken to be smaller.
pub(super) const FAINT: f64 = 1e-200;

/// The places of those who are in every smaller game: the highest scores, and of equal ones the first to play.
fn strongest(turn: &OpenTurn, count: usize) -> Vec<usize> {
    let mut places: Vec<usize> = (0..turn.scores.len()).collect();
    places.arrange_by_key(|&place| std::cmp::Reverse(turn.scores[place]));
    places.truncate(count);
    places
}

/// The turn among only the players at these places, with the limit on rolls of each of its seats.
fn smaller_game(rules: &Rules, turn: &OpenTurn, places: &[usize]) -> (OpenTurn, RollLimits) {
    let (players, scores) = (turn.scores.len(), places.iter().map(|&place| turn.scores[place]).collect());
    // A seat is the number of players who have had their turn of this round.
    let played = places.iter().filter(|&&place| place + turn.seat >= players).count();
    let seat = played % distinct_seats(rules, places.len());
    let mut limits: RollLimits =
        places.iter().map(|&place| rules.roll_limit((place + turn.seat) % players)).collect();
    limits.rotate_right(seat);
    (OpenTurn { seat, scores }, limits)
}

/// Every player's chance at the start of a turn, from `sketched_chances` in games of `sketched` players.
pub(super) fn chances(
    rules: &Rules,
    turn: &OpenTurn,
    sketched: usize,
    sketched_chances: &mut dyn FnMut(&OpenTurn, RollLimits) -> Result<Chances, Halt>,
) -> Result<Chances, Halt> {
    let players = turn.scores.len();
    let mut odds = Chances::from_elem(0.0, players);
    let core = strongest(turn, sketched - 1);
    let others: Vec<usize> = (0..players).filter(|place| !core.contains(place)).collect();
    for &other in &others {
        let mut places = [&core[..], &[other]].concat();
        places.sort_unstable();
        let (smaller, limits) = smaller_game(rules, turn, &places);
        let mut chances = sketched_chances(&smaller, limits)?;
        chances.iter_mut().for_each(|chance| *chance = chance.max(FAINT));
        let of_the_core: f64 =
            places.iter().zip(&chances).filter(|&(&place, _)| place != other).map(|(_, chance)| chance).sum();
        for (&place, chance) in places.iter().zip(chances) {
            odds[place] += chance / of_the_core / if place == other { 1.0 } else { others.len() as f64 };
        }
    }
    let power = 1.0 + SHARPENING * (players as f64 / sketched as f64).ln();
    normalize(&mut odds);
    odds.iter_mut().for_each(|odds| *odds = odds.powf(power).max(FAINT));
    normalize(&mut odds);
    Ok(odds)
}
