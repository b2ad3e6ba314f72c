//! A position that is accepted, as text or as JSON, reads back from both.
#![no_main]

use std::sync::LazyLock;

use zombie_dice::{Advisor, Rules};

static ADVISOR: LazyLock<Advisor> = LazyLock::new(|| {
    let rules = "tie = 'extra-round'\nmax_rolls = 3\nexpansions = ['horde']\ndice = { green = 2, yellow = 2 }";
    Advisor::new(Rules::from_toml(rules).unwrap())
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let from_json = serde_json::from_str(text)
        .ok()
        .and_then(|setup| ADVISOR.position_from(&setup).ok());
    if let Some(position) = from_json.or_else(|| ADVISOR.question(text).ok()?.positions().next()) {
        assert_eq!(ADVISOR.position(&position.to_string()).unwrap(), position);
        assert_eq!(
            ADVISOR.position_from(&position.to_setup()).unwrap(),
            position
        );
    }
});
