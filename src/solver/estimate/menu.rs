//! Playing the turns of a sketch without a sweep: each takes the best of a *menu* of known plays.

use std::slice::Chunks;

use rustc_hash::FxHashMap;

use crate::rules::RollLimit;
use crate::solver::open::orbit::{Leg, close_all};
use crate::solver::{Chances, add_scaled, weighted_sum};

/// How many times the turns of an orbit pick their plays, each time for better values.
const PICKS: usize = 2;

/// What each total is worth, apart from the share of it that stays on the mover's own point, and so counts as a bust.
pub(super) struct RoughStakes {
    pub(super) point: usize,
    pub(super) roll_limit: RollLimit,
    /// By player and then total.
    pub(super) scoring: Vec<f64>,
    pub(super) staying: Vec<f64>,
}

/// The plays that the turns of one point try, one after another. Each is as long as those turns' stakes.
#[derive(Default)]
pub(super) struct Menu {
    banked: Vec<f64>,
    staying: Vec<f64>,
}

/// By point, for each limit on rolls.
pub(super) type Menus = FxHashMap<RollLimit, Vec<Menu>>;

impl Menu {
    /// `staying` is that of the stakes.
    pub(super) fn add(&mut self, banked: &[f64], staying: &[f64]) {
        let mut cut = vec![0.0; staying.len()];
        for (total, chance) in banked.iter().enumerate() {
            cut[total.min(staying.len() - 1)] += chance;
        }
        self.staying.push(dot(&cut, staying));
        self.banked.extend(cut);
    }
}

impl RoughStakes {
    pub(super) fn payoffs(&self, after_a_bust: f64) -> Vec<f64> {
        let mut payoffs = self.scoring[..self.staying.len()].to_vec();
        add_scaled(&mut payoffs, after_a_bust, &self.staying);
        payoffs
    }

    /// What the best play of its menu banks.
    pub(super) fn best_play(&self, menus: &Menus, after_a_bust: f64) -> Vec<f64> {
        let payoffs = self.payoffs(after_a_bust);
        let best = self
            .plays(menus)
            .max_by(|a, b| dot(a, &payoffs).total_cmp(&dot(b, &payoffs)));
        best.unwrap_or_default().to_vec()
    }

    fn menu<'a>(&self, menus: &'a Menus) -> &'a Menu {
        &menus[&self.roll_limit][self.point]
    }

    fn plays<'a>(&self, menus: &'a Menus) -> Chunks<'a, f64> {
        self.menu(menus).banked.chunks(self.staying.len())
    }

    /// `by_scoring` is what each play is worth to the mover, apart from what stays.
    fn best_leg(&self, menus: &Menus, by_scoring: &[f64], after_a_bust: f64) -> Option<Leg> {
        let staying = &self.menu(menus).staying;
        let mut best = 0;
        let mut best_worth = f64::NEG_INFINITY;
        for (play, (scoring, staying)) in by_scoring.iter().zip(staying).enumerate() {
            let worth = scoring + staying * after_a_bust;
            if worth > best_worth {
                best = play;
                best_worth = worth;
            }
        }

        let banked = self.plays(menus).nth(best)?;
        let by_player = self.scoring.chunks(banked.len());
        let scoring = by_player.map(|chances| dot(banked, chances)).collect();
        Some(Leg {
            nothing: staying[best],
            something: 1.0 - staying[best],
            scoring,
        })
    }
}

/// The values of an orbit whose turns each take the best play of their menu.
pub(super) fn pick_plays(orbit: &[RoughStakes], menus: &Menus) -> Vec<Chances> {
    let players = orbit[0].scoring.len() / orbit[0].staying.len();
    let mut by_scoring: Vec<Vec<f64>> = Vec::new();
    for stakes in orbit {
        by_scoring.push(
            stakes
                .plays(menus)
                .map(|banked| dot(banked, &stakes.scoring))
                .collect(),
        );
    }

    let mut values = vec![Chances::from_elem(1.0 / players as f64, players); orbit.len()];
    for pick in 0..=PICKS {
        let legs = orbit.iter().enumerate().map(|(place, stakes)| {
            // At first a bust is taken to be a little worse than one brain.
            let bust = match pick {
                0 => 0.8 * stakes.scoring[1] / (1.0 - 0.8 * stakes.staying[1]),
                _ => after_a_bust(&values, place),
            };
            stakes.best_leg(menus, &by_scoring[place], bust)
        });
        let legs: Option<Vec<Leg>> = legs.collect();
        values = legs.and_then(|legs| close_all(&legs)).unwrap_or(values);
    }
    values
}

pub(super) fn after_a_bust(values: &[Chances], place: usize) -> f64 {
    let next = &values[(place + 1) % values.len()];
    next[next.len() - 1]
}

/// As far as the shorter goes. Four sums side by side let the processor use its vectors.
#[inline]
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let length = a.len().min(b.len());
    let (a, a_rest) = a[..length].as_chunks::<4>();
    let (b, b_rest) = b[..length].as_chunks::<4>();
    let mut sums = [0.0; 4];
    for (a, b) in a.iter().zip(b) {
        sums[0] += a[0] * b[0];
        sums[1] += a[1] * b[1];
        sums[2] += a[2] * b[2];
        sums[3] += a[3] * b[3];
    }
    sums[0] + sums[1] + sums[2] + sums[3] + weighted_sum(a_rest, b_rest)
}
