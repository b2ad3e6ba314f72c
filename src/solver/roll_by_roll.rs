//! Playing a turn forward one roll at a time, for what depends on the number of rolls. The graph does not count them.

use std::collections::VecDeque;

use super::Mix;
use crate::turn::{Action, Graph, NOWHERE, Step, total_after};

pub(crate) struct RollByRoll<'a> {
    graph: &'a Graph,
    /// The hands of the next roll.
    rolling: ChanceQueue,
    landed: ChanceQueue,
}

impl<'a> RollByRoll<'a> {
    pub(crate) fn new(graph: &'a Graph) -> Self {
        let mut rolling = ChanceQueue::new(graph.layout().nodes());
        rolling.add(graph.layout().start, 0, 1.0);
        Self {
            graph,
            rolling,
            landed: ChanceQueue::new(graph.states()),
        }
    }

    /// Makes the next roll and the decisions after it, and returns the chance that the turn still goes on.
    ///
    /// `choose` is asked about a state and a total, and is told the chance of arriving there. `ended` is told
    /// of each total that is banked, or `None` for a bust, with its chance.
    pub(crate) fn roll<E>(
        &mut self,
        mut choose: impl FnMut(usize, usize, f64) -> Result<Mix, E>,
        mut ended: impl FnMut(Option<usize>, f64),
    ) -> Result<f64, E> {
        let graph = self.graph;
        let layout = self.graph.layout();
        while let Some((node, total, chance)) = self.rolling.pop() {
            let run = layout.run(node);
            let Step::Throw { throw, .. } = run.step else {
                for draw in layout.moves(run, node) {
                    self.rolling
                        .add(draw.to as usize, total, chance * draw.chance);
                }
                continue;
            };
            ended(None, chance * layout.throws[throw as usize].bust);
            for next in layout.moves(run, node) {
                let after = total_after(total, next.gain);
                let chance = chance * next.chance;
                match next.to {
                    NOWHERE => ended(Some(after), chance),
                    node => self
                        .landed
                        .add(graph.state_at(node) as usize, after, chance),
                }
            }
        }
        let mut going = 0.0;
        while let Some((state, total, chance)) = self.landed.pop() {
            let mix = choose(state, total, chance)?;
            for (&action, share) in Action::ALL
                .iter()
                .zip(mix)
                .filter(|&(_, share)| share > 0.0)
            {
                match graph.way(state, action) {
                    Some(hand) => {
                        self.rolling.add(hand, total, chance * share);
                        going += chance * share;
                    }
                    None => ended(Some(total), chance * share),
                }
            }
        }
        Ok(going)
    }

    /// Every result that was stored, added up. Rounding has changed each by at most three units.
    pub(crate) fn stored(&self) -> f64 {
        self.rolling.stored + self.landed.stored
    }

    /// The hands of the next roll, each with its total and its chance.
    pub(super) fn into_hands(mut self) -> impl Iterator<Item = (usize, usize, f64)> {
        std::iter::from_fn(move || self.rolling.pop())
    }
}

/// Chances by total and then node or state, with a queue of those that are not zero.
struct ChanceQueue {
    places: usize,
    totals: Vec<Vec<f64>>,
    queue: VecDeque<(u32, u32)>,
    stored: f64,
}

impl ChanceQueue {
    fn new(places: usize) -> Self {
        Self {
            places,
            totals: Vec::new(),
            queue: VecDeque::new(),
            stored: 0.0,
        }
    }

    #[inline]
    fn add(&mut self, place: usize, total: usize, chance: f64) {
        if total >= self.totals.len() {
            self.totals
                .resize_with(total + 1, || vec![0.0; self.places]);
        }
        if self.totals[total][place] == 0.0 {
            self.queue.push_back((place as u32, total as u32));
        }
        self.totals[total][place] += chance;
        self.stored += self.totals[total][place];
    }

    fn pop(&mut self) -> Option<(usize, usize, f64)> {
        let (place, total) = self
            .queue
            .pop_front()
            .map(|(place, total)| (place as usize, total as usize))?;
        Some((place, total, std::mem::take(&mut self.totals[total][place])))
    }
}
