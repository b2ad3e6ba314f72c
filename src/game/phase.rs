//! How far the game has got, and who is still to play.

use smallvec::SmallVec;

use crate::rules::{Ending, Rules, Tie};
use crate::words::keywords;

/// Places in a list of scores.
pub(crate) type Seats = SmallVec<[u8; 8]>;

keywords! {
    /// How far the game has got. It follows from the scores and whose turn it is.
    Phase, "phase" {
        /// Nobody has banked the target.
        Open = "open",
        /// Someone else has, so this is the mover's last turn.
        LastTurn = "last-turn",
        /// The mover has too, and is playing off a tie.
        Tiebreak = "tiebreak",
    }
}

/// Who can still win, once someone has the target.
pub(crate) struct Finish {
    pub(crate) lead: u32,
    /// Those who have played and share the lead, in the order of their turns.
    pub(crate) leaders: Seats,
    /// The mover first.
    pub(crate) to_play: Seats,
}

/// How many of the following players get a turn after this seat is the first to bank the target.
pub(crate) fn last_turns_after(ending: Ending, players: usize, seat: usize) -> usize {
    match ending {
        Ending::LastTurn => players - 1,
        Ending::FinishRound => players - 1 - seat,
        Ending::Immediate => 0,
    }
}

impl Phase {
    /// The phase, or why it cannot arise.
    pub(super) fn of(rules: &Rules, scores: &[u32], mover: usize) -> Result<Self, &'static str> {
        let (own, later) = (scores[mover], &scores[mover + 1..]);
        if scores.iter().all(|&score| score < rules.target()) {
            Ok(Self::Open)
        } else if rules.ending() == Ending::Immediate {
            Err("under the `immediate` ending the game is over once a player has the target")
        } else if own < rules.target() {
            if rules.ending() == Ending::FinishRound && later.iter().any(|&score| score >= rules.target()) {
                return Err(
                    "a later seat has the target, so under `finish-round` the game would have ended with its round",
                );
            }
            Ok(Self::LastTurn)
        } else if rules.tie() == Tie::RollOff {
            Err(
                "the mover already has the target, which means a tiebreak round, and ties are settled by a roll-off",
            )
        } else if later.iter().any(|&score| score > own) {
            Err(
                "the mover has the target, which means a tiebreak round, but a player still to play in it is ahead",
            )
        } else if scores.iter().filter(|&&score| score >= own).count() < 2 {
            Err("the mover has the target, which means a tiebreak round, but nobody was level with the mover")
        } else {
            Ok(Self::Tiebreak)
        }
    }

    pub(super) fn finish(self, rules: &Rules, scores: &[u32], mover: usize) -> Option<Finish> {
        let players = scores.len();
        let seats =
            |first: usize, count: usize| (first..first + count).map(move |seat| (seat % players) as u8);
        let score = |seat: &u8| scores[usize::from(*seat)];
        let (first, to_play): (usize, Seats) = match self {
            Self::Open => return None,
            Self::Tiebreak => {
                (0, seats(mover, players - mover).filter(|seat| score(seat) == scores[mover]).collect())
            }
            Self::LastTurn if rules.ending() == Ending::FinishRound => {
                (0, seats(mover, players - mover).collect())
            }
            Self::LastTurn => {
                let to_play: Seats =
                    seats(mover, players).take_while(|seat| score(seat) < rules.target()).collect();
                (mover + to_play.len(), to_play)
            }
        };
        let lead = scores.iter().copied().max()?;
        let played = seats(first, players).take_while(|&seat| usize::from(seat) != mover);
        Some(Finish { lead, leaders: played.filter(|seat| score(seat) == lead).collect(), to_play })
    }
}
