//! Finding a position's analysis again without working out its turn, and without a lock that all threads want.

use std::sync::{Arc, Mutex, OnceLock, Weak};

use super::analysis::{Analysis, Basis};
use crate::game::{Position, Scores, Seats};
use crate::parallel::lock;

/// Primes, so that the turns of a two-player game and their first few windows all have slots of their own.
const SLOTS: usize = 2_039;
const WINDOW_STRIDE: usize = 347;

/// Each slot holds the last position that fell on it. The cache alone keeps analyses alive.
#[derive(Default)]
pub(super) struct Shortcuts(OnceLock<Vec<Mutex<Option<Shortcut>>>>);

struct Shortcut {
    scores: Scores,
    /// The mover, the window and the basis.
    rest: (usize, usize, Basis),
    analysis: Weak<Analysis>,
    seats: Seats,
}

impl Shortcuts {
    /// The analysis of one window of totals, and the place in the scores of each of its players.
    /// Nothing is locked while `find` runs.
    #[inline]
    pub(super) fn get_or<E>(
        &self,
        position: &Position,
        window: usize,
        basis: Basis,
        find: impl FnOnce() -> Result<(Arc<Analysis>, Seats), E>,
    ) -> Result<(Arc<Analysis>, Seats), E> {
        let (scores, target) = (position.scores(), position.rules().target() as usize);
        let turn = scores
            .iter()
            .fold(position.mover(), |turn, &score| turn.wrapping_mul(target).wrapping_add(score as usize));
        let slots = self.0.get_or_init(|| (0..SLOTS).map(|_| Mutex::default()).collect());
        let slot = &slots[turn.wrapping_add(WINDOW_STRIDE * window) % SLOTS];
        let rest = (position.mover(), window, basis);
        if let Some(known) = &*lock(slot)
            && known.rest == rest
            && known.scores.iter().eq(scores)
            && let Some(analysis) = known.analysis.upgrade()
        {
            return Ok((analysis, known.seats.clone()));
        }
        let (analysis, seats) = find()?;
        *lock(slot) = Some(Shortcut {
            scores: scores.into(),
            rest,
            analysis: Arc::downgrade(&analysis),
            seats: seats.clone(),
        });
        Ok((analysis, seats))
    }
}
