//! What an expansion changes, and how the bus is ridden: the figures in `docs/expansions.md`.
//!
//!     cargo run --release --example expansions -- school-bus

use std::collections::BTreeMap;
use std::error::Error;

use zombie_dice::evaluation::evaluate_turn;
use zombie_dice::game::{Phase, SeededDice};
use zombie_dice::strategy::Builtin;
use zombie_dice::{Action, Advisor, Game, Rules, solve};

fn main() -> Result<(), Box<dyn Error>> {
    let rules =
        Rules::common().with_setting("expansions", &std::env::args().nth(1).unwrap_or_default())?;
    let table = solve(&rules, 2)?;
    let first_seat = table.start_chances()[0];
    let advisor = Advisor::from(table);
    let brains = evaluate_turn(&advisor, &*Builtin::MaxBrains.build(&advisor, 2)?)?.brains;
    println!(
        "| {rules} | {brains:.4} | {:.3}% | {:.2}% |",
        100.0 * advisor.chance_of_banking(13)?,
        100.0 * first_seat
    );
    if !rules.has_bus() {
        return Ok(());
    }

    // By where the bus is, the blasts and the feet: how often perfect play stops, rolls and takes the bus.
    let mut shares: BTreeMap<_, [f64; 3]> = BTreeMap::new();
    let mut dice = SeededDice::new(1);
    for _ in 0..100_000 {
        let mut game = Game::new(&rules, 2)?;
        while let Some(position) = game
            .position()
            .filter(|position| position.phase() == Phase::Open)
        {
            let best = advisor.best_action(position)?;
            if let Some(bus) = position.bus().filter(|_| position.allows(Action::Bus)) {
                let lean = position
                    .feet()
                    .count("green")
                    .cmp(&position.feet().count("red"));
                shares.entry((bus, position.blasts(), lean)).or_default()[best as usize] += 1.0;
            }
            game.play(best, &mut dice)?;
        }
    }
    for ((bus, blasts, lean), times) in shares {
        let feet = ["more red", "even", "more green"][(lean as i8 + 1) as usize];
        let [stop, roll, ride] = times.map(|share| 100.0 * share / times.iter().sum::<f64>());
        println!("| {bus} | {blasts} | {feet} | {stop:.0}% | {roll:.0}% | {ride:.0}% |");
    }
    Ok(())
}
