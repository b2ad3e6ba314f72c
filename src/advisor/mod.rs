//! Asking about positions: the best action, what each is worth, and why.

mod advice;
mod ahead;
mod analysis;
mod ask;
mod best;
mod blend;
mod cache;
mod error;
mod explain;
mod export;
mod fairness;
mod key;
mod most_brains;
mod win_bar;

use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub use advice::{Accuracy, Advice, Decision};
use ahead::Foresight;
pub(crate) use analysis::DecidedTurn;
pub use blend::{Blend, Place, Swing};
use cache::Cache;
pub use error::AdviceError;
pub use explain::{Explanation, NextRoll, Prospect};
pub use export::{PolicyRow, Selection, ValueRow};
pub use fairness::Fairness;
use key::Key;
pub(crate) use key::Method;
pub use most_brains::BrainsAdvice;
pub use win_bar::WinChances;

use crate::game::{Position, PositionError, Query, Question, Setup};
use crate::progress::{Progress, Watcher, Work};
use crate::rules::Rules;
use crate::solver::{Effort, Engine, Halt};
use crate::table::{Table, TableError};
use crate::turn::{Graph, Unplayable};

const MOST_SHIPPED_PLAYERS: usize = 4;

/// Answers questions about any position under one set of rules.
///
/// Open play is answered from a [`Table`]: one that is built in, or one given to it. Last turns and
/// tiebreaks need none. It starts no long solve, unless it is told to [solve ahead](Advisor::with_solving_ahead).
/// It remembers at most 64 MB, or one turn if that is larger, besides the memory that it sweeps in, the turns
/// that it has solved ahead, and up to 15 MB for each number of players that it estimates for.
/// Clones share everything, and it can be used from many threads at once.
///
/// ```
/// use zombie_dice::{Action, Advisor, Rules};
///
/// let advisor = Advisor::new(Rules::official());
/// let chase = advisor.position("90,0 turn=2 brains=ggy shotguns=rr")?;
/// assert!(advisor.should_roll(&chase)?);
/// assert_eq!(advisor.advise(&chase)?.win(Action::Stop), Some(0.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Advisor(Arc<Handle>);

#[derive(Clone)]
struct Handle {
    shared: Arc<Shared>,
    watcher: Watcher,
    /// For solving ahead.
    budget: Duration,
    /// Whether to estimate a last turn of three or more players that others will reply to.
    estimates_last_rounds: bool,
}

type FindShipped = fn(&Rules, usize) -> Option<Table>;

struct Shared {
    rules: Rules,
    engine: OnceLock<Result<Engine, Unplayable>>,
    shipped: FindShipped,
    given: Vec<Table>,
    /// By number of players: the table to use, once it has been looked for.
    tables: Vec<OnceLock<Option<Table>>>,
    swept_turns: Cache<Key>,
    foresight: Foresight,
}

impl Advisor {
    /// With the 16 MiB that the engine keeps of last rounds, this makes 64 MB.
    pub(crate) const CACHE_BYTES: usize = 45 << 20;

    /// An advisor with the tables that are built in for these rules, if any. It reads no file.
    pub fn new(rules: Rules) -> Self {
        Self::with(rules, Table::shipped, Vec::new(), Watcher::default())
    }

    /// An advisor with only the small built-in tables, which are those for two players. A program that
    /// makes all its advisors this way, and never calls [`Table::shipped`], is about 8 MB smaller.
    ///
    /// It can supply a large table as bytes when that is needed:
    ///
    /// ```
    /// use zombie_dice::{Advisor, Rules, Table};
    ///
    /// let advisor = Advisor::without_large_tables(Rules::common());
    /// assert!(advisor.table(2).is_some() && advisor.table(4).is_none());
    ///
    /// let name = Table::shipped_file_name(advisor.rules(), 4).unwrap();
    /// let bytes = std::fs::read(format!("tables/{name}"))?;
    /// let advisor = advisor.with_table(Table::from_bytes(&bytes)?)?;
    /// assert!(advisor.table(4).is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn without_large_tables(rules: Rules) -> Self {
        Self::with(rules, Table::shipped_and_small, Vec::new(), Watcher::default())
    }

    /// An advisor with no built-in table, for a page that fetches even the small ones when they are needed.
    pub fn without_tables(rules: Rules) -> Self {
        Self::with(rules, |_, _| None, Vec::new(), Watcher::default())
    }

    fn with(rules: Rules, shipped: FindShipped, given: Vec<Table>, watcher: Watcher) -> Self {
        let most_players = given.iter().map(Table::players).fold(MOST_SHIPPED_PLAYERS, usize::max);
        let (engine, tables) = (OnceLock::new(), vec![OnceLock::new(); most_players + 1]);
        let shared = Arc::new(Shared {
            rules,
            engine,
            shipped,
            given,
            tables,
            swept_turns: Cache::new(Self::CACHE_BYTES),
            foresight: Foresight::default(),
        });
        Self(Arc::new(Handle { shared, watcher, budget: Duration::ZERO, estimates_last_rounds: false }))
    }

    /// The same advisor, reporting long work to `callback`: its own, and that of [`evaluate`](crate::evaluation::evaluate),
    /// [`review`](crate::record::review) and the strategies built from it. `Break` cancels the work, which then fails
    /// with a `Cancelled` error and can be asked for again.
    ///
    /// The callback is called often and from any thread, so keep it cheap.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use zombie_dice::advisor::AdviceError;
    /// use zombie_dice::{Advisor, Rules};
    ///
    /// let advisor = Advisor::new(Rules::common()).with_progress(|_| ControlFlow::Break(()));
    /// assert_eq!(advisor.advise(&advisor.position("14,3,5 turn=2")?), Err(AdviceError::Cancelled));
    /// # Ok::<(), zombie_dice::game::PositionError>(())
    /// ```
    #[must_use]
    pub fn with_progress(
        self,
        callback: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(Handle { watcher: Watcher::new(callback), ..Handle::clone(&self.0) }))
    }

    /// Works out the graph of a turn now, with [progress](Advisor::with_progress), and keeps it for everything
    /// that uses these rules. Otherwise the first position does so, which takes seconds for the largest games.
    /// The large published boxes need none of it for a question, so for them this does nothing.
    ///
    /// # Errors
    /// If the rules allow no game, or it is cancelled.
    pub fn prepare(&self) -> Result<(), AdviceError> {
        let mut report = |done| Ok::<_, Halt>(self.watcher().report(Work::Preparing, done)?);
        let graph = Graph::shared_with(self.rules(), &mut report)?;
        self.0.shared.engine.get_or_init(|| Ok(Engine::new(graph)));
        Ok(())
    }

    pub(crate) fn with_last_rounds_estimated(self, estimates_last_rounds: bool) -> Self {
        Self(Arc::new(Handle { estimates_last_rounds, ..Handle::clone(&self.0) }))
    }

    pub(crate) fn watcher(&self) -> &Watcher {
        &self.0.watcher
    }

    pub(crate) fn effort(&self) -> Effort<'_> {
        Effort::watched(Work::Advising, self.watcher())
    }

    /// An advisor that also has this table, in place of any other for as many players.
    ///
    /// # Errors
    /// If the table is for other rules.
    pub fn with_table(self, table: Table) -> Result<Self, TableError> {
        if table.rules() != self.rules() {
            return Err(TableError::OtherRules {
                found: table.rules().to_string(),
                expected: self.rules().to_string(),
            });
        }
        let others = self.0.shared.given.iter().filter(|other| other.players() != table.players()).cloned();
        let given = others.chain([table.clone()]).collect();
        let advisor = Self::with(self.rules().clone(), self.0.shared.shipped, given, self.watcher().clone());
        if let Some(Ok(engine)) = self.0.shared.engine.get() {
            advisor.0.shared.engine.get_or_init(|| Ok(Engine::new(engine.graph().clone())));
        }
        Ok(Self(Arc::new(Handle { shared: advisor.0.shared.clone(), ..Handle::clone(&self.0) })))
    }

    /// Its rules.
    pub fn rules(&self) -> &Rules {
        &self.0.shared.rules
    }

    /// Its table for so many players, if it has one.
    #[inline]
    pub fn table(&self, players: usize) -> Option<&Table> {
        let find = || {
            let given = self.0.shared.given.iter().find(|table| table.players() == players).cloned();
            given.or_else(|| (self.0.shared.shipped)(self.rules(), players))
        };
        self.0.shared.tables.get(players)?.get_or_init(find).as_ref()
    }

    /// Reads a position's text form, such as `5,7 brains=ggy shotguns=r feet=g`.
    ///
    /// # Errors
    /// As for [`Position::parse`].
    pub fn position(&self, text: &str) -> Result<Position, PositionError> {
        Position::read(self.graph()?, text)
    }

    /// Checks a position given as plain data.
    ///
    /// # Errors
    /// As for [`Position::new`].
    pub fn position_from(&self, setup: &Setup) -> Result<Position, PositionError> {
        Position::from_setup(self.graph()?, setup)
    }

    /// Reads a position in which dice may be bare counts, such as `5,7 brains=4 shotguns=1`.
    ///
    /// # Errors
    /// As for [`Question::parse`].
    pub fn question(&self, text: &str) -> Result<Question, PositionError> {
        Question::read(self.graph()?, text)
    }

    /// Checks a question given as plain data.
    ///
    /// # Errors
    /// As for [`Question::parse`] and [`Position::new`].
    pub fn question_from(&self, query: &Query) -> Result<Question, PositionError> {
        query.check(self.graph()?, true)
    }

    #[inline]
    pub(crate) fn engine(&self) -> Result<&Engine, Unplayable> {
        let engine = self.0.shared.engine.get_or_init(|| Graph::shared(self.rules()).map(Engine::new));
        engine.as_ref().map_err(Clone::clone)
    }

    pub(crate) fn graph(&self) -> Result<Arc<Graph>, Unplayable> {
        Ok(self.engine()?.graph().clone())
    }

    #[inline]
    pub(crate) fn engine_for(&self, position: &Position) -> Result<&Engine, AdviceError> {
        let engine = self.engine()?;
        // Equal rules share one graph for as long as anything holds it.
        if Arc::ptr_eq(engine.graph(), position.graph()) {
            return Ok(engine);
        }
        Err(AdviceError::OtherRules {
            found: position.rules().to_string(),
            expected: self.rules().to_string(),
        })
    }

    pub(crate) fn table_or_error(&self, players: usize) -> Result<&Table, AdviceError> {
        self.table(players).ok_or_else(|| AdviceError::NoTable { rules: self.rules().to_string(), players })
    }
}

/// For [`Rules::common`].
impl Default for Advisor {
    fn default() -> Self {
        Self::new(Rules::common())
    }
}

impl From<Table> for Advisor {
    fn from(table: Table) -> Self {
        Self::with(table.rules().clone(), Table::shipped, vec![table], Watcher::default())
    }
}

impl std::fmt::Debug for Advisor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Advisor({})", self.rules())
    }
}
