//! Chances of winning, and how they are compared without losing their digits.

use smallvec::SmallVec;

use crate::turn::Action;

/// The share of a value by which another must exceed it to be better. It is four times the spacing of floats, so that
/// actions which differ only by the rounding of their last operations tie.
pub(crate) const NEAR_TIE: f64 = 4.0 * f64::EPSILON;

/// A chance for each player.
pub(crate) type Chances = SmallVec<[f64; 6]>;

/// What each legal action is worth, by action.
pub(crate) type Worths = [Option<Worth>; 3];

/// What an action is worth, as the chance of winning and as the chance of losing. Each is precise near zero, where the
/// other has lost its digits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Worth {
    pub(crate) win: f64,
    pub(crate) loss: f64,
}

impl Worth {
    /// The worth of a payoff that is no chance, or that has all its digits on one scale. Its `loss` is just minus its
    /// `win`.
    pub(crate) fn of_payoff(payoff: f64) -> Self {
        Self {
            win: payoff,
            loss: -payoff,
        }
    }

    /// The worth of an action that has this advantage over `self`.
    #[inline]
    pub(crate) fn plus(self, advantage: f64) -> Self {
        let win = (self.win + advantage).clamp(0.0, 1.0);
        let loss = (self.loss - advantage).clamp(0.0, 1.0);
        Self { win, loss }
    }

    /// The chances of the only two players, given which of them is the mover.
    #[inline]
    pub(crate) fn both_chances(self, mover: usize) -> Chances {
        let mut chances = [self.loss; 2];
        chances[mover] = self.win;
        Chances::from_slice(&chances)
    }

    /// How much better `other` is than `self`, on the scale on which `self` holds more digits.
    pub(crate) fn gain_to(self, other: Self) -> f64 {
        if self.win <= self.loss {
            other.win - self.win
        } else {
            self.loss - other.loss
        }
    }

    fn beats(self, other: Self) -> bool {
        if other.win <= other.loss {
            self.win > to_beat(other.win)
        } else {
            -self.loss > to_beat(-other.loss)
        }
    }
}

/// What an action must exceed to beat one worth `value`. Below that, the earlier action keeps the tie.
/// The difference is relative, so a chance of 1e-200 still beats none.
fn to_beat(value: f64) -> f64 {
    value + value.abs() * NEAR_TIE
}

/// The best legal action, the earliest of equals.
#[inline]
pub(crate) fn best_of(worths: Worths) -> Action {
    let mut best = Action::Stop;
    for (&action, worth) in Action::ALL.iter().zip(worths) {
        if worth.is_some_and(|worth| worths[best as usize].is_none_or(|best| worth.beats(best))) {
            best = action;
        }
    }
    best
}

/// The mover's chance after the best of these actions.
pub(crate) fn best_win_of(worths: Worths) -> f64 {
    worths[best_of(worths) as usize].map_or(0.0, |worth| worth.win)
}

/// Whether the best action beats the others by more than rounding or another horizon could change.
pub(crate) fn has_clear_best(worths: Worths) -> bool {
    /// The bound of an exact answer for two players, which no rounding or horizon comes near.
    const CLEARLY: f64 = 1e-9;
    let near_best = best_win_of(worths) - CLEARLY;
    let wins = worths.iter().flatten().map(|worth| worth.win);
    wins.filter(|&win| win > near_best).count() == 1
}

/// The chances of all but one player, added up. The sum keeps digits that 1 minus the player's own chance would lose.
pub(crate) fn others(chances: &[f64], player: usize) -> f64 {
    chances[..player].iter().chain(&chances[player + 1..]).sum()
}

/// Scales chances to sum to one, which sheds the rounding of a long sum.
pub(crate) fn normalize(chances: &mut [f64]) {
    let sum: f64 = chances.iter().sum();
    chances.iter_mut().for_each(|chance| *chance /= sum);
}

/// Adds a share of each term to its sum, as far as the shorter list goes.
#[inline]
pub(crate) fn add_scaled(sums: &mut [f64], share: f64, terms: &[f64]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += share * term;
    }
}

/// The products of two lists, added up in order, as far as the shorter goes.
#[inline]
pub(crate) fn weighted_sum(chances: &[f64], values: &[f64]) -> f64 {
    chances
        .iter()
        .zip(values)
        .map(|(chance, value)| chance * value)
        .sum()
}

/// As [`weighted_sum`], in an order that lets the processor use its vectors: four sums side by side.
#[inline]
pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let length = a.len().min(b.len());
    let (a, a_rest) = a[..length].as_chunks::<4>();
    let (b, b_rest) = b[..length].as_chunks::<4>();
    let mut sums = [0.0; 4];
    for (a, b) in a.iter().zip(b) {
        sums[0] += a[0] * b[0];
        sums[1] += a[1] * b[1];
        sums[2] += a[2] * b[2];
        sums[3] += a[3] * b[3];
    }
    sums[0] + sums[1] + sums[2] + sums[3] + weighted_sum(a_rest, b_rest)
}

/// Each index of a list whose chance is above zero, with that chance.
pub(crate) fn possible(chances: &[f64]) -> impl DoubleEndedIterator<Item = (usize, f64)> {
    let numbered = chances.iter().copied().enumerate();
    numbered.filter(|&(_, chance)| chance > 0.0)
}

/// The most that any chance differs between two lists.
pub(crate) fn distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter()
        .zip(b)
        .map(|(a, b)| (a - b).abs())
        .fold(0.0, f64::max)
}
