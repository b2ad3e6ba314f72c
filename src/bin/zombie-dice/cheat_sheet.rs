//! `cheat-sheet`: the card that the strategy of that name plays.

use anyhow::Result;
use serde_json::json;
use zombie_dice::Card;

use crate::inputs;
use crate::options::Options;
use crate::output::{self, say};
use crate::words::{self, capitalized};

pub const HOW: &str = "For two players. Follow the first line that applies. Brains are this turn's.";

pub fn run(options: &Options) -> Result<()> {
    let rules = &inputs::rules(options)?;
    let card = Card::cheat_sheet(rules);
    let wording = card.wording(rules);
    let lines: Vec<String> = wording.lines.iter().map(capitalized).collect();
    if options.json {
        let rules = rules.to_string();
        return output::json(
            &json!({"lines": lines, "legend": wording.legend, "toml": card.to_toml(), "rules": rules}),
        );
    }
    say!("{HOW}\n")?;
    for (line, number) in lines.iter().zip(1..) {
        say!("{number:>3}. {line}")?;
    }
    Ok(say!("\n{}\nRules: {}", wording.legend.join("\n"), words::rules(rules))?)
}
