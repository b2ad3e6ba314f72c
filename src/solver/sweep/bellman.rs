//! The Bellman equations of one row, in the words of "A sweep" in `docs/method.md`:
//!
//! 1. A throw is worth its drift, plus the mean advantage of the decisions that it leads to.
//! 2. A draw is worth the mean over the dice in the cup.
//! 3. A decision is worth the best of rolling, the bus and stopping, which is worth nothing.
//!
//! A throw in which every die stays in hand leads back to a decision of its own row. If that can only throw the same
//! dice again, a geometric series sums it. Otherwise steps 1 to 3 are repeated until they [converge](loop_tolerance).

use fearless_simd::Simd;

use super::advantages::{AdvantageRow, WORSE};
use super::setting::Setting;
use crate::solver::chances::worth::NEAR_TIE;
use crate::turn::Graph;
use crate::turn::graph::families::{Family, HandAddress, NextHands};
use crate::turn::graph::pages::Section;
use crate::turn::pass::layout::{Live, RowLive};
use crate::turn::pass::policy::{Actions, RowActions, WayMasks};
use crate::turn::pass::rows::{KeptPage, Row};
use crate::turn::pass::slabs::{SpareSlabs, Vectors};
use crate::turn::pass::vector::{Chunk, Mask, Vector, WIDTH, apart};

/// A loop has converged once a round changes no throw by more than this share of the largest term. Each value is some
/// dozens of roundoffs, and goes into the bound. With two ways of rolling it is looser, because loops then take a third
/// of a sweep's time.
pub(super) fn loop_tolerance(graph: &Graph) -> f64 {
    if graph.ways_of_rolling().len() > 1 {
        2e-14
    } else {
        3e-15
    }
}

/// Where the decisions of a row are written: their advantages for earlier rows, their best actions, and their values
/// for questions.
pub(super) struct Outputs<'a> {
    pub(super) kept: &'a mut Row,
    pub(super) spare: &'a SpareSlabs,
    pub(super) actions: &'a mut Actions,
    pub(super) values: Option<AdvantageRow>,
}

/// The advantages of one way of rolling from a decision, as a page.
#[derive(Clone, Copy)]
struct WayAdvantages<'a> {
    page: &'a [f64],
    /// All bits clear if the way is never better than stopping, and otherwise all set. If they are clear, the page
    /// means nothing.
    counts: Mask,
}

impl WayAdvantages<'_> {
    #[inline(always)]
    fn at<S: Simd>(self, simd: S, live: Live) -> Vector<S> {
        Vector::load(simd, &self.page[live.start()..])
            .or_else(live.mask & self.counts, Vector::splat(simd, WORSE))
    }
}

/// Step 3 for one vector, which takes the `followed` actions if it is given any.
#[inline(always)]
fn choose<S: Simd>(
    simd: S,
    roll: Vector<S>,
    bus: Vector<S>,
    followed: Option<&WayMasks>,
) -> Vector<S> {
    match followed {
        Some(&[rolls, boards]) => roll.or_else(rolls, bus.masked(boards)),
        None => roll.max(bus).max(Vector::splat(simd, 0.0)),
    }
}

/// A backward pass in one row.
pub(super) struct BackwardRow<'a, S: Simd> {
    simd: S,
    setting: Setting<'a>,
    number: usize,
    family: &'a Family,
    section: &'a Section,
    live: RowLive<'a>,
    /// The other families that a decision leads to, each with the row of its hands. Families that were not swept are
    /// left out.
    neighbours: Vec<(usize, &'a Row)>,
    /// `None` in a pass that takes the best actions. Otherwise the given actions of this row, or `Some(None)` if it
    /// always stops.
    followed: Option<Option<RowActions<'a>>>,
    hands: &'a mut [f64],
    /// The largest advantages of the hands that have been kept.
    largest: Vector<S>,
}

impl<'a, S: Simd> BackwardRow<'a, S> {
    /// Begins the row of a family with a total. `hands` is the memory for its hands.
    #[inline(always)]
    pub(super) fn new(
        simd: S,
        setting: Setting<'a>,
        (number, total): (usize, usize),
        neighbours: Vec<(usize, &'a Row)>,
        hands: &'a mut [f64],
    ) -> Self {
        let graph = setting.graph;
        let live_total = setting.scope.live_total(total);
        Self {
            simd,
            setting,
            number,
            family: &graph.families()[number],
            section: graph.section_of(number),
            live: setting.layout.live(graph, number, live_total),
            neighbours,
            followed: setting.followed.map(|actions| actions[number].row(total)),
            hands,
            largest: Vector::splat(simd, 0.0),
        }
    }

    /// The index of a hand's first number in `hands`.
    #[inline(always)]
    fn start_of(&self, hand: usize) -> usize {
        hand * self.setting.layout.page_length
    }

    /// Lists the masks that a decision follows in some of its live vectors. The list is empty if the best are taken.
    #[inline(always)]
    fn list_followed(&self, decision: Option<usize>, vectors: &[Live], list: &mut Vec<WayMasks>) {
        list.clear();
        let (Some(actions), Some(decision)) = (self.followed, decision) else {
            return;
        };
        let masks = actions
            .and_then(|actions| actions.of(decision))
            .unwrap_or_default();
        let mut all = self
            .live
            .of(&self.section.decisions[decision].page)
            .iter()
            .zip(masks);
        for vector in vectors {
            let found = all.find(|(live, _)| live.start() == vector.start());
            list.push(found.map_or([0; 2], |(_, &masks)| masks));
        }
    }

    /// Step 1: values every throw. `onward` has the row of each exit, unless all of that row stops. Returns the largest
    /// advantages of any throw.
    #[inline(always)]
    pub(super) fn throw(
        &mut self,
        onward: &[Option<&Row>],
        drifts: &[Chunk],
        followed: &mut Vec<WayMasks>,
    ) -> Vector<S> {
        let simd = self.simd;
        let section = self.section;
        let group = self.setting.graph.group_of(self.number);
        let without_loops = section
            .has_loops
            .then(|| self.start_of(section.hands.len()));
        let mut terms = Vec::with_capacity(onward.len());
        let mut best = Vector::splat(simd, f64::MIN);
        for (throw, &(survived, gains)) in section.throws.iter().zip(&group.throws) {
            let live = self.live.of(&section.hands[throw.hand]);
            let Some(first) = live.first().map(|live| live.vector()) else {
                continue;
            };

            // The edges to decisions that always stop add nothing.
            terms.clear();
            for edge in &throw.edges[..survived] {
                if let Some(row) = onward[edge.exit as usize]
                    && let Some(page) = row.page(edge.decision as usize, first)
                {
                    terms.push((page, edge.chance));
                }
            }
            let repeats = throw.idle.filter(|idle| idle.repeats);
            let times = repeats.map_or(1.0, |idle| 1.0 / (1.0 - idle.chance));
            self.list_followed(repeats.map(|idle| idle.decision), live, followed);

            let drift = Vector::load(simd, &drifts[gains].0);
            let start = self.start_of(throw.hand);
            let (hand, followed, terms) = (&mut self.hands[start..], &followed[..], &terms[..]);
            for (index, live) in live.iter().enumerate() {
                let mut once = drift;
                for (page, chance) in terms {
                    once += Vector::load(simd, &page.at(live.vector() - first).0) * *chance;
                }
                best = once.max(best).or_else(live.mask, best);
                if let Some(without_loops) = without_loops {
                    once.store(&mut hand[without_loops + live.start()..]);
                }
                let value = match followed.get(index) {
                    Some(&[rolls, _]) => (once * times).or_else(rolls, once),
                    None => (once * times).max(once),
                };
                value.store(&mut hand[live.start()..]);
            }
        }
        best
    }

    /// Step 2: values every draw, from the fullest hands to the emptiest.
    #[inline(always)]
    pub(super) fn draw(&mut self) {
        let Self {
            simd,
            section,
            live,
            ..
        } = *self;
        let layout = self.setting.layout;
        let (hands, page_length, shifts) =
            (&mut *self.hands, layout.page_length, &layout.shifts[..]);
        apart(
            simd,
            #[inline(always)]
            || {
                for draw in &section.draws {
                    let live = live.of(&section.hands[draw.hand]);
                    let chances = &layout.draw_chances[draw.other_dice];
                    let (indexed, others) = (&draw.indexed[..], &draw.others[..]);
                    for &live in live {
                        let chances = chances.of(live);
                        let mut sum = Vector::splat(simd, 0.0);
                        for &(count, next) in others {
                            sum += Vector::load(simd, &hands[next * page_length + live.start()..])
                                * count;
                        }
                        if !others.is_empty() {
                            sum = sum * chances.of_one_other_die(simd);
                        }
                        for &(index, next) in indexed {
                            let fuller =
                                &hands[next * page_length + live.start() + shifts[index]..];
                            sum +=
                                Vector::load(simd, fuller) * chances.of_indexed_kind(simd, index);
                        }
                        sum.store(&mut hands[draw.hand * page_length + live.start()..]);
                    }
                }
            },
        );
    }

    /// The advantages of the two ways of rolling from a decision.
    #[inline(always)]
    fn ways<'s>(
        &'s self,
        decision: usize,
        live: &[Live],
        room: &'s mut [f64],
    ) -> [WayAdvantages<'s>; 2] {
        let (for_roll, for_bus) = room.split_at_mut(self.setting.layout.page_length);
        let [by_roll, by_bus] = &self.family.ways[decision];
        [
            self.way(by_roll, live, for_roll),
            self.way(by_bus, live, for_bus),
        ]
    }

    /// The advantages of one way of rolling. Mostly they are the page of one hand of this row, which is lent as it is.
    /// If the hand is in another family, or some cups are too short for it, they are put together in `room`.
    #[inline(always)]
    fn way<'s>(
        &'s self,
        next_hands: &NextHands,
        live: &[Live],
        room: &'s mut [f64],
    ) -> WayAdvantages<'s> {
        let lanes = self.setting.layout.lanes;
        let end = live[live.len() - 1].start() + WIDTH;
        let short_cups = self.family.short_cups_of(next_hands);
        let has_short_cups = short_cups
            .first()
            .is_some_and(|cup| cup.cell() * lanes < end);
        let own = next_hands
            .usual
            .and_then(|next_hand| self.own_hand(next_hand));
        match own {
            Some(page) if !has_short_cups => {
                return WayAdvantages {
                    page,
                    counts: Mask::MAX,
                };
            }
            None if !has_short_cups && next_hands.usual.is_none() => {
                return WayAdvantages {
                    page: room,
                    counts: 0,
                };
            }
            _ => {}
        }

        let first = live[0].vector();
        let kept = next_hands
            .usual
            .and_then(|next_hand| self.other_hand(next_hand, first));
        for live in live {
            let numbers = match own {
                Some(own) => Some(&own[live.start()..]),
                None => kept
                    .as_ref()
                    .and_then(|kept| Some(&kept.get(live.vector() - first)?.0[..])),
            };
            Vector::load(self.simd, numbers.unwrap_or(&[WORSE; WIDTH]))
                .store(&mut room[live.start()..]);
        }
        let mut last_refill = None;
        let mut refilled: &[f64] = &[];
        for cup in short_cups.iter().take_while(|cup| cup.cell() * lanes < end) {
            if last_refill.replace(cup.refill) != Some(cup.refill) {
                refilled = self.refilled(cup.refill).unwrap_or(&[WORSE; WIDTH]);
            }
            match &mut room[cup.cell() * lanes..][..lanes] {
                [number] => *number = refilled[0],
                numbers => numbers.copy_from_slice(&refilled[..lanes]),
            }
        }
        WayAdvantages {
            page: room,
            counts: Mask::MAX,
        }
    }

    /// The advantages of the hand and the cup that one of the family's refills leads to, unless that is not legal or
    /// was not kept. The first numbers are that cup's lanes.
    #[inline(always)]
    fn refilled(&self, refill: u32) -> Option<&[f64]> {
        let (next_hand, cell) = self.family.refills[refill as usize]?;
        let first = cell * self.setting.layout.lanes;
        match self.own_hand(next_hand) {
            Some(own) => Some(&own[first..]),
            None => Some(&self.other_hand(next_hand, first / WIDTH)?.get(0)?.0[first % WIDTH..]),
        }
    }

    #[inline(always)]
    fn own_hand(&self, next_hand: HandAddress) -> Option<&[f64]> {
        (next_hand.family as usize == self.number)
            .then(|| &self.hands[self.start_of(next_hand.hand as usize)..])
    }

    #[inline(always)]
    fn other_hand(&self, next_hand: HandAddress, from: usize) -> Option<KeptPage<'a, Vectors<'a>>> {
        let &(_, row) = self
            .neighbours
            .iter()
            .find(|(family, _)| *family == next_hand.family as usize)?;
        row.page(next_hand.hand as usize, from)
    }

    /// Solves the row's loops by value iteration. Each round values the looping throws from the present decisions, and
    /// then the draws again. It shrinks the error by the chance of going round the loop.
    #[inline(always)]
    pub(super) fn iterate_loops(
        &mut self,
        room: &mut [f64],
        followed: &mut Vec<WayMasks>,
        updates: &mut Vec<Chunk>,
    ) {
        let simd = self.simd;
        let section = self.section;
        let layout = self.setting.layout;
        updates.resize(layout.page_length / WIDTH, Chunk::default());
        loop {
            let mut change = Vector::splat(simd, 0.0);
            let mut size = change;
            for throw in &section.throws {
                let Some(idle) = throw.idle.filter(|idle| idle.loops) else {
                    continue;
                };
                let live = self.live.of(&section.hands[throw.hand]);
                if live.is_empty() {
                    continue;
                }
                let start = self.start_of(throw.hand);
                self.list_followed(Some(idle.decision), live, followed);
                let [roll, bus] = self.ways(idle.decision, live, room);
                let (hand, followed) = (&self.hands[start..], &followed[..]);
                let without_its_loop = &hand[self.start_of(section.hands.len())..];
                for (index, (&live, update)) in live.iter().zip(&mut *updates).enumerate() {
                    let looped = choose(
                        simd,
                        roll.at(simd, live),
                        bus.at(simd, live),
                        followed.get(index),
                    ) * idle.chance;
                    let once = Vector::load(simd, &without_its_loop[live.start()..]);
                    let value = once + looped;
                    size = size.max((once.abs() + looped.abs()).masked(live.mask));
                    change = change.max(
                        (value - Vector::load(simd, &hand[live.start()..]))
                            .abs()
                            .masked(live.mask),
                    );
                    value.store(&mut update.0);
                }
                let hand = &mut self.hands[start..];
                for (live, update) in live.iter().zip(&*updates) {
                    Vector::load(simd, &update.0).store(&mut hand[live.start()..]);
                }
            }

            let size = Vector::load(simd, &layout.by_lane(size.chunk(), f64::max).0);
            if change.exceeds(
                size * loop_tolerance(self.setting.graph) + Vector::splat(simd, f64::MIN_POSITIVE),
            ) == 0
            {
                return;
            }
            self.draw();
        }
    }

    pub(super) fn room_for_values(&self, total: usize) -> AdvantageRow {
        let decisions = &self.section.decisions;
        let numbers: usize = decisions
            .iter()
            .map(|decision| Live::count(self.live.of(&decision.page)))
            .sum();
        let ways = self.setting.graph.ways_of_rolling().len();
        AdvantageRow::new(self.number, total, decisions.len(), numbers * ways)
    }

    /// Keeps the hands that decisions of other families lead to. Unless `keeps_all`, those that are never better than
    /// stopping are left out. Returns the least by which stopping beats one of those.
    #[inline(always)]
    pub(super) fn keep_entered_hands(
        &mut self,
        kept: &mut Row,
        spare: &SpareSlabs,
        keeps_all: bool,
    ) -> Vector<S> {
        let never = Vector::splat(self.simd, WORSE);
        let mut best_left_out = never;
        for &hand in &self.section.entered_hands {
            let live = self.live.of(&self.section.hands[hand]);
            let page = &self.hands[self.start_of(hand)..];
            let mut room = kept.room(live, spare);
            let mut best = never;
            for (index, live) in live.iter().enumerate() {
                let values = Vector::load(self.simd, &page[live.start()..]);
                values.masked(live.mask).store(&mut room.at(index).0);
                best = best.max(values.or_else(live.mask, never));
            }
            if best.has_a_positive() || (keeps_all && !live.is_empty()) {
                kept.keep(hand, live);
                self.largest = self.largest.max(best);
            } else {
                best_left_out = best_left_out.max(best);
            }
        }
        kept.largest = self.largest.chunk();
        best_left_out.abs()
    }

    /// Step 3: values every decision, and records its best action. Of equal actions the earlier is taken, and so a
    /// later action must beat it by more than rounding. Returns the least by which any action beats another.
    #[inline(always)]
    pub(super) fn decide(
        &mut self,
        near_tie: Vector<S>,
        room: &mut [f64],
        outputs: &mut Outputs,
    ) -> Vector<S> {
        let simd = self.simd;
        let zero = Vector::splat(simd, 0.0);
        let records = self.setting.scope.records;
        let ways_of_rolling = self.setting.graph.ways_of_rolling().len();
        let mut margin = Vector::splat(simd, f64::INFINITY);
        let mut largest = self.largest;
        for (number, decision) in self.section.decisions.iter().enumerate() {
            let live = self.live.of(&decision.page);
            let mut goes_on = 0;
            if let Some(values) = &mut outputs.values {
                values.start_decision();
            }
            if !live.is_empty() {
                let [by_roll, by_bus] = self.ways(number, live, room);
                let mut kept = outputs.kept.room(live, outputs.spare);
                let masks = outputs.actions.room(live.len());
                let mut most = zero;
                match self
                    .followed
                    .map(|actions| actions.and_then(|actions| actions.of(number)))
                {
                    None => {
                        for (index, (&live, masks)) in live.iter().zip(masks).enumerate() {
                            let roll = by_roll.at(simd, live);
                            let mut best = roll.max(zero);
                            let mut rolls = roll.exceeds(near_tie);
                            let mut boards = 0;
                            margin = margin.min(roll.abs());
                            if by_bus.counts != 0 {
                                let bus = by_bus.at(simd, live);
                                boards = bus.exceeds(best + best * NEAR_TIE + near_tie);
                                rolls &= !boards;
                                margin = margin.min((bus - best).abs());
                                best = best.max(bus);
                            }
                            best.store(&mut kept.at(index).0);
                            most = most.max(best);
                            *masks = [rolls, boards];
                            goes_on |= rolls | boards;
                        }
                    }
                    Some(followed) => {
                        let followed = followed.unwrap_or_default();
                        for (index, (&live, masks)) in live.iter().zip(followed).enumerate() {
                            let value = choose(
                                simd,
                                by_roll.at(simd, live),
                                by_bus.at(simd, live),
                                Some(masks),
                            );
                            value.store(&mut kept.at(index).0);
                            most = most.max(value.abs());
                        }
                    }
                }
                if decision.is_entered && most.has_a_positive() {
                    outputs.kept.keep(number, live);
                }
                largest = largest.max(most);
                if let Some(values) = &mut outputs.values {
                    for &live in live {
                        let ways = [
                            by_roll.at(simd, live).chunk(),
                            by_bus.at(simd, live).chunk(),
                        ];
                        values.add(live, &ways[..ways_of_rolling]);
                    }
                }
            }
            if records {
                outputs
                    .actions
                    .add(if goes_on == 0 { 0 } else { live.len() });
            }
        }
        outputs.kept.largest = self.setting.layout.by_lane(largest.chunk(), f64::max);
        margin
    }
}
