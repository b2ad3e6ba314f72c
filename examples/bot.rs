//! A perfect player against one who always stops at two shotguns, for one whole game.

use std::error::Error;

use zombie_dice::{Action, Advisor, Event, Game, Rules, SeededDice};

fn main() -> Result<(), Box<dyn Error>> {
    let advisor = Advisor::new(Rules::official());
    let mut game = Game::new(advisor.rules(), 2)?;
    let mut dice = SeededDice::new(2_026);

    while let (Some(position), Some(seat)) = (game.position(), game.mover()) {
        let action = match seat {
            0 => advisor.best_action(position)?,
            _ if position.blasts() >= 2 => Action::Stop,
            _ => Action::Roll,
        };
        match game.play(action, &mut dice)? {
            Event::Bust => println!("seat {seat} busts"),
            Event::Banked(brains) => println!("seat {seat} banks {brains}: {:?}", game.scores()),
            _ => {}
        }
    }
    println!("the winner is seat {}", game.winners().ok_or("the game is not over")?[0]);
    Ok(())
}
