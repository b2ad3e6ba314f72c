//! The built-in tables come from the solver. `.ci/huge-tables` solves the huge ones again, in a release build.

use zombie_dice::frontend::Selection;
use zombie_dice::table::Solver;
use zombie_dice::{Action, Advisor, Rules, Table};

use crate::near;

fn is_small(rules: &Rules, players: usize) -> bool {
    players == 2 && rules.preset_name().is_some()
}

/// Whether it has the bus and another expansion.
fn is_huge(rules: &Rules) -> bool {
    let name = Table::shipped_file_name(rules, 2).unwrap();
    ["horde", "heroes-school-bus", "santa-school-bus"]
        .iter()
        .any(|edition| name.contains(edition))
}

fn solve_again((rules, players): (Rules, usize)) {
    let shipped = Table::shipped(&rules, players);
    let fresh = Solver::as_shipped(&rules, players).unwrap().solve();
    assert!(
        shipped == fresh.ok(),
        "{rules} for {players}: run `cargo run --release --example regenerate_tables`"
    );
}

#[test]
fn the_small_ones_are_what_the_solver_makes() {
    Table::shipped_games()
        .filter(|(rules, players)| is_small(rules, *players))
        .for_each(solve_again);
    assert!(
        Table::shipped(&Rules::official(), 2)
            .unwrap()
            .verify()
            .unwrap()
            .deviation
            < 1e-14
    );
}

#[test]
#[ignore = "slow"]
fn the_others_are_too() {
    Table::shipped_games()
        .filter(|(rules, players)| !is_small(rules, *players) && !is_huge(rules))
        .for_each(solve_again);
}

#[test]
fn each_is_exact_and_small_and_is_found_by_its_name() {
    assert_eq!(Table::shipped_games().count(), 22);
    for (rules, players) in Table::shipped_games() {
        let table = Table::shipped(&rules, players).unwrap();
        let name = Table::shipped_file_name(&rules, players).unwrap();
        assert_eq!(
            (table.rules(), table.players(), table.solver_revision()),
            (&rules, players, Table::SOLVER_REVISION)
        );
        assert!(
            table.to_bytes() == std::fs::read(format!("tables/{name}")).unwrap(),
            "{name}"
        );
        assert!(
            table.error_bound() < if players == 2 { 1e-9 } else { 1e-7 }
                && (players > 2 || table.to_bytes().len() <= 1 << 20),
            "{name}"
        );
        let has_decisions = players < 4 && rules.preset_name().is_some();
        assert_eq!(
            table.stored_turns(),
            if has_decisions {
                table.turns()
            } else {
                table.cycles().len()
            }
        );
    }
}

#[test]
fn every_mix_of_expansions_has_one_in_whatever_order_it_is_written() {
    let names = ["heroes", "santa", "school-bus"];
    for (preset, mix) in ["common", "official"]
        .into_iter()
        .flat_map(|preset| (1..8).map(move |mix| (preset, mix)))
    {
        let chosen: Vec<_> = (0..3)
            .rev()
            .filter(|name| mix >> name & 1 == 1)
            .map(|name| names[name])
            .collect();
        let rules = crate::rules(&format!("preset = '{preset}'\nexpansions = {chosen:?}"));
        assert!(Table::shipped(&rules, 2).is_some(), "{rules}");
    }
}

/// Advice for a first roll sweeps the turn from the stored chances after it, and must come to the stored one.
#[test]
fn a_sample_of_each_ones_turns_keeps_to_the_equations() {
    for (rules, players) in Table::shipped_games() {
        let advisor = Advisor::new(rules.clone());
        let turns = 5;
        for turn in 1..=turns {
            let scores = (0..players as u32)
                .map(|seat| (11 * turn + 7 * seat * turn) % rules.target())
                .collect::<Vec<_>>();
            let mover = turn as usize % players;
            let stored = advisor
                .values(&Selection::at(scores).with_turn(mover + 1))
                .unwrap()
                .next()
                .unwrap()
                .unwrap();
            let swept = advisor.advise(&stored.position).unwrap();
            near(
                swept.win(Action::Roll).unwrap(),
                stored.chances[mover],
                1e-12,
            );
            swept
                .chances()
                .iter()
                .zip(&stored.chances)
                .for_each(|(&swept, &stored)| near(swept, stored, 1e-12));
        }
    }
}
