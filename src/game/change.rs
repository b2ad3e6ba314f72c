//! Correcting a score, joining and leaving.

use super::error::refuse;
use super::ledger::Seating;
use super::play::Status;
use super::{Change, Event, Game, Move, Phase, PlayError, Scoreboard, within};
use crate::limits;

const IN_A_TIEBREAK: &str =
    "that would change who is in the tiebreak; undo back to before it first";

impl Game {
    /// On an error nothing has changed.
    pub(super) fn change(&mut self, change: &Change) -> Result<(), PlayError> {
        if self.is_in_a_tiebreak() {
            return self.change_by_scores(change);
        }
        let mut seating = self.ledger().seating(self.first);
        let mut changed = self.with_change(change, &mut seating)?;
        changed.go_on_by_ledger(self, change, seating)?;
        self.take_over(changed);
        Ok(())
    }

    /// As [`Game::apply`] did when records of version 2 were written.
    pub(crate) fn apply_as_of_old(&mut self, step: &Move) -> Result<Event, PlayError> {
        let Move::Change(change) = step else {
            return self.apply(step);
        };
        self.change_by_scores(change).map(|()| Event::Changed)
    }

    /// Finds out from the scores alone how far the game has then got, which in a tiebreak they always show.
    fn change_by_scores(&mut self, change: &Change) -> Result<(), PlayError> {
        let mut seating = self.seating();
        let mut changed = self.with_change(change, &mut seating)?;
        changed.go_on(seating)?;
        if changed.keeps_the_result_of(self) {
            changed.status = self.status.clone();
        }
        self.take_over(changed);
        Ok(())
    }

    /// The game with other scores or players, but nothing that follows from them.
    fn with_change(&self, change: &Change, seating: &mut Seating) -> Result<Self, PlayError> {
        if !matches!(change, Change::Score { .. }) && self.rules().players().is_some() {
            return refuse("these rules fix the teams, since `max_rolls` lists them");
        }
        let mut changed = self.clone();
        match *change {
            Change::Score { seat, score } => changed.correct(seat, score)?,
            Change::Join {
                seat, score, after, ..
            } => changed.join(seating, seat, score, after)?,
            Change::Leave { seat } => changed.leave(seating, seat)?,
        }
        Ok(changed)
    }

    /// A roll-off that was played still stands, as long as the same players were tied.
    pub(super) fn keeps_the_result_of(&self, before: &Self) -> bool {
        self.position().is_none()
            && before.position().is_none()
            && self.leaders() == before.leaders()
    }

    /// The dice stay as they lie only if it is still the same turn.
    fn take_over(&mut self, mut changed: Self) {
        let is_same_turn = changed.position().is_some()
            && changed.mover() == self.mover()
            && changed.is_in_a_tiebreak() == self.is_in_a_tiebreak();
        if !is_same_turn {
            changed.position.restart_turn();
        }
        *self = changed;
    }

    /// As the position lists the players.
    pub(super) fn seating(&self) -> Seating {
        let Scoreboard { mover, first, .. } = self.position.board;
        let is_round_over = self.position().is_none();
        let mover = (mover + usize::from(is_round_over)) % self.seats.len();
        Seating {
            order: self.seats.clone(),
            mover,
            first,
            is_round_over,
        }
    }

    fn is_in_a_tiebreak(&self) -> bool {
        self.position.phase() == Phase::Tiebreak
    }

    pub(crate) fn seats_present(&self) -> impl Iterator<Item = usize> {
        (0..self.scores.len()).filter(|&seat| !self.has_left(seat))
    }

    pub(super) fn leaders(&self) -> Vec<usize> {
        let top = self.seats_present().map(|seat| self.scores[seat]).max();
        self.seats_present()
            .filter(|&seat| Some(self.scores[seat]) == top)
            .collect()
    }

    fn check_present(&self, seat: usize) -> Result<(), PlayError> {
        match seat < self.scores.len() {
            false => refuse(format!("the game has only {} seats", self.scores.len())),
            true if self.has_left(seat) => refuse("that player has left the game"),
            true => Ok(()),
        }
    }

    fn place_of(&self, seat: usize) -> Option<usize> {
        self.seats
            .iter()
            .position(|&other| usize::from(other) == seat)
    }

    fn correct(&mut self, seat: usize, score: u32) -> Result<(), PlayError> {
        self.check_present(seat)?;
        within("a score", score.into(), limits::SCORE)?;
        if self.is_in_a_tiebreak() {
            // Nobody in a tiebreak has less than they tied at.
            let board = &self.position.board;
            let tied_at = self.position.scores().iter().copied().min();
            let has_played = |place| {
                self.position().is_none() || board.seat_of(place) < board.seat_of(board.mover)
            };
            let out = self
                .seats_present()
                .filter(|&seat| self.place_of(seat).is_none());
            let least = match self.position() {
                Some(_) => tied_at,
                None => out
                    .map(|seat| self.scores[seat] + 1)
                    .chain([self.rules().target()])
                    .max(),
            };
            let keeps_the_tie = match self.place_of(seat) {
                Some(place) => has_played(place) && Some(score) >= least,
                None => Some(score) < tied_at,
            };
            if !keeps_the_tie && score != self.scores[seat] {
                return refuse(IN_A_TIEBREAK);
            }
        }
        self.scores[seat] = score;
        Ok(())
    }

    fn join(
        &mut self,
        seating: &mut Seating,
        seat: usize,
        score: u32,
        after: usize,
    ) -> Result<(), PlayError> {
        self.check_present(after)?;
        let place = match seating.place_of(after) {
            _ if self.winners().is_some() => return Err(PlayError::Over),
            Some(place) if self.position().is_some() && !self.is_in_a_tiebreak() => place + 1,
            _ => return refuse("nobody can join while a tie is being settled"),
        };
        if score >= self.rules().target() {
            return refuse(format!(
                "a player joins with less than the target of {}",
                self.rules().target()
            ));
        }
        match seat == self.scores.len() {
            true if seat == limits::PLAYERS => {
                return refuse(format!("a game has at most {seat} players"));
            }
            true => self.scores.push(score),
            false if self.has_left(seat) => self.scores[seat] = score,
            false => return refuse("that player is in the game already"),
        }
        self.left.retain(|left| usize::from(*left) != seat);
        seating.order.insert(place, seat as u8);
        // Between two turns, it is the turn of whoever now sits after the one who played last.
        let plays_next = self.position.is_turn_start()
            && self.turns > 0
            && (place % self.seats.len()) == seating.mover;
        seating.mover = if plays_next {
            place
        } else {
            seating.mover + usize::from(seating.mover >= place)
        };
        seating.first += usize::from(seating.first >= place);
        Ok(())
    }

    fn leave(&mut self, seating: &mut Seating, seat: usize) -> Result<(), PlayError> {
        self.check_present(seat)?;
        if self.winners().is_some() {
            return Err(PlayError::Over);
        }
        if self.seats_present().count() == 2 {
            return refuse("a game needs two players");
        }
        self.left.push(seat as u8);
        let Some(place) = seating.place_of(seat) else {
            return Ok(());
        };
        if self.first == seat {
            self.first = seating.order[(place + 1) % seating.order.len()].into();
        }
        seating.is_round_over |=
            place == seating.mover && (place + 1) % seating.order.len() == seating.first;
        seating.order.remove(place);
        for other in [&mut seating.mover, &mut seating.first] {
            *other = (*other - usize::from(*other > place)) % seating.order.len();
        }
        Ok(())
    }

    fn go_on(&mut self, seating: Seating) -> Result<(), PlayError> {
        let seats = seating.order.iter().map(|&seat| usize::from(seat));
        let mut board = Scoreboard {
            phase: self.position.phase(),
            scores: seats.map(|seat| self.scores[seat]).collect(),
            mover: seating.mover,
            first: seating.first,
        };
        let settlement = board.read_again(self.rules(), seating.is_round_over);
        if settlement.is_none() {
            board.check_lead(self.rules())?;
        }

        self.position.board = board;
        self.seats = seating.order;
        self.status = Status::Playing;
        if let Some((settlement, leaders)) = settlement {
            self.settle(settlement, &leaders);
        }
        Ok(())
    }
}
