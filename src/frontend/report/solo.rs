//! Single turns to reach the target.

use std::fmt;

use serde::Serialize;

use super::NamedRules;
use crate::frontend::wording::percent;
use crate::rules::Rules;
use crate::simulation::Solo;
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
        let rolls = solo.rolls.iter().zip(1..).map(|(found, rolls)| RollCount {
            rolls,
            games: found.won + found.lost,
            won: found.won,
            lost: found.lost,
            exact: found.exact_won + found.exact_lost,
            exact_won: found.exact_won,
        });
        Self {
            name: printable(name),
            games: solo.won + solo.lost,
            seed,
            won: solo.won,
            lost: solo.lost,
            low: solo.rate.low,
            high: solo.rate.high,
            exact: SoloChances {
                won: solo.exact_won,
                lost: 1.0 - solo.exact_won,
                error_bound: solo.error_bound,
            },
            rolls: rolls.collect(),
            rules: NamedRules(rules.clone()),
        }
    }

    fn row(&self, label: &str, count: u64, exact: f64) -> String {
        let share = percent(count as f64 / self.games as f64);
        format!("  {label:>5} {count:>9} {share:>9} {exact:>15.12}")
    }
}

impl fmt::Display for SoloReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = &self.rules.0;
        let games = format!("{} simulated games from seed {}", self.games, self.seed);
        let target = rules.target();
        writeln!(
            f,
            "{}: one turn to reach {target}, in {games}.\n",
            self.name
        )?;
        writeln!(f, "            games     share           exact")?;
        writeln!(f, "{}", self.row("won", self.won, self.exact.won))?;
        writeln!(f, "{}", self.row("lost", self.lost, self.exact.lost))?;

        writeln!(f, "\n  rolls")?;
        let last = self.rolls.iter().rposition(|count| count.games > 0);
        let (played, longer) = self.rolls.split_at(last.map_or(0, |last| last + 1));
        for count in played {
            let label = count.rolls.to_string();
            writeln!(f, "{}", self.row(&label, count.games, count.exact))?;
        }
        let rest = longer.iter().fold(0.0, |sum, count| sum + count.exact);
        writeln!(f, "{}\n", self.row("more", 0, rest))?;

        let interval = format!("{} to {}", percent(self.low), percent(self.high));
        writeln!(f, "The share won has a 95% interval of {interval}.")?;
        write!(f, "Rules: {rules}")
    }
}
