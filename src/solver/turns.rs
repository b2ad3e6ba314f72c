//! The start of a turn, reduced to what matters for the rest of the game.

use smallvec::SmallVec;

use crate::game::{Phase, Position, Seats, last_turns_after};
use crate::rules::{Ending, Rules, Tie};

pub(crate) type Scores = SmallVec<[u16; 8]>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Turn {
    Open(OpenTurn),
    Last(Round),
}

/// A turn before anyone has banked the target. Chances are listed from the mover on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OpenTurn {
    /// The mover's seat where it matters, and otherwise 0.
    pub(crate) seat: usize,
    /// From the mover on.
    pub(crate) scores: Scores,
}

/// What is left of a last round or a tiebreak. Chances are listed for the leaders, in the order in
/// which they played, and then for those still to play. Everyone else has lost.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Round {
    /// How many share the lead: none, before a tiebreak's first turn.
    pub(crate) leaders: u8,
    /// How far behind the lead each player still to play is, the mover first.
    pub(crate) deficits: Scores,
    /// Whether k who end tied each win 1/k. Otherwise they play a tiebreak.
    pub(crate) shared: bool,
}

impl Turn {
    /// The position's turn, and the place in its scores of each player in the turn's chances.
    pub(crate) fn of(position: &Position) -> (Self, Seats) {
        let (rules, scores, mover) = (position.rules(), position.scores(), position.mover());
        let Some(finish) = position.finish() else {
            let seats: Seats = (mover..scores.len()).chain(0..mover).map(|seat| seat as u8).collect();
            return (Self::Open(OpenTurn::of(rules, scores, mover)), seats);
        };
        let deficits =
            finish.to_play.iter().map(|&seat| (finish.lead - scores[usize::from(seat)]) as u16).collect();
        let shared = rules.tie() == Tie::RollOff
            || (rules.tie() == Tie::OneRound && position.phase() == Phase::Tiebreak);
        let round = Round { leaders: finish.leaders.len() as u8, deficits, shared };
        (Self::Last(round), finish.leaders.into_iter().chain(finish.to_play).collect())
    }
}

/// How many seats have turns of their own. Elsewhere, rotating the seats rotates the answer.
pub(crate) fn distinct_seats(rules: &Rules, players: usize) -> usize {
    if rules.ending() == Ending::FinishRound { players } else { 1 }
}

impl OpenTurn {
    pub(crate) fn of(rules: &Rules, scores: &[u32], mover: usize) -> Self {
        let rotated = scores[mover..].iter().chain(&scores[..mover]).map(|&score| score as u16).collect();
        Self { seat: mover % distinct_seats(rules, scores.len()), scores: rotated }
    }

    /// The brains that would bring the mover to the target.
    pub(crate) fn need(&self, rules: &Rules) -> usize {
        rules.target() as usize - usize::from(self.scores[0])
    }

    /// How far the mover is behind the best of the others.
    pub(crate) fn deficit(&self) -> i32 {
        self.scores[1..].iter().max().map_or(0, |&best| i32::from(best)) - i32::from(self.scores[0])
    }

    /// The next turn, after the mover banks less than the need.
    pub(crate) fn next(&self, rules: &Rules, banked: usize) -> Self {
        let mut scores = self.scores.clone();
        scores[0] += banked as u16;
        scores.rotate_left(1);
        Self { seat: (self.seat + 1) % distinct_seats(rules, scores.len()), scores }
    }

    /// The last round, after the mover banks the need or more.
    pub(crate) fn last_round(&self, rules: &Rules, banked: usize) -> Round {
        let lead = self.scores[0] + banked as u16;
        let chasers = &self.scores[1..=last_turns_after(rules.ending(), self.scores.len(), self.seat)];
        Round {
            leaders: 1,
            deficits: chasers.iter().map(|score| lead - score).collect(),
            shared: rules.tie() == Tie::RollOff,
        }
    }
}

impl Round {
    /// The start of a tiebreak between so many players.
    pub(crate) fn tiebreak(rules: &Rules, players: usize) -> Self {
        Self { leaders: 0, deficits: Scores::from_elem(0, players), shared: rules.tie() != Tie::ExtraRound }
    }

    pub(crate) fn players(&self) -> usize {
        usize::from(self.leaders) + self.deficits.len()
    }

    /// The brains with which the mover ties.
    pub(crate) fn need(&self) -> usize {
        self.deficits[0].into()
    }

    /// What is left after the mover banks so many.
    pub(crate) fn after(&self, banked: usize) -> Self {
        let gain = banked.saturating_sub(self.need()) as u16;
        let leaders = if gain > 0 { 1 } else { self.leaders + u8::from(banked == self.need()) };
        Self {
            leaders,
            deficits: self.deficits[1..].iter().map(|deficit| deficit + gain).collect(),
            shared: self.shared,
        }
    }

    /// Spreads the chances of [`Round::after`] over this round's players, into a row of zeros.
    pub(crate) fn spread(&self, banked: usize, after: &[f64], row: &mut [f64]) {
        let mover = usize::from(self.leaders);
        if banked < self.need() {
            row[..mover].copy_from_slice(&after[..mover]);
            row[mover + 1..].copy_from_slice(&after[mover..]);
        } else {
            row[self.players() - after.len()..].copy_from_slice(after);
        }
    }
}

/// Numbers the open turns: by seat, then by the scores from the mover on, as digits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub(crate) target: usize,
    pub(crate) players: usize,
    pub(crate) seats: usize,
}

impl Grid {
    pub(crate) fn new(rules: &Rules, players: usize) -> Self {
        Self { target: rules.target() as usize, players, seats: distinct_seats(rules, players) }
    }

    /// How many turns there are. It may be far beyond any integer.
    pub(crate) fn count(&self) -> f64 {
        self.seats as f64 * (0..self.players).map(|_| self.target as f64).product::<f64>()
    }

    pub(crate) fn index(&self, turn: &OpenTurn) -> usize {
        turn.scores.iter().fold(turn.seat, |index, &score| index * self.target + usize::from(score))
    }

    /// The index of [`OpenTurn::of`], without building it.
    #[inline]
    pub(crate) fn index_of(&self, scores: &[u32], mover: usize) -> usize {
        let seat = if self.seats > 1 { mover } else { 0 };
        scores[mover..]
            .iter()
            .chain(&scores[..mover])
            .fold(seat, |index, &score| index * self.target + score as usize)
    }

    pub(crate) fn turn(&self, mut index: usize) -> OpenTurn {
        let mut scores = Scores::from_elem(0, self.players);
        for score in scores.iter_mut().rev() {
            (*score, index) = ((index % self.target) as u16, index / self.target);
        }
        OpenTurn { seat: index, scores }
    }
}
