//! A rough solve of a whole game. It is the real one with two short cuts: only the scores of a lattice are
//! solved, and most turns are not swept but take the best of the plays that other turns' sweeps have found.

use rustc_hash::FxHashMap;

use super::LastTurnPlays;
use super::last_round::RoughRound;
use super::lattice::{Lattice, Weights};
use super::menu::{Menu, Menus, RoughStakes, after_a_bust, pick_plays};
use crate::game::{OpenTurn, Scores, distinct_seats};
use crate::parallel;
use crate::rules::{RollLimit, Rules};
use crate::solver::open::orbit::{orbit_from, orbits_by_score_sum};
use crate::solver::shipped::NeedPlay;
use crate::solver::{Chances, Effort, Engine, Grid, Halt, Problem, TurnValues, Values, add_scaled};
use crate::sorting::Arrange;

const MOST_PLAYERS: usize = 6;
/// A crowd of unequal teams takes a sketch for each line-up that is picked from it, so those are kept short.
const TEAMS_OF_A_CROWD: usize = 3;
/// The lattice is as fine as this many turns allow, or as it must be.
const TURNS: f64 = 130_000.0;
const MOST_TURNS: f64 = 300_000.0;
/// Its steps are no longer than this on average.
const LONGEST_STEP: f64 = 2.4;
/// A turn's totals are told apart up to so far past the need, and up to so many in all.
const PAST_THE_NEED: usize = 18;
const MOST_TOTALS: usize = 44;
/// Leads are told apart up to so far past the target.
const RISES: usize = 32;
/// The nodes of the graph, times the turns that are swept.
const NODES_SWEPT: usize = 72_000_000;
const SWEPT_AT_ONCE: usize = 32;
/// The turns, times the plays that each tries.
const PLAYS_TRIED: f64 = 5e6;
/// A sketch of so few turns is solved a second time, so that its first turns gain from the plays found later.
const TURNS_SOLVED_TWICE: f64 = 30_000.0;

pub(super) struct Sketch {
    lattice: Lattice,
    /// Its "scores" are the numbers of the lattice's points.
    values: Values,
    /// What a typical turn banks, by the mover's point and then the leading rival's.
    plays: Vec<Vec<Vec<f64>>>,
}

/// How many of a game's players can be sketched together under these rules.
pub(super) fn sketched_players(rules: &Rules, players: usize) -> usize {
    let fits = |&players: &usize| turns(rules, players, fewest_points(rules)) <= MOST_TURNS;
    match (3..=MOST_PLAYERS).rfind(fits).unwrap_or(2) {
        most if players > most && rules.players().is_some() => most.min(TEAMS_OF_A_CROWD),
        most => most.min(players),
    }
}

fn turns(rules: &Rules, players: usize, points: usize) -> f64 {
    distinct_seats(rules, players) as f64 * (points as f64).powi(players as i32)
}

fn fewest_points(rules: &Rules) -> usize {
    let target = rules.target() as usize;
    (((target - 1) as f64 / LONGEST_STEP).ceil() as usize + 1)
        .max(4)
        .min(target)
}

impl Sketch {
    pub(super) fn new(
        engine: &Engine,
        limits: &[RollLimit],
        effort: &mut Effort,
    ) -> Result<Self, Halt> {
        let batches = match engine.shipped {
            Some(_) => 0,
            None => (NODES_SWEPT / engine.graph().layout().nodes() / SWEPT_AT_ONCE).clamp(1, 32),
        };
        Ok(Draft::solved(engine, limits, batches, effort)?.sketch)
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.values.flat()) + self.plays.len().pow(2) * MOST_TOTALS * size_of::<f64>()
    }

    /// What a typical turn banks, with this score and that of the leading rival.
    pub(super) fn play(&self, score: u32, leader: u32) -> &[f64] {
        let point = |score| self.lattice.scores.partition_point(|&point| point <= score) - 1;
        &self.plays[point(score)][point(leader)]
    }

    /// About how many brains the leading score rises by in a round: the best of several turns.
    pub(super) fn leaders_pace(&self) -> f64 {
        let mean: f64 = self
            .play(0, 0)
            .iter()
            .enumerate()
            .map(|(total, chance)| total as f64 * chance)
            .sum();
        2.0 * mean
    }

    /// Every player's chance at the start of a turn. Filling in can leave a very small one below zero.
    pub(super) fn chances(&self, turn: &OpenTurn) -> Chances {
        // The points round the turn, each by its index and with its share. Every score adds a digit.
        let grid = self.values.grid;
        let mut corners = vec![(turn.seat, 1.0)];
        for &score in &turn.scores {
            let weights = self.lattice.weights(score, 0);
            let mut finer = Vec::with_capacity(corners.len() * weights.len());
            for (index, share) in corners {
                for &(point, weight) in &weights {
                    finer.push((index * grid.target + point as usize, share * weight));
                }
            }
            corners = finer;
        }

        let mut chances = Chances::from_elem(0.0, grid.players);
        for (index, share) in corners {
            add_scaled(&mut chances, share, self.values.at(index));
        }
        chances
    }
}

/// Those of last turns, and those of some open turns of a game of four.
#[cfg(test)]
pub(crate) fn plays_to_ship(
    engine: &Engine,
    effort: &mut Effort,
) -> Result<[Vec<NeedPlay>; 2], Halt> {
    const BATCHES: usize = 3;
    let last_turns = engine
        .last_turn_plays(RollLimit::NONE, effort)?
        .swept
        .clone();
    let mut draft = Draft::solved(engine, &[RollLimit::NONE; 4], BATCHES, effort)?;
    let mut open = draft.plays.remove(&RollLimit::NONE).unwrap_or_default();
    open.retain(|play| !last_turns.contains(play));
    Ok([last_turns, open])
}

/// By the number of chasers, and then by their points as digits.
fn rounds(
    rules: &Rules,
    lattice: &Lattice,
    players: usize,
    plays: &LastTurnPlays,
) -> Vec<Vec<RoughRound>> {
    let mut rounds = vec![vec![RoughRound::over(RISES)]];
    for chasers in 1..players {
        let mut longer = Vec::new();
        for score in &lattice.scores {
            let deficit = (rules.target() - score) as usize;
            longer.extend(parallel::map_light(&rounds[chasers - 1], |later| {
                plays.with_first_chaser(deficit, later)
            }));
        }
        rounds.push(longer);
    }
    rounds
}

/// For each total short of the target, the points that stand in for the score that it makes of this point's.
fn steps(rules: &Rules, lattice: &Lattice, point: usize) -> Vec<Weights> {
    let scores = (lattice.scores[point]..rules.target()).take(MOST_TOTALS);
    scores.map(|score| lattice.weights(score, point)).collect()
}

fn lattice_for(rules: &Rules, players: usize) -> Lattice {
    let mut points = fewest_points(rules);
    while points < rules.target() as usize && turns(rules, players, points + 1) <= TURNS {
        points += 1;
    }
    Lattice::new(rules.target(), points)
}

struct Draft<'a> {
    rules: &'a Rules,
    sketch: Sketch,
    rounds: Vec<Vec<RoughRound>>,
    /// By point.
    steps: Vec<Vec<Weights>>,
    limits: &'a [RollLimit],
    /// What each banks, with the need of the turn that it was found for. The newest is last.
    plays: FxHashMap<RollLimit, Vec<NeedPlay>>,
}

impl<'a> Draft<'a> {
    /// On the way it sweeps so many batches of turns, for their plays.
    fn solved(
        engine: &'a Engine,
        limits: &'a [RollLimit],
        batches: usize,
        effort: &mut Effort,
    ) -> Result<Self, Halt> {
        let rules = engine.rules();
        let players = limits.len();
        let mut plays = FxHashMap::default();
        for &limit in limits {
            let mut swept = engine.last_turn_plays(limit, effort)?.swept.clone();
            swept.extend(
                engine
                    .shipped
                    .iter()
                    .flat_map(|shipped| shipped.open_plays()),
            );
            swept.retain(|(_, banked)| banked[0] < 1.0);
            plays.insert(limit, swept);
        }
        let lattice = lattice_for(rules, players);
        let last_turns = engine.last_turn_plays(RollLimit::NONE, effort)?;
        let grid = Grid {
            target: lattice.scores.len(),
            ..Grid::new(rules, players)
        };
        let mut draft = Self {
            rules,
            rounds: rounds(rules, &lattice, players, &last_turns),
            steps: (0..grid.target)
                .map(|point| steps(rules, &lattice, point))
                .collect(),
            limits,
            plays,
            sketch: Sketch {
                lattice,
                values: Values::zeros(grid),
                plays: Vec::new(),
            },
        };

        let by_sum = orbits_by_score_sum(rules, grid.turns());
        let sums = by_sum.len();
        let tried = (PLAYS_TRIED / grid.count()).clamp(24.0, 400.0) as usize;
        let mut batches_swept = 0;
        for (number, firsts) in by_sum.iter().enumerate() {
            effort.check_in(number, sums)?;
            // The sums of scores share the batches evenly.
            let batches_due = (2 * (number + 1) * batches + sums) / (2 * sums);
            if batches_due > batches_swept {
                batches_swept = batches_due;
                draft.sweep_a_sample(engine, firsts, tried, effort)?;
            }
            draft.solve(firsts, tried);
        }
        if grid.count() <= TURNS_SOLVED_TWICE {
            by_sum.iter().for_each(|firsts| draft.solve(firsts, tried));
        }
        draft.sketch.plays = draft.typical_plays(tried);
        Ok(draft)
    }

    fn need(&self, point: usize) -> usize {
        (self.rules.target() - self.sketch.lattice.scores[point]) as usize
    }

    /// For each total, the share of it that leaves the mover on the same point.
    fn staying(&self, point: usize) -> Vec<f64> {
        let mut staying = vec![0.0; (self.need(point) + PAST_THE_NEED).min(MOST_TOTALS)];
        for (share, weights) in staying.iter_mut().zip(&self.steps[point]) {
            let own = weights.iter().find(|weight| weight.0 as usize == point);
            *share = own.map_or(0.0, |weight| weight.1);
        }
        staying
    }

    fn stakes(&self, turn: &OpenTurn) -> RoughStakes {
        let point = turn.scores[0] as usize;
        let players = turn.scores.len();
        let values = &self.sketch.values;
        let staying = self.staying(point);
        let totals = staying.len();
        let mut scoring = vec![0.0; players * staying.len()];
        // The mover's point is the last digit of the next turn's index.
        let from_the_first_point = values.grid.index(&turn.next(self.rules, 0)) - point;
        for (total, weights) in self.steps[point].iter().enumerate() {
            for &(other, weight) in weights.iter().filter(|weight| weight.0 as usize != point) {
                let next = values.at(from_the_first_point + other as usize);
                for (player, chance) in next[players - 1..]
                    .iter()
                    .chain(&next[..players - 1])
                    .enumerate()
                {
                    scoring[player * totals + total] += weight * chance;
                }
            }
        }

        let chasers = turn.chasers(self.rules);
        let index = chasers.iter().fold(0, |index, &point| {
            index * values.grid.target + point as usize
        });
        let round = &self.rounds[chasers.len()][index];
        for (rise, total) in (self.need(point)..totals).enumerate() {
            for (player, &chance) in round.after(rise).iter().enumerate() {
                scoring[player * totals + total] = chance;
            }
        }
        RoughStakes {
            point,
            roll_limit: self.limits[turn.seat],
            scoring,
            staying,
        }
    }

    /// For each point, so many plays: those for the nearest needs, and of them the newest.
    fn menus(&self, tried: usize) -> Menus {
        let mut menus = Menus::default();
        for (&limit, plays) in &self.plays {
            for point in 0..self.steps.len() {
                let mut plays: Vec<&NeedPlay> = plays.iter().rev().collect();
                plays.arrange_by_key(|(need, _)| need.abs_diff(self.need(point)));
                let staying = self.staying(point);
                let mut menu = Menu::default();
                for (_, banked) in plays.into_iter().take(tried) {
                    menu.add(banked, &staying);
                }
                menus.entry(limit).or_default().push(menu);
            }
        }
        menus
    }

    /// Records the values of these orbits, by the plays found so far.
    fn solve(&mut self, firsts: &[OpenTurn], tried: usize) {
        let menus = self.menus(tried);
        let solved = parallel::map_light(firsts, |first| {
            let orbit: Vec<OpenTurn> = orbit_from(self.rules, first).collect();
            let values = pick_plays(
                &orbit
                    .iter()
                    .map(|turn| self.stakes(turn))
                    .collect::<Vec<_>>(),
                &menus,
            );
            (orbit, values)
        });
        for (turn, chances) in solved
            .iter()
            .flat_map(|(orbit, values)| orbit.iter().zip(values))
        {
            self.sketch.values.record(turn, chances);
        }
    }

    /// The leading rival sits opposite the mover, and the rest have half as many points.
    fn typical_plays(&self, tried: usize) -> Vec<Vec<Vec<f64>>> {
        let menus = self.menus(tried);
        let Grid {
            players,
            target: points,
            seats,
        } = self.sketch.values.grid;
        let mut plays = vec![Vec::new(); points];
        for (point, by_leader) in plays.iter_mut().enumerate() {
            for leader in 0..points as u32 {
                let mut scores = Scores::from_elem(leader / 2, players);
                scores[0] = point as u32;
                scores[players / 2] = leader;
                let turn = OpenTurn {
                    seat: seats / 2,
                    scores,
                };
                let after_a_bust = self.sketch.values.of(&turn.next(self.rules, 0))[players - 1];
                by_leader.push(self.stakes(&turn).best_play(&menus, after_a_bust));
            }
        }
        plays
    }

    /// Adds the best plays of some of these orbits' turns.
    fn sweep_a_sample(
        &mut self,
        engine: &Engine,
        firsts: &[OpenTurn],
        tried: usize,
        effort: &mut Effort,
    ) -> Result<(), Halt> {
        let menus = self.menus(tried);
        let mut posed = Vec::new();
        let size = SWEPT_AT_ONCE.min(firsts.len() * firsts[0].scores.len());
        for number in 0..size {
            let orbit = orbit_from(
                self.rules,
                &firsts[(2 * number + 1) * firsts.len() / (2 * size)],
            );
            let orbit: Vec<RoughStakes> = orbit.map(|turn| self.stakes(&turn)).collect();
            let place = number % orbit.len();
            let values = pick_plays(&orbit, &menus);
            let stakes = &orbit[place];
            let mut payoffs = stakes.payoffs(after_a_bust(&values, place));
            let horizon = payoffs.len() - 1;
            payoffs.resize(horizon + engine.graph().most_gain, payoffs[horizon]);
            let problem = Problem::played(payoffs, horizon).within(stakes.roll_limit);
            posed.push((self.need(stakes.point) as i32, problem));
        }

        for ((need, problem), swept) in posed.iter().zip(engine.sweep_sorted(&posed, effort)?) {
            if swept.banked[0] < 1.0 {
                let plays = self.plays.entry(problem.roll_limit).or_default();
                plays.push((*need as usize, swept.banked));
            }
        }
        Ok(())
    }
}
