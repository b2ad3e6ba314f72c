//! All that is worked out about a turn under one set of rules, shared by everything that uses those rules.

use std::cell::Cell;
use std::collections::VecDeque;
use std::ops::Deref;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use super::pass::layout::Layout;
use super::pass::vector::WIDTH;
use super::reached::Reached;
use super::slots::{Numbered, SLOTTED_TOTALS, Slots};
use super::{Action, Counts, Graph, Site, Stage, State, Unplayable, census, endless};
use crate::limits;
use crate::parallel::lock;
use crate::rules::Rules;

/// The models of so many sets of rules are kept while nothing uses them, since a position does not hold its own. It
/// lets a program switch among a few sets of rules, and bounds the memory.
const MODELS_KEPT: usize = 4;

/// A turn's [`Graph`], with what is found out about it as that is needed.
pub(crate) struct TurnModel {
    graph: Graph,
    /// The layout for each number of lanes, by the logarithm of that number.
    layouts: [OnceLock<Layout>; WIDTH.ilog2() as usize + 1],
    reached: Reached,
    slots: Slots,
    /// For each group: the chances of [`Graph::bust_chances`].
    bust_chances: Vec<OnceLock<Vec<f64>>>,
}

/// The models that exist in this process, and the latest few, which are kept alive.
#[derive(Default)]
struct Registry {
    in_use: Vec<Weak<TurnModel>>,
    latest: VecDeque<Arc<TurnModel>>,
}

impl Registry {
    fn find(&self, rules: &Rules) -> Option<Arc<TurnModel>> {
        let mut models = self.in_use.iter().filter_map(Weak::upgrade);
        models.find(|model| model.is_of(rules))
    }

    fn add(&mut self, model: Arc<TurnModel>) -> Arc<TurnModel> {
        self.in_use.retain(|other| other.strong_count() > 0);
        self.in_use.push(Arc::downgrade(&model));
        self.latest.push_front(model.clone());
        self.latest.truncate(MODELS_KEPT);
        model
    }
}

impl TurnModel {
    pub(crate) fn shared(rules: &Rules) -> Result<Arc<Self>, Unplayable> {
        Self::shared_with(rules, &mut |_| Ok(()))
    }

    /// Lends `work` the model of some rules. Each thread remembers its latest model, so asking for that again takes no
    /// lock.
    #[inline]
    pub(crate) fn with<T>(rules: &Rules, work: impl FnOnce(&Self) -> T) -> Result<T, Unplayable> {
        thread_local! {
            static LATEST: Cell<Option<Arc<TurnModel>>> = const { Cell::new(None) };
        }
        let model = LATEST.take().filter(|model| model.is_of(rules));
        let model = model.map_or_else(|| Self::shared(rules), Ok)?;
        let result = work(&model);
        LATEST.set(Some(model));
        Ok(result)
    }

    /// The one model of these rules, which is built if nothing holds it. `report` is told the share that is built, and
    /// an error that it returns stops the work.
    pub(crate) fn shared_with<E: From<Unplayable>>(
        rules: &Rules,
        report: &mut dyn FnMut(f64) -> Result<(), E>,
    ) -> Result<Arc<Self>, E> {
        static REGISTRY: Mutex<Registry> = Mutex::new(Registry {
            in_use: Vec::new(),
            latest: VecDeque::new(),
        });
        if let Some(model) = lock(&REGISTRY).find(rules) {
            return Ok(model);
        }
        let built = Arc::new(Self::new(rules, report)?);
        let mut registry = lock(&REGISTRY);
        Ok(registry.find(rules).unwrap_or_else(|| registry.add(built)))
    }

    fn new<E: From<Unplayable>>(
        rules: &Rules,
        report: &mut dyn FnMut(f64) -> Result<(), E>,
    ) -> Result<Self, E> {
        census::count_states(rules)?;
        endless::check_settings(rules)?;
        report(0.0)?;
        let graph = Graph::new(rules, report)?;
        let model = Self {
            layouts: Default::default(),
            reached: Reached::new(&graph),
            slots: Slots::default(),
            bust_chances: vec![OnceLock::new(); graph.groups().len()],
            graph,
        };
        endless::check_graph(&model.graph, |state| {
            model.totals_of(state).next().is_some()
        })?;
        Ok(model)
    }

    #[inline]
    pub(crate) fn is_of(&self, rules: &Rules) -> bool {
        std::ptr::eq(&*self.rules, rules) || *self.rules == *rules
    }

    #[inline]
    pub(crate) fn layout(&self, lanes: usize) -> &Layout {
        self.layouts[lanes.ilog2() as usize].get_or_init(|| Layout::new(self, lanes))
    }

    /// The chance that a legal way of rolling busts at once, in a state that play reaches.
    #[inline]
    pub(crate) fn bust_chance(&self, site: Site, action: Action) -> Option<f64> {
        let way = action.way();
        let (next_hand, cell) =
            self.families()[site.family].next_hand(site.decision, way, site.cell)?;
        let group = self.families()[next_hand.family as usize].group;
        let chances =
            self.bust_chances[group].get_or_init(|| self.graph.bust_chances(&self.groups()[group]));
        Some(chances[next_hand.hand as usize * self.cups.cells() + cell])
    }

    /// Whether any way of playing, however absurd, reaches a state with a total. The total may be up to the limit of a
    /// question.
    pub(crate) fn reaches(&self, state: &State, total: usize) -> bool {
        let placed = state.cup + state.feet + state.aside + state.giver(&self.rules);
        if total > limits::LEAD as usize || !Counts::full(&self.rules).includes(placed) {
            return false;
        }
        let out = self.cups.dice - self.cups.indexed(state.cup);
        let site = self.site(state).filter(|_| self.cups.can_lack(out));
        site.is_some_and(|site| {
            self.reached
                .with(self, self.layout(1), site.family, total)
                .has(site)
        })
    }

    /// The totals with which play reaches a state, among those that a turn has any real chance of.
    pub(crate) fn totals_of(&self, state: &State) -> impl Iterator<Item = usize> {
        let richest = self.rules.richest_face() as usize;
        let usual = SLOTTED_TOTALS * richest.div_ceil(2).max(1);
        let all_aside = (state.aside.total() as usize + 1) * richest;
        (0..usual.max(all_aside)).filter(|&total| self.reaches(state, total))
    }

    /// The states that play reaches with any of their [likely totals](Self::totals_of), in the order of a table file.
    pub(crate) fn reached_states(&self) -> Vec<State> {
        let states = self.sites().map(|site| self.state(site));
        states
            .filter(|state| self.totals_of(state).next().is_some())
            .collect()
    }

    /// The states that play reaches with a total, in the order of a table file.
    pub(crate) fn sites_with(&self, total: usize) -> impl Iterator<Item = Site> {
        let sites = self.sites();
        let by_family = self.reached.all_with(self, self.layout(1), total);
        sites.filter(move |site| by_family[site.family].has(*site))
    }

    /// Shows `visit` the states that play reaches with a total. They come in no order, which is quicker than
    /// [`Self::sites_with`].
    pub(crate) fn for_each_site_with(&self, total: usize, mut visit: impl FnMut(Site)) {
        for (family, reached) in self
            .reached
            .all_with(self, self.layout(1), total)
            .into_iter()
            .enumerate()
        {
            reached.sites(family).for_each(&mut visit);
        }
    }

    /// The states that play reaches with a total in the wanted stages, in no order. In a large graph it takes far less
    /// work than finding them in all the stages.
    pub(crate) fn sites_in(&self, is_wanted: impl Fn(Stage) -> bool, total: usize) -> Vec<Site> {
        let mut sites = Vec::new();
        for group in self.groups().iter().filter(|group| is_wanted(group.stage)) {
            for family in group.families.clone() {
                sites.extend(
                    self.reached
                        .with(self, self.layout(1), family, total)
                        .sites(family),
                );
            }
        }
        sites
    }

    /// Whether a turn can come to a decision with this total, in a stage that is wanted.
    pub(crate) fn has_total(&self, is_wanted: impl Fn(Stage) -> bool, total: usize) -> bool {
        if total > limits::LEAD as usize
            || self
                .last_horizon
                .is_some_and(|last| total >= last + self.most_gain)
        {
            return false;
        }
        // The earliest families take the least work, and can mostly answer.
        let mut families = (0..self.families().len())
            .rev()
            .filter(|&family| is_wanted(self.group_of(family).stage));
        families.any(|family| {
            self.reached
                .with(self, self.layout(1), family, total)
                .sites(family)
                .next()
                .is_some()
        })
    }

    /// Every state that the graph has a cell for, in the order of a table file. Play need not reach them all.
    pub(crate) fn sites(&self) -> impl ExactSizeIterator<Item = Site> {
        self.slots.sites(self)
    }

    /// The index of a state among the [sites](Self::sites).
    #[inline]
    pub(crate) fn number(&self, site: Site) -> usize {
        self.slots.number(self, site)
    }

    /// The number of a total and a state among those that a table stores decisions for, if play reaches the two.
    #[inline]
    pub(crate) fn slot(&self, site: Site, total: usize) -> Option<usize> {
        self.numbered_slots(total).slot(self.number(site), total)
    }

    /// Finds in one pass which states play reaches with any total that is at all likely.
    pub(crate) fn prepare_reached(&self) {
        self.reached
            .all_with(self, self.layout(1), SLOTTED_TOTALS - 1);
    }

    /// Whether every slot has been numbered, which takes a second in a large graph.
    pub(crate) fn has_all_slots(&self) -> bool {
        self.slots.are_all_numbered()
    }

    /// How many [slots](Self::slot) have a lower total.
    pub(crate) fn slots_below(&self, total: usize) -> usize {
        self.numbered_slots(total.saturating_sub(1)).below(total)
    }

    #[inline]
    fn numbered_slots(&self, total: usize) -> &Numbered {
        self.slots.up_to(self, total, |total| {
            self.reached.all_with(self, self.layout(1), total)
        })
    }
}

impl Deref for TurnModel {
    type Target = Graph;

    #[inline]
    fn deref(&self) -> &Graph {
        &self.graph
    }
}

impl std::fmt::Debug for TurnModel {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "TurnModel({})", self.rules)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reached_states(toml: &str) -> Vec<State> {
        TurnModel::shared(&Rules::from_toml(toml).unwrap())
            .unwrap()
            .reached_states()
    }

    /// The numbers are those that a plain solver counted.
    #[test]
    fn published_games_have_their_known_numbers_of_states() {
        for (expansion, states) in [
            ("", 10_766),
            ("school-bus", 39_706),
            ("heroes", 51_042),
            ("santa", 54_477),
        ] {
            let toml = format!("expansions = '{expansion}'");
            assert_eq!(reached_states(&toml).len(), states);
            let census = census::count_states(&Rules::from_toml(&toml).unwrap()).unwrap();
            assert!((0.95..1.4).contains(&(census as f64 / states as f64)));
        }
    }

    /// The order is the one that `docs/file-format.md` gives.
    #[test]
    fn states_are_in_the_documented_order() {
        let states =
            reached_states("max_rolls = 3\nexpansions = 'horde'\ndice = { green = 2, yellow = 3 }");
        let key = |State {
                       stage,
                       eaten,
                       feet,
                       cup,
                       aside,
                   }| {
            let dice = [feet, cup, aside].map(|index| [0, 1, 2, 3, 4].map(|kind| index.get(kind)));
            (
                stage.rolls,
                stage.blasts,
                stage.bus,
                stage.gift,
                eaten,
                dice,
            )
        };
        assert!(states.into_iter().map(key).is_sorted_by(|a, b| a < b));
    }
}
