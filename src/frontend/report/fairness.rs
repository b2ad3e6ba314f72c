//! How fair a game is, and how long.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::NamedRules;
use super::simulation::sampled_length;
use crate::advisor::Accuracy;
use crate::error::Error;
use crate::frontend::TableFinder;
use crate::frontend::wording::{self, percent};
use crate::simulation::{SampledMean, Simulation};
use crate::strategy::{Builtin, Strategy};

/// Without a table, the length is that of games in which everyone plays this. It is quick for any number of them.
const STAND_IN: Builtin = Builtin::ShortSheet;
/// The simulated games, times the players of each.
const SIMULATED_SEATS: u64 = 100_000;

/// What `fairness` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FairnessReport {
    players: usize,
    chances: Vec<f64>,
    head_starts: Vec<u32>,
    chances_with_head_starts: Vec<f64>,
    /// `None` if no simulated game was finished.
    expected_turns: Option<f64>,
    simulated_turns: Option<SampledMean>,
    exact: bool,
    error_bound: Option<f64>,
    rules: NamedRules,
    #[serde(skip)]
    accuracy: Accuracy,
}

impl FairnessReport {
    /// Works it out for so many players, with the best table to hand.
    ///
    /// # Errors
    /// As for [`TableFinder::ready_for`] and [`Advisor::fairness`](crate::Advisor::fairness).
    pub fn new(finder: &mut TableFinder, players: usize) -> Result<Self, Error> {
        let advisor = finder.ready_for(players)?.clone();
        let fairness = advisor.fairness(players)?;
        let accuracy = fairness.accuracy;
        let (expected_turns, simulated_turns) = match advisor.table(players) {
            Some(table) => (
                Some(table.expected_turns_with(finder.progress_until(None))?),
                None,
            ),
            None => {
                let stand_in: Arc<dyn Strategy + Send> = STAND_IN.build(&advisor, players)?.into();
                let games = Simulation::owning(advisor.rules().clone(), vec![stand_in; players]);
                let games = games.with_games(SIMULATED_SEATS / players as u64);
                let turns = games
                    .with_progress(finder.progress_until(None))
                    .run()?
                    .turns;
                (turns.map(|turns| turns.mean), turns)
            }
        };
        Ok(Self {
            players,
            chances: fairness.chances,
            head_starts: fairness.head_starts,
            chances_with_head_starts: fairness.chances_with_head_starts,
            expected_turns,
            simulated_turns,
            exact: accuracy.is_exact(),
            error_bound: accuracy.error_bound(),
            rules: NamedRules(advisor.rules().clone()),
            accuracy,
        })
    }
}

impl fmt::Display for FairnessReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "  seat     wins   head start   then wins")?;
        for (place, brains) in self.head_starts.iter().enumerate() {
            let seat = place + 1;
            let before = percent(self.chances[place]);
            let after = percent(self.chances_with_head_starts[place]);
            writeln!(f, "  {seat:>4} {before:>8} {brains:>12} {after:>11}")?;
        }
        let meaning = match self.head_starts.iter().max() {
            Some(0) => "No head start makes the game more even.",
            _ => "The head starts are the brains to start with that make the game most even.",
        };
        writeln!(f, "\nSeat 1 begins. {meaning}")?;

        if let Some(turns) = &self.simulated_turns {
            let length = sampled_length(turns, self.players);
            let games = format!("simulated games of {STAND_IN}");
            writeln!(f, "In {games} with none, a game takes {length}.")?;
        } else if let Some(turns) = self.expected_turns {
            let each = turns / self.players as f64;
            let length = format!("{turns:.4} turns on average, which is {each:.1}");
            writeln!(f, "With none, a game takes {length} for each player.")?;
        }
        let accuracy = wording::accuracy(self.accuracy, self.players);
        write!(f, "Rules: {}\n{accuracy}", self.rules)
    }
}
