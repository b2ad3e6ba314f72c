//! The *coarse solve*, which makes a [`CoarseGame`]. It is the real solve with two short cuts: only the scores of a
//! grid are solved, and most turns are not swept but take the best of the policies that other turns' sweeps have found.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::candidates::{Candidate, CoarseContinuation, Outcomes, after_a_bust, pick_policies};
use super::coarse_game::CoarseGame;
use super::last_round::{CoarseRound, RoundSolver};
use super::last_turns::{LastTurns, affordable_sweeps, by_units, pose};
use super::policy_pool::PolicyPool;
use super::scale::Scale;
use super::size::{FEWEST_CANDIDATES, Sizing, outcomes};
use crate::game::scores::ending::{OpenTurn, Scores};
use crate::parallel;
use crate::rules::{RollLimit, Rules};
use crate::solver::control::effort::Effort;
use crate::solver::control::halt::Halt;
use crate::solver::control::resuming::Footprint;
use crate::solver::engine::Engine;
use crate::solver::keeping::RollLimits;
use crate::solver::numbering::TurnNumbering;
use crate::solver::one_turn::shipped::ShippedTurn;
use crate::solver::open::cycle::{cycle_from, cycles_by_score_sum};
use crate::solver::open::{TurnValues, ValueTable};
use crate::turn::count_states;

/// The nodes that the sweeps of open turns may visit together, once for each total. It is about a fifth of a second.
const NODE_VISITS: f64 = 1.2e9;
/// The smallest batch of sweeps, which fills the widest vectors twice.
const FEWEST_SWEEPS: usize = 32;
/// The most open turns that are swept, however cheap sweeps are. The value is chosen by judgement.
const MOST_SWEEPS: usize = 2_048;
/// With more ways than this for the dice to lie, the fewest sweeps take over a second.
const QUICK_STATES: usize = 400_000;
/// The candidates are listed afresh after each batch of sweeps, so there are at most so many batches. The value is
/// chosen by judgement.
const MOST_BATCHES: usize = 32;
/// The products that may go into trying policies, in all the turns together. It is half of the most work that a usual
/// coarse game may take.
const WORK_OF_TRYING: f64 = 1.5e8;
/// The most candidates that one turn tries. The value is chosen by judgement.
const MOST_CANDIDATES: usize = 400;
/// A coarse game of so few turns is solved a second time, so that its first turns gain from the policies found later.
/// The value is chosen by judgement.
const TURNS_SOLVED_TWICE: f64 = 30_000.0;
/// A sweep makes the mover stop where less than this share of what the turn could gain is left. The value is chosen by
/// judgement.
const LEFT_TO_GAIN: f64 = 1e-3;
/// Solving so many cycles or last rounds takes a few milliseconds.
const CYCLES_A_CHECK: usize = 512;

/// A coarse solve as far as it has got.
pub(super) struct CoarseSolver {
    rules: Arc<Rules>,
    scale: Scale,
    candidates_a_turn: usize,
    limits: RollLimits,
    /// The first turn of each cycle, by the sum of its points, the highest first.
    by_sum: Arc<Vec<Vec<OpenTurn>>>,
    /// How many sums of points are solved, counting on through a second pass. `cycles_done` counts within the next sum.
    sums_done: usize,
    cycles_done: usize,
    batches_swept: usize,
    pub(super) known: FxHashMap<RollLimit, PolicyPool>,
    coarse_game: CoarseGame,
    /// The last rounds, by the number of chasers, and then by their points as digits.
    rounds: Vec<Vec<CoarseRound>>,
    /// The outcomes of a turn, by the mover's point.
    outcomes: Vec<Outcomes>,
    /// The candidates of a turn, by its limit on rolls, and then by the mover's point.
    candidates: FxHashMap<RollLimit, Vec<Vec<Candidate>>>,
}

impl Footprint for CoarseSolver {
    fn bytes(&self) -> usize {
        let rounds: usize = self.rounds.iter().flatten().map(CoarseRound::bytes).sum();
        let cycles: usize = self.by_sum.iter().map(Vec::len).sum();
        let candidates = self.candidates.values().flatten().flatten();
        let candidates: usize = candidates
            .map(|policy| size_of_val(policy) + size_of_val(&policy.chances[..]))
            .sum();
        self.coarse_game.bytes() + rounds + cycles * size_of::<OpenTurn>() + 2 * candidates
    }
}

/// How many open turns a coarse game should sweep for their policies, if it may take this share of the usual work.
pub(super) fn usual_sweeps(engine: &Engine, last_turns: &LastTurns, share: f64) -> usize {
    let is_usual = ShippedTurn::suits_target(engine.rules().target());
    let is_slow = || count_states(engine.rules()).is_ok_and(|states| states > QUICK_STATES);
    if engine.shipped.is_some() && (is_usual || is_slow()) {
        return 0;
    }
    affordable_sweeps(engine, &last_turns.scale, share * NODE_VISITS)
        .clamp(FEWEST_SWEEPS, MOST_SWEEPS)
}

impl CoarseSolver {
    /// Starts the solve of a game whose seats have these limits on rolls. `known` must have some policies for each
    /// limit.
    pub(super) fn new(
        rules: &Arc<Rules>,
        last_rounds: RoundSolver,
        sizing: &Sizing,
        limits: &[RollLimit],
        known: FxHashMap<RollLimit, PolicyPool>,
    ) -> Self {
        let players = limits.len();
        let scale = &last_rounds.last_turns.scale;
        let grid = sizing.grid(players);
        let numbering = TurnNumbering {
            target: grid.scores.len(),
            ..TurnNumbering::new(rules, players)
        };

        let work_of_a_candidate = numbering.count() * outcomes(scale, numbering.target) as f64;
        let affordable_candidates = sizing.share(players) * WORK_OF_TRYING / work_of_a_candidate;
        Self {
            rules: rules.clone(),
            scale: *scale,
            candidates_a_turn: (affordable_candidates as usize)
                .clamp(FEWEST_CANDIDATES, MOST_CANDIDATES),
            limits: limits.into(),
            by_sum: cycles_by_score_sum(rules, numbering.turns()).into(),
            sums_done: 0,
            cycles_done: 0,
            batches_swept: 0,
            known,
            rounds: vec![vec![last_rounds.over(scale.leads, players)]],
            outcomes: (0..numbering.target)
                .map(|point| Outcomes::new(scale, &grid, point))
                .collect(),
            candidates: FxHashMap::default(),
            coarse_game: CoarseGame {
                grid,
                values: ValueTable::zeros(numbering),
                policies: FxHashMap::default(),
                typical: FxHashMap::default(),
            },
        }
    }

    /// Solves every turn that is left, from the highest scores down. In all it sweeps about `sweeps` turns, for their
    /// policies.
    ///
    /// The last rounds come first. Then each sum of points may have a sample of its turns swept, which adds to the
    /// candidates, before its cycles pick theirs.
    pub(super) fn solve(
        &mut self,
        engine: &Engine,
        last_rounds: RoundSolver,
        sweeps: usize,
        effort: &mut Effort,
    ) -> Result<(), Halt> {
        self.solve_rounds(last_rounds, effort)?;
        if self.candidates.is_empty() {
            self.list_candidates();
        }

        let by_sum = self.by_sum.clone();
        let sums = by_sum.len();
        let batches = (sweeps / FEWEST_SWEEPS).min(MOST_BATCHES).min(sums);
        let is_solved_twice =
            self.coarse_game.values.numbering.count() <= TURNS_SOLVED_TWICE && batches > 0;
        let steps = if is_solved_twice { 2 * sums } else { sums };
        while self.sums_done < steps {
            let firsts = &by_sum[self.sums_done % sums];
            // The sums of scores share the batches evenly.
            let batches_due = (2 * (self.sums_done + 1) * batches + sums) / (2 * sums);
            if batches_due.min(batches) > self.batches_swept {
                effort
                    .once(|effort| self.sweep_a_sample(engine, firsts, sweeps / batches, effort))?;
                self.batches_swept = batches_due;
                self.list_candidates();
            }
            for some in firsts[self.cycles_done..].chunks(CYCLES_A_CHECK) {
                self.solve_cycles(some);
                self.cycles_done += some.len();
                effort.check_in(self.sums_done, steps)?;
            }
            self.cycles_done = 0;
            self.sums_done += 1;
        }
        Ok(())
    }

    /// Solves the last rounds that are left, from the fewest chasers up.
    fn solve_rounds(&mut self, last_rounds: RoundSolver, effort: &mut Effort) -> Result<(), Halt> {
        let numbering = self.coarse_game.values.numbering;
        let most_chasers = numbering.turn(0).chasers(&self.rules).len();
        self.rounds.resize_with(most_chasers + 1, Vec::new);
        for chasers in 1..=most_chasers {
            let (shorter, longer) = self.rounds.split_at_mut(chasers);
            let (later, rounds) = (&shorter[chasers - 1], &mut longer[0]);
            let missing = Vec::from_iter(rounds.len()..numbering.target * later.len());
            for numbers in missing.chunks(CYCLES_A_CHECK) {
                rounds.extend(parallel::map_light(numbers, |number| {
                    let score = self.coarse_game.grid.scores[number / later.len()];
                    let deficit = self.scale.target - score as usize;
                    last_rounds.with_first_chaser(
                        deficit,
                        &later[number % later.len()],
                        numbering.players - chasers,
                    )
                }));
                effort.check_in(0, 1)?;
            }
        }
        Ok(())
    }

    pub(super) fn finish(&mut self) -> CoarseGame {
        for (seat, limit) in self.limits.clone().into_iter().enumerate() {
            // Where all have one limit, a seat in the middle is the most typical.
            let is_alike = self.limits.iter().all(|&other| other == limit);
            let seats = self.coarse_game.values.numbering.seats;
            let seat = if is_alike { seats / 2 } else { seat };
            if !self.coarse_game.typical.contains_key(&limit) {
                let typical = self.typical_policies(seat);
                self.coarse_game.typical.insert(limit, typical);
            }
        }
        for (limit, known) in self.known.drain() {
            let policies = known.policies.into_iter().map(|(_, banked)| banked);
            self.coarse_game.policies.insert(limit, policies.collect());
        }
        self.coarse_game.clone()
    }

    fn need(&self, point: usize) -> usize {
        self.scale.target - self.coarse_game.grid.scores[point] as usize
    }

    fn list_candidates(&mut self) {
        let numbering = self.coarse_game.values.numbering;
        let points: Vec<usize> = (0..numbering.target).collect();
        for (&limit, known) in &self.known {
            let candidates = parallel::map_light(&points, |&point| {
                let numbers = known
                    .pick_for(self.need(point), self.candidates_a_turn)
                    .into_iter();
                let policies = numbers.map(|number| Candidate {
                    number,
                    chances: self.outcomes[point].chances(&known.policies[number].1),
                });
                policies.collect()
            });
            self.candidates.insert(limit, candidates);
        }
    }

    /// Every player's chance after each outcome of a turn: from the solved turns for the points of the grid, and from
    /// the last round for the leads.
    fn continuation(&self, turn: &OpenTurn) -> CoarseContinuation<'_> {
        let point = turn.scores[0] as usize;
        let players = turn.scores.len();
        let values = &self.coarse_game.values;
        let points = self.outcomes[point].points;
        let outcomes = points + self.scale.leads;
        let mut chances = vec![0.0; players * outcomes];
        // The mover's point is the last digit of the next turn's index, and the mover its last player.
        let after_a_bust = values.numbering.index(&turn.next(&self.rules, 0));
        for outcome in 1..points {
            let next = values.at(after_a_bust + outcome);
            chances[outcome] = next[players - 1];
            for player in 1..players {
                chances[player * outcomes + outcome] = next[player - 1];
            }
        }

        let chasers = turn.chasers(&self.rules);
        let index = chasers.iter().fold(0, |index, &point| {
            index * values.numbering.target + point as usize
        });
        let round = &self.rounds[chasers.len()][index];
        for (player, row) in chances
            .chunks_mut(outcomes)
            .enumerate()
            .take(chasers.len() + 1)
        {
            row[points..].copy_from_slice(round.by_lead(1, player));
        }
        CoarseContinuation {
            candidates: &self.candidates[&self.limits[turn.seat]][point],
            outcomes,
            chances,
        }
    }

    fn continuation_of_the_cycle(
        &self,
        first: &OpenTurn,
    ) -> (Vec<OpenTurn>, Vec<CoarseContinuation<'_>>) {
        let turns: Vec<OpenTurn> = cycle_from(&self.rules, first).collect();
        let continuation = turns.iter().map(|turn| self.continuation(turn)).collect();
        (turns, continuation)
    }

    /// Records the values of these cycles, by the policies found so far.
    fn solve_cycles(&mut self, firsts: &[OpenTurn]) {
        let solved = parallel::map_light(firsts, |first| {
            let (turns, continuation) = self.continuation_of_the_cycle(first);
            (turns, pick_policies(&continuation))
        });
        for (turns, values) in &solved {
            for (turn, chances) in turns.iter().zip(values) {
                self.coarse_game.values.record(turn, chances);
            }
        }
    }

    /// The number of the policy that this seat takes, by its point and then the best rival's. That rival is taken to
    /// sit opposite, and the other players to have half as many points.
    fn typical_policies(&self, seat: usize) -> Vec<usize> {
        let TurnNumbering {
            players,
            target: points,
            ..
        } = self.coarse_game.values.numbering;
        let mut numbers = Vec::new();
        for point in 0..points as u32 {
            for best_rival in 0..points as u32 {
                let mut scores = Scores::from_elem(best_rival / 2, players);
                scores[0] = point;
                scores[players / 2] = best_rival;
                let turn = OpenTurn { seat, scores };
                let after_a_bust =
                    self.coarse_game.values.of(&turn.next(&self.rules, 0))[players - 1];
                let continuation = self.continuation(&turn);
                let best = continuation.best_candidate(&continuation.by_scoring(), after_a_bust);
                numbers.push(continuation.candidates[best].number);
            }
        }
        numbers
    }

    /// Adds the best policies of up to so many of these cycles' turns.
    fn sweep_a_sample(
        &mut self,
        engine: &Engine,
        firsts: &[OpenTurn],
        most: usize,
        effort: &mut Effort,
    ) -> Result<(), Halt> {
        let unit = self.scale.unit;
        let mut posed = Vec::new();
        let size = most.min(firsts.len() * firsts[0].scores.len());
        for number in 0..size {
            let first = &firsts[(2 * number + 1) * firsts.len() / (2 * size)];
            let (turns, cycle) = self.continuation_of_the_cycle(first);
            let place = number % cycle.len();
            let bust = after_a_bust(&pick_policies(&cycle), place);
            let point = turns[place].scores[0] as usize;
            let mut payoffs = self.outcomes[point].payoffs(&cycle[place].worths(bust));
            let most = payoffs.iter().copied().fold(bust, f64::max);
            let is_enough = |payoff: &f64| most - payoff <= LEFT_TO_GAIN * (most - bust);
            let enough = payoffs.iter().position(is_enough).unwrap_or(payoffs.len());
            payoffs.truncate(enough.max(1) + 1);
            let problem = pose(engine, unit, &payoffs, self.limits[turns[place].seat]);
            posed.push((self.need(point) as i32, problem));
        }

        for ((need, problem), swept) in posed.iter().zip(engine.sweep_sorted(&posed, effort)?) {
            let policy = (*need as usize, by_units(&swept.banked, unit));
            if let Some(known) = self.known.get_mut(&problem.roll_limit)
                && policy.1[0] < 1.0
                && !known.policies[known.of_last_turns..].contains(&policy)
            {
                known.policies.push(policy);
            }
        }
        Ok(())
    }
}
