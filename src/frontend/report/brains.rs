//! The answer to "should I roll?" with no game around it.

use std::fmt;

use serde::Serialize;

use crate::advisor::{Accuracy, Advisor, BrainsAdvice, ByAction};
use crate::error::Error;
use crate::frontend::wording::{self, bound, capitalized, percent, plural, verb};
use crate::game::Question;
use crate::turn::Action;

/// What `ask --goal brains` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BrainsAnswer {
    /// What each action is worth.
    #[serde(flatten)]
    pub advice: BrainsAdvice,
    #[serde(skip)]
    question: Question,
}

impl BrainsAnswer {
    /// Answers a question for the most brains.
    ///
    /// # Errors
    /// As for [`Advisor::most_brains`].
    pub fn new(advisor: &Advisor, question: &Question) -> Result<Self, Error> {
        Ok(Self {
            advice: advisor.most_brains(question)?,
            question: question.clone(),
        })
    }
}

impl fmt::Display for BrainsAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let advice = &self.advice;
        let position = self.question.first();
        writeln!(f, "{}.\n", capitalized(verb(advice.best)))?;
        let brains =
            ByAction([Action::Stop, Action::Roll, Action::Bus].map(|action| advice.brains(action)));
        for (action, brains) in brains.ranked(advice.best) {
            match advice.bust(action).map(percent) {
                Some(bust) => writeln!(
                    f,
                    "  {action:<4}  {brains:.4} brains on average, {bust} to bust on this roll"
                )?,
                None => writeln!(f, "  {action:<4}  {}", plural(position.brains(), "brain"))?,
            }
        }
        writeln!(f)?;
        match advice.stop_from {
            Some(total) => writeln!(f, "With these dice, stop from {}.", plural(total, "brain"))?,
            None if position.is_turn_start() || advice.accuracy == Accuracy::Blend => {}
            None => writeln!(f, "With these dice, go on however many brains you have.")?,
        }
        writeln!(
            f,
            "The goal is the most brains from this turn, whatever the scores: {}.",
            wording::turn(position)
        )?;
        writeln!(f, "Rules: {}", position.rules())?;
        f.write_str(&figures_accuracy(advice.accuracy))
    }
}

/// How far figures that are no chances can be trusted.
pub(super) fn figures_accuracy(accuracy: Accuracy) -> String {
    match accuracy {
        Accuracy::Exact { .. } => "These figures are exact.".into(),
        Accuracy::Approximate { bound: loose } => format!(
            "These figures are not exact: each may be out by up to {}.",
            bound(loose)
        ),
        _ => "These figures are not exact: they are averages over the colours that the dice could have.".into(),
    }
}
