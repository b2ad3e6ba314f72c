//! The start of a last turn, which is the same whoever else is playing. Stopping short of the lead loses, so
//! the player rolls on. That part, the *approach*, is played forward once, and each turn goes on from where it ends.

use super::Sweeper;
use crate::turn::Action;
use crate::turn::pass::forward::{Snapshot, Start};
use crate::turn::pass::policy::Policy;

impl Sweeper {
    /// Where a player stands who has rolled on below each of these levels, which must rise from above zero.
    pub(super) fn approaches(&self, levels: &[usize]) -> Vec<Snapshot> {
        if levels.is_empty() {
            return Vec::new();
        }
        let first_roll = [Start::rolling(self.graph.start(), 0, Action::Roll)];
        self.with_forward_pass(&first_roll, |mut pass| {
            let mut snapshots = Vec::new();
            for &level in levels {
                while pass.level < level {
                    pass.play_level(&mut Policy::RollOn);
                }
                snapshots.push(pass.snapshot());
            }
            snapshots
        })
    }
}
