//! One file of each stored format, which every later version must open.

use zombie_dice::{Action, Advisor, Card, Record, Table};

use crate::{data, near, read, rules, solved};

#[test]
fn table_version_1() {
    for (name, players) in [("table-1-2p.zdt", 2), ("table-1-3p.zdt", 3)] {
        let table = Table::from_bytes(&std::fs::read(data(&format!("formats/{name}"))).unwrap()).unwrap();
        assert_eq!((table.rules(), table.players()), (&rules(&read("formats/rules-1.toml")), players));
        assert_eq!(table.verify().unwrap().decided_turns, table.turns());
        let fresh = solved(table.rules(), players);
        near(table.start_chances()[0], fresh.table(players).unwrap().start_chances()[0], 1e-12);
        let position = fresh
            .position(&format!("{}1 turn=1 brains=g shotguns=hunk feet=b rolls=1", "0,".repeat(players - 1)))
            .unwrap();
        assert_eq!(Advisor::from(table).best_action(&position), fresh.best_action(&position));
    }
}

#[test]
fn record_version_1() {
    let record = Record::parse(&read("formats/record-1.txt")).unwrap();
    assert_eq!(
        (record.game().scores(), record.game().winners(), record.seed()),
        (&[6, 3][..], Some(&[0][..]), Some(7))
    );
    assert_eq!(record.players()[1].strategy.as_deref(), Some("brains:3"));
}

#[test]
fn strategy_version_1() {
    let card = Card::from_toml(&read("formats/strategy-1.toml")).unwrap();
    let actions: Vec<Action> = card.lines().iter().map(|line| line.action).collect();
    assert_eq!(actions, [Action::Roll, Action::Bus, Action::Stop, Action::Stop, Action::Stop]);
    assert_eq!(card.lines()[1].to_string(), "no shotguns, brains 2 to 4, green feet 1 or less: bus");
}
