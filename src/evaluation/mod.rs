//! How good a strategy is, worked out exactly for two players.

mod contest;
mod mistakes;
mod repertoire;
mod response;
mod turns;

use std::sync::Arc;

use contest::Contest;
pub use mistakes::Mistake;
use repertoire::{Repertoire, play_turn};
use serde::{Deserialize, Serialize};
use turns::first_turn;

use crate::advisor::Advisor;
use crate::exactness::is_exact;
use crate::game::{Position, Scoreboard};
use crate::limits;
use crate::progress::Work;
use crate::solver::follow::{Extent, WHOLE_TURN};
use crate::solver::sum::UNIT;
use crate::strategy::{HeldStrategy, Strategy, StrategyError};

/// One player's chance of winning a two-player game, worked out and not simulated. A shared win counts half.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Duel {
    /// Going first.
    pub first: f64,
    /// Going second.
    pub second: f64,
    /// The mean of the two.
    pub average: f64,
    /// A proven bound on the error of each, rounding included.
    pub error_bound: f64,
    /// Whether that bound is at most 1e-9.
    pub exact: bool,
}

impl Duel {
    fn new([first, second]: [f64; 2], error_bound: f64) -> Self {
        Self {
            first,
            second,
            average: f64::midpoint(first, second),
            error_bound,
            exact: is_exact(error_bound, 2),
        }
    }
}

/// What a strategy makes of the first turn of a two-player game. If it is blind to the scores, that is every turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TurnReport {
    /// The brains that it banks on average.
    pub brains: f64,
    /// The chance of banking none, one, two and so on. None includes a bust.
    pub distribution: Vec<f64>,
    /// The chance of a bust.
    pub bust: f64,
    /// A bound on the error of each of these, for turns of up to 1,000 brains.
    pub error_bound: f64,
    /// Whether that bound is at most 1e-9.
    pub exact: bool,
}

/// The chance that `strategy` beats `opponent`. The advisor gives the rules, and needs no table.
///
/// ```
/// use zombie_dice::evaluation::evaluate;
/// use zombie_dice::strategy::Builtin;
/// use zombie_dice::{Advisor, Rules};
///
/// let advisor = Advisor::new(Rules::common());
/// let (careful, greedy) = (Builtin::Shotguns(2).build(&advisor, 2)?, Builtin::Brains(3).build(&advisor, 2)?);
/// assert_eq!(format!("{:.6}", evaluate(&advisor, &careful, &greedy)?.first), "0.619768");
/// # Ok::<(), zombie_dice::strategy::StrategyError>(())
/// ```
///
/// # Errors
/// If a strategy fails or chooses what is not legal, or the two can never finish a game.
pub fn evaluate(
    advisor: &Advisor,
    strategy: &dyn Strategy,
    opponent: &dyn Strategy,
) -> Result<Duel, StrategyError> {
    Opponent::new(advisor, opponent)?.duel(strategy)
}

/// What a strategy banks in a turn.
///
/// # Errors
/// If it fails or chooses what is not legal.
pub fn evaluate_turn(advisor: &Advisor, strategy: &dyn Strategy) -> Result<TurnReport, StrategyError> {
    let (start, pass) =
        (Position::start(advisor.graph()?, first_turn()), advisor.watcher().pass(Work::Evaluating, 1));
    let played = play_turn(strategy, &start, WHOLE_TURN, &pass, |_, _, _| {})?;
    let brains = played.totals().map(|(total, chance)| total as f64 * chance).sum();
    let totals = played.banked.len() as f64;
    let rounding = (played.rounding + (totals + 1.0) * UNIT) * totals;
    let mut distribution = played.banked;
    distribution.truncate(distribution.iter().rposition(|&chance| chance > 0.0).unwrap_or(0) + 1);
    let error_bound = played.unfinished * f64::from(limits::LEAD) + rounding;
    Ok(TurnReport { brains, distribution, bust: played.bust, error_bound, exact: is_exact(error_bound, 2) })
}

/// A strategy whose turns are worked out once, for evaluating many others against it.
pub struct Opponent<'a> {
    advisor: Advisor,
    strategy: HeldStrategy<'a>,
    repertoire: Repertoire,
}

impl<'a> Opponent<'a> {
    /// Works out how the strategy plays every turn of open play.
    ///
    /// # Errors
    /// If it fails or chooses what is not legal.
    pub fn new(advisor: &'a Advisor, strategy: &'a dyn Strategy) -> Result<Self, StrategyError> {
        let repertoire = Repertoire::opening(advisor, strategy)?;
        Ok(Self { advisor: advisor.clone(), strategy: HeldStrategy::Borrowed(strategy), repertoire })
    }

    /// As [`Opponent::new`], but it borrows nothing, and so can be kept or sent to another thread.
    ///
    /// # Errors
    /// As for [`Opponent::new`].
    pub fn owning(advisor: Advisor, strategy: Arc<dyn Strategy + Send>) -> Result<Self, StrategyError> {
        let repertoire = Repertoire::opening(&advisor, &*strategy)?;
        Ok(Self { advisor, strategy: HeldStrategy::Owned(strategy), repertoire })
    }

    /// The chance that a challenger beats it.
    ///
    /// # Errors
    /// As for [`evaluate`].
    pub fn duel(&mut self, challenger: &dyn Strategy) -> Result<Duel, StrategyError> {
        let own = self.meet(challenger)?;
        let [first, second] = self.contests(&own)?.map(|mut contest| contest.before(&first_turn()));
        match first.endless.max(second.endless) {
            0.0 => Ok(Duel::new([first.wins[0], second.wins[1]], first.doubt.max(second.doubt))),
            chance => Err(StrategyError::NeverEnds { chance }),
        }
    }

    /// The most that any strategy can win against it.
    ///
    /// # Errors
    /// If it fails or chooses what is not legal.
    pub fn best_response(&self) -> Result<Duel, StrategyError> {
        let (wins, bound) = response::best_response(&self.advisor, self.strategy.get(), &self.repertoire)?;
        Ok(Duel::new(wins, bound))
    }

    /// Calls `visit` with each decision that a challenger faces against it, and how many times that
    /// arises in a game on average over the seats. Those rarer than 1e-12 are left out.
    ///
    /// # Errors
    /// As for [`evaluate`], or whatever `visit` returns.
    pub fn decisions(
        &mut self,
        challenger: &dyn Strategy,
        mut visit: impl FnMut(&Position, f64) -> Result<(), StrategyError>,
    ) -> Result<(), StrategyError> {
        let own = self.meet(challenger)?;
        let mut turns = std::collections::BTreeMap::<Scoreboard, f64>::new();
        // The advisor too plays a last turn by its gap, so such turns can be taken together.
        let alike = Repertoire { by_gap: own.by_gap, ..Repertoire::default() };
        for (seat, contest) in self.contests(&own)?.into_iter().enumerate() {
            for (turn, times) in contest.visits().into_iter().filter(|(turn, _)| turn.mover == seat) {
                *turns.entry(alike.key(self.advisor.rules(), &turn)).or_default() += times / 2.0;
            }
        }
        let mut arrivals = (None, Vec::new());
        turns.retain(|_, times| *times > RARE);
        let pass = self.advisor.watcher().pass(Work::Evaluating, turns.len() as u64);
        for (turn, times) in turns {
            // A blind strategy's one turn stands for all.
            let key = Some(own.key(self.advisor.rules(), &turn));
            let mut position = Position::start(self.advisor.graph()?, turn);
            if arrivals.0 != key {
                let mut chances = rustc_hash::FxHashMap::<(usize, usize), f64>::default();
                let negligible = if own.blind { 0.0 } else { RARE / times };
                let arrive = |state, total, chance| *chances.entry((total, state)).or_default() += chance;
                play_turn(challenger, &position, Extent { negligible, ..WHOLE_TURN }, &pass, arrive)?;
                arrivals = (key, chances.into_iter().collect());
                arrivals.1.sort_unstable_by_key(|&(place, _)| place);
            }
            for &((total, state), chance) in arrivals.1.iter().filter(|(_, chance)| times * chance > RARE) {
                position.set_dice(state, total);
                visit(&position, times * chance)?;
            }
            pass.finish(1)?;
        }
        Ok(())
    }

    /// The challenger's repertoire, with both players ready for the chases that the other sets.
    fn meet(&mut self, challenger: &dyn Strategy) -> Result<Repertoire, StrategyError> {
        let (engine, mut own) = (self.advisor.engine()?, Repertoire::opening(&self.advisor, challenger)?);
        own.learn(&self.advisor, challenger, self.repertoire.chases_set(engine))?;
        self.repertoire.learn(&self.advisor, self.strategy.get(), own.chases_set(engine))?;
        Ok(own)
    }

    /// With the challenger first, and second.
    fn contests<'b>(&'b self, own: &'b Repertoire) -> Result<[Contest<'b>; 2], StrategyError> {
        Ok([
            Contest::new(&self.advisor, [own, &self.repertoire])?,
            Contest::new(&self.advisor, [&self.repertoire, own])?,
        ])
    }
}

/// Decisions that arise less often than this in a game are not listed.
const RARE: f64 = 1e-12;

impl std::fmt::Debug for Opponent<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Opponent({})", self.advisor.rules())
    }
}
