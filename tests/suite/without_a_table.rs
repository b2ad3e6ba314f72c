//! Solving ahead, and the estimate.

use std::ops::ControlFlow;
use std::time::Duration;

use zombie_dice::advisor::AdviceError;
use zombie_dice::frontend::TableFinder;
use zombie_dice::game::{Phase, SeededDice};
use zombie_dice::rules::Expansion;
use zombie_dice::{Action, Advisor, Game, Position, Rules};

use crate::{near, rules, solved};

const AMPLE: Duration = Duration::from_secs(60);

/// The positions of open play in a seeded game.
fn positions(advisor: &Advisor, players: usize, seed: u64) -> Vec<Position> {
    let mut game = Game::new(advisor.rules(), players).unwrap();
    let mut dice = SeededDice::new(seed);
    let mut positions = Vec::new();
    while let Some(position) = game
        .position()
        .filter(|position| position.phase() == Phase::Open)
        .cloned()
    {
        game.play(advisor.decide(&position).unwrap().action, &mut dice)
            .unwrap();
        positions.push(position);
    }
    positions
}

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

/// Against the tables, on the positions of whole games. With the longer target, most scores are filled in.
#[test]
fn the_estimate_is_within_a_point_and_a_half_and_mostly_far_nearer() {
    for (rules, players) in [
        (Rules::common(), 4),
        (Rules::official(), 3),
        (rules("target = 20\ndice.yellow = 5"), 4),
    ] {
        let advisor = solved(&rules, players);
        let mut errors = Vec::new();
        for position in (0..2).flat_map(|seed| positions(&advisor, players, seed)) {
            let estimate = advisor.estimate(&position).unwrap();
            let exact = advisor.advise(&position).unwrap();
            assert!(!estimate.is_exact());
            errors.extend(
                estimate
                    .chances()
                    .iter()
                    .zip(exact.chances())
                    .map(|(estimate, exact)| (estimate - exact).abs()),
            );
        }
        let mean = errors.iter().sum::<f64>() / errors.len() as f64;
        let worst = errors.iter().copied().fold(0.0, f64::max);
        assert!(
            mean < 0.0015 && worst < 0.015,
            "{rules}: {mean} on average, and {worst} at worst"
        );
    }
}

/// A large graph leaves time for few sweeps, and whether rivals stop just short of the target matters most here.
#[test]
fn the_estimate_judges_a_stop_just_short_of_the_target_with_an_expansion() {
    let rules = Rules::common()
        .with_expansion(Expansion::DoubleFeature)
        .unwrap();
    let advisor = Advisor::new(rules).with_solving_ahead(AMPLE);
    for scores in ["10,10,10", "10,12,10", "11,12,10"] {
        let position = advisor
            .position(&format!("{scores} turn=3 brains=gg shotguns=r"))
            .unwrap();
        let estimate = advisor.estimate(&position).unwrap();
        let exact = advisor.advise(&position).unwrap();
        assert!(exact.is_exact());
        near(
            estimate.win(Action::Stop).unwrap(),
            exact.win(Action::Stop).unwrap(),
            0.015,
        );
    }
}

#[test]
fn a_stop_leaves_the_win_bar_where_the_advice_said_it_would_be() {
    let advisor = Advisor::default();
    let mut stops = 0;
    let games = [1, 2].map(|seed| positions(&advisor, 6, seed));
    for pair in games
        .iter()
        .flat_map(|game| game.windows(2))
        .filter(|pair| pair[1].is_turn_start())
    {
        let before = advisor.advise(&pair[0]).unwrap();
        let after = advisor.advise(&pair[1]).unwrap();
        if before.best() == Action::Stop {
            before
                .chances()
                .iter()
                .zip(after.chances())
                .for_each(|(&before, &after)| near(before, after, 0.005));
            stops += 1;
        }
    }
    assert!(stops > 5);
}

#[test]
fn in_a_crowd_a_higher_score_has_the_better_chance() {
    let advisor = Advisor::default();
    for players in [7, 20, 99] {
        let scores: Vec<String> = (0..players)
            .map(|seat| (seat % 4 * 4).to_string())
            .collect();
        let advice = advisor
            .advise(&advisor.position(&scores.join(",")).unwrap())
            .unwrap();
        assert!(
            !advice.is_exact()
                && advice
                    .chances()
                    .chunks(4)
                    .all(|four| four[0] > 0.0 && four.is_sorted())
        );
        near(advice.chances().iter().sum(), 1.0, 1e-12);
    }
}

/// The three chances for ten are those of a million simulated games.
#[test]
fn at_the_start_of_a_large_game_each_seat_is_better_off_than_the_next() {
    let advisor = Advisor::default();
    for players in 7..=12 {
        let start = advisor.position(&vec!["0"; players].join(",")).unwrap();
        let advice = advisor.advise(&start).unwrap();
        assert!(
            advice
                .chances()
                .is_sorted_by(|earlier, later| earlier > later),
            "{advice:?}"
        );
        if players == 10 {
            for (seat, simulated) in [(0, 0.1423), (5, 0.0920), (9, 0.0699)] {
                near(advice.chances()[seat], simulated, 0.004);
            }
        }
    }
}

#[test]
#[ignore = "slow"]
fn the_estimate_for_seven_is_as_near_to_an_exact_table_as_it_says() {
    let small = rules("target = 5");
    let exact = solved(&small, 7);
    let rough = Advisor::new(small);
    let starts = (0..12)
        .flat_map(|seed| positions(&exact, 7, seed))
        .filter(Position::is_turn_start);
    let worst_seat = |start: Position| {
        let [exact, rough] = [&exact, &rough].map(|advisor| advisor.advise(&start).unwrap());
        exact
            .chances()
            .iter()
            .zip(rough.chances())
            .map(|(exact, rough)| (exact - rough).abs())
            .fold(0.0, f64::max)
    };
    let errors: Vec<f64> = starts.map(worst_seat).collect();
    assert!(
        errors.len() > 30 && errors.iter().all(|&error| error < 0.005),
        "{errors:?}"
    );
    assert!(
        errors.iter().sum::<f64>() < 0.0015 * errors.len() as f64,
        "{errors:?}"
    );
}

#[test]
fn a_crowd_has_an_estimate_under_any_rules() {
    for toml in [
        "preset = 'official'",
        "ending = 'immediate'",
        "target = 3",
        "target = 60\nrefill = 'never'",
    ] {
        let advisor = Advisor::new(rules(toml));
        let last = advisor.rules().target() - 1;
        let position = advisor
            .position(&format!(
                "0,{last},0,0,0,0,0,0,0 turn=4 brains=ggy shotguns=r"
            ))
            .unwrap();
        let advice = advisor.estimate(&position).unwrap();
        near(advice.chances().iter().sum(), 1.0, 1e-12);
        assert!(
            advice.chances().iter().all(|&chance| chance >= 0.0)
                && advice.chances()[1] > advice.chances()[2]
        );
    }
}
