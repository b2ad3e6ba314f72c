//! The backward pass: from the continuation value of each banked total, every value and action of a turn.
//!
//! A page's value is its *advantage*: what it is worth above stopping with the same total. That is zero wherever
//! stopping is best, which is nearly everywhere, so most rows are never stored or read.
//!
//! The pass goes down the levels, and through each from the latest families of a turn to the earliest.
//! [`family`](super::family) decides which rows need a look, and [`bellman`](super::bellman) values those.

use std::ops::Range;

use fearless_simd::{Level as Instructions, dispatch};

use super::CheckIn;
use super::advantages::AdvantageRow;
use super::family::FamilyPass;
use super::scope::Scope;
use super::setting::{BackwardScratch, Memory, Payoffs, Setting};
use crate::parallel::{self, lock};
use crate::solver::control::halt::Halt;
use crate::turn::Graph;
use crate::turn::graph::groups::Group;
use crate::turn::pass::layout::Layout;
use crate::turn::pass::policy::Actions;
use crate::turn::pass::rows::Sort;
use crate::turn::pass::vector::{Chunk, WIDTH};

/// The families of a wave are shared among the threads if they have this many throws times vectors, which is a few tens
/// of microseconds of work. Waking a thread takes about as long.
const WORK_TO_SHARE: usize = 4_000;

/// A sweep in progress, of up to sixteen turns.
pub(crate) struct Backward<'a> {
    setting: Setting<'a>,
    memory: &'a mut Memory,
    /// The levels that are still to be swept.
    levels: Range<usize>,
    uses_threads: bool,
    is_resumed: bool,
}

impl<'a> Backward<'a> {
    /// A new pass, or else the one that was [stopped](Self::check_in) in this memory.
    pub(crate) fn new(
        graph: &'a Graph,
        layout: &'a Layout,
        memory: &'a mut Memory,
        payoffs: &'a Payoffs,
        scope: &'a Scope,
    ) -> Self {
        let setting = Setting {
            graph,
            layout,
            scope,
            payoffs: &payoffs.by_total,
            followed: None,
            longer: None,
        };
        let levels_left = memory.levels_left.take();
        let mut pass = Self {
            setting,
            memory,
            is_resumed: levels_left.is_some(),
            levels: levels_left.unwrap_or(scope.lowest_level..scope.horizon + graph.most_lag()),
            uses_threads: false,
        };
        pass.reset(|_| 0);
        pass
    }

    /// Makes the pass evaluate these actions, and not the best. They must come from a pass with the same scope and
    /// lanes.
    pub(crate) fn following(mut self, actions: &'a [Actions]) -> Self {
        self.setting.followed = Some(actions);
        self
    }

    /// Lets other threads help with the pass. That changes none of its results.
    pub(crate) fn on_all_threads(mut self) -> Self {
        self.uses_threads = true;
        self
    }

    /// Makes the pass hold enough totals for a [fresh start](Self::fresh_start) after each level.
    pub(crate) fn ready_for_fresh_starts(mut self) -> Self {
        let most_loss = self.setting.graph.most_loss;
        self.reset(|group| most_loss + group.lag + 1);
        self
    }

    /// A *fresh start*: a pass of the turn that starts with no brains at this pass's total `floor`, which must be the
    /// level that was swept last. The new turn's totals cannot fall below the floor. The two turns differ only where
    /// this one's could, so the new pass sweeps just its lowest totals, and reads the others from this one.
    pub(crate) fn fresh_start<'b>(
        &'b self,
        memory: &'b mut Memory,
        scope: &'b Scope,
        floor: usize,
    ) -> Backward<'b> {
        let graph = self.setting.graph;
        let setting = Setting {
            scope,
            payoffs: &self.setting.payoffs[floor..],
            longer: Some((&self.memory.rows, floor)),
            ..self.setting
        };
        let mut pass = Backward {
            setting,
            memory,
            levels: 0..scope.horizon.min(graph.most_loss) + graph.most_lag(),
            uses_threads: self.uses_threads,
            is_resumed: false,
        };
        pass.reset(|_| 0);
        pass
    }

    /// Empties the memory, unless the pass has begun in it already.
    fn reset(&mut self, more_totals: impl Fn(&Group) -> usize) {
        if self.is_resumed {
            return;
        }
        let graph = self.setting.graph;
        let memory = &mut *self.memory;
        let families = graph.families().len();
        memory.rows.reset(graph, more_totals);
        memory.actions.resize_with(families, Actions::default);
        memory.actions.iter_mut().for_each(Actions::clear);
        memory.values.clear();
        memory.values.resize_with(families, Vec::new);
        for scratch in lock(&memory.scratch).iter_mut() {
            scratch.reset();
        }
    }

    /// Sweeps every level that is left.
    pub(crate) fn sweep_all(&mut self, check_in: CheckIn) -> Result<(), Halt> {
        while self.sweep_level().is_some() {
            self.check_in(check_in)?;
        }
        Ok(())
    }

    /// Sweeps the next level and returns it, unless none is left.
    pub(crate) fn sweep_level(&mut self) -> Option<usize> {
        let level = self.levels.next_back()?;
        for wave in self.setting.graph.waves() {
            self.sweep_wave(wave.clone(), level);
        }
        Some(level)
    }

    /// Tells `check_in` how many levels are done. If that stops the pass, its memory is left ready to go on from.
    pub(crate) fn check_in(&mut self, check_in: CheckIn) -> Result<(), Halt> {
        let Setting { graph, scope, .. } = self.setting;
        let all = (scope.horizon + graph.most_lag()).saturating_sub(scope.lowest_level);
        let outcome = check_in(all - self.levels.len(), all);
        outcome.inspect_err(|_| self.memory.levels_left = Some(self.levels.clone()))
    }

    /// Sweeps one level of a wave of families, which are shared among the threads if they are worth it.
    fn sweep_wave(&mut self, wave: Range<usize>, level: usize) {
        let setting = self.setting;
        let is_shared = self.uses_threads && self.work_a_level(&wave) >= WORK_TO_SHARE;

        let Memory {
            rows,
            actions,
            values,
            scratch,
            ..
        } = &mut *self.memory;
        let (later, own_rows) = rows.by_family.split_at_mut(wave.start);
        let (later, spare) = (&*later, &rows.spare);
        let outputs = actions[wave.clone()]
            .iter_mut()
            .zip(&mut values[wave.clone()]);
        let mut passes = wave
            .zip(own_rows.iter_mut().zip(outputs))
            .filter(|&(family, _)| setting.scope.is_ahead[family])
            .map(|(family, (rows, (actions, values)))| FamilyPass {
                setting,
                family,
                later,
                rows,
                spare,
                actions,
                values,
            });
        let sweep = |passes: &mut dyn Iterator<Item = FamilyPass>| {
            let used_before = lock(scratch).pop();
            let mut own = used_before.unwrap_or_else(BackwardScratch::new);
            dispatch!(Instructions::new(), simd => {
                for mut pass in passes {
                    pass.sweep(simd, level, &mut own);
                }
            });
            lock(scratch).push(own);
        };
        if is_shared {
            parallel::share_out(passes, sweep);
        } else {
            sweep(&mut passes);
        }
    }

    /// About how much work a level of some families is, in throws times vectors. A family that has had no row so far
    /// most likely has none at the next level either.
    fn work_a_level(&self, families: &Range<usize>) -> usize {
        let Setting { graph, layout, .. } = self.setting;
        let rows = &self.memory.rows.by_family;
        let begun = families.clone().filter(|&family| rows[family].has_begun);
        let throws: usize = begun
            .map(|family| graph.group_of(family).throws.len())
            .sum();
        throws * layout.page_length / WIDTH
    }

    /// For each row of a level that has just been swept: its total, and its largest advantage in the first lane.
    pub(crate) fn largest_advantages(&self, level: usize) -> impl Iterator<Item = (usize, f64)> {
        let by_family = self.memory.rows.by_family.iter().enumerate();
        by_family.filter_map(move |(family, rows)| {
            let total = level.checked_sub(self.setting.graph.group_of(family).lag)?;
            Some((total, rows.get(Sort::Decisions, total)?.largest.0[0]))
        })
    }

    /// The rows that have been valued since this was last called. Each family's totals come from the highest down.
    pub(crate) fn take_values(&mut self) -> impl Iterator<Item = AdvantageRow> {
        self.memory
            .values
            .iter_mut()
            .flat_map(|rows| rows.drain(..))
    }

    pub(crate) fn layout_and_scope(&self) -> (&'a Layout, &'a Scope) {
        (self.setting.layout, self.setting.scope)
    }

    /// By family: the best actions that are recorded.
    pub(crate) fn actions(&mut self) -> &mut Vec<Actions> {
        &mut self.memory.actions
    }

    /// By lane: the least by which any action has beaten another.
    pub(crate) fn margins(&self) -> Chunk {
        let mut least = Chunk([f64::INFINITY; WIDTH]);
        for scratch in lock(&self.memory.scratch).iter() {
            least = Chunk(std::array::from_fn(|index| {
                least.0[index].min(scratch.margin.0[index])
            }));
        }
        self.setting.layout.by_lane(least, f64::min)
    }
}
