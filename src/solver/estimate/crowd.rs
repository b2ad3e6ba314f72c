//! Games with more players than a sketch can have. Each player's odds against the strongest are read from the
//! smaller game of that player and the strongest few, and are then corrected by a [race](super::race).

use super::Race;
use crate::game::{OpenTurn, distinct_seats};
use crate::rules::Rules;
use crate::solver::key::RollLimits;
use crate::solver::{Chances, Halt, normalize};
use crate::sorting::Arrange;

/// Real players react to each other, which evens some of it out. This share fitted exact tables for seven and eight best.
const TRUST: f64 = 0.9;
/// A race says little of a chance that it puts near zero.
const LARGEST_CORRECTION: f64 = 4.0;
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
    let players = turn.scores.len();
    let scores = places.iter().map(|&place| turn.scores[place]).collect();
    // A seat is the number of players who have had their turn of this round.
    let played = places
        .iter()
        .filter(|&&place| place + turn.seat >= players)
        .count();
    let seat = played % distinct_seats(rules, places.len());
    let mut limits: RollLimits = places
        .iter()
        .map(|&place| rules.roll_limit((place + turn.seat) % players))
        .collect();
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
        chances
            .iter_mut()
            .for_each(|chance| *chance = chance.max(FAINT));
        let of_the_core: f64 = places
            .iter()
            .zip(&chances)
            .filter(|&(&place, _)| place != other)
            .map(|(_, chance)| chance)
            .sum();
        for (&place, chance) in places.iter().zip(chances) {
            odds[place] += chance
                / of_the_core
                / if place == other {
                    1.0
                } else {
                    others.len() as f64
                };
        }
    }
    normalize(&mut odds);
    Ok(odds)
}

/// What [`chances`] misses in a race, as the logarithm of a factor for each player. It misses much the same in real
/// play: how far round the table each one sits, and that a larger game has a higher winning score.
pub(super) fn correction(
    rules: &Rules,
    turn: &OpenTurn,
    sketched: usize,
    mut race: Race,
) -> Result<Chances, Halt> {
    let pieced = chances(rules, turn, sketched, &mut |smaller, _| {
        Ok(race.chances(smaller))
    })?;
    let whole = race.chances(turn);
    let mut logarithms = Chances::new();
    for (whole, pieced) in whole.into_iter().zip(pieced) {
        let logarithm = (whole.max(FAINT) / pieced).ln();
        logarithms.push(TRUST * logarithm.clamp(-LARGEST_CORRECTION, LARGEST_CORRECTION));
    }
    Ok(logarithms)
}

/// A [`correction`] changes slowly with the total, so it is worked out for a few and filled in between them.
pub(super) fn correct(
    by_total: &mut [Chances],
    correction: impl Fn(usize) -> Result<Chances, Halt>,
) -> Result<(), Halt> {
    let totals = by_total.len();
    let mut known = vec![0, 1.min(totals - 1), totals / 2, totals - 1];
    known.dedup();
    let corrections: Vec<Chances> = known
        .iter()
        .copied()
        .map(correction)
        .collect::<Result<_, _>>()?;

    for (total, chances) in by_total.iter_mut().enumerate() {
        let above = known.partition_point(|&other| other < total);
        let below = above.saturating_sub(1);
        let share = (total - known[below]) as f64 / (known[above] - known[below]).max(1) as f64;
        for (player, chance) in chances.iter_mut().enumerate() {
            let low = corrections[below][player];
            let high = corrections[above][player];
            *chance *= (low + share * (high - low)).exp();
        }
        normalize(chances);
    }
    Ok(())
}
