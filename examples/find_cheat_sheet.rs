//! Searches for the best card of twelve short lines, and writes it to `tables/`.
//!
//!     cargo run --release --example find_cheat_sheet -- common

mod card_search;

use std::error::Error;

use card_search::Shape;
use zombie_dice::strategy::Quantity;
use zombie_dice::{Action, Advisor, Rules};

const SHAPE: Shape = Shape {
    quantities: &[
        (Quantity::Shotguns, 0, 2),
        (Quantity::Replies, 0, 1),
        (Quantity::Brains, 0, 12),
        (Quantity::Tally, -2, 12),
        (Quantity::Lead, -12, 14),
        (Quantity::Total, 1, 12),
        (Quantity::Rival, 1, 12),
        (Quantity::GreenFeet, 0, 3),
        (Quantity::GreenCup, 0, 6),
    ],
    free_lines: 10,
    otherwise: Action::Stop,
    is_for_learning: false,
    rarest: 1e-9,
    price: 3e-5,
    temperatures: &[1e-3, 1e-3, 6e-4, 6e-4, 6e-4, 6e-4, 4e-4, 3e-4, 2e-4, 1e-4],
    steps: 800_000,
};

fn main() -> Result<(), Box<dyn Error>> {
    let preset = std::env::args()
        .nth(1)
        .ok_or("name a preset: common or official")?;
    let lines = SHAPE.search(&Advisor::new(Rules::preset(&preset)?))?;
    card_search::save(
        &SHAPE,
        &lines,
        &format!("{preset}-card"),
        "find_cheat_sheet",
    )
}
