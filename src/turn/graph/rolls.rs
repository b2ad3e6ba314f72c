//! The ways of rolling from a state, and what they can bring.

use crate::rules::RollLimit;
use crate::turn::sample::Sampler;
use crate::turn::{Action, Graph, Layout, NOWHERE, StateKey, Step, widen};

impl Graph {
    /// The hand with which `action` starts in this state, if it is a legal way to roll.
    #[inline]
    pub(crate) fn way(&self, state: usize, action: Action) -> Option<usize> {
        let node = match action {
            Action::Roll => self.nodes().numbering.ways[state][0],
            Action::Bus => self.nodes().numbering.ways[state][1],
            Action::Stop => NOWHERE,
        };
        (node != NOWHERE).then_some(node as usize)
    }

    /// The same for a seat that may have fewer rolls.
    #[inline]
    pub(crate) fn way_within(
        &self,
        limit: RollLimit,
        state: usize,
        action: Action,
    ) -> Option<usize> {
        self.way(state, action)
            .filter(|_| limit.allows_more_than(|| self.stage(state).rolls))
    }

    /// In how many stages such a seat has had all its rolls. They are the latest, which have the lowest numbers.
    pub(crate) fn spent_stages(&self, limit: RollLimit) -> usize {
        let groups = &self.layout().groups;
        let spent = groups.partition_point(|group| {
            let code = self.nodes().contents.pages[group.pages.start].code;
            !limit.allows_more_than(|| self.codec.decode_stage(code).rolls)
        });
        groups[spent].stage
    }

    /// Rolls from a hand with random bits: the state that it lands in and its gain, unless it busts.
    #[inline]
    pub(crate) fn sample(&self, hand: usize, bits: u64) -> Option<(u32, i32)> {
        let (node, gain) = self
            .sampler
            .get_or_init(|| Sampler::new(self.layout()))
            .roll(self.layout(), hand, bits)?;
        Some((self.state_at(node), gain))
    }

    /// The chance that a legal way of rolling busts.
    pub(crate) fn bust_chance_of(&self, key: StateKey, action: Action) -> Option<f64> {
        if self.has_nodes() {
            return Some(self.bust_chance(self.way(self.number_of(key), action)?));
        }
        let hand = self.state_of(key).take_up(&self.rules, action)?;
        Some(self.on_demand.bust_chance(&self.rules, &self.codec, hand))
    }

    /// The chance that the roll which starts with this hand busts.
    pub(crate) fn bust_chance(&self, hand: usize) -> f64 {
        let layout = self.layout();
        self.bust_chances.get_or_init(|| bust_chances(layout))[hand - layout.hands.start]
    }

    /// The most terms that playing one roll forward adds up: at a decision, at three draws and at a throw.
    pub(crate) fn most_arrivals(&self) -> usize {
        *self.most_arrivals.get_or_init(|| {
            let layout = self.layout();
            let mut arrivals = vec![1_u32; self.layout().nodes()];
            for (run, node) in layout.nodes_in_order() {
                let onward = layout.moves(run, node).filter(|next| next.to != NOWHERE);
                onward.for_each(|next| arrivals[next.to as usize] += 1);
            }
            let most = |arrivals: &[u32]| arrivals.iter().copied().max().unwrap_or(0) as usize;
            let (at_states, at_hands) = arrivals.split_at(layout.hands.start);
            most(at_states) + 4 * most(at_hands)
        })
    }
}

/// By hand. Fuller hands come first, so a draw finds those that it leads to done.
fn bust_chances(layout: &Layout) -> Vec<f64> {
    let first = layout.hands.start;
    let mut chances = vec![0.0; layout.hands.len()];
    for run in layout.runs.iter().filter(|run| run.step != Step::Decide) {
        for node in widen(&run.nodes) {
            if let Step::Throw { throw, .. } = run.step {
                chances[node - first] = layout.throws[throw as usize].bust;
                continue;
            }
            for draw in layout.moves(run, node) {
                chances[node - first] += draw.chance * chances[draw.to as usize - first];
            }
        }
    }
    chances
}
