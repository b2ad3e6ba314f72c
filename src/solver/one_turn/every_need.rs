//! Turns that are played only to reach a number of brains, their *need*. Only the distance to the need matters, so one
//! sweep gives the turn for every need.

use crate::rules::RollLimit;
use crate::solver::chances::worth::Worth;
use crate::solver::control::effort::Effort;
use crate::solver::control::halt::Halt;
use crate::solver::control::resuming::{Bits, Footprint, resume};
use crate::solver::sweep::{Backward, Memory, Payoffs, Scope, Sweeper};

/// The tail probabilities of one need: from the start of a turn, and from any decision within one.
pub(crate) type TailChance = [f64; 2];

/// What a turn with one need is worth, if falling short is worth nothing and passing it is worth one.
#[derive(Clone, Copy, Default)]
pub(crate) struct NeedWorth {
    /// The worth of the turn for each worth of a tie.
    pub(crate) turn: [f64; 2],
    /// The worth for the first worth of a tie, if totals were never floored at zero: from the start, and from any
    /// decision.
    pub(crate) unfloored: TailChance,
}

/// One sweep for every need.
pub(crate) struct EveryNeed<'a> {
    pub(crate) sweeper: &'a Sweeper,
    /// The worths of banking just the need, a lane each. There are one or two.
    pub(crate) ties: &'a [f64],
    pub(crate) largest: usize,
    /// Whether each need gets a [fresh start](Backward::fresh_start). Without one, only `unfloored` is right where
    /// totals can be floored.
    pub(crate) floors_at_zero: bool,
    pub(crate) records: bool,
}

/// The sweep as far as it has got.
#[derive(Default)]
struct PartialSweep {
    memory: Memory,
    for_fresh_starts: Memory,
    by_need: Vec<NeedWorth>,
}

impl Footprint for PartialSweep {
    fn bytes(&self) -> usize {
        self.memory.bytes() + self.for_fresh_starts.bytes() + size_of_val(&self.by_need[..])
    }
}

impl EveryNeed<'_> {
    /// The total that meets the need. Every turn starts at a total above zero, so that none is floored.
    pub(crate) fn goal(&self) -> usize {
        self.sweeper.graph.most_loss + 1 + self.largest
    }

    /// Returns the worth of each need from 1 to `largest`, after an entry that means nothing. `swept` is shown the pass
    /// after each level, and each fresh start with its floor.
    pub(crate) fn sweep(
        &self,
        effort: &mut Effort,
        swept: &mut dyn FnMut(&mut Backward, Option<usize>),
    ) -> Result<Vec<NeedWorth>, Halt> {
        let inputs = (
            Bits(self.ties),
            self.largest,
            self.floors_at_zero,
            self.records,
        );
        resume(effort.timer(), inputs, PartialSweep::default, |state| {
            self.advance(state, effort, swept)?;
            Ok(std::mem::take(&mut state.by_need))
        })
    }

    /// Sweeps the levels that are left. The payoff is 1 above the goal, so a turn that starts at the total `goal -
    /// need` is the turn with that need, and each level gives one more need.
    fn advance(
        &self,
        state: &mut PartialSweep,
        effort: &mut Effort,
        swept: &mut dyn FnMut(&mut Backward, Option<usize>),
    ) -> Result<(), Halt> {
        let graph = &*self.sweeper.graph;
        let goal = self.goal();
        let lanes = self.ties.len();
        let payoffs = Payoffs::new(lanes, lanes, goal + 1 + graph.most_gain, |lane, total| {
            Worth::of_payoff(if total == goal {
                self.ties[lane]
            } else {
                f64::from(total > goal)
            })
        });
        let starts = [(graph.start().family, goal - self.largest..goal)];
        let mut scope = Scope::valuing(graph, starts, goal + 1, RollLimit::NONE);
        scope.has_any_total = true;
        scope.records = self.records;
        let has_fresh_starts = self.floors_at_zero && graph.can_floor_totals();

        let PartialSweep {
            memory,
            for_fresh_starts,
            by_need,
        } = state;
        by_need.resize(self.largest + 1, NeedWorth::default());
        let mut pass =
            Backward::new(graph, graph.layout(lanes), memory, &payoffs, &scope).on_all_threads();
        if has_fresh_starts {
            pass = pass.ready_for_fresh_starts();
        }
        while let Some(level) = pass.sweep_level() {
            for (total, advantage) in pass
                .largest_advantages(level)
                .filter(|&(total, _)| total < goal)
            {
                if let Some(worth) = by_need.get_mut(goal - total) {
                    worth.unfloored[1] = worth.unfloored[1].max(advantage);
                }
            }
            for start in pass.take_values() {
                let worth = &mut by_need[goal - start.total];
                worth.unfloored[0] = start.first_roll(graph, 0);
                worth.turn = [0, lanes - 1].map(|lane| start.first_roll(graph, lane));
            }
            swept(&mut pass, None);

            if has_fresh_starts && level <= goal {
                let mut scope = Scope::turn(graph, goal + 1 - level, RollLimit::NONE);
                scope.records = self.records;
                let mut fresh = pass.fresh_start(for_fresh_starts, &scope, level);
                fresh.sweep_all(&mut |_, _| Ok(()))?;
                if let Some(start) = fresh.take_values().next() {
                    by_need[goal - level].turn =
                        [0, lanes - 1].map(|lane| start.first_roll(graph, lane));
                }
                swept(&mut fresh, Some(level));
            }
            pass.check_in(&mut effort.checker())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::sweep::Problem;
    use crate::solver::testing::{engine, near};

    #[test]
    fn one_sweep_gives_what_a_sweep_for_each_need_does() {
        for toml in [
            "",
            "max_rolls = 2",
            "expansions = 'school-bus'\ndice = { green = 2, yellow = 2 }",
            "expansions = 'school-bus'\ndice = { green = 2, hunk = 1, hottie = 1, santa = 1 }",
        ] {
            let engine = engine(toml);
            let sweeper = engine.sweeper();
            let ties = [0.9, 0.3];
            let every_need = EveryNeed {
                sweeper,
                ties: &ties,
                largest: 11,
                floors_at_zero: true,
                records: false,
            };
            let by_need = every_need
                .sweep(&mut Effort::unwatched(), &mut |_, _| {})
                .unwrap();
            assert_eq!(by_need.len(), 12);
            for (need, worth) in by_need.iter().enumerate().skip(1) {
                let alone = ties.map(|tie| {
                    let payoffs = [vec![0.0; need], vec![tie], vec![1.0; 30]].concat();
                    sweeper.solve(&[Problem::played(payoffs, need + 1)])[0].value
                });
                near(&worth.turn, &alone, 1e-14);
            }
        }
    }
}
