//! What a backward pass is given, and the memory that it works in.

use std::ops::Range;
use std::sync::Mutex;

use fearless_simd::Simd;

use super::advantages::AdvantageRow;
use super::drifts::Drifts;
use super::scope::Scope;
use crate::parallel::lock;
use crate::solver::chances::worth::Worth;
use crate::turn::Graph;
use crate::turn::pass::layout::Layout;
use crate::turn::pass::policy::{Actions, WayMasks};
use crate::turn::pass::rows::Rows;
use crate::turn::pass::vector::{Buffer, Chunk, Vector, WIDTH};

/// The memory of one thread, which it uses for one row after another.
#[derive(Default)]
pub(super) struct BackwardScratch {
    /// The advantages of each hand. In a section with loops, those of each throw without its loop follow.
    pub(super) hands: Buffer,
    /// A page for each way of rolling, for a decision whose advantages have to be put together from several hands.
    pub(super) ways: Buffer,
    /// The actions that are followed after a throw in which every die stays in hand.
    pub(super) followed: Vec<WayMasks>,
    pub(super) updates: Vec<Chunk>,
    /// The latest drifts, which the next family of the same group needs again.
    pub(super) drifts: Drifts,
    /// The least by which one action has beaten another, in the rows that were swept in this memory.
    pub(super) margin: Chunk,
}

/// The payoffs of the turns that share a pass, by total. Total 0 also stands for a bust.
pub(crate) struct Payoffs {
    /// For each total: the chances of winning and of losing, in every lane.
    pub(super) by_total: Vec<[Chunk; 2]>,
}

/// The memory of a backward pass.
#[derive(Default)]
pub(crate) struct Memory {
    pub(crate) rows: Rows,
    /// By family: the best actions, if they are recorded.
    pub(crate) actions: Vec<Actions>,
    /// By family: the rows whose values were wanted.
    pub(super) values: Vec<Vec<AdvantageRow>>,
    /// The scratch memory of each thread that has helped.
    pub(super) scratch: Mutex<Vec<BackwardScratch>>,
    /// The levels that a stopped pass had left. The next pass in this memory must be the same one, and goes on with
    /// them.
    pub(super) levels_left: Option<Range<usize>>,
}

/// What stays the same throughout a pass.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub(super) graph: &'a Graph,
    pub(super) layout: &'a Layout,
    pub(super) scope: &'a Scope,
    pub(super) payoffs: &'a [[Chunk; 2]],
    /// The actions to take in place of the best ones, by family.
    pub(super) followed: Option<&'a [Actions]>,
    /// In a [fresh start](super::Backward::fresh_start): the longer turn's rows, and its total that counts as none here.
    pub(super) longer: Option<(&'a Rows, usize)>,
}

impl Payoffs {
    /// Lays out the payoffs that `stop` gives for a turn and a total. Lanes past the last turn repeat it.
    pub(crate) fn new(
        lanes: usize,
        turns: usize,
        totals: usize,
        stop: impl Fn(usize, usize) -> Worth,
    ) -> Self {
        let mut by_total = vec![[Chunk::default(); 2]; totals];
        for (total, [wins, losses]) in by_total.iter_mut().enumerate() {
            for lane in 0..lanes {
                let Worth { win, loss } = stop(lane.min(turns - 1), total);
                for index in (lane..WIDTH).step_by(lanes) {
                    wins.0[index] = win;
                    losses.0[index] = loss;
                }
            }
        }
        Self { by_total }
    }

    /// Lays out the payoffs of some turns, a lane each, for so many totals. A turn's last payoff stands for all higher totals.
    pub(crate) fn of_turns(turns: &[&[f64]], totals: usize) -> Self {
        let lanes = turns.len().next_power_of_two();
        Self::new(lanes, turns.len(), totals, |lane, total| {
            let own = turns[lane];
            Worth::of_payoff(own[total.min(own.len() - 1)])
        })
    }

    /// Lays out the payoffs of one turn, in one lane.
    pub(crate) fn of_one(stops: &[Worth]) -> Self {
        Self::new(1, 1, stops.len(), |_, total| stops[total])
    }
}

impl BackwardScratch {
    pub(super) fn new() -> Self {
        let mut scratch = Self::default();
        scratch.reset();
        scratch
    }

    /// Makes the memory ready for a new pass.
    pub(super) fn reset(&mut self) {
        self.drifts.found_for = None;
        self.margin = Chunk([f64::INFINITY; WIDTH]);
    }

    #[inline(always)]
    pub(super) fn note_margin<S: Simd>(&mut self, simd: S, margin: Vector<S>) {
        let least = Vector::load(simd, &self.margin.0).min(margin);
        least.store(&mut self.margin.0);
    }

    fn bytes(&self) -> usize {
        self.hands.bytes() + self.ways.bytes() + self.drifts.bytes()
    }
}

impl Memory {
    pub(crate) fn bytes(&self) -> usize {
        let actions: usize = self.actions.iter().map(Actions::bytes).sum();
        let values: usize = self.values.iter().flatten().map(AdvantageRow::bytes).sum();
        let scratch: usize = lock(&self.scratch).iter().map(BackwardScratch::bytes).sum();
        self.rows.bytes() + actions + values + scratch
    }
}

impl<'a> Setting<'a> {
    /// In a fresh start, for a family and a total that flooring cannot affect: the longer turn's rows, which hold that
    /// row, and its total there.
    #[inline(always)]
    pub(super) fn in_the_longer_turn(
        &self,
        family: usize,
        total: usize,
    ) -> Option<(&'a Rows, usize)> {
        let (rows, floor) = self.longer?;
        (total >= self.graph.lowest_unfloored_total(family)).then_some((rows, floor + total))
    }
}
