//! A throw's *drift*: its advantage if the player then stops. The families of a group share their drifts.

use fearless_simd::Simd;

use crate::solver::chances::worth::NEAR_TIE;
use crate::turn::pass::vector::{Chunk, Mask, Vector};
use crate::turn::{Graph, total_after};

/// The drifts of one group's throws with one total.
#[derive(Default)]
pub(super) struct Drifts {
    /// The group and the total, once the drifts have been found.
    pub(super) found_for: Option<(usize, usize)>,
    /// The drift for each of the group's lists of gains.
    pub(super) by_gains: Vec<Chunk>,
    pub(super) largest: Chunk,
    /// An advantage up to this is rounding.
    pub(super) near_tie: Chunk,
}

impl Drifts {
    /// Makes these the drifts of a group with a total, unless they are already. The payoffs must stay the same
    /// until `found_for` is cleared.
    #[inline(always)]
    pub(super) fn find<S: Simd>(
        &mut self,
        simd: S,
        graph: &Graph,
        payoffs: &[[Chunk; 2]],
        group: usize,
        total: usize,
    ) {
        if self.found_for.replace((group, total)) == Some((group, total)) {
            return;
        }

        // Of the chances of winning and of losing, the smaller holds more digits, so differences are taken in that.
        let [win, loss] = &payoffs[total];
        let win = Vector::load(simd, &win.0);
        let loss = Vector::load(simd, &loss.0);
        let is_ahead = win.exceeds(loss);
        (loss.or_else(is_ahead, win).abs() * NEAR_TIE).store(&mut self.near_tie.0);

        let all_gains = &graph.groups()[group].gains;
        let bust = gain_to(simd, [win, loss], is_ahead, &payoffs[0]);
        let mut largest = Vector::splat(simd, f64::MIN);
        self.by_gains.resize(all_gains.len(), Chunk::default());
        for (gains, stored) in all_gains.iter().zip(&mut self.by_gains) {
            let mut drift = bust * gains.bust;
            for &(gain, chance) in &gains.by_gain {
                let after = &payoffs[total_after(total, gain)];
                drift += gain_to(simd, [win, loss], is_ahead, after) * chance;
            }
            drift.store(&mut stored.0);
            largest = largest.max(drift);
        }
        largest.store(&mut self.largest.0);
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + self.by_gains.capacity() * size_of::<Chunk>()
    }
}

/// What [`Worth::gain_to`](crate::solver::chances::worth::Worth::gain_to) gives, in every lane.
#[inline(always)]
fn gain_to<S: Simd>(
    simd: S,
    [win, loss]: [Vector<S>; 2],
    is_ahead: Mask,
    other: &[Chunk; 2],
) -> Vector<S> {
    let more_wins = Vector::load(simd, &other[0].0) - win;
    let fewer_losses = loss - Vector::load(simd, &other[1].0);
    fewer_losses.or_else(is_ahead, more_wins)
}
