//! Strategies as a caller gives them: by name, or as functions.

use std::sync::Arc;

use pyo3::prelude::*;
use zombie_dice::frontend::{StrategyName, TableFinder};
use zombie_dice::strategy::{self, Choice};

use crate::advisor::BaseAdvisor;
use crate::errors::Outcome;
use crate::facts::Fact;
use crate::function::{Function, Purpose};
use crate::position::Position;
use crate::{data, report, work};

pub type Shared = Arc<dyn strategy::Strategy + Send>;

/// What to call a strategy, and the strategy.
pub type Entry = (String, Source);

#[derive(FromPyObject)]
pub enum Source {
    Name(String),
    Function(Py<PyAny>),
}

#[derive(Clone)]
enum Entrant {
    Named(String),
    Function(Arc<Function>),
}

pub struct LineUp {
    pub names: Vec<String>,
    /// For each name.
    entrants: Vec<Entrant>,
}

impl LineUp {
    pub fn new(entries: Vec<Entry>, purpose: Purpose) -> Self {
        let each = |(name, source): Entry| match source {
            Source::Name(strategy) => (name, Entrant::Named(strategy)),
            Source::Function(function) => (
                name,
                Entrant::Function(Function::new(function, purpose).into()),
            ),
        };
        let (names, entrants) = entries.into_iter().map(each).unzip();
        Self { names, entrants }
    }

    fn functions(&self) -> impl Iterator<Item = &Function> {
        self.entrants.iter().filter_map(|entrant| match entrant {
            Entrant::Function(function) => Some(&**function),
            Entrant::Named(_) => None,
        })
    }

    pub fn has_functions(&self) -> bool {
        self.functions().next().is_some()
    }

    /// Builds the strategies for so many players, and does `job` with them: on every core if it can, and beside
    /// Python if any is a function.
    pub fn run<T: Send + 'static>(
        &self,
        advisor: &Bound<BaseAdvisor>,
        players: usize,
        job: impl Fn(&mut TableFinder, &[Shared]) -> Outcome<T> + Send + 'static,
    ) -> Outcome<T> {
        let py = advisor.py();
        let advisor = advisor.get();
        let entrants = self.entrants.clone();
        let build = move |finder: &mut TableFinder| {
            let each = entrants.into_iter().map(|entrant| match entrant {
                Entrant::Function(function) => Ok(function as Shared),
                Entrant::Named(name) => built(&name, finder, players),
            });
            each.collect::<Outcome<Vec<Shared>>>()
        };
        if !self.has_functions() {
            return advisor.work(py, move |finder| {
                build(finder).and_then(|strategies| job(finder, &strategies))
            });
        }
        let (strategies, mut finder) =
            advisor.work(py, |finder| Ok((build(finder)?, finder.clone())))?;
        work::beside_python(py, advisor.meter(py), || {
            loop {
                let outcome = job(&mut finder, &strategies);
                if self
                    .functions()
                    .filter(|function| function.take_surprise())
                    .count()
                    == 0
                {
                    let found = outcome?;
                    self.functions().try_for_each(Function::ask_again)?;
                    return Ok(found);
                }
            }
        })
    }
}

fn built(name: &str, finder: &mut TableFinder, players: usize) -> Outcome<Shared> {
    Ok(name.parse::<StrategyName>()?.build(finder, players)?.into())
}

/// The name with the card of each file in it, so that it means the same from any folder.
#[pyfunction]
pub fn portable_name(name: &str) -> Outcome<String> {
    Ok(name.parse::<StrategyName>()?.to_string())
}

/// A named strategy, built for one number of players.
#[pyclass(module = "zombie_dice._native", frozen)]
pub struct Strategy(pub Shared);

#[pymethods]
impl Strategy {
    #[new]
    fn new(advisor: &BaseAdvisor, name: String, players: &Bound<PyAny>) -> Outcome<Self> {
        let count = data::player_number("players", Some(players), 2)?.unwrap_or_default();
        advisor
            .work(players.py(), move |finder| built(&name, finder, count))
            .map(Self)
    }

    /// The chance of each action that it may take.
    fn choose<'py>(
        &self,
        advisor: &Bound<'py, BaseAdvisor>,
        position: &Position,
    ) -> Outcome<Bound<'py, PyAny>> {
        let py = advisor.py();
        let strategy = self.0.clone();
        let seen = if strategy.looks_at_scores() {
            position.whole()
        } else {
            position.look_at(Fact::AllTheDice)
        };
        let rolls = (strategy.rolls_counted() > 0)
            .then(|| position.rolls())
            .flatten();
        let seen = rolls
            .into_iter()
            .fold(seen.clone(), zombie_dice::Position::with_rolls_made);
        let choose = move || Ok(Choice::of(&strategy, &seen)?);
        let choice = work::at_once(&choose)
            .unwrap_or_else(|| work::on_threads(py, advisor.get().meter(py), choose));
        Ok(report::keys(py, &choice?)?)
    }
}
