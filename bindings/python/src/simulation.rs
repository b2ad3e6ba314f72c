//! Simulated games, and their rows.

use std::ops::ControlFlow;

use pyo3::prelude::*;
use zombie_dice::frontend::report::{GamesReport, SoloReport};
use zombie_dice::frontend::{Start, simulate_solo_turns};
use zombie_dice::simulation::{GameResult, Simulation, TurnResult};

use crate::advisor::BaseAdvisor;
use crate::columns::{Cell, Columns};
use crate::errors::Outcome;
use crate::function::Purpose;
use crate::report::{Report, report};
use crate::strategy::{Entry, LineUp};
use crate::{data, work};

const KEEP_NO_GAMES: &str = "play fewer games, or pass `keep_games=False`";
const KEEP_NO_TURNS: &str = "play fewer games, or leave out `keep_turns`";
/// The turns of a game are not known beforehand, so there must be room for this many more at each step.
const TURNS_A_CHECK: usize = 1 << 22;

/// The keywords that say where a game starts.
#[derive(FromPyObject)]
pub struct StartKeywords<'py>(
    Option<Bound<'py, PyAny>>,
    Option<Bound<'py, PyAny>>,
    Option<Bound<'py, PyAny>>,
);

impl StartKeywords<'_> {
    pub fn read(&self) -> Outcome<Start> {
        let Self(scores, turn, first) = self;
        let seat = |name, number: &Option<_>| {
            Ok::<_, PyErr>(data::player_number(name, number.as_ref(), 1)?.map(|number| number - 1))
        };
        Ok(Start::new(
            data::scores(scores.as_ref())?,
            seat("turn", turn)?,
            seat("first", first)?,
        ))
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Plan<'py> {
    games: Bound<'py, PyAny>,
    seed: Bound<'py, PyAny>,
    keep_games: bool,
}

impl Plan<'_> {
    fn games_and_seed(&self) -> PyResult<(u64, u64)> {
        Ok((
            data::whole("games", &self.games, 1..=u64::MAX)?,
            data::whole("seed", &self.seed, 0..=u64::MAX)?,
        ))
    }
}

/// The report, a row for each game, and a row for each turn. Rows that are not kept have no columns.
#[pyfunction]
pub fn simulate<'py>(
    advisor: &Bound<'py, BaseAdvisor>,
    entries: Vec<Entry>,
    players: Option<&Bound<PyAny>>,
    start: StartKeywords,
    max_turns: Option<&Bound<PyAny>>,
    plan: Plan,
    keep_turns: bool,
) -> Outcome<(Report<'py>, Option<Columns>, Option<Columns>)> {
    let line_up = LineUp::new(entries, Purpose::Playing);
    let rules = advisor.get().reader.rules();
    let start = start.read()?;
    let (games, seed) = plan.games_and_seed()?;
    let keep_games = plan.keep_games;
    let players = start.players(
        rules,
        line_up.names.len(),
        data::player_number("players", players, 2)?,
    )?;
    let start = start
        .is_given()
        .then(|| start.position(rules, players))
        .transpose()?;
    let max_turns = max_turns
        .map(|turns| data::whole("max_turns", turns, 0..=u32::MAX.into()))
        .transpose()?;
    let names = line_up.names.clone();
    let has_functions = line_up.has_functions();

    let (found, game_rows, turn_rows) =
        line_up.run(advisor, players, move |finder, strategies| {
            let simulation = Simulation::owning(
                finder.rules().clone(),
                strategies.iter().cycle().take(players).cloned(),
            )
            .with_games(games)
            .with_seed(seed)
            .with_turns_kept(keep_turns)
            .with_progress(work::follow);
            let simulation = max_turns
                .map(|turns| turns as u32)
                .into_iter()
                .fold(simulation, Simulation::with_max_turns);
            let simulation = start
                .clone()
                .into_iter()
                .fold(simulation, Simulation::with_start);
            let mut game_rows = keep_games.then(|| Columns::named(GameResult::columns(players)));
            game_rows
                .iter()
                .try_for_each(|rows| rows.check_room(games, KEEP_NO_GAMES))?;
            let mut turn_rows = TurnRows {
                columns: Columns::named(TurnResult::COLUMNS),
                count: 0,
                room: Ok(()),
            };
            let found = simulation.run_with(|results| {
                if let Some(rows) = &mut game_rows {
                    for game in results {
                        rows.push(
                            game.counts()
                                .map(Cell::Count)
                                .chain(game.shares().map(Cell::Number)),
                        );
                    }
                }
                results
                    .iter()
                    .flat_map(|game| &game.each_turn)
                    .try_for_each(|turn| turn_rows.push(turn))
            });
            turn_rows.room?;
            let found = match found? {
                found if has_functions => {
                    GamesReport::without_exact_chances(&simulation, &found, &names)
                }
                found => GamesReport::new(finder, &simulation, &found, &names),
            };
            Ok((found, game_rows, keep_turns.then_some(turn_rows.columns)))
        })?;
    Ok((report(advisor.py(), &found)?, game_rows, turn_rows))
}

struct TurnRows {
    columns: Columns,
    count: usize,
    room: PyResult<()>,
}

impl TurnRows {
    fn push(&mut self, turn: &TurnResult) -> ControlFlow<()> {
        self.columns.push(turn.row().map(Cell::Count));
        self.count += 1;
        if self.count.is_multiple_of(TURNS_A_CHECK) {
            self.room = self.columns.check_room(self.count as u64, KEEP_NO_TURNS);
        }
        if self.room.is_ok() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}

#[pyfunction]
pub fn simulate_solo<'py>(
    advisor: &Bound<'py, BaseAdvisor>,
    entry: Entry,
    plan: Plan,
) -> Outcome<(Report<'py>, Option<Columns>)> {
    let name = entry.0.clone();
    let (games, seed) = plan.games_and_seed()?;
    let keep_games = plan.keep_games;
    let line_up = LineUp::new(vec![entry], Purpose::Evaluating);
    let (found, rows) = line_up.run(
        advisor,
        advisor.get().players(None)?,
        move |finder, strategies| {
            let rules = finder.rules();
            let mut rows =
                keep_games.then(|| Columns::named(TurnResult::COLUMNS.into_iter().chain(["won"])));
            rows.iter()
                .try_for_each(|rows| rows.check_room(games, KEEP_NO_GAMES))?;
            let solo =
                simulate_solo_turns(rules, &strategies[0], games, seed, work::follow, |turns| {
                    if let Some(rows) = &mut rows {
                        for turn in turns {
                            let won = u64::from(turn.banked() >= rules.target());
                            rows.push(turn.row().into_iter().chain([won]).map(Cell::Count));
                        }
                    }
                    ControlFlow::Continue(())
                })?;
            Ok((SoloReport::new(&solo, &name, seed, rules), rows))
        },
    )?;
    Ok((report(advisor.py(), &found)?, rows))
}
