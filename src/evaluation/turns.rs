//! The turns of a two-player game, and where each leads.

use crate::game::Phase;
use crate::game::scores::ending::{Settlement, has_tiebreaks};
use crate::game::scores::scoreboard::Scoreboard;
use crate::rules::Rules;
use crate::solver::engine::lanes_for;

/// What follows a turn.
pub(super) enum Successor {
    Turn(Scoreboard),
    /// Each seat's share of the win.
    End([f64; 2]),
}

impl Successor {
    /// What follows `turn` if it banks so many brains. A tiebreak is played as if the tie had been at the target, since
    /// only the gap matters there.
    pub(super) fn of(rules: &Rules, turn: &Scoreboard, banked: usize) -> Self {
        let mut next = turn.clone();
        match next.bank(rules, banked) {
            None => Self::Turn(next),
            Some((Settlement::Tiebreak, leaders)) => Self::Turn(tiebreak(rules, leaders[0].into())),
            Some((_, leaders)) => {
                let share = 1.0 / leaders.len() as f64;
                Self::End([0, 1].map(|seat| if leaders.contains(&seat) { share } else { 0.0 }))
            }
        }
    }
}

pub(super) fn first_turn() -> Scoreboard {
    Scoreboard::open([0, 0][..].into(), 0)
}

/// The first turn of a tiebreak that this seat begins.
pub(super) fn tiebreak(rules: &Rules, seat: usize) -> Scoreboard {
    Scoreboard::tiebreak(rules.target(), 2).listed_from(seat)
}

/// Every turn of open play, from the lowest scores up.
pub(super) fn open_turns(
    rules: &Rules,
) -> impl DoubleEndedIterator<Item = Scoreboard> + ExactSizeIterator + use<> {
    let target = rules.target();
    let scores = move |index: u32| [index / 2 / target, index / 2 % target][..].into();
    (0..target * target * 2).map(move |index| Scoreboard::open(scores(index), index as usize % 2))
}

/// The turns that are no chase: those of open play, and the first of a tiebreak.
pub(super) fn opening_turns(rules: &Rules) -> impl Iterator<Item = Scoreboard> + use<> {
    open_turns(rules).chain(has_tiebreaks(rules).then(|| tiebreak(rules, 0)))
}

/// Whether the mover has this one turn to catch a score that the rival has finished with.
pub(super) fn is_chase(turn: &Scoreboard) -> bool {
    turn.phase == Phase::LastTurn || (turn.phase == Phase::Tiebreak && turn.mover != turn.first)
}

/// How far the mover is behind.
pub(super) fn gap(turn: &Scoreboard) -> usize {
    turn.rival_score().saturating_sub(turn.own_score()) as usize
}

/// The most turns that should share a sweep with this one. In most of a chase every cup is live, so one chase fills the
/// vectors, and more would only take more memory.
pub(super) fn most_lanes(turn: &Scoreboard) -> usize {
    if is_chase(turn) { 1 } else { lanes_for(2) }
}
