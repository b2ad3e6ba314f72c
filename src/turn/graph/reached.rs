//! Which states play reaches, and with which totals.

use std::ops::Range;

use crate::limits;
use crate::turn::part::may_follow;
use crate::turn::totals::levels_in_full;
use crate::turn::{Counts, Graph, Layers, MOST_LIFT, SLOTTED_TOTALS, State, StateKey};

/// A bit for each total that a question may hold.
pub(crate) type TotalBits = [u64; limits::LEAD as usize / 64 + 1];

impl Graph {
    /// The key of any state, however absurd, if play reaches it.
    pub(crate) fn find(&self, state: &State) -> Option<StateKey> {
        let key = self
            .key(state)
            .filter(|&key| self.state_of(key) == *state)?;
        if self.has_nodes() {
            return Some(key);
        }
        let placed = state.cup + state.feet + state.aside + state.giver(&self.rules);
        let start = (State::start(&self.rules).stage, Counts::NONE);
        let is_plausible = Counts::full(&self.rules).includes(placed)
            && state.lives(&self.rules) > 0
            && may_follow(start, (state.stage, state.shotguns(&self.rules)));
        (is_plausible && self.low_totals(state) != 0).then_some(key)
    }

    fn low_totals(&self, state: &State) -> u64 {
        if !self.is_large() {
            return 0;
        }
        self.on_demand
            .totals_of(&self.rules, &self.codec, state)
            .unwrap_or(0)
    }

    /// As [`Graph::reaches`].
    pub(crate) fn reaches_key(&self, key: StateKey, brains: usize) -> bool {
        if brains < SLOTTED_TOTALS && !self.has_nodes() {
            return self.low_totals(&self.state_of(key)) >> brains & 1 == 1;
        }
        self.reaches(self.number_of(key), brains)
    }

    /// Whether some play reaches this state with this total.
    pub(crate) fn reaches(&self, state: usize, brains: usize) -> bool {
        if brains < SLOTTED_TOTALS {
            return self.nodes().numbering.totals[state] >> brains & 1 == 1;
        }
        let level = brains + self.state(state).lift();
        let last_word = (limits::LEAD as usize + MOST_LIFT) / 64;
        level / 64 <= last_word && self.levels_of(state, level / 64) >> (level % 64) & 1 == 1
    }

    /// A bit for each of 64 levels: whether play reaches the state there.
    fn levels_of(&self, state: usize, word: usize) -> u64 {
        let nodes = self.nodes();
        let words = self
            .high_levels
            .get_or_init(|| levels_in_full(&nodes.layout, &nodes.contents));
        // The last word stands for all after it.
        words[word.min(words.len() - 1)][nodes.numbering.nodes[state] as usize]
    }

    /// Every total with which some play reaches this state, up to the limit of a question.
    pub(crate) fn totals_of(&self, state: usize) -> TotalBits {
        let lift = self.state(state).lift();
        let mut totals: TotalBits = std::array::from_fn(|word| {
            let low = u128::from(self.levels_of(state, word));
            let high = u128::from(self.levels_of(state, word + 1));
            ((high << 64 | low) >> lift) as u64
        });
        totals[limits::LEAD as usize / 64] &= u64::MAX >> (63 - limits::LEAD % 64);
        totals
    }

    /// The totals that a turn has any real chance of.
    pub(crate) fn usual_totals(&self) -> Range<usize> {
        0..SLOTTED_TOTALS * self.rules.richest_face().div_ceil(2).max(1) as usize
    }

    /// Whether a turn can gather at least this many brains, up to the limit of a question.
    pub(crate) fn can_total(&self, brains: usize) -> bool {
        let near = brains..=brains + self.most_gain;
        near.into_iter()
            .any(|brains| (0..self.states()).any(|state| self.reaches(state, brains)))
    }

    /// How many nodes a sweep visits below this total, if it skips none.
    pub(crate) fn visits_below(&self, total: usize) -> usize {
        let live = self.live_nodes();
        let at_a_high_total = live.before(Layers::EVER + 1) - live.before(Layers::EVER);
        live.before(total.min(Layers::EVER)) + total.saturating_sub(Layers::EVER) * at_a_high_total
    }

    /// Numbers the pairs of one of the lowest totals and a state that play reaches with it.
    #[inline]
    pub(crate) fn slots(&self) -> &Layers {
        self.slots
            .get_or_init(|| Layers::new(&self.nodes().numbering.totals))
    }
}
