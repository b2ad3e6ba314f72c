//! Remembering the most recently used results, up to a size.

use std::hash::Hash;
use std::sync::{Arc, Mutex};

use lru::LruCache;
use rustc_hash::FxBuildHasher;

use crate::parallel::lock;

pub(crate) struct Cache<K, V> {
    most_bytes: usize,
    held: Mutex<Held<K, V>>,
}

struct Held<K, V> {
    entries: LruCache<K, (Arc<V>, usize), FxBuildHasher>,
    bytes: usize,
}

impl<K: Hash + Eq + Clone, V> Cache<K, V> {
    pub(crate) fn new(most_bytes: usize) -> Self {
        Self {
            most_bytes,
            held: Mutex::new(Held { entries: LruCache::unbounded_with_hasher(FxBuildHasher), bytes: 0 }),
        }
    }

    /// The value for the key, which `make` returns with its size if it is not held. Nothing is locked
    /// while it runs, so two threads may both make it.
    #[inline]
    pub(crate) fn get_or<E>(
        &self,
        key: &K,
        make: impl FnOnce() -> Result<(V, usize), E>,
    ) -> Result<Arc<V>, E> {
        if let Some((value, _)) = lock(&self.held).entries.get(key) {
            return Ok(value.clone());
        }
        let (value, bytes) = make()?;
        let value = Arc::new(value);
        let mut held = lock(&self.held);
        held.bytes += bytes;
        held.bytes -= held.entries.put(key.clone(), (value.clone(), bytes)).map_or(0, |(_, old)| old);
        while held.bytes > self.most_bytes && held.entries.len() > 1 {
            held.bytes -= held.entries.pop_lru().map_or(0, |(_, (_, old))| old);
        }
        Ok(value)
    }
}
