//! The start of a last turn, which is the same whoever else is playing. Stopping short of the lead loses, so
//! the player rolls on. That part is played forward once, and each turn with the same need starts where it ends.

use super::Sweeper;
use crate::turn::Action;
use crate::turn::pass::forward::Start;
use crate::turn::pass::policy::{Arrival, Policy};

/// Where a player stands who has rolled on at every level below the need.
pub(crate) struct Approach {
    pub(super) need: usize,
    pub(super) arrivals: Vec<Start>,
    /// The chance that the turn has ended already, and so is as good as bust.
    pub(super) bust: f64,
}

impl Sweeper {
    /// The approach to a need, which goes on from one to a smaller need. There is none where the bus gives the
    /// player a choice on the way.
    pub(crate) fn approach(&self, need: usize, earlier: Option<&Approach>) -> Option<Approach> {
        let graph = &*self.graph;
        if graph.rules.has_bus() || need == 0 {
            return None;
        }
        let earlier = earlier.filter(|earlier| earlier.need <= need);
        let first_roll = [Start::rolling(graph.start(), 0, Action::Roll)];
        let starts = earlier.map_or(&first_roll[..], |earlier| &earlier.arrivals);

        let mut arrivals = Vec::new();
        let mut roll_on = |Arrival {
                               moment,
                               chance,
                               returns,
                           }| {
            if moment.total + graph.group_of(moment.site.family).lag >= need {
                arrivals.push(Start {
                    moment,
                    chance,
                    action: None,
                });
                return [0.0; 3];
            }
            match graph.families()[moment.site.family].lead(
                moment.site.decision,
                0,
                moment.site.cell,
            ) {
                Some(_) => [0.0, chance / (1.0 - returns), 0.0],
                None => [chance, 0.0, 0.0],
            }
        };
        let ended = self.with_forward_pass(starts, |mut pass| {
            while !pass.is_finished() {
                pass.play_level(&mut Policy::Asked(&mut roll_on));
            }
            pass.bust(0) + pass.banked(0).sum::<f64>()
        });
        Some(Approach {
            need,
            arrivals,
            bust: ended + earlier.map_or(0.0, |earlier| earlier.bust),
        })
    }
}
