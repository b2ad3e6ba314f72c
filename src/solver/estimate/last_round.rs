//! Last rounds, if each player picks the best of a few ways of chasing a lead.

use crate::rules::RollLimit;
use crate::solver::effort::{Effort, Halt};
use crate::solver::engine::Engine;
use crate::solver::shipped::NeedPlay;
use crate::solver::sweep::Problem;

/// How often later players catch a lead of one, in the turns that each play is made for.
const DANGERS: [f64; 3] = [0.0, 0.45, 0.85];
/// How that chance is taken to fall with each further brain.
const FALL: f64 = 0.75;
/// Totals are told apart up to so far past the need.
pub(super) const OVERSHOOT: usize = 14;
/// The needs whose plays are swept, in a small graph and in a large one. Others are played like the one below.
const MANY_NEEDS: [usize; 21] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 20, 22, 24];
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
        Self { players: 1, chances: vec![1.0; rises] }
    }

    /// The leader's chance, and then each chaser's. The last rise stands for all larger ones.
    #[inline]
    pub(super) fn after(&self, rise: usize) -> &[f64] {
        &self.chances[(rise * self.players).min(self.chances.len() - self.players)..][..self.players]
    }
}

/// By need and then by danger: the need, and what the play banks.
fn sweep_plays(engine: &Engine, roll_limit: RollLimit, effort: &mut Effort) -> Result<Vec<NeedPlay>, Halt> {
    let graph = engine.graph();
    let needs = if graph.layout().nodes() < SMALL_GRAPH { &MANY_NEEDS[..] } else { &FEW_NEEDS };
    let problem = |need: usize, danger: f64| {
        let holds = |lead: usize| 1.0 - danger * FALL.powi(lead as i32 - 1).min(1.1);
        let worth = |total: usize| {
            total.checked_sub(need).map_or(0.0, |lead| holds(lead) * if lead == 0 { 0.5 } else { 1.0 })
        };
        let horizon = need + if danger > 0.0 { OVERSHOOT - 3 } else { 1 };
        Problem::played((0..horizon + graph.most_gain).map(worth).collect(), horizon).within(roll_limit)
    };
    let problems: Vec<Problem> =
        needs.iter().flat_map(|&need| DANGERS.map(|danger| problem(need, danger))).collect();
    let swept = engine.sweep(&problems, effort)?.into_iter().enumerate();
    Ok(swept.map(|(place, swept)| (needs[place / DANGERS.len()], swept.banked)).collect())
}

impl LastTurnPlays {
    /// About what they take.
    pub(super) const BYTES: usize = 40_000;

    pub(super) fn new(engine: &Engine, roll_limit: RollLimit, effort: &mut Effort) -> Result<Self, Halt> {
        let swept = match engine.shipped {
            Some(shipped) => shipped.last_turn_plays(),
            None => sweep_plays(engine, roll_limit, effort)?,
        };
        let needs: Vec<usize> = swept.iter().step_by(DANGERS.len()).map(|&(need, _)| need).collect();
        let mut reach = engine.reach();
        let for_need = |need: usize| {
            let model = needs.partition_point(|&swept| swept <= need).saturating_sub(1);
            // A player who is level already ties with nothing, and is played like one who needs a brain.
            let from = needs[model].min(need);
            let scale = reach.at_least(need) / reach.at_least(from).max(f64::MIN_POSITIVE);
            std::array::from_fn(|danger| {
                let mut finish = [0.0; OVERSHOOT];
                for (lead, chance) in swept[model * DANGERS.len() + danger].1[from..].iter().enumerate() {
                    finish[lead.min(OVERSHOOT - 1)] += scale * chance;
                }
                finish
            })
        };
        let mut plays =
            Self { finishes: (0..=LARGEST_NEED).map(for_need).collect(), swept, earlier_share: 0.5 };
        if crate::game::has_tiebreaks(engine.rules()) {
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
        let worth = |banked: &Vec<f64>| {
            banked.iter().enumerate().map(|(total, chance)| chance * reply.after(total)[0]).sum()
        };
        self.swept.iter().map(|(_, banked)| worth(banked)).fold(0.0, f64::max)
    }

    /// The round of these chasers, each so far behind a lead that has not risen.
    pub(super) fn round(&self, deficits: &[u32], rises: usize) -> RoughRound {
        deficits.iter().rfold(RoughRound::over(rises), |later, &deficit| {
            self.with_first_chaser(deficit as usize, &later)
        })
    }

    /// The round in which one more player chases before the `later` ones.
    pub(super) fn with_first_chaser(&self, deficit: usize, later: &RoughRound) -> RoughRound {
        let players = later.players + 1;
        let mut chances = vec![0.0; later.chances.len() / later.players * players];
        for (rise, row) in chances.chunks_mut(players).enumerate() {
            let mut holds: Finish = std::array::from_fn(|lead| later.after(rise + lead)[0]);
            let tie_holds = holds[0];
            holds[0] *= 1.0 - self.earlier_share;
            let worth = |finish: &Finish| {
                finish.iter().zip(&holds).map(|(chance, holds)| chance * holds).sum::<f64>()
            };
            let plays =
                self.finishes.get(deficit + rise).into_iter().flatten().map(|finish| (worth(finish), finish));
            let (win, finish) = plays.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, &[0.0; OVERSHOOT]));
            let fails = (1.0 - finish.iter().sum::<f64>()).max(0.0);
            (row[0], row[1]) = ((fails + finish[0] * self.earlier_share) * tie_holds, win);
            for (lead, &chance) in finish.iter().enumerate() {
                let chance = if lead == 0 { chance + fails } else { chance };
                row[2..]
                    .iter_mut()
                    .zip(&later.after(rise + lead)[1..])
                    .for_each(|(sum, term)| *sum += chance * term);
            }
        }
        RoughRound { players, chances }
    }
}
