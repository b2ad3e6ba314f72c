//! The memory of the rows. It comes in *slabs* of one size, so a slab that one row gives up suits any other, and a pass
//! takes no more than its rows hold at one time.

use std::sync::Mutex;

use super::vector::Chunk;
use crate::parallel::lock;

/// The vectors in a slab. They fill one page of memory.
const VECTORS_A_SLAB: usize = 32;

type Slab = Box<[Chunk; VECTORS_A_SLAB]>;

/// The slabs that no row holds. The last that was given back is handed out first, since the processor's cache may
/// still have it.
#[derive(Default)]
pub(crate) struct SpareSlabs(Mutex<Vec<Slab>>);

/// A list of vectors that lies in slabs. Its next vectors are written in place before it is known whether they will be
/// kept.
#[derive(Default)]
pub(super) struct SlabList {
    slabs: Vec<Slab>,
    pub(super) kept: usize,
}

/// The vectors of a [`SlabList`], for reading.
#[derive(Clone, Copy)]
pub(crate) struct Vectors<'a>(&'a [Slab]);

/// The vectors of a [`SlabList`], for writing.
pub(crate) struct VectorsMut<'a>(&'a mut [Slab]);

impl SpareSlabs {
    pub(super) fn bytes(&self) -> usize {
        bytes_of(&lock(&self.0))
    }
}

impl SlabList {
    /// Makes room for so many more vectors. The room holds whatever was there before.
    #[inline(always)]
    pub(super) fn make_room(&mut self, count: usize, spare: &SpareSlabs) {
        while self.slabs.len() * VECTORS_A_SLAB < self.kept + count {
            self.add_slab(spare);
        }
    }

    #[inline(never)]
    fn add_slab(&mut self, spare: &SpareSlabs) {
        let used_before = lock(&spare.0).pop();
        self.slabs.push(used_before.unwrap_or_default());
    }

    /// Empties the list, and gives its slabs back.
    pub(super) fn clear(&mut self, spare: &SpareSlabs) {
        self.kept = 0;
        if !self.slabs.is_empty() {
            lock(&spare.0).extend(self.slabs.drain(..).rev());
        }
    }

    #[inline(always)]
    pub(super) fn vectors(&self) -> Vectors<'_> {
        Vectors(&self.slabs)
    }

    #[inline(always)]
    pub(super) fn vectors_mut(&mut self) -> VectorsMut<'_> {
        VectorsMut(&mut self.slabs)
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.slabs)
    }
}

impl<'a> Vectors<'a> {
    #[inline(always)]
    pub(super) fn at(self, index: usize) -> &'a Chunk {
        &self.0[index / VECTORS_A_SLAB][index % VECTORS_A_SLAB]
    }

    #[inline(always)]
    pub(super) fn get(self, index: usize) -> Option<&'a Chunk> {
        Some(&self.0.get(index / VECTORS_A_SLAB)?[index % VECTORS_A_SLAB])
    }
}

impl<'a> VectorsMut<'a> {
    #[inline(always)]
    pub(super) fn at(&mut self, index: usize) -> &mut Chunk {
        VectorsMut(self.0).into_vector(index)
    }

    #[inline(always)]
    pub(super) fn into_vector(self, index: usize) -> &'a mut Chunk {
        &mut self.0[index / VECTORS_A_SLAB][index % VECTORS_A_SLAB]
    }
}

fn bytes_of(slabs: &Vec<Slab>) -> usize {
    slabs.capacity() * size_of::<Slab>() + slabs.len() * VECTORS_A_SLAB * size_of::<Chunk>()
}
