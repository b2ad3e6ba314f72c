//! The game as a race of independent players. Each knows only their own score and how many rounds have
//! passed, and picks the style that does best against how the others are likely to be doing.

use crate::rules::Ending;
use crate::solver::styles::{Style, Styles};

/// Final scores are told apart up to so far past the target.
const OVERSHOOT: usize = 32;
const BEST_RESPONSES: usize = 3;
/// The race is followed until it is this unlikely to be still on.
const STILL_ON: f64 = 1e-3;
const MOST_ROUNDS: usize = 500;

type ByOvershoot = [f64; OVERSHOOT];

/// A player before one of their turns, given that they have not yet banked the target.
#[derive(Clone)]
struct Outset {
    /// The chance that this turn banks the target and so many more.
    finishes: ByOvershoot,
    /// The chance that this turn, as a last one, fails to beat such a score.
    misses: ByOvershoot,
}

pub(super) struct Race<'a> {
    styles: &'a Styles,
    /// The chance of catching a leader so far ahead, a tie counting half.
    catches: &'a [f64],
    target: usize,
    ending: Ending,
    /// From the mover on, like the players.
    scores: &'a [u32],
    seat: usize,
    /// By player and then round.
    outsets: Vec<Vec<Outset>>,
}

pub(super) struct RaceResult {
    /// What each total is worth to the mover. The last stands for all higher.
    pub(super) banking: Vec<f64>,
    /// Each player's chance. They sum to about one.
    pub(super) chances: Vec<f64>,
}

impl<'a> Race<'a> {
    /// The largest lead that `catches` must cover.
    pub(super) fn largest_lead(target: usize) -> usize {
        target + OVERSHOOT
    }

    pub(super) fn run(
        styles: &'a Styles,
        catches: &'a [f64],
        target: usize,
        ending: Ending,
        scores: &'a [u32],
        seat: usize,
    ) -> RaceResult {
        let mut race = Self { styles, catches, target, ending, scores, seat, outsets: Vec::new() };
        let rounds = race.start();
        let mut result = RaceResult { banking: Vec::new(), chances: vec![0.0; scores.len()] };
        for _ in 0..BEST_RESPONSES {
            for player in (0..scores.len()).rev() {
                (result.chances[player], result.banking) = race.respond(player, rounds);
            }
        }
        result
    }

    /// Sets everyone off at a steady pace, and returns how many rounds to follow.
    fn start(&mut self) -> usize {
        let mut rounds = 4;
        loop {
            self.outsets = (0..self.scores.len())
                .map(|player| self.course(player, rounds, |_, _| &self.styles.steady[0]))
                .collect();
            let unfinished = |outset: &Outset| 1.0 - outset.finishes.iter().sum::<f64>();
            if self.outsets.iter().flat_map(|course| &course[..rounds]).map(unfinished).product::<f64>()
                < STILL_ON
                || rounds >= MOST_ROUNDS
            {
                return rounds;
            }
            rounds += rounds / 2;
        }
    }

    /// A player's outsets, playing this style at each round and score.
    fn course(&self, player: usize, rounds: usize, style: impl Fn(usize, usize) -> &'a Style) -> Vec<Outset> {
        let mut at = vec![0.0; self.target];
        at[self.scores[player] as usize] = 1.0;
        let outset = |round: usize| {
            let mut outset = Outset { finishes: [0.0; OVERSHOOT], misses: [1.0; OVERSHOOT] };
            let mut next = vec![0.0; self.target];
            for (score, &chance) in at.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
                for (miss, catch) in outset.misses.iter_mut().zip(&self.catches[self.target - score..]) {
                    *miss -= chance * catch;
                }
                for &(total, share) in &style(round.min(rounds - 1), score).banks {
                    match (score + total).checked_sub(self.target) {
                        Some(over) => outset.finishes[over.min(OVERSHOOT - 1)] += chance * share,
                        None => next[score + total] += chance * share,
                    }
                }
            }
            let going: f64 = next.iter().sum();
            if going > 0.0 {
                at = next.iter().map(|chance| chance / going).collect();
            }
            outset
        };
        (0..rounds + 2).map(outset).collect()
    }

    /// Replaces the player's course by the best against the others. Returns the player's chance, and
    /// what each total is worth in their next turn.
    fn respond(&mut self, player: usize, rounds: usize) -> (f64, Vec<f64>) {
        let (styles, own) = (self.styles, self.scores[player] as usize);
        let mut picks = vec![&styles.steady[0]; rounds * self.target];
        let (mut values, mut worths) = (vec![0.0; self.target], Vec::new());
        for round in (0..rounds).rev() {
            worths = self.after_turn(player, round + 1, &values);
            for score in own..if round == 0 { own + 1 } else { self.target } {
                let need = self.target - score;
                let aiming = styles.aiming.iter().skip(need - 1).take(8);
                let tried =
                    styles.steady.iter().chain(aiming).map(|style| (style.mean(&worths[score..]), style));
                if let Some(best) = tried.reduce(|best, next| if next.0 > best.0 { next } else { best }) {
                    (values[score], picks[round * self.target + score]) = best;
                }
            }
        }
        let chance = self.after_turn(player, 0, &values)[own];
        self.outsets[player] = self.course(player, rounds, |round, score| picks[round * self.target + score]);
        (chance, worths.split_off(own))
    }

    /// What each score is worth to a player who has had so many turns, given the `values` of their next.
    fn after_turn(&self, player: usize, turns: usize, values: &[f64]) -> Vec<f64> {
        let players = self.scores.len();
        let own_seat = (self.seat + player) % players;
        // Everyone else in the order of their next turns, with the round of that turn if it has come.
        let others = (1..players).map(|step| {
            let other = (player + step) % players;
            let round = (turns + usize::from(other < player)).checked_sub(1);
            (&self.outsets[other], round, own_seat + step < players)
        });
        let replies = |later_seat: bool| {
            self.ending == Ending::LastTurn || (self.ending == Ending::FinishRound && later_seat)
        };

        // If the player has just banked the target: the chance that the score holds.
        let mut holds = [1.0; OVERSHOOT];
        // If another does so first and the player gets a reply: the score to beat, and whether a score then holds.
        let (mut to_beat, mut reply_holds) = ([0.0; OVERSHOOT], [0.0; OVERSHOOT]);
        let (mut nobody_yet, mut earlier_miss) = (1.0, [1.0; OVERSHOOT]);
        for (course, round, later_seat) in others {
            let outset = &course[round.unwrap_or(0)];
            let finishes = if round.is_some() { outset.finishes } else { [0.0; OVERSHOOT] };
            let finish: f64 = finishes.iter().sum();
            let answered = if replies(!later_seat) { nobody_yet } else { 0.0 };
            for over in 0..OVERSHOOT {
                to_beat[over] += answered * finishes[over];
                reply_holds[over] =
                    reply_holds[over] * outset.misses[over] + answered * finish * earlier_miss[over];
                if replies(later_seat) {
                    holds[over] *= outset.misses[over];
                    earlier_miss[over] *= course[round.map_or(0, |round| round + 1)].misses[over];
                }
            }
            nobody_yet *= 1.0 - finish;
        }

        let replied: f64 = to_beat.iter().sum();
        let open = (0..self.target).map(|score| {
            let reachable = replied > 0.0 && score >= self.scores[player] as usize;
            nobody_yet * values[score]
                + if reachable { self.reply(score, &to_beat, &reply_holds) / replied } else { 0.0 }
        });
        open.chain(holds).collect()
    }

    /// The worth of a last turn from this score, summed over the scores to beat.
    fn reply(&self, score: usize, to_beat: &ByOvershoot, holds: &ByOvershoot) -> f64 {
        let (mut worth, mut aiming_higher) = (0.0, 0.0_f64);
        for over in (0..OVERSHOOT / 2).rev() {
            let need = self.target + over - score;
            let (all, tied) = match self.styles.aiming.get(need - 1) {
                Some(style) => {
                    let holding = |&(total, chance): &(usize, f64)| {
                        chance * holds[(over + total - need).min(OVERSHOOT - 1)]
                    };
                    let enough = style.banks.iter().filter(|(total, _)| *total >= need);
                    (
                        enough.clone().map(holding).sum(),
                        enough.filter(|(total, _)| *total == need).map(holding).sum(),
                    )
                }
                None => (self.catches[need] * holds[over], 0.0),
            };
            worth += to_beat[over] * aiming_higher.max(all - tied / 2.0);
            aiming_higher = aiming_higher.max(all);
        }
        worth
    }
}
