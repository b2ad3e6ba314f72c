//! Changes at the table as text, which names the players: `score Bob 7`, `join Cy with 3 after Bob`, `leave Bob`.

use super::Record;
use crate::game::{Change, PlayError, PositionError};
use crate::words::{UnknownWord, fold, straighten};

const SCORE: &str = "a score is corrected as in `score Ann 7`";
const JOIN: &str = "a player joins as in `join Cy`, or `join Cy with 3 after Ann`";
const LEAVE: &str = "a player leaves as in `leave Ann`";
pub(super) const VERBS: [&str; 3] = ["score", "join", "leave"];

impl Record {
    /// Reads a change at the table, or is `None` if the text does not start as one.
    ///
    /// Unless the text says otherwise, a new player starts with nothing and plays last in each round, and one who
    /// comes back has the seat and the score that they left with.
    ///
    /// ```
    /// use zombie_dice::game::Move;
    /// use zombie_dice::record::Record;
    ///
    /// let mut record = Record::parse("zombie-dice record 4\nplayers: Ann, Bob\nbank 3\n")?;
    /// record.push(Move::Change(record.parse_change("score Ann 4").unwrap()?))?;
    /// assert_eq!(record.game().scores(), [4, 0]);
    /// # Ok::<(), zombie_dice::Error>(())
    /// ```
    pub fn parse_change(&self, text: &str) -> Option<Result<Change, PlayError>> {
        self.parse_change_with(text, None)
    }

    /// The same where whoever joins plays after `neighbour`, if one is given and the text names none.
    pub(super) fn parse_change_with(
        &self,
        text: &str,
        neighbour: Option<usize>,
    ) -> Option<Result<Change, PlayError>> {
        let (verb, rest) = text
            .trim()
            .split_once(char::is_whitespace)
            .unwrap_or((text.trim(), ""));
        let (change, usage) = match fold(verb).as_str() {
            "score" | "correct" if !rest.is_empty() => (self.read_score(rest.trim()), SCORE),
            "join" => (self.read_join(rest.trim(), neighbour), JOIN),
            "leave" => (self.read_leave(rest.trim()), LEAVE),
            _ => return None,
        };
        let misread = || Err(PositionError::syntax(text, usage));
        Some(change.unwrap_or_else(misread).map_err(PlayError::from))
    }

    /// The change by which someone of this name joins: as a new player, or again in their own seat.
    pub fn joining(&self, name: &str, score: Option<u32>, after: Option<usize>) -> Change {
        let seat = self.seat_named(name).unwrap_or(self.players.len());
        let score = score.or(self.game.scores().get(seat).copied()).unwrap_or(0);
        let after = after.unwrap_or_else(|| self.game.usual_neighbour(seat));
        Change::Join {
            seat,
            name: name.trim().to_owned(),
            score,
            after,
        }
    }

    /// The seat of the player with this name, in any case.
    pub fn seat_named(&self, name: &str) -> Option<usize> {
        let name = name.trim();
        let plain = fold(&straighten(name));
        let exact = self.players.iter().position(|player| player.name == name);
        exact.or_else(|| {
            self.players
                .iter()
                .position(|player| fold(&straighten(&player.name)) == plain)
        })
    }

    fn known_seat(&self, name: &str) -> Result<usize, PositionError> {
        Ok(self
            .seat_named(name)
            .ok_or_else(|| UnknownWord::new("player", name.trim(), &self.players))?)
    }

    fn read_score(&self, text: &str) -> Option<Result<Change, PositionError>> {
        let is_a_gap = |letter: char| letter.is_whitespace() || letter == '=' || letter == ':';
        let (name, score) = text.rsplit_once(is_a_gap)?;
        let score = score.parse().ok()?;
        let unmarked = name.trim_end_matches(is_a_gap);
        let seat = self
            .known_seat(name)
            .or_else(|_| self.known_seat(before_word(unmarked, "to").unwrap_or(unmarked)));
        Some(seat.map(|seat| Change::Score { seat, score }))
    }

    fn read_leave(&self, name: &str) -> Option<Result<Change, PositionError>> {
        (!name.is_empty()).then(|| self.known_seat(name).map(|seat| Change::Leave { seat }))
    }

    fn read_join(
        &self,
        text: &str,
        neighbour: Option<usize>,
    ) -> Option<Result<Change, PositionError>> {
        // A name can hold the word too.
        let lower = text.to_ascii_lowercase();
        let splits = lower
            .match_indices("after")
            .map(|(at, word)| (&text[..at], &text[at + word.len()..]));
        let splits = splits.filter(|(joiner, other)| {
            joiner.ends_with(char::is_whitespace) && other.starts_with(char::is_whitespace)
        });
        let likeliest = splits.max_by_key(|&(joiner, other)| {
            (
                self.seat_named(other).is_some(),
                with_score(joiner).is_some(),
            )
        });
        let (joiner, after) =
            match likeliest.map(|(joiner, other)| (joiner, self.known_seat(other))) {
                Some((_, Err(unknown))) => return Some(Err(unknown)),
                Some((joiner, after)) => (joiner, after.ok()),
                None => (text, neighbour),
            };
        // `Team 3` is a name beside `Team 2`, and otherwise a name and a score.
        let stems = self
            .players
            .iter()
            .filter_map(|player| numbered(&player.name));
        let stems: Vec<String> = stems.map(|(stem, _)| fold(stem)).collect();
        let scored = with_score(joiner)
            .or_else(|| numbered(joiner).filter(|(stem, _)| !stems.contains(&fold(stem))));
        let (name, score) = scored.map_or((joiner, None), |(name, score)| (name, Some(score)));
        (!name.is_empty()).then(|| Ok(self.joining(name, score, after)))
    }

    /// The text that [`Record::parse_change`] reads back.
    pub(super) fn change_text(&self, change: &Change) -> String {
        let name = |seat: usize| &self.players[seat].name;
        match *change {
            Change::Score { seat, score } => format!("score {} {score}", name(seat)),
            Change::Join {
                seat, score, after, ..
            } => {
                format!("join {} with {score} after {}", name(seat), name(after))
            }
            Change::Leave { seat } => format!("leave {}", name(seat)),
        }
    }
}

/// What comes before a last word that is a number, and that number.
fn numbered(text: &str) -> Option<(&str, u32)> {
    let (before, number) = text.trim_end().rsplit_once(char::is_whitespace)?;
    Some((before.trim_end(), number.parse().ok()?))
}

fn with_score(text: &str) -> Option<(&str, u32)> {
    let (before, score) = numbered(text)?;
    Some((before_word(before, "with")?, score))
}

/// What comes before the last word, if that is this one.
fn before_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (before, last) = text.rsplit_once(char::is_whitespace)?;
    last.eq_ignore_ascii_case(word).then_some(before)
}
