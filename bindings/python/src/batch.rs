//! Many positions in one call.

use std::ops::Range;
use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use rayon::prelude::*;
use zombie_dice::frontend::{PositionColumns, TableFinder};
use zombie_dice::game::Question;
use zombie_dice::{Action, Advisor, Position};

use crate::advisor::{BaseAdvisor, should_roll};
use crate::columns::{Cell, Columns};
use crate::errors::{Failure, Outcome, PositionError};
use crate::given::Given;
use crate::shutdown::{self, LongCall};
use crate::work;

/// The positions that are held and sorted at one time, and those in one thread's share.
const BLOCK: usize = 1 << 16;
const SHARE: usize = 1 << 11;

/// Positions that have been copied out of Python, but not yet checked.
#[pyclass(module = "zombie_dice._native", frozen)]
pub struct Batch(Arc<Source>);

enum Source {
    Each(Vec<Given>),
    Columns(Box<PositionColumns>, Vec<Vec<u32>>),
}

#[pymethods]
impl Batch {
    #[staticmethod]
    fn of_each(advisor: &BaseAdvisor, positions: &Bound<PyAny>) -> Outcome<Self> {
        let rules = advisor.reader.rules();
        Self::gather(
            positions.py(),
            positions
                .try_iter()?
                .map(|position| Given::new(rules, &position?)),
        )
    }

    /// `column` gives the column at a place among the names: as an array of `uint32` if it can be one.
    #[staticmethod]
    fn of_columns(
        advisor: &BaseAdvisor,
        names: Vec<String>,
        column: &Bound<PyAny>,
    ) -> Outcome<Self> {
        let rules = advisor.reader.rules();
        let _call = LongCall::begin()?;
        let layout = PositionColumns::new(rules, &names)?;
        let columns = layout
            .wanted()
            .map(|place| column.call1((place,)))
            .collect::<PyResult<Vec<_>>>()?;
        let lengths = columns
            .iter()
            .map(|column| column.len())
            .collect::<PyResult<Vec<_>>>()?;
        if lengths.iter().any(|&length| length != lengths[0]) {
            return Err(PositionError::new_err("the columns differ in length").into());
        }
        if let Some(numbers) = columns.iter().map(copy_of_numbers).collect() {
            return Ok(Self(Source::Columns(layout.into(), numbers).into()));
        }
        let rows = (0..lengths[0]).map(|row| {
            let cells = columns
                .iter()
                .map(|column| column.get_item(row))
                .collect::<PyResult<_>>()?;
            Given::of_cells(rules, &layout, cells)
        });
        Self::gather(column.py(), rows)
    }
}

impl Batch {
    fn gather(py: Python<'_>, positions: impl Iterator<Item = Outcome<Given>>) -> Outcome<Self> {
        let _call = LongCall::begin()?;
        let mut given = Vec::new();
        for (index, position) in positions.enumerate() {
            shutdown::check()?;
            if index % SHARE == 0 {
                py.detach(|| ());
                py.check_signals()?;
            }
            given.push(position.map_err(|fault| blame(py, index, fault.into()))?);
        }
        Ok(Self(Source::Each(given).into()))
    }
}

/// An exception of the caller's own, as from a generator, stays as it is.
fn blame(py: Python<'_>, index: usize, fault: PyErr) -> PyErr {
    if !fault.is_instance_of::<PositionError>(py) {
        return fault;
    }
    PositionError::new_err(format!("at index {index}: {}", fault.value(py)))
}

fn copy_of_numbers(column: &Bound<PyAny>) -> Option<Vec<u32>> {
    Some(
        column
            .cast::<PyArray1<u32>>()
            .ok()?
            .try_readonly()
            .ok()?
            .as_array()
            .to_vec(),
    )
}

fn at_index(index: usize) -> impl Fn(Failure) -> Failure {
    move |failure| failure.at(format_args!("at index {index}"))
}

impl Source {
    fn len(&self) -> usize {
        match self {
            Self::Each(given) => given.len(),
            Self::Columns(_, columns) => columns.first().map_or(0, Vec::len),
        }
    }

    fn read(&self, advisor: &Advisor, rows: Range<usize>) -> Outcome<Vec<Question>> {
        match self {
            Self::Each(given) => rows
                .map(|row| given[row].question(advisor).map_err(at_index(row)))
                .collect(),
            Self::Columns(layout, columns) => {
                let read =
                    |row| Ok(layout.question(advisor, columns.iter().map(|column| column[row]))?);
                rows.map(|row| read(row).map_err(at_index(row))).collect()
            }
        }
    }

    /// Gives `keep` the answers in their order.
    fn answer<A: Send>(
        &self,
        finder: &mut TableFinder,
        answer: impl Fn(&mut TableFinder, &Question) -> Outcome<A> + Sync,
        mut keep: impl FnMut(Vec<A>),
    ) -> Outcome<()> {
        for start in (0..self.len()).step_by(BLOCK) {
            let rows = start..self.len().min(start + BLOCK);
            let read = |first: usize| {
                work::follow_rows(start, self.len())?;
                self.read(finder.advisor(), first..rows.end.min(first + SHARE))
            };
            // Collecting them all first makes the fault that is reported the earliest.
            let shares: Vec<_> = rows
                .clone()
                .into_par_iter()
                .step_by(SHARE)
                .map(read)
                .collect();
            let shares = shares.into_iter().collect::<Outcome<Vec<_>>>()?;
            let questions: Vec<&Question> = shares.iter().flatten().collect();
            let positions: Vec<&Position> =
                questions.iter().map(|question| question.first()).collect();
            finder.ready_for_batch(&positions)?;
            keep(finder.answer_by_turn(
                &positions,
                |finder, place| answer(finder, questions[place]).map_err(at_index(start + place)),
                |begun| work::follow_rows(start + begun, self.len()),
            )?);
        }
        Ok(())
    }
}

#[pyfunction]
pub fn should_roll_many<'py>(
    advisor: &Bound<'py, BaseAdvisor>,
    batch: &Batch,
) -> Outcome<Bound<'py, PyArray1<bool>>> {
    let py = advisor.py();
    let source = batch.0.clone();
    py.import("numpy")?;
    let answers = advisor.get().work(py, move |finder| {
        let mut all = Vec::with_capacity(source.len());
        source.answer(finder, should_roll, |answers| all.extend(answers))?;
        Ok(all)
    })?;
    Ok(answers.into_pyarray(py))
}

/// Both lists are by action, with NaN for one that is not legal.
struct Advised {
    best: u8,
    is_exact: bool,
    wins: [f64; 3],
    busts: [f64; 3],
}

fn advise(finder: &mut TableFinder, question: &Question) -> Outcome<Advised> {
    let advisor = finder.ready_at(question.first())?;
    let by_action = |chance: &dyn Fn(Action) -> Option<f64>| {
        std::array::from_fn(|action| chance(Action::ALL[action]).unwrap_or(f64::NAN))
    };
    let (best, accuracy, wins, busts) = if let Some(position) = question.position() {
        let row = advisor.policy_row(position.clone())?;
        (
            row.best,
            row.accuracy,
            by_action(&|action| row.win(action)),
            by_action(&|action| position.bust_chance(action)),
        )
    } else {
        let advice = advisor.blend(question)?.advice;
        (
            advice.best(),
            advice.accuracy(),
            by_action(&|action| advice.win(action)),
            by_action(&|action| advice.bust(action)),
        )
    };
    Ok(Advised {
        best: best as u8,
        is_exact: accuracy.is_exact(),
        wins,
        busts,
    })
}

#[pyfunction]
pub fn advise_many(advisor: &Bound<BaseAdvisor>, batch: &Batch) -> Outcome<Columns> {
    let source = batch.0.clone();
    advisor.get().work(advisor.py(), move |finder| {
        let actions = &Action::ALL[..if finder.rules().has_bus() { 3 } else { 2 }];
        let wins = actions.iter().map(|action| format!("win_{action}"));
        let busts = actions[1..].iter().map(|action| format!("bust_{action}"));
        let mut columns = Columns::named(
            ["best".into()]
                .into_iter()
                .chain(wins)
                .chain(busts)
                .chain(["exact".into()]),
        );
        source.answer(finder, advise, |answers| {
            for Advised {
                best,
                is_exact,
                wins,
                busts,
            } in answers
            {
                let chances = wins[..actions.len()]
                    .iter()
                    .chain(&busts[1..actions.len()])
                    .copied()
                    .map(Cell::Number);
                let best = Cell::Word(Some(Action::ALL[usize::from(best)].name()));
                columns.push(
                    [best]
                        .into_iter()
                        .chain(chances)
                        .chain([Cell::Flag(is_exact)]),
                );
            }
        })?;
        Ok(columns)
    })
}
