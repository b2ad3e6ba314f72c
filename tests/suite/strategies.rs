use zombie_dice::evaluation::{Opponent, evaluate, evaluate_turn};
use zombie_dice::simulation::{Simulation, simulate_solo};
use zombie_dice::strategy::{Blind, Builtin, Card, Choice, Strategy};
use zombie_dice::{Action, Advisor, Position, Rules};

use crate::{SMALL, near, refused, rules, solved};

const NAMES: [&str; 9] = [
    "optimal",
    "estimate",
    "max-brains",
    "shotguns:2",
    "brains:3",
    "never-stop",
    "random",
    "skill:9",
    "cheat-sheet",
];

fn named(advisor: &Advisor, name: &str) -> Box<dyn Strategy + Send> {
    name.parse::<Builtin>().unwrap().build(advisor, 2).unwrap()
}

/// From an independent calculation.
#[test]
fn known_values() {
    let advisor = Advisor::new(Rules::common());
    for (name, brains) in [
        ("shotguns:2", 2.073_051_766_8),
        ("brains:3", 1.856_856_056_6),
        ("max-brains", 2.259_149_860_6),
    ] {
        let turn = evaluate_turn(&advisor, &named(&advisor, name)).unwrap();
        near(turn.brains, brains, 1e-10);
        near(turn.distribution.iter().sum(), 1.0, 1e-13);
        assert!(turn.error_bound < 1e-10 && turn.bust <= turn.distribution[0]);
    }
    let duel = evaluate(
        &advisor,
        &named(&advisor, "shotguns:2"),
        &named(&advisor, "brains:3"),
    )
    .unwrap();
    near(duel.first, 0.619_768_124_0, 1e-10);
    near(duel.second, 0.514_279_653_0, 1e-10);

    let solo = simulate_solo(advisor.rules(), &named(&advisor, "never-stop"), 100_000, 1).unwrap();
    near(solo.exact_won, 0.006_835_953_899, 1e-12);
    near(
        solo.rolls
            .iter()
            .map(|row| row.exact_won + row.exact_lost)
            .sum(),
        1.0,
        1e-12,
    );
    for (games, exact) in solo
        .rolls
        .iter()
        .flat_map(|row| [(row.won, row.exact_won), (row.lost, row.exact_lost)])
    {
        near(games as f64, 1e5 * exact, 4.0 * (1e5 * exact).sqrt() + 1.0);
    }
}

#[test]
#[ignore = "slow"]
fn optimal_against_itself_is_the_table_and_cannot_be_exploited() {
    let houses = [
        "tie = 'one-round'",
        "tie = 'extra-round'\nshotguns = 2\nexpansions = ['school-bus']",
    ]
    .map(|toml| rules(&format!("{SMALL}{toml}")));
    for rules in [Rules::common(), Rules::official(), Rules::team_2()]
        .iter()
        .chain(&houses)
    {
        let advisor = solved(rules, 2);
        let optimal = named(&advisor, "optimal");
        let mut opponent = Opponent::new(&advisor, &optimal).unwrap();
        for duel in [
            opponent.duel(&optimal).unwrap(),
            opponent.best_response().unwrap(),
        ] {
            near(
                duel.first,
                advisor.table(2).unwrap().start_chances()[0],
                1e-12,
            );
            near(duel.average, 0.5, 1e-12);
            assert!(duel.error_bound < 1e-10, "{rules}: {duel:?}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn every_builtin_is_simulated_as_it_is_evaluated_and_none_beats_optimal() {
    const GAMES: u64 = 40_000;
    for rules in [Rules::common(), Rules::official()] {
        let advisor = Advisor::new(rules);
        let optimal = named(&advisor, "optimal");
        let mut opponent = Opponent::new(&advisor, &optimal).unwrap();
        for name in NAMES {
            let strategy = named(&advisor, name);
            let exact = opponent.duel(&strategy).unwrap().average;
            let tally = Simulation::new(advisor.rules(), &[&strategy, &optimal])
                .with_games(GAMES)
                .with_seed(3)
                .run()
                .unwrap();
            near(tally.players[0].rate, exact, 2.0 / (GAMES as f64).sqrt());
            assert!(exact < 0.5 + 1e-12, "{name}");
            assert_eq!(name.parse::<Builtin>().unwrap().to_string(), name);
            assert_eq!(
                serde_json::json!(serde_json::from_value::<Builtin>(name.into()).unwrap()),
                name
            );
        }
    }
}

#[test]
#[ignore = "slow"]
fn mistakes_add_up_to_the_shortfall_and_a_best_response_wins_more() {
    let advisor = Advisor::new(Rules::official());
    let optimal = named(&advisor, "optimal");
    let careful = named(&advisor, "shotguns:2");
    let mut opponent = Opponent::new(&advisor, &optimal).unwrap();
    let duel = opponent.duel(&careful).unwrap();
    let mistakes = opponent.mistakes(&careful).unwrap();
    near(
        mistakes.iter().map(|mistake| mistake.cost).sum(),
        0.5 - duel.average,
        1e-6,
    );
    assert!(mistakes.is_sorted_by(|a, b| a.cost >= b.cost));
    assert!(
        Opponent::new(&advisor, &careful)
            .unwrap()
            .best_response()
            .unwrap()
            .average
            > 1.0 - duel.average + 1e-4
    );
}

#[test]
#[ignore = "slow"]
fn the_cheat_sheets_are_short_and_win_49_per_cent() {
    for rules in [Rules::common(), Rules::official()] {
        let card = Card::cheat_sheet(&rules);
        let advisor = Advisor::new(rules);
        assert!(
            card.lines().len() <= 12
                && card.lines().iter().all(|line| line.to_string().len() <= 64)
        );
        assert_eq!(Card::from_toml(&card.to_toml()).unwrap(), card);
        // As a closure it gets no short cuts.
        let plain = |position: &Position| card.choose(position).unwrap();
        let [quick, slow] = [&card as &dyn Strategy, &plain].map(|card| {
            evaluate(&advisor, card, &named(&advisor, "optimal"))
                .unwrap()
                .average
        });
        near(quick, slow, 1e-13);
        assert!(quick >= 0.49, "{quick}");
    }
}

#[test]
fn skill_rises_with_its_level() {
    let advisor = solved(&rules(SMALL), 2);
    let wins = (1..=10).map(|level| {
        evaluate(
            &advisor,
            &named(&advisor, &format!("skill:{level}")),
            &named(&advisor, "optimal"),
        )
        .unwrap()
        .average
    });
    assert!(wins.is_sorted_by(|a, b| a < b));
}

#[test]
fn no_level_of_skill_throws_a_game_away_or_banks_nothing_for_no_reason() {
    let advisor = Advisor::new(Rules::common());
    let with_bus = Advisor::new(rules(&format!("{SMALL}expansions = 'school-bus'")));
    for (advisor, text, never) in [
        (&advisor, "16,3 turn=2 brains=ggy shotguns=r", Action::Stop),
        (&advisor, "1000,0 turn=2 brains=r shotguns=rr", Action::Stop),
        (
            &advisor,
            "16,3,5,5,5,5,5,5 turn=2 brains=ggy shotguns=r",
            Action::Stop,
        ),
        (&advisor, "0,12 feet=rrr", Action::Stop),
        (&advisor, "12,0 feet=ggg", Action::Stop),
        (&advisor, "0,12 shotguns=gg feet=r", Action::Stop),
        (&advisor, "13,12 turn=2 brains=ggy", Action::Roll),
        (&with_bus, "30,0 turn=2 brains=gg shotguns=r", Action::Stop),
    ] {
        let position = advisor.position(text).unwrap();
        for level in 1..=10 {
            let skill = Builtin::Skill(level).build(advisor, 3).unwrap();
            assert_eq!(
                Choice::of(&skill, &position).unwrap().chance(never),
                0.0,
                "skill:{level} at {text}"
            );
        }
    }
}

#[test]
fn blind_strategies_are_blind_on_last_turns_too() {
    let advisor = Advisor::new(Rules::common());
    let behind = advisor
        .position("20,0 turn=2 brains=ggy shotguns=rr")
        .unwrap();
    for name in ["max-brains", "shotguns:2", "brains:3"] {
        let strategy = named(&advisor, name);
        assert_eq!(
            (
                strategy.looks_at_scores(),
                strategy.choose(&behind).unwrap()
            ),
            (false, Action::Stop.into())
        );
    }
    // Three green feet risk 1/216 of the total for about a brain and a half.
    let long_turn = |total| {
        named(&advisor, "max-brains")
            .choose(
                &advisor
                    .position(&format!("0,0 feet=ggg total={total}"))
                    .unwrap(),
            )
            .unwrap()
    };
    assert_eq!(
        [long_turn(300), long_turn(350)],
        [Action::Roll.into(), Action::Stop.into()]
    );
}

#[test]
fn a_strategy_file_plays_as_it_reads() {
    let advisor = Advisor::new(Rules::common());
    let brains = |text| {
        evaluate_turn(&advisor, &Card::from_toml(text).unwrap())
            .unwrap()
            .brains
    };
    near(brains("stop_at = [3]"), 1.856_856_056_6, 1e-10);
    near(brains("Stop-At = [1000, 1000, 0]"), 2.073_051_766_8, 1e-10);
    near(
        brains("[[LINE]]\nshotguns = '< 2'\ndo = 'Roll'\n[[LINE]]\ndo = 'stop'"),
        2.073_051_766_8,
        1e-10,
    );
    near(
        brains("[[line]]\nbrains = '3..900'\nlast_turn = false\ndo = 'stop'"),
        1.856_856_056_6,
        1e-10,
    );
    near(
        brains("[[line]]\nshotguns = “≥ 2”\ndo = ‘bank’"),
        2.073_051_766_8,
        1e-10,
    );
    for (text, words) in [
        ("", "is empty"),
        ("stop_ta = [1]", "the nearest is `stop_at`"),
        ("stop_at = 3", "a list of whole numbers"),
        (
            "[[line]]\nbrians = 1\ndo = 'stop'",
            "number 1: line 2: unknown key `brians`; the nearest is `brains`",
        ),
        (
            "[[line]]\nbrains = 'lots'\ndo = 'stop'",
            "a range in quotes",
        ),
        (
            "[[line]]\nbrains = '5..2'\ndo = 'stop'",
            "a range in quotes",
        ),
        ("[[line]]\nbrains = 1", "`do` is missing"),
        (
            "stop_at = [3,\n-1]",
            "line 2: `stop_at` must be a list of whole numbers, none negative, but is -1",
        ),
        (
            "[[line]]\nbrains = -1\ndo = 'stop'",
            "`brains` must be 0 or more",
        ),
        (
            "[[line]]\nbrains = '< 0'\ndo = 'stop'",
            "`brains` must be 0 or more",
        ),
        (
            "[[line]]\nshotguns = '>= -2'\ndo = 'stop'",
            "`shotguns` must be 0 or more",
        ),
        (
            "[[line]]\nlast_turn = 2\ndo = 'stop'",
            "`last_turn` must be from 0 to 1",
        ),
        (
            "[[line]]\nred_feet = 4\ndo = 'stop'",
            "`red_feet` must be from 0 to 3",
        ),
        ("[[line]]\nbrains = true\ndo = 'stop'", "a range in quotes"),
    ] {
        refused(Card::from_toml(text), words);
    }
}

#[test]
fn what_cannot_be_played_is_refused() {
    let advisor = Advisor::new(Rules::common());
    refused("optimul".parse::<Builtin>(), "the nearest is `optimal`");
    refused("skill:11".parse::<Builtin>(), "from 1 to 10");
    refused("brains".parse::<Builtin>(), "needs a whole number");
    refused(
        Builtin::Optimal.build(&advisor, 6),
        "no exact table for 6 players",
    );
    let bus = Blind(|_: &Position| Action::Bus);
    refused(
        evaluate_turn(&advisor, &bus),
        "chose `bus`, which is not legal at `0,0 turn=1",
    );
    refused(
        Simulation::new(advisor.rules(), &[&bus, &bus]).run(),
        "not legal",
    );
    refused(
        evaluate_turn(&advisor, &|_: &Position| {
            Choice::weighted([(Action::Roll, 0.0)])
        }),
        "all zero",
    );
    refused(
        Simulation::new(advisor.rules(), &[&bus]).run(),
        "2 to 99 players",
    );
}

#[test]
fn a_turn_that_runs_past_the_limit_counts_as_error() {
    // The first shotgun leaves too few dice, so a turn reaches 1,000 brains with a chance of about 0.99^1000.
    let faces = "'brain', ".repeat(99);
    let advisor = Advisor::new(rules(&format!(
        "dice.slow = {{ count = 3, faces = [{faces} 'shotgun'] }}"
    )));
    let duel = evaluate(
        &advisor,
        &named(&advisor, "never-stop"),
        &named(&advisor, "brains:3"),
    )
    .unwrap();
    assert!(
        (0.99_f64.powi(1_002)..1e-4).contains(&duel.error_bound),
        "{duel:?}"
    );
}

#[test]
fn a_pair_that_never_finishes_is_reported() {
    let advisor = Advisor::new(Rules::common());
    let never = named(&advisor, "never-stop");
    let timid = named(&advisor, "brains:1");
    refused(evaluate(&advisor, &never, &never), "can never finish");
    assert_eq!(evaluate(&advisor, &never, &timid).unwrap().average, 0.0);
    assert_eq!(
        Simulation::new(advisor.rules(), &[&never, &never])
            .with_games(50)
            .run()
            .unwrap()
            .unfinished,
        50
    );
}

#[cfg(feature = "parallel")]
#[test]
fn a_seed_gives_the_same_games_on_any_number_of_threads() {
    let advisor = Advisor::new(Rules::official());
    let random = named(&advisor, "random");
    let skilled = named(&advisor, "skill:5");
    let run = |threads, seed| {
        let simulation = Simulation::new(advisor.rules(), &[&random, &skilled])
            .with_games(3_000)
            .with_seed(seed);
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| simulation.run().unwrap())
    };
    assert_eq!(run(1, 5), run(3, 5));
    assert_ne!(run(1, 5), run(1, 6));
}

/// Each end of the interval is the rate that puts the count 1.96 standard errors away.
#[test]
fn confidence_intervals() {
    let advisor = Advisor::new(Rules::common());
    let random = named(&advisor, "random");
    let careful = named(&advisor, "shotguns:2");
    let estimate = Simulation::new(advisor.rules(), &[&random, &careful])
        .with_games(263)
        .run()
        .unwrap()
        .players[0];
    let errors = |rate: f64| (estimate.wins / 263.0 - rate) / (rate * (1.0 - rate) / 263.0).sqrt();
    near(errors(estimate.low), 1.96, 1e-4);
    near(errors(estimate.high), -1.96, 1e-4);
}

/// With one roll left, no dice make up twelve brains. Both actions lose, and the rules give that tie to `stop`.
#[test]
fn built_in_strategies_break_ties_as_the_advice_does() {
    let advisor = solved(&rules("max_rolls = 2\ntarget = 4"), 2);
    for (text, best) in [
        ("15,0 turn=2 brains=ggy rolls=1", Action::Stop),
        ("5,0 turn=2 brains=ggy rolls=1", Action::Roll),
    ] {
        let position = advisor.position(text).unwrap();
        assert_eq!(advisor.best_action(&position), Ok(best));
        for name in ["optimal", "estimate"] {
            assert_eq!(
                named(&advisor, name).choose(&position).unwrap(),
                best.into(),
                "{name} at {text}"
            );
        }
    }
}
