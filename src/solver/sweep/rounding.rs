//! How far rounding, and the cut in a cycle's passes, can put a sweep out. `docs/method.md` has the argument.

use super::Relaxation;
use crate::solver::UNIT;
use crate::solver::worth::NEAR_TIE;
use crate::turn::{Graph, Layout, Run, Step};

pub(crate) struct Rounding {
    /// The most that one roll of a backward sweep adds to the error, as a share of the largest payoff.
    per_roll: f64,
    most_changes: Option<f64>,
    least_change: f64,
    /// The most terms that a forward pass adds into the chance of banking one total, apart from one a level.
    bankings: usize,
    longest_run: usize,
}

impl Rounding {
    pub(super) fn new(graph: &Graph, relaxation: &Relaxation) -> Self {
        let layout = graph.layout();
        let outcomes = layout
            .throws
            .iter()
            .map(|throw| throw.outcomes.len() + 1)
            .max()
            .unwrap_or(0) as f64;
        // A sum of n products with rounded chances is out by n + 1 units. A roll is three draws, a throw,
        // the closed form for all feet, and two choices that each let the earlier action keep a near tie.
        let draws = 3.0 * (graph.rules.dice().len() + 1) as f64;
        let swept = (draws + outcomes + 8.0) * UNIT + 2.0 * NEAR_TIE;
        // A roll of the relaxation also merges its outcomes, and divides them by their sum.
        let pruned = (3.0 * outcomes + 4.0) * UNIT;

        let mut bankings = 0;
        for group in &layout.groups {
            for piece in &layout.pieces[group.pieces.clone()] {
                bankings += group.passes * bankings_of(layout, &layout.runs[piece.run as usize]);
            }
        }
        Self {
            per_roll: swept.max(pruned) + layout.cycle_remainder,
            most_changes: relaxation.most_changes(),
            least_change: relaxation.least_change,
            bankings,
            longest_run: layout
                .runs
                .iter()
                .map(|run| run.nodes.len())
                .max()
                .unwrap_or(0),
        }
    }

    /// The most rolls that any play makes on average, from anywhere in a turn. Where some hand seldom or
    /// never shows a shotgun, it rests on the `most_brains` that the rest of a turn gains on average.
    pub(crate) fn rolls(&self, graph: &Graph, most_brains: impl FnOnce() -> f64) -> f64 {
        const MANY: f64 = 30.0;
        let mut changes = self.most_changes.unwrap_or(f64::INFINITY);
        if changes > MANY {
            let without_a_gain = graph.most_loss() + graph.layout().stages();
            changes = changes.min(most_brains() + without_a_gain as f64);
        }
        // The spare roll covers the arithmetic on a turn's payoffs, and the products of small errors.
        changes / self.least_change + 1.0
    }

    /// The most that a value of a backward sweep is out, and that its decisions give up, as a share of the
    /// largest payoff.
    pub(crate) fn backward(&self, rolls: f64) -> f64 {
        rolls * self.per_roll
    }

    /// The most that a player's chance is out, if it is the mean over what a forward pass banks.
    pub(crate) fn forward(&self, graph: &Graph, rolls: f64, horizon: usize, players: usize) -> f64 {
        // A roll passes a decision, three draws and a throw, each a sum of what arrives there.
        let per_roll =
            (graph.most_arrivals() + 5 * 4) as f64 * UNIT + graph.layout().cycle_remainder;
        let levels = graph.levels(0..horizon).len();
        let banking = self.longest_run + self.bankings + levels;
        let averaging = 2 * (horizon + graph.most_gain) + 4 * players;
        // Scaling the chances to sum to one can double their error.
        2.0 * (rolls * per_roll + (banking + averaging) as f64 * UNIT)
    }
}

/// A run adds to a total once, and so does each outcome. One that loses brains adds to zero from several totals.
fn bankings_of(layout: &Layout, run: &Run) -> usize {
    let Step::Throw { throw, .. } = run.step else {
        return 1;
    };
    let outcomes = &layout.throws[throw as usize].outcomes;
    let losses: u32 = outcomes
        .iter()
        .map(|outcome| outcome.gain.min(0).unsigned_abs())
        .sum();
    1 + outcomes.len() + losses as usize
}
