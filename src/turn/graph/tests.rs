use super::*;
use crate::turn::boxes::LARGE_BOXES;
use crate::turn::totals::levels_in_summary;
use crate::turn::{Action, Counts, SLOTTED_TOTALS, Step};

#[test]
fn what_is_found_on_demand_in_a_large_box_is_what_its_whole_graph_has() {
    for (expansions, ..) in LARGE_BOXES {
        let rules = Rules::official().with_expansions(expansions).unwrap();
        let unbuilt = Graph::new::<Unplayable>(&rules, &mut |_| Ok(())).unwrap();
        let (nodes, extremes) =
            Nodes::new::<Unplayable>(&rules, &unbuilt.codec, &mut |_| Ok(())).unwrap();
        assert_eq!(extremes_of(&rules).as_ref(), Some(&extremes), "{rules}");
        let whole = Graph {
            nodes: nodes.into(),
            ..Graph::without_nodes(&rules, extremes, Building::AtOnce).unwrap()
        };

        for number in (0..whole.states()).rev().step_by(whole.states() / 25) {
            let state = whole.state(number);
            let key = unbuilt.find(&state).unwrap();
            for total in 0..SLOTTED_TOTALS {
                assert_eq!(
                    unbuilt.reaches_key(key, total),
                    whole.reaches(number, total)
                );
            }
            for action in [Action::Roll, Action::Bus] {
                let expected = whole
                    .way(number, action)
                    .map(|hand| whole.bust_chance(hand));
                assert_eq!(unbuilt.bust_chance_of(key, action), expected);
            }
            let emptied = State {
                feet: Counts::NONE,
                cup: state.cup + state.feet,
                ..state
            };
            for other in [
                State {
                    eaten: [0; 3],
                    ..state
                },
                emptied,
            ] {
                assert_eq!(unbuilt.find(&other).is_some(), whole.find(&other).is_some());
            }
        }
        assert!(!unbuilt.has_nodes());
    }
}

fn graph(toml: &str) -> Graph {
    Graph::new::<Unplayable>(&Rules::from_toml(toml).unwrap(), &mut |_| Ok(())).unwrap()
}

/// As a plain solver counted them.
#[test]
fn published_games_have_their_known_numbers_of_states() {
    for (expansion, states) in [
        ("", 10_766),
        ("school-bus", 39_706),
        ("heroes", 51_042),
        ("santa", 54_477),
    ] {
        let graph = graph(&format!("expansions = '{expansion}'"));
        assert_eq!(graph.states(), states);
        assert!(
            (0.95..1.4)
                .contains(&(census::count_states(&graph.rules).unwrap() as f64 / states as f64))
        );
    }
}

#[test]
fn the_chances_of_every_node_sum_to_one() {
    for refill in crate::rules::Refill::ALL {
        let expansions = match refill {
            crate::rules::Refill::EveryRoll => "",
            _ => "expansions = 'horde'",
        };
        let graph = graph(&format!(
            "refill = '{refill}'\n{expansions}\ndice = {{ green = 2, yellow = 3 }}"
        ));
        for (run, node) in graph.layout().nodes_in_order() {
            let bust = match run.step {
                Step::Decide => continue,
                Step::Draw { .. } => 0.0,
                Step::Throw { throw, .. } => graph.layout().throws[throw as usize].bust,
            };
            let sum = bust
                + graph
                    .layout()
                    .moves(run, node)
                    .map(|next| next.chance)
                    .sum::<f64>();
            // Each term and each addition rounds once.
            let terms = graph.layout().edges(run).len() + 1;
            assert!(
                (sum - 1.0).abs() <= terms as f64 * f64::EPSILON / 2.0,
                "{sum}"
            );
        }
    }
}

#[test]
fn what_a_cap_on_passes_leaves_is_noted() {
    let Nodes {
        mut layout,
        contents,
        ..
    } = graph("expansions = 'school-bus'\ndice.yellow = 4")
        .nodes
        .into_inner()
        .unwrap();
    assert!(layout.cycle_remainder < 1e-16);
    layout.count_passes(&levels_in_summary(&layout, &contents), 1);
    // Yield, with neither die a brain, leads round the cycle once.
    assert!(
        layout.cycle_remainder >= 1.0 / 12.0 * (2.0_f64 / 3.0).powi(2) / 12.0,
        "{}",
        layout.cycle_remainder
    );
}

/// The order that `docs/file-format.md` gives.
#[test]
fn states_are_in_the_documented_order() {
    let graph = graph("max_rolls = 3\nexpansions = 'horde'\ndice = { green = 2, yellow = 3 }");
    let key = |number| {
        let State {
            stage,
            eaten,
            feet,
            cup,
            aside,
        } = graph.state(number);
        let dice = [feet, cup, aside].map(|place| {
            (0..graph.rules.dice().len())
                .map(|kind| place.get(kind))
                .collect::<Vec<_>>()
        });
        (
            stage.rolls,
            stage.blasts,
            stage.bus,
            stage.gift,
            eaten,
            dice,
        )
    };
    assert!((0..graph.states()).map(key).is_sorted_by(|a, b| a < b));
}
