//! The whole game, by value iteration. Lists of chances follow the lists of scores.

use std::collections::HashMap;

use super::Rules;
use super::turn::{Next, Turn};

/// For up to four players.
pub type Chances = [f64; 4];
const STILL: f64 = 1e-14;
/// In place of the score of someone who has played and is not leading.
const OUT: i32 = -1_000;

pub struct Solver {
    pub rules: Rules,
    pub turn: Turn,
    open: HashMap<Vec<i32>, Vec<Chances>>,
    rounds: HashMap<(Vec<i32>, usize, bool), Chances>,
    ties: HashMap<usize, Chances>,
}

impl Solver {
    pub fn new(rules: Rules) -> Self {
        Self {
            turn: Turn::new(&rules),
            rules,
            open: HashMap::new(),
            rounds: HashMap::new(),
            ties: HashMap::new(),
        }
    }

    /// Stopping, rolling and the bus in one state, given the values of all states.
    pub fn actions(
        &self,
        state: usize,
        banks: &[Chances],
        values: &[Chances],
    ) -> [Option<Chances>; 3] {
        let [roll, bus] = self.turn.ways[state].each_ref().map(|outcomes| {
            let mut mean = [0.0; 4];
            for &(chance, next) in outcomes {
                let after = match next {
                    Next::Bank(brains) => &banks[brains as usize],
                    Next::Decide(state) => &values[state],
                };
                (0..4).for_each(|player| mean[player] += chance * after[player]);
            }
            (!outcomes.is_empty()).then_some(mean)
        });
        [
            (state > 0).then(|| banks[self.turn.states[state].brains as usize]),
            roll,
            bus,
        ]
    }

    /// One pass over the turn. Returns the largest change.
    fn pass(&self, mover: usize, banks: &[Chances], values: &mut [Chances]) -> f64 {
        let mut change = 0.0_f64;
        for &state in &self.turn.order {
            let legal = self.actions(state, banks, values).into_iter().flatten();
            let best = legal
                .reduce(|best, next| {
                    if next[mover] > best[mover] * (1.0 + 1e-14) {
                        next
                    } else {
                        best
                    }
                })
                .unwrap();
            change = change.max(distance(&best, &values[state]));
            values[state] = best;
        }
        change
    }

    pub fn turn_values(&self, mover: usize, banks: &[Chances]) -> Vec<Chances> {
        let mut values = vec![[0.0; 4]; self.turn.states.len()];
        while self.pass(mover, banks, &mut values) > STILL {}
        values
    }

    fn totals(&self) -> std::ops::Range<i32> {
        0..self.rules.cap + 10
    }

    /// Everyone's chances after each total that the mover might bank in open play.
    pub fn open_banks(&mut self, scores: &[i32], mover: usize) -> Vec<Chances> {
        self.totals()
            .map(|brains| self.after_open(scores, mover, brains))
            .collect()
    }

    fn after_open(&mut self, scores: &[i32], mover: usize, brains: i32) -> Chances {
        let players = scores.len();
        let mut scores = scores.to_vec();
        scores[mover] += brains;
        if scores[mover] < self.rules.target {
            return self.open(&scores)[(mover + 1) % players];
        }
        let (first, played) = match self.rules.ending {
            "last-turn" => (mover, 1),
            "finish-round" => (0, mover + 1),
            _ => (0, players),
        };
        scores.rotate_left(first);
        let mut chances = self.round(&scores, played, false);
        chances[..players].rotate_right(first);
        chances
    }

    /// For each mover.
    pub fn open(&mut self, scores: &[i32]) -> Vec<Chances> {
        if let Some(known) = self.open.get(scores) {
            return known.clone();
        }
        let players = scores.len();
        // The guess is in place before the turns that score nothing look it up.
        self.open.insert(scores.to_vec(), vec![[0.0; 4]; players]);
        let mut banks: Vec<Vec<Chances>> = (0..players)
            .map(|mover| self.open_banks(scores, mover))
            .collect();
        let mut values = vec![vec![[0.0; 4]; self.turn.states.len()]; players];
        for _ in 0..5_000 {
            let mut change = 0.0_f64;
            for mover in (0..players).rev() {
                banks[mover][0] = values[(mover + 1) % players][0];
                change = change.max(self.pass(mover, &banks[mover], &mut values[mover]));
            }
            if change <= STILL {
                break;
            }
        }
        let starts: Vec<Chances> = values.iter().map(|values| values[0]).collect();
        self.open.insert(scores.to_vec(), starts.clone());
        starts
    }

    /// The same in a last round, whose scores are in its order of play.
    pub fn round_banks(&mut self, scores: &[i32], mover: usize, tiebreak: bool) -> Vec<Chances> {
        let totals = self.totals();
        let after = |brains| {
            let mut scores = scores.to_vec();
            scores[mover] += brains;
            self.round(&scores, mover + 1, tiebreak)
        };
        totals.map(after).collect()
    }

    fn round(&mut self, scores: &[i32], played: usize, tiebreak: bool) -> Chances {
        let lead = *scores.iter().max().unwrap();
        let gap = |(place, score): (usize, &i32)| {
            if place < played && *score < lead {
                OUT
            } else {
                (score - lead).max(-self.rules.cap - 10)
            }
        };
        let key = (
            scores.iter().enumerate().map(gap).collect::<Vec<i32>>(),
            played,
            tiebreak,
        );
        if let Some(&known) = self.rounds.get(&key) {
            return known;
        }
        let mut chances = [0.0; 4];
        if played < scores.len() {
            let banks = self.round_banks(&key.0, played, tiebreak);
            chances = self.turn_values(played, &banks)[0];
        } else {
            let mut leaders: Vec<usize> = (0..scores.len())
                .filter(|&place| scores[place] == lead)
                .collect();
            if self.rules.tie == "first" {
                leaders.truncate(1);
            }
            let even = leaders.len() == 1
                || matches!(self.rules.tie, "roll-off" | "share")
                || (self.rules.tie == "one-round" && tiebreak);
            let shares = if even {
                [1.0 / leaders.len() as f64; 4]
            } else {
                self.tiebreak(leaders.len())
            };
            leaders
                .iter()
                .zip(shares)
                .for_each(|(&place, share)| chances[place] = share);
        }
        self.rounds.insert(key, chances);
        chances
    }

    pub fn tiebreak(&mut self, players: usize) -> Chances {
        if let Some(&known) = self.ties.get(&players) {
            return known;
        }
        self.ties.insert(players, [1.0 / players as f64; 4]);
        for _ in 0..500 {
            self.rounds
                .retain(|(scores, _, tiebreak), _| !tiebreak || scores.len() != players);
            let chances = self.round(&vec![0; players], 0, true);
            if distance(&chances, &self.ties.insert(players, chances).unwrap()) <= STILL {
                break;
            }
        }
        self.ties[&players]
    }
}

fn distance(a: &Chances, b: &Chances) -> f64 {
    (0..4)
        .map(|player| (a[player] - b[player]).abs())
        .fold(0.0, f64::max)
}
