//! The best actions of whole turns at any totals, however high, written down as they are swept.
//!
//! A state's actions change seldom as the total rises, and most states act as many others do. So each has a list of
//! *runs* of totals with one action, and states with the same list share it.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::continuation::Continuation;
use super::every_need::EveryNeed;
use crate::solver::control::effort::Effort;
use crate::solver::control::halt::Halt;
use crate::solver::sweep::{Backward, Payoffs, Scope, Sweeper};
use crate::turn::{Action, Site, TurnModel};

/// The most turns whose actions are written down together. Each has one bit of a byte.
pub(crate) const TURNS_RECORDED_TOGETHER: usize = 8;

/// Totals at which a state goes on, in at least one of the turns that are swept together.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Run {
    /// The list that this run is added to. List 0 is empty, and any other is named by the index of its last run.
    earlier: u32,
    lowest: u16,
    highest: u16,
    /// For rolling and for the bus: a bit for each turn that takes that way.
    ways: [u8; 2],
}

/// The best actions of up to [`TURNS_RECORDED_TOGETHER`] turns.
pub(crate) struct ActionRuns {
    runs: Vec<Run>,
    list_by_state: Vec<u32>,
}

impl ActionRuns {
    /// The list of a state, by its [number](TurnModel::number). Two states have the same list only if they act alike.
    pub(crate) fn list_of(&self, state: usize) -> u32 {
        self.list_by_state[state]
    }

    /// The totals at which a list goes on in the turn of one lane, each with its way of rolling. At all other totals it
    /// stops.
    pub(crate) fn going_on(
        &self,
        list: u32,
        lane: usize,
    ) -> impl Iterator<Item = (RangeInclusive<usize>, Action)> {
        let lists =
            std::iter::successors(Some(list), |&list| Some(self.runs[list as usize].earlier));
        lists.take_while(|&list| list != 0).filter_map(move |list| {
            let Run {
                lowest,
                highest,
                ways,
                ..
            } = self.runs[list as usize];
            let way = ways.iter().position(|lanes| lanes >> lane & 1 == 1)?;
            Some((lowest.into()..=highest.into(), Action::WAYS_OF_ROLLING[way]))
        })
    }
}

/// Writes down the runs of a sweep, which comes to each state's totals from the highest down.
struct Recorder {
    runs: Vec<Run>,
    lists: FxHashMap<Run, u32>,
    /// By state: the run that may still grow. A run with no ways stands for none.
    growing: Vec<Run>,
}

impl Recorder {
    fn new(graph: &TurnModel) -> Self {
        let growing = vec![Run::default(); graph.sites().len()];
        Self {
            runs: vec![Run::default()],
            lists: FxHashMap::default(),
            growing,
        }
    }

    /// Notes the actions that a pass has recorded, and clears them from the pass. `total_of` gives the total to note
    /// for a state and the pass's total, if any.
    fn note(
        &mut self,
        graph: &TurnModel,
        pass: &mut Backward,
        total_of: impl Fn(Site, usize) -> Option<usize>,
    ) {
        let (layout, scope) = pass.layout_and_scope();
        for (family, actions) in pass.actions().iter_mut().enumerate() {
            for total in actions.totals().rev() {
                let live_total = scope.live_total(total);
                actions.for_each_going_on(
                    graph,
                    layout,
                    (family, total, live_total),
                    |site, ways| {
                        if let Some(total) = total_of(site, total) {
                            self.extend(
                                graph.number(site),
                                total as u16,
                                ways.map(|lanes| lanes as u8),
                            );
                        }
                    },
                );
            }
            actions.clear();
        }
    }

    fn extend(&mut self, state: usize, total: u16, ways: [u8; 2]) {
        let growing = self.growing[state];
        if ways == growing.ways && growing.lowest == total + 1 {
            self.growing[state].lowest = total;
            return;
        }
        self.growing[state] = Run {
            earlier: self.close(growing),
            lowest: total,
            highest: total,
            ways,
        };
    }

    fn close(&mut self, run: Run) -> u32 {
        if run.ways == [0; 2] {
            return 0;
        }
        *self.lists.entry(run).or_insert_with(|| {
            self.runs.push(run);
            self.runs.len() as u32 - 1
        })
    }

    fn finish(mut self) -> ActionRuns {
        let growing = std::mem::take(&mut self.growing);
        let list_by_state = growing.into_iter().map(|run| self.close(run)).collect();
        ActionRuns {
            runs: self.runs,
            list_by_state,
        }
    }
}

/// The best actions of a chase for every need. They are listed by totals of which `goal` ties the lead.
pub(crate) struct ChaseRuns {
    pub(crate) goal: usize,
    pub(crate) usual: ActionRuns,
    /// The actions of a player who has fewer brains than could be lost.
    pub(crate) floored: ActionRuns,
}

impl Sweeper {
    /// Sweeps up to [`TURNS_RECORDED_TOGETHER`] turns with one limit on rolls, and returns their best actions.
    pub(crate) fn action_runs(&self, turns: &[&Continuation]) -> ActionRuns {
        let graph = &*self.graph;
        let horizon = turns
            .iter()
            .map(|continuation| continuation.horizon.total)
            .fold(1, usize::max);
        let own: Vec<Vec<f64>> = turns
            .iter()
            .map(|continuation| continuation.payoffs())
            .collect();
        let lanes = turns.len().next_power_of_two();
        let by_turn: Vec<&[f64]> = own.iter().map(Vec::as_slice).collect();
        let payoffs = Payoffs::of_turns(&by_turn, horizon + graph.most_gain);
        let scope = Scope::turn(graph, horizon, turns[0].roll_limit).recorded();
        let mut recorder = Recorder::new(graph);
        self.spaces.lend(|space| {
            let mut pass = Backward::new(
                graph,
                graph.layout(lanes),
                &mut space.memory,
                &payoffs,
                &scope,
            );
            while pass.sweep_level().is_some() {
                recorder.note(graph, &mut pass, |_, total| Some(total));
            }
        });
        recorder.finish()
    }

    /// Sweeps the chases with needs up to `largest`, with a lane for each of two worths of a tie, and returns their
    /// best actions.
    pub(crate) fn chase_runs(
        &self,
        ties: [f64; 2],
        largest: usize,
        effort: &mut Effort,
    ) -> Result<ChaseRuns, Halt> {
        let graph = &*self.graph;
        let every_need = EveryNeed {
            sweeper: self,
            ties: &ties,
            largest,
            floors_at_zero: true,
            records: true,
        };
        let mut usual = Recorder::new(graph);
        let mut floored = Recorder::new(graph);
        every_need.sweep(effort, &mut |pass, floor| match floor {
            Some(floor) => floored.note(graph, pass, |site, total| {
                (graph.state(site).floored_total() == Some(total)).then_some(floor + total)
            }),
            None => usual.note(graph, pass, |_, total| Some(total)),
        })?;
        Ok(ChaseRuns {
            goal: every_need.goal(),
            usual: usual.finish(),
            floored: floored.finish(),
        })
    }
}
