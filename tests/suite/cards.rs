//! A card means the same to its reader as to the evaluation, whatever the dice are called.

use zombie_dice::evaluation::{evaluate, evaluate_turn};
use zombie_dice::game::SeededDice;
use zombie_dice::strategy::{Builtin, Card, Choice};
use zombie_dice::{Action, Advisor, Game, Position, Rules};

use crate::{near, refused, rules};

const RENAMED: &str = "preset = 'official'\n[dice]\nweak = { count = 6, faces = 'bbbffs' }\n\
    strong = { count = 4, faces = 'bbffss' }\ntough = { count = 3, faces = 'bffsss' }";

/// Whether a phrase holds for someone who knows only the printed words, and the legend's meanings.
fn holds(phrase: &str, position: &Position, [green, red]: [&str; 2]) -> bool {
    let brains = i64::from(position.brains());
    let target = position.rules().target();
    let total = i64::from(position.own_score()) + brains;
    let rival = i64::from(position.rival_score());
    let feet = |die| i64::from(position.feet().count(die));
    let numbers = [
        ("shotguns".to_owned(), position.blasts().into()),
        ("shotgun".to_owned(), position.blasts().into()),
        ("brains".to_owned(), brains),
        ("tally".to_owned(), brains + feet(red) - feet(green)),
        ("total".to_owned(), total),
        ("rival".to_owned(), rival),
        ("lead".to_owned(), total - rival),
        (format!("{green} feet"), feet(green)),
        (
            format!("{green} dice in cup"),
            position.cup().count(green).into(),
        ),
    ];
    let starts_a_tiebreak = position.own_score() >= target && position.mover() == 0;
    match phrase {
        "otherwise" => return true,
        "last turn" => return position.rival_score() >= target,
        "you went first" => return position.mover() == 0,
        "you went second" => return position.mover() == 1,
        "rival has no turn left" => return !holds("rival plays again", position, [green, red]),
        "rival plays again" => return position.rival_score() < target || starts_a_tiebreak,
        _ => {}
    }
    let (name, value) = numbers
        .iter()
        .find(|(name, _)| phrase.contains(name))
        .expect(phrase);
    let number = |word: &str| word.parse::<i64>().expect(phrase);
    match phrase
        .replace(name, "")
        .split_whitespace()
        .collect::<Vec<_>>()[..]
    {
        ["no"] => *value == 0,
        ["below", limit] => *value < number(limit),
        [most, "or", "less"] => *value <= number(most),
        [one, "or", other] => [one, other].map(number).contains(value),
        [least] if least.ends_with('+') => *value >= number(least.trim_end_matches('+')),
        [only] => *value == number(only),
        _ => panic!("a reader cannot tell what {phrase:?} means"),
    }
}

#[test]
fn a_reader_of_the_cheat_sheet_plays_what_is_evaluated() {
    let usual = ["green", "red"];
    for (toml, dice) in [
        ("", usual),
        ("preset = 'official'", usual),
        ("tie = 'extra-round'\ntarget = 5\nshotguns = 2", usual),
        ("preset = 'team-3'", usual),
        ("tie = 'first'\nrefill = 'every-roll'", usual),
        ("dice.yellow = 13", usual),
        (RENAMED, ["weak", "tough"]),
    ] {
        let advisor = Advisor::new(rules(toml));
        read_in_games(&Card::cheat_sheet(advisor.rules()), &advisor, dice);
        read_in_games(&Card::short_sheet(advisor.rules()), &advisor, dice);
        assert!(Card::short_sheet(advisor.rules()).lines().len() <= 6);
    }
}

fn read_in_games(card: &Card, advisor: &Advisor, dice: [&str; 2]) {
    let random = Builtin::Random.build(advisor, 2).unwrap();
    assert_eq!(
        Card::from_toml(&card.to_toml()).unwrap().lines().len(),
        card.lines().len()
    );
    let wording = card.wording(advisor.rules());
    let mut seeded = SeededDice::new(5);
    for term in [
        "last turn",
        "you went",
        "rival has no turn left",
        "rival plays again",
        "tally",
        "total",
        "lead",
        "in cup",
    ] {
        let is_used = wording.lines.iter().any(|line| line.contains(term));
        assert_eq!(
            is_used,
            wording
                .legend
                .iter()
                .any(|meaning| meaning.starts_with(term)),
            "{term} under {}",
            advisor.rules()
        );
    }
    for _ in 0..60 {
        let mut game = Game::new(advisor.rules(), 2).unwrap();
        while let Some(position) = game.position() {
            let mut lines = wording
                .lines
                .iter()
                .map(|line| line.split_once(": ").unwrap());
            let (_, read) = lines
                .find(|(when, _)| when.split(", ").all(|phrase| holds(phrase, position, dice)))
                .unwrap();
            if position.actions().count() > 1 {
                assert_eq!(
                    Choice::of(card, position).unwrap(),
                    read.parse::<Action>().unwrap().into(),
                    "{position}"
                );
            }
            let action = Choice::of(&random, position)
                .unwrap()
                .pick(|| seeded.fraction());
            game.play(action, &mut seeded).unwrap();
        }
    }
}

/// The best published rule of thumb wins 48.11%.
#[test]
fn the_short_sheet_beats_the_best_published_rule() {
    for advisor in [Rules::common(), Rules::official()].map(Advisor::new) {
        let [short, optimal] =
            [Builtin::ShortSheet, Builtin::Optimal].map(|name| name.build(&advisor, 2).unwrap());
        assert!(evaluate(&advisor, &short, &optimal).unwrap().average >= 0.482);
    }
}

#[test]
fn a_card_follows_the_dice_by_their_faces() {
    let card = "[[line]]\ntally = '>= 3'\ndo = 'stop'\n[[line]]\ngreen_cup = '<= 3'\nred_feet = '>= 1'\ndo = 'stop'";
    let card = Card::from_toml(card).unwrap();
    let brains = |rules: Rules| evaluate_turn(&Advisor::new(rules), &card).map(|turn| turn.brains);
    let usual = brains(Rules::official()).unwrap();
    for toml in [
        RENAMED,
        &RENAMED.replace("weak", "red").replace("tough", "green"),
        "dice = { green = 2, lime = { count = 4, faces = 'bbbbbbffffss' }, yellow = 4, red = 3 }",
    ] {
        near(brains(rules(toml)).unwrap(), usual, 1e-12);
    }
    assert!(
        brains(rules(
            "dice = { green = { count = 6, faces = 'bbbbfs' }, red = 3 }"
        ))
        .is_ok()
    );
    refused(
        brains(rules("dice.yellow = 13")),
        "looks at `tally`, but these rules have no green die",
    );
    refused(card.check(&rules("dice.green = 13")), "no red die");
    let wording = Card::cheat_sheet(&rules(RENAMED)).wording(&rules(RENAMED));
    assert!(
        wording
            .lines
            .iter()
            .chain(&wording.legend)
            .all(|line| !line.contains("green") && !line.contains("red "))
    );
}

#[test]
fn where_the_target_wins_at_once_the_cheat_sheet_takes_the_win_and_still_rolls_with_no_shotguns() {
    let advisor = Advisor::new(Rules::team_2());
    let play = |text| {
        Choice::of(
            &Card::cheat_sheet(advisor.rules()),
            &advisor.position(text).unwrap(),
        )
        .unwrap()
    };
    assert_eq!(
        play("23,22 brains=gg shotguns=r rolls=1"),
        Action::Stop.into()
    );
    assert_eq!(play("0,0 brains=g feet=yy rolls=1"), Action::Roll.into());
}

#[test]
fn where_a_tie_is_lost_the_sheets_roll_on_from_level() {
    let advisor = Advisor::new(rules("tie = 'first'"));
    let level = advisor
        .position("13,11 turn=2 brains=gg shotguns=rr feet=rg")
        .unwrap();
    for card in [Card::cheat_sheet, Card::short_sheet] {
        let choice = Choice::of(&card(advisor.rules()), &level).unwrap();
        assert_eq!(choice, Action::Roll.into());
    }
}
