//! Work spread over threads where there are any. Results keep their order either way.

#[cfg(feature = "parallel")]
use rayon::prelude::*;

pub(crate) fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync + Send) -> Vec<R> {
    #[cfg(feature = "parallel")]
    if items.len() > 1 {
        return items.par_iter().map(work).collect();
    }
    items.iter().map(work).collect()
}

/// As [`map`], for work of a few microseconds an item, which is worth sharing only in bulk.
pub(crate) fn map_light<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync + Send) -> Vec<R> {
    let shares: Vec<&[T]> = items.chunks(128).collect();
    map(&shares, |share| share.iter().map(&work).collect::<Vec<R>>()).into_iter().flatten().collect()
}

pub(crate) fn threads() -> usize {
    #[cfg(feature = "parallel")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    1
}

/// Locks a cache. A panic elsewhere leaves it whole, so poisoning is ignored.
pub(crate) fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
