//! Solving ahead.

use std::ops::ControlFlow;
use std::time::Duration;

use zombie_dice::advisor::AdviceError;
use zombie_dice::frontend::TableFinder;
use zombie_dice::{Advisor, Rules};

use crate::{near, rules, solved};

const AMPLE: Duration = Duration::from_secs(60);

#[test]
fn the_turns_ahead_agree_with_the_whole_table() {
    for (rules, texts) in [
        (
            Rules::common(),
            [
                "12,12,12,12",
                "11,9,12,10 turn=2 brains=gy feet=g",
                "9,9,10,8 turn=4 brains=ggy shotguns=r",
            ],
        ),
        (
            Rules::official(),
            [
                "12,11,12 turn=3",
                "10,11,9 turn=1 first=2 brains=g feet=gy",
                "3,11,12 turn=1 brains=gg shotguns=rr",
            ],
        ),
        (
            rules("target = 30"),
            [
                "29,29",
                "25,27 brains=ggy",
                "20,28 turn=2 shotguns=y feet=gg",
            ],
        ),
    ] {
        let ahead = Advisor::without_large_tables(rules.clone()).with_solving_ahead(AMPLE);
        for position in texts.map(|text| ahead.position(text).unwrap()) {
            let players = position.scores().len();
            let found = ahead.advise(&position).unwrap();
            let whole = solved(&rules, players).advise(&position).unwrap();
            assert!(found.is_exact() && ahead.table(players).is_none());
            assert_eq!(ahead.best_action(&position), Ok(whole.best()));
            found
                .chances()
                .iter()
                .zip(whole.chances())
                .for_each(|(&found, &whole)| near(found, whole, 1e-12));
        }
    }
}

#[test]
fn an_advisor_solves_ahead_only_within_its_budget_and_keeps_what_it_solved() {
    let advisor = Advisor::default();
    let is_exact = |budget, text| {
        advisor
            .clone()
            .with_solving_ahead(budget)
            .decide(&advisor.position(text).unwrap())
            .unwrap()
            .is_exact()
    };
    let instant = Duration::from_nanos(1);
    assert!(
        !advisor
            .decide(&advisor.position("12,12,12,12,12").unwrap())
            .unwrap()
            .is_exact()
    );
    assert!(!is_exact(instant, "12,12,11,12,11") && !is_exact(AMPLE, "0,0,0,0,0,0,0"));
    assert!(is_exact(AMPLE, "11,12,11,10,11"));
    assert!(is_exact(instant, "12,12,11,12,11") && !is_exact(Duration::ZERO, "12,12,11,12,11"));
}

#[test]
fn solving_ahead_can_be_cancelled_and_asked_for_again() {
    let advisor = Advisor::default().with_solving_ahead(AMPLE);
    let position = advisor.position("11,12,11,12,11").unwrap();
    assert_eq!(
        advisor
            .clone()
            .with_progress(|_| ControlFlow::Break(()))
            .advise(&position),
        Err(AdviceError::Cancelled)
    );
    assert!(advisor.advise(&position).unwrap().is_exact());
}

#[test]
fn a_finder_solves_ahead_unless_estimates_are_preferred() {
    for (toml, text) in [("", "11,12,11,12,11,12,12"), ("target = 1000", "995,990")] {
        let mut finder = TableFinder::new(Advisor::new(rules(toml)), ());
        let position = finder.advisor().position(text).unwrap();
        assert!(
            finder
                .ready_at(&position)
                .unwrap()
                .advise(&position)
                .unwrap()
                .is_exact()
        );
        assert!(
            finder.advisor().table(position.scores().len()).is_none()
                && finder.advisor().solving_ahead().is_zero()
        );
    }
    let mut finder = TableFinder::new(Advisor::default(), ()).with_estimates_preferred(true);
    let position = finder.advisor().position("12,12,12,12,12").unwrap();
    assert!(
        !finder
            .ready_at(&position)
            .unwrap()
            .advise(&position)
            .unwrap()
            .is_exact()
    );
}

#[test]
fn where_estimates_are_preferred_only_the_very_last_turn_of_the_largest_box_is_solved() {
    for (toml, text, is_exact) in [
        (
            "expansions = 'horde'",
            "15,10,11 turn=2 brains=g shotguns=ry",
            false,
        ),
        (
            "expansions = 'horde'",
            "15,10,11 turn=3 brains=g shotguns=ry",
            true,
        ),
        ("", "15,10,11 turn=2 brains=g shotguns=ry", true),
    ] {
        let mut finder =
            TableFinder::new(Advisor::new(rules(toml)), ()).with_estimates_preferred(true);
        let position = finder.advisor().position(text).unwrap();
        let advice = finder
            .ready_at(&position)
            .unwrap()
            .advise(&position)
            .unwrap();
        assert_eq!(advice.is_exact(), is_exact, "{toml}: {text}");
    }
}
