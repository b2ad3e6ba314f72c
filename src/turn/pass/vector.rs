//! Arithmetic on sixteen numbers at once, in the widest vectors that the processor has.
//!
//! Nothing here fuses a multiply with an add, so every processor computes the same bits. Whatever uses a [`Vector`] must
//! be inlined into a `dispatch!`, or it is compiled without those instructions.

use std::ops::{Add, AddAssign, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f64x8, mask64x8};

use crate::turn::graph::cups::CELLS_A_VECTOR;

/// The numbers in a vector: two of the widest registers that processors have, of eight numbers each.
pub(crate) const WIDTH: usize = CELLS_A_VECTOR;

/// A bit for each number of a vector.
pub(crate) type Mask = u16;

/// A vector as it lies in memory.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Chunk(pub(crate) [f64; WIDTH]);

/// A vector in registers, for the instructions `S`.
#[derive(Clone, Copy)]
pub(crate) struct Vector<S: Simd>(f64x8<S>, f64x8<S>);

macro_rules! number_by_number {
    ($($trait:ident $method:ident),*) => {$(
        impl<S: Simd> $trait for Vector<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    )*};
}
number_by_number!(Add add, Sub sub, Mul mul);

impl<S: Simd> AddAssign for Vector<S> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<S: Simd> Mul<f64> for Vector<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl<S: Simd> Vector<S> {
    #[inline(always)]
    pub(crate) fn splat(simd: S, value: f64) -> Self {
        Self(f64x8::splat(simd, value), f64x8::splat(simd, value))
    }

    /// Loads the first [`WIDTH`] numbers of a list.
    #[inline(always)]
    pub(crate) fn load(simd: S, numbers: &[f64]) -> Self {
        let (low, high) = numbers[..WIDTH].split_at(WIDTH / 2);
        Self(f64x8::from_slice(simd, low), f64x8::from_slice(simd, high))
    }

    /// Loads the first [`WIDTH`] numbers of a list, and leaves zeros in their place.
    #[inline(always)]
    pub(crate) fn take(simd: S, numbers: &mut [f64]) -> Self {
        let held = Self::load(simd, numbers);
        Self::splat(simd, 0.0).store(numbers);
        held
    }

    #[inline(always)]
    pub(crate) fn store(self, numbers: &mut [f64]) {
        let (low, high) = numbers[..WIDTH].split_at_mut(WIDTH / 2);
        self.0.store_slice(low);
        self.1.store_slice(high);
    }

    #[inline(always)]
    pub(crate) fn add_to(self, numbers: &mut [f64]) {
        (Self::load(self.0.simd, numbers) + self).store(numbers);
    }

    #[inline(always)]
    pub(crate) fn chunk(self) -> Chunk {
        let mut chunk = Chunk::default();
        self.store(&mut chunk.0);
        chunk
    }

    #[inline(always)]
    pub(crate) fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0), self.1.max(other.1))
    }

    #[inline(always)]
    pub(crate) fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.min(other.1))
    }

    #[inline(always)]
    pub(crate) fn abs(self) -> Self {
        Self(self.0.abs(), self.1.abs())
    }

    /// A bit for each number in which `self` is greater than `other`.
    #[inline(always)]
    pub(crate) fn exceeds(self, other: Self) -> Mask {
        let low = self.0.simd_gt(other.0).to_bitmask();
        let high = self.1.simd_gt(other.1).to_bitmask();
        (low | high << (WIDTH / 2)) as Mask
    }

    #[inline(always)]
    pub(crate) fn has_a_positive(self) -> bool {
        self.exceeds(Self::splat(self.0.simd, 0.0)) != 0
    }

    /// The numbers of `self` where the mask is set, and those of `other` elsewhere.
    #[inline(always)]
    pub(crate) fn or_else(self, mask: Mask, other: Self) -> Self {
        let [low, high] = mask.to_le_bytes();
        let low = mask64x8::from_bitmask(self.0.simd, low.into());
        let high = mask64x8::from_bitmask(self.0.simd, high.into());
        Self(low.select(self.0, other.0), high.select(self.1, other.1))
    }

    /// The numbers of `self` where the mask is set, and zero elsewhere.
    #[inline(always)]
    pub(crate) fn masked(self, mask: Mask) -> Self {
        self.or_else(mask, Self::splat(self.0.simd, 0.0))
    }
}

/// Runs `work` in a function of its own, so that its loops have the registers to themselves.
#[inline(never)]
pub(crate) fn apart<S: Simd, T>(simd: S, work: impl FnOnce() -> T) -> T {
    simd.vectorize(work)
}

/// Memory for vectors that can also be read from any number on, aligned to the lines of the processor's cache.
#[derive(Default)]
pub(crate) struct Buffer(Vec<f64>);

impl Buffer {
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    /// Lends so many aligned numbers. They are zeros at first, and later whatever was left there.
    pub(crate) fn numbers(&mut self, count: usize) -> &mut [f64] {
        /// The bytes of a line of the processor's cache.
        const LINE: usize = align_of::<Chunk>();
        let padded = count + LINE / size_of::<f64>();
        if self.0.len() < padded {
            // Fresh zeroed memory costs nothing until it is touched, and growing the old list would touch it all.
            self.0 = Vec::new();
            self.0 = vec![0.0; padded];
        }
        let skip = self.0.as_ptr().addr().wrapping_neg() % LINE / size_of::<f64>();
        &mut self.0[skip..][..count]
    }
}
