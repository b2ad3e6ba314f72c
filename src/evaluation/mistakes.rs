//! Where a strategy gives its win chance away.

use super::decisions::FacedTurn;
use super::{Mistake, MistakeTally, Opponent};
use crate::advisor::Advisor;
use crate::parallel;
use crate::progress::Work;
use crate::solver::chances::worth::{best_of, possible};
use crate::solver::one_turn::action_values::ActionValues;
use crate::strategy::{Strategy, StrategyError};
use crate::turn::{Action, TurnModel};

/// So many totals are valued at once as would fit in this many bytes, if each took as much as the rows of a sweep. A
/// total really takes less. The value is chosen by judgement.
const MOST_VALUE_BYTES: usize = 500_000_000;

impl Opponent<'_> {
    /// The challenger's mistakes in games against it, the costliest first. Against `optimal`, their
    /// costs add up to the challenger's whole shortfall from one half.
    ///
    /// # Errors
    /// If the advisor has no table for two players, or as for [`evaluate`](crate::evaluation::evaluate).
    pub fn mistakes(&mut self, challenger: &dyn Strategy) -> Result<Vec<Mistake>, StrategyError> {
        let turns = self.faced_turns(challenger)?;
        let advisor = &self.advisor;
        let progress = advisor
            .watcher()
            .step_counter(Work::Evaluating, turns.all.len() as u64);
        let by_turn = parallel::map(&turns.all, |turn| {
            let kinds = judge_turn(
                advisor,
                &turns.follow(advisor, challenger, turn, &progress)?,
            )?;
            progress.finish(1)?;
            Ok::<_, StrategyError>(kinds)
        });
        let mut kinds = MistakeTally::default();
        for of_a_turn in by_turn {
            kinds.merge(of_a_turn?);
        }
        Ok(kinds.costliest_first())
    }
}

/// Finds the mistakes of one turn. It sweeps the turn a few totals at a time, and compares each action that the
/// challenger takes with the best.
fn judge_turn(advisor: &Advisor, turn: &FacedTurn) -> Result<MistakeTally, StrategyError> {
    let sweeper = advisor.engine()?.sweeper();
    let graph = &sweeper.graph;
    let totals = turn.totals().max(1);
    let continuation = advisor.solved_continuation(&turn.start, 0..totals)?;
    let at_once = (MOST_VALUE_BYTES / graph.row_bytes().max(1)).max(1);
    let mut kinds = MistakeTally::default();
    for first in (0..totals).step_by(at_once) {
        let valued = first..totals.min(first.saturating_add(at_once));
        let values = ActionValues::of_every_state(
            sweeper,
            continuation.clone(),
            valued.clone(),
            &mut advisor.effort(),
        )?;
        for total in valued {
            judge_total(graph, turn, total, &values, &mut kinds);
        }
    }
    Ok(kinds)
}

/// Notes the mistakes that the challenger makes in a turn with one total. Its decisions come page by page, so each page
/// is looked up once.
fn judge_total(
    graph: &TurnModel,
    turn: &FacedTurn,
    total: usize,
    values: &ActionValues,
    kinds: &mut MistakeTally,
) {
    let mut position = turn.start.clone();
    let mut page_in_hand = (graph.start(), values.page(graph, graph.start(), total));
    for (arrival, arises) in turn.decisions(total) {
        let site = arrival.site.unpacked();
        if !site.is_in_the_page_of(page_in_hand.0) {
            page_in_hand = (site, values.page(graph, site, total));
        }
        let worths = page_in_hand.1.at(site.cell);
        let best = best_of(worths);
        if arrival.choice[best as usize] == 1.0 {
            continue;
        }
        position.set_dice(graph.state(site), total);
        for (action, share) in
            possible(&arrival.choice).filter(|&(action, _)| action != best as usize)
        {
            let cost = worths[action]
                .zip(worths[best as usize])
                .map(|(own, best)| own.gain_to(best));
            let times = arises * share;
            kinds.note(
                &position,
                Action::ALL[action],
                best,
                times,
                times * cost.unwrap_or(0.0).max(0.0),
            );
        }
    }
}
