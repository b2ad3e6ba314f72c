//! Open play: every turn before anyone has banked the target.
//!
//! Scores only rise, so turns are solved from the highest sum of scores down. Those with one sum
//! depend on each other only within an *orbit*: the turns that follow while nobody scores.

mod audit;
mod certificate;
mod equilibrium;
mod orbit;

use std::ops::Range;

pub(crate) use equilibrium::Solution;
use ndarray::Array2;

use super::effort::{Effort, Halt};
use super::engine::Engine;
use super::grid::Grid;
use super::reach::{Horizon, Reach};
use super::stakes::Stakes;
use crate::game::OpenTurn;
use crate::parallel;

/// Every player's chance, from the mover on, at the start of every open turn.
#[derive(Clone, Debug)]
pub(crate) struct Values {
    pub(crate) grid: Grid,
    chances: Array2<f64>,
}

impl Values {
    fn zeros(grid: Grid) -> Self {
        Self { grid, chances: Array2::zeros((grid.count() as usize, grid.players)) }
    }

    /// `None` unless there is a chance for every player at every turn.
    pub(crate) fn from_flat(grid: Grid, chances: Vec<f64>) -> Option<Self> {
        Some(Self {
            grid,
            chances: Array2::from_shape_vec((grid.count() as usize, grid.players), chances).ok()?,
        })
    }

    pub(crate) fn flat(&self) -> &[f64] {
        self.chances.as_slice().unwrap_or_default()
    }

    pub(crate) fn turns(&self) -> usize {
        self.chances.nrows()
    }

    pub(crate) fn at(&self, turn: usize) -> &[f64] {
        &self.flat()[turn * self.grid.players..][..self.grid.players]
    }

    fn set(&mut self, turn: usize, chances: &[f64]) {
        self.chances.row_mut(turn).assign(&ndarray::aview1(chances));
    }
}

/// Copies the next turn's chances into the order of the turn before it.
fn from_next(row: &mut [f64], next: &[f64]) {
    row.copy_from_slice(next);
    row.rotate_right(1);
}

impl Engine {
    fn open_horizon(&self, reach: &mut Reach, turn: &OpenTurn, bust_loss: f64, asked: usize) -> Horizon {
        let need = turn.need(self.rules());
        reach.horizon(need, &turn.last_round(self.rules(), need).deficits, bust_loss, asked)
    }

    /// The stakes of a solved turn, good for the totals in `asked`.
    pub(crate) fn open_stakes(
        &self,
        values: &Values,
        turn: &OpenTurn,
        asked: Range<usize>,
        effort: &mut Effort,
    ) -> Result<Stakes, Halt> {
        let horizon = self.solved_horizon(values, turn, asked.end);
        let lowest = asked.start.saturating_sub(self.graph().most_loss());
        Ok(self.many_stakes(values, &[(turn, horizon)], lowest, effort)?.swap_remove(0))
    }

    fn solved_horizon(&self, values: &Values, turn: &OpenTurn, asked: usize) -> Horizon {
        let after_bust = values.at(values.grid.index(&turn.next(self.rules(), 0)));
        self.open_horizon(&mut self.reach(), turn, after_bust[..after_bust.len() - 1].iter().sum(), asked)
    }

    /// The stakes of whole solved turns.
    pub(crate) fn whole_stakes(
        &self,
        values: &Values,
        turns: &[OpenTurn],
        effort: &mut Effort,
    ) -> Result<Vec<Stakes>, Halt> {
        let turns: Vec<_> = turns.iter().map(|turn| (turn, self.solved_horizon(values, turn, 1))).collect();
        self.many_stakes(values, &turns, 0, effort)
    }

    /// Last rounds that take fewer than `lowest` brains to start are left out.
    fn many_stakes(
        &self,
        values: &Values,
        turns: &[(&OpenTurn, Horizon)],
        lowest: usize,
        effort: &mut Effort,
    ) -> Result<Vec<Stakes>, Halt> {
        let (graph, rules) = (self.graph(), self.rules());
        let (mut rounds, mut placed) = (Vec::new(), Vec::new());
        for &(turn, horizon) in turns {
            let ending = turn.need(rules).max(lowest)..horizon.total + graph.most_gain;
            placed.push((turn, horizon, ending.clone(), rounds.len()));
            rounds.extend(ending.map(|banked| turn.last_round(rules, banked)));
        }
        let results = self.round_results(&rounds, effort)?;
        Ok(parallel::map_light(&placed, |(turn, horizon, ending, first)| {
            let mut stakes = Stakes::new(graph, values.grid.players, 0, *horizon);
            self.fill_open_rows(&mut stakes, values, turn);
            for (banked, result) in ending.clone().zip(&results[*first..]) {
                stakes.row_mut(banked)[..result.chances.len()].copy_from_slice(&result.chances);
                stakes.errors[banked] = result.error;
            }
            stakes
        }))
    }

    fn fill_open_rows(&self, stakes: &mut Stakes, values: &Values, turn: &OpenTurn) {
        // The mover's score is the last digit of the next turn's index.
        let after_bust = values.grid.index(&turn.next(self.rules(), 0));
        for banked in 0..turn.need(self.rules()).min(stakes.totals()) {
            from_next(stakes.row_mut(banked), values.at(after_bust + banked));
        }
    }
}

#[cfg(test)]
mod tests;
