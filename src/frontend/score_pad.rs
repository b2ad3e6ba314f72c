//! Keeping a game's score, with nothing solved.

use super::narration::Narrator;
use super::twists::twists;
use super::{Style, Tray, TurnSoFar};
use crate::error::Error;
use crate::game::{Action, Change, Event, Move, MoveKind, Position, Throw};
use crate::record::{Player, Record};
use crate::rules::Rules;
use crate::strategy::{Card, Choice};
use crate::turn::Graph;

/// Follows a game as a [`Sitting`](super::Sitting) does, but gives no advice and has no bots. It works nothing
/// out beforehand, so it starts at once and takes next to no memory under any rules. To ask about its game,
/// [parse](Record::parse) its [text](ScorePad::file_text).
///
/// ```
/// use zombie_dice::frontend::ScorePad;
/// use zombie_dice::game::Move;
///
/// let mut pad = ScorePad::parse("zombie-dice record 4\nset: expansions = horde\nplayers: Ann, Bob\n")?;
/// pad.make(Move::parse(pad.rules(), "gb hunk:2b rs")?)?;
/// pad.make(Move::Stop)?;
/// assert_eq!((pad.scores(), pad.heading().as_str()), (&[3, 0][..], "Bob's turn"));
/// # Ok::<(), zombie_dice::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ScorePad(Record);

impl ScorePad {
    /// A game that the first of these players begins, with a score for each. With a seed, it rolls the dice.
    ///
    /// # Errors
    /// As for [`Record::starting_at`], or if no game reaches these scores.
    pub fn new(
        rules: &Rules,
        players: Vec<Player>,
        scores: &[u32],
        seed: Option<u64>,
    ) -> Result<Self, Error> {
        let start = Position::start_at(Graph::unexplored(rules)?, scores, 0, 0)?;
        Ok(Self(seed.into_iter().fold(
            Record::starting_at(&start, players)?,
            Record::with_seed,
        )))
    }

    /// Goes on with the game of a record's text.
    ///
    /// # Errors
    /// As for [`Record::parse`].
    pub fn parse(text: &str) -> Result<Self, Error> {
        Ok(Self(Record::read(text, Graph::unexplored)?))
    }

    /// As [`Record::to_file_text`].
    ///
    /// # Errors
    /// If it is too long to be read again.
    pub fn file_text(&self) -> Result<String, Error> {
        Ok(self.0.to_file_text()?)
    }

    /// As [`Record::push`].
    ///
    /// # Errors
    /// If the move could not have been made. Nothing has then changed.
    pub fn make(&mut self, step: Move) -> Result<Event, Error> {
        Ok(self.0.push(step)?)
    }

    /// Makes a change while the mover's first roll is thrown but not yet wholly entered. The turn is then under way,
    /// and stays theirs whoever joins.
    ///
    /// # Errors
    /// As for [`ScorePad::make`].
    pub fn change_during_a_roll(&mut self, change: Change) -> Result<Event, Error> {
        Ok(self.0.push_during_a_roll(change)?)
    }

    /// Takes an action with the seed's dice, which are those that a [`Sitting`](super::Sitting) would roll.
    ///
    /// # Errors
    /// If the action is not legal, or needs dice and there is no seed.
    pub fn act(&mut self, action: Action) -> Result<Event, Error> {
        self.make(self.0.prepare(action)?)
    }

    /// Takes the cheat sheet's action, which lets a bot go on where nothing can be solved.
    ///
    /// # Errors
    /// As for [`ScorePad::act`].
    pub fn act_by_cheat_sheet(&mut self) -> Result<Event, Error> {
        let action = match self.0.game().position() {
            Some(position) => Choice::of(&Card::cheat_sheet(self.rules()), position)?.pick(|| 0.0),
            None => Action::Roll,
        };
        self.act(action)
    }

    /// Takes the last move back.
    pub fn undo(&mut self) -> Option<Move> {
        self.0.undo()
    }

    /// How many moves an undo should leave, if one is fair. With a seed the dice would fall as they did, so then
    /// only a change at the table is taken back, as by [`Sitting::undo_change`](super::Sitting::undo_change).
    pub fn undoes_to(&self) -> Option<usize> {
        match self.seed() {
            None => self.moves().len().checked_sub(1),
            Some(_) => change_to_undo(&self.0, |seat| self.players()[seat].strategy.is_some()),
        }
    }

    /// As [`Record::joining`].
    pub fn joining(&self, name: &str, score: Option<u32>, after: Option<usize>) -> Change {
        self.0.joining(name, score, after)
    }

    /// The rules of the game.
    pub fn rules(&self) -> &Rules {
        self.0.game().rules()
    }

    /// As [`Record::players`].
    pub fn players(&self) -> &[Player] {
        self.0.players()
    }

    /// As [`Record::seed`].
    pub fn seed(&self) -> Option<u64> {
        self.0.seed()
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        self.0.moves()
    }

    /// As [`Record::cut_short`].
    pub fn cut_short(&self) -> Option<usize> {
        self.0.cut_short()
    }

    /// Every seat's banked score.
    pub fn scores(&self) -> &[u32] {
        self.0.game().scores()
    }

    /// The seats of those who have not left, as they sit round the table.
    pub fn seats(&self) -> Vec<usize> {
        self.0.game().seating()
    }

    /// Each number of players that the game has had, from the fewest up.
    pub fn sizes(&self) -> Vec<usize> {
        self.0.sizes()
    }

    /// The seat that is to move, until the game is over.
    pub fn mover(&self) -> Option<usize> {
        self.0.game().mover()
    }

    /// Once the game is over, the seats that won.
    pub fn winners(&self) -> Option<&[usize]> {
        self.0.game().winners()
    }

    /// The turn at hand, or `None` in a roll-off and once the game is over.
    pub fn turn(&self) -> Option<TurnSoFar<'_>> {
        Some(TurnSoFar::from(self.0.game().position()?).recalling(self.moves()))
    }

    /// In a roll-off: the seat of each player still in it, with the brains that they have rolled this time.
    pub fn roll_off(&self) -> Vec<(usize, Option<u32>)> {
        self.0.game().roll_off_tally()
    }

    /// In words: what an expansion's rules did to the last move.
    pub fn twists(&self) -> Vec<String> {
        match self.0.replay_in_full().last() {
            Some((before, Move::Roll(roll), _, after)) => twists(&before, roll, &after),
            _ => Vec::new(),
        }
    }

    /// The scores of that turn as a question, with no dice in it yet.
    pub fn tray(&self) -> Option<Tray> {
        let position = self.0.game().position()?;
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

    /// What a way of rolling would throw, if it is legal.
    pub fn throw(&self, action: Action) -> Option<Throw<'_>> {
        self.0.game().throw(action).ok()
    }

    /// In words, why the mover cannot roll, for when that is so.
    pub fn why_no_roll(&self) -> &'static str {
        let position = self.0.game().position();
        match position.filter(|position| position.rolls().is_some()) {
            Some(position) if position.rolls() == position.max_rolls() => {
                "This turn has had all its rolls, so it must stop."
            }
            _ => "Too few dice are left for another roll.",
        }
    }

    /// Whether this move could be made now.
    pub fn allows(&self, step: &Move) -> bool {
        self.0.game().clone().apply(step).is_ok()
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
        self.0.replay_in_full().map(|(before, step, event, after)| {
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
            record: &self.0,
            style: Style::default(),
        }
    }
}

/// The number of moves before the last change at the table, unless a person has decided anything since.
pub(super) fn change_to_undo(record: &Record, is_a_bot: impl Fn(usize) -> bool) -> Option<usize> {
    let by_people = record
        .replay()
        .enumerate()
        .filter_map(|(number, (game, step, _))| {
            let is_a_change = step.kind() == MoveKind::Change;
            let is_a_decision = game
                .position()
                .is_some_and(|position| !position.is_turn_start());
            let is_by_a_person = is_a_decision && game.mover().is_some_and(|seat| !is_a_bot(seat));
            (is_a_change || is_by_a_person).then_some((number, is_a_change))
        });
    by_people
        .last()
        .and_then(|(number, is_a_change)| is_a_change.then_some(number))
}
