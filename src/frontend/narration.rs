//! A game in progress, in words.

use super::wording::{self, headline, list, plural};
use crate::advisor::Advice;
use crate::game::{Change, Dice, Event, Move, Phase, Position};
use crate::record::Record;
use crate::rules::Refill;
use crate::turn::Action;

const ROLL_OFF: &str = "rolls three dice from the full cup, and the most brains wins.";

/// How a front end marks up the words of a [`Sitting`](super::Sitting). By default they are plain.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// Makes some words stand out.
    pub strong: fn(words: &str) -> String,
    /// Colours some words as the die of this name is.
    pub die: fn(name: &str, words: &str) -> String,
}

impl Default for Style {
    fn default() -> Self {
        Self { strong: str::to_owned, die: |_, words| words.to_owned() }
    }
}

pub(super) struct Narrator<'a> {
    pub(super) record: &'a Record,
    pub(super) style: Style,
}

impl Narrator<'_> {
    fn name(&self, seat: usize) -> &str {
        &self.record.players()[seat].name
    }

    fn mover(&self) -> String {
        (self.style.strong)(self.name(self.record.game().mover().unwrap_or(0)))
    }

    pub(super) fn scores(&self) -> String {
        let game = self.record.game();
        let scores = game.scores().iter().enumerate().filter(|&(seat, _)| !game.has_left(seat));
        list(scores.map(|(seat, score)| format!("{} {score}", self.name(seat))))
    }

    pub(super) fn status(&self) -> String {
        let (game, scores) = (self.record.game(), self.scores());
        match (game.position(), game.winners()) {
            (_, Some(&[winner])) => {
                let wins = (self.style.strong)(&format!("{} wins!", self.name(winner)));
                format!("\n{wins} Final scores: {scores}.")
            }
            (_, Some(winners)) => {
                let names = list(winners.iter().map(|&seat| self.name(seat)));
                format!("\n{names} share the win. Final scores: {scores}.")
            }
            (None, _) => format!("Roll-off: {} {ROLL_OFF}", self.mover()),
            (Some(position), _) if position.is_turn_start() => self.whose_turn(position),
            (Some(position), _) => self.turn_so_far(position),
        }
    }

    pub(super) fn whose_turn(&self, position: &Position) -> String {
        let turn = match position.phase() {
            Phase::Open => "turn",
            Phase::LastTurn => "last turn",
            Phase::Tiebreak => "tiebreak turn",
        };
        let own_limit = position.rules().players().and(position.max_rolls());
        let rolls =
            own_limit.map(|rolls| format!(", with up to {}", plural(rolls, "roll"))).unwrap_or_default();
        format!("\n{}'s {turn}{rolls}. Scores: {}.", self.mover(), self.scores())
    }

    fn turn_so_far(&self, position: &Position) -> String {
        let (feet, cup, throw) = (position.feet(), position.cup(), self.record.game().throw(Action::Roll));
        let refills =
            throw.is_ok_and(|throw| throw.cup().len() + throw.held().len() > cup.len() + feet.len());
        let refill = match position.rules().refill() {
            _ if !refills => "",
            Refill::All => " To roll on, the brain and shotgun dice go back in the cup.",
            _ => " To roll on, the brain dice go back in the cup.",
        };
        let counts = (self.style.strong)(&wording::turn(position));
        format!("  {counts}. Feet: {}. Cup: {}.{refill}", self.dice(feet), self.dice(cup))
    }

    fn dice(&self, dice: Dice) -> String {
        let present = dice.iter().filter(|(_, count)| *count > 0);
        let kinds =
            present.map(|(die, count)| (self.style.die)(die.name(), &format!("{count} {}", die.name())));
        if dice.is_empty() { "none".to_owned() } else { list(kinds) }
    }

    pub(super) fn made(&self, seat: usize, step: &Move, event: Event) -> String {
        let (name, mut lines) = (self.name(seat), Vec::new());
        if let Move::Roll(roll) = step {
            let dice = roll.dice().iter().map(|&(kind, face)| {
                let die = self.record.game().rules().dice()[kind].name();
                (self.style.die)(die, &format!("{die} {face}"))
            });
            let faces = list(dice.chain(roll.bus().map(|face| format!("bus {face}"))));
            lines.push(format!("  {name} rolls {faces}."));
        }
        if let Move::Change(change) = step {
            lines.push(format!("  {}.", self.change(change)));
        }
        match event {
            Event::RolledOff(_) if matches!(step, Move::Bank(_)) => lines.push(format!("  {name} {event}.")),
            Event::Bust => lines.push(format!("  {} {name} scores nothing.", (self.style.strong)("Bust!"))),
            Event::Banked(brains) => lines.push(format!("  {name} banks {}.", plural(brains, "brain"))),
            Event::Continued | Event::RolledOff(_) | Event::Changed => {}
        }
        lines.join("\n")
    }

    pub(super) fn change(&self, change: &Change) -> String {
        let name = self.name(change.seat());
        match *change {
            Change::Score { score, .. } => format!("{name}'s score is corrected to {score}"),
            Change::Join { score, after, .. } => {
                format!("{name} joins with {}, and plays after {}", plural(score, "brain"), self.name(after))
            }
            Change::Leave { .. } => format!("{name} leaves"),
        }
    }

    pub(super) fn advice(&self, advice: &Advice) -> String {
        format!("  Advice: {} {}", (self.style.strong)(&headline(advice)), wording::chances(advice))
    }
}
