//! Keeping a game's score in a record, with nothing solved.

use crate::error::Error;
use crate::frontend::narration::Narrator;
use crate::frontend::twists::twists;
use crate::frontend::{Style, Tray, TurnSoFar};
use crate::game::{Action, Event, Move, MoveKind};
use crate::record::Record;
use crate::strategy::{Card, Choice};

impl Record {
    /// Takes an action with the seed's dice, which are those that a [`Sitting`](crate::frontend::Sitting) would roll.
    ///
    /// # Errors
    /// If the action is not legal, or needs dice and there is no seed.
    pub fn act(&mut self, action: Action) -> Result<Event, Error> {
        Ok(self.push(self.prepare(action)?)?)
    }

    /// Takes the cheat sheet's action, which lets a bot go on where nothing can be solved.
    ///
    /// # Errors
    /// As for [`Record::act`].
    pub fn act_by_cheat_sheet(&mut self) -> Result<Event, Error> {
        let action = match self.game().position() {
            Some(position) => {
                Choice::of(&Card::cheat_sheet(position.rules()), position)?.pick(|| 0.0)
            }
            None => Action::Roll,
        };
        self.act(action)
    }

    /// How many moves an undo should leave, if one is fair. With a seed the dice would fall as they did, so then
    /// only a change at the table is taken back, as by [`Sitting::undo_change`](crate::frontend::Sitting::undo_change).
    pub fn undoes_to(&self) -> Option<usize> {
        match self.seed() {
            None => self.moves().len().checked_sub(1),
            Some(_) => self.change_to_undo(|seat| self.players()[seat].strategy.is_some()),
        }
    }

    /// The turn at hand, or `None` in a roll-off and once the game is over.
    pub fn turn_so_far(&self) -> Option<TurnSoFar<'_>> {
        Some(TurnSoFar::from(self.game().position()?).recalling(self.moves()))
    }

    /// In words: what an expansion's rules did to the last move.
    pub fn twists(&self) -> Vec<String> {
        match self.replay_in_full().last() {
            Some((before, Move::Roll(roll), _, after)) => twists(&before, roll, &after),
            _ => Vec::new(),
        }
    }

    /// The scores of the turn at hand as a question, with no dice in it yet.
    pub fn tray(&self) -> Option<Tray> {
        let position = self.game().position()?;
        let mut scores = position.scores().to_vec();
        let first = position.first();
        scores.rotate_left(first);
        let mover = (position.mover() + scores.len() - first) % scores.len();
        Some(Tray {
            scores,
            mover,
            ..Tray::default()
        })
    }

    /// In words, why the mover cannot roll, for when that is so.
    pub fn why_no_roll(&self) -> &'static str {
        let position = self.game().position();
        match position.filter(|position| position.rolls().is_some()) {
            Some(position) if position.rolls() == position.max_rolls() => {
                "This turn has had all its rolls, so it must stop."
            }
            _ => "Too few dice are left for another roll.",
        }
    }

    /// Whether this move could be made now.
    pub fn allows(&self, step: &Move) -> bool {
        self.game().clone().apply(step).is_ok()
    }

    /// In words: whose turn it is, or who has won.
    pub fn heading(&self) -> String {
        self.narrator().heading()
    }

    /// In words: what goes back in the cup before this way of rolling, if anything does.
    pub fn refill(&self, action: Action) -> Option<&'static str> {
        self.narrator().refill(action)
    }

    /// Each move so far in words, with what it led to.
    pub fn story(&self) -> impl Iterator<Item = (String, Event)> {
        self.replay_in_full().map(|(before, step, event, after)| {
            (
                self.narrator()
                    .sentences(&before, step, event, &after)
                    .join(" "),
                event,
            )
        })
    }

    fn narrator(&self) -> Narrator<'_> {
        Narrator {
            record: self,
            style: Style::default(),
        }
    }

    /// The number of moves before the last change at the table, unless a person has decided anything since.
    pub(crate) fn change_to_undo(&self, is_a_bot: impl Fn(usize) -> bool) -> Option<usize> {
        let by_people = self
            .replay()
            .enumerate()
            .filter_map(|(number, (game, step, _))| {
                let is_a_change = step.kind() == MoveKind::Change;
                let is_a_decision = game
                    .position()
                    .is_some_and(|position| !position.is_turn_start());
                let is_by_a_person =
                    is_a_decision && game.mover().is_some_and(|seat| !is_a_bot(seat));
                (is_a_change || is_by_a_person).then_some((number, is_a_change))
            });
        by_people
            .last()
            .and_then(|(number, is_a_change)| is_a_change.then_some(number))
    }
}
