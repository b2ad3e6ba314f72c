use zombie_dice::rules::{Die, Ending, Expansion, Face, Tie};
use zombie_dice::table::Solver;
use zombie_dice::{Game, Rules, solve};

use crate::{refused, rules};

#[test]
fn one_game_is_equal_however_it_is_written() {
    let spellings = [
        "preset = 'official'",
        "preset\u{a0}= “official” # Steve’s",
        "\u{feff}PRESET = \"Official\"\r\n\r\n",
        "ending = 'Finish_Round'\nTie = 'extra round'\ntarget = '13'",
        "preset = 'official'\n[Dice]\nRED = 3\nyellow = { Count = 4 }\nhunk = 0\ngreen = { count = 6, faces = ['feet', 'BRAIN', 'shotgun', 'brain', 'feet', 'brain'] }",
    ];
    for spelling in spellings {
        assert_eq!(
            rules(spelling).preset_name(),
            Some("official"),
            "{spelling}"
        );
    }
    assert_eq!(
        Rules::team_2().with_tie(Tie::ExtraRound).to_toml(),
        Rules::team_2().to_toml()
    );
    assert_eq!(
        rules("expansions = ['heroes', 'santa', 'school_bus']"),
        Rules::common().with_expansion(Expansion::Horde).unwrap()
    );
    assert_eq!(
        rules("dice = { green = 6, yellow = 2, red = 3, hunk = 1, hottie = 1 }"),
        rules("expansions = ['heroes']")
    );
    assert_ne!(
        Rules::common(),
        Rules::common().with_ending(Ending::Immediate)
    );
}

#[test]
fn rules_read_back_from_their_file_and_from_serde() {
    let custom = rules(
        "max-rolls = 4\nexpansions = ['horde']\n[dice]\ngreen = 2\nyellow = 3\n'Grün' = { count = 2, faces = ['double_brain', 'shotgun'] }",
    );
    assert_eq!(rules(&custom.to_toml()), custom);
    assert_eq!(
        serde_json::from_str::<Rules>(&serde_json::to_string(&custom).unwrap()).unwrap(),
        custom
    );
    refused(
        serde_json::from_str::<Rules>("\"target = 0\""),
        "from 1 to 1000",
    );
    let counts: Vec<(&str, u32)> = custom
        .dice()
        .iter()
        .map(|die| (die.name(), die.count()))
        .collect();
    assert_eq!(
        counts,
        [
            ("green", 1),
            ("yellow", 1),
            ("hunk", 1),
            ("hottie", 1),
            ("santa", 1),
            ("grün", 2)
        ]
    );
}

#[test]
fn rules_name_themselves_by_the_nearest_preset() {
    assert_eq!(
        rules("preset = 'team-3'\nshotguns = 4").to_string(),
        "team-3 with shotguns = 4"
    );
    assert_eq!(
        rules("expansions = ['santa', 'heroes']").to_string(),
        "common with double-feature"
    );
    assert_eq!(
        rules("dice.yellow = 13").to_string(),
        "common with a cup of 13 yellow"
    );
}

#[test]
fn settings_change_one_thing() {
    let set = |key, value| Rules::team_2().with_setting(key, value).unwrap();
    assert_eq!(set("max_rolls", "3"), Rules::team_3());
    assert_eq!(set("Max-Rolls", "none").max_rolls(), None);
    assert_eq!(set("preset", "official"), Rules::official());
    assert_eq!(set("dice.red", "0").dice().len(), 2);
    assert!(set("expansions", "santa, school-bus").has_bus());
}

#[test]
fn settings_are_checked_together_in_any_order() {
    let mut settings = [
        ("dice.green", "100"),
        ("dice.yellow", "0"),
        ("dice.red", "0"),
        ("target", "6"),
        ("preset", "official"),
    ];
    for _ in 0..settings.len() {
        settings.rotate_left(1);
        assert_eq!(
            Rules::common().with_settings(&settings).unwrap(),
            rules("preset = 'official'\ntarget = 6\ndice.green = 100")
        );
    }
    let one_die_and_the_cup =
        Rules::common().with_settings(&[("dice.red", "2"), ("dice", "{ green = 4 }")]);
    assert_eq!(
        one_die_and_the_cup.unwrap(),
        rules("dice = { green = 4, red = 2 }")
    );
    refused(
        Rules::common().with_settings(&[("target", "6"), ("Target", "7")]),
        "given twice",
    );
    refused(
        Rules::common().with_settings(&[("dice.red", "6"), ("dice.RED", "7")]),
        "given twice",
    );
}

#[test]
fn faces_are_a_list_or_one_string() {
    let with = |faces: &str| rules(&format!("dice.blue = {{ count = 4, faces = {faces} }}"));
    let yellow = with("['brain', 'brain', 'feet', 'feet', 'shotgun', 'shotgun']");
    for faces in [
        "'bbffss'",
        "'BB FF SS'",
        "'b,b,f,f,s,s'",
        "['b', 'b', 'f', 'f', 's', 's']",
        "'brains brain foot feet shot blast'",
    ] {
        assert_eq!(with(faces), yellow, "{faces}");
    }
    let doubles = with("['double-brain', 'feet', 'double-shotgun']");
    for faces in [
        "'2bf2s'",
        "'2b f 2s'",
        "['bb', 'f', 'ss']",
        "'double brain, feet, double shotgun'",
    ] {
        assert_eq!(with(faces), doubles, "{faces}");
    }
}

#[test]
fn wrong_rules_are_refused_by_name() {
    for (text, words) in [
        ("tagret = 20", "the nearest is `target`"),
        ("preset = 'offical'", "the nearest is `official`"),
        ("refill = 'nevr'", "the nearest is `never`"),
        ("dice.gren = 3", "the nearest is `green`"),
        (
            "dice.blue = { count = 1, faces = ['brian'] }",
            "the nearest is `brain`",
        ),
        (
            "dice.blue = { count = 1, face = ['brain'] }",
            "the nearest is `faces`",
        ),
        ("dice.blue = { faces = ['brain'] }", "needs a `count`"),
        ("dice.blue = { count = 1, faces = [] }", "has 0 faces"),
        (
            "dice.blue = { count = 1, faces = ['helmet'] }",
            "only `santa`",
        ),
        ("dice.santa = 2", "at most 1"),
        ("dice = { green = 3, Green = 4 }", "given twice"),
        ("dice = { green = 60, red = 60 }", "from 1 to 100"),
        ("dice = {}", "the number of dice"),
        ("target = 5\nTarget = 6", "given twice"),
        ("target = 0", "from 1 to 1000"),
        ("target = 1.5", "a whole number"),
        ("shotguns = -1", "from 1 to 100"),
        ("\ntarget 13", "line 2"),
        ("\n\ntagret = 3", "line 3: unknown key"),
        ("\ntie = 'coin'", "line 2: unknown tie"),
        ("\ntarget = 0", "line 2: `target`"),
        (
            "target = 5\n\nTarget = 6",
            "line 3: the key `target` is given twice",
        ),
        ("[dice]\nred = 3\nsanta = 2", "line 3: the die `santa`"),
        (
            "[dice.blue]\ncount = 3\nfaces = [\n'brain',\n'shtogun']",
            "line 5: unknown face",
        ),
        (
            "dice.blue = { count = 3, faces = 'bb f f s s ss' }",
            "`2b` for one double face",
        ),
        (
            "dice.blue = { count = 3, faces = '2b 2f 2s' }",
            "unknown face `2f`",
        ),
        (
            "dice.verde = { count = 6, faces = 'cccppt' }",
            "b for a brain, f for feet and s for a shotgun",
        ),
        (
            "dice.verde = { count = 6, faces = ['c', 'p', 't'] }",
            "b for a brain, f for feet and s for a shotgun",
        ),
        ("dice.blue = { count = 3, faces = '10b f s' }", "2b to 9b"),
        (
            "dice.hunk = { count = 1, faces = '3b f s' }",
            "at most two brains",
        ),
        (
            "refill = 'every-roll'\nexpansions = 'school-bus'",
            "where there is an expansion",
        ),
        (
            "refill = 'every-roll'\nexpansions = 'santa'",
            "where there is an expansion",
        ),
        (
            "expansions = ['heroes']\ndice = { green = 6, yellow = 1 }",
            "`hottie` replaces a yellow",
        ),
    ] {
        refused(Rules::from_toml(text), words);
    }
    refused(Die::custom("\u{1b}[2J", 1, &[Face::Brain]), "\\u{1b}");
}

#[test]
fn rules_that_cannot_end_are_refused() {
    let cup = |faces: &str, more: &str| {
        rules(&format!(
            "{more}\ndice.blue = {{ count = 6, faces = [{faces}] }}"
        ))
    };
    refused(
        Game::new(&cup("'brain', 'feet'", ""), 2),
        "a turn can never end",
    );
    refused(
        Game::new(&cup("'shotgun', 'feet'", ""), 2),
        "no roll gains a brain",
    );
    refused(
        Game::new(&cup("'brain'", "max_rolls = 1"), 2),
        "certain to tie again",
    );
    refused(
        solve(&cup("'brain'", "max_rolls = 2\ntie = 'extra-round'"), 2),
        "certain to tie again",
    );
    refused(
        Game::new(&rules("dice.green = 2"), 2),
        "fewer than the three dice",
    );
    // Two dice can show shotguns, and it takes three.
    refused(
        Game::new(
            &rules("dice = { red = 2, blue = { count = 4, faces = ['brain', 'feet'] } }"),
            2,
        ),
        "a turn can never end",
    );
    // The same dice can end where the cup runs out.
    assert!(solve(&cup("'brain', 'feet'", "refill = 'never'"), 2).is_ok());
    assert!(solve(&rules("target = 3\nshotguns = 9\ndice.yellow = 4"), 2).is_ok());
}

#[test]
fn what_cannot_fit_is_refused_before_it_starts() {
    refused(
        Game::new(
            &rules("dice = { green = 40, yellow = 30, red = 29, santa = 1 }\nshotguns = 9"),
            2,
        ),
        "above the limit",
    );
    refused(solve(&Rules::common(), 12), "of memory can be used");
    refused(solve(&Rules::common(), 99), "years");
    refused(
        Solver::new(&Rules::common(), 2)
            .unwrap()
            .with_memory_limit(1_000)
            .solve(),
        "only 1 kB",
    );
    refused(solve(&Rules::common(), 1), "2 to 99 players");
}
