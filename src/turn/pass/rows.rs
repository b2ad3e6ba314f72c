//! What a pass keeps of the rows that are within one roll of its level.

use super::layout::Live;
use super::vector::{Chunk, WIDTH};
use crate::turn::graph::families::Group;

/// In place of where a page is kept: it is not.
const ABSENT: i32 = i32::MIN;

/// The vectors of some pages of one family with one total. Each page has those from its first live one to its last.
#[derive(Default)]
pub(crate) struct Row {
    /// `None` while it holds nothing.
    pub(crate) total: Option<usize>,
    /// Whether a backward pass has found any of its hands better than stopping.
    pub(crate) has_an_advantage: bool,
    /// By page: what to add to a vector's number to find it in `chunks`.
    offsets: Vec<i32>,
    chunks: Vec<Chunk>,
    used: usize,
}

/// The two sorts of page that a row can hold.
#[derive(Clone, Copy)]
pub(crate) enum Sort {
    Decisions,
    Hands,
}

/// The rows of one group. Each total takes the place of the one that no roll can lead to any more.
#[derive(Default)]
pub(crate) struct GroupRows {
    /// By sort, and then by total and family.
    rows: [Vec<Row>; 2],
    totals_held: [u32; 2],
    first_family: usize,
    families: usize,
}

impl Row {
    pub(crate) fn reset(&mut self, total: usize, pages: usize) {
        self.total = Some(total);
        self.offsets.clear();
        self.offsets.resize(pages, ABSENT);
        self.used = 0;
    }

    /// A page's vectors from a live one on, if the page is kept.
    #[inline(always)]
    pub(crate) fn page(&self, page: usize, from: usize) -> Option<&[Chunk]> {
        let offset = Some(self.offsets[page]).filter(|&offset| offset != ABSENT)?;
        self.chunks.get(from.wrapping_add_signed(offset as isize)..)
    }

    #[inline(always)]
    pub(crate) fn page_mut(&mut self, page: usize, from: usize) -> Option<&mut [Chunk]> {
        let offset = Some(self.offsets[page]).filter(|&offset| offset != ABSENT)?;
        self.chunks
            .get_mut(from.wrapping_add_signed(offset as isize)..)
    }

    /// Room for the next page, from its first live vector on. It holds whatever was there before.
    #[inline(always)]
    pub(crate) fn room(&mut self, live: &[Live]) -> &mut [Chunk] {
        let end = self.used + span(live);
        if self.chunks.len() < end {
            self.grow_to(end);
        }
        &mut self.chunks[self.used..end]
    }

    /// Rows take most of a pass's memory, so they grow by less than a list would.
    #[cold]
    fn grow_to(&mut self, length: usize) {
        if self.chunks.capacity() < length {
            self.chunks
                .reserve_exact(length + length / 2 - self.chunks.len());
        }
        self.chunks.resize(length, Chunk::default());
    }

    /// Keeps what was written in the [room](Self::room) as this page.
    #[inline(always)]
    pub(crate) fn keep(&mut self, page: usize, live: &[Live]) {
        self.offsets[page] = self.used as i32 - live[0].vector() as i32;
        self.used += span(live);
    }

    /// The numbers of one cup of a page, if the page is kept and has them.
    pub(crate) fn cup(&self, page: usize, first_number: usize, lanes: usize) -> Option<&[f64]> {
        let chunk = self.page(page, first_number / WIDTH)?.first()?;
        Some(&chunk.0[first_number % WIDTH..][..lanes])
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Chunk>() * self.chunks.capacity() + size_of::<i32>() * self.offsets.capacity()
    }
}

#[inline(always)]
fn span(live: &[Live]) -> usize {
    live[live.len() - 1].vector() + 1 - live[0].vector()
}

impl GroupRows {
    /// Empties the rows for a new pass, which holds so many totals more than a roll needs.
    pub(crate) fn reset(&mut self, group: &Group, more_totals: usize) {
        self.first_family = group.families.start;
        self.families = group.families.len();
        self.totals_held = [group.rises[0] + more_totals, group.rises[1] + more_totals]
            .map(|rise| rise as u32 + 1);
        for (rows, held) in self.rows.iter_mut().zip(self.totals_held) {
            rows.resize_with(held as usize * self.families, Row::default);
            rows.iter_mut().for_each(|row| row.total = None);
        }
    }

    #[inline(always)]
    fn place(&self, sort: Sort, family: usize, total: usize) -> usize {
        let lap = total as u32 % self.totals_held[sort as usize];
        lap as usize * self.families + family - self.first_family
    }

    /// The row of a family with a total, if it holds anything.
    #[inline(always)]
    pub(crate) fn get(&self, sort: Sort, family: usize, total: usize) -> Option<&Row> {
        let row = &self.rows[sort as usize][self.place(sort, family, total)];
        (row.total == Some(total)).then_some(row)
    }

    /// The place of that row, which may still hold another total.
    #[inline(always)]
    pub(crate) fn slot(&mut self, sort: Sort, family: usize, total: usize) -> &mut Row {
        let place = self.place(sort, family, total);
        &mut self.rows[sort as usize][place]
    }

    pub(crate) fn bytes(&self) -> usize {
        self.rows.iter().flatten().map(Row::bytes).sum()
    }
}
