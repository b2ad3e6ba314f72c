//! What a solve will take, known before it starts.

use std::fmt;

use crate::parallel;
use crate::rules::{Ending, Rules};
use crate::solver::{Engine, Grid};
use crate::turn::{Unplayable, count_states};

/// Decisions are stored for two and three players, unless they would take more than this before being packed.
const MOST_DECISION_BYTES: f64 = 512e6;

/// An estimate of what a solve takes. It displays as `about 40 s and 300 MB`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cost {
    /// The turns of open play to solve. With many players it is beyond any integer.
    pub turns: f64,
    /// Peak memory, in bytes, erring on the high side.
    pub bytes: f64,
    /// Time on the threads at hand, on a processor of about 2020. It may be out by a factor of three.
    pub seconds: f64,
}

impl Cost {
    /// About the memory that the first use of some rules takes, to work out the graph of a turn.
    /// It is 3 MB for the base game and most of a gigabyte for `horde`. Asking takes next to none.
    ///
    /// # Errors
    /// If the graph is beyond [`limits::DICE_STATES`](crate::limits::DICE_STATES).
    pub fn graph_bytes(rules: &Rules) -> Result<u64, Unplayable> {
        Ok(count_states(rules)? as u64 * if rules.has_bus() { 450 } else { 300 })
    }

    /// Also says whether every decision is to be stored.
    pub(super) fn of(engine: &Engine, players: usize) -> (Self, bool) {
        let (graph, rules, sweeper) = (engine.graph(), engine.rules(), &engine.sweeper);
        let (turns, seats) = (Grid::new(rules, players).count(), players as f64);
        let (target, threads) = (rules.target() as usize, parallel::threads() as f64);
        let cut = |totals: usize| graph.last_horizon().map_or(totals, |last| totals.min(last));
        // How far past the target a lead can matter, and how far a typical turn is swept in full.
        let tail = if graph.least_risk > 0.0 { 24 } else { 72 };
        let typical = cut(8 + (target / 4).min(target.isqrt() * 5 / 4) + tail / 12);

        // One last round for each list of deficits that spans less than the target.
        let spans = |scores: f64| scores.powf(seats - 1.0);
        let lists = if rules.ending() == Ending::Immediate {
            0.0
        } else {
            spans(target as f64) * (1.0 - spans(1.0 - 1.0 / target as f64))
        };
        let rounds = lists * (target + tail) as f64;
        // Two players have too few turns at a level to fill the lanes.
        let sweeps = if players == 2 { 9.0 } else { 7.0 };
        let seconds = sweeps * turns * sweeper.seconds(typical)
            + rounds * sweeper.seconds(cut((target + tail) * 2 / 3));

        let decisions =
            turns * graph.visits_below(graph.levels(0..cut(target + tail).min(56)).end) as f64 / 8.0;
        let keep_decisions = players <= 3 && decisions < MOST_DECISION_BYTES;
        let bytes = turns * (24.0 * seats + 64.0)
            + rounds * 400.0
            + if keep_decisions { 2.0 * decisions } else { 0.0 }
            + threads * sweeper.bytes(cut(target + tail))
            + 40.0 * graph.layout.targets.len() as f64
            + 8e6;
        (Self { turns, bytes, seconds: seconds / threads }, keep_decisions)
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const TIMES: &[(f64, &str)] = &[
            (1e-3, "ms"),
            (1.0, "s"),
            (60.0, "min"),
            (3_600.0, "hours"),
            (86_400.0, "days"),
            (31_557_600.0, "years"),
        ];
        f.write_str("about ")?;
        write_in_units(f, self.seconds, TIMES)?;
        write!(f, " and {}", Bytes(self.bytes))
    }
}

pub(super) struct Bytes(pub(super) f64);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_in_units(f, self.0, &[(1e3, "kB"), (1e6, "MB"), (1e9, "GB"), (1e12, "TB")])
    }
}

fn write_in_units(f: &mut fmt::Formatter<'_>, amount: f64, units: &[(f64, &str)]) -> fmt::Result {
    let (size, unit) = units.iter().rfind(|(size, _)| amount >= 2.0 * size).unwrap_or(&units[0]);
    match amount / size {
        huge @ 1e5.. => write!(f, "{:.0e} {unit}", huge.min(f64::MAX)),
        count => write!(f, "{:.0} {unit}", count.max(1.0)),
    }
}
