//! `info`: what a table is for.

use anyhow::Result;
use serde_json::{Value, json};
use zombie_dice::Table;

use crate::inputs::WhichTable;
use crate::options::Options;
use crate::output::{self, say};
use crate::words::{self, list};

pub const NOT_EXACT: &str = "not exact, since that bound is above 1e-9 for two players or 1e-6 for more";
const CYCLES_SHOWN: usize = 8;

pub fn run(args: &WhichTable, options: &Options) -> Result<()> {
    let table = args.table(options)?;
    let facts = facts(&table);
    if options.json {
        return output::json(&facts);
    }
    describe(&table, &facts)?;
    say!(
        "Holds:       {} turns of open play, {} with their decisions stored",
        table.turns(),
        table.stored_turns()
    )?;
    Ok(say!(
        "Made by:     solver revision {}, in format version {}",
        table.solver_revision(),
        Table::FORMAT_VERSION
    )?)
}

pub fn facts(table: &Table) -> Value {
    let cycles: Vec<Value> =
        table.cycles().map(|(scores, mover)| json!({"scores": scores, "turn": mover + 1})).collect();
    json!({
        "rules": table.rules().to_string(),
        "rules_toml": table.rules(),
        "players": table.players(),
        "chances": table.start_chances(),
        "error_bound": table.error_bound(),
        "exact": table.is_exact(),
        "deviation": table.error_bound(),
        "cycles": cycles,
        "turns": table.turns(),
        "stored_turns": table.stored_turns(),
        "bytes": table.to_bytes().len(),
        "format_version": Table::FORMAT_VERSION,
        "solver_revision": table.solver_revision(),
    })
}

pub fn describe(table: &Table, facts: &Value) -> Result<()> {
    say!("Rules:       {}\nPlayers:     {}", words::rules(table.rules()), table.players())?;
    for (seat, chance) in table.start_chances().iter().enumerate() {
        say!("Seat {:<7} {chance:.12} to win", format!("{}:", seat + 1))?;
    }
    if table.players() == 2 {
        say!("Error bound: {}, proven", words::bound(table.error_bound()))?;
    } else {
        say!(
            "Deviation:   at most {}, which bounds what any player could gain by playing otherwise",
            words::bound(table.error_bound())
        )?;
        let shown = table
            .cycles()
            .take(CYCLES_SHOWN)
            .map(|(scores, mover)| format!("{} turn={}", list(scores).replace(", ", "-"), mover + 1));
        match table.cycles().len() {
            0 => say!("Cycles:      none")?,
            count @ ..=CYCLES_SHOWN => say!("Cycles:      {count} settled, at {}", list(shown))?,
            count => say!("Cycles:      {count} settled, at {} and more, which --json lists", list(shown))?,
        }
    }
    if table.solver_revision() < 2 {
        say!("Rounding:    left out of that bound by solver revision 1; a new solve includes it")?;
    }
    if !table.is_exact() {
        say!("Accuracy:    {NOT_EXACT}")?;
    }
    Ok(say!("Size:        {} bytes", facts["bytes"])?)
}
