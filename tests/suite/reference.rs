//! Against the independent solver's values in `tests/data/reference`.

use std::time::Duration;

use serde_json::Value;
use zombie_dice::evaluation::evaluate_turn;
use zombie_dice::rules::Tie;
use zombie_dice::strategy::Builtin;
use zombie_dice::{Action, Advisor, Rules, Setup};

use crate::{near, read, rules, solved};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn check_positions(folder: &str, advisor: &Advisor, tolerance: f64) {
    for line in read(&format!("reference/{folder}/positions.jsonl")).lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let position = advisor
            .position_from(&serde_json::from_value::<Setup>(case["position"].clone()).unwrap())
            .unwrap();
        let advice = advisor.advise(&position).unwrap();
        for &action in Action::ALL {
            assert_eq!(
                advice.win(action).is_some(),
                case["win"].get(action.name()).is_some(),
                "{line}"
            );
            if let Some(win) = advice.win(action) {
                near(win, number(&case["win"][action.name()]), tolerance);
                assert!(
                    win <= number(&case["win"][advice.best().name()]) + tolerance,
                    "{line}"
                );
            }
        }
        assert!(advice.is_exact());
        assert_eq!(advisor.best_action(&position), Ok(advice.best()));
        near(advice.chances().iter().sum(), 1.0, 1e-14);
    }
}

/// Positions near the end of games that have no table.
fn check_late(folder: &str) {
    let file = |name: &str| read(&format!("reference/{folder}/{name}"));
    let facts: Value = serde_json::from_str(&file("facts.json")).unwrap();
    let advisor = Advisor::without_large_tables(rules(&file("rules.toml")));
    check_positions(
        folder,
        &advisor.with_solving_ahead(Duration::from_secs(60)),
        number(&facts["tolerance"]),
    );
}

fn check(folder: &str) {
    let file = |name: &str| read(&format!("reference/{folder}/{name}"));
    let rules = rules(&file("rules.toml"));
    let facts = serde_json::from_str::<Value>(&file("facts.json")).unwrap();
    let tolerance = number(&facts["tolerance"]);

    let advisor = facts["start"].as_array().map_or_else(
        || Advisor::new(rules.clone()),
        |start| {
            let advisor = solved(&rules, start.len());
            let table = advisor.table(start.len()).unwrap();
            table
                .start_chances()
                .iter()
                .zip(start)
                .for_each(|(&found, expected)| near(found, number(expected), tolerance));
            assert!(
                table.error_bound() <= if start.len() == 2 { 1e-10 } else { 1e-6 },
                "{}",
                table.error_bound()
            );
            advisor
        },
    );
    check_positions(folder, &advisor, tolerance);

    // Teams of unequal size have no one turn to describe.
    if rules.players().is_some() {
        return;
    }
    let most_brains =
        evaluate_turn(&advisor, &*Builtin::MaxBrains.build(&advisor, 2).unwrap()).unwrap();
    near(
        most_brains.brains,
        number(&facts["best_brains_per_turn"]),
        1e-7,
    );
    for (brains, chance) in facts["reach"].as_object().unwrap() {
        near(
            advisor.chance_of_banking(brains.parse().unwrap()).unwrap(),
            number(chance),
            1e-11,
        );
    }
}

macro_rules! folders {
    ($($(#[$meta:meta])* $name:ident)+) => {
        $(#[test] $(#[$meta])* fn $name() { check(&stringify!($name).replace('_', "-")); })+
    };
}

folders! {
    common official draw_first all_yellow one_round below_hand never end_turn team_2 team_3 blog_dice four_shotguns refill_all teams_2_3
    teams_3_2_2 tie_first rich_faces every_roll
    common_3 official_3 tie_first_3 heroes santa
    school_bus
    #[ignore = "slow"] double_feature
    #[ignore = "slow"] small_horde
}

#[test]
fn late_official_4() {
    check_late("late-official-4");
}

#[test]
#[ignore = "slow"]
fn late_positions_of_larger_games() {
    ["late-5", "late-6", "late-heroes-3"]
        .into_iter()
        .for_each(check_late);
}

/// Todd Neller's solver, with its cap on scores raised.
#[test]
fn all_yellow_is_nellers_game() {
    let advisor = solved(&rules(&read("reference/all-yellow/rules.toml")), 2);
    near(
        advisor.table(2).unwrap().start_chances()[0],
        0.470_137_472_884_54,
        2e-14,
    );
}

/// Neller and Presser, "Optimal Play of the Dice Game Pig" (2004), give 0.5306. The rest of the digits are the
/// independent solver's.
#[test]
fn the_example_of_pig_is_the_published_game() {
    let pig = rules(include_str!("../../examples/pig.toml"));
    let first = solved(&pig, 2).table(2).unwrap().start_chances()[0];
    near(first, 0.5306, 5e-5);
    near(first, 0.530_592_725, 5e-10);
}

#[test]
fn a_tie_that_goes_to_the_first_helps_the_first_seat_of_a_finished_round() {
    let advisor = solved(&Rules::official().with_tie(Tie::First), 2);
    let first = advisor.table(2).unwrap().start_chances()[0];
    near(first, 0.476_585_948, 5e-10);
}

#[test]
#[ignore = "slow"]
fn horde_banks_as_the_reference_does() {
    let advisor = Advisor::new(rules("expansions = ['horde']"));
    near(
        advisor.chance_of_banking(5).unwrap(),
        0.293_483_222_919,
        1e-12,
    );
    near(
        advisor.chance_of_banking(13).unwrap(),
        0.016_701_714_060,
        1e-12,
    );
}
