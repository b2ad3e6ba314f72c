//! The start of a last turn, which is the same whoever else is playing. Stopping short of the lead loses, so
//! the player rolls on. That part is played forward once, and each turn with the same need starts where it ends.

use super::Sweeper;
use super::forward::{Approach, Arrivals, Origin, Start};

impl Sweeper {
    /// The approach to a need, which goes on from one to a smaller need. There is none where the bus gives the
    /// player a choice on the way, or where the need is so small that the first roll is not part of it.
    pub(crate) fn approach(&self, need: usize, earlier: Option<&Approach>) -> Option<Approach> {
        let (graph, layout) = (&*self.graph, self.graph.layout());
        if graph.rules.has_bus() || need <= graph.most_loss() {
            return None;
        }
        let earlier = earlier.filter(|earlier| earlier.need <= need);
        let start = earlier.map_or(Start::Roll(Origin { node: layout.start, total: 0 }), Start::After);
        let (end_level, states) = (graph.levels(need..need).start, layout.hands.start);
        self.with_space(|space| {
            space.decided.prepare(graph, need + graph.most_gain, need * states);
            space.decided.open.flags.fill(true);
            let lowest = earlier.map_or(0, |earlier| earlier.need - graph.most_loss());
            space.decided.ways[0][lowest * states..need * states].fill(u8::MAX);
            let banked = self.forward_until::<2>(space, start, end_level, need);

            let (cells, mut arrivals) = (space.cells.lanes::<2>(layout.cells), Vec::new());
            for (number, page) in layout.pages.iter().enumerate() {
                for total in (end_level - usize::from(page.lift)..).take(usize::from(page.totals_held) - 1) {
                    let chances: Vec<f64> =
                        cells[page.cell(total)..][..page.len as usize].iter().map(|cell| cell[0]).collect();
                    let sum = chances.iter().sum();
                    arrivals.extend((sum > 0.0).then_some(Arrivals { page: number, total, chances, sum }));
                }
            }
            Some(Approach { need, arrivals, banked: banked.iter().map(|lanes| lanes[0]).collect() })
        })
    }
}
