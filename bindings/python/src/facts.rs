//! What a strategy can look at in a position. If it is shown two that agree in all it looks at, it answers alike.

use zombie_dice::game::Dice;
use zombie_dice::strategy::Quantity;
use zombie_dice::{Action, Position};

#[derive(Clone, Copy)]
pub enum Fact {
    Brains,
    Shotguns,
    Feet,
    Lives,
    Rolls,
    Cup,
    BrainDice,
    ShotgunDice,
    FeetDice,
    Bust,
    /// Anything about the dice, which no key stands for.
    AllTheDice,
    Score,
    Rival,
    Lead,
    Phase,
    /// The scores, the mover and who began.
    Scoreboard,
}

/// A set of facts.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Facts(pub u16);

impl Fact {
    const ALL: [Self; 16] = {
        use Fact::*;
        [
            Brains,
            Shotguns,
            Feet,
            Lives,
            Rolls,
            Cup,
            BrainDice,
            ShotgunDice,
            FeetDice,
            Bust,
            AllTheDice,
            Score,
            Rival,
            Lead,
            Phase,
            Scoreboard,
        ]
    };

    #[inline]
    pub const fn bit(self) -> u16 {
        1 << self as u16
    }

    fn add_to(self, key: &mut Vec<u64>, position: &Position) {
        let mut counts = |dice: Dice| {
            key.extend(dice.iter().map(|(_, count)| u64::from(count)));
            0
        };
        let value = match self {
            Self::Brains => position.brains().into(),
            Self::Shotguns => position.blasts().into(),
            Self::Feet => position.feet().len().into(),
            Self::Lives => position.lives().into(),
            Self::Rolls => position.rolls_made().map_or(u64::MAX, u64::from),
            Self::Cup => counts(position.cup()),
            Self::BrainDice => counts(position.aside()),
            Self::ShotgunDice => counts(position.shotguns()),
            Self::FeetDice => counts(position.feet()),
            Self::Bust => {
                let risk = |action| position.bust_chance(action).map_or(u64::MAX, f64::to_bits);
                key.push(risk(Action::Bus));
                risk(Action::Roll)
            }
            Self::AllTheDice => 0,
            Self::Score => position.own_score().into(),
            Self::Rival => position.rival_score().into(),
            Self::Lead => Quantity::Lead.of(position).cast_unsigned(),
            Self::Phase => position.phase() as u64,
            Self::Scoreboard => {
                key.extend(position.scores().iter().map(|&score| u64::from(score)));
                (position.mover() << 8 | position.first()) as u64
            }
        };
        key.push(value);
    }
}

impl Facts {
    pub fn has(self, fact: Fact) -> bool {
        self.0 & fact.bit() != 0
    }

    pub fn has_a_score(self) -> bool {
        self.0 >= Fact::Score.bit()
    }

    /// Fills `key` with their values, and says whether that tells apart all that a strategy could.
    #[inline]
    pub fn write_key(self, key: &mut Vec<u64>, position: &Position) -> bool {
        key.clear();
        // An answer of true stands for whichever way of rolling is legal.
        key.push(
            u64::from(position.allows(Action::Roll)) << 1 | u64::from(position.allows(Action::Bus)),
        );
        let mut left = self.0;
        while left != 0 {
            Fact::ALL[left.trailing_zeros() as usize].add_to(key, position);
            left &= left - 1;
        }
        !self.has(Fact::AllTheDice)
    }
}
