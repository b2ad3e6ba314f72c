//! The decisions of one turn as bits, in an order that owes nothing to the sweep's nodes.

use std::ops::Range;

use super::space::DecisionMasks;
use crate::turn::{Action, Graph, Members, NOWHERE, SLOTTED_TOTALS, Step};

/// A bit for each *slot*: a total and a state that play reaches, by total and then by state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Decisions {
    pub(crate) cover: Cover,
    /// Whether to go on. Missing words are zero.
    pub(crate) go: Vec<u64>,
    /// Whether going on means the bus.
    pub(crate) bus: Vec<u64>,
}

/// Which totals a turn's decisions answer for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cover {
    /// Those below this one.
    Below(usize),
    /// All of them: stopping is provably best from some total on.
    All,
}

impl Cover {
    /// The action at a total and a state, given a way to read the two bits of a slot.
    #[inline]
    pub(crate) fn action(
        self,
        graph: &Graph,
        total: usize,
        state: usize,
        bit: impl Fn(Action, usize) -> bool,
    ) -> Option<Action> {
        match self {
            Self::Below(limit) if total >= limit => None,
            _ if total >= SLOTTED_TOTALS => Some(Action::Stop),
            _ => {
                let slot = graph.slots().rank(total, state);
                let boards = graph.rules.has_bus() && bit(Action::Bus, slot);
                Some(if boards {
                    Action::Bus
                } else if bit(Action::Roll, slot) {
                    Action::Roll
                } else {
                    Action::Stop
                })
            }
        }
    }
}

impl Decisions {
    pub(crate) fn action(&self, graph: &Graph, total: usize, state: usize) -> Option<Action> {
        self.cover.action(graph, total, state, |plane, slot| {
            let words = if plane == Action::Bus { &self.bus } else { &self.go };
            words.get(slot / 64).is_some_and(|word| word >> (slot % 64) & 1 == 1)
        })
    }

    pub(crate) fn says_the_same(&self, other: &Self) -> bool {
        self.cover == other.cover
            && significant(&self.go) == significant(&other.go)
            && significant(&self.bus) == significant(&other.bus)
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + 8 * (self.go.len() + self.bus.len())
    }
}

/// Every lane's decisions, a byte a slot.
pub(super) struct LaneDecisions {
    go: Vec<u8>,
    bus: Vec<u8>,
    /// Every lane stops from this total on.
    all_stop: usize,
}

/// States in a row that have the same stage and the same legal actions.
pub(super) struct AlikeStates {
    states: Range<usize>,
    stage: usize,
    /// That of the hand with which the bus starts, if it is legal.
    bus_stage: Option<usize>,
}

impl AlikeStates {
    pub(super) fn all(graph: &Graph) -> Vec<Self> {
        let (layout, mut stages) = (graph.layout(), vec![(0, None); graph.states()]);
        for run in layout.runs.iter().filter(|run| run.step == Step::Decide) {
            let stage = |page: u32| layout.pages.get(page as usize).map(|page| page.stage);
            let both = (layout.pages[run.page as usize].stage, stage(layout.edges(run)[1].page));
            for state in run.nodes.clone().map(|node| graph.state_at(node)).filter(|&state| state != NOWHERE)
            {
                stages[state as usize] = both;
            }
        }
        let mut end = 0;
        let alike = stages.chunk_by(|a, b| a == b).map(|same| {
            end += same.len();
            Self {
                states: end - same.len()..end,
                stage: same[0].0 as usize,
                bus_stage: same[0].1.map(|stage| stage as usize),
            }
        });
        alike.collect()
    }
}

impl LaneDecisions {
    pub(super) fn new(graph: &Graph, alike_states: &[AlikeStates], decided: &DecisionMasks) -> Self {
        let (slots, nodes, open) = (graph.slots(), graph.state_nodes(), &decided.open);
        let all_stop = open.flags.iter().rposition(|&open| open).map_or(0, |last| last / open.stages + 1);
        let totals = all_stop.min(SLOTTED_TOTALS);
        let padded = slots.before(totals).next_multiple_of(64);
        let (mut go, mut bus) = (vec![0; padded], vec![0; if graph.rules.has_bus() { padded } else { 0 }]);
        for total in 0..totals {
            let row = total * graph.layout().hands.start;
            let [rolls, boards] = decided.ways.each_ref().map(|masks| masks.get(row..).unwrap_or_default());
            for alike in alike_states.iter().filter(|alike| open.has(total, alike.stage)) {
                let states = Members::of(slots.row(total), &alike.states).map(|state| nodes[state] as usize);
                let states = (slots.rank(total, alike.states.start)..).zip(states);
                if alike.bus_stage.is_some_and(|stage| open.has(total, stage)) {
                    states.for_each(|(slot, node)| {
                        (go[slot], bus[slot]) = (rolls[node] | boards[node], boards[node])
                    });
                } else {
                    states.for_each(|(slot, node)| go[slot] = rolls[node]);
                }
            }
        }
        // The first roll is forced.
        go[slots.rank(0, graph.start())] = u8::MAX;
        Self { go, bus, all_stop }
    }

    /// One lane's decisions, of which those that `trusted` covers are right.
    pub(super) fn lane(&self, graph: &Graph, lane: usize, trusted: Cover) -> Decisions {
        let cover = match trusted {
            Cover::All if self.all_stop <= SLOTTED_TOTALS => Cover::All,
            Cover::All => Cover::Below(SLOTTED_TOTALS),
            Cover::Below(limit) => Cover::Below(limit.min(SLOTTED_TOTALS)),
        };
        let slots = if let Cover::Below(limit) = cover { graph.slots().before(limit) } else { usize::MAX };
        let pack = |bytes: &[u8]| {
            let covered = bytes.as_chunks().0.iter().take(slots.div_ceil(64));
            let mut words: Vec<u64> = covered.map(|bytes| gather(bytes, lane)).collect();
            if let Some(last) = words.get_mut(slots / 64) {
                *last &= (1 << (slots % 64)) - 1;
            }
            words.truncate(significant(&words).len());
            words
        };
        Decisions { cover, go: pack(&self.go), bus: pack(&self.bus) }
    }
}

/// The words without the zeros at their end.
fn significant(words: &[u64]) -> &[u64] {
    &words[..words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1)]
}

/// One bit from each of 64 bytes.
fn gather(bytes: &[u8; 64], bit: usize) -> u64 {
    // The multiplication moves the lowest bit of each of eight bytes into the highest byte.
    let eight = |bytes: &[u8; 8]| {
        (u64::from_le_bytes(*bytes) >> bit & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56
    };
    bytes.as_chunks().0.iter().enumerate().fold(0, |word, (index, bytes)| word | eight(bytes) << (8 * index))
}
