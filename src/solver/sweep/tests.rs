use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::*;
use crate::solver::testing::{engine, near, with_effort};
use crate::solver::{ActionValues, Horizon, Stakes, Worth, others};
use crate::turn::Members;

const HORIZON: usize = 18;
const GAMES: [&str; 6] = [
    "dice = { green = 3, yellow = 2, red = 2 }",
    "shotguns = 5\nrefill = 'never'\ndice = { green = 4, red = 3 }",
    "max_rolls = 3\ndice = { green = 3, red = 2 }",
    "dice = { green = 2, hunk = 1, hottie = 1, santa = 1 }",
    "shotguns = 2\nexpansions = 'school-bus'\ndice = { green = 2, red = 1, hunk = 1, hottie = 1 }",
    "dice = { red = 3, safe = { count = 3, faces = 'bbf' } }",
];

/// Payoffs from 0 to 1/2 that rise ever more slowly, at last, by steps, or not always.
fn payoffs(random: &mut Pcg64Mcg, totals: usize) -> Vec<f64> {
    let shape = random.random_range(0..4);
    let middle = random.random_range(0.0..12.0);
    let rate = random.random_range(0.1..2.0);
    let payoff = |total: f64| match shape {
        0 => 1.0 - (-rate * total).exp(),
        1 => 1.0 / (1.0 + (rate * (middle - total)).exp()),
        2 => f64::from(total >= middle),
        _ => (total + random.random_range(0.0..4.0)) / (totals as f64 + 4.0),
    };
    (0..totals)
        .map(|total| total as f64)
        .map(payoff)
        .map(|payoff| payoff / 2.0)
        .collect()
}

/// The values of all the totals skip nothing, and a batch of problems skips all that it can.
#[test]
fn a_pruned_sweep_has_the_value_and_the_decisions_of_a_full_one() {
    let random = &mut Pcg64Mcg::seed_from_u64(1);
    let mut pruned_turns = 0;
    for engine in GAMES.map(engine) {
        let sweeper = engine.sweeper();
        let graph = engine.graph();
        let everything = sweeper
            .workload(
                &(0..99).map(|total| 9_f64.powi(total)).collect::<Vec<_>>(),
                HORIZON,
            )
            .edges;
        for lanes in [1, 1, 1, 1, 3, 8] {
            let problem = |_| {
                Problem::decided(
                    payoffs(random, HORIZON + graph.most_gain),
                    HORIZON,
                    Cover::All,
                )
            };
            let problems: Vec<Problem> = (0..lanes).map(problem).collect();
            for (problem, swept) in problems.iter().zip(sweeper.solve(&problems)) {
                pruned_turns +=
                    usize::from(sweeper.workload(&problem.payoffs, HORIZON).edges < everything);
                let stops = problem
                    .payoffs
                    .iter()
                    .map(|&win| Worth {
                        win,
                        loss: 1.0 - win,
                    })
                    .collect();
                let full = with_effort(|effort| {
                    ActionValues::new(sweeper, stops, Default::default(), 0..HORIZON, effort)
                })
                .unwrap();
                let win =
                    |state, total, action| full.worth(graph, state, total, action).unwrap().win;
                let best = |state, total| full.best_win(graph, state, total);
                near(&[swept.value], &[best(graph.start(), 0)], 1e-15);
                let decisions = swept.decisions.unwrap();
                for total in 0..HORIZON {
                    for state in Members::of(graph.slots().row(total), &(0..graph.states())) {
                        let action = decisions.action(graph, total, state).unwrap();
                        near(&[win(state, total, action)], &[best(state, total)], 2e-15);
                    }
                }
            }
        }
    }
    assert!(
        pruned_turns > 40,
        "only {pruned_turns} turns had anything to prune"
    );
}

#[test]
fn playing_forward_banks_what_the_sweep_promised_within_the_stated_rounding() {
    let random = &mut Pcg64Mcg::seed_from_u64(2);
    for engine in GAMES.map(engine) {
        let problem =
            |_| Problem::played(payoffs(random, HORIZON + engine.graph().most_gain), HORIZON);
        let problems: Vec<Problem> = (0..11).map(problem).collect();
        for (problem, swept) in problems.iter().zip(engine.sweeper().solve(&problems)) {
            let mean = swept
                .banked
                .iter()
                .zip(&problem.payoffs)
                .map(|(chance, payoff)| chance * payoff)
                .sum();
            near(
                &[swept.banked.iter().sum(), mean],
                &[1.0, swept.value],
                engine.sweep_rounding(HORIZON),
            );
        }
    }
}

/// One shotgun busts, and each roll of three coins has one with a chance of 7/8.
#[test]
fn rounding_counts_the_rolls_that_a_turn_makes_on_average() {
    let engine = engine("shotguns = 1\ndice.coin = { count = 3, faces = 'bs' }");
    near(
        &[engine.sweeper().relaxation.most_changes().unwrap()],
        &[8.0 / 7.0],
        1e-15,
    );
}

/// Neither changes what a turn banks: sixteen lanes in place of one, or a start that many last turns share.
#[test]
fn a_wide_batch_and_an_approach_bank_what_a_lone_sweep_does() {
    let random = &mut Pcg64Mcg::seed_from_u64(2);
    let mut approaches = 0;
    for graph in GAMES.map(|toml| engine(toml).graph().clone()) {
        let alone = Sweeper::new(graph.clone(), 1);
        let wide = Sweeper::new(graph.clone(), 2 * LANES);
        let mut approach = None;
        for need in [1, 4, 5, 9] {
            let chase = |_| {
                let leading = payoffs(random, HORIZON + graph.most_gain - need)
                    .into_iter()
                    .map(|payoff| payoff + 0.25);
                Problem::played(
                    std::iter::repeat_n(0.0, need).chain(leading).collect(),
                    HORIZON,
                )
            };
            let problems: Vec<Problem> = (0..2 * LANES).map(chase).collect();
            approach = wide.approach(need, approach.as_ref());
            approaches += usize::from(approach.is_some());
            for (lone, batched) in alone
                .solve(&problems)
                .iter()
                .zip(wide.solve_after(approach.as_ref(), &problems))
            {
                near(&batched.banked[need..], &lone.banked[need..], 1e-14);
                near(&[batched.banked.iter().sum()], &[1.0], 1e-14);
            }
        }
    }
    assert!(approaches >= 15);
}

#[test]
fn no_decision_changes_while_the_payoffs_shift_by_less_than_the_margin() {
    let random = &mut Pcg64Mcg::seed_from_u64(3);
    let mut changed_beyond_it = 0;
    for engine in GAMES.map(engine) {
        for _ in 0..10 {
            let payoffs = payoffs(random, HORIZON + engine.graph().most_gain);
            let sweep = |shift: f64| {
                let shifted = [&[payoffs[0] + shift], &payoffs[1..]].concat();
                engine
                    .sweeper()
                    .solve(&[Problem::decided(shifted, HORIZON, Cover::All)])
                    .swap_remove(0)
            };
            let first = sweep(0.0);
            for sign in [-1.0, 1.0].into_iter().filter(|_| first.margin > 1e-12) {
                assert_eq!(sweep(0.99 * sign * first.margin).decisions, first.decisions);
                changed_beyond_it +=
                    usize::from(sweep(10.0 * sign * first.margin).decisions != first.decisions);
            }
        }
    }
    assert!(changed_beyond_it > 10);
}

#[test]
fn the_rivals_that_a_sweep_carries_have_the_chances_of_a_forward_pass() {
    let random = &mut Pcg64Mcg::seed_from_u64(3);
    for (engine, players) in GAMES
        .map(engine)
        .into_iter()
        .zip([3, 4, 5].into_iter().cycle())
    {
        let graph = engine.graph();
        // The mover is behind in one, and ahead in the other.
        for head_start in [0.01, 0.55] {
            let horizon = Horizon {
                total: HORIZON,
                headroom: 0.0,
                arrival: 0.0,
            };
            let mut stakes = Stakes::new(graph, players, 1, horizon);
            for total in 0..stakes.totals() {
                let own = head_start + 0.4 * (1.0 - 0.8_f64.powi(total as i32));
                let row = stakes.row_mut(total);
                row.fill_with(|| random.random_range(0.1..1.0));
                let scale = (1.0 - own) / others(row, 1);
                row.iter_mut().for_each(|chance| *chance *= scale);
                row[1] = own;
            }
            let values = with_effort(|effort| {
                ActionValues::with_rivals(engine.sweeper(), &stakes, 0..3, effort)
            })
            .unwrap();
            for total in 0..3 {
                let hands = Members::of(graph.live_nodes().row(total), &graph.layout().hands);
                let hands: Vec<usize> = hands.collect();
                for &node in hands.iter().step_by(hands.len() / 3 + 1) {
                    let origin = super::Origin { node, total };
                    let banked = with_effort(|effort| {
                        engine
                            .sweeper()
                            .play_from(&stakes.to_play(), origin, effort)
                    });
                    let swept = values.chances(graph, &stakes, total, node).unwrap();
                    near(&swept, &stakes.outcome(&banked.unwrap()), 1e-12);
                }
            }
        }
    }
}
