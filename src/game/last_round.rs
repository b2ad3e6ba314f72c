//! Going on after a change at the table, when the scores alone no longer show how the last round stands.
//!
//! A position reads the last round from its scores: it runs from the mover up to the first player with the target.
//! A change can break that reading, as when the player who began the round leaves. So the game keeps a [`Ledger`]
//! from then on, works out from it who is still due a turn, and lists its players in an order that reads so.

use super::error::refuse;
use super::ledger::{Ledger, Seating, add, place_in};
use super::play::Status;
use super::roll_off::RollOff;
use super::{Change, Game, Phase, Places, PlayError, Scoreboard, Scores};
use crate::rules::Ending;
use crate::sorting::Arrange;

impl Game {
    /// The ledger as things stand, outside a tiebreak.
    pub(super) fn ledger(&self) -> Ledger {
        let mut ledger = self
            .ledger
            .as_deref()
            .cloned()
            .unwrap_or_else(|| self.ledger_from_scores());
        if let Some(mover) = self.mover().filter(|_| self.is_mid_turn()) {
            ledger.next = mover as u8;
        }
        let still_in: Vec<usize> = match &self.status {
            Status::Playing => return ledger,
            Status::RollOff(roll_off) => roll_off.unbeaten().map(usize::from).collect(),
            Status::Over { winners } => winners.to_vec(),
        };
        let losers = self
            .leaders()
            .into_iter()
            .filter(|seat| !still_in.contains(seat));
        add(&mut ledger.lost_roll_off, losers.map(|seat| seat as u8));
        ledger
    }

    fn ledger_from_scores(&self) -> Ledger {
        let seating = self.seating();
        let next = seating.order[seating.mover];
        let mut ledger = Ledger {
            order: seating.order,
            next,
            had_last_turn: Places::new(),
            lost_roll_off: Places::new(),
        };
        let played = match self.rules().ending() {
            _ if self.position.phase() == Phase::Open => Places::new(),
            Ending::FinishRound if seating.is_round_over => ledger.order.clone(),
            Ending::FinishRound => ledger.seats_between(self.first as u8, next),
            _ => ledger
                .seats_from(next)
                .skip_while(|&seat| !self.has_target(seat))
                .skip(1)
                .collect(),
        };
        add(&mut ledger.had_last_turn, played);
        ledger
    }

    fn has_target(&self, seat: u8) -> bool {
        self.scores[usize::from(seat)] >= self.rules().target()
    }

    pub(super) fn is_mid_turn(&self) -> bool {
        self.position()
            .is_some_and(|position| !position.is_turn_start())
    }

    /// Its scores and its players have been changed, and the rest is still as it was `before`.
    ///
    /// If nobody has the target, play is open. Otherwise everyone short of it is due a turn unless they have had one.
    pub(super) fn go_on_by_ledger(
        &mut self,
        before: &Self,
        change: &Change,
        seating: Seating,
    ) -> Result<(), PlayError> {
        let mut ledger = Ledger {
            next: seating.order[seating.mover],
            order: seating.order,
            ..before.ledger()
        };
        self.status = Status::Playing;
        if !ledger.order.iter().any(|&seat| self.has_target(seat)) {
            self.ledger = None;
            self.list_players(ledger.order, ledger.next, Phase::Open);
            return Ok(());
        }
        if self.rules().ending() == Ending::FinishRound {
            self.note_the_round_so_far(before, change, &mut ledger);
        }

        let is_settled =
            self.rules().ending() == Ending::Immediate || !ledger.lost_roll_off.is_empty();
        let is_due = |seat: &u8| {
            !is_settled && !self.has_target(*seat) && !ledger.had_last_turn.contains(seat)
        };
        let due: Places = ledger.seats_from(ledger.next).filter(is_due).collect();
        let opener = if self.rules().ending() == Ending::FinishRound {
            self.first as u8
        } else {
            ledger.next
        };
        let mut done: Places = ledger
            .seats_from(opener)
            .filter(|seat| !due.contains(seat))
            .collect();
        let first_wins_a_tie = self.rules().ties_go_to_the_first();
        if first_wins_a_tie && self.rules().ending() == Ending::LastTurn {
            // Whoever joins can have a last turn out of the order of the seats.
            done.arrange_by_key(|seat| ledger.had_last_turn.iter().position(|other| other == seat));
        }

        let loses_its_turn = before.is_mid_turn() && !is_settled && self.has_target(ledger.next);
        if loses_its_turn {
            return refuse(
                "that would give the target to a player in the middle of a turn; finish the turn first",
            );
        }
        self.ledger = Some(ledger.clone().into());
        if due.is_empty() {
            return self.end_the_last_round(before, &ledger, &done);
        }
        self.list_players(ledger.order, due[0], Phase::LastTurn);
        let by_the_scores = self.position.board.still_to_play(self.rules());
        let shows_who_is_due = by_the_scores.map(|place| self.seats[place]).eq(due.clone());
        let first_leader = self
            .position
            .board
            .places(self.rules())
            .first()
            .map(|&place| self.seats[usize::from(place)]);
        let shows_who_leads = !first_wins_a_tie || first_leader == self.first_leader_among(&done);
        if !(shows_who_is_due && shows_who_leads) {
            self.list_those_due_last(&done, &due);
        }
        Ok(self.position.board.check_lead(self.rules())?)
    }

    fn first_leader_among(&self, seats: &[u8]) -> Option<u8> {
        let leaders = self.leaders();
        seats
            .iter()
            .copied()
            .find(|&seat| leaders.contains(&seat.into()))
    }

    /// Under `finish-round`, a seat that this round has passed gets no more turns.
    fn note_the_round_so_far(&self, before: &Self, change: &Change, ledger: &mut Ledger) {
        let mut passed = ledger.seats_between(self.first as u8, ledger.next);
        if before.position.phase() == Phase::Open {
            let previous = ledger.seats_from(ledger.next).last().map(usize::from);
            let corrects_the_last_turn =
                previous == Some(change.seat()) && !before.is_mid_turn() && self.turns > 0;
            if passed.is_empty() && corrects_the_last_turn {
                passed.clone_from(&ledger.order);
            }
        } else {
            passed.retain(|seat| {
                matches!(change, Change::Join { .. }) && usize::from(*seat) == change.seat()
            });
        }
        add(&mut ledger.had_last_turn, passed);
    }

    fn list_players(&mut self, order: Places, mover: u8, phase: Phase) {
        self.position.board = Scoreboard {
            phase,
            scores: order
                .iter()
                .map(|&seat| self.scores[usize::from(seat)])
                .collect(),
            mover: place_in(&order, mover.into()),
            first: place_in(&order, self.first),
        };
        self.seats = order;
    }

    /// The list starts with a player who has the target, so under either ending the round runs to its end.
    fn list_those_due_last(&mut self, done: &[u8], due: &[u8]) {
        let mut order = Places::from_slice(done);
        order.arrange_by_key(|&seat| !self.has_target(seat));
        order.extend_from_slice(due);
        self.list_players(order, due[0], Phase::LastTurn);
        self.position.board.first = 0;
    }

    /// `done` has everyone, in the order of their last turns.
    fn end_the_last_round(
        &mut self,
        before: &Self,
        ledger: &Ledger,
        done: &[u8],
    ) -> Result<(), PlayError> {
        let played_last = ledger.seats_from(ledger.next).last().unwrap_or(ledger.next);
        self.list_players(ledger.order.clone(), played_last, Phase::LastTurn);
        let first_leader = self
            .first_leader_among(done)
            .filter(|_| self.rules().ties_go_to_the_first());
        let opener = place_in(&self.seats, first_leader.unwrap_or(done[0]).into());
        let (settlement, leaders) = self.position.board.settlement(self.rules(), opener);
        self.settle(settlement, &leaders);
        if self.keeps_the_result_of(before) {
            self.status = before.status.clone();
            return Ok(());
        }
        let Status::RollOff(RollOff { seats: tied, .. }) = &self.status else {
            return Ok(());
        };
        let contenders: Places = tied
            .iter()
            .copied()
            .filter(|seat| !ledger.lost_roll_off.contains(seat))
            .collect();
        let roll_off = match &before.status {
            Status::RollOff(begun) if contenders.iter().all(|seat| begun.seats.contains(seat)) => {
                begun.among(&contenders)
            }
            _ => RollOff {
                seats: contenders,
                brains: Scores::new(),
            },
        };
        self.status = match roll_off.seats.len() {
            0 => {
                return refuse(
                    "all who would then lead have lost the roll-off; undo back to before it first",
                );
            }
            1 => Status::won_by(&roll_off.seats),
            _ => Status::RollOff(roll_off),
        };
        Ok(())
    }
}
