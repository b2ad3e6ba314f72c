//! Rows gathered column by column, so that each column becomes a NumPy array without a copy.

use std::collections::HashMap;

use indexmap::IndexSet;
use numpy::IntoPyArray;
use pyo3::prelude::*;
use zombie_dice::Action;
use zombie_dice::game::MoveKind;
use zombie_dice::machine::usable_memory;

use crate::errors::TooLargeError;

/// Asking how much memory is free takes longer than making fewer bytes of rows does.
const SURE_TO_FIT: u64 = 32 << 20;

pub enum Cell<'a> {
    Count(u64),
    Number(f64),
    Flag(bool),
    Word(Option<&'a str>),
}

enum Column {
    Counts(Vec<i32>),
    Numbers(Vec<f64>),
    Flags(Vec<bool>),
    /// Each is a place among the words, or -1 for none.
    Words(Vec<i32>, IndexSet<String>),
}

/// Its first row gives each column its kind.
#[derive(Default)]
pub struct Columns {
    names: Vec<String>,
    columns: Vec<Column>,
}

impl Columns {
    pub fn named(names: impl IntoIterator<Item: ToString>) -> Self {
        Self {
            names: names.into_iter().map(|name| name.to_string()).collect(),
            columns: Vec::new(),
        }
    }

    /// Running out of memory would end the interpreter, so rows that would not fit are refused beforehand.
    pub fn check_room(&self, more_rows: u64, remedy: &str) -> PyResult<()> {
        let bytes = more_rows.saturating_mul(8 * self.names.len() as u64);
        let fits = bytes < SURE_TO_FIT || usable_memory().is_none_or(|usable| bytes < usable);
        if fits && i32::try_from(more_rows).is_ok() {
            return Ok(());
        }
        Err(TooLargeError::new_err(format!(
            "{more_rows} rows would not fit in memory; {remedy}"
        )))
    }

    #[inline]
    pub fn push<'a>(&mut self, row: impl IntoIterator<Item = Cell<'a>>) {
        row.into_iter().enumerate().for_each(|(place, cell)| {
            if place == self.columns.len() {
                self.columns.push(Column::like(&cell));
            }
            self.columns[place].push(cell);
        });
    }
}

impl Column {
    fn like(cell: &Cell) -> Self {
        match cell {
            Cell::Count(_) => Self::Counts(Vec::new()),
            Cell::Number(_) => Self::Numbers(Vec::new()),
            Cell::Flag(_) => Self::Flags(Vec::new()),
            Cell::Word(_) => Self::Words(Vec::new(), IndexSet::new()),
        }
    }

    #[inline]
    fn push(&mut self, cell: Cell) {
        match (self, cell) {
            (Self::Counts(counts), Cell::Count(count)) => {
                counts.push(count.try_into().unwrap_or(i32::MAX))
            }
            (Self::Numbers(numbers), Cell::Number(number)) => numbers.push(number),
            (Self::Flags(flags), Cell::Flag(flag)) => flags.push(flag),
            (Self::Words(codes, words), Cell::Word(word)) => {
                let place = |word| {
                    words
                        .get_index_of(word)
                        .unwrap_or_else(|| words.insert_full(String::from(word)).0)
                };
                codes.push(word.map(place).map_or(-1, |place| place as i32));
            }
            _ => unreachable!("every row is laid out by the code that laid out the first"),
        }
    }
}

/// Every word that a column could hold, for each column whose words come from a fixed list.
#[pyfunction]
pub fn categories() -> HashMap<&'static str, Vec<&'static str>> {
    let actions: Vec<_> = Action::ALL.iter().map(|action| action.name()).collect();
    let kinds = MoveKind::ALL.iter().map(|kind| kind.name()).collect();
    HashMap::from([
        ("action", actions.clone()),
        ("best", actions),
        ("kind", kinds),
    ])
}

/// A list of each column's name, its array and, for one of words, the words that its numbers stand for.
impl<'py> IntoPyObject<'py> for Columns {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        // The `numpy` crate panics if its own import fails.
        py.import("numpy")?;
        let columns = self
            .columns
            .into_iter()
            .chain(std::iter::repeat_with(|| Column::Numbers(Vec::new())));
        let entry = |(name, column): (String, Column)| match column {
            Column::Counts(counts) => (name, counts.into_pyarray(py).into_any(), None),
            Column::Numbers(numbers) => (name, numbers.into_pyarray(py).into_any(), None),
            Column::Flags(flags) => (name, flags.into_pyarray(py).into_any(), None),
            Column::Words(codes, words) => (
                name,
                codes.into_pyarray(py).into_any(),
                Some(Vec::from_iter(words)),
            ),
        };
        self.names
            .into_iter()
            .zip(columns)
            .map(entry)
            .collect::<Vec<_>>()
            .into_pyobject(py)
    }
}
