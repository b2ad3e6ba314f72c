//! The mathematics: the sweep kernel, last rounds, open play, and the bounds on all three.

mod action_values;
#[cfg(feature = "frontend")]
mod alone;
mod arrivals;
pub(crate) mod bound;
mod brains;
mod effort;
mod endgame;
mod engine;
mod estimate;
mod every_need;
pub(crate) mod follow;
mod forecast;
mod grid;
mod halt;
pub(crate) mod keeping;
mod length;
mod mix;
mod open;
mod plays;
mod reach;
mod response;
pub(crate) mod resuming;
mod rough;
mod rounds;
mod shipped;
mod stakes;
pub(crate) mod sum;
mod sweep;
#[cfg(test)]
mod testing;
mod worth;

pub(crate) use action_values::{ActionValues, Rivals};
#[cfg(feature = "frontend")]
pub(crate) use alone::WORTH_OF_A_TURN;
pub(crate) use arrivals::Destinations;
use bound::repeated;
pub(crate) use brains::WORTH_OF_A_BRAIN;
pub(crate) use effort::Effort;
use engine::Posed;
pub(crate) use engine::{Engine, TOTALS_AT_ONCE, lanes_for};
use every_need::ReachChance;
pub(crate) use forecast::{Forecast, GameForecast, WORK_A_SECOND, least_work};
pub(crate) use grid::Grid;
pub(crate) use halt::Halt;
pub(crate) use keeping::{Breadth, CacheKey, FewFamilies, Held, Source};
pub(crate) use mix::{Mix, certainly, evenly};
pub(crate) use open::{
    BLOCK, Findings, Finishes, KeepDecisions, SecondPlay, Settled, TurnValues, TurnsAhead, Values,
    bytes_a_turn,
};
pub(crate) use plays::{ChasePlays, Plays, TURNS_A_PLAY, spared_total};
pub(crate) use reach::{LARGEST_NEED, LONGEST_TURN, Reach};
pub(crate) use response::Response;
pub(crate) use rough::rough_stakes;
pub(crate) use rounds::StoredRounds;
use rounds::{RoundResult, RoundResults};
use stakes::Horizon;
pub(crate) use stakes::{Asked, Stakes};
use sum::UNIT;
use sweep::Swept;
pub(crate) use sweep::{Cover, Decisions, PlayForward, Problem, Sweeper};
pub(crate) use worth::{
    Chances, Worth, Worths, best_of, best_win_of, has_clear_best, others, possible,
};
use worth::{add_scaled, dot, normalize, weighted_sum};
