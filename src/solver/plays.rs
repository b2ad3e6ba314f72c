//! The best actions of whole turns at any totals, however high, written down as they are swept.
//!
//! A state's actions change seldom as the total rises, and most states act as many others do. So each has a list of
//! *stretches* of totals, and states with the same list share it.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::every_need::every_need_sweep;
use super::sweep::{Rolls, unwatched};
use super::{Effort, Halt, Stakes, Sweeper};
use crate::turn::Action;

/// Totals at which a state goes on, in at least one of the turns that are swept together.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Stretch {
    /// The list that it is added to. List 0 is empty, and any other is named by its last stretch.
    earlier: u32,
    lowest: u16,
    highest: u16,
    /// A bit for each turn: whether it rolls, and whether it takes the bus.
    ways: [u8; 2],
}

/// The best actions of up to [`LANES`] turns.
pub(crate) struct Plays {
    stretches: Vec<Stretch>,
    list_by_node: Vec<u32>,
}

impl Plays {
    /// The same for two nodes of states only if they act alike.
    pub(crate) fn list_of(&self, node: u32) -> u32 {
        self.list_by_node[node as usize]
    }

    /// The totals at which a list goes on in one of the turns, and how. At all others it stops.
    pub(crate) fn going_on(
        &self,
        list: u32,
        lane: usize,
    ) -> impl Iterator<Item = (RangeInclusive<usize>, Action)> {
        let lists = std::iter::successors(Some(list), |&list| {
            Some(self.stretches[list as usize].earlier)
        });
        lists.take_while(|&list| list != 0).filter_map(move |list| {
            let Stretch {
                lowest,
                highest,
                ways,
                ..
            } = self.stretches[list as usize];
            let way = ways.iter().position(|lanes| lanes >> lane & 1 == 1)?;
            Some((
                lowest.into()..=highest.into(),
                [Action::Roll, Action::Bus][way],
            ))
        })
    }
}

/// Follows a sweep, which comes to each state's totals from the highest down.
struct Recorder {
    stretches: Vec<Stretch>,
    lists: FxHashMap<Stretch, u32>,
    /// By node: the stretch that may still grow, unless it has no ways.
    growing: Vec<Stretch>,
}

impl Recorder {
    fn new(sweeper: &Sweeper) -> Self {
        let growing = vec![Stretch::default(); sweeper.graph.layout().hands.start];
        Self {
            stretches: vec![Stretch::default()],
            lists: FxHashMap::default(),
            growing,
        }
    }

    fn note<const N: usize>(&mut self, swept: &Rolls<N>) {
        let total = swept.total as u16;
        swept.for_each_decision(|node, ways| {
            let growing = self.growing[node];
            if ways == growing.ways && growing.lowest == total + 1 {
                self.growing[node].lowest = total;
            } else if ways != [0; 2] {
                self.growing[node] = Stretch {
                    earlier: self.close(growing),
                    lowest: total,
                    highest: total,
                    ways,
                };
            }
        });
    }

    fn close(&mut self, stretch: Stretch) -> u32 {
        if stretch.ways == [0; 2] {
            return 0;
        }
        *self.lists.entry(stretch).or_insert_with(|| {
            self.stretches.push(stretch);
            self.stretches.len() as u32 - 1
        })
    }

    fn finish(mut self) -> Plays {
        let growing = std::mem::take(&mut self.growing);
        let list_by_node = growing
            .into_iter()
            .map(|stretch| self.close(stretch))
            .collect();
        Plays {
            stretches: self.stretches,
            list_by_node,
        }
    }
}

/// The plays of a chase for every need, by a total from which `goal` brains tie.
pub(crate) struct ChasePlays {
    pub(crate) goal: usize,
    pub(crate) usual: Plays,
    /// For a player who has fewer brains than could be lost.
    pub(crate) spared: Plays,
}

impl Sweeper {
    /// For up to [`LANES`] turns with one limit on rolls.
    pub(crate) fn plays(&self, turns: &[&Stakes]) -> Plays {
        let (payoffs, part) = Stakes::sweep_of_many(&self.graph, turns, 1);
        let mut recorder = Recorder::new(self);
        let Ok(()) = self.inspect(&payoffs, &part, &mut unwatched, |swept| {
            recorder.note(swept)
        });
        recorder.finish()
    }

    /// For needs up to `largest`, with a lane for each of two worths of a tie.
    pub(crate) fn chase_plays(
        &self,
        ties: [f64; 2],
        largest: usize,
        effort: &mut Effort,
    ) -> Result<ChasePlays, Halt> {
        let (payoffs, part) = every_need_sweep(&self.graph, ties, largest);
        let mut usual = Recorder::new(self);
        let mut spared = Recorder::new(self);
        self.inspect(&payoffs, &part, &mut effort.checker(), |swept| {
            if swept.is_fresh {
                spared.note(swept)
            } else {
                usual.note(swept)
            }
        })?;
        Ok(ChasePlays {
            goal: part.totals.end - 1,
            usual: usual.finish(),
            spared: spared.finish(),
        })
    }
}
