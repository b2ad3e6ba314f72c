//! `cheat-sheet`: the card that the strategy of that name plays.

use anyhow::Result;
use serde_json::json;
use zombie_dice::Card;

use crate::context::Context;
use crate::options::Options;
use crate::output::{self, say};
use crate::words::{self, capitalized};

pub const HOW: &str = "For two players. Follow the first line that applies. Brains are this turn's.";

pub fn run(options: &Options) -> Result<()> {
    let context = Context::unprepared(options)?;
    let card = Card::cheat_sheet(context.rules());
    let wording = card.wording(context.rules());
    let lines: Vec<String> = wording.lines.iter().map(capitalized).collect();
    if options.json {
        let rules = context.rules().to_string();
        return output::json(
            &json!({"lines": lines, "legend": wording.legend, "toml": card.to_toml(), "rules": rules}),
        );
    }
    say!("{HOW}\n")?;
    for (line, number) in lines.iter().zip(1..) {
        say!("{number:>3}. {line}")?;
    }
    Ok(say!("\n{}\nRules: {}", wording.legend.join("\n"), words::rules(context.rules()))?)
}
