//! A game in progress, with real dice or seeded ones, and with people or bots in its seats.

use serde::Serialize;

use super::TableFinder;
use super::explanation::explanation;
use super::narration::{Narrator, Style};
use crate::advisor::{Advice, AdviceError, Advisor};
use crate::error::Error;
use crate::game::{Event, Game, Move, PlayError, Position, SeededDice};
use crate::record::Record;
use crate::strategy::{Choice, Strategy};
use crate::turn::Action;

/// Strategies that never score would otherwise play for ever.
const MOST_MOVES_UNATTENDED: usize = 5_000;

/// A game in progress: it makes moves, plays for bots, takes moves back, advises, and tells what happened.
///
/// With real dice, [`make`](Sitting::make) each move. If its record has a [seed](Record::with_seed), it rolls
/// the dice itself: [`advance`](Sitting::advance) until a person must decide, and then [`act`](Sitting::act).
#[derive(Debug)]
pub struct Sitting {
    record: Record,
    file_text: String,
    advisor: Advisor,
    /// By seat.
    bots: Vec<Option<Box<dyn Strategy + Send>>>,
    style: Style,
    moves_unattended: usize,
}

/// A move that was made. It serializes as `coach` and `play` print it, with seats counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MoveEvent {
    seat: usize,
    action: Action,
    roll: Option<String>,
    scores: Vec<u32>,
    winners: Option<Vec<usize>>,
    /// What it led to.
    #[serde(skip)]
    pub outcome: Event,
    /// All that in words.
    #[serde(skip)]
    pub words: String,
}

/// Advice for the mover. It serializes as `coach` and `play` print it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AdviceEvent {
    /// The decision at hand.
    pub position: Position,
    /// What to do.
    pub advice: Advice,
    /// That in words.
    #[serde(skip)]
    pub words: String,
}

impl Sitting {
    /// Goes on with a record's game, new or not, with the best table to hand. `bots` has the strategy of each
    /// seat that no person plays, and may be empty. For a saved game to tell bots from people, give the record
    /// a [`Player::bot`](crate::record::Player::bot) in each such seat.
    ///
    /// # Errors
    /// If the record has other rules than the finder, has no seat for a bot, or is too long to save, or as for
    /// [`TableFinder::ready_for`].
    pub fn new(
        finder: &mut TableFinder,
        record: Record,
        bots: Vec<Option<Box<dyn Strategy + Send>>>,
    ) -> Result<Self, Error> {
        let (found, expected) = (record.game().rules(), finder.rules());
        if found != expected {
            return Err(
                AdviceError::OtherRules { found: found.to_string(), expected: expected.to_string() }.into()
            );
        }
        if bots.len() > record.players().len() {
            return Err(Error::TooManyBots(bots.len()));
        }
        let (advisor, file_text) =
            (finder.ready_to_follow(record.players().len())?.clone(), record.to_file_text()?);
        Ok(Self { record, file_text, advisor, bots, style: Style::default(), moves_unattended: 0 })
    }

    /// Sets how its words are marked up.
    #[must_use]
    pub fn with_style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// The players and their moves so far.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The game after those moves.
    pub fn game(&self) -> &Game {
        self.record.game()
    }

    /// The record's text, to save after each change.
    pub fn file_text(&self) -> &str {
        &self.file_text
    }

    /// Makes a move whose dice are known.
    ///
    /// # Errors
    /// If it could not have been made, or the record would be too long to save. Nothing has then changed.
    pub fn make(&mut self, step: Move) -> Result<MoveEvent, Error> {
        let seat = self.game().mover().ok_or(PlayError::Over)?;
        let outcome = self.record.push(step.clone())?;
        self.file_text = self.record.to_file_text().inspect_err(|_| _ = self.record.undo())?;
        Ok(MoveEvent {
            seat: seat + 1,
            action: step.action(),
            roll: if let Move::Roll(roll) = &step { Some(roll.to_text(self.game().rules())) } else { None },
            scores: self.game().scores().to_vec(),
            winners: self.game().winners().map(|seats| seats.iter().map(|seat| seat + 1).collect()),
            outcome,
            words: self.narrator().made(seat, &step, outcome),
        })
    }

    /// Takes a person's action, and rolls the dice for it.
    ///
    /// # Errors
    /// If it needs dice and the record has no seed, or as for [`Sitting::make`].
    pub fn act(&mut self, action: Action) -> Result<MoveEvent, Error> {
        self.moves_unattended = 0;
        let step = if action == Action::Stop {
            Move::Stop
        } else {
            self.game().prepare(action, &mut self.dice()?)?
        };
        self.make(step)
    }

    /// Makes one move that needs no person: a bot's, or a roll that is forced. It is `None` if there is none.
    ///
    /// # Errors
    /// If a bot fails, the bots never finish, or as for [`Sitting::act`].
    pub fn advance(&mut self) -> Result<Option<MoveEvent>, Error> {
        if self.game().mover().is_none() || self.is_for_a_person(self.game()) {
            return Ok(None);
        }
        if self.moves_unattended == MOST_MOVES_UNATTENDED {
            return Err(Error::Unattended(MOST_MOVES_UNATTENDED));
        }
        self.moves_unattended += 1;
        let mut dice = self.dice()?;
        let action = match self.game().position().zip(self.bot(self.game())) {
            Some((position, bot)) => Choice::of(bot, position)?.pick(|| dice.fraction()),
            None => Action::Roll,
        };
        self.make(self.game().prepare(action, &mut dice)?).map(Some)
    }

    /// Takes the last move back, and returns whether there was one.
    ///
    /// # Errors
    /// If the record is too long to save.
    pub fn undo(&mut self) -> Result<bool, Error> {
        let undone = self.record.undo().is_some();
        (self.file_text, self.moves_unattended) = (self.record.to_file_text()?, 0);
        Ok(undone)
    }

    /// Takes back a person's last decision with the moves that followed it, and returns whether there was one.
    ///
    /// # Errors
    /// As for [`Sitting::undo`].
    pub fn undo_decision(&mut self) -> Result<bool, Error> {
        let has_decision = self.record.replay().any(|(game, ..)| self.is_for_a_person(&game));
        while has_decision && self.undo()? && !self.is_for_a_person(self.game()) {}
        Ok(has_decision)
    }

    /// Advice for the mover, if there is a decision to make. Explained advice is given for a first roll too.
    ///
    /// # Errors
    /// As for [`Advisor::advise`].
    pub fn advice(&self, explain: bool) -> Result<Option<AdviceEvent>, Error> {
        let Some(position) = self.game().position().filter(|position| explain || !position.is_turn_start())
        else {
            return Ok(None);
        };
        let advice = self.advisor.advise(position)?;
        let mut words = self.narrator().advice(&advice);
        if explain {
            words = format!("{words}\n{}", explanation(position, &advice, &self.advisor.explain(position)?));
        }
        Ok(Some(AdviceEvent { position: position.clone(), advice, words }))
    }

    /// In words: whose turn begins, how the turn stands, or who has won.
    pub fn status(&self) -> String {
        self.narrator().status()
    }

    /// In words, whose turn it is, if it is under way and [`Sitting::status`] therefore does not say.
    pub fn reminder(&self) -> Option<String> {
        let position = self.game().position().filter(|position| !position.is_turn_start())?;
        Some(self.narrator().whose_turn(position))
    }

    /// The scores in words, such as `Ann 5, Bob 7`.
    pub fn scores(&self) -> String {
        self.narrator().scores()
    }

    fn narrator(&self) -> Narrator<'_> {
        Narrator { record: &self.record, style: self.style }
    }

    fn bot(&self, game: &Game) -> Option<&(dyn Strategy + Send)> {
        self.bots.get(game.mover()?)?.as_deref()
    }

    fn is_for_a_person(&self, game: &Game) -> bool {
        self.bot(game).is_none() && game.position().is_some_and(|position| !position.is_turn_start())
    }

    /// Each move has dice of its own, so a game that is resumed goes on as it would have.
    fn dice(&self) -> Result<SeededDice, PlayError> {
        let seed = self.record.seed().ok_or(PlayError::OutOfRolls)?;
        Ok(SeededDice::new(seed.rotate_left(32) ^ self.record.moves().len() as u64))
    }
}
