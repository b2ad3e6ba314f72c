//! Which states play reaches with each total.
//!
//! A forward pass finds them, under a policy that takes every way of rolling from each state that is new. It goes only
//! through the families that can come before the one in question, and only as high as its *tier* of totals.

use std::sync::OnceLock;

use super::bits::set_bits;
use super::pass::forward::{Forward, ForwardScratch, Inflow};
use super::pass::layout::Layout;
use super::pass::policy::{Arrival, Moment, Policy};
use super::pass::rows::Rows;
use super::{Graph, Site};
use crate::limits;

/// The first tier has the totals below this, and each further tier twice as many. Most questions have fewer brains than
/// eight.
const FIRST_TIER: usize = 8;
/// How many tiers it takes to cover every total that a question may hold.
pub(super) const TIERS: usize = tier_of(limits::LEAD as usize) + 1;

#[inline]
pub(super) const fn tier_of(total: usize) -> usize {
    (usize::BITS - (total / FIRST_TIER).leading_zeros()) as usize
}

pub(super) const fn totals_in(tier: usize) -> usize {
    FIRST_TIER << tier
}

/// The states that play reaches, by family and then tier. Each tier is worked out when it is first needed.
pub(super) struct Reached(Vec<[OnceLock<ReachedBits>; TIERS]>);

/// A bit for each cell of each decision of a family, total by total.
struct ReachedBits {
    words: Vec<u64>,
    cells: usize,
    words_a_total: usize,
}

/// The states of one family that play reaches with one total.
#[derive(Clone, Copy)]
pub(super) struct ReachedRow<'a> {
    words: &'a [u64],
    cells: usize,
}

impl Reached {
    pub(super) fn new(graph: &Graph) -> Self {
        Self(
            graph
                .families()
                .iter()
                .map(|_| Default::default())
                .collect(),
        )
    }

    pub(super) fn with(
        &self,
        graph: &Graph,
        layout: &Layout,
        family: usize,
        total: usize,
    ) -> ReachedRow<'_> {
        loop {
            match self.0[family][tier_of(total)..]
                .iter()
                .find_map(OnceLock::get)
            {
                Some(bits) => return bits.with(total),
                None => self.find(graph, layout, &leading_to(graph, family), tier_of(total)),
            }
        }
    }

    /// The states that play reaches with a total, for each family.
    pub(super) fn all_with(
        &self,
        graph: &Graph,
        layout: &Layout,
        total: usize,
    ) -> Vec<ReachedRow<'_>> {
        let is_known = |tiers: &[OnceLock<ReachedBits>; TIERS]| {
            tiers[tier_of(total)..]
                .iter()
                .any(|bits| bits.get().is_some())
        };
        if !self.0.iter().all(is_known) {
            self.find(graph, layout, &vec![true; self.0.len()], tier_of(total));
        }
        (0..self.0.len())
            .map(|family| self.with(graph, layout, family, total))
            .collect()
    }

    /// Works a tier out for the marked families. All the families that lead to a marked one must be marked too.
    fn find(&self, graph: &Graph, layout: &Layout, is_marked: &[bool], tier: usize) {
        // A higher total can still fall into the tier.
        let totals = totals_in(tier) + graph.most_loss;
        let unreached = |family: usize| {
            let cells = graph.cups.cells();
            let words_a_total = (graph.section_of(family).decisions.len() * cells).div_ceil(64);
            let words = vec![
                0;
                if is_marked[family] {
                    totals * words_a_total
                } else {
                    0
                }
            ];
            ReachedBits {
                words,
                cells,
                words_a_total,
            }
        };
        let mut found: Vec<ReachedBits> = (0..is_marked.len()).map(unreached).collect();

        // Each new state passes on a whole chance, so that none is ever too small for a float.
        let mut go_on_if_new = |Arrival { moment, .. }| {
            let is_new = moment.total < totals && found[moment.site.family].insert(moment);
            [0.0, f64::from(is_new), f64::from(is_new)]
        };
        let starts = [Inflow::first_roll(graph)];
        let (mut rows, mut scratch) = (Rows::default(), ForwardScratch::default());
        let mut pass =
            Forward::new(graph, layout, (&mut rows, &mut scratch), &starts).within(is_marked);
        while !pass.is_finished() {
            pass.play_level(&mut Policy::Asked(&mut go_on_if_new));
        }
        found[graph.start().family].insert(starts[0].moment);

        for (family, bits) in found
            .into_iter()
            .enumerate()
            .filter(|&(family, _)| is_marked[family])
        {
            self.0[family][tier].get_or_init(|| bits);
        }
    }
}

/// For each family: whether it is `family` or can come before that in a turn.
fn leading_to(graph: &Graph, family: usize) -> Vec<bool> {
    let mut comes_before = vec![false; graph.families().len()];
    comes_before[family] = true;
    for (number, earlier) in graph.families().iter().enumerate().skip(family + 1) {
        comes_before[number] = earlier.successors().any(|next| comes_before[next]);
    }
    comes_before
}

impl ReachedBits {
    /// Marks a moment as reached, and returns whether it was new.
    #[inline]
    fn insert(&mut self, Moment { site, total }: Moment) -> bool {
        let bit = site.decision * self.cells + site.cell;
        let word = &mut self.words[total * self.words_a_total + bit / 64];
        let before = std::mem::replace(word, *word | 1 << (bit % 64));
        before != *word
    }

    fn with(&self, total: usize) -> ReachedRow<'_> {
        ReachedRow {
            words: &self.words[total * self.words_a_total..][..self.words_a_total],
            cells: self.cells,
        }
    }
}

impl ReachedRow<'_> {
    #[inline]
    pub(super) fn has(self, site: Site) -> bool {
        let bit = site.decision * self.cells + site.cell;
        self.words[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// The site of each state of the row. `family` must be the row's own.
    pub(super) fn sites(self, family: usize) -> impl Iterator<Item = Site> {
        let words = self.words.iter().enumerate();
        let bits = words.flat_map(|(index, &word)| set_bits(word).map(move |bit| 64 * index + bit));
        bits.map(move |bit| Site {
            family,
            decision: bit / self.cells,
            cell: bit % self.cells,
        })
    }
}
