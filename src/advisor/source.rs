//! Where an answer comes from: step 1 of "Answering a question" in `docs/method.md`.

use std::ops::Range;

use super::{Accuracy, AdviceError, Advisor};
use crate::game::{OpenTurn, Phase, Position, Round, Turn};
use crate::solver::{Asked, Engine, Halt, Source, Stakes, TurnValues};
use crate::turn::Unplayable;

/// The products that a last round of three or more players may take, counted as if no row were skipped. The longest
/// round under `common`, with 99 players, takes three quarters of it, and a few seconds.
const LARGEST_ROUND: f64 = 2.3e10;
/// With more replies than this to come, a last round takes too long for a bot.
const MOST_QUICK_REPLIES: usize = 3;

/// When a question would rather have an estimate.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Estimates {
    Never,
    /// In place of an error, unless there are two players, whose game can always be solved.
    ForMany,
    InPlaceOfAnError,
    /// That, and in place of a wait for a long last round.
    ToSaveTime,
}

impl Advisor {
    /// The one choice of where the stakes of a position come from. The first that applies is taken.
    #[inline]
    pub(crate) fn source(
        &self,
        position: &Position,
        estimates: Estimates,
    ) -> Result<Source, AdviceError> {
        self.engine_for(position)?;
        let players = position.scores().len();
        let may_estimate = match estimates {
            Estimates::Never => false,
            Estimates::ForMany => players > 2,
            Estimates::InPlaceOfAnError | Estimates::ToSaveTime => true,
        };

        // 1. Once someone has the target, the rest of the round is solved, unless that is too long a wait.
        if position.phase() != Phase::Open {
            let is_too_long = if self.0.estimates_last_rounds && players > 2 {
                may_estimate && position.replies() > 0
            } else {
                estimates == Estimates::ToSaveTime && position.replies() > MOST_QUICK_REPLIES
            };
            return Ok(if is_too_long {
                Source::Estimate
            } else {
                Source::LastRound
            });
        }

        // 2. A table, whether it is built in or was given.
        if self.table(players).is_some() {
            return Ok(Source::Table);
        }

        // 3. Near the end of the game, the few turns that are left are solved.
        if self.can_see_ahead(position) {
            return Ok(Source::TurnsAhead);
        }

        // 4. The estimate.
        if may_estimate {
            Ok(Source::Estimate)
        } else {
            Err(self.no_table(players))
        }
    }

    /// Every player's chance after each total that the mover might bank, good for questions about `totals`.
    pub(crate) fn stakes(
        &self,
        position: &Position,
        source: Source,
        totals: Range<usize>,
    ) -> Result<(Stakes, Accuracy), AdviceError> {
        self.stakes_for(position, source, &Asked::whole_turn(totals))
    }

    pub(super) fn stakes_for(
        &self,
        position: &Position,
        source: Source,
        asked: &Asked,
    ) -> Result<(Stakes, Accuracy), AdviceError> {
        let totals = &asked.totals;
        let players = position.scores().len();
        let engine = self.informed_engine(players)?;
        if source == Source::MostBrains {
            let stakes = engine
                .brain_stakes(totals.end)
                .within(position.roll_limit());
            return Ok((stakes, Accuracy::Exact { bound: 0.0 }));
        }
        position.board().check_lead(self.rules())?;

        let turn = position.board().turn(self.rules());
        match (source, &turn) {
            (Source::LastRound, Turn::Last(round)) => {
                if let Some(solved) = self.stakes_of_a_last_round(round, players, asked)? {
                    return Ok(solved);
                }
            }
            (Source::Table, Turn::Open(turn)) => {
                let table = self.table_or_error(players)?;
                return self.open_stakes(&table.0.values, table.error_bound(), turn, asked);
            }
            #[cfg(feature = "frontend")]
            (Source::FewestTurns, Turn::Open(turn)) => {
                let limit = position.roll_limit();
                let alone =
                    engine.turns_alone(turn.need(self.rules()), limit, &mut self.effort())?;
                let stakes = alone.stakes(engine, turn.need(self.rules()), totals.end);
                return Ok((stakes.within(limit), Accuracy::Exact { bound: 0.0 }));
            }
            (Source::TurnsAhead, Turn::Open(turn)) => {
                if let Some(ahead) = self.turns_ahead(turn)? {
                    return self.open_stakes(ahead.values(), ahead.error_bound(), turn, asked);
                }
            }
            _ => {}
        }
        // A solve that turned out too large falls back on this too.
        let stakes = engine.estimated_stakes(&turn, totals.end, &mut self.effort())?;
        Ok((stakes, Accuracy::Estimate))
    }

    /// The same where no estimate will do.
    pub(crate) fn solved_stakes(
        &self,
        position: &Position,
        totals: Range<usize>,
    ) -> Result<Stakes, AdviceError> {
        let source = self.source(position, Estimates::Never)?;
        let (stakes, accuracy) = self.stakes(position, source, totals)?;
        accuracy.refuse_estimate()?;
        Ok(stakes)
    }

    /// The engine, knowing what a table's solve found out. The table for two players helps any game.
    pub(crate) fn informed_engine(&self, players: usize) -> Result<&Engine, Unplayable> {
        let engine = self.engine()?;
        let table = self.table(players).or_else(|| self.table(2));
        if let Some(table) = table.filter(|table| table.proven_bound().is_some()) {
            engine.learn(&table.0.rounds, &table.0.reach);
        }
        Ok(engine)
    }

    /// `values` are within `bound`.
    fn open_stakes(
        &self,
        values: &dyn TurnValues,
        bound: f64,
        turn: &OpenTurn,
        asked: &Asked,
    ) -> Result<(Stakes, Accuracy), AdviceError> {
        let engine = self.engine()?;
        let stakes = engine.open_stakes(values, turn, asked, &mut self.effort())?;
        let bound = engine.answer_bound(&stakes, asked.totals.end, bound);
        Ok((stakes, Accuracy::solved(bound, turn.scores.len())))
    }

    /// `None` if the round is too large to solve.
    fn stakes_of_a_last_round(
        &self,
        round: &Round,
        players: usize,
        asked: &Asked,
    ) -> Result<Option<(Stakes, Accuracy)>, AdviceError> {
        let engine = self.engine()?;
        let is_a_duel = round.players() == 2;
        let mut effort = self.effort();
        if !is_a_duel {
            effort = effort.within(LARGEST_ROUND);
        }
        let stakes = match engine.last_stakes(round, asked, &mut effort) {
            Err(Halt::TooLong) => return Ok(None),
            stakes => stakes?,
        };

        let bound = engine.answer_bound(&stakes, asked.totals.end, 0.0);
        let accuracy = match Accuracy::solved(bound, players) {
            // A tiebreak between very many is taken to be even, which is no more than a guess.
            Accuracy::Approximate { .. } if !is_a_duel => Accuracy::Estimate,
            accuracy => accuracy,
        };
        Ok(Some((stakes, accuracy)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;

    #[test]
    fn a_last_round_that_would_take_a_minute_is_estimated() {
        let advisor = Advisor::new(Rules::from_toml("expansions = 'horde'").unwrap());
        let stakes = advisor.solved_stakes(&advisor.position("14,7,9,5 turn=2").unwrap(), 0..1);
        assert_eq!(stakes.err(), Some(AdviceError::RoundTooLarge));
    }

    #[test]
    fn solved_stakes_are_refused_where_a_last_round_can_only_be_estimated() {
        let advisor = Advisor::new(Rules::from_toml("max_rolls = 1\ntie = 'extra-round'").unwrap());
        let crowded_tie = format!("{}12 turn=15", "13,".repeat(14));
        let stakes = advisor.solved_stakes(&advisor.position(&crowded_tie).unwrap(), 0..1);
        assert_eq!(stakes.err(), Some(AdviceError::RoundTooLarge));
    }
}
