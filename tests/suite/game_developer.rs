//! What a game needs: an action in any position, opponents, and a win bar.

use zombie_dice::evaluation::evaluate;
use zombie_dice::game::{Move, Roll, SeededDice};
use zombie_dice::record::{Record, review};
use zombie_dice::rules::PublishedDie::{Green, Hunk, Red, Yellow};
use zombie_dice::rules::{Face, PublishedDie};
use zombie_dice::{Action, Advisor, Bot, Error, Game, Rules, Setup};

use crate::{near, refused, rules};

fn played(rules: &Rules, players: usize, moves: &str) -> Game {
    let mut game = Game::new(rules, players).unwrap();
    moves
        .split(',')
        .for_each(|step| _ = game.apply(&Move::parse(rules, step).unwrap()).unwrap());
    game
}

#[test]
fn there_is_a_best_action_for_any_number_of_players_and_any_rules() -> Result<(), Error> {
    let common = Advisor::default();
    let house = Advisor::new(rules("target = 17"));
    for (advisor, players, exact) in [
        (&common, 2, true),
        (&common, 4, true),
        (&common, 5, false),
        (&common, 99, false),
        (&house, 2, true),
        (&house, 3, false),
    ] {
        let scores = vec!["0"; players].join(",");
        for (dice, best) in [
            ("brains=g feet=gg", Action::Roll),
            ("brains=gggggg shotguns=yy feet=r", Action::Stop),
        ] {
            let position = advisor.position(&format!("{scores} {dice}"))?;
            let decision = advisor.decide(&position)?;
            assert_eq!(
                (decision.action, decision.is_exact()),
                (best, exact),
                "{players} players, {dice}"
            );
            assert_eq!(Bot::best(advisor).act(&position, 0.5)?, best);
        }
    }
    assert_eq!(
        common
            .decide(&common.position("13,12,0,0,0,0 turn=6 brains=ggy shotguns=rr")?)?
            .to_string(),
        "roll (exact)"
    );
    Ok(())
}

#[test]
fn bots_finish_games_whose_chances_always_sum_to_one() -> Result<(), Error> {
    for (toml, players) in [
        ("target = 4", 2),
        ("target = 3\ntie = 'extra-round'", 6),
        ("preset = 'team-2'\ntarget = 5", 3),
    ] {
        let advisor = Advisor::new(rules(toml));
        let bots = [Bot::easy, Bot::medium, Bot::hard, Bot::best]
            .map(|bot| bot(&advisor))
            .to_vec();
        let mut game = Game::new(advisor.rules(), players)?;
        let mut dice = SeededDice::new(5);
        while let (Some(seat), Some(position)) = (game.mover(), game.position()) {
            game.play(bots[seat % 4].act(position, dice.fraction())?, &mut dice)?;
            near(advisor.chances(&game)?.by_seat.iter().sum(), 1.0, 1e-9);
            let estimate = advisor.estimate_chances(&game)?;
            near(estimate.by_seat.iter().sum(), 1.0, 1e-9);
            assert_eq!(estimate.is_exact(), game.winners().is_some());
        }
        assert_eq!(
            advisor.chances(&game)?.by_seat[game.winners().unwrap()[0]],
            1.0
        );
    }
    Ok(())
}

#[test]
#[ignore = "slow"]
fn each_opponent_is_clearly_stronger_than_the_last() -> Result<(), Error> {
    for advisor in [Advisor::default(), Advisor::new(Rules::official())] {
        let bots = [Bot::easy, Bot::medium, Bot::hard, Bot::best].map(|bot| bot(&advisor));
        for ([weaker, stronger], least) in bots.array_windows().zip([0.6, 0.57, 0.52]) {
            assert!(
                evaluate(&advisor, stronger, weaker)?.average > least,
                "{stronger} against {weaker}"
            );
        }
    }
    Ok(())
}

/// Three coins show 0, 1, 2 or 3 brains with chances of 1, 3, 3 and 1 in 8.
#[test]
fn a_roll_off_counts_the_brains_that_are_already_rolled() -> Result<(), Error> {
    let advisor = Advisor::new(rules(
        "target = 3\nshotguns = 4\nmax_rolls = 1\ndice.coin = { count = 3, faces = 'bs' }",
    ));
    let tie = "cb cb cb,stop,cb cb cb,stop,cb cb cb,stop";
    // The first holds on if the others roll fewer (1/4), and shares with one (2 × 3/16) or both (9/64).
    let first = 1.0 / 4.0 + 3.0 / 16.0 + 3.0 / 64.0;
    for (rolls, expected) in [
        ("", [1.0 / 3.0; 3]),
        (
            ",cb cb cs",
            [first, (1.0 - first) / 2.0, (1.0 - first) / 2.0],
        ),
        (",cb cb cs,cb cs cs", [11.0 / 16.0, 0.0, 5.0 / 16.0]),
        (",cb cb cs,cb cs cs,cb cb cs", [0.5, 0.0, 0.5]),
        (",cb cb cs,cb cs cs,cb cb cb", [0.0, 0.0, 1.0]),
    ] {
        let found = advisor.chances(&played(advisor.rules(), 3, &format!("{tie}{rolls}")))?;
        assert!(found.is_exact());
        found
            .by_seat
            .iter()
            .zip(expected)
            .for_each(|(&found, expected)| near(found, expected, 1e-15));
    }
    Ok(())
}

/// Nobody matches three brains unless the three dice drawn all show one.
#[test]
fn a_review_credits_a_good_roll_in_a_roll_off_at_once() -> Result<(), Error> {
    let record: Record =
        "zombie-dice record 1\nplayers: A, B\nset: target = 3\ngbgbgb\nstop\ngbgbgb\nstop\ngbgbgb\n"
            .parse()?;
    let sides = [&[3.0; 6][..], &[2.0; 4], &[1.0; 3]].concat();
    let hands = (0..13).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| [a, b, c])));
    let all_brains = hands
        .map(|hand| hand.map(|die| sides[die] / 6.0).iter().product::<f64>())
        .sum::<f64>()
        / 286.0;
    let advisor = crate::solved(record.game().rules(), 2);
    near(
        review(&advisor, &record)?.moves[4].chances[1],
        all_brains / 2.0,
        1e-15,
    );
    Ok(())
}

#[test]
fn those_who_are_out_of_a_tiebreak_have_no_chance() -> Result<(), Error> {
    let advisor = Advisor::new(rules("preset = 'official'\ntarget = 3"));
    let chances = advisor
        .chances(&played(
            advisor.rules(),
            3,
            "gbgbgb,stop,rsrsrs,gbgbgb,stop",
        ))?
        .by_seat;
    let duel = advisor.advise(&advisor.position("3,3 turn=1")?)?;
    assert_eq!(chances, [duel.chances()[0], 0.0, duel.chances()[1]]);
    Ok(())
}

#[test]
fn the_published_dice_need_no_strings() -> Result<(), Error> {
    let advisor = Advisor::default();
    let cup = [[Green; 3], [Yellow; 3]]
        .concat()
        .into_iter()
        .chain([Red; 2]);
    let setup = Setup::new([5, 7])
        .with_brains(3)
        .with_shotguns([Red])
        .with_feet([Green])
        .with_cup(cup);
    let position = advisor.position_from(&setup)?;
    assert_eq!(
        position,
        advisor.position("5,7 brains=ggy shotguns=r feet=g")?
    );
    assert_eq!([Red, Hunk].map(|die| position.cup().count_of(die)), [2, 0]);
    let kinds: Vec<(Option<PublishedDie>, u32)> = position
        .feet()
        .into_iter()
        .map(|(die, count)| (die.as_published(), count))
        .collect();
    assert_eq!(kinds, [(Some(Green), 1), (Some(Yellow), 0), (Some(Red), 0)]);

    assert_eq!(
        Roll::of(
            advisor.rules(),
            [(Red, Face::Feet), (Green, Face::Brain)],
            None
        )?,
        Roll::parse(advisor.rules(), "rf gb")?
    );
    let heroes = Advisor::new(rules("dice = { green = 3, hunk = 1, hottie = 1 }"));
    let setup = Setup::new([0, 0])
        .with_brains(4)
        .with_cup([Green, PublishedDie::Hottie])
        .with_eaten(Hunk, 2);
    assert_eq!(
        heroes.position_from(&setup)?,
        heroes.position("0,0 brains=gg+hunk")?
    );
    refused(
        Roll::of(advisor.rules(), [(Hunk, Face::Feet)], None),
        "unknown die `hunk`",
    );
    assert_eq!(
        Rules::common().with_dice([Red.times(3)?, Green.times(6)?, Yellow.times(4)?])?,
        Rules::common()
    );
    Ok(())
}
