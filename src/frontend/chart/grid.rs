//! Charts with a cell for each pair of scores.

use serde::Serialize;

use super::{Chart, Plot};
use crate::advisor::{Accuracy, Advisor};
use crate::error::Error;
use crate::frontend::TableFinder;
use crate::frontend::words::exactness;
use crate::frontend::words::wording::{self, list};
use crate::game::scores::scoreboard::Scoreboard;
use crate::game::{Position, Setup};
use crate::turn::TurnModel;
use crate::words::printable;

/// The most scores along an axis. A larger target is sampled.
pub(super) const MOST_CELLS: u32 = 26;
/// The fewest scores along an axis that still show where the boundary runs.
const FEWEST_CELLS: u32 = 5;
/// The nodes that the sweeps of a quick chart may have between them. It is a few seconds of work, and leaves
/// `double-feature` every score.
const NODES_OF_A_QUICK_CHART: usize = 125_000_000;

/// Who plays in a chart over the scores: the mover, the next player, and any others.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Seating {
    turn: Option<usize>,
    first: Option<usize>,
    others: Vec<u32>,
}

/// Something for each pair of the mover's score and the next player's.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ScoreGrid<T> {
    /// The scores along both axes.
    pub scores: Vec<u32>,
    /// What the second axis is called.
    pub rival: &'static str,
    /// By the place in `scores` of the mover's score, and then of the next player's.
    pub cells: Vec<Vec<T>>,
}

impl Seating {
    /// From the mover's seat, counted from 1 and needed only where the rules tell the seats apart, and the fixed scores of
    /// the players after the next.
    pub fn new(turn: Option<usize>, others: Vec<u32>) -> Self {
        Self {
            turn,
            first: None,
            others,
        }
    }

    /// Says that the player in this seat, counted from 0, began the game.
    #[must_use]
    pub fn with_first(mut self, first: usize) -> Self {
        self.first = Some(first.saturating_add(1));
        self
    }

    /// Fills a grid from the start of each turn. Also returns a line that says who plays.
    pub(super) fn grid<T>(
        &self,
        finder: &mut TableFinder,
        most_cells: u32,
        mut cell: impl FnMut(&Advisor, Position) -> Result<T, Error>,
    ) -> Result<(ScoreGrid<T>, String), Error> {
        let target = finder.rules().target();
        let players = self.others.len() + 2;
        let turn = Scoreboard::turn_or_default(finder.rules(), self.turn)?;
        if self.others.iter().any(|&score| score >= target) {
            return Err(Error::NotOpenPlay);
        }
        let advisor = finder.ready_for(players)?;
        let mut cell_at = |own: u32, next: u32| {
            let mut setup = Setup {
                turn: Some(turn),
                ..Setup::new([&[own, next], &self.others[..]].concat())
            };
            setup = self.first.into_iter().fold(setup, Setup::with_first_number);
            setup.scores.rotate_right(turn.saturating_sub(1) % players);
            cell(advisor, advisor.position_from(&setup)?)
        };
        let scores: Vec<u32> = (0..target)
            .step_by(target.div_ceil(most_cells) as usize)
            .collect();
        let column = |&own: &u32| scores.iter().map(|&next| cell_at(own, next)).collect();
        let cells = scores.iter().map(column).collect::<Result<_, _>>()?;
        let (rival, others) = match players {
            2 => ("Opponent's score", String::new()),
            _ => (
                "Next player's score",
                format!("; the others have {}", list(&self.others)),
            ),
        };
        let began = self
            .first
            .map(|first| format!(" Seat {first} began."))
            .unwrap_or_default();
        Ok((
            ScoreGrid {
                scores,
                rival,
                cells,
            },
            format!("Seat {turn} of {players} to move{others}.{began}"),
        ))
    }
}

impl Chart {
    /// Where to roll and where to stop with some dice, written as in a position: `brains=ggy shotguns=r`.
    ///
    /// # Errors
    /// If the dice or the seating are impossible, or as for [`TableFinder::ready_for`].
    pub fn boundary(
        finder: &mut TableFinder,
        seating: &Seating,
        dice: &str,
    ) -> Result<Self, Error> {
        Self::boundary_over(finder, seating, MOST_CELLS, dice, dice.trim())
    }

    /// As [`Chart::boundary`], for somebody who is waiting at a screen. Each cell takes a sweep, so under rules as large
    /// as `horde` only some of the scores are shown. The subtitle has these `words` for the dice.
    ///
    /// # Errors
    /// As for [`Chart::boundary`].
    pub fn quick_boundary(
        finder: &mut TableFinder,
        seating: &Seating,
        dice: &str,
        words: &str,
    ) -> Result<Self, Error> {
        let nodes = TurnModel::shared(finder.rules())?.nodes;
        let affordable = (NODES_OF_A_QUICK_CHART / nodes).isqrt() as u32;
        let most_cells = affordable.clamp(FEWEST_CELLS, MOST_CELLS);
        Self::boundary_over(finder, seating, most_cells, dice, words)
    }

    fn boundary_over(
        finder: &mut TableFinder,
        seating: &Seating,
        most_cells: u32,
        dice: &str,
        words: &str,
    ) -> Result<Self, Error> {
        let mut accuracy = Accuracy::Exact { bound: 0.0 };
        let (grid, who) = seating.grid(finder, most_cells, |advisor, start| {
            let text = format!("{} {dice}", start.board());
            let advice = advisor.blend(&advisor.question(&text)?)?.advice;
            accuracy = accuracy.with(advice.accuracy());
            Ok(advice.best())
        })?;
        let kind = match accuracy {
            Accuracy::Blend => "The best action on average over the colours".to_owned(),
            _ => format!("The {} best action", exactness::adjective(accuracy)),
        };
        let subtitles = vec![who, format!("{kind} with {}.", printable(words))];
        Ok(Self::new(
            "Roll or stop",
            finder.rules(),
            subtitles,
            Plot::Boundary(grid),
        ))
    }

    /// The mover's chance of winning at the start of a turn.
    ///
    /// # Errors
    /// If the seating is impossible, or as for [`TableFinder::ready_for`].
    pub fn heatmap(finder: &mut TableFinder, seating: &Seating) -> Result<Self, Error> {
        let mut accuracy = Accuracy::Exact { bound: 0.0 };
        let (grid, who) = seating.grid(finder, MOST_CELLS, |advisor, start| {
            let (chances, of_the_cell) = advisor.start_chances(&start)?;
            accuracy = accuracy.with(of_the_cell);
            Ok(chances[start.mover()])
        })?;
        let kind = exactness::adjective(accuracy);
        let what = format!("Your {kind} chance of winning in per cent, before your first roll.");
        let subtitles = vec![who, what, wording::rules(finder.rules())];
        Ok(Self::new(
            "Chance of winning",
            finder.rules(),
            subtitles,
            Plot::Heatmap(grid),
        ))
    }
}
