//! Work spread over threads where there are any. Results keep their order either way.

use std::convert::Infallible;

pub(crate) fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync + Send) -> Vec<R> {
    let Ok(results) = map_watched(items, work, &mut |_| Ok::<_, Infallible>(()));
    results
}

/// As [`map`]. The calling thread tells `check_in` the place of each item that it takes, and an error stops the work.
pub(crate) fn map_watched<T: Sync, R: Send, E>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync + Send,
    check_in: &mut dyn FnMut(usize) -> Result<(), E>,
) -> Result<Vec<R>, E> {
    #[cfg(feature = "parallel")]
    if items.len() > 1 && threads() > 1 {
        return share(items, work, check_in);
    }
    items.iter().enumerate().map(|(place, item)| check_in(place).map(|()| work(item))).collect()
}

/// The calling thread takes items too. A solve shares out a hundred jobs of under a millisecond, and a
/// parallel iterator would put the caller to sleep and wake it again for each.
#[cfg(feature = "parallel")]
fn share<T: Sync, R: Send, E>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync + Send,
    check_in: &mut dyn FnMut(usize) -> Result<(), E>,
) -> Result<Vec<R>, E> {
    let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
    let queue = std::sync::Mutex::new(items.iter().zip(&mut results).enumerate());
    let taken = || std::iter::from_fn(|| lock(&queue).next());
    let help = || taken().for_each(|(_, (item, result))| *result = Some(work(item)));
    rayon::in_place_scope(|scope| {
        (1..items.len().min(threads())).for_each(|_| scope.spawn(|_| help()));
        for (place, (item, result)) in taken() {
            check_in(place).inspect_err(|_| taken().for_each(drop))?;
            *result = Some(work(item));
        }
        Ok(())
    })?;
    Ok(results.into_iter().flatten().collect())
}

/// As [`map`], for work of a few microseconds an item, which is worth sharing only in bulk.
pub(crate) fn map_light<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync + Send) -> Vec<R> {
    let shares: Vec<&[T]> = items.chunks(128).collect();
    map(&shares, |share| share.iter().map(&work).collect::<Vec<R>>()).into_iter().flatten().collect()
}

/// As [`map_light`], for work that changes its items.
pub(crate) fn map_mut<T: Send, R: Send>(items: &mut [T], work: impl Fn(&mut T) -> R + Sync + Send) -> Vec<R> {
    let shares: Vec<_> = items.chunks_mut(32).map(std::sync::Mutex::new).collect();
    map(&shares, |share| lock(share).iter_mut().map(&work).collect::<Vec<R>>())
        .into_iter()
        .flatten()
        .collect()
}

pub(crate) fn threads() -> usize {
    #[cfg(feature = "parallel")]
    return if has_pool() { rayon::current_num_threads() } else { 1 };
    #[cfg(not(feature = "parallel"))]
    1
}

/// Rayon panics if it has to start its global pool and cannot, so the pool is started here.
#[cfg(feature = "parallel")]
fn has_pool() -> bool {
    static STARTED: std::sync::OnceLock<bool> = std::sync::OnceLock::new();
    // Only the system's refusal has a source. The other error says that the pool is running already.
    let was_refused = |error| std::error::Error::source(&error).is_some();
    rayon::current_thread_index().is_some()
        || *STARTED.get_or_init(|| !rayon::ThreadPoolBuilder::new().build_global().is_err_and(was_refused))
}

/// Locks a cache. A panic elsewhere leaves it whole, so poisoning is ignored.
pub(crate) fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
