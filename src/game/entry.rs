//! What a person types during a game, in a record or at a prompt.

use serde::{Deserialize, Serialize};

use super::{Move, PlayError, Roll};
use crate::rules::Rules;
use crate::turn::Action;
use crate::words::{UnknownWord, keywords};

keywords! {
    /// What a player can ask for at a prompt, other than to move.
    Request, "word" {
        /// To take the last move back.
        Undo = "undo" | "u",
        /// The advice.
        Hint = "hint",
        /// The advice, explained.
        Why = "why" | "w",
        /// The scores.
        Scores = "scores" | "score",
        /// What can be typed.
        Help = "help" | "?",
        /// To leave the game.
        Quit = "quit" | "q",
    }
}

/// A line typed at a game's prompt.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Entry {
    /// An action, such as `stop` or `bank`.
    Action(Action),
    /// How real dice landed.
    Roll(Roll),
    /// Anything else that a player can ask for.
    Request(Request),
}

impl Entry {
    /// Reads a line of a game whose dice are rolled for the players: an action or one of the `requests`.
    ///
    /// # Errors
    /// If it is neither.
    pub fn parse_word(text: &str, requests: &[Request]) -> Result<Self, UnknownWord> {
        let request = text.parse().ok().filter(|request| requests.contains(request)).map(Self::Request);
        let entry = text.parse().ok().map(Self::Action).or(request);
        entry.ok_or_else(|| UnknownWord::new("word", text, words(requests)))
    }

    /// Reads a line of a game with real dice: an action, any request, or a roll as for [`Roll::parse`].
    ///
    /// # Errors
    /// If it is none of those.
    pub fn parse(rules: &Rules, text: &str) -> Result<Self, PlayError> {
        let roll = |_| Ok(Self::Roll(Roll::parse_among(rules, text, &words(Request::ALL))?));
        Self::parse_word(text, Request::ALL).or_else(roll)
    }
}

fn words(requests: &[Request]) -> Vec<&'static str> {
    let actions = [Action::Stop, Action::Roll].map(Action::name);
    actions.into_iter().chain(requests.iter().map(|request| request.name())).collect()
}

impl Move {
    /// Reads `stop` or another word for it, or a roll as for [`Roll::parse`].
    ///
    /// # Errors
    /// If it is neither.
    pub fn parse(rules: &Rules, text: &str) -> Result<Self, PlayError> {
        // Most moves are rolls, and no word for stopping reads as one.
        match Roll::parse_among(rules, text, &[Action::Stop.name()]) {
            Err(_) if text.parse() == Ok(Action::Stop) => Ok(Self::Stop),
            roll => Ok(Self::Roll(roll?)),
        }
    }
}
