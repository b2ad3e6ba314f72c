//! What every action is worth in several turns at once, shown one total at a time and then forgotten.

use super::worth::to_beat;
use super::{Effort, Halt, LANES, Stakes, Sweeper};
use crate::rules::RollLimit;
use crate::turn::{Action, Graph};

/// One total of up to [`LANES`] turns.
pub(crate) struct OneTotal<'a> {
    graph: &'a Graph,
    roll_limit: RollLimit,
    pub(crate) total: usize,
    stops: [f64; LANES],
    /// By hand.
    rolls: &'a [[f64; LANES]],
}

impl OneTotal<'_> {
    /// The best action in a state of one of the turns, and what each legal action gives up against it.
    #[inline]
    pub(crate) fn costs(&self, turn: usize, state: usize) -> (Action, [f64; 3]) {
        let mut worths = [self.stops[turn], f64::MIN, f64::MIN];
        let mut best = Action::Stop;
        for action in [Action::Roll, Action::Bus] {
            let Some(hand) = self.graph.way_within(self.roll_limit, state, action) else {
                continue;
            };
            worths[action as usize] = self.rolls[hand - self.graph.layout().hands.start][turn];
            if worths[action as usize] > to_beat(worths[best as usize]) {
                best = action;
            }
        }
        (
            best,
            worths.map(|worth| (worths[best as usize] - worth).max(0.0)),
        )
    }
}

/// Shows `visit` the totals below `asked`, the highest first. Each turn's stakes must be good for those of them that
/// are asked about in it, and all must have the same limit on rolls.
pub(crate) fn for_each_total(
    sweeper: &Sweeper,
    turns: &[Stakes],
    asked: usize,
    effort: &mut Effort,
    mut visit: impl FnMut(&OneTotal),
) -> Result<(), Halt> {
    let graph = &*sweeper.graph;
    let roll_limit = turns[0].roll_limit;
    let (payoffs, mut part) = Stakes::sweep_of_many(graph, turns, asked);
    part.in_full_below = asked;

    // A level holds this many totals, and the highest of them is complete once the level is.
    let held = graph.most_loss() + 1;
    let hands = &graph.layout().hands;
    let mut rolls = vec![vec![[0.0; LANES]; hands.len()]; held];
    let mut unshown = asked;
    let mut show_from = |lowest: usize, rolls: &[Vec<[f64; LANES]>]| {
        for total in (lowest..unshown).rev() {
            visit(&OneTotal {
                graph,
                roll_limit,
                total,
                stops: payoffs[total],
                rolls: &rolls[total % held],
            });
        }
        unshown = unshown.min(lowest);
    };
    sweeper.inspect(&payoffs, &part, &mut effort.checker(), |swept| {
        show_from(
            swept.total + swept.group.lift + 1 - graph.levels(0..0).start,
            &rolls,
        );
        if swept.total < asked {
            let rolls = &mut rolls[swept.total % held];
            swept.for_each(|hand, roll| rolls[hand - hands.start] = roll);
        }
    })?;
    show_from(0, &rolls);
    Ok(())
}
