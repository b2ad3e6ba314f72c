//! What a card can look at.

use std::ops::RangeInclusive;

use crate::game::{Phase, Position};
use crate::rules::{Colour, Rules};
use crate::words::keywords;

keywords! {
    /// A number that a player can read off the table.
    Quantity, "quantity" {
        /// 1 on a last turn or in a tiebreak, and otherwise 0.
        LastTurn = "last-turn",
        /// How many others would get a turn if this one ended the game.
        Replies = "replies",
        /// The blasts taken.
        Shotguns = "shotguns",
        /// The turn's brains.
        Brains = "brains",
        /// The turn's brains, plus the red dice in hand, less the green ones.
        Tally = "tally",
        /// All the dice in hand.
        Feet = "feet",
        /// Green dice in hand.
        GreenFeet = "green-feet",
        /// Red dice in hand.
        RedFeet = "red-feet",
        /// All the dice in the cup.
        Cup = "cup",
        /// Green dice in the cup.
        GreenCup = "green-cup",
        /// Red dice in the cup.
        RedCup = "red-cup",
        /// The mover's banked score.
        Score = "score",
        /// The mover's score with the turn's brains.
        Total = "total",
        /// The best score among the others.
        Rival = "rival",
        /// `total` less `rival`.
        Lead = "lead",
        /// The rolls made in this turn: one at its first decision, and also where [they are unknown](Position::rolls_made).
        Rolls = "rolls",
    }
}

impl Quantity {
    /// Its value in a position.
    #[inline]
    pub fn of(self, position: &Position) -> i64 {
        let brains = i64::from(position.brains());
        let score = i64::from(position.own_score());
        match self {
            Self::LastTurn => (position.phase() != Phase::Open).into(),
            Self::Replies => position.replies() as i64,
            Self::Shotguns => position.blasts().into(),
            Self::Brains => brains,
            Self::Tally => {
                let feet = position.feet();
                brains + i64::from(feet.of_colour(Colour::Red))
                    - i64::from(feet.of_colour(Colour::Green))
            }
            Self::Feet => position.feet().len().into(),
            Self::GreenFeet => position.feet().of_colour(Colour::Green).into(),
            Self::RedFeet => position.feet().of_colour(Colour::Red).into(),
            Self::Cup => position.cup().len().into(),
            Self::GreenCup => position.cup().of_colour(Colour::Green).into(),
            Self::RedCup => position.cup().of_colour(Colour::Red).into(),
            Self::Score => score,
            Self::Total => score + brains,
            Self::Rolls => position.rolls_made().unwrap_or(1).into(),
            Self::Rival => position.rival_score().into(),
            Self::Lead => score + brains - i64::from(position.rival_score()),
        }
    }

    /// The values that it can have under any rules.
    pub(super) fn values(self) -> RangeInclusive<i64> {
        match self {
            Self::LastTurn => 0..=1,
            Self::Feet | Self::GreenFeet | Self::RedFeet => 0..=3,
            Self::Tally | Self::Lead => i64::MIN..=i64::MAX,
            _ => 0..=i64::MAX,
        }
    }

    pub(super) fn is_a_score(self) -> bool {
        matches!(self, Self::Score | Self::Total | Self::Rival)
    }

    /// The colours of the dice that it counts.
    pub(super) fn colours(self) -> &'static [Colour] {
        match self {
            Self::Tally => &Colour::ALL,
            Self::GreenFeet | Self::GreenCup => &[Colour::Green],
            Self::RedFeet | Self::RedCup => &[Colour::Red],
            _ => &[],
        }
    }

    /// A colour that it counts and the rules lack.
    pub(super) fn lacking_colour(self, rules: &Rules) -> Option<Colour> {
        self.colours()
            .iter()
            .copied()
            .find(|&colour| rules.kinds_of(colour).is_empty())
    }
}
