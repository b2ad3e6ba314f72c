//! The solver's outer loop: open turns in blocks, from the highest sum of scores down.
//!
//! The numbered steps are those of "Open play" in `docs/method.md`.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::block::Block;
use super::certificate::Exploitability;
use super::cycle::{cycle_from, cycles_by_score_sum, into_cycles, turns_of};
use super::guess::Guesses;
use super::iteration::{Cycle, CycleTurn};
use super::{BLOCK, LastRoundTable, StoredPolicy, TurnValues, ValueTable};
use crate::game::scores::ending::OpenTurn;
use crate::parallel;
use crate::rules::Rules;
use crate::solver::bounds::tails::Tails;
use crate::solver::chances::worth::others;
use crate::solver::control::effort::Effort;
use crate::solver::control::halt::Halt;
use crate::solver::engine::{Engine, USUAL_TOTALS};
use crate::solver::numbering::TurnNumbering;
use crate::solver::one_turn::continuation::Horizon;
use crate::solver::sweep::Decisions;

/// Sums of scores are solved together until they have so many turns, which fills the lanes of two threads.
/// Two players have fewer turns with one sum, and so need more sums to keep the threads busy.
fn fewest_turns(players: usize) -> usize {
    if players == 2 { 160 } else { 64 }
}

/// How often a turn was swept on average, in 90 games. The turns of two players are swept until nothing changes, and
/// those of three once more for their decisions.
pub(crate) fn usual_sweeps(players: usize) -> f64 {
    match players {
        2 => 4.0,
        3 => 2.7,
        _ => 1.3,
    }
}

/// What a solve holds for each turn, besides its decisions. The list of cycles grows by doubling, and the chances are
/// copied when the table is written.
pub(crate) fn bytes_a_turn(players: usize) -> usize {
    2 * size_of::<OpenTurn>() / players + 2 * players * size_of::<f64>()
}

/// A function that takes the decisions of a solved turn, and returns the bytes of all the decisions that it has taken.
pub(crate) type KeepDecisions<'a> = &'a mut dyn FnMut(&OpenTurn, &Decisions) -> usize;

/// Up to so many players, a table keeps the last rounds that the usual questions depend on. Four is the most for which
/// a table is built in.
const MOST_PLAYERS_PREPARED_FOR: usize = 4;

/// The part of a whole solution that its values do not give.
#[derive(Default)]
pub(crate) struct Findings {
    pub(crate) errors: Errors,
    /// The turns of the cycles in which policy iteration oscillated, each with its policy.
    pub(crate) unconverged: BTreeMap<OpenTurn, StoredPolicy>,
}

/// The two parts of the bound of some solved turns: equation (6) of `docs/method.md`.
#[derive(Clone, Default)]
pub(crate) struct Errors {
    /// For each sum of scores: the largest exploitability of a cycle with that sum.
    exploitability_by_sum: BTreeMap<u32, Exploitability>,
    /// The most that horizons and last rounds add to the exploitability.
    pub(crate) boundary: f64,
}

impl Errors {
    /// The most that a player could gain in open play by playing otherwise. A game passes through each sum of scores at most once.
    pub(crate) fn exploitability(&self) -> Exploitability {
        self.exploitability_by_sum
            .values()
            .fold(Exploitability::default(), |sum, &worst| sum.plus(worst))
    }
}

/// A solve as far as it has got, without its values, which the caller holds.
pub(super) struct Solving {
    /// The first turn of each cycle, by the sum of its scores, the highest first.
    by_sum: Arc<Vec<Vec<OpenTurn>>>,
    blocks_done: usize,
    pub(super) findings: Findings,
    /// The horizons are good for questions about the totals below this.
    asked: usize,
    last_round_table: LastRoundTable,
    guesses: Guesses,
    /// What the decisions that have been kept so far take.
    decision_bytes: usize,
}

/// A solve at work, with all that it borrows.
pub(super) struct OpenSolver<'a> {
    pub(super) engine: &'a Engine,
    pub(super) values: &'a mut dyn TurnValues,
    pub(super) state: &'a mut Solving,
    /// Takes each turn's decisions, except those of cycles that oscillated, which are among the findings.
    pub(super) keep_decisions: Option<KeepDecisions<'a>>,
}

impl Engine {
    pub(crate) fn solve_open(
        &self,
        players: usize,
        keep_decisions: Option<KeepDecisions>,
        effort: &mut Effort,
    ) -> Result<(ValueTable, Findings), Halt> {
        let numbering = TurnNumbering::new(self.rules(), players);
        let mut values = ValueTable::zeros(numbering);
        let mut state = Solving::new(self.rules(), numbering.turns());
        if players <= MOST_PLAYERS_PREPARED_FOR {
            state.asked = USUAL_TOTALS;
        }
        let mut solver = OpenSolver {
            engine: self,
            values: &mut values,
            state: &mut state,
            keep_decisions: keep_decisions.map(|keep| keep as KeepDecisions),
        };
        solver.solve(effort)?;
        Ok((values, state.findings))
    }
}

impl Solving {
    /// Starts the solve of these turns. Every turn that can follow one of them must be among them, or have its value
    /// already.
    pub(super) fn new(rules: &Rules, turns: impl Iterator<Item = OpenTurn>) -> Self {
        Self {
            // 1. Order the cycles by their sum of scores, the highest first.
            by_sum: cycles_by_score_sum(rules, turns).into(),
            blocks_done: 0,
            findings: Findings::default(),
            asked: 1,
            last_round_table: LastRoundTable::default(),
            guesses: Guesses::default(),
            decision_bytes: 0,
        }
    }

    /// The bytes that the solve and its values hold.
    pub(super) fn bytes(&self) -> usize {
        let players = self
            .by_sum
            .first()
            .map_or(1, |highest| highest[0].scores.len());
        let cycles: usize = self.by_sum.iter().map(Vec::len).sum();
        cycles * players * bytes_a_turn(players)
            + self.decision_bytes
            + self.last_round_table.bytes()
    }
}

impl OpenSolver<'_> {
    /// Solves the blocks that are left.
    pub(super) fn solve(&mut self, effort: &mut Effort) -> Result<(), Halt> {
        let rules = self.engine.rules();
        let by_sum = self.state.by_sum.clone();
        let Some(highest) = by_sum.first() else {
            return Ok(());
        };
        let players = highest[0].scores.len();

        // 2. Solve the last rounds that they can end in.
        if self.state.blocks_done == 0 {
            self.solve_last_rounds(&by_sum, effort)?;
        }

        let already = effort.done;
        let cycles: usize = by_sum.iter().map(Vec::len).sum();
        let mut cycles_done = 0;
        for (number, firsts) in into_blocks(&by_sum, players).into_iter().enumerate() {
            let all_firsts = firsts.concat();
            cycles_done += all_firsts.len();
            if number < self.state.blocks_done {
                continue;
            }
            let done = already + (1.0 - already) * cycles_done as f64 / cycles as f64;
            let turns = turns_of(rules, &all_firsts).len();
            effort.expect_sweeps(usual_sweeps(players) * turns as f64, done);
            effort.once(|effort| self.solve_block(&firsts, effort))?;
            self.state.blocks_done += 1;

            effort.check_memory(self.state.bytes() + self.engine.bytes())?;
            effort.done = done;
            effort.check_in(cycles_done, cycles)?;
        }
        Ok(())
    }

    fn solve_block(&mut self, firsts: &[&[OpenTurn]], effort: &mut Effort) -> Result<(), Halt> {
        // 3. Guess a policy for each turn.
        let mut block = self.guess_block(firsts, effort)?;

        // 4 and 5. Evaluate the policies and improve them, until none changes.
        block.iterate(effort)?;

        // 6. Record the residuals of the last sweeps, and the decisions.
        let mut solved: Vec<Cycle> = block.by_sum.into_iter().flatten().collect();
        self.note_errors(&mut solved);
        self.note_policies(solved, effort)
    }

    /// Solves the last rounds of every mover who needs one brain, who can finish with the largest leads. Solving them
    /// all at once, and not as each block needs them, fills the lanes.
    fn solve_last_rounds(
        &mut self,
        by_sum: &[Vec<OpenTurn>],
        effort: &mut Effort,
    ) -> Result<(), Halt> {
        let engine = self.engine;
        let rules = engine.rules();
        let mut tails = engine.tails();
        let turns = by_sum
            .iter()
            .flatten()
            .flat_map(|first| cycle_from(rules, first));
        let finishing = turns.filter(|turn| turn.need(rules) == 1).map(|turn| {
            let horizon = first_horizon(engine, &mut tails, self.values, &turn, self.state.asked);
            (turn, horizon)
        });
        self.state
            .last_round_table
            .solve_for(engine, finishing, effort)
    }

    /// Makes a block with a guessed policy for each turn. `by_sum` has the first turn of each cycle. Each sum of scores
    /// is evaluated under its guesses, since the continuation values of the next sum need that.
    fn guess_block(
        &mut self,
        by_sum: &[&[OpenTurn]],
        effort: &mut Effort,
    ) -> Result<Block<'_>, Halt> {
        let engine = self.engine;
        let asked = self.state.asked;
        let mut block = Block {
            engine,
            values: self.values,
            last_round_table: &mut self.state.last_round_table,
            keep_decisions: self.keep_decisions.is_some(),
            by_sum: Vec::new(),
        };
        self.state.guesses.descend_to(by_sum[0][0].score_sum());
        for (number, firsts) in by_sum.iter().enumerate() {
            let values = &*block.values;
            let turns = parallel::map_light(&turns_of(engine.rules(), firsts), |turn| {
                let horizon = first_horizon(engine, &mut engine.tails(), values, turn, asked);
                (turn.clone(), horizon)
            });
            let continuation = engine.continuations_with_horizons(
                values,
                &turns,
                block.last_round_table,
                effort,
            )?;
            let guesses = parallel::map_light(&turns, |(turn, _)| self.state.guesses.guess(turn));

            let mut members = Vec::new();
            for (((turn, _), continuation), guess) in
                turns.into_iter().zip(continuation).zip(guesses)
            {
                if number + 1 < by_sum.len() {
                    self.state.guesses.note(&turn, &guess);
                }
                members.push(CycleTurn::new(turn, continuation, guess));
            }
            let cycles = into_cycles(engine.rules(), firsts, members.into_iter());
            block
                .by_sum
                .push(cycles.into_iter().map(Cycle::new).collect());
            block.evaluate(effort)?;
        }
        Ok(block)
    }

    fn note_errors(&mut self, cycles: &mut [Cycle]) {
        let engine = self.engine;
        let found = parallel::map_mut(cycles, |cycle| {
            (cycle.exploitability(engine), cycle.boundary_error(engine))
        });
        let errors = &mut self.state.findings.errors;
        for (cycle, (exploitability, boundary)) in cycles.iter().zip(found) {
            let sum = cycle.members[0].turn.score_sum();
            let worst = errors.exploitability_by_sum.entry(sum).or_default();
            *worst = worst.max(exploitability);
            errors.boundary = errors.boundary.max(boundary);
        }
    }

    /// Notes the solved policies as guesses for later turns, and hands on their decisions if those are wanted. The
    /// decisions of a cycle that oscillated are always kept, since they do not follow from its values.
    fn note_policies(&mut self, cycles: Vec<Cycle>, effort: &mut Effort) -> Result<(), Halt> {
        let engine = self.engine;
        let mut undecided = Vec::new();
        let mut posed = Vec::new();
        for cycle in cycles {
            let has_oscillated = cycle.has_oscillated();
            for member in cycle.members {
                self.state.guesses.note(&member.turn, &member.policy.banked);
                if has_oscillated {
                    let turn = member.turn.clone();
                    let stored_policy = member.into_stored_policy(engine, effort)?;
                    self.state.findings.unconverged.insert(turn, stored_policy);
                } else if let Some(decided) = member.decisions {
                    self.keep(&member.turn, &decided);
                } else if self.keep_decisions.is_some() {
                    let problem = member.continuation.to_decide(engine.graph());
                    posed.push((member.sweep_order(), problem));
                    undecided.push(member.turn);
                }
            }
        }

        for (turn, swept) in undecided.iter().zip(engine.sweep_sorted(&posed, effort)?) {
            if let Some(decided) = swept.decisions {
                self.keep(turn, &decided);
            }
        }
        Ok(())
    }

    fn keep(&mut self, turn: &OpenTurn, decisions: &Decisions) {
        if let Some(keep) = &mut self.keep_decisions {
            self.state.decision_bytes = keep(turn, decisions);
        }
    }
}

/// Cuts the cycles into blocks that fill the lanes and fit in memory. Each block lists its cycles by their sum.
fn into_blocks(by_sum: &[Vec<OpenTurn>], players: usize) -> Vec<Vec<&[OpenTurn]>> {
    let mut left: usize = by_sum.iter().map(Vec::len).sum();
    let mut blocks = Vec::new();
    let mut block = Vec::new();
    for same_sum in by_sum {
        let parts = same_sum.len().div_ceil(BLOCK);
        for part in same_sum.chunks(same_sum.len().div_ceil(parts)) {
            block.push(part);
            left -= part.len();
            // A few turns that are left over would not fill the lanes of a block of their own.
            let cycles: usize = block.iter().map(|part| part.len()).sum();
            if left == 0 || cycles.min(4 * left) * players >= fewest_turns(players) {
                blocks.push(std::mem::take(&mut block));
            }
        }
    }
    blocks
}

/// The horizon of a turn that is not solved yet. What a bust loses is not known, and is taken to be half of what is
/// lost after banking one brain.
fn first_horizon(
    engine: &Engine,
    tails: &mut Tails,
    values: &dyn TurnValues,
    turn: &OpenTurn,
    asked: usize,
) -> Horizon {
    let rules = engine.rules();
    let after_one = match turn.need(rules) {
        1 => tails.catch_up(&turn.last_round(rules, 1).deficits, 0),
        _ => others(values.of(&turn.next(rules, 1)), turn.scores.len() - 1),
    };
    engine.open_horizon(tails, turn, after_one / 2.0, asked)
}
