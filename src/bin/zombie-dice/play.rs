//! `play`: people against strategies.

use std::hash::{BuildHasher, RandomState};

use anyhow::{Result, bail};
use zombie_dice::frontend::TableFinder;
use zombie_dice::{Action, Builtin, Choice, Entry, Player, Record, Request, SeededDice, Strategy};

use crate::inputs;
use crate::options::{Options, wrong_call};
use crate::sitting::screen::Screen;
use crate::sitting::{RecordFlags, Sitting, players_named};
use crate::words::{capitalized, list};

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
/// Strategies that never score would otherwise play for ever.
const MOST_MOVES_UNATTENDED: usize = 5_000;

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
    #[arg(long, conflicts_with = "resume")]
    go_last: bool,
    /// The same seed and the same choices give the same game [default: at random]
    #[arg(long, conflicts_with = "resume")]
    seed: Option<u64>,
    #[command(flatten)]
    record: RecordFlags,
}

pub fn run(args: &Args, options: &Options) -> Result<()> {
    let (file, resumed, mut finder) = args.record.open(options)?;
    let record = resumed.map_or_else(|| new_game(args, &finder), Ok)?;
    let seed = record.seed().or(args.seed).unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
    let players = record.players().len();
    let strategy = |player: &Player| {
        player.strategy.as_ref().map(|name| inputs::strategy(name, players, &mut finder)).transpose()
    };
    let strategies: Vec<Option<Box<dyn Strategy + Send>>> =
        record.players().iter().map(strategy).collect::<Result<_>>()?;

    let mut sitting = Sitting::start(record.with_seed(seed), finder, Screen::new(options.json)?, file)?;
    let mut unattended = 0;
    while let Some(seat) = sitting.record.game().mover() {
        sitting.status()?;
        // Each move has dice of its own, so a game that is resumed goes on as it would have.
        let mut dice = SeededDice::new(seed.rotate_left(32) ^ sitting.record.moves().len() as u64);
        unattended += 1;
        let action = match (sitting.record.game().position(), &strategies[seat]) {
            _ if unattended > MOST_MOVES_UNATTENDED => {
                bail!("the game is left after {MOST_MOVES_UNATTENDED} moves with no person to decide")
            }
            (Some(position), Some(strategy)) => Choice::of(&**strategy, position)?.pick(|| dice.fraction()),
            (Some(position), None) if !position.is_turn_start() => {
                unattended = 0;
                let Some(action) = ask(&mut sitting, seat)? else { return sitting.leave("play") };
                action
            }
            _ => Action::Roll,
        };
        let step = sitting.record.game().prepare(action, &mut dice)?;
        sitting.make(step)??;
    }
    sitting.status()?;
    sitting.leave("play")
}

fn new_game(args: &Args, finder: &TableFinder) -> Result<Record> {
    let is_a_strategy =
        |name: &&String| name.parse::<Builtin>().is_ok_and(|named| named.to_string() == **name);
    if let Some(name) = args.names.iter().find(is_a_strategy) {
        return Err(wrong_call(format!("`{name}` is a strategy; to play it, write --against {name}")));
    }
    let mut players: Vec<Player> =
        if args.names.is_empty() { vec![Player::new("Player")] } else { players_named(&args.names) };
    let (people, usual) = (players.len(), ["optimal".to_owned()]);
    let against = if args.against.is_empty() && people == 1 { &usual } else { &args.against[..] };
    for (strategy, number) in against.iter().zip(1..) {
        let stem: String = std::path::Path::new(strategy)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .chars()
            .take(24)
            .collect();
        let mut player = Player::new(if against.len() == 1 {
            format!("Bot ({stem})")
        } else {
            format!("Bot {number} ({stem})")
        });
        // The game may be resumed from another folder.
        let file = Some(strategy)
            .filter(|name| name.parse::<Builtin>().is_err())
            .and_then(|name| std::fs::canonicalize(name).ok());
        player.strategy =
            Some(file.map_or_else(|| strategy.clone(), |path| path.to_string_lossy().into_owned()));
        players.push(player);
    }
    if args.go_last {
        players.rotate_left(people);
    }
    Record::new(finder.rules(), players).map_err(wrong_call)
}

/// A person's legal action, or `None` if they leave.
fn ask(sitting: &mut Sitting, seat: usize) -> Result<Option<Action>> {
    let legal: Vec<Action> =
        sitting.record.game().position().into_iter().flat_map(|position| position.actions()).collect();
    let prompt = format!("{}: {} or hint? ", sitting.name(seat), list(&legal));
    while let Some(line) = sitting.screen.read(&prompt)? {
        let word = if line.eq_ignore_ascii_case("h") { Request::Hint.name() } else { &line };
        match Entry::parse_word(word, REQUESTS) {
            Ok(Entry::Action(action)) if legal.contains(&action) => return Ok(Some(action)),
            Ok(Entry::Action(action)) => {
                let refusal = sitting.record.game().throw(action).err().map(capitalized).unwrap_or_default();
                sitting.screen.show(format_args!("  {refusal}."))?;
            }
            Ok(Entry::Request(Request::Quit)) => break,
            Ok(Entry::Request(request)) => sitting.answer(request, HELP)?,
            Err(slip) if !line.is_empty() => sitting.screen.refuse(slip)?,
            _ => {}
        }
    }
    Ok(None)
}
