//! Real games against the solution.

use std::ops::ControlFlow;

use proptest::prelude::*;
use zombie_dice::game::SeededDice;
use zombie_dice::simulation::Simulation;
use zombie_dice::strategy::{Builtin, Choice, Strategy};
use zombie_dice::{Advisor, Game, Position, Rules};

use crate::{SMALL, near, rules, seeded, solved};

/// Each seat's share of seeded self-play, die by die, must be within four standard errors of its solved chance.
fn self_play(rules: &Rules, players: usize, games: u32) {
    let advisor = solved(rules, players);
    let mut dice = SeededDice::new(7);
    let mut wins = vec![0.0; players];
    let fresh = Game::new(rules, players).unwrap();
    let optimal = Builtin::Optimal.build(&advisor, players).unwrap();
    for _ in 0..games {
        let mut game = fresh.clone();
        while let Some(position) = game.position() {
            game.play(optimal.choose(position).unwrap().pick(|| 0.0), &mut dice)
                .unwrap();
        }
        let winners = game.winners().unwrap();
        winners
            .iter()
            .for_each(|&seat| wins[seat] += 1.0 / winners.len() as f64);
    }
    for (wins, &chance) in wins
        .iter()
        .zip(advisor.table(players).unwrap().start_chances())
    {
        near(
            wins / f64::from(games),
            chance,
            4.0 * (chance * (1.0 - chance) / f64::from(games)).sqrt(),
        );
    }
}

#[test]
#[ignore = "slow"]
fn self_play_agrees_for_the_presets() {
    Rules::PRESETS
        .iter()
        .for_each(|name| self_play(&Rules::preset(name).unwrap(), 2, 100_000));
    self_play(&Rules::official(), 3, 100_000);
}

#[test]
fn self_play_agrees_for_four_and_five_players() {
    for (toml, players) in [
        ("", 4),
        ("", 5),
        ("preset = 'official'", 4),
        ("preset = 'official'", 5),
        ("tie = 'one-round'", 4),
        ("tie = 'first'", 4),
        ("refill = 'every-roll'", 4),
    ] {
        self_play(&rules(&format!("{SMALL}{toml}")), players, 40_000);
    }
}

#[test]
#[ignore = "slow"]
fn self_play_agrees_with_every_expansion_in_a_small_cup() {
    let horde = rules(
        "target = 5\nexpansions = ['school-bus']\ndice = { green = 2, hunk = 1, hottie = 1, santa = 1 }",
    );
    self_play(&horde, 2, 100_000);
    self_play(&horde.with_target(3).unwrap(), 3, 30_000);
}

#[test]
#[ignore = "slow"]
fn self_play_agrees_at_full_size() {
    self_play(&Rules::common(), 4, 3_000);
    for expansion in ["heroes", "santa", "school-bus", "double-feature"] {
        self_play(&rules(&format!("expansions = ['{expansion}']")), 2, 100_000);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_position_of_a_game_is_accepted_and_plays_on_alike(
        seed: u64,
        players in 2..=5_usize,
        ending in proptest::sample::select(&["last-turn", "finish-round", "immediate"][..]),
        tie in proptest::sample::select(&["roll-off", "extra-round", "one-round", "first"][..]),
        extra in proptest::sample::select(&["", "max_rolls = 3", "refill = 'never'", "refill = 'every-roll'", "expansions = ['horde']"][..]),
    ) {
        let advisor = Advisor::new(rules(&format!("{SMALL}ending = '{ending}'\ntie = '{tie}'\n{extra}")));
        let random = Builtin::Random.build(&advisor, players).unwrap();
        let play_on = |mut game: Game, mut dice: SeededDice, visit: &mut dyn FnMut(&Game, &SeededDice)| {
            while let Some(position) = game.position() {
                visit(&game, &dice);
                let action = Choice::of(&random, position).unwrap().pick(|| dice.fraction());
                game.play(action, &mut dice).unwrap();
            }
            game.winners().unwrap().to_vec()
        };
        let mut resumed = Vec::new();
        let winners = play_on(Game::new(advisor.rules(), players).unwrap(), SeededDice::new(seed), &mut |game, dice| {
            let position = game.position().unwrap();
            assert_eq!(advisor.position(&position.to_string()).as_ref(), Ok(position));
            let read = advisor.position_from(&serde_json::from_str(&serde_json::to_string(position).unwrap()).unwrap()).unwrap();
            assert_eq!((&read, read.phase()), (position, position.phase()));
            let seats: Vec<usize> = game.seats().collect();
            resumed.push(play_on(Game::from(read), dice.clone(), &mut |_, _| {}).iter().map(|&place| seats[place]).collect::<Vec<_>>());
        });
        prop_assert!(resumed.iter().all(|again| *again == winners));
        prop_assert!(winners.len() == 1 || tie == "one-round");
    }
}

/// A closure does not say which advisor it follows, so its games are played one by one.
#[test]
fn games_that_are_kept_in_step_end_as_they_would_one_by_one() {
    let rules = rules("expansions = 'double-feature'");
    let results = |strategy: &dyn Strategy| {
        let mut results = Vec::new();
        let start = Position::parse(&rules, "9,10").unwrap();
        let simulation = Simulation::new(&rules, &[strategy, strategy])
            .with_start(start)
            .with_turns_kept(true);
        let keep = |some: &[_]| {
            results.extend_from_slice(some);
            ControlFlow::Continue(())
        };
        simulation.with_games(30).run_with(keep).unwrap();
        results
    };
    let [in_step, hidden] = [(); 2].map(|()| {
        Builtin::Optimal
            .build(&Advisor::new(rules.clone()), 2)
            .unwrap()
    });
    assert!(in_step.follows().is_some());
    let one_by_one = results(&|position: &Position| hidden.choose(position).unwrap());
    assert_eq!(one_by_one.len(), 30);
    assert_eq!(results(&in_step), one_by_one);
}
