//! A strategy file that is accepted reads back as a card that chooses the same, and only what is legal.
#![no_main]

use std::sync::LazyLock;

use zombie_dice::frontend::report::CardReport;
use zombie_dice::strategy::{Card, Choice};
use zombie_dice::{Position, Rules};

static POSITIONS: LazyLock<Vec<Position>> = LazyLock::new(|| {
    let rules =
        Rules::from_toml("expansions = 'school-bus'\ndice = { green = 3, yellow = 2, red = 1 }")
            .unwrap();
    let texts = [
        "0,0 brains=gg feet=y",
        "5,14 brains=gy shotguns=rg feet=g",
        "12,3,9 turn=3 feet=ggy",
    ];
    texts
        .iter()
        .zip(1..)
        .map(|(text, rolls)| {
            Position::parse(&rules, text)
                .unwrap()
                .with_rolls_made(rolls)
        })
        .collect()
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(card) = Card::from_toml(text) else {
        return;
    };
    let again = Card::from_toml(&card.to_toml()).unwrap();
    let rules = POSITIONS[0].rules();
    assert_eq!(again.to_toml(), card.to_toml());
    assert!(CardReport::new(&card, rules).to_string().lines().count() > card.lines().len());
    if card.check(rules).is_ok() {
        for position in &*POSITIONS {
            assert_eq!(
                Choice::of(&card, position).unwrap(),
                Choice::of(&again, position).unwrap()
            );
        }
    }
});
