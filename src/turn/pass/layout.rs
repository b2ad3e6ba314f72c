//! How the cups of a page, and the turns that share a pass, fill vectors.
//!
//! Each turn has a *lane*. A cup has one number for each lane, side by side, and the cups follow each other by their
//! cells. So with one lane a vector holds sixteen cups, and with sixteen lanes it holds one. The passes are the same.

use std::sync::OnceLock;

use fearless_simd::Simd;

use super::vector::{Chunk, Mask, Vector, WIDTH};
use crate::turn::Graph;
use crate::turn::graph::families::Family;
use crate::turn::graph::pages::Page;

pub(crate) struct Layout {
    /// A power of two, up to [`WIDTH`].
    pub(crate) lanes: usize,
    /// The numbers of a page, in whole vectors.
    pub(crate) page_length: usize,
    /// For each indexed kind: how far on a draw of it leads, and how many the cup holds.
    pub(crate) draws: Vec<(usize, CupFigures)>,
    /// By the dice of other kinds in the cup: one over the number of all its dice.
    pub(crate) reciprocals: Vec<CupFigures>,
    /// By the two numbers of a [key](Graph::live_key), the second first. Each list is made when it is first needed.
    live: Vec<OnceLock<Vec<OnceLock<Vec<Live>>>>>,
}

/// A vector of a page that holds live cups.
#[derive(Clone, Copy)]
pub(crate) struct Live {
    /// The place of its first number in the page.
    start: u32,
    /// The numbers that are of live cups.
    pub(crate) mask: Mask,
}

/// A figure for each cup. Where a vector holds only one cup, that takes a sixteenth of the memory.
pub(crate) struct CupFigures {
    figures: Vec<f64>,
    is_one_a_vector: bool,
}

impl Live {
    #[inline(always)]
    pub(crate) fn start(self) -> usize {
        self.start as usize
    }

    /// Its number among the vectors of the page.
    #[inline(always)]
    pub(crate) fn vector(self) -> usize {
        self.start() / WIDTH
    }

    /// The place in the vector of each of its live numbers.
    #[inline(always)]
    pub(crate) fn places(self) -> impl Iterator<Item = usize> {
        let mut rest = self.mask;
        std::iter::from_fn(move || {
            let place = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(place)
        })
    }
}

impl CupFigures {
    #[inline(always)]
    pub(crate) fn of<S: Simd>(&self, simd: S, live: Live) -> Vector<S> {
        if self.is_one_a_vector {
            Vector::splat(simd, self.figures[live.vector()])
        } else {
            Vector::load(simd, &self.figures[live.start()..])
        }
    }
}

impl Layout {
    pub(crate) fn new(graph: &Graph, lanes: usize) -> Self {
        let cups = &graph.cups;
        let page_length = (cups.cells() * lanes).next_multiple_of(WIDTH);
        let by_cup = |figure: &dyn Fn(crate::turn::Counts) -> f64| {
            let is_one_a_vector = lanes == WIDTH;
            let places = (0..page_length).step_by(if is_one_a_vector { WIDTH } else { 1 });
            let outs = places.map(|place| *cups.out_by_cell.get(place / lanes).unwrap_or(&None));
            let figures = outs.map(|out| out.map_or(0.0, figure)).collect();
            CupFigures {
                figures,
                is_one_a_vector,
            }
        };

        let mut draws = Vec::new();
        for &(kind, stride) in &cups.strides {
            // A cup that no turn can come to may lack the cell that a draw would lead to.
            let in_the_cup = by_cup(&|out| {
                let can_be_drawn = cups.can_lack(out + crate::turn::Counts::one(kind));
                f64::from(u32::from(can_be_drawn) * (cups.dice - out).get(kind))
            });
            draws.push((stride * lanes, in_the_cup));
        }
        let all_draws = graph.sections().iter().flat_map(|section| &section.draws);
        let most_others = all_draws
            .map(|draw| draw.other_dice as u32)
            .max()
            .unwrap_or(0);
        let reciprocal = |others: u32| {
            by_cup(&|out| 1.0 / f64::from(((cups.dice - out).total() + others).max(1)))
        };
        Self {
            lanes,
            page_length,
            draws,
            reciprocals: (0..=most_others).map(reciprocal).collect(),
            live: vec![OnceLock::new(); graph.live_keys().1],
        }
    }

    /// The numbers that hold so many pages, with room after the last for a draw to read.
    pub(crate) fn length_of(&self, pages: usize) -> usize {
        let furthest_draw = self
            .draws
            .iter()
            .map(|&(shift, _)| shift)
            .max()
            .unwrap_or(0);
        pages * self.page_length + furthest_draw
    }

    /// The vectors of a page that hold live cups with a total, in order.
    #[inline(always)]
    pub(crate) fn live(
        &self,
        graph: &Graph,
        family: &Family,
        page: &Page,
        total: usize,
    ) -> &[Live] {
        let key = graph.live_key(family, page, total);
        let lists = self.live[key.1].get_or_init(|| vec![OnceLock::new(); graph.live_keys().0]);
        lists[key.0].get_or_init(|| self.list_live(graph, key))
    }

    #[cold]
    fn list_live(&self, graph: &Graph, key: (usize, usize)) -> Vec<Live> {
        let mut masks = vec![0; self.page_length / WIDTH];
        let one_cup = Mask::MAX >> (WIDTH - self.lanes);
        for first in graph.live_cells(key).map(|cell| cell * self.lanes) {
            masks[first / WIDTH] |= one_cup << (first % WIDTH);
        }
        let all = (0..)
            .step_by(WIDTH)
            .zip(masks)
            .map(|(start, mask)| Live { start, mask });
        all.filter(|live| live.mask != 0).collect()
    }

    /// Joins the numbers of each lane, and puts the result in place of each.
    #[inline(always)]
    pub(crate) fn by_lane(&self, mut chunk: Chunk, join: impl Fn(f64, f64) -> f64) -> Chunk {
        for place in (self.lanes..WIDTH).rev() {
            chunk.0[place - self.lanes] = join(chunk.0[place - self.lanes], chunk.0[place]);
        }
        for place in self.lanes..WIDTH {
            chunk.0[place] = chunk.0[place - self.lanes];
        }
        chunk
    }
}
