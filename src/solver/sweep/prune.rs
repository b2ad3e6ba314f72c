//! Proving where every state of a stage stops, so that a sweep can skip it.
//!
//! Let the player pick any hand of the stage for every roll, in place of drawing blind. That game has
//! one state a stage, and is worth at least as much as the real one. Where it stops, so does the real one.

use std::ops::Range;

use super::Lanes;
use super::lanes::{Vector, VectorUnit, plain_unit};
use crate::solver::Worth;
use crate::turn::{Layout, Outcome, Run, Step, ThrowOutcomes, total_after};

/// The easier game.
pub(super) struct Relaxation {
    /// For each stage, the later ones first.
    stages: Vec<RelaxedStage>,
    /// The smallest chance that a roll busts, or changes the stage or the total.
    pub(super) least_change: f64,
}

#[derive(Clone, Default)]
struct RelaxedStage {
    hands: Vec<RelaxedHand>,
    /// The stages that a decision leads to without a roll.
    links: Vec<usize>,
}

/// Chances given that something changes.
#[derive(Clone, PartialEq)]
struct RelaxedHand {
    bust: f64,
    outcomes: Vec<RelaxedOutcome>,
}

#[derive(Clone, Copy, PartialEq)]
struct RelaxedOutcome {
    /// It is past the last for a forced stop.
    stage: usize,
    gain: i32,
    chance: f64,
}

impl Relaxation {
    pub(super) fn new(layout: &Layout) -> Self {
        let mut stages = vec![RelaxedStage::default(); layout.stages()];
        let mut least_change = 1.0_f64;
        let mut seen = vec![false; layout.throws.len()];
        for run in layout
            .pieces
            .iter()
            .map(|piece| &layout.runs[piece.run as usize])
        {
            let own = layout.pages[run.page as usize].stage as usize;
            match run.step {
                Step::Decide => {
                    for to in layout
                        .edges(run)
                        .iter()
                        .filter_map(|edge| layout.stage_after(edge))
                    {
                        if to != own && !stages[own].links.contains(&to) {
                            stages[own].links.push(to);
                        }
                    }
                }
                Step::Throw { throw, .. }
                    if !std::mem::replace(&mut seen[throw as usize], true) =>
                {
                    let (hand, change) =
                        RelaxedHand::new(layout, run, &layout.throws[throw as usize], own);
                    least_change = least_change.min(change);
                    if change > 0.0 && !stages[own].hands.contains(&hand) {
                        stages[own].hands.push(hand);
                    }
                }
                _ => {}
            }
        }
        Self {
            stages,
            least_change,
        }
    }

    /// The outcomes that marking visits for each total.
    pub(super) fn size(&self) -> usize {
        self.stages
            .iter()
            .flat_map(|stage| &stage.hands)
            .map(|hand| hand.outcomes.len() + 1)
            .sum()
    }

    /// The most rolls that change something which any play makes in the rest of a turn, on average.
    /// There is no most if some hand can never leave its stage.
    pub(super) fn most_changes(&self) -> Option<f64> {
        let mut by_stage = vec![0.0; self.stages.len() + 1];
        for (own, stage) in self.stages.iter().enumerate() {
            let mut most = 0.0_f64;
            for hand in &stage.hands {
                // It is rolled until it leaves the stage, which is a geometric series.
                let mut leaves = 0.0;
                let mut later = 0.0;
                for outcome in hand.outcomes.iter().filter(|outcome| outcome.stage != own) {
                    leaves += outcome.chance;
                    later += outcome.chance * by_stage[outcome.stage];
                }
                most = most.max((1.0 + later) / (hand.bust + leaves));
            }
            by_stage[own] = stage
                .links
                .iter()
                .map(|&link| by_stage[link])
                .fold(most, f64::max);
        }
        Some(by_stage.into_iter().fold(0.0, f64::max)).filter(|most| most.is_finite())
    }

    /// Marks, by total and then stage, where some lane may roll on. Returns the least by which stopping is
    /// better everywhere else. Nobody may roll in the first `spent_stages`.
    #[inline(always)]
    pub(super) fn mark<S: Copy, V: Vector<S>, const N: usize>(
        &self,
        unit: VectorUnit<S, V>,
        payoffs: &[Lanes<N>],
        totals: Range<usize>,
        spent_stages: usize,
        open: &mut [bool],
    ) -> V {
        let mut margin = unit.all(f64::INFINITY);
        let stages = self.stages.len();
        let len = payoffs.len();
        // By stage and then total: what the easier game is worth.
        let mut bounds = payoffs.repeat(stages + 1);
        for (number, stage) in self.stages.iter().enumerate().skip(spent_stages) {
            for total in totals.clone().rev() {
                let stop = unit.load(&payoffs[total]);
                let mut best = unit.all(f64::NEG_INFINITY);
                for hand in &stage.hands {
                    let mut worth = unit.all(hand.bust) * unit.load(&payoffs[0]);
                    for outcome in &hand.outcomes {
                        let after = outcome.stage * len + total_after(total, outcome.gain);
                        worth += unit.all(outcome.chance) * unit.load(&bounds[after]);
                    }
                    best = best.max(worth);
                }
                for &link in &stage.links {
                    best = best.max(unit.load(&bounds[link * len + total]));
                }
                best.max(stop).store(&mut bounds[number * len + total]);
                open[total * stages + number] = best.exceeds(stop) != 0;
                if !open[total * stages + number] {
                    margin = margin.min(stop - best);
                }
            }
        }
        margin
    }

    /// The marks for one turn, which are too few to be worth vector instructions.
    pub(super) fn marks(&self, payoffs: &[Lanes<2>], totals: Range<usize>) -> Vec<bool> {
        let mut open = vec![false; totals.end * self.stages.len()];
        self.mark(plain_unit::<2>(), payoffs, totals, 0, &mut open);
        open
    }
}

impl RelaxedHand {
    /// Also returns the chance that something changes.
    fn new(layout: &Layout, run: &Run, throw: &ThrowOutcomes, own: usize) -> (Self, f64) {
        let mut outcomes: Vec<RelaxedOutcome> = Vec::new();
        for (&Outcome { chance, gain }, edge) in throw.outcomes.iter().zip(layout.edges(run)) {
            let stage = layout.stage_after(edge).unwrap_or(layout.stages());
            let known = outcomes
                .iter_mut()
                .find(|known| known.stage == stage && known.gain == gain);
            if let Some(known) = known {
                known.chance += chance;
            } else if stage != own || gain != 0 {
                outcomes.push(RelaxedOutcome {
                    stage,
                    gain,
                    chance,
                });
            }
        }

        let change = throw.bust + outcomes.iter().map(|outcome| outcome.chance).sum::<f64>();
        outcomes
            .iter_mut()
            .for_each(|outcome| outcome.chance /= change);
        let bust = throw.bust / change;
        (Self { bust, outcomes }, change)
    }
}

/// For each stage, the total from which every state of it stops, among these.
pub(crate) fn open_totals(layout: &Layout, stops: &[Worth], totals: Range<usize>) -> Vec<usize> {
    let payoffs: Vec<Lanes<2>> = stops.iter().map(Worth::lanes).collect();
    let open = Relaxation::new(layout).marks(&payoffs, totals);
    let mut ends = vec![0; layout.stages()];
    for (place, _) in open.iter().enumerate().filter(|(_, is_open)| **is_open) {
        ends[place % layout.stages()] = place / layout.stages() + 1;
    }
    ends
}
