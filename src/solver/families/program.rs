//! A family laid out for sweeping in either direction, and the arithmetic on four totals.

use std::array::from_fn;
use std::ops::Range;

use crate::turn::{Entrance, Family, Part, Piece, Run, Step, widen};

pub(super) const LANES: usize = 4;

/// A number for each of four neighbouring totals.
pub(super) type Quad = [f64; LANES];

#[inline(always)]
pub(super) fn load(cells: &[f64], start: usize) -> Quad {
    let four = &cells[start..start + LANES];
    from_fn(|lane| four[lane])
}

#[inline(always)]
pub(super) fn store(cells: &mut [f64], start: usize, quad: Quad) {
    cells[start..start + LANES].copy_from_slice(&quad);
}

#[inline(always)]
pub(super) fn plus_share(sum: Quad, share: f64, term: Quad) -> Quad {
    from_fn(|lane| sum[lane] + share * term[lane])
}

#[inline(always)]
pub(super) fn add_share(cells: &mut [f64], start: usize, share: f64, term: Quad) {
    store(cells, start, plus_share(load(cells, start), share, term));
}

/// Neither is ever NaN, so this can be one instruction.
#[inline(always)]
pub(super) fn larger(one: Quad, other: Quad) -> Quad {
    from_fn(|lane| {
        if one[lane] > other[lane] {
            one[lane]
        } else {
            other[lane]
        }
    })
}

/// An edge of a run, with where it leads in the cells of its family.
pub(super) struct Link<'a> {
    first_cell: usize,
    stride: usize,
    places: &'a [u32],
    /// Those of a throw.
    pub(super) chance: f64,
    pub(super) gain: isize,
}

impl<'a> Link<'a> {
    /// `family` is the one that it leads to, and has `stride` cells for each node.
    #[inline]
    pub(super) fn new(
        part: &'a Part,
        run: &Run,
        edge: usize,
        family: &Family,
        stride: usize,
    ) -> Self {
        let layout = &part.layout;
        let lead = &layout.edges(run)[edge];
        let outcome = match run.step {
            Step::Throw { throw, .. } => Some(layout.throws[throw as usize].outcomes[edge]),
            _ => None,
        };
        Self {
            first_cell: family.place_of(layout.pages[lead.page as usize].first_node as usize)
                * stride,
            stride,
            places: layout.places(run, lead),
            chance: outcome.map_or(1.0, |outcome| outcome.chance),
            gain: outcome.map_or(0, |outcome| outcome.gain as isize),
        }
    }

    /// The run of an entrance to a family, and its link.
    #[inline]
    pub(super) fn of_entrance(
        part: &'a Part,
        entrance: Entrance,
        family: &Family,
        stride: usize,
    ) -> (&'a Run, Self) {
        let run = &part.layout.runs[entrance.run as usize];
        (
            run,
            Self::new(part, run, entrance.edge as usize, family, stride),
        )
    }

    /// The first cell of the node that it leads to, from the one at this place of its run.
    #[inline(always)]
    pub(super) fn cell(&self, place: usize) -> usize {
        self.first_cell + self.places[place] as usize * self.stride
    }
}

pub(super) struct Program<'a> {
    pub(super) part: &'a Part,
    pub(super) family: &'a Family,
    /// The totals that are swept.
    pub(super) width: usize,
    /// The cells of a node: those, and a vector of zeros for whatever reads or writes past them.
    pub(super) stride: usize,
    pub(super) by_size: Vec<Vec<Piece>>,
    first_run: usize,
    /// By run: those of `links` that are its own.
    links_by_run: Vec<Range<usize>>,
    /// The edges that stay in the family, other than to throw again. None of them loses brains.
    links: Vec<Link<'a>>,
}

/// A piece, with all that it takes to sweep it.
pub(super) struct Job<'a> {
    pub(super) run: &'a Run,
    pub(super) links: &'a [Link<'a>],
    /// Those of its nodes, in their run.
    pub(super) places: Range<usize>,
    /// The place of the run's first node in its family and, for a throw, among the family's throws.
    pub(super) first_node: usize,
    pub(super) first_throw: usize,
}

impl<'a> Program<'a> {
    pub(super) fn new(part: &'a Part, number: usize, width: usize) -> Self {
        let family = &part.families[number];
        let stride = width + LANES;
        let mut links = Vec::new();
        let mut links_by_run = Vec::new();
        for run in &part.layout.runs[part.runs_of(number)] {
            let first = links.len();
            for (edge, lead) in part.layout.edges(run).iter().enumerate() {
                let is_again =
                    matches!(run.step, Step::Throw { again, .. } if again as usize == edge);
                if part.family_of(lead.page) == Some(number) && !is_again {
                    links.push(Link::new(part, run, edge, family, stride));
                }
            }
            // A sweep stops at the first that gains so much as to lead past the totals.
            links[first..].sort_by_key(|link| link.gain);
            links_by_run.push(first..links.len());
        }
        let by_size = part.pieces_by_size(family);
        Self {
            part,
            family,
            width,
            stride,
            by_size,
            first_run: part.runs_of(number).start,
            links_by_run,
            links,
        }
    }

    /// For the four totals from `first_total`.
    #[inline(always)]
    pub(super) fn job(&'a self, piece: &Piece, first_total: usize) -> Job<'a> {
        let run = &self.part.layout.runs[piece.run as usize];
        let mut links = &self.links[self.links_by_run[piece.run as usize - self.first_run].clone()];
        while let [rest @ .., last] = links
            && first_total + last.gain as usize >= self.width
        {
            links = rest;
        }
        let nodes = widen(&piece.nodes);
        let first = run.nodes.start as usize;
        Job {
            run,
            links,
            places: nodes.start - first..nodes.end - first,
            first_node: self.family.place_of(first),
            first_throw: self.part.first_throw(piece.run),
        }
    }

    /// The first cell of each hand that a refill can lead to.
    pub(super) fn refilled_hands(&self) -> impl Iterator<Item = usize> {
        let nodes = self
            .by_size
            .iter()
            .take(1)
            .flatten()
            .flat_map(|piece| widen(&piece.nodes));
        nodes
            .filter(|node| self.family.hands.contains(node))
            .map(|node| self.family.place_of(node) * self.stride)
    }
}
