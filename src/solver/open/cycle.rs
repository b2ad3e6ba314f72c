//! The *cycles* of open play: the turns that follow each other while nobody scores. This file lists them, and finds
//! their values under given policies.

use std::collections::BTreeMap;

use crate::game::scores::ending::OpenTurn;
use crate::rules::Rules;
use crate::solver::chances::lap::{Lap, chance_of_scoring};
use crate::solver::chances::worth::{Chances, normalize};

/// The first turn of each cycle among these turns, grouped by the sum of the scores, the highest first.
pub(crate) fn cycles_by_score_sum(
    rules: &Rules,
    turns: impl Iterator<Item = OpenTurn>,
) -> Vec<Vec<OpenTurn>> {
    let mut by_sum: BTreeMap<u32, Vec<OpenTurn>> = BTreeMap::new();
    for first in turns.filter(|first| cycle_from(rules, first).all(|turn| turn >= *first)) {
        by_sum.entry(first.score_sum()).or_default().push(first);
    }
    by_sum.values_mut().for_each(Vec::shrink_to_fit);
    by_sum.into_values().rev().collect()
}

/// A cycle's turns in their order of play.
pub(crate) fn cycle_from(rules: &Rules, first: &OpenTurn) -> impl Iterator<Item = OpenTurn> {
    std::iter::successors(Some(first.clone()), move |turn| {
        Some(turn.next(rules, 0)).filter(|next| next != first)
    })
}

/// The turns of the cycles that start with these, one cycle after another.
pub(crate) fn turns_of(rules: &Rules, firsts: &[OpenTurn]) -> Vec<OpenTurn> {
    firsts
        .iter()
        .flat_map(|first| cycle_from(rules, first))
        .collect()
}

/// Cuts a list with an item for each of [`turns_of`] into a list for each cycle.
pub(crate) fn into_cycles<T>(
    rules: &Rules,
    firsts: &[OpenTurn],
    mut by_turn: impl Iterator<Item = T>,
) -> Vec<Vec<T>> {
    let lengths = firsts.iter().map(|first| cycle_from(rules, first).count());
    lengths
        .map(|length| by_turn.by_ref().take(length).collect())
        .collect()
}

/// All that a cycle's values need to know of one turn's policy.
#[derive(Clone)]
pub(crate) struct TurnSummary {
    /// The chance of scoring nothing.
    pub(crate) scores_nothing: f64,
    /// The chance of scoring, which keeps its digits where `scores_nothing` rounds to 1.
    pub(crate) scores: f64,
    /// Each player's chance of this turn scoring and that player going on to win, from the mover on.
    pub(crate) wins_by_scoring: Chances,
}

impl TurnSummary {
    pub(crate) fn new(banked: &[f64], wins_by_scoring: Chances) -> Self {
        Self {
            scores_nothing: banked[0],
            scores: chance_of_scoring(banked),
            wins_by_scoring,
        }
    }

    /// The summary of taking `other`'s policy for a share of the turns, and this one's otherwise.
    pub(crate) fn mixed_with(&self, other: &Self, share: f64) -> Self {
        let mut mixed = self.clone();
        mixed.scores_nothing += share * (other.scores_nothing - self.scores_nothing);
        mixed.scores += share * (other.scores - self.scores);
        for (own, other) in mixed.wins_by_scoring.iter_mut().zip(&other.wins_by_scoring) {
            *own += share * (other - *own);
        }
        mixed
    }
}

/// Every player's chance at the start of one turn, from its mover on, or `None` if nobody ever scores. This is equation
/// (4) of `docs/method.md`. A cycle with repeated scores has fewer turns than players, and one lap goes through them
/// more than once.
pub(crate) fn close_cycle(summaries: &[TurnSummary], start: usize) -> Option<Chances> {
    let players = summaries[0].wins_by_scoring.len();
    let mut chances = Chances::from_elem(0.0, players);
    let mut lap = Lap::EMPTY;
    for step in 0..players {
        let summary = &summaries[(start + step) % summaries.len()];
        let arrives = lap.add_turn(summary.scores_nothing, summary.scores);
        for (player, chance) in summary.wins_by_scoring.iter().enumerate() {
            chances[(player + step) % players] += arrives * chance;
        }
    }
    for chance in &mut chances {
        *chance = lap.in_all_laps(*chance);
    }
    (!lap.is_endless()).then_some(chances)
}

/// The chances of [`close_cycle`], scaled to sum to one.
pub(crate) fn close_exactly(summaries: &[TurnSummary], start: usize) -> Option<Chances> {
    let mut chances = close_cycle(summaries, start)?;
    normalize(&mut chances);
    Some(chances)
}

/// The chances of [`close_exactly`] at the start of each turn of a cycle.
pub(crate) fn close_all(summaries: &[TurnSummary]) -> Option<Vec<Chances>> {
    (0..summaries.len())
        .map(|start| close_exactly(summaries, start))
        .collect()
}

/// The chance that anyone else scores before the mover of the turn at `start` plays it again.
pub(crate) fn others_score(summaries: &[TurnSummary], start: usize) -> f64 {
    let mut lap = Lap::EMPTY;
    for step in 1..summaries[0].wins_by_scoring.len() {
        let summary = &summaries[(start + step) % summaries.len()];
        lap.add_turn(summary.scores_nothing, summary.scores);
    }
    lap.leaves
}
