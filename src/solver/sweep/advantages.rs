//! The advantages of the ways of rolling, as a backward pass leaves them for questions.

use super::scope::Scope;
use crate::turn::graph::ANY_TOTAL;
use crate::turn::pass::layout::Live;
use crate::turn::pass::vector::Chunk;
use crate::turn::{Graph, Site, TurnModel};

/// The advantage of a way of rolling that is not legal, or that a sweep has skipped as no better than stopping. It is
/// finite, so that no arithmetic on it gives a NaN.
pub(super) const WORSE: f64 = -1e300;

/// The advantages of one family with one total, for its live cups alone.
pub(crate) struct AdvantageRow {
    pub(crate) family: usize,
    pub(crate) total: usize,
    /// By decision: where its entries start in `advantages`.
    starts: Vec<u32>,
    /// By decision, live cup and lane: the advantage of rolling, and that of the bus if the rules have one.
    advantages: Vec<f64>,
}

/// The rows that a pass has valued.
pub(crate) struct AdvantageRows {
    has_any_total: bool,
    /// By family: the family's rows, from the highest total down.
    by_family: Vec<Vec<AdvantageRow>>,
}

impl AdvantageRow {
    /// An empty row with room for so many decisions, and so many advantages in all.
    pub(super) fn new(family: usize, total: usize, decisions: usize, numbers: usize) -> Self {
        Self {
            family,
            total,
            starts: Vec::with_capacity(decisions),
            advantages: Vec::with_capacity(numbers),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.starts[..]) + size_of_val(&self.advantages[..])
    }

    pub(super) fn start_decision(&mut self) {
        self.starts.push(self.advantages.len() as u32);
    }

    #[inline(always)]
    pub(super) fn add(&mut self, live: Live, ways: &[Chunk]) {
        for index in live.indexes() {
            for way in ways {
                self.advantages.push(way.0[index]);
            }
        }
    }

    /// The advantage of the first roll in a lane, if this row is that of the turn's start. The start is the first cup of
    /// the first decision.
    pub(crate) fn first_roll(&self, graph: &Graph, lane: usize) -> f64 {
        self.advantages[lane * graph.ways_of_rolling().len()]
    }
}

impl AdvantageRows {
    pub(crate) fn new(scope: &Scope, rows: impl Iterator<Item = AdvantageRow>) -> Self {
        let mut by_family: Vec<Vec<AdvantageRow>> =
            scope.valued.iter().map(|_| Vec::new()).collect();
        for row in rows {
            by_family[row.family].push(row);
        }
        Self {
            has_any_total: scope.has_any_total,
            by_family,
        }
    }

    /// The advantages of a site's page with a total, if they were kept. The pass must have had one lane.
    #[inline]
    pub(crate) fn page<'a>(
        &'a self,
        graph: &'a TurnModel,
        site: Site,
        total: usize,
    ) -> Option<PageAdvantages<'a>> {
        let rows = &self.by_family[site.family];
        let row = rows.get(rows.first()?.total.checked_sub(total)?)?;
        let page = &graph.section_of(site.family).decisions[site.decision].page;
        let live_total = if self.has_any_total { ANY_TOTAL } else { total };
        Some(PageAdvantages {
            live: graph
                .layout(1)
                .live(graph, site.family, live_total)
                .of(page),
            advantages: &row.advantages[row.starts[site.decision] as usize..],
            ways: graph.ways_of_rolling().len(),
        })
    }

    pub(crate) fn bytes(&self) -> usize {
        let rows: usize = self
            .by_family
            .iter()
            .flatten()
            .map(AdvantageRow::bytes)
            .sum();
        size_of_val(&self.by_family[..]) + rows
    }
}

/// The advantages of one page with one total.
#[derive(Clone, Copy)]
pub(crate) struct PageAdvantages<'a> {
    live: &'a [Live],
    /// By live cup, and then by way of rolling.
    advantages: &'a [f64],
    ways: usize,
}

impl PageAdvantages<'_> {
    /// The advantages of rolling and of the bus in one cell. Each is `None` unless the cell is live and that way is
    /// legal there.
    #[inline(always)]
    pub(crate) fn at(self, cell: usize) -> [Option<f64>; 2] {
        let Some(rank) = Live::rank(self.live, cell) else {
            return [None; 2];
        };
        let own = &self.advantages[rank * self.ways..][..self.ways];
        [0, 1].map(|way| {
            own.get(way)
                .copied()
                .filter(|&advantage| advantage != WORSE)
        })
    }
}
