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
        if let Some((held, used)) = lock(&self.shard(key).0).get_mut(key)
            && let Ok(result) = held.clone().downcast()
        {
            *used = true;
            return Ok(result);
        }
        let (result, bytes) = make()?;
        let result = Arc::new(result);
        self.insert(key, result.clone(), bytes);
        Ok(result)
    }

    #[inline]
    fn shard(&self, key: &K) -> &Shard<K> {
        // The map within a shard goes by the lowest and the highest bits.
        &self.shards[(FxBuildHasher.hash_one(key) >> 16) as usize % SHARDS]
    }

    /// Makes room by dropping the oldest results. One that has been used goes to the back of the queue instead.
    fn insert(&self, key: &K, result: AnyResult, bytes: usize) {
        let (queue, held_bytes) = &mut *lock(&self.queue);
        while *held_bytes + bytes > self.most_bytes
            && queue.len() >= FEWEST_RESULTS
            && let Some((oldest, its_bytes)) = queue.pop_front()
        {
            let mut shard = lock(&self.shard(&oldest).0);
            if shard.get_mut(&oldest).is_some_and(|(_, used)| std::mem::take(used)) {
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
