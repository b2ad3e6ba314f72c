use zombie_dice::game::{Move, SeededDice};
use zombie_dice::record::{Player, Record, review};
use zombie_dice::strategy::{Builtin, Choice};
use zombie_dice::{Action, Advisor, Rules};

use crate::{SMALL, near, refused, rules, solved};

const START: &str = "zombie-dice record 1\nplayers: Ann, Bob\n";

fn played(advisor: &Advisor, names: &[&str], strategy: Builtin, seed: u64) -> Record {
    let strategy = strategy.build(advisor, names.len()).unwrap();
    let mut dice = SeededDice::new(seed);
    let mut record = Record::new(
        advisor.rules(),
        names.iter().copied().map(Player::new).collect(),
    )
    .unwrap()
    .with_seed(seed);
    while record.game().winners().is_none() {
        let action = record.game().position().map_or(Action::Roll, |position| {
            Choice::of(&strategy, position)
                .unwrap()
                .pick(|| dice.fraction())
        });
        record
            .push(record.game().prepare(action, &mut dice).unwrap())
            .unwrap();
    }
    record
}

#[test]
fn a_record_reads_back_whole_or_up_to_where_it_is_cut() {
    let custom = "target = 4\nmax_rolls = 5\nexpansions = ['school-bus']\ndice = { green = 2, hunk = 1, 'très' = { count = 2, faces = ['double-brain', 'brain', 'shotgun'] } }";
    for (toml, seed) in [
        ("preset = 'official'", 1),
        ("expansions = ['heroes']\ntarget = 5", 2),
        (custom, 3),
        (custom, 4),
    ] {
        let record = played(
            &Advisor::new(rules(toml)),
            &["#1: Zoë", "player", "=<b>&"],
            Builtin::Random,
            seed,
        );
        let text = record.to_string();
        let again = Record::parse(&text).unwrap();
        assert_eq!(
            (again.moves(), again.players(), again.seed()),
            (record.moves(), record.players(), Some(seed))
        );
        assert_eq!(again.game().rules(), record.game().rules());
        let first_move = text.find("moves:\n").unwrap() + 7;
        for end in (first_move..text.len().min(first_move + 1_500))
            .filter(|&end| text.is_char_boundary(end))
        {
            let cut = Record::parse(&text[..end])
                .unwrap_or_else(|error| panic!("{error} in {:?}", &text[..end]));
            let whole_lines = text[first_move..end].matches('\n').count();
            assert_eq!(cut.moves(), &record.moves()[..cut.moves().len()]);
            assert!(cut.moves().len() == whole_lines + 1 || cut.moves().len() == whole_lines);
            let dropped = cut.moves().len() == whole_lines && !text[..end].ends_with('\n');
            assert!(
                cut.cut_short().is_some() == dropped
                    || text[..end].rsplit('\n').next().unwrap().starts_with('#'),
                "{:?}",
                &text[..end]
            );
        }
    }
}

#[test]
fn a_person_can_write_one() {
    let text = "# Friday\r\nZombie-Dice Record 1\r\n\r\nset: Target = 4\r\nRules: Official\r\nplayers: Ann, Bob\r\nann: green brain, gb, YB # lucky\r\nSTOP\r\nrsrsrs\r\nAnn : gb gf gf";
    let mut record = Record::parse(text).unwrap();
    assert_eq!(
        (
            record.game().scores(),
            record.moves().len(),
            record.cut_short()
        ),
        (&[3, 0][..], 4, None)
    );
    assert_eq!(
        record.game().rules(),
        &Rules::official().with_target(4).unwrap()
    );
    record.undo();
    record.undo();
    assert_eq!(
        (record.undo(), record.game().scores()),
        (Some(Move::Stop), &[0, 0][..])
    );
}

#[test]
fn a_comment_in_the_header_is_no_part_of_it_and_a_name_keeps_its_mark() {
    for (lines, names) in [
        ("players: Ann, Bob  # Friday, at home", ["Ann", "Bob"]),
        ("players: Ann, Bob # 3rd game, at home", ["Ann", "Bob"]),
        ("players: Team #1, Team #2", ["Team #1", "Team #2"]),
        (
            "players: Team # 1, Team # 2 # Friday, at home",
            ["Team # 1", "Team # 2"],
        ),
        ("players: Team #A, Team #B", ["Team #A", "Team #B"]),
        ("players: Ann, C# fan", ["Ann", "C# fan"]),
        (
            "player: Team #1\nplayer: Bob # the builder",
            ["Team #1", "Bob # the builder"],
        ),
    ] {
        let text = format!(
            "zombie-dice record 1 # one\nrules: official # two\nset: target = 5 # three\nseed: 4 # four\n{lines}\nmoves: # five\n"
        );
        let record = Record::parse(&text).unwrap();
        assert_eq!(record.players(), names.map(Player::new), "{lines}");
        assert_eq!(
            (record.game().rules(), record.seed()),
            (&Rules::official().with_target(5).unwrap(), Some(4))
        );
    }
}

#[test]
fn later_names_that_are_alike_keep_their_marks() {
    for names in [
        ["Ann", "Team # A", "Team # B"],
        ["Ann", "Team #A", "Team #B"],
        ["Ann", "#1", "O’Neil #2"],
    ] {
        let text = format!(
            "zombie-dice record 1\nplayers: {}\nrs rs rs\nrs rs rs\n",
            names.join(", ")
        );
        let last_move = format!("{}: gb gb gb\n", names[2].replace('’', "'"));
        assert_eq!(
            Record::parse(&(text + &last_move)).unwrap().players(),
            names.map(Player::new)
        );
    }
}

#[test]
fn line_ends_and_accents_may_be_saved_in_any_way() {
    let record = Record::parse(
        "\u{feff}zombie-dice record 1\rplayers: Zoë, Bob\rZOE\u{308}: gb gb gb\rstop\r",
    )
    .unwrap();
    assert_eq!(
        (record.game().scores(), record.cut_short()),
        (&[3, 0][..], None)
    );
}

#[test]
fn what_is_wrong_is_refused_with_its_line() {
    for (text, words) in [
        (
            format!("{START}Ann: gb gb yf\nAnn: gb gb gb\nAnn: stop\n"),
            "line 4: impossible roll",
        ),
        (
            format!("{START}Ann: gb gb yf\nAnn: gb gb gb"),
            "line 4: impossible roll",
        ),
        (format!("{START}Ann: gb gb\n"), "line 3: impossible roll"),
        (format!("{START}Ann: gb gb gx"), "line 3: cannot read"),
        (
            format!("{START}Bob: gb gb gb\n"),
            "line 3: the move is `Bob`'s, but it is `Ann`'s turn",
        ),
        (format!("{START}Anne: gb gb gb\n"), "the nearest is `Ann`"),
        (format!("{START}sede: 4\n"), "the nearest is `seed`"),
        (
            format!("{START}set: target = 0\n"),
            "line 3: `target` must be",
        ),
        (
            format!("{START}player: ANN\n"),
            "line 3: the name `ANN` is given twice",
        ),
        (
            format!("{START}players: Cy, Di\n"),
            "line 3: `players` is given twice",
        ),
        (
            format!("{START}seed: 1\nseed: 2\n"),
            "line 4: `seed` is given twice",
        ),
        (
            format!("{START}strategy: random\nstrategy: optimal\n"),
            "line 4: `strategy` is given twice",
        ),
        (
            format!("{START}rules: common\nrules: official\n"),
            "line 4: the key `preset` is given twice",
        ),
        (
            format!("{START}set: target = 5\nset: target = 6\n"),
            "line 4: the key `target` is given twice",
        ),
        (
            "zombie-dice record 1\nplayers: Ann; Bob\ngb gb gb\n".into(),
            "line 2: a game has 2 to 99 players, not 1; put commas",
        ),
        (
            "zombie-dice record 1\nplayers: Ann and Bob\nAnn: gb gb gb\n".into(),
            "line 2: a game has",
        ),
        (
            "zombie-dice record 1\nplayers: Ann, Bob #friday, at home\n".into(),
            "line 2: `#friday, at home` could be a comment",
        ),
        (format!("{START}player: \u{1b}[31m\n"), "control code"),
        (
            format!("{START}player: Zo\u{fffd}\n"),
            "save the file as UTF-8",
        ),
        (
            "zombie-dice record 1\nplayer: Ann\n".into(),
            "2 to 99 players",
        ),
        (
            "zombie-dice record 1\nplayers: Ann, Bob # 2026, Christmas\n".into(),
            "could be a comment",
        ),
        (
            format!("{START}gb gb gb\nrules: official\n"),
            "line 4: `rules` must come before the moves",
        ),
        (
            format!("{START}gb gb gb\nAnn: bust 3\n"),
            "line 4: cannot read `bust 3`: `bust` stands alone",
        ),
        ("zombie-dice record 5\n".into(), "newer"),
        ("target = 13".into(), "not a game record"),
    ] {
        refused(Record::parse(&text), words);
    }
}

#[test]
fn start_luck_and_errors_add_up_to_the_result() {
    for (toml, names) in [
        ("", &["a", "b"][..]),
        ("preset = 'official'", &["a", "b", "c"]),
        ("expansions = ['school-bus']", &["a", "b"]),
    ] {
        let advisor = solved(&rules(&format!("{SMALL}{toml}")), names.len());
        let games = 400;
        let mut luck = 0.0;
        for seed in 0..games {
            let record = played(&advisor, names, Builtin::Random, seed);
            let review = review(&advisor, &record).unwrap();
            assert!(review.exact);
            for (seat, account) in review.players.iter().enumerate() {
                let won = f64::from(u8::from(record.game().winners() == Some(&[seat])));
                near(
                    account.start,
                    advisor.table(names.len()).unwrap().start_chances()[seat],
                    1e-12,
                );
                near(
                    account.start
                        + account.own_luck
                        + account.others_luck
                        + account.own_errors
                        + account.others_errors,
                    won,
                    1e-12,
                );
                near(
                    account.own_errors,
                    -review
                        .moves
                        .iter()
                        .filter(|step| step.seat == seat)
                        .map(|step| step.cost)
                        .sum::<f64>(),
                    1e-12,
                );
            }
            review
                .moves
                .iter()
                .filter(|step| step.action == Action::Stop)
                .for_each(|step| near(step.luck, 0.0, 1e-12));
            luck += review.players[0].own_luck + review.players[0].others_luck;
        }
        // Luck is what nobody could expect.
        near(luck / games as f64, 0.0, 2.0 / (games as f64).sqrt());
    }
}

#[test]
fn perfect_play_has_no_errors_and_a_blunder_is_found() {
    let advisor = Advisor::new(Rules::common());
    let perfect = review(
        &advisor,
        &played(&advisor, &["a", "b"], Builtin::Optimal, 9),
    )
    .unwrap();
    assert!(
        perfect
            .players
            .iter()
            .all(|account| account.own_errors == 0.0)
    );
    let timid = review(
        &advisor,
        &Record::parse(&format!("{START}gf gf gf\nstop\n")).unwrap(),
    )
    .unwrap();
    assert!(
        !timid.moves[0].is_blunder()
            && timid.moves[1].is_blunder()
            && timid.moves[1].best == Action::Roll
    );
    assert!(
        !review(
            &advisor,
            &played(&advisor, &["a", "b", "c", "d", "e"], Builtin::Brains(4), 1)
        )
        .unwrap()
        .exact
    );
}

#[test]
fn a_record_is_saved_with_its_comments_and_its_wording() {
    let head =
        "# Friday\nzombie-dice record 1 # by Ann\nset: target = 5  # short\nplayers: Ann, first\n";
    let moves = "\n# after tea\nGB gb rs  # lucky\nAnn: stop\n# to be continued\n";
    let mut record = Record::parse(&format!("{head}{moves}")).unwrap();
    let head = head.replace("1 #", "4  #");
    let saved = record.to_file_text().unwrap();
    assert_eq!(saved, format!("{head}moves:\n{moves}"));
    assert_eq!(
        Record::parse(&saved).unwrap().to_file_text().unwrap(),
        saved
    );

    record.undo();
    record.push(Move::Bust).unwrap();
    record.push(Move::Bust).unwrap();
    let record = record.with_seed(7);
    let saved = record.to_file_text().unwrap();
    let moves = moves.replace("Ann: stop\n", "");
    assert_eq!(
        saved,
        format!("{head}seed: 7\nmoves:\n{moves}Ann: bust\nfirst: bust\n")
    );
    assert_eq!(Record::parse(&saved).unwrap(), record);
}
