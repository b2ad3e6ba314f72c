//! Drawing the result of a roll straight from the graph, for games whose faces nobody will see.

use std::sync::OnceLock;

use super::{Layout, Step};

/// How many bars are compared at once, with no branch.
const BARS: usize = 16;

/// Prizes whose chances are rounded to multiples of 2^-32.
struct Lottery<T> {
    /// The highest ticket of each prize but the last.
    bars: Box<[[u32; BARS]]>,
    prizes: Box<[T]>,
}

impl<T: Copy> Lottery<T> {
    fn new(entries: impl Iterator<Item = (T, f64)>) -> Self {
        let (prizes, chances): (Vec<T>, Vec<f64>) = entries.filter(|(_, chance)| *chance > 0.0).unzip();
        let mut bars = vec![[u32::MAX; BARS]; prizes.len().div_ceil(BARS)];
        let mut so_far = 0.0;
        for (bar, chance) in bars.as_flattened_mut().iter_mut().zip(&chances[..chances.len() - 1]) {
            so_far += chance;
            *bar = (so_far * f64::from(u32::MAX)) as u32;
        }
        Self { bars: bars.into(), prizes: prizes.into() }
    }

    #[inline]
    fn draw(&self, ticket: u32) -> T {
        let passed = |bars: &[u32; BARS]| bars.iter().map(|&bar| u32::from(ticket > bar)).sum::<u32>();
        self.prizes[self.bars.iter().map(passed).sum::<u32>() as usize]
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
