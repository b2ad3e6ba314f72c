//! The play of a turn at which policy iteration went round in a circle, which does not follow from the values.

use super::play::Play;
use crate::solver::action_values::ActionValues;
use crate::solver::effort::{Effort, Halt};
use crate::solver::engine::Engine;
use crate::solver::follow::{Extent, Moment, WHOLE_TURN, follow};
use crate::solver::mix::{Mix, certainly};
use crate::solver::stakes::Stakes;
use crate::solver::sweep::{Cover, Decisions, Problem};
use crate::solver::worth::best_of;
use crate::turn::{Action, SLOTTED_TOTALS};

const MOST_TRIES: usize = 8;
/// A mixture that is this near to the wanted one leaves nothing to gain that rounding would not hide.
const NEAR_ENOUGH: f64 = 1e-11;

#[derive(Clone)]
pub(crate) struct Settled {
    pub(crate) decisions: Decisions,
    pub(crate) second: Option<SecondPlay>,
}

/// The other half of a mixture.
#[derive(Clone)]
pub(crate) struct SecondPlay {
    pub(crate) decisions: Decisions,
    /// The chance of taking its action, each time that the two plays differ.
    pub(crate) share: f64,
}

impl SecondPlay {
    pub(crate) fn mix(first: Action, second: Action, share: f64) -> Mix {
        let mut mix = certainly(first);
        if second != first {
            (mix[first as usize], mix[second as usize]) = (1.0 - share, share);
        }
        mix
    }
}

impl Engine {
    /// Plays as an advisor does: by the stored decisions, and past the totals that they cover as is best.
    pub(super) fn play_settled(
        &self,
        settled: &Settled,
        stakes: &Stakes,
        effort: &mut Effort,
    ) -> Result<Vec<f64>, Halt> {
        let (graph, horizon) = (self.graph(), stakes.horizon.total);
        let uncovered = match settled.decisions.cover {
            Cover::Below(limit) if limit < horizon => Some(ActionValues::new(
                self.sweeper(),
                stakes.worths(),
                stakes.roll_limit,
                limit..horizon,
                effort,
            )?),
            _ => None,
        };
        let choose = |Moment { state, total, .. }| {
            let best =
                || Some(best_of(uncovered.as_ref().filter(|_| total < horizon)?.worths(graph, state, total)));
            let action = settled.decisions.action(graph, total, state).or_else(best).unwrap_or(Action::Stop);
            let mixed = |second: &SecondPlay| {
                Some(SecondPlay::mix(action, second.decisions.action(graph, total, state)?, second.share))
            };
            Ok::<_, std::convert::Infallible>(
                settled.second.as_ref().and_then(mixed).unwrap_or_else(|| certainly(action)),
            )
        };
        let past_every_roll = horizon.max(SLOTTED_TOTALS) + 2 * (graph.most_gain + graph.most_loss());
        let Ok(played) = follow(graph, Extent { highest: past_every_roll, ..WHOLE_TURN }, choose, |_, _| {});
        Ok(played.banked)
    }

    /// The decisions of a play, by the payoffs that it is best for.
    pub(super) fn decisions_of(
        &self,
        play: &Play,
        stakes: &Stakes,
        effort: &mut Effort,
    ) -> Result<Decisions, Halt> {
        let present = stakes.to_decide(self.graph());
        let own = |found: &Problem| Problem {
            payoffs: found.payoffs.clone(),
            horizon: found.horizon,
            ..present.clone()
        };
        self.sweeper().decide(play.best_for.as_ref().map_or_else(|| present.clone(), own), effort)
    }

    /// A mixture that banks as if the second play were used for a share of the turns, and what it really banks.
    /// A player who cannot remember a toss from the start of the turn tosses at each decision instead. A decision
    /// can come up more than once, so that takes a slightly different share, which the secant method finds.
    pub(super) fn mixture(
        &self,
        plays: [&Play; 2],
        wanted: f64,
        stakes: &Stakes,
        effort: &mut Effort,
    ) -> Result<(Settled, Vec<f64>), Halt> {
        let [first, second] =
            [self.decisions_of(plays[0], stakes, effort)?, self.decisions_of(plays[1], stakes, effort)?];
        let with_share = |share| Settled {
            decisions: first.clone(),
            second: Some(SecondPlay { decisions: second.clone(), share }),
        };
        let towards_the_second = |banked: &[f64]| {
            let both = plays[0].banked.iter().zip(&plays[1].banked);
            banked
                .iter()
                .zip(both)
                .map(|(mixed, (first, second))| (mixed - first) * (second - first))
                .sum::<f64>()
        };
        let (mut share, mut last, mut tries) = (wanted, (0.0, 0.0), 0);
        loop {
            let banked = self.play_settled(&with_share(share), stakes, effort)?;
            let got = towards_the_second(&banked) / towards_the_second(&plays[1].banked);
            let next = share + (wanted - got) * (share - last.0) / (got - last.1);
            tries += 1;
            if tries == MOST_TRIES || (wanted - got).abs() < NEAR_ENOUGH || !(0.0..=1.0).contains(&next) {
                return Ok((with_share(share), banked));
            }
            (share, last) = (next, (share, got));
        }
    }
}
