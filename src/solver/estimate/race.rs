//! A game as a *race*, in which nobody reacts to the others' dice. It plays worse than a sketch, but takes any number
//! of players, each in their true place.
//!
//! Until someone has the target, the scores are then independent. So for each turn in which the game could be
//! brought to its end, the others' scores follow from how many turns they have had, and the last round from those.

use rustc_hash::FxHashMap;

use super::last_round::{Finish, OVERSHOOT};
use super::{LastTurnPlays, Sketch};
use crate::game::{OpenTurn, distinct_seats};
use crate::rules::Rules;
use crate::solver::{Chances, add_scaled, possible, weighted_sum};

/// Leads are told apart up to so far past the target.
const RISES: usize = 18;
/// A race is followed until no more of it than this is left.
const UNFINISHED: f64 = 1e-3;
/// Or for so many rounds, and two more for each brain of the target.
const MOST_ROUNDS: usize = 40;

/// How a player stands after some turns.
struct Standing {
    /// The chance of each score below the target, and the sum of those.
    scores: Vec<f64>,
    is_short: f64,
    /// The chance that the last of those turns reached the target, by how far it passed it.
    finishes: [f64; RISES],
    /// Given that they are short: how their last turn ends against each lead, with nobody to follow and with some.
    chases: [[Finish; RISES]; 2],
}

pub(super) struct Race<'a> {
    rules: &'a Rules,
    sketch: &'a Sketch,
    last_turns: &'a LastTurnPlays,
    leading_score: u32,
    /// By the score at the start, and then the turns had.
    standings: FxHashMap<u32, Vec<Standing>>,
}

impl<'a> Race<'a> {
    /// For this turn, and for any among some of its players that include the leader.
    pub(super) fn new(
        rules: &'a Rules,
        sketch: &'a Sketch,
        last_turns: &'a LastTurnPlays,
        turn: &OpenTurn,
    ) -> Self {
        let leading_score = turn.scores.iter().copied().max().unwrap_or(0);
        Self {
            rules,
            sketch,
            last_turns,
            leading_score,
            standings: FxHashMap::default(),
        }
    }

    /// Every player's chance.
    pub(super) fn chances(&mut self, turn: &OpenTurn) -> Chances {
        let players = turn.scores.len();
        let mut chances = Chances::from_elem(0.0, players);
        for round in 0..MOST_ROUNDS + 2 * self.rules.target() as usize {
            turn.scores
                .iter()
                .for_each(|&score| self.follow(score, round + 1));
            let own: Vec<&[Standing]> = turn
                .scores
                .iter()
                .map(|score| &self.standings[score][round..])
                .collect();
            for finisher in 0..players {
                let standing = |place: usize| &own[place][usize::from(place <= finisher)];
                let others = || (1..players).map(|later| (finisher + later) % players);
                let are_short: f64 = others().map(|place| standing(place).is_short).product();
                let leads = standing(finisher).finishes.map(|chance| chance * are_short);
                if leads.iter().sum::<f64>() > UNFINISHED.powi(2) {
                    let seat = (turn.seat + finisher) % distinct_seats(self.rules, players);
                    let replies = OpenTurn {
                        seat,
                        scores: turn.scores.clone(),
                    }
                    .chasers(self.rules)
                    .len();
                    let chasers: Vec<_> = others()
                        .take(replies)
                        .map(|place| (place, standing(place)))
                        .collect();
                    self.add_last_round(finisher, leads, &chasers, &mut chances);
                }
                if are_short * standing(finisher).is_short < UNFINISHED {
                    return chances;
                }
            }
        }
        chances
    }

    /// Works out how a player who starts with this score stands, up to so many turns.
    fn follow(&mut self, start: u32, turns: usize) {
        let target = self.rules.target() as usize;
        let standings = self.standings.entry(start).or_default();
        while standings.len() <= turns {
            let mut scores = vec![0.0; target];
            let mut finishes = [0.0; RISES];
            match standings.last() {
                None => scores[start as usize] = 1.0,
                Some(before) => {
                    let leader = f64::from(self.leading_score)
                        + self.sketch.leaders_pace() * (standings.len() - 1) as f64;
                    for (score, chance) in possible(&before.scores) {
                        for (after, banks) in
                            (score..).zip(self.sketch.play(score as u32, leader as u32))
                        {
                            match after.checked_sub(target) {
                                Some(rise) => finishes[rise.min(RISES - 1)] += chance * banks,
                                None => scores[after] += chance * banks,
                            }
                        }
                    }
                }
            }
            let is_short: f64 = scores.iter().sum();
            let chases = [false, true]
                .map(|is_followed| chases(self.last_turns, &scores, is_short, is_followed));
            standings.push(Standing {
                scores,
                is_short,
                finishes,
                chases,
            });
        }
    }

    /// Adds each player's chance of winning a last round that starts with these chances of each lead.
    fn add_last_round(
        &self,
        finisher: usize,
        mut leads: [f64; RISES],
        chasers: &[(usize, &Standing)],
        chances: &mut [f64],
    ) {
        let tie_lost = self.last_turns.earlier_share;
        let chase =
            |number: usize| &chasers[number].1.chases[usize::from(number + 1 < chasers.len())];

        // From the last chaser back: the chance that each lead holds against those from there on.
        let mut holds = vec![[1.0; RISES + OVERSHOOT]; chasers.len() + 1];
        for number in (0..chasers.len()).rev() {
            for (rise, finish) in chase(number).iter().enumerate() {
                let falls = finish.iter().sum::<f64>() - finish[0] * tie_lost;
                holds[number][rise] = (1.0 - falls) * holds[number + 1][rise];
            }
        }
        chances[finisher] += weighted_sum(&leads, &holds[0]);

        // From the first on: the chance that each chaser takes the lead, and with how much.
        for (number, &(place, _)) in chasers.iter().enumerate() {
            let mut taken = [0.0; RISES + OVERSHOOT];
            for (rise, (lead, finish)) in leads.iter_mut().zip(chase(number)).enumerate() {
                add_scaled(&mut taken[rise..], *lead, finish);
                taken[rise] -= *lead * finish[0] * tie_lost;
                *lead *= 1.0 - finish.iter().sum::<f64>() + finish[0] * tie_lost;
            }
            chances[place] += weighted_sum(&taken, &holds[number + 1]);
            for (rise, chance) in taken.into_iter().enumerate() {
                leads[rise.min(RISES - 1)] += chance;
            }
        }
    }
}

/// Against each lead: the chance of just tying it, of passing it by one, and so on.
fn chases(
    plays: &LastTurnPlays,
    scores: &[f64],
    is_short: f64,
    is_followed: bool,
) -> [Finish; RISES] {
    let mut chases = [[0.0; OVERSHOOT]; RISES];
    for (score, chance) in possible(scores) {
        for (rise, sums) in chases.iter_mut().enumerate() {
            let Some(finish) = plays.finish(scores.len() - score + rise, is_followed) else {
                break;
            };
            add_scaled(sums, chance / is_short, finish);
        }
    }
    chases
}
