//! Who sits where, and who has had a last turn, where the scores no longer show it.

use serde::{Deserialize, Serialize};

use super::Places;

/// Who plays, in what order, and where the round has got to.
pub(super) struct Seating {
    pub(super) order: Places,
    /// Places in the order. Once the game is settled, the mover is whoever would be next.
    pub(super) mover: usize,
    pub(super) first: usize,
    pub(super) is_round_over: bool,
}

impl Seating {
    pub(super) fn place_of(&self, seat: usize) -> Option<usize> {
        self.order
            .iter()
            .position(|&other| usize::from(other) == seat)
    }
}

/// It lists seats, and is kept until nobody has the target or a tiebreak begins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Ledger {
    /// Everyone present, as they sit.
    pub(super) order: Places,
    /// Who sits after the one who played last, whether or not they are due a turn.
    pub(super) next: u8,
    /// In the order in which they had it.
    pub(super) had_last_turn: Places,
    pub(super) lost_roll_off: Places,
}

impl Ledger {
    pub(super) fn note_last_turn(&mut self, seat: u8) {
        add(&mut self.had_last_turn, [seat]);
        self.next = self.order[(place_in(&self.order, seat.into()) + 1) % self.order.len()];
    }

    pub(super) fn seats_from(&self, seat: u8) -> impl Iterator<Item = u8> + use<'_> {
        let place = place_in(&self.order, seat.into());
        self.order[place..]
            .iter()
            .chain(&self.order[..place])
            .copied()
    }

    /// The seats from one up to another, but without it.
    pub(super) fn seats_between(&self, from: u8, until: u8) -> Places {
        self.seats_from(from)
            .take_while(|&seat| seat != until)
            .collect()
    }

    pub(super) fn seating(&self, first: usize) -> Seating {
        Seating {
            order: self.order.clone(),
            mover: place_in(&self.order, self.next.into()),
            first: place_in(&self.order, first),
            is_round_over: false,
        }
    }
}

pub(super) fn place_in(order: &[u8], seat: usize) -> usize {
    order
        .iter()
        .position(|&other| usize::from(other) == seat)
        .unwrap_or(0)
}

/// Adds those that are new, in their order.
pub(super) fn add(seats: &mut Places, more: impl IntoIterator<Item = u8>) {
    for seat in more {
        if !seats.contains(&seat) {
            seats.push(seat);
        }
    }
}
