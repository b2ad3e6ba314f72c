//! Teams of unequal size.

use zombie_dice::evaluation::{Opponent, evaluate};
use zombie_dice::frontend::Selection;
use zombie_dice::game::ScriptedDice;
use zombie_dice::rules::Ending;
use zombie_dice::simulation::Simulation;
use zombie_dice::strategy::Builtin;
use zombie_dice::{Action, Advisor, Game, Rules, Table, solve};

use crate::{near, refused, rules, solved};

fn teams(sizes: &str) -> Rules {
    rules(&format!("preset = 'team-3'\nmax_rolls = {sizes}"))
}

#[test]
fn a_list_fixes_the_players_and_needs_the_immediate_ending() {
    let five = teams("[2, 3]");
    assert_eq!(five.to_string(), "team-2 with max_rolls = [2, 3]");
    assert_eq!(rules(&five.to_toml()), five);
    assert_eq!(
        Rules::team_3().with_setting("max_rolls", "2, 3").unwrap(),
        five
    );
    assert_eq!(
        five.clone().with_setting("preset", "team-3").unwrap(),
        Rules::team_3()
    );
    refused(
        Rules::from_toml("max_rolls = [2, 3]"),
        "line 1: `ending` must be `immediate`",
    );
    refused(
        five.clone().with_setting("ending", "last-turn"),
        "`ending` must be `immediate`",
    );
    refused(
        Game::new(&five.clone().with_ending(Ending::LastTurn), 2),
        "needs `ending",
    );
    refused(
        Rules::team_3().with_setting("max_rolls", "[2]"),
        "number of teams",
    );
    refused(
        Rules::team_3().with_setting("max_rolls", "[2, 0]"),
        "from 1 to 100",
    );
    refused(Game::new(&five, 3), "for 2 teams");
    refused(solve(&five, 3), "for 2 teams");
    refused(Advisor::new(five).position("0,0"), "`turn` must be given");
}

#[test]
fn each_team_has_its_own_rolls_counted_from_the_one_that_began() {
    let mut game = Game::starting_with(&teams("[1, 2]"), 2, 1).unwrap();
    let mut dice = ScriptedDice::new(["gb gb gb"; 2]);
    game.play(Action::Roll, &mut dice).unwrap();
    refused(game.play(Action::Roll, &mut dice), "all its rolls");
    game.play(Action::Stop, &mut dice).unwrap();
    game.play(Action::Roll, &mut dice).unwrap();
    assert!(game.position().unwrap().allows(Action::Roll));

    let advisor = solved(&teams("[1, 2]\ntarget = 4"), 2);
    refused(
        advisor.position("0,0 turn=1 brains=gggy feet=g rolls=2"),
        "more rolls than",
    );
    let blend = advisor
        .blend(&advisor.question("0,0 turn=1 brains=2 shotguns=0").unwrap())
        .unwrap();
    assert_eq!(blend.advice.ranked().len(), 1);
    let all = Selection::at([0, 0]);
    assert_eq!(
        advisor.count_policy(&all).unwrap(),
        advisor.policy(&all).unwrap().count() as u64
    );
}

/// 0.370309346321 is the independent solver's.
#[test]
fn the_table_the_evaluator_and_real_games_agree() {
    let advisor = solved(&teams("[2, 3]"), 2);
    let table = advisor.table(2).unwrap();
    assert!(
        table.verify().is_ok()
            && Table::from_bytes(&table.to_bytes())
                .unwrap()
                .format_version()
                == 3
    );
    let [optimal, greedy] =
        [Builtin::Optimal, Builtin::MaxBrains].map(|named| named.build(&advisor, 2).unwrap());
    let mut opponent = Opponent::new(&advisor, &optimal).unwrap();
    near(
        opponent.best_response().unwrap().first,
        0.370_309_346_321,
        1e-11,
    );
    let shortfall: f64 = opponent
        .mistakes(&greedy)
        .unwrap()
        .iter()
        .map(|mistake| mistake.cost)
        .sum();
    near(
        opponent.duel(&greedy).unwrap().average + shortfall,
        0.5,
        1e-8,
    );

    let seats = Simulation::new(advisor.rules(), &[&greedy, &greedy])
        .with_games(40_000)
        .run()
        .unwrap()
        .seats;
    near(
        seats[0].rate,
        evaluate(&advisor, &greedy, &greedy).unwrap().first,
        0.008,
    );
}

/// 0.600066943623 is the independent solver's.
#[test]
fn the_estimate_knows_each_teams_size() {
    let start = |sizes: &str, scores: &str| {
        let advisor = Advisor::new(teams(sizes));
        advisor
            .estimate(&advisor.position(&format!("{scores} turn=1")).unwrap())
            .unwrap()
            .chances()
            .to_vec()
    };
    near(start("[3, 2, 2]", "0,0,0")[0], 0.600_066_943_623, 0.003);
    let crowd = teams("[2, 2, 2, 2, 3]").with_target(7).unwrap();
    let advisor = Advisor::from(solve(&crowd, 5).unwrap());
    let position = advisor.position("0,0,0,0,0 turn=1").unwrap();
    let exact = advisor.advise(&position).unwrap();
    let estimate = advisor.estimate(&position).unwrap();
    exact
        .chances()
        .iter()
        .zip(estimate.chances())
        .for_each(|(&exact, &estimate)| near(estimate, exact, 0.003));
}
