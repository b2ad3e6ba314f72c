//! The states that play reaches, numbered in the order of their codes. That is their documented order in a table file.

use super::arrange::Contents;
use super::code::Codec;
use super::{Layout, NOWHERE, Step, widen};

#[derive(Default)]
pub(super) struct Numbering {
    /// By state, as are the next three.
    pub(super) codes: Vec<u64>,
    pub(super) nodes: Vec<u32>,
    /// The hands with which rolling and the bus start, each [`NOWHERE`] if it is not legal.
    pub(super) ways: Vec<[u32; 2]>,
    /// A bit for each total with which play reaches it, up to [`SLOTTED_TOTALS`](super::SLOTTED_TOTALS).
    pub(super) totals: Vec<u64>,
    /// By node.
    pub(super) states: Vec<u32>,
}

impl Numbering {
    /// `totals` is by node, and is zero for those that play does not reach.
    pub(super) fn new(codec: &Codec, layout: &Layout, contents: &Contents, totals: &[u64]) -> Self {
        let changes = contents.spreads.iter().map(|spread| {
            spread
                .asides
                .iter()
                .map(|&aside| codec.setting_aside(aside))
                .collect()
        });
        let changes: Vec<Vec<u64>> = changes.collect();
        let code_of = |run: u32| contents.pages[layout.runs[run as usize].page as usize].code;
        let mut runs = layout.runs_by_node.clone();
        runs.retain(|&run| layout.runs[run as usize].step == Step::Decide);
        runs.sort_by_cached_key(|&run| code_of(run));

        let count = totals[..layout.hands.start]
            .iter()
            .filter(|&&totals| totals != 0)
            .count();
        let mut numbering = Self {
            codes: Vec::with_capacity(count),
            nodes: Vec::with_capacity(count),
            ways: Vec::with_capacity(count),
            totals: Vec::with_capacity(count),
            states: vec![NOWHERE; layout.hands.start],
        };
        let mut alike: Vec<(u64, u32, u32)> = Vec::new();
        for runs in
            runs.chunk_by(|&a, &b| codec.hand_only(code_of(a)) == codec.hand_only(code_of(b)))
        {
            for (&number, run) in runs
                .iter()
                .map(|number| (number, &layout.runs[*number as usize]))
            {
                let page = contents.pages[run.page as usize];
                let first = layout.pages[run.page as usize].first_node as usize;
                let code = |node: usize| {
                    page.code
                        .wrapping_add(changes[page.spread as usize][node - first])
                };
                alike.extend(
                    widen(&run.nodes)
                        .filter(|&node| totals[node] != 0)
                        .map(|node| (code(node), node as u32, number)),
                );
            }
            alike.sort_unstable_by_key(|&(code, ..)| code);
            for (code, node, run) in alike.drain(..) {
                numbering.states[node as usize] = numbering.codes.len() as u32;
                numbering.codes.push(code);
                numbering.nodes.push(node);
                numbering.ways.push(
                    [0, 1].map(|way| layout.target(&layout.runs[run as usize], way, node as usize)),
                );
                numbering.totals.push(totals[node as usize]);
            }
        }
        numbering
    }
}
