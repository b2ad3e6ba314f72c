//! The real solver against the tests' textbook solver, on the `official` rules, in one run.
//!
//! `cargo bench --bench textbook -- TARGET` plays to another target. At 13 it takes many minutes.

#[path = "../tests/textbook/mod.rs"]
mod textbook;

use std::time::Instant;

fn main() {
    let target = std::env::args()
        .find_map(|word| word.parse().ok())
        .unwrap_or(13);
    let plain = textbook::Rules {
        target,
        ..textbook::Rules::official()
    };
    let started = Instant::now();
    let fast = zombie_dice::solve(&zombie_dice::Rules::from_toml(&plain.toml()).unwrap(), 2)
        .unwrap()
        .start_chances()[0];
    let fast_time = started.elapsed().as_secs_f64();

    let started = Instant::now();
    let slow = textbook::game::Solver::new(plain).open(&[0, 0])[0][0];
    let slow_time = started.elapsed().as_secs_f64();

    assert!((fast - slow).abs() < 1e-9, "{fast} against {slow}");
    println!(
        "real {fast_time:.3} s, textbook {slow_time:.1} s: {:.0} times faster",
        slow_time / fast_time
    );
}
