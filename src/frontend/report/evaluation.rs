//! Exactly how good a strategy is.

use std::fmt;

use serde::Serialize;

use super::NamedRules;
use crate::advisor::Advisor;
use crate::error::Error;
use crate::evaluation::{
    Duel, Mistake, Opponent, TurnReport, evaluate_turn, mistakes_against_optimal,
};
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
        Self {
            names: names.map(printable),
            duel,
            rules: NamedRules(rules.clone()),
        }
    }
}

impl fmt::Display for DuelReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            names: [name, opponent],
            duel,
            rules,
        } = self;
        writeln!(f, "{name} against {opponent} wins:\n{}", seats(duel))?;
        write!(
            f,
            "Rules: {rules}\n{}",
            exactness(duel.exact, duel.error_bound)
        )
    }
}

/// What `evaluate --quick` prints: the figures of a strategy's turn.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct QuickReport {
    #[serde(skip)]
    name: String,
    #[serde(skip)]
    looks_at_scores: bool,
    brains_per_turn: f64,
    distribution: Vec<f64>,
    bust: f64,
    turns_to_target: Option<f64>,
    error_bound: f64,
    exact: bool,
    rules: NamedRules,
}

impl QuickReport {
    /// Evaluates one turn of a strategy of this name. It needs no table.
    ///
    /// # Errors
    /// As for [`evaluate_turn`].
    pub fn new(advisor: &Advisor, name: &str, strategy: &dyn Strategy) -> Result<Self, Error> {
        let TurnReport {
            brains,
            distribution,
            bust,
            turns_to_target,
            error_bound,
            exact,
        } = evaluate_turn(advisor, strategy)?;
        Ok(Self {
            name: printable(name),
            looks_at_scores: strategy.looks_at_scores(),
            brains_per_turn: brains,
            distribution,
            bust,
            turns_to_target,
            error_bound,
            exact,
            rules: NamedRules(advisor.rules().clone()),
        })
    }

    fn write_figures(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            name,
            brains_per_turn: brains,
            distribution,
            rules: NamedRules(rules),
            ..
        } = self;
        let which = match rules.players() {
            _ if self.looks_at_scores => "in the game's first turn",
            Some(_) => "a turn for the first team",
            None => "a turn",
        };
        let bust = percent(self.bust);
        let target = rules.target();
        writeln!(
            f,
            "{name} banks {brains:.10} brains {which}, and busts {bust} of the time."
        )?;
        match self.turns_to_target {
            Some(turns) => writeln!(
                f,
                "Alone, it takes {turns:.4} turns on average to reach {target}."
            )?,
            None if self.looks_at_scores => {}
            None => writeln!(f, "It never reaches {target}.")?,
        }
        writeln!(f, "\n  brains  chance")?;
        let shown = distribution
            .iter()
            .rposition(|&chance| chance >= 1e-4)
            .unwrap_or(0)
            + 1;
        for (brains, &chance) in distribution.iter().enumerate().take(shown) {
            writeln!(f, "  {brains:>6}  {}", percent(chance))?;
        }
        if shown < distribution.len() {
            writeln!(
                f,
                "    more  {}",
                percent(distribution[shown..].iter().sum())
            )?;
        }
        Ok(())
    }

    fn write_terms(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "\nRules: {}\n{}",
            self.rules,
            exactness(self.exact, self.error_bound)
        )
    }
}

impl fmt::Display for QuickReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_figures(f)?;
        self.write_terms(f)
    }
}

/// What `evaluate` prints of one strategy: its turns, the best response to it, and its costliest mistakes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StrategyReport {
    /// Its bound is for the other figures too.
    #[serde(flatten)]
    turn: QuickReport,
    best_response: Duel,
    shortfall: f64,
    mistakes: Vec<Mistake>,
}

impl StrategyReport {
    /// Evaluates a strategy of this name.
    ///
    /// # Errors
    /// If there is no table for two players, or as for [`evaluate`](crate::evaluation::evaluate).
    pub fn new(
        finder: &mut TableFinder,
        name: &str,
        strategy: &dyn Strategy,
    ) -> Result<Self, Error> {
        // The mistakes are judged by the table.
        let table = finder.table(2)?;
        let advisor = finder.advisor();
        let mut turn = QuickReport::new(advisor, name, strategy)?;
        let best_response = Opponent::new(advisor, strategy)?.best_response()?;
        let mistakes = mistakes_against_optimal(advisor, strategy)?;
        turn.error_bound = turn
            .error_bound
            .max(best_response.error_bound)
            .max(table.error_bound());
        turn.exact &= best_response.exact && table.is_exact();
        let shortfall = mistakes.iter().fold(0.0, |sum, mistake| sum + mistake.cost);
        Ok(Self {
            turn,
            best_response,
            shortfall,
            mistakes: mistakes.into_iter().take(MISTAKES_SHOWN).collect(),
        })
    }
}

impl fmt::Display for StrategyReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.turn.write_figures(f)?;
        writeln!(
            f,
            "\nA best response to it wins:\n{}",
            seats(&self.best_response)
        )?;
        let points = 100.0 * self.shortfall;
        writeln!(
            f,
            "Against optimal its mistakes cost {points:.3} points of win chance a game."
        )?;
        for &Mistake {
            phase,
            brains,
            blasts,
            chosen,
            best,
            times,
            cost,
            ref example,
        } in &self.mistakes
        {
            let phase = if phase == Phase::Open {
                String::new()
            } else {
                format!(" ({phase})")
            };
            let dice = format!(
                "{}, {}{phase}",
                plural(brains, "brain"),
                plural(blasts, "shotgun")
            );
            let points = 100.0 * cost;
            writeln!(
                f,
                "  {points:.3}  {chosen} instead of {best} with {dice}, {times:.3} times a game"
            )?;
            writeln!(f, "         as at {example}")?;
        }
        self.turn.write_terms(f)
    }
}

fn seats(
    Duel {
        first,
        second,
        average,
        ..
    }: &Duel,
) -> String {
    format!(
        "  going first   {first:.10}\n  going second  {second:.10}\n  on average    {average:.10}\n"
    )
}

/// How far worked-out figures can be trusted.
pub(super) fn exactness(exact: bool, error_bound: f64) -> String {
    let verdict = if exact {
        "Exact, to within"
    } else {
        "Not exact: these figures may be out by up to"
    };
    format!("{verdict} {}.", bound(error_bound))
}
