//! Sorting the explored pages into groups, and numbering their nodes.

use std::cmp::Reverse;
use std::ops::Range;

use super::code::Codec;
use super::explore::{Explored, FoundPage};
use super::layout::Page;
use super::spread::Spread;
use super::{Group, Layout, NOWHERE, Run};
use crate::rules::Rules;

/// What the nodes of each page of a layout stand for.
#[derive(Debug, Default)]
pub(super) struct Contents {
    pub(super) pages: Vec<PageContents>,
    pub(super) spreads: Vec<Spread>,
    /// The node of the state before the first roll.
    pub(super) start: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct PageContents {
    /// That of its first node.
    pub(super) code: u64,
    pub(super) spread: u32,
    pub(super) rescuers_aside: u8,
    pub(super) has_feet: bool,
}

impl Contents {
    pub(super) fn spread(&self, page: u32) -> &Spread {
        &self.spreads[self.pages[page as usize].spread as usize]
    }
}

impl Layout {
    /// A run's nodes by the number of dice aside, rescuers included. No range is empty.
    pub(super) fn by_size(
        &self,
        contents: &Contents,
        run: &Run,
    ) -> impl Iterator<Item = (usize, Range<u32>)> {
        let spread = contents.spread(run.page);
        let first = self.pages[run.page as usize].first_node;
        let rescuers = usize::from(contents.pages[run.page as usize].rescuers_aside);
        spread.sizes().filter_map(move |size| {
            let places = spread.of_size(size);
            let start = run.nodes.start.max(first + places.start as u32);
            let end = run.nodes.end.min(first + places.end as u32);
            (start < end).then_some((size + rescuers, start..end))
        })
    }

    /// It has no pieces until it is [scheduled](Layout::schedule).
    pub(super) fn new(rules: &Rules, codec: &Codec, found: Explored) -> (Self, Contents) {
        let len = |page: usize| found.spreads.all[found.pages[page].spread].asides.len();
        let key = |page: usize| {
            let code = found.pages[page].code;
            let is_hand = found.pages[page].is_hand;
            let first = codec.decode(code);
            // A refill can return the shotgun dice, so within a stage those with none come last in play.
            let family = (Reverse(codec.stage(code)), first.shotguns(rules));
            // Within a group, a state leads to a hand and a hand to a fuller one.
            (
                family,
                (first.lift(), first.eaten),
                (!is_hand, Reverse(first.feet.total()), code),
                page,
            )
        };
        let mut order: Vec<_> = (0..found.pages.len()).map(key).collect();
        order.sort_unstable();

        let states = (0..order.len())
            .filter(|&page| !found.pages[page].is_hand)
            .map(len)
            .sum();
        let mut layout = Self {
            pages: Vec::with_capacity(order.len()),
            runs: Vec::with_capacity(found.runs.len()),
            ..Self::default()
        };
        let mut next_nodes = [0, states];
        let mut numbers = vec![NOWHERE; order.len()];
        let mut stage = 0;
        let mut family = 0;
        let mut last_family = order[0].0;
        for members in order.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (own_family, (lift, _), ..) = members[0];
            stage += usize::from(own_family.0 != last_family.0);
            family += usize::from(own_family != std::mem::replace(&mut last_family, own_family));
            let first_page = layout.pages.len();
            let first_run = layout.runs.len();
            let first_nodes = next_nodes;
            for &(.., old) in members {
                let page = layout.pages.len() as u32;
                let next_node = &mut next_nodes[usize::from(found.pages[old].is_hand)];
                let first_node = *next_node as u32;
                *next_node += len(old);
                numbers[old] = page;
                layout
                    .runs
                    .extend(
                        found.runs[found.pages[old].runs.clone()]
                            .iter()
                            .map(|run| Run {
                                page,
                                nodes: first_node + run.nodes.start..first_node + run.nodes.end,
                                ..run.clone()
                            }),
                    );
                layout.pages.push(Page {
                    first_node,
                    len: len(old) as u32,
                    group: layout.groups.len() as u32,
                    stage: stage as u32,
                    lift: lift as u8,
                    ..Page::default()
                });
            }
            let [states, hands] = [0, 1].map(|role| first_nodes[role]..next_nodes[role]);
            let pages = first_page..layout.pages.len();
            let runs = first_run..layout.runs.len();
            layout.groups.push(Group {
                stage,
                lift,
                family,
                pages,
                runs,
                pieces: 0..0,
                states,
                hands,
                passes: 1,
            });
        }

        let [start, first_hand] =
            [0, 1].map(|page| layout.pages[numbers[page] as usize].first_node as usize);
        let contents = |&FoundPage { code, spread, .. }: &FoundPage| {
            let first = codec.decode(code);
            let rescuers_aside = first.aside.total() as u8;
            PageContents {
                code,
                spread: spread as u32,
                rescuers_aside,
                has_feet: first.feet.total() > 0,
            }
        };
        let pages = order
            .iter()
            .map(|&(.., old)| contents(&found.pages[old]))
            .collect();
        let Explored {
            mut edges,
            throws,
            spreads,
            ..
        } = found;
        edges.iter_mut().for_each(|edge| {
            edge.page = numbers.get(edge.page as usize).copied().unwrap_or(NOWHERE)
        });
        let mut runs_by_node: Vec<u32> = (0..layout.runs.len() as u32).collect();
        runs_by_node.sort_by_key(|&run| layout.runs[run as usize].nodes.start as usize >= states);
        let layout = Self {
            throws,
            draw_chances: spreads.draw_chances,
            edges,
            maps: spreads.maps,
            runs_by_node,
            hands: states..next_nodes[1],
            start: first_hand,
            ..layout
        };
        (
            layout,
            Contents {
                pages,
                spreads: spreads.all,
                start,
            },
        )
    }
}
