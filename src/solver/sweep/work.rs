//! Counting the work of sweeps. Limits and forecasts are set in this count, so that no answer depends on how fast a
//! machine is.
//!
//! The unit is a *product*: one number of a vector that is multiplied and added.

use std::iter::Sum;
use std::ops::{Add, Range};

use super::bellman::loop_tolerance;
use super::{Backward, Payoffs, Problem, Scope, Sweeper};
use crate::solver::control::effort::Effort;
use crate::solver::control::halt::Halt;
use crate::turn::TurnModel;
use crate::turn::graph::ANY_TOTAL;
use crate::turn::graph::pages::ThrowPage;
use crate::turn::pass::layout::Live;

/// Finding the page that an edge leads to takes as long as so many products, by `cargo bench --bench stated_times`.
const PRODUCTS_A_STEP: f64 = 72.0;
/// A throw has about one draw and two decisions to its name, which are as much work as so many edges. It is a rough
/// count.
const EDGES_BESIDE_A_THROW: f64 = 8.0;
/// One round of a loop takes a throw the products of so many edges. It is a rough count.
const EDGES_A_ROUND: f64 = 2.0;
/// One round of a loop takes a throw so many steps. It is a rough count.
const STEPS_A_ROUND: f64 = 0.5;
/// Starting and ending a row takes about so many steps. It is a rough count.
const STEPS_A_ROW: f64 = 20.0;
/// A row's work is counted from so many of its throws. Counting them all would take as long as a small sweep. The value
/// is chosen by judgement.
const THROWS_SAMPLED: usize = 8;

/// The work of one turn's backward and forward pass.
#[derive(Clone, Copy, Default)]
pub(crate) struct TurnWork {
    /// The edges that are followed, which the turns of a batch share.
    steps: f64,
    products: f64,
}

impl TurnWork {
    /// One turn's share of the work of a batch with so many lanes, in products.
    pub(crate) fn in_lanes(self, lanes: usize) -> f64 {
        PRODUCTS_A_STEP * self.steps / lanes as f64 + self.products
    }

    fn times(self, factor: f64) -> Self {
        Self {
            steps: self.steps * factor,
            products: self.products * factor,
        }
    }

    /// The work of one row, from a sample of its throws.
    fn of_a_row(graph: &TurnModel, family: usize, total: usize) -> Self {
        let section = graph.section_of(family);
        let group = graph.group_of(family);
        let stride = section.throws.len().div_ceil(THROWS_SAMPLED).max(1);
        let live = graph.layout(1).live(graph, family, total);
        let cups_of = |throw: &ThrowPage| Live::count(live.of(&section.hands[throw.hand]));
        let sample = section.throws.iter().zip(&group.throws).step_by(stride);

        // The slowest loop holds up all the throws, unless it repeats a throw and so starts from the sum of its series.
        let live_throws = sample.clone().filter(|(throw, _)| cups_of(throw) > 0);
        let idle_throws = live_throws.filter_map(|(throw, _)| throw.idle);
        let unsummed = idle_throws.filter(|idle| !idle.repeats);
        let slowest_loop = unsummed.map(|idle| idle.chance).fold(0.0, f64::max);
        // After the last roll that is allowed everything stops, so no edge is followed.
        let is_last_roll = graph.rules.max_rolls() == Some(u32::from(group.stage.rolls) + 1);

        let mut work = Self::default();
        for (throw, &(survived, _)) in sample {
            // Each round of a loop shrinks its error by the chance of going round.
            let own_loop = throw.idle.filter(|idle| idle.loops);
            let going_round = own_loop.map_or(0.0, |idle| idle.chance).max(slowest_loop);
            let rounds = loop_tolerance(graph).ln() / going_round.min(0.99).ln();
            let followed = if is_last_roll { 0 } else { survived };
            let edges = followed as f64 + EDGES_BESIDE_A_THROW;
            let cups = cups_of(throw);
            work.steps += match cups {
                0 => 1.0,
                _ => edges + rounds * STEPS_A_ROUND,
            };
            work.products += (edges + rounds * EDGES_A_ROUND) * cups as f64;
        }
        work = work.times(stride as f64);
        work.steps += STEPS_A_ROW;
        work
    }
}

impl Add for TurnWork {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            steps: self.steps + other.steps,
            products: self.products + other.products,
        }
    }
}

impl Sum for TurnWork {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Self::add)
    }
}

impl Sweeper {
    /// The work of a turn's rows with these totals, if none is skipped.
    fn work_of_totals(&self, totals: Range<usize>) -> TurnWork {
        let own_rows = totals.start.min(ANY_TOTAL)..totals.end.min(ANY_TOTAL);
        let higher = totals.len() - own_rows.len();
        let lower: TurnWork = own_rows.map(|total| self.work_of_a_total(total)).sum();
        match higher {
            0 => lower,
            _ => lower + self.work_of_a_total(ANY_TOTAL).times(higher as f64),
        }
    }

    fn work_of_a_total(&self, total: usize) -> TurnWork {
        let graph = &*self.graph;
        let rows = 0..graph.families().len();
        let rows = rows.map(|family| TurnWork::of_a_row(graph, family, total));
        *self.work_by_total[total].get_or_init(|| rows.sum())
    }

    /// The products that one problem of a batch takes with these totals, if no row is skipped.
    pub(crate) fn most_work(&self, totals: Range<usize>) -> f64 {
        self.work_of_totals(totals).in_lanes(self.lanes)
    }

    /// The products that a backward pass of one turn takes for a total at which every cup is live. Such a sweep has no
    /// forward pass to go with it, but its vectors are not full. The two factors for that are rough.
    pub(crate) fn work_of_any_total(&self) -> f64 {
        2.0 * self.work_of_a_total(ANY_TOTAL).in_lanes(4)
    }

    /// The work of the rows that a problem does not skip, which only a sweep can tell.
    pub(crate) fn work_of(&self, problem: &Problem, effort: &mut Effort) -> Result<TurnWork, Halt> {
        let graph = &*self.graph;
        let payoffs = Payoffs::of_turns(&[&problem.payoffs], problem.payoffs.len());
        let mut scope = Scope::turn(graph, problem.horizon, problem.roll_limit).recorded();
        scope.lowest_level = problem.rolls_on_below;
        self.spaces
            .lend_for(effort.timer(), (problem, &scope), |space| {
                let memory = &mut space.memory;
                let pass = Backward::new(graph, graph.layout(1), memory, &payoffs, &scope);
                pass.on_all_threads().sweep_all(&mut effort.checker())?;

                let mut rows = Vec::new();
                for (family, actions) in memory.actions.iter().enumerate() {
                    let swept = actions
                        .totals()
                        .filter(|&total| actions.row(total).is_some());
                    rows.extend(swept.map(|total| TurnWork::of_a_row(graph, family, total)));
                }
                Ok(rows.into_iter().sum())
            })
    }
}
