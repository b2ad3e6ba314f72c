//! Measuring the estimate against exact answers.

use std::fmt;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use zombie_dice::game::SeededDice;
use zombie_dice::{Advice, Advisor, Game, Position, Setup};

/// The largest error of one kind, in points, and the position that had it.
#[derive(Default)]
pub struct Worst {
    pub points: f64,
    pub at: String,
}

impl Worst {
    fn note(&mut self, difference: f64, position: &Position) {
        let points = 100.0 * difference.abs();
        if points > self.points {
            let at = position.to_string();
            *self = Self { points, at };
        }
    }
}

#[derive(Default)]
pub struct Errors {
    /// In any seat's chance, given the same action.
    pub chance: Worst,
    /// What the estimate's advice gives away.
    pub loss: Worst,
    /// Of each answer's error in the mover's chance, in points.
    sum: f64,
    answers: usize,
}

impl Errors {
    pub fn note(&mut self, position: &Position, exact: &Advice, estimate: &Advice) {
        assert!(!estimate.is_exact());
        for (action, exactly) in exact.ranked() {
            self.chance
                .note(estimate.win(action).unwrap() - exactly, position);
        }
        if estimate.best() == exact.best() {
            for (estimated, exactly) in estimate.chances().iter().zip(exact.chances()) {
                self.chance.note(estimated - exactly, position);
            }
        }
        self.loss
            .note(exact.cost(estimate.best()).unwrap(), position);
        let [estimated, exactly] =
            [estimate, exact].map(|advice| advice.win(exact.best()).unwrap());
        self.sum += 100.0 * (estimated - exactly).abs();
        self.answers += 1;
    }

    /// In the mover's chance, in points.
    pub fn mean(&self) -> f64 {
        self.sum / self.answers as f64
    }
}

impl fmt::Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { chance, loss, .. } = self;
        write!(f, "off by {:.2} at `{}`, ", chance.points, chance.at)?;
        write!(f, "and losing {:.2} at `{}`", loss.points, loss.at)
    }
}

/// The positions of some seeded games of best play. Every other game starts from random scores, since good play
/// seldom spreads them.
pub fn positions(exact: &Advisor, players: usize, games: u64) -> Vec<Position> {
    let rules = exact.rules();
    let mut positions = Vec::new();
    for seed in 0..games {
        let mut random = Pcg32::seed_from_u64(seed);
        let limit = if seed % 2 == 0 { 1 } else { rules.target() };
        let scores: Vec<u32> = (0..players)
            .map(|_| random.random_range(0..limit))
            .collect();
        let start = Setup::new(scores).with_mover(0);
        let mut game = Game::from(exact.position_from(&start).unwrap());
        let mut dice = SeededDice::new(seed);
        while let Some(position) = game.position().cloned() {
            let action = exact.decide(&position).unwrap().action;
            game.play(action, &mut dice).unwrap();
            positions.push(position);
        }
    }
    positions
}

/// The same position in a game whose brains are all multiplied by this.
pub fn multiplied(position: &Position, factor: u32, larger: &Advisor) -> Position {
    let mut setup = position.to_setup();
    setup.scores.iter_mut().for_each(|score| *score *= factor);
    setup.brains *= factor;
    larger.position_from(&setup).unwrap()
}
