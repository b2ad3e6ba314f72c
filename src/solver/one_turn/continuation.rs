//! A turn's *continuation values*: every player's chance after each total that the mover might bank.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use crate::game::scores::ending::OpenTurn;
use crate::rules::RollLimit;
use crate::solver::chances::worth::{Chances, Worth, add_scaled, normalize, others, possible};
use crate::solver::control::resuming::Bits;
use crate::solver::sweep::{Cover, Problem};
use crate::turn::Graph;

/// Where a roll may be free of risk, decisions are stored for the totals at which a stop still loses this share of what
/// a bust does. That is ten orders of magnitude above what the horizon leaves, so the horizon sways none of them.
const TRUSTED_SHARE: f64 = 1e-4;

/// The total from which a sweep makes the player stop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Horizon {
    pub(crate) total: usize,
    /// An upper bound on the mover's chance of losing, after banking any total from the horizon on.
    pub(crate) loss_bound: f64,
    /// An upper bound on the chance of getting to the horizon from any total that was asked about.
    pub(crate) arrival: f64,
}

/// The continuation values of one turn, with its horizon.
#[derive(Clone, Debug)]
pub(crate) struct Continuation {
    pub(crate) players: usize,
    pub(crate) mover: usize,
    pub(crate) horizon: Horizon,
    pub(crate) roll_limit: RollLimit,
    /// Whether a [rough turn](super::rough) stands in for the sweep of this turn.
    pub(crate) is_glanced_at: bool,
    /// Every player's chance for each total, up to one roll past the horizon. Total 0 also stands for a bust.
    chances: Vec<f64>,
    /// For each total: the most that its chances are wrong by.
    pub(crate) errors: Vec<f64>,
}

/// Which totals of a turn a question is about, and so what its continuation values must be good for.
#[derive(Clone, Hash)]
pub(crate) struct Asked {
    pub(crate) totals: Range<usize>,
    /// Whether the decisions at higher totals will be used too, and not just what they add to those totals' values.
    is_whole_turn: bool,
}

impl Asked {
    pub(crate) fn whole_turn(totals: Range<usize>) -> Self {
        Self {
            totals,
            is_whole_turn: true,
        }
    }

    pub(crate) fn only(totals: Range<usize>) -> Self {
        Self {
            totals,
            is_whole_turn: false,
        }
    }

    /// The highest total that must be taken as likely. A player who is far short of a `need` still wants every digit of
    /// the small chance of meeting it.
    pub(crate) fn likely_total(&self, need: usize) -> usize {
        if self.is_whole_turn {
            usize::MAX
        } else {
            need.max(self.totals.end - 1)
        }
    }
}

/// The hash covers all that a sweep of the continuation values depends on.
impl Hash for Continuation {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (
            self.players,
            self.mover,
            self.horizon.total,
            self.roll_limit,
        )
            .hash(hasher);
        Bits(&self.chances).hash(hasher);
    }
}

impl Continuation {
    pub(crate) fn new(graph: &Graph, players: usize, mover: usize, horizon: Horizon) -> Self {
        let totals = horizon.total + graph.most_gain;
        let chances = vec![0.0; totals * players];
        let errors = vec![0.0; totals];
        Self {
            players,
            mover,
            horizon,
            roll_limit: RollLimit::NONE,
            is_glanced_at: false,
            chances,
            errors,
        }
    }

    pub(crate) fn of_open_turn(graph: &Graph, turn: &OpenTurn, horizon: Horizon) -> Self {
        Self::new(graph, turn.scores.len(), 0, horizon).within(graph.rules.roll_limit(turn.seat))
    }

    pub(crate) fn within(self, roll_limit: RollLimit) -> Self {
        Self { roll_limit, ..self }
    }

    pub(crate) fn totals(&self) -> usize {
        self.errors.len()
    }

    pub(crate) fn row(&self, total: usize) -> &[f64] {
        &self.chances[total * self.players..][..self.players]
    }

    pub(crate) fn row_mut(&mut self, total: usize) -> &mut [f64] {
        &mut self.chances[total * self.players..][..self.players]
    }

    pub(crate) fn win(&self, total: usize) -> f64 {
        self.row(total)[self.mover]
    }

    pub(crate) fn loss(&self, total: usize) -> f64 {
        others(self.row(total), self.mover)
    }

    pub(crate) fn rivals(&self) -> impl Iterator<Item = usize> {
        (0..self.players).filter(|&player| player != self.mover)
    }

    /// Whether the mover is so far ahead that chances of losing hold more digits than chances of winning.
    fn counts_losses(&self) -> bool {
        self.win(0) > 0.5
    }

    /// The mover's payoff for some chances. It is the chance of winning or, for a mover who is ahead after a bust,
    /// minus the chance of losing. The two differ by a constant, and the smaller holds more digits.
    pub(crate) fn worth(&self, row: &[f64]) -> f64 {
        if self.counts_losses() {
            -others(row, self.mover)
        } else {
            row[self.mover]
        }
    }

    pub(crate) fn payoffs(&self) -> Vec<f64> {
        let rows = self.chances.chunks_exact(self.players);
        if self.counts_losses() {
            rows.map(|row| -others(row, self.mover)).collect()
        } else {
            rows.map(|row| row[self.mover]).collect()
        }
    }

    /// What banking each total is worth to one player.
    pub(crate) fn worths_of(&self, player: usize) -> Vec<Worth> {
        let worth = |row: &[f64]| Worth {
            win: row[player],
            loss: others(row, player),
        };
        self.chances.chunks(self.players).map(worth).collect()
    }

    /// Every player's chance, summed over the totals from `first` on with the weights of an outcome distribution.
    pub(crate) fn expect(&self, banked: &[f64], first: usize) -> Chances {
        let mut chances = Chances::from_elem(0.0, self.players);
        // The smallest terms first.
        for (total, chance) in possible(banked).rev().filter(|&(total, _)| total >= first) {
            add_scaled(&mut chances, chance, self.row(total.min(self.totals() - 1)));
        }
        chances
    }

    /// Every player's chance in a turn with this outcome distribution.
    pub(crate) fn outcome(&self, banked: &[f64]) -> Chances {
        let mut chances = self.expect(banked, 0);
        normalize(&mut chances);
        chances
    }

    /// Every player's chance, given the mover's. The rivals share the rest in the proportions of `chances`.
    pub(crate) fn beside(&self, own: Worth, mut chances: Chances) -> Chances {
        let scale = own.loss / others(&chances, self.mover).max(f64::MIN_POSITIVE);
        chances.iter_mut().for_each(|chance| *chance *= scale);
        chances[self.mover] = own.win;
        chances
    }

    /// Both players' chances, from the mover's [`Continuation::worth`].
    pub(crate) fn two_player_chances(&self, worth: f64) -> Chances {
        let small = worth.abs().min(1.0);
        let (win, loss) = if self.counts_losses() {
            (1.0 - small, small)
        } else {
            (small, 1.0 - small)
        };
        Worth { win, loss }.both_chances(self.mover)
    }

    /// Whether any roll past the horizon would risk more than it could gain.
    fn stops_by_horizon(&self, graph: &Graph) -> bool {
        self.horizon.loss_bound <= graph.least_risk * self.loss(0)
    }

    /// The most that the horizon can cost the mover.
    pub(crate) fn truncation_error(&self, graph: &Graph) -> f64 {
        if self.stops_by_horizon(graph) {
            0.0
        } else {
            self.horizon.loss_bound * self.horizon.arrival
        }
    }

    pub(crate) fn to_play(&self) -> Problem {
        Problem::played(self.payoffs(), self.horizon.total).within(self.roll_limit)
    }

    pub(crate) fn to_decide(&self, graph: &Graph) -> Problem {
        Problem::decided(self.payoffs(), self.horizon.total, self.trusted(graph))
            .within(self.roll_limit)
    }

    pub(crate) fn bytes(&self) -> usize {
        8 * (self.chances.len() + self.errors.len())
    }

    /// The totals whose decisions the horizon is too far away to sway.
    pub(crate) fn trusted(&self, graph: &Graph) -> Cover {
        if self.stops_by_horizon(graph) {
            return Cover::All;
        }
        let least = TRUSTED_SHARE * self.loss(0);
        let swayed = (1..self.horizon.total).find(|&total| self.loss(total) <= least);
        Cover::Below(swayed.unwrap_or(self.horizon.total.max(1)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;
    use crate::solver::sweep::Sweeper;

    /// Each brain halves the chance of losing. With four shotguns a roll can be free of risk.
    #[test]
    fn the_truncation_error_covers_what_a_near_horizon_costs() {
        let loss = |total: usize| 0.5_f64.powi(total as i32 + 2);
        for toml in ["shotguns = 3", "shotguns = 4"] {
            let graph = crate::turn::TurnModel::shared(&Rules::from_toml(toml).unwrap()).unwrap();
            let sweeper = Sweeper::new(graph.clone(), 1, usize::MAX);
            let cut_at = |total| {
                let mut continuation = Continuation::new(
                    &graph,
                    2,
                    0,
                    Horizon {
                        total,
                        loss_bound: loss(total),
                        arrival: 1.0,
                    },
                );
                for total in 0..continuation.totals() {
                    continuation
                        .row_mut(total)
                        .copy_from_slice(&[1.0 - loss(total), loss(total)]);
                }
                (
                    sweeper.solve(&[continuation.to_play()])[0].value,
                    continuation.truncation_error(&graph),
                )
            };
            let (best, _) = cut_at(60);
            assert!(best - cut_at(1).0 > 1e-3);
            for (value, truncation_error) in (1..20).map(cut_at) {
                assert!(
                    best - value <= truncation_error,
                    "{toml}: {best} against {value}, within {truncation_error}"
                );
            }
        }
    }
}
