//! Exact figures for strategies, and for the seats.

use pyo3::prelude::*;
use zombie_dice::evaluation;
use zombie_dice::frontend::report::{
    DuelReport, FairnessReport, QuickReport, RoundRobinReport, StrategyReport,
};
use zombie_dice::strategy::Strategy;

use crate::advisor::BaseAdvisor;
use crate::errors::Outcome;
use crate::function::Purpose;
use crate::report::{Report, report};
use crate::strategy::{Entry, LineUp};

/// The report on one strategy, on a duel of two, or on a round robin of more.
#[pyfunction]
pub fn evaluate<'py>(
    advisor: &Bound<'py, BaseAdvisor>,
    entries: Vec<Entry>,
    quick: bool,
) -> Outcome<Report<'py>> {
    let py = advisor.py();
    let line_up = LineUp::new(entries, Purpose::Evaluating);
    let names = line_up.names.clone();
    let players = advisor.get().players(None)?;
    let found = match names.len() {
        1 if quick => report(
            py,
            &line_up.run(advisor, players, move |finder, strategies| {
                Ok(QuickReport::new(
                    finder.advisor(),
                    &names[0],
                    &strategies[0],
                )?)
            })?,
        ),
        1 => {
            // The report would find it too, but on one thread if the strategy is a function.
            advisor.get().work(py, |finder| Ok(finder.table(2)?))?;
            report(
                py,
                &line_up.run(advisor, players, move |finder, strategies| {
                    Ok(StrategyReport::new(finder, &names[0], &strategies[0])?)
                })?,
            )
        }
        2 => report(
            py,
            &line_up.run(advisor, players, move |finder, strategies| {
                let duel = evaluation::evaluate(finder.advisor(), &strategies[0], &strategies[1])?;
                Ok(DuelReport::new(
                    duel,
                    [&names[0], &names[1]],
                    finder.rules(),
                ))
            })?,
        ),
        _ => report(
            py,
            &line_up.run(advisor, players, move |finder, strategies| {
                let named = names
                    .iter()
                    .zip(strategies)
                    .map(|(name, strategy)| (&**name, strategy as &dyn Strategy));
                Ok(RoundRobinReport::new(
                    finder.advisor(),
                    &named.collect::<Vec<_>>(),
                )?)
            })?,
        ),
    };
    Ok(found?)
}

#[pyfunction]
pub fn fairness<'py>(
    advisor: &Bound<'py, BaseAdvisor>,
    players: Option<&Bound<PyAny>>,
) -> Outcome<Report<'py>> {
    let py = advisor.py();
    let players = advisor.get().players(players)?;
    Ok(report(
        py,
        &advisor
            .get()
            .work(py, move |finder| Ok(FairnessReport::new(finder, players)?))?,
    )?)
}
