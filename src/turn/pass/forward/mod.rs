//! The forward pass: from some starts and a policy, the chance of banking each total.
//!
//! It goes up the levels, and through each from the earliest families of a turn to the latest. What happens in one row
//! is in [`row`].

mod row;

use std::ops::Range;

use fearless_simd::{Level as Instructions, dispatch};

use super::layout::{Layout, Live};
use super::policy::{Actions, Moment, Policy};
use super::rows::{Row, Rows, Sort};
use super::vector::{Chunk, WIDTH};
use crate::turn::graph::pages::Page;
use crate::turn::{Action, Graph, Site};
pub(crate) use row::{ForwardScratch, LOOP_REMAINDER};

/// A chance, the same in every lane, of a player who is committed to a way of rolling.
#[derive(Clone, Copy)]
pub(crate) struct Inflow {
    pub(crate) moment: Moment,
    pub(crate) chance: f64,
    pub(crate) action: Action,
}

impl Inflow {
    /// The forced first roll of a turn.
    pub(crate) fn first_roll(graph: &Graph) -> Self {
        Self::rolling(graph.start(), 0, Action::Roll)
    }

    /// A player who is certain to take a way of rolling.
    pub(crate) fn rolling(site: Site, total: usize, action: Action) -> Self {
        Self {
            moment: Moment { site, total },
            chance: 1.0,
            action,
        }
    }
}

/// A pass with one lane as it stands between two levels, from which any number of other passes can go on.
pub(crate) struct Snapshot {
    pub(crate) level: usize,
    /// The chance that the turn has ended already.
    pub(crate) ended: f64,
    /// Each page that a chance waits at, with that chance and the range of its cups in `cups`.
    pages: Vec<(RowPage, f64, Range<usize>)>,
    /// Each cell and its chance.
    cups: Vec<(u32, f64)>,
}

impl Snapshot {
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.pages[..]) + size_of_val(&self.cups[..])
    }
}

/// What a pass that stops between two levels needs, besides its rows, to go on later.
pub(crate) struct Paused {
    pub(crate) level: usize,
    highest_level: usize,
    banked: Vec<VectorSum>,
    bust: VectorSum,
    rolls: Chunk,
}

/// Where a page is in the rows.
#[derive(Clone, Copy)]
struct RowPage {
    sort: Sort,
    family: usize,
    total: usize,
    page: usize,
}

/// A compensated sum for each number of a vector, which keeps what rounding drops.
#[derive(Clone, Copy, Default)]
struct VectorSum {
    rounded: Chunk,
    dropped: Chunk,
}

/// A forward pass in progress, of up to sixteen turns.
pub(crate) struct Forward<'a> {
    graph: &'a Graph,
    layout: &'a Layout,
    rows: &'a mut Rows,
    scratch: &'a mut ForwardScratch,
    /// The starts that have not been played, in the order of the pass.
    starts: &'a [Inflow],
    /// By family: whether the family is played. Whatever comes to a family that is not played stops.
    is_played: Option<&'a [bool]>,
    /// The level that is played next.
    pub(crate) level: usize,
    /// The highest level that any chance has come to.
    highest_level: usize,
    /// The chance of banking each total so far.
    banked: Vec<VectorSum>,
    bust: VectorSum,
    rolls: Chunk,
}

impl<'a> Forward<'a> {
    /// Begins a pass. `starts` must be in the order in which the pass comes to them.
    pub(crate) fn new(
        graph: &'a Graph,
        layout: &'a Layout,
        (rows, scratch): (&'a mut Rows, &'a mut ForwardScratch),
        starts: &'a [Inflow],
    ) -> Self {
        rows.reset(graph, |_| 0);
        let level_of =
            |start: &Inflow| start.moment.total + graph.group_of(start.moment.site.family).lag;
        let beginning = Paused {
            level: starts.first().map_or(1, level_of),
            highest_level: starts.last().map_or(0, level_of),
            banked: Vec::new(),
            bust: VectorSum::default(),
            rolls: Chunk::default(),
        };
        Self {
            starts,
            ..Self::resumed(graph, layout, (rows, scratch), beginning)
        }
    }

    /// The pass that was [paused](Self::pause) in these rows.
    pub(crate) fn resumed(
        graph: &'a Graph,
        layout: &'a Layout,
        (rows, scratch): (&'a mut Rows, &'a mut ForwardScratch),
        paused: Paused,
    ) -> Self {
        Self {
            graph,
            layout,
            rows,
            scratch,
            starts: &[],
            is_played: None,
            level: paused.level,
            highest_level: paused.highest_level,
            banked: paused.banked,
            bust: paused.bust,
            rolls: paused.rolls,
        }
    }

    /// Stops the pass, to be [resumed](Self::resumed) later. It must be a pass through every family, whose starts have
    /// all been played.
    pub(crate) fn pause(self) -> Paused {
        Paused {
            level: self.level,
            highest_level: self.highest_level,
            banked: self.banked,
            bust: self.bust,
            rolls: self.rolls,
        }
    }

    /// Limits the pass to the families that are marked.
    pub(crate) fn within(self, is_played: &'a [bool]) -> Self {
        Self {
            is_played: Some(is_played),
            ..self
        }
    }

    /// Makes a pass with no starts go on from a snapshot in every lane. The pass must then be played by `actions`. What
    /// had ended before the snapshot is left out.
    pub(crate) fn after(mut self, snapshot: &Snapshot, actions: &[Actions]) -> Self {
        let lanes = self.layout.lanes;
        self.level = snapshot.level;
        for (address, chance, cups) in &snapshot.pages {
            let RowPage {
                sort,
                family,
                total,
                page,
            } = *address;
            let masks = actions[family].row(total).and_then(|row| row.of(page));
            if sort == Sort::Decisions && masks.is_none() {
                let mut stopped = Chunk::default();
                stopped.0[..lanes].fill(*chance);
                self.bank(total, &stopped);
                continue;
            }
            let row = self.row_with(*address, self.rows.by_family[family].place_of(sort, total));
            for &(cell, chance) in &snapshot.cups[cups.clone()] {
                let first = cell as usize * lanes;
                row.vector_mut(page, first / WIDTH).0[first % WIDTH..][..lanes].fill(chance);
            }
        }
        self
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.level > self.highest_level
    }

    /// Plays the next level.
    pub(crate) fn play_level(&mut self, policy: &mut Policy) {
        dispatch!(Instructions::new(), simd => {
            for family in (0..self.graph.families().len()).rev() {
                if let Some(total) = self.level.checked_sub(self.graph.group_of(family).lag)
                    && self.has_arrivals(family, total)
                {
                    row::play(simd, self, family, total, policy);
                }
            }
        });
        self.level += 1;
    }

    #[inline(always)]
    fn has_arrivals(&self, family: usize, total: usize) -> bool {
        let rows = &self.rows.by_family[family];
        rows.get(Sort::Decisions, total).is_some()
            || rows.get(Sort::Hands, total).is_some()
            || self.next_start(family, total).is_some()
    }

    /// For one lane: the chance of banking each total, without the busts.
    pub(crate) fn banked(&self, lane: usize) -> impl ExactSizeIterator<Item = f64> {
        self.banked.iter().map(move |sum| self.of_lane(sum, lane))
    }

    pub(crate) fn bust(&self, lane: usize) -> f64 {
        self.of_lane(&self.bust, lane)
    }

    /// The rolls that the first lane has made, on average.
    pub(crate) fn rolls(&self) -> f64 {
        self.rolls.0.iter().step_by(self.layout.lanes).sum()
    }

    /// For a pass with one lane: the chance that the turn has neither banked nor bust.
    pub(crate) fn still_going(&self) -> f64 {
        let mut going: f64 = self.starts.iter().map(|start| start.chance).sum();
        self.for_each_waiting(|_, _, chunks| {
            going += chunks.flat_map(|chunk| &chunk.0).sum::<f64>()
        });
        going
    }

    /// Copies the chances that wait at later levels. The pass must have one lane, and its starts must all have been
    /// played.
    pub(crate) fn snapshot(&self) -> Snapshot {
        let mut pages = Vec::new();
        let mut cups = Vec::new();
        self.for_each_waiting(|address, live, chunks| {
            let first = cups.len();
            for (live, chunk) in live.iter().zip(chunks) {
                let reached = live.indexes().filter(|&index| chunk.0[index] > 0.0);
                cups.extend(reached.map(|index| ((live.start() + index) as u32, chunk.0[index])));
            }
            let chance = cups[first..].iter().map(|(_, chance)| chance).sum();
            pages.push((address, chance, first..cups.len()));
        });
        let ended = self.bust(0) + self.banked(0).sum::<f64>();
        Snapshot {
            level: self.level,
            ended,
            pages,
            cups,
        }
    }

    /// Shows `visit` each page that a chance has come to in a level that is yet to be played, with its live vectors.
    fn for_each_waiting(
        &self,
        mut visit: impl FnMut(RowPage, &[Live], &mut dyn Iterator<Item = &Chunk>),
    ) {
        for (family, level) in (0..self.graph.families().len())
            .flat_map(|family| (self.level..=self.highest_level).map(move |level| (family, level)))
        {
            let Some(total) = level.checked_sub(self.graph.group_of(family).lag) else {
                continue;
            };
            for sort in [Sort::Decisions, Sort::Hands] {
                let Some(row) = self.rows.by_family[family].get(sort, total) else {
                    continue;
                };
                for page in (0..pages_of(self.graph, sort, family)).filter(|&page| row.has(page)) {
                    let address = RowPage {
                        sort,
                        family,
                        total,
                        page,
                    };
                    let live = address.live(self.graph, self.layout);
                    visit(address, live, &mut row.in_order(page, live));
                }
            }
        }
    }

    fn of_lane(&self, sum: &VectorSum, lane: usize) -> f64 {
        let indexes = (lane..WIDTH).step_by(self.layout.lanes);
        indexes
            .map(|index| sum.rounded.0[index] + sum.dropped.0[index])
            .sum()
    }

    #[inline(always)]
    fn bank(&mut self, total: usize, chance: &Chunk) {
        if self.banked.len() <= total {
            self.banked.resize(total + 1, VectorSum::default());
        }
        self.banked[total].add(chance);
    }

    #[inline(always)]
    fn next_start(&self, family: usize, total: usize) -> Option<Inflow> {
        let start = *self.starts.first()?;
        (start.moment.site.family == family && start.moment.total == total).then_some(start)
    }

    /// The row that holds a page. `place` is the row's in its ring. The page starts as zeros if nothing has come to
    /// it.
    #[inline(always)]
    fn row_with(&mut self, address: RowPage, place: usize) -> &mut Row {
        let RowPage {
            sort,
            family,
            total,
            page,
        } = address;
        let (graph, layout) = (self.graph, self.layout);
        let Rows { by_family, spare } = &mut *self.rows;
        let row = by_family[family].at(sort, place);
        if row.total != Some(total) {
            row.begin(total, pages_of(graph, sort, family), spare);
            self.highest_level = self.highest_level.max(total + graph.group_of(family).lag);
        } else if row.has(page) {
            return row;
        }
        let live = address.live(graph, layout);
        let mut room = row.room(live, spare);
        for index in 0..live.len() {
            *room.at(index) = Chunk::default();
        }
        row.keep(page, live);
        row
    }
}

/// How many pages of one sort a family has.
#[inline(always)]
fn pages_of(graph: &Graph, sort: Sort, family: usize) -> usize {
    let section = graph.section_of(family);
    match sort {
        Sort::Decisions => section.decisions.len(),
        Sort::Hands => section.hands.len(),
    }
}

impl RowPage {
    #[inline(always)]
    fn live<'a>(self, graph: &'a Graph, layout: &'a Layout) -> &'a [Live] {
        let section = graph.section_of(self.family);
        let page: &Page = match self.sort {
            Sort::Decisions => &section.decisions[self.page].page,
            Sort::Hands => &section.hands[self.page],
        };
        layout.live(graph, self.family, self.total).of(page)
    }
}

impl VectorSum {
    #[inline(always)]
    fn add(&mut self, terms: &Chunk) {
        for ((sum, dropped), term) in self
            .rounded
            .0
            .iter_mut()
            .zip(&mut self.dropped.0)
            .zip(&terms.0)
        {
            let rounded = *sum + term;
            *dropped += (*sum - rounded) + term;
            *sum = rounded;
        }
    }
}
