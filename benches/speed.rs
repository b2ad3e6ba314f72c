//! The library's speed. Each benchmark checks its answer.

use std::hint::black_box;

use criterion::{BatchSize, Criterion};
use zombie_dice::evaluation::evaluate;
use zombie_dice::game::{Phase, SeededDice};
use zombie_dice::simulation::Simulation;
use zombie_dice::strategy::Builtin;
use zombie_dice::table::Solver;
use zombie_dice::{Action, Advisor, Game, Position, Rules};

const OFFICIAL_FIRST_SEAT: f64 = 0.464_791_578_110;

/// Open decisions as they come up in real games.
fn decisions(advisor: &Advisor, count: usize) -> Vec<Position> {
    let mut positions = Vec::new();
    let mut dice = SeededDice::new(1);
    while positions.len() < count {
        let mut game = Game::new(advisor.rules(), 2).unwrap();
        while let Some(position) = game
            .position()
            .filter(|position| position.phase() == Phase::Open)
        {
            positions.extend((!position.is_turn_start()).then(|| position.clone()));
            game.play(advisor.best_action(position).unwrap(), &mut dice)
                .unwrap();
        }
    }
    positions
}

fn solving(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("solve official");
    group.sample_size(10);
    for (vectors, threads) in [(true, 2), (true, 1), (false, 2), (false, 1)] {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        group.bench_function(format!("vectors={vectors} threads={threads}"), |bench| {
            bench.iter(|| {
                let table = pool.install(|| {
                    Solver::new(&Rules::official(), 2)
                        .unwrap()
                        .with_vectors(vectors)
                        .solve()
                        .unwrap()
                });
                assert!((table.start_chances()[0] - OFFICIAL_FIRST_SEAT).abs() < 1e-12);
            });
        });
    }
}

fn asking(criterion: &mut Criterion) {
    let advisor = Advisor::new(Rules::official());
    let positions = decisions(&advisor, 4_096);
    let mut next = positions.iter().cycle();
    assert!(
        positions
            .iter()
            .all(|position| advisor.should_roll(position).unwrap()
                == (advisor.advise(position).unwrap().best() == Action::Roll))
    );
    let allocations = allocation_counter::measure(|| {
        positions
            .iter()
            .for_each(|position| drop(black_box(advisor.should_roll(position))))
    });
    assert_eq!(allocations.count_total, 0);

    criterion.bench_function("should_roll", |bench| {
        bench.iter(|| {
            advisor
                .should_roll(black_box(next.next().unwrap()))
                .unwrap()
        })
    });
    criterion.bench_function("advise again", |bench| {
        bench.iter(|| advisor.advise(black_box(next.next().unwrap())).unwrap())
    });
    criterion.bench_function("advise first time", |bench| {
        let warm_up = advisor.position("12,0 turn=2").unwrap();
        let fresh = || {
            Some(Advisor::new(Rules::official()))
                .inspect(|advisor| drop(advisor.advise(&warm_up)))
                .unwrap()
        };
        bench.iter_batched_ref(
            fresh,
            |advisor| advisor.advise(next.next().unwrap()).unwrap(),
            BatchSize::PerIteration,
        );
    });
}

fn strategies(criterion: &mut Criterion) {
    let advisor = Advisor::new(Rules::official());
    let optimal = Builtin::Optimal.build(&advisor, 2).unwrap();
    let mut group = criterion.benchmark_group("optimal against itself");
    group.sample_size(10);
    group.bench_function("exactly", |bench| {
        bench.iter(|| {
            assert!(
                (evaluate(&advisor, &optimal, &optimal).unwrap().first - OFFICIAL_FIRST_SEAT).abs()
                    < 1e-11
            )
        });
    });
    group.bench_function("in 100,000 games", |bench| {
        let simulation =
            Simulation::new(advisor.rules(), &[&optimal, &optimal]).with_games(100_000);
        bench.iter(|| {
            assert!((simulation.run().unwrap().seats[0].rate - OFFICIAL_FIRST_SEAT).abs() < 0.01)
        });
    });
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    solving(&mut criterion);
    asking(&mut criterion);
    strategies(&mut criterion);
    criterion.final_summary();
}
