//! Last rounds, if each player picks the best of a few ways of chasing a lead.

use crate::game::{has_tiebreaks, winners_among};
use crate::rules::{RollLimit, Rules};
use crate::solver::shipped::NeedPlay;
use crate::solver::{Effort, Engine, Halt, Problem, add_scaled, possible, weighted_sum};

/// How often later players catch a lead of one, in the turns that each play is made for.
const DANGERS: [f64; 3] = [0.0, 0.45, 0.85];
/// How that chance is taken to fall with each further brain.
const FALL: f64 = 0.75;
/// Totals are told apart up to so far past the need.
pub(super) const OVERSHOOT: usize = 14;
/// The needs whose plays are swept, in a small graph and in a large one. Others are played like the one below.
const MANY_NEEDS: [usize; 21] = [
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 20, 22, 24,
];
const FEW_NEEDS: [usize; 10] = [1, 2, 3, 4, 5, 6, 8, 10, 12, 15];
const SMALL_GRAPH: usize = 150_000;
/// No larger need is ever met.
const LARGEST_NEED: usize = 64;

/// The chance of just tying the lead, of passing it by one, and so on.
pub(super) type Finish = [f64; OVERSHOOT];

pub(super) struct LastTurnPlays {
    /// By need, and then by danger.
    finishes: Vec<[Finish; DANGERS.len()]>,
    /// All that were swept, each with its need and what it banks.
    pub(super) swept: Vec<NeedPlay>,
    /// The share of a tie that goes to the earlier player.
    pub(super) earlier_share: f64,
}

/// How a round ends, for each number of brains by which its lead has risen.
pub(super) struct RoughRound {
    /// The leader and the chasers.
    players: usize,
    chances: Vec<f64>,
}

impl RoughRound {
    /// With nobody left to play.
    pub(super) fn over(rises: usize) -> Self {
        Self {
            players: 1,
            chances: vec![1.0; rises],
        }
    }

    /// The leader's chance, and then each chaser's. The last rise stands for all larger ones.
    #[inline]
    pub(super) fn after(&self, rise: usize) -> &[f64] {
        &self.chances[(rise * self.players).min(self.chances.len() - self.players)..]
            [..self.players]
    }
}

/// The share of a tie that goes to the earlier of two players, with a tiebreak taken to be even.
fn usual_earlier_share(rules: &Rules) -> f64 {
    1.0 / winners_among(rules, 2) as f64
}

/// By need and then by danger: the need, and what the play banks.
fn sweep_plays(
    engine: &Engine,
    roll_limit: RollLimit,
    effort: &mut Effort,
) -> Result<Vec<NeedPlay>, Halt> {
    let graph = engine.graph();
    let needs = if graph.layout().nodes() < SMALL_GRAPH {
        &MANY_NEEDS[..]
    } else {
        &FEW_NEEDS
    };
    let mut problems = Vec::new();
    for &need in needs {
        for danger in DANGERS {
            let horizon = need + if danger > 0.0 { OVERSHOOT - 3 } else { 1 };
            let mut payoffs = vec![0.0; horizon + graph.most_gain];
            for (lead, payoff) in payoffs[need..].iter_mut().enumerate() {
                *payoff = 1.0 - danger * FALL.powi(lead as i32 - 1).min(1.1);
            }
            payoffs[need] *= 1.0 - usual_earlier_share(engine.rules());
            problems.push(Problem::played(payoffs, horizon).within(roll_limit));
        }
    }
    let swept = engine.sweep(&problems, effort)?.into_iter().enumerate();
    Ok(swept
        .map(|(place, swept)| (needs[place / DANGERS.len()], swept.banked))
        .collect())
}

impl LastTurnPlays {
    /// About what they take.
    pub(super) const BYTES: usize = 40_000;

    pub(super) fn new(
        engine: &Engine,
        roll_limit: RollLimit,
        effort: &mut Effort,
    ) -> Result<Self, Halt> {
        // The plays that are built in may settle for a tie.
        let shipped = engine
            .shipped
            .filter(|_| !engine.rules().ties_go_to_the_first());
        let swept = match shipped {
            Some(shipped) => shipped.last_turn_plays(),
            None => sweep_plays(engine, roll_limit, effort)?,
        };
        let needs: Vec<usize> = swept
            .iter()
            .step_by(DANGERS.len())
            .map(|&(need, _)| need)
            .collect();
        let mut reach = engine.reach();
        let mut finishes = vec![[[0.0; OVERSHOOT]; DANGERS.len()]; LARGEST_NEED + 1];
        for (need, by_danger) in finishes.iter_mut().enumerate() {
            let model = needs
                .partition_point(|&swept| swept <= need)
                .saturating_sub(1);
            // A player who is level already ties with nothing, and is played like one who needs a brain.
            let from = needs[model].min(need);
            let scale = reach.at_least(need) / reach.at_least(from).max(f64::MIN_POSITIVE);
            for (finish, (_, banked)) in by_danger.iter_mut().zip(&swept[model * DANGERS.len()..]) {
                for (lead, chance) in banked[from..].iter().enumerate() {
                    finish[lead.min(OVERSHOOT - 1)] += scale * chance;
                }
            }
        }

        let mut plays = Self {
            finishes,
            swept,
            earlier_share: usual_earlier_share(engine.rules()),
        };
        if has_tiebreaks(engine.rules()) {
            plays.earlier_share = plays.first_of_a_tiebreak();
        }
        Ok(plays)
    }

    /// How a turn with this need ends, if it can be met.
    pub(super) fn finish(&self, need: usize, is_followed: bool) -> Option<&Finish> {
        Some(&self.finishes.get(need)?[usize::from(is_followed)])
    }

    /// The chance of whoever begins a tiebreak between two.
    fn first_of_a_tiebreak(&self) -> f64 {
        let reply = self.with_first_chaser(0, &RoughRound::over(2 * OVERSHOOT));
        let mut best = 0.0_f64;
        for (_, banked) in &self.swept {
            let wins = possible(banked).map(|(total, chance)| chance * reply.after(total)[0]);
            best = best.max(wins.sum());
        }
        best
    }

    /// The round of these chasers, each so far behind a lead that has not risen.
    pub(super) fn round(&self, deficits: &[u32], rises: usize) -> RoughRound {
        deficits
            .iter()
            .rfold(RoughRound::over(rises), |later, &deficit| {
                self.with_first_chaser(deficit as usize, &later)
            })
    }

    /// The round in which one more player chases before the `later` ones.
    pub(super) fn with_first_chaser(&self, deficit: usize, later: &RoughRound) -> RoughRound {
        let players = later.players + 1;
        let mut chances = vec![0.0; later.chances.len() / later.players * players];
        for (rise, row) in chances.chunks_mut(players).enumerate() {
            // The chaser takes the play that most often makes a lead which then holds.
            let mut holds: Finish = std::array::from_fn(|lead| later.after(rise + lead)[0]);
            let tie_holds = holds[0];
            holds[0] *= 1.0 - self.earlier_share;
            let mut finish = &[0.0; OVERSHOOT];
            for play in self.finishes.get(deficit + rise).into_iter().flatten() {
                let worth = weighted_sum(play, &holds);
                if worth >= row[1] {
                    row[1] = worth;
                    finish = play;
                }
            }

            let fails = (1.0 - finish.iter().sum::<f64>()).max(0.0);
            row[0] = (fails + finish[0] * self.earlier_share) * tie_holds;
            for (lead, &chance) in finish.iter().enumerate() {
                let chance = if lead == 0 { chance + fails } else { chance };
                add_scaled(&mut row[2..], chance, &later.after(rise + lead)[1..]);
            }
        }
        RoughRound { players, chances }
    }
}
