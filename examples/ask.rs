//! Asks about a position.
//!
//!     cargo run --release --example ask -- "5,7 brains=ggy shotguns=r feet=g"

use std::error::Error;

use zombie_dice::{Advisor, Rules};

fn main() -> Result<(), Box<dyn Error>> {
    let text = std::env::args()
        .nth(1)
        .unwrap_or_else(|| "5,7 brains=ggy shotguns=r feet=g".to_owned());
    let advisor = Advisor::new(Rules::common());
    let position = advisor.position(&text)?;

    println!("At {position}, under {} rules:", advisor.rules());
    for (action, win) in advisor.advise(&position)?.ranked() {
        println!("  {action}: {win:.6} to win");
    }
    Ok(())
}
