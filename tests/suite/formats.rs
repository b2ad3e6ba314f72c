//! One file of each stored format, which every later version must open.

use zombie_dice::advisor::{Accuracy, AdviceError};
use zombie_dice::frontend::StrategyName;
use zombie_dice::game::{Change, Move};
use zombie_dice::record::Record;
use zombie_dice::strategy::Card;
use zombie_dice::{Action, Advisor, Table};

use crate::{data, near, read, rules, solved};

/// The text of an older record, as it is written today if nothing else needs converting.
fn as_version_4(name: &str) -> String {
    let text = read(&format!("formats/{name}"));
    format!("zombie-dice record 4\n{}", text.split_once('\n').unwrap().1)
}

#[test]
fn table_version_1() {
    for (name, players) in [("table-1-2p.zdt", 2), ("table-1-3p.zdt", 3)] {
        let table =
            Table::from_bytes(&std::fs::read(data(&format!("formats/{name}"))).unwrap()).unwrap();
        assert_eq!(
            (table.rules(), table.players()),
            (&rules(&read("formats/rules-1.toml")), players)
        );
        assert_eq!(table.verify().unwrap().decided_turns, table.turns());
        let fresh = solved(table.rules(), players);
        near(
            table.start_chances()[0],
            fresh.table(players).unwrap().start_chances()[0],
            1e-12,
        );
        let position = fresh
            .position(&format!(
                "{}1 turn=1 brains=g shotguns=hunk feet=b rolls=1",
                "0,".repeat(players - 1)
            ))
            .unwrap();
        assert_eq!(
            Advisor::from(table).best_action(&position),
            fresh.best_action(&position)
        );
    }
}

#[test]
fn table_version_2() {
    let mut bytes = std::fs::read(data("formats/table-2-4p.zdt")).unwrap();
    let table = Table::from_bytes(&bytes).unwrap();
    assert!(table.format_version() == 2 && table.mixed_turns() > 0);
    // It is written again in the newest version, which has the same fields.
    bytes[8] = 3;
    assert!(table.to_bytes() == bytes);
    assert!(table.verify().unwrap().deviation < 1e-10);
}

#[test]
fn table_and_rules_version_3() {
    let bytes = std::fs::read(data("formats/table-3-2p.zdt")).unwrap();
    let table = Table::from_bytes(&bytes).unwrap();
    let rules = rules(&read("formats/rules-3.toml"));
    assert_eq!((table.format_version(), table.rules()), (3, &rules));
    assert_eq!(
        (rules.refill().name(), rules.tie().name()),
        ("every-roll", "first")
    );
    assert!(table.to_bytes() == bytes && table.verify().unwrap().deviation < 1e-12);
}

#[test]
fn strategy_version_3() {
    let card = Card::from_toml(&read("formats/strategy-3.toml")).unwrap();
    assert_eq!(
        card.lines()[0].to_string(),
        "feet 2+, dice in cup 6 or less: stop"
    );
    assert_eq!(card.to_toml(), read("formats/strategy-3.toml"));
}

#[test]
fn a_table_with_a_loose_bound_opens_and_says_so() {
    let table =
        Table::from_bytes(&std::fs::read(data("formats/table-1-loose.zdt")).unwrap()).unwrap();
    assert!(!table.is_exact() && table.error_bound() > 1e-4);
    let advisor = Advisor::from(table);
    let position = advisor.position("0,1 brains=sss").unwrap();
    assert!(matches!(
        advisor.advise(&position).unwrap().accuracy(),
        Accuracy::Approximate { .. }
    ));
    assert!(matches!(
        advisor.should_roll(&position),
        Err(AdviceError::NotExact { .. })
    ));
    // A last turn owes nothing to the table's open play.
    assert_eq!(
        advisor.should_roll(&advisor.position("9,1 turn=2 brains=sss").unwrap()),
        Ok(true)
    );
}

/// Its turns were cut short, and here it claims a bound as if they had not been.
#[test]
fn a_table_of_revision_1_is_exact_only_if_it_passes_the_check() {
    let mut bytes = std::fs::read(data("formats/table-1-loose.zdt")).unwrap();
    let body = 36 + u32::from_le_bytes(bytes[24..28].try_into().unwrap()) as usize;
    bytes[body..body + 8].copy_from_slice(&1e-15_f64.to_le_bytes());
    let checksum = crc32fast::hash(&bytes[16..]);
    bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
    let table = Table::from_bytes(&bytes).unwrap();
    assert!(table.solver_revision() == 1 && !table.is_exact());
    let written_again = Table::from_bytes(&table.to_bytes()).unwrap();
    assert!(written_again.solver_revision() == 1 && !written_again.is_exact());
    let advisor = Advisor::from(table);
    let position = advisor.position("0,1 brains=sss").unwrap();
    assert!(!advisor.advise(&position).unwrap().accuracy().is_exact());
    assert!(matches!(
        advisor.should_roll(&position),
        Err(AdviceError::NotExact { .. })
    ));

    let sound = Table::from_bytes(&std::fs::read(data("formats/table-1-2p.zdt")).unwrap()).unwrap();
    assert!(sound.solver_revision() == 1 && sound.is_exact());
}

#[test]
fn record_version_1() {
    let record = Record::parse(&read("formats/record-1.txt")).unwrap();
    assert_eq!(
        (
            record.game().scores(),
            record.game().winners(),
            record.seed()
        ),
        (&[6, 3][..], Some(&[0][..]), Some(7))
    );
    assert_eq!(record.players()[1].strategy.as_deref(), Some("brains:3"));
}

/// Cy began, so the round ends with Bob.
#[test]
fn record_version_2() {
    let record = Record::parse(&read("formats/record-2.txt")).unwrap();
    assert_eq!(
        (
            record.first(),
            record.game().scores(),
            record.game().winners()
        ),
        (2, &[3, 0, 2][..], Some(&[0][..]))
    );
    assert_eq!(record.to_string(), as_version_4("record-2.txt"));
}

#[test]
fn serialized_game() {
    let game: zombie_dice::Game = serde_json::from_str(&read("formats/game-1.json")).unwrap();
    assert_eq!(
        (
            game.scores(),
            game.mover(),
            game.position().unwrap().brains()
        ),
        (&[3, 0, 3][..], Some(2), 2)
    );
    assert_eq!(game.first(), 2);
    assert!(
        game.to_string()
            .starts_with("3, 0, 3: a tiebreak between player 3, player 1, at 3,3 turn=1")
    );
}

#[test]
fn strategy_version_1() {
    let card = Card::from_toml(&read("formats/strategy-1.toml")).unwrap();
    let actions: Vec<Action> = card.lines().iter().map(|line| line.action).collect();
    assert_eq!(
        actions,
        [
            Action::Roll,
            Action::Bus,
            Action::Stop,
            Action::Stop,
            Action::Stop
        ]
    );
    assert_eq!(
        card.lines()[1].to_string(),
        "no shotguns, brains 2 to 4, green feet 1 or less: bus"
    );
}

#[test]
fn record_version_2_of_a_real_table() {
    let record = Record::parse(&read("formats/record-2-table.txt")).unwrap();
    assert_eq!(
        (record.game().scores(), record.game().winners()),
        (&[13, 10, 13][..], Some(&[2, 0][..]))
    );
    assert_eq!(record.to_string(), as_version_4("record-2-table.txt"));
}

#[test]
fn strategy_version_2() {
    let card = Card::from_toml(&read("formats/strategy-2.toml")).unwrap();
    assert_eq!(
        card.lines()[0].to_string(),
        "rolls 3+, risk more than 37.5%: stop"
    );
    assert_eq!(card.to_toml(), read("formats/strategy-2.toml"));
}

#[test]
fn rules_version_2() {
    let rules = rules(&read("formats/rules-2.toml"));
    assert_eq!(
        (rules.max_rolls_by_seat(), rules.refill().name()),
        (Some(&[2, 3][..]), "all")
    );
}

/// Ann lost the roll-off, came back into it when Cy left, and won.
#[test]
fn record_version_2_under_its_own_rulings() {
    let mut record = Record::parse(&read("formats/record-2-roll-off.txt")).unwrap();
    assert_eq!(
        (record.moves().len(), record.game().winners()),
        (9, Some(&[0][..]))
    );
    assert_eq!(
        Record::parse(&record.to_file_text().unwrap()).unwrap(),
        record
    );
    assert_eq!(
        Record::parse(&read("formats/record-3-old-moves.txt")).unwrap(),
        record
    );
    for _ in 0..3 {
        record.undo();
    }
    record
        .push(Move::Change(Change::Leave { seat: 2 }))
        .unwrap();
    assert_eq!(record.game().winners(), Some(&[1][..]));
}

#[test]
fn a_game_of_version_2_stays_over_or_else_goes_on_under_todays_rulings() {
    let game = |moves: &str| {
        Record::parse(&format!(
            "zombie-dice record 2\nplayers: A, B, C, D\n{moves}\n"
        ))
        .unwrap()
        .game()
        .clone()
    };
    assert_eq!(
        game("bank 12\nbust\nbust\nbust\nscore A 13").winners(),
        Some(&[0][..])
    );
    assert_eq!(
        game("bank 13\nbust\nbank 14\nleave A\nbust").winners(),
        Some(&[2][..])
    );
    assert_eq!(
        game("bank 13\nbust\nbank 14\nleave A\nbust\nB: bank 15").winners(),
        Some(&[1][..])
    );
}

#[test]
fn record_version_3() {
    let record = Record::parse(&read("formats/record-3.txt")).unwrap();
    assert_eq!(
        (record.game().scores(), record.game().mover()),
        (&[13, 2, 1][..], Some(1))
    );
    assert_eq!(record.to_string(), as_version_4("record-3.txt"));
    let name: StrategyName = record.players()[2]
        .strategy
        .as_ref()
        .unwrap()
        .parse()
        .unwrap();
    assert_eq!(
        name.card(record.game().rules()).unwrap().lines()[0].to_string(),
        "brains 1+: stop"
    );
    let game: zombie_dice::Game = serde_json::from_str(&read("formats/game-changed.json")).unwrap();
    assert_eq!(&game, record.game());
}

/// Bob left, came back in the same round, had a second turn and won with it.
#[test]
fn a_stored_second_turn_stands_but_is_not_given_afresh() {
    let text = read("formats/record-2-second-turn.txt");
    let stored = Record::parse(&text).unwrap();
    assert_eq!(stored.game().winners(), Some(&[1][..]));
    assert_eq!(
        Record::parse(&read("formats/record-4.txt")).unwrap(),
        stored
    );
    assert_eq!(stored.to_file_text().unwrap(), read("formats/record-4.txt"));

    let (afresh, _) = text.rsplit_once("Bob: bank 3").unwrap();
    let afresh = Record::parse(&afresh.replace("record 2", "record 4")).unwrap();
    assert_eq!(afresh.game().winners(), Some(&[2][..]));
}

/// Each `ends` is what the release that wrote version 3 made of the record.
#[test]
fn old_records_with_changes_open_as_they_ended_and_stay_so_when_saved() {
    for line in read("formats/records-with-changes.jsonl").lines() {
        let case: serde_json::Value = line.parse().unwrap();
        let record = Record::parse(case["record"].as_str().unwrap()).unwrap();
        let game = record.game();
        let name = |seat: usize| record.players()[seat].name.as_str();
        let end = match (game.mover().map(name), game.position()) {
            (Some(mover), Some(turn)) => format!("{mover} {} with {}", turn.phase(), turn.brains()),
            (Some(mover), None) => format!("{mover} roll-off"),
            (None, _) => {
                let winners = game.winners().unwrap().iter().copied();
                format!("won by {}", winners.map(name).collect::<String>())
            }
        };
        assert_eq!(
            format!("{:?} {end}", game.scores()),
            case["ends"],
            "{record}"
        );
        let saved = record.to_file_text().unwrap();
        assert!(saved.starts_with("zombie-dice record 4\n"));
        assert_eq!(Record::parse(&saved).unwrap().game(), game, "{saved}");
    }
}

#[test]
fn serialized_game_with_a_standing() {
    let game: zombie_dice::Game = serde_json::from_str(&read("formats/game-2.json")).unwrap();
    assert!(game.scores() == [0, 13, 2, 0] && game.has_left(0) && game.mover() == Some(3));
    assert_eq!(game.position().unwrap().brains(), 2);
    assert_eq!(
        serde_json::to_string(&game).unwrap(),
        read("formats/game-2.json").trim()
    );
}
