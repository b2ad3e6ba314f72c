//! One error for programs that have no need to tell the others apart.

use crate::advisor::AdviceError;
use crate::game::{PlayError, PositionError};
use crate::record::RecordError;
use crate::rules::RulesError;
use crate::strategy::StrategyError;
use crate::table::{SolveError, TableError, VerifyError};
use crate::turn::Unplayable;
use crate::words::UnknownWord;

/// Any of this library's errors. Each converts into it, so `?` works on all of them.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Rules were refused.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// A rules file is wrong.
    #[cfg(feature = "frontend")]
    #[error("in the rules {}: {cause}", crate::words::printable(path.display()))]
    #[non_exhaustive]
    InRulesFile {
        /// The file.
        path: std::path::PathBuf,
        /// What is wrong with it.
        cause: Box<RulesError>,
    },
    /// The rules allow no game.
    #[error(transparent)]
    Unplayable(#[from] Unplayable),
    /// A word is misspelt.
    #[error(transparent)]
    Unknown(#[from] UnknownWord),
    /// A position was refused.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// A move was refused.
    #[error(transparent)]
    Play(#[from] PlayError),
    /// A question has no answer.
    #[error(transparent)]
    Advice(#[from] AdviceError),
    /// A game was not solved.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// A table could not be read, written or used.
    #[error(transparent)]
    Table(#[from] TableError),
    /// A table failed its check.
    #[error(transparent)]
    Verify(#[from] VerifyError),
    /// A strategy could not be made, evaluated or played.
    #[error(transparent)]
    Strategy(#[from] StrategyError),
    /// A strategy file is wrong, or does not suit the rules.
    #[cfg(feature = "frontend")]
    #[error("in the strategy {}: {cause}", crate::words::printable(path.display()))]
    #[non_exhaustive]
    InStrategyFile {
        /// The file.
        path: std::path::PathBuf,
        /// What is wrong with it.
        cause: Box<StrategyError>,
    },
    /// A record could not be made, read or written.
    #[error(transparent)]
    Record(#[from] RecordError),
    /// A file could not be read or written.
    #[cfg(feature = "fs")]
    #[error(transparent)]
    File(#[from] crate::files::FileError),
    /// The user has no cache folder, or it cannot be made.
    #[cfg(feature = "machine")]
    #[error(transparent)]
    NoCacheFolder(std::io::Error),
    /// There is no compact policy.
    #[error(transparent)]
    Compact(#[from] crate::CompactError),
    /// The graph of a turn would not fit in memory.
    #[cfg(feature = "frontend")]
    #[error("a turn under these rules takes about {} MB, and only {} MB of memory can be used", needed / 1_000_000, usable / 1_000_000)]
    #[non_exhaustive]
    TurnTooLarge {
        /// The bytes that it would take.
        needed: u64,
        /// The bytes that can be used.
        usable: u64,
    },
    /// No table is to hand, and solving one would not fit in memory.
    #[cfg(feature = "frontend")]
    #[error("there is no exact table for {players} players: {cause}")]
    #[non_exhaustive]
    SolveTooLarge {
        /// The number of players.
        players: usize,
        /// What it would take.
        cause: SolveError,
    },
    /// No table is to hand, and solving one takes too long to do unasked.
    #[cfg(feature = "frontend")]
    #[error(
        "there is no exact table for {players} players under these rules, and solving them takes {}",
        cost.map_or("over a minute".to_owned(), |cost| cost.to_string())
    )]
    #[non_exhaustive]
    SolveTooSlow {
        /// The rules.
        rules: Box<crate::Rules>,
        /// The number of players.
        players: usize,
        /// What it would take, unless that forecast has proved too low.
        cost: Option<crate::table::Cost>,
    },
    /// The strategy `optimal` lacks its table, for this reason.
    #[cfg(feature = "frontend")]
    #[error("`optimal` cannot be played, though `estimate` can")]
    NoOptimalPlay(#[source] Box<Error>),
    /// A chart over the scores was given a fixed score that is not below the target.
    #[cfg(feature = "frontend")]
    #[error("the other players' scores in a chart must be below the target")]
    NotOpenPlay,
    /// No position of a theme is worth practising under these rules.
    #[cfg(feature = "frontend")]
    #[error("these rules leave nothing to practise in this theme; choose another")]
    NothingToPractise,
    /// A chart could not be drawn, for this reason.
    #[cfg(feature = "frontend")]
    #[error("cannot draw the chart: {0}")]
    Drawing(String),
    /// The strategies of a simulation do not suit its scores or its teams.
    #[cfg(feature = "frontend")]
    #[error("the scores or the rules are for {players} players, and {strategies} are named")]
    #[non_exhaustive]
    SeatsDiffer {
        /// The number of scores or of teams.
        players: usize,
        /// The number of strategies.
        strategies: usize,
    },
    /// The strategies of a simulation are too few or too many for its players.
    #[cfg(feature = "frontend")]
    #[error(
        "name a strategy for each of 2 to 99 players, or fewer strategies with the number of players"
    )]
    NoLineUp,
    /// A game was given bots for so many seats, which is more than it has.
    #[cfg(feature = "frontend")]
    #[error("bots are listed for {0} seats, but the game has fewer players")]
    TooManyBots(usize),
    /// Bots have made so many moves in a row without finishing their game.
    #[cfg(feature = "frontend")]
    #[error("the game is left after {0} moves with no person to decide")]
    Unattended(usize),
}
