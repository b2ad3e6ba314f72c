//! The number of brains at which to stop with some dice, over the scores.

use serde::Serialize;

use super::{Chart, Plot, ScoreGrid, Seating};
use crate::advisor::Advisor;
use crate::error::Error;
use crate::frontend::TableFinder;
use crate::game::{Position, PositionError};
use crate::turn::Action;
use crate::words::printable;

/// When to stop at one pair of scores, as the brains rise and the dice stay as they are.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StopAt {
    /// The fewest brains with which stopping is best, unless it never is.
    pub brains: Option<u32>,
    /// Where that is not the whole story: the brains at which to go on again, then to stop again, and so on.
    pub later_changes: Vec<u32>,
    /// Whether the advice is exact.
    pub is_exact: bool,
}

impl StopAt {
    /// For every pair of scores, with dice that are written as in a position: `brains=ggy shotguns=r`.
    ///
    /// # Errors
    /// If a die has no colour, or as for [`Chart::boundary`].
    pub fn grid(
        finder: &mut TableFinder,
        seating: &Seating,
        dice: &str,
    ) -> Result<ScoreGrid<Self>, Error> {
        Ok(seating
            .grid(finder, u32::MAX, |advisor, start| {
                Self::at(advisor, &start, dice)
            })?
            .0)
    }

    fn at(advisor: &Advisor, start: &Position, dice: &str) -> Result<Self, Error> {
        let question = advisor.question(&format!("{} {dice}", start.board()))?;
        let position = question
            .position()
            .filter(|position| !position.is_turn_start());
        let position = position.ok_or_else(|| PositionError::Syntax {
            text: crate::words::quote(dice.trim()),
            problem:
                "when to stop depends on the colours, so name every die of a turn that is under way"
                    .into(),
        })?;
        let mut changes = advisor.best_by_total(position)?;
        changes.dedup_by_key(|(_, action)| *action == Action::Stop);
        let mut totals = changes
            .iter()
            .skip_while(|(_, action)| *action != Action::Stop)
            .map(|&(total, _)| total);
        let is_exact = advisor.decide(position)?.accuracy.is_exact();
        Ok(Self {
            brains: totals.next(),
            later_changes: totals.collect(),
            is_exact,
        })
    }
}

impl Chart {
    /// The brains at which to stop with some dice, as [`StopAt::grid`] has them.
    ///
    /// # Errors
    /// As for that.
    pub fn stop_at(finder: &mut TableFinder, seating: &Seating, dice: &str) -> Result<Self, Error> {
        let (grid, who) = seating.grid(finder, super::grid::MOST_CELLS, |advisor, start| {
            StopAt::at(advisor, &start, dice)
        })?;
        let kind = if grid.cells.iter().flatten().all(|cell| cell.is_exact) {
            "Exactly"
        } else {
            "About (not exactly)"
        };
        let subtitles = vec![
            who,
            format!(
                "{kind} when to stop, if the dice lie as with {}.",
                printable(dice.trim())
            ),
            "A star: with some more brains it is best to go on again. A dash: never stop."
                .to_owned(),
        ];
        Ok(Self::new(
            "Brains to stop at",
            finder.rules(),
            subtitles,
            Plot::StopAt(grid),
        ))
    }
}
