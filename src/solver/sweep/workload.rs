//! How much a sweep has to do, known without making it.

use fearless_simd::Level as InstructionSet;

use super::Sweeper;
use super::lanes::with_unit;
use crate::turn::{Group, Layers};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Workload {
    /// The edges that it follows.
    pub(crate) edges: f64,
    /// What it does however few nodes there are: setting up each run, and pruning.
    pub(crate) steps: f64,
}

impl Sweeper {
    /// What one sweep of a turn with these payoffs visits, after pruning.
    pub(crate) fn workload(&self, payoffs: &[f64], horizon: usize) -> Workload {
        let (layout, stages) = (&self.graph.layout, self.graph.layout.stages());
        let payoffs: Vec<[f64; 2]> = payoffs.iter().map(|&payoff| [payoff; 2]).collect();
        let mut open = vec![false; horizon * stages];
        with_unit!(InstructionSet::baseline(), 2, unit => self.relaxation.mark(unit, &payoffs, 0..horizon, &mut open));
        open[..stages].fill(true);

        let mut workload =
            Workload { edges: 0.0, steps: (horizon * (self.relaxation.size() + layout.groups.len())) as f64 };
        for group in &layout.groups {
            let runs = &layout.runs[group.runs.clone()];
            let edges: usize = runs.iter().map(|run| run.nodes.len() * (run.width + 1)).sum();
            let outcomes: usize = runs.iter().map(|run| run.width).sum();
            for total in (0..horizon).filter(|total| open[total * stages + group.stage]) {
                let (passes, reached) = (group.passes as f64, self.share_reached(group, total));
                workload.edges += passes * edges as f64 * reached;
                // A run is set up if any of its nodes is reached.
                workload.steps += passes * (2.0 * runs.len() as f64 + outcomes as f64 * reached.sqrt());
            }
        }
        workload
    }

    /// The share of a group's nodes that play reaches with a total.
    fn share_reached(&self, group: &Group, total: usize) -> f64 {
        let (live, level) = (self.graph.live_nodes(), total + group.lift);
        if level >= Layers::LEVELS {
            return 1.0;
        }
        let reached = live.rank(level, group.nodes.end - 1) + 1 - live.rank(level, group.nodes.start);
        reached as f64 / group.nodes.len() as f64
    }
}
