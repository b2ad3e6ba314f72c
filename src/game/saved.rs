//! A game as plain data, for serde.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::ledger::Ledger;
use super::play::Status;
use super::roll_off::RollOff;
use super::{Game, Phase, Position, PositionError, Scoreboard, within};
use crate::limits;
use crate::rules::{Face, Rules};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedGame {
    rules: Rules,
    scores: Vec<u32>,
    first: usize,
    turns: u32,
    /// The seat of each of the position's scores.
    seats: Vec<u8>,
    status: SavedStatus,
    #[serde(default)]
    rolls_made: Option<u32>,
    /// The seats of those who have left.
    #[serde(default)]
    left: Vec<u8>,
    /// Once nobody has a turn left: how the last round ended, from which a corrected score could open it again.
    #[serde(default)]
    last_round: Option<LastRound>,
}

/// With places in `seats`.
#[derive(Serialize, Deserialize)]
struct LastRound {
    phase: Phase,
    first: usize,
    last: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum SavedStatus {
    /// The position, in its text form.
    Playing(String),
    RollOff {
        seats: Vec<u8>,
        brains: Vec<u32>,
    },
    Won(Vec<u8>),
    /// One of the others, in a game with a ledger. A new field would keep formats that do not name their fields
    /// from reading older games.
    Changed(Ledger, BareStatus),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum BareStatus {
    Playing(String),
    RollOff { seats: Vec<u8>, brains: Vec<u32> },
    Won(Vec<u8>),
}

impl SavedStatus {
    fn new(status: BareStatus, ledger: Option<&Ledger>) -> Self {
        match (ledger, status) {
            (Some(ledger), status) => Self::Changed(ledger.clone(), status),
            (None, BareStatus::Playing(text)) => Self::Playing(text),
            (None, BareStatus::RollOff { seats, brains }) => Self::RollOff { seats, brains },
            (None, BareStatus::Won(seats)) => Self::Won(seats),
        }
    }

    fn split(self) -> (BareStatus, Option<Ledger>) {
        match self {
            Self::Changed(ledger, status) => (status, Some(ledger)),
            Self::Playing(text) => (BareStatus::Playing(text), None),
            Self::RollOff { seats, brains } => (BareStatus::RollOff { seats, brains }, None),
            Self::Won(seats) => (BareStatus::Won(seats), None),
        }
    }
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let status = match &self.status {
            Status::Playing => BareStatus::Playing(self.position.to_string()),
            Status::RollOff(RollOff { seats, brains }) => BareStatus::RollOff {
                seats: seats.to_vec(),
                brains: brains.to_vec(),
            },
            Status::Over { winners } => {
                BareStatus::Won(winners.iter().map(|&seat| seat as u8).collect())
            }
        };
        let board = &self.position.board;
        let last_round = self.position().is_none().then_some(LastRound {
            phase: board.phase,
            first: board.first,
            last: board.mover,
        });
        let saved = SavedGame {
            rules: self.rules().clone(),
            scores: self.scores.to_vec(),
            first: self.first(),
            turns: self.turns,
            seats: self.seats.to_vec(),
            status: SavedStatus::new(status, self.ledger.as_deref()),
            rolls_made: self.position.rolls_made,
            left: self.left.to_vec(),
            last_round,
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = SavedGame::deserialize(deserializer)?;
        let game = saved.into_game().map_err(D::Error::custom)?;
        match game.flaw() {
            None => Ok(game),
            Some(flaw) => Err(D::Error::custom(format!("the game is impossible: {flaw}"))),
        }
    }
}

impl SavedGame {
    fn into_game(self) -> Result<Game, PositionError> {
        let mut game = Game::starting_with(&self.rules, self.scores.len(), self.first)?;
        within(
            "a score",
            self.scores.iter().copied().max().unwrap_or(0).into(),
            limits::SCORE,
        )?;
        game.scores = self.scores.into();
        game.seats = self.seats.into();
        game.turns = self.turns;
        game.left = self.left.into();
        let LastRound { phase, first, last } = self.last_round.unwrap_or(LastRound {
            phase: Phase::LastTurn,
            first: 0,
            last: 0,
        });
        let scores = game
            .seats
            .iter()
            .filter_map(|&seat| game.scores.get(usize::from(seat)).copied())
            .collect();
        game.position.board = Scoreboard {
            phase,
            scores,
            mover: last,
            first,
        };
        let (status, ledger) = self.status.split();
        game.ledger = ledger.map(Box::new);
        match status {
            BareStatus::Playing(text) => game.position = Position::parse(&self.rules, &text)?,
            BareStatus::RollOff { seats, brains } => {
                game.status = Status::RollOff(RollOff {
                    seats: seats.into(),
                    brains: brains.into(),
                })
            }
            BareStatus::Won(seats) => game.status = Status::won_by(&seats),
        }
        game.position.rolls_made = self.rolls_made;
        Ok(game)
    }
}

impl Game {
    fn agrees_with(&self, ledger: &Ledger) -> bool {
        self.position.phase() == Phase::LastTurn
            && ledger.order.len() == self.seats.len()
            && self
                .seats
                .iter()
                .chain([&ledger.next])
                .all(|seat| ledger.order.contains(seat))
    }

    /// Why no play could have led to it, where that is not the position's fault.
    fn flaw(&self) -> Option<&'static str> {
        let everyone = self.seats.iter().chain(&self.left);
        let everyone: Vec<usize> = everyone.map(|&seat| seat.into()).collect();
        let last_place = self.position.mover().max(self.position.first());
        if !self.are_seats(&everyone) || last_place >= self.seats.len() {
            return Some("its seats are repeated or out of range");
        }
        if self
            .ledger
            .as_ref()
            .is_some_and(|ledger| !self.agrees_with(ledger))
        {
            return Some("its last round has other players");
        }

        let seats: Vec<usize> = self.seats().collect();
        match &self.status {
            Status::Playing => {
                let is_first =
                    self.ledger.is_some() || seats[self.position.first()] == self.first();
                let is_seated = self.position.phase() == Phase::Tiebreak
                    || (everyone.len() == self.scores.len() && is_first);
                let scores = seats.iter().map(|&seat| &self.scores[seat]);
                let agrees = is_seated && scores.eq(self.position.scores());
                (!agrees).then_some("its position has other scores, or another first player")
            }
            Status::RollOff(RollOff { brains, .. }) => {
                let richest = self.rules().richest_face().max(Face::DoubleBrain.brains());
                let can_show = brains.iter().all(|&brains| brains <= 3 * richest);
                let goes_on = seats.len() > brains.len().max(1);
                let can_arise = self.all_lead(&seats) && goes_on && can_show;
                (!can_arise).then_some("its roll-off cannot arise")
            }
            Status::Over { winners } => {
                (!self.all_lead(winners)).then_some("its winners do not lead with the target")
            }
        }
    }

    /// Whether there are some, each in range and none repeated.
    fn are_seats(&self, seats: &[usize]) -> bool {
        let mut numbered = seats.iter().enumerate();
        !seats.is_empty()
            && numbered
                .all(|(place, seat)| *seat < self.scores.len() && !seats[..place].contains(seat))
    }

    fn all_lead(&self, seats: &[usize]) -> bool {
        let top = self.seats_present().map(|seat| self.scores[seat]).max();
        let has_target = top >= Some(self.rules().target());
        has_target
            && self.are_seats(seats)
            && seats.iter().all(|&seat| Some(self.scores[seat]) == top)
    }
}
