//! Everything that can happen in a turn under one set of rules.

mod reached;
mod rolls;
mod states;

use std::ops::{Range, RangeInclusive};
use std::sync::{Arc, Mutex, OnceLock, Weak};

pub(crate) use reached::TotalBits;
pub(crate) use states::StateKey;

use super::boxes::{Extremes, extremes_of};
use super::code::Codec;
use super::nodes::Nodes;
use super::on_demand::OnDemand;
use super::sample::Sampler;
use super::{KNOWS_THE_BOXES, Layers, Layout, Part, State, Unplayable, census};
use crate::parallel::lock;
use crate::rules::Rules;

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
            graphs
                .iter()
                .filter_map(Weak::upgrade)
                .find(|graph| graph.rules == *rules)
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
        Ok(Self {
            nodes: nodes.into(),
            ..Self::without_nodes(rules, extremes, Building::AtOnce)?
        })
    }

    /// A graph that takes no time or memory under any rules. It serves a game's moves and nothing else, so its
    /// positions must never leave this crate.
    #[cfg(feature = "frontend")]
    pub(crate) fn unexplored(rules: &Rules) -> Result<Arc<Self>, Unplayable> {
        let unknown = Extremes {
            most_gain: 0,
            least_risk: 0.0,
            last_horizon: None,
            lifts: 0..=rules.most_at_risk(),
        };
        Ok(Arc::new(Self::without_nodes(
            rules,
            unknown,
            Building::Never,
        )?))
    }

    fn without_nodes(
        rules: &Rules,
        extremes: Extremes,
        building: Building,
    ) -> Result<Self, Unplayable> {
        let codec = Codec::new(rules).ok_or(Unplayable::TooVaried)?;

        Ok(Self {
            rules: rules.clone(),
            start_code: codec.encode(&State::start(rules)),
            codec,
            most_gain: extremes.most_gain,
            least_risk: extremes.least_risk,
            last_horizon: extremes.last_horizon,
            lifts: extremes.lifts,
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

    /// A part that holds a state which play reaches, and the state's family in it.
    pub(crate) fn part_with(&self, state: State) -> Option<(Arc<Part>, usize)> {
        let part = self
            .on_demand
            .part_with(&self.rules, &self.codec, state)
            .ok()?;
        Some((part.clone(), self.find_in(part, state)?.0))
    }

    /// The family and the node of a state, if it is in the part.
    pub(crate) fn find_in(&self, part: &Part, state: State) -> Option<(usize, usize)> {
        part.find(&self.rules, &self.codec, state)
    }

    /// The most that a total can fall in the rest of a turn.
    pub(crate) fn most_loss(&self) -> usize {
        self.lifts.end() - self.lifts.start()
    }

    /// The levels that hold any of these totals.
    pub(crate) fn levels(&self, totals: Range<usize>) -> Range<usize> {
        totals.start + self.lifts.start()..totals.end + self.lifts.end()
    }
}

impl std::fmt::Debug for Graph {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Graph({})", self.rules)
    }
}

#[cfg(test)]
mod tests;
