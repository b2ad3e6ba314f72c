//! Every table passes its own check, and every stated bound covers the truth.

use std::ops::{ControlFlow, Range};

use zombie_dice::evaluation::{Opponent, evaluate, evaluate_turn};
use zombie_dice::simulation::simulate_solo;
use zombie_dice::strategy::Builtin;
use zombie_dice::table::{Cost, SolveError, Solver};
use zombie_dice::{Advisor, Rules, Table, solve};

use crate::random_rules::random_game;
use crate::{near, rules};

/// Solves those of some random games that are expected to take no longer than `seconds`, and returns how many.
fn verify_random_games(seeds: Range<u64>, seconds: f64) -> usize {
    let mut solved = 0;
    for (toml, players) in seeds.map(|seed| random_game(seed, 5)) {
        let rules = rules(&toml);
        let is_small =
            Cost::graph_bytes(&rules).is_ok_and(|bytes| (bytes as f64) < 4.8e6 * seconds);
        let solver = is_small
            .then(|| Solver::new(&rules, players).ok())
            .flatten();
        // By one thread's time, so that the same games are chosen on every machine.
        let alone = rayon::ThreadPoolBuilder::new()
            .num_threads(1)
            .build()
            .unwrap();
        let Some(solver) =
            solver.filter(|solver| alone.install(|| solver.cost().seconds) < seconds)
        else {
            continue;
        };
        let table = match solver.solve_with(|_| ControlFlow::Continue(())) {
            Err(SolveError::Unplayable(_)) => continue,
            table => Table::from_bytes(&table.unwrap().to_bytes()).unwrap(),
        };
        assert!(
            table.verify().is_ok(),
            "{players} players, {:?}:\n{toml}",
            table.verify()
        );
        assert!(
            table.is_exact() || table.cycles().len() > 0,
            "{players} players, {}:\n{toml}",
            table.error_bound()
        );
        solved += 1;
    }
    solved
}

#[test]
fn the_tables_of_random_rules_pass_their_check() {
    assert!(verify_random_games(0..120, 0.1) >= 50);
}

#[test]
#[ignore = "slow"]
fn the_tables_of_many_more_random_rules_pass_their_check() {
    assert!(verify_random_games(120..700, 1.5) >= 350);
}

fn nearly_safe(faces: usize, more: &str) -> Rules {
    rules(&format!(
        "{more}\ndice.safe = {{ count = 13, faces = '{}s' }}",
        "b".repeat(faces - 1)
    ))
}

#[test]
fn games_with_nearly_safe_dice_converge() {
    for rules in [
        nearly_safe(50, ""),
        nearly_safe(100, "target = 3"),
        nearly_safe(30, "preset = 'official'"),
    ] {
        let table = solve(&rules, 2).unwrap();
        assert!(
            table.is_exact() && table.verify().is_ok(),
            "{}",
            table.error_bound()
        );
        let advisor = Advisor::from(table);
        assert!(
            advisor
                .advise(&advisor.position("0,1 turn=1 brains=sss").unwrap())
                .unwrap()
                .is_exact()
        );
    }
}

/// Its play circles at totals beyond those whose decisions are stored.
#[test]
#[ignore = "slow"]
fn a_long_game_that_circles_passes_its_check_and_is_not_called_exact() {
    let table = solve(&nearly_safe(50, ""), 3).unwrap();
    assert!(table.verify().unwrap().deviation > 1e-6 && !table.is_exact());
}

/// A strategy against itself wins half of its games on average, whatever it is.
#[test]
fn a_duel_is_within_its_bound_of_the_truth() {
    for (toml, name) in [
        ("preset = 'official'\nrefill = 'end-turn'", "brains:3"),
        ("preset = 'team-2'", "random"),
        ("refill = 'never'\ntarget = 40", "shotguns:2"),
        ("", "brains:30"),
    ] {
        let advisor = Advisor::new(rules(toml));
        let strategy = name.parse::<Builtin>().unwrap().build(&advisor, 2).unwrap();
        let duel = evaluate(&advisor, &strategy, &strategy).unwrap();
        near(duel.average, 0.5, duel.error_bound);
        assert!(duel.exact && duel.error_bound > f64::EPSILON, "{duel:?}");
    }
}

/// One roll of three dice that each show a brain with a chance of 1/3, and can never bust.
#[test]
fn a_turn_with_nothing_left_over_still_states_its_rounding() {
    let advisor = Advisor::new(rules(
        "target = 3\nmax_rolls = 1\nshotguns = 4\ndice.yellow = 3",
    ));
    let strategy = Builtin::NeverStop.build(&advisor, 2).unwrap();
    let turn = evaluate_turn(&advisor, &strategy).unwrap();
    let solo = simulate_solo(advisor.rules(), &strategy, 1, 0).unwrap();
    let response = Opponent::new(&advisor, &strategy)
        .unwrap()
        .best_response()
        .unwrap();
    let answer = advisor
        .advise(&advisor.position("3,1 turn=2").unwrap())
        .unwrap();
    for (found, exact, bound) in [
        (turn.brains, 1.0, turn.error_bound),
        (solo.exact_won, 1.0 / 27.0, solo.error_bound),
        (response.average, 0.5, response.error_bound),
        (
            answer.chances()[1],
            (1.0 + 6.0 / 2.0) / 27.0,
            answer.accuracy().error_bound().unwrap(),
        ),
    ] {
        near(found, exact, bound);
        assert!((f64::EPSILON..1e-11).contains(&bound), "{bound}");
    }
}
