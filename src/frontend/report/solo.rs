//! Single turns to reach the target.

use std::fmt;

use serde::Serialize;

use super::NamedRules;
use crate::frontend::wording::percent;
use crate::rules::Rules;
use crate::simulation::{Solo, SoloRolls};
use crate::words::printable;

/// What `simulate --solo` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SoloReport {
    #[serde(skip)]
    name: String,
    games: u64,
    seed: u64,
    won: u64,
    lost: u64,
    low: f64,
    high: f64,
    exact: SoloChances,
    rolls: Vec<RollCount>,
    rules: NamedRules,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct SoloChances {
    won: f64,
    lost: f64,
    error_bound: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct RollCount {
    rolls: usize,
    games: u64,
    won: u64,
    lost: u64,
    exact: f64,
    exact_won: f64,
}

impl SoloReport {
    /// From the solo games of a strategy of this name.
    pub fn new(solo: &Solo, name: &str, seed: u64, rules: &Rules) -> Self {
        let count = |(
            &SoloRolls {
                won,
                lost,
                exact_won,
                exact_lost,
            },
            rolls,
        )| {
            let games = won + lost;
            let exact = exact_won + exact_lost;
            RollCount {
                rolls,
                games,
                won,
                lost,
                exact,
                exact_won,
            }
        };
        let &Solo {
            won,
            lost,
            rate,
            exact_won,
            error_bound,
            ..
        } = solo;
        let exact = SoloChances {
            won: exact_won,
            lost: 1.0 - exact_won,
            error_bound,
        };
        let name = printable(name);
        let rules = NamedRules(rules.clone());
        let rolls = solo.rolls.iter().zip(1..).map(count).collect();
        Self {
            name,
            games: won + lost,
            seed,
            won,
            lost,
            low: rate.low,
            high: rate.high,
            exact,
            rolls,
            rules,
        }
    }
}

impl fmt::Display for SoloReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            name,
            games,
            seed,
            rolls,
            rules: NamedRules(rules),
            ..
        } = self;
        let row = |label: &str, count: u64, exact: f64| {
            format!(
                "  {label:>5} {count:>9} {:>9} {exact:>15.12}",
                percent(count as f64 / *games as f64)
            )
        };
        let target = rules.target();
        writeln!(
            f,
            "{name}: one turn to reach {target}, in {games} simulated games from seed {seed}.\n"
        )?;
        writeln!(f, "            games     share           exact")?;
        writeln!(f, "{}", row("won", self.won, self.exact.won))?;
        writeln!(f, "{}\n\n  rolls", row("lost", self.lost, self.exact.lost))?;
        let played = rolls
            .iter()
            .rposition(|count| count.games > 0)
            .map_or(0, |last| last + 1);
        for count in &rolls[..played] {
            writeln!(
                f,
                "{}",
                row(&count.rolls.to_string(), count.games, count.exact)
            )?;
        }
        writeln!(
            f,
            "{}",
            row(
                "more",
                0,
                rolls[played..]
                    .iter()
                    .fold(0.0, |sum, count| sum + count.exact)
            )
        )?;
        let low = percent(self.low);
        let high = percent(self.high);
        write!(
            f,
            "\nThe share won has a 95% interval of {low} to {high}.\nRules: {rules}"
        )
    }
}
