//! However a position is written, it is the same question or gets the same refusal.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use proptest::prelude::*;
use serde_json::{Value, json};
use zombie_dice::frontend::{PositionColumns, Query};
use zombie_dice::game::{Question, SeededDice};
use zombie_dice::{Action, Advisor, Game, Position, Setup};

use crate::{read, refused, rules, seeded};

const EDITIONS: [&str; 8] = [
    "",
    "preset = 'team-3'",
    "refill = 'all'\nshotguns = 5\ndice = { green = 3, red = 2 }",
    "expansions = ['heroes']",
    "expansions = ['santa']",
    "expansions = ['school-bus']\ndice = { green = 2, red = 1, hunk = 1, hottie = 1, santa = 1 }",
    "refill = 'every-roll'",
    "dice = { green = 3, red = 2, prize = { count = 2, faces = '3b 7b f s' } }",
];

static ADVISORS: LazyLock<[Advisor; EDITIONS.len()]> =
    LazyLock::new(|| EDITIONS.map(|text| Advisor::without_tables(rules(text))));

type Keys = BTreeMap<String, Value>;
type Outcome = Result<Question, String>;

fn ask(advisor: &Advisor, query: &Query) -> Outcome {
    advisor
        .question_from(query)
        .map_err(|fault| fault.to_string())
}

fn ask_json(advisor: &Advisor, json: Value) -> Outcome {
    ask(advisor, &serde_json::from_value(json).unwrap())
}

/// The last position of a first turn that rolls up to so many times.
fn played(advisor: &Advisor, seed: u64, rolls: usize) -> Position {
    let mut game = Game::new(advisor.rules(), 2).unwrap();
    let mut dice = SeededDice::new(seed);
    let mut last = game.position().unwrap().clone();
    for roll in 0..rolls {
        let action = if seed >> roll & 1 == 1 && last.allows(Action::Bus) {
            Action::Bus
        } else {
            Action::Roll
        };
        if game.play(action, &mut dice).is_err() {
            break;
        }
        match game.position() {
            Some(position) if position.mover() == 0 => last = position.clone(),
            _ => break,
        }
    }
    last
}

fn as_text(value: &Value) -> String {
    match value {
        Value::Array(scores) => scores
            .iter()
            .map(Value::to_string)
            .collect::<Vec<_>>()
            .join(","),
        Value::Object(dice) if dice.is_empty() => "none".to_owned(),
        Value::Object(dice) => dice
            .iter()
            .map(|(die, count)| format!("{die}:{count} "))
            .collect(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// The keys with a column for each score, and for each kind of die in each place.
fn as_columns(keys: &Keys) -> Keys {
    let mut columns = Keys::new();
    for (key, value) in keys {
        match value {
            Value::Array(scores) => {
                columns.extend(
                    scores
                        .iter()
                        .zip(1..)
                        .map(|(score, seat)| (format!("score_{seat}"), score.clone())),
                );
            }
            Value::Object(dice) if dice.is_empty() => {
                _ = columns.insert(format!("{key}_green"), json!(0))
            }
            Value::Object(dice) => {
                columns.extend(
                    dice.iter()
                        .map(|(die, count)| (format!("{key}_{die}"), count.clone())),
                );
            }
            _ => _ = columns.insert(key.clone(), value.clone()),
        }
    }
    columns
}

fn as_number(cell: &Value) -> u32 {
    let bus = ["waiting", "aboard", "gone"]
        .iter()
        .position(|state| cell == state);
    cell.as_u64()
        .or(cell.as_bool().map(u64::from))
        .or(bus.map(|number| number as u64))
        .unwrap() as u32
}

fn other_spellings(advisor: &Advisor, keys: &Keys, as_texts: u32) -> Vec<(&'static str, Outcome)> {
    let text: String = keys
        .iter()
        .map(|(key, value)| format!(" {key}={}", as_text(value)))
        .collect();
    let mut mixed = keys.clone();
    for (place, value) in mixed.values_mut().enumerate() {
        if as_texts >> place & 1 == 1 {
            *value = as_text(value).into();
        }
    }
    let flags = keys.iter().fold(Query::from(""), |query, (key, value)| {
        query.with(key, &as_text(value)).unwrap()
    });
    let columns = as_columns(keys);
    let layout =
        PositionColumns::new(advisor.rules(), &columns.keys().collect::<Vec<_>>()).unwrap();
    let numbers = layout.question(advisor, columns.values().map(as_number));
    let mut spellings = vec![
        (
            "text",
            advisor.question(&text).map_err(|fault| fault.to_string()),
        ),
        ("text in JSON", ask_json(advisor, json!({"position": text}))),
        ("JSON with some text", ask_json(advisor, json!(mixed))),
        ("flags", ask(advisor, &flags)),
        (
            "cells",
            ask(advisor, &layout.query(columns.values()).unwrap()),
        ),
        ("numbers", numbers.map_err(|fault| fault.to_string())),
    ];
    // A setup cannot leave its brains or its feet unsaid.
    if let Ok(setup) = serde_json::from_value::<Setup>(json!(keys))
        && keys.contains_key("brains")
        && keys.contains_key("feet")
    {
        spellings.push(("setup", ask(advisor, &setup.into())));
    }
    spellings
}

proptest! {
    #![proptest_config(seeded(1_500))]

    #[test]
    fn every_spelling_gives_the_same_question_or_the_same_refusal(
        edition in 0..EDITIONS.len(),
        seed: u64,
        rolls in 0..7_usize,
        slips in prop::collection::vec((0..16_usize, 0..4_u32), 0..3),
        as_texts: u32,
    ) {
        let advisor = &ADVISORS[edition];
        let position = played(advisor, seed, rolls);
        let mut keys: Keys = serde_json::from_value(json!(position)).unwrap();
        for &(slip, number) in &slips {
            let parts = ["brains", "shotguns", "feet", "cup", "eaten", "rolls", "blasts", "bus"];
            match slip {
                ..8 => _ = keys.remove(parts[slip]),
                8..11 => _ = keys.insert(parts[slip - 8].into(), json!(number)),
                11 => _ = keys.insert("total".into(), json!(number)),
                12 => _ = keys.insert("blasts".into(), json!(number)),
                _ => _ = keys.insert(parts[slip - 13].into(), json!({"green": number})),
            }
        }
        let expected = ask_json(advisor, json!(keys));
        if slips.is_empty() {
            prop_assert_eq!(&expected, &Ok(position.into()));
        }
        for (spelling, found) in other_spellings(advisor, &keys, as_texts) {
            prop_assert_eq!(&found, &expected, "as {}: {}", spelling, json!(keys));
        }
    }
}

#[test]
fn dice_by_kind_and_dice_as_text_ask_the_same() {
    let advisor = Advisor::without_tables(rules("expansions = ['heroes', 'school-bus']"));
    let lines = read("json-shapes.jsonl");
    let asked: Vec<_> = lines
        .lines()
        .map(|line| ask(&advisor, &serde_json::from_str(line).unwrap()))
        .collect();
    let aboard = "5,7 brains=ggg+hunk shotguns=r total=4 eaten=none bus=aboard";
    for (pair, text) in asked
        .chunks(2)
        .zip([aboard, aboard, "5,7 brains=3 shotguns=r feet=g"])
    {
        assert_eq!(pair, vec![Ok(advisor.question(text).unwrap()); 2]);
    }
    refused(
        advisor.question(&aboard.replace("eaten=none", "")),
        "`eaten` must be given",
    );
}

#[test]
fn a_count_beside_a_total_is_one_of_dice() {
    let question = ADVISORS[0]
        .question("0,9 brains=2 total=14 shotguns=1")
        .unwrap();
    assert!(
        question
            .positions()
            .all(|position| position.aside().len() == 2 && position.brains() == 14)
    );
    let question = ADVISORS[3]
        .question("0,9 brains=2 shotguns=1 blasts=2")
        .unwrap();
    assert!(
        question
            .positions()
            .all(|position| position.shotguns().to_string() == "hunk")
    );
}

#[test]
fn a_column_that_nearly_names_a_part_is_refused_and_others_are_passed_over() {
    let beside = |first: &[&str], name: &str| {
        PositionColumns::new(ADVISORS[0].rules(), &[first, &[name]].concat())
            .map(|found| found.wanted().count())
    };
    let scores = ["SCORE_1", "Score 2"];
    for name in [
        "brain",
        "Total",
        "turn",
        "score3",
        "shotgun_red",
        "footprints",
        "CUP GREEN",
    ] {
        assert_eq!(beside(&scores, name), Ok(3), "{name}");
        refused(
            beside(&["position"], name),
            &format!("`{name}`: it belongs inside `position`"),
        );
    }
    for name in [
        "turns",
        "turn.1",
        "brians",
        "n_brains",
        "TotalBrains",
        "green_feet",
        "red",
        "score_0",
        "mover",
    ] {
        refused(beside(&scores, name), &format!("the column `{name}`"));
    }
    for name in [
        "id",
        "game_id",
        "note",
        "name",
        "game",
        "date",
        "foo",
        "best",
        "win_roll",
        "bust_bus",
        "Unnamed: 0",
    ] {
        assert_eq!(beside(&scores, name), Ok(2), "{name}");
    }
    refused(beside(&scores, "scores"), "given twice");
    refused(beside(&["0", "1"], "2"), "without its header");
}
