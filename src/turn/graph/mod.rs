//! Everything that can happen in a turn under one set of rules.
//!
//! The graph holds no totals: an edge carries its gain. A pass visits each [family](families) once for each total,
//! which is a *row*, and each of that family's [pages] with a vector of [cups].

pub(crate) mod cups;
mod explore;
pub(crate) mod families;
mod find_families;
pub(crate) mod groups;
mod live;
mod order;
pub(crate) mod pages;
mod site;

use std::ops::Range;
use std::sync::Arc;

use cups::Cups;
use explore::{PageRole, Pages};
use families::Family;
use groups::Group;
use live::Liveness;
pub(crate) use live::{ANY_TOTAL, LiveKeys};
use order::Families;
use pages::{Page, Section, ThrowPage};
pub(crate) use site::{PackedSite, Site};

use super::{Action, Bus, Counts, State, Unplayable};
use crate::rules::Rules;

/// With more nodes, a sweep takes milliseconds. The base game has 22,000, and `horde` 3.6 million. The limit between
/// them is chosen by judgement.
const NODES_OF_A_LARGE_GRAPH: usize = 400_000;

/// The graph of a turn under one set of rules.
pub(crate) struct Graph {
    pub(crate) rules: Arc<Rules>,
    pub(crate) cups: Cups,
    pages: Pages,
    families: Families,
    liveness: Liveness,
    /// The most brains that one roll gains.
    pub(crate) most_gain: usize,
    /// The most that a total can fall in the rest of a turn.
    pub(crate) most_loss: usize,
    /// The smallest chance that a roll busts.
    pub(crate) least_risk: f64,
    /// A total from which nobody can roll on, where turns are short enough to have one.
    pub(crate) last_horizon: Option<usize>,
    /// How many pairs of a page and a cup there are in all the families, if every cup were live.
    pub(crate) nodes: usize,
}

impl Graph {
    /// Builds the graph. `report` is told about what share is built, and an error that it returns stops the work.
    pub(super) fn new<E: From<Unplayable>>(
        rules: &Rules,
        report: &mut dyn FnMut(f64) -> Result<(), E>,
    ) -> Result<Self, E> {
        let cups = Cups::new(rules);
        let mut pages = Pages::explore(rules, &cups, report)?;
        let families = Families::new(rules, &cups, &mut pages);
        let liveness = Liveness::new(&cups, &pages, &families);
        let mut graph = Self {
            rules: Arc::new(rules.clone()),
            last_horizon: liveness.last_horizon,
            cups,
            pages,
            families,
            liveness,
            most_gain: 0,
            most_loss: rules.most_at_risk(),
            least_risk: 1.0,
            nodes: 0,
        };

        let mut most_gain = 0;
        let mut least_risk = 1.0_f64;
        for group in graph.groups() {
            let gains = group.gains.iter().flat_map(|gains| &gains.by_gain);
            most_gain = gains.fold(most_gain, |most, &(gain, _)| most.max(gain));
            for (number, _) in graph.possible_throws(group) {
                least_risk = least_risk.min(group.gains[group.throws[number].1].bust);
            }
        }
        graph.most_gain = most_gain as usize;
        graph.least_risk = least_risk;
        graph.nodes = graph.count_nodes();
        Ok(graph)
    }

    /// The families, each after all those that it leads to. So the start of the turn is in the last.
    #[inline]
    pub(crate) fn families(&self) -> &[Family] {
        &self.families.families
    }

    /// The groups, in the order of their families.
    #[inline]
    pub(crate) fn groups(&self) -> &[Group] {
        &self.families.groups
    }

    /// The families, in runs whose members do not lead to each other.
    pub(crate) fn waves(&self) -> &[Range<usize>] {
        &self.families.waves
    }

    #[inline]
    pub(crate) fn sections(&self) -> &[Section] {
        &self.pages.sections
    }

    #[inline]
    pub(crate) fn group_of(&self, family: usize) -> &Group {
        &self.groups()[self.families()[family].group]
    }

    #[inline]
    pub(crate) fn section_of(&self, family: usize) -> &Section {
        &self.sections()[self.group_of(family).section]
    }

    pub(crate) fn most_lag(&self) -> usize {
        self.groups()
            .iter()
            .map(|group| group.lag)
            .max()
            .unwrap_or(0)
    }

    /// The ways of rolling that these rules have: the first of [`Action::WAYS_OF_ROLLING`], or both.
    #[inline]
    pub(crate) fn ways_of_rolling(&self) -> &'static [Action] {
        &Action::WAYS_OF_ROLLING[..=usize::from(self.rules.has_bus())]
    }

    /// Whether a roll can set dice aside that show no brain, as the bus does. The total then tells little about the cup.
    pub(crate) fn can_discard_dice(&self) -> bool {
        self.rules.has_bus()
    }

    /// Whether a roll can take a brain from a player who has none, as Run Over does once in a turn. The total is then
    /// *floored* at zero.
    pub(crate) fn can_floor_totals(&self) -> bool {
        self.rules.has_bus()
    }

    /// The lowest total with which nothing that follows a family can be [floored](Self::can_floor_totals).
    #[inline]
    pub(crate) fn lowest_unfloored_total(&self, family: usize) -> usize {
        let group = self.group_of(family);
        let can_be_run_over = matches!(group.stage.bus, Some(Bus::Waiting | Bus::Aboard));
        self.sections()[group.section].most_at_risk + usize::from(can_be_run_over)
    }

    /// Whether a whole turn is too much to value, or to number, for the sake of one question.
    pub(crate) fn is_large(&self) -> bool {
        self.nodes > NODES_OF_A_LARGE_GRAPH
    }

    /// About what the rows of a pass take for each lane. Half the nodes are decisions, and each is held for every total
    /// that one roll can lead to.
    pub(crate) fn row_bytes(&self) -> usize {
        self.nodes / 2 * (self.most_gain + 1) * size_of::<f64>()
    }

    fn count_nodes(&self) -> usize {
        let cups_beside = |dice: &Counts| {
            let outs = self.cups.out_by_cell.iter().flatten();
            outs.filter(|out| out.includes(*dice)).count()
        };
        let cups: Vec<usize> = self.families.on_the_table.iter().map(cups_beside).collect();
        let mut nodes = 0;
        for group in self.groups() {
            let section = &self.sections()[group.section];
            let mut pages_by_feet = vec![0; section.feet.len()];
            let decisions = section.decisions.iter().map(|decision| &decision.page);
            for page in decisions.chain(&section.hands) {
                pages_by_feet[page.feet] += 1;
            }
            for family in &self.families()[group.families.clone()] {
                for (pages, &dice) in pages_by_feet.iter().zip(&family.on_the_table) {
                    nodes += pages * cups[dice as usize];
                }
            }
        }
        nodes
    }

    /// The state before the first roll.
    #[inline]
    pub(crate) fn start(&self) -> Site {
        Site {
            family: self.families().len() - 1,
            decision: 0,
            cell: self.cups.full_cup,
        }
    }

    /// Where a state lies, if the graph has a cell for it. Play need not reach the state, but its dice must be those of
    /// the rules.
    #[inline]
    pub(crate) fn site(&self, state: &State) -> Option<Site> {
        let cups = &self.cups;
        let (section, decision) = self.pages.find(cups, state, PageRole::Decision)?;
        let out = cups.dice - cups.indexed(state.cup);
        let shotguns = out - cups.indexed(state.feet + state.aside);
        let key = (
            section as u32,
            state.stage.blasts,
            cups.cell(shotguns) as u32,
        );
        Some(Site {
            family: *self.families.numbers.get(&key)? as usize,
            decision,
            cell: cups.cell(out),
        })
    }

    /// The state of a live cell.
    #[inline]
    pub(crate) fn state(&self, site: Site) -> State {
        let family = &self.families()[site.family];
        let group = &self.groups()[family.group];
        let mut state = *self.sections()[group.section].decisions[site.decision]
            .page
            .state;
        let out = self.cups.out_by_cell[site.cell].unwrap_or_default();
        let aside = out - family.shotguns - self.cups.indexed(state.feet);
        state.stage = group.stage;
        state.cup -= family.shotguns;
        state.setting_aside(aside)
    }

    /// A group's throws whose dice can be in hand in one of its families, each with its number.
    pub(crate) fn possible_throws(
        &self,
        group: &Group,
    ) -> impl Iterator<Item = (usize, &ThrowPage)> {
        let section = &self.sections()[group.section];
        let families = &self.families()[group.families.clone()];
        let throws = section.throws.iter().enumerate();
        throws.filter(move |(_, throw)| {
            families
                .iter()
                .any(|family| self.has_page(family, &section.hands[throw.hand]))
        })
    }

    /// Whether the dice that a page holds can be in hand beside a family's shotguns, with any total.
    pub(crate) fn has_page(&self, family: &Family, page: &Page) -> bool {
        let (table, set) = self.live_keys_in(family, ANY_TOTAL).of(page);
        self.liveness.sets[set] != 0 && self.cups.can_lack(self.families.on_the_table[table])
    }

    /// What tells the live cups of a family's pages with a total.
    #[inline(always)]
    pub(crate) fn live_keys_in<'a>(&'a self, family: &'a Family, total: usize) -> LiveKeys<'a> {
        LiveKeys {
            on_the_table: &family.on_the_table,
            sets: self.liveness.sets_with(total),
        }
    }

    /// How many values each number of a [key](LiveKeys::of) has.
    pub(crate) fn live_keys(&self) -> (usize, usize) {
        (self.families.on_the_table.len(), self.liveness.sets.len())
    }

    /// The live cells for a [key](LiveKeys::of), in no order.
    pub(crate) fn live_cells(&self, (table, set): (usize, usize)) -> impl Iterator<Item = usize> {
        let on_the_table = self.families.on_the_table[table];
        let asides = self.liveness.sets[set];
        let by_aside = self
            .cups
            .cells_by_size
            .iter()
            .skip(on_the_table.total() as usize);
        let cells = (0..)
            .zip(by_aside)
            .filter(move |(aside, _)| asides >> aside & 1 == 1);
        let cells = cells.flat_map(|(_, cells)| cells.iter().copied());
        cells.filter(move |&cell| {
            self.cups.out_by_cell[cell].is_some_and(|out| out.includes(on_the_table))
        })
    }

    /// By hand and then cell: the chance that the roll which starts with that hand and cup busts, in any family of a
    /// group. It is a small backward pass, from the throws through the draws.
    pub(super) fn bust_chances(&self, group: &Group) -> Vec<f64> {
        let section = &self.sections()[group.section];
        let cells = self.cups.cells();
        let mut chances = vec![0.0; section.hands.len() * cells];
        for (throw, &(_, gains)) in section.throws.iter().zip(&group.throws) {
            chances[throw.hand * cells..][..cells].fill(group.gains[gains].bust);
        }
        for draw in &section.draws {
            for (cell, out) in self.cups.out_by_cell.iter().enumerate() {
                let cup = self.cups.dice - out.unwrap_or(self.cups.dice);
                let mut sum = 0.0;
                for &(index, next) in &draw.indexed {
                    let (kind, stride) = self.cups.strides[index];
                    sum += f64::from(cup.get(kind))
                        * chances.get(next * cells + cell + stride).unwrap_or(&0.0);
                }
                for &(count, next) in &draw.others {
                    sum += count * chances[next * cells + cell];
                }
                chances[draw.hand * cells + cell] =
                    sum / (cup.total() as usize + draw.other_dice).max(1) as f64;
            }
        }
        chances
    }
}
