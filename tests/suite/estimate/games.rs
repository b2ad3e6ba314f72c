//! Seeded random games that are small enough to solve, each with a copy in which every brain is multiplied.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use zombie_dice::Rules;

/// The most brains that a face may have.
const RICHEST_FACE: u32 = 9;

#[derive(Clone, Copy)]
enum Face {
    Brains(u32),
    Feet,
    Shotgun,
}

struct Dice {
    count: u32,
    faces: Vec<Face>,
}

pub struct SmallGame {
    pub players: usize,
    target: u32,
    cup: Vec<Dice>,
    /// The lines of its rules file that have no brains in them.
    options: String,
}

impl SmallGame {
    /// Its table has about so many turns at most.
    pub fn random(seed: u64, most_turns: f64) -> Self {
        let mut random = Pcg32::seed_from_u64(seed);
        let players: usize = random.random_range(3..=12);
        let ties = ["roll-off", "extra-round", "one-round", "share", "first"];
        let tie = ties[random.random_range(0..ties.len())];
        let (ending, seats) = match seed % 4 {
            0 => (format!("ending = 'last-turn'\ntie = '{tie}'"), 1),
            1 => (format!("ending = 'finish-round'\ntie = '{tie}'"), players),
            2 => ("ending = 'immediate'".to_owned(), 1),
            _ => {
                let rolls: Vec<u32> = (0..players).map(|_| random.random_range(1..=4)).collect();
                let teams = format!("ending = 'immediate'\nmax_rolls = {rolls:?}");
                (teams, players)
            }
        };
        let target = (most_turns / seats as f64).powf(1.0 / players as f64);
        let target = (target as u32).max(2);

        // With richer faces than the target, the first roll would decide most games.
        let richest = random.random_range(2..=RICHEST_FACE).min(target - 1);
        let (cup, shotguns) = match seed % 3 {
            0 => (random_cup(&mut random, 1), random.random_range(1..=3)),
            1 => (random_cup(&mut random, richest), random.random_range(1..=3)),
            _ => (one_die(&mut random, richest), 1),
        };
        Self {
            players,
            target,
            cup,
            options: format!("shotguns = {shotguns}\n{ending}"),
        }
    }

    /// The largest number by which its brains can be multiplied.
    pub fn largest_factor(&self) -> u32 {
        let faces = self.cup.iter().flat_map(|dice| &dice.faces);
        let brains = faces.map(|face| match face {
            Face::Brains(brains) => *brains,
            _ => 0,
        });
        RICHEST_FACE / brains.max().unwrap()
    }

    /// With the target and every face's brains multiplied by this.
    pub fn rules(&self, factor: u32) -> Rules {
        let word = |face: &Face| match face {
            Face::Brains(brains) if brains * factor == 1 => "b".to_owned(),
            Face::Brains(brains) => format!("{}b", brains * factor),
            Face::Feet => "f".to_owned(),
            Face::Shotgun => "s".to_owned(),
        };
        let mut toml = format!(
            "target = {}\n{}\n[dice]\n",
            self.target * factor,
            self.options
        );
        for (name, Dice { count, faces }) in ["amber", "blue", "cyan"].iter().zip(&self.cup) {
            let faces: Vec<String> = faces.iter().map(word).collect();
            toml += &format!("{name} = {{ count = {count}, faces = {faces:?} }}\n");
        }
        Rules::from_toml(&toml).unwrap()
    }
}

/// One or two kinds of six-sided dice, each with some brains and some shotguns.
fn random_cup(random: &mut Pcg32, richest: u32) -> Vec<Dice> {
    let mut cup = Vec::new();
    for _ in 0..random.random_range(1..=2) {
        let mut faces = vec![Face::Shotgun; random.random_range(1..=3)];
        for _ in 0..random.random_range(1..=3) {
            faces.push(Face::Brains(random.random_range(1..=richest)));
        }
        faces.resize(6, Face::Feet);
        let count = random.random_range(4..=7);
        cup.push(Dice { count, faces });
    }
    cup
}

/// A game like Pig. A roll is of three dice, so two more show only feet.
fn one_die(random: &mut Pcg32, richest: u32) -> Vec<Dice> {
    let mut faces = vec![Face::Shotgun];
    for _ in 0..random.random_range(2..=7) {
        faces.push(Face::Brains(random.random_range(1..=richest)));
    }
    let idle = Dice {
        count: 2,
        faces: vec![Face::Feet],
    };
    vec![Dice { count: 1, faces }, idle]
}
