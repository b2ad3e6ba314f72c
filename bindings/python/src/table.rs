//! Solving, and a table's file.

use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;
use zombie_dice::Advisor;
use zombie_dice::frontend::report::{TableCheck, TableReport};
use zombie_dice::frontend::{Host, Notice, TableFinder, TableKey};
use zombie_dice::machine::Machine;
use zombie_dice::table::Solver;

use crate::errors::{Failure, Outcome};
use crate::report::{Report, report};
use crate::rules::Rules;
use crate::{data, work};

/// How many tables `solve` has put in the cache folder, where an advisor may have looked in vain before.
pub static TABLES_CACHED: AtomicU64 = AtomicU64::new(0);

#[pyclass(module = "zombie_dice._native", frozen, eq)]
#[derive(PartialEq)]
pub struct Table(pub zombie_dice::Table);

#[pymethods]
impl Table {
    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> Outcome<Self> {
        let load = move || {
            zombie_dice::Table::load(&path).map_err(|fault| Failure::from(fault).at(path.display()))
        };
        work::on_threads(py, None, load).map(Self)
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, bytes: PyBackedBytes) -> Outcome<Self> {
        work::on_threads(py, None, move || {
            Ok(Self(zombie_dice::Table::from_bytes(&bytes)?))
        })
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> Outcome<()> {
        let table = self.0.clone();
        work::on_threads(py, None, move || Ok(table.save(path)?))
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> Outcome<Bound<'py, PyBytes>> {
        let table = self.0.clone();
        Ok(PyBytes::new(
            py,
            &work::on_threads(py, None, move || Ok(table.to_bytes()))?,
        ))
    }

    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.0.rules().clone())
    }

    #[getter]
    fn players(&self) -> usize {
        self.0.players()
    }

    #[getter]
    fn chances(&self) -> &[f64] {
        self.0.start_chances()
    }

    #[getter]
    fn error_bound(&self) -> f64 {
        self.0.error_bound()
    }

    #[getter]
    fn exact(&self) -> bool {
        self.0.is_exact()
    }

    fn info<'py>(&self, py: Python<'py>) -> Outcome<Report<'py>> {
        let table = self.0.clone();
        Ok(report(
            py,
            &work::on_threads(py, None, move || Ok(TableReport::new(&table)))?,
        )?)
    }

    fn verify<'py>(&self, make_meter: &Bound<'py, PyAny>) -> Outcome<Report<'py>> {
        let py = make_meter.py();
        let table = self.0.clone();
        let check = move || Ok(TableCheck::new(&table, table.verify_with(work::report)?));
        Ok(report(py, &work::on_threads(py, Some(make_meter), check)?)?)
    }
}

/// A solver that may use this machine's memory.
fn solver(rules: &zombie_dice::Rules, players: usize) -> Outcome<Solver> {
    let advisor = Advisor::new(rules.clone()).with_progress(work::report);
    let finder = TableFinder::new(advisor, Machine::new(work::notify));
    finder.check_memory()?;
    finder.advisor().prepare()?;
    Ok(finder.solver(players)?)
}

fn key(rules: &Rules, players: Option<&Bound<PyAny>>) -> PyResult<TableKey> {
    Ok(TableKey::new(
        &rules.0,
        data::player_number("players", players, 2)?.unwrap_or(rules.0.fewest_players()),
    ))
}

#[pyfunction]
pub fn solve(
    rules: &Rules,
    players: Option<&Bound<PyAny>>,
    cache: bool,
    make_meter: &Bound<PyAny>,
) -> Outcome<Table> {
    let key = key(rules, players)?;
    work::on_threads(make_meter.py(), Some(make_meter), move || {
        let solver = solver(&key.rules, key.players)?;
        let machine = Machine::new(work::notify);
        machine.notify(&Notice::Solving(key.clone().into(), solver.check_cost()?));
        let table = solver.solve_with(work::report)?;
        if cache {
            machine.keep_table(&key, &table);
            TABLES_CACHED.fetch_add(1, Relaxed);
        }
        Ok(Table(table))
    })
}

#[pyfunction]
pub fn solve_cost<'py>(
    py: Python<'py>,
    rules: &Rules,
    players: Option<&Bound<PyAny>>,
) -> Outcome<Report<'py>> {
    let key = key(rules, players)?;
    Ok(report(
        py,
        &work::on_threads(
            py,
            None,
            move || Ok(solver(&key.rules, key.players)?.cost()),
        )?,
    )?)
}
