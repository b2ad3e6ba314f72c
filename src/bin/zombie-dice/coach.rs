//! `coach`: follow a game played with real dice.

use anyhow::Result;
use zombie_dice::frontend::Sitting;
use zombie_dice::frontend::wording::capitalized;
use zombie_dice::game::{Entry, Move, PositionError, Request};
use zombie_dice::record::{Player, Record, RecordError};
use zombie_dice::{Action, Rules};

use crate::console::screen::Screen;
use crate::console::{Console, RecordFlags, players_named};
use crate::options::{Options, wrong_call};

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
    let (file, resumed, mut finder) = args.record.open(options)?;
    let mut screen = Screen::new(options.json)?;
    let record = match resumed {
        None if args.names.is_empty() => ask_names(&mut screen, &args.record, finder.rules())?,
        None => Some(args.record.new_game(finder.rules(), players_named(&args.names)).map_err(wrong_call)?),
        resumed => resumed,
    };
    let Some(record) = record else { return Ok(()) };
    let mut console = Console::start(Sitting::new(&mut finder, record, Vec::new())?, screen, file)?;
    console.screen.show("Type each roll as colours and faces, such as `gb gf rs`, or `stop`.")?;
    show_game(&console)?;
    loop {
        let prompt = format!("{}> ", console.mover().unwrap_or("undo or quit"));
        let Some(line) = console.screen.read(&prompt)? else { break };
        let entry = match line.to_lowercase().as_str() {
            "" => continue,
            "h" => Ok(Entry::Request(Request::Help)),
            "bust" => Ok(Entry::Action(Action::Roll)),
            _ => Entry::parse(finder.rules(), &line),
        };
        match entry {
            Ok(Entry::Request(Request::Quit)) => break,
            Ok(Entry::Request(Request::Undo)) => undo(&mut console)?,
            Ok(Entry::Request(request)) => console.answer(request, HELP)?,
            Ok(Entry::Action(Action::Stop)) => make(&mut console, Move::Stop)?,
            Ok(Entry::Roll(roll)) => make(&mut console, Move::Roll(roll))?,
            Ok(_) => {
                console.screen.show("  Roll the dice, then type how they landed, such as `gb gf rs`.")?
            }
            Err(slip) => console.screen.refuse(slip)?,
        }
    }
    console.leave("coach")
}

fn show_game(console: &Console) -> Result<()> {
    console.screen.show(console.sitting.status())?;
    console.answer(Request::Hint, HELP)
}

fn make(console: &mut Console, step: Move) -> Result<()> {
    match console.sitting.make(step) {
        Ok(made) => console.tell(&made).and_then(|()| show_game(console)),
        Err(slip) => console.screen.refuse(slip),
    }
}

fn undo(console: &mut Console) -> Result<()> {
    if !console.sitting.undo()? {
        return console.screen.show("  There is nothing to take back.");
    }
    console.save();
    console.screen.show("  The last move is taken back.")?;
    show_game(console)
}

fn ask_names(screen: &mut Screen, flags: &RecordFlags, rules: &Rules) -> Result<Option<Record>> {
    screen.show("Who is playing? Type the names in seat order, with commas between them.")?;
    while let Some(line) = screen.read("names> ")?.filter(|line| line.parse() != Ok(Request::Quit)) {
        let names: Vec<&str> =
            if line.contains(',') { line.split(',').collect() } else { line.split_whitespace().collect() };
        match flags.new_game(rules, names.into_iter().map(Player::new).collect()) {
            Ok(record) => return Ok(Some(record)),
            Err(RecordError::Game(PositionError::Players(_))) => {
                screen.show("It takes 2 to 99 names, such as `Ann, Bob`.")?
            }
            Err(slip @ (RecordError::Name { .. } | RecordError::Game(PositionError::First { .. }))) => {
                screen.show(format_args!("{}.", capitalized(slip)))?
            }
            Err(error) => return Err(error.into()),
        }
    }
    Ok(None)
}
