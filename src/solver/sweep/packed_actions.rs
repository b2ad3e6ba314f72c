//! The best actions of one turn of a large graph, in the sweep's own layout and with every repeat left out.
//!
//! [`Decisions`](super::Decisions) need every slot of the graph numbered, and have a bit for each. For `horde` that takes a
//! second, and megabytes a turn. But most pages act as some other page does, and most rows as some other row, so
//! listing each pattern once lets an advisor keep all the turns of a game.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::Cover;
use crate::turn::pass::layout::Live;
use crate::turn::pass::policy::{Actions, WayMasks};
use crate::turn::pass::vector::WIDTH;
use crate::turn::{Action, Site, TurnModel};

/// Stands for the start of a row or a decision in which every cup stops. It is beyond the end of any list.
const STOPS: u32 = u32::MAX;

/// The best action in each state of a turn, with each total that its `cover` holds.
pub(crate) struct PackedActions {
    cover: Cover,
    /// By total and then family: where the row's decisions start in `decisions`. Every cup stops with higher totals.
    rows: Vec<u32>,
    /// By decision: where its masks start in `masks`, one for each live vector.
    decisions: Vec<u32>,
    masks: Vec<WayMasks>,
}

/// Lists that lie end to end, of which no two are the same.
struct Pool<T> {
    items: Vec<T>,
    starts: FxHashMap<Vec<T>, u32>,
}

impl<T: Copy + Eq + Hash> Pool<T> {
    fn new() -> Self {
        Self {
            items: Vec::new(),
            starts: FxHashMap::default(),
        }
    }

    /// Where a list starts among the items, to which it is added if it is new.
    fn start_of(&mut self, list: &[T]) -> u32 {
        if let Some(&start) = self.starts.get(list) {
            return start;
        }
        let start = self.items.len() as u32;
        self.items.extend(list);
        self.starts.insert(list.to_vec(), start);
        start
    }

    fn into_items(mut self) -> Vec<T> {
        self.items.shrink_to_fit();
        self.items
    }
}

impl PackedActions {
    /// Packs the actions that a sweep with one lane has recorded for each family.
    pub(super) fn new(graph: &TurnModel, by_family: &[Actions], cover: Cover) -> Self {
        let all_stop = by_family
            .iter()
            .map(|actions| actions.totals().end)
            .fold(0, usize::max);
        let totals = match cover {
            Cover::All => all_stop,
            Cover::Below(limit) => all_stop.min(limit),
        };
        let layout = graph.layout(1);
        let mut rows = Vec::with_capacity(totals * graph.families().len());
        let mut decisions = Pool::new();
        let mut masks = Pool::new();
        let mut starts = Vec::new();
        for total in 0..totals {
            for (number, actions) in by_family.iter().enumerate() {
                let Some(row) = actions.row(total) else {
                    rows.push(STOPS);
                    continue;
                };
                let live = layout.live(graph, number, total);
                starts.clear();
                for (decision, page) in graph.section_of(number).decisions.iter().enumerate() {
                    let own = row
                        .of(decision)
                        .map(|own| &own[..live.of(&page.page).len()]);
                    starts.push(own.map_or(STOPS, |own| masks.start_of(own)));
                }
                rows.push(decisions.start_of(&starts));
            }
        }
        Self {
            cover,
            rows,
            decisions: decisions.into_items(),
            masks: masks.into_items(),
        }
    }

    /// The action in a state that play reaches with a total, if that total is covered.
    pub(crate) fn action(&self, graph: &TurnModel, total: usize, site: Site) -> Option<Action> {
        if matches!(self.cover, Cover::Below(limit) if total >= limit) {
            return None;
        }
        if site == graph.start() {
            return Some(Action::Roll);
        }
        let Some(masks) = self.masks_of(graph, total, site) else {
            return Some(Action::Stop);
        };
        let page = &graph.section_of(site.family).decisions[site.decision].page;
        let live = graph.layout(1).live(graph, site.family, total).of(page);
        let [rolls, boards] = masks[Live::index_of(live, site.cell)?];
        let bit = 1 << (site.cell % WIDTH);
        Some(match (boards & bit, rolls & bit) {
            (0, 0) => Action::Stop,
            (0, _) => Action::Roll,
            _ => Action::Bus,
        })
    }

    /// The masks of a site's page from that of its first live vector on, or `None` if all its cups stop.
    fn masks_of(&self, graph: &TurnModel, total: usize, site: Site) -> Option<&[WayMasks]> {
        let row = self
            .rows
            .get(total * graph.families().len() + site.family)?;
        let decisions = self.decisions.get(*row as usize..)?;
        self.masks.get(decisions[site.decision] as usize..)
    }

    pub(crate) fn bytes(&self) -> usize {
        let starts = size_of_val(&self.rows[..]) + size_of_val(&self.decisions[..]);
        size_of::<Self>() + starts + size_of_val(&self.masks[..])
    }
}
