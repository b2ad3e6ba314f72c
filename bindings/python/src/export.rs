//! The solution as columns.

use pyo3::prelude::*;
use zombie_dice::Action;
use zombie_dice::advisor::AdviceError;
use zombie_dice::frontend::{self, Selection, Sheet};

use crate::advisor::BaseAdvisor;
use crate::columns::{Cell, Columns};
use crate::errors::Outcome;
use crate::{data, work};

type Argument<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// The policy, or else the values.
#[pyfunction]
pub fn export(
    advisor: &Bound<BaseAdvisor>,
    is_policy: bool,
    scores: Argument,
    turn: Argument,
    first: Argument,
    players: Argument,
    max_brains: Argument,
) -> Outcome<Columns> {
    let selection = match data::scores(scores)? {
        Some(scores) => Selection::at(scores),
        None => Selection::open_play(advisor.get().players(players)?),
    };
    let most = zombie_dice::limits::LEAD.into();
    let max_brains = max_brains
        .map(|brains| data::whole("max_brains", brains, 0..=most))
        .transpose()?;
    let selection = data::player_number("turn", turn, 1)?
        .into_iter()
        .fold(selection, Selection::with_turn);
    let first = data::player_number("first", first, 1)?.map(|first| first - 1);
    let selection = first.into_iter().fold(selection, Selection::with_first);
    let selection = max_brains
        .map(|brains| brains as u32)
        .into_iter()
        .fold(selection, Selection::with_max_brains);
    advisor.get().work(advisor.py(), move |finder| {
        let advisor = finder.ready_to_list(&selection)?;
        if is_policy {
            gather(
                advisor.policy(&selection)?,
                advisor.count_policy(&selection)?,
                || Sheet::for_policy(advisor, &selection),
                Sheet::set_policy,
            )
        } else {
            gather(
                advisor.values(&selection)?,
                advisor.count_values(&selection)?,
                || Sheet::for_values(advisor, &selection),
                Sheet::set_values,
            )
        }
    })
}

fn gather<Row>(
    rows: impl Iterator<Item = Result<Row, AdviceError>>,
    count: u64,
    sheet_for_all: impl Fn() -> Result<Sheet, AdviceError>,
    lay_out: fn(&mut Sheet, &Row),
) -> Outcome<Columns> {
    let mut sheet = Sheet::default();
    let mut columns = Columns::default();
    let mut place_of_best = None;
    for (number, row) in rows.enumerate() {
        work::follow_rows(number, count as usize)?;
        let row = row?;
        lay_out(&mut sheet, &row);
        if number == 0 {
            // Too many rows are refused first, since `sheet_for_all` looks at every turn.
            let remedy = "choose fewer with `scores`, `turn` or `max_brains`";
            Columns::named(sheet.columns()).check_room(count, remedy)?;
            sheet = sheet_for_all()?;
            lay_out(&mut sheet, &row);
            columns = Columns::named(sheet.columns());
            place_of_best = sheet.columns().iter().position(|name| name == "best");
        }
        columns.push(
            sheet
                .cells()
                .iter()
                .enumerate()
                .map(|(place, cell)| match *cell {
                    frontend::Cell::Count(action) if Some(place) == place_of_best => {
                        Cell::Word(Some(Action::ALL[action as usize].name()))
                    }
                    frontend::Cell::Count(count) => Cell::Count(count.into()),
                    frontend::Cell::Chance(Some(chance)) => Cell::Number(chance),
                    _ => Cell::Number(f64::NAN),
                }),
        );
    }
    Ok(columns)
}

#[pyfunction]
pub fn compact_policy(advisor: &Bound<BaseAdvisor>) -> Outcome<Vec<u8>> {
    advisor
        .get()
        .work(advisor.py(), |finder| Ok(finder.compact_policy(2)?))
}
