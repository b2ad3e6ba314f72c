//! A record of a game in progress, whose dice may come from a seed.

use std::collections::BTreeSet;

use crate::game::{Move, MoveKind, PlayError, Position, SeededDice};
use crate::record::{Player, Record, RecordError, ReviewedMove};
use crate::turn::Action;

impl Record {
    /// A game that goes on from the scores of a position, at the start of its turn. Its dice are left out.
    ///
    /// # Errors
    /// Unless there is a player for each score, or as for [`Record::new`].
    pub fn starting_at(position: &Position, players: Vec<Player>) -> Result<Self, RecordError> {
        position.check_players(players.len())?;
        let start = position.turn_at(position.board().clone());
        Self::with_lines(start.into(), players, &[])
    }

    /// Notes the seed that the dice came from, so that the game can go on with the same ones.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// The seat that began the game, from 0.
    pub fn first(&self) -> usize {
        self.start().first()
    }

    /// The seed of the dice, if they were not real ones.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The dice of the next move, if there is a seed. Each move has its own, so a game that is resumed goes on as
    /// it would have.
    pub(crate) fn next_dice(&self) -> Result<SeededDice, PlayError> {
        let seed = self.seed.ok_or(PlayError::OutOfRolls)?;
        Ok(SeededDice::new(
            seed.rotate_left(32) ^ self.moves().len() as u64,
        ))
    }

    /// The move that an action becomes with the seed's dice.
    ///
    /// # Errors
    /// If a way of rolling is not legal, or there is no seed.
    pub fn prepare(&self, action: Action) -> Result<Move, PlayError> {
        if action == Action::Stop {
            return Ok(Move::Stop);
        }
        // An illegal roll is refused as that, with or without a seed.
        self.game().throw(action)?;
        self.game().prepare(action, &mut self.next_dice()?)
    }

    /// Names a bot's strategy in other words.
    pub(crate) fn rename_strategy(&mut self, seat: usize, strategy: String) {
        self.players[seat].strategy = Some(strategy);
    }

    /// Each number of players that the game has had, from the fewest up.
    pub fn sizes(&self) -> Vec<usize> {
        let earlier = self.replay().map(|(game, ..)| game.players_present());
        BTreeSet::from_iter(earlier.chain([self.game().players_present()]))
            .into_iter()
            .collect()
    }
}

impl ReviewedMove {
    /// A decision that gives up at least this much is a blunder.
    pub const BLUNDER: f64 = 0.02;

    /// Whether it is one.
    pub fn is_blunder(&self) -> bool {
        self.cost >= Self::BLUNDER
    }

    /// Its position, if the mover had a choice there.
    pub(crate) fn choice(&self) -> Option<&Position> {
        let position = self.position.as_ref()?;
        (self.kind == MoveKind::Decision && position.actions().count() > 1).then_some(position)
    }
}
