//! The same words mean the same everywhere, and a misspelt one gets only a near suggestion.

use zombie_dice::frontend::{Entry, Request};
use zombie_dice::game::{Move, Roll};
use zombie_dice::record::Record;
use zombie_dice::strategy::{Builtin, Card};
use zombie_dice::{Action, Advisor, Rules, Setup};

use crate::{refused, rules};

#[test]
fn feet_have_other_names_everywhere() {
    let advisor = Advisor::new(Rules::common());
    let read = |feet: &str| {
        let json = format!(r#"{{"scores":[0,0],"{feet}":{{"green":3}}}}"#);
        (
            advisor.position(&format!("0,0 {feet}=ggg")).unwrap(),
            serde_json::from_str::<Setup>(&json).unwrap(),
            Roll::parse(
                advisor.rules(),
                &format!("Green Brain, Yellow {feet}, Red Shotgun"),
            )
            .unwrap(),
            rules(&format!(
                "dice.blue = {{ count = 4, faces = ['brain', '{feet}'] }}"
            )),
            Card::from_toml(&format!("[[line]]\nred_{feet} = 2\ndo = 'stop'")).unwrap(),
        )
    };
    ["Footprints", "footsteps", "footprint", "runners"]
        .iter()
        .for_each(|word| assert_eq!(read(word), read("feet")));
    refused(advisor.position("0,0 feet=g footprints=gg"), "given twice");
}

#[test]
fn stopping_has_other_names_everywhere() {
    let rules = Rules::common();
    for word in ["stop", "Bank", "HOLD", "stay", "s"] {
        assert_eq!(Entry::parse(&rules, word), Ok(Entry::Action(Action::Stop)));
        assert_eq!(
            Entry::parse_word(word, &[]),
            Ok(Entry::Action(Action::Stop))
        );
        assert_eq!(Move::parse(&rules, word), Ok(Move::Stop));
        assert_eq!(
            Card::from_toml(&format!("[[line]]\ndo = '{word}'"))
                .unwrap()
                .lines()[0]
                .action,
            Action::Stop
        );
        let record = Record::parse(&format!(
            "zombie-dice record 1\nplayers: A, B\ngb gb gb\nA: {word}\n"
        ));
        assert_eq!(record.unwrap().game().scores(), [3, 0]);
    }
}

#[test]
fn shotguns_and_blasts_are_one_word_except_in_a_position() {
    let horde = rules("dice = { green = 2, hunk = 1, santa = 1 }\nexpansions = ['school-bus']");
    let roll = |text| Roll::parse(&horde, text).unwrap();
    assert_eq!(
        roll("hunk double shotgun, green blast, santa energy drink"),
        roll("hunk:2s gs santa:d")
    );
    assert_eq!(roll("bus two shotguns gb gb"), roll("bus:two-blasts gb gb"));
    assert_eq!(roll("bus dead end gf gf"), roll("bus:dead-end gf gf"));
    assert_eq!(
        "shotgun:2".parse::<Builtin>().unwrap(),
        Builtin::Shotguns(2)
    );
    let advisor = Advisor::new(horde.clone());
    let position = advisor.position("0,0 brain=gg shots=hunk blast=2").unwrap();
    assert_eq!((position.shotguns().len(), position.blasts()), (1, 2));
}

#[test]
fn only_what_is_near_is_suggested_from_all_that_could_stand_there() {
    let rules = Rules::common();
    for (typed, meant) in [
        ("undoo", "undo"),
        ("stpo", "stop"),
        ("bnak", "stop"),
        ("rol", "roll"),
        ("gren brain", "green"),
        ("qiut", "quit"),
    ] {
        refused(
            Entry::parse(&rules, typed),
            &format!("the nearest is `{meant}`"),
        );
    }
    refused(
        Entry::parse(&rules, "green footprnts"),
        "the nearest is `feet`",
    );
    refused(
        Entry::parse_word("hnit", &[Request::Hint]),
        "the nearest is `hint`",
    );
    refused(
        Entry::parse_word("undo", &[Request::Hint]),
        "unknown word `undo` (known: stop, roll, hint)",
    );
    refused(
        Entry::parse(&rules, "xyzzy"),
        "unknown word `xyzzy` (known:",
    );
    refused(
        Entry::parse(&rules, "gb undoo"),
        "unknown die `undoo` (known:",
    );
    refused(
        Rules::from_toml("players = 4"),
        "unknown key `players` (known:",
    );
    refused("skil:5".parse::<Builtin>(), "the nearest is `skill:N`");
    let record = |line: &str| {
        Record::parse(&format!(
            "zombie-dice record 1\nplayers: Ann, Bob\n{line}\n"
        ))
    };
    refused(
        record("Fred: green brain, gb, gb"),
        "line 3: unknown player or key `Fred` (known: Ann, Bob",
    );
    for (line, name) in [
        ("Uncle Joe: gb gb rs", "Uncle Joe"),
        ("Uncle Joe: rolls three brains", "Uncle Joe"),
        ("Team #3: stop", "Team #3"),
        ("Score Keeper: bank 3", "Score Keeper"),
        ("Join Me: stop", "Join Me"),
    ] {
        refused(record(line), &format!("unknown player or key `{name}`"));
    }
    refused(
        record("gb gb gb\nAnn: sotp"),
        "line 4: unknown word `sotp`; the nearest is `stop`",
    );
}
