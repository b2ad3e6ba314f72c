//! `evaluate`: exactly how good a strategy is.

use anyhow::Result;
use serde_json::json;
use zombie_dice::frontend::TableFinder;
use zombie_dice::{Builtin, Duel, Opponent, Phase, Strategy, Table, evaluate, evaluate_turn};

use crate::inputs;
use crate::options::Options;
use crate::output::{self, printable, say};
use crate::words::{self, percent, plural};

pub const STRATEGIES: &str = "A strategy is optimal, estimate, max-brains, shotguns:N, brains:N, never-stop, random, \
skill:N (1 to 10), cheat-sheet, or a TOML file.";
const MISTAKES_SHOWN: usize = 8;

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
    let (name, strategy) = (printable(&args.strategy), inputs::strategy(&args.strategy, 2, &mut finder)?);
    let Some(opponent_name) = &args.opponent else { return alone(&name, &strategy, &mut finder, options) };
    let opponent = inputs::strategy(opponent_name, 2, &mut finder)?;
    let duel = evaluate(finder.advisor(), &strategy, &opponent)?;
    if options.json {
        let mut object = json!(duel);
        object["rules"] = finder.rules().to_string().into();
        return output::json(&object);
    }
    say!("{name} against {} wins:\n{}", printable(opponent_name), seats(&duel))?;
    Ok(say!("Rules: {}\n{}", words::rules(finder.rules()), words::exactness(duel.exact, duel.error_bound))?)
}

fn seats(duel: &Duel) -> String {
    format!(
        "  going first   {:.10}\n  going second  {:.10}\n  on average    {:.10}\n",
        duel.first, duel.second, duel.average
    )
}

fn alone(name: &str, strategy: &dyn Strategy, finder: &mut TableFinder, options: &Options) -> Result<()> {
    let advisor = finder.ready_for(2)?;
    let turn = evaluate_turn(advisor, strategy)?;
    let response = Opponent::new(advisor, strategy)?.best_response()?;
    let optimal = Builtin::Optimal.build(advisor, 2)?;
    let mut mistakes = Opponent::new(advisor, &optimal)?.mistakes(strategy)?;
    let shortfall = mistakes.iter().map(|mistake| mistake.cost).sum::<f64>() + 0.0;
    // The mistakes are judged by the table.
    let table = advisor.table(2);
    let error_bound = turn.error_bound.max(response.error_bound).max(table.map_or(1.0, Table::error_bound));
    let exact = turn.exact && response.exact && table.is_some_and(Table::is_exact);
    mistakes.truncate(MISTAKES_SHOWN);
    if options.json {
        return output::json(&json!({
            "brains_per_turn": turn.brains,
            "distribution": turn.distribution,
            "bust": turn.bust,
            "best_response": response,
            "shortfall": shortfall,
            "mistakes": mistakes,
            "error_bound": error_bound,
            "exact": exact,
            "rules": advisor.rules().to_string(),
        }));
    }

    let which = if strategy.looks_at_scores() { "in the game's first turn" } else { "a turn" };
    say!(
        "{name} banks {:.10} brains {which}, and busts {} of the time.\n\n  brains  chance",
        turn.brains,
        percent(turn.bust)
    )?;
    let shown = turn.distribution.iter().rposition(|&chance| chance >= 1e-4).unwrap_or(0) + 1;
    for (brains, &chance) in turn.distribution.iter().enumerate().take(shown) {
        say!("  {brains:>6}  {}", percent(chance))?;
    }
    if shown < turn.distribution.len() {
        say!("  {:>6}  {}", "more", percent(turn.distribution[shown..].iter().sum()))?;
    }
    say!("\nA best response to it wins:\n{}", seats(&response))?;
    say!("Against optimal its mistakes cost {:.3} points of win chance a game.", 100.0 * shortfall)?;
    for mistake in &mistakes {
        let phase =
            if mistake.phase == Phase::Open { String::new() } else { format!(" ({})", mistake.phase) };
        let dice =
            format!("{}, {}{phase}", plural(mistake.brains, "brain"), plural(mistake.blasts, "shotgun"));
        say!(
            "  {:.3}  {} instead of {} with {dice}, {:.3} times a game",
            100.0 * mistake.cost,
            mistake.chosen,
            mistake.best,
            mistake.times
        )?;
        say!("         as at {}", mistake.example)?;
    }
    Ok(say!("\nRules: {}\n{}", words::rules(advisor.rules()), words::exactness(exact, error_bound))?)
}
