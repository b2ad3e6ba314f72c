//! The sweep of one family at one level: whether its row needs a look, and where the row reads and writes.

use fearless_simd::Simd;

use super::advantages::AdvantageRow;
use super::bellman::{BackwardRow, Outputs};
use super::drifts::Drifts;
use super::setting::{BackwardScratch, Setting};
use crate::turn::pass::policy::Actions;
use crate::turn::pass::rows::{FamilyRows, Row, Sort};
use crate::turn::pass::slabs::SpareSlabs;
use crate::turn::pass::vector::{Vector, apart};
use crate::turn::total_after;

/// The sweep of one family.
pub(super) struct FamilyPass<'a> {
    pub(super) setting: Setting<'a>,
    pub(super) family: usize,
    /// The rows of the families that lie later in a turn, which are all the other families that this one can lead to.
    pub(super) later: &'a [FamilyRows],
    pub(super) rows: &'a mut FamilyRows,
    pub(super) spare: &'a SpareSlabs,
    pub(super) actions: &'a mut Actions,
    pub(super) values: &'a mut Vec<AdvantageRow>,
}

impl<'a> FamilyPass<'a> {
    /// Sweeps the family's row at a level, unless the pass has no such row or all of it is sure to stop.
    #[inline(always)]
    pub(super) fn sweep<S: Simd>(&mut self, simd: S, level: usize, scratch: &mut BackwardScratch) {
        let setting = self.setting;
        let Setting { graph, scope, .. } = setting;
        let number = graph.families()[self.family].group;
        let group = &graph.groups()[number];
        let is_swept = |&total: &usize| {
            total < scope.horizon
                && scope.roll_limit.allows_more_than(|| group.stage.rolls)
                && setting.in_the_longer_turn(self.family, total).is_none()
        };
        let Some(total) = level.checked_sub(group.lag).filter(is_swept) else {
            return;
        };
        scratch
            .drifts
            .find(simd, graph, setting.payoffs, number, total);
        match self.bound_if_all_stop(simd, total, &scratch.drifts) {
            Some(bound) => scratch.note_margin(simd, bound.abs()),
            None => self.sweep_row(simd, total, scratch),
        }
    }

    /// A row of another family that has been swept, unless all of it stops. In a fresh start, it may also be a row of
    /// this family in the longer turn.
    #[inline(always)]
    fn swept_before(&self, sort: Sort, family: usize, total: usize) -> Option<&'a Row> {
        match self.setting.in_the_longer_turn(family, total) {
            Some((longer, total)) => longer.by_family[family].get(sort, total),
            None => self.later.get(family)?.get(sort, total),
        }
    }

    /// For each exit from the row of a total: the row that it leads to, unless all of that stops.
    #[inline(always)]
    fn onward(&self, total: usize) -> impl Iterator<Item = Option<&Row>> {
        let graph = self.setting.graph;
        let exits = graph.section_of(self.family).exits.iter();
        let exits = exits.zip(&graph.families()[self.family].exits);
        exits.map(
            #[inline(always)]
            move |(exit, &next)| {
                let next = next? as usize;
                let total = total_after(total, exit.effect.gain);
                match self.swept_before(Sort::Decisions, next, total) {
                    None if next == self.family => self.rows.get(Sort::Decisions, total),
                    row => row,
                }
            },
        )
    }

    /// The other families that a decision with a total leads to, each with the row of its hands, if that was swept.
    #[inline(always)]
    fn neighbours(&self, total: usize) -> impl Iterator<Item = (usize, &'a Row)> {
        let neighbours = self.setting.graph.families()[self.family].neighbours.iter();
        neighbours
            .filter_map(move |&next| Some((next, self.swept_before(Sort::Hands, next, total)?)))
    }

    /// Whether a decision with a total may do better than stopping by a hand of another family.
    #[inline(always)]
    fn can_go_on_elsewhere<S: Simd>(&self, simd: S, total: usize) -> bool {
        for (_, row) in self.neighbours(total) {
            if Vector::load(simd, &row.largest.0).has_a_positive() {
                return true;
            }
        }
        false
    }

    /// If a row need not be swept: the most that any of its throws is worth.
    ///
    /// No throw is worth more than its drift plus the largest advantage that lies ahead. So if that sum is never
    /// positive, every cup of the row stops.
    #[inline(always)]
    fn bound_if_all_stop<S: Simd>(
        &self,
        simd: S,
        total: usize,
        drifts: &Drifts,
    ) -> Option<Vector<S>> {
        let mut bound = Vector::load(simd, &drifts.largest.0);
        if self.setting.scope.in_full[self.family].contains(&total) {
            return None;
        }
        if let Some(followed) = self.setting.followed {
            return followed[self.family].row(total).is_none().then_some(bound);
        }
        if bound.has_a_positive() || self.can_go_on_elsewhere(simd, total) {
            return None;
        }
        let mut ahead = Vector::splat(simd, 0.0);
        for row in self.onward(total).flatten() {
            ahead = ahead.max(Vector::load(simd, &row.largest.0));
        }
        bound += ahead;
        (!bound.has_a_positive()).then_some(bound)
    }

    /// Sweeps one row, whose drifts are in the scratch memory.
    ///
    /// The throws come first. If none is better than stopping, and nobody wants the row's values, the rest is skipped.
    /// Otherwise the draws follow, then any loops, and last the decisions, which are kept for the rows that lead here.
    #[inline(always)]
    fn sweep_row<S: Simd>(&mut self, simd: S, total: usize, scratch: &mut BackwardScratch) {
        let Self {
            setting,
            family,
            spare,
            ..
        } = *self;
        let Setting {
            graph,
            layout,
            scope,
            ..
        } = setting;
        let section = graph.section_of(family);
        let drifts = &scratch.drifts;
        let hands = section.hands.len() << usize::from(section.has_loops);
        let hands = scratch.hands.numbers(layout.length_of(hands));
        let ways = scratch.ways.numbers(2 * layout.page_length);
        let neighbours = self.neighbours(total).collect();
        let mut row = BackwardRow::new(simd, setting, (family, total), neighbours, hands);

        let onward: Vec<Option<&Row>> = self.onward(total).collect();
        let best_throw = apart(
            simd,
            #[inline(always)]
            || row.throw(&onward, &drifts.by_gains, &mut scratch.followed),
        );
        let is_wanted = scope.in_full[family].contains(&total) || setting.followed.is_some();
        if !is_wanted && !best_throw.has_a_positive() && !self.can_go_on_elsewhere(simd, total) {
            return scratch.note_margin(simd, best_throw.abs());
        }

        row.draw();
        if section.has_loops {
            apart(
                simd,
                #[inline(always)]
                || row.iterate_loops(ways, &mut scratch.followed, &mut scratch.updates),
            );
        }
        let mut margin = Vector::splat(simd, f64::INFINITY);
        if !section.entered_hands.is_empty() {
            let kept = self.rows.row_mut(Sort::Hands, total);
            kept.begin(total, section.hands.len(), spare);
            margin = row.keep_entered_hands(kept, spare, is_wanted);
        }
        if scope.records {
            self.actions.start_row(total);
        }
        let kept = self.rows.row_mut(Sort::Decisions, total);
        kept.begin(total, section.decisions.len(), spare);
        let is_valued = scope.valued[family].contains(&total);
        let mut outputs = Outputs {
            kept,
            spare,
            actions: self.actions,
            values: is_valued.then(|| row.room_for_values(total)),
        };
        let near_tie = Vector::load(simd, &drifts.near_tie.0);
        let of_decisions = apart(
            simd,
            #[inline(always)]
            || row.decide(near_tie, ways, &mut outputs),
        );
        self.values.extend(outputs.values);
        scratch.note_margin(simd, margin.min(of_decisions));
    }
}
