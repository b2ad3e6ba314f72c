//! Searches for the best card of six lines that can be learnt, and writes it to `tables/`.
//!
//!     cargo run --release --example find_short_sheet -- common
//!     cargo run --release --example find_short_sheet -- common crowd

mod card_search;

use std::error::Error;

use card_search::{Cells, Shape, anneal, card};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use zombie_dice::game::SeededDice;
use zombie_dice::strategy::{Builtin, Choice, Line, Quantity, Strategy};
use zombie_dice::{Action, Advisor, Game, Rules};

const FOR_TWO: Shape = Shape {
    quantities: &[
        (Quantity::Shotguns, 0, 2),
        (Quantity::Replies, 0, 1),
        (Quantity::Brains, 0, 12),
        (Quantity::Lead, -12, 14),
        (Quantity::Total, 1, 12),
        (Quantity::Rival, 1, 12),
        (Quantity::GreenFeet, 0, 3),
        (Quantity::RedFeet, 0, 3),
    ],
    free_lines: 4,
    otherwise: Action::Roll,
    is_for_learning: true,
    rarest: 1e-6,
    price: 3e-4,
    temperatures: &[8e-3; 8],
    steps: 600_000,
};
/// Nobody keeps count of the replies at a large table, and a chance of winning is smaller there.
const FOR_A_CROWD: Shape = Shape {
    quantities: &[
        (Quantity::Shotguns, 0, 2),
        (Quantity::Brains, 0, 12),
        (Quantity::Lead, -12, 14),
        (Quantity::Total, 1, 12),
        (Quantity::Rival, 1, 12),
        (Quantity::GreenFeet, 0, 3),
        (Quantity::RedFeet, 0, 3),
    ],
    temperatures: &[8e-3, 4e-3, 2e-3],
    ..FOR_TWO
};
/// The games of each size that are played in each round.
const GAMES: u32 = 300;

fn main() -> Result<(), Box<dyn Error>> {
    let preset = std::env::args().nth(1).ok_or("name a preset: common or official")?;
    let advisor = Advisor::new(Rules::preset(&preset)?);
    let (lines, name) = match std::env::args().nth(2).as_deref() {
        Some("crowd") => (search_for_a_crowd(&advisor)?, format!("{preset}-short-crowd-card")),
        _ => (FOR_TWO.search(&advisor)?, format!("{preset}-short-card")),
    };
    card_search::save(&FOR_TWO, &lines, &name, "find_short_sheet")
}

/// Nothing evaluates a card exactly among four or six, so its decisions are sampled from games in which all play it.
fn search_for_a_crowd(advisor: &Advisor) -> Result<Vec<Line>, Box<dyn Error>> {
    let (mut dice, mut random) = (SeededDice::new(1), Pcg64Mcg::seed_from_u64(1));
    let (mut cells, mut lines) = (Cells::new(), FOR_A_CROWD.blank_lines());
    let mut strategy: Box<dyn Strategy + Send> = Builtin::Hard.build(advisor, 4)?;
    for &temperature in FOR_A_CROWD.temperatures {
        cells.values_mut().for_each(|gain| *gain /= 2.0);
        for players in [4, 6].repeat(GAMES as usize) {
            let mut game = Game::new(advisor.rules(), players)?;
            while let Some(position) = game.position() {
                if position.actions().count() > 1 {
                    let times = 1.0 / f64::from(4 * GAMES) / players as f64;
                    FOR_A_CROWD.add(&mut cells, advisor, position, times)?;
                }
                let action = Choice::of(&strategy, position)?.pick(|| dice.fraction());
                game.play(action, &mut dice)?;
            }
        }
        lines = anneal(&FOR_A_CROWD, &cells, lines, temperature, &mut random);
        println!("{}\n", card(&FOR_A_CROWD, &lines));
        strategy = Box::new(card(&FOR_A_CROWD, &lines));
    }
    Ok(lines)
}
