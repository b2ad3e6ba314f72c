//! What every computation under one set of rules shares: the kernel, the cache, and what tables have told it.

use std::sync::{Arc, Mutex};

use super::control::effort::Effort;
use super::control::halt::Halt;
use super::control::resuming::{Timer, Unfinished};
use super::keeping::{Cache, CacheKey, MemoryShares, Turnstile};
use super::one_turn::every_need::TailChance;
use super::one_turn::shipped::ShippedTurn;
use super::rounds::{RoundResult, RoundResults, StoredRounds};
use super::sweep::{Decisions, Problem, Sweeper, Swept, lanes_within};
use crate::clock::Deadline;
use crate::game::scores::ending::Round;
use crate::parallel::lock;
use crate::rules::Rules;
use crate::sorting::Arrange;
use crate::turn::TurnModel;
use crate::turn::pass::vector::WIDTH;

/// The bytes that the rows of each thread may take for a question. Last turns go through so many levels that more lanes
/// would only miss the processor's cache. The value is chosen by judgement.
const ROW_BYTES_OF_A_QUESTION: usize = 70_000_000;
/// The bytes that the rows of each thread may take in a solve. The value gives `horde` four lanes.
const ROW_BYTES_OF_A_SOLVE: usize = 500_000_000;
/// The most totals of a turn that are valued together when one of them is asked about. A sweep for eight costs little
/// more than a sweep for one, since it starts at the horizon either way.
pub(crate) const TOTALS_AT_ONCE: usize = 8;
/// A table keeps the last rounds that questions about the totals below this depend on. Two blocks of totals cover
/// nearly all turns of a real game.
pub(super) const USUAL_TOTALS: usize = 2 * TOTALS_AT_ONCE;

/// The most turns that should share a sweep in a game of so many players. Two players have too few turns to gain
/// from more than half the lanes, which take half the memory.
pub(crate) fn lanes_for(players: usize) -> usize {
    if players == 2 { WIDTH / 2 } else { WIDTH }
}

/// A problem with a key for sorting. Problems with like keys can skip the same nodes, and so should share a sweep.
pub(crate) type Posed = (i32, Problem);

/// The solver for one set of rules. Its methods are spread over the folders of `solver`, each beside its subject.
pub(crate) struct Engine {
    sweeper: Sweeper,
    pub(super) shipped: Option<&'static ShippedTurn>,
    pub(crate) memory: MemoryShares,
    pub(crate) cache: Cache,
    unfinished: Unfinished,
    pub(crate) turnstile: Turnstile,
    /// The last rounds that tables have stored, the most precise first.
    stored_rounds: Mutex<Vec<Arc<StoredRounds>>>,
    /// The tail probabilities, by need. More are added as they are wanted, and never change those that are known.
    pub(super) known_tails: Mutex<Arc<[TailChance]>>,
    /// By need: the chance of winning a chase in which a tie is worth a half. The sweep for the tail probabilities
    /// finds it at no cost.
    pub(super) even_chases: Mutex<Vec<f64>>,
}

impl Engine {
    /// An engine for answering questions, which keeps no more than so many bytes, or else than the default.
    pub(crate) fn new(graph: Arc<TurnModel>, memory_limit: Option<usize>) -> Self {
        let lanes = lanes_within(&graph, ROW_BYTES_OF_A_QUESTION);
        let memory = MemoryShares::new(memory_limit, lanes * graph.row_bytes());
        Self::with(graph, lanes, memory)
    }

    /// An engine that forgets nothing, for solving a whole game. At most so many turns share a sweep.
    pub(crate) fn for_solving(graph: Arc<TurnModel>, most_lanes: usize) -> Self {
        let lanes = lanes_within(&graph, ROW_BYTES_OF_A_SOLVE).min(most_lanes);
        Self::with(graph, lanes, MemoryShares::UNLIMITED)
    }

    fn with(graph: Arc<TurnModel>, lanes: usize, memory: MemoryShares) -> Self {
        Self {
            shipped: ShippedTurn::of(&graph.rules),
            sweeper: Sweeper::new(graph, lanes, memory.sweeps),
            memory,
            cache: Cache::new((memory != MemoryShares::UNLIMITED).then_some(memory.cache)),
            unfinished: Unfinished::new(memory.unfinished),
            turnstile: Turnstile::default(),
            stored_rounds: Mutex::default(),
            known_tails: Mutex::new(Arc::new([[1.0; 2]])),
            even_chases: Mutex::default(),
        }
    }

    /// A new engine under this limit, with what was prepared for `self` if that fits.
    pub(crate) fn successor(&self, memory_limit: Option<usize>) -> Self {
        let successor = Self::new(self.graph().clone(), memory_limit);
        successor.learn_tails(&lock(&self.known_tails));
        lock(&successor.even_chases).clone_from(&lock(&self.even_chases));
        _ = successor.cache.pin(self.cache.pinned());
        successor
    }

    pub(crate) fn timer<'a>(&'a self, deadline: &'a Deadline) -> Timer<'a> {
        Timer {
            deadline,
            unfinished: &self.unfinished,
        }
    }

    #[cfg(test)]
    pub(super) fn without_the_shipped_turn(self) -> Self {
        Self {
            shipped: None,
            ..self
        }
    }

    pub(crate) fn graph(&self) -> &Arc<TurnModel> {
        &self.sweeper.graph
    }

    #[inline]
    pub(crate) fn sweeper(&self) -> &Sweeper {
        &self.sweeper
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.graph().rules
    }

    /// The bytes that the cache and the idle memory of sweeps hold.
    pub(super) fn bytes(&self) -> usize {
        self.cache.bytes() + self.sweeper.bytes()
    }

    /// Takes over the last rounds and the tail probabilities that a table's solve found.
    pub(crate) fn learn(&self, rounds: &Arc<StoredRounds>, tails: &Arc<[TailChance]>) {
        self.learn_tails(tails);
        let mut stored = lock(&self.stored_rounds);
        if !stored.iter().any(|known| Arc::ptr_eq(known, rounds)) {
            let index = stored.partition_point(|known| known.error <= rounds.error);
            stored.insert(index, rounds.clone());
        }
    }

    pub(crate) fn learn_tails(&self, tails: &Arc<[TailChance]>) {
        let mut known = lock(&self.known_tails);
        if tails.len() > known.len() {
            *known = tails.clone();
        }
    }

    /// What another engine could [`Engine::learn`] from this one.
    pub(crate) fn learnt(&self) -> (StoredRounds, Arc<[TailChance]>) {
        let mut stored = StoredRounds::default();
        self.cache.for_each(|key, result: &RoundResult| {
            if let CacheKey::LastRound(round) = key
                && result.is_good_for(1.0)
            {
                stored.rounds.push((round.clone(), result.chances.clone()));
                stored.error = stored.error.max(result.error);
            }
        });
        stored.rounds.arrange_by(|a, b| a.0.cmp(&b.0));
        (stored, lock(&self.known_tails).clone())
    }

    /// How a round ends, if that is known well enough for a round of this weight.
    pub(super) fn known_round(&self, round: &Round, weight: f64) -> Option<Arc<RoundResult>> {
        for stored in lock(&self.stored_rounds).iter() {
            if let Some(result) = stored.get(round) {
                return Some(result.into());
            }
        }
        let result: Arc<RoundResult> = self.cache.get(&CacheKey::LastRound(round.clone()))?;
        result.is_good_for(weight).then_some(result)
    }

    pub(super) fn remember_rounds(&self, results: RoundResults) {
        // The earliest rounds are the ones that are asked about, so they should be the last to be dropped.
        let mut results = Vec::from_iter(results);
        results.arrange_by_key(|(round, _)| round.deficits.len());
        let entries = results.into_iter().map(|(round, result)| {
            let bytes = 12 * round.players();
            (CacheKey::LastRound(round), result as _, bytes)
        });
        self.cache.insert(entries.collect());
    }

    pub(crate) fn sweep(
        &self,
        problems: &[Problem],
        effort: &mut Effort,
    ) -> Result<Vec<Swept>, Halt> {
        let mut counted = 0;
        let swept = self
            .sweeper()
            .solve_watched(problems, effort, &mut |effort, done| {
                effort.count_sweeps(done - std::mem::replace(&mut counted, done));
                effort.check_in(done, problems.len())
            })?;
        effort.count_sweeps(problems.len() - counted);
        Ok(swept)
    }

    /// Sweeps one problem that asks for its decisions, and returns them.
    pub(crate) fn decide(&self, problem: Problem, effort: &mut Effort) -> Result<Decisions, Halt> {
        let swept = self.sweep(&[problem], effort)?;
        Ok(swept
            .into_iter()
            .find_map(|swept| swept.decisions)
            .unwrap_or(Decisions::NONE))
    }

    /// Sweeps problems with like keys together, and returns the results in the order of `posed`.
    pub(crate) fn sweep_sorted(
        &self,
        posed: &[Posed],
        effort: &mut Effort,
    ) -> Result<Vec<Swept>, Halt> {
        let mut order: Vec<usize> = (0..posed.len()).collect();
        order.arrange_by_key(|&index| (posed[index].1.batch_key(), -posed[index].0));
        let problems: Vec<Problem> = order.iter().map(|&index| posed[index].1.clone()).collect();

        let mut results = vec![Swept::default(); posed.len()];
        for (index, swept) in order.into_iter().zip(self.sweep(&problems, effort)?) {
            results[index] = swept;
        }
        Ok(results)
    }
}
