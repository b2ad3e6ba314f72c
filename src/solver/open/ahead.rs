//! Solving just the turns that lie ahead of one. Scores only rise, so near the end of a game they are few.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::solution::{Errors, OpenSolver};
use crate::game::OpenTurn;
use crate::rules::Rules;
use crate::solver::{Effort, Engine, Halt, TurnValues};

/// Solved turns with one number of players. Every turn that can follow one of them is among them.
#[derive(Clone, Default)]
pub(crate) struct TurnsAhead {
    values: ListedValues,
    errors: Errors,
}

#[derive(Clone, Default)]
struct ListedValues {
    by_turn: FxHashMap<OpenTurn, Arc<[f64]>>,
    /// What a turn has until it is solved.
    zeros: Vec<f64>,
}

impl TurnValues for ListedValues {
    fn of(&self, turn: &OpenTurn) -> &[f64] {
        self.by_turn
            .get(turn)
            .map_or(&self.zeros, |chances| chances)
    }

    fn record(&mut self, turn: &OpenTurn, chances: &[f64]) {
        self.by_turn.insert(turn.clone(), chances.into());
    }
}

impl TurnsAhead {
    pub(crate) fn has(&self, turn: &OpenTurn) -> bool {
        self.values.by_turn.contains_key(turn)
    }

    pub(crate) fn values(&self) -> &dyn TurnValues {
        &self.values
    }

    /// The most that a player can gain by playing otherwise, as a table's bound says.
    pub(crate) fn error_bound(&self) -> f64 {
        (self.errors.deviation().whole + self.errors.boundary).min(1.0)
    }

    /// The turns from this one on that are not solved yet, unless there are more than `most`.
    pub(crate) fn missing(
        &self,
        rules: &Rules,
        from: &OpenTurn,
        most: usize,
    ) -> Option<Vec<OpenTurn>> {
        // Each list of scores that lies ahead is a turn at least once, however the players are rotated.
        let lists: f64 = from
            .scores
            .iter()
            .map(|&score| f64::from(rules.target() - score))
            .product();
        if lists > (most + self.values.by_turn.len()) as f64 {
            return None;
        }
        let mut found = Vec::new();
        let mut seen = FxHashSet::default();
        let mut waiting = vec![from.clone()];
        // A turn leads to the next by a bust, and to every other by way of banking one brain at a time.
        while let Some(turn) = waiting.pop() {
            if !self.has(&turn) && seen.insert(turn.clone()) {
                waiting.extend((0..turn.need(rules).min(2)).map(|banked| turn.next(rules, banked)));
                found.push(turn);
            }
            if found.len() > most {
                return None;
            }
        }
        found.sort_unstable();
        Some(found)
    }

    /// These turns, and the [missing](Self::missing) ones too.
    pub(crate) fn with(
        &self,
        engine: &Engine,
        missing: Vec<OpenTurn>,
        effort: &mut Effort,
    ) -> Result<Self, Halt> {
        let mut more = self.clone();
        more.values.zeros = vec![0.0; missing.first().map_or(0, |turn| turn.scores.len())];
        let mut solver = OpenSolver::new(engine, &mut more.values);
        solver.findings.errors = more.errors;
        solver.solve(missing.into_iter(), effort)?;
        more.errors = solver.findings.errors;
        Ok(more)
    }
}
