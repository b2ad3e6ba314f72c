//! How much work a solve will be, from a few typical turns.
//!
//! The times below were fitted to real solves on one machine. `benches/stated_times.rs` tries them on others.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::endgame::MANY_CHASES;
use super::engine::{Engine, USUAL_TOTALS};
use super::grid::Grid;
use super::open::{fewest_turns, usual_sweeps};
use super::reach::{Chance, Reach, quick_chances, rough_chances, usual_needs};
use super::sweep::LANES;
use crate::game::{OpenTurn, Scores, has_tiebreaks};
use crate::parallel;
use crate::rules::{Ending, Tie};
use crate::turn::{Graph, count_states};

/// Seconds for a full batch to follow an edge there and back, and to take any other step of a sweep.
const EDGE: f64 = 7e-9;
const STEP: f64 = 6e-9;
/// Seconds to look up the round that follows a total, and to fill in one player's chance after a total.
const LOOK_UP: f64 = 100e-9;
const ROUND_CHANCE: f64 = 10e-9;
/// The same for an open turn, whose chances every iteration reads again.
const OPEN_CHANCE: f64 = 25e-9;
/// Seconds for each edge and total, of what is done only once: the chances of long turns, and fresh memory.
const SET_UP: f64 = 4.7e-9;
/// Where more turns than this have one sum of scores, each has a solved one very like it.
const MANY_TURNS: f64 = 256.0;
/// Late in a game: the sweeps of an open turn, and what a last round takes, in sweeps of such a turn.
const AHEAD_SWEEPS: f64 = 2.0;
const AHEAD_ROUND: f64 = 1.0;

#[derive(Clone, Debug)]
pub(crate) struct Forecast {
    /// Seconds of one core: sweeping open turns, sweeping last rounds, and all that only one thread does.
    open_seconds: f64,
    round_seconds: f64,
    serial_seconds: f64,
    /// The batches of open turns that can be swept at one time.
    batches: f64,
    /// The last rounds to solve.
    pub(crate) rounds: f64,
    /// The horizon of the longest turn.
    pub(crate) horizon: usize,
    /// The chances of long turns that were worked out for it, which the solve need not work out again.
    pub(crate) true_reach: Arc<[Chance]>,
}

impl Forecast {
    /// It uses up the engine, whose rough chances would spoil a solve.
    pub(crate) fn new(engine: Engine, players: usize) -> Self {
        let true_reach = quick_chances(&engine);
        engine.learn(Arc::default(), rough_chances(&true_reach));
        let (rules, graph, mut reach) = (engine.rules(), engine.graph(), engine.reach());
        let (turns, target) = (Grid::new(rules, players).count(), rules.target() as usize);
        let most_chasers = if rules.ending() == Ending::Immediate { 0 } else { players - 1 };
        let safe_lead = reach.horizon(1, &vec![1; most_chasers], 0.3, USUAL_TOTALS).total;
        let longest_turn = graph.last_horizon.unwrap_or(usize::MAX);
        let horizon = safe_lead.max(target).min(longest_turn.max(USUAL_TOTALS));

        // A batch is swept as far as its neediest turn. In a long game, few turns are worth playing up to the target.
        let need = (3 * target).div_ceil(4).min((4 * target).isqrt() + 3);
        let sums = (players * (target - 1) + 1) as f64;
        let typical = safe_lead.max(need).min(horizon);
        // A batch takes its time even if few of its lanes are filled.
        let (lanes, at_once) =
            (engine.sweeper().lanes as f64, (turns / sums).max(fewest_turns(players) as f64).min(turns));
        let batches = at_once / lanes + 0.5;
        let mut sweeps = usual_sweeps(players);
        // The first guess is oftener right with few rolls to choose about, or with a like turn to guess from.
        if rules.max_rolls().is_some() || (players > 3 && at_once > MANY_TURNS) {
            sweeps *= 0.7;
        }
        let set_up =
            SET_UP * (graph.layout().edges_of_all_nodes() * safe_lead.max(usual_needs(graph))) as f64;
        let mut forecast = Self {
            open_seconds: turns / at_once
                * batches
                * sweeps
                * batch_seconds(&engine, &mut reach, need, typical, most_chasers > 0),
            round_seconds: 0.0,
            serial_seconds: OPEN_CHANCE * turns * ((typical + graph.most_gain) * players) as f64 + set_up,
            batches,
            rounds: 0.0,
            horizon,
            true_reach,
        };

        let leads = (safe_lead.max(target + USUAL_TOTALS / 2) + graph.most_gain)
            .min(longest_turn.saturating_add(target));
        let need = (leads.min(longest_turn) / 2).max(1);
        // Without the bus, turns with later chasers share their start.
        let unshared = if rules.has_bus() { need } else { 2 };
        let [last, earlier] = [(need, need + 1, false), (unshared, safe_lead.max(need + 1), true)].map(
            |(need, horizon, is_chased)| {
                (horizon, batch_seconds(&engine, &mut reach, need, horizon, is_chased))
            },
        );
        for chasers in 1..=most_chasers {
            let rounds = rounds_a_lead(&engine, players, chasers) * leads as f64;
            if players == 2 && leads >= MANY_CHASES {
                // One sweep gives every chase. Unless a tie is played out, it is the one that sets the solve up.
                forecast.rounds += rounds;
                forecast.serial_seconds += set_up * (rounds / leads as f64 - 1.0);
                continue;
            }
            let (horizon, seconds) = if chasers == 1 { last } else { earlier };
            let each = LOOK_UP * (horizon - need + graph.most_gain) as f64
                + ROUND_CHANCE * (horizon * (chasers + 1)) as f64;
            forecast.rounds += rounds;
            forecast.round_seconds += rounds / lanes * seconds;
            forecast.serial_seconds += rounds * each;
        }
        forecast
    }

    pub(crate) fn seconds(&self, threads: usize) -> f64 {
        let threads = threads as f64;
        let sweeping = self.open_seconds / self.batches.clamp(1.0, threads) + self.round_seconds / threads;
        self.serial_seconds + sweeping
    }
}

/// Far less than so many open turns take, and known at once: each turn visits each node.
pub(crate) fn fewest_seconds(graph: &Graph, turns: f64) -> f64 {
    const A_NODE: f64 = 1e-10;
    /// Those of a large box, which are visited with many totals and wait on memory.
    const A_LARGE_STATE: f64 = 1e-7;
    if !graph.is_large() {
        return A_NODE * graph.layout().nodes() as f64 * turns;
    }
    A_LARGE_STATE * count_states(&graph.rules).unwrap_or(0) as f64 * turns / parallel::threads() as f64
}

/// About how long these open turns take on the threads at hand, with the last rounds that they lead to.
pub(crate) fn seconds_to_solve(engine: &Engine, turns: &[OpenTurn]) -> f64 {
    let (rules, mut reach, lanes) = (engine.rules(), engine.reach(), engine.sweeper().lanes as f64);
    let Some(players) = turns.first().map(|turn| turn.scores.len()) else { return 0.0 };
    // Each list of chasers is solved once for each lead, whatever is added to all their scores.
    let mut lists: FxHashSet<Scores> = FxHashSet::default();
    for chasers in turns.iter().map(|turn| turn.chasers(rules)) {
        for later in (0..chasers.len()).map(|first| &chasers[first..]) {
            let least = later.iter().min().unwrap_or(&0);
            if !lists.insert(later.iter().map(|score| score - least).collect()) {
                break;
            }
        }
    }
    let safe_lead = reach.horizon(1, &vec![1; players - 1], 0.3, 1).total;
    let need = turns.iter().map(|turn| turn.need(rules)).sum::<usize>().div_ceil(turns.len());
    let batch = batch_seconds(engine, &mut reach, need + 1, safe_lead + need, true);
    // Later rounds can have several leaders, and a tiebreak's are solved several times.
    let tiebreaks = if has_tiebreaks(rules) { 2.0 * players.pow(3) as f64 } else { 0.0 };
    let rounds = (1.3 * lists.len() as f64 + 0.5 * players.pow(2) as f64 + tiebreaks) * safe_lead as f64;
    let batches = (AHEAD_SWEEPS * turns.len() as f64 + AHEAD_ROUND * rounds) / lanes;
    let bookkeeping = (turns.len() as f64 + rounds) * (safe_lead * players) as f64 * ROUND_CHANCE;
    batches * batch / parallel::threads() as f64 + bookkeeping
}

/// How many times a round with so many still to play is solved, for each size of the lead.
fn rounds_a_lead(engine: &Engine, players: usize, chasers: usize) -> f64 {
    let target = f64::from(engine.rules().target());
    // The chasers' scores span less than the target. Once one has played, the lead may be shared.
    let lists = target.powi(chasers as i32) - (target - 1.0).powi(chasers as i32);
    let leaders = if chasers + 1 < players { 2.0 } else { 1.0 };
    let iterations = match engine.rules().tie() {
        Tie::RollOff | Tie::Share => 0.0,
        Tie::OneRound => 1.0,
        Tie::ExtraRound => 4.0,
    };
    let in_tiebreaks: usize = (chasers + 1..=players).map(|tied| tied - chasers).sum();
    lists * leaders + iterations * in_tiebreaks as f64
}

/// One sweep of a batch of turns in which `need` brains take the lead, which others may then chase.
fn batch_seconds(engine: &Engine, reach: &mut Reach, need: usize, horizon: usize, is_chased: bool) -> f64 {
    let loss = |total: usize| match total.checked_sub(need) {
        None => 0.9 - 0.3 * (total as f64 / need as f64).powi(2),
        Some(over) if is_chased => 0.5 * reach.at_least(over + 1),
        Some(_) => 0.0,
    };
    let payoffs: Vec<f64> = (0..horizon + engine.graph().most_gain).map(loss).map(|loss| -loss).collect();
    let workload = engine.sweeper().workload(&payoffs, horizon);
    // Games with rescues were measured to take half as long again for what they visit.
    let rescues = if engine.graph().most_loss() > 1 { 1.5 } else { 1.0 };
    // Most of a sweep's time does not depend on its lanes.
    let lanes = 0.65 + 0.35 * engine.sweeper().lanes as f64 / LANES as f64;
    rescues * lanes * (EDGE * workload.edges + STEP * workload.steps)
}
