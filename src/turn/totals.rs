//! Which totals of brains play can bring to each node.
//!
//! A word holds 64 levels. No edge lowers the level, so each word follows from the one below it.

use std::ops::Range;

use super::arrange::Contents;
use super::{Group, Layout, MOST_LIFT, Run, Step, widen};
use crate::limits;

/// The totals below this have their decisions numbered, and so can be stored.
pub(crate) const SLOTTED_TOTALS: usize = 56;
const _: () = assert!(SLOTTED_TOTALS + MOST_LIFT < HIGHEST as usize);
const HIGHEST: u32 = u64::BITS - 1;

#[derive(Clone, Copy, PartialEq)]
enum Word {
    /// The first, with its highest bit standing for all the levels from there on.
    Summary,
    First,
    Higher,
}

/// For each node, a bit for each level below 63 at which play reaches it, and one for all the others.
pub(super) fn levels_in_summary(layout: &Layout, contents: &Contents) -> Vec<u64> {
    spread(
        layout,
        contents,
        at_the_start(layout, contents),
        Word::Summary,
    )
}

/// The states' words, up to the largest total that a question may hold. The last stands for any that are missing.
pub(super) fn levels_in_full(layout: &Layout, contents: &Contents) -> Vec<Vec<u64>> {
    let mut word = spread(
        layout,
        contents,
        at_the_start(layout, contents),
        Word::First,
    );
    let mut words = vec![word[..layout.hands.start].to_vec()];
    while words.len() <= (limits::LEAD as usize + MOST_LIFT) / 64 {
        let mut carried = vec![0; layout.nodes()];
        for run in &layout.runs {
            for hop in Hop::all(layout, run) {
                hop.take(widen(&run.nodes), |from, to, mask| {
                    carried[to] |= carry(word[from], hop.rise) & mask
                });
            }
        }
        let below = std::mem::replace(&mut word, spread(layout, contents, carried, Word::Higher));
        if words.len() > 1 && below == word {
            break;
        }
        words.push(word[..layout.hands.start].to_vec());
    }
    words
}

fn at_the_start(layout: &Layout, contents: &Contents) -> Vec<u64> {
    let mut levels = vec![0; layout.nodes()];
    levels[contents.start] = 1 << layout.page(contents.start).lift;
    levels
}

/// An edge of a run, with all that it takes to pass levels along it.
#[derive(Clone, Copy)]
struct Hop<'a> {
    /// The first node of the run, and of the page that the edge leads to.
    from: usize,
    to: usize,
    places: &'a [u32],
    /// For a draw: the edge's chance from the run's first node, and how far on that from the next one is.
    draws: Option<(&'a [f64], usize)>,
    family: usize,
    rise: u8,
    /// The level of a total of zero where it ends, if it loses brains.
    floor: Option<u8>,
}

impl<'a> Hop<'a> {
    fn all(layout: &'a Layout, run: &'a Run) -> impl Iterator<Item = Self> {
        let own_lift = i32::from(layout.pages[run.page as usize].lift);
        layout
            .edges(run)
            .iter()
            .enumerate()
            .filter_map(move |(number, edge)| {
                let page = layout.pages.get(edge.page as usize)?;
                let gain = layout.gain(run, number);
                let draws = match run.step {
                    Step::Draw { first_chance } => Some((
                        &layout.draw_chances[first_chance as usize + number..],
                        run.edges.len(),
                    )),
                    _ => None,
                };
                Some(Self {
                    from: run.nodes.start as usize,
                    to: page.first_node as usize,
                    places: layout.places(run, edge),
                    draws,
                    family: layout.groups[page.group as usize].family,
                    rise: (gain + i32::from(page.lift) - own_lift) as u8,
                    floor: (gain < 0).then_some(page.lift),
                })
            })
    }

    /// Calls `pass` with each of these nodes, the node that the edge leads to, and a mask that is empty if the
    /// node cannot take it. A branch there would often be guessed wrong.
    #[inline(always)]
    fn take(&self, nodes: Range<usize>, mut pass: impl FnMut(usize, usize, u64)) {
        let places = &self.places[nodes.start - self.from..nodes.end - self.from];
        let hops = (nodes.start..)
            .zip(places)
            .map(|(node, &place)| (node, self.to + place as usize));
        match self.draws {
            Some((chances, width)) => hops.for_each(|(from, to)| {
                pass(
                    from,
                    to,
                    u64::from(chances[(from - self.from) * width] > 0.0).wrapping_neg(),
                )
            }),
            None => hops.for_each(|(from, to)| pass(from, to, u64::MAX)),
        }
    }

    /// Adds the levels of these nodes to those that they lead to. Any that would be a total below zero become a
    /// total of zero.
    #[inline(always)]
    fn pass_on(&self, nodes: Range<usize>, levels: &mut [u64], word: Word) {
        let most_kept = if word == Word::Summary {
            u64::MAX >> self.rise
        } else {
            u64::MAX
        };
        let raised = |levels: u64| levels << self.rise | u64::from(levels > most_kept) << HIGHEST;
        match self.floor.filter(|_| word != Word::Higher) {
            Some(floor) => self.take(nodes, |from, to, _| {
                let moved = raised(levels[from]);
                levels[to] |=
                    (moved >> floor | u64::from(moved & ((1 << floor) - 1) != 0)) << floor;
            }),
            None if self.rise > 0 => self.take(nodes, |from, to, mask| {
                levels[to] |= raised(levels[from]) & mask
            }),
            None => self.take(nodes, |from, to, mask| levels[to] |= levels[from] & mask),
        }
    }
}

/// The levels that a rise carries into the next word.
fn carry(levels: u64, rise: u8) -> u64 {
    levels >> 1 >> (HIGHEST - u32::from(rise))
}

/// Passes the levels of one word along every edge, a family at a time in the order of play.
fn spread(layout: &Layout, contents: &Contents, mut levels: Vec<u64>, word: Word) -> Vec<u64> {
    for family in layout.groups.chunk_by(|a, b| a.family == b.family).rev() {
        settle(layout, contents, family, &mut levels, word);
        for run in &layout.runs[family[0].runs.start..family[family.len() - 1].runs.end] {
            for hop in Hop::all(layout, run).filter(|hop| hop.family != family[0].family) {
                hop.pass_on(widen(&run.nodes), &mut levels, word);
            }
        }
    }
    levels
}

/// Goes round within a family until nothing changes. With the fewest dice aside first, a round lasts until a refill.
fn settle(layout: &Layout, contents: &Contents, family: &[Group], levels: &mut [u64], word: Word) {
    let runs = &layout.runs[family[0].runs.start..family[family.len() - 1].runs.end];
    let mut hops = Vec::new();
    // By size, each with its hops and a sum of the levels that it last passed on. Levels are only ever added.
    let mut pieces: Vec<Vec<_>> = Vec::new();
    for run in runs.iter().rev() {
        let first_hop = hops.len();
        hops.extend(Hop::all(layout, run).filter(|hop| hop.family == family[0].family));
        if first_hop == hops.len() {
            continue;
        }
        for (size, nodes) in layout.by_size(contents, run) {
            pieces.resize_with(pieces.len().max(size + 1), Vec::new);
            pieces[size].push((widen(&nodes), first_hop..hops.len(), 0_u128));
        }
    }

    let mut busy = true;
    while std::mem::take(&mut busy) {
        for (nodes, own_hops, passed_on) in pieces.iter_mut().flatten() {
            let sum = levels[nodes.clone()]
                .iter()
                .map(|&levels| u128::from(levels))
                .sum();
            if std::mem::replace(passed_on, sum) != sum {
                busy = true;
                for hop in &hops[own_hops.clone()] {
                    hop.pass_on(nodes.clone(), levels, word);
                }
            }
        }
    }
}
