//! How long a solve will take: a count of its work, divided by one rate.
//!
//! Work is counted in operations on vectors, as [`Sweeper::size`](super::Sweeper::size) gives them.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::endgame::MANY_CHASES;
use super::engine::USUAL_TOTALS;
use super::open::usual_sweeps;
use super::reach::{quick_chances, rough_chances, usual_needs};
use super::{Engine, Grid, ReachChance};
use crate::game::{OpenTurn, Scores, has_tiebreaks};
use crate::parallel;
use crate::rules::{Ending, Tie};

/// The work that one core of about 2023 does in a second. `cargo bench --bench stated_times` shows how well it fits.
const WORK_A_SECOND: f64 = 4e8;
/// The share of a solve that only one thread can do.
const SERIAL_SHARE: f64 = 0.2;
/// The work of looking up, storing and averaging one player's chance after one banked total.
const WORK_A_CHANCE: f64 = 8.0;
/// The work of finding, for each node of the graph, what play reaches and where a table keeps it.
const WORK_A_NODE: f64 = 150.0;
/// Two players' turns are iterated until nothing changes, in blocks too small to fill the lanes. By `benches/compare`,
/// that takes so many times the work of their sweeps.
const EXTRA_FOR_TWO: f64 = 2.2;
/// By the same measure, the loops of the bus make a pass so many times as long.
const EXTRA_FOR_THE_BUS: f64 = 1.4;
/// A sweep skips the totals at which everything stops. They start at about the lead that is caught this seldom.
const SELDOM: f64 = 0.05;

/// The work of solving some open turns, with the last rounds that they lead to.
#[derive(Clone, Debug, Default)]
pub(crate) struct Forecast {
    work: f64,
    /// The last rounds to solve.
    pub(crate) rounds: f64,
}

/// The forecast for a whole game.
#[derive(Clone, Debug)]
pub(crate) struct GameForecast {
    pub(crate) work: Forecast,
    /// The horizon of the longest turn.
    pub(crate) horizon: usize,
    /// The chances of long turns that were worked out for it, which the solve need not work out again.
    pub(crate) true_reach: Arc<[ReachChance]>,
}

/// How far the turns of a game with some chasers go.
struct Leads {
    /// The lead up to which rolling on is often best.
    played: usize,
    /// The lead from which rolling on is provably never best.
    safe: usize,
}

impl Leads {
    fn new(engine: &Engine, chasers: usize, asked: usize) -> Self {
        let mut reach = engine.reach();
        let safe = reach.horizon(1, &vec![1; chasers], 0.3, asked).total;
        let played = (1..safe).find(|&lead| chasers == 0 || reach.at_least(lead) < SELDOM);
        Self {
            played: played.unwrap_or(safe),
            safe,
        }
    }
}

/// Far less than so many turns take, and known with nothing swept.
pub(crate) fn fewest_seconds(engine: &Engine, turns: f64) -> f64 {
    let work = turns * (engine.sweeper().size(2) + 8.0 * WORK_A_CHANCE);
    Forecast { work, rounds: 0.0 }.seconds()
}

impl GameForecast {
    /// It uses up the engine, whose rough chances would spoil a solve.
    pub(crate) fn new(engine: Engine, players: usize) -> Self {
        let true_reach = quick_chances(&engine);
        engine.learn_reach(&rough_chances(engine.rules(), &true_reach));
        let rules = engine.rules();
        let target = rules.target() as usize;
        let most_chasers = if rules.ending() == Ending::Immediate {
            0
        } else {
            players - 1
        };
        let leads = Leads::new(&engine, most_chasers, USUAL_TOTALS);
        let longest_turn = engine.graph().last_horizon.unwrap_or(usize::MAX);
        let horizon = leads.safe.max(target).min(longest_turn.max(USUAL_TOTALS));

        // In a long game, few turns are worth playing up to the target.
        let need = target.div_ceil(2).min((4 * target).isqrt() + 3);
        let turns = Grid::new(rules, players).count();
        let sweeps = turns * usual_sweeps(players) * if players == 2 { EXTRA_FOR_TWO } else { 1.0 };
        let mut work = Forecast {
            work: WORK_A_NODE * engine.graph().nodes as f64,
            rounds: 0.0,
        };
        work.add_turns(&engine, sweeps, need + leads.played, horizon * players);

        let every_need = engine
            .sweeper()
            .size(leads.safe.max(usual_needs(engine.graph())));
        let lead_count = leads.safe.max(target + USUAL_TOTALS / 2) + engine.graph().most_gain;
        let lead_count = lead_count.min(longest_turn.saturating_add(target));
        for chasers in 1..=most_chasers {
            let solves_a_lead = rounds_a_lead(&engine, players, chasers);
            let rounds = solves_a_lead * lead_count as f64;
            work.rounds += rounds;
            if players == 2 && lead_count >= MANY_CHASES {
                // One sweep gives the chase of every lead.
                work.work += solves_a_lead * every_need;
            } else {
                // Without the bus, turns with one need share the rolls that come short of it.
                let unshared = if rules.has_bus() { lead_count / 2 } else { 0 };
                work.add_turns(
                    &engine,
                    rounds,
                    unshared + leads.played,
                    horizon * (chasers + 1),
                );
            }
        }
        Self {
            work,
            horizon,
            true_reach,
        }
    }
}

impl Forecast {
    /// For a few turns near the end of a game.
    pub(crate) fn of_turns(engine: &Engine, turns: &[OpenTurn]) -> Self {
        let rules = engine.rules();
        let mut work = Self::default();
        let Some(players) = turns.first().map(|turn| turn.scores.len()) else {
            return work;
        };
        let leads = Leads::new(engine, players - 1, 1);
        let needs: usize = turns.iter().map(|turn| turn.need(rules)).sum();
        let totals = needs.div_ceil(turns.len()) + leads.played;

        // Later rounds can have several leaders, and a tiebreak's are solved several times.
        let tiebreaks = if has_tiebreaks(rules) {
            2.0 * players.pow(3) as f64
        } else {
            0.0
        };
        let rounds_a_lead =
            1.3 * lists_of_chasers(engine, turns) as f64 + 0.5 * players.pow(2) as f64 + tiebreaks;
        work.rounds = rounds_a_lead * leads.safe as f64;
        let sweeps = turns.len() as f64 * usual_sweeps(players) + work.rounds;
        work.add_turns(engine, sweeps, totals, leads.safe * players);
        work
    }

    /// On the threads at hand.
    pub(crate) fn seconds(&self) -> f64 {
        let share_of_each = SERIAL_SHARE + (1.0 - SERIAL_SHARE) / parallel::threads() as f64;
        self.work / WORK_A_SECOND * share_of_each
    }

    /// Each sweep goes through so many totals, and has so many chances in its stakes.
    fn add_turns(&mut self, engine: &Engine, sweeps: f64, totals: usize, chances: usize) {
        let totals = totals.min(engine.graph().last_horizon.unwrap_or(usize::MAX));
        let extra = if engine.rules().has_bus() {
            EXTRA_FOR_THE_BUS
        } else {
            1.0
        };
        self.work +=
            sweeps * (extra * engine.sweeper().size(totals) + WORK_A_CHANCE * chances as f64);
    }
}

/// Each list of chasers is solved once for each lead, whatever is added to all their scores.
fn lists_of_chasers(engine: &Engine, turns: &[OpenTurn]) -> usize {
    let mut lists: FxHashSet<Scores> = FxHashSet::default();
    for chasers in turns.iter().map(|turn| turn.chasers(engine.rules())) {
        for later in (0..chasers.len()).map(|first| &chasers[first..]) {
            let least = later.iter().min().unwrap_or(&0);
            if !lists.insert(later.iter().map(|score| score - least).collect()) {
                break;
            }
        }
    }
    lists.len()
}

/// How many times a round with so many still to play is solved, for each size of the lead.
fn rounds_a_lead(engine: &Engine, players: usize, chasers: usize) -> f64 {
    let target = f64::from(engine.rules().target());
    // The chasers' scores span less than the target. Once one has played, the lead may be shared.
    let lists = target.powi(chasers as i32) - (target - 1.0).powi(chasers as i32);
    let leaders = if chasers + 1 < players { 2.0 } else { 1.0 };
    let iterations = match engine.rules().tie() {
        Tie::RollOff | Tie::Share | Tie::First => 0.0,
        Tie::OneRound => 1.0,
        Tie::ExtraRound => 4.0,
    };
    let in_tiebreaks: usize = (chasers + 1..=players).map(|tied| tied - chasers).sum();
    lists * leaders + iterations * in_tiebreaks as f64
}
