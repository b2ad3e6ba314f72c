//! Policy iteration. Given how each turn of an orbit is played, its values follow in closed form;
//! given the values, a sweep finds better play, until there is none.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::certificate::{Deviation, SolvedTurn};
use super::orbit::{Leg, close_exactly, orbits_by_score_sum, others_score};
use super::{Values, from_next};
use crate::game::{OpenTurn, Round};
use crate::solver::action_values::Chances;
use crate::solver::bound::repeated;
use crate::solver::effort::{Effort, Halt};
use crate::solver::engine::{Engine, USUAL_TOTALS};
use crate::solver::grid::Grid;
use crate::solver::stakes::{Stakes, others};
use crate::solver::sweep::{Decisions, PlayForward, Problem, Swept};
use crate::turn::Unplayable;

/// Orbits in memory at once.
pub(super) const BLOCK: usize = 1_024;
/// A relative gain below this is rounding.
const NO_GAIN: f64 = 8.0 * f64::EPSILON;
/// Two ways of playing a turn whose outcomes differ by less are the same.
const SAME_PLAY: f64 = 1e-13;
/// From then on only one player changes at a time, which with two players is sure to converge.
const ALL_AT_ONCE: usize = 6;
const MOST_ITERATIONS: usize = 100;

pub(crate) struct Solution {
    pub(crate) values: Values,
    /// By turn: every turn's if asked for, and always those of `cycles`.
    pub(crate) decisions: BTreeMap<usize, Decisions>,
    /// The turns at which policy iteration went round in a circle.
    pub(crate) cycles: Vec<usize>,
    /// The most that a player could gain in open play by playing otherwise: the worst gains at
    /// each sum of scores, added up.
    pub(crate) deviation: f64,
    /// The part of that which is rounding.
    pub(crate) rounding: f64,
    /// The most that horizons and last rounds add to that.
    pub(crate) boundary_error: f64,
}

struct OrbitTurn {
    index: usize,
    turn: OpenTurn,
    stakes: Stakes,
    play: Play,
    decisions: Option<Decisions>,
}

/// One way to play a turn.
#[derive(Clone)]
struct Play {
    banked: Vec<f64>,
    /// The payoffs that it is best for. A first guess has none.
    best_for: Option<Problem>,
}

struct Orbit {
    members: Vec<OrbitTurn>,
    legs: Vec<Leg>,
    values: Vec<Chances>,
    /// For each turn, how far its last sweep's value was from the mover's chance.
    gains: Vec<f64>,
    /// The profiles tried one player at a time.
    tried: Vec<Profile>,
    done: bool,
    cycled: bool,
}

/// A way to play each turn of an orbit.
struct Profile {
    plays: Vec<Play>,
    values: Vec<Chances>,
    gains: Vec<f64>,
    /// The most that one of the gains can add up to.
    deviation: f64,
}

impl Engine {
    pub(crate) fn solve_open(
        &self,
        players: usize,
        keep_decisions: bool,
        effort: &mut Effort,
    ) -> Result<Solution, Halt> {
        let grid = Grid::new(self.rules(), players);
        let (decisions, cycles) = Default::default();
        let mut solution = Solution {
            values: Values::zeros(grid),
            decisions,
            cycles,
            deviation: 0.0,
            rounding: 0.0,
            boundary_error: 0.0,
        };
        if players == 2 {
            self.solve_chases(grid, effort)?;
        }
        let mut above = FxHashMap::default();
        let (already, mut turns_done) = (effort.done, 0);
        for same_sum in orbits_by_score_sum(self.rules(), grid) {
            let (mut worst, mut here) = (Deviation::default(), FxHashMap::default());
            for block in same_sum.chunks(BLOCK) {
                let mut orbits = self.first_guesses(&solution.values, block, &above, effort)?;
                self.iterate(&solution.values, &mut orbits, keep_decisions, effort)?;
                let mut reach = self.reach();
                for orbit in orbits {
                    worst = worst.max(self.deviation(&orbit.solved_turns(), &orbit.legs, &mut reach));
                    for (member, values) in orbit.members.into_iter().zip(&orbit.values) {
                        let error = self.boundary_error(&member.stakes, &mut reach);
                        solution.boundary_error = solution.boundary_error.max(error);
                        solution.values.set(member.index, values);
                        solution
                            .decisions
                            .extend(member.decisions.map(|decisions| (member.index, decisions)));
                        solution.cycles.extend(orbit.cycled.then_some(member.index));
                        here.insert(member.index, member.play.banked);
                        turns_done += 1;
                    }
                }
                effort.done = already + (1.0 - already) * turns_done as f64 / grid.count();
            }
            solution.deviation += worst.whole;
            solution.rounding += worst.rounding;
            above = here;
        }
        solution.cycles.sort_unstable();
        Ok(solution)
    }

    /// Each sum of scores needs only one new last turn, which would be swept alone. Solving all that are likely
    /// to be needed beforehand fills the lanes.
    fn solve_chases(&self, grid: Grid, effort: &mut Effort) -> Result<(), Halt> {
        let (rules, mut reach) = (self.rules(), self.reach());
        let furthest_ahead = grid.turn((grid.target - 1) * grid.target);
        let bust_loss = reach.at_least(grid.target) / 2.0;
        let horizon = self.open_horizon(&mut reach, &furthest_ahead, bust_loss, USUAL_TOTALS);
        let widest = furthest_ahead.last_round(rules, horizon.total + self.graph().most_gain);
        let leads = widest.deficits.iter().flat_map(|&widest| 1..=widest);
        let chases: Vec<Round> = leads.map(|lead| Round { deficits: [lead][..].into(), ..widest }).collect();
        self.round_results(&chases, effort).map(drop)
    }

    /// Each turn starts out played as its neighbour was, where somebody has one brain more.
    fn first_guesses(
        &self,
        values: &Values,
        block: &[Vec<usize>],
        above: &FxHashMap<usize, Vec<f64>>,
        effort: &mut Effort,
    ) -> Result<Vec<Orbit>, Halt> {
        let (grid, rules, mut reach) = (values.grid, self.rules(), self.reach());
        let turns: Vec<OpenTurn> = block.iter().flatten().map(|&index| grid.turn(index)).collect();
        let horizons = turns.iter().map(|turn| {
            let after_one = match turn.need(rules) {
                1 => reach.catch_up(&turn.last_round(rules, 1).deficits, 0),
                _ => others(values.at(grid.index(&turn.next(rules, 1))), grid.players - 1),
            };
            (turn, self.open_horizon(&mut reach, turn, after_one / 2.0, USUAL_TOTALS))
        });
        let stakes = self.many_stakes(values, &horizons.collect::<Vec<_>>(), 0, effort)?;
        let mut members = turns.into_iter().zip(stakes).map(|(turn, stakes)| {
            let index = grid.index(&turn);
            let neighbour =
                (0..grid.players as u32).find_map(|digit| above.get(&(index + grid.target.pow(digit))));
            let play = Play { banked: neighbour.cloned().unwrap_or_else(|| vec![0.5, 0.5]), best_for: None };
            OrbitTurn { index, turn, stakes, play, decisions: None }
        });
        let orbit = |turns: &Vec<usize>| {
            let (legs, values, gains, tried) = Default::default();
            let members = members.by_ref().take(turns.len()).collect();
            Orbit { members, legs, values, gains, tried, done: false, cycled: false }
        };
        Ok(block.iter().map(orbit).collect())
    }

    fn iterate(
        &self,
        values: &Values,
        orbits: &mut [Orbit],
        keep_decisions: bool,
        effort: &mut Effort,
    ) -> Result<(), Halt> {
        for iteration in 0.. {
            let mut active: Vec<&mut Orbit> = orbits.iter_mut().filter(|orbit| !orbit.done).collect();
            if active.is_empty() {
                break;
            }
            let mut posed = Vec::new();
            for orbit in &mut active {
                orbit.evaluate()?;
                self.widen_horizons(values, orbit, effort)?;
                for (member, values) in orbit.members.iter().zip(&orbit.values) {
                    posed.push(self.pose_turn(member, values, keep_decisions));
                }
            }
            let mut swept = self.sweep_sorted(posed, effort)?.into_iter();
            for orbit in active {
                let swept = swept.by_ref().take(orbit.members.len()).collect();
                orbit.improve(swept, iteration)?;
            }
        }

        let (mut members, mut problems) = (Vec::new(), Vec::new());
        for orbit in orbits.iter_mut().filter(|orbit| orbit.cycled || keep_decisions) {
            for member in orbit.members.iter_mut().filter(|member| member.decisions.is_none()) {
                // The kept play of a cycle is not the best for its values, so its decisions come from its own payoffs.
                let (payoffs, horizon) = match member.play.best_for.take().filter(|_| orbit.cycled) {
                    Some(Problem { payoffs, horizon, .. }) => (payoffs, horizon),
                    None => (member.stakes.payoffs(), member.stakes.horizon.total),
                };
                let problem = Problem::decided(payoffs, horizon, member.stakes.trusted(self.graph()));
                problems.push((member.turn.deficit(), problem));
                members.push(member);
            }
        }
        let swept = self.sweep_sorted(problems, effort)?;
        members.iter_mut().zip(swept).for_each(|(member, (_, swept))| member.decisions = swept.decisions);
        Ok(())
    }

    /// The first horizons rested on a guess at what a bust loses.
    fn widen_horizons(&self, values: &Values, orbit: &mut Orbit, effort: &mut Effort) -> Result<(), Halt> {
        let mut widened = false;
        for OrbitTurn { turn, stakes, .. } in &mut orbit.members {
            if stakes.slack(self.graph()) > f64::EPSILON * stakes.loss(0) {
                let horizon = self.open_horizon(&mut self.reach(), turn, stakes.loss(0) / 2.0, 1);
                if horizon.total > stakes.horizon.total {
                    *stakes = self.many_stakes(values, &[(turn, horizon)], 0, effort)?.swap_remove(0);
                    widened = true;
                }
            }
        }
        if widened { orbit.evaluate() } else { Ok(()) }
    }

    fn pose_turn(&self, member: &OrbitTurn, values: &[f64], keep_decisions: bool) -> (i32, Problem) {
        let mut problem = Problem::played(member.stakes.payoffs(), member.stakes.horizon.total);
        // With two players, play that gains its own player nothing changes nothing for the other.
        if values.len() == 2 && member.play.best_for.is_some() {
            let worth = member.stakes.worth(values);
            problem.play_forward = PlayForward::IfWorthMoreThan(worth + NO_GAIN * worth.abs());
            problem.decide = keep_decisions.then(|| member.stakes.trusted(self.graph()));
        }
        (member.turn.deficit(), problem)
    }
}

impl Orbit {
    fn solved_turns(&self) -> Vec<SolvedTurn<'_>> {
        let turns = self.members.iter().zip(&self.values).zip(&self.gains);
        turns.map(|((member, chances), &gain)| SolvedTurn { stakes: &member.stakes, chances, gain }).collect()
    }

    /// Finds the values of the present play, and from them what a bust is worth in each turn.
    fn evaluate(&mut self) -> Result<(), Halt> {
        let leg = |OrbitTurn { play, stakes, .. }: &_| Leg::new(&play.banked, stakes.expect(&play.banked, 1));
        self.legs = self.members.iter().map(leg).collect();
        let values: Option<Vec<Chances>> =
            (0..self.legs.len()).map(|start| close_exactly(&self.legs, start)).collect();
        self.values = values.ok_or(Halt::Unplayable(Unplayable::Stalemate))?;
        for (place, member) in self.members.iter_mut().enumerate() {
            from_next(member.stakes.row_mut(0), &self.values[(place + 1) % self.values.len()]);
        }
        Ok(())
    }

    fn improve(&mut self, swept: Vec<(Problem, Swept)>, iteration: usize) -> Result<(), Halt> {
        let mut better = Vec::new();
        self.gains.clear();
        for (place, (member, (problem, swept))) in self.members.iter_mut().zip(swept).enumerate() {
            // A loss can only be rounding, and is counted against us too.
            self.gains.push((swept.value - member.stakes.worth(&self.values[place])).abs());
            member.decisions = swept.decisions;
            if !swept.banked.is_empty()
                && (member.play.best_for.is_none() || differ(&member.play.banked, &swept.banked))
            {
                better.push((place, Play { banked: swept.banked, best_for: Some(problem) }));
            }
        }
        self.done = better.is_empty();
        if !self.done && iteration >= ALL_AT_ONCE {
            let same = |tried: &Profile| tried.values.iter().zip(&self.values).all(|(a, b)| !differ(a, b));
            let circled = iteration == MOST_ITERATIONS || self.tried.iter().any(same);
            let added_up = |(place, &gain)| repeated(gain, others_score(&self.legs, place));
            self.tried.push(Profile {
                plays: self.members.iter().map(|member| member.play.clone()).collect(),
                values: self.values.clone(),
                gains: self.gains.clone(),
                deviation: self.gains.iter().enumerate().map(added_up).fold(0.0, f64::max),
            });
            if circled {
                return self.settle();
            }
            better.truncate(1);
        }
        for (place, play) in better {
            self.members[place].play = play;
        }
        Ok(())
    }

    /// Keeps the profile from which a player can gain least.
    fn settle(&mut self) -> Result<(), Halt> {
        if let Some(Profile { plays, gains, .. }) =
            std::mem::take(&mut self.tried).into_iter().min_by(|a, b| a.deviation.total_cmp(&b.deviation))
        {
            for (member, play) in self.members.iter_mut().zip(plays) {
                (member.play, member.decisions) = (play, None);
            }
            self.gains = gains;
        }
        (self.done, self.cycled) = (true, true);
        self.evaluate()
    }
}

fn differ(a: &[f64], b: &[f64]) -> bool {
    let at = |list: &[f64], index: usize| list.get(index).copied().unwrap_or(0.0);
    (0..a.len().max(b.len())).any(|index| {
        let (a, b) = (at(a, index), at(b, index));
        (a - b).abs() > SAME_PLAY * a.max(b)
    })
}
