//! Working a turn out when it is first asked about: what each total is worth, and then a sweep.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rustc_hash::FxHashSet;

use super::key::{Held, Key};
use super::{Accuracy, Advice, AdviceError, Advisor, Method};
use crate::game::{OpenTurn, Position, Round, Turn};
use crate::solver::{
    ActionValues, Chances, Decisions, Engine, FamilyValues, Halt, Plan, Stakes, TOTALS_AT_ONCE, TurnValues,
    TurnsAhead, Worth, Worths,
};
use crate::turn::{Action, Unplayable, count_states};

/// The edges that a last round of three or more players may sweep, counted as if none were skipped.
const LARGEST_ROUND: f64 = 5.72e10;

/// Once questions about one turn have swept this many times its states, it is quicker to sweep the whole graph.
const FAMILY_SWEEPS: usize = 20;

/// With more players, one forward pass gives their chances sooner than a sweep for each two rivals.
const MOST_PLAYERS_SWEPT: usize = 5;

/// What every action is worth, for a few totals of one turn.
pub(crate) struct Analysis {
    pub(super) stakes: Stakes,
    pub(super) values: Values,
    pub(super) accuracy: Accuracy,
}

pub(super) enum Values {
    EveryState(ActionValues),
    OneFamily(FamilyValues),
}

impl Analysis {
    /// By action.
    #[inline(always)]
    pub(crate) fn worths(&self, position: &Position) -> Worths {
        let total = position.brains() as usize;
        match &self.values {
            Values::EveryState(values) => values.worths(position.graph(), position.state_number(), total),
            Values::OneFamily(values) => values.worths(position.graph(), position.state(), total),
        }
    }

    #[inline(always)]
    pub(super) fn worth(&self, position: &Position, action: Action) -> Option<Worth> {
        self.worths(position)[action as usize]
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
    fn sized(decisions: Decisions, accuracy: Accuracy) -> (Self, usize) {
        let bytes = 256 + decisions.bytes();
        (Self(Some((decisions, accuracy))), bytes)
    }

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
        self.analyse(position, method, false)
    }

    /// The same for a question about every player's chance, which the one sweep then gives too where it can.
    #[inline]
    pub(crate) fn analysis_for_everyone(
        &self,
        position: &Position,
        method: Method,
    ) -> Result<Arc<Analysis>, AdviceError> {
        let has_few_rivals = (3..=MOST_PLAYERS_SWEPT).contains(&position.scores().len());
        self.analyse(position, method, has_few_rivals && !position.graph().is_large())
    }

    #[inline]
    fn analyse(
        &self,
        position: &Position,
        method: Method,
        with_rivals: bool,
    ) -> Result<Arc<Analysis>, AdviceError> {
        let engine = self.engine_for(position)?;
        if engine.graph().is_large()
            && let Some(analysis) = self.analysis_of_a_family(position, method)?
        {
            return Ok(analysis);
        }
        let first = position.brains() as usize / engine.totals_at_once() * engine.totals_at_once();
        self.0.shared.swept_turns.get_or(
            &Key::new(position, method, Held::Totals { first, with_rivals }),
            || {
                let totals = first..first + engine.totals_at_once();
                let (stakes, accuracy) = self.stakes(position, method, totals.clone())?;
                let effort = &mut self.effort();
                let values = if with_rivals && stakes.players > 2 {
                    ActionValues::with_rivals(engine.sweeper(), &stakes, totals, effort)?
                } else {
                    ActionValues::new(engine.sweeper(), stakes.worths(), stakes.roll_limit, totals, effort)?
                };
                let bytes = 512 + values.bytes() + stakes.bytes();
                Ok((Analysis { stakes, values: Values::EveryState(values), accuracy }, bytes))
            },
        )
    }

    /// `None` if the whole graph is the better way: for a very long turn, or one that is asked about everywhere.
    fn analysis_of_a_family(
        &self,
        position: &Position,
        method: Method,
    ) -> Result<Option<Arc<Analysis>>, AdviceError> {
        let cache = &self.0.shared.swept_turns;
        let key = |held| Key::new(position, method, held);
        let nodes_swept =
            cache.get_or(&key(Held::NodesSwept), || Ok::<_, AdviceError>((AtomicUsize::new(0), 256)))?;
        let is_worn = |nodes| nodes > FAMILY_SWEEPS * count_states(self.rules()).unwrap_or(0);
        let nodes = nodes_swept.load(Ordering::Relaxed);
        let found = (nodes != usize::MAX).then(|| position.graph().part_with(position.state())).flatten();
        let Some((part, family)) = found else { return Ok(None) };

        let first_total = position.brains() as usize / TOTALS_AT_ONCE * TOTALS_AT_ONCE;
        let held = Held::Family { part: Arc::as_ptr(&part).addr(), family, first_total };
        let analysis = cache.get_or(&key(held), || {
            let totals = first_total..first_total + TOTALS_AT_ONCE;
            let (stakes, accuracy) = self.stakes(position, method, totals.clone())?;
            let Some(plan) = Plan::new(position.graph(), (part, family), stakes.worths(), totals.clone())
            else {
                return Ok::<_, AdviceError>((None, 256));
            };
            let nodes = nodes.saturating_add(plan.nodes());
            nodes_swept.store(if is_worn(nodes) { usize::MAX } else { nodes }, Ordering::Relaxed);
            let values = FamilyValues::new(plan, totals, stakes.players > 2, &mut self.effort())?;
            let bytes = 512 + values.bytes() + stakes.bytes();
            Ok((Some(Arc::new(Analysis { stakes, values: Values::OneFamily(values), accuracy })), bytes))
        })?;
        Ok(Option::clone(&analysis))
    }

    pub(crate) fn decided_turn(
        &self,
        position: &Position,
        method: Method,
    ) -> Result<Arc<DecidedTurn>, AdviceError> {
        let engine = self.engine_for(position)?;
        self.0.shared.swept_turns.get_or(&Key::new(position, method, Held::Decisions), || {
            let (stakes, accuracy) = self.stakes(position, method, 0..1)?;
            if accuracy == Accuracy::Estimate {
                return Ok((DecidedTurn(None), 256));
            }
            let decisions = engine.sweeper().decide(stakes.to_decide(engine.graph()), &mut self.effort())?;
            Ok(DecidedTurn::sized(decisions, accuracy))
        })
    }

    /// Sweeps the turns of these positions for their decisions, many at once. It remembers them all for as long as
    /// the result is held.
    pub(crate) fn decide_turns(&self, positions: &[Position]) -> Result<Vec<Arc<DecidedTurn>>, AdviceError> {
        let cache = &self.0.shared.swept_turns;
        let mut held = Vec::new();
        let mut seen = FxHashSet::default();
        let mut unswept = Vec::new();
        let mut posed = Vec::new();
        for position in positions {
            let method = self.best_method(position);
            let key = Key::new(position, method, Held::Decisions);
            if method == Method::Estimate || !seen.insert(key.clone()) {
                continue;
            }
            if let Some(known) = cache.get(&key) {
                held.push(known);
                continue;
            }
            let (stakes, accuracy) = self.stakes(position, method, 0..1)?;
            if accuracy != Accuracy::Estimate {
                // Turns with a like gap skip the same nodes.
                let gap = i64::from(position.rival_score()) - i64::from(position.own_score());
                posed.push((gap as i32, stakes.to_decide(position.graph())));
                unswept.push((key, accuracy));
            }
        }

        let swept = self.engine()?.sweep_sorted(posed, &mut self.effort())?;
        for ((key, accuracy), (_, swept)) in unswept.into_iter().zip(swept) {
            if let Some(decisions) = swept.decisions {
                held.push(
                    cache.get_or(&key, || Ok::<_, AdviceError>(DecidedTurn::sized(decisions, accuracy)))?,
                );
            }
        }
        Ok(held)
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
        let mut effort = if is_a_duel { self.effort() } else { self.effort().within(LARGEST_ROUND) };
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;

    #[test]
    fn a_question_about_a_large_box_needs_no_whole_graph_and_has_its_answer() {
        let rules = Rules::from_toml("preset = 'official'\nexpansions = ['heroes', 'school-bus']").unwrap();
        let advisor = Advisor::new(rules);
        let texts = [
            "5,7 turn=1 brains=ggy shotguns=r feet=g",
            "14,3 turn=2 cup=gggyrr total=9 bus=aboard eaten=hunk:2 blasts=1",
            "5,7,0,12 turn=3 brains=g feet=gy",
        ];
        let positions = texts.map(|text| advisor.position(text).unwrap());
        let advice = positions.each_ref().map(|position| advisor.advise(position).unwrap());
        assert_eq!(advisor.decide(&positions[0]).unwrap().action, advice[0].best());
        let explanation = advisor.explain(&positions[0]).unwrap();
        assert!(!positions[0].graph().has_nodes());

        for roll in explanation.rolls {
            let win = roll.bust * explanation.after_bust + (1.0 - roll.bust) * roll.if_survived;
            assert!((win - advice[0].win(roll.action).unwrap()).abs() < 1e-12);
        }
        for (position, advice) in positions.iter().zip(advice) {
            let method = advisor.method_of_advice(position);
            let worn = advisor
                .0
                .shared
                .swept_turns
                .get_or(&Key::new(position, method, Held::NodesSwept), || Err(()));
            AtomicUsize::store(&worn.unwrap(), usize::MAX, Ordering::Relaxed);
            let by_the_kernel = advisor.advise(position).unwrap();
            assert!(position.graph().has_nodes() && by_the_kernel.best() == advice.best());
            let tolerance = if advice.is_exact() { 1e-12 } else { 1e-4 };
            for (found, expected) in advice.chances().iter().zip(by_the_kernel.chances()) {
                assert!((found - expected).abs() < tolerance, "{position}: {found} against {expected}");
            }
        }
    }
}
