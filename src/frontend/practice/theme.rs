//! The kinds of position that can be practised.

use crate::game::{Dice, Phase, Position};
use crate::rules::{Ending, Refill, Rules};
use crate::turn::{Action, Bus};
use crate::words::keywords;

/// A cup is worth thinking about once its share of shotgun faces is this far from a full one's.
const UNUSUAL_CUP: f64 = 0.035;

keywords! {
    /// What the positions of a round have in common.
    Theme, "theme" {
        /// Nothing.
        Mixed = "mixed",
        /// One more shotgun would bust.
        TwoShotguns = "two-shotguns",
        /// The mover trails by a third of the target or more.
        FarBehind = "far-behind",
        /// The mover leads by as much.
        FarAhead = "far-ahead",
        /// Someone is within a quarter of the target.
        NearTarget = "near-target",
        /// If the mover stops, they get no other turn.
        LastTurn = "last-turn",
        /// The cup is safer or riskier than a full one.
        Cup = "cup",
        /// An expansion's die is on the table, or the bus may be taken.
        Expansions = "expansions",
    }
}

impl Theme {
    /// Those that can arise under these rules.
    pub fn under(rules: &Rules) -> impl Iterator<Item = Self> {
        let has_heroes = rules.dice().iter().any(|die| die.rescuer().is_some());
        Self::ALL.iter().copied().filter(move |theme| match theme {
            Self::LastTurn => rules.ending() != Ending::Immediate,
            Self::Cup => rules.refill() != Refill::EveryRoll,
            Self::Expansions => has_heroes || rules.has_bus(),
            _ => true,
        })
    }

    /// Its name for a button.
    pub fn label(self, rules: &Rules) -> &'static str {
        match self {
            Self::Mixed => "A bit of everything",
            Self::TwoShotguns if rules.shotguns() == 3 => "Two shotguns",
            Self::TwoShotguns => "One shotgun from a bust",
            Self::FarBehind => "Far behind",
            Self::FarAhead => "Far ahead",
            Self::NearTarget => "Near the target",
            Self::LastTurn => "The last turn",
            Self::Cup => "What is left in the cup",
            Self::Expansions => "The expansions",
        }
    }

    pub(super) fn fits(self, position: &Position) -> bool {
        let target = position.rules().target();
        let own = position.own_score();
        let rival = position.rival_score();
        let total = own + position.brains();
        let is_last = position.phase() != Phase::Open || total >= target;
        match self {
            Self::Mixed => true,
            Self::TwoShotguns => position.lives() == 1,
            Self::FarBehind => rival >= own + target.div_ceil(3),
            Self::FarAhead => own >= rival + target.div_ceil(3),
            Self::NearTarget => !is_last && 4 * total.max(rival) >= 3 * target,
            Self::LastTurn => is_last,
            Self::Cup => has_an_unusual_cup(position),
            Self::Expansions => involves_an_expansion(position),
        }
    }
}

fn has_an_unusual_cup(position: &Position) -> bool {
    let full = position.turn_at(position.board().clone());
    let to_draw = 3 - position.feet().len();
    let difference = risk_of(position.cup()) - risk_of(full.cup());
    (1..=position.cup().len()).contains(&to_draw) && difference.abs() >= UNUSUAL_CUP
}

/// The chance that one of these dice, drawn blind, shows a shotgun.
fn risk_of(dice: Dice) -> f64 {
    let mut risk = 0.0;
    for (die, count) in dice {
        let shotguns = die.faces().iter().filter(|face| face.blasts() > 0).count();
        risk += f64::from(count) * shotguns as f64 / die.faces().len() as f64;
    }
    risk / f64::from(dice.len())
}

fn involves_an_expansion(position: &Position) -> bool {
    let mut cup = position.cup().into_iter();
    cup.any(|(die, count)| die.rescuer().is_some() && count == 0)
        || position.allows(Action::Bus)
        || position.bus() == Some(Bus::Aboard)
}
