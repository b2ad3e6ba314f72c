//! Positions to practise.

use serde::{Deserialize, Serialize};
use tsify::Tsify;
use zombie_dice::frontend::practice::{Attempt, Puzzle, ROUND};
use zombie_dice::frontend::{TableFinder, wording};

use crate::Result;
use crate::answer::AnswerView;
use crate::game::{TurnView, actions_of};

/// Which position is wanted.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Wanted {
    /// The one after these in a round. Positions are in their text form.
    Next {
        theme: String,
        seed: u32,
        earlier: Vec<String>,
    },
    At(String),
}

impl Wanted {
    pub fn puzzle(&self, finder: &mut TableFinder) -> Result<Puzzle> {
        let reader = finder.advisor().clone();
        Ok(match self {
            Self::At(text) => Puzzle::at(finder, reader.position(text)?)?,
            Self::Next {
                theme,
                seed,
                earlier,
            } => {
                let earlier = earlier.iter().map(|text| Ok(reader.position(text)?));
                Puzzle::next(
                    finder,
                    theme.parse()?,
                    (*seed).into(),
                    &earlier.collect::<Result<Vec<_>>>()?,
                )?
            }
        })
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PuzzleView {
    /// In its text form, by which it is stored.
    position: String,
    /// Every player's, in words.
    scores: String,
    /// What the scores mean for this turn.
    standing: String,
    turn: TurnView,
    all_actions: Vec<(String, String)>,
    /// The actions that count as right.
    right: Vec<String>,
    answer: AnswerView,
    reason: String,
    /// How many positions make a round.
    round: usize,
}

impl From<Puzzle> for PuzzleView {
    fn from(puzzle: Puzzle) -> Self {
        let position = &puzzle.answer.position;
        let right = position.actions().filter(|&action| puzzle.accepts(action));
        Self {
            position: position.to_string(),
            standing: wording::stage_of_the_game(position),
            scores: puzzle.scores_in_words(),
            turn: TurnView::new(position.rules(), position.into(), None),
            all_actions: actions_of(position.rules()),
            right: right.map(|action| action.to_string()).collect(),
            round: ROUND,
            reason: puzzle.reason,
            answer: puzzle.answer.into(),
        }
    }
}

/// A player's decisions, and the day on which their mistakes are wanted.
#[derive(Deserialize, Tsify)]
pub struct History {
    #[tsify(type = "{ key: string; isRight: boolean; day: number }[]")]
    pub attempts: Vec<Attempt>,
    pub today: f64,
}
