//! Adds hints, opponents and a win bar to a game that keeps its own state and rolls its own dice.
//!
//! All that it takes is `OwnGame::setup`, which describes that state to the library.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use zombie_dice::rules::{Face, PublishedDie};
use zombie_dice::{Action, Advisor, Bot, Error, Rules, Setup};

const NAMES: [&str; 3] = ["Ann", "Bob", "Cy"];

/// The game's own state. Players are listed as they sit, and any of them may have begun.
struct OwnGame {
    scores: [u32; 3],
    began: usize,
    mover: usize,
    brains: u32,
    cup: Vec<PublishedDie>,
    hand: Vec<PublishedDie>,
    eaten: Vec<PublishedDie>,
    shotguns: Vec<PublishedDie>,
}

impl OwnGame {
    fn setup(&self) -> Setup {
        Setup::new(self.scores)
            .with_first(self.began)
            .with_mover(self.mover)
            .with_brains(self.brains)
            .with_shotguns(self.shotguns.iter().copied())
            .with_feet(self.hand.iter().copied())
            .with_cup(self.cup.iter().copied())
    }

    fn start_of_turn(scores: [u32; 3], began: usize, mover: usize) -> Self {
        let cup = [
            &[PublishedDie::Green; 6][..],
            &[PublishedDie::Yellow; 4],
            &[PublishedDie::Red; 3],
        ]
        .concat();
        let (hand, eaten, shotguns) = Default::default();
        Self {
            scores,
            began,
            mover,
            brains: 0,
            cup,
            hand,
            eaten,
            shotguns,
        }
    }

    fn roll(&mut self, random: &mut Pcg64Mcg) {
        if self.hand.len() + self.cup.len() < 3 {
            self.cup.append(&mut self.eaten);
        }
        while self.hand.len() < 3 {
            self.hand
                .push(self.cup.swap_remove(random.random_range(0..self.cup.len())));
        }
        for die in std::mem::take(&mut self.hand) {
            match die.faces()[random.random_range(0..6)] {
                Face::Brain => {
                    self.eaten.push(die);
                    self.brains += 1;
                }
                Face::Shotgun => self.shotguns.push(die),
                _ => self.hand.push(die),
            }
        }
    }
}

fn main() -> Result<(), Error> {
    let advisor = Advisor::new(Rules::official());
    let bots = [
        Bot::easy(&advisor),
        Bot::medium(&advisor),
        Bot::hard(&advisor),
    ];
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let began = random.random_range(0..NAMES.len());
    let mut game = OwnGame::start_of_turn([0; 3], began, began);

    // To keep the example short, a tie ends its game too.
    while game.mover != began || game.scores.iter().all(|&score| score < 13) {
        let name = NAMES[game.mover];
        let bot = &bots[game.mover];
        let win_bar = advisor.chances(&advisor.position_from(&game.setup())?.into())?;
        println!(
            "{name} ({bot}) starts a turn at {:?}. To win: {win_bar}",
            game.scores
        );
        while game.shotguns.len() < 3 {
            let position = advisor.position_from(&game.setup())?;
            let action = bot.act(&position, random.random())?;
            let hint = advisor.decide(&position)?;
            if action != hint.action {
                println!("  At {position}, {name} chooses to {action}. The hint was to {hint}.");
            }
            if action == Action::Stop {
                game.scores[game.mover] += game.brains;
                break;
            }
            game.roll(&mut random);
        }
        game = OwnGame::start_of_turn(game.scores, began, (game.mover + 1) % NAMES.len());
    }
    println!("Final scores: {:?}", game.scores);
    Ok(())
}
