//! Everything that can happen in a turn under one set of rules.

use std::ops::{Range, RangeInclusive};
use std::sync::{Arc, Mutex, OnceLock, Weak};

use super::boxes::{Extremes, KNOWS_THE_BOXES, extremes_of};
use super::code::{CUP, Codec, FEET};
use super::nodes::Nodes;
use super::on_demand::OnDemand;
use super::part::may_follow;
use super::sample::Sampler;
use super::totals::levels_in_full;
use super::{
    Action, Counts, Group, Layers, Layout, MOST_LIFT, NOWHERE, Part, SLOTTED_TOTALS, Stage, State, Step,
    Unplayable, census, widen,
};
use crate::limits;
use crate::parallel::lock;
use crate::rules::{RollLimit, Rules};

pub(crate) struct Graph {
    pub(crate) rules: Rules,
    codec: Codec,
    start_code: u64,
    /// The most brains that one roll gains.
    pub(crate) most_gain: usize,
    /// The smallest chance that a roll busts.
    pub(crate) least_risk: f64,
    /// A total from which nobody can roll on, where turns are short enough to have one.
    pub(crate) last_horizon: Option<usize>,
    lifts: RangeInclusive<usize>,
    building: Building,
    nodes: OnceLock<Nodes>,
    on_demand: OnDemand,
    slots: OnceLock<Layers>,
    high_levels: OnceLock<Vec<Vec<u64>>>,
    bust_chances: OnceLock<Vec<f64>>,
    sampler: OnceLock<Sampler>,
    most_arrivals: OnceLock<usize>,
}

/// When a graph's nodes are built.
#[derive(Clone, Copy, PartialEq)]
enum Building {
    AtOnce,
    /// For a large box: once something needs them all, as whatever goes by the number of a state or a node does.
    WhenNeeded,
    Never,
}

/// A state that play reaches: its number or, if the nodes were not built when it was come to, its code.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StateKey(u64);

impl StateKey {
    /// No code has this bit.
    const IS_A_CODE: u64 = 1 << 63;

    #[inline]
    pub(crate) fn numbered(number: usize) -> Self {
        Self(number as u64)
    }

    #[inline]
    fn code(self) -> Option<u64> {
        self.0.checked_sub(Self::IS_A_CODE)
    }
}

/// A bit for each total that a question may hold.
pub(crate) type TotalBits = [u64; limits::LEAD as usize / 64 + 1];

/// A way to get the graph of some rules.
pub(crate) type GraphSource = fn(&Rules) -> Result<Arc<Graph>, Unplayable>;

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
        if let Some(extremes) = extremes_of(rules) {
            return Ok(Self::without_nodes(rules, extremes, Building::WhenNeeded)?);
        }
        census::count_states(rules)?;
        let codec = Codec::new(rules).ok_or(Unplayable::TooVaried)?;
        let (nodes, extremes) = Nodes::new(rules, &codec, report)?;
        Ok(Self { nodes: nodes.into(), ..Self::without_nodes(rules, extremes, Building::AtOnce)? })
    }

    /// A graph that takes no time or memory under any rules. It serves a game's moves and nothing else, so its
    /// positions must never leave this crate.
    pub(crate) fn unexplored(rules: &Rules) -> Result<Arc<Self>, Unplayable> {
        let unknown =
            Extremes { most_gain: 0, least_risk: 0.0, last_horizon: None, lifts: 0..=rules.most_at_risk() };
        Ok(Arc::new(Self::without_nodes(rules, unknown, Building::Never)?))
    }

    fn without_nodes(rules: &Rules, extremes: Extremes, building: Building) -> Result<Self, Unplayable> {
        let codec = Codec::new(rules).ok_or(Unplayable::TooVaried)?;
        let Extremes { most_gain, least_risk, last_horizon, lifts } = extremes;
        Ok(Self {
            rules: rules.clone(),
            start_code: codec.encode(&State::start(rules)),
            codec,
            most_gain,
            least_risk,
            last_horizon,
            lifts,
            building,
            nodes: OnceLock::new(),
            on_demand: OnDemand::default(),
            slots: OnceLock::new(),
            high_levels: OnceLock::new(),
            bust_chances: OnceLock::new(),
            sampler: OnceLock::new(),
            most_arrivals: OnceLock::new(),
        })
    }

    pub(crate) fn is_explored(&self) -> bool {
        self.building != Building::Never
    }

    /// Whether it is a large box's, whose questions are answered from a [`Part`].
    #[inline]
    pub(crate) fn is_large(&self) -> bool {
        KNOWS_THE_BOXES && self.building == Building::WhenNeeded
    }

    #[inline]
    pub(crate) fn has_nodes(&self) -> bool {
        self.nodes.get().is_some()
    }

    #[inline]
    fn nodes(&self) -> &Nodes {
        self.nodes.get_or_init(|| {
            // A test builds each large box, so this cannot fail.
            let built = Nodes::new::<Unplayable>(&self.rules, &self.codec, &mut |_| Ok(()));
            built.map_or_else(|_| Nodes::none(), |(nodes, _)| nodes)
        })
    }

    #[inline]
    pub(crate) fn layout(&self) -> &Layout {
        &self.nodes().layout
    }

    /// The nodes that play reaches with each total.
    #[inline]
    pub(crate) fn live_nodes(&self) -> &Layers {
        &self.nodes().live
    }

    /// The number of the state before the first roll.
    #[inline]
    pub(crate) fn start(&self) -> usize {
        self.nodes().start
    }

    #[inline]
    pub(crate) fn start_key(&self) -> StateKey {
        let by_code = StateKey(self.start_code | StateKey::IS_A_CODE);
        self.nodes.get().map_or(by_code, |nodes| StateKey::numbered(nodes.start))
    }

    #[inline]
    pub(crate) fn is_start(&self, key: StateKey) -> bool {
        key.code().map_or_else(|| key.0 as usize == self.start(), |code| code == self.start_code)
    }

    /// That of a state that a roll led to.
    #[inline]
    pub(crate) fn key(&self, state: &State) -> Option<StateKey> {
        if self.has_nodes() {
            return self.number(state).map(StateKey::numbered);
        }
        Some(StateKey(self.codec.encode(state) | StateKey::IS_A_CODE))
    }

    /// It is the same for any two keys of one state.
    #[inline]
    pub(crate) fn code_of(&self, key: StateKey) -> u64 {
        key.code().unwrap_or_else(|| self.code(key.0 as usize))
    }

    #[inline]
    pub(crate) fn number_of(&self, key: StateKey) -> usize {
        key.code().map_or(key.0 as usize, |code| self.look_up(code))
    }

    #[cold]
    fn look_up(&self, code: u64) -> usize {
        self.nodes().numbering.codes.partition_point(|&other| other < code)
    }

    #[inline]
    fn code(&self, number: usize) -> u64 {
        self.nodes().numbering.codes[number]
    }

    /// The number of states.
    pub(crate) fn states(&self) -> usize {
        self.nodes().numbering.codes.len()
    }

    pub(crate) fn state(&self, number: usize) -> State {
        self.codec.decode(self.code(number))
    }

    #[inline]
    pub(crate) fn stage(&self, number: usize) -> Stage {
        self.codec.decode_stage(self.code(number))
    }

    #[inline]
    pub(crate) fn state_of(&self, key: StateKey) -> State {
        self.codec.decode(self.code_of(key))
    }

    /// As `state_of(key).stage`. Strategies read these parts millions of times, and need no more.
    #[inline]
    pub(crate) fn stage_of(&self, key: StateKey) -> Stage {
        self.codec.decode_stage(self.code_of(key))
    }

    #[inline]
    pub(crate) fn feet_of(&self, key: StateKey) -> Counts {
        self.codec.decode_dice(self.code_of(key), FEET)
    }

    #[inline]
    pub(crate) fn cup_of(&self, key: StateKey) -> Counts {
        self.codec.decode_dice(self.code_of(key), CUP)
    }

    /// The number of a state that a roll led to.
    #[inline]
    pub(crate) fn number(&self, state: &State) -> Option<usize> {
        self.nodes().numbering.codes.binary_search(&self.codec.encode(state)).ok()
    }

    /// A part that holds a state which play reaches, and the state's family in it.
    pub(crate) fn part_with(&self, state: State) -> Option<(Arc<Part>, usize)> {
        let part = self.on_demand.part_with(&self.rules, &self.codec, state).ok()?;
        Some((part.clone(), self.find_in(part, state)?.0))
    }

    /// The family and the node of a state, if it is in the part.
    pub(crate) fn find_in(&self, part: &Part, state: State) -> Option<(usize, usize)> {
        part.find(&self.rules, &self.codec, state)
    }

    /// The number of the state that a node is. For [`NOWHERE`], it is that too.
    #[inline]
    pub(crate) fn state_at(&self, node: u32) -> u32 {
        self.nodes().numbering.states.get(node as usize).copied().unwrap_or(NOWHERE)
    }

    /// The node of each state.
    pub(crate) fn state_nodes(&self) -> &[u32] {
        &self.nodes().numbering.nodes
    }

    /// The key of any state, however absurd, if play reaches it.
    pub(crate) fn find(&self, state: &State) -> Option<StateKey> {
        let key = self.key(state).filter(|&key| self.state_of(key) == *state)?;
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
        self.on_demand.totals_of(&self.rules, &self.codec, state).unwrap_or(0)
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
        let words = self.high_levels.get_or_init(|| levels_in_full(self.layout(), &self.nodes().contents));
        let (level, node) = (brains + self.state(state).lift(), self.nodes().numbering.nodes[state] as usize);
        level / 64 <= (limits::LEAD as usize + MOST_LIFT) / 64
            && words[(level / 64).min(words.len() - 1)][node] >> (level % 64) & 1 == 1
    }

    /// Every total with which some play reaches this state, up to the limit of a question.
    pub(crate) fn totals_of(&self, state: usize) -> TotalBits {
        let words = self.high_levels.get_or_init(|| levels_in_full(self.layout(), &self.nodes().contents));
        let levels =
            |word: usize| words[word.min(words.len() - 1)][self.nodes().numbering.nodes[state] as usize];
        let lift = self.state(state).lift();
        let mut totals: TotalBits = std::array::from_fn(|word| {
            ((u128::from(levels(word + 1)) << 64 | u128::from(levels(word))) >> lift) as u64
        });
        totals[limits::LEAD as usize / 64] &= u64::MAX >> (63 - limits::LEAD % 64);
        totals
    }

    /// Whether a turn can gather at least this many brains, up to the limit of a question.
    pub(crate) fn can_total(&self, brains: usize) -> bool {
        let near = brains..=brains + self.most_gain;
        near.into_iter().any(|brains| (0..self.states()).any(|state| self.reaches(state, brains)))
    }

    /// The most that a total can fall in the rest of a turn.
    pub(crate) fn most_loss(&self) -> usize {
        self.lifts.end() - self.lifts.start()
    }

    /// The levels that hold any of these totals.
    pub(crate) fn levels(&self, totals: Range<usize>) -> Range<usize> {
        totals.start + self.lifts.start()..totals.end + self.lifts.end()
    }

    /// The most terms that playing one roll forward adds up: at a decision, at three draws and at a throw.
    pub(crate) fn most_arrivals(&self) -> usize {
        *self.most_arrivals.get_or_init(|| {
            let (layout, mut arrivals) = (self.layout(), vec![1_u32; self.layout().nodes()]);
            for (run, node) in layout.nodes_in_order() {
                let onward = layout.moves(run, node).filter(|next| next.to != NOWHERE);
                onward.for_each(|next| arrivals[next.to as usize] += 1);
            }
            let most = |arrivals: &[u32]| arrivals.iter().copied().max().unwrap_or(0) as usize;
            let (at_states, at_hands) = arrivals.split_at(layout.hands.start);
            most(at_states) + 4 * most(at_hands)
        })
    }

    /// How many nodes a sweep visits below this total, if it skips none.
    pub(crate) fn visits_below(&self, total: usize) -> usize {
        let before = |total| self.live_nodes().before(total);
        before(total.min(Layers::EVER))
            + total.saturating_sub(Layers::EVER) * (before(Layers::EVER + 1) - before(Layers::EVER))
    }

    /// Numbers the pairs of one of the lowest totals and a state that play reaches with it.
    #[inline]
    pub(crate) fn slots(&self) -> &Layers {
        self.slots.get_or_init(|| Layers::new(&self.nodes().numbering.totals))
    }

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
    pub(crate) fn way_within(&self, limit: RollLimit, state: usize, action: Action) -> Option<usize> {
        self.way(state, action).filter(|_| limit.allows_more_than(|| self.stage(state).rolls))
    }

    /// In how many stages such a seat has had all its rolls. They are the latest, which have the lowest numbers.
    pub(crate) fn spent_stages(&self, limit: RollLimit) -> usize {
        let rolls = |group: &Group| {
            self.codec.decode_stage(self.nodes().contents.pages[group.pages.start].code).rolls
        };
        let groups = &self.layout().groups;
        groups[groups.partition_point(|group| !limit.allows_more_than(|| rolls(group)))].stage
    }

    /// Rolls from a hand with random bits: the state that it lands in and its gain, unless it busts.
    #[inline]
    pub(crate) fn sample(&self, hand: usize, bits: u64) -> Option<(u32, i32)> {
        let (node, gain) =
            self.sampler.get_or_init(|| Sampler::new(self.layout())).roll(self.layout(), hand, bits)?;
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
        let (layout, first) = (self.layout(), self.layout().hands.start);
        self.bust_chances.get_or_init(|| {
            let mut chances = vec![0.0; layout.hands.len()];
            // Fuller hands come first.
            for run in layout.runs.iter().filter(|run| run.step != Step::Decide) {
                for node in widen(&run.nodes) {
                    chances[node - first] = match run.step {
                        Step::Throw { throw, .. } => layout.throws[throw as usize].bust,
                        _ => layout
                            .moves(run, node)
                            .map(|draw| draw.chance * chances[draw.to as usize - first])
                            .sum(),
                    };
                }
            }
            chances
        })[hand - first]
    }
}

impl std::fmt::Debug for Graph {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Graph({})", self.rules)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::turn::boxes::LARGE_BOXES;
    use crate::turn::totals::levels_in_summary;

    #[test]
    fn what_is_found_on_demand_in_a_large_box_is_what_its_whole_graph_has() {
        for (expansions, ..) in LARGE_BOXES {
            let rules =
                expansions.iter().copied().try_fold(Rules::official(), Rules::with_expansion).unwrap();
            let unbuilt = Graph::new::<Unplayable>(&rules, &mut |_| Ok(())).unwrap();
            let (nodes, extremes) =
                Nodes::new::<Unplayable>(&rules, &unbuilt.codec, &mut |_| Ok(())).unwrap();
            assert_eq!(extremes_of(&rules).as_ref(), Some(&extremes), "{rules}");
            let whole = Graph {
                nodes: nodes.into(),
                ..Graph::without_nodes(&rules, extremes, Building::AtOnce).unwrap()
            };

            for number in (0..whole.states()).rev().step_by(whole.states() / 25) {
                let state = whole.state(number);
                let key = unbuilt.find(&state).unwrap();
                for total in 0..SLOTTED_TOTALS {
                    assert_eq!(unbuilt.reaches_key(key, total), whole.reaches(number, total));
                }
                for action in [Action::Roll, Action::Bus] {
                    let expected = whole.way(number, action).map(|hand| whole.bust_chance(hand));
                    assert_eq!(unbuilt.bust_chance_of(key, action), expected);
                }
                let emptied = State { feet: Counts::NONE, cup: state.cup + state.feet, ..state };
                for other in [State { eaten: [0; 3], ..state }, emptied] {
                    assert_eq!(unbuilt.find(&other).is_some(), whole.find(&other).is_some());
                }
            }
            assert!(!unbuilt.has_nodes());
        }
    }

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
            for (run, node) in graph.layout().nodes_in_order() {
                let bust = match run.step {
                    Step::Decide => continue,
                    Step::Draw { .. } => 0.0,
                    Step::Throw { throw, .. } => graph.layout().throws[throw as usize].bust,
                };
                let sum = bust + graph.layout().moves(run, node).map(|next| next.chance).sum::<f64>();
                // Each term and each addition rounds once.
                let terms = graph.layout().edges(run).len() + 1;
                assert!((sum - 1.0).abs() <= terms as f64 * f64::EPSILON / 2.0, "{sum}");
            }
        }
    }

    #[test]
    fn what_a_cap_on_passes_leaves_is_noted() {
        let Nodes { mut layout, contents, .. } =
            graph("expansions = 'school-bus'\ndice.yellow = 4").nodes.into_inner().unwrap();
        assert!(layout.cycle_remainder < 1e-16);
        layout.count_passes(&levels_in_summary(&layout, &contents), 1);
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
