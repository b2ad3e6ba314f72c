//! The most brains a turn on average: the same sweep, with each total worth itself.

use super::{Choice, Strategy, StrategyError};
use crate::advisor::{Advisor, Cache};
use crate::game::Position;
use crate::solver::{ActionValues, Cover, Decisions, Engine, LONGEST_TURN, Worth};
use crate::turn::{Action, SLOTTED_TOTALS};

/// A horizon that is this unlikely to be reached sways no decision.
const UNREACHED: f64 = 1e-17;
const BLOCK: usize = 16;
/// Keeps every total's worth far below one half, where a [`Worth`] changes its scale.
const SCALE: f64 = 1.0 / 65_536.0;

pub(super) struct MaxBrains {
    advisor: Advisor,
    tail: usize,
    decisions: Decisions,
    /// For the rare totals that the decisions do not cover: by the first of a block, each total's and state's action.
    blocks: Cache<usize, Vec<Action>>,
}

impl MaxBrains {
    pub(super) fn new(advisor: &Advisor) -> Result<Self, StrategyError> {
        let engine = advisor.engine()?;
        let mut reach = engine.reach();
        let tail = (1..LONGEST_TURN).find(|&more| reach.chance(more)[1] < UNREACHED).unwrap_or(LONGEST_TURN);
        let payoffs = worths(engine, SLOTTED_TOTALS + tail).iter().map(|worth| worth.win).collect();
        let decisions = engine.sweeper.decide(
            payoffs,
            SLOTTED_TOTALS + tail,
            Cover::Below(SLOTTED_TOTALS),
            &mut advisor.effort(),
        )?;
        Ok(Self { advisor: advisor.clone(), tail, decisions, blocks: Cache::new(64 << 20) })
    }
}

fn worths(engine: &Engine, horizon: usize) -> Vec<Worth> {
    (0..horizon + engine.graph().most_gain)
        .map(|total| SCALE * total as f64)
        .map(|win| Worth { win, loss: 1.0 - win })
        .collect()
}

impl Strategy for MaxBrains {
    fn choose(&self, position: &Position) -> Result<Choice, StrategyError> {
        let engine = self.advisor.engine_for(position)?;
        let (graph, state, total) = (engine.graph(), position.state_number(), position.brains() as usize);
        if let Some(action) = self.decisions.action(graph, total, state) {
            return Ok(action.into());
        }
        let first = total - (total - SLOTTED_TOTALS) % BLOCK;
        let actions = self.blocks.get_or(&first, || {
            let worths = worths(engine, first + BLOCK + self.tail);
            let values =
                ActionValues::new(&engine.sweeper, worths, first..first + BLOCK, &mut self.advisor.effort())?;
            let all =
                (first..first + BLOCK).flat_map(|total| (0..graph.states()).map(move |state| (total, state)));
            let best = |(total, state)| {
                if graph.reaches(state, total) { values.best(graph, state, total) } else { Action::Stop }
            };
            Ok::<_, StrategyError>((all.map(best).collect::<Vec<Action>>(), BLOCK * graph.states()))
        })?;
        Ok(actions[(total - first) * graph.states() + state].into())
    }

    fn looks_at_scores(&self) -> bool {
        false
    }
}
