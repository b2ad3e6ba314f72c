//! Several strategies, each against every other.

use std::fmt;

use serde::Serialize;

use super::NamedRules;
use super::evaluation::exactness;
use crate::advisor::Advisor;
use crate::error::Error;
use crate::evaluation::{Duel, round_robin};
use crate::frontend::wording::percent;
use crate::strategy::Strategy;
use crate::words::printable;

/// What `evaluate` prints of three or more strategies.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RoundRobinReport {
    strategies: Vec<Entrant>,
    error_bound: f64,
    exact: bool,
    rules: NamedRules,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Entrant {
    name: String,
    /// Over its duels.
    average: Option<f64>,
    against: Vec<Option<Duel>>,
}

impl RoundRobinReport {
    /// Evaluates strategies, each given with its name.
    ///
    /// # Errors
    /// As for [`round_robin`].
    pub fn new(advisor: &Advisor, named: &[(&str, &dyn Strategy)]) -> Result<Self, Error> {
        let (names, strategies): (Vec<&str>, Vec<&dyn Strategy>) = named.iter().copied().unzip();
        let duels = round_robin(advisor, &strategies)?;
        let all = || duels.iter().flatten().flatten();
        let error_bound = all().map(|duel| duel.error_bound).fold(0.0, f64::max);
        let exact = all().all(|duel| duel.exact);
        let entrant = |(name, against): (&str, Vec<Option<Duel>>)| {
            let wins: Vec<f64> = against.iter().flatten().map(|duel| duel.average).collect();
            let average = (!wins.is_empty()).then(|| wins.iter().sum::<f64>() / wins.len() as f64);
            Entrant {
                name: printable(name),
                average,
                against,
            }
        };
        let strategies = names.into_iter().zip(duels).map(entrant).collect();
        Ok(Self {
            strategies,
            error_bound,
            exact,
            rules: NamedRules(advisor.rules().clone()),
        })
    }
}

impl fmt::Display for RoundRobinReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut ranking: Vec<usize> = (0..self.strategies.len()).collect();
        let average = |place: &usize| self.strategies[*place].average.unwrap_or(0.0);
        ranking.sort_by(|a, b| average(b).total_cmp(&average(a)));
        let width = self
            .strategies
            .iter()
            .map(|entrant| entrant.name.chars().count())
            .max()
            .unwrap_or(0);
        writeln!(
            f,
            "How often each strategy beats each other one, going first in half of the games:\n"
        )?;
        let headings: String = (1..=ranking.len())
            .map(|rank| format!("{:>10}", format!("v {rank}")))
            .collect();
        writeln!(f, "    {:width$}   average{headings}", "")?;
        let mut has_endless_games = false;
        for (&place, rank) in ranking.iter().zip(1..) {
            let Entrant {
                name,
                average,
                against,
            } = &self.strategies[place];
            write!(
                f,
                "{rank:>3} {name:width$}{:>10}",
                average.map_or("-".to_owned(), percent)
            )?;
            for &other in &ranking {
                has_endless_games |= other != place && against[other].is_none();
                let none = if other == place { "-" } else { "endless" };
                write!(
                    f,
                    "{:>10}",
                    against[other].map_or(none.to_owned(), |duel| percent(duel.average))
                )?;
            }
            writeln!(f)?;
        }
        if has_endless_games {
            writeln!(
                f,
                "\nA pair that can never finish a game is endless, and is left out of the averages."
            )?;
        }
        write!(
            f,
            "\nRules: {}\n{}",
            self.rules,
            exactness(self.exact, self.error_bound)
        )
    }
}
