//! A perfect bot plays a whole game against a weaker one, and every move is shown as a game's screen would.

use std::error::Error;

use zombie_dice::game::{Event, Move, SeededDice};
use zombie_dice::record::{Player, Record};
use zombie_dice::strategy::{Builtin, Choice};
use zombie_dice::{Action, Advisor, Rules};

fn main() -> Result<(), Box<dyn Error>> {
    let advisor = Advisor::new(Rules::common());
    let bots = [
        Builtin::Optimal.build(&advisor, 2)?,
        Builtin::Skill(4).build(&advisor, 2)?,
    ];
    // A record is a `Game` that remembers its moves, so that it can be saved, resumed and reviewed.
    let mut record = Record::new(
        advisor.rules(),
        vec![Player::new("Perfect"), Player::new("Rookie")],
    )?;
    // For a generator of your own, implement `DiceSource` with `Throw::at_random`.
    let mut dice = SeededDice::new(2);

    while let Some(seat) = record.game().mover() {
        let action = match record.game().position() {
            Some(position) => Choice::of(&bots[seat], position)?.pick(|| dice.fraction()),
            // A roll-off has no decisions.
            None => Action::Roll,
        };
        let name = record.players()[seat].name.clone();
        let step = record.game().prepare(action, &mut dice)?;
        if let Move::Roll(roll) = &step {
            let shown = roll
                .dice()
                .iter()
                .map(|&(kind, face)| format!("{} {face}", advisor.rules().dice()[kind].name()));
            println!("{name} rolls {}", shown.collect::<Vec<_>>().join(", "));
        }
        match record.push(step)? {
            Event::Bust => println!("{name} is bust\n"),
            Event::Banked(brains) => {
                println!("{name} banks {brains}: {:?}\n", record.game().scores())
            }
            _ => {}
        }
    }
    for &seat in record.game().winners().unwrap_or_default() {
        println!("{} wins", record.players()[seat].name);
    }
    Ok(())
}
