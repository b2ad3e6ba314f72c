//! Remembering recently used results of any type, up to a size.

use std::any::Any;
use std::collections::VecDeque;
use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, Mutex};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::parallel::lock;

const SHARDS: usize = 64;
/// What one question needs is kept however large it is.
const FEWEST_RESULTS: usize = 3;

type AnyResult = Arc<dyn Any + Send + Sync>;

pub(super) struct Cache<K> {
    most_bytes: usize,
    /// Threads that ask about different keys seldom want the same lock.
    shards: [Shard<K>; SHARDS],
    /// Each key with its result's size, the oldest first, and the sum of those sizes.
    queue: Mutex<(VecDeque<(K, usize)>, usize)>,
}

/// With each result, whether it was used since it last joined the queue.
/// No two shards share a line of the processor's cache.
#[repr(align(64))]
struct Shard<K>(Mutex<FxHashMap<K, (AnyResult, bool)>>);

impl<K: Hash + Eq + Clone> Cache<K> {
    pub(super) fn new(most_bytes: usize) -> Self {
        Self { most_bytes, shards: std::array::from_fn(|_| Shard(Mutex::default())), queue: Mutex::default() }
    }

    /// The result for the key, which `make` returns with its size if it is not held. Nothing is locked
    /// while it runs, so two threads may both make it.
    #[inline]
    pub(super) fn get_or<V: Any + Send + Sync, E>(
        &self,
        key: &K,
        make: impl FnOnce() -> Result<(V, usize), E>,
    ) -> Result<Arc<V>, E> {
        if let Some(result) = self.get(key) {
            return Ok(result);
        }
        let (result, bytes) = make()?;
        let result = Arc::new(result);
        self.insert(key, result.clone(), bytes);
        Ok(result)
    }

    #[inline]
    pub(super) fn get<V: Any + Send + Sync>(&self, key: &K) -> Option<Arc<V>> {
        let mut shard = lock(&self.shard(key).0);
        let (held, used) = shard.get_mut(key)?;
        *used = true;
        held.clone().downcast().ok()
    }

    #[inline]
    fn shard(&self, key: &K) -> &Shard<K> {
        // The map within a shard goes by the lowest and the highest bits.
        &self.shards[(FxBuildHasher.hash_one(key) >> 16) as usize % SHARDS]
    }

    /// Makes room by dropping the oldest results. One that has been used goes to the back of the queue instead,
    /// and so does one that is held elsewhere, since dropping it would free nothing.
    fn insert(&self, key: &K, result: AnyResult, bytes: usize) {
        let (queue, held_bytes) = &mut *lock(&self.queue);
        let mut in_use = 0;
        while *held_bytes + bytes > self.most_bytes
            && in_use < queue.len()
            && queue.len() >= FEWEST_RESULTS
            && let Some((oldest, its_bytes)) = queue.pop_front()
        {
            let mut shard = lock(&self.shard(&oldest).0);
            if shard.get(&oldest).is_some_and(|(held, _)| Arc::strong_count(held) > 1) {
                in_use += 1;
                queue.push_back((oldest, its_bytes));
            } else if shard.get_mut(&oldest).is_some_and(|(_, used)| std::mem::take(used)) {
                queue.push_back((oldest, its_bytes));
            } else {
                shard.remove(&oldest);
                *held_bytes -= its_bytes;
            }
        }
        if lock(&self.shard(key).0).insert(key.clone(), (result, false)).is_none() {
            queue.push_back((key.clone(), bytes));
            *held_bytes += bytes;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_that_is_held_elsewhere_is_not_dropped() {
        let cache = Cache::new(3);
        let make = |key: u32| cache.get_or(&key, || Ok::<_, ()>((key, 1))).unwrap();
        let held: Vec<Arc<u32>> = (0..5).map(make).collect();
        (5..20).for_each(|key| drop(make(key)));
        assert!(held.iter().all(|key| cache.get::<u32>(key).is_some()));
        assert_eq!(cache.get::<u32>(&18), None);
    }

    #[test]
    fn the_oldest_unused_result_makes_room_for_a_new_one() {
        let (cache, mut made) = (Cache::new(4), Vec::new());
        for key in [1, 2, 3, 4, 1, 5, 1, 3, 2] {
            let make = || {
                made.push(key);
                Ok::<_, ()>((10 * key, 1))
            };
            assert_eq!(cache.get_or(&key, make), Ok(Arc::new(10 * key)));
        }
        assert_eq!(made, [1, 2, 3, 4, 5, 2]);
    }
}
