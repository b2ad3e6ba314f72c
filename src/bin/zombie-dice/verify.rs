//! `verify`: whether a table holds.

use anyhow::Result;
use serde_json::json;

use crate::inputs::WhichTable;
use crate::options::Options;
use crate::output::{self, say};
use crate::words;

pub fn run(args: &WhichTable, options: &Options) -> Result<()> {
    let verified = args.table(options).and_then(|table| Ok((table.verify_with(crate::meter::show)?, table)));
    if let (Err(error), true) = (&verified, options.json) {
        output::json(&json!({"ok": false, "error": output::printable(format_args!("{error:#}"))}))?;
    }
    let (found, table) = verified?;
    if options.json {
        return output::json(&json!({
            "ok": true,
            "rules": table.rules().to_string(),
            "players": table.players(),
            "residual": found.residual,
            "deviation": found.deviation,
            "error_bound": table.error_bound(),
            "exact": table.is_exact(),
            "last_rounds": found.last_rounds,
            "decided_turns": found.decided_turns,
        }));
    }
    say!("The table for {} players holds. Rules: {}", table.players(), words::rules(table.rules()))?;
    say!("  Its checksum matches.")?;
    say!(
        "  The chances of {} turns follow from those after them, to within {:.1e}.",
        table.turns(),
        found.residual
    )?;
    say!(
        "  {} last rounds and the decisions of {} turns match fresh ones.",
        found.last_rounds,
        found.decided_turns
    )?;
    say!(
        "  A best response gains {:.1e}; the table's bound on that deviation is {}.",
        found.deviation,
        words::bound(table.error_bound())
    )?;
    if !table.is_exact() {
        say!("  It is {}.", crate::info::NOT_EXACT)?;
    }
    Ok(())
}
