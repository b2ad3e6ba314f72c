//! Solves the tables that are built into the library again, and writes them to `tables/`.
//!
//!     cargo run --release --example regenerate_tables                   all of them
//!     cargo run --release --example regenerate_tables -- santa          those whose file's name has this in it
//!     cargo run --release --example regenerate_tables -- santa FOLDER   the same, to another folder

use std::error::Error;
use std::path::{Path, PathBuf};

use zombie_dice::Table;
use zombie_dice::table::Solver;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let wanted = arguments.next().unwrap_or_default();
    let folder = arguments.next().map_or(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tables"),
        PathBuf::from,
    );
    for (rules, players) in Table::shipped_games() {
        let name = Table::shipped_file_name(&rules, players).ok_or("the table has no name")?;
        if name.contains(&wanted) {
            let table = Solver::as_shipped(&rules, players)?.solve()?;
            table.save(folder.join(&name))?;
            println!(
                "{name}: {} bytes, bound {:.1e}",
                table.to_bytes().len(),
                table.error_bound()
            );
        }
    }
    Ok(())
}
