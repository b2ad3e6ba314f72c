//! The choice between a built-in table, a stored one, a solve and an estimate.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::{Host, Notice, TableKey};
use crate::advisor::{Advisor, Selection};
use crate::error::Error;
use crate::game::{Phase, Position};
use crate::progress::Progress;
use crate::rules::Rules;
use crate::strategy::{Builtin, Strategy};
use crate::table::{Cost, SolveError, Solver, Table};

/// A solve that is expected to take longer is not started unasked.
const PATIENCE_SECONDS: f64 = 60.0;
/// One that was expected to be quicker is given up once it has taken this long.
const MOST_UNASKED: Duration = Duration::from_secs(75);
/// The host is not asked about fewer bytes, since asking would add to the time of every small question.
const SURE_TO_FIT: u64 = 33_000_000;

/// Gets an [`Advisor`] the tables that it needs. It takes the first of: a table that the advisor has, one
/// that the [`Host`] has stored, a solve that should take under a minute, and an earlier solver's table.
#[derive(Clone)]
pub struct TableFinder {
    advisor: Advisor,
    pub(super) host: Arc<dyn Host>,
    prefers_estimates: bool,
    /// Numbers of players for which nothing was found.
    unsolved: BTreeSet<usize>,
}

impl TableFinder {
    /// Solves report to the advisor's [progress callback](Advisor::with_progress), which can cancel them.
    pub fn new(advisor: Advisor, host: impl Host + 'static) -> Self {
        Self { advisor, host: Arc::new(host), prefers_estimates: false, unsolved: BTreeSet::new() }
    }

    /// Whether to load and solve nothing where an estimate would do, which is with three or more players.
    #[must_use]
    pub fn with_estimates_preferred(self, prefers_estimates: bool) -> Self {
        Self { prefers_estimates, ..self }
    }

    /// The advisor, with the tables found so far.
    pub fn advisor(&self) -> &Advisor {
        &self.advisor
    }

    /// The advisor's rules.
    pub fn rules(&self) -> &Rules {
        self.advisor.rules()
    }

    /// Finds out, before anything is built, whether the graph of a turn would fit in the host's memory.
    ///
    /// # Errors
    /// If it would not, or is beyond the [`limits`](crate::limits).
    pub fn check_memory(&self) -> Result<(), Error> {
        let needed = Cost::graph_bytes(self.rules())?;
        match (needed >= SURE_TO_FIT).then(|| self.host.usable_memory()).flatten() {
            Some(usable) if usable < needed => Err(Error::TurnTooLarge { needed, usable }),
            _ => Ok(()),
        }
    }

    /// A solver that may use the host's memory.
    ///
    /// # Errors
    /// As for [`Solver::new`].
    pub fn solver(&self, players: usize) -> Result<Solver, SolveError> {
        let solver = Solver::new(self.rules(), players)?;
        Ok(self.host.usable_memory().into_iter().fold(solver, Solver::with_memory_limit))
    }

    /// The table for so many players, which the advisor then has too.
    ///
    /// # Errors
    /// If none is to hand, and its solve would be slow, would not fit, fails or is cancelled.
    pub fn table(&mut self, players: usize) -> Result<Table, Error> {
        if let Some(table) = self.find(players)? {
            return Ok(table);
        }
        let cost =
            self.solver(players)?.check_cost().map_err(|cause| Error::SolveTooLarge { players, cause })?;
        Err(Error::SolveTooSlow { players, cost: Some(cost).filter(|cost| cost.seconds >= PATIENCE_SECONDS) })
    }

    /// The advisor, with a table for so many players unless an estimate has to do.
    ///
    /// # Errors
    /// With two players, as for [`TableFinder::table`]. With more, if a solve fails or is cancelled.
    pub fn ready_for(&mut self, players: usize) -> Result<&Advisor, Error> {
        if players == 2 {
            self.table(players)?;
        } else {
            self.find_unless_estimating(players)?;
        }
        Ok(&self.advisor)
    }

    /// The advisor, ready for a position. Only open play needs a table.
    ///
    /// # Errors
    /// As for [`TableFinder::ready_for`].
    pub fn ready_at(&mut self, position: &Position) -> Result<&Advisor, Error> {
        if position.phase() == Phase::Open {
            self.ready_for(position.scores().len())
        } else {
            Ok(&self.advisor)
        }
    }

    /// The advisor, ready to list a selection, which is never estimated.
    ///
    /// # Errors
    /// If it is of open play, as for [`TableFinder::table`].
    pub fn ready_to_list(&mut self, selection: &Selection) -> Result<&Advisor, Error> {
        if let Some(players) = selection.players_in_open_play(self.rules()) {
            self.table(players)?;
        }
        Ok(&self.advisor)
    }

    /// A built-in strategy, with the table that it plays by.
    ///
    /// # Errors
    /// If it needs a table that cannot be had, or its number is out of range.
    pub fn strategy(&mut self, builtin: Builtin, players: usize) -> Result<Box<dyn Strategy + Send>, Error> {
        if builtin.needs_table() {
            self.table(players).map_err(|cause| Error::NoOptimalPlay(cause.into()))?;
        } else if matches!(builtin, Builtin::Skill(_)) {
            self.ready_for(players)?;
        } else if matches!(builtin, Builtin::Best | Builtin::Easy | Builtin::Medium | Builtin::Hard) {
            self.find_unless_estimating(players)?;
        }
        Ok(builtin.build(&self.advisor, players)?)
    }

    fn find_unless_estimating(&mut self, players: usize) -> Result<(), Error> {
        if self.prefers_estimates && players > 2 { Ok(()) } else { self.find(players).map(drop) }
    }

    fn find(&mut self, players: usize) -> Result<Option<Table>, Error> {
        if self.advisor.table(players).is_none() && !self.unsolved.contains(&players) {
            let key = TableKey::new(self.rules(), players);
            let current =
                self.load(key.clone()).map_or_else(|| self.solve_if_quick(&key), |table| Ok(Some(table)))?;
            let mut outdated = (1..key.revision).rev().map(|revision| TableKey { revision, ..key.clone() });
            match current.or_else(|| outdated.find_map(|key| self.load(key))) {
                Some(table) => self.advisor = self.advisor.clone().with_table(table)?,
                None => _ = self.unsolved.insert(players),
            }
        }
        Ok(self.advisor.table(players).cloned())
    }

    fn load(&self, key: TableKey) -> Option<Table> {
        self.host
            .load_table(&key)
            .filter(|table| *table.rules() == key.rules && table.players() == key.players)
    }

    fn solve_if_quick(&self, key: &TableKey) -> Result<Option<Table>, Error> {
        let solver = self.solver(key.players)?;
        let Some(cost) = solver.check_cost().ok().filter(|cost| cost.seconds < PATIENCE_SECONDS) else {
            return Ok(None);
        };
        self.host.notify(&Notice::Solving(key.clone().into(), cost));
        let deadline = self.deadline(MOST_UNASKED);
        match solver.solve_with(self.progress_until(deadline)) {
            Err(SolveError::Cancelled) if self.host.clock() > deadline => {
                self.host.notify(&Notice::GaveUp(MOST_UNASKED));
                Ok(None)
            }
            table => Ok(Some(table.inspect(|table| self.host.keep_table(key, table))?)),
        }
    }

    pub(super) fn deadline(&self, after: Duration) -> Option<Duration> {
        self.host.clock().map(|now| now + after)
    }

    /// The advisor's progress callback, except that it cancels once the host's clock is past the deadline.
    pub(super) fn progress_until(
        &self,
        deadline: Option<Duration>,
    ) -> impl Fn(Progress) -> ControlFlow<()> + use<> {
        let (host, watcher) = (self.host.clone(), self.advisor.watcher().clone());
        move |progress| {
            let in_time = host.clock() <= deadline && watcher.report(progress.work, progress.done).is_ok();
            if in_time { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        }
    }
}

impl std::fmt::Debug for TableFinder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "TableFinder({})", self.rules())
    }
}
