//! A small menu of ways to play a turn, from timid to desperate, each known only by what it banks.

use super::sweep::{Problem, Sweeper};

/// The largest total that a style aims at.
const LARGEST_AIM: usize = 28;
/// Rarer totals are dropped.
const RARE: f64 = 1e-5;

pub(super) struct Style {
    /// Totals with their chances, rising. The first is none.
    pub(super) banks: Vec<(usize, f64)>,
}

pub(crate) struct Styles {
    /// Those that value brains smoothly. The first wants the most on average.
    pub(super) steady: Vec<Style>,
    /// Those that need one brain, two, and so on, and want a little more.
    pub(super) aiming: Vec<Style>,
}

impl Styles {
    pub(super) fn new(sweeper: &Sweeper) -> Self {
        let problem = |horizon: usize, worth: &dyn Fn(f64) -> f64| {
            let totals = 0..horizon + sweeper.graph.most_gain;
            Problem::played(totals.map(|total| worth(total as f64)).collect(), horizon)
        };
        let mut problems = vec![problem(24, &|total| total)];
        for width in [1.5, 3.0] {
            for centre in [-3.0, 1.0, 3.0, 5.0, 7.0, 9.0, 12.0, 16.0] {
                problems.push(problem(24, &|total| 1.0 / (1.0 + ((centre - total) / width).exp())));
            }
        }
        let steady = problems.len();
        for aim in 1..=LARGEST_AIM {
            let beyond = |total: f64| total - aim as f64;
            problems.push(problem(aim + 6, &|total| {
                if beyond(total) < 0.0 { 0.0 } else { 1.0 - 0.2 * 0.65_f64.powf(beyond(total)) }
            }));
        }
        // Other threads may be waiting for this, so it must not wait for them.
        let mut styles: Vec<Style> =
            sweeper.solve_here(&problems).iter().map(|swept| Style::new(&swept.banked)).collect();
        Self { aiming: styles.split_off(steady), steady: styles }
    }
}

impl Style {
    fn new(banked: &[f64]) -> Self {
        let scoring: f64 = banked[1..].iter().sum();
        let is_common = |&(total, chance): &(usize, f64)| total == 0 || chance > RARE * scoring;
        let common = banked.iter().copied().enumerate().filter(is_common);
        Self { banks: common.collect() }
    }

    /// The mean of `worth`, whose last entry stands for all higher totals.
    pub(super) fn mean(&self, worth: &[f64]) -> f64 {
        self.banks.iter().map(|&(total, chance)| chance * worth[total.min(worth.len() - 1)]).sum()
    }
}
