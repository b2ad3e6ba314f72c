//! What every computation under one set of rules shares: the kernel, and all it has learnt of last rounds.

use std::sync::{Arc, Mutex, OnceLock};

use super::effort::{Effort, Halt};
use super::estimate::Sketches;
use super::memo::{Memo, StoredRounds};
use super::reach::{Chance, Reach, ReachTable};
use super::shipped::ShippedTurn;
use super::sweep::{Problem, Sweeper, Swept, TOTALS_AT_ONCE, lanes_for_many};
use crate::parallel::{self, lock};
use crate::rules::Rules;
use crate::sorting::Arrange;
use crate::turn::Graph;

/// The [size](Sweeper::size) of the problems that a thread may sweep without checking in.
const CHECK_IN_SIZE: f64 = 3e8;
/// A table keeps the last rounds that questions about the totals below this depend on.
pub(super) const USUAL_TOTALS: usize = 2 * TOTALS_AT_ONCE;

pub(crate) struct Engine {
    graph: Arc<Graph>,
    /// How many problems share a sweep, unless that is left to the size of the graph.
    lanes: Option<usize>,
    sweeper: OnceLock<Sweeper>,
    pub(super) shipped: Option<&'static ShippedTurn>,
    pub(super) reach_table: ReachTable,
    /// Never held during a sweep: a thread that waits for others may take up work that needs it.
    pub(super) memo: Mutex<Memo>,
    pub(super) sketches: Sketches,
}

impl Engine {
    /// One that forgets last rounds when it has too many, for answering questions.
    pub(crate) fn new(graph: Arc<Graph>) -> Self {
        Self::with(graph, None, Memo::bounded())
    }

    /// One that forgets nothing, for a whole game.
    pub(crate) fn for_solving(graph: Arc<Graph>, lanes: usize) -> Self {
        Self::with(graph, Some(lanes), Memo::default())
    }

    fn with(graph: Arc<Graph>, lanes: Option<usize>, memo: Memo) -> Self {
        Self {
            shipped: ShippedTurn::of(&graph.rules),
            graph,
            lanes,
            sweeper: OnceLock::new(),
            reach_table: ReachTable::new(),
            memo: Mutex::new(memo),
            sketches: Sketches::default(),
        }
    }

    #[cfg(test)]
    pub(super) fn without_the_shipped_turn(self) -> Self {
        Self { shipped: None, ..self }
    }

    pub(crate) fn graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    /// It needs the whole graph.
    #[inline]
    pub(crate) fn sweeper(&self) -> &Sweeper {
        let lanes = || self.lanes.unwrap_or_else(|| lanes_for_many(&self.graph));
        self.sweeper.get_or_init(|| Sweeper::new(self.graph.clone(), lanes()))
    }

    /// How many totals of a turn the kernel values together when one of them is asked about.
    #[inline]
    pub(crate) fn totals_at_once(&self) -> usize {
        self.sweeper().totals_at_once
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.graph().rules
    }

    pub(crate) fn reach(&self) -> Reach<'_> {
        self.reach_table.reader(self)
    }

    /// Takes over what a solve found out along the way.
    pub(crate) fn learn(&self, rounds: Arc<StoredRounds>, reach: Arc<[Chance]>) {
        lock(&self.memo).consult(rounds);
        self.reach_table.learn(reach);
    }

    /// What another engine could [`Engine::learn`] from this one.
    pub(crate) fn findings(&self) -> (StoredRounds, Arc<[Chance]>) {
        (lock(&self.memo).reliable(), self.reach_table.known())
    }

    /// How many last turns with this horizon to pose and sweep before checking in. Whole batches, so that it
    /// does not change which turns share one.
    pub(super) fn stint(&self, horizon: usize) -> usize {
        let batches =
            (CHECK_IN_SIZE / (self.sweeper().size(horizon) * self.sweeper().lanes as f64)).clamp(2.0, 256.0);
        batches as usize * self.sweeper().lanes * parallel::threads()
    }

    pub(crate) fn sweep(&self, problems: &[Problem], effort: &mut Effort) -> Result<Vec<Swept>, Halt> {
        let mut counted = 0;
        let swept = self.sweeper().solve_watched(None, problems, &mut |done, all| {
            effort.count_sweeps(done - std::mem::replace(&mut counted, done));
            effort.check_in(done, all)
        })?;
        effort.count_sweeps(problems.len() - counted);
        Ok(swept)
    }

    /// Sweeps problems with like keys together, and returns them in their first order.
    pub(crate) fn sweep_sorted(
        &self,
        posed: Vec<(i32, Problem)>,
        effort: &mut Effort,
    ) -> Result<Vec<(Problem, Swept)>, Halt> {
        let mut posed: Vec<(usize, (i32, Problem))> = posed.into_iter().enumerate().collect();
        posed.arrange_by_key(|(_, (key, problem))| (problem.roll_limit, -key));
        let (places, problems): (Vec<usize>, Vec<Problem>) =
            posed.into_iter().map(|(place, (_, problem))| (place, problem)).unzip();
        let swept = self.sweep(&problems, effort)?;
        let mut solved: Vec<(usize, (Problem, Swept))> =
            places.into_iter().zip(problems.into_iter().zip(swept)).collect();
        solved.arrange_by_key(|(place, _)| *place);
        Ok(solved.into_iter().map(|(_, solved)| solved).collect())
    }
}
