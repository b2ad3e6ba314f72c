//! The decisions of one turn as bits, in an order that owes nothing to the sweep's nodes.

use std::ops::Range;

use super::space::DecisionMasks;
use crate::turn::{Action, Graph, Members, SLOTTED_TOTALS, Step, widen};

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
        if matches!(self, Self::Below(limit) if total >= limit) {
            return None;
        }
        if total >= SLOTTED_TOTALS {
            return Some(Action::Stop);
        }
        let slot = graph.slots().rank(total, state);
        if graph.rules.has_bus() && bit(Action::Bus, slot) {
            return Some(Action::Bus);
        }
        Some(if bit(Action::Roll, slot) {
            Action::Roll
        } else {
            Action::Stop
        })
    }
}

impl Decisions {
    pub(super) const NONE: Self = Self {
        cover: Cover::Below(0),
        go: Vec::new(),
        bus: Vec::new(),
    };

    pub(crate) fn action(&self, graph: &Graph, total: usize, state: usize) -> Option<Action> {
        self.cover.action(graph, total, state, |plane, slot| {
            let words = if plane == Action::Bus {
                &self.bus
            } else {
                &self.go
            };
            words
                .get(slot / 64)
                .is_some_and(|word| word >> (slot % 64) & 1 == 1)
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
        let layout = graph.layout();
        let mut by_node = vec![(0, None); layout.hands.start];
        for run in layout.runs.iter().filter(|run| run.step == Step::Decide) {
            let stage = layout.pages[run.page as usize].stage as usize;
            let bus_stage = layout.stage_after(&layout.edges(run)[1]);
            by_node[widen(&run.nodes)].fill((stage, bus_stage));
        }

        let mut all: Vec<Self> = Vec::new();
        for (state, &node) in graph.state_nodes().iter().enumerate() {
            let (stage, bus_stage) = by_node[node as usize];
            match all.last_mut() {
                Some(last) if last.stage == stage && last.bus_stage == bus_stage => {
                    last.states.end += 1
                }
                _ => all.push(Self {
                    states: state..state + 1,
                    stage,
                    bus_stage,
                }),
            }
        }
        all
    }
}

impl LaneDecisions {
    pub(super) fn new(
        graph: &Graph,
        alike_states: &[AlikeStates],
        decided: &DecisionMasks,
    ) -> Self {
        let DecisionMasks { open, ways } = decided;
        let slots = graph.slots();
        let nodes = graph.state_nodes();
        let last_open = open.flags.iter().rposition(|&open| open);
        let all_stop = last_open.map_or(0, |last| last / open.stages + 1);
        let totals = all_stop.min(SLOTTED_TOTALS);
        let padded = slots.before(totals).next_multiple_of(64);
        let mut go = vec![0; padded];
        let mut bus = vec![0; if graph.rules.has_bus() { padded } else { 0 }];

        // A sweep writes masks only where it is open, so the others may be stale.
        for total in 0..totals {
            let row = total * graph.layout().hands.start;
            let [rolls, boards] = ways
                .each_ref()
                .map(|masks| masks.get(row..).unwrap_or_default());
            for alike in alike_states
                .iter()
                .filter(|alike| open.has(total, alike.stage))
            {
                let may_board = alike.bus_stage.is_some_and(|stage| open.has(total, stage));
                let mut slot = slots.rank(total, alike.states.start);
                Members::of(slots.row(total), &alike.states).for_each(|state| {
                    let node = nodes[state] as usize;
                    go[slot] = rolls[node];
                    if may_board {
                        go[slot] |= boards[node];
                        bus[slot] = boards[node];
                    }
                    slot += 1;
                });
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
        let slots = if let Cover::Below(limit) = cover {
            graph.slots().before(limit)
        } else {
            usize::MAX
        };
        let [go, bus] = [&self.go, &self.bus].map(|bytes| pack(bytes, lane, slots));
        Decisions { cover, go, bus }
    }
}

/// One bit from each of the first so many bytes, in words.
fn pack(bytes: &[u8], bit: usize, count: usize) -> Vec<u64> {
    let covered = bytes.as_chunks().0.iter().take(count.div_ceil(64));
    let mut words: Vec<u64> = covered.map(|bytes| gather(bytes, bit)).collect();
    if let Some(last) = words.get_mut(count / 64) {
        *last &= (1 << (count % 64)) - 1;
    }
    words.truncate(significant(&words).len());
    words
}

/// The words without the zeros at their end.
fn significant(words: &[u64]) -> &[u64] {
    &words[..words
        .iter()
        .rposition(|&word| word != 0)
        .map_or(0, |last| last + 1)]
}

/// One bit from each of 64 bytes.
fn gather(bytes: &[u8; 64], bit: usize) -> u64 {
    let mut word = 0;
    for (index, eight) in bytes.as_chunks().0.iter().enumerate() {
        let bits = u64::from_le_bytes(*eight) >> bit & 0x0101_0101_0101_0101;
        // The multiplication moves the lowest bit of each of eight bytes into the highest byte.
        word |= bits.wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * index);
    }
    word
}
