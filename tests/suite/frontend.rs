//! The layer under every front end, with a host that has no files and no real clock.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::json;
use zombie_dice::evaluation::Opponent;
use zombie_dice::frontend::chart::{Chart, Plot, Seating};
use zombie_dice::frontend::{Host, Notice, Selection, Sheet, Sitting, TableFinder, TableKey};
use zombie_dice::game::Move;
use zombie_dice::record::{Player, Record};
use zombie_dice::simulation::Simulation;
use zombie_dice::strategy::{Builtin, Strategy};
use zombie_dice::{Action, Advisor, Bot, Error, Rules, Table, solve};

use crate::{SMALL, near, refused, rules};

#[derive(Clone, Default)]
struct Shelf {
    tables: Arc<Mutex<HashMap<String, Table>>>,
    notices: Arc<Mutex<Vec<Notice>>>,
    /// The time, and how much passes whenever it is read.
    time: Arc<Mutex<(Duration, Duration)>>,
    memory: Option<u64>,
}

impl Host for Shelf {
    fn load_table(&self, key: &TableKey) -> Option<Table> {
        self.tables.lock().unwrap().get(&key.file_name()).cloned()
    }

    fn keep_table(&self, key: &TableKey, table: &Table) {
        self.tables
            .lock()
            .unwrap()
            .insert(key.file_name(), table.clone());
    }

    fn usable_memory(&self) -> Option<u64> {
        self.memory
    }

    fn clock(&self) -> Option<Duration> {
        let (now, tick) = &mut *self.time.lock().unwrap();
        *now += *tick;
        Some(*now)
    }

    fn notify(&self, notice: &Notice) {
        self.notices.lock().unwrap().push(notice.clone());
    }
}

impl Shelf {
    fn finder(&self, toml: &str) -> TableFinder {
        TableFinder::new(Advisor::new(rules(toml)), self.clone())
    }

    fn notices(&self) -> Vec<Notice> {
        std::mem::take(&mut self.notices.lock().unwrap())
    }
}

#[test]
fn a_table_is_solved_once_and_then_found_in_the_store() -> Result<(), Error> {
    let shelf = Shelf::default();
    shelf.finder("").table(2)?;
    assert!(
        shelf
            .finder(SMALL)
            .with_estimates_preferred(true)
            .ready_for(3)?
            .table(3)
            .is_none()
    );
    assert_eq!(shelf.notices(), []);
    let solved = shelf.finder(SMALL).table(3)?;
    assert!(matches!(shelf.notices()[..], [Notice::Solving(..)]));
    assert_eq!(
        (shelf.finder(SMALL).table(3)?, shelf.notices()),
        (solved, vec![])
    );
    Ok(())
}

#[test]
fn a_finder_that_forgets_its_searches_finds_a_table_that_was_stored_since() -> Result<(), Error> {
    let shelf = Shelf::default();
    shelf.time.lock().unwrap().1 = Duration::from_secs(50);
    let mut finder = shelf.finder(SMALL);
    let start = finder.advisor().position("0,0,0")?;
    assert!(!finder.is_ready_at(&start));
    assert!(finder.ready_for(3)?.table(3).is_none() && finder.is_ready_at(&start));

    shelf.keep_table(
        &TableKey::new(finder.rules(), 3),
        &solve(finder.rules(), 3)?,
    );
    assert!(finder.ready_for(3)?.table(3).is_none());
    finder.forget_searches();
    assert!(finder.ready_for(3)?.table(3).is_some());
    Ok(())
}

#[test]
fn a_stored_table_for_other_rules_is_not_used() -> Result<(), Error> {
    let shelf = Shelf::default();
    shelf.keep_table(
        &TableKey::new(&rules(SMALL), 2),
        &Table::shipped(&Rules::common(), 2).unwrap(),
    );
    assert_eq!(*shelf.finder(SMALL).table(2)?.rules(), rules(SMALL));
    Ok(())
}

#[test]
fn a_solve_that_overruns_is_given_up_for_an_estimate_or_an_earlier_solvers_table()
-> Result<(), Error> {
    let shelf = Shelf::default();
    shelf.time.lock().unwrap().1 = Duration::from_secs(50);
    let mut finder = shelf.finder(SMALL);
    assert!(finder.ready_for(3)?.table(3).is_none());
    refused(finder.table(3), "solving them takes over a minute");
    assert!(matches!(
        shelf.notices()[..],
        [Notice::Solving(..), Notice::GaveUp(_)]
    ));
    refused(
        finder.strategy(Builtin::Optimal, 2),
        "`optimal` cannot be played",
    );
    finder.strategy(Builtin::Hard, 2)?;

    let mut outdated = TableKey::new(finder.rules(), 3);
    outdated.revision = 1;
    shelf.keep_table(&outdated, &solve(finder.rules(), 3)?);
    assert!(shelf.finder(SMALL).ready_for(3)?.table(3).is_some());
    Ok(())
}

#[test]
fn a_long_solve_is_begun_and_is_never_given_up_where_that_is_allowed() -> Result<(), Error> {
    let shelf = Shelf::default();
    shelf.time.lock().unwrap().1 = Duration::from_secs(50);
    assert!(
        shelf
            .finder(SMALL)
            .with_long_solves()
            .ready_for(2)?
            .table(2)
            .is_some()
    );

    let long = Advisor::new(rules("target = 500")).with_progress(|_| ControlFlow::Break(()));
    refused(
        TableFinder::new(long.clone(), ()).ready_for(2),
        "no exact table",
    );
    refused(
        TableFinder::new(long, ()).with_long_solves().ready_for(2),
        "cancelled",
    );
    Ok(())
}

#[test]
fn a_solve_keeps_to_the_hosts_memory_and_can_be_cancelled() {
    refused(
        Shelf {
            memory: Some(1_000),
            ..Shelf::default()
        }
        .finder(SMALL)
        .table(2),
        "only 1 kB of memory",
    );
    let impatient = Advisor::new(rules(SMALL)).with_progress(|_| ControlFlow::Break(()));
    refused(TableFinder::new(impatient, ()).ready_for(3), "cancelled");
}

fn sitting(seed: u64) -> Result<Sitting, Error> {
    let mut finder = TableFinder::new(Advisor::default(), ());
    let record = Record::new(
        finder.rules(),
        vec![Player::new("Ann"), Player::bot("Bot", Builtin::Medium)],
    )?
    .with_seed(seed);
    let bot = finder.strategy(Builtin::Medium, 2)?;
    Sitting::new(&mut finder, record, vec![None, Some(bot)])
}

#[test]
fn a_sitting_plays_for_its_bots_and_takes_a_decision_back() -> Result<(), Error> {
    let mut sitting = sitting(4)?;
    assert!(!sitting.undo_decision()?);
    while sitting.advance()?.is_some() {}
    let before = sitting.game().clone();
    let text = sitting.file_text().to_owned();
    assert_eq!(
        (
            before.mover(),
            sitting
                .advice(false)?
                .map(|advice| advice.position)
                .as_ref()
        ),
        (Some(0), before.position())
    );
    sitting.act(Action::Stop)?;
    while sitting.advance()?.is_some() {}
    assert!(sitting.game().turns() >= before.turns() + 2);
    assert!(sitting.undo_decision()?);
    assert_eq!(
        (sitting.game(), sitting.file_text()),
        (&before, text.as_str())
    );
    Ok(())
}

#[test]
fn a_sitting_must_fit_its_record() -> Result<(), Error> {
    let record = sitting(0)?.record().clone();
    let mut finder = TableFinder::new(Advisor::default(), ());
    refused(
        Sitting::new(&mut finder, record.clone(), vec![None, None, None]),
        "listed for 3 seats",
    );
    let mut finder = TableFinder::new(Advisor::new(Rules::official()), ());
    refused(
        Sitting::new(&mut finder, record, Vec::new()),
        "the advisor's are `official`",
    );
    Ok(())
}

#[test]
fn a_sitting_tells_of_each_move_and_refuses_a_slip() -> Result<(), Error> {
    let mut sitting = sitting(0)?;
    refused(sitting.act(Action::Stop), "the first roll is forced");
    let bust = sitting.make(Move::parse(&Rules::common(), "rs rs ys")?)?;
    assert_eq!(
        json!(bust),
        json!({"seat": 1, "kind": "decision", "action": "roll", "roll": "rs rs ys", "scores": [0, 0], "winners": null})
    );
    assert_eq!(
        bust.words,
        "  Ann rolls red shotgun, red shotgun, yellow shotgun.\n  Bust! Ann scores nothing."
    );
    assert_eq!(sitting.status().trim(), "Bot's turn. Scores: Ann 0, Bot 0.");
    Ok(())
}

#[test]
fn a_chart_has_its_data_without_being_drawn() -> Result<(), Error> {
    let mut finder = TableFinder::new(Advisor::new(Rules::official()), ());
    let Plot::Heatmap(grid) =
        Chart::heatmap(&mut finder, &Seating::new(Some(2), vec![]).with_first(1))?.plot
    else {
        panic!()
    };
    near(grid.cells[0][0], 0.464_791_578_110, 1e-11);
    assert!(grid.cells[12][0] > 0.9 && grid.cells[0][12] < 0.1);
    Ok(())
}

#[test]
fn long_work_can_be_owned_and_sent_to_another_thread() -> Result<(), Error> {
    let advisor = crate::solved(&rules(SMALL), 2);
    let bot: Arc<dyn Strategy + Send> = Arc::new(Bot::best(&advisor));
    let simulation =
        Simulation::owning(advisor.rules().clone(), [bot.clone(), bot.clone()]).with_games(10);
    let rows = advisor.values(&Selection::open_play(2))?;
    let mut opponent = Opponent::owning(advisor, bot.clone())?;
    let work = move || {
        (
            simulation.run().unwrap().games,
            rows.count(),
            opponent.duel(&bot).unwrap().average,
        )
    };
    let (games, rows, average) = std::thread::spawn(work).join().unwrap();
    assert_eq!((games, rows), (10, 4 * 4 * 2));
    near(average, 0.5, 1e-12);
    Ok(())
}

#[test]
fn a_sheet_gives_a_bound_wherever_a_row_is_not_exact() -> Result<(), Error> {
    let has_bound = |sheet: &Sheet| sheet.columns().iter().any(|name| name == "error_bound");
    let exact = Advisor::default();
    let loose = Advisor::from(Table::load(crate::data("formats/table-1-loose.zdt"))?);
    let players = (2..=4).find(|&players| loose.table(players).is_some());
    let of_the_loose = Selection::open_play(players.unwrap());
    let exact_row = exact.values(&Selection::open_play(2))?.next().unwrap()?;
    let mut loose_row = exact_row.clone();
    loose_row.accuracy = loose.values(&of_the_loose)?.next().unwrap()?.accuracy;

    let mut sheet = Sheet::default();
    sheet.set_values(&exact_row);
    assert!(!has_bound(&sheet));
    sheet.set_values(&loose_row);
    assert!(has_bound(&sheet));

    for sheet_for in [Sheet::for_values, Sheet::for_policy] {
        let mut sheet = sheet_for(&loose, &of_the_loose)?;
        sheet.set_values(&exact_row);
        assert!(has_bound(&sheet));
        let mut sheet = sheet_for(&exact, &Selection::at([5, 7]))?;
        sheet.set_values(&exact_row);
        assert!(!has_bound(&sheet));
    }
    Ok(())
}
