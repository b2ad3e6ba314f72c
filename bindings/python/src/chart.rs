//! Charts and cards.

use std::path::PathBuf;

use pyo3::prelude::*;
use zombie_dice::frontend::StrategyName;
use zombie_dice::frontend::chart::{Chart, Seating};
use zombie_dice::frontend::report::CardReport;

use crate::advisor::BaseAdvisor;
use crate::errors::Outcome;
use crate::report::{Report, keys, report};
use crate::rules::Rules;
use crate::{data, work};

/// A chart's words and data, and its SVG.
pub fn drawn<'py>(py: Python<'py>, chart: &Chart) -> Outcome<Report<'py>> {
    Ok((keys(py, chart)?, chart.to_svg()?))
}

/// The keywords `turn`, `first` and `others`.
#[derive(FromPyObject)]
pub struct SeatingKeywords<'py>(
    Option<Bound<'py, PyAny>>,
    Option<Bound<'py, PyAny>>,
    Option<Bound<'py, PyAny>>,
);

impl SeatingKeywords<'_> {
    fn read(&self) -> Outcome<Seating> {
        let Self(turn, first, others) = self;
        let others = data::scores(others.as_ref())?.unwrap_or_default();
        let seating = Seating::new(data::player_number("turn", turn.as_ref(), 1)?, others);
        let first = data::player_number("first", first.as_ref(), 1)?.map(|first| first - 1);
        Ok(first.into_iter().fold(seating, Seating::with_first))
    }
}

#[pyfunction]
pub fn boundary_chart<'py>(
    advisor: &Bound<'py, BaseAdvisor>,
    seating: SeatingKeywords,
    dice: String,
) -> Outcome<Report<'py>> {
    let py = advisor.py();
    let seating = seating.read()?;
    drawn(
        py,
        &advisor.get().work(py, move |finder| {
            Ok(Chart::boundary(finder, &seating, &dice)?)
        })?,
    )
}

#[pyfunction]
pub fn stop_at_chart<'py>(
    advisor: &Bound<'py, BaseAdvisor>,
    seating: SeatingKeywords,
    dice: String,
) -> Outcome<Report<'py>> {
    let seating = seating.read()?;
    let chart = advisor.get().work(advisor.py(), move |finder| {
        Ok(Chart::stop_at(finder, &seating, &dice)?)
    })?;
    drawn(advisor.py(), &chart)
}

#[pyfunction]
pub fn heatmap_chart<'py>(
    advisor: &Bound<'py, BaseAdvisor>,
    seating: SeatingKeywords,
) -> Outcome<Report<'py>> {
    let py = advisor.py();
    let seating = seating.read()?;
    drawn(
        py,
        &advisor
            .get()
            .work(py, move |finder| Ok(Chart::heatmap(finder, &seating)?))?,
    )
}

/// A strategy's card in words, and as a chart.
#[pyfunction]
pub fn card<'py>(
    py: Python<'py>,
    name: &str,
    rules: &Rules,
    players: Option<&Bound<PyAny>>,
) -> Outcome<(Report<'py>, Report<'py>)> {
    let players = data::player_number("players", players, 2)?.unwrap_or(rules.0.fewest_players());
    let card = name.parse::<StrategyName>()?.card(&rules.0)?;
    let words = report(py, &CardReport::for_players(&card, &rules.0, players))?;
    Ok((
        words,
        drawn(py, &Chart::card_for_players(&card, &rules.0, players))?,
    ))
}

/// The old file stays whole unless the new one is complete.
#[pyfunction]
pub fn save_text(py: Python<'_>, path: PathBuf, text: String) -> Outcome<()> {
    work::on_threads(py, None, move || {
        Ok(zombie_dice::files::replace(&path, text.as_bytes())?)
    })
}
