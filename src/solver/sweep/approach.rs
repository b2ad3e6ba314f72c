//! The start of a last turn, which is the same whoever else is playing. Stopping short of the lead loses, so
//! the player rolls on. That part is played forward once, and each turn with the same need starts where it ends.

use super::forward::Arrivals;
use super::{Approach, Lanes, Origin, Start, one_lane};
use crate::solver::Sweeper;
use crate::turn::Layout;

impl Sweeper {
    /// The approach to a need, which goes on from one to a smaller need. There is none where the bus gives the
    /// player a choice on the way, or where the need is so small that the first roll is not part of it.
    pub(crate) fn approach(&self, need: usize, earlier: Option<&Approach>) -> Option<Approach> {
        let graph = &*self.graph;
        let layout = self.graph.layout();
        if graph.rules.has_bus() || need <= graph.most_loss() {
            return None;
        }
        let earlier = earlier.filter(|earlier| earlier.need <= need);
        let start = earlier.map_or(
            Start::Roll(Origin {
                node: layout.start,
                total: 0,
            }),
            Start::After,
        );
        let end_level = graph.levels(need..need).start;
        let states = layout.hands.start;
        self.with_space(|space| {
            // In place of a sweep's decisions: roll everywhere.
            space
                .decided
                .prepare(graph, need + graph.most_gain, need * states);
            space.decided.open.flags.fill(true);
            let lowest = earlier.map_or(0, |earlier| earlier.need - graph.most_loss());
            space.decided.ways[0][lowest * states..need * states].fill(u8::MAX);

            let banked = self.forward_until::<2>(space, start, end_level, need);
            let banked = one_lane(&banked, 0, banked.len());
            let arrivals = arrivals(layout, space.cells.lanes(layout.cells), end_level);
            Some(Approach {
                need,
                arrivals,
                banked,
            })
        })
    }
}

/// What a forward pass has left in its cells, for the levels that it did not play.
fn arrivals(layout: &Layout, cells: &[Lanes<2>], end_level: usize) -> Vec<Arrivals> {
    let mut arrivals = Vec::new();
    for (number, page) in layout.pages.iter().enumerate() {
        let lowest = end_level - usize::from(page.lift);
        for total in lowest..lowest + usize::from(page.totals_held) - 1 {
            let len = page.len as usize;
            let chances = one_lane(&cells[page.cell(total)..][..len], 0, len);
            let sum = chances.iter().sum();
            if sum > 0.0 {
                arrivals.push(Arrivals {
                    page: number,
                    total,
                    chances,
                    sum,
                });
            }
        }
    }
    arrivals
}
