//! Everything that can happen in a turn under one set of rules.

use std::ops::{Range, RangeInclusive};
use std::sync::{Arc, Mutex, OnceLock, Weak};

use rustc_hash::FxHashMap;

use super::code::{CUP, Codec, FEET};
use super::explore::{Explored, Numbers, Ways};
use super::sample::Sampler;
use super::totals::Totals;
use super::{Action, Counts, Layers, Layout, NOWHERE, Stage, State, Step, Unplayable, census, endless};
use crate::parallel::lock;
use crate::rules::Rules;

pub(crate) struct Graph {
    pub(crate) rules: Rules,
    codec: Codec,
    /// Rising, which is the documented order of states in a table file.
    codes: Vec<u64>,
    numbers: FxHashMap<u64, Numbers>,
    pub(crate) ways: Vec<Ways>,
    /// The state before the first roll.
    pub(crate) start: usize,
    pub(crate) layout: Layout,
    /// The most brains that one roll gains.
    pub(crate) most_gain: usize,
    /// How many levels a sweep holds in memory: one more than the most that an edge rises.
    pub(crate) levels_held: usize,
    /// The smallest chance that a roll busts.
    pub(crate) least_risk: f64,
    lifts: RangeInclusive<usize>,
    totals: Totals,
    bust_chances: OnceLock<Vec<f64>>,
    states_by_group: OnceLock<Vec<Vec<u32>>>,
    sampler: OnceLock<Sampler>,
    most_arrivals: OnceLock<usize>,
}

impl Graph {
    /// The graph of these rules, which all who use it at one time share.
    pub(crate) fn shared(rules: &Rules) -> Result<Arc<Self>, Unplayable> {
        Self::shared_with(rules, &mut |_| Ok(()))
    }

    /// As [`Graph::shared`], telling `report` the share that is built. An error of its own stops the work.
    pub(crate) fn shared_with<E: From<Unplayable>>(
        rules: &Rules,
        report: &mut dyn FnMut(f64) -> Result<(), E>,
    ) -> Result<Arc<Self>, E> {
        static IN_USE: Mutex<Vec<Weak<Graph>>> = Mutex::new(Vec::new());
        let find = |graphs: &[Weak<Self>]| {
            graphs.iter().filter_map(Weak::upgrade).find(|graph| graph.rules == *rules)
        };
        if let Some(graph) = find(&lock(&IN_USE)) {
            return Ok(graph);
        }
        let built = Arc::new(Self::new(rules, report)?);
        let mut graphs = lock(&IN_USE);
        graphs.retain(|graph| graph.strong_count() > 0);
        Ok(find(&graphs).unwrap_or_else(|| {
            graphs.push(Arc::downgrade(&built));
            built
        }))
    }

    fn new<E: From<Unplayable>>(
        rules: &Rules,
        report: &mut dyn FnMut(f64) -> Result<(), E>,
    ) -> Result<Self, E> {
        let estimate = census::count_states(rules)?;
        let codec = Codec::new(rules).ok_or(Unplayable::TooVaried)?;
        let found = Explored::new(rules, &codec, estimate, &mut |explored| report(0.5 * explored))?;
        if found.nodes.is_empty() {
            return Err(Unplayable::TooFewDice.into());
        }
        let mut order: Vec<(u64, u32)> = Vec::with_capacity(found.ways.len());
        let states = found.numbers.iter().map(|(&code, numbers)| (code, numbers.state));
        order.extend(states.filter(|&(_, state)| state != NOWHERE));
        order.sort_unstable_by_key(|&(code, _)| code);
        let mut state_number = vec![0; order.len()];
        for (place, &(_, state)) in order.iter().enumerate() {
            state_number[state as usize] = place as u32;
        }
        report(0.55)?;
        let (mut layout, node_number) = Layout::new(&found, &state_number);
        report(0.8)?;
        endless::check(rules, &layout)?;
        layout.count_passes(super::arrange::MOST_PASSES);
        report(0.9)?;

        let Explored { mut numbers, ways, lifts, .. } = found;
        numbers.values_mut().for_each(|numbers| {
            numbers.state = state_number.get(numbers.state as usize).copied().unwrap_or(NOWHERE)
        });
        let renumber = |node: u32| node_number.get(node as usize).copied().unwrap_or(NOWHERE);
        let ways = order.iter().map(|&(_, state)| ways[state as usize]);
        let ways = ways.map(|old| Ways {
            roll: renumber(old.roll),
            bus: renumber(old.bus),
            onward: renumber(old.onward),
        });
        let start = state_number[0] as usize;
        let lifts = order.iter().map(|&(_, state)| lifts[state as usize]).collect();
        let gains = layout.throws.iter().flat_map(|throw| &throw.outcomes).map(|outcome| outcome.gain);
        let group_lifts = layout.groups.iter().map(|group| group.lift);
        let rises = layout.rises.iter().flatten().map(|&(rise, _)| usize::from(rise));
        Ok(Self {
            rules: rules.clone(),
            codec,
            codes: order.iter().map(|&(code, _)| code).collect(),
            numbers,
            ways: ways.collect(),
            start,
            most_gain: gains.max().unwrap_or(0) as usize,
            // One more where a total below zero becomes zero.
            levels_held: rises.max().unwrap_or(0) + 1 + usize::from(rules.has_bus()),
            least_risk: layout.throws.iter().map(|throw| throw.bust).fold(1.0, f64::min),
            lifts: group_lifts.clone().min().unwrap_or(0)..=group_lifts.max().unwrap_or(0),
            totals: Totals::new(&layout, lifts, start),
            layout,
            bust_chances: OnceLock::new(),
            states_by_group: OnceLock::new(),
            sampler: OnceLock::new(),
            most_arrivals: OnceLock::new(),
        })
    }

    /// The number of states.
    pub(crate) fn states(&self) -> usize {
        self.codes.len()
    }

    pub(crate) fn state(&self, number: usize) -> State {
        self.codec.decode(self.codes[number])
    }

    /// As `state(number).stage`. Strategies read these parts millions of times, and need no more.
    #[inline]
    pub(crate) fn stage(&self, number: usize) -> Stage {
        self.codec.decode_stage(self.codes[number])
    }

    #[inline]
    pub(crate) fn feet(&self, number: usize) -> Counts {
        self.codec.decode_dice(self.codes[number], FEET)
    }

    #[inline]
    pub(crate) fn cup(&self, number: usize) -> Counts {
        self.codec.decode_dice(self.codes[number], CUP)
    }

    /// The number of a state that a roll led to.
    #[inline]
    pub(crate) fn number(&self, state: &State) -> Option<usize> {
        let number = self.numbers.get(&self.codec.encode(state))?.state;
        (number != NOWHERE).then_some(number as usize)
    }

    /// The number of any state, however absurd, if play reaches it.
    pub(crate) fn find(&self, state: &State) -> Option<usize> {
        self.number(state).filter(|&number| self.state(number) == *state)
    }

    /// Whether some play reaches this state with this total.
    pub(crate) fn reaches(&self, state: usize, brains: usize) -> bool {
        self.totals.reaches(&self.layout, state, brains)
    }

    /// Whether a turn can gather at least this many brains, up to the limit of a question.
    pub(crate) fn can_total(&self, brains: usize) -> bool {
        let near = brains..=brains + self.most_gain;
        near.into_iter().any(|brains| (0..self.states()).any(|state| self.reaches(state, brains)))
    }

    /// A total from which nobody can roll on, where turns are short enough to have one.
    pub(crate) fn last_horizon(&self) -> Option<usize> {
        Some(self.totals.highest_level(self.levels_held)? + 1 - self.lifts.start())
    }

    /// The most that a total can fall in the rest of a turn.
    pub(crate) fn most_loss(&self) -> usize {
        self.lifts.end() - self.lifts.start()
    }

    /// The levels that hold any of these totals.
    pub(crate) fn levels(&self, totals: Range<usize>) -> Range<usize> {
        totals.start + self.lifts.start()..totals.end + self.lifts.end()
    }

    /// Where each level starts in a ring of `levels_held` rows, for every roll from a total below `horizon`.
    pub(crate) fn ring_rows(&self, levels_held: usize, width: usize, horizon: usize) -> Vec<usize> {
        let rows = (0..levels_held).map(|row| row * width);
        rows.cycle().take(self.levels(0..horizon).end + levels_held).collect()
    }

    /// The states in which going on leads to a node of this group.
    pub(crate) fn states_of_group(&self, group: usize) -> &[u32] {
        &self.states_by_group.get_or_init(|| {
            let mut states = vec![Vec::new(); self.layout.groups.len()];
            for (state, ways) in (0..).zip(&self.ways).filter(|(_, ways)| ways.onward != NOWHERE) {
                states[self.layout.run(ways.onward as usize).group].push(state);
            }
            states
        })[group]
    }

    /// The most terms that playing a turn forward adds into the chance of one node or state.
    pub(crate) fn most_arrivals(&self) -> usize {
        *self.most_arrivals.get_or_init(|| {
            let (mut by_state, mut by_node) = (vec![1_u32; self.states()], vec![0_u32; self.layout.nodes()]);
            for &state in self.layout.landed.iter().filter(|&&state| state != NOWHERE) {
                by_state[state as usize] += 1;
            }
            for (ways, &arrivals) in self.ways.iter().zip(&by_state) {
                let fork = if ways.roll == NOWHERE || ways.bus == NOWHERE { NOWHERE } else { ways.onward };
                for node in [ways.roll, ways.bus, fork].into_iter().filter(|&node| node != NOWHERE) {
                    by_node[node as usize] += arrivals;
                }
            }
            // A hand is also reached by a draw of each kind of die.
            by_node.into_iter().max().unwrap_or(0) as usize + self.rules.dice().len()
        })
    }

    /// How many nodes a sweep visits below this level, if it skips none.
    pub(crate) fn visits_below(&self, level: usize) -> usize {
        self.live_nodes().before(level.min(Layers::LEVELS))
            + level.saturating_sub(Layers::LEVELS) * self.layout.nodes()
    }

    /// The nodes that play reaches at each of the lowest levels.
    pub(crate) fn live_nodes(&self) -> &Layers {
        &self.totals.nodes
    }

    /// The states that play reaches with each of the lowest totals.
    pub(crate) fn slots(&self) -> &Layers {
        self.totals.slots()
    }

    /// The node at which `action` starts in this state, if it is a legal way to roll.
    pub(crate) fn way(&self, state: usize, action: Action) -> Option<usize> {
        let node = match action {
            Action::Roll => self.ways[state].roll,
            Action::Bus => self.ways[state].bus,
            Action::Stop => NOWHERE,
        };
        (node != NOWHERE).then_some(node as usize)
    }

    /// Rolls from a node with random bits: the state that it lands in and its gain, unless it busts.
    #[inline]
    pub(crate) fn sample(&self, node: usize, bits: u64) -> Option<(u32, i32)> {
        self.sampler.get_or_init(|| Sampler::new(&self.layout)).roll(&self.layout, node, bits)
    }

    /// The chance that the roll which starts at this node busts.
    pub(crate) fn bust_chance(&self, node: usize) -> f64 {
        self.bust_chances.get_or_init(|| {
            let mut chances = vec![0.0; self.layout.nodes()];
            // Within a group and a count of dice aside, fuller hands come later in play.
            for node in self.layout.playing_order.iter().rev().map(|&node| node as usize) {
                match self.layout.run(node).step {
                    Step::Throw { throw, .. } => chances[node] = self.layout.throws[throw].bust,
                    Step::Draw { .. } => {
                        let draws = self.layout.edges_of(node);
                        chances[node] = draws.map(|edge| edge.chance * chances[edge.to as usize]).sum();
                    }
                    Step::Fork { .. } => {}
                }
            }
            chances
        })[node]
    }
}

impl std::fmt::Debug for Graph {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Graph({}, {} states)", self.rules, self.states())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn graph(toml: &str) -> Graph {
        Graph::new::<Unplayable>(&Rules::from_toml(toml).unwrap(), &mut |_| Ok(())).unwrap()
    }

    /// As a plain solver counted them.
    #[test]
    fn published_games_have_their_known_numbers_of_states() {
        for (expansion, states) in
            [("", 10_766), ("school-bus", 39_706), ("heroes", 51_042), ("santa", 54_477)]
        {
            let graph = graph(&format!("expansions = '{expansion}'"));
            assert_eq!(graph.states(), states);
            assert!(
                (0.95..1.4).contains(&(census::count_states(&graph.rules).unwrap() as f64 / states as f64))
            );
        }
    }

    #[test]
    fn the_chances_of_every_node_sum_to_one() {
        for refill in crate::rules::Refill::ALL {
            let graph = graph(&format!(
                "refill = '{refill}'\nexpansions = 'horde'\ndice = {{ green = 2, yellow = 3 }}"
            ));
            for node in 0..graph.layout.nodes() {
                let bust = match graph.layout.run(node).step {
                    Step::Fork { .. } => continue,
                    Step::Draw { .. } => 0.0,
                    Step::Throw { throw, .. } => graph.layout.throws[throw].bust,
                };
                let sum = bust + graph.layout.edges_of(node).map(|edge| edge.chance).sum::<f64>();
                // Each term and each addition rounds once.
                assert!(
                    (sum - 1.0).abs() <= (graph.layout.run(node).width + 1) as f64 * f64::EPSILON / 2.0,
                    "{sum}"
                );
            }
        }
    }

    #[test]
    fn what_a_cap_on_passes_leaves_is_noted() {
        let mut layout = graph("expansions = 'school-bus'\ndice.yellow = 4").layout;
        assert!(layout.cycle_remainder < 1e-18);
        layout.count_passes(1);
        // Yield, with neither die a brain, leads round the cycle once.
        assert!(
            layout.cycle_remainder >= 1.0 / 12.0 * (2.0_f64 / 3.0).powi(2) / 12.0,
            "{}",
            layout.cycle_remainder
        );
    }

    /// The order that `docs/file-format.md` gives.
    #[test]
    fn states_are_in_the_documented_order() {
        let graph = graph("max_rolls = 3\nexpansions = 'horde'\ndice = { green = 2, yellow = 3 }");
        let key = |number| {
            let State { stage, eaten, feet, cup, aside } = graph.state(number);
            let dice = [feet, cup, aside]
                .map(|place| (0..graph.rules.dice().len()).map(|kind| place.get(kind)).collect::<Vec<_>>());
            (stage.rolls, stage.blasts, stage.bus, stage.gift, eaten, dice)
        };
        assert!((0..graph.states()).map(key).is_sorted_by(|a, b| a < b));
    }
}
