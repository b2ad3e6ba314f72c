//! What `coach` and `play` share: a game in progress, its record on disk, and telling how it stands.

mod record_file;
pub mod screen;

use anyhow::{Context as _, Result};
pub use record_file::{RecordFile, RecordFlags};
use screen::{Screen, bold};
use serde_json::json;
use zombie_dice::frontend::{TableFinder, explanation as answer};
use zombie_dice::{Action, Event, Move, Phase, Player, Position, Record, Request};

use crate::output::{note, printable};
use crate::words::{self, list, percent, plural};

/// `Ann, Bob` reaches the program with an empty name between the two.
pub fn players_named(names: &[String]) -> Vec<Player> {
    names.iter().filter(|name| !name.is_empty()).map(Player::new).collect()
}

pub struct Sitting {
    pub record: Record,
    pub screen: Screen,
    finder: TableFinder,
    file: RecordFile,
    has_unsaved_moves: bool,
}

impl Sitting {
    pub fn start(
        record: Record,
        mut finder: TableFinder,
        screen: Screen,
        mut file: RecordFile,
    ) -> Result<Self> {
        finder.ready_for(record.players().len())?;
        file.save(&record.to_file_text()?)?;
        let sitting = Self { record, screen, finder, file, has_unsaved_moves: false };
        let (rules, path) = (words::rules(sitting.finder.rules()), printable(sitting.file.path().display()));
        sitting.screen.show(format_args!(
            "Rules: {rules}\nThe game is saved to {path} after every move. Type `help` for help."
        ))?;
        if let Some(position) = sitting.record.game().position().filter(|position| !position.is_turn_start())
        {
            sitting.screen.show(sitting.whose_turn(position))?;
        }
        Ok(sitting)
    }

    pub fn name(&self, seat: usize) -> &str {
        &self.record.players()[seat].name
    }

    fn scores(&self) -> String {
        list(
            self.record
                .game()
                .scores()
                .iter()
                .enumerate()
                .map(|(seat, score)| format!("{} {score}", self.name(seat))),
        )
    }

    /// Makes a move, saves it and tells of it. If it is refused, nothing changes.
    pub fn make(&mut self, step: Move) -> Result<Result<()>> {
        let seat = self.record.game().mover().unwrap_or(0);
        let event = match self.record.push(step.clone()) {
            Ok(event) => event,
            Err(refusal) => return Ok(Err(refusal.into())),
        };
        match self.record.to_file_text() {
            Ok(text) => self.save(&text),
            Err(too_long) => {
                self.record.undo();
                return Ok(Err(too_long.into()));
            }
        }
        let (name, game) = (self.name(seat), self.record.game());
        if let Move::Roll(roll) = &step {
            self.screen.show(format_args!("  {name} rolls {}.", screen::roll(game.rules(), roll)))?;
        }
        match event {
            Event::Bust => self.screen.show(format_args!("  {} {name} scores nothing.", bold("Bust!")))?,
            Event::Banked(brains) => {
                self.screen.show(format_args!("  {name} banks {}.", plural(brains, "brain")))?
            }
            _ => {}
        }
        let roll = if let Move::Roll(roll) = &step { Some(roll.to_text(game.rules())) } else { None };
        let winners = game.winners().map(|seats| seats.iter().map(|seat| seat + 1).collect::<Vec<_>>());
        self.screen.event(&json!({"seat": seat + 1, "action": step.action(), "roll": roll, "scores": game.scores(), "winners": winners}))?;
        Ok(Ok(()))
    }

    pub fn undo(&mut self) -> Result<bool> {
        let undone = self.record.undo().is_some();
        self.save(&self.record.to_file_text()?);
        self.screen.show(if undone {
            "  The last move is taken back."
        } else {
            "  There is nothing to take back."
        })?;
        Ok(undone)
    }

    /// A game in progress is worth more than its record, so it goes on if saving fails.
    fn save(&mut self, text: &str) {
        let saved = self.file.save(text);
        self.has_unsaved_moves = saved.is_err();
        if let Err(error) = saved {
            note(format_args!(
                "warning: this move is not saved, and will be tried again with the next: {error:#}"
            ));
        }
    }

    /// Tells whose turn it is and how it stands, or who has won.
    pub fn status(&self) -> Result<()> {
        let game = self.record.game();
        let name = bold(self.name(game.mover().unwrap_or(0)));
        self.screen.show(match (game.position(), game.winners()) {
            (_, Some([winner])) => format!(
                "\n{} Final scores: {}.",
                bold(format_args!("{} wins!", self.name(*winner))),
                self.scores()
            ),
            (_, Some(winners)) => format!(
                "\n{} share the win. Final scores: {}.",
                list(winners.iter().map(|&seat| self.name(seat))),
                self.scores()
            ),
            (None, _) => {
                format!("Roll-off: {name} rolls three dice from the full cup, and the most brains wins.")
            }
            (Some(position), _) if position.is_turn_start() => self.whose_turn(position),
            (Some(position), _) => self.turn_so_far(position),
        })
    }

    fn whose_turn(&self, position: &Position) -> String {
        let phase = match position.phase() {
            Phase::LastTurn => "last turn",
            Phase::Tiebreak => "tiebreak turn",
            _ => "turn",
        };
        let name = bold(self.name(self.record.game().mover().unwrap_or(0)));
        format!("\n{name}'s {phase}. Scores: {}.", self.scores())
    }

    fn turn_so_far(&self, position: &Position) -> String {
        let refills = self.record.game().throw(Action::Roll).is_ok_and(|throw| {
            throw.cup().len() + throw.held().len() > position.cup().len() + position.feet().len()
        });
        let refill = if refills { " To roll on, the brain dice go back in the cup." } else { "" };
        format!(
            "  {}. Feet: {}. Cup: {}.{refill}",
            bold(words::turn(position)),
            screen::dice(position.feet()),
            screen::dice(position.cup())
        )
    }

    /// Answers a request that changes nothing.
    pub fn answer(&self, request: Request, help: &str) -> Result<()> {
        match request {
            Request::Hint => self.advise(false),
            Request::Why => self.advise(true),
            Request::Scores => self.screen.show(format_args!("  {}", self.scores())),
            _ => self.screen.show(help),
        }
    }

    /// Advises the mover, if there is a decision to make.
    pub fn advise(&self, explain: bool) -> Result<()> {
        let Some(position) =
            self.record.game().position().filter(|position| explain || !position.is_turn_start())
        else {
            return Ok(());
        };
        let advice = self.finder.advisor().advise(position)?;
        let chance = |(action, win): (Action, f64)| {
            let bust =
                advice.bust(action).map(|bust| format!(" (bust {})", percent(bust))).unwrap_or_default();
            format!("{action} {}{bust}", percent(win))
        };
        let kind = if advice.is_exact() { "To win" } else { "Estimated to win" };
        self.screen.show(format_args!(
            "  Advice: {} {kind}: {}.",
            bold(words::headline(&advice)),
            list(advice.ranked().into_iter().map(chance))
        ))?;
        if explain {
            self.screen.show(answer::explanation(
                position,
                &advice,
                &self.finder.advisor().explain(position)?,
            ))?;
        }
        self.screen.event(&json!({"position": position, "advice": advice}))
    }

    pub fn leave(&mut self, command: &str) -> Result<()> {
        if self.has_unsaved_moves {
            self.file.save_anywhere(&self.record.to_file_text()?).context("the last moves are not saved")?;
        }
        let path = printable(self.file.path().display());
        self.screen.show(match self.record.game().winners() {
            Some(_) => format!("To go over the game: zombie-dice review \"{path}\""),
            None => format!("To go on later: zombie-dice {command} --resume \"{path}\""),
        })
    }
}
