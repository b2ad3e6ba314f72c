//! A rough solve of a whole game. It is the real one with two short cuts: only the scores of a lattice are
//! solved, and most turns are not swept but take the best of the plays that other turns' sweeps have found.

use std::collections::BTreeMap;

use super::last_round::{LastTurnPlays, RoughRound};
use super::lattice::{Lattice, Weights};
use crate::game::{OpenTurn, Scores, distinct_seats};
use crate::parallel;
use crate::rules::{RollLimit, Rules};
use crate::solver::effort::{Effort, Halt};
use crate::solver::engine::Engine;
use crate::solver::grid::Grid;
use crate::solver::open::orbit::{Leg, close_exactly, orbit_from, orbits_by_score_sum};
use crate::solver::open::{TurnValues, Values};
use crate::solver::shipped::NeedPlay;
use crate::solver::sweep::Problem;
use crate::solver::worth::Chances;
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
/// How many times the turns of an orbit pick their plays, each time for better values.
const PICKS: usize = 2;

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
    (((target - 1) as f64 / LONGEST_STEP).ceil() as usize + 1).max(4).min(target)
}

impl Sketch {
    pub(super) fn new(engine: &Engine, limits: &[RollLimit], effort: &mut Effort) -> Result<Self, Halt> {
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
        let mean: f64 = self.play(0, 0).iter().enumerate().map(|(total, chance)| total as f64 * chance).sum();
        2.0 * mean
    }

    /// Every player's chance at the start of a turn. Filling in can leave a very small one below zero.
    pub(super) fn chances(&self, turn: &OpenTurn) -> Chances {
        let (grid, mut corners) = (self.values.grid, vec![(turn.seat, 1.0)]);
        for weights in turn.scores.iter().map(|&score| self.lattice.weights(score, 0)) {
            let finer = |&(index, share): &(usize, f64)| {
                weights
                    .iter()
                    .map(move |&(point, weight)| (index * grid.target + point as usize, share * weight))
            };
            corners = corners.iter().flat_map(finer).collect();
        }
        let mut chances = Chances::from_elem(0.0, grid.players);
        for (index, share) in corners {
            chances.iter_mut().zip(self.values.at(index)).for_each(|(sum, chance)| *sum += share * chance);
        }
        chances
    }
}

/// Those of last turns, and those of some open turns of a game of four.
#[cfg(test)]
pub(in crate::solver) fn plays_to_ship(
    engine: &Engine,
    effort: &mut Effort,
) -> Result<[Vec<NeedPlay>; 2], Halt> {
    const BATCHES: usize = 3;
    let last_turns = engine.last_turn_plays(RollLimit::NONE, effort)?.swept.clone();
    let mut draft = Draft::solved(engine, &[RollLimit::NONE; 4], BATCHES, effort)?;
    let mut open = draft.plays.remove(&RollLimit::NONE).unwrap_or_default();
    open.retain(|play| !last_turns.contains(play));
    Ok([last_turns, open])
}

/// By the number of chasers, and then by their points as digits.
fn rounds(rules: &Rules, lattice: &Lattice, players: usize, plays: &LastTurnPlays) -> Vec<Vec<RoughRound>> {
    let mut rounds = vec![vec![RoughRound::over(RISES)]];
    for chasers in 1..players {
        let later = &rounds[chasers - 1];
        let with = |&score: &u32| {
            parallel::map_light(later, |later| {
                plays.with_first_chaser((rules.target() - score) as usize, later)
            })
        };
        rounds.push(lattice.scores.iter().flat_map(with).collect());
    }
    rounds
}

/// For each total short of the target, the points that stand in for the score that it makes of this point's.
fn steps(rules: &Rules, lattice: &Lattice, point: usize) -> Vec<Weights> {
    (lattice.scores[point]..rules.target())
        .take(MOST_TOTALS)
        .map(|score| lattice.weights(score, point))
        .collect()
}

struct Draft<'a> {
    rules: &'a Rules,
    sketch: Sketch,
    rounds: Vec<Vec<RoughRound>>,
    /// By point.
    steps: Vec<Vec<Weights>>,
    limits: &'a [RollLimit],
    /// What each banks, with the need of the turn that it was found for. The newest is last.
    plays: BTreeMap<RollLimit, Vec<NeedPlay>>,
}

/// What each total is worth, apart from the share of it that stays on the mover's own point, and so counts as a bust.
struct RoughStakes {
    point: usize,
    roll_limit: RollLimit,
    /// By player and then total.
    scoring: Vec<f64>,
    staying: Vec<f64>,
}

impl RoughStakes {
    fn payoffs(&self, after_a_bust: f64) -> Vec<f64> {
        self.staying
            .iter()
            .zip(&self.scoring)
            .map(|(staying, scoring)| scoring + staying * after_a_bust)
            .collect()
    }
}

/// The plays that the turns of one point try, one after another. Each is as long as those turns' stakes.
struct Menu {
    banked: Vec<f64>,
    staying: Vec<f64>,
}

/// By point, for each limit on rolls.
type Menus = BTreeMap<RollLimit, Vec<Menu>>;

impl<'a> Draft<'a> {
    /// On the way it sweeps so many batches of turns, for their plays.
    fn solved(
        engine: &'a Engine,
        limits: &'a [RollLimit],
        batches: usize,
        effort: &mut Effort,
    ) -> Result<Self, Halt> {
        let (rules, players, mut plays) = (engine.rules(), limits.len(), BTreeMap::new());
        for &limit in limits {
            let mut swept = engine.last_turn_plays(limit, effort)?.swept.clone();
            swept.extend(engine.shipped.iter().flat_map(|shipped| shipped.open_plays()));
            swept.retain(|(_, banked)| banked[0] < 1.0);
            plays.insert(limit, swept);
        }
        let finer = (fewest_points(rules)..=rules.target() as usize)
            .take_while(|&points| turns(rules, players, points) <= TURNS);
        let lattice = Lattice::new(rules.target(), finer.last().unwrap_or_else(|| fewest_points(rules)));
        let grid = Grid { target: lattice.scores.len(), ..Grid::new(rules, players) };
        let mut draft = Self {
            rules,
            rounds: rounds(rules, &lattice, players, &*engine.last_turn_plays(RollLimit::NONE, effort)?),
            steps: (0..grid.target).map(|point| steps(rules, &lattice, point)).collect(),
            limits,
            plays,
            sketch: Sketch { lattice, values: Values::zeros(grid), plays: Vec::new() },
        };
        let by_sum = orbits_by_score_sum(rules, grid.turns());
        let tried = (PLAYS_TRIED / grid.count()).clamp(24.0, 400.0) as usize;
        for (number, firsts) in by_sum.iter().enumerate() {
            effort.check_in(number, by_sum.len())?;
            // The sums of scores share the batches evenly.
            let batches_until = |number: usize| (2 * number * batches + by_sum.len()) / (2 * by_sum.len());
            if batches_until(number + 1) > batches_until(number) {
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

    fn staying(&self, point: usize) -> Vec<f64> {
        let own = |weights: &Weights| {
            weights.iter().filter(|weight| weight.0 as usize == point).map(|weight| weight.1).sum()
        };
        let mut staying: Vec<f64> = self.steps[point].iter().map(own).collect();
        staying.resize((self.need(point) + PAST_THE_NEED).min(MOST_TOTALS), 0.0);
        staying
    }

    fn stakes(&self, turn: &OpenTurn) -> RoughStakes {
        let (point, players, values) = (turn.scores[0] as usize, turn.scores.len(), &self.sketch.values);
        let staying = self.staying(point);
        let (totals, mut scoring) = (staying.len(), vec![0.0; players * staying.len()]);
        // The mover's point is the last digit of the next turn's index.
        let from_the_first_point = values.grid.index(&turn.next(self.rules, 0)) - point;
        for (total, weights) in self.steps[point].iter().enumerate() {
            for &(other, weight) in weights.iter().filter(|weight| weight.0 as usize != point) {
                let next = values.at(from_the_first_point + other as usize);
                for (player, chance) in next[players - 1..].iter().chain(&next[..players - 1]).enumerate() {
                    scoring[player * totals + total] += weight * chance;
                }
            }
        }
        let chasers = turn.chasers(self.rules);
        let round = &self.rounds[chasers.len()]
            [chasers.iter().fold(0, |index, &point| index * values.grid.target + point as usize)];
        for (rise, total) in (self.need(point)..totals).enumerate() {
            round
                .after(rise)
                .iter()
                .enumerate()
                .for_each(|(player, &chance)| scoring[player * totals + total] = chance);
        }
        RoughStakes { point, roll_limit: self.limits[turn.seat], scoring, staying }
    }

    /// For each point, so many plays: those for the nearest needs, and of them the newest.
    fn menus(&self, tried: usize) -> Menus {
        let menu = |limit: &RollLimit, point: usize| {
            let mut plays: Vec<&NeedPlay> = self.plays[limit].iter().rev().collect();
            plays.arrange_by_key(|(need, _)| need.abs_diff(self.need(point)));
            let (staying, mut menu) = (self.staying(point), Menu { banked: Vec::new(), staying: Vec::new() });
            for (_, banked) in plays.into_iter().take(tried) {
                let mut cut = vec![0.0; staying.len()];
                banked
                    .iter()
                    .enumerate()
                    .for_each(|(total, chance)| cut[total.min(staying.len() - 1)] += chance);
                menu.staying.push(dot(&cut, &staying));
                menu.banked.extend(cut);
            }
            menu
        };
        let by_point = |limit| (0..self.steps.len()).map(|point| menu(limit, point)).collect();
        self.plays.keys().map(|limit| (*limit, by_point(limit))).collect()
    }

    /// Records the values of these orbits, by the plays found so far.
    fn solve(&mut self, firsts: &[OpenTurn], tried: usize) {
        let menus = self.menus(tried);
        let solved = parallel::map_light(firsts, |first| {
            let orbit: Vec<OpenTurn> = orbit_from(self.rules, first).collect();
            let values = pick_plays(&orbit.iter().map(|turn| self.stakes(turn)).collect::<Vec<_>>(), &menus);
            (orbit, values)
        });
        for (turn, chances) in solved.iter().flat_map(|(orbit, values)| orbit.iter().zip(values)) {
            self.sketch.values.record(turn, chances);
        }
    }

    /// The leading rival sits opposite the mover, and the rest have half as many points.
    fn typical_plays(&self, tried: usize) -> Vec<Vec<Vec<f64>>> {
        let menus = self.menus(tried);
        let Grid { players, target: points, .. } = self.sketch.values.grid;
        let play = |point: usize, leader: usize| {
            let mut scores = Scores::from_elem(leader as u32 / 2, players);
            scores[0] = point as u32;
            scores[players / 2] = leader as u32;
            let turn = OpenTurn { seat: distinct_seats(self.rules, players) / 2, scores };
            let stakes = self.stakes(&turn);
            let payoffs = stakes.payoffs(self.sketch.values.of(&turn.next(self.rules, 0))[players - 1]);
            let plays = menus[&stakes.roll_limit][point].banked.chunks(payoffs.len());
            plays.max_by(|a, b| dot(a, &payoffs).total_cmp(&dot(b, &payoffs))).unwrap_or_default().to_vec()
        };
        (0..points).map(|point| (0..points).map(|leader| play(point, leader)).collect()).collect()
    }

    /// Adds the best plays of some of these orbits' turns.
    fn sweep_a_sample(
        &mut self,
        engine: &Engine,
        firsts: &[OpenTurn],
        tried: usize,
        effort: &mut Effort,
    ) -> Result<(), Halt> {
        let (menus, mut posed, mut needs) = (self.menus(tried), Vec::new(), Vec::new());
        let size = SWEPT_AT_ONCE.min(firsts.len() * firsts[0].scores.len());
        for number in 0..size {
            let orbit = orbit_from(self.rules, &firsts[(2 * number + 1) * firsts.len() / (2 * size)]);
            let orbit: Vec<RoughStakes> = orbit.map(|turn| self.stakes(&turn)).collect();
            let (place, values) = (number % orbit.len(), pick_plays(&orbit, &menus));
            let stakes = &orbit[place];
            let mut payoffs = stakes.payoffs(after_a_bust(&values, place));
            let horizon = payoffs.len() - 1;
            payoffs.resize(horizon + engine.graph().most_gain, payoffs[horizon]);
            needs.push(self.need(stakes.point));
            posed.push((
                self.need(stakes.point) as i32,
                Problem::played(payoffs, horizon).within(stakes.roll_limit),
            ));
        }
        for (need, (problem, swept)) in needs.into_iter().zip(engine.sweep_sorted(posed, effort)?) {
            if swept.banked[0] < 1.0 {
                self.plays.entry(problem.roll_limit).or_default().push((need, swept.banked));
            }
        }
        Ok(())
    }
}

/// The values of an orbit whose turns each take the best play of their menu.
fn pick_plays(orbit: &[RoughStakes], menus: &Menus) -> Vec<Chances> {
    let players = orbit[0].scoring.len() / orbit[0].staying.len();
    let menu = |stakes: &RoughStakes| &menus[&stakes.roll_limit][stakes.point];
    let plays = |stakes: &RoughStakes| menu(stakes).banked.chunks(stakes.staying.len());
    let by_scoring: Vec<Vec<f64>> = orbit
        .iter()
        .map(|stakes| plays(stakes).map(|banked| dot(banked, &stakes.scoring)).collect())
        .collect();
    let mut values = vec![Chances::from_elem(1.0 / players as f64, players); orbit.len()];
    for pick in 0..=PICKS {
        let leg = |(place, stakes): (usize, &RoughStakes)| {
            let staying = &menu(stakes).staying;
            // At first a bust is taken to be a little worse than one brain.
            let bust = if pick == 0 {
                0.8 * stakes.scoring[1] / (1.0 - 0.8 * stakes.staying[1])
            } else {
                after_a_bust(&values, place)
            };
            let worths = by_scoring[place]
                .iter()
                .zip(staying)
                .map(|(scoring, staying)| scoring + staying * bust)
                .enumerate();
            let (best, _) = worths.reduce(|best, next| if next.1 > best.1 { next } else { best })?;
            let banked = plays(stakes).nth(best)?;
            let scoring = stakes.scoring.chunks(banked.len()).map(|chances| dot(banked, chances)).collect();
            Some(Leg { nothing: staying[best], something: 1.0 - staying[best], scoring })
        };
        let legs: Option<Vec<Leg>> = orbit.iter().enumerate().map(leg).collect();
        let closed =
            legs.and_then(|legs| (0..orbit.len()).map(|start| close_exactly(&legs, start)).collect());
        values = closed.unwrap_or(values);
    }
    values
}

fn after_a_bust(values: &[Chances], place: usize) -> f64 {
    values[(place + 1) % values.len()].last().copied().unwrap_or(0.0)
}

/// As far as the shorter goes. Four sums side by side let the processor use its vectors.
#[inline]
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let length = a.len().min(b.len());
    let ((a, a_rest), (b, b_rest)) = (a[..length].as_chunks::<4>(), b[..length].as_chunks::<4>());
    let sums = a
        .iter()
        .zip(b)
        .fold([0.0; 4], |sums, (a, b)| std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]));
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}
