//! Solves every table that is built into the library again, and writes it to `tables/`.

use std::error::Error;
use std::path::Path;

use zombie_dice::{Rules, Table, solve};

fn main() -> Result<(), Box<dyn Error>> {
    for (preset, players) in Table::shipped_list() {
        let table = solve(&Rules::preset(preset)?, players)?;
        let name = Table::shipped_file_name(table.rules(), players).ok_or("the table has no name")?;
        table.save(Path::new(env!("CARGO_MANIFEST_DIR")).join("tables").join(&name))?;
        println!("{name}: {} bytes, bound {:.1e}", table.to_bytes().len(), table.error_bound());
    }
    Ok(())
}
