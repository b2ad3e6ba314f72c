//! `play`: people against strategies.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use anyhow::Result;
use zombie_dice::frontend::wording::{capitalized, list};
use zombie_dice::frontend::{MoveEvent, Sitting};
use zombie_dice::game::{Entry, Request};
use zombie_dice::record::{Player, Record};
use zombie_dice::strategy::Builtin;
use zombie_dice::{Error, Rules};

use crate::console::screen::Screen;
use crate::console::{Console, RecordFlags, players_named};
use crate::inputs;
use crate::options::{Options, wrong_call};

const HELP: &str = "\
At your turn:
  roll (r)     roll on
  stop (s)     bank the turn's brains
  bus (b)      roll the School Bus, where there is one
  hint (h)     the best action, and what each is worth
  why (w)      the same, explained
  scores       show the scores
  quit (q)     leave; the game is saved";
const REQUESTS: &[Request] = &[Request::Hint, Request::Why, Request::Scores, Request::Help, Request::Quit];

#[derive(clap::Args)]
#[command(after_help = format!("{}\n\n{HELP}", crate::evaluate::STRATEGIES))]
pub struct Args {
    /// The people's names, in seat order [default: Player]
    #[arg(value_delimiter = ',')]
    names: Vec<String>,
    /// A strategy to play against; may be repeated [default for one person: optimal]
    #[arg(long, value_name = "STRATEGY", conflicts_with = "resume")]
    against: Vec<String>,
    /// Seat the strategies before the people
    #[arg(long, conflicts_with_all = ["resume", "first"])]
    go_last: bool,
    /// The same seed and the same choices give the same game [default: at random]
    #[arg(long, conflicts_with = "resume")]
    seed: Option<u64>,
    #[command(flatten)]
    record: RecordFlags,
}

pub fn run(args: &Args, options: &Options) -> Result<()> {
    let (file, resumed, mut finder) = args.record.open(options)?;
    let record = resumed.map_or_else(|| new_game(args, finder.rules()), Ok)?;
    let seed = record.seed().or(args.seed).unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
    let players = record.players().len();
    let strategy = |player: &Player| {
        player.strategy.as_ref().map(|name| inputs::strategy(name, players, &mut finder)).transpose()
    };
    let bots = record.players().iter().map(strategy).collect::<Result<_>>()?;

    let sitting = Sitting::new(&mut finder, record.with_seed(seed), bots)?;
    let mut console = Console::start(sitting, Screen::new(options.json)?, file)?;
    console.screen.show(console.sitting.status())?;
    while console.mover().is_some() {
        let made = match console.sitting.advance()? {
            Some(made) => Some(made),
            None => ask(&mut console)?,
        };
        let Some(made) = made else { break };
        console.tell(&made)?;
        console.screen.show(console.sitting.status())?;
    }
    console.leave("play")
}

fn new_game(args: &Args, rules: &Rules) -> Result<Record> {
    let is_a_strategy = |name: &&String| {
        name.parse::<Builtin>().is_ok_and(|named| named.to_string() == **name && !named.has_unreserved_name())
    };
    if let Some(name) = args.names.iter().find(is_a_strategy) {
        return Err(wrong_call(format!("`{name}` is a strategy; to play it, write --against {name}")));
    }
    let mut players: Vec<Player> =
        if args.names.is_empty() { vec![Player::new("Player")] } else { players_named(&args.names) };
    let (people, usual) = (players.len(), ["optimal".to_owned()]);
    let against = if args.against.is_empty() && people == 1 { &usual } else { &args.against[..] };
    for (strategy, number) in against.iter().zip(1..) {
        let stem = Path::new(strategy).file_stem().unwrap_or_default().to_string_lossy();
        let number = if against.len() == 1 { String::new() } else { format!(" {number}") };
        players.push(Player::bot(format!("Bot{number} ({stem:.24})"), inputs::strategy_name(strategy)?));
    }
    if args.go_last {
        players.rotate_left(people);
    }
    args.record.new_game(rules, players).map_err(wrong_call)
}

/// A person's move, or `None` if they leave.
fn ask(console: &mut Console) -> Result<Option<MoveEvent>> {
    let legal = console.sitting.game().position().into_iter().flat_map(|position| position.actions());
    let prompt = format!("{}: {} or hint? ", console.mover().unwrap_or_default(), list(legal));
    while let Some(line) = console.screen.read(&prompt)? {
        let word = if line.eq_ignore_ascii_case("h") { Request::Hint.name() } else { &line };
        match Entry::parse_word(word, REQUESTS) {
            Ok(Entry::Action(action)) => match console.sitting.act(action) {
                Err(Error::Play(refusal)) => {
                    console.screen.show(format_args!("  {}.", capitalized(refusal)))?
                }
                made => return Ok(Some(made?)),
            },
            Ok(Entry::Request(Request::Quit)) => break,
            Ok(Entry::Request(request)) => console.answer(request, HELP)?,
            Err(slip) if !line.is_empty() => console.screen.refuse(slip)?,
            _ => {}
        }
    }
    Ok(None)
}
