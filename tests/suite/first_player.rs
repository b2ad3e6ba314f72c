//! Scores in table order, with any player having begun.

use zombie_dice::game::{Move, SeededDice};
use zombie_dice::record::Record;
use zombie_dice::{Advisor, Bot, Error, Game, Rules, Setup};

use crate::{near, refused, rules, solved};

#[test]
fn whoever_began_has_the_first_seats_chance() -> Result<(), Error> {
    let advisor = Advisor::new(Rules::official());
    let position = advisor.position_from(&Setup::new([0, 0]).with_mover(1).with_first(1))?;
    near(
        advisor.advise(&position)?.chances()[1],
        0.464_791_578_110,
        1e-11,
    );
    assert_eq!(position.to_string(), "0,0 turn=2 first=2");
    assert_eq!(advisor.position("0,0 turn=2 first=2")?, position);
    assert_eq!(
        advisor.position_from(&serde_json::from_value(serde_json::json!(position)).unwrap())?,
        position
    );
    refused(
        advisor.position("0,0 turn=1 first=3"),
        "player 3 cannot have begun",
    );
    refused(
        advisor.position("0,0 turn=1 first=0"),
        "player 0 cannot have begun",
    );
    refused(
        advisor.position("13,0 turn=2 first=2"),
        "a later seat has the target",
    );
    Ok(())
}

/// The same dice are played twice, with the players listed from the one who began, and from another.
#[test]
fn a_game_and_its_advice_are_the_same_however_the_players_are_listed() -> Result<(), Error> {
    let mut tiebreak_moves = 0;
    for ending in [
        "preset = 'official'",
        "tie = 'extra-round'",
        "tie = 'roll-off'",
        "tie = 'first'",
        "ending = 'immediate'",
    ] {
        let advisor = solved(
            &rules(&format!(
                "{ending}\ntarget = 2\ndice = {{ green = 2, red = 2 }}"
            )),
            3,
        );
        for seed in 0..40 {
            let first = 1 + seed as usize % 2;
            let mut dice = SeededDice::new(seed);
            let bot = Bot::easy(&advisor);
            let mut plain = Game::new(advisor.rules(), 3)?;
            let mut turned = Game::starting_with(advisor.rules(), 3, first)?;
            while let Some(seat) = plain.mover() {
                assert_eq!(turned.mover(), Some((seat + first) % 3));
                let mut chances = advisor.chances(&plain)?.by_seat;
                chances.rotate_right(first);
                assert_eq!(advisor.chances(&turned)?.by_seat, chances, "{turned}");
                let action = plain
                    .position()
                    .map_or(Ok(zombie_dice::Action::Roll), |position| {
                        bot.act(position, dice.fraction())
                    })?;
                let step: Move = plain.prepare(action, &mut dice)?;
                assert_eq!(plain.apply(&step)?, turned.apply(&step)?);
                tiebreak_moves += usize::from(plain.seats().len() < 3);
            }
        }
    }
    assert!(tiebreak_moves > 20, "{tiebreak_moves}");
    Ok(())
}

#[test]
fn a_tiebreak_in_table_order_starts_from_whoever_began() -> Result<(), Error> {
    let advisor = Advisor::new(Rules::official());
    let in_order_of_play = advisor.advise(&advisor.position("16,9,14 turn=3 brains=ggy")?)?;
    let position = advisor.position("14,16,9 turn=1 first=2 brains=ggy")?;
    let [leader, out, mover] = in_order_of_play.chances().try_into().unwrap();
    assert_eq!(advisor.advise(&position)?.chances(), [mover, leader, out]);
    assert_eq!(
        advisor.chances(&position.into())?.by_seat,
        [mover, leader, out]
    );
    Ok(())
}

#[test]
fn a_record_of_version_1_lacks_the_key() {
    let record = |version, rest| {
        Record::parse(&format!(
            "zombie-dice record {version}\nplayers: First, Bob\n{rest}\n"
        ))
    };
    assert_eq!(record(1, "First: gb gb gb").unwrap().moves().len(), 1);
    assert_eq!(record(2, "first: 2").unwrap().game().mover(), Some(1));
    assert!(
        !record(2, "first: 1")
            .unwrap()
            .to_string()
            .contains("first:")
    );
    refused(
        Record::parse("zombie-dice record 1\nplayers: Ann, Bob\nfirst: 2\n"),
        "must start with `zombie-dice record 2`",
    );
    refused(
        record(2, "first: 3"),
        "line 3: `first` is 3, but there are only 2 players",
    );
    refused(
        record(2, "first: 0"),
        "line 3: `first` is a place among the players",
    );
    refused(record(2, "first: 1\nfirst: 2"), "given twice");
}
