//! How much a sweep has to do, known without making it.

use super::side_by_side;
use crate::solver::Sweeper;
use crate::turn::{Group, Layout, Members};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Workload {
    /// The edges that it follows.
    pub(crate) edges: f64,
    /// What it does however few nodes there are: setting up each piece, and pruning.
    pub(crate) steps: f64,
}

impl Sweeper {
    /// What one sweep of a turn with these payoffs visits, after pruning.
    pub(crate) fn workload(&self, payoffs: &[f64], horizon: usize) -> Workload {
        let layout = self.graph.layout();
        let stages = self.graph.layout().stages();
        let payoffs = side_by_side(&[payoffs], payoffs.len());
        let mut open = self.relaxation.marks(&payoffs, 0..horizon);
        open[..stages].fill(true);

        let mut workload = Workload {
            edges: 0.0,
            steps: (horizon * (self.relaxation.size() + layout.groups.len())) as f64,
        };
        for (group, size) in layout.groups.iter().zip(&self.group_sizes) {
            for total in (0..horizon).filter(|total| open[total * stages + group.stage]) {
                let reached = self.share_reached(group, total);
                workload.edges += size.edges * reached;
                // A piece is set up if any of its nodes is reached.
                workload.steps += size.steps * reached.sqrt();
            }
        }
        workload
    }

    /// The share of a group's nodes that play reaches with a total.
    fn share_reached(&self, group: &Group, total: usize) -> f64 {
        let live = self.graph.live_nodes().row(total);
        let mut reached = 0;
        for nodes in [&group.states, &group.hands]
            .into_iter()
            .filter(|nodes| !nodes.is_empty())
        {
            reached += Members::of(live, nodes).count();
        }
        reached as f64 / (group.states.len() + group.hands.len()) as f64
    }
}

impl Workload {
    /// That of a group at one total, if play reaches all of it.
    pub(super) fn of_group(layout: &Layout, group: &Group) -> Self {
        let mut size = Self {
            edges: 0.0,
            steps: 0.0,
        };
        for piece in &layout.pieces[group.pieces.clone()] {
            let width = layout.edges(&layout.runs[piece.run as usize]).len();
            size.edges += (group.passes * piece.nodes.len() * width) as f64;
            size.steps += (group.passes * (width + 2)) as f64;
        }
        size
    }
}
