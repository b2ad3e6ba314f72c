//! Against the kernel, which sweeps the whole graph in another order and on another scale.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::*;
use crate::solver::testing::{engine, near, with_effort};
use crate::solver::{ActionValues, Horizon, Origin, Problem, Stakes, Worth, Worths};

const HORIZON: usize = 22;

#[test]
fn every_worth_and_what_is_banked_are_those_of_the_whole_graph() {
    let random = &mut Pcg64Mcg::seed_from_u64(1);
    for toml in [
        "",
        "expansions = 'school-bus'\ndice = { green = 3, red = 2 }",
        "expansions = 'horde'\ndice = { green = 3, yellow = 2, red = 1 }",
    ] {
        let engine = engine(toml);
        let graph = engine.graph();
        for _ in 0..12 {
            let middle = random.random_range(0.0..14.0);
            let win = |total: usize| 1.0 / (1.0 + (0.5 * (middle - total as f64)).exp());
            let wins: Vec<f64> = (0..HORIZON + graph.most_gain).map(win).collect();
            let stops: Vec<Worth> = wins
                .iter()
                .map(|&win| Worth {
                    win,
                    loss: 1.0 - win,
                })
                .collect();
            let asked = if random.random_bool(0.3) { 8..16 } else { 0..8 };
            let whole = with_effort(|effort| {
                ActionValues::new(
                    engine.sweeper(),
                    stops.clone(),
                    Default::default(),
                    asked.clone(),
                    effort,
                )
            });
            let whole = whole.unwrap();

            let first = graph.state(random.random_range(0..graph.states()));
            let plan =
                Plan::new(graph, graph.part_with(first).unwrap(), stops, asked.clone()).unwrap();
            let values =
                with_effort(|effort| FamilyValues::new(plan, asked.clone(), true, effort)).unwrap();
            let mut played = 0;
            for number in (0..graph.states())
                .filter(|&number| values.node(graph, graph.state(number)).is_some())
            {
                let state = graph.state(number);
                for total in asked.clone().filter(|&total| graph.reaches(number, total)) {
                    let wins_of =
                        |worths: Worths| worths.map(|worth| worth.map_or(-1.0, |worth| worth.win));
                    let expected = wins_of(whole.worths(graph, number, total));
                    near(
                        &wins_of(values.worths(graph, state, total)),
                        &expected,
                        1e-12,
                    );

                    let action = [Action::Roll, Action::Bus][random.random_range(0..2)];
                    if let Some(node) = graph
                        .way(number, action)
                        .filter(|_| played < 3 && random.random_bool(0.1))
                    {
                        let problem = Problem::played(wins.clone(), HORIZON);
                        let origin = Origin { node, total };
                        let expected = with_effort(|effort| {
                            engine.sweeper().play_from(&problem, origin, effort)
                        });
                        let found = with_effort(|effort| {
                            values.play_from(graph, (state, total, action), 0.0, effort)
                        });
                        near(&found.unwrap(), &expected.unwrap(), 1e-13);
                        played += 1;
                    }
                }
            }
            assert!(values.node(graph, first).is_some());
        }
    }
}

/// A roll here adds up a drift and the advantages, each with as many terms as the kernel's one sum.
/// A refill comes after three rolls at the soonest.
#[test]
#[ignore = "slow"]
fn the_stated_rounding_is_over_twice_the_kernels_in_each_large_box() {
    for expansions in [
        "'double-feature'",
        "['heroes', 'school-bus']",
        "['santa', 'school-bus']",
        "'horde'",
    ] {
        let engine = engine(&format!("expansions = {expansions}"));
        // No chance is above one, and taking that for each spares working them out.
        engine.learn_reach(&vec![[1.0; 2]; 2_000].into());
        let horizon = Horizon {
            total: 1_200,
            headroom: 0.0,
            arrival: 0.0,
        };
        let stakes = Stakes::new(engine.graph(), crate::limits::PLAYERS, 0, horizon);
        let mover = engine.sweep_rounding(horizon.total);
        let others = engine.outcome_rounding(&stakes);
        let unsettled = engine.most_rolls(horizon.total) / 3.0 * backward::SETTLED;
        assert!(
            2.5 * mover + unsettled < MOVER_ROUNDING && 2.5 * others < OTHERS_ROUNDING,
            "{expansions}: {mover}, {unsettled}, {others}"
        );
    }
}
