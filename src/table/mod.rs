//! A solved game: making one, storing it, and checking it.

mod cost;
mod error;
mod format;
mod policy;
mod shipped;
mod solve;
mod verify;

use std::sync::Arc;

pub use cost::Cost;
pub use error::{SolveError, TableError, VerifyError};
pub(crate) use policy::Policy;
pub use solve::{Solver, solve};
pub use verify::Verification;

use crate::game::Scoreboard;
use crate::rules::Rules;
use crate::solver::{StoredRounds, Values};

/// The solution of one set of rules for one number of players: every player's chance at the start of
/// every turn of open play, and the best decisions. An [`Advisor`](crate::Advisor) answers from it.
///
/// Clones share their data.
///
/// ```
/// use zombie_dice::{Rules, Table, solve};
///
/// let table = solve(&Rules::official().with_target(5)?, 2)?;
/// assert!(table.is_exact());
/// assert_eq!(Table::from_bytes(&table.to_bytes())?, table);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Table(pub(crate) Arc<Contents>);

pub(crate) struct Contents {
    pub(crate) rules: Rules,
    revision: u32,
    pub(crate) error_bound: f64,
    pub(crate) values: Values,
    pub(crate) policy: Policy,
    /// The turns at which policy iteration cycled, whose decisions do not follow from the values.
    pub(crate) cycles: Vec<usize>,
    pub(crate) rounds: Arc<StoredRounds>,
    pub(crate) reach: Arc<[[f64; 2]]>,
}

impl Table {
    /// The version of the file format that this library writes. It reads every earlier one too.
    pub const FORMAT_VERSION: u32 = 1;
    /// Rises whenever a change to the solver could change a table's contents.
    pub const SOLVER_REVISION: u32 = 3;

    /// The rules that it solves.
    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// The number of players.
    pub fn players(&self) -> usize {
        self.0.values.grid.players
    }

    /// The revision of the solver that made it.
    pub fn solver_revision(&self) -> u32 {
        self.0.revision
    }

    /// Each seat's chance before the first roll.
    pub fn start_chances(&self) -> &[f64] {
        self.0.values.at(0)
    }

    /// A proven bound on what any player could gain by playing otherwise, from the start of any turn:
    /// the table's *deviation*. With two players it therefore also bounds the error of every chance.
    ///
    /// It covers iteration, the cutting of very long turns and rounding. A table of
    /// [revision](Table::solver_revision) 1 leaves rounding out.
    pub fn error_bound(&self) -> f64 {
        self.0.error_bound
    }

    /// Whether its [bound](Table::error_bound) is at most 1e-9 with two players, or 1e-6 with more.
    #[inline]
    pub fn is_exact(&self) -> bool {
        crate::exactness::is_exact(self.error_bound(), self.players())
    }

    /// The number of turns of open play that it holds chances for.
    pub fn turns(&self) -> usize {
        self.0.values.turns()
    }

    /// How many of those have their decisions stored. The others' are worked out on first use.
    pub fn stored_turns(&self) -> usize {
        self.0.policy.turns.len()
    }

    /// The scores and the mover's index at each turn where no play is best for all at once, and the
    /// solver kept the play that leaves least to gain. It takes three or more players.
    pub fn cycles(&self) -> impl ExactSizeIterator<Item = (Vec<u32>, usize)> {
        let boards = self.0.cycles.iter().map(|&index| Scoreboard::from(&self.0.values.grid.turn(index)));
        boards.map(|board| (board.scores.to_vec(), board.mover))
    }
}

/// Tables are equal if their files are.
impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.to_bytes() == other.to_bytes()
    }
}

impl Eq for Table {}

impl std::fmt::Debug for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Table({}, {} players)", self.rules(), self.players())
    }
}
