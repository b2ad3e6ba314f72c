//! Long work reports how it is going, stops when told to, and can be asked for again.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use zombie_dice::advisor::AdviceError;
use zombie_dice::evaluation::{Opponent, evaluate, evaluate_turn};
use zombie_dice::progress::Progress;
use zombie_dice::record::{Record, review};
use zombie_dice::simulation::{Simulation, simulate_solo_with};
use zombie_dice::strategy::{Builtin, StrategyError};
use zombie_dice::{Advisor, Rules};

use crate::{near, rules};

/// A callback that asks once to stop, on its `last` call, and the number of its calls.
fn stopping_at(
    last: usize,
) -> (
    impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    Arc<AtomicUsize>,
) {
    let calls = Arc::new(AtomicUsize::new(0));
    let counted = calls.clone();
    let callback = move |progress: Progress| {
        assert!((0.0..=1.0).contains(&progress.done), "{progress:?}");
        if counted.fetch_add(1, Relaxed) + 1 == last {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    (callback, calls)
}

#[test]
fn a_question_can_be_cancelled_at_any_point_and_asked_again() {
    let fresh = || Advisor::new(rules("preset = 'official'\ndice.yellow = 7"));
    let position = fresh().position("14,9,12 turn=2 brains=yyy").unwrap();
    let (never, calls) = stopping_at(0);
    let expected = fresh().with_progress(never).advise(&position).unwrap();
    let calls = calls.load(Relaxed);
    assert!(calls > 20);
    for last in (1..=calls).step_by(calls / 20) {
        let advisor = fresh().with_progress(stopping_at(last).0);
        assert_eq!(advisor.advise(&position), Err(AdviceError::Cancelled));
        let again = advisor.advise(&position).unwrap();
        again
            .chances()
            .iter()
            .zip(expected.chances())
            .for_each(|(&again, &first)| near(again, first, 1e-14));
    }
}

#[test]
fn building_a_graph_can_be_cancelled() {
    let advisor =
        Advisor::new(rules("target = 77\nexpansions = 'horde'")).with_progress(stopping_at(2).0);
    assert_eq!(
        [advisor.prepare(), advisor.prepare()],
        [Err(AdviceError::Cancelled), Ok(())]
    );
}

#[test]
fn an_evaluation_can_be_cancelled() {
    let plain = Advisor::new(Rules::common());
    let [card, careful] =
        [Builtin::CheatSheet, Builtin::Shotguns(2)].map(|name| name.build(&plain, 2).unwrap());
    let (callback, calls) = stopping_at(50);
    assert!(matches!(
        evaluate(&plain.clone().with_progress(callback), &card, &card),
        Err(StrategyError::Cancelled)
    ));
    // Each thread may have been about to report.
    assert!(calls.load(Relaxed) <= 50 + rayon::current_num_threads());
    let stopped = |last| plain.clone().with_progress(stopping_at(last).0);
    assert!(matches!(
        evaluate_turn(&stopped(2), &card),
        Err(StrategyError::Cancelled)
    ));
    assert!(matches!(
        Builtin::MaxBrains.build(&stopped(2), 2),
        Err(StrategyError::Cancelled)
    ));
    let (counting, calls) = stopping_at(0);
    Opponent::new(&plain.clone().with_progress(counting), &careful).unwrap();
    let response = Opponent::new(&stopped(calls.load(Relaxed) + 400), &careful)
        .unwrap()
        .best_response();
    assert!(matches!(response, Err(StrategyError::Cancelled)));
}

#[test]
fn a_simulation_can_be_cancelled_within_its_first_game() {
    let advisor = Advisor::new(Rules::common());
    let careful = Builtin::Shotguns(2).build(&advisor, 99).unwrap();
    let (callback, calls) = stopping_at(5);
    let crowd = Simulation::new(advisor.rules(), &[&careful as _; 99])
        .with_games(1)
        .with_progress(callback);
    assert!(matches!(
        (crowd.run(), calls.load(Relaxed)),
        (Err(StrategyError::Cancelled), 5)
    ));
    let solo = simulate_solo_with(advisor.rules(), &careful, 1_000, 0, stopping_at(3).0);
    assert!(matches!(solo, Err(StrategyError::Cancelled)));
}

/// Every answer is known already, so no sweep reports for them.
#[test]
fn a_review_and_a_blend_can_be_cancelled() {
    let advisor = Advisor::new(Rules::common());
    let record = Record::parse(&format!(
        "zombie-dice record 1\nplayers: A, B\n{}",
        "rs rs rs\n".repeat(9)
    ))
    .unwrap();
    let question = advisor.question("5,7 brains=6 shotguns=1").unwrap();
    assert!(review(&advisor, &record).is_ok() && advisor.blend(&question).is_ok());
    let stopped = || advisor.clone().with_progress(stopping_at(3).0);
    assert_eq!(review(&stopped(), &record), Err(AdviceError::Cancelled));
    assert_eq!(stopped().blend(&question), Err(AdviceError::Cancelled));
}
