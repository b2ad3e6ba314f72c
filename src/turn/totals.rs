//! Which totals of brains play can bring to each node and state.
//!
//! A word holds 64 levels. No edge lowers the level, so each word follows from the one below it.

use std::sync::{Arc, OnceLock};

use super::{Layers, Layout, MOST_LIFT, NOWHERE, Step};
use crate::limits;

/// The totals below this have their decisions numbered, and so can be stored.
pub(crate) const SLOTTED_TOTALS: usize = 56;
const _: () = assert!(SLOTTED_TOTALS + MOST_LIFT <= Layers::LEVELS);

#[derive(Debug)]
pub(super) struct Totals {
    lifts: Vec<u8>,
    first: LevelWord,
    /// Every word up to the largest total that a question may hold.
    higher: OnceLock<Vec<Arc<LevelWord>>>,
    pub(super) nodes: Layers,
    slots: OnceLock<Layers>,
}

#[derive(Debug, PartialEq)]
struct LevelWord {
    nodes: Vec<u64>,
    states: Vec<u64>,
}

impl Totals {
    pub(super) fn new(layout: &Layout, lifts: Vec<u8>, start: usize) -> Self {
        let mut first = LevelWord::above(layout, &lifts, None);
        first.states[start] = 1 << lifts[start];
        Self {
            nodes: Layers::new(&first.nodes),
            lifts,
            first,
            higher: OnceLock::new(),
            slots: OnceLock::new(),
        }
    }

    pub(super) fn reaches(&self, layout: &Layout, state: usize, brains: usize) -> bool {
        let level = brains + usize::from(self.lifts[state]);
        let word = match level / 64 {
            0 => Some(&self.first),
            index => self.higher(layout).get(index - 1).map(Arc::as_ref),
        };
        word.is_some_and(|word| word.states[state] >> (level % 64) & 1 == 1)
    }

    fn higher(&self, layout: &Layout) -> &[Arc<LevelWord>] {
        self.higher.get_or_init(|| {
            let mut words: Vec<Arc<LevelWord>> = Vec::new();
            while words.len() < (limits::LEAD as usize + MOST_LIFT) / 64 {
                words.push(match &words[..] {
                    [.., lower, last] if Arc::ptr_eq(lower, last) || lower == last => last.clone(),
                    lower => {
                        let below = lower.last().map_or(&self.first, Arc::as_ref);
                        Arc::new(LevelWord::above(layout, &self.lifts, Some(below)))
                    }
                });
            }
            words
        })
    }

    /// The highest level that a throw starts from, if the first word is enough to tell.
    pub(super) fn highest_level(&self, levels_held: usize) -> Option<usize> {
        let highest = self.first.nodes.iter().fold(0, |all, node| all | node).checked_ilog2()? as usize;
        (highest + levels_held < Layers::LEVELS).then_some(highest)
    }

    /// Numbers the pairs of a total and a state that play reaches.
    pub(super) fn slots(&self) -> &Layers {
        self.slots.get_or_init(|| {
            let totals = self.first.states.iter().zip(&self.lifts).map(|(levels, lift)| levels >> lift);
            Layers::new(&totals.collect::<Vec<_>>())
        })
    }
}

impl LevelWord {
    fn above(layout: &Layout, lifts: &[u8], below: Option<&Self>) -> Self {
        let mut nodes = vec![0; layout.nodes()];
        match below {
            None => nodes[layout.start] = 1 << layout.group(layout.start).lift,
            Some(below) => {
                for (node, &lower) in below.nodes.iter().enumerate() {
                    let (run, targets) = layout.edges(node);
                    for (&to, &(rise, _)) in
                        targets.iter().zip(&layout.rises[run]).filter(|(to, _)| **to != NOWHERE)
                    {
                        nodes[to as usize] |= carry(lower, rise);
                    }
                }
            }
        }
        let floor = |lift: u8| if below.is_none() { lift } else { 0 };
        let mut passed_on = vec![0; layout.nodes()];
        let mut busy = true;
        while std::mem::take(&mut busy) {
            for node in layout.playing_order.iter().map(|&node| node as usize) {
                let own = nodes[node];
                if std::mem::replace(&mut passed_on[node], own) != own {
                    busy = true;
                    let (run, targets) = layout.edges(node);
                    for (&to, &(rise, lift)) in targets.iter().zip(&layout.rises[run]) {
                        if let Some(known) = nodes.get_mut(to as usize) {
                            *known |= raise(own, rise, floor(lift));
                        }
                    }
                }
            }
        }

        let mut states = vec![0; lifts.len()];
        for run in &layout.runs {
            let Step::Throw { throw, first_state } = run.step else { continue };
            let own_lift = layout.groups[run.group].lift as i32;
            for (node, landed) in run.nodes.clone().zip(layout.landed[first_state..].chunks(run.width.max(1)))
            {
                let lower = below.map_or(0, |word| word.nodes[node]);
                for (&state, outcome) in landed.iter().zip(&layout.throws[throw].outcomes) {
                    if let Some(&lift) = lifts.get(state as usize) {
                        let rise = (outcome.gain + i32::from(lift) - own_lift) as u8;
                        states[state as usize] |= raise(nodes[node], rise, floor(lift)) | carry(lower, rise);
                    }
                }
            }
        }
        Self { nodes, states }
    }
}

/// Moves levels up. Any that would be a total below zero become the `floor`, which is a total of zero.
fn raise(levels: u64, rise: u8, floor: u8) -> u64 {
    let moved = levels << rise;
    (moved >> floor | u64::from(moved & ((1 << floor) - 1) != 0)) << floor
}

/// The levels that a rise carries into the next word.
fn carry(levels: u64, rise: u8) -> u64 {
    levels >> 1 >> (63 - rise)
}
