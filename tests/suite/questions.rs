//! The most brains of a turn, the fairness of a game and its length, and the ways to write a question.

use std::ops::ControlFlow;

use zombie_dice::frontend::Query;
use zombie_dice::simulation::Simulation;
use zombie_dice::strategy::{Builtin, Strategy};
use zombie_dice::{Action, Advisor, Rules};

use crate::{SMALL, near, refused, rules, solved};

/// 3.7104 and 7 are from a separate plain calculation, and 2.259147419344 is the independent solver's.
#[test]
fn a_turn_by_itself_is_played_for_the_most_brains() {
    let ask = |toml: &str, dice: &str| {
        let advisor = Advisor::new(rules(toml));
        advisor
            .most_brains(&advisor.question_of_dice(&dice.into()).unwrap())
            .unwrap()
    };
    let advice = ask(
        "preset = 'official'\nrefill = 'end-turn'",
        "brains=ggy shotguns=r feet=g",
    );
    assert_eq!(
        (advice.best, advice.brains(Action::Stop), advice.stop_from),
        (Action::Roll, Some(3.0), Some(7))
    );
    near(advice.brains(Action::Roll).unwrap(), 3.7104, 5e-5);
    let start = ask("refill = 'all'", "");
    assert!(start.accuracy.is_exact() && start.stop_from.is_none());
    near(start.brains(Action::Roll).unwrap(), 2.259_147_419_344, 1e-7);
    let counts = ask("", "brains=5 shotguns=2");
    assert!(counts.best == Action::Stop && !counts.accuracy.is_exact());
    assert_eq!(ask("shotguns = 4", "brains=ggg").stop_from, None);
}

/// A turn scores three with a chance of 1/8. A tiebreak has two turns, and ties again unless just one of them scores.
#[test]
fn the_length_of_a_game_of_coins_is_as_on_paper() {
    let turns = |toml: &str| {
        let coins = format!(
            "{toml}\ntarget = 3\nmax_rolls = 1\nshotguns = 1\ndice.coin = {{ count = 3, faces = 'bs' }}"
        );
        solved(&rules(&coins), 2)
            .table(2)
            .unwrap()
            .expected_turns()
            .unwrap()
    };
    near(turns("ending = 'immediate'"), 8.0, 1e-12);
    near(turns("tie = 'share'"), 9.0, 1e-12);
    near(turns("tie = 'one-round'"), 9.0 + 2.0 / 8.0, 1e-12);
    near(
        turns("tie = 'extra-round'"),
        9.0 + 2.0 / (14.0 / 64.0) / 8.0,
        1e-12,
    );
    near(
        turns("ending = 'finish-round'\ntie = 'share'"),
        2.0 / (15.0 / 64.0),
        1e-12,
    );
}

#[test]
fn real_games_take_as_long_as_is_worked_out() {
    let advisor = solved(&rules(&format!("preset = 'official'\n{SMALL}")), 3);
    let optimal = Builtin::Optimal.build(&advisor, 3).unwrap();
    let games =
        Simulation::new(advisor.rules(), &[&optimal as &dyn Strategy; 3]).with_games(100_000);
    let turns = games.run().unwrap().turns.unwrap();
    let expected = advisor.table(3).unwrap().expected_turns().unwrap();
    near(turns.mean, expected, turns.high - turns.low);
}

#[test]
fn head_starts_even_a_game_out_with_a_table_or_without() {
    let spread = |chances: &[f64]| {
        chances.iter().copied().fold(0.0, f64::max) - chances.iter().copied().fold(1.0, f64::min)
    };
    let exact = Advisor::default().fairness(4).unwrap();
    let estimated = Advisor::without_large_tables(Rules::common())
        .fairness(4)
        .unwrap();
    assert!(exact.accuracy.is_exact() && !estimated.accuracy.is_exact());
    assert!(spread(&exact.chances_with_head_starts) < spread(&exact.chances));
    near(
        spread(&estimated.chances_with_head_starts),
        spread(&exact.chances_with_head_starts),
        0.005,
    );
    refused(Advisor::default().fairness(1), "2 to 99 players");
}

#[test]
fn simulated_games_start_where_they_are_told_to_and_list_their_turns() {
    let advisor = Advisor::new(Rules::official());
    let optimal = Builtin::Optimal.build(&advisor, 2).unwrap();
    let start = advisor.position("9,4 turn=2").unwrap();
    let games = Simulation::new(advisor.rules(), &[&optimal, &optimal])
        .with_start(start.clone())
        .with_turns_kept(true);
    let report = games.run_with(|results| {
        for result in results {
            let mut scores = vec![9, 4];
            for turn in &result.each_turn {
                assert!(turn.score == scores[turn.player] && turn.rolls > 0);
                scores[turn.player] += turn.banked();
            }
            assert_eq!(
                (&scores, result.each_turn.len(), result.each_turn[0].player),
                (&result.scores, result.turns as usize, 1)
            );
        }
        ControlFlow::Continue(())
    });
    near(
        report.unwrap().players[0].rate,
        advisor.advise(&start).unwrap().chances()[0],
        0.015,
    );
}

#[test]
fn a_question_is_the_same_however_a_program_writes_it() {
    let advisor = Advisor::default();
    let read =
        |json: &str| serde_json::from_str::<Query>(json).map(|query| advisor.question_from(&query));
    let dice = "5,7 brains=ggy shotguns=r feet=g";
    let counts = "5,7 brains=4 shotguns=1";
    for (json, text) in [
        (r#""5,7 brains=ggy shotguns=r feet=g""#, dice),
        (
            r#"{"id":[1],"position":"5,7 brains=ggy shotguns=r feet=g"}"#,
            dice,
        ),
        (
            r#"{"scores":[5,7],"brains":"ggy","shotguns":{"red":1},"feet":"g"}"#,
            dice,
        ),
        (
            r#"{"scores":[5,7],"brains":3,"shotguns":"r","feet":"g","cup":"3g 3y 2r"}"#,
            dice,
        ),
        (
            r#"{"position":{"scores":[5,7],"brains":4.0,"shotguns":1}}"#,
            counts,
        ),
        (r#"{"scores":[5,7],"brains":4}"#, "5,7 brains=4"),
    ] {
        assert_eq!(read(json).unwrap(), advisor.question(text), "{json}");
    }
    refused(
        read(r#"{"position":"5,7","turn":2}"#),
        "`turn` belongs inside `position`",
    );
    refused(
        read(r#"{"scores":[5,7],"brains":"g turn=2"}"#).unwrap(),
        "unknown die `turn`",
    );
    refused(
        read(r#"{"brains":4,"shotguns":1}"#).unwrap(),
        "`scores` must be given",
    );
}
