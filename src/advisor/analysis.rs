//! Sweeping a turn when it is first asked about, and answering from what that leaves.

use std::ops::Range;
use std::sync::Arc;

use super::{Accuracy, Advice, AdviceError, Advisor};
use crate::game::Turn;
use crate::game::{Phase, Position};
use crate::solver::{ActionValues, Chances, Decisions, Effort, Engine, Halt, Origin, Stakes, Worth};
use crate::turn::{Action, Graph};

/// The estimated seconds of one core that a last round of three or more players may take.
const ROUND_SECONDS: f64 = 40.0;

/// What an analysis rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Method {
    /// The solution, unless a last round is too large.
    Solution,
    Estimate,
}

/// What every action is worth, for a few totals of one turn.
pub(super) struct Analysis {
    pub(super) stakes: Stakes,
    window: ActionValues,
    accuracy: Accuracy,
    verdicts: Option<Arc<Verdicts>>,
}

/// A turn's solved decisions, where no table stores them. `None` if it has none.
pub(super) type Verdicts = Option<(Decisions, Accuracy)>;

impl Advisor {
    pub(crate) fn method(&self, position: &Position) -> Method {
        let players = position.scores().len();
        let unsolved = position.phase() == Phase::Open && players > 2 && self.table(players).is_none();
        if unsolved { Method::Estimate } else { Method::Solution }
    }

    /// The advice. Every player's chance takes a sweep with three or more players, so it can be left out.
    pub(crate) fn answer(
        &self,
        position: &Position,
        method: Method,
        with_chances: bool,
    ) -> Result<Advice, AdviceError> {
        let engine = self.engine_for(position)?;
        let analysis = self.analysis(engine, position, method)?;
        let worths = analysis.worths(position);
        let stored = if method == Method::Solution { self.stored_action(position) } else { None };
        let best = stored.map_or_else(|| analysis.best(position), |(action, _)| action);
        let chances = if with_chances {
            analysis.chances(engine, position, best, worths[best as usize], &mut self.effort())?
        } else {
            Chances::new()
        };
        let busts = [None, position.bust_chance(Action::Roll), position.bust_chance(Action::Bus)];
        Ok(Advice { best, worths, busts, chances, accuracy: analysis.accuracy })
    }

    /// The mover's chance after each legal action, and no more of the advice than that.
    #[inline]
    pub(crate) fn wins(&self, position: &Position, method: Method) -> Result<[Option<f64>; 3], AdviceError> {
        let engine = self.engine_for(position)?;
        let analysis = self.analysis(engine, position, method)?;
        Ok(analysis.worths(position).map(|worth| worth.map(|worth| worth.win)))
    }

    /// Every player's chance after any legal action.
    pub(crate) fn chances_after(&self, position: &Position, action: Action) -> Result<Chances, AdviceError> {
        let engine = self.engine_for(position)?;
        let analysis = self.analysis(engine, position, self.method(position))?;
        let worth = analysis.worths(position)[action as usize];
        Ok(analysis.chances(engine, position, action, worth, &mut self.effort())?)
    }

    /// The solved best action, where no table stores it.
    pub(super) fn worked_out_action(
        &self,
        engine: &Engine,
        position: &Position,
    ) -> Result<(Action, Accuracy), AdviceError> {
        position.board().check_lead(position.rules())?;
        position.check_total()?;
        let (turn, _) = position.board().turn(position.rules());
        let verdicts = self.verdicts(engine, position, &turn)?;
        if let Some(decided) = decided(&verdicts, position)?
            .filter(|&(action, _)| action != Action::Stop || !is_hopeless_chase(position))
        {
            return Ok(decided);
        }
        let analysis = self.analysis(engine, position, Method::Solution)?;
        if analysis.accuracy == Accuracy::Estimate {
            Err(AdviceError::RoundTooLarge)
        } else {
            Ok((analysis.best(position), analysis.accuracy))
        }
    }

    fn verdicts(
        &self,
        engine: &Engine,
        position: &Position,
        turn: &Turn,
    ) -> Result<Arc<Verdicts>, AdviceError> {
        self.0.shared.verdicts.get_or(turn, || {
            let decisions = match self.solved_stakes(engine, position, turn, 0..1) {
                Ok((_, Accuracy::Estimate)) | Err(AdviceError::RoundTooLarge) => None,
                Ok((stakes, accuracy)) => {
                    let (horizon, trusted) = (stakes.horizon.total, stakes.trusted(engine.graph()));
                    Some((
                        engine.sweeper.decide(stakes.payoffs(), horizon, trusted, &mut self.effort())?,
                        accuracy,
                    ))
                }
                Err(error) => return Err(error),
            };
            let bytes = 256 + decisions.as_ref().map_or(0, |(decisions, _)| decisions.bytes());
            Ok((decisions, bytes))
        })
    }

    /// The analysis that holds the position.
    #[inline]
    fn analysis(
        &self,
        engine: &Engine,
        position: &Position,
        method: Method,
    ) -> Result<Arc<Analysis>, AdviceError> {
        position.check_total()?;
        self.any_analysis(engine, position, method)
    }

    /// The same for any total, since an explanation looks one roll past the limit.
    #[inline]
    pub(super) fn any_analysis(
        &self,
        engine: &Engine,
        position: &Position,
        method: Method,
    ) -> Result<Arc<Analysis>, AdviceError> {
        let size = engine.totals_at_once;
        let window = position.brains() as usize / size;
        self.0.shared.shortcuts.get_or(position, window, method, || {
            position.board().check_lead(position.rules())?;
            self.cached_analysis(
                engine,
                position,
                (position.board().turn(position.rules()).0, method, window * size),
            )
        })
    }

    fn cached_analysis(
        &self,
        engine: &Engine,
        position: &Position,
        key: (Turn, Method, usize),
    ) -> Result<Arc<Analysis>, AdviceError> {
        self.0.shared.analyses.get_or(&key, || {
            let (turn, method, asked) = (&key.0, key.1, key.2..key.2 + engine.totals_at_once);
            let (stakes, accuracy) = self.any_stakes(engine, position, turn, method, asked.clone())?;
            let all_stored = matches!(turn, Turn::Open(_))
                && self.table(position.scores().len()).is_some_and(|table| table.stores_all());
            let verdicts = (accuracy != Accuracy::Estimate && !all_stored)
                .then(|| self.verdicts(engine, position, turn))
                .transpose()?;
            let window = ActionValues::new(&engine.sweeper, stakes.worths(), asked, &mut self.effort())?;
            let bytes = 512
                + window.bytes()
                + 8 * stakes.totals() * (stakes.players + 1)
                + verdicts
                    .iter()
                    .flat_map(|held| held.as_ref())
                    .map(|(decisions, _)| decisions.bytes())
                    .sum::<usize>();
            Ok((Analysis { stakes, window, accuracy, verdicts }, bytes))
        })
    }

    pub(super) fn any_stakes(
        &self,
        engine: &Engine,
        position: &Position,
        turn: &Turn,
        method: Method,
        asked: Range<usize>,
    ) -> Result<(Stakes, Accuracy), AdviceError> {
        match (method == Method::Solution).then(|| self.solved_stakes(engine, position, turn, asked.clone()))
        {
            None | Some(Err(AdviceError::RoundTooLarge)) => {
                Ok((engine.estimated_stakes(turn, asked.end), Accuracy::Estimate))
            }
            Some(solved) => solved,
        }
    }

    fn solved_stakes(
        &self,
        engine: &Engine,
        position: &Position,
        turn: &Turn,
        asked: Range<usize>,
    ) -> Result<(Stakes, Accuracy), AdviceError> {
        let players = position.scores().len();
        let (stakes, table_bound) = match turn {
            Turn::Open(turn) => {
                let table = &*self.table_or_error(players)?.0;
                (
                    engine.open_stakes(&table.values, turn, asked.clone(), &mut self.effort())?,
                    table.error_bound,
                )
            }
            Turn::Last(round) => {
                // Looking a table up hands its last rounds to the engine.
                self.table(players);
                let mut effort =
                    if round.players() == 2 { self.effort() } else { self.effort().within(ROUND_SECONDS) };
                (engine.last_stakes(round, asked.clone(), &mut effort)?, 0.0)
            }
        };
        let accuracy = match Accuracy::solved(engine.answer_bound(&stakes, asked.end, table_bound), players) {
            // A tiebreak between very many is taken to be even, which is no more than a guess.
            Accuracy::Approximate { .. } if matches!(turn, Turn::Last(_)) && stakes.players > 2 => {
                Accuracy::Estimate
            }
            accuracy => accuracy,
        };
        Ok((stakes, accuracy))
    }
}

impl Analysis {
    #[inline(always)]
    fn worths(&self, position: &Position) -> [Option<Worth>; 3] {
        let (graph, state, total) = (position.graph(), position.state_number(), position.brains() as usize);
        let worth = |action| self.window.worth(graph, state, total, action);
        [worth(Action::Stop), worth(Action::Roll), worth(Action::Bus)]
    }

    fn best(&self, position: &Position) -> Action {
        let (graph, state, total) = (position.graph(), position.state_number(), position.brains() as usize);
        let decided = self.verdicts.as_ref().and_then(|verdicts| decided(verdicts, position).ok().flatten());
        match decided.map_or_else(|| self.window.best(graph, state, total), |(action, _)| action) {
            Action::Stop if is_hopeless_chase(position) => position.actions().nth(1).unwrap_or(Action::Stop),
            action => action,
        }
    }

    /// The mover's chance after the best action.
    pub(super) fn value(&self, graph: &Graph, state: usize, total: usize) -> f64 {
        self.window
            .worth(graph, state, total, self.window.best(graph, state, total))
            .map_or(0.0, |worth| worth.win)
    }

    /// Every player's chance after a legal action, in the order of the position's scores.
    fn chances(
        &self,
        engine: &Engine,
        position: &Position,
        action: Action,
        worth: Option<Worth>,
        effort: &mut Effort,
    ) -> Result<Chances, Halt> {
        let mut chances = Chances::from_elem(0.0, position.scores().len());
        let (stakes, total) = (&self.stakes, position.brains() as usize);
        if let Some(Worth { win, loss }) = worth.filter(|_| chances.len() == 2) {
            (chances[position.mover()], chances[1 - position.mover()]) = (win, loss);
            return Ok(chances);
        }
        let in_turn_order = match (worth, engine.graph().way(position.state_number(), action)) {
            (Some(Worth { win, loss }), _) if stakes.players == 2 => {
                Chances::from_slice(&if stakes.mover == 0 { [win, loss] } else { [loss, win] })
            }
            (_, Some(node)) => {
                let origin = Origin { node, total };
                stakes.outcome(&engine.sweeper.play_from(
                    &stakes.payoffs(),
                    stakes.horizon.total,
                    origin,
                    effort,
                )?)
            }
            (_, None) => stakes.row(total).into(),
        };
        for (seat, chance) in position.board().turn(position.rules()).1.into_iter().zip(in_turn_order) {
            chances[usize::from(seat)] = chance;
        }
        Ok(chances)
    }
}

fn decided(verdicts: &Verdicts, position: &Position) -> Result<Option<(Action, Accuracy)>, AdviceError> {
    let (decisions, accuracy) = verdicts.as_ref().ok_or(AdviceError::RoundTooLarge)?;
    let action = decisions.action(position.graph(), position.brains() as usize, position.state_number());
    Ok(action.map(|action| (action, *accuracy)))
}

/// Whether the mover is so far behind that the chance of catching up may be too small for a float,
/// although there is one. Stopping loses for certain.
fn is_hopeless_chase(position: &Position) -> bool {
    const FAR: u32 = 50;
    let need = position.rival_score().saturating_sub(position.own_score());
    position.phase() != Phase::Open
        && need > position.brains() + FAR
        && position.graph().can_total(need as usize)
}
