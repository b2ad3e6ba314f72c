//! `cheat-sheet`: the card that the strategy of that name plays.

use anyhow::Result;
use serde_json::json;
use zombie_dice::{Builtin, Card, evaluate};

use crate::context::{Context, Options};
use crate::output::{self, say};
use crate::words::{self, capitalized, percent};

/// The card, with its lines in words and its exact chance against `optimal`.
pub struct Sheet {
    pub card: Card,
    pub lines: Vec<String>,
    pub wins: f64,
}

impl Sheet {
    pub const HOW: &str = "Follow the first line that applies. Brains are this turn's.";

    pub fn new(context: &mut Context) -> Result<Self> {
        let (card, advisor) = (Card::cheat_sheet(context.rules()), context.exact(2)?);
        let wins = evaluate(advisor, &card, &*Builtin::Optimal.build(advisor, 2)?)?.average;
        Ok(Self { lines: card.lines().iter().map(capitalized).collect(), card, wins })
    }

    pub fn strength(&self) -> String {
        format!(
            "For two players. It wins {} against perfect play, averaged over the seats.",
            percent(self.wins)
        )
    }
}

pub fn run(options: &Options) -> Result<()> {
    let mut context = Context::new(options)?;
    let sheet = Sheet::new(&mut context)?;
    if options.json {
        let rules = context.rules().to_string();
        return output::json(
            &json!({"lines": sheet.lines, "legend": sheet.card.legend(), "average": sheet.wins, "toml": sheet.card.to_toml(), "rules": rules}),
        );
    }
    say!("{}\n", Sheet::HOW)?;
    for (line, number) in sheet.lines.iter().zip(1..) {
        say!("{number:>3}. {line}")?;
    }
    Ok(say!(
        "\n{}\n\n{}\nRules: {}",
        sheet.card.legend().join("\n"),
        sheet.strength(),
        words::rules(context.rules())
    )?)
}
