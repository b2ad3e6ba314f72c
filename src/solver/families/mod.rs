//! Sweeping one turn of a large box, a family at a time, from a position on.
//!
//! The [kernel](super::sweep) needs the whole graph, and fills its vectors with several turns. A question has one turn,
//! and needs only the [part](Part) that lies ahead. So here a vector holds four neighbouring totals of one node.
//!
//! 1. A node's value is its *advantage*: what it is worth above stopping with the same total. That is zero wherever stopping
//!    is best, which is nearly everywhere, and so nothing is kept or passed on from there.
//! 2. Once a family is done, its advantages are added to the throws that lead to it, and it is forgotten.
//! 3. A refill leads back within a family. Each four totals are swept again until that changes nothing.

mod backward;
mod forward;
mod program;

use std::ops::Range;
use std::sync::Arc;

use backward::{Choices, SweptFamily};

use super::sweep::open_totals;
use super::{Effort, Halt, Worth, Worths};
use crate::turn::{Action, Graph, NOWHERE, Part, State};

/// The most that rounding puts the mover's chance out, and anyone else's. A test derives them for each large box.
pub(super) const MOVER_ROUNDING: f64 = 2e-11;
pub(super) const OTHERS_ROUNDING: f64 = 1e-8;

/// The throws, times their totals, that a sweep may take on. About half are in memory at once.
const MOST_CELLS: usize = 40_000_000;

/// The most families that are swept at once. It does not depend on the threads, so that no result does.
const WAVE: usize = 4;

/// What to sweep, and for what stakes.
pub(crate) struct Plan {
    part: Arc<Part>,
    /// The family of the position.
    root: usize,
    stops: Vec<Worth>,
    /// The lowest total that is swept, and the one from which the player must stop.
    totals: Range<usize>,
    /// By family: how many totals are swept, in whole vectors. It is zero for those that do not lie ahead.
    widths: Vec<usize>,
}

impl Plan {
    /// For the states of one family with the totals that are `asked`. `None` if it would take too much memory.
    pub(crate) fn new(
        graph: &Graph,
        (part, root): (Arc<Part>, usize),
        stops: Vec<Worth>,
        asked: Range<usize>,
    ) -> Option<Self> {
        let totals = asked.start.saturating_sub(graph.most_loss())..stops.len() - graph.most_gain;
        let open_below = open_totals(&part.layout, &stops, totals.clone());
        let first = &part.families[root];
        let mut widths = vec![0; part.families.len()];
        for (width, family) in widths.iter_mut().zip(&part.families) {
            if family.may_follow(first) {
                // What rolling is worth is wanted there even where stopping is better.
                let in_full_below = if family.is_kin_of(first) {
                    asked.end
                } else {
                    0
                };
                let end = open_below[family.stage_number].max(in_full_below);
                *width = end
                    .saturating_sub(totals.start)
                    .next_multiple_of(program::LANES);
            }
        }
        let cells: usize = widths
            .iter()
            .zip(&part.families)
            .map(|(width, family)| width * family.throws)
            .sum();
        (cells <= MOST_CELLS).then_some(Self {
            part,
            root,
            stops,
            totals,
            widths,
        })
    }

    /// The families that are swept, in groups that can be swept side by side. Each group needs only those before it.
    fn waves(&self) -> Vec<Vec<usize>> {
        let families = &self.part.families;
        let mut waiting: Vec<usize> = (0..families.len())
            .filter(|&number| self.widths[number] > 0)
            .collect();
        let mut waves = Vec::new();
        while !waiting.is_empty() {
            let mut wave = Vec::new();
            for (place, &number) in waiting.iter().enumerate() {
                let must_wait = waiting[..place]
                    .iter()
                    .any(|&other| families[other].may_follow(&families[number]));
                if !must_wait {
                    wave.push(number);
                }
                if wave.len() == WAVE {
                    break;
                }
            }
            waiting.retain(|number| !wave.contains(number));
            waves.push(wave);
        }
        waves
    }

    /// About how much work it is.
    pub(crate) fn nodes(&self) -> usize {
        let swept = self
            .part
            .families
            .iter()
            .zip(&self.widths)
            .filter(|&(_, &width)| width > 0);
        swept.map(|(family, _)| family.nodes()).sum()
    }

    fn worths(&self, total: usize, advantages: [Option<f64>; 2]) -> Worths {
        let stop = self.stops[total];
        let [roll, bus] = advantages.map(|advantage| {
            let win = (stop.win + advantage?).clamp(0.0, 1.0);
            let loss = (stop.loss - advantage?).clamp(0.0, 1.0);
            Some(Worth { win, loss })
        });
        [Some(stop), roll, bus]
    }

    /// What each action is worth at these pairs of a total and a state. Outside the position's own family, a way of
    /// rolling may be left out if it is no better than stopping.
    pub(crate) fn worths_at(
        &self,
        graph: &Graph,
        spots: &[(usize, State)],
        effort: &mut Effort,
    ) -> Result<Vec<Worths>, Halt> {
        let found: Vec<_> = spots
            .iter()
            .map(|&(_, state)| graph.find_in(&self.part, state))
            .collect();
        let by_family = backward::sweep(self, effort, |swept| {
            let mut worths = Vec::new();
            for (spot, found) in found.iter().enumerate() {
                let Some((_, node)) = found.filter(|&(family, _)| family == swept.number) else {
                    continue;
                };
                let (total, _) = spots[spot];
                let ways = swept.ways(self.part.layout.run(node), node, total - self.totals.start);
                worths.push((spot, self.worths(total, ways)));
            }
            worths
        })?;

        let mut worths: Vec<Worths> = spots
            .iter()
            .map(|&(total, _)| self.worths(total, [None; 2]))
            .collect();
        for (spot, found) in by_family.into_iter().flatten() {
            worths[spot] = found;
        }
        Ok(worths)
    }
}

/// What rolling is worth in the states of one family, for a few totals of one turn.
pub(crate) struct FamilyValues {
    plan: Plan,
    asked: Range<usize>,
    /// By state and then total: the advantages of rolling and of the bus, or NaN where that is not legal.
    advantages: Vec<[f64; 2]>,
    /// By family, if the turn may be played forward.
    choices: Vec<Choices>,
}

impl FamilyValues {
    pub(crate) fn new(
        plan: Plan,
        asked: Range<usize>,
        keeps_choices: bool,
        effort: &mut Effort,
    ) -> Result<Self, Halt> {
        let totals = asked.start - plan.totals.start..asked.end - plan.totals.start;
        let keep = |swept: &SweptFamily| {
            let advantages = if swept.number == plan.root {
                swept.all_ways(totals.clone())
            } else {
                Vec::new()
            };
            (
                advantages,
                if keeps_choices {
                    swept.choices()
                } else {
                    Choices::default()
                },
            )
        };
        let (mut by_family, choices): (Vec<_>, _) =
            backward::sweep(&plan, effort, keep)?.into_iter().unzip();
        let advantages = by_family.swap_remove(plan.root);
        Ok(Self {
            plan,
            asked,
            advantages,
            choices,
        })
    }

    fn node(&self, graph: &Graph, state: State) -> Option<usize> {
        let (family, node) = graph.find_in(&self.plan.part, state)?;
        (family == self.plan.root).then_some(node)
    }

    /// By action, for a state of its family and a total that was asked about.
    pub(crate) fn worths(&self, graph: &Graph, state: State, total: usize) -> Worths {
        let Some(node) = self.node(graph, state) else {
            return [None; 3];
        };
        let place = self.plan.part.families[self.plan.root].place_of(node);
        let advantages = self.advantages[place * self.asked.len() + total - self.asked.start];
        let advantages = advantages.map(|advantage| (!advantage.is_nan()).then_some(advantage));
        let mut worths = self.plan.worths(total, advantages);
        if state.is_start() {
            worths[Action::Stop as usize] = None;
        }
        worths
    }

    /// The chance of banking each total after a legal way of rolling. Less than `faint` of a chance is taken to stop
    /// wherever it arrives.
    pub(crate) fn play_from(
        &self,
        graph: &Graph,
        (state, total, action): (State, usize, Action),
        faint: f64,
        effort: &mut Effort,
    ) -> Result<Vec<f64>, Halt> {
        let layout = &self.plan.part.layout;
        let way = usize::from(action == Action::Bus);
        let hand = self
            .node(graph, state)
            .map_or(NOWHERE, |node| layout.target(layout.run(node), way, node));
        forward::play(
            &self.plan,
            &self.choices,
            (hand as usize, total),
            faint,
            effort,
        )
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.advantages[..]) + self.choices.iter().map(Choices::bytes).sum::<usize>()
    }
}

#[cfg(test)]
mod tests;
