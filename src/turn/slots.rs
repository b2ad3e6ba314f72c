//! The order of states in a table file, and the numbers of its *slots*: the pairs of a total and a state that play reaches.

use std::sync::OnceLock;

use super::graph::{ANY_TOTAL, PackedSite};
use super::reached::{ReachedRow, tier_of, totals_in};
use super::{Graph, Site, State};

/// The totals below this have their decisions numbered, and so can be stored. The value is part of the table format, in
/// `docs/file-format.md`.
pub(crate) const SLOTTED_TOTALS: usize = 56;

/// The order of the states, and their slots. Each is worked out when it is first needed, and a question about a table
/// without decisions needs neither.
#[derive(Default)]
pub(super) struct Slots {
    order: OnceLock<Order>,
    by_tier: [OnceLock<Numbered>; tier_of(SLOTTED_TOTALS) + 1],
}

/// Every state that has a live cell.
struct Order {
    /// The site of each state, in the order of the file.
    sites: Vec<PackedSite>,
    /// By family, decision and cell: the state's index in `sites`.
    numbers: Vec<u32>,
    first_by_family: Vec<usize>,
}

/// The slots of the totals of one tier.
pub(super) struct Numbered {
    words_a_total: usize,
    /// By total and then for each 64 states: which of them play reaches, and how many slots come before those.
    words: Vec<(u64, u32)>,
}

impl State {
    /// The key by which states are sorted in a table file.
    pub(crate) fn file_order(&self) -> impl Ord + use<> {
        let dice = [self.feet, self.cup, self.aside].map(super::Counts::sort_key);
        (self.stage, self.eaten, dice)
    }
}

impl Slots {
    #[inline]
    fn order(&self, graph: &Graph) -> &Order {
        self.order.get_or_init(|| Order::new(graph))
    }

    pub(super) fn sites(&self, graph: &Graph) -> impl ExactSizeIterator<Item = Site> {
        self.order(graph).sites.iter().map(|&site| site.unpacked())
    }

    /// The index of a live cell among the [sites](Self::sites).
    #[inline]
    pub(super) fn number(&self, graph: &Graph, site: Site) -> usize {
        let order = self.order(graph);
        order.numbers[order.index(graph, site)] as usize
    }

    pub(super) fn are_all_numbered(&self) -> bool {
        self.by_tier[tier_of(SLOTTED_TOTALS - 1)].get().is_some()
    }

    /// The slots of a tier that includes this total, which are numbered first if need be. `reached` gives the rows of a
    /// total, by family.
    #[inline]
    pub(super) fn up_to<'a>(
        &self,
        graph: &Graph,
        total: usize,
        reached: impl Fn(usize) -> Vec<ReachedRow<'a>>,
    ) -> &Numbered {
        let tiers = &self.by_tier[tier_of(total)..];
        if let Some(known) = tiers.iter().find_map(OnceLock::get) {
            return known;
        }
        tiers[0].get_or_init(|| {
            let totals = totals_in(tier_of(total)).min(SLOTTED_TOTALS);
            let words_a_total = self.order(graph).sites.len().div_ceil(64);
            let mut words = vec![(0_u64, 0); totals * words_a_total + 1];
            // The highest total comes first, so that one pass serves for all.
            for total in (0..totals).rev() {
                for (family, row) in reached(total).into_iter().enumerate() {
                    for number in row.sites(family).map(|site| self.number(graph, site)) {
                        words[total * words_a_total + number / 64].0 |= 1 << (number % 64);
                    }
                }
            }
            for index in 1..words.len() {
                words[index].1 = words[index - 1].1 + words[index - 1].0.count_ones();
            }
            Numbered {
                words_a_total,
                words,
            }
        })
    }
}

impl Order {
    /// Lists the live cells of every family, sorts them into the order of the file, and notes the number of each.
    fn new(graph: &Graph) -> Self {
        let mut order = Self {
            sites: Vec::new(),
            numbers: Vec::new(),
            first_by_family: Vec::new(),
        };
        let mut by_stage = std::collections::BTreeMap::<_, Vec<usize>>::new();
        let mut cells = 0;
        for family in 0..graph.families().len() {
            by_stage
                .entry(graph.group_of(family).stage)
                .or_default()
                .push(family);
            order.first_by_family.push(cells);
            cells += graph.section_of(family).decisions.len() * graph.cups.cells();
        }

        // The states of one stage are sorted at a time, since their keys are large.
        for families in by_stage.into_values() {
            let first = order.sites.len();
            for family in families {
                for (decision, page) in graph.section_of(family).decisions.iter().enumerate() {
                    let key = graph
                        .live_keys_in(&graph.families()[family], ANY_TOTAL)
                        .of(&page.page);
                    let sites = graph.live_cells(key).map(|cell| {
                        Site {
                            family,
                            decision,
                            cell,
                        }
                        .packed()
                    });
                    order.sites.extend(sites);
                }
            }
            order.sites[first..]
                .sort_by_cached_key(|&site| graph.state(site.unpacked()).file_order());
        }

        order.numbers = vec![0; cells];
        for (number, &site) in order.sites.iter().enumerate() {
            let index = order.index(graph, site.unpacked());
            order.numbers[index] = number as u32;
        }
        order
    }

    #[inline]
    fn index(&self, graph: &Graph, site: Site) -> usize {
        self.first_by_family[site.family] + site.decision * graph.cups.cells() + site.cell
    }
}

impl Numbered {
    /// The slot of a state's [number](Slots::number) with a total, if play reaches the two.
    #[inline]
    pub(super) fn slot(&self, number: usize, total: usize) -> Option<usize> {
        let (word, before) = self.words[total * self.words_a_total + number / 64];
        let earlier = word & ((1 << (number % 64)) - 1);
        (word >> (number % 64) & 1 == 1).then(|| (before + earlier.count_ones()) as usize)
    }

    pub(super) fn below(&self, total: usize) -> usize {
        self.words[total * self.words_a_total].1 as usize
    }
}
