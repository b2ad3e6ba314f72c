//! Drawing the result of a roll straight from the graph, for games whose faces nobody will see.

use std::sync::OnceLock;

use super::{Layout, Step};

/// Walker's alias method, so that a draw reads one place in memory: the cells are equally likely, and each
/// is shared by two prizes. Chances are rounded to multiples of 2^-32.
struct Lottery<T>(Box<[SharedCell<T>]>);

struct SharedCell<T> {
    prizes: [T; 2],
    /// The first prize's share of the cell, out of 2^32.
    share: u32,
}

impl<T: Copy> Lottery<T> {
    fn new(entries: impl Iterator<Item = (T, f64)>) -> Self {
        let entries: Vec<(T, f64)> = entries.filter(|(_, chance)| *chance > 0.0).collect();
        let in_cells = entries.iter().map(|&(prize, chance)| (prize, chance * entries.len() as f64));
        let (mut small, mut large): (Vec<_>, Vec<_>) = in_cells.partition(|&(_, size)| size < 1.0);
        let mut cells = Vec::with_capacity(entries.len());
        while let Some((prize, size)) = small.pop().or_else(|| large.pop()) {
            let (filler, spare) = large.pop().map_or((prize, None), |(filler, size)| (filler, Some(size)));
            cells.push(SharedCell { prizes: [prize, filler], share: (size * 2_f64.powi(32)) as u32 });
            if let Some(left) = spare.map(|spare| spare - (1.0 - size)) {
                if left < 1.0 { &mut small } else { &mut large }.push((filler, left));
            }
        }
        Self(cells.into())
    }

    #[inline]
    fn draw(&self, ticket: u32) -> T {
        let place = u64::from(ticket) * self.0.len() as u64;
        let cell = &self.0[(place >> 32) as usize];
        cell.prizes[usize::from(place as u32 >= cell.share)]
    }
}

#[derive(Clone, Copy)]
struct FullHand {
    throw: u32,
    /// Where its edges start in the layout's `landed`.
    first_state: u32,
}

pub(super) struct Sampler {
    /// By node, made on first use: play meets few of a large graph's nodes.
    hands: Vec<OnceLock<Lottery<FullHand>>>,
    /// By throw: an edge with its gain, or `None` for a bust.
    landings: Vec<Lottery<Option<(u32, i32)>>>,
}

impl Sampler {
    pub(super) fn new(layout: &Layout) -> Self {
        let landings = layout.throws.iter().map(|throw| {
            let edges = (0..)
                .zip(&throw.outcomes)
                .map(|(edge, outcome)| (Some((edge, outcome.gain)), outcome.chance));
            Lottery::new(edges.chain([(None, throw.bust)]))
        });
        Self { hands: (0..layout.nodes()).map(|_| OnceLock::new()).collect(), landings: landings.collect() }
    }

    /// The state that a roll from this node lands in and its gain, unless it busts. `bits` are random.
    #[inline]
    pub(super) fn roll(&self, layout: &Layout, node: usize, bits: u64) -> Option<(u32, i32)> {
        let hands = self.hands[node].get_or_init(|| {
            Lottery::new(layout.full_hands(node).into_iter().filter_map(|(hand, chance)| {
                let run = layout.run(hand);
                let Step::Throw { throw, first_state } = run.step else { return None };
                let first_state = (first_state + (hand - run.nodes.start) * run.width) as u32;
                Some((FullHand { throw: throw as u32, first_state }, chance))
            }))
        });
        let hand = hands.draw(bits as u32);
        let (edge, gain) = self.landings[hand.throw as usize].draw((bits >> 32) as u32)?;
        Some((layout.landed[(hand.first_state + edge) as usize], gain))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lottery_gives_each_prize_its_share_of_the_tickets() {
        for sixty_fourths in [&[64][..], &[16, 16, 16, 16], &[1, 0, 40, 3, 20], &[30, 30, 1, 1, 1, 1]] {
            let lottery =
                Lottery::new(sixty_fourths.iter().map(|&share| f64::from(share) / 64.0).enumerate());
            let mut won = vec![0; sixty_fourths.len()];
            (0..1 << 16).for_each(|ticket: u32| won[lottery.draw(ticket << 16)] += 1);
            for (won, share) in won.into_iter().zip(sixty_fourths) {
                // Each of a prize's cells can gain or lose a ticket.
                assert!(i32::abs(won - share * 1_024) <= sixty_fourths.len() as i32, "{sixty_fourths:?}");
            }
        }
    }
}
