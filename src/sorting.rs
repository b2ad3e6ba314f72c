//! A stable sort that is compiled once.
//!
//! The standard one is compiled afresh for each type and each closure, at several kilobytes a time, all of which a
//! page must download before its first answer. This one is slower, so it is not for lists as long as a turn's graph.

use std::cmp::Ordering;

pub(crate) trait Arrange<T> {
    /// As [`slice::sort_by`].
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// As [`slice::sort_by_key`].
    fn arrange_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.arrange_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (a, b) in swaps_that_sort(self.len(), &|a, b| compare(&self[a], &self[b])) {
            self.swap(a, b);
        }
    }
}

/// It sorts the places, and then follows each cycle of that permutation.
#[inline(never)]
fn swaps_that_sort(
    length: usize,
    compare: &dyn Fn(usize, usize) -> Ordering,
) -> Vec<(usize, usize)> {
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    let mut swaps = Vec::new();
    for start in 0..length {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start || source == place {
                break;
            }
            swaps.push((place, source));
            place = source;
        }
    }
    swaps
}

#[test]
fn it_sorts_as_the_standard_library_does() {
    for length in 0..40 {
        let mut found: Vec<u32> = (0..length).map(|place| place * 37 % 41).collect();
        let mut expected = found.clone();
        found.arrange_by_key(|number| number % 7);
        expected.sort_by_key(|number| number % 7);
        assert_eq!(found, expected);
    }
}
