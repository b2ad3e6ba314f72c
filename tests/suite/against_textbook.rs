//! The real solver against the textbook one, on small random rules.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;
use zombie_dice::frontend::Selection;
use zombie_dice::game::Bus;
use zombie_dice::{Action, Advisor, Setup};

use crate::textbook::game::{Chances, Solver};
use crate::textbook::turn::{State, Turn};
use crate::textbook::{Rules, die};
use crate::{near, rules, seeded, solved};

const TOLERANCE: f64 = 1e-9;
/// Totals far enough below the textbook's cap not to feel it.
const COMPARED: i32 = 7;

fn setup(rules: &Rules, scores: &[i32], mover: usize, state: &State) -> Setup {
    let by_kind = |counts: &[u8]| -> BTreeMap<String, u32> {
        rules
            .dice
            .iter()
            .zip(counts)
            .filter(|(_, count)| **count > 0)
            .map(|(die, &count)| (die.0.to_owned(), count.into()))
            .collect()
    };
    let mut setup = Setup::new(scores.iter().map(|&score| score as u32).collect::<Vec<_>>());
    setup.turn = Some(mover + 1);
    setup.brains = state.brains as u32;
    setup.blasts = Some(state.blasts.into());
    setup.shotguns = by_kind(&state.shot);
    setup.feet = by_kind(&state.feet);
    setup.cup = Some(by_kind(&state.cup));
    setup.helmet = state.helmet;
    setup.drink = state.drink;
    setup.eaten = by_kind(&state.eaten);
    setup.rolls = rules.max_rolls.map(|_| state.rolls.into());
    setup.bus = rules.bus.then_some(Bus::ALL[usize::from(state.bus)]);
    setup
}

/// Compares every position of one turn, up to a total.
fn compare_turn(book: &Solver, advisor: &Advisor, scores: &[i32], mover: usize, banks: &[Chances]) {
    let values = book.turn_values(mover, banks);
    let states = || {
        book.turn
            .states
            .iter()
            .enumerate()
            .filter(|(_, state)| state.brains <= COMPARED)
    };
    for (number, state) in states() {
        let position = advisor
            .position_from(&setup(&book.rules, scores, mover, state))
            .unwrap();
        let advice = advisor.advise(&position).unwrap();
        let expected = book.actions(number, banks, &values);
        for (&action, expected) in Action::ALL.iter().zip(expected) {
            assert_eq!(
                advice.win(action).is_some(),
                expected.is_some(),
                "{action} at {position}"
            );
            advice
                .win(action)
                .into_iter()
                .zip(expected)
                .for_each(|(win, expected)| near(win, expected[mover], TOLERANCE));
        }
        let best = expected[advice.best() as usize].unwrap();
        near(best[mover], values[number][mover], TOLERANCE);
        advice
            .chances()
            .iter()
            .zip(best)
            .for_each(|(&found, expected)| near(found, expected, TOLERANCE));
        assert_eq!(advisor.best_action(&position), Ok(advice.best()));
    }
    // The real solver accepts these positions and no others.
    let selection = Selection::at(scores.iter().map(|&score| score as u32).collect::<Vec<_>>());
    let selection = selection
        .with_turn(mover + 1)
        .with_max_brains(COMPARED as u32);
    assert_eq!(
        advisor.policy(&selection).unwrap().count(),
        states().count()
    );
}

fn compare(plain: Rules, players: usize) {
    let advisor = solved(&rules(&plain.toml()), players);
    let mut book = Solver::new(plain.clone());
    let table = advisor.table(players).unwrap();
    assert!(
        table.error_bound() < if players == 2 { 1e-10 } else { 1e-8 },
        "{}",
        table.error_bound()
    );
    assert!(table.verify().unwrap().deviation < 1e-12);
    for row in advisor
        .values(&Selection::open_play(players))
        .unwrap()
        .map(Result::unwrap)
    {
        let scores: Vec<i32> = row
            .position
            .scores()
            .iter()
            .map(|&score| score as i32)
            .collect();
        row.chances
            .iter()
            .zip(book.open(&scores)[row.position.mover()])
            .for_each(|(&found, expected)| near(found, expected, TOLERANCE));
    }

    let mut scores: Vec<i32> = (0..players as i32)
        .map(|seat| seat % plain.target)
        .collect();
    let banks = book.open_banks(&scores, players - 2);
    compare_turn(&book, &advisor, &scores, players - 2, &banks);
    if plain.ending != "immediate" {
        scores[0] = plain.target + 1;
        let banks = book.round_banks(&scores, 1, false);
        compare_turn(&book, &advisor, &scores, 1, &banks);
    }
    if plain.ending != "immediate" && !matches!(plain.tie, "roll-off" | "share" | "first") {
        book.tiebreak(players);
        for (mover, scores) in [
            (0, vec![70; players]),
            (1, [vec![72], vec![70; players - 1]].concat()),
        ] {
            let banks = book.round_banks(&scores, mover, true);
            compare_turn(&book, &advisor, &scores, mover, &banks);
        }
    }
}

fn options() -> impl Strategy<Value = Rules> {
    let refills = select(
        &[
            "when-short",
            "below-hand",
            "draw-first",
            "never",
            "end-turn",
            "all",
        ][..],
    );
    let endings = select(&["last-turn", "finish-round", "immediate"][..]);
    let ties = select(&["roll-off", "extra-round", "one-round", "share"][..]);
    (
        refills,
        endings,
        ties,
        1..=5,
        1..=3_u8,
        proptest::option::weighted(0.3, 1..=3_u8),
    )
        .prop_map(|(refill, ending, tie, target, shotguns, max_rolls)| Rules {
            refill,
            ending,
            tie,
            target,
            shotguns,
            max_rolls,
            ..Rules::official()
        })
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    #[ignore = "slow"]
    fn two_players_with_any_options_and_a_custom_die(
        mut plain in options(),
        counts in (1..=2_u8, 1..=2_u8, 1..=2_u8),
        extra in proptest::collection::vec(select(&["brain", "double-brain", "feet", "double-shotgun"][..]), 1..=2),
    ) {
        plain.dice = vec![die("yellow", counts.0), die("red", counts.1), ("blue", counts.2, [vec!["shotgun"], extra].concat())];
        compare(plain, 2);
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    #[ignore = "slow"]
    fn two_players_with_expansions(
        mut plain in options(),
        names in proptest::sample::subsequence(vec!["green", "hunk", "hottie", "santa"], 3),
        bus: bool,
    ) {
        plain.dice = names.into_iter().chain(["red"]).map(|name| die(name, 1)).collect();
        // With the bus the textbook solver takes minutes over anything but the shortest race.
        let (ending, target) = if bus { ("immediate", plain.target.min(2)) } else { (plain.ending, plain.target.min(3)) };
        let (shotguns, cap) = if bus { (plain.shotguns.min(2), 30) } else { (plain.shotguns, 36) };
        compare(Rules { bus, ending, target, shotguns, tie: "roll-off", cap, ..plain }, 2);
    }

    #[test]
    fn three_and_four_players(mut plain in options(), players in 3..=4_usize) {
        plain.dice = vec![die("yellow", 3), die("red", 1)];
        let short_turns = plain.max_rolls.or((players == 4 || plain.tie == "extra-round").then_some(2));
        let cap = if short_turns.is_some() { 10 } else { 30 };
        compare(Rules { target: plain.target.min(3), max_rolls: short_turns, cap, ..plain }, players);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn ties_to_the_first_with_rich_faces_or_every_die_returned(
        mut plain in options(),
        players in 2..=3_usize,
        returns_every_die: bool,
    ) {
        let rich = ("blue", 2, vec!["brain", "three-brains", "feet", "shotgun", "shotgun", "shotgun"]);
        plain.dice = vec![die("red", 2), rich];
        plain.tie = "first";
        plain.shotguns = plain.shotguns.min(2);
        if returns_every_die {
            plain.refill = "every-roll";
        }
        compare(plain, players);
    }
}

/// The graph leaves out the cups that so few rolls cannot empty, and a short cup must not lead to one.
#[test]
fn a_limit_on_rolls_that_keeps_the_cup_from_running_out() {
    compare(
        Rules {
            dice: vec![die("green", 2), die("yellow", 6), die("red", 2)],
            refill: "never",
            max_rolls: Some(3),
            target: 2,
            tie: "roll-off",
            cap: 12,
            ..Rules::official()
        },
        2,
    );
}

#[test]
#[ignore = "slow"]
fn a_roll_that_cannot_bust() {
    compare(
        Rules {
            dice: vec![die("yellow", 3), die("red", 4)],
            shotguns: 4,
            target: 3,
            tie: "roll-off",
            cap: 44,
            ..Rules::official()
        },
        2,
    );
}

#[test]
#[ignore = "slow"]
fn the_bus_with_every_refill() {
    for refill in [
        "when-short",
        "below-hand",
        "draw-first",
        "never",
        "end-turn",
        "all",
    ] {
        let dice = vec![die("yellow", 2), die("red", 2)];
        compare(
            Rules {
                dice,
                refill,
                bus: true,
                target: 3,
                shotguns: 2,
                tie: "roll-off",
                cap: 32,
                ..Rules::official()
            },
            2,
        );
    }
}

/// Play seldom brings another total to the same dice, so only the textbook can be asked about every one.
#[test]
fn a_reasons_threshold_is_where_the_textbook_starts_and_ceases_to_stop() {
    const HIGHEST: i32 = 8;
    let plain = Rules {
        dice: vec![die("green", 3), die("red", 2)],
        target: 5,
        ending: "last-turn",
        tie: "share",
        cap: 24,
        ..Rules::official()
    };
    let advisor = solved(&rules(&plain.toml()), 2);
    let mut book = Solver::new(plain.clone());
    let games =
        [[0, 0], [1, 4], [3, 1], [4, 4]].map(|scores| (scores, book.open_banks(&scores, 0)));
    let mut asked = book.turn.states[1..].to_vec();
    asked.retain(|state| state.brains <= 4);
    let mut with_every_total = Vec::new();
    for &state in &asked {
        for brains in 0..=HIGHEST {
            with_every_total.push(State { brains, ..state });
        }
    }
    book.turn = Turn::including(&plain, with_every_total);
    let numbers: BTreeMap<State, usize> = book.turn.states.iter().copied().zip(0..).collect();

    let mut checked = 0;
    for (scores, banks) in games {
        let values = book.turn_values(0, &banks);
        for state in &asked {
            let position = advisor
                .position_from(&setup(&plain, &scores, 0, state))
                .unwrap();
            let Some(threshold) = advisor.explain(&position).unwrap().reason.threshold else {
                continue;
            };
            let from = threshold.stop_from as i32;
            let to = threshold.stop_to.map_or(HIGHEST, |to| to as i32);
            assert!(state.brains <= to, "{position}");
            for brains in state.brains.min(from - 1).max(0)..=HIGHEST.min(to + 1) {
                let number = numbers[&State { brains, ..*state }];
                let [stop, roll, _] = book.actions(number, &banks, &values);
                let gain = roll.unwrap()[0] - stop.unwrap()[0];
                let stops = (from..=to).contains(&brains);
                assert!(
                    gain.abs() < TOLERANCE || stops == (gain < 0.0),
                    "{threshold} at {position}, with {brains}"
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 1000, "{checked}");
}
