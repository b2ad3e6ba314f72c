//! Plays whole games by a prepared advisor with a time limit, and times each request.
//!
//!     cargo bench --bench time_limit              every box, with 2 to 8 players
//!     cargo bench --bench time_limit -- horde     the boxes whose name has this in it
//!
//! It fails if any request takes more than one and a half times its limit, so run it on an idle machine.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use zombie_dice::game::SeededDice;
use zombie_dice::{Advisor, Error, Game, Rules};

/// Each with its limit in milliseconds.
const BOXES: [(&str, u64); 6] = [
    ("", 200),
    ("heroes", 200),
    ("santa", 200),
    ("double-feature", 200),
    ("school-bus", 200),
    ("horde", 500),
];
const MOST_OVER_THE_LIMIT: f64 = 1.5;
/// Games are begun until there have been so many, or their requests have taken this long.
const MOST_GAMES: u64 = 200;
const TIME_FOR_A_ROW: Duration = Duration::from_secs(4);

#[derive(Default)]
struct Requests {
    times: Vec<Duration>,
    exact: usize,
    games: u64,
}

fn main() -> Result<ExitCode, Error> {
    let mut words = std::env::args().skip(1);
    let wanted = words
        .find(|word| !word.starts_with('-'))
        .unwrap_or_default();
    let mut worst = 0.0_f64;
    println!("box             players  preparing  games  requests    median   longest  exact");
    for (expansions, milliseconds) in BOXES {
        let name = if expansions.is_empty() {
            "base"
        } else {
            expansions
        };
        if !name.contains(&wanted) {
            continue;
        }
        let rules = Rules::from_toml(&format!("preset = 'official'\nexpansions = '{expansions}'"))?;
        let limit = Duration::from_millis(milliseconds);
        for players in 2..=8 {
            let advisor = Advisor::new(rules.clone()).with_time_limit(limit);
            let started = Instant::now();
            advisor.prepare_for(players)?;
            let preparing = started.elapsed();

            let Requests {
                mut times,
                exact,
                games,
            } = play_games(&advisor, players)?;
            times.sort_unstable();
            let requests = times.len();
            let [median, longest] = [times[requests / 2], times[requests - 1]];
            let share = 100.0 * exact as f64 / requests as f64;
            println!(
                "{name:15} {players:7} {preparing:10.1?} {games:6} {requests:9} {median:9.1?} {longest:9.1?} {share:5.0}%"
            );
            worst = worst.max(longest.div_duration_f64(limit));
        }
    }
    println!("The longest request took {worst:.2} times its limit.");
    Ok(if worst <= MOST_OVER_THE_LIMIT {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn play_games(advisor: &Advisor, players: usize) -> Result<Requests, Error> {
    let mut requests = Requests::default();
    let started = Instant::now();
    while requests.games < MOST_GAMES && started.elapsed() < TIME_FOR_A_ROW {
        let mut game = Game::new(advisor.rules(), players)?;
        let mut dice = SeededDice::new(100 * requests.games + players as u64);
        while let Some(position) = game.position() {
            let asked = Instant::now();
            let advice = advisor.advise(position)?;
            requests.times.push(asked.elapsed());
            requests.exact += usize::from(advice.is_exact());
            game.play(advice.best(), &mut dice)?;
        }
        requests.games += 1;
    }
    Ok(requests)
}
