//! The library's tests, in one program so that they link once.

mod advice;
mod against_textbook;
mod alone;
mod bots;
mod bounds;
mod cards;
mod compact;
mod estimate;
mod first_player;
mod formats;
mod frontend;
mod game_developer;
mod games;
mod imports;
mod positions;
mod practice;
mod progress;
mod questions;
#[path = "../random_rules/mod.rs"]
mod random_rules;
mod rationals;
mod real_table;
mod reasons;
mod records;
mod reference;
mod rules;
mod rulings;
mod score_pad;
mod serialized;
mod shipped;
mod short_cuts;
mod spellings;
mod strategies;
mod tables;
mod teams;
#[path = "../textbook/mod.rs"]
mod textbook;
mod time_limits;
mod tray;
mod turn_order;
mod vocabulary;
mod without_a_table;

use std::path::PathBuf;

use proptest::test_runner::{Config, RngSeed};
use zombie_dice::{Advisor, Rules, solve};

fn data(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR"))
        .join("tests/data")
        .join(path)
}

fn read(path: &str) -> String {
    std::fs::read_to_string(data(path)).unwrap()
}

fn rules(toml: &str) -> Rules {
    Rules::from_toml(toml).unwrap()
}

fn solved(rules: &Rules, players: usize) -> Advisor {
    Advisor::from(
        zombie_dice::Table::shipped(rules, players)
            .unwrap_or_else(|| solve(rules, players).unwrap()),
    )
}

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        max_shrink_iters: 20,
        ..Config::default()
    }
}

#[track_caller]
fn near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance:e} of {expected}"
    );
}

/// The error must name its cause in these words.
#[track_caller]
fn refused<T, E: std::fmt::Display>(result: Result<T, E>, words: &str) {
    let Err(error) = result else {
        panic!("accepted, but expected an error with {words:?}")
    };
    assert!(
        error.to_string().contains(words),
        "{:?} lacks {words:?}",
        error.to_string()
    );
}

/// Five dice and a target of four: solved in milliseconds, with refills in most long turns.
const SMALL: &str = "target = 4\ndice = { green = 2, yellow = 2, red = 1 }\n";
