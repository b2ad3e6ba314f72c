//! Work spread over threads where there are any. Results keep their order either way.

use std::cell::Cell;
use std::convert::Infallible;

thread_local! {
    static WORKS_ALONE: Cell<bool> = const { Cell::new(false) };
    static IS_AWAITED: Cell<bool> = const { Cell::new(false) };
}

/// While it lives, other threads may be waiting for this one. It holds whether they were before.
pub(crate) struct Awaited(bool);

impl Awaited {
    pub(crate) fn begin() -> Self {
        Self(IS_AWAITED.replace(true))
    }
}

impl Drop for Awaited {
    fn drop(&mut self) {
        IS_AWAITED.set(self.0);
    }
}

/// Whether other threads may be waiting for this one, which must then wait for none of them.
pub(crate) fn is_awaited() -> bool {
    IS_AWAITED.get()
}

pub(crate) fn is_in_a_pool() -> bool {
    #[cfg(feature = "parallel")]
    return rayon_core::current_thread_index().is_some();
    #[cfg(not(feature = "parallel"))]
    false
}

/// Does `work` with no help from other threads. A strategy or a progress callback is then only ever called on
/// this one, as an interpreter may need.
#[inline]
pub fn on_this_thread<R>(work: impl FnOnce() -> R) -> R {
    struct Restore(bool);
    impl Drop for Restore {
        #[inline]
        fn drop(&mut self) {
            WORKS_ALONE.set(self.0);
        }
    }
    let _even_after_a_panic = Restore(WORKS_ALONE.replace(true));
    work()
}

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
    items
        .iter()
        .enumerate()
        .map(|(place, item)| check_in(place).map(|()| work(item)))
        .collect()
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
    let help = || {
        let _by_the_caller = Awaited::begin();
        taken().for_each(|(_, (item, result))| *result = Some(work(item)));
    };
    rayon_core::in_place_scope(|scope| {
        (1..items.len().min(threads())).for_each(|_| scope.spawn(|_| help()));
        for (place, (item, result)) in taken() {
            check_in(place).inspect_err(|_| taken().for_each(drop))?;
            *result = Some(work(item));
        }
        Ok(())
    })?;
    Ok(results.into_iter().flatten().collect())
}

/// Calls `work` once on each thread, with the items that no other thread takes first.
pub(crate) fn share_out<T>(
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut dyn Iterator<Item = T>) + Sync + Send,
) {
    let queue = std::sync::Mutex::new(items);
    map(&vec![(); threads()], |()| {
        work(&mut std::iter::from_fn(|| lock(&queue).next()));
    });
}

/// As [`map`], for work of a few microseconds an item, which is worth sharing only in bulk.
pub(crate) fn map_light<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync + Send,
) -> Vec<R> {
    let shares: Vec<&[T]> = items.chunks(128).collect();
    map(&shares, |share| share.iter().map(&work).collect::<Vec<R>>())
        .into_iter()
        .flatten()
        .collect()
}

/// As [`map_light`], for work that changes its items.
pub(crate) fn map_mut<T: Send, R: Send>(
    items: &mut [T],
    work: impl Fn(&mut T) -> R + Sync + Send,
) -> Vec<R> {
    let shares: Vec<_> = items.chunks_mut(32).map(std::sync::Mutex::new).collect();
    map(&shares, |share| {
        lock(share).iter_mut().map(&work).collect::<Vec<R>>()
    })
    .into_iter()
    .flatten()
    .collect()
}

pub(crate) fn threads() -> usize {
    #[cfg(feature = "parallel")]
    return if !WORKS_ALONE.get() && has_pool() {
        rayon_core::current_num_threads()
    } else {
        1
    };
    #[cfg(not(feature = "parallel"))]
    1
}

/// Rayon panics if it has to start its global pool and cannot, so the pool is started here.
#[cfg(feature = "parallel")]
fn has_pool() -> bool {
    static STARTED: std::sync::OnceLock<bool> = std::sync::OnceLock::new();
    // Only the system's refusal has a source. The other error says that the pool is running already.
    let was_refused = |error| std::error::Error::source(&error).is_some();
    rayon_core::current_thread_index().is_some()
        || *STARTED.get_or_init(|| {
            !rayon_core::ThreadPoolBuilder::new()
                .build_global()
                .is_err_and(was_refused)
        })
}

/// Locks a cache. A panic elsewhere leaves it whole, so poisoning is ignored.
pub(crate) fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}

#[cfg(all(test, feature = "parallel"))]
mod tests {
    use super::*;

    #[test]
    fn work_stays_on_one_thread_for_as_long_as_it_is_told_to() {
        rayon_core::ThreadPoolBuilder::new()
            .num_threads(3)
            .build()
            .unwrap()
            .install(|| {
                let slowly = |_: &u8| {
                    std::thread::sleep(std::time::Duration::from_millis(2));
                    std::thread::current().id()
                };
                assert_eq!(
                    on_this_thread(|| map(&[0; 20], slowly)),
                    [std::thread::current().id(); 20]
                );
                assert_eq!(threads(), 3);
            });
    }
}
