//! The decisions of one turn as bits, in an order that owes nothing to the sweep's nodes.

use std::ops::Range;

use super::space::DecisionMasks;
use crate::turn::{Action, Graph, Members, NOWHERE, SLOTTED_TOTALS};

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

/// States in a row whose nodes are in the same groups, so that they are swept or skipped together.
pub(super) struct AlikeStates {
    states: Range<usize>,
    /// The groups of the roll, of the bus, and of the fork between them.
    groups: [Option<usize>; 3],
}

impl AlikeStates {
    pub(super) fn all(graph: &Graph) -> Vec<Self> {
        let mut alike_states: Vec<Self> = Vec::new();
        for (state, ways) in graph.ways.iter().enumerate() {
            let fork = if ways.roll == NOWHERE || ways.bus == NOWHERE { NOWHERE } else { ways.onward };
            let groups = [ways.roll, ways.bus, fork]
                .map(|node| (node != NOWHERE).then(|| graph.layout.run(node as usize).group));
            match alike_states.last_mut() {
                Some(last) if last.groups == groups => last.states.end += 1,
                _ => alike_states.push(Self { states: state..state + 1, groups }),
            }
        }
        alike_states
    }
}

impl LaneDecisions {
    pub(super) fn new(graph: &Graph, alike_states: &[AlikeStates], decided: &DecisionMasks) -> Self {
        let (layout, slots) = (&graph.layout, graph.slots());
        let (nodes, stages) = (layout.nodes(), layout.stages());
        let all_stop = decided.open.iter().rposition(|&open| open).map_or(0, |last| last / stages + 1);
        let totals = all_stop.min(SLOTTED_TOTALS);
        let padded = slots.before(totals).next_multiple_of(64);
        let (mut go, mut bus) = (vec![0; padded], vec![0; if graph.rules.has_bus() { padded } else { 0 }]);
        for total in 0..totals {
            let swept = |group: Option<usize>| {
                let group = &layout.groups[group?];
                decided.open[total * stages + group.stage]
                    .then(|| &decided.masks[(total + group.lift) * nodes..][..nodes])
            };
            for alike in alike_states {
                let states = Members::of(slots.row(total), &alike.states).map(|state| &graph.ways[state]);
                let states = (slots.rank(total, alike.states.start)..).zip(states);
                match alike.groups.map(swept) {
                    [None, None, _] => {}
                    [Some(roll), None, _] => {
                        states.for_each(|(slot, ways)| go[slot] = roll[ways.roll as usize])
                    }
                    [roll, Some(boards), fork] => {
                        for (slot, ways) in states {
                            let second = fork.map_or(u8::MAX, |fork| fork[ways.onward as usize]);
                            bus[slot] = second & boards[ways.bus as usize];
                            go[slot] = bus[slot] | !second & roll.map_or(0, |roll| roll[ways.roll as usize]);
                        }
                    }
                }
            }
        }
        // The first roll is forced.
        go[slots.rank(0, graph.start)] = u8::MAX;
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
