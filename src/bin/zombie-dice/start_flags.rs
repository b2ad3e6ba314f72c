//! The flags that say where a new game starts.

use anyhow::Result;
use zombie_dice::game::PositionError;
use zombie_dice::{Position, Rules, Setup};

use crate::options::{first_index, wrong_call};

#[derive(clap::Args)]
#[group(id = "start")]
pub struct StartFlags {
    /// The scores to start from, in the order of the players [default: none]
    #[arg(long, value_name = "5,7", allow_hyphen_values = true)]
    scores: Option<String>,
    /// Whose turn it is, by their number in the list of players [default: whoever begins]
    #[arg(long, value_name = "N", value_parser = first_index)]
    turn: Option<usize>,
    /// Who begins the game or, with --scores, began it, by their number in the list of players [default: 1]
    #[arg(long, value_name = "N", value_parser = first_index)]
    first: Option<usize>,
}

impl StartFlags {
    pub fn are_given(&self) -> bool {
        self.scores.is_some() || self.turn.is_some() || self.first.is_some()
    }

    pub fn scores(&self) -> Result<Option<Vec<u32>>> {
        self.scores.as_deref().map(Setup::parse_scores).transpose().map_err(wrong_call)
    }

    /// The first turn to play, with so many players unless the scores are of another number.
    pub fn position(&self, rules: &Rules, players: usize) -> Result<Position, PositionError> {
        let scores = self.scores.as_deref().map_or(Ok(vec![0; players]), Setup::parse_scores)?;
        let first = self.first.unwrap_or(0);
        Position::new(rules, &Setup::new(scores).with_first(first).with_mover(self.turn.unwrap_or(first)))
    }
}
