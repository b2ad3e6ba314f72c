//! What tells one swept turn from another.

use crate::game::{Phase, Position, Turn};
use crate::rules::RollLimit;
use crate::solver::Grid;

/// How to find what banking each total is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Method {
    /// By the solution. A last round that is too large to solve is estimated all the same.
    Solution,
    /// By solving the turns ahead of an open one, in place of a table.
    Ahead,
    Estimate,
    /// Each total is worth itself, whatever the scores.
    MostBrains,
}

/// What the cache keeps a result under.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Key {
    method: Method,
    turn: TurnName,
    held: Held,
}

/// What is kept of a turn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Held {
    Decisions,
    /// The analysis of every state, for a few totals.
    Totals {
        first: usize,
        with_rivals: bool,
    },
    /// That of one family of a part, which is known by its address, since a graph keeps its parts.
    Family {
        part: usize,
        family: usize,
        first_total: usize,
    },
    /// How many nodes have been swept for such analyses.
    NodesSwept,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum TurnName {
    /// For a method that does not look at the scores.
    Any(RollLimit),
    /// The number of players and an open turn's index, which is far quicker to find and to hash than the turn.
    Numbered(usize, usize),
    Spelt(Turn),
}

impl Key {
    #[inline(always)]
    pub(super) fn new(position: &Position, method: Method, held: Held) -> Self {
        let (rules, board, players) = (position.rules(), position.board(), position.scores().len());
        let turn = match board.phase {
            _ if method == Method::MostBrains => TurnName::Any(position.roll_limit()),
            Phase::Open if players <= Grid::ALWAYS_NUMBERED => {
                TurnName::Numbered(players, Grid::new(rules, players).index_of(board))
            }
            _ => TurnName::Spelt(board.turn(rules)),
        };
        Self { method, turn, held }
    }
}
