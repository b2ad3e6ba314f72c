//! Everything that can happen in a turn under one set of rules.

use std::ops::{Range, RangeInclusive};
use std::sync::{Arc, Mutex, OnceLock, Weak};

use super::arrange::Contents;
use super::code::{CUP, Codec, FEET};
use super::explore::Explored;
use super::numbering::Numbering;
use super::sample::Sampler;
use super::schedule::MOST_PASSES;
use super::totals::{levels_in_full, levels_in_summary};
use super::{
    Action, Counts, Group, Layers, Layout, MOST_LIFT, NOWHERE, SLOTTED_TOTALS, Stage, State, Step,
    Unplayable, census, endless, widen,
};
use crate::limits;
use crate::parallel::lock;
use crate::rules::{RollLimit, Rules};

pub(crate) struct Graph {
    pub(crate) rules: Rules,
    codec: Codec,
    numbering: Numbering,
    /// The state before the first roll.
    pub(crate) start: usize,
    pub(crate) layout: Layout,
    contents: Contents,
    /// The nodes that play reaches with each total.
    pub(crate) live_nodes: Layers,
    /// The most brains that one roll gains.
    pub(crate) most_gain: usize,
    /// The smallest chance that a roll busts.
    pub(crate) least_risk: f64,
    /// A total from which nobody can roll on, where turns are short enough to have one.
    pub(crate) last_horizon: Option<usize>,
    lifts: RangeInclusive<usize>,
    slots: OnceLock<Layers>,
    high_levels: OnceLock<Vec<Vec<u64>>>,
    bust_chances: OnceLock<Vec<f64>>,
    sampler: OnceLock<Sampler>,
    most_arrivals: OnceLock<usize>,
    /// Only in an [unexplored](Graph::unexplored) graph: the codes of the states that a game has come to.
    met: Option<Mutex<Vec<u64>>>,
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
        let estimate = census::count_states(rules)?;
        let codec = Codec::new(rules).ok_or(Unplayable::TooVaried)?;
        let found = Explored::new(rules, &codec, estimate, &mut |explored| report(0.3 * explored))?;
        let (mut layout, contents) = Layout::new(rules, &codec, found);
        report(0.35)?;
        let mut totals = levels_in_summary(&layout, &contents);
        for page in &layout.pages {
            totals[page.nodes()].iter_mut().for_each(|levels| *levels >>= page.lift);
        }
        report(0.65)?;
        layout.schedule(&contents, &totals, rules.has_bus());
        endless::check(rules, &layout, &totals)?;
        layout.count_passes(&totals, MOST_PASSES);
        report(0.8)?;
        let numbering = Numbering::new(&codec, &layout, &contents, &totals);
        if numbering.codes.len() as u64 > limits::DICE_STATES {
            return Err(Unplayable::TooLarge { states: numbering.codes.len() as f64 }.into());
        }
        report(0.9)?;

        let (mut most_gain, mut least_risk) = (0, 1.0_f64);
        for (_, throw) in layout.throws_in_play() {
            most_gain = throw.outcomes.iter().fold(most_gain, |most, outcome| most.max(outcome.gain));
            least_risk = least_risk.min(throw.bust);
        }
        let rolled_totals = totals[layout.hands.clone()].iter().fold(0, |all, totals| all | totals);
        let lifts = layout.groups.iter().filter(|group| !group.pieces.is_empty()).map(|group| group.lift);
        Ok(Self {
            rules: rules.clone(),
            codec,
            start: numbering.states[contents.start] as usize,
            numbering,
            contents,
            live_nodes: Layers::new(&totals),
            most_gain: most_gain as usize,
            least_risk,
            last_horizon: Some(rolled_totals.ilog2() as usize + 1).filter(|&last| last <= SLOTTED_TOTALS),
            lifts: lifts.clone().min().unwrap_or(0)..=lifts.max().unwrap_or(0),
            layout,
            slots: OnceLock::new(),
            high_levels: OnceLock::new(),
            bust_chances: OnceLock::new(),
            sampler: OnceLock::new(),
            most_arrivals: OnceLock::new(),
            met: None,
        })
    }

    /// A graph with no nodes, which numbers the states as a game comes to them. It takes no time or memory, and
    /// serves a game's moves and nothing else, so its positions must never leave this crate.
    pub(crate) fn unexplored(rules: &Rules) -> Result<Arc<Self>, Unplayable> {
        let codec = Codec::new(rules).ok_or(Unplayable::TooVaried)?;
        Ok(Arc::new(Self {
            rules: rules.clone(),
            met: Some(Mutex::new(vec![codec.encode(&State::start(rules))])),
            codec,
            start: 0,
            numbering: Numbering::default(),
            contents: Contents::default(),
            live_nodes: Layers::new(&[]),
            most_gain: 0,
            least_risk: 0.0,
            last_horizon: None,
            lifts: 0..=rules.most_at_risk(),
            layout: Layout::default(),
            slots: OnceLock::new(),
            high_levels: OnceLock::new(),
            bust_chances: OnceLock::new(),
            sampler: OnceLock::new(),
            most_arrivals: OnceLock::new(),
        }))
    }

    pub(crate) fn is_explored(&self) -> bool {
        self.met.is_none()
    }

    #[inline]
    fn code(&self, number: usize) -> u64 {
        self.numbering.codes.get(number).copied().unwrap_or_else(|| self.code_met(number))
    }

    #[cold]
    fn code_met(&self, number: usize) -> u64 {
        self.met.as_ref().map_or_else(|| self.numbering.codes[number], |met| lock(met)[number])
    }

    #[cold]
    fn meet(&self, code: u64) -> Option<usize> {
        let mut met = lock(self.met.as_ref()?);
        let number = met.iter().position(|&other| other == code).unwrap_or(met.len());
        if number == met.len() {
            met.push(code);
        }
        Some(number)
    }

    /// The number of states.
    pub(crate) fn states(&self) -> usize {
        self.numbering.codes.len()
    }

    pub(crate) fn state(&self, number: usize) -> State {
        self.codec.decode(self.code(number))
    }

    /// As `state(number).stage`. Strategies read these parts millions of times, and need no more.
    #[inline]
    pub(crate) fn stage(&self, number: usize) -> Stage {
        self.codec.decode_stage(self.code(number))
    }

    #[inline]
    pub(crate) fn feet(&self, number: usize) -> Counts {
        self.codec.decode_dice(self.code(number), FEET)
    }

    #[inline]
    pub(crate) fn cup(&self, number: usize) -> Counts {
        self.codec.decode_dice(self.code(number), CUP)
    }

    /// The number of a state that a roll led to.
    #[inline]
    pub(crate) fn number(&self, state: &State) -> Option<usize> {
        let code = self.codec.encode(state);
        self.numbering.codes.binary_search(&code).ok().or_else(|| self.meet(code))
    }

    /// The number of the state that a node is. For [`NOWHERE`], it is that too.
    #[inline]
    pub(crate) fn state_at(&self, node: u32) -> u32 {
        self.numbering.states.get(node as usize).copied().unwrap_or(NOWHERE)
    }

    /// The node of each state.
    pub(crate) fn state_nodes(&self) -> &[u32] {
        &self.numbering.nodes
    }

    /// The number of any state, however absurd, if play reaches it.
    pub(crate) fn find(&self, state: &State) -> Option<usize> {
        self.number(state).filter(|&number| self.state(number) == *state)
    }

    /// Whether some play reaches this state with this total.
    pub(crate) fn reaches(&self, state: usize, brains: usize) -> bool {
        if brains < SLOTTED_TOTALS {
            return self.numbering.totals[state] >> brains & 1 == 1;
        }
        let words = self.high_levels.get_or_init(|| levels_in_full(&self.layout, &self.contents));
        let (level, node) = (brains + self.state(state).lift(), self.numbering.nodes[state] as usize);
        level / 64 <= (limits::LEAD as usize + MOST_LIFT) / 64
            && words[(level / 64).min(words.len() - 1)][node] >> (level % 64) & 1 == 1
    }

    /// Every total with which some play reaches this state, up to the limit of a question.
    pub(crate) fn totals_of(&self, state: usize) -> TotalBits {
        let words = self.high_levels.get_or_init(|| levels_in_full(&self.layout, &self.contents));
        let levels = |word: usize| words[word.min(words.len() - 1)][self.numbering.nodes[state] as usize];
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
            let (layout, mut arrivals) = (&self.layout, vec![1_u32; self.layout.nodes()]);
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
        let before = |total| self.live_nodes.before(total);
        before(total.min(Layers::EVER))
            + total.saturating_sub(Layers::EVER) * (before(Layers::EVER + 1) - before(Layers::EVER))
    }

    /// Numbers the pairs of one of the lowest totals and a state that play reaches with it.
    #[inline]
    pub(crate) fn slots(&self) -> &Layers {
        self.slots.get_or_init(|| Layers::new(&self.numbering.totals))
    }

    /// The hand with which `action` starts in this state, if it is a legal way to roll.
    #[inline]
    pub(crate) fn way(&self, state: usize, action: Action) -> Option<usize> {
        let node = match action {
            Action::Roll => self.numbering.ways[state][0],
            Action::Bus => self.numbering.ways[state][1],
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
        let rolls =
            |group: &Group| self.codec.decode_stage(self.contents.pages[group.pages.start].code).rolls;
        let groups = &self.layout.groups;
        groups[groups.partition_point(|group| !limit.allows_more_than(|| rolls(group)))].stage
    }

    /// Rolls from a hand with random bits: the state that it lands in and its gain, unless it busts.
    #[inline]
    pub(crate) fn sample(&self, hand: usize, bits: u64) -> Option<(u32, i32)> {
        let (node, gain) =
            self.sampler.get_or_init(|| Sampler::new(&self.layout)).roll(&self.layout, hand, bits)?;
        Some((self.state_at(node), gain))
    }

    /// The chance that the roll which starts with this hand busts.
    pub(crate) fn bust_chance(&self, hand: usize) -> f64 {
        let (layout, first) = (&self.layout, self.layout.hands.start);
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
            for (run, node) in graph.layout.nodes_in_order() {
                let bust = match run.step {
                    Step::Decide => continue,
                    Step::Draw { .. } => 0.0,
                    Step::Throw { throw, .. } => graph.layout.throws[throw as usize].bust,
                };
                let sum = bust + graph.layout.moves(run, node).map(|next| next.chance).sum::<f64>();
                // Each term and each addition rounds once.
                let terms = graph.layout.edges(run).len() + 1;
                assert!((sum - 1.0).abs() <= terms as f64 * f64::EPSILON / 2.0, "{sum}");
            }
        }
    }

    #[test]
    fn what_a_cap_on_passes_leaves_is_noted() {
        let Graph { mut layout, contents, .. } = graph("expansions = 'school-bus'\ndice.yellow = 4");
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
