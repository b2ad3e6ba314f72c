//! Finding a position's analysis again without working out its turn, and without a lock that all threads want.

use std::sync::{Arc, Mutex, OnceLock, Weak};

use super::analysis::{Analysis, Method};
use crate::game::{Position, Scores};
use crate::parallel::lock;

/// Primes, so that the turns of a two-player game and their first few windows all have slots of their own.
const SLOTS: usize = 2_039;
const WINDOW_STRIDE: usize = 347;

/// Each slot holds the last position that fell on it. The cache alone keeps analyses alive.
#[derive(Default)]
pub(super) struct Shortcuts(OnceLock<Vec<Mutex<Option<Shortcut>>>>);

struct Shortcut {
    scores: Scores,
    /// The mover, the window and the method.
    rest: (usize, usize, Method),
    analysis: Weak<Analysis>,
}

impl Shortcuts {
    /// The analysis of one window of totals. Nothing is locked while `find` runs.
    #[inline]
    pub(super) fn get_or<E>(
        &self,
        position: &Position,
        window: usize,
        method: Method,
        find: impl FnOnce() -> Result<Arc<Analysis>, E>,
    ) -> Result<Arc<Analysis>, E> {
        let (scores, target) = (position.scores(), position.rules().target() as usize);
        let turn = scores
            .iter()
            .fold(position.mover(), |turn, &score| turn.wrapping_mul(target).wrapping_add(score as usize));
        let slots = self.0.get_or_init(|| (0..SLOTS).map(|_| Mutex::default()).collect());
        let slot = &slots[turn.wrapping_add(WINDOW_STRIDE * window) % SLOTS];
        let rest = (position.mover(), window, method);
        if let Some(known) = &*lock(slot)
            && known.rest == rest
            && known.scores.iter().eq(scores)
            && let Some(analysis) = known.analysis.upgrade()
        {
            return Ok(analysis);
        }
        let analysis = find()?;
        *lock(slot) = Some(Shortcut { scores: scores.into(), rest, analysis: Arc::downgrade(&analysis) });
        Ok(analysis)
    }
}
