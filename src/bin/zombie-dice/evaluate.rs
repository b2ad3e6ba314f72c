//! `evaluate`: exactly how good a strategy is.

use anyhow::Result;
use zombie_dice::evaluation::evaluate;
use zombie_dice::frontend::report::{DuelReport, StrategyReport};

use crate::options::Options;
use crate::{inputs, output};

pub const STRATEGIES: &str = "A strategy is easy, medium, hard, best, optimal, estimate, max-brains, shotguns:N, brains:N, rolls:N, \
never-stop, random, skill:N (1 to 10), cheat-sheet, or a TOML file. Several with commas between them, as in \
shotguns:2,brains:4, stop when any of them would.";

#[derive(clap::Args)]
#[command(after_help = STRATEGIES)]
pub struct Args {
    /// The strategy to evaluate
    strategy: String,
    /// Its opponent in a two-player game. Without one: its turns, its mistakes, and the best response to it
    opponent: Option<String>,
}

pub fn run(args: &Args, options: &Options) -> Result<()> {
    let mut finder = inputs::finder(options)?;
    let strategy = inputs::strategy(&args.strategy, 2, &mut finder)?;
    let Some(opponent_name) = &args.opponent else {
        return output::report(&StrategyReport::new(&mut finder, &args.strategy, &strategy)?, options.json);
    };
    let opponent = inputs::strategy(opponent_name, 2, &mut finder)?;
    let duel = evaluate(finder.advisor(), &strategy, &opponent)?;
    output::report(&DuelReport::new(duel, [&args.strategy, opponent_name], finder.rules()), options.json)
}
