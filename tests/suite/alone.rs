//! One player alone, who wants the target in the fewest turns.

use zombie_dice::frontend::report::TurnsAnswer;
use zombie_dice::{Action, Advisor};

use crate::textbook::turn::{Next, Turn};
use crate::textbook::{self, die};
use crate::{near, refused, rules};

fn ask(advisor: &Advisor, text: &str) -> TurnsAnswer {
    let question = advisor.question_alone(&text.into()).unwrap();
    TurnsAnswer::new(advisor, &question).unwrap()
}

/// The turns that each need takes, from none up, by value iteration over the textbook's outcomes.
fn textbook_turns(plain: &textbook::Rules) -> Vec<f64> {
    let turn = Turn::new(plain);
    let mut by_need = vec![0.0];
    for need in 1..=plain.target {
        by_need.push(0.0);
        let mut later_turns = vec![0.0; turn.states.len()];
        for _ in 0..400 {
            let after = |brains: i32| by_need[(need - brains).max(0) as usize];
            for &state in &turn.order {
                let ways = turn.ways[state].iter().filter(|way| !way.is_empty());
                let rolls = ways.map(|way| {
                    let outcomes = way.iter().map(|&(chance, next)| match next {
                        Next::Bank(brains) => chance * after(brains),
                        Next::Decide(next) => chance * later_turns[next],
                    });
                    outcomes.sum::<f64>()
                });
                let stop = (state > 0).then(|| after(turn.states[state].brains));
                later_turns[state] = rolls.chain(stop).fold(f64::INFINITY, f64::min);
            }
            by_need[need as usize] = 1.0 + later_turns[0];
        }
    }
    by_need
}

/// The figures are the independent solver's.
#[test]
fn the_usual_cup_takes_its_known_turns() {
    let advisor = Advisor::default();
    for (score, turns) in [("0", 6.215_223_682), ("8", 2.669_007_102)] {
        let answer = ask(&advisor, score);
        assert!(answer.accuracy.is_exact() && answer.turns(Action::Stop).is_none());
        near(answer.turns(Action::Roll).unwrap(), turns, 5e-10);
    }

    let banking_eight = ask(&advisor, "5 brains=ggy shotguns=rr feet=r");
    assert_eq!(banking_eight.best, Action::Stop);
    near(
        banking_eight.turns(Action::Stop).unwrap(),
        3.669_007_102,
        5e-10,
    );
    assert_eq!(
        ask(&advisor, "12 brains=ggg").turns(Action::Stop),
        Some(1.0)
    );
}

#[test]
fn other_rules_take_the_textbooks_turns() {
    let small = textbook::Rules {
        dice: vec![die("yellow", 2), die("red", 2)],
        target: 6,
        shotguns: 2,
        cap: 14,
        ..textbook::Rules::official()
    };
    let mut editions = [(); 5].map(|()| small.clone());
    editions[1].refill = "every-roll";
    editions[2].max_rolls = Some(2);
    editions[3].bus = true;
    editions[4].dice.extend([die("hunk", 1), die("hottie", 1)]);
    for plain in editions {
        let advisor = Advisor::new(rules(&plain.toml()));
        let by_need = textbook_turns(&plain);
        for score in 0..6 {
            let turns = ask(&advisor, &score.to_string()).turns(Action::Roll);
            near(turns.unwrap(), by_need[6 - score], 1e-9);
        }
    }
}

#[test]
fn only_the_movers_score_counts_and_it_must_be_short_of_the_target() {
    let advisor = Advisor::default();
    let turns = |text| ask(&advisor, text).turns(Action::Roll);
    assert_eq!(turns("20,8 turn=2"), turns("8"));
    refused(advisor.question_alone(&"13".into()), "has no more turns");
    assert!(!ask(&advisor, "3 brains=3 shotguns=1").accuracy.is_exact());
}
