//! The bots that people write: counting rolls, weighing the risk, comparing, and leaving it to chance.

use std::collections::HashMap;

use zombie_dice::evaluation::{Opponent, evaluate, evaluate_turn, round_robin};
use zombie_dice::frontend::{StrategyName, TableFinder};
use zombie_dice::simulation::{Simulation, simulate_solo};
use zombie_dice::strategy::{Builtin, Card, Choice, Strategy};
use zombie_dice::{Action, Advisor, Rules};

use crate::textbook::turn::{Next, State, Turn};
use crate::{SMALL, near, refused, rules, solved, textbook};

fn line(keys: &str) -> Card {
    Card::from_toml(&format!("[[line]]\n{keys}\ndo = 'stop'")).unwrap()
}

/// The brains a turn by the textbook's outcomes, with `stops` told the rolls made and the risk of the next.
fn textbook_brains(stops: impl Fn(&State, u32, f64) -> bool) -> f64 {
    let turn = Turn::new(&textbook::Rules {
        cap: 14,
        ..textbook::Rules::official()
    });
    let mut going = HashMap::from([(0, 1.0)]);
    let mut brains = 0.0;
    for rolls in 1..60 {
        for (state, arrives) in std::mem::take(&mut going) {
            // Summed apart, since millions of tiny terms would be lost in one sum.
            let mut banked = 0.0;
            for &(chance, next) in &turn.ways[state][0] {
                let Next::Decide(next) = next else { continue };
                let risk = turn.ways[next][0]
                    .iter()
                    .filter(|way| way.1 == Next::Bank(0))
                    .map(|way| way.0)
                    .sum();
                if turn.ways[next][0].is_empty() || stops(&turn.states[next], rolls, risk) {
                    banked += chance * f64::from(turn.states[next].brains);
                } else {
                    *going.entry(next).or_default() += arrives * chance;
                }
            }
            brains += arrives * banked;
        }
    }
    brains
}

/// The figures are from a separate plain calculation, to about 1e-5.
#[test]
fn published_bots_have_their_known_values() {
    let advisor = Advisor::new(rules("preset = 'official'\ntie = 'one-round'"));
    let careful = Builtin::Shotguns(2).build(&advisor, 2).unwrap();
    let by_cup = "stop_at = [1000, 1000, 0]\n[[line]]\nshotguns = 1\nyellow_cup = '> green_cup'\nbrains = '>= 2'\ndo = 'stop'";
    let mixed = "[[line]]\nshotguns = '< 2'\ndo = 'roll'\nchance = 0.75\n[[line]]\ndo = 'stop'";
    for (card, brains, wins) in [
        (line("rolls = '>= 2'"), 1.87923, 0.43757),
        (by_cup.parse().unwrap(), 2.09715, 0.50955),
        (mixed.parse().unwrap(), 1.80143, 0.40569),
    ] {
        near(evaluate_turn(&advisor, &card).unwrap().brains, brains, 1e-5);
        near(
            evaluate(&advisor, &card, &careful).unwrap().average,
            wins,
            1e-5,
        );
        assert_eq!(Card::from_toml(&card.to_toml()).unwrap(), card);
    }
}

/// Two red feet, a shotgun, and a cup of one green and four yellow bust with a chance of 1/4 + 1/2 × 3/10.
#[test]
fn a_risk_that_is_exactly_on_a_limit_counts_as_on_it() {
    let advisor = Advisor::default();
    let position = advisor
        .position("0,0 brains=ggggg shotguns=r feet=rr")
        .unwrap();
    let choice = |keys| Choice::of(&line(keys), &position).unwrap();
    assert_eq!(
        ["bust = '>= 40'", "bust = 40", "bust = '39.5%..40'"].map(choice),
        [Action::Stop.into(); 3]
    );
    assert_eq!(
        ["bust = '> 40'", "bust = '< 40'"].map(choice),
        [Action::Roll.into(); 2]
    );
}

#[test]
fn rolls_and_risks_are_those_of_the_textbook() {
    let brains = |keys: &str| {
        let card = format!("stop_at = [14]\n[[line]]\n{keys}\ndo = 'stop'");
        evaluate_turn(&Advisor::default(), &Card::from_toml(&card).unwrap())
            .unwrap()
            .brains
    };
    near(
        brains("bust = '>= 40'"),
        textbook_brains(|_, _, risk| risk > 0.4 - 1e-12),
        1e-12,
    );
    near(
        brains("rolls = '> brains'"),
        textbook_brains(|state, rolls, _| rolls as i32 > state.brains),
        1e-12,
    );
    let stops = |state: &State, rolls, _| (3..=4).contains(&rolls) && state.feet[1] != 1;
    near(
        brains("rolls = '3..4'\nyellow_footprints = '!= 1'"),
        textbook_brains(stops),
        1e-12,
    );
}

#[test]
fn rolls_are_counted_alike_in_evaluation_in_games_and_by_the_rules() {
    let toml = "target = 4\nexpansions = 'school-bus'\ndice = { green = 2, yellow = 1, hunk = 1, hottie = 1 }";
    let card: Card = "[[line]]\nrolls = '>= 3'\ndo = 'stop'\n[[line]]\nrolls = 1\ndo = 'bus'"
        .parse()
        .unwrap();
    let free = Advisor::new(rules(toml));
    let limited = Advisor::new(rules(&format!("max_rolls = 5\n{toml}")));
    let turn = evaluate_turn(&free, &card).unwrap();
    near(
        turn.brains,
        evaluate_turn(&limited, &card).unwrap().brains,
        1e-13,
    );
    let solo = simulate_solo(free.rules(), &card, 20_000, 1).unwrap();
    assert!(solo.rolls.len() == 3 && (solo.rate.low..solo.rate.high).contains(&solo.exact_won));
    refused(
        Choice::of(&card, &free.position("0,0 brains=gg feet=y").unwrap()),
        "counts the turn's rolls",
    );

    let advisor = solved(&rules(SMALL), 2);
    let optimal = Builtin::Optimal.build(&advisor, 2).unwrap();
    let card = line("rolls = '>= 2'\nlead = '>= 0'");
    let mut opponent = Opponent::new(&advisor, &optimal).unwrap();
    let wins = opponent.duel(&card).unwrap().average;
    near(
        wins + opponent
            .mistakes(&card)
            .unwrap()
            .iter()
            .map(|mistake| mistake.cost)
            .sum::<f64>(),
        0.5,
        1e-8,
    );
    let played = Simulation::new(advisor.rules(), &[&card, &optimal])
        .with_games(40_000)
        .run()
        .unwrap();
    near(played.players[0].rate, wins, 0.008);
}

#[test]
fn the_feet_and_the_cup_are_counted_whole() {
    let advisor = Advisor::new(Rules::official());
    let card = "[[line]]\nshotguns = '>= 1'\nfeet = '>= 2'\ndo = 'stop'\n\
        [[line]]\ncup = '<= 7'\ndo = 'stop'\n[[line]]\nrolls = '>= 4'\ndo = 'stop'";
    let card = Card::from_toml(card).unwrap();
    let expected = textbook_brains(|state, rolls, _| {
        let feet: u8 = state.feet.iter().sum();
        let cup: u8 = state.cup.iter().sum();
        (state.blasts >= 1 && feet >= 2) || cup <= 7 || rolls >= 4
    });
    near(
        evaluate_turn(&advisor, &card).unwrap().brains,
        expected,
        1e-12,
    );
    assert_eq!(Card::from_toml(&card.to_toml()).unwrap(), card);
}

#[test]
fn any_kind_of_die_is_counted_by_its_name() {
    let advisor = Advisor::new(rules(
        "dice = { green = 4, 'sky blue' = { count = 3, faces = 'bffs' } }",
    ));
    let position = advisor.position("0,0 brains=g feet=sky-blue:2").unwrap();
    let stops = |keys| Choice::of(&line(keys), &position).unwrap() == Action::Stop.into();
    assert!(
        stops("sky_blue_feet = 2\nSKY-BLUE-CUP = '= green_cup - 2'")
            && stops("brains = ['>= 1', '< sky_blue_feet']")
    );
    assert!(!stops("sky_blue_cup = '>= 2'"));
    refused(
        line("hunk_feet = 1").check(advisor.rules()),
        "looks at `hunk_feet`, which counts an unknown die `hunk`",
    );
    refused(
        line("gren_feet = 1").check(advisor.rules()),
        "the nearest is `green`",
    );
}

#[test]
fn a_card_with_huge_bounds_reads_back() {
    let edges = [
        "brains = '> 2147483647'",
        "brains = '>= 2147483647'",
        "lead = '< -2147483648'",
    ]
    .map(line);
    for card in edges
        .into_iter()
        .chain([Card::from_toml("stop_at = [1222222222200]").unwrap()])
    {
        assert_eq!(Card::from_toml(&card.to_toml()).unwrap(), card);
    }
}

#[test]
fn what_could_mean_two_things_or_nothing_is_refused() {
    for (keys, cause) in [
        ("bust = '>= 0.4'", "line 2: `bust` must be in per cent"),
        ("bust = '> 100'", "from 0 to 100"),
        ("bust = '> 1e30'", "from 0 to 100"),
        ("bust = '< -1e30'", "from 0 to 100"),
        ("chance = 75", "`chance` must be from 0 to 1"),
        ("brains = [2, 4]", "a range in quotes"),
        ("brains = ['>= 5', '<= 2']", "`brains` must be"),
        ("yellow_feet = '>= 4'", "from 0 to 3"),
        ("brains = '> rivl'", "the nearest is `rival`"),
        ("rolls = 2.5", "a whole number"),
    ] {
        refused(
            Card::from_toml(&format!("[[line]]\n{keys}\ndo = 'stop'")),
            cause,
        );
    }
    assert_eq!(line("chance = '75%'"), line("chance = 0.75"));
}

#[test]
fn names_with_commas_stop_when_either_would() {
    let finder = &mut TableFinder::new(Advisor::default(), ());
    let name: StrategyName = "shotguns:2, brains:4".parse().unwrap();
    let both = name.build(finder, 2).unwrap();
    let expected = textbook_brains(|state, _, _| state.blasts >= 2 || state.brains >= 4);
    near(
        evaluate_turn(finder.advisor(), &both).unwrap().brains,
        expected,
        1e-12,
    );
    assert_eq!(
        name.card(finder.rules()).unwrap().to_string(),
        "2+ shotguns: stop\nbrains 4+: stop"
    );
    refused(
        "optimal,brains:4"
            .parse::<StrategyName>()
            .unwrap()
            .card(finder.rules()),
        "cannot be written as a card",
    );
    refused("shotguns:2,brans:4".parse::<StrategyName>(), "`brans:4`");
}

#[test]
fn a_round_robin_has_every_duel_and_none_that_never_ends() {
    let advisor = Advisor::new(rules(SMALL));
    let built = ["brains:2", "never-stop", "rolls:2", "never-stop"]
        .map(|name| name.parse::<Builtin>().unwrap().build(&advisor, 2).unwrap());
    let duels = round_robin(
        &advisor,
        &built.each_ref().map(|strategy| strategy as &dyn Strategy),
    )
    .unwrap();
    let alone = evaluate(&advisor, &built[0], &built[2]).unwrap();
    near(duels[0][2].unwrap().first, alone.first, 1e-13);
    near(duels[2][0].unwrap().first, 1.0 - alone.second, 1e-13);
    assert_eq!((duels[0][0], duels[1][3]), (None, None));
}

/// A turn banks three brains with a chance of 1/8, and it takes two such turns to reach four.
#[test]
fn the_turns_to_the_target_are_those_of_the_dice() {
    let advisor = Advisor::new(rules(
        "target = 4\nshotguns = 1\ndice.coin = { count = 3, faces = 'bs' }",
    ));
    let turns = |card: &Card| evaluate_turn(&advisor, card).unwrap().turns_to_target;
    near(turns(&line("rolls = 1")).unwrap(), 16.0, 1e-12);
    assert_eq!(turns(&line("lead = '>= 0'")), None);
    let never = Builtin::NeverStop.build(&advisor, 2).unwrap();
    assert_eq!(
        evaluate_turn(&Advisor::new(Rules::common()), &never)
            .unwrap()
            .turns_to_target,
        None
    );
}

/// Whoever follows `random` is often left a lead to keep, so a fixed order round the table would favour one of these.
#[test]
fn the_order_of_the_players_favours_none() {
    let advisor = Advisor::default();
    let [random, card] =
        [Builtin::Random, Builtin::CheatSheet].map(|bot| bot.build(&advisor, 4).unwrap());
    let mut follows = [[0_u32; 4]; 4];
    let report =
        zombie_dice::simulation::Simulation::new(advisor.rules(), &[&random, &card, &card, &card])
            .with_games(60_000)
            .run_with(|games| {
                for game in games {
                    assert_eq!(game.seating[0], game.first);
                    game.seating
                        .windows(2)
                        .for_each(|pair| follows[pair[0]][pair[1]] += 1);
                }
                std::ops::ControlFlow::Continue(())
            })
            .unwrap();
    for (one, other) in [(1, 2), (2, 3), (3, 1)] {
        // Three standard errors of the difference are a point.
        near(report.players[one].rate, report.players[other].rate, 0.01);
        near(f64::from(follows[0][one]) / 60_000.0, 0.25, 0.01);
    }
}
