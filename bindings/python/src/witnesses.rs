//! The positions that a function is asked about again after an evaluation, to see that it always answers alike.

use rustc_hash::FxHashSet;
use zombie_dice::Position;
use zombie_dice::strategy::Choice;

/// Each of the first so many answers that are remembered has a witness.
const FEW: usize = 1 << 15;
const MOST: usize = 1 << 17;
/// A fair coin gets through so many rounds once in four billion times.
const FEWEST_ROUNDS: usize = 32;
const MOST_ROUNDS: usize = 512;
/// The calls that are worth spending on more rounds, which catch a coin that seldom falls one way.
const SPARE_CALLS: usize = 200_000;

#[derive(Default)]
pub struct Witnesses {
    kept: Vec<(Position, Choice)>,
    /// The scores, brains and blasts that have one.
    counts_seen: FxHashSet<[u32; 4]>,
}

impl Witnesses {
    /// Takes note of an answer. Where they are many, it keeps one for each pair of scores and of counts.
    pub fn note(&mut self, position: &Position, choice: Choice, is_remembered: bool) {
        if self.kept.len() == MOST {
            return;
        }
        let counts = [
            position.own_score(),
            position.rival_score(),
            position.brains(),
            position.blasts(),
        ];
        if self.counts_seen.insert(counts) || (is_remembered && self.kept.len() < FEW) {
            self.kept.push((position.clone(), choice));
        }
    }

    /// Each of them, many times over. The order changes, which shows up a function that remembers its last call.
    pub fn rounds(&self) -> impl Iterator<Item = &(Position, Choice)> {
        let count = self.kept.len();
        let rounds = (SPARE_CALLS / count.max(1)).clamp(FEWEST_ROUNDS, MOST_ROUNDS);
        (0..rounds).flat_map(move |round| {
            let places = (0..count).map(move |step| {
                if round % 2 == 0 {
                    step
                } else {
                    count - 1 - step
                }
            });
            places.map(move |place| &self.kept[(place + round) % count])
        })
    }
}
