//! Solving open turns in blocks, from the highest sum of scores down, and gathering what that proves.

use std::collections::BTreeMap;

use super::block::Block;
use super::certificate::Deviation;
use super::equilibrium::{Orbit, OrbitTurn};
use super::finishes::Finishes;
use super::guess::Guesses;
use super::orbit::{orbit_from, orbits_by_score_sum};
use super::settled::{SecondPlay, Settled};
use super::{BLOCK, TurnValues, Values};
use crate::game::OpenTurn;
use crate::parallel;
use crate::solver::effort::{Effort, Halt};
use crate::solver::engine::{Engine, USUAL_TOTALS};
use crate::solver::grid::Grid;
use crate::solver::reach::Reach;
use crate::solver::stakes::Horizon;
use crate::solver::sweep::Decisions;
use crate::solver::worth::others;

/// Sums of scores are solved together until they have so many turns, which fills the lanes of two threads.
/// Two players have fewer turns with one sum, and so need more sums to keep the threads busy.
pub(in crate::solver) fn fewest_turns(players: usize) -> usize {
    if players == 2 { 160 } else { 64 }
}

/// About how often a turn is swept. Two players are swept until nothing changes, and three once more for their decisions.
pub(in crate::solver) fn usual_sweeps(players: usize) -> f64 {
    if players <= 3 { 3.2 } else { 1.9 }
}

/// Up to so many players, a table keeps the last rounds that the usual questions depend on.
const MOST_PLAYERS_PREPARED_FOR: usize = 4;

pub(crate) struct Solution {
    pub(crate) values: Values,
    /// By turn: every turn's if asked for, and always those of `cycles`.
    pub(crate) decisions: BTreeMap<usize, Decisions>,
    /// The turns at which policy iteration went round in a circle.
    pub(crate) cycles: Vec<usize>,
    /// For those of them that mix two plays.
    pub(crate) second_plays: BTreeMap<usize, SecondPlay>,
    /// The most that a player could gain in open play by playing otherwise: the worst gains at
    /// each sum of scores, added up.
    pub(crate) deviation: f64,
    /// The part of that which is rounding.
    pub(crate) rounding: f64,
    /// The most that horizons and last rounds add to that.
    pub(crate) boundary_error: f64,
}

/// How far some solved turns may be out.
#[derive(Clone, Default)]
pub(super) struct Errors {
    /// The worst orbit's, by the sum of its scores.
    deviations: BTreeMap<u32, Deviation>,
    pub(super) boundary: f64,
}

impl Errors {
    /// A game passes through each sum of scores at most once.
    pub(super) fn deviation(&self) -> Deviation {
        self.deviations.values().fold(Deviation::default(), |sum, &worst| sum.plus(worst))
    }
}

pub(super) struct OpenSolver<'a> {
    engine: &'a Engine,
    values: &'a mut dyn TurnValues,
    errors: &'a mut Errors,
    keep_decisions: bool,
    /// The horizons are good for questions about the totals below this.
    asked: usize,
    finishes: Finishes,
    guesses: Guesses,
    decisions: BTreeMap<OpenTurn, Decisions>,
    circles: BTreeMap<OpenTurn, Option<SecondPlay>>,
}

impl Engine {
    pub(crate) fn solve_open(
        &self,
        players: usize,
        keep_decisions: bool,
        effort: &mut Effort,
    ) -> Result<Solution, Halt> {
        let grid = Grid::new(self.rules(), players);
        let (mut values, mut errors) = (Values::zeros(grid), Errors::default());
        let asked = if players <= MOST_PLAYERS_PREPARED_FOR { USUAL_TOTALS } else { 1 };
        let mut solver =
            OpenSolver { keep_decisions, asked, ..OpenSolver::new(self, &mut values, &mut errors) };
        solver.solve(grid.turns(), effort)?;
        let OpenSolver { decisions, circles, .. } = solver;
        Ok(Solution {
            values,
            decisions: decisions
                .into_iter()
                .map(|(turn, decisions)| (grid.index(&turn), decisions))
                .collect(),
            cycles: circles.keys().map(|turn| grid.index(turn)).collect(),
            second_plays: circles
                .into_iter()
                .filter_map(|(turn, second)| Some((grid.index(&turn), second?)))
                .collect(),
            deviation: errors.deviation().whole,
            rounding: errors.deviation().rounding,
            boundary_error: errors.boundary,
        })
    }
}

impl<'a> OpenSolver<'a> {
    pub(super) fn new(engine: &'a Engine, values: &'a mut dyn TurnValues, errors: &'a mut Errors) -> Self {
        let (finishes, guesses, decisions, circles) = Default::default();
        Self {
            engine,
            values,
            errors,
            keep_decisions: false,
            asked: 1,
            finishes,
            guesses,
            decisions,
            circles,
        }
    }

    /// Every turn that can follow one of these must be among them, or have its value already.
    pub(super) fn solve(
        &mut self,
        turns: impl Iterator<Item = OpenTurn>,
        effort: &mut Effort,
    ) -> Result<(), Halt> {
        let by_sum = orbits_by_score_sum(self.engine.rules(), turns);
        let Some(players) = by_sum.iter().flatten().next().map(|turn| turn.scores.len()) else {
            return Ok(());
        };
        self.solve_finishes(&by_sum, effort)?;
        let (already, orbits, mut orbits_done) = (effort.done, by_sum.iter().map(Vec::len).sum::<usize>(), 0);
        let mut waiting: Vec<&[OpenTurn]> = Vec::new();
        for part in by_sum
            .iter()
            .flat_map(|same_sum| same_sum.chunks(same_sum.len().div_ceil(same_sum.len().div_ceil(BLOCK))))
        {
            waiting.push(part);
            let count: usize = waiting.iter().map(|part| part.len()).sum();
            // A few turns that are left over would not fill the lanes of a block of their own.
            let left = orbits - orbits_done - count;
            if left == 0 || count.min(4 * left) * players >= fewest_turns(players) {
                orbits_done += count;
                let done = already + (1.0 - already) * orbits_done as f64 / orbits as f64;
                let firsts = waiting.iter().copied().flatten();
                let turns = firsts.flat_map(|first| orbit_from(self.engine.rules(), first)).count();
                effort.expect_sweeps(usual_sweeps(players) * turns as f64, done);
                self.solve_block(&std::mem::take(&mut waiting), effort)?;
                effort.done = done;
                effort.check_in(orbits_done, orbits)?;
            }
        }
        Ok(())
    }

    /// A mover who needs one brain can finish with the largest leads. Solving all their last rounds at once, and
    /// not as each block needs them, fills the lanes.
    fn solve_finishes(&mut self, by_sum: &[Vec<OpenTurn>], effort: &mut Effort) -> Result<(), Halt> {
        let (engine, rules, asked, mut reach) =
            (self.engine, self.engine.rules(), self.asked, self.engine.reach());
        let turns = by_sum
            .iter()
            .flatten()
            .flat_map(|first| orbit_from(rules, first))
            .filter(|turn| turn.need(rules) == 1);
        let values = &*self.values;
        let with_horizon = |turn: OpenTurn| {
            let horizon = first_horizon(engine, &mut reach, values, &turn, asked);
            (turn, horizon)
        };
        self.finishes.solve_for(engine, turns.map(with_horizon), effort)
    }

    /// `by_sum` has the first turn of each orbit.
    fn solve_block(&mut self, by_sum: &[&[OpenTurn]], effort: &mut Effort) -> Result<(), Halt> {
        let (engine, rules, asked) = (self.engine, self.engine.rules(), self.asked);
        let (values, finishes) = (&mut *self.values, &mut self.finishes);
        let mut block =
            Block { engine, values, finishes, keep_decisions: self.keep_decisions, by_sum: Vec::new() };
        self.guesses.descend_to(by_sum[0][0].score_sum());
        for (number, firsts) in by_sum.iter().enumerate() {
            let turns: Vec<OpenTurn> = firsts.iter().flat_map(|first| orbit_from(rules, first)).collect();
            let values = &*block.values;
            let turns = parallel::map_light(&turns, |turn| {
                (turn.clone(), first_horizon(engine, &mut engine.reach(), values, turn, asked))
            });
            let stakes = engine.many_stakes(values, &turns, block.finishes, effort)?;
            let guesses = parallel::map_light(&turns, |(turn, _)| self.guesses.guess(turn));
            if number + 1 < by_sum.len() {
                turns.iter().zip(&guesses).for_each(|((turn, _), guess)| self.guesses.note(turn, guess));
            }
            let members = turns.into_iter().zip(stakes).zip(guesses);
            let mut members = members.map(|(((turn, _), stakes), guess)| OrbitTurn::new(turn, stakes, guess));
            let orbit = |first| Orbit::new(members.by_ref().take(orbit_from(rules, first).count()).collect());
            block.by_sum.push(firsts.iter().map(orbit).collect());
            block.evaluate(effort)?;
        }
        block.iterate(effort)?;
        let mut orbits: Vec<Orbit> = block.by_sum.into_iter().flatten().collect();
        self.note_errors(&mut orbits);
        orbits
            .iter()
            .flat_map(|orbit| &orbit.members)
            .for_each(|member| self.guesses.note(&member.turn, &member.play.banked));
        self.note_decisions(orbits, effort)
    }

    fn note_errors(&mut self, orbits: &mut [Orbit]) {
        let engine = self.engine;
        let errors = parallel::map_mut(orbits, |orbit| {
            let mut reach = engine.reach();
            let boundaries =
                orbit.members.iter().map(|member| engine.boundary_error(&member.stakes, &mut reach));
            (orbit.members[0].turn.score_sum(), orbit.deviation(engine), boundaries.fold(0.0, f64::max))
        });
        for (sum, deviation, boundary) in errors {
            let worst = self.errors.deviations.entry(sum).or_default();
            (*worst, self.errors.boundary) = (worst.max(deviation), self.errors.boundary.max(boundary));
        }
    }

    fn note_decisions(&mut self, orbits: Vec<Orbit>, effort: &mut Effort) -> Result<(), Halt> {
        let (engine, mut undecided, mut posed) = (self.engine, Vec::new(), Vec::new());
        for orbit in orbits {
            let has_circled = orbit.has_circled();
            for member in orbit.members.into_iter().filter(|_| has_circled || self.keep_decisions) {
                if has_circled {
                    let Settled { decisions, second } = match member.mixture {
                        Some(mixture) => mixture,
                        None => Settled {
                            decisions: engine.decisions_of(&member.play, &member.stakes, effort)?,
                            second: None,
                        },
                    };
                    self.circles.insert(member.turn.clone(), second);
                    self.decisions.insert(member.turn, decisions);
                } else if let Some(decisions) = member.decisions {
                    self.decisions.insert(member.turn, decisions);
                } else {
                    posed.push((member.sweep_order(), member.stakes.to_decide(engine.graph())));
                    undecided.push(member.turn);
                }
            }
        }
        let decided = undecided.into_iter().zip(engine.sweep_sorted(posed, effort)?);
        self.decisions.extend(decided.filter_map(|(turn, (_, swept))| Some((turn, swept.decisions?))));
        Ok(())
    }
}

/// What a bust loses is not known yet, and is taken to be half of what is lost after banking one brain.
fn first_horizon(
    engine: &Engine,
    reach: &mut Reach,
    values: &dyn TurnValues,
    turn: &OpenTurn,
    asked: usize,
) -> Horizon {
    let rules = engine.rules();
    let after_one = match turn.need(rules) {
        1 => reach.catch_up(&turn.last_round(rules, 1).deficits, 0),
        _ => others(values.of(&turn.next(rules, 1)), turn.scores.len() - 1),
    };
    engine.open_horizon(reach, turn, after_one / 2.0, asked)
}
