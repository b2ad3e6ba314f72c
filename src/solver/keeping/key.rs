//! Everything that the cache can keep, by name.

use std::any::{Any, TypeId};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use smallvec::SmallVec;

use crate::game::{OpenTurn, Phase, Position, Round, Turn};
use crate::rules::RollLimit;
use crate::solver::{Grid, Rivals};
use crate::turn::Stage;

/// Those of each seat.
pub(crate) type RollLimits = SmallVec<[RollLimit; 6]>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum CacheKey {
    /// What was found by sweeping a turn.
    Swept(Source, TurnName, Held),
    LastRound(Round),
    LastTurnPlays(RollLimit, usize),
    Sketch(RollLimits, usize),
    #[cfg(feature = "frontend")]
    TurnsAlone(usize, RollLimit),
    /// How long the rest of the game should take to solve. It owes nothing to any advisor's budget.
    SecondsAhead(OpenTurn),
    /// A result that depends on too much to name here.
    Computed(Inputs),
}

/// All that a computation depends on, as bytes. Unlike a hash, they are equal only if the inputs are.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Inputs(TypeId, Arc<[u8]>);

/// Floats that can be among [`Inputs`].
pub(crate) struct Bits<'a>(pub(crate) &'a [f64]);

/// Writes down all that it is fed.
struct Transcript(Vec<u8>);

impl Inputs {
    /// For a computation whose result or state has the type `T`.
    pub(crate) fn of<T: Any>(inputs: impl Hash) -> Self {
        let mut transcript = Transcript(Vec::new());
        std::any::type_name_of_val(&inputs).hash(&mut transcript);
        inputs.hash(&mut transcript);
        Self(TypeId::of::<T>(), transcript.0.into())
    }

    pub(crate) fn bytes(&self) -> usize {
        self.1.len()
    }
}

impl Hash for Bits<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_usize(self.0.len());
        self.0
            .iter()
            .for_each(|number| hasher.write_u64(number.to_bits()));
    }
}

impl Hasher for Transcript {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        crc32fast::hash(&self.0).into()
    }
}

/// Where the stakes of a turn come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    /// The rest of the last round, solved. One that is too large for that is estimated all the same.
    LastRound,
    /// The same, but only if that takes no more than a moment.
    ShortLastRound,
    Table,
    /// The open turns that can still follow, solved.
    TurnsAhead,
    Estimate,
    /// The [rough estimate](crate::solver::rough), for want of time.
    RoughEstimate,
    /// The same, and with no time even to sweep the turn.
    Glance,
    /// Each total is worth itself, whatever the scores.
    MostBrains,
    /// Each total is worth the turns that the mover, playing alone, then needs to reach the target.
    #[cfg(feature = "frontend")]
    FewestTurns,
}

/// What is kept of a turn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Held {
    Decisions,
    /// What the actions are worth in some of its states, for a few totals.
    Values {
        states: Breadth,
        first_total: usize,
        rivals: Rivals,
    },
}

/// Which states of a turn are valued together. The fewer, the less of the turn has to be swept.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Breadth {
    Families(FewFamilies),
    Stage(Stage),
    Turn,
}

/// The numbers of some families, the last of them repeated to fill the list. Few turns pass through more.
pub(crate) type FewFamilies = [u32; 4];

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum TurnName {
    /// For stakes that do not depend on the scores.
    Any(RollLimit),
    /// The number of players and an open turn's index, which is far quicker to find and to hash than the turn.
    Numbered(usize, usize),
    Spelt(Turn),
}

impl Source {
    #[inline]
    pub(crate) fn is_an_estimate(self) -> bool {
        matches!(self, Self::Estimate | Self::RoughEstimate | Self::Glance)
    }
}

impl CacheKey {
    #[inline(always)]
    pub(crate) fn swept(position: &Position, source: Source, held: Held) -> Self {
        Self::Swept(source, TurnName::of(position, source), held)
    }
}

impl TurnName {
    #[inline(always)]
    pub(crate) fn of(position: &Position, source: Source) -> Self {
        let rules = position.rules();
        let board = position.board();
        let players = board.scores.len();
        if source == Source::MostBrains {
            TurnName::Any(position.roll_limit())
        } else if board.phase == Phase::Open && players <= Grid::ALWAYS_NUMBERED {
            TurnName::Numbered(players, Grid::new(rules, players).index_of(board))
        } else {
            TurnName::Spelt(board.turn(rules))
        }
    }
}
