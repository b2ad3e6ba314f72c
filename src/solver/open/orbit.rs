//! The one cycle between turns: everybody scoring nothing.

use crate::rules::Rules;
use crate::solver::action_values::Chances;
use crate::solver::grid::Grid;
use crate::solver::stakes::normalize;

/// Each orbit's turns in their order of play, grouped by the sum of the scores, the highest first.
pub(super) fn orbits_by_score_sum(rules: &Rules, grid: Grid) -> Vec<Vec<Vec<usize>>> {
    let mut by_sum = vec![Vec::new(); grid.players * (grid.target - 1) + 1];
    for first in 0..grid.count() as usize {
        let turn = grid.turn(first);
        let later = std::iter::successors(Some(turn.next(rules, 0)), |turn| Some(turn.next(rules, 0)));
        let later: Vec<usize> =
            later.map(|turn| grid.index(&turn)).take_while(|&index| index != first).collect();
        if later.iter().all(|&index| index > first) {
            let sum: usize = turn.scores.iter().map(|&score| score as usize).sum();
            by_sum[sum].push([vec![first], later].concat());
        }
    }
    by_sum.reverse();
    by_sum
}

/// How one turn of an orbit is played.
pub(super) struct Leg {
    /// The chance of scoring nothing.
    pub(super) nothing: f64,
    /// The chance of scoring, which keeps its digits where `nothing` rounds to 1.
    pub(super) something: f64,
    /// Each player's chance of this turn scoring and that player going on to win, from the mover on.
    pub(super) scoring: Chances,
}

impl Leg {
    pub(super) fn new(banked: &[f64], scoring: Chances) -> Self {
        Self { nothing: banked[0], something: banked[1..].iter().sum(), scoring }
    }
}

/// Every player's chance at the start of one leg, from its mover on, or `None` if nobody ever scores.
/// An orbit with repeated scores has fewer legs than players, and goes round more than once.
pub(super) fn close_cycle(legs: &[Leg], start: usize) -> Option<Chances> {
    let players = legs[0].scoring.len();
    let mut chances = Chances::from_elem(0.0, players);
    let (mut arrive, mut anyone_scores) = (1.0, 0.0);
    for step in 0..players {
        let leg = &legs[(start + step) % legs.len()];
        for (player, chance) in leg.scoring.iter().enumerate() {
            chances[(player + step) % players] += arrive * chance;
        }
        anyone_scores += arrive * leg.something;
        arrive *= leg.nothing;
    }
    chances.iter_mut().for_each(|chance| *chance /= anyone_scores);
    (anyone_scores > 0.0).then_some(chances)
}

/// As [`close_cycle`], for chances that must sum to one.
pub(super) fn close_exactly(legs: &[Leg], start: usize) -> Option<Chances> {
    let mut chances = close_cycle(legs, start)?;
    normalize(&mut chances);
    Some(chances)
}

/// The chance that anyone else scores before the mover of a leg plays it again.
pub(super) fn others_score(legs: &[Leg], start: usize) -> f64 {
    let (mut arrive, mut scores) = (1.0, 0.0);
    for step in 1..legs[0].scoring.len() {
        let leg = &legs[(start + step) % legs.len()];
        scores += arrive * leg.something;
        arrive *= leg.nothing;
    }
    scores
}
