//! What a [`Sitting`](super::Sitting) tells, as data and in words.

use serde::Serialize;

use crate::advisor::{Advice, Blend};
use crate::game::{Event, MoveKind, Position};
use crate::turn::Action;

/// A move that was made. It serializes as `coach` and `play` print it, with seats counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MoveEvent {
    pub(super) seat: usize,
    pub(super) kind: MoveKind,
    pub(super) action: Option<Action>,
    pub(super) roll: Option<String>,
    pub(super) scores: Vec<u32>,
    pub(super) winners: Option<Vec<usize>>,
    /// What it led to.
    #[serde(skip)]
    pub outcome: Event,
    /// All that in words.
    #[serde(skip)]
    pub words: String,
}

/// Advice for the mover. It serializes as `coach` and `play` print it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AdviceEvent {
    /// The decision at hand.
    pub position: Position,
    /// What to do.
    pub advice: Advice,
    /// That in words.
    #[serde(skip)]
    pub words: String,
}

/// Advice for dice that were asked about. It serializes as `coach` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AnswerEvent {
    /// The dice, as they were given.
    pub question: String,
    /// What to do.
    pub advice: Blend,
    /// That in words.
    #[serde(skip)]
    pub words: String,
}
