//! The time of one look-up, over positions of every kind in a random order: `cargo bench -p zombie-dice-policy`.

use std::hint::black_box;
use std::time::Instant;

use zombie_dice_policy::{COMMON, OFFICIAL, Policy, Position};

const POSITIONS: usize = 1_024;
const PASSES: usize = 2_000;
const RUNS: usize = 21;

/// A number below `limit`, by a linear congruential generator.
fn below(seed: &mut u64, limit: u32) -> u32 {
    *seed = seed
        .wrapping_mul(6_364_136_223_846_793_005)
        .wrapping_add(1_442_695_040_888_963_407);
    (*seed >> 33) as u32 % limit
}

/// Most of these are not reached by any play. About one in eight of the rest is a last turn.
fn any_position(seed: &mut u64) -> Position {
    let mut counts = |limits: [u32; 3]| limits.map(|limit| below(seed, limit));
    let [own, rival, brains] = counts([13, 15, 14]);
    let position = Position::new([rival, own], 2).brains(brains);
    position
        .shotguns(counts([3; 3]))
        .feet(counts([4; 3]))
        .cup(counts([7, 5, 4]))
}

fn main() {
    for (name, bytes) in [("common", COMMON), ("official", OFFICIAL)] {
        let opening = Instant::now();
        let policy = Policy::new(black_box(bytes)).unwrap();
        let opening = opening.elapsed();
        let mut seed = 1;
        let all = std::iter::repeat_with(|| any_position(&mut seed));
        let positions: Vec<Position> = all
            .filter(|position| policy.best_action(position).is_ok())
            .take(POSITIONS)
            .collect();
        let run = |_| {
            let start = Instant::now();
            for _ in 0..PASSES {
                for position in black_box(&positions) {
                    _ = black_box(black_box(&policy).best_action(position));
                }
            }
            start.elapsed().as_secs_f64() * 1e9 / (PASSES * POSITIONS) as f64
        };
        let mut times: Vec<f64> = (0..RUNS).map(run).collect();
        times.sort_by(f64::total_cmp);
        let median = times[RUNS / 2];
        let best = times[0];
        println!("{name}: {median:.1} ns a look-up ({best:.1} at best), and {opening:.1?} to open");
    }
}
