//! Working out, from the first player to the last, which rounds a question depends on.

use rustc_hash::FxHashMap;

use crate::game::Round;
use crate::solver::{Effort, Engine, Halt, Horizon, Reach, RoundResults};
use crate::sorting::Arrange;

/// A round is left unsolved if its chance of arising times the chance of its lead falling is below this.
/// A question leaves out a few dozen, and with three or more players exact means within 1e-6.
pub(super) const NEGLIGIBLE: f64 = 1e-9;
/// One this likely is solved whatever its lead, so that tiny chances keep their digits.
const LIKELY: f64 = 1e-3;

pub(super) struct Task {
    pub(super) round: Round,
    pub(super) weight: f64,
    pub(super) horizon: Horizon,
}

pub(super) struct Plan {
    /// By the number of players still to play.
    pub(super) tasks: Vec<Vec<Task>>,
    pub(super) known: RoundResults,
    /// For two players, three, and so on: the weight of a tiebreak between at least so many.
    pub(super) tie_weights: Vec<f64>,
}

/// A guide to the chance that a round arises. It only steers the effort: errors are tracked apart.
#[derive(Clone, Copy, Default)]
struct Weight {
    /// From rounds with the same lead, which add up.
    kept: f64,
    /// From rounds with a lower lead, of which at most one comes about.
    overtaken: f64,
}

impl Weight {
    fn total(self) -> f64 {
        (self.kept + self.overtaken).min(1.0)
    }
}

impl Plan {
    /// Plans for some rounds, each with its weight. Those with `fresh` players are not looked up.
    ///
    /// Each round is known, or is left out, or becomes a task. A task hands its weight on to the rounds that can
    /// follow it, which have one player fewer to play.
    pub(super) fn new(
        engine: &Engine,
        roots: &[(Round, f64)],
        fresh: Option<usize>,
        effort: &mut Effort,
    ) -> Result<Self, Halt> {
        let most_to_play = roots
            .iter()
            .map(|(round, _)| round.deficits.len())
            .max()
            .unwrap_or(0);
        let mut wanted: Vec<FxHashMap<Round, Weight>> =
            vec![FxHashMap::default(); most_to_play + 1];
        for (root, weight) in roots {
            wanted[root.deficits.len()]
                .entry(root.clone())
                .or_default()
                .kept += weight;
        }
        let mut plan = Self {
            tasks: Vec::new(),
            known: RoundResults::default(),
            tie_weights: Vec::new(),
        };
        let mut reach = engine.reach();
        for to_play in (0..=most_to_play).rev() {
            let weighed = wanted[to_play]
                .drain()
                .map(|(round, weight)| (round, weight.total()));
            let mut rounds: Vec<(Round, f64)> = weighed.collect();
            // Rounds with like needs share a sweep.
            rounds.arrange_by(|(a, _), (b, _)| {
                (&a.deficits, a.leaders, a.shared).cmp(&(&b.deficits, b.leaders, b.shared))
            });
            let mut tasks = Vec::new();
            for (round, weight) in rounds {
                let known = engine
                    .known_round(&round, weight)
                    .filter(|_| fresh != Some(round.players()));
                if let Some(result) = known {
                    plan.known.insert(round, result);
                } else if matters(&mut reach, &round, weight) {
                    let horizon = horizon(&mut reach, &round, 1);
                    // A plan that is too large is given up while it is still small enough to hold.
                    let lowest =
                        engine.shared_approach(round.players(), round.need(), horizon.total);
                    effort.spend(engine.sweeper().most_work(lowest..horizon.total))?;
                    if tasks.len().is_multiple_of(1_024) {
                        effort.check_in(most_to_play - to_play, most_to_play)?;
                    }
                    let totals = horizon.total + engine.graph().most_gain;
                    for banked in successors(&round, 0, totals) {
                        let child = wanted[to_play - 1].entry(round.after(banked)).or_default();
                        let share = weight * reach.at_least(banked);
                        if banked > round.need() {
                            child.overtaken = child.overtaken.max(share);
                        } else {
                            child.kept += share;
                        }
                    }
                    tasks.push(Task {
                        round,
                        weight,
                        horizon,
                    });
                } else if !round.shared && weight >= NEGLIGIBLE {
                    plan.note_tie(round.leaders.into(), weight);
                }
            }
            plan.tasks.push(tasks);
        }
        plan.tasks.reverse();
        Ok(plan)
    }

    fn note_tie(&mut self, players: usize, weight: f64) {
        let sizes = players.saturating_sub(1);
        self.tie_weights
            .resize(self.tie_weights.len().max(sizes), 0.0);
        for known in &mut self.tie_weights[..sizes] {
            *known = (*known + weight).min(1.0);
        }
    }
}

fn matters(reach: &mut Reach, round: &Round, weight: f64) -> bool {
    let catch_up = reach.catch_up(&round.deficits, 0);
    // With two players everything is solved, so that the error bound stays tight.
    catch_up > 0.0 && (weight >= LIKELY || round.players() == 2 || weight * catch_up >= NEGLIGIBLE)
}

pub(super) fn horizon(reach: &mut Reach, round: &Round, asked: usize) -> Horizon {
    // A mover who is tied already keeps some chance after a bust.
    let bust_loss = if round.need() > 0 { 1.0 } else { 0.25 };
    reach.horizon(
        round.need() + 1,
        &round.after(round.need() + 1).deficits,
        bust_loss,
        asked,
    )
}

/// The totals in a range that lead to different rounds, and a bust.
pub(super) fn successors(
    round: &Round,
    from: usize,
    to: usize,
) -> impl Iterator<Item = usize> + use<> {
    std::iter::once(0).chain(round.need().max(from).max(1)..to)
}
