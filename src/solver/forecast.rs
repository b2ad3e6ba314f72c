//! How long a solve will take: a count of its work, divided by one rate.
//!
//! Work is counted in [products](super::sweep). Sweeps skip most of their rows, so one typical turn of each kind is
//! swept to see how many.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::bounds::tails::{extrapolated_tails, quick_tails, usual_needs};
use super::control::effort::Effort;
use super::control::halt::Halt;
use super::control::resuming::Inputs;
use super::endgame::MANY_CHASES;
use super::engine::{Engine, USUAL_TOTALS};
use super::keeping::CacheKey;
use super::numbering::TurnNumbering;
use super::one_turn::every_need::TailChance;
use super::open::usual_sweeps;
use super::sweep::Problem;
use crate::game::scores::ending::{OpenTurn, Scores, has_tiebreaks};
use crate::parallel;
use crate::rules::{Ending, Tie};
use crate::turn::SLOTTED_TOTALS;

// The constants below, and the bare factors in the functions, were fitted to 90 random and published games. `cargo
// bench --bench stated_times` tries them on others.

/// The products that one core of about 2023 does in a second.
pub(crate) const WORK_A_SECOND: f64 = 2.7e9;
/// The share of the work on batches that only one thread can do.
const SERIAL_SHARE: f64 = 0.2;
/// The work of looking up, storing and averaging one player's chance after one banked total.
const WORK_A_CHANCE: f64 = 96.0;
/// The work of finding whether play reaches a node with one total, and where a table keeps its decision.
const WORK_A_SLOT: f64 = 45.0;
/// Besides its full batches, a solve sweeps about so many that are nearly empty.
const UNFILLED_BATCHES: f64 = 14.0;
/// A processor's cache holds rows of about so many bytes.
const CACHED_BYTES: usize = 32_000_000;
/// Sweeps that have to fetch their rows from memory take about so many times as long.
const SLOWDOWN_BEYOND_THE_CACHE: f64 = 1.6;
/// A typical turn that could take more work than this is not swept for a forecast.
const MOST_WORK_SAMPLED: f64 = 4e9;
/// In a typical open turn: the mover's chance of losing after a bust, and after banking just the target.
const TYPICAL_LOSSES: [f64; 2] = [0.6, 0.3];

/// The work of solving some open turns, with the last rounds that they lead to.
#[derive(Clone, Debug, Default)]
pub(crate) struct Forecast {
    /// The work that threads can share.
    batches: f64,
    /// The work that only one thread can do.
    serial: f64,
    /// How many last rounds there are to solve.
    pub(crate) rounds: f64,
}

/// The forecast for a whole game.
#[derive(Clone, Debug)]
pub(crate) struct GameForecast {
    pub(crate) work: Forecast,
    /// The horizon of the longest turn.
    pub(crate) horizon: usize,
    /// The tail probabilities that were worked out for the forecast, which the solve need not work out again.
    pub(crate) true_tails: Arc<[TailChance]>,
}

/// A forecast that is far below what so many turns take, and is known with nothing swept.
pub(crate) fn least_work(engine: &Engine, turns: f64) -> Forecast {
    Forecast {
        batches: turns * (engine.sweeper().most_work(0..2) + 8.0 * WORK_A_CHANCE),
        ..Forecast::default()
    }
}

impl GameForecast {
    /// Forecasts a solve. It consumes the engine, since it leaves extrapolated tail probabilities there, which would
    /// spoil a solve.
    pub(crate) fn new(engine: Engine, players: usize, keeps_decisions: bool) -> Self {
        let true_tails = quick_tails(&engine);
        engine.learn_tails(&extrapolated_tails(engine.rules(), &true_tails));
        // An effort that is unwatched never halts.
        let forecast =
            Forecast::of_a_game(&engine, players, keeps_decisions, &mut Effort::unwatched());
        let (work, horizon) = forecast.unwrap_or_default();
        Self {
            work,
            horizon,
            true_tails,
        }
    }
}

impl Forecast {
    /// Forecasts the solve of a whole game, and returns the horizon of its longest turn too. The work is that of the
    /// open turns, of numbering the slots, of the tail probabilities, and of the last rounds for each number of
    /// chasers.
    pub(crate) fn of_a_game(
        engine: &Engine,
        players: usize,
        keeps_decisions: bool,
        effort: &mut Effort,
    ) -> Result<(Self, usize), Halt> {
        let graph = engine.graph();
        let rules = engine.rules();
        let target = rules.target() as usize;
        let most_chasers = most_chasers(engine, players);
        let safe_lead = safe_lead(engine, most_chasers, USUAL_TOTALS);
        let longest_turn = graph.last_horizon.unwrap_or(usize::MAX);
        let horizon = safe_lead.max(target).min(longest_turn.max(USUAL_TOTALS));

        // In a long game, few turns are worth playing up to the target.
        let need = target.div_ceil(2).min((4 * target).isqrt() + 3);
        let mut work = Forecast::default();
        work.add_open_turns(
            engine,
            TurnNumbering::new(rules, players).count(),
            players,
            need,
            horizon,
            effort,
        )?;
        if keeps_decisions {
            work.serial += WORK_A_SLOT * (graph.nodes * horizon.min(SLOTTED_TOTALS)) as f64;
        }

        let leads = safe_lead.max(target + USUAL_TOTALS / 2) + graph.most_gain;
        let leads = leads.min(longest_turn.saturating_add(target));
        let every_need = work_of_every_need(engine, leads.max(usual_needs(graph)));
        if most_chasers > 0 && engine.shipped.is_none() {
            work.serial += every_need;
        }
        for chasers in 1..=most_chasers {
            let solves_a_lead = rounds_a_lead(engine, players, chasers);
            if players == 2 && leads >= MANY_CHASES {
                // One sweep gives the chase of every lead. Unless totals can be floored, the first such sweep is that
                // of the tail probabilities.
                let is_first_known = engine.shipped.is_some() || !graph.can_floor_totals();
                work.serial += (solves_a_lead - f64::from(is_first_known)) * every_need;
            } else {
                work.add_rounds(
                    engine,
                    solves_a_lead * leads as f64,
                    players,
                    chasers,
                    leads,
                    effort,
                )?;
            }
        }
        Ok((work, horizon))
    }

    /// Forecasts the solve of a few turns near the end of a game, and of the last rounds that they lead to. If the
    /// open turns alone are `too_much`, the last rounds are left out, since a sample of those is a long sweep.
    pub(crate) fn of_turns(
        engine: &Engine,
        turns: &[OpenTurn],
        too_much: impl Fn(&Self) -> bool,
        effort: &mut Effort,
    ) -> Result<Self, Halt> {
        let rules = engine.rules();
        let mut work = Self::default();
        let Some(players) = turns.first().map(|turn| turn.scores.len()) else {
            return Ok(work);
        };
        let chasers = most_chasers(engine, players);
        let leads = safe_lead(engine, chasers, 1);
        let needs: usize = turns.iter().map(|turn| turn.need(rules)).sum();
        let need = needs.div_ceil(turns.len());
        work.add_open_turns(
            engine,
            turns.len() as f64,
            players,
            need,
            need + leads,
            effort,
        )?;

        if too_much(&work) {
            return Ok(work);
        }

        // Later rounds can have several leaders, and a tiebreak's are solved several times.
        let tiebreaks = if has_tiebreaks(rules) {
            2.0 * players.pow(3) as f64
        } else {
            0.0
        };
        let rounds_a_lead =
            1.3 * lists_of_chasers(engine, turns) as f64 + 0.5 * players.pow(2) as f64 + tiebreaks;
        // With more players, more of those rounds are too unlikely to be solved.
        let solved_share = (2.0 / chasers.max(2) as f64).powf(1.5);
        if chasers > 0 {
            work.add_rounds(
                engine,
                solved_share * rounds_a_lead * leads as f64,
                players,
                chasers,
                leads,
                effort,
            )?;
        }
        Ok(work)
    }

    /// The seconds that the work takes on the threads at hand.
    pub(crate) fn seconds(&self) -> f64 {
        self.seconds_on(parallel::threads())
    }

    pub(crate) fn seconds_on(&self, threads: usize) -> f64 {
        let share_of_each = SERIAL_SHARE + (1.0 - SERIAL_SHARE) / threads as f64;
        (self.serial + self.batches * share_of_each) / WORK_A_SECOND
    }

    /// Adds the work of so many open turns. Their movers typically have this need, and their continuation values go up
    /// to the horizon.
    fn add_open_turns(
        &mut self,
        engine: &Engine,
        turns: f64,
        players: usize,
        need: usize,
        horizon: usize,
        effort: &mut Effort,
    ) -> Result<(), Halt> {
        let [after_a_bust, at_the_target] = TYPICAL_LOSSES;
        let short_of_it = |total: usize| {
            after_a_bust + (at_the_target - after_a_bust) * total as f64 / need as f64
        };
        let deficits = vec![need as u32; most_chasers(engine, players)];
        let typical = typical_turn(engine, need, &deficits, short_of_it);

        let sweeps = turns * usual_sweeps(players);
        let unfilled = UNFILLED_BATCHES * engine.sweeper().lanes as f64;
        self.batches += (sweeps + unfilled) * work_of(engine, &typical, effort)? * slowdown(engine);
        self.batches += sweeps * WORK_A_CHANCE * (horizon * players) as f64;
        Ok(())
    }

    /// Adds the work of so many last rounds. In each, `chasers` are still to play, and the first of them needs up to
    /// `leads` brains.
    fn add_rounds(
        &mut self,
        engine: &Engine,
        rounds: f64,
        players: usize,
        chasers: usize,
        leads: usize,
        effort: &mut Effort,
    ) -> Result<(), Halt> {
        let need = leads.div_ceil(2);
        let mut typical = typical_turn(engine, need, &vec![1; chasers - 1], |_| 1.0);
        typical.rolls_on_below = engine.shared_approach(players, need, typical.horizon);

        let chances = (leads * (chasers + 1)) as f64;
        self.rounds += rounds;
        self.batches += rounds * (work_of(engine, &typical, effort)? + WORK_A_CHANCE * chances);
        Ok(())
    }
}

fn most_chasers(engine: &Engine, players: usize) -> usize {
    match engine.rules().ending() {
        Ending::Immediate => 0,
        _ => players - 1,
    }
}

/// The lead over so many chasers from which rolling on is provably never best.
fn safe_lead(engine: &Engine, chasers: usize, asked: usize) -> usize {
    let horizon = engine
        .tails()
        .horizon(1, &vec![1; chasers], TYPICAL_LOSSES[1], asked);
    horizon.total
}

/// A turn whose mover leads chasers by `deficits` after banking `need`, and loses with the chance `short_of_it` after
/// banking less.
fn typical_turn(
    engine: &Engine,
    need: usize,
    deficits: &[u32],
    short_of_it: impl Fn(usize) -> f64,
) -> Problem {
    let mut tails = engine.tails();
    let horizon = tails.horizon(need, deficits, TYPICAL_LOSSES[1], 1).total;
    let loss = |total: usize| match total.checked_sub(need) {
        None => short_of_it(total),
        Some(extra) => short_of_it(need) * tails.catch_up(deficits, extra),
    };
    let losses = (0..horizon + engine.graph().most_gain).map(loss);
    Problem::played(losses.map(|loss| -loss).collect(), horizon)
}

/// How many times its count the work of an open turn takes. Only where dice are discarded does such a turn have most
/// of its cups live, and so rows that can outgrow the cache.
fn slowdown(engine: &Engine) -> f64 {
    let graph = engine.graph();
    let bytes = graph.row_bytes() * engine.sweeper().lanes;
    if graph.can_discard_dice() && bytes > CACHED_BYTES {
        SLOWDOWN_BEYOND_THE_CACHE
    } else {
        1.0
    }
}

/// A problem's share of the work of a full batch.
fn work_of(engine: &Engine, problem: &Problem, effort: &mut Effort) -> Result<f64, Halt> {
    let sweeper = engine.sweeper();
    let most = sweeper.most_work(problem.rolls_on_below..problem.horizon);
    if most > MOST_WORK_SAMPLED {
        return Ok(most);
    }
    let inputs = Inputs::of::<f64>(problem);
    let bytes = inputs.bytes();
    let sweep = || {
        Ok::<_, Halt>((
            sweeper.work_of(problem, effort)?.in_lanes(sweeper.lanes),
            bytes,
        ))
    };
    Ok(*engine.cache.get_or(&CacheKey::Computed(inputs), sweep)?)
}

/// The work of the sweep that finds the [tail probabilities](super::bounds::tails). It skips no row, and has every cup
/// live with every total.
fn work_of_every_need(engine: &Engine, needs: usize) -> f64 {
    engine.sweeper().work_of_any_total() * needs as f64
}

/// How many different lists of chasers these turns lead to. Lists that differ by the same amount in every score count
/// as one, since they share their rounds.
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
