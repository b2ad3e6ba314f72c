//! What a forward pass does at each decision.

use super::layout::Layout;
use super::stack::Stack;
use super::vector::{Mask, WIDTH};
use crate::turn::{Graph, Site};

/// A decision with a total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Moment {
    pub(crate) site: Site,
    pub(crate) total: usize,
}

/// Where a forward pass gets its actions.
pub(crate) enum Policy<'a> {
    /// By family: the actions that a backward pass with the same lanes has found.
    Recorded(&'a [Actions]),
    /// Roll wherever that is legal.
    RollOn,
    /// A function, for a pass with one lane. It is asked about each moment that has a chance, and answers with the
    /// chances that stop, roll and take the bus there.
    Asked(&'a mut dyn FnMut(Arrival) -> [f64; 3]),
}

/// The chance of coming to a moment.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub(crate) moment: Moment,
    pub(crate) chance: f64,
    /// The chance that rolling leads straight back here. The answer must count those returns too.
    pub(crate) returns: f64,
}

/// Where a vector's cups roll, and where they take the bus.
pub(crate) type WayMasks = [Mask; 2];

/// The best actions of one family. Any decision that is not listed stops.
#[derive(Clone, Default)]
pub(crate) struct Actions {
    /// The total of the first row, which is the highest.
    highest_total: usize,
    /// By total from the highest down: where the row's decisions start in `decisions`.
    rows: Vec<u32>,
    /// By decision: where its masks start, one for each live vector.
    decisions: Vec<u32>,
    masks: Stack<WayMasks>,
}

/// The best actions of one row.
#[derive(Clone, Copy)]
pub(crate) struct RowActions<'a> {
    decisions: &'a [u32],
    masks: &'a [WayMasks],
}

/// Stands for the start of a row or a decision in which every cup stops. It is beyond the end of any list.
const STOPS: u32 = u32::MAX;

impl Actions {
    /// Forgets everything.
    pub(crate) fn clear(&mut self) {
        self.rows.clear();
        self.decisions.clear();
        self.masks.kept = 0;
    }

    /// Starts the row of a lower total than the last, whose decisions must then all be [added](Self::add) in order.
    pub(crate) fn start_row(&mut self, total: usize) {
        if self.rows.is_empty() {
            self.highest_total = total;
        }
        self.rows.resize(self.highest_total - total, STOPS);
        self.rows.push(self.decisions.len() as u32);
    }

    /// Room for the masks of the next decision.
    #[inline(always)]
    pub(crate) fn room(&mut self, count: usize) -> &mut [WayMasks] {
        self.masks.room(count)
    }

    /// Adds the next decision with so many masks from the [room](Self::room), or with none if all of it stops.
    #[inline(always)]
    pub(crate) fn add(&mut self, count: usize) {
        self.decisions.push(if count == 0 {
            STOPS
        } else {
            self.masks.kept as u32
        });
        self.masks.kept += count;
    }

    #[inline(always)]
    pub(crate) fn row(&self, total: usize) -> Option<RowActions<'_>> {
        let depth = self.highest_total.checked_sub(total)?;
        let first = *self.rows.get(depth)?;
        Some(RowActions {
            decisions: self.decisions.get(first as usize..)?,
            masks: self.masks.items(),
        })
    }

    /// The totals that have rows. Everything stops at any other total.
    pub(crate) fn totals(&self) -> std::ops::Range<usize> {
        let end = if self.rows.is_empty() {
            0
        } else {
            self.highest_total + 1
        };
        end - self.rows.len()..end
    }

    /// Shows `visit` each state of the family that goes on in some lane with a total. With the state comes a mask for each
    /// way of rolling, which has a bit for each lane. `live_total` is the total whose live cups the pass visited.
    pub(crate) fn for_each_going_on(
        &self,
        graph: &Graph,
        layout: &Layout,
        (family, total, live_total): (usize, usize, usize),
        mut visit: impl FnMut(Site, WayMasks),
    ) {
        let lanes = layout.lanes;
        let Some(row) = self.row(total) else {
            return;
        };
        for (decision, page) in graph.section_of(family).decisions.iter().enumerate() {
            let Some(masks) = row.of(decision) else {
                continue;
            };
            for (live, masks) in layout
                .live(graph, family, live_total)
                .of(&page.page)
                .iter()
                .zip(masks)
            {
                for first in (0..WIDTH).step_by(lanes) {
                    let ways = masks.map(|mask| mask >> first & Mask::MAX >> (WIDTH - lanes));
                    if ways != [0; 2] {
                        let cell = (live.start() + first) >> lanes.ilog2();
                        visit(
                            Site {
                                family,
                                decision,
                                cell,
                            },
                            ways,
                        );
                    }
                }
            }
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        let starts = self.rows.capacity() + self.decisions.capacity();
        size_of::<Self>() + starts * size_of::<u32>() + self.masks.bytes()
    }
}

impl<'a> RowActions<'a> {
    /// A decision's masks, starting with that of its first live vector, or `None` if all its cups stop.
    #[inline(always)]
    pub(crate) fn of(self, decision: usize) -> Option<&'a [WayMasks]> {
        self.masks.get(self.decisions[decision] as usize..)
    }
}
