//! One simulated game, a turn at a time.

use super::{GameResult, Simulation, TurnResult};
use crate::game::{Game, SeededDice};
use crate::strategy::StrategyError;

/// All but the [`Game`] itself, whose memory can then serve one game after another.
pub(super) struct Playing<'a> {
    simulation: &'a Simulation<'a>,
    number: u64,
    /// The player in the first seat.
    first: usize,
    dice: SeededDice,
    each_turn: Vec<TurnResult>,
}

impl<'a> Playing<'a> {
    pub(super) fn new(simulation: &'a Simulation<'a>, number: u64, seed: u64) -> Self {
        let rotation = (number % simulation.players.len() as u64) as usize;
        let first = if simulation.start.is_some() {
            0
        } else {
            rotation
        };
        Self {
            simulation,
            number,
            first,
            dice: SeededDice::new(seed),
            each_turn: Vec::new(),
        }
    }

    /// The seat to move, unless the game is over or is left unfinished.
    #[inline]
    pub(super) fn mover(&self, game: &Game) -> Option<usize> {
        game.mover()
            .filter(|_| game.turns() < self.simulation.max_turns)
    }

    /// Returns whether there was a turn to play.
    #[inline]
    pub(super) fn play_turn(&mut self, game: &mut Game) -> Result<bool, StrategyError> {
        let Some(seat) = self.mover(game) else {
            return Ok(false);
        };
        let player = self.player_at(seat);
        let turn = TurnResult::play(
            game,
            self.simulation.players[player].get(),
            u32::MAX,
            &mut self.dice,
        )?;
        if self.simulation.keeps_turns {
            self.each_turn.push(TurnResult {
                game: self.number,
                player,
                ..turn
            });
        }
        Ok(true)
    }

    pub(super) fn result(self, game: &Game) -> GameResult {
        let mut scores = game.scores().to_vec();
        scores.rotate_right(self.first);
        let winners = game
            .winners()
            .unwrap_or_default()
            .iter()
            .map(|&seat| self.player_at(seat))
            .collect();
        GameResult {
            game: self.number,
            first: self.first,
            turns: game.turns(),
            scores,
            winners,
            each_turn: self.each_turn,
        }
    }

    #[inline]
    fn player_at(&self, seat: usize) -> usize {
        let count = self.simulation.players.len();
        if seat + self.first < count {
            seat + self.first
        } else {
            seat + self.first - count
        }
    }
}
