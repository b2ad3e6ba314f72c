//! The calls that give a part of a larger answer with less work. Each must agree with the long way round.

use zombie_dice::advisor::Selection;
use zombie_dice::evaluation::{Opponent, mistakes_against_optimal};
use zombie_dice::frontend::TableFinder;
use zombie_dice::frontend::chart::{Chart, Plot, Seating};
use zombie_dice::strategy::{Builtin, Card};
use zombie_dice::table::Solver;
use zombie_dice::{Advisor, Error, Position, Rules, Setup};

use crate::{SMALL, near, rules, solved};
use zombie_dice::rules::PublishedDie;

#[test]
fn the_turning_points_alone_are_those_of_an_explanation() -> Result<(), Error> {
    let advisor = Advisor::new(Rules::common());
    let position = advisor.position("5,7 brains=ggy shotguns=r feet=g")?;
    let by_total = advisor.best_by_total(&position)?;
    assert!(by_total.len() > 1);
    assert_eq!(by_total, advisor.explain(&position)?.by_total);
    Ok(())
}

#[test]
fn a_duel_from_the_first_turn_is_the_whole_duel() -> Result<(), Error> {
    let advisor = Advisor::new(Rules::common());
    let careful = Builtin::Shotguns(2).build(&advisor, 2)?;
    let greedy = Builtin::Brains(3).build(&advisor, 2)?;
    let mut opponent = Opponent::new(&advisor, &greedy)?;
    let whole = opponent.duel(&careful)?;
    let start = advisor.position("0,0")?;
    let from_the_start = opponent.exact_chance_from(&careful, &start)?;
    near(from_the_start.unwrap(), whole.first, 1e-12);

    let under_way = advisor.position("0,0 brains=gg shotguns=r")?;
    assert_eq!(opponent.exact_chance_from(&careful, &under_way)?, None);
    Ok(())
}

#[test]
fn the_mistakes_against_optimal_add_up_to_the_shortfall() -> Result<(), Error> {
    let advisor = solved(&rules(SMALL), 2);
    let timid = Builtin::Brains(1).build(&advisor, 2)?;
    let optimal = Builtin::Optimal.build(&advisor, 2)?;
    let shortfall = 0.5 - Opponent::new(&advisor, &optimal)?.duel(&timid)?.average;
    let mistakes = mistakes_against_optimal(&advisor, &timid)?;
    let costs = mistakes.iter().map(|mistake| mistake.cost);
    assert!(shortfall > 0.01);
    near(costs.sum(), shortfall, 1e-8);
    Ok(())
}

#[test]
fn a_listing_tells_beforehand_which_table_it_needs_and_whether_it_is_exact() -> Result<(), Error> {
    let advisor = Advisor::new(Rules::common());
    let open = Selection::at([5, 7, 3]).with_turn(1);
    let last_turn = Selection::at([14, 7]).with_turn(2);
    assert_eq!(open.players_in_open_play(advisor.rules()), Some(3));
    assert_eq!(last_turn.players_in_open_play(advisor.rules()), None);
    for selection in [open, last_turn] {
        assert!(advisor.are_values_exact(&selection)?);
        assert!(advisor.is_policy_exact(&selection.with_max_brains(3))?);
    }
    Ok(())
}

#[test]
fn a_solve_is_feasible_only_if_it_has_the_time_and_the_memory() -> Result<(), Error> {
    let solver = |players| Solver::new(&Rules::common(), players);
    assert!(solver(4)?.is_feasible());
    assert!(!solver(4)?.with_memory_limit(100_000).is_feasible());
    assert!(!solver(12)?.with_memory_limit(u64::MAX).is_feasible());
    Ok(())
}

#[test]
fn a_quick_boundary_under_horde_shows_every_third_score() -> Result<(), Error> {
    let dice = "brains=g shotguns=ry";
    let grid_under = |toml| {
        let mut finder = TableFinder::new(Advisor::new(rules(toml)), ());
        let chart = Chart::quick_boundary(&mut finder, &Seating::default(), dice, dice)?;
        let Plot::Boundary(grid) = chart.plot else {
            panic!()
        };
        Ok::<_, Error>(grid)
    };
    assert_eq!(
        grid_under("expansions = 'double-feature'")?.scores.len(),
        13
    );

    let grid = grid_under("expansions = 'horde'")?;
    assert_eq!(grid.scores, [0, 3, 6, 9, 12]);
    let advisor = Advisor::new(rules("expansions = 'horde'"));
    for (own, rival) in [(0, 4), (4, 0)] {
        let position = advisor.position(&format!("{},{} {dice}", 3 * own, 3 * rival))?;
        assert_eq!(grid.cells[own][rival], advisor.advise(&position)?.best());
    }
    Ok(())
}

#[test]
fn a_card_on_one_line_is_the_same_card() -> Result<(), Error> {
    let card = Card::cheat_sheet(&Rules::common());
    let inline = card.to_inline_toml();
    assert!(!inline.contains('\n'));
    assert_eq!(Card::from_toml(&inline)?.lines(), card.lines());
    Ok(())
}

#[test]
fn a_setup_counts_its_rolls_as_the_text_does() -> Result<(), Error> {
    let rules = rules("max_rolls = 3");
    let setup = Setup::new([5, 7])
        .with_cup(
            [PublishedDie::Green; 4]
                .into_iter()
                .chain([PublishedDie::Yellow; 3])
                .chain([PublishedDie::Red; 3]),
        )
        .with_brains(3)
        .with_rolls(1);
    let in_text = Position::parse(&rules, "5,7 brains=ggy rolls=1")?;
    assert_eq!(Position::new(&rules, &setup)?, in_text);
    Ok(())
}
