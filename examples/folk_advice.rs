//! Puts folk advice to the test, and prints the table in `docs/folk-advice.md`.
//!
//! Given a number, it tests only that piece of the first five. Each piece is followed wherever it applies by a player who is otherwise perfect, against a perfect one.

use std::collections::HashMap;
use std::error::Error;

use zombie_dice::evaluation::Opponent;
use zombie_dice::game::{Phase, SeededDice};
use zombie_dice::strategy::{Builtin, Choice};
use zombie_dice::{Action, Advisor, Game, Position, Rules};

type Piece = (&'static str, fn(&Position) -> Option<Action>);

const PIECES: [Piece; 8] = [
    ("1. Early, three brains, at most one shotgun: roll", |p| {
        (is_early(p) && p.brains() == 3 && p.blasts() <= 1).then_some(Action::Roll)
    }),
    ("2. Early, two brains, no shotguns: roll", |p| {
        (is_early(p) && p.brains() == 2 && p.blasts() == 0).then_some(Action::Roll)
    }),
    ("2, defied: bank them", |p| {
        (is_early(p) && p.brains() == 2 && p.blasts() == 0).then_some(Action::Stop)
    }),
    ("3a. Two shotguns, two or more red feet: stop", |p| {
        (p.blasts() == 2 && p.feet().count("red") >= 2).then_some(Action::Stop)
    }),
    ("3b. At most one shotgun, mostly green draw: roll", |p| {
        (p.blasts() <= 1 && greens_next(p) > 1.5).then_some(Action::Roll)
    }),
    ("4. Last turn: roll until past the leader", |p| {
        (p.phase() == Phase::LastTurn && total(p) <= p.rival_score()).then_some(Action::Roll)
    }),
    ("5. Just before the leader: roll on to 13", |p| {
        pushes(p, 0).then_some(Action::Roll)
    }),
    ("5, only if the leader has 10 or more", |p| {
        pushes(p, 10).then_some(Action::Roll)
    }),
];

fn is_early(position: &Position) -> bool {
    position.scores().iter().all(|&score| score <= 5)
}

fn total(position: &Position) -> u32 {
    position.own_score() + position.brains()
}

/// How many green dice the next roll holds, on average.
fn greens_next(position: &Position) -> f64 {
    let feet = position.feet();
    let cup = position.cup();
    f64::from(feet.count("green"))
        + f64::from((3 - feet.len()) * cup.count("green")) / f64::from(cup.len().max(1))
}

/// Whether the next player leads, with at least so many, and the mover is short of the target.
fn pushes(position: &Position, least: u32) -> bool {
    let next = position.scores()[(position.mover() + 1) % position.scores().len()];
    let leads = next == position.rival_score() && next > position.own_score() && next >= least;
    leads && position.phase() == Phase::Open && total(position) < position.rules().target()
}

fn main() -> Result<(), Box<dyn Error>> {
    let only = std::env::args().nth(1).unwrap_or_default();
    for rules in [Rules::common(), Rules::official()] {
        let advisor = Advisor::new(rules);
        let optimal = Builtin::Optimal.build(&advisor, 2)?;
        let mut opponent = Opponent::new(&advisor, &optimal)?;
        let best = |position: &Position| advisor.best_action(position).unwrap_or(Action::Roll);
        let mut decisions = Vec::new();
        opponent.decisions(&optimal, |position, times| {
            decisions.extend((times > 1e-10).then(|| (position.clone(), times)));
            Ok(())
        })?;

        println!("\n{}: times a game, right, cost in points", advisor.rules());
        for (name, advice) in PIECES
            .into_iter()
            .filter(|(name, _)| name.starts_with(&only))
        {
            let applies = || {
                decisions
                    .iter()
                    .filter(|(position, _)| advice(position).is_some())
            };
            let times: f64 = applies().map(|(_, times)| times).sum();
            let right: f64 = applies()
                .filter(|(position, _)| advice(position) == Some(best(position)))
                .map(|(_, times)| times)
                .sum();
            let follower = |position: &Position| advice(position).unwrap_or_else(|| best(position));
            let cost = 0.5 - opponent.duel(&follower)?.average;
            println!(
                "| {name} | {times:.2} | {:.1}% | {:.2} |",
                100.0 * right / times + 0.0,
                100.0 * cost.max(0.0)
            );
        }

        for (name, sees_feet) in [
            ("6. Ignoring the cup's colours", true),
            ("6. Ignoring every colour", false),
        ] {
            let seen = |p: &Position| {
                let feet = if sees_feet {
                    ["green", "yellow", "red"].map(|name| p.feet().count(name))
                } else {
                    [0; 3]
                };
                // At the end only the gap matters.
                let standing = match p.phase() {
                    Phase::Open => (p.scores()[0], p.scores()[1], p.mover()),
                    _ => (p.rival_score() - p.own_score(), u32::MAX, p.replies()),
                };
                (standing, p.brains(), p.blasts(), feet)
            };
            let mut gains: HashMap<_, f64> = HashMap::new();
            for (position, times) in &decisions {
                let advice = advisor.advise(position)?;
                *gains.entry(seen(position)).or_default() += times
                    * (advice.cost(Action::Stop).unwrap_or(0.0)
                        - advice.cost(Action::Roll).unwrap_or(0.0));
            }
            let unseen = |p: &Position| {
                if total(p) < p.rival_score() || p.blasts() == 0 {
                    1.0
                } else {
                    0.0
                }
            };
            let blind = |p: &Position| {
                if gains.get(&seen(p)).map_or_else(|| unseen(p), |&gain| gain) > 0.0 {
                    Action::Roll
                } else {
                    Action::Stop
                }
            };
            println!(
                "| {name} | | | {:.2} |",
                100.0 * (0.5 - opponent.duel(&blind)?.average)
            );
        }
        pushing_among_three(&advisor)?;
    }
    Ok(())
}

/// Three players have no exact evaluation, so this counts in seeded games of perfect play.
fn pushing_among_three(advisor: &Advisor) -> Result<(), Box<dyn Error>> {
    let optimal = Builtin::Optimal.build(advisor, 3)?;
    let mut dice = SeededDice::new(1);
    let mut applies = 0;
    let mut right = 0;
    for _ in 0..100_000 {
        let mut game = Game::new(advisor.rules(), 3)?;
        while let Some(position) = game.position() {
            let action = Choice::of(&optimal, position)?.pick(|| 0.0);
            if !position.is_turn_start() && pushes(position, 0) {
                applies += 1;
                right += u32::from(action == Action::Roll);
            }
            game.play(action, &mut dice)?;
        }
    }
    println!(
        "5 with three players, simulated: right {:.1}% of the time",
        100.0 * f64::from(right) / f64::from(applies)
    );
    Ok(())
}
