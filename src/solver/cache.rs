//! The one cache: recently used results of any type, up to a size.
//!
//! No lock is held while a result is made. A thread that waits for others takes up their work, which may need the
//! same lock.

use std::any::Any;
use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, MutexGuard};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::CacheKey;
use crate::parallel::lock;

/// What the cache of an advisor may hold.
pub(crate) const CACHE_BYTES: usize = 48 << 20;
const SHARDS: usize = 64;
/// What one question needs is kept however large it is.
const FEWEST_RESULTS: usize = 4;
/// About what a result takes besides its own lists: its key twice, and its place in a shard.
const ENTRY_BYTES: usize = 320;
/// A last round is smaller than this, and a swept turn is larger.
const SMALL_BYTES: usize = 2_048;

type AnyResult = Arc<dyn Any + Send + Sync>;

pub(crate) struct Cache {
    /// With no limit it forgets nothing, and keeps no queues.
    most_bytes: Option<usize>,
    /// Threads that ask about different keys seldom want the same lock.
    shards: [Shard; SHARDS],
    /// The small results and the large. They queue apart, so that a few large ones cannot push out thousands of
    /// small ones, each of which took as long to make.
    queues: Mutex<[Queue; 2]>,
}

/// No two shards share a line of the processor's cache.
#[derive(Default)]
#[repr(align(64))]
struct Shard(Mutex<FxHashMap<CacheKey, Entry>>);

struct Entry {
    result: AnyResult,
    /// Since it last joined its queue.
    was_used: bool,
}

#[derive(Default)]
struct Queue {
    /// Each with its result's size, the oldest first.
    keys: VecDeque<(CacheKey, usize)>,
    bytes: usize,
}

impl Cache {
    pub(super) fn new(most_bytes: Option<usize>) -> Self {
        let shards = std::array::from_fn(|_| Shard::default());
        Self {
            most_bytes,
            shards,
            queues: Mutex::default(),
        }
    }

    #[inline]
    pub(crate) fn get<V: Any + Send + Sync>(&self, key: &CacheKey) -> Option<Arc<V>> {
        let mut shard = self.shard(key);
        let entry = shard.get_mut(key)?;
        entry.was_used = true;
        entry.result.clone().downcast().ok()
    }

    /// The result for the key, which `make` returns with its size if it is not held. Two threads may both make it.
    #[inline]
    pub(crate) fn get_or<V: Any + Send + Sync, E>(
        &self,
        key: &CacheKey,
        make: impl FnOnce() -> Result<(V, usize), E>,
    ) -> Result<Arc<V>, E> {
        if let Some(result) = self.get(key) {
            return Ok(result);
        }
        let (result, bytes) = make()?;
        let result = Arc::new(result);
        self.insert(vec![(key.clone(), result.clone(), bytes)]);
        Ok(result)
    }

    /// Keeps some results, each with its size, in place of any that have their keys.
    pub(crate) fn insert(&self, results: Vec<(CacheKey, AnyResult, usize)>) {
        let queues = &mut *lock(&self.queues);
        if let Some(most_bytes) = self.most_bytes {
            let needed: usize = results.iter().map(|(.., bytes)| ENTRY_BYTES + bytes).sum();
            self.shrink_to(most_bytes.saturating_sub(needed), queues);
        }
        for (key, result, bytes) in results {
            let entry = Entry {
                result,
                was_used: false,
            };
            let is_new = self.shard(&key).insert(key.clone(), entry).is_none();
            if is_new && self.most_bytes.is_some() {
                let queue = &mut queues[usize::from(bytes > SMALL_BYTES)];
                queue.keys.push_back((key, ENTRY_BYTES + bytes));
                queue.bytes += ENTRY_BYTES + bytes;
            }
        }
    }

    /// At least what it holds.
    pub(super) fn bytes(&self) -> usize {
        self.shards
            .iter()
            .map(|shard| lock(&shard.0).len() * ENTRY_BYTES)
            .sum()
    }

    pub(super) fn remove(&self, key: &CacheKey) {
        self.shard(key).remove(key);
    }

    /// Shows `visit` every result of one type.
    pub(super) fn for_each<V: Any>(&self, mut visit: impl FnMut(&CacheKey, &V)) {
        for shard in &self.shards {
            for (key, entry) in lock(&shard.0).iter() {
                entry
                    .result
                    .downcast_ref()
                    .inspect(|result| visit(key, result));
            }
        }
    }

    #[inline]
    fn shard(&self, key: &CacheKey) -> MutexGuard<'_, FxHashMap<CacheKey, Entry>> {
        // The map within a shard goes by the lowest and the highest bits.
        let hash = FxBuildHasher.hash_one(key) >> 16;
        lock(&self.shards[hash as usize % SHARDS].0)
    }

    /// Drops the oldest results of whichever queue is the larger. One that has been used goes to the back instead,
    /// and so does one that is held elsewhere, since dropping it would free nothing.
    fn shrink_to(&self, bytes: usize, [small, large]: &mut [Queue; 2]) {
        let mut held_elsewhere = 0;
        while small.bytes + large.bytes > bytes {
            let queue = if small.bytes > large.bytes {
                &mut *small
            } else {
                &mut *large
            };
            if queue.keys.len() < FEWEST_RESULTS.max(held_elsewhere + 1) {
                return;
            }
            let Some((key, size)) = queue.keys.pop_front() else {
                return;
            };
            let mut shard = self.shard(&key);
            match shard.get_mut(&key) {
                Some(entry) if Arc::strong_count(&entry.result) > 1 => held_elsewhere += 1,
                Some(entry) if entry.was_used => entry.was_used = false,
                _ => {
                    shard.remove(&key);
                    queue.bytes -= size;
                    continue;
                }
            }
            queue.keys.push_back((key, size));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::OpenTurn;

    fn key(seat: usize) -> CacheKey {
        let scores = Default::default();
        CacheKey::SecondsAhead(OpenTurn { seat, scores }, Default::default())
    }

    fn make(cache: &Cache, number: usize, bytes: usize) -> Arc<usize> {
        cache
            .get_or(&key(number), || Ok::<_, ()>((number, bytes)))
            .unwrap()
    }

    fn holds(cache: &Cache, number: usize) -> bool {
        cache.get::<usize>(&key(number)).is_some()
    }

    #[test]
    fn a_result_that_is_held_elsewhere_is_not_dropped() {
        let cache = Cache::new(Some(3 * ENTRY_BYTES));
        let held: Vec<_> = (0..5).map(|number| make(&cache, number, 0)).collect();
        (5..20).for_each(|number| drop(make(&cache, number, 0)));
        assert!(held.iter().all(|number| holds(&cache, **number)));
        assert!(!holds(&cache, 18));
    }

    #[test]
    fn the_oldest_unused_result_makes_room_for_a_new_one() {
        let cache = Cache::new(Some(4 * ENTRY_BYTES));
        for number in [1, 2, 3, 4, 1, 5] {
            make(&cache, number, 0);
        }
        assert_eq!(
            [1, 2, 3, 4, 5].map(|number| holds(&cache, number)),
            [true, false, true, true, true]
        );
    }

    #[test]
    fn large_results_do_not_push_out_a_few_small_ones() {
        let cache = Cache::new(Some(100_000));
        (0..50).for_each(|number| drop(make(&cache, number, 0)));
        (50..100).for_each(|number| drop(make(&cache, number, 10_000)));
        assert!((0..50).all(|number| holds(&cache, number)));
        assert!(!holds(&cache, 50));
    }
}
