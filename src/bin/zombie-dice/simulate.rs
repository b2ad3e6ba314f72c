//! `simulate`: many real games.

use std::io::{Seek, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, Result};
use zombie_dice::frontend::StrategyName;
use zombie_dice::frontend::report::{GamesReport, SoloReport};
use zombie_dice::simulation::{GameResult, Simulation, SimulationReport, simulate_solo_with};
use zombie_dice::strategy::StrategyError;

use crate::meter::{Job, Pause};
use crate::options::{Options, wrong_call};
use crate::{inputs, output, saving};

#[derive(clap::Args)]
#[command(after_help = crate::evaluate::STRATEGIES)]
pub struct Args {
    /// A strategy for each player. The seats rotate from game to game
    #[arg(required_unless_present = "solo")]
    strategies: Vec<String>,
    /// Repeat the strategies until there are so many players
    #[arg(long, value_parser = clap::value_parser!(u8).range(2..=99))]
    players: Option<u8>,
    /// The number of games
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The same seed gives the same games, on any number of threads
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Count a game as unfinished after so many turns [default: 100 + 10 × target for each player]
    #[arg(long, value_name = "N")]
    max_turns: Option<u32>,
    /// Write a row for each game. With -, the rows go to standard output in place of the summary
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Give one strategy a single turn to reach the target
    #[arg(long, value_name = "STRATEGY", conflicts_with_all = ["strategies", "players", "max_turns", "csv"])]
    solo: Option<String>,
}

pub fn run(args: &Args, options: &Options) -> Result<()> {
    let mut finder = inputs::finder(options)?;
    if let Some(name) = &args.solo {
        let (strategy, _playing) = (inputs::strategy(name, 2, &mut finder)?, Job::start());
        let solo = simulate_solo_with(finder.rules(), &strategy, args.games, args.seed, Job::follow)?;
        return output::report(&SoloReport::new(&solo, name, args.seed, finder.rules()), options.json);
    }
    let players = args.players.map_or(args.strategies.len(), usize::from);
    if !(args.strategies.len().max(2)..=zombie_dice::limits::PLAYERS).contains(&players) {
        return Err(wrong_call(
            "name a strategy for each of 2 to 99 players, or fewer strategies with --players",
        ));
    }
    let names = args.strategies.iter().map(|name| inputs::strategy_name(name)).collect::<Result<Vec<_>>>()?;
    match args.csv.as_deref() {
        Some(csv) if !saving::is_standard_stream(csv) => {
            saving::check(csv, "csv", options.inputs().chain(names.iter().flat_map(StrategyName::files)))?;
        }
        Some(_) if options.json => return Err(wrong_call("--csv - and --json cannot be used together")),
        _ => {}
    }
    let build = |name: &String| inputs::strategy(name, players, &mut finder).map(Arc::from);
    let strategies = args.strategies.iter().map(build).collect::<Result<Vec<_>>>()?;
    let mut simulation =
        Simulation::owning(finder.rules().clone(), strategies.into_iter().cycle().take(players));
    simulation = simulation.with_games(args.games).with_seed(args.seed).with_progress(Job::follow);
    if let Some(max_turns) = args.max_turns {
        simulation = simulation.with_max_turns(max_turns);
    }
    let playing = Job::start();
    let report = match args.csv.as_deref() {
        None => simulation.run()?,
        Some(csv) if saving::is_standard_stream(csv) => {
            let _pause = Pause::for_results();
            return Ok(play_with_rows(std::io::stdout().lock(), &simulation, players)?.map(drop)?);
        }
        Some(csv) => play_into(csv, &simulation, players)?,
    };
    drop(playing);
    output::report(&GamesReport::new(&finder, &simulation, &report, &args.strategies), options.json)
}

/// Plays the games, with a row for each in the file `csv`.
fn play_into(csv: &Path, simulation: &Simulation, players: usize) -> Result<SimulationReport> {
    // The rows wait in a file that has no name, so that no failure or signal leaves a part of them behind.
    let unwritable = || format!("cannot write {}", csv.display());
    let mut rows = tempfile::tempfile().with_context(unwritable)?;
    let report = play_with_rows(&mut rows, simulation, players).with_context(unwritable)??;
    rows.rewind().with_context(unwritable)?;
    saving::save(csv, rows)?;
    Ok(report)
}

/// The outer error is one of writing, and the inner one of playing.
fn play_with_rows(
    out: impl Write,
    simulation: &Simulation,
    players: usize,
) -> csv::Result<Result<SimulationReport, StrategyError>> {
    let mut sheet = csv::Writer::from_writer(out);
    sheet.write_record(GameResult::columns(players))?;
    let mut written = Ok(());
    let report = simulation.run_with(|results| {
        written = results.iter().try_for_each(|result| sheet.serialize(result.row()));
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    written?;
    sheet.flush()?;
    Ok(report)
}
