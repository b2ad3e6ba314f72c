//! Holds the time that a solve says it will take against the time that it takes, on seeded random rules.
//!
//! `cargo bench --bench stated_times -- FIRST_SEED` tries other rules. It fails if any time is out by
//! more than a factor of three, so run it on an idle machine.

#[path = "../tests/random_rules/mod.rs"]
mod random_rules;

use std::process::ExitCode;
use std::time::Instant;

use zombie_dice::Rules;
use zombie_dice::table::{Cost, Solver};

const GAMES: usize = 60;
const FACTOR: f64 = 3.0;
/// Shorter solves are mostly noise, and longer ones would make the benchmark too slow.
const SHORTEST: f64 = 0.1;
const LONGEST: f64 = 15.0;

fn main() -> ExitCode {
    let first_seed = std::env::args()
        .find_map(|word| word.parse().ok())
        .unwrap_or(1_000);
    let mut ratios: Vec<f64> = (first_seed..)
        .filter_map(real_over_stated)
        .take(GAMES)
        .collect();
    ratios.sort_by(f64::total_cmp);
    let misses = ratios
        .iter()
        .filter(|ratio| !(1.0 / FACTOR..=FACTOR).contains(*ratio))
        .count();
    let least = ratios[0];
    let median = ratios[GAMES / 2];
    let most = ratios[GAMES - 1];
    println!(
        "real over stated: {least:.2} to {most:.2}, median {median:.2}; {misses} of {GAMES} out by more than {FACTOR}"
    );
    if misses == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

fn real_over_stated(seed: u64) -> Option<f64> {
    let (toml, players) = random_rules::random_game(seed, 13);
    let rules = Rules::from_toml(&toml)
        .ok()
        .filter(|rules| Cost::graph_bytes(rules).is_ok_and(|bytes| bytes < 40_000_000))?;
    let solver = Solver::new(&rules, players).ok()?;
    let stated = Some(solver.cost().seconds).filter(|&stated| stated <= LONGEST)?;
    let started = Instant::now();
    solver.solve().ok()?;
    let real = Some(started.elapsed().as_secs_f64()).filter(|real| real.max(stated) >= SHORTEST)?;
    println!(
        "seed {seed}, {players} players: stated {stated:.2} s, real {real:.2} s, ratio {:.2}",
        real / stated
    );
    if !(1.0 / FACTOR..=FACTOR).contains(&(real / stated)) {
        println!("{toml}");
    }
    Some(real / stated)
}
