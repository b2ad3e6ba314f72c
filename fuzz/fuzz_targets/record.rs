//! A record that is accepted reads back as the same game, and so does that game when it is serialized.
#![no_main]

use std::sync::LazyLock;

use zombie_dice::Game;
use zombie_dice::record::Record;

const HEADER: &str = "zombie-dice record 2\nset: target = 3\nset: dice = { green = 2, red = 1, hunk = 1 }\nset: expansions = school-bus\n";

/// Holding a game keeps the graph of its rules from being built for every input.
static GAME: LazyLock<Game> = LazyLock::new(|| {
    Record::parse(&format!("{HEADER}players: a, b"))
        .unwrap()
        .game()
        .clone()
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    LazyLock::force(&GAME);
    if let Ok(record) = Record::parse(&format!("{HEADER}{text}")) {
        let again = Record::parse(&record.to_string()).unwrap();
        assert_eq!((&again, again.game()), (&record, record.game()));
        let saved = serde_json::to_string(record.game()).unwrap();
        assert_eq!(
            &serde_json::from_str::<Game>(&saved).unwrap(),
            record.game()
        );
    }
});
