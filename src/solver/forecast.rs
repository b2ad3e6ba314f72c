//! How long a solve will take: its work is counted from a few typical turns, and timed by the [`pace`] of each kind.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::endgame::MANY_CHASES;
use super::engine::USUAL_TOTALS;
use super::open::{fewest_turns, usual_sweeps};
use super::reach::{quick_chances, rough_chances, usual_needs};
use super::{Engine, Grid, Reach, ReachChance, pace};
use crate::game::{OpenTurn, Scores, has_tiebreaks};
use crate::parallel;
use crate::rules::{Ending, Tie};

/// Where more turns than this have one sum of scores, each has a solved one very like it.
const MANY_TURNS: f64 = 256.0;
/// With no more rolls than this to choose about, a first guess is oftener right.
const FEW_ROLLS: u32 = 3;
/// Late in a game, the sweeps of an open turn.
const AHEAD_SWEEPS: f64 = 2.0;
/// The batches of last rounds that one thread sweeps while the others wait, for each number of chasers.
const LONE_BATCHES: f64 = 1.0;
/// The share of the first sweep for every need that is fresh memory, and so is spent even without that sweep.
const FRESH_MEMORY: f64 = 0.15;

/// The work of solving some open turns, with the last rounds that they lead to.
#[derive(Clone, Debug, Default)]
pub(crate) struct Forecast {
    /// Seconds of one core: sweeping open turns, sweeping last rounds, and all that only one thread does.
    open_seconds: f64,
    round_seconds: f64,
    serial_seconds: f64,
    /// The batches of open turns that can be swept at one time.
    batches: f64,
    /// The last rounds to solve.
    pub(crate) rounds: f64,
}

/// That of a whole game.
#[derive(Clone, Debug)]
pub(crate) struct GameForecast {
    pub(crate) work: Forecast,
    /// The horizon of the longest turn.
    pub(crate) horizon: usize,
    /// The chances of long turns that were worked out for it, which the solve need not work out again.
    pub(crate) true_reach: Arc<[ReachChance]>,
}

impl GameForecast {
    /// It uses up the engine, whose rough chances would spoil a solve.
    pub(crate) fn new(engine: Engine, players: usize) -> Self {
        let true_reach = quick_chances(&engine);
        engine.learn_reach(&rough_chances(engine.rules(), &true_reach));
        let game = Outline::new(&engine, players);
        let mut work = Forecast::default();
        game.add_set_up(&mut work);
        game.add_open_play(&mut work);
        game.add_last_rounds(&mut work);
        Self {
            work,
            horizon: game.horizon(),
            true_reach,
        }
    }
}

impl Forecast {
    /// For a few turns near the end of a game.
    pub(crate) fn of_turns(engine: &Engine, turns: &[OpenTurn]) -> Self {
        let rules = engine.rules();
        let mut reach = engine.reach();
        let mut work = Self {
            batches: f64::INFINITY,
            ..Self::default()
        };
        let Some(players) = turns.first().map(|turn| turn.scores.len()) else {
            return work;
        };
        let safe_lead = reach.horizon(1, &vec![1; players - 1], 0.3, 1).total;
        let need = turns
            .iter()
            .map(|turn| turn.need(rules))
            .sum::<usize>()
            .div_ceil(turns.len());
        let sweep = batch_seconds(engine, &mut reach, need + 1, safe_lead + need, true)
            / engine.sweeper().lanes as f64;

        // Later rounds can have several leaders, and a tiebreak's are solved several times.
        let tiebreaks = if has_tiebreaks(rules) {
            2.0 * players.pow(3) as f64
        } else {
            0.0
        };
        let rounds_a_lead =
            1.3 * lists_of_chasers(engine, turns) as f64 + 0.5 * players.pow(2) as f64 + tiebreaks;
        let chances = (safe_lead * players) as f64;
        work.add_open_turns(turns.len() as f64, AHEAD_SWEEPS * sweep, chances);
        work.add_rounds(rounds_a_lead * safe_lead as f64, sweep, chances);
        work
    }

    /// On the threads at hand.
    pub(crate) fn seconds(&self) -> f64 {
        let threads = parallel::threads() as f64;
        let sweeping =
            self.open_seconds / self.batches.clamp(1.0, threads) + self.round_seconds / threads;
        self.serial_seconds + sweeping
    }

    /// Each is swept for so many seconds in all, and has so many chances in its stakes.
    fn add_open_turns(&mut self, turns: f64, sweeping: f64, chances: f64) {
        self.open_seconds += turns * sweeping;
        self.serial_seconds += turns * (pace::OPEN_TURN + pace::OPEN_CHANCE * chances);
    }

    /// As [`Forecast::add_open_turns`].
    fn add_rounds(&mut self, rounds: f64, sweeping: f64, chances: f64) {
        self.rounds += rounds;
        self.round_seconds += rounds * sweeping;
        self.serial_seconds += rounds * pace::ROUND_CHANCE * chances;
    }
}

/// What the work of a whole game is counted from.
struct Outline<'a> {
    engine: &'a Engine,
    players: usize,
    target: usize,
    most_chasers: usize,
    /// The lead from which rolling on is never worth it.
    safe_lead: usize,
    /// The total from which nobody can roll on.
    longest_turn: usize,
}

impl<'a> Outline<'a> {
    fn new(engine: &'a Engine, players: usize) -> Self {
        let most_chasers = if engine.rules().ending() == Ending::Immediate {
            0
        } else {
            players - 1
        };
        Self {
            engine,
            players,
            target: engine.rules().target() as usize,
            most_chasers,
            safe_lead: engine
                .reach()
                .horizon(1, &vec![1; most_chasers], 0.3, USUAL_TOTALS)
                .total,
            longest_turn: engine.graph().last_horizon.unwrap_or(usize::MAX),
        }
    }

    fn horizon(&self) -> usize {
        self.safe_lead
            .max(self.target)
            .min(self.longest_turn.max(USUAL_TOTALS))
    }

    fn every_need_seconds(&self) -> f64 {
        pace::every_need_seconds(
            self.engine.sweeper(),
            self.safe_lead.max(usual_needs(self.engine.graph())),
        )
    }

    /// The chances of long turns are not needed where nobody chases or no turn is long, and some are built in.
    fn add_set_up(&self, work: &mut Forecast) {
        let sweeps_for_reach = self.most_chasers > 0
            && self.longest_turn > USUAL_TOTALS
            && self.engine.shipped.is_none();
        work.serial_seconds +=
            self.every_need_seconds() * if sweeps_for_reach { 1.0 } else { FRESH_MEMORY };
    }

    fn add_open_play(&self, work: &mut Forecast) {
        let Self {
            engine,
            players,
            target,
            ..
        } = *self;
        let turns = Grid::new(engine.rules(), players).count();
        let sums = (players * (target - 1) + 1) as f64;
        let at_once = (turns / sums).max(fewest_turns(players) as f64).min(turns);
        // A batch takes its time even if few of its lanes are filled.
        work.batches = at_once / engine.sweeper().lanes as f64 + 0.5;

        // A batch is swept as far as its neediest turn. In a long game, few turns are worth playing up to the target.
        let need = (3 * target).div_ceil(4).min((4 * target).isqrt() + 3);
        let horizon = self.safe_lead.max(need).min(self.horizon());
        let batch = batch_seconds(
            engine,
            &mut engine.reach(),
            need,
            horizon,
            self.most_chasers > 0,
        );

        let has_few_rolls = engine
            .rules()
            .max_rolls()
            .is_some_and(|rolls| rolls <= FEW_ROLLS);
        let is_well_guessed =
            has_few_rolls || engine.shipped.is_some() || (players > 3 && at_once > MANY_TURNS);
        let sweeps = usual_sweeps(players) * if is_well_guessed { 0.7 } else { 1.0 };
        let chances = (horizon + engine.graph().most_gain) * players;
        let batch = batch * pace::open_slowdown(engine.sweeper());
        work.add_open_turns(
            turns,
            sweeps * batch * work.batches / at_once,
            chances as f64,
        );
    }

    fn add_last_rounds(&self, work: &mut Forecast) {
        let Self {
            engine,
            players,
            target,
            safe_lead,
            longest_turn,
            ..
        } = *self;
        let most_gain = engine.graph().most_gain;
        let leads = (safe_lead.max(target + USUAL_TOTALS / 2) + most_gain)
            .min(longest_turn.saturating_add(target));
        let need = (leads.min(longest_turn) / 2).max(1);
        // Without the bus, turns with later chasers share their start.
        let unshared = if engine.rules().has_bus() { need } else { 2 };

        for chasers in 1..=self.most_chasers {
            let rounds = rounds_a_lead(engine, players, chasers) * leads as f64;
            if players == 2 && leads >= MANY_CHASES {
                // One sweep gives every chase. Unless a tie is played out, it is the one that sets the solve up.
                // If it is, the first turn of the tiebreak is also swept alone each time.
                let first_turn = batch_seconds(engine, &mut engine.reach(), 1, safe_lead, true);
                work.rounds += rounds;
                work.serial_seconds +=
                    (self.every_need_seconds() + first_turn) * (rounds / leads as f64 - 1.0);
                continue;
            }
            let horizon = if chasers == 1 {
                need + 1
            } else {
                safe_lead.max(need + 1)
            };
            let swept_need = if chasers == 1 { need } else { unshared };
            let batch = batch_seconds(
                engine,
                &mut engine.reach(),
                swept_need,
                horizon,
                chasers > 1,
            );
            work.add_rounds(
                rounds,
                batch / engine.sweeper().lanes as f64,
                (horizon * (chasers + 1)) as f64,
            );
            work.serial_seconds +=
                LONE_BATCHES * batch + rounds * pace::LOOK_UP * (horizon - need + most_gain) as f64;
        }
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

/// One sweep of a batch of turns in which `need` brains take the lead, which others may then chase.
fn batch_seconds(
    engine: &Engine,
    reach: &mut Reach,
    need: usize,
    horizon: usize,
    is_chased: bool,
) -> f64 {
    // Typical chances of losing.
    let mut losses = vec![0.0; horizon + engine.graph().most_gain];
    for (total, loss) in losses.iter_mut().enumerate() {
        if total < need {
            *loss = 0.9 - 0.3 * (total as f64 / need as f64).powi(2);
        } else if is_chased {
            *loss = 0.5 * reach.at_least(total - need + 1);
        }
    }

    // A mover who is behind counts wins. Near a certain win, rounding then keeps a sweep from skipping as much.
    let sweeper = engine.sweeper();
    let [ahead, behind] = [0.0, 1.0].map(|no_loss| {
        let payoffs: Vec<f64> = losses.iter().map(|loss| no_loss - loss).collect();
        pace::batch_seconds(sweeper, sweeper.workload(&payoffs, horizon))
    });
    f64::midpoint(ahead, behind)
}
