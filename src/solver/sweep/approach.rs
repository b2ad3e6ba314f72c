//! The start of a last turn, which is the same whoever else is playing. Stopping short of the lead loses, so
//! the player rolls on. That part, the *approach*, is played forward once, and each turn goes on from where it ends.

use std::sync::Arc;

use crate::solver::Halt;
use crate::solver::resuming::Timer;
use crate::turn::pass::forward::{Forward, Snapshot};
use crate::turn::pass::policy::Policy;

/// One approach, which is played only as far as the batches have come, since its snapshots take much memory.
pub(super) struct Approach<'a> {
    pass: Forward<'a>,
    /// For each batch that the pass has yet to come to: its level. The lowest is last.
    levels: Vec<usize>,
    /// One for each batch that the pass has come to, until that batch takes it.
    ready: Vec<Arc<Snapshot>>,
}

impl<'a> Approach<'a> {
    /// `pass` has one lane, and starts with the first roll. `levels` has one for each batch, from the highest down.
    pub(super) fn new(pass: Forward<'a>, levels: Vec<usize>) -> Self {
        Self {
            pass,
            levels,
            ready: Vec::new(),
        }
    }

    /// Where a player stands who has rolled on below a batch's level. Each batch may ask once.
    pub(super) fn take(
        &mut self,
        level: usize,
        timer: Option<Timer>,
    ) -> Result<Option<Arc<Snapshot>>, Halt> {
        while let Some(&next) = self.levels.last().filter(|&&next| next <= level) {
            while self.pass.level < next {
                timer.map_or(Ok(()), Timer::check)?;
                self.pass.play_level(&mut Policy::RollOn);
            }
            self.levels.pop();
            let known = self.ready.last().filter(|known| known.level == next);
            let snapshot = known.map_or_else(|| Arc::new(self.pass.snapshot()), Arc::clone);
            self.ready.push(snapshot);
        }
        let place = self.ready.iter().rposition(|ready| ready.level == level);
        Ok(place.map(|place| self.ready.remove(place)))
    }
}
