//! Searches for the best card of six lines that can be learnt, and writes it to `tables/`.
//!
//!     cargo run --release --example find_short_sheet -- common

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

fn main() -> Result<(), Box<dyn Error>> {
    let preset = std::env::args()
        .nth(1)
        .ok_or("name a preset: common or official")?;
    let lines = SHAPE.search(&Advisor::new(Rules::preset(&preset)?))?;
    card_search::save(
        &SHAPE,
        &lines,
        &format!("{preset}-short-card"),
        "find_short_sheet",
    )
}
