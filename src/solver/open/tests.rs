use super::certificate::SolvedTurn;
use super::cycle::{TurnSummary, close_exactly, cycle_from, cycles_by_score_sum};
use super::*;
use crate::rules::Rules;
use crate::solver::numbering::TurnNumbering;
use crate::solver::testing::{ONE_ROLL_OF_COINS, engine, near, with_effort};

#[test]
fn every_turn_is_in_one_cycle_and_higher_scores_come_first() {
    for rules in [Rules::common(), Rules::official()].map(|rules| rules.with_target(3).unwrap()) {
        let numbering = TurnNumbering::new(&rules, 4);
        let mut seen = Vec::new();
        for (cycles, sum) in cycles_by_score_sum(&rules, numbering.turns())
            .into_iter()
            .zip((0..=8).rev())
        {
            for turn in cycles.iter().flat_map(|first| cycle_from(&rules, first)) {
                assert_eq!(turn.scores.iter().sum::<u32>(), sum);
                seen.push(numbering.index(&turn));
            }
        }
        seen.sort_unstable();
        assert!(seen.into_iter().eq(0..numbering.count() as usize));
    }
}

/// Whoever first scores wins: one with a chance of 1/2 a turn, and the other of 1/4.
#[test]
fn a_cycle_is_a_geometric_series() {
    let summaries = [0.5, 0.25]
        .map(|scores| TurnSummary::new(&[1.0 - scores, scores], [scores, 0.0][..].into()));
    near(&close_exactly(&summaries, 0).unwrap(), &[0.8, 0.2], 1e-15);
    near(&close_exactly(&summaries, 1).unwrap(), &[0.4, 0.6], 1e-15);
    assert!(close_exactly(&[TurnSummary::new(&[1.0], [0.0; 2][..].into())], 0).is_none());
}

/// Whoever first scores wins, and a turn fails to with a chance of 1/8.
#[test]
fn a_race_to_one_brain_is_solved_within_its_stated_exploitability() {
    let engine = engine(&format!(
        "{ONE_ROLL_OF_COINS}target = 1\nending = 'immediate'"
    ));
    for exact in [
        &[8.0 / 9.0, 1.0 / 9.0][..],
        &[64.0 / 73.0, 8.0 / 73.0, 1.0 / 73.0],
    ] {
        let (values, findings) =
            with_effort(|effort| engine.solve_open(exact.len(), None, effort)).unwrap();
        let exploitability = findings.errors.exploitability();
        near(values.at(0), exact, exploitability.whole);
        assert!(
            0.0 < exploitability.rounding
                && exploitability.rounding <= exploitability.whole
                && exploitability.whole < 1e-11
        );
    }
}

/// The first turn's chance is moved, and then the certificate and the audit must each own up to it.
#[test]
fn a_wrong_chance_is_covered_by_the_exploitability_and_found_by_the_audit() {
    let engine = engine("target = 4\ndice = { green = 2, red = 2 }");
    let right = with_effort(|effort| engine.solve_open(2, None, effort))
        .unwrap()
        .0;
    for error in [1e-3, -1e-7, 1e-11] {
        let mut values = right.clone();
        values.set(0, &[right.at(0)[0] + error, right.at(0)[1] - error]);
        let played = with_effort(|effort| {
            engine.play_solved(
                &values,
                &[values.numbering.turn(0)],
                &|_| None,
                &mut LastRoundTable::default(),
                effort,
            )
        });
        let (continuation, banked) = &played.unwrap()[0];
        let gain = (continuation.outcome(banked)[0] - values.at(0)[0]).abs();
        let turn = SolvedTurn {
            continuation,
            payoffs: continuation.payoffs(),
            chances: values.at(0),
            gain,
        };
        let summaries = [TurnSummary::new(banked, continuation.expect(banked, 1))];
        let exploitability = engine
            .exploitability(&[turn], &summaries, &mut engine.tails())
            .whole;
        assert!(
            (error.abs()..100.0 * error.abs()).contains(&exploitability),
            "{exploitability:e} for {error:e}"
        );

        let audit = with_effort(|effort| engine.audit(&values, &|_| None, effort)).unwrap();
        assert!(
            audit.residual.1 == 0
                && audit.residual.0 >= error.abs()
                && audit.accumulated_residual >= error.abs()
        );
    }
}
