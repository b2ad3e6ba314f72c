//! Which members of a list occur with each of the lowest totals, with a running count to number them by.

use std::ops::Range;

use super::SLOTTED_TOTALS;

#[derive(Debug)]
pub(crate) struct Layers {
    words_per_row: usize,
    bits: Vec<u64>,
    /// How many bits are set before each word, and at the end how many in all.
    before: Vec<u32>,
}

impl Layers {
    /// After those of the totals, the row of the members that occur at all.
    pub(crate) const EVER: usize = SLOTTED_TOTALS;

    /// From each member's totals, a bit each.
    pub(super) fn new(masks: &[u64]) -> Self {
        let words_per_row = masks.len().div_ceil(64);
        let mut bits = vec![0; (Self::EVER + 1) * words_per_row];
        for (word, members) in masks.chunks(64).enumerate() {
            let mut square = [0; 64];
            square[..members.len()].copy_from_slice(members);
            square
                .iter_mut()
                .for_each(|totals| *totals |= u64::from(*totals != 0) << Self::EVER);
            transpose(&mut square);
            for (total, row) in square.into_iter().enumerate().take(Self::EVER + 1) {
                bits[total * words_per_row + word] = row;
            }
        }
        let mut before = vec![0; bits.len() + 1];
        for (index, word) in bits.iter().enumerate() {
            before[index + 1] = before[index] + word.count_ones();
        }
        Self {
            words_per_row,
            bits,
            before,
        }
    }

    /// The members that occur with a total. Past the lowest totals, it is all that occur at all.
    #[inline]
    pub(crate) fn row(&self, total: usize) -> &[u64] {
        &self.bits[total.min(Self::EVER) * self.words_per_row..][..self.words_per_row]
    }

    /// How many pairs of a total and a member come before this total.
    pub(crate) fn before(&self, total: usize) -> usize {
        self.before[total * self.words_per_row] as usize
    }

    /// How many pairs come before this one, total by total.
    #[inline]
    pub(crate) fn rank(&self, total: usize, member: usize) -> usize {
        let word = total.min(Self::EVER) * self.words_per_row + member / 64;
        (self.before[word] + (self.bits[word] & ((1 << (member % 64)) - 1)).count_ones()) as usize
    }
}

/// The members of a row that lie in a range that is not empty, in order.
#[derive(Clone)]
pub(crate) struct Members<'a> {
    row: &'a [u64],
    /// The members still to come among the 64 from `base`.
    bits: u64,
    base: usize,
    end: usize,
}

impl<'a> Members<'a> {
    #[inline(always)]
    pub(crate) fn of(row: &'a [u64], range: &Range<usize>) -> Self {
        let mut members = Self {
            row,
            bits: 0,
            base: range.start & !63,
            end: range.end,
        };
        members.bits = members.word() & (u64::MAX << (range.start % 64));
        members.skip_empty_words();
        members
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.bits == 0
    }

    #[inline(always)]
    fn word(&self) -> u64 {
        self.row[self.base / 64] & (u64::MAX >> (self.base + 64).saturating_sub(self.end))
    }

    #[inline(always)]
    fn skip_empty_words(&mut self) {
        while self.bits == 0 && self.base + 64 < self.end {
            self.base += 64;
            self.bits = self.word();
        }
    }
}

impl Iterator for Members<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let member = (self.bits != 0).then_some(self.base + self.bits.trailing_zeros() as usize)?;
        self.bits &= self.bits - 1;
        self.skip_empty_words();
        Some(member)
    }
}

/// Mirrors a square of bits by swapping ever smaller blocks across its diagonal.
fn transpose(square: &mut [u64; 64]) {
    let mut low_halves = u64::from(u32::MAX);
    for size in [32, 16, 8, 4, 2, 1] {
        for row in (0..64).filter(|row| row & size == 0) {
            let differing = ((square[row] >> size) ^ square[row + size]) & low_halves;
            square[row] ^= differing << size;
            square[row + size] ^= differing;
        }
        low_halves ^= low_halves << (size / 2);
    }
}
