//! How the cups of a page, and the turns that share a pass, fill vectors.
//!
//! Each turn has a *lane*. A cup has one number for each lane, side by side, and the cups follow each other by their
//! cells. So with one lane a vector holds sixteen cups, and with sixteen lanes it holds one. The passes are the same.

use std::sync::OnceLock;

use fearless_simd::Simd;

use super::vector::{Chunk, Mask, Vector, WIDTH};
use crate::turn::bits::set_bits;
use crate::turn::graph::LiveKeys;
use crate::turn::graph::cups::Cups;
use crate::turn::graph::pages::Page;
use crate::turn::{Counts, Graph};

/// The layout of a graph's pages for one number of lanes.
pub(crate) struct Layout {
    /// How many turns share a pass. It is a power of two, up to [`WIDTH`].
    pub(crate) lanes: usize,
    /// How many numbers a page has, rounded up to whole vectors.
    pub(crate) page_length: usize,
    /// For each indexed kind: how many numbers further on a draw of it leads.
    pub(crate) shifts: Vec<usize>,
    /// The chances of a draw, by how many dice of the kinds that are not indexed the cup holds.
    pub(crate) draw_chances: Vec<DrawChances>,
    /// The live vectors for each [key](LiveKeys::of), by the key's second number and then its first. Each list is made
    /// when it is first needed.
    live: Vec<OnceLock<Vec<LiveList>>>,
}

/// The live vectors of a page, once they have been listed.
type LiveList = OnceLock<Box<[Live]>>;

/// A vector of a page that holds live cups.
#[derive(Clone, Copy)]
pub(crate) struct Live {
    /// The index in the page of the vector's first number.
    start: u32,
    /// A bit for each number of the vector that belongs to a live cup.
    pub(crate) mask: Mask,
    /// How many live numbers the page has before this vector.
    before: u32,
}

/// For each vector of a page: the chance of drawing one die of another kind, and then that of drawing each indexed kind.
pub(crate) struct DrawChances {
    chances: Vec<f64>,
    /// How many numbers each chance takes. It is one where a vector holds only one cup, which saves memory.
    width: usize,
    numbers_a_vector: usize,
}

/// The chances of the draws from the cups of one vector.
#[derive(Clone, Copy)]
pub(crate) struct CupChances<'a> {
    chances: &'a [f64],
    width: usize,
}

/// The live vectors of the pages of one family with one total.
#[derive(Clone, Copy)]
pub(crate) struct RowLive<'a> {
    graph: &'a Graph,
    layout: &'a Layout,
    keys: LiveKeys<'a>,
}

impl Live {
    #[inline(always)]
    pub(crate) fn start(self) -> usize {
        self.start as usize
    }

    /// The vector's index among all the vectors of the page.
    #[inline(always)]
    pub(crate) fn vector(self) -> usize {
        self.start() / WIDTH
    }

    /// How many live numbers of a page come before `number`, if that is live itself.
    #[inline]
    pub(crate) fn rank(page: &[Self], number: usize) -> Option<usize> {
        let live = page[Self::index_of(page, number)?];
        let earlier = live.mask & ((1 << (number % WIDTH)) - 1);
        Some((live.before + earlier.count_ones()) as usize)
    }

    /// The index among a page's live vectors of the one that holds `number`, if that is live.
    #[inline]
    pub(crate) fn index_of(page: &[Self], number: usize) -> Option<usize> {
        let index = page.partition_point(|live| live.start() + WIDTH <= number);
        let live = page.get(index)?;
        let bit = 1 << number.checked_sub(live.start())?;
        (live.mask & bit != 0).then_some(index)
    }

    /// How many live numbers a page has.
    #[inline]
    pub(crate) fn count(page: &[Self]) -> usize {
        page.last()
            .map_or(0, |live| live.before + live.mask.count_ones()) as usize
    }

    /// The vector with only the live numbers that `mask` also has.
    #[inline(always)]
    pub(crate) fn only(self, mask: Mask) -> Self {
        Self {
            mask: self.mask & mask,
            ..self
        }
    }

    /// The index in the vector of each live number.
    #[inline(always)]
    pub(crate) fn indexes(self) -> impl Iterator<Item = usize> {
        set_bits(self.mask.into())
    }
}

impl DrawChances {
    fn new(cups: &Cups, lanes: usize, other_dice: u32) -> Self {
        let width = if lanes == WIDTH { 1 } else { WIDTH };
        let chance = |cell: usize, kind: Option<usize>| {
            let out = (*cups.out_by_cell.get(cell)?)?;
            let cup = cups.dice - out;
            // A cup that no turn can come to may lack the cell that a draw would lead to.
            let can_be_drawn = kind.is_none_or(|kind| cups.can_lack(out + Counts::one(kind)));
            let count = kind.map_or(1, |kind| cup.get(kind));
            can_be_drawn.then(|| f64::from(count) / f64::from((cup.total() + other_dice).max(1)))
        };
        let mut chances = Vec::new();
        for first in (0..cups.cells() * lanes).step_by(WIDTH) {
            for kind in [None]
                .into_iter()
                .chain(cups.strides.iter().map(|&(kind, _)| Some(kind)))
            {
                let cells = (first..first + width).map(|number| number / lanes);
                chances.extend(cells.map(|cell| chance(cell, kind).unwrap_or(0.0)));
            }
        }
        Self {
            chances,
            width,
            numbers_a_vector: width * (1 + cups.strides.len()),
        }
    }

    #[inline(always)]
    pub(crate) fn of(&self, live: Live) -> CupChances<'_> {
        CupChances {
            chances: &self.chances[live.vector() * self.numbers_a_vector..],
            width: self.width,
        }
    }
}

impl CupChances<'_> {
    #[inline(always)]
    pub(crate) fn of_one_other_die<S: Simd>(self, simd: S) -> Vector<S> {
        self.at(simd, 0)
    }

    /// The chance of drawing the indexed kind that has this index among the strides.
    #[inline(always)]
    pub(crate) fn of_indexed_kind<S: Simd>(self, simd: S, index: usize) -> Vector<S> {
        self.at(simd, index + 1)
    }

    #[inline(always)]
    fn at<S: Simd>(self, simd: S, index: usize) -> Vector<S> {
        if self.width == 1 {
            Vector::splat(simd, self.chances[index])
        } else {
            Vector::load(simd, &self.chances[index * WIDTH..])
        }
    }
}

impl<'a> RowLive<'a> {
    /// The vectors of a page that hold live cups, in order.
    #[inline(always)]
    pub(crate) fn of(self, page: &Page) -> &'a [Live] {
        let key = self.keys.of(page);
        let known = self.layout.live[key.1]
            .get()
            .and_then(|lists| lists[key.0].get());
        match known {
            Some(live) => live,
            None => self.layout.list_live(self.graph, key),
        }
    }
}

impl Layout {
    pub(crate) fn new(graph: &Graph, lanes: usize) -> Self {
        let cups = &graph.cups;
        let all_draws = graph.sections().iter().flat_map(|section| &section.draws);
        let most_others = all_draws
            .map(|draw| draw.other_dice as u32)
            .max()
            .unwrap_or(0);
        Self {
            lanes,
            page_length: (cups.cells() * lanes).next_multiple_of(WIDTH),
            shifts: cups
                .strides
                .iter()
                .map(|&(_, stride)| stride * lanes)
                .collect(),
            draw_chances: (0..=most_others)
                .map(|others| DrawChances::new(cups, lanes, others))
                .collect(),
            live: vec![OnceLock::new(); graph.live_keys().1],
        }
    }

    /// How many numbers it takes to hold so many pages, with room after the last for a draw to read.
    pub(crate) fn length_of(&self, pages: usize) -> usize {
        pages * self.page_length + self.shifts.iter().max().unwrap_or(&0)
    }

    #[inline(always)]
    pub(crate) fn live<'a>(&'a self, graph: &'a Graph, family: usize, total: usize) -> RowLive<'a> {
        RowLive {
            graph,
            layout: self,
            keys: graph.live_keys_in(&graph.families()[family], total),
        }
    }

    /// Lists the live vectors for a key, by sorting its live cells and gathering those that share a vector.
    #[cold]
    #[inline(never)]
    fn list_live(&self, graph: &Graph, key: (usize, usize)) -> &[Live] {
        let lists = self.live[key.1].get_or_init(|| vec![OnceLock::new(); graph.live_keys().0]);
        lists[key.0].get_or_init(|| {
            let mut firsts: Vec<usize> = graph
                .live_cells(key)
                .map(|cell| cell * self.lanes)
                .collect();
            firsts.sort_unstable();
            let one_cup = Mask::MAX >> (WIDTH - self.lanes);
            let mut so_far = 0;
            let of_one_vector = |firsts: &[usize]| Live {
                before: {
                    so_far += firsts.len();
                    ((so_far - firsts.len()) * self.lanes) as u32
                },
                start: (firsts[0] / WIDTH * WIDTH) as u32,
                mask: firsts
                    .iter()
                    .fold(0, |mask, first| mask | one_cup << (first % WIDTH)),
            };
            firsts
                .chunk_by(|a, b| a / WIDTH == b / WIDTH)
                .map(of_one_vector)
                .collect()
        })
    }

    /// Combines all the numbers of each lane with `join`, and puts the result in every number of that lane.
    #[inline(always)]
    pub(crate) fn by_lane(&self, mut chunk: Chunk, join: impl Fn(f64, f64) -> f64) -> Chunk {
        for index in (self.lanes..WIDTH).rev() {
            chunk.0[index - self.lanes] = join(chunk.0[index - self.lanes], chunk.0[index]);
        }
        for index in self.lanes..WIDTH {
            chunk.0[index] = chunk.0[index - self.lanes];
        }
        chunk
    }
}
