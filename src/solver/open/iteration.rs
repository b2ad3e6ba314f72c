//! Policy iteration in one cycle. Given each turn's policy, the cycle's values follow in closed form. Given the values,
//! a sweep finds a better policy, until there is none.

use super::certificate::{Exploitability, SolvedTurn};
use super::cycle::{TurnSummary, close_all};
use super::mixing::best_profile;
use super::policy::{TurnPolicy, mean, shift};
use super::{LastRoundTable, StoredPolicy, TurnValues, from_next};
use crate::game::scores::ending::OpenTurn;
use crate::rules::RollLimit;
use crate::solver::bounds::tails::TRUNCATION_SHARE;
use crate::solver::chances::worth::Chances;
use crate::solver::control::effort::Effort;
use crate::solver::control::halt::Halt;
use crate::solver::engine::{Engine, Posed};
use crate::solver::one_turn::continuation::Continuation;
use crate::solver::sweep::{Decisions, PlayForward, Problem, Swept};
use crate::sorting::Arrange;
use crate::turn::Unplayable;

/// With two players a relative gain below this is not pursued, and goes into the bound. It is of the order of a sweep's
/// rounding.
const NO_GAIN: f64 = 2e-14;
/// With two players, a turn is not swept again for a smaller relative shift in its payoffs, until the closing sweep.
/// The value is chosen by judgement.
const SMALL_SHIFT: f64 = 1e-6;
/// A cycle that has not converged after so many sweeps is taken to oscillate. If it would have converged after all,
/// mixing still finds its pure policies. The value is chosen by judgement.
const PLAIN_SWEEPS: usize = 6;
/// After so many sweeps no new policy is mixed in, and what is left to gain goes into the bound. It is a safeguard,
/// chosen by judgement.
const MOST_SWEEPS: usize = 60;

/// One turn of a cycle that is being solved.
pub(super) struct CycleTurn {
    pub(super) turn: OpenTurn,
    pub(super) continuation: Continuation,
    pub(super) policy: TurnPolicy,
    pub(super) decisions: Option<Decisions>,
    pub(super) mixture: Option<StoredPolicy>,
    last_sweep: Option<LastSweep>,
    /// In a cycle that oscillates: every policy that was the best at some time.
    tried: Vec<TurnPolicy>,
    /// Whether the cycle oscillates, and has left this turn with another policy than its last sweep found.
    has_a_better_policy: bool,
}

/// The payoffs that a turn was last swept for, and the best value that the sweep found.
struct LastSweep {
    payoffs: Vec<f64>,
    value: f64,
    /// How far `value` was from the worth of the policy that was kept.
    gain: f64,
}

/// A cycle that is being solved, with the values of its present policies.
pub(super) struct Cycle {
    pub(super) members: Vec<CycleTurn>,
    summaries: Vec<TurnSummary>,
    pub(super) values: Vec<Chances>,
    /// Whether a policy has changed since the values were worked out.
    pub(super) is_stale: bool,
    /// How many times the cycle has been swept since the turns with higher scores converged.
    sweeps: usize,
}

/// Which turns are swept again.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Due {
    /// The turns whose policy may no longer be the best.
    MayImprove,
    /// The turns whose payoffs have changed at all. With two players, that sweep gives the tighter bound.
    Changed,
}

impl CycleTurn {
    pub(super) fn new(turn: OpenTurn, continuation: Continuation, guess: Vec<f64>) -> Self {
        let policy = TurnPolicy::unproven(guess);
        Self {
            turn,
            continuation,
            policy,
            decisions: None,
            mixture: None,
            last_sweep: None,
            tried: Vec::new(),
            has_a_better_policy: false,
        }
    }

    /// The turn's policy as a table stores it, for a cycle that oscillated.
    pub(super) fn into_stored_policy(
        self,
        engine: &Engine,
        effort: &mut Effort,
    ) -> Result<StoredPolicy, Halt> {
        if let Some(mixture) = self.mixture {
            return Ok(mixture);
        }
        let decisions = engine.decisions_of(&self.policy, &self.continuation, effort)?;
        Ok(StoredPolicy {
            decisions,
            second: None,
        })
    }

    /// A key for sorting. Turns with like keys skip the same nodes, and so should share a sweep.
    pub(super) fn sweep_order(&self) -> i32 {
        self.turn.deficit() * (crate::limits::TARGET as i32) - self.turn.scores[0] as i32
    }

    /// The problem for the turn's next sweep, if it is due one. It is not if its payoffs are unchanged or, for
    /// [`Due::MayImprove`], have shifted too little to change its policy.
    fn pose(
        &self,
        engine: &Engine,
        values: &[f64],
        due: Due,
        keep_decisions: bool,
    ) -> Option<Posed> {
        let mut problem = self.continuation.to_play();
        let Some(last_sweep) = &self.last_sweep else {
            return Some((self.sweep_order(), problem));
        };
        let has_two_players = values.len() == 2;
        if last_sweep.payoffs == problem.payoffs {
            return None;
        }
        if due == Due::MayImprove {
            let small_shift = SMALL_SHIFT * problem.payoffs[0].abs();
            let can_wait =
                has_two_players && shift(&last_sweep.payoffs, &problem.payoffs) < small_shift;
            if can_wait
                || self.policy.stays_best(
                    &problem.payoffs,
                    engine.value_rounding(&problem.payoffs, problem.horizon),
                )
            {
                return None;
            }
        }

        // With two players, a policy that gains its own player nothing changes nothing for the other, so it is not
        // played forward.
        if has_two_players {
            let worth = self.continuation.worth(values);
            problem.play_forward = PlayForward::IfWorthMoreThan(worth + NO_GAIN * worth.abs());
            problem.decide = (keep_decisions && due == Due::Changed)
                .then(|| self.continuation.trusted(engine.graph()));
        }
        Some((self.sweep_order(), problem))
    }

    /// How far the best value of the turn is from the mover's chance. A loss can only be rounding, and counts too.
    fn gain(&self, payoffs: &[f64], values: &[f64]) -> f64 {
        match &self.last_sweep {
            Some(last) if last.payoffs == payoffs => {
                (last.value - self.continuation.worth(values)).abs()
            }
            last => last.as_ref().map_or(1.0, |last| last.gain),
        }
    }

    fn summary(&self, policy: &TurnPolicy) -> TurnSummary {
        TurnSummary::new(&policy.banked, self.continuation.expect(&policy.banked, 1))
    }
}

impl Cycle {
    pub(super) fn new(members: Vec<CycleTurn>) -> Self {
        Self {
            members,
            summaries: Vec::new(),
            values: Vec::new(),
            is_stale: true,
            sweeps: 0,
        }
    }

    /// Whether some turn has another policy than a sweep of its values would give.
    pub(super) fn has_oscillated(&self) -> bool {
        self.members
            .iter()
            .any(|member| member.has_a_better_policy || member.mixture.is_some())
    }

    pub(super) fn exploitability(&self, engine: &Engine) -> Exploitability {
        let mut turns = Vec::new();
        for (member, chances) in self.members.iter().zip(&self.values) {
            let payoffs = member.continuation.payoffs();
            let gain = member.gain(&payoffs, chances);
            turns.push(SolvedTurn {
                continuation: &member.continuation,
                payoffs,
                chances,
                gain,
            });
        }
        engine.exploitability(&turns, &self.summaries, &mut engine.tails())
    }

    pub(super) fn boundary_error(&self, engine: &Engine) -> f64 {
        let mut tails = engine.tails();
        let errors = self
            .members
            .iter()
            .map(|member| engine.boundary_error(&member.continuation, &mut tails));
        errors.fold(0.0, f64::max)
    }

    /// The turns that are due to be swept, each with its index in the cycle. If `is_staggered`, the first sweeps come
    /// one at a time.
    pub(super) fn pose(
        &self,
        engine: &Engine,
        due: Due,
        is_staggered: bool,
        keep_decisions: bool,
    ) -> Vec<(usize, Posed)> {
        let mut indexes = 0..self.members.len();
        // The policy of the player with the highest score matters most to the others, whose first sweeps are therefore
        // worth more after it.
        let unswept = indexes
            .clone()
            .filter(|&index| self.members[index].last_sweep.is_none());
        if is_staggered
            && let Some(next) = unswept.max_by_key(|&index| self.members[index].turn.scores[0])
        {
            indexes = next..next + 1;
        }

        let mut all = Vec::new();
        for index in indexes {
            let posed = self.members[index].pose(engine, &self.values[index], due, keep_decisions);
            all.extend(posed.map(|posed| (index, posed)));
        }
        all
    }

    /// Takes in the sweeps of some of the cycle's turns. `counts` says whether they count towards [`PLAIN_SWEEPS`], as
    /// they do once all the turns with higher scores have converged.
    pub(super) fn improve(
        &mut self,
        engine: &Engine,
        results: impl Iterator<Item = (usize, (Problem, Swept))>,
        counts: bool,
        effort: &mut Effort,
    ) -> Result<(), Halt> {
        self.sweeps += usize::from(
            counts
                && self
                    .members
                    .iter()
                    .all(|member| member.last_sweep.is_some()),
        );
        let mut has_new_policies = false;
        for (index, (problem, swept)) in results {
            has_new_policies |= self.take_in(index, problem, swept);
        }
        if has_new_policies && self.sweeps <= MOST_SWEEPS {
            self.mix_tried_policies(engine, effort)?;
        }
        Ok(())
    }

    pub(super) fn pick_from(&mut self, policies: &[(RollLimit, Vec<f64>)]) {
        for member in &mut self.members {
            let payoffs = member.continuation.payoffs();
            let playable = policies
                .iter()
                .filter(|(roll_limit, _)| *roll_limit == member.continuation.roll_limit);
            let worths = playable.map(|(_, banked)| (mean(banked, &payoffs), banked));
            if let Some((_, best)) = worths.max_by(|a, b| a.0.total_cmp(&b.0)) {
                member.policy = TurnPolicy::unproven(best.clone());
            }
        }
        self.is_stale = true;
    }

    /// Takes in new values of the turns with higher scores, which outdate all the policies that were tried for mixing.
    pub(super) fn start_again(&mut self, engine: &Engine, values: &dyn TurnValues) {
        for member in &mut self.members {
            engine.fill_open_rows(&mut member.continuation, values, &member.turn);
            if self.sweeps > PLAIN_SWEEPS {
                member.last_sweep = None;
                member.mixture = None;
                member.tried.clear();
                member.has_a_better_policy = false;
            }
        }
        self.sweeps = 0;
    }

    /// Finds the values of the present policies, and from them what a bust is worth in each turn.
    pub(super) fn evaluate(&mut self) -> Result<(), Halt> {
        self.summaries = self
            .members
            .iter()
            .map(|member| member.summary(&member.policy))
            .collect();
        self.values = close_all(&self.summaries).ok_or(Unplayable::Stalemate)?;
        for (index, member) in self.members.iter_mut().enumerate() {
            from_next(
                member.continuation.row_mut(0),
                &self.values[(index + 1) % self.values.len()],
            );
        }
        self.is_stale = false;
        Ok(())
    }

    /// Moves each horizon further out if it turns out too near. The first horizons rested on a guess at what a bust
    /// loses.
    pub(super) fn widen_horizons(
        &mut self,
        engine: &Engine,
        values: &dyn TurnValues,
        last_round_table: &mut LastRoundTable,
        effort: &mut Effort,
    ) -> Result<(), Halt> {
        for CycleTurn {
            turn, continuation, ..
        } in &mut self.members
        {
            if continuation.truncation_error(engine.graph())
                <= TRUNCATION_SHARE * continuation.loss(0)
            {
                continue;
            }
            let horizon =
                engine.open_horizon(&mut engine.tails(), turn, continuation.loss(0) / 2.0, 1);
            if horizon.total > continuation.horizon.total {
                let wider = [(turn.clone(), horizon)];
                *continuation = engine
                    .continuations_with_horizons(values, &wider, last_round_table, effort)?
                    .swap_remove(0);
                self.is_stale = true;
            }
        }
        if self.is_stale {
            self.evaluate()
        } else {
            Ok(())
        }
    }

    /// Takes up the policy that a sweep found. In a cycle that oscillates, the policy is only added to those that were
    /// tried. Returns whether it was added.
    fn take_in(&mut self, index: usize, problem: Problem, mut swept: Swept) -> bool {
        let member = &mut self.members[index];
        let value = swept.value;
        let mut is_new = false;
        member.decisions = swept.decisions.take();
        member.has_a_better_policy = false;
        match TurnPolicy::found(&problem, swept) {
            // Rounding can differ from one sweep to the next, and must not keep the values moving.
            Some(mut policy)
                if member.last_sweep.is_some() && !policy.differs_from(&member.policy) =>
            {
                policy.banked = std::mem::take(&mut member.policy.banked);
                member.policy = policy;
            }
            Some(policy) if self.sweeps <= PLAIN_SWEEPS => {
                member.policy = policy;
                self.is_stale = true;
            }
            Some(policy) => {
                is_new = member.tried.iter().all(|tried| policy.differs_from(tried));
                member.tried.extend(is_new.then_some(policy));
                member.has_a_better_policy = true;
            }
            None => {}
        }
        let gain = (value - mean(&member.policy.banked, &problem.payoffs)).abs();
        member.last_sweep = Some(LastSweep {
            payoffs: problem.payoffs,
            value,
            gain,
        });
        is_new
    }

    /// Gives each turn the policy, or the mixture of two, that leaves least to gain among all that were tried.
    fn mix_tried_policies(&mut self, engine: &Engine, effort: &mut Effort) -> Result<(), Halt> {
        for CycleTurn {
            policy,
            tried,
            mixture,
            ..
        } in &mut self.members
        {
            if mixture.is_none() && tried.iter().all(|tried| policy.differs_from(tried)) {
                tried.push(policy.clone());
            }
            tried.arrange_by(|a, b| a.banked[0].total_cmp(&b.banked[0]));
        }
        let summaries = |member: &CycleTurn| {
            member
                .tried
                .iter()
                .map(|policy| member.summary(policy))
                .collect()
        };
        let profile = best_profile(&self.members.iter().map(summaries).collect::<Vec<_>>());
        for (member, weighting) in self.members.iter_mut().zip(profile) {
            member.mixture = None;
            member.policy = member.tried[weighting.policy].clone();
            if let [first, second, ..] = &member.tried[weighting.policy..]
                && weighting.share_of_next > 0.0
            {
                let (mixture, banked) = engine.mixture(
                    [first, second],
                    weighting.share_of_next,
                    &member.continuation,
                    effort,
                )?;
                member.mixture = Some(mixture);
                member.policy = TurnPolicy::unproven(banked);
            }
            // The next sweep measures what is left to gain.
            member
                .last_sweep
                .iter_mut()
                .for_each(|last| last.payoffs.clear());
            member.has_a_better_policy = false;
            member.policy.forget_margin();
        }
        self.is_stale = true;
        Ok(())
    }
}
