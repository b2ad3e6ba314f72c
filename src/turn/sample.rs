//! Drawing the result of a roll straight from the graph, for games whose faces nobody will see.

use std::collections::VecDeque;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{Layout, NOWHERE, Step, widen};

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
        let in_cells = entries
            .iter()
            .map(|&(prize, chance)| (prize, chance * entries.len() as f64));
        let (mut small, mut large): (Vec<_>, Vec<_>) = in_cells.partition(|&(_, size)| size < 1.0);
        let mut cells = Vec::with_capacity(entries.len());
        while let Some((prize, size)) = small.pop().or_else(|| large.pop()) {
            let (filler, spare) = large
                .pop()
                .map_or((prize, None), |(filler, size)| (filler, Some(size)));
            cells.push(SharedCell {
                prizes: [prize, filler],
                share: (size * 2_f64.powi(32)) as u32,
            });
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
    first_edge: u32,
    /// Its place in its run.
    place: u32,
}

pub(super) struct Sampler {
    /// By hand, made on first use: play meets few of a large graph's.
    hands: Vec<OnceLock<Lottery<FullHand>>>,
    /// By hand: where it comes in a lottery.
    ranks: Vec<u32>,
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
        let hands = layout.hands.clone().map(|_| OnceLock::new()).collect();
        Self {
            hands,
            ranks: ranks(layout),
            landings: landings.collect(),
        }
    }

    /// The node that a roll from this hand lands in and its gain, unless it busts. `bits` are random.
    #[inline]
    pub(super) fn roll(&self, layout: &Layout, hand: usize, bits: u64) -> Option<(u32, i32)> {
        let hands = self.hands[hand - layout.hands.start].get_or_init(|| {
            let mut full_hands: Vec<(usize, f64)> = layout.full_hands(hand).into_iter().collect();
            full_hands.sort_by_key(|&(hand, _)| self.ranks[hand - layout.hands.start]);
            Lottery::new(full_hands.into_iter().filter_map(|(hand, chance)| {
                let run = layout.run(hand);
                let Step::Throw { throw, .. } = run.step else {
                    return None;
                };
                Some((
                    FullHand {
                        throw,
                        first_edge: run.edges.start,
                        place: hand as u32 - run.nodes.start,
                    },
                    chance,
                ))
            }))
        });
        let hand = hands.draw(bits as u32);
        let (edge, gain) = self.landings[hand.throw as usize].draw((bits >> 32) as u32)?;
        Some((
            layout.follow_edge((hand.first_edge + edge) as usize, hand.place as usize),
            gain,
        ))
    }
}

/// Numbers the sorts of full hand as a breadth-first search meets them. A sort is the dice, and the stage and lift
/// that each outcome leads to. The games of a seed rest on this order, and so not on how a sweep arranges its nodes.
fn ranks(layout: &Layout) -> Vec<u32> {
    let first_hand = layout.hands.start;
    let mut ranks = vec![NOWHERE; layout.hands.len()];
    let mut ways = vec![[NOWHERE; 2]; first_hand];
    let mut runs = vec![0; layout.hands.len()];
    for (number, run) in layout.runs.iter().enumerate() {
        for node in widen(&run.nodes) {
            match run.step {
                Step::Decide => ways[node] = [0, 1].map(|way| layout.target(run, way, node)),
                _ => runs[node - first_hand] = number as u32,
            }
        }
    }
    let run_of = |hand: u32| {
        Some(&layout.runs[*runs.get((hand as usize).checked_sub(first_hand)?)? as usize])
    };
    let mut sorts = FxHashMap::default();
    let mut queue = VecDeque::from([layout.start as u32]);
    let mut leads = Vec::new();
    while let Some((hand, run)) = queue
        .pop_front()
        .and_then(|hand| Some((hand, run_of(hand)?)))
    {
        leads.clear();
        for next in layout.moves(run, hand as usize) {
            let onward = ways
                .get(next.to as usize)
                .copied()
                .unwrap_or([next.to, NOWHERE]);
            for hand in onward.into_iter().filter(|&hand| hand != NOWHERE) {
                if ranks[hand as usize - first_hand] == NOWHERE {
                    ranks[hand as usize - first_hand] = 0;
                    queue.push_back(hand);
                }
            }
            let page = run_of(onward[0]).map(|run| layout.pages[run.page as usize]);
            leads.push(page.map(|page| (page.stage, page.lift, onward[0] == hand)));
        }
        if let Step::Throw { throw, .. } = run.step {
            let count = sorts.len() as u32;
            ranks[hand as usize - first_hand] =
                *sorts.entry((throw, leads.clone())).or_insert(count);
        }
    }
    ranks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lottery_gives_each_prize_its_share_of_the_tickets() {
        for sixty_fourths in [
            &[64][..],
            &[16, 16, 16, 16],
            &[1, 0, 40, 3, 20],
            &[30, 30, 1, 1, 1, 1],
        ] {
            let lottery = Lottery::new(
                sixty_fourths
                    .iter()
                    .map(|&share| f64::from(share) / 64.0)
                    .enumerate(),
            );
            let mut won = vec![0; sixty_fourths.len()];
            (0..1 << 16).for_each(|ticket: u32| won[lottery.draw(ticket << 16)] += 1);
            for (won, share) in won.into_iter().zip(sixty_fourths) {
                // Each of a prize's cells can gain or lose a ticket.
                assert!(
                    i32::abs(won - share * 1_024) <= sixty_fourths.len() as i32,
                    "{sixty_fourths:?}"
                );
            }
        }
    }
}
