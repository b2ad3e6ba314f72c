//! Measures the estimate, and simpler methods, where there is an exact table to judge by.
//!
//!     cargo run --release --example estimate_quality -- tables/common-4p.zdt 1000
//!
//! One player uses the method in open play, against exact opponents, in each seat in turn. The win chance
//! that each decision gives up is known exactly, so their sum measures the loss with little noise.

use std::error::Error;

use zombie_dice::game::{Phase, SeededDice};
use zombie_dice::strategy::{Builtin, Choice};
use zombie_dice::{Action, Advisor, Game, Position, Table};

type Method<'a> = &'a dyn Fn(&Position) -> Result<Action, Box<dyn Error>>;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let table = Table::load(arguments.next().ok_or("name a table file")?)?;
    let games: usize = arguments.next().map_or(Ok(1_000), |games| games.parse())?;
    let players = table.players();
    let advisor = Advisor::from(table);
    let max_brains = Builtin::MaxBrains.build(&advisor, players)?;
    let against_the_leader = |position: &Position| {
        let mut setup = position.to_setup();
        let last = position.replies() == 0;
        setup.scores = if last {
            vec![position.rival_score(), position.own_score()]
        } else {
            vec![position.own_score(), position.rival_score()]
        };
        setup.turn = Some(1 + usize::from(last));
        Ok(advisor.best_action(&advisor.position_from(&setup)?)?)
    };
    let methods: [(&str, Method); 3] = [
        ("the estimate", &|position| {
            Ok(advisor.estimate(position)?.best())
        }),
        (
            "two-player table against the best rival",
            &against_the_leader,
        ),
        ("max-brains", &|position| {
            Ok(Choice::of(&max_brains, position)?.pick(|| 0.0))
        }),
    ];

    println!("{}, {players} players, {games} games", advisor.rules());
    for (place, (name, method)) in methods.into_iter().enumerate() {
        let mut losses = Vec::new();
        let mut errors = Vec::new();
        for number in 0..games {
            let mut game = Game::new(advisor.rules(), players)?;
            let mut dice = SeededDice::new(number as u64);
            let mut loss = 0.0;
            // Nothing is given up once open play is over.
            while let Some(position) = game
                .position()
                .filter(|position| position.phase() == Phase::Open)
            {
                let mut action = advisor.best_action(position)?;
                if position.mover() == number % players && !position.is_turn_start() {
                    let exact = advisor.advise(position)?;
                    action = method(position)?;
                    loss += exact.cost(action).unwrap_or(0.0);
                    let stated = (place == 0)
                        .then(|| advisor.estimate(position))
                        .transpose()?
                        .and_then(|estimate| estimate.win(action));
                    errors.extend(
                        stated
                            .zip(exact.win(action))
                            .map(|(stated, exact)| 100.0 * (stated - exact).abs()),
                    );
                }
                game.play(action, &mut dice)?;
            }
            losses.push(100.0 * loss);
        }
        let spread = mean(
            &losses
                .iter()
                .map(|loss| (loss - mean(&losses)).powi(2))
                .collect::<Vec<_>>(),
        )
        .sqrt();
        println!(
            "{name}: loses {:.3} ± {:.3} points",
            mean(&losses),
            1.96 * spread / (games as f64).sqrt()
        );
        if let Some(worst) = errors.iter().copied().reduce(f64::max) {
            println!(
                "  its stated chances are off by {:.2} points on average, and {worst:.1} at worst",
                mean(&errors)
            );
        }
    }
    Ok(())
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}
