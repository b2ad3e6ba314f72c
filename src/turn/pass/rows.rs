//! What a pass keeps of the rows that are within one roll of its level.

use super::layout::Live;
use super::slabs::{SlabList, SpareSlabs, Vectors, VectorsMut};
use super::stack::Stack;
use super::vector::Chunk;
use crate::turn::Graph;
use crate::turn::graph::groups::Group;

/// The offset of a page that is not kept. It is so far below zero that any look-up with it is out of range.
const ABSENT: i32 = i32::MIN;

/// The live vectors of some pages of one family with one total.
#[derive(Default)]
pub(crate) struct Row {
    /// The row's total, or `None` while the row holds nothing.
    pub(crate) total: Option<usize>,
    /// In a backward pass: the row's largest advantage in each lane.
    pub(crate) largest: Chunk,
    /// By page: what to add to a vector's number to find it in `indexes`.
    offsets: Vec<i32>,
    /// For each vector of a page from its first live one to its last: where it is in `vectors`, if it is live.
    indexes: Stack<u32>,
    vectors: SlabList,
}

/// One page of a row, from some vector on.
pub(crate) struct KeptPage<'a, Vectors> {
    indexes: &'a [u32],
    vectors: Vectors,
}

/// The room for the live vectors of a row's next page.
pub(crate) struct Room<'a> {
    first: usize,
    vectors: VectorsMut<'a>,
}

/// The two sorts of page that a row can hold.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sort {
    Decisions,
    Hands,
}

/// The rows of one family. They lie in a ring for each sort, in which each new total takes the place of one that no
/// roll can lead to any more.
#[derive(Default)]
pub(crate) struct FamilyRows {
    /// The rings, which stay empty until the family has a row.
    rings: [Vec<Row>; 2],
    /// For each sort: how many totals the ring holds.
    totals_held: [u32; 2],
    /// Whether the present pass has made any row of the family.
    pub(crate) has_begun: bool,
}

/// The rows of a pass.
#[derive(Default)]
pub(crate) struct Rows {
    pub(crate) by_family: Vec<FamilyRows>,
    pub(crate) spare: SpareSlabs,
}

impl<'a> KeptPage<'a, Vectors<'a>> {
    /// The live vector that is so many after the first.
    #[inline(always)]
    pub(crate) fn at(&self, further: usize) -> &'a Chunk {
        self.vectors.at(self.indexes[further] as usize)
    }

    /// The vector that is so many after the first, which need not be live. If it is not live, the result means nothing.
    #[inline(always)]
    pub(crate) fn get(&self, further: usize) -> Option<&'a Chunk> {
        self.vectors.get(*self.indexes.get(further)? as usize)
    }
}

impl KeptPage<'_, VectorsMut<'_>> {
    #[inline(always)]
    pub(crate) fn at(&mut self, further: usize) -> &mut Chunk {
        self.vectors.at(self.indexes[further] as usize)
    }
}

impl Room<'_> {
    /// The room for the live vector with this index among the page's.
    #[inline(always)]
    pub(crate) fn at(&mut self, index: usize) -> &mut Chunk {
        self.vectors.at(self.first + index)
    }
}

impl Row {
    /// Makes this an empty row of a total, which can hold so many pages.
    pub(crate) fn begin(&mut self, total: usize, pages: usize, spare: &SpareSlabs) {
        self.vectors.clear(spare);
        self.total = Some(total);
        self.offsets.clear();
        self.offsets.resize(pages, ABSENT);
        self.indexes.kept = 0;
    }

    /// Forgets the row, and gives its memory back.
    pub(crate) fn release(&mut self, spare: &SpareSlabs) {
        self.total = None;
        self.vectors.clear(spare);
    }

    #[inline(always)]
    pub(crate) fn has(&self, page: usize) -> bool {
        self.offsets[page] != ABSENT
    }

    /// The place in `indexes` of one of a page's vectors.
    #[inline(always)]
    fn place_of(&self, page: usize, vector: usize) -> usize {
        vector.wrapping_add_signed(self.offsets[page] as isize)
    }

    /// A page's vectors from a live one on, if the page is kept.
    #[inline(always)]
    pub(crate) fn page(&self, page: usize, from: usize) -> Option<KeptPage<'_, Vectors<'_>>> {
        // An absent page starts far out of range.
        let indexes = self.indexes.items().get(self.place_of(page, from)..)?;
        Some(KeptPage {
            indexes,
            vectors: self.vectors.vectors(),
        })
    }

    /// A kept page's vectors from a live one on, for writing.
    #[inline(always)]
    pub(crate) fn page_mut(&mut self, page: usize, from: usize) -> KeptPage<'_, VectorsMut<'_>> {
        KeptPage {
            indexes: &self.indexes.items()[self.place_of(page, from)..],
            vectors: self.vectors.vectors_mut(),
        }
    }

    /// One live vector of a page that is kept.
    #[inline(always)]
    pub(crate) fn vector_mut(&mut self, page: usize, vector: usize) -> &mut Chunk {
        let index = self.indexes.items()[self.place_of(page, vector)];
        self.vectors.vectors_mut().into_vector(index as usize)
    }

    /// All the live vectors of a page that is kept.
    #[inline(always)]
    pub(crate) fn in_order(&self, page: usize, live: &[Live]) -> impl Iterator<Item = &Chunk> {
        let first = self.indexes.items()[self.place_of(page, live[0].vector())] as usize;
        let vectors = self.vectors.vectors();
        (first..first + live.len()).map(move |index| vectors.at(index))
    }

    /// Room for the live vectors of the next page.
    #[inline(always)]
    pub(crate) fn room(&mut self, live: &[Live], spare: &SpareSlabs) -> Room<'_> {
        self.vectors.make_room(live.len(), spare);
        Room {
            first: self.vectors.kept,
            vectors: self.vectors.vectors_mut(),
        }
    }

    /// Keeps what was written in the [room](Self::room) as this page.
    #[inline(always)]
    pub(crate) fn keep(&mut self, page: usize, live: &[Live]) {
        let first = live[0].vector();
        let span = live[live.len() - 1].vector() + 1 - first;
        self.offsets[page] = self.indexes.kept as i32 - first as i32;
        let indexes = self.indexes.room(span);
        for (live, index) in live.iter().zip(self.vectors.kept..) {
            indexes[live.vector() - first] = index as u32;
        }
        self.indexes.kept += span;
        self.vectors.kept += live.len();
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.vectors.bytes()
            + self.indexes.bytes()
            + size_of_val(&self.offsets[..])
    }
}

impl FamilyRows {
    /// The place of a total in the ring of one sort.
    #[inline(always)]
    pub(super) fn place_of(&self, sort: Sort, total: usize) -> usize {
        (total as u32 % self.totals_held[sort as usize]) as usize
    }

    /// The row with a total, if it holds anything.
    #[inline(always)]
    pub(crate) fn get(&self, sort: Sort, total: usize) -> Option<&Row> {
        if !self.has_begun {
            return None;
        }
        let row = self.rings[sort as usize].get(self.place_of(sort, total))?;
        (row.total == Some(total)).then_some(row)
    }

    /// The row in the place of a total. It may still be the row of another total.
    #[inline(always)]
    pub(crate) fn row_mut(&mut self, sort: Sort, total: usize) -> &mut Row {
        self.at(sort, self.place_of(sort, total))
    }

    #[inline(always)]
    pub(super) fn at(&mut self, sort: Sort, place: usize) -> &mut Row {
        if self.rings[sort as usize].len() <= place {
            self.fill_ring(sort);
        }
        self.has_begun = true;
        &mut self.rings[sort as usize][place]
    }

    #[cold]
    fn fill_ring(&mut self, sort: Sort) {
        let length = self.totals_held[sort as usize] as usize;
        let ring = &mut self.rings[sort as usize];
        ring.reserve_exact(length - ring.len());
        ring.resize_with(length, Row::default);
    }
}

impl Rows {
    /// Empties the rows for a new pass, which holds so many totals of each group more than a roll needs.
    pub(crate) fn reset(&mut self, graph: &Graph, more_totals: impl Fn(&Group) -> usize) {
        self.by_family
            .resize_with(graph.families().len(), FamilyRows::default);
        for (family, rows) in self.by_family.iter_mut().enumerate() {
            if std::mem::take(&mut rows.has_begun) {
                for row in rows.rings.iter_mut().flatten() {
                    row.release(&self.spare);
                }
            }
            let group = graph.group_of(family);
            rows.totals_held = group
                .totals_held
                .map(|held| (held + more_totals(group)) as u32);
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        let rings = self.by_family.iter().flat_map(|rows| &rows.rings);
        let rows: usize = rings.flatten().map(Row::bytes).sum();
        rows + size_of_val(&self.by_family[..]) + self.spare.bytes()
    }
}
