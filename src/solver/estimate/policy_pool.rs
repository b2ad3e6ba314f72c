//! The policies that a coarse solve has found so far, and which of them a turn should try.

use super::last_turns::{LastTurns, mean_of};
use crate::solver::one_turn::shipped::KnownPolicy;
use crate::sorting::Arrange;

/// The policies that are known for one limit on rolls. Each has the need of the turn that it was found for.
pub(super) struct PolicyPool {
    /// How many of the first policies were found for last turns. Of the other policies, the newest is last.
    pub(super) of_last_turns: usize,
    pub(super) policies: Vec<KnownPolicy>,
}

impl PolicyPool {
    pub(super) fn new(last_turns: &LastTurns, open_policies: Vec<KnownPolicy>) -> Self {
        let mut policies = last_turns.swept.clone();
        policies.retain(|(_, banked)| banked[0] < 1.0);
        let of_last_turns = policies.len();
        policies.extend(open_policies);
        Self {
            of_last_turns,
            policies,
        }
    }

    /// Picks the numbers of about `count` candidates for a turn with this need. They are the policies for the nearest
    /// needs, the newest first. A quarter may be policies of last turns, from the mildest danger to the gravest, and
    /// one is the policy that banks most.
    pub(super) fn pick_for(&self, need: usize, count: usize) -> Vec<usize> {
        let distance = |&number: &usize| self.policies[number].0.abs_diff(need);
        let mut picked: Vec<usize> = (self.of_last_turns..self.policies.len()).rev().collect();
        picked.arrange_by_key(distance);
        picked.truncate(count - (count / 4).min(self.of_last_turns));

        let room = count - picked.len();
        let mut for_last_turns: Vec<usize> = (0..self.of_last_turns).collect();
        for_last_turns.arrange_by_key(distance);
        let by_distance = for_last_turns.chunk_by(|a, b| distance(a) == distance(b));
        let nearest = by_distance.map(<[usize]>::len).next().unwrap_or(1);
        let stride = (nearest / room.max(1)).max(1);
        picked.extend(for_last_turns.into_iter().step_by(stride).take(room));

        let mean = |number: &usize| mean_of(&self.policies[*number].1);
        picked.extend((0..self.of_last_turns).max_by(|a, b| mean(a).total_cmp(&mean(b))));
        picked
    }
}
