//! Solves the tables that are built into the library again, and writes them to `tables/`.
//!
//!     cargo run --release --example regenerate_tables               all of them
//!     cargo run --release --example regenerate_tables -- santa      those whose file's name has this in it

use std::error::Error;
use std::path::Path;

use zombie_dice::Table;
use zombie_dice::table::Solver;

fn main() -> Result<(), Box<dyn Error>> {
    let wanted = std::env::args().nth(1).unwrap_or_default();
    for (rules, players) in Table::shipped_games() {
        let name = Table::shipped_file_name(&rules, players).ok_or("the table has no name")?;
        if name.contains(&wanted) {
            let table = Solver::as_shipped(&rules, players)?.solve()?;
            table.save(Path::new(env!("CARGO_MANIFEST_DIR")).join("tables").join(&name))?;
            println!("{name}: {} bytes, bound {:.1e}", table.to_bytes().len(), table.error_bound());
        }
    }
    Ok(())
}
