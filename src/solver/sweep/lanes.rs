//! Arithmetic on several problems at once, in the widest vectors that the processor has.
//!
//! Nothing here fuses a multiply with an add, so every processor computes the same bits.

use std::marker::PhantomData;
use std::ops::{Add, AddAssign, Mul, Sub};

use fearless_simd::prelude::*;

use crate::solver::worth::NEAR_TIE;

/// A number for each of 2, 4, 8 or 16 problems, as it lies in memory.
pub(super) type Lanes<const N: usize> = [f64; N];

/// A bit for each lane.
pub(super) type Mask = u16;

/// [`Lanes`] in registers.
pub(super) trait Vector<S>:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + AddAssign
{
    fn all(simd: S, value: f64) -> Self;
    fn load(simd: S, lanes: &[f64]) -> Self;
    fn store(self, lanes: &mut [f64]);
    fn max(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn abs(self) -> Self;
    /// The lanes in which it is the greater.
    fn exceeds(self, other: Self) -> Mask;
    /// Those lanes, and zero in the others.
    fn keep(self, simd: S, mask: Mask) -> Self;
}

/// `K` of the processor's vectors side by side. Loops stand in for `map`, which is not always inlined.
#[derive(Clone, Copy)]
pub(super) struct Registers<V, const K: usize>([V; K]);

/// The lanes of each of several registers.
const WIDEST: usize = 8;

impl<V: Copy, const K: usize> Registers<V, K> {
    #[inline(always)]
    fn each(mut self, change: impl Fn(usize, V) -> V) -> Self {
        // A debug build would make a call for each step of a range.
        let mut register = 0;
        while register < K {
            self.0[register] = change(register, self.0[register]);
            register += 1;
        }
        self
    }
}

macro_rules! lane_by_lane {
    ($($trait:ident $method:ident),*) => {$(
        impl<V: Copy + $trait<Output = V>, const K: usize> $trait for Registers<V, K> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.each(#[inline(always)] |register, own| own.$method(other.0[register]))
            }
        }
    )*};
}
lane_by_lane!(Add add, Sub sub, Mul mul);

impl<V: Copy + Add<Output = V>, const K: usize> AddAssign for Registers<V, K> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<S: Simd, V: SimdFloat<S, Element = f64>, const K: usize> Vector<S> for Registers<V, K> {
    #[inline(always)]
    fn all(simd: S, value: f64) -> Self {
        Self([V::splat(simd, value); K])
    }

    #[inline(always)]
    fn load(simd: S, lanes: &[f64]) -> Self {
        let width = lanes.len() / K;
        Self::all(simd, 0.0).each(
            #[inline(always)]
            |register, _| V::from_slice(simd, &lanes[register * width..][..width]),
        )
    }

    #[inline(always)]
    fn store(self, lanes: &mut [f64]) {
        let width = lanes.len() / K;
        for register in 0..K {
            self.0[register].store_slice(&mut lanes[register * width..][..width]);
        }
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.each(
            #[inline(always)]
            |register, own| own.max(other.0[register]),
        )
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.each(
            #[inline(always)]
            |register, own| own.min(other.0[register]),
        )
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.each(
            #[inline(always)]
            |_, own| own.abs(),
        )
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Mask {
        let mut mask = 0;
        for register in 0..K {
            mask |= (self.0[register].simd_gt(other.0[register]).to_bitmask() as Mask)
                << (WIDEST * register);
        }
        mask
    }

    #[inline(always)]
    fn keep(self, simd: S, mask: Mask) -> Self {
        self.each(
            #[inline(always)]
            |register, own| {
                V::Mask::from_bitmask(simd, u64::from((mask >> (WIDEST * register)) as u8))
                    .select(own, V::splat(simd, 0.0))
            },
        )
    }
}

/// Stands for no vector instructions: each register is a plain number.
#[derive(Clone, Copy)]
pub(super) struct Plain;

pub(super) fn plain_unit<const N: usize>() -> VectorUnit<Plain, Registers<f64, N>> {
    VectorUnit(Plain, PhantomData)
}

impl<const N: usize> Vector<Plain> for Registers<f64, N> {
    fn all(_: Plain, value: f64) -> Self {
        Self([value; N])
    }

    fn load(_: Plain, lanes: &[f64]) -> Self {
        Self([0.0; N]).each(|lane, _| lanes[lane])
    }

    fn store(self, lanes: &mut [f64]) {
        lanes.copy_from_slice(&self.0);
    }

    fn max(self, other: Self) -> Self {
        self.each(|lane, own| own.max(other.0[lane]))
    }

    fn min(self, other: Self) -> Self {
        self.each(|lane, own| own.min(other.0[lane]))
    }

    fn abs(self) -> Self {
        self.each(|_, own| own.abs())
    }

    fn exceeds(self, other: Self) -> Mask {
        (0..N)
            .map(|lane| Mask::from(self.0[lane] > other.0[lane]) << lane)
            .sum()
    }

    fn keep(self, _: Plain, mask: Mask) -> Self {
        self.each(|lane, own| if mask >> lane & 1 == 1 { own } else { 0.0 })
    }
}

/// The bytes that a state's mask takes with so many lanes.
pub(super) const fn mask_bytes(lanes: usize) -> usize {
    lanes.div_ceil(8)
}

#[inline(always)]
pub(super) fn read_mask<const N: usize>(masks: &[u8], state: usize) -> Mask {
    if N > 8 {
        Mask::from_le_bytes(masks.as_chunks().0[state])
    } else {
        masks[state].into()
    }
}

#[inline(always)]
pub(super) fn write_mask<const N: usize>(masks: &mut [u8], state: usize, mask: Mask) {
    if N > 8 {
        masks.as_chunks_mut().0[state] = mask.to_le_bytes()
    } else {
        masks[state] = mask as u8
    }
}

/// Makes vectors of type `V` with the instructions `S`.
#[derive(Clone, Copy)]
pub(super) struct VectorUnit<S, V>(pub(super) S, pub(super) PhantomData<V>);

/// Runs `$work` with `$unit` set to the best [`VectorUnit`] for `$lanes` lanes. Whatever it calls with
/// that unit must be `#[inline(always)]`, or it is compiled without those instructions.
#[cfg(not(debug_assertions))]
macro_rules! with_unit {
    ($instructions:expr, $lanes:expr, $unit:ident => $work:expr) => {{
        use fearless_simd::{dispatch, f64x2, f64x4, f64x8};
        use std::marker::PhantomData;
        use $crate::solver::sweep::lanes::{Registers, VectorUnit};
        dispatch!($instructions, simd => {
            if const { $lanes == 2 } {
                let $unit = VectorUnit::<_, Registers<f64x2<_>, 1>>(simd, PhantomData);
                $work
            } else if const { $lanes == 4 } {
                let $unit = VectorUnit::<_, Registers<f64x4<_>, 1>>(simd, PhantomData);
                $work
            } else if const { $lanes == 8 } {
                let $unit = VectorUnit::<_, Registers<f64x8<_>, 1>>(simd, PhantomData);
                $work
            } else {
                let $unit = VectorUnit::<_, Registers<f64x8<_>, 2>>(simd, PhantomData);
                $work
            }
        })
    }};
}

/// A debug build gains nothing from vectors, and compiling the kernel for each kind would double its time.
#[cfg(debug_assertions)]
macro_rules! with_unit {
    ($instructions:expr, $lanes:expr, $unit:ident => $work:expr) => {{
        _ = $instructions;
        let $unit = $crate::solver::sweep::lanes::plain_unit::<$lanes>();
        $work
    }};
}
pub(super) use with_unit;

impl<S: Copy, V: Vector<S>> VectorUnit<S, V> {
    #[inline(always)]
    pub(super) fn all(self, value: f64) -> V {
        V::all(self.0, value)
    }

    #[inline(always)]
    pub(super) fn load(self, lanes: &[f64]) -> V {
        V::load(self.0, lanes)
    }

    #[inline(always)]
    pub(super) fn add_to(self, lanes: &mut [f64], term: V) {
        (self.load(lanes) + term).store(lanes);
    }

    /// Reads the lanes, and leaves zeros.
    #[inline(always)]
    pub(super) fn take(self, lanes: &mut [f64]) -> V {
        let held = self.load(lanes);
        self.all(0.0).store(lanes);
        held
    }

    #[inline(always)]
    pub(super) fn keep(self, mask: Mask, lanes: V) -> V {
        lanes.keep(self.0, mask)
    }

    /// `chosen` in the mask's lanes, and `otherwise` in the rest.
    #[inline(always)]
    pub(super) fn select(self, mask: Mask, chosen: V, otherwise: V) -> V {
        self.keep(mask, chosen) + self.keep(!mask, otherwise)
    }

    /// [`to_beat`] in every lane.
    #[inline(always)]
    pub(super) fn to_beat(self, value: V) -> V {
        value + value.abs() * self.all(NEAR_TIE)
    }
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
