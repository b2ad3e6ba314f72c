//! Solves house rules, saves the table, and answers from the file.

use std::error::Error;

use zombie_dice::rules::Refill;
use zombie_dice::{Advisor, Rules, Table, solve};

fn main() -> Result<(), Box<dyn Error>> {
    let rules = Rules::official()
        .with_target(20)?
        .with_refill(Refill::DrawFirst);
    let table = solve(&rules, 2)?;
    println!(
        "{rules}: the first seat wins {:.12}, to within {:.0e}",
        table.start_chances()[0],
        table.error_bound()
    );

    let folder = tempfile::tempdir()?;
    let path = folder.path().join("house.zdt");
    table.save(&path)?;

    let advisor = Advisor::from(Table::load(&path)?);
    let position = advisor.position("15,18 turn=1 brains=ggy shotguns=rr")?;
    println!("{position}: {}", advisor.best_action(&position)?);
    Ok(())
}
