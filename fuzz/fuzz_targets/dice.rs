//! Dice and rolls that are accepted read back, under names that are easy to confuse.
#![no_main]

use std::sync::LazyLock;

use zombie_dice::game::Roll;
use zombie_dice::rules::{Die, Face};
use zombie_dice::{Advisor, Rules};

static ADVISOR: LazyLock<Advisor> = LazyLock::new(|| {
    let faces = [Face::Brain, Face::Feet, Face::Shotgun, Face::DoubleShotgun];
    let dice =
        ["green", "gg", "é-2", "x", "none"].map(|name| Die::custom(name, 2, &faces).unwrap());
    Advisor::new(
        Rules::common()
            .with_max_rolls(Some(1))
            .unwrap()
            .with_dice(dice)
            .unwrap(),
    )
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(position) = ADVISOR.position(&format!("0,0 feet={text}")) {
        assert_eq!(ADVISOR.position(&position.to_string()).unwrap(), position);
    }
    if let Ok(roll) = Roll::parse(ADVISOR.rules(), text) {
        assert_eq!(
            Roll::parse(ADVISOR.rules(), &roll.to_text(ADVISOR.rules())).unwrap(),
            roll
        );
    }
});
