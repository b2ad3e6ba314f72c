//! What is serialized reads back the same, and nothing impossible reads at all.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use zombie_dice::evaluation::{evaluate, evaluate_turn};
use zombie_dice::game::SeededDice;
use zombie_dice::record::{Player, Record};
use zombie_dice::rules::Die;
use zombie_dice::simulation::{Simulation, simulate_solo};
use zombie_dice::strategy::{Builtin, Card, Choice};
use zombie_dice::{Action, Advice, Advisor, Error, Game, Rules};

use crate::{SMALL, read, refused, rules, solved};

#[track_caller]
fn round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) -> T {
    let back: T = serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap();
    assert_eq!(back, *value);
    back
}

#[test]
fn a_game_can_be_saved_at_every_move_and_goes_on_the_same() -> Result<(), Error> {
    let mut roll_off_moves = 0;
    for toml in [
        "tie = 'roll-off'",
        "tie = 'one-round'",
        "tie = 'first'\nrefill = 'every-roll'",
        "preset = 'official'",
        "expansions = 'school-bus'",
    ] {
        let rules = rules(&format!(
            "{toml}\ntarget = 1\ndice = {{ green = 2, red = 2 }}"
        ));
        for seed in 0..12 {
            let players = ["Ann", "Bob", "Cy"].map(Player::new).to_vec();
            let mut record = Record::starting_with(&rules, players, seed % 3)?;
            let mut dice = SeededDice::new(seed as u64);
            while record.game().mover().is_some() {
                let mut game = round_trip(record.game());
                let legal: Vec<Action> = game
                    .position()
                    .map_or(vec![Action::Roll], |position| position.actions().collect());
                roll_off_moves += usize::from(game.position().is_none());
                let action = legal[(dice.fraction().powi(3) * legal.len() as f64) as usize];
                let step = game.prepare(action, &mut round_trip(&dice))?;
                dice.fraction();
                assert_eq!(
                    round_trip(&game.apply(&step)?),
                    record.push(round_trip(&step))?
                );
                assert_eq!(game, *record.game());
            }
            round_trip(round_trip(&record).game());
        }
    }
    assert!(roll_off_moves > 0);
    Ok(())
}

#[test]
fn an_impossible_game_is_refused() {
    for (key, value, words) in [
        ("scores", json!([3]), "2 to 99 players"),
        ("scores", json!([3, 0, 4]), "other scores"),
        (
            "scores",
            json!([3, 4_000_000_000_u32, 3]),
            "above the limit",
        ),
        ("seats", json!([2, 7]), "repeated or out of range"),
        ("seats", json!([2, 2]), "repeated or out of range"),
        (
            "status",
            json!({"playing": "3,3 turn=1 brains=ggggggg"}),
            "only 6",
        ),
        ("status", json!({"won": []}), "winners"),
        ("status", json!({"won": [1]}), "winners"),
        (
            "status",
            json!({"roll-off": {"seats": [0, 2], "brains": [1, 1]}}),
            "roll-off",
        ),
        (
            "status",
            json!({"roll-off": {"seats": [0, 2], "brains": [7]}}),
            "roll-off",
        ),
        (
            "status",
            json!({"roll-off": {"seats": [0, 9], "brains": []}}),
            "roll-off",
        ),
    ] {
        let mut game: serde_json::Value = read("formats/game-1.json").parse().unwrap();
        game[key] = value;
        refused(serde_json::from_value::<Game>(game), words);
    }
    refused(
        serde_json::from_value::<Die>(json!({"name": "santa", "count": 2, "faces": ["brain"]})),
        "at most 1",
    );
    let advice = json!({"best": "bus", "win": {"roll": 0.5}, "bust": {}, "chances": [0.5, 0.5], "exact": false});
    refused(
        serde_json::from_value::<Advice>(advice),
        "lacks the best action",
    );
}

#[test]
fn answers_and_results_read_back() -> Result<(), Error> {
    let advisor = Advisor::default();
    for text in [
        "5,7 brains=ggy shotguns=r feet=g",
        "12,0 brains=gggggg",
        "1,2,3,4,5 brains=ggy",
    ] {
        let position = advisor.position(text)?;
        round_trip(&(
            advisor.advise(&position)?,
            advisor.decide(&position)?,
            advisor.explain(&position)?,
        ));
        round_trip(&advisor.chances(&position.into())?);
    }
    let advisor = solved(&rules(SMALL), 2);
    let card = Card::cheat_sheet(advisor.rules());
    let bot = Builtin::Brains(2).build(&advisor, 2)?;
    round_trip(&(
        evaluate(&advisor, &card, &bot)?,
        evaluate_turn(&advisor, &bot)?,
    ));
    round_trip(
        &Simulation::new(advisor.rules(), &[&card, &bot])
            .with_games(20)
            .run()?,
    );
    round_trip(&simulate_solo(advisor.rules(), &bot, 20, 1)?);
    round_trip(&(
        card.clone(),
        Builtin::Hard,
        Choice::weighted([(Action::Stop, 1.0), (Action::Bus, 3.0)]),
    ));
    round_trip(&(
        advisor.rules().clone(),
        advisor.rules().dice().to_vec(),
        advisor.table(2).cloned(),
    ));
    assert_eq!(card.into_iter().cloned().collect::<Card>(), card);
    assert_eq!("official".parse::<Rules>()?, Rules::official());
    Ok(())
}

#[test]
fn results_display_in_a_few_words() -> Result<(), Error> {
    let advisor = Advisor::default();
    let advice = advisor.advise(&advisor.position("5,7 brains=ggy shotguns=r feet=g")?)?;
    assert_eq!(
        advice.to_string(),
        "Roll. To win: roll 54.38% (bust 16.77%), stop 48.90%."
    );
    assert_eq!(
        advisor
            .chances(&Game::new(advisor.rules(), 2)?)?
            .to_string(),
        "55.92%, 44.08% (exact)"
    );
    assert_eq!(
        Record::parse(&read("formats/record-2.txt"))?
            .game()
            .to_string(),
        "3, 0, 2: won by player 1"
    );
    Ok(())
}
