//! Exactly how good a strategy is.

use std::fmt;

use serde::Serialize;

use super::NamedRules;
use crate::error::Error;
use crate::evaluation::{Duel, Mistake, Opponent, evaluate_turn, mistakes_against_optimal};
use crate::frontend::TableFinder;
use crate::frontend::wording::{bound, percent, plural};
use crate::game::Phase;
use crate::rules::Rules;
use crate::strategy::Strategy;
use crate::words::printable;

const MISTAKES_SHOWN: usize = 8;

/// What `evaluate` prints of two strategies.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DuelReport {
    #[serde(skip)]
    names: [String; 2],
    #[serde(flatten)]
    duel: Duel,
    rules: NamedRules,
}

impl DuelReport {
    /// From what [`evaluate`](crate::evaluation::evaluate) found for a strategy and its opponent, which have these names.
    pub fn new(duel: Duel, names: [&str; 2], rules: &Rules) -> Self {
        Self { names: names.map(printable), duel, rules: NamedRules(rules.clone()) }
    }
}

impl fmt::Display for DuelReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { names: [name, opponent], duel, rules } = self;
        writeln!(f, "{name} against {opponent} wins:\n{}", seats(duel))?;
        write!(f, "Rules: {rules}\n{}", exactness(duel.exact, duel.error_bound))
    }
}

/// What `evaluate` prints of one strategy: its turns, the best response to it, and its costliest mistakes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StrategyReport {
    #[serde(skip)]
    name: String,
    #[serde(skip)]
    looks_at_scores: bool,
    brains_per_turn: f64,
    distribution: Vec<f64>,
    bust: f64,
    best_response: Duel,
    shortfall: f64,
    mistakes: Vec<Mistake>,
    error_bound: f64,
    exact: bool,
    rules: NamedRules,
}

impl StrategyReport {
    /// Evaluates a strategy of this name.
    ///
    /// # Errors
    /// If there is no table for two players, or as for [`evaluate`](crate::evaluation::evaluate).
    pub fn new(finder: &mut TableFinder, name: &str, strategy: &dyn Strategy) -> Result<Self, Error> {
        // The mistakes are judged by the table.
        let (table, advisor) = (finder.table(2)?, finder.advisor());
        let turn = evaluate_turn(advisor, strategy)?;
        let best_response = Opponent::new(advisor, strategy)?.best_response()?;
        let mistakes = mistakes_against_optimal(advisor, strategy)?;
        Ok(Self {
            name: printable(name),
            looks_at_scores: strategy.looks_at_scores(),
            brains_per_turn: turn.brains,
            distribution: turn.distribution,
            bust: turn.bust,
            best_response,
            shortfall: mistakes.iter().fold(0.0, |sum, mistake| sum + mistake.cost),
            mistakes: mistakes.into_iter().take(MISTAKES_SHOWN).collect(),
            error_bound: turn.error_bound.max(best_response.error_bound).max(table.error_bound()),
            exact: turn.exact && best_response.exact && table.is_exact(),
            rules: NamedRules(advisor.rules().clone()),
        })
    }
}

impl fmt::Display for StrategyReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, brains_per_turn: brains, distribution, rules, .. } = self;
        let which = if self.looks_at_scores { "in the game's first turn" } else { "a turn" };
        let bust = percent(self.bust);
        writeln!(f, "{name} banks {brains:.10} brains {which}, and busts {bust} of the time.")?;
        writeln!(f, "\n  brains  chance")?;
        let shown = distribution.iter().rposition(|&chance| chance >= 1e-4).unwrap_or(0) + 1;
        for (brains, &chance) in distribution.iter().enumerate().take(shown) {
            writeln!(f, "  {brains:>6}  {}", percent(chance))?;
        }
        if shown < distribution.len() {
            writeln!(f, "    more  {}", percent(distribution[shown..].iter().sum()))?;
        }
        writeln!(f, "\nA best response to it wins:\n{}", seats(&self.best_response))?;
        let points = 100.0 * self.shortfall;
        writeln!(f, "Against optimal its mistakes cost {points:.3} points of win chance a game.")?;
        for &Mistake { phase, brains, blasts, chosen, best, times, cost, ref example } in &self.mistakes {
            let phase = if phase == Phase::Open { String::new() } else { format!(" ({phase})") };
            let dice = format!("{}, {}{phase}", plural(brains, "brain"), plural(blasts, "shotgun"));
            let points = 100.0 * cost;
            writeln!(f, "  {points:.3}  {chosen} instead of {best} with {dice}, {times:.3} times a game")?;
            writeln!(f, "         as at {example}")?;
        }
        write!(f, "\nRules: {rules}\n{}", exactness(self.exact, self.error_bound))
    }
}

fn seats(Duel { first, second, average, .. }: &Duel) -> String {
    format!("  going first   {first:.10}\n  going second  {second:.10}\n  on average    {average:.10}\n")
}

/// How far worked-out figures can be trusted.
fn exactness(exact: bool, error_bound: f64) -> String {
    let verdict = if exact { "Exact, to within" } else { "Not exact: these figures may be out by up to" };
    format!("{verdict} {}.", bound(error_bound))
}
