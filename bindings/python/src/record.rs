//! The native part of `Game`: its players and their moves.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pyo3::prelude::*;
use serde_json::Value;
use zombie_dice::frontend::chart::Chart;
use zombie_dice::frontend::report::{ReviewReport, Standings};
use zombie_dice::frontend::text::printable;
use zombie_dice::frontend::{Bots, Entry, MoveEvent, StrategyName, TableFinder, standing};
use zombie_dice::game::{Event, Move};
use zombie_dice::record::{self, Player};

use crate::advisor::BaseAdvisor;
use crate::columns::{Cell, Columns};
use crate::errors::{Failure, Outcome, PlayError};
use crate::function::{Function, Purpose};
use crate::position::Position;
use crate::report::{Report, keys, report};
use crate::rules::Rules;
use crate::simulation::StartKeywords;
use crate::{chart, data, graphs, work};

/// A move as `play --json` prints it, its words, what it led to, and the brains that it banked or rolled off.
type Made<'py> = (Report<'py>, &'static str, Option<u32>);

fn made<'py>(py: Python<'py>, event: &MoveEvent) -> PyResult<Made<'py>> {
    let (outcome, brains) = match event.outcome {
        Event::Continued => ("continued", None),
        Event::Bust => ("bust", None),
        Event::Banked(brains) => ("banked", Some(brains)),
        Event::RolledOff(brains) => ("rolled-off", Some(brains)),
        _ => ("changed", None),
    };
    let words = event
        .words
        .lines()
        .map(str::trim)
        .collect::<Vec<_>>()
        .join(" ");
    Ok(((keys(py, event)?, words), outcome, brains))
}

#[pyclass(module = "zombie_dice._native", eq)]
#[derive(Clone, PartialEq)]
pub struct Record(record::Record);

#[pymethods]
impl Record {
    /// Each player has a name and, if a named strategy plays for them, its name.
    #[new]
    fn new(
        py: Python<'_>,
        rules: &Rules,
        players: Vec<(String, Option<String>)>,
        start: StartKeywords,
    ) -> Outcome<Self> {
        let _keeps_the_graph = graphs::prepared(py, None, &rules.0)?;
        let player = |(name, strategy): (String, Option<String>)| match strategy {
            Some(strategy) => Ok(Player::bot(name, strategy.parse::<StrategyName>()?)),
            None => Ok(Player::new(name)),
        };
        let players = players
            .into_iter()
            .map(player)
            .collect::<Outcome<Vec<_>>>()?;
        Ok(Self(record::Record::starting_at(
            &start.read()?.position(&rules.0, players.len())?,
            players,
        )?))
    }

    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> Outcome<Self> {
        let load = move || {
            record::Record::load(&path).map_err(|fault| Failure::from(fault).at(path.display()))
        };
        work::on_threads(py, None, load).map(Self)
    }

    #[staticmethod]
    fn parse(py: Python<'_>, text: String) -> Outcome<Self> {
        work::on_threads(py, None, move || Ok(Self(record::Record::parse(&text)?)))
    }

    fn to_text(&self) -> Outcome<String> {
        Ok(self.0.to_file_text()?)
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn standing(&self) -> String {
        standing(&self.0)
    }

    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.0.game().rules().clone())
    }

    #[getter]
    fn players(&self) -> Vec<&str> {
        self.0
            .players()
            .iter()
            .map(|player| &*player.name)
            .collect()
    }

    #[getter]
    fn scores(&self) -> &[u32] {
        self.0.game().scores()
    }

    #[getter]
    fn mover(&self) -> Option<usize> {
        self.0.game().mover()
    }

    #[getter]
    fn winners(&self) -> &[usize] {
        self.0.game().winners().unwrap_or_default()
    }

    #[getter]
    fn position(&self) -> Option<Position> {
        self.0.game().position().cloned().map(Position::from)
    }

    #[getter]
    fn cut_short(&self) -> Option<usize> {
        self.0.cut_short()
    }

    #[getter]
    fn seed(&self) -> Option<u64> {
        self.0.seed()
    }

    fn set_seed(&mut self, seed: &Bound<PyAny>) -> PyResult<()> {
        self.0 = self
            .0
            .clone()
            .with_seed(data::whole("seed", seed, 0..=u64::MAX)?);
        Ok(())
    }

    /// Makes the move that a line stands for. It is `None` if that needs dice and there is no seed.
    fn play<'py>(&mut self, py: Python<'py>, line: &str) -> Outcome<Option<Made<'py>>> {
        let step = match self.0.parse_entry(line)? {
            Entry::Action(action) => match self.0.prepare(action) {
                Err(zombie_dice::game::PlayError::OutOfRolls) => return Ok(None),
                step => step?,
            },
            Entry::Roll(roll) => Move::Roll(roll),
            Entry::Move(step) => step,
            _ => {
                return Err(PlayError::new_err(format!("`{}` is no move", printable(line))).into());
            }
        };
        Ok(Some(made(py, &MoveEvent::make(&mut self.0, step)?)?))
    }

    fn undo(&mut self) -> bool {
        self.0.undo().is_some()
    }

    /// Makes every move that needs no person, or on an error none of them. `functions` are by seat.
    #[staticmethod]
    fn advance(
        record: Bound<'_, Self>,
        advisor: &BaseAdvisor,
        functions: BTreeMap<usize, Py<PyAny>>,
    ) -> Outcome<Untold> {
        let py = record.py();
        let before = record.borrow().0.clone();
        let players = before.game().players_present();
        let seat_bots = move |finder: &mut TableFinder, mut record: record::Record| {
            Ok((Bots::named(finder, &mut record)?, record))
        };
        let (mut bots, before) = advisor.with_table(py, players, before, seat_bots)?;

        let after = if functions.is_empty() {
            match work::at_once(|| played_on(&mut bots, before.clone())) {
                Some(after) => after?,
                None => {
                    let before = before.clone();
                    work::on_threads(py, advisor.meter(py), move || played_on(&mut bots, before))?
                }
            }
        } else {
            for (seat, function) in functions {
                bots.seat(seat, Box::new(Function::new(function, Purpose::Playing)))?;
            }
            work::beside_python(py, advisor.meter(py), || {
                played_on(&mut bots, before.clone())
            })?
        };

        let steps = after.moves()[before.moves().len()..].to_vec();
        record.borrow_mut().0 = after;
        Ok(Untold { before, steps })
    }

    /// Each seat's chance, whether that is exact, and the same in words.
    #[staticmethod]
    fn chances(
        record: Bound<'_, Self>,
        advisor: &BaseAdvisor,
    ) -> Outcome<(Vec<f64>, bool, String)> {
        let game = record.borrow().0.game().clone();
        let find = move |finder: &mut TableFinder| {
            Ok(finder
                .ready_to_follow(game.players_present())?
                .chances(&game)?)
        };
        let chances = advisor.work(record.py(), find)?;
        Ok((
            chances.by_seat.clone(),
            chances.is_exact(),
            chances.to_string(),
        ))
    }

    /// The report, a row for each move, and the chart.
    #[staticmethod]
    fn review<'py>(
        record: Bound<'py, Self>,
        advisor: &BaseAdvisor,
        every_decision: bool,
    ) -> Outcome<(Report<'py>, Columns, Report<'py>)> {
        let py = record.py();
        let record = record.borrow().0.clone();
        let review = advisor.work(py, move |finder| Ok(ReviewReport::new(finder, &record)?))?;
        let review = review.with_every_decision(every_decision);
        Ok((
            report(py, &review)?,
            rows(&review),
            chart::drawn(py, &Chart::game(&review))?,
        ))
    }
}

fn played_on(bots: &mut Bots, mut record: record::Record) -> Outcome<record::Record> {
    while let Some(step) = bots.next_move(&record)? {
        record.push(step)?;
    }
    Ok(record)
}

/// Moves that were made. Telling them takes far longer than making them did, so it waits until they are read.
#[pyclass(module = "zombie_dice._native", frozen)]
pub struct Untold {
    before: record::Record,
    steps: Vec<Move>,
}

#[pymethods]
impl Untold {
    fn __len__(&self) -> usize {
        self.steps.len()
    }

    fn tell<'py>(&self, py: Python<'py>) -> Outcome<Vec<Made<'py>>> {
        let mut record = self.before.clone();
        let mut told = Vec::new();
        for step in &self.steps {
            told.push(made(py, &MoveEvent::make(&mut record, step.clone())?)?);
        }
        Ok(told)
    }
}

/// The standings over games, each given with the advisor for its rules.
#[pyfunction]
pub fn standings<'py>(
    py: Python<'py>,
    games: Vec<(Bound<'py, Record>, Bound<'py, BaseAdvisor>)>,
) -> Outcome<Report<'py>> {
    let mut summaries = Vec::new();
    for (record, advisor) in games {
        let record = record.borrow().0.clone();
        let review = advisor
            .get()
            .work(py, move |finder| Ok(ReviewReport::new(finder, &record)?))?;
        summaries.push(review.summary().clone());
    }
    Ok(report(py, &Standings::new(&summaries))?)
}

/// For a game whose players are not named.
#[pyfunction]
pub fn count_players(
    advisor: &BaseAdvisor,
    players: Option<&Bound<PyAny>>,
    scores: Option<&Bound<PyAny>>,
) -> Outcome<usize> {
    match data::scores(scores)? {
        Some(scores) if players.is_none() => Ok(scores.len()),
        _ => Ok(advisor.players(players)?),
    }
}

fn rows(review: &ReviewReport) -> Columns {
    let mut columns = Columns::named(review.columns());
    for row in review.rows_with_names(str::to_owned) {
        columns.push(cells(&serde_json::to_value(row).unwrap_or_default()));
    }
    columns
}

fn cells(value: &Value) -> Vec<Cell<'_>> {
    match value {
        Value::Array(items) => items.iter().flat_map(cells).collect(),
        Value::Number(number) => Vec::from_iter(
            number
                .as_u64()
                .map(Cell::Count)
                .or(number.as_f64().map(Cell::Number)),
        ),
        word => vec![Cell::Word(word.as_str())],
    }
}
