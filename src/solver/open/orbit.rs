//! The one cycle between turns: everybody scoring nothing.

use std::collections::BTreeMap;

use crate::game::OpenTurn;
use crate::rules::Rules;
use crate::solver::worth::{Chances, normalize};

/// The first turn of each orbit among these turns, grouped by the sum of the scores, the highest first.
pub(in crate::solver) fn orbits_by_score_sum(
    rules: &Rules,
    turns: impl Iterator<Item = OpenTurn>,
) -> Vec<Vec<OpenTurn>> {
    let mut by_sum: BTreeMap<u32, Vec<OpenTurn>> = BTreeMap::new();
    for first in turns.filter(|first| orbit_from(rules, first).all(|turn| turn >= *first)) {
        by_sum.entry(first.score_sum()).or_default().push(first);
    }
    by_sum.into_values().rev().collect()
}

/// An orbit's turns in their order of play.
pub(in crate::solver) fn orbit_from(rules: &Rules, first: &OpenTurn) -> impl Iterator<Item = OpenTurn> {
    std::iter::successors(Some(first.clone()), move |turn| {
        Some(turn.next(rules, 0)).filter(|next| next != first)
    })
}

/// How one turn of an orbit is played.
pub(in crate::solver) struct Leg {
    /// The chance of scoring nothing.
    pub(in crate::solver) nothing: f64,
    /// The chance of scoring, which keeps its digits where `nothing` rounds to 1.
    pub(in crate::solver) something: f64,
    /// Each player's chance of this turn scoring and that player going on to win, from the mover on.
    pub(in crate::solver) scoring: Chances,
}

impl Leg {
    pub(in crate::solver) fn new(banked: &[f64], scoring: Chances) -> Self {
        Self { nothing: banked[0], something: banked[1..].iter().sum(), scoring }
    }

    /// This play, except for a share of the time in which it is the other.
    pub(in crate::solver) fn mixed_with(&self, other: &Self, share: f64) -> Self {
        let mix = |own: f64, other: f64| own + share * (other - own);
        Self {
            nothing: mix(self.nothing, other.nothing),
            something: mix(self.something, other.something),
            scoring: self.scoring.iter().zip(&other.scoring).map(|(&own, &other)| mix(own, other)).collect(),
        }
    }
}

/// Every player's chance at the start of one leg, from its mover on, or `None` if nobody ever scores.
/// An orbit with repeated scores has fewer legs than players, and goes round more than once.
pub(in crate::solver) fn close_cycle(legs: &[Leg], start: usize) -> Option<Chances> {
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
pub(in crate::solver) fn close_exactly(legs: &[Leg], start: usize) -> Option<Chances> {
    let mut chances = close_cycle(legs, start)?;
    normalize(&mut chances);
    Some(chances)
}

/// The chance that anyone else scores before the mover of a leg plays it again.
pub(in crate::solver) fn others_score(legs: &[Leg], start: usize) -> f64 {
    let (mut arrive, mut scores) = (1.0, 0.0);
    for step in 1..legs[0].scoring.len() {
        let leg = &legs[(start + step) % legs.len()];
        scores += arrive * leg.something;
        arrive *= leg.nothing;
    }
    scores
}
