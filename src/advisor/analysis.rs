//! Working a turn out when it is first asked about: what each total is worth, and then a sweep.

use std::ops::Range;
use std::sync::Arc;

use super::key::Key;
use super::{Accuracy, Advice, AdviceError, Advisor, Method};
use crate::game::{OpenTurn, Position, Round, Turn};
use crate::solver::{ActionValues, Chances, Decisions, Engine, Halt, Stakes, TurnValues, TurnsAhead, Worth};
use crate::turn::{Action, Unplayable};

/// The estimated seconds of one core that a last round of three or more players may take.
const ROUND_SECONDS: f64 = 40.0;

/// What every action is worth, for a few totals of one turn.
pub(crate) struct Analysis {
    pub(super) stakes: Stakes,
    pub(super) values: ActionValues,
    pub(super) accuracy: Accuracy,
}

impl Analysis {
    /// By action.
    #[inline(always)]
    pub(crate) fn worths(&self, position: &Position) -> [Option<Worth>; 3] {
        self.values.worths(position.graph(), position.state_number(), position.brains() as usize)
    }

    #[inline(always)]
    pub(super) fn worth(&self, position: &Position, action: Action) -> Option<Worth> {
        self.values.worth(position.graph(), position.state_number(), position.brains() as usize, action)
    }

    #[inline(always)]
    pub(super) fn advice(&self, position: &Position, best: Action, chances: Chances) -> Advice {
        let busts = [None, position.bust_chance(Action::Roll), position.bust_chance(Action::Bus)];
        Advice { best, worths: self.worths(position), busts, chances, accuracy: self.accuracy }
    }
}

/// The best actions of a whole turn without what they are worth, which is far quicker to find and smaller
/// to keep. An estimate has none, since its stakes depend on the totals that are asked about.
pub(crate) struct DecidedTurn(Option<(Decisions, Accuracy)>);

impl DecidedTurn {
    #[inline]
    pub(crate) fn action(&self, position: &Position) -> Option<(Action, Accuracy)> {
        let (decisions, accuracy) = self.0.as_ref()?;
        let (state, total) = (position.state_number(), position.brains() as usize);
        Some((decisions.action(position.graph(), total, state)?, *accuracy))
    }
}

impl Advisor {
    /// The analysis that holds the position.
    #[inline]
    pub(crate) fn analysis(&self, position: &Position, method: Method) -> Result<Arc<Analysis>, AdviceError> {
        let engine = self.engine_for(position)?;
        let first = position.brains() as usize / engine.totals_at_once * engine.totals_at_once;
        self.0.shared.swept_turns.get_or(&Key::new(position, method, Some(first)), || {
            let totals = first..first + engine.totals_at_once;
            let (stakes, accuracy) = self.stakes(position, method, totals.clone())?;
            let values = ActionValues::new(
                &engine.sweeper,
                stakes.worths(),
                stakes.roll_limit,
                totals,
                &mut self.effort(),
            )?;
            let bytes = 512 + values.bytes() + stakes.bytes();
            Ok((Analysis { stakes, values, accuracy }, bytes))
        })
    }

    pub(crate) fn decided_turn(
        &self,
        position: &Position,
        method: Method,
    ) -> Result<Arc<DecidedTurn>, AdviceError> {
        let engine = self.engine_for(position)?;
        self.0.shared.swept_turns.get_or(&Key::new(position, method, None), || {
            let (stakes, accuracy) = self.stakes(position, method, 0..1)?;
            if accuracy == Accuracy::Estimate {
                return Ok((DecidedTurn(None), 256));
            }
            let decisions = engine.sweeper.decide(stakes.to_decide(engine.graph()), &mut self.effort())?;
            let bytes = 256 + decisions.bytes();
            Ok((DecidedTurn(Some((decisions, accuracy))), bytes))
        })
    }

    /// Every player's chance after each total that the mover might bank, good for questions about `totals`.
    pub(crate) fn stakes(
        &self,
        position: &Position,
        method: Method,
        totals: Range<usize>,
    ) -> Result<(Stakes, Accuracy), AdviceError> {
        let (engine, players) = (self.engine_for(position)?, position.scores().len());
        self.informed_engine(players)?;
        if method == Method::MostBrains {
            return Ok((
                engine.brain_stakes(totals.end).within(position.roll_limit()),
                Accuracy::Exact { bound: 0.0 },
            ));
        }
        position.board().check_lead(self.rules())?;
        let turn = position.board().turn(self.rules());
        let solved = match (&turn, method) {
            (_, Method::Estimate) => None,
            (Turn::Open(turn), Method::Ahead) => {
                let stakes = |ahead: Arc<TurnsAhead>| {
                    self.open_stakes(ahead.values(), ahead.error_bound(), turn, totals.clone())
                };
                self.turns_ahead(turn)?.map(stakes).transpose()?
            }
            (Turn::Open(turn), _) => {
                let table = self.table_or_error(players)?;
                Some(self.open_stakes(&table.0.values, table.error_bound(), turn, totals.clone())?)
            }
            (Turn::Last(round), _) => self.stakes_of_a_last_round(round, players, totals.clone())?,
        };
        let estimated =
            || Ok((engine.estimated_stakes(&turn, totals.end, &mut self.effort())?, Accuracy::Estimate));
        solved.map_or_else(estimated, Ok)
    }

    /// The engine, knowing what a table's solve found out. The table for two players helps any game.
    pub(crate) fn informed_engine(&self, players: usize) -> Result<&Engine, Unplayable> {
        let engine = self.engine()?;
        let table = self.table(players).or_else(|| self.table(2));
        if let Some(table) = table.filter(|table| table.proven_bound().is_some()) {
            engine.learn(table.0.rounds.clone(), table.0.reach.clone());
        }
        Ok(engine)
    }

    /// `values` are within `bound`.
    fn open_stakes(
        &self,
        values: &dyn TurnValues,
        bound: f64,
        turn: &OpenTurn,
        totals: Range<usize>,
    ) -> Result<(Stakes, Accuracy), AdviceError> {
        let engine = self.engine()?;
        let stakes = engine.open_stakes(values, turn, totals.clone(), &mut self.effort())?;
        let bound = engine.answer_bound(&stakes, totals.end, bound);
        Ok((stakes, Accuracy::solved(bound, turn.scores.len())))
    }

    /// `None` if the round is too large to solve.
    fn stakes_of_a_last_round(
        &self,
        round: &Round,
        players: usize,
        totals: Range<usize>,
    ) -> Result<Option<(Stakes, Accuracy)>, AdviceError> {
        let (engine, is_a_duel) = (self.engine()?, round.players() == 2);
        let mut effort = if is_a_duel { self.effort() } else { self.effort().within(ROUND_SECONDS) };
        let stakes = match engine.last_stakes(round, totals.clone(), &mut effort) {
            Err(Halt::TooLong) => return Ok(None),
            stakes => stakes?,
        };
        let accuracy = match Accuracy::solved(engine.answer_bound(&stakes, totals.end, 0.0), players) {
            // A tiebreak between very many is taken to be even, which is no more than a guess.
            Accuracy::Approximate { .. } if !is_a_duel => Accuracy::Estimate,
            accuracy => accuracy,
        };
        Ok(Some((stakes, accuracy)))
    }
}
