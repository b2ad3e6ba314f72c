//! `coach`: follow a game played with real dice.

use anyhow::Result;
use zombie_dice::{Action, Entry, Move, Player, Record, Request, Rules};

use crate::options::{Options, wrong_call};
use crate::sitting::screen::Screen;
use crate::sitting::{RecordFlags, Sitting, players_named};

const HELP: &str = "\
Type each roll as it lands: for every die, its colour (g, y, r) and its face (b brain, f feet, s shotgun).
  gb gf rs     a green brain, green feet and a red shotgun; gbgfrs does too
  hunk:2b      any other die by name; faces are b, 2b, f, s, 2s, h (helmet), d (drink)
  bus:yield    the bus with its face: brain, two-brains, three-brains, blast, two-blasts,
               brain-blast, two-brains-blast, stop, yield, dead-end, run-over
  stop (s)     bank the turn's brains
  undo (u)     take the last move back
  why (w)      explain the advice
  scores       show the scores
  quit (q)     leave; the game is saved";

#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// The players' names, in seat order; asked for if left out
    #[arg(value_delimiter = ',')]
    names: Vec<String>,
    #[command(flatten)]
    record: RecordFlags,
}

pub fn run(args: &Args, options: &Options) -> Result<()> {
    let (file, resumed, finder) = args.record.open(options)?;
    let mut screen = Screen::new(options.json)?;
    let record = match resumed {
        None if args.names.is_empty() => ask_names(&mut screen, finder.rules())?,
        None => Some(Record::new(finder.rules(), players_named(&args.names)).map_err(wrong_call)?),
        resumed => resumed,
    };
    let Some(record) = record else { return Ok(()) };
    let mut sitting = Sitting::start(record, finder, screen, file)?;
    sitting.screen.show("Type each roll as colours and faces, such as `gb gf rs`, or `stop`.")?;
    let mut changed = true;
    loop {
        if changed {
            sitting.status()?;
            sitting.advise(false)?;
        }
        let prompt = sitting
            .record
            .game()
            .mover()
            .map_or("undo or quit> ".to_owned(), |seat| format!("{}> ", sitting.name(seat)));
        let Some(line) = sitting.screen.read(&prompt)? else { break };
        let entry = match line.to_lowercase().as_str() {
            "" => {
                changed = false;
                continue;
            }
            "h" => Ok(Entry::Request(Request::Help)),
            "bust" => Ok(Entry::Action(Action::Roll)),
            _ => Entry::parse(sitting.record.game().rules(), &line),
        };
        changed = match entry {
            Ok(Entry::Request(Request::Quit)) => break,
            Ok(Entry::Request(Request::Undo)) => sitting.undo()?,
            Ok(Entry::Request(request)) => sitting.answer(request, HELP).map(|()| false)?,
            Ok(Entry::Action(Action::Stop)) => make(&mut sitting, Move::Stop)?,
            Ok(Entry::Roll(roll)) => make(&mut sitting, Move::Roll(roll))?,
            Ok(_) => sitting
                .screen
                .show("  Roll the dice, then type how they landed, such as `gb gf rs`.")
                .map(|()| false)?,
            Err(slip) => sitting.screen.refuse(slip).map(|()| false)?,
        };
    }
    sitting.leave("coach")
}

/// Whether the move was made.
fn make(sitting: &mut Sitting, step: Move) -> Result<bool> {
    match sitting.make(step)? {
        Ok(()) => Ok(true),
        Err(slip) => sitting.screen.refuse(slip).map(|()| false),
    }
}

fn ask_names(screen: &mut Screen, rules: &Rules) -> Result<Option<Record>> {
    screen.show("Who is playing? Type the names in seat order, with commas between them.")?;
    while let Some(line) = screen.read("names> ")?.filter(|line| line.parse() != Ok(Request::Quit)) {
        let names: Vec<&str> =
            if line.contains(',') { line.split(',').collect() } else { line.split_whitespace().collect() };
        match Record::new(rules, names.into_iter().map(Player::new).collect()) {
            Ok(record) => return Ok(Some(record)),
            Err(zombie_dice::RecordError::Game(zombie_dice::PositionError::Players(_))) => {
                screen.show("It takes 2 to 99 names, such as `Ann, Bob`.")?
            }
            Err(slip @ zombie_dice::RecordError::Name { .. }) => {
                screen.show(format_args!("{}.", crate::words::capitalized(slip)))?
            }
            Err(error) => return Err(error.into()),
        }
    }
    Ok(None)
}
