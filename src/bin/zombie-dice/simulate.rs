//! `simulate`: many real games.

use std::io::{Seek, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};
use serde_json::{Value, json};
use zombie_dice::frontend::TableFinder;
use zombie_dice::{
    Builtin, Duel, GameResult, Progress, SampledRate, Simulation, SimulationReport, Strategy, StrategyError,
    evaluate, simulate_solo_with,
};

use crate::meter::{self, Job, Pause};
use crate::options::{Options, wrong_call};
use crate::output::{self, note, printable, say};
use crate::words::{self, percent};
use crate::{inputs, saving};

/// How long the exact chances beside the simulated ones may take.
const EXACT_PATIENCE: Duration = Duration::from_secs(2);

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
        return solo(name, args, &mut finder, options);
    }
    let players = args.players.map_or(args.strategies.len(), usize::from);
    if !(args.strategies.len().max(2)..=zombie_dice::limits::PLAYERS).contains(&players) {
        return Err(wrong_call(
            "name a strategy for each of 2 to 99 players, or fewer strategies with --players",
        ));
    }
    match args.csv.as_deref() {
        Some(csv) if !saving::is_standard_stream(csv) => {
            saving::check(csv, "csv", options.inputs().chain(args.strategies.iter().map(Path::new)))?;
        }
        Some(_) if options.json => return Err(wrong_call("--csv - and --json cannot be used together")),
        _ => {}
    }
    let built = args
        .strategies
        .iter()
        .map(|name| inputs::strategy(name, players, &mut finder))
        .collect::<Result<Vec<_>>>()?;
    let strategies: Vec<&dyn Strategy> =
        built.iter().cycle().take(players).map(|strategy| &**strategy as &dyn Strategy).collect();
    let mut simulation = Simulation::new(finder.rules(), &strategies)
        .with_games(args.games)
        .with_seed(args.seed)
        .with_progress(|progress| Job::show(progress.work, progress.done));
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

    let all_optimal = args
        .strategies
        .iter()
        .all(|name| name.parse::<Builtin>().is_ok_and(|builtin| builtin == Builtin::Optimal));
    let (by_player, by_seat) =
        match (&strategies[..], finder.advisor().table(players).filter(|_| all_optimal)) {
            (_, Some(table)) if table.is_exact() => {
                (vec![1.0 / players as f64; players], table.start_chances().to_vec())
            }
            (&[one, other], _) => duel_if_quick(one, other, &finder).map_or_else(Default::default, |duel| {
                let first_seat = f64::midpoint(duel.first, 1.0 - duel.second);
                (vec![duel.average, 1.0 - duel.average], vec![first_seat, 1.0 - first_seat])
            }),
            _ => Default::default(),
        };
    let names: Vec<String> = args.strategies.iter().cycle().take(players).map(printable).collect();
    if options.json {
        let rows = |estimates: &[SampledRate], exact: &[f64]| -> Vec<Value> {
            let row = |(index, found): (usize, &SampledRate)| json!({"wins": found.wins, "rate": found.rate, "low": found.low, "high": found.high, "exact": exact.get(index)});
            estimates.iter().enumerate().map(row).collect()
        };
        let mut named = rows(&report.players, &by_player);
        named.iter_mut().zip(&names).for_each(|(row, name)| row["strategy"] = json!(name));
        let (rules, seats) = (finder.rules().to_string(), rows(&report.seats, &by_seat));
        return output::json(&json!({
            "games": report.games, "seed": args.seed, "unfinished": report.unfinished, "max_turns": report.max_turns,
            "players": named, "seats": seats, "rules": rules,
        }));
    }
    say!("{} simulated games from seed {}, with the seats rotating.\n", report.games, args.seed)?;
    table(
        "player",
        names.iter().enumerate().map(|(index, name)| format!("{} {name}", index + 1)),
        &report.players,
        &by_player,
    )?;
    table("seat", (1..=players).map(|seat| seat.to_string()), &report.seats, &by_seat)?;
    Ok(say!(
        "{} games were unfinished after {} turns.\nRules: {}",
        report.unfinished,
        report.max_turns,
        words::rules(finder.rules())
    )?)
}

/// How long it takes depends on the strategies as much as on the rules, so it is tried and given up in time.
fn duel_if_quick(one: &dyn Strategy, other: &dyn Strategy, finder: &TableFinder) -> Option<Duel> {
    let deadline = Instant::now() + EXACT_PATIENCE;
    let hurried = finder.advisor().clone().with_progress(move |progress| {
        if Instant::now() < deadline { meter::show(progress) } else { ControlFlow::Break(()) }
    });
    let duel = evaluate(&hurried, one, other);
    if matches!(duel, Err(StrategyError::Cancelled)) {
        note("the exact chances would take long, and are left out; `evaluate` works them out");
    }
    // A pair that never finishes has no exact value, and its games are counted as unfinished.
    duel.ok().filter(|duel| duel.exact)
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
    let each = ["score", "win"]
        .into_iter()
        .flat_map(|what| (1..=players).map(move |player| format!("{what}_{player}")));
    sheet.write_record(
        ["game", "first_player", "turns", "finished"].map(String::from).into_iter().chain(each),
    )?;
    let mut written = Ok(());
    let report = simulation.run_with(|results| {
        written = results.iter().try_for_each(|result| sheet.serialize(row(result)));
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    written?;
    sheet.flush()?;
    Ok(report)
}

fn row(result: &GameResult) -> impl serde::Serialize {
    let share =
        |player| if result.winners.contains(&player) { 1.0 / result.winners.len() as f64 } else { 0.0 };
    let wins: Vec<f64> = (0..result.scores.len()).map(share).collect();
    (
        result.game + 1,
        result.first + 1,
        result.turns,
        u8::from(!result.winners.is_empty()),
        &result.scores,
        wins,
    )
}

fn table(
    heading: &str,
    labels: impl Iterator<Item = String>,
    estimates: &[SampledRate],
    exact: &[f64],
) -> Result<()> {
    say!(
        "  {heading:<20} {:>8}   {:<19} {}",
        "wins",
        "95% interval",
        if exact.is_empty() { "" } else { "exact" }
    )?;
    for (index, (label, found)) in labels.zip(estimates).enumerate() {
        let (interval, exact) = (
            format!("{} to {}", percent(found.low), percent(found.high)),
            exact.get(index).map(|&exact| percent(exact)),
        );
        say!("  {label:<20} {:>8}   {interval:<19} {}", percent(found.rate), exact.unwrap_or_default())?;
    }
    Ok(say!()?)
}

fn solo(name: &str, args: &Args, finder: &mut TableFinder, options: &Options) -> Result<()> {
    let strategy = inputs::strategy(name, 2, finder)?;
    let solo = {
        let _playing = Job::start();
        let show = |progress: Progress| Job::show(progress.work, progress.done);
        simulate_solo_with(finder.rules(), &*strategy, args.games, args.seed, show)?
    };
    let rate = solo.rate;
    if options.json {
        let rows = solo.rolls.iter().zip(1..).map(|(row, rolls)| {
            json!({"rolls": rolls, "games": row.won + row.lost, "won": row.won, "lost": row.lost, "exact": row.exact_won + row.exact_lost, "exact_won": row.exact_won})
        });
        return output::json(&json!({
            "games": args.games, "seed": args.seed, "won": solo.won, "lost": solo.lost, "low": rate.low, "high": rate.high,
            "exact": {"won": solo.exact_won, "lost": 1.0 - solo.exact_won, "error_bound": solo.error_bound},
            "rolls": rows.collect::<Vec<_>>(), "rules": finder.rules().to_string(),
        }));
    }
    say!(
        "{}: one turn to reach {}, in {} simulated games from seed {}.\n",
        printable(name),
        finder.rules().target(),
        args.games,
        args.seed
    )?;
    let line = |label: &dyn std::fmt::Display, games: u64, exact: f64| {
        say!("  {label:>5} {games:>9} {:>9} {exact:>15.12}", percent(games as f64 / args.games as f64))
    };
    say!("  {:>5} {:>9} {:>9} {:>15}", "", "games", "share", "exact")?;
    line(&"won", solo.won, solo.exact_won)?;
    line(&"lost", solo.lost, 1.0 - solo.exact_won)?;
    say!("\n  rolls")?;
    let played = solo.rolls.iter().rposition(|row| row.won + row.lost > 0).map_or(0, |last| last + 1);
    for (row, rolls) in solo.rolls.iter().zip(1..).take(played) {
        line(&rolls, row.won + row.lost, row.exact_won + row.exact_lost)?;
    }
    line(
        &"more",
        0,
        solo.rolls[played..].iter().map(|row| row.exact_won + row.exact_lost).sum::<f64>() + 0.0,
    )?;
    Ok(say!(
        "\nThe share won has a 95% interval of {} to {}.\nRules: {}",
        percent(rate.low),
        percent(rate.high),
        finder.rules()
    )?)
}
