//! What `coach` and `play` share: a game in progress, its record on disk, and telling how it stands.

pub mod screen;

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};
use serde_json::json;
use zombie_dice::{Action, Event, Move, Phase, PlayError, Position, Record, Request};

use crate::ask::answer;
use crate::context::Context;
use crate::options::Options;
use crate::output::{note, printable};
use crate::words::{self, list, percent, plural};
use screen::{Screen, bold};

#[derive(clap::Args)]
pub struct RecordFlags {
    /// Where to write the record, after every move [default: a new zombie-dice-game-N.txt]
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Go on with the game in this record
    #[arg(long, value_name = "FILE", conflicts_with_all = ["record", "names"])]
    resume: Option<PathBuf>,
}

impl RecordFlags {
    /// The game to go on with, if any, and the context for its rules.
    pub fn open(&self, options: &Options) -> Result<(Option<Record>, Context)> {
        if let Some(path) =
            self.record.as_ref().filter(|path| path.metadata().is_ok_and(|file| file.len() > 0))
        {
            bail!("{} exists already; --resume goes on with its game", path.display());
        }
        match (&self.record, &self.resume) {
            (Some(path), _) => crate::saving::check(path, "txt", options.inputs())?,
            (_, Some(path)) if path.exists() => zombie_dice::files::check_writable(path)?,
            _ => {}
        }
        let Some(path) = &self.resume else { return Ok((None, Context::new(options)?)) };
        let record = crate::review::load(path)?;
        let context = Context::for_record(options, record.game().rules())?;
        // Saving writes the record afresh, which would lose a person's own comments.
        if std::fs::read(path)? != record.to_string().as_bytes() {
            let copy = unused(|number| PathBuf::from(format!("{}.{number}.bak", path.display())));
            std::fs::copy(path, &copy).with_context(|| format!("cannot write {}", copy.display()))?;
            note(format_args!("the record as you wrote it is kept in {}", copy.display()));
        }
        Ok((Some(record), context))
    }

    fn path(&self) -> PathBuf {
        self.resume
            .clone()
            .or_else(|| self.record.clone())
            .unwrap_or_else(|| unused(|number| format!("zombie-dice-game-{number}.txt").into()))
    }
}

fn unused(named: impl Fn(u32) -> PathBuf) -> PathBuf {
    (1..).map(named).find(|path| !Path::exists(path)).unwrap_or_default()
}

pub struct Sitting {
    pub record: Record,
    pub screen: Screen,
    context: Context,
    path: PathBuf,
}

impl Sitting {
    pub fn start(record: Record, mut context: Context, screen: Screen, flags: &RecordFlags) -> Result<Self> {
        context.at_best(record.players().len())?;
        let sitting = Self { record, screen, context, path: flags.path() };
        sitting.record.save(&sitting.path)?;
        let (rules, path) = (words::rules(sitting.context.rules()), printable(sitting.path.display()));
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
    pub fn make(&mut self, step: Move) -> Result<Result<(), PlayError>> {
        let seat = self.record.game().mover().unwrap_or(0);
        let event = match self.record.push(step.clone()) {
            Ok(event) => event,
            Err(refusal) => return Ok(Err(refusal)),
        };
        self.save();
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
        self.save();
        self.screen.show(if undone {
            "  The last move is taken back."
        } else {
            "  There is nothing to take back."
        })?;
        Ok(undone)
    }

    /// A game in progress is worth more than its record, so it goes on if saving fails.
    fn save(&self) {
        if let Err(error) = self.record.save(&self.path) {
            note(format_args!(
                "warning: this move is not saved, and will be tried again with the next: {error}"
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
        let advice = self.context.advisor.advise(position)?;
        let chance = |(action, win): (Action, f64)| {
            let bust =
                advice.bust(action).map(|bust| format!(" (bust {})", percent(bust))).unwrap_or_default();
            format!("{action} {}{bust}", percent(win))
        };
        let kind = if advice.is_exact() { "To win" } else { "Estimated to win" };
        self.screen.show(format_args!(
            "  Advice: {} {kind}: {}.",
            bold(answer::headline(&advice)),
            list(advice.ranked().into_iter().map(chance))
        ))?;
        if explain {
            self.screen.show(answer::explanation(
                position,
                &advice,
                &self.context.advisor.explain(position)?,
            ))?;
        }
        self.screen.event(&json!({"position": position, "advice": advice}))
    }

    pub fn leave(&self, command: &str) -> Result<()> {
        let path = printable(self.path.display());
        self.screen.show(match self.record.game().winners() {
            Some(_) => format!("To go over the game: zombie-dice review \"{path}\""),
            None => format!("To go on later: zombie-dice {command} --resume \"{path}\""),
        })
    }
}
