//! Solving a game.

use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use super::cost::decision_bytes;
use super::policy::Packer;
use super::{Contents, Cost, SolveError, Table};
use crate::limits;
use crate::progress::{Progress, Work};
use crate::rules::Rules;
use crate::solver::control::effort::Effort;
use crate::solver::control::halt::Halt;
use crate::solver::engine::{Engine, lanes_for};
use crate::solver::forecast::{GameForecast, least_work};
use crate::solver::numbering::TurnNumbering;
use crate::solver::open::{Findings, KeepDecisions, ValueTable};
use crate::solver::sweep::Cover;
use crate::turn::{TurnModel, check_players};

const DEFAULT_MEMORY_LIMIT: u64 = 16 << 30;
/// Above this, adding up the cycles' gains is too crude, and the exploitability is found by best response.
const CRUDE_BOUND: f64 = 1e-10;

/// Solves the game for so many players, each playing for their own chance of winning.
///
/// It is the short form of [`Solver`]. The result does not depend on the number of threads.
///
/// # Errors
/// If the rules allow no game, or the solve would take more than 16 GiB.
pub fn solve(rules: &Rules, players: usize) -> Result<Table, SolveError> {
    Solver::new(rules, players)?.solve()
}

/// A solve that can tell its cost, report its progress and be cancelled.
///
/// ```
/// use std::ops::ControlFlow;
/// use zombie_dice::table::Solver;
/// use zombie_dice::Rules;
///
/// let solver = Solver::new(&Rules::common().with_target(6)?, 3)?;
/// assert!(solver.cost().seconds < 60.0);
/// let table = solver.solve_with(|progress| {
///     println!("{:.0}%", 100.0 * progress.done);
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(table.start_chances().len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    graph: Arc<TurnModel>,
    players: usize,
    memory_limit: u64,
    uses_vectors: bool,
    wants_decisions: bool,
    forecast: OnceLock<GameForecast>,
}

impl Solver {
    /// Checks the rules, which means working out the graph of a turn.
    ///
    /// # Errors
    /// Unless there are 2 to 99 players and the rules allow a game.
    pub fn new(rules: &Rules, players: usize) -> Result<Self, SolveError> {
        if !(2..=limits::PLAYERS).contains(&players) {
            return Err(SolveError::Players(players));
        }
        check_players(rules, players)?;
        let graph = TurnModel::shared(rules)?;
        Ok(Self {
            graph,
            players,
            memory_limit: DEFAULT_MEMORY_LIMIT,
            uses_vectors: true,
            wants_decisions: true,
            forecast: OnceLock::new(),
        })
    }

    /// Sets the most memory that the solve may need, in place of 16 GiB. A solve is refused if its
    /// [cost](Solver::cost) is more, and is given up if what it holds comes to more.
    #[must_use]
    pub fn with_memory_limit(mut self, bytes: u64) -> Self {
        self.memory_limit = bytes;
        self
    }

    /// Whether to sweep several turns at once in vector lanes, as it does unless told otherwise.
    /// One at a time is slower, but sweeps in far less memory.
    #[must_use]
    pub fn with_vectors(mut self, vectors: bool) -> Self {
        self.uses_vectors = vectors;
        self.forecast = OnceLock::new();
        self
    }

    /// Whether to store the best actions beside the chances, as it does for two or three players unless they would
    /// be too large. Without them a table is far smaller, and a turn's are worked out when it is first asked about.
    #[must_use]
    pub fn with_decisions(mut self, decisions: bool) -> Self {
        self.wants_decisions = decisions;
        self.forecast = OnceLock::new();
        self
    }

    /// About what the decisions take before they are packed, if they are to be stored.
    pub(crate) fn decision_bytes(&self) -> Option<f64> {
        decision_bytes(&self.graph, self.players).filter(|_| self.wants_decisions)
    }

    /// About what the solve will take.
    pub fn cost(&self) -> Cost {
        Cost::of(
            &self.graph,
            self.players,
            self.engine().sweeper().lanes,
            self.decision_bytes(),
            self.forecast(),
        )
    }

    /// Far less than the solve would take, and known at once.
    pub(crate) fn fewest_seconds(&self) -> f64 {
        least_work(
            &self.engine(),
            TurnNumbering::new(&self.graph.rules, self.players).count(),
        )
        .seconds()
    }

    /// Whether it is likely to fit in memory and to end within a day, by counts that take no sweep.
    pub fn is_feasible(&self) -> bool {
        /// A solve takes up to about so many times its `fewest_seconds`.
        const SLOWER: f64 = 20.0;
        /// Its last rounds take up to as much memory again as its turns do.
        const LARGER: f64 = 2.0;
        const A_DAY: f64 = 86_400.0;
        let turns = TurnNumbering::new(&self.graph.rules, self.players).count();
        let bytes = LARGER * turns * crate::solver::open::bytes_a_turn(self.players) as f64;
        bytes <= self.memory_limit as f64 && SLOWER * self.fewest_seconds() <= A_DAY
    }

    fn forecast(&self) -> &GameForecast {
        self.forecast.get_or_init(|| {
            GameForecast::new(self.engine(), self.players, self.decision_bytes().is_some())
        })
    }

    /// The cost, if the solve fits in memory.
    ///
    /// # Errors
    /// If it does not.
    pub fn check_cost(&self) -> Result<Cost, SolveError> {
        let cost = self.cost();
        let limit = self.memory_limit.min(isize::MAX as u64);
        if cost.bytes <= limit as f64 {
            Ok(cost)
        } else {
            Err(SolveError::TooLarge { cost, limit })
        }
    }

    /// Solves the game.
    ///
    /// # Errors
    /// If it does not fit in memory, or best play would never end.
    pub fn solve(&self) -> Result<Table, SolveError> {
        self.solve_with(|_| ControlFlow::Continue(()))
    }

    /// Solves the game, calling `progress` on this thread between sweeps. `Break` cancels it.
    ///
    /// # Errors
    /// If it is cancelled, or as for [`Solver::solve`].
    pub fn solve_with(
        &self,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Table, SolveError> {
        let cost = self.check_cost()?;
        let engine = self.engine();
        engine.learn_tails(&self.forecast().true_tails);
        let numbering = TurnNumbering::new(engine.rules(), self.players);
        let mut packer = Packer::new();
        let pack: KeepDecisions = &mut |turn, decisions| {
            packer.add(numbering.index(turn), decisions);
            packer.bytes()
        };
        let keep_decisions = self.decision_bytes().map(|_| pack);
        let limit = self.memory_limit;
        let effort = Effort::observed(Work::Solving, &mut progress);
        let mut effort = effort.with_memory_limit(usize::try_from(limit).unwrap_or(usize::MAX));
        let solved = engine.solve_open(self.players, keep_decisions, &mut effort);
        drop(effort);
        let (values, findings) = match solved {
            Err(Halt::TooLarge(bytes)) => {
                let cost = Cost {
                    bytes: bytes as f64,
                    ..cost
                };
                return Err(SolveError::TooLarge { cost, limit });
            }
            solved => solved?,
        };

        // A cycle that oscillated has stored decisions. Past the totals that they cover, it is played otherwise than it was solved.
        let mut unconverged = findings.unconverged.values();
        let is_stored_whole =
            unconverged.all(|stored_policy| stored_policy.decisions.cover == Cover::All);
        let mut exploitability = findings.errors.exploitability();
        let boundary_error = findings.errors.boundary;
        let checking =
            exploitability.whole - exploitability.rounding > CRUDE_BOUND || !is_stored_whole;

        // The memory of the sweeps is given back before the table is put together.
        engine.sweeper().release_memory();
        let mut contents = contents_of(&engine, values, findings, packer);
        if checking {
            let effort = &mut Effort::observed(Work::Checking, &mut progress);
            let audit = engine.audit(
                &contents.values,
                &|turn| contents.stored_policy(turn),
                effort,
            )?;
            exploitability.whole =
                audit.exploitability + audit.accumulated_residual + exploitability.rounding;
        }
        contents.stated_bound = (exploitability.whole + boundary_error).min(1.0);

        let work = if checking {
            Work::Checking
        } else {
            Work::Solving
        };
        if progress(Progress::new(work, 1.0)).is_break() {
            return Err(SolveError::Cancelled);
        }
        Ok(Table(Arc::new(contents)))
    }

    fn engine(&self) -> Engine {
        let lanes = if self.uses_vectors {
            lanes_for(self.players)
        } else {
            1
        };
        Engine::for_solving(self.graph.clone(), lanes)
    }
}

/// With no bound yet. `policy` has the decisions that were kept, which leave out those of cycles that oscillated.
fn contents_of(
    engine: &Engine,
    values: ValueTable,
    findings: Findings,
    mut policy: Packer,
) -> Contents {
    let mut cycles = Vec::new();
    let mut second_policies = Packer::new();
    let mut second_shares = Vec::new();
    for (turn, stored_policy) in findings.unconverged {
        let turn = values.numbering.index(&turn);
        cycles.push(turn);
        policy.add(turn, &stored_policy.decisions);
        if let Some(second) = stored_policy.second {
            second_policies.add(turn, &second.decisions);
            second_shares.push(second.share);
        }
    }
    let (rounds, tails) = engine.learnt();
    Contents {
        rules: engine.rules().clone(),
        revision: Table::SOLVER_REVISION,
        format_version: Table::FORMAT_VERSION,
        stated_bound: 1.0,
        checked_bound: OnceLock::new(),
        values,
        policy: policy.finish(),
        cycles,
        second_policies: second_policies.finish(),
        second_shares,
        rounds: Arc::new(rounds),
        tails,
    }
}
