//! Compact policies, read by the prober and held to what the solver says each action is worth.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use zombie_dice::frontend::{Selection, TableFinder};
use zombie_dice::game::{Bus, Dice};
use zombie_dice::rules::Face;
use zombie_dice::{Action, Advisor, Position, Rules, Setup};
use zombie_dice_policy::{self as prober, COMMON, OFFICIAL, Policy};

use crate::random_rules::random_game;
use crate::{SMALL, data, refused, rules, solved};

fn counts(dice: Dice) -> Vec<u32> {
    dice.iter().map(|(_, count)| count).collect()
}

fn for_the_prober(position: &Position) -> prober::Position {
    let scores = position.scores().try_into().unwrap();
    let mut asked = prober::Position::new(scores, position.mover() as u32 + 1)
        .brains(position.brains())
        .shotguns(counts(position.shotguns()))
        .feet(counts(position.feet()))
        .cup(counts(position.cup()))
        .blasts(position.blasts())
        .rolls(position.rolls().unwrap_or(0));
    if position.eaten().any(|(_, brains)| brains > 0) {
        let eaten = position.to_setup().eaten;
        let by_kind = position
            .rules()
            .dice()
            .iter()
            .map(|die| eaten.get(die.name()).copied().unwrap_or(0));
        asked = asked.eaten(by_kind.collect::<Vec<_>>());
    }
    match position.gift() {
        Some(Face::Helmet) => asked = asked.gift(prober::Gift::Helmet),
        Some(_) => asked = asked.gift(prober::Gift::Drink),
        None => {}
    }
    match position.bus() {
        Some(Bus::Aboard) => asked.bus(prober::Bus::Aboard),
        Some(Bus::Gone) => asked.bus(prober::Bus::Gone),
        _ => asked,
    }
}

/// Every position of the turns at these scores. A tiny chance is held to its own size. Returns how many there were.
fn walk(advisor: &Advisor, policy: &Policy, scores: [u32; 2], max_brains: u32) -> usize {
    let mut walked = 0;
    for turn in [1, 2] {
        let Ok(rows) = advisor.policy(
            &Selection::at(scores)
                .with_turn(turn)
                .with_max_brains(max_brains),
        ) else {
            let start = prober::Position::new(scores, turn as u32)
                .cup(Vec::from_iter(policy.dice().map(|die| die.1)));
            assert_eq!(
                policy.best_action(&start),
                Err(prober::Error::Scores),
                "{scores:?} turn={turn}"
            );
            continue;
        };
        for row in rows.map(Result::unwrap) {
            let action = match policy.best_action(&for_the_prober(&row.position)) {
                Ok(prober::Action::Stop) => Action::Stop,
                Ok(prober::Action::Roll) => Action::Roll,
                Ok(_) => Action::Bus,
                Err(fault) => panic!("{fault} at {} under {}", row.position, advisor.rules()),
            };
            let is_as_good = row
                .win(action)
                .is_some_and(|win| win >= row.win(row.best).unwrap() * (1.0 - 1e-12));
            assert!(is_as_good, "{action} at {row:?} under {}", advisor.rules());
            walked += 1;
        }
    }
    walked
}

/// Open play at both ends and in the middle, last turns near and far, and tiebreaks.
fn walk_each_kind_of_turn(rules: &Rules, max_brains: u32) {
    let advisor = solved(rules, 2);
    let bytes = advisor
        .compact_policy()
        .unwrap_or_else(|fault| panic!("{fault} under {rules}"));
    let policy = Policy::new(&bytes).unwrap();
    assert_eq!(&Rules::from_toml(policy.rules()).unwrap(), rules);
    let target = rules.target();
    let last = rules.target() - 1;
    let open = [[0, 0], [0, last], [last, target / 2]];
    let ending = [
        [target, last],
        [0, target + 3],
        [target + 90, 0],
        [target; 2],
        [target + 7, target + 5],
    ];
    let walked: usize = open
        .into_iter()
        .chain(ending)
        .map(|scores| walk(&advisor, &policy, scores, max_brains))
        .sum();
    assert!(walked > 6);
}

#[test]
fn the_shipped_files_are_what_the_solver_writes() {
    for (name, shipped, most_bytes) in
        [("common", COMMON, 128_000), ("official", OFFICIAL, 256_000)]
    {
        let written = Advisor::new(Rules::preset(name).unwrap())
            .compact_policy()
            .unwrap();
        assert!(written == shipped, "{name} is stale");
        assert!(written.len() <= most_bytes);
    }
}

/// No pattern of theirs changes after 40 brains, and none for a chase after 2 that are wanting.
#[test]
#[ignore = "slow"]
fn the_shipped_files_are_right_in_every_position() {
    for (name, shipped) in [("common", COMMON), ("official", OFFICIAL)] {
        let advisor = Advisor::new(Rules::preset(name).unwrap());
        let policy = Policy::new(shipped).unwrap();
        let open = (0..13).flat_map(|first| (0..13).map(move |second| [first, second]));
        let behind = (0..=40)
            .flat_map(|deficit| [[13 + deficit, 12], [12, 13 + deficit], [13 + deficit, 13]]);
        let far = [[1_000, 0], [0, 1_000], [999_999_999, 999_999_997]];
        let walked: usize = open
            .chain(behind)
            .chain(far)
            .map(|scores| walk(&advisor, &policy, scores, 42))
            .sum();
        assert!(walked > 100_000_000, "{walked}");
    }
}

#[test]
fn each_kind_of_rules_has_a_policy_that_loses_nothing() {
    for option in [
        "",
        "preset = 'official'",
        "tie = 'one-round'",
        "ending = 'immediate'",
        "shotguns = 5",
        "tie = 'first'",
        "tie = 'first'\nending = 'finish-round'",
    ] {
        for refill in [
            "when-short",
            "below-hand",
            "draw-first",
            "all",
            "never",
            "end-turn",
            "every-roll",
        ] {
            walk_each_kind_of_turn(&rules(&format!("{SMALL}{option}\nrefill = '{refill}'")), 20);
        }
    }
    walk_each_kind_of_turn(
        &rules("preset = 'team-2'\nmax_rolls = [3, 2]\ntarget = 7"),
        10,
    );
}

#[test]
fn so_do_faces_that_are_worth_many_brains() {
    let dice = "dice = { red = 2, rich = { count = 3, faces = '2b 9b f f s s' } }";
    for option in ["", "preset = 'official'", "refill = 'every-roll'"] {
        walk_each_kind_of_turn(&rules(&format!("target = 12\n{option}\n{dice}")), 90);
    }
    let pig = rules(include_str!("../../examples/pig.toml"));
    walk_each_kind_of_turn(&pig, 110);
}

#[test]
fn so_do_the_expansions_at_any_total() {
    for toml in [
        "dice = { green = 2, red = 1, santa = 1 }",
        "expansions = 'school-bus'\ndice = { green = 2, red = 1, hunk = 1 }",
        "expansions = 'school-bus'\ndice = { green = 1, hunk = 1, hottie = 1, santa = 1 }",
    ] {
        walk_each_kind_of_turn(
            &rules(&format!("preset = 'official'\ntarget = 4\n{toml}")),
            120,
        );
    }
}

fn walk_random_rules(seeds: std::ops::Range<u64>) {
    let mut walked = 0;
    for seed in seeds.clone() {
        let Ok(rules) = Rules::from_toml(&random_game(seed, 5).0) else {
            continue;
        };
        // A walk visits every state, however quick the solve is.
        let is_small =
            zombie_dice::table::Cost::graph_bytes(&rules).is_ok_and(|bytes| bytes < 1_600_000);
        let is_quick = is_small
            && zombie_dice::table::Solver::new(&rules, 2)
                .is_ok_and(|solver| solver.cost().seconds < 0.05);
        if is_quick && zombie_dice::solve(&rules, 2).is_ok_and(|table| table.is_exact()) {
            walk_each_kind_of_turn(&rules, 14);
            walked += 1;
        }
    }
    assert!(walked > seeds.count() / 3);
}

#[test]
fn so_do_random_rules() {
    walk_random_rules(0..20);
}

#[test]
#[ignore = "slow"]
fn so_do_many_more_random_rules() {
    walk_random_rules(20..60);
}

#[test]
fn the_prober_refuses_just_what_the_solver_does() {
    let random = &mut Pcg64Mcg::seed_from_u64(1);
    let doubles = "target = 3\ndice.blue = { count = 4, faces = '2b f s' }";
    for toml in [
        "",
        "preset = 'team-2'\nmax_rolls = [2, 3]\ntarget = 3",
        doubles,
    ] {
        let advisor = solved(&rules(toml), 2);
        let bytes = advisor.compact_policy().unwrap();
        let policy = Policy::new(&bytes).unwrap();
        let mut reached = 0;
        for _ in 0..30_000 {
            let mut pick = |most: u32| {
                Vec::from_iter(
                    policy
                        .dice()
                        .map(|die| random.random_range(0..=most.min(die.1))),
                )
            };
            let [shotguns, feet, cup] = [pick(1), pick(2), pick(6)];
            let named = |counts: &[u32]| {
                policy
                    .dice()
                    .map(|die| die.0.to_owned())
                    .zip(counts.to_vec())
                    .collect()
            };
            let mut setup = Setup::new([1, 2]).with_mover(random.random_range(0..2));
            setup.brains = random.random_range(0..16) + [0, 0, 0, 900][random.random_range(0..4)];
            setup.rolls = advisor
                .rules()
                .max_rolls()
                .map(|most| random.random_range(0..=most));
            setup.shotguns = named(&shotguns);
            setup.feet = named(&feet);
            setup.cup = Some(named(&cup));
            let asked =
                prober::Position::new([1, 2], setup.turn.unwrap() as u32).brains(setup.brains);
            let asked = asked
                .shotguns(shotguns)
                .feet(feet)
                .cup(cup)
                .rolls(setup.rolls.unwrap_or(0));
            let is_reached = advisor.position_from(&setup).is_ok();
            assert_eq!(policy.best_action(&asked).is_ok(), is_reached, "{setup:?}");
            reached += usize::from(is_reached);
        }
        assert!(reached > 5, "{toml}");
    }
}

#[test]
fn a_game_that_can_have_none_is_refused_before_it_is_solved() {
    let export = |toml: &str, players| {
        let advisor = Advisor::new(rules(toml)).with_progress(|_| panic!("work was begun"));
        TableFinder::new(advisor, ()).compact_policy(players)
    };
    refused(export("", 3), "two sides, not 3");
    refused(
        export("preset = 'team-2'\nmax_rolls = [2, 3, 2]", 2),
        "two sides, not 3",
    );
    refused(export("target = 200", 2), "more than 64 MB; solve a table");
    refused(export("expansions = 'horde'", 2), "more than 64 MB");
}

#[test]
fn policy_version_1() {
    let bytes = std::fs::read(data("formats/policy-1.zdp")).unwrap();
    let policy = Policy::new(&bytes).unwrap();
    let advisor = solved(&rules(policy.rules()), 2);
    assert!(
        [[0, 3], [6, 1], [5, 5]]
            .iter()
            .all(|&scores| walk(&advisor, &policy, scores, 12) > 100)
    );
}

/// With its checksum made right again, a changed file gets as far into the prober as any can.
#[test]
fn no_file_makes_the_prober_panic() {
    let random = &mut Pcg64Mcg::seed_from_u64(1);
    let plain = COMMON.to_vec();
    let with_the_bus = std::fs::read(data("formats/policy-1.zdp")).unwrap();
    let mut opened = 0;
    for round in 0..3_000 {
        let mut bytes = if round % 4 == 0 {
            plain.clone()
        } else {
            with_the_bus.clone()
        };
        for _ in 0..random.random_range(1..4) {
            let end = if random.random_bool(0.5) {
                80
            } else {
                bytes.len()
            };
            bytes[random.random_range(16..end)] =
                [0, 1, 255, random.random()][random.random_range(0..4)];
        }
        let checksum = crc32fast::hash(&bytes[16..]);
        bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
        let Ok(policy) = Policy::new(&bytes) else {
            continue;
        };
        opened += 1;
        for _ in 0..100 {
            let mut number = |most| {
                if random.random_bool(0.02) {
                    u32::MAX
                } else {
                    random.random_range(0..=most)
                }
            };
            let position = prober::Position::new([number(14), number(14)], 1 + number(1) % 2)
                .brains(number(5));
            _ = policy.best_action(&position.feet([number(2), number(1)]).cup([
                number(2),
                number(1),
                number(1),
            ]));
        }
    }
    assert!(opened > 1_000);
}

#[test]
fn the_prober_names_the_detail_that_does_not_fit_the_dice() {
    use prober::{Bus, Detail, Error, Gift};

    let dice = "target = 3\ndice = { green = 3, hunk = 1, santa = 1 }\n";
    let rules = rules(&format!(
        "{dice}ending = 'immediate'\nmax_rolls = 2\nexpansions = 'school-bus'"
    ));
    let bytes = solved(&rules, 2).compact_policy().unwrap();
    let policy = prober::Policy::new(&bytes).unwrap();
    let by_kind = |green, hunk, santa| {
        let counts = policy.dice().map(|(kind, _)| match kind {
            "green" => green,
            "hunk" => hunk,
            _ => santa,
        });
        counts.collect::<Vec<u32>>()
    };
    // The first roll showed the Hunk's double brain, a green shotgun and green feet.
    let usual = prober::Position::new([0, 0], 1)
        .brains(2)
        .shotguns(by_kind(1, 0, 0))
        .feet(by_kind(1, 0, 0))
        .cup(by_kind(1, 0, 1))
        .eaten(by_kind(0, 2, 0))
        .rolls(1);
    assert!(policy.best_action(&usual).is_ok());
    for (position, error) in [
        (usual.rolls(0), Error::Misfit(Detail::Rolls)),
        (usual.rolls(3), Error::Misfit(Detail::Rolls)),
        (usual.blasts(0), Error::Misfit(Detail::Blasts)),
        (usual.blasts(2), Error::Misfit(Detail::Blasts)),
        (usual.gift(Gift::Drink), Error::Misfit(Detail::Gift)),
        (usual.eaten([]), Error::Misfit(Detail::Eaten)),
        (
            usual.eaten(by_kind(1, 2, 0)),
            Error::NotInRules(Detail::Eaten),
        ),
        (
            usual.bus(Bus::Aboard).rolls(2).cup(by_kind(3, 1, 1)),
            Error::Dice,
        ),
        (usual.feet(by_kind(3, 0, 0)), Error::Dice),
    ] {
        assert_eq!(policy.best_action(&position), Err(error), "{position:?}");
    }
}
