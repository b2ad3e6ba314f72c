//! The decisions of one turn as bits, in an order that owes nothing to the sweep's nodes.

use crate::turn::pass::policy::{Actions, WayMasks};
use crate::turn::pass::vector::Mask;
use crate::turn::{Action, SLOTTED_TOTALS, Site, TurnModel};

/// A bit for each *slot*: a total and a state that play reaches, by total and then by state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Decisions {
    pub(crate) cover: Cover,
    /// For each slot: whether to go on. Missing words are zero.
    pub(crate) go: Vec<u64>,
    /// For each slot: whether going on means the bus.
    pub(crate) bus: Vec<u64>,
}

/// Which totals a turn's decisions answer for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cover {
    /// The totals below this one.
    Below(usize),
    /// Every total: stopping is provably best from some total on.
    All,
}

impl Cover {
    /// The action in a state that play reaches with a total, given a way to read the two bits of a slot.
    #[inline]
    pub(crate) fn action(
        self,
        graph: &TurnModel,
        total: usize,
        site: Site,
        bit: impl Fn(Action, usize) -> bool,
    ) -> Option<Action> {
        if matches!(self, Self::Below(limit) if total >= limit) {
            return None;
        }
        if total >= SLOTTED_TOTALS {
            return Some(Action::Stop);
        }
        let slot = graph.slot(site, total)?;
        if graph.ways_of_rolling().len() > 1 && bit(Action::Bus, slot) {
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
    /// Decisions that answer for no total.
    pub(crate) const NONE: Self = Self {
        cover: Cover::Below(0),
        go: Vec::new(),
        bus: Vec::new(),
    };

    pub(crate) fn action(&self, graph: &TurnModel, total: usize, site: Site) -> Option<Action> {
        self.cover.action(graph, total, site, |plane, slot| {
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
        size_of::<Self>() + size_of_val(&self.go[..]) + size_of_val(&self.bus[..])
    }
}

impl Decisions {
    /// Turns the actions of a sweep into the decisions of each lane. `trusted` has the totals that each lane can be
    /// trusted for, or `None` if its decisions are not wanted.
    ///
    /// For one total at a time, it writes a mask of lanes for each slot. Then it gathers each lane's bits from those
    /// masks.
    pub(super) fn by_lane(
        graph: &TurnModel,
        lanes: usize,
        actions: &[Actions],
        trusted: &[Option<Cover>],
    ) -> Vec<Option<Self>> {
        let all_stop = actions
            .iter()
            .map(|actions| actions.totals().end)
            .fold(1, usize::max);
        let empty = |trusted: Cover| Self {
            cover: match trusted {
                Cover::All if all_stop <= SLOTTED_TOTALS => Cover::All,
                Cover::All => Cover::Below(SLOTTED_TOTALS),
                Cover::Below(limit) => Cover::Below(limit.min(SLOTTED_TOTALS)),
            },
            ..Self::NONE
        };
        let mut by_lane: Vec<Option<Self>> =
            trusted.iter().map(|trusted| trusted.map(empty)).collect();

        // One forward pass numbers the slots of all the totals, if the highest is asked about first.
        let most_covered = by_lane
            .iter()
            .flatten()
            .map(|decisions| match decisions.cover {
                Cover::Below(limit) => limit.min(all_stop),
                Cover::All => all_stop,
            });
        let totals = most_covered.max().unwrap_or(0);
        graph.slots_below(totals);

        // For the slots of one total, from the start of a word: a bit a lane for going on, and for the bus.
        let mut planes = [Vec::new(), Vec::new()];
        for total in 0..totals {
            let covers = |decisions: &&mut Self| !matches!(decisions.cover, Cover::Below(limit) if total >= limit);
            let first = graph.slots_below(total) / 64 * 64;
            let slots = graph.slots_below(total + 1).next_multiple_of(64) - first;
            for plane in &mut planes[..graph.ways_of_rolling().len()] {
                plane.clear();
                plane.resize(slots, 0);
            }
            let mut note = |site: Site, [rolls, boards]: WayMasks| {
                if let Some(slot) = graph.slot(site, total) {
                    planes[0][slot - first] = rolls | boards;
                    planes[1]
                        .get_mut(slot - first)
                        .into_iter()
                        .for_each(|mask| *mask = boards);
                }
            };
            for (family, actions) in actions.iter().enumerate() {
                actions.for_each_going_on(
                    graph,
                    graph.layout(lanes),
                    (family, total, total),
                    &mut note,
                );
            }
            // The first roll is forced. No other total has a slot for that state.
            note(graph.start(), [Mask::MAX, 0]);

            for (lane, decisions) in by_lane.iter_mut().enumerate() {
                if let Some(decisions) = decisions.as_mut().filter(covers) {
                    add_bits(&mut decisions.go, first / 64, &planes[0], lane);
                    add_bits(&mut decisions.bus, first / 64, &planes[1], lane);
                }
            }
        }
        for plane in by_lane
            .iter_mut()
            .flatten()
            .flat_map(|decisions| [&mut decisions.go, &mut decisions.bus])
        {
            plane.truncate(significant(plane).len());
            plane.shrink_to_fit();
        }
        by_lane
    }
}

/// Adds one bit of each mask to some words, from the word `first` on.
fn add_bits(words: &mut Vec<u64>, first: usize, masks: &[Mask], bit: usize) {
    if !masks.is_empty() {
        words.resize(first + masks.len() / 64, 0);
        for (word, masks) in words[first..].iter_mut().zip(masks.as_chunks().0) {
            *word |= gather(masks, bit);
        }
    }
}

/// The words without the zeros at their end.
fn significant(words: &[u64]) -> &[u64] {
    &words[..words
        .iter()
        .rposition(|&word| word != 0)
        .map_or(0, |last| last + 1)]
}

/// One bit from each of 64 masks.
fn gather(masks: &[Mask; 64], bit: usize) -> u64 {
    let bits = masks.map(|mask| (mask >> bit & 1) as u8);
    let mut word = 0;
    for (index, eight) in bits.as_chunks().0.iter().enumerate() {
        // The multiplication moves the lowest bit of each of eight bytes into the highest byte.
        word |= u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * index);
    }
    word
}
