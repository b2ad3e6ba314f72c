//! Sweeping a turn when it is first asked about: step 2 of "Answering a question" in `docs/method.md`.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rustc_hash::FxHashSet;

use super::{Accuracy, Advice, AdviceError, Advisor, Decision, Estimates};
use crate::game::Position;
use crate::solver::{
    ActionValues, CacheKey, Chances, Decisions, FamilyValues, Held, Plan, Source, Stakes,
    TOTALS_AT_ONCE, Worth, Worths, best_of,
};
use crate::turn::{Action, count_states};

/// Once questions about one turn have swept this many times its states, it is quicker to sweep the whole graph.
const FAMILY_SWEEPS: usize = 20;
/// Stands for the count of nodes from then on.
const WORN_OUT: usize = usize::MAX;

/// With more players, one forward pass gives their chances sooner than a sweep for each two rivals.
const MOST_PLAYERS_SWEPT: usize = 5;

/// What every action is worth, for a few totals of one turn.
pub(crate) struct Analysis {
    pub(crate) stakes: Stakes,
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
            Values::EveryState(values) => {
                values.worths(position.graph(), position.state_number(), total)
            }
            Values::OneFamily(values) => values.worths(position.graph(), position.state(), total),
        }
    }

    #[inline(always)]
    pub(super) fn worth(&self, position: &Position, action: Action) -> Option<Worth> {
        self.worths(position)[action as usize]
    }

    pub(super) fn decision(&self, position: &Position) -> Decision {
        let action = best_of(self.worths(position));
        Decision {
            action,
            accuracy: self.accuracy,
        }
    }

    #[inline(always)]
    pub(super) fn advice(&self, position: &Position, best: Action, chances: Chances) -> Advice {
        let busts = [
            None,
            position.bust_chance(Action::Roll),
            position.bust_chance(Action::Bus),
        ];
        Advice {
            best,
            worths: self.worths(position),
            busts,
            chances,
            accuracy: self.accuracy,
        }
    }
}

/// The best actions of a whole turn without what they are worth, which is far quicker to find and smaller
/// to keep. An estimate has none, since its stakes depend on the totals that are asked about.
pub(crate) struct DecidedTurn(Option<(Decisions, Accuracy)>);

impl DecidedTurn {
    fn sized(decisions: Decisions, accuracy: Accuracy) -> (Self, usize) {
        let bytes = decisions.bytes();
        (Self(Some((decisions, accuracy))), bytes)
    }

    #[inline]
    pub(crate) fn decision(&self, position: &Position) -> Option<Decision> {
        let (decisions, accuracy) = self.0.as_ref()?;
        let total = position.brains() as usize;
        let action = decisions.action(position.graph(), total, position.state_number())?;
        Some(Decision {
            action,
            accuracy: *accuracy,
        })
    }
}

impl Advisor {
    /// The analysis that holds the position.
    #[inline]
    pub(crate) fn analysis(
        &self,
        position: &Position,
        source: Source,
    ) -> Result<Arc<Analysis>, AdviceError> {
        self.analyse(position, source, false)
    }

    /// The least accuracy of any solved answer in this turn, with up to so many brains.
    #[cfg(feature = "frontend")]
    pub(crate) fn solved_accuracy(
        &self,
        position: &Position,
        max_brains: usize,
    ) -> Result<Accuracy, AdviceError> {
        let source = self.source(position, Estimates::Never)?;
        let totals = max_brains..max_brains + TOTALS_AT_ONCE;
        Ok(self.stakes(position, source, totals)?.1)
    }

    /// As [`Advisor::analysis`], for a question about every player's chance, which the one sweep then gives too where it can.
    #[inline]
    pub(crate) fn analysis_for_everyone(
        &self,
        position: &Position,
        source: Source,
    ) -> Result<Arc<Analysis>, AdviceError> {
        let has_few_rivals = (3..=MOST_PLAYERS_SWEPT).contains(&position.scores().len());
        self.analyse(
            position,
            source,
            has_few_rivals && !position.graph().is_large(),
        )
    }

    #[inline]
    fn analyse(
        &self,
        position: &Position,
        source: Source,
        with_rivals: bool,
    ) -> Result<Arc<Analysis>, AdviceError> {
        let engine = self.engine_for(position)?;
        if engine.graph().is_large()
            && let Some(analysis) = self.analysis_of_a_family(position, source)?
        {
            return Ok(analysis);
        }

        let totals = totals_around(position, engine.totals_at_once());
        let held = Held::Totals {
            first: totals.start,
            with_rivals,
        };
        engine
            .cache
            .get_or(&CacheKey::swept(position, source, held), || {
                let (stakes, accuracy) = self.stakes(position, source, totals.clone())?;
                let effort = &mut self.effort();
                let values = if with_rivals && stakes.players > 2 {
                    ActionValues::with_rivals(engine.sweeper(), &stakes, totals, effort)?
                } else {
                    ActionValues::new(
                        engine.sweeper(),
                        stakes.worths(),
                        stakes.roll_limit,
                        totals,
                        effort,
                    )?
                };
                let bytes = values.bytes() + stakes.bytes();
                let values = Values::EveryState(values);
                Ok((
                    Analysis {
                        stakes,
                        values,
                        accuracy,
                    },
                    bytes,
                ))
            })
    }

    /// `None` if the whole graph is the better way: for a very long turn, or one that is asked about everywhere.
    fn analysis_of_a_family(
        &self,
        position: &Position,
        source: Source,
    ) -> Result<Option<Arc<Analysis>>, AdviceError> {
        let cache = &self.engine()?.cache;
        let graph = position.graph();
        let key = CacheKey::swept(position, source, Held::NodesSwept);
        let nodes_swept = cache.get_or(&key, || Ok::<_, AdviceError>((AtomicUsize::new(0), 0)))?;
        let nodes_before = nodes_swept.load(Ordering::Relaxed);
        if nodes_before == WORN_OUT {
            return Ok(None);
        }
        let Some((part, family)) = graph.part_with(position.state()) else {
            return Ok(None);
        };

        let totals = totals_around(position, TOTALS_AT_ONCE);
        let held = Held::Family {
            part: Arc::as_ptr(&part).addr(),
            family,
            first: totals.start,
        };
        let analysis = cache.get_or(&CacheKey::swept(position, source, held), || {
            let (stakes, accuracy) = self.stakes(position, source, totals.clone())?;
            let Some(plan) = Plan::new(graph, (part, family), stakes.worths(), totals.clone())
            else {
                return Ok::<_, AdviceError>((None, 0));
            };
            let nodes = nodes_before.saturating_add(plan.nodes());
            let is_worn_out = nodes > FAMILY_SWEEPS * count_states(self.rules())?;
            nodes_swept.store(
                if is_worn_out { WORN_OUT } else { nodes },
                Ordering::Relaxed,
            );

            let values = FamilyValues::new(plan, totals, stakes.players > 2, &mut self.effort())?;
            let bytes = values.bytes() + stakes.bytes();
            let values = Values::OneFamily(values);
            Ok((
                Some(Arc::new(Analysis {
                    stakes,
                    values,
                    accuracy,
                })),
                bytes,
            ))
        })?;
        Ok(Option::clone(&analysis))
    }

    pub(crate) fn decided_turn(
        &self,
        position: &Position,
        source: Source,
    ) -> Result<Arc<DecidedTurn>, AdviceError> {
        let engine = self.engine_for(position)?;
        engine
            .cache
            .get_or(&CacheKey::swept(position, source, Held::Decisions), || {
                let (stakes, accuracy) = self.stakes(position, source, 0..1)?;
                if accuracy == Accuracy::Estimate {
                    return Ok((DecidedTurn(None), 0));
                }
                let decisions = engine
                    .sweeper()
                    .decide(stakes.to_decide(engine.graph()), &mut self.effort())?;
                Ok(DecidedTurn::sized(decisions, accuracy))
            })
    }

    /// Sweeps the turns of these positions for their decisions, many at once. It remembers them all for as long as
    /// the result is held.
    pub(crate) fn decide_turns(
        &self,
        positions: &[Position],
    ) -> Result<Vec<Arc<DecidedTurn>>, AdviceError> {
        let cache = &self.engine()?.cache;
        let mut held = Vec::new();
        let mut seen = FxHashSet::default();
        let mut unswept = Vec::new();
        let mut posed = Vec::new();
        for position in positions {
            let source = self.source(position, Estimates::InPlaceOfAnError)?;
            let key = CacheKey::swept(position, source, Held::Decisions);
            if source == Source::Estimate || !seen.insert(key.clone()) {
                continue;
            }
            if let Some(known) = cache.get(&key) {
                held.push(known);
                continue;
            }
            let (stakes, accuracy) = self.stakes(position, source, 0..1)?;
            if accuracy != Accuracy::Estimate {
                // Turns with a like gap skip the same nodes.
                let gap = i64::from(position.rival_score()) - i64::from(position.own_score());
                posed.push((gap as i32, stakes.to_decide(position.graph())));
                unswept.push((key, accuracy));
            }
        }

        let swept = self.engine()?.sweep_sorted(&posed, &mut self.effort())?;
        for ((key, accuracy), swept) in unswept.into_iter().zip(swept) {
            let Some(decisions) = swept.decisions else {
                continue;
            };
            let sized = DecidedTurn::sized(decisions, accuracy);
            held.push(cache.get_or(&key, || Ok::<_, AdviceError>(sized))?);
        }
        Ok(held)
    }
}

/// The block of so many totals that holds the position's.
#[inline]
fn totals_around(position: &Position, count: usize) -> Range<usize> {
    let first = position.brains() as usize / count * count;
    first..first + count
}

#[cfg(all(test, feature = "frontend"))]
mod tests {
    use super::*;
    use crate::rules::Rules;

    #[test]
    fn a_question_about_a_large_box_needs_no_whole_graph_and_has_its_answer() {
        let rules =
            Rules::from_toml("preset = 'official'\nexpansions = ['heroes', 'school-bus']").unwrap();
        let advisor = Advisor::new(rules);
        let texts = [
            "5,7 turn=1 brains=ggy shotguns=r feet=g",
            "14,3 turn=2 cup=gggyrr total=9 bus=aboard eaten=hunk:2 blasts=1",
            "5,7,0,12 turn=3 brains=g feet=gy",
        ];
        let positions = texts.map(|text| advisor.position(text).unwrap());
        let advice = positions
            .each_ref()
            .map(|position| advisor.advise(position).unwrap());
        assert_eq!(
            advisor.decide(&positions[0]).unwrap().action,
            advice[0].best()
        );
        let explanation = advisor.explain(&positions[0]).unwrap();
        assert!(!positions[0].graph().has_nodes());

        for roll in explanation.rolls {
            let win = roll.bust * explanation.after_bust + (1.0 - roll.bust) * roll.if_survived;
            assert!((win - advice[0].win(roll.action).unwrap()).abs() < 1e-12);
        }
        for (position, advice) in positions.iter().zip(advice) {
            let source = advisor.source(position, Estimates::ForMany).unwrap();
            let key = CacheKey::swept(position, source, Held::NodesSwept);
            let nodes_swept: Arc<AtomicUsize> = advisor.engine().unwrap().cache.get(&key).unwrap();
            nodes_swept.store(WORN_OUT, Ordering::Relaxed);
            let by_the_kernel = advisor.advise(position).unwrap();
            assert!(position.graph().has_nodes() && by_the_kernel.best() == advice.best());
            let tolerance = if advice.is_exact() { 1e-12 } else { 1e-4 };
            for (found, expected) in advice.chances().iter().zip(by_the_kernel.chances()) {
                assert!(
                    (found - expected).abs() < tolerance,
                    "{position}: {found} against {expected}"
                );
            }
        }
    }
}
