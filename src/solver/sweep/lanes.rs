//! Arithmetic on several problems at once, in the widest vectors that the processor has.
//!
//! Nothing here fuses a multiply with an add, so every processor computes the same bits.

use std::marker::PhantomData;

use fearless_simd::prelude::*;

/// A number for each of 2, 4 or 8 problems, as it lies in memory.
pub(super) type Lanes<const N: usize> = [f64; N];

/// The same in registers.
pub(super) trait Vector<S: Simd>: SimdFloat<S, Element = f64> {}

impl<S: Simd, V: SimdFloat<S, Element = f64>> Vector<S> for V {}

/// Makes vectors of type `V` with the instructions `S`.
#[derive(Clone, Copy)]
pub(super) struct VectorUnit<S, V>(pub(super) S, pub(super) PhantomData<V>);

/// Runs `$work` with `$unit` set to the best [`VectorUnit`] for `$lanes` lanes. Whatever it calls with
/// that unit must be `#[inline(always)]`, or it is compiled without those instructions.
macro_rules! with_unit {
    ($instructions:expr, $lanes:expr, $unit:ident => $work:expr) => {{
        use fearless_simd::{dispatch, f64x2, f64x4, f64x8};
        use std::marker::PhantomData;
        use $crate::solver::sweep::lanes::VectorUnit;
        dispatch!($instructions, simd => {
            if const { $lanes == 2 } {
                let $unit = VectorUnit::<_, f64x2<_>>(simd, PhantomData);
                $work
            } else if const { $lanes == 4 } {
                let $unit = VectorUnit::<_, f64x4<_>>(simd, PhantomData);
                $work
            } else {
                let $unit = VectorUnit::<_, f64x8<_>>(simd, PhantomData);
                $work
            }
        })
    }};
}
pub(super) use with_unit;

impl<S: Simd, V: Vector<S>> VectorUnit<S, V> {
    #[inline(always)]
    pub(super) fn all(self, value: f64) -> V {
        V::splat(self.0, value)
    }

    #[inline(always)]
    pub(super) fn load(self, lanes: &[f64]) -> V {
        V::from_slice(self.0, lanes)
    }

    #[inline(always)]
    pub(super) fn add_to(self, lanes: &mut [f64], term: V) {
        (self.load(lanes) + term).store_slice(lanes);
    }

    /// Reads the lanes, and leaves zeros.
    #[inline(always)]
    pub(super) fn take(self, lanes: &mut [f64]) -> V {
        let held = self.load(lanes);
        self.all(0.0).store_slice(lanes);
        held
    }

    /// A bit for each lane in which `a` is the greater.
    #[inline(always)]
    pub(super) fn greater(self, a: V, b: V) -> u8 {
        a.simd_gt(b).to_bitmask() as u8
    }

    /// The lanes whose bit is set, and zero in the others.
    #[inline(always)]
    pub(super) fn keep(self, mask: u8, lanes: V) -> V {
        V::Mask::from_bitmask(self.0, mask.into()).select(lanes, self.all(0.0))
    }

    /// [`to_beat`] in every lane.
    #[inline(always)]
    pub(super) fn to_beat(self, value: V) -> V {
        value + value.abs() * self.all(MARGIN)
    }
}

pub(super) const MARGIN: f64 = 4.0 * f64::EPSILON;

/// What an action must exceed to beat one worth `value`. Less is rounding, and the earlier action
/// keeps the tie. The margin is relative, so a chance of 1e-200 still beats none.
pub(crate) fn to_beat(value: f64) -> f64 {
    value + value.abs() * MARGIN
}

/// Memory for any number of lanes, aligned to the cache's lines.
#[derive(Default)]
pub(super) struct Buffer(Vec<f64>);

impl Buffer {
    /// `len` entries, holding whatever was there before.
    pub(super) fn lanes<const N: usize>(&mut self, len: usize) -> &mut [Lanes<N>] {
        const LINE: usize = 64;
        if self.0.len() < len * N + LINE / 8 {
            // Fresh zeroed pages cost nothing until they are touched, as growing would do.
            self.0 = Vec::new();
            self.0 = vec![0.0; len * N + LINE / 8];
        }
        let skip = self.0.as_ptr().addr().wrapping_neg() % LINE / 8;
        &mut self.0[skip..].as_chunks_mut().0[..len]
    }
}
