//! The decisions that a strategy faces in games against an opponent, and how often.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Opponent, StrategyTurns, first_turn, play_turn};
use crate::advisor::Advisor;
use crate::game::Position;
use crate::game::scores::scoreboard::Scoreboard;
use crate::progress::{StepCounter, Work};
use crate::solver::chances::mix::Mix;
use crate::solver::fixed_policy::follow::{Extent, WHOLE_TURN};
use crate::sorting::Arrange;
use crate::strategy::{Choice, Strategy, StrategyError};
use crate::turn::graph::PackedSite;
use crate::turn::pass::policy::Moment;

/// Decisions that arise less often than this in a game are not listed. The figure is promised by
/// [`Opponent::decisions`].
const RARE: f64 = 1e-12;
/// One way of getting to a decision is not counted if its chance is below this share of [`RARE`]. The value is chosen
/// by judgement.
const RARER: f64 = 1e-3;

/// One decision of a turn.
pub(super) struct FacedDecision {
    pub(super) site: PackedSite,
    /// The rolls made so far, if the strategy counts them.
    rolls: u32,
    /// How many times the decision arises, each time that the turn is played.
    chance: f64,
    pub(super) choice: Mix,
}

/// A turn that a challenger plays.
pub(super) struct FacedTurn {
    pub(super) start: Position,
    /// How many times the turn is played in a game, on average over the seats.
    times: f64,
    /// The turn's decisions by total, and then in the order of their sites, which is the order of a sweep's values in
    /// memory.
    arrivals: Arc<Vec<Vec<FacedDecision>>>,
}

impl FacedTurn {
    /// The decisions with a total, each with how many times it arises in a game.
    pub(super) fn decisions(&self, total: usize) -> impl Iterator<Item = (&FacedDecision, f64)> {
        let arrivals = self.arrivals.get(total).into_iter().flatten();
        arrivals
            .map(|arrival| (arrival, self.times * arrival.chance))
            .filter(|&(_, times)| times > RARE)
    }

    /// The lowest total from which the turn has no decision that is listed.
    pub(super) fn totals(&self) -> usize {
        (0..self.arrivals.len())
            .rfind(|&total| self.decisions(total).next().is_some())
            .map_or(0, |last| last + 1)
    }
}

/// The turns that a challenger plays, which are followed only as they are wanted, since each takes much memory.
pub(super) struct FacedTurns {
    /// The turns, sorted by their limit on rolls and then by their scores, each with how many times it is played.
    pub(super) all: Vec<(Scoreboard, f64)>,
    /// The decisions of a strategy that ignores the scores, whose one turn stands for all unless the teams differ.
    of_every_turn: Option<Arc<Vec<Vec<FacedDecision>>>>,
}

impl FacedTurns {
    pub(super) fn follow(
        &self,
        advisor: &Advisor,
        challenger: &dyn Strategy,
        (turn, times): &(Scoreboard, f64),
        progress: &StepCounter,
    ) -> Result<FacedTurn, StrategyError> {
        let start = advisor.turn_at(turn.clone())?;
        let arrivals = self.of_every_turn.clone().map_or_else(
            || arrivals(advisor, challenger, &start, *times, progress),
            Ok,
        )?;
        Ok(FacedTurn {
            start,
            times: *times,
            arrivals,
        })
    }
}

/// The decisions, by total, of a turn that is played so many times in a game. A forward pass finds each way of coming
/// to a decision, and the ways to the same decision are then added up.
fn arrivals(
    advisor: &Advisor,
    strategy: &dyn Strategy,
    start: &Position,
    times: f64,
    progress: &StepCounter,
) -> Result<Arc<Vec<Vec<FacedDecision>>>, StrategyError> {
    let negligible = RARE / times;
    let mut ways = Vec::<Vec<((PackedSite, u32), f64)>>::new();
    let graph = advisor.graph()?;
    let arrive = &mut |moment: Moment, rolls, chance| {
        if chance > RARER * negligible {
            ways.resize_with(ways.len().max(moment.total + 1), Vec::new);
            ways[moment.total].push(((moment.site.packed(), rolls), chance));
        }
    };
    play_turn(
        advisor,
        strategy,
        start,
        Extent {
            negligible,
            ..WHOLE_TURN
        },
        progress,
        arrive,
    )?;
    let mut position = start.clone();
    let mut by_total = Vec::new();
    for (total, mut ways) in ways.into_iter().enumerate() {
        ways.sort_by_key(|&(site_and_rolls, _)| site_and_rolls);
        let mut arrivals = Vec::new();
        for alike in ways.chunk_by(|a, b| a.0 == b.0) {
            let chance: f64 = alike.iter().map(|way| way.1).sum();
            if chance > negligible {
                let ((site, rolls), _) = alike[0];
                let counted = (strategy.rolls_counted() > 0).then_some(rolls);
                position.set_dice_after(counted, graph.state(site.unpacked()), total);
                let choice = Choice::of(strategy, &position)?.0;
                arrivals.push(FacedDecision {
                    site,
                    rolls,
                    chance,
                    choice,
                });
            }
        }
        arrivals.shrink_to_fit();
        by_total.push(arrivals);
    }
    Ok(Arc::new(by_total))
}

impl Opponent<'_> {
    /// Calls `visit` with each decision that a challenger faces against it, and how many times that
    /// arises in a game on average over the seats. Those rarer than 1e-12 are left out.
    ///
    /// # Errors
    /// As for [`evaluate`](crate::evaluation::evaluate), or whatever `visit` returns.
    pub fn decisions(
        &mut self,
        challenger: &dyn Strategy,
        mut visit: impl FnMut(&Position, f64) -> Result<(), StrategyError>,
    ) -> Result<(), StrategyError> {
        let turns = self.faced_turns(challenger)?;
        let progress = self
            .advisor
            .watcher()
            .step_counter(Work::Evaluating, turns.all.len() as u64);
        for turn in &turns.all {
            let faced = turns.follow(&self.advisor, challenger, turn, &progress)?;
            let mut position = faced.start.clone();
            for total in 0..faced.totals() {
                for (arrival, times) in faced.decisions(total) {
                    position.set_dice_after(
                        (challenger.rolls_counted() > 0).then_some(arrival.rolls),
                        self.advisor.graph()?.state(arrival.site.unpacked()),
                        total,
                    );
                    visit(&position, times)?;
                }
            }
            progress.finish(1)?;
        }
        Ok(())
    }

    /// Counts how often the challenger plays each turn, by the visits of the game's chain from both seats.
    pub(super) fn faced_turns(
        &mut self,
        challenger: &dyn Strategy,
    ) -> Result<FacedTurns, StrategyError> {
        let own = self.meet(
            challenger,
            StrategyTurns::opening(&self.advisor, challenger)?,
        )?;
        let mut turns = BTreeMap::<Scoreboard, f64>::new();
        // The advisor too plays a last turn by its gap, so such turns can be taken together.
        let alike = StrategyTurns {
            by_gap: own.by_gap,
            ..StrategyTurns::default()
        };
        for (seat, chain) in self.chains(&own)?.into_iter().enumerate() {
            for (turn, times) in chain
                .visits()
                .into_iter()
                .filter(|(turn, _)| turn.mover == seat)
            {
                *turns
                    .entry(alike.key(self.advisor.rules(), &turn))
                    .or_default() += times / 2.0;
            }
        }
        turns.retain(|_, times| *times > RARE);

        let mut of_every_turn = None;
        if own.blind && self.advisor.rules().players().is_none() {
            let start = self.advisor.turn_at(first_turn())?;
            let most_times = turns.values().copied().fold(RARE, f64::max);
            let progress = self.advisor.watcher().step_counter(Work::Evaluating, 1);
            of_every_turn = Some(arrivals(
                &self.advisor,
                challenger,
                &start,
                most_times,
                &progress,
            )?);
        }
        let mut all: Vec<_> = turns.into_iter().collect();
        all.arrange_by_key(|(turn, _)| turn.roll_limit(self.advisor.rules()));
        Ok(FacedTurns { all, of_every_turn })
    }
}
