//! The Bellman equations of one row, in the words of "A sweep" in `docs/method.md`:
//!
//! 1. A throw is worth its drift, plus the mean advantage of the decisions that it leads to.
//! 2. A draw is worth the mean over the dice in the cup.
//! 3. A decision is worth the best of rolling, the bus and stopping, which is worth nothing.
//!
//! A throw in which every die stays in hand leads back to a decision of its own row. If that can only throw the same
//! dice again, a geometric series sums it. Otherwise steps 1 to 3 are repeated until they change nothing.

use fearless_simd::{Level as Instructions, Simd, dispatch};

use super::backward::{Notes, Setting};
use super::values::ValuedRow;
use crate::solver::worth::NEAR_TIE;
use crate::turn::graph::ANY_TOTAL;
use crate::turn::graph::families::{Family, HandAddress};
use crate::turn::graph::pages::{Page, Section};
use crate::turn::pass::layout::Live;
use crate::turn::pass::policy::{Actions, RowActions, WayMasks};
use crate::turn::pass::rows::{GroupRows, Row, Sort};
use crate::turn::pass::vector::{Buffer, Chunk, Vector, WIDTH};
use crate::turn::total_after;

/// A loop has settled once a pass changes no throw by more than this share of the largest term.
pub(super) const SETTLED: f64 = 2e-14;
/// The advantage of a way of rolling that is not legal, or is known to be no better than stopping. It is finite, so
/// that no arithmetic on it gives a NaN.
const WORSE: f64 = -1e300;

/// The memory of one thread, which it uses for one row after another.
#[derive(Default)]
pub(super) struct Scratch {
    /// By hand: its advantages. Where there are loops, then those of each throw without its loop.
    hands: Buffer,
    /// A page for each way of rolling, for a decision that needs more than one hand as it stands.
    ways: Buffer,
    masks: Vec<WayMasks>,
    updates: Vec<Chunk>,
}

/// The rows of one group with one total.
pub(super) struct GroupPass<'a> {
    pub(super) setting: Setting<'a>,
    pub(super) group: usize,
    pub(super) total: usize,
    /// The rows of the groups in earlier waves, which are all that it can lead to.
    pub(super) later: &'a [GroupRows],
    pub(super) rows: &'a mut GroupRows,
    pub(super) actions: &'a mut Actions,
    pub(super) notes: &'a mut Notes,
}

impl GroupPass<'_> {
    pub(super) fn sweep(&mut self, scratch: &mut Scratch) {
        dispatch!(Instructions::new(), simd => {
            let Setting { graph, layout, scope, .. } = self.setting;
            let mut largest = Vector::splat(simd, 0.0);
            for family in graph.groups()[self.group].families.clone() {
                if scope.is_ahead[family] {
                    largest = largest.max(self.sweep_row(simd, family, scratch));
                }
            }
            let ring = &mut self.notes.largest;
            let place = self.total % ring.len();
            ring[place] = (self.total, layout.by_lane(largest.chunk(), f64::max));
        });
    }

    /// Returns the largest advantages of the row.
    #[inline(always)]
    fn sweep_row<S: Simd>(&mut self, simd: S, number: usize, scratch: &mut Scratch) -> Vector<S> {
        let Self { setting, total, .. } = *self;
        let Setting {
            graph,
            layout,
            scope,
            ..
        } = setting;
        let section = graph.section_of(number);
        let is_in_full = scope.in_full[number].contains(&total);
        let followed = setting
            .followed
            .map(|actions| actions[self.group].row(number, total));
        if matches!(followed, Some(None)) && !is_in_full {
            return Vector::splat(simd, 0.0);
        }

        // The places of this row hold totals that no roll leads to any more.
        let mut decisions = std::mem::take(self.rows.slot(Sort::Decisions, number, total));
        let mut entered_hands = std::mem::take(self.rows.slot(Sort::Hands, number, total));
        let pages = section.hands.len() << usize::from(section.has_loops);
        let mut row = RowPass {
            simd,
            setting,
            rows: (self.later, self.rows),
            number,
            family: &graph.families()[number],
            section,
            total,
            followed,
            hands: scratch.hands.numbers(layout.length_of(pages)),
            margin: Vector::load(simd, &self.notes.margin.0),
            largest: Vector::splat(simd, 0.0),
            work: 0,
        };
        let ways = scratch.ways.numbers(2 * layout.page_length);

        let best_throw = row.throw(&self.notes.drifts);
        if is_in_full
            || followed.is_some()
            || best_throw.has_a_positive()
            || row.can_go_on_elsewhere()
        {
            row.draw();
            if section.has_loops {
                row.settle(ways, &mut scratch.updates);
            }
            row.keep_entered_hands(&mut entered_hands);
            let mut outputs = Outputs {
                kept: &mut decisions,
                actions: scope.records.then_some(&mut *self.actions),
                values: scope.valued[number]
                    .contains(&total)
                    .then(|| ValuedRow::new(number, total)),
                masks: &mut scratch.masks,
            };
            row.decide(
                Vector::load(simd, &self.notes.near_tie.0),
                ways,
                &mut outputs,
            );
            self.notes.values.extend(outputs.values);
        } else {
            row.margin = row.margin.min(best_throw.abs());
        }

        row.margin.store(&mut self.notes.margin.0);
        self.notes.work += row.work;
        let largest = row.largest;
        *self.rows.slot(Sort::Decisions, number, total) = decisions;
        *self.rows.slot(Sort::Hands, number, total) = entered_hands;
        largest
    }
}

/// Where the decisions of a row go.
struct Outputs<'a> {
    kept: &'a mut Row,
    actions: Option<&'a mut Actions>,
    values: Option<ValuedRow>,
    /// Those of the decision in hand.
    masks: &'a mut Vec<WayMasks>,
}

/// A backward pass in one row.
struct RowPass<'a, S: Simd> {
    simd: S,
    setting: Setting<'a>,
    /// Those of the later groups, and of its own.
    rows: (&'a [GroupRows], &'a GroupRows),
    number: usize,
    family: &'a Family,
    section: &'a Section,
    total: usize,
    /// In a pass that follows given actions: those of this row, unless it always stops.
    followed: Option<Option<RowActions<'a>>>,
    hands: &'a mut [f64],
    margin: Vector<S>,
    largest: Vector<S>,
    work: usize,
}

impl<'a, S: Simd> RowPass<'a, S> {
    #[inline(always)]
    fn live(&self, page: &Page) -> &'a [Live] {
        let Setting {
            graph,
            layout,
            scope,
            ..
        } = self.setting;
        let total = if scope.has_any_total {
            ANY_TOTAL
        } else {
            self.total
        };
        layout.live(graph, self.family, page, total)
    }

    /// The place of a hand's first number in `hands`.
    #[inline(always)]
    fn start_of(&self, hand: usize) -> usize {
        hand * self.setting.layout.page_length
    }

    /// A row that has been swept, unless all of it stops.
    #[inline(always)]
    fn row(&self, sort: Sort, family: usize, total: usize) -> Option<&'a Row> {
        let group = self.setting.graph.families()[family].group;
        if let Some((longer, floor)) = self.setting.longer
            && self.setting.in_the_longer_turn(group, total).is_some()
        {
            return longer.rows[group].get(sort, family, floor + total);
        }
        let (later, own) = self.rows;
        later.get(group).unwrap_or(own).get(sort, family, total)
    }

    #[inline(always)]
    fn can_go_on_elsewhere(&self) -> bool {
        let mut neighbours = self.family.neighbours.iter();
        neighbours.any(|&family| {
            self.row(Sort::Hands, family, self.total)
                .is_some_and(|row| row.has_an_advantage)
        })
    }

    /// The masks that a followed decision has for one of its live vectors.
    #[inline(always)]
    fn followed_masks(&self, decision: usize, vector: Live) -> Option<WayMasks> {
        let masks = self.followed?.and_then(|actions| actions.of(decision));
        let live = self.live(&self.section.decisions[decision].page);
        let place = live.partition_point(|other| other.start() < vector.start());
        Some(masks.map_or([0; 2], |masks| masks[place]))
    }

    /// Step 1. Returns the largest advantages of any throw.
    #[inline(always)]
    fn throw(&mut self, drifts: &[Chunk]) -> Vector<S> {
        let simd = self.simd;
        let section = self.section;
        let mut exits =
            smallvec::SmallVec::<[Option<&Row>; 64]>::with_capacity(section.exits.len());
        for (exit, family) in section.exits.iter().zip(&self.family.exits) {
            let total = total_after(self.total, exit.effect.gain);
            exits.push(family.and_then(|family| self.row(Sort::Decisions, family as usize, total)));
        }
        let exits = &exits[..];

        let mut onward: [(&[Chunk], f64); MOST_EDGES] = [(&[], 0.0); MOST_EDGES];
        let mut best = Vector::splat(simd, f64::MIN);
        for (throw, &(survived, gains)) in section
            .throws
            .iter()
            .zip(&self.setting.graph.group_of(self.number).throws)
        {
            let live = self.live(&section.hands[throw.hand]);
            let Some(first) = live.first().map(|live| live.vector()) else {
                continue;
            };
            let start = self.start_of(throw.hand);
            let drift = Vector::load(simd, &drifts[gains].0);

            // The edges to decisions that always stop add nothing. The others are added up in batches.
            let mut edges = throw.edges[..survived].iter();
            let mut is_first_batch = true;
            loop {
                let mut count = 0;
                while count < MOST_EDGES
                    && let Some(edge) = edges.next()
                {
                    let page = exits[edge.exit as usize]
                        .and_then(|row| row.page(edge.decision as usize, first));
                    if let Some(page) = page {
                        onward[count] = (page, edge.chance);
                        count += 1;
                    }
                }
                for live in live {
                    let stored = &mut self.hands[start + live.start()..];
                    let mut sum = if is_first_batch {
                        drift
                    } else {
                        Vector::load(simd, stored)
                    };
                    for &(page, chance) in &onward[..count] {
                        sum += Vector::load(simd, &page[live.vector() - first].0) * chance;
                    }
                    sum.store(stored);
                }
                self.work += (count + 2) * live.len();
                is_first_batch = false;
                if edges.len() == 0 {
                    break;
                }
            }
            self.work += survived;

            let repeats = throw.idle.filter(|idle| idle.repeats);
            let times = repeats.map_or(1.0, |idle| 1.0 / (1.0 - idle.chance));
            for &live in live {
                let once = Vector::load(simd, &self.hands[start + live.start()..]);
                best = once.max(best).or_else(live.mask, best);
                if section.has_loops {
                    let without_its_loop = self.start_of(section.hands.len()) + start;
                    once.store(&mut self.hands[without_its_loop + live.start()..]);
                }
                if let Some(idle) = repeats {
                    let value = match self.followed_masks(idle.decision, live) {
                        Some([rolls, _]) => (once * times).or_else(rolls, once),
                        None => (once * times).max(once),
                    };
                    value.store(&mut self.hands[start + live.start()..]);
                }
            }
        }
        best
    }

    /// Step 2.
    #[inline(always)]
    fn draw(&mut self) {
        let simd = self.simd;
        let layout = self.setting.layout;
        for draw in &self.section.draws {
            let live = self.live(&self.section.hands[draw.hand]);
            let reciprocals = &layout.reciprocals[draw.other_dice];
            for &live in live {
                let mut sum = Vector::splat(simd, 0.0);
                for &(place, next) in &draw.indexed {
                    let (shift, in_the_cup) = &layout.draws[place];
                    let fuller = &self.hands[self.start_of(next) + live.start() + shift..];
                    sum += Vector::load(simd, fuller) * in_the_cup.of(simd, live);
                }
                for &(count, next) in &draw.others {
                    sum += Vector::load(simd, &self.hands[self.start_of(next) + live.start()..])
                        * count;
                }
                let start = self.start_of(draw.hand);
                (sum * reciprocals.of(simd, live)).store(&mut self.hands[start + live.start()..]);
            }
            self.work += 2 + (draw.indexed.len() + draw.others.len() + 1) * live.len();
        }
    }

    /// The advantages of one way of rolling from a decision, as a page, unless it is never better than stopping.
    /// They are a hand's as it stands, or else are put together in `room`.
    #[inline(always)]
    fn way<'s>(
        &'s self,
        decision: usize,
        way: usize,
        live: &[Live],
        room: &'s mut [f64],
    ) -> Option<&'s [f64]> {
        let lanes = self.setting.layout.lanes;
        let leads = &self.family.ways[decision][way];
        let short_cups = self.family.short_cups_of(leads);
        let is_own = |lead: HandAddress| lead.family as usize == self.number;
        let elsewhere = |lead: HandAddress| self.row(Sort::Hands, lead.family as usize, self.total);

        // The short cups are listed from the fullest on.
        let end = live[live.len() - 1].start() + WIDTH;
        let has_short_cups = short_cups.iter().any(|cup| cup.cell * lanes < end);
        let own = leads.usual.filter(|&lead| is_own(lead));
        let own = own.map(|lead| &self.hands[self.start_of(lead.hand as usize)..]);
        let first = live[0].vector();
        let kept = leads.usual.filter(|&lead| !is_own(lead));
        let kept = kept.and_then(|lead| elsewhere(lead)?.page(lead.hand as usize, first));
        if !has_short_cups && kept.is_none() {
            return own;
        }

        for live in live {
            let usual = match (own, kept) {
                (Some(own), _) => Vector::load(self.simd, &own[live.start()..]),
                (_, Some(kept)) if let Some(chunk) = kept.get(live.vector() - first) => {
                    Vector::load(self.simd, &chunk.0)
                }
                _ => Vector::splat(self.simd, WORSE),
            };
            usual.store(&mut room[live.start()..]);
        }
        for cup in short_cups {
            let refilled = cup.lead.and_then(|(lead, cell)| {
                if is_own(lead) {
                    Some(&self.hands[self.start_of(lead.hand as usize) + cell * lanes..][..lanes])
                } else {
                    elsewhere(lead)?.cup(lead.hand as usize, cell * lanes, lanes)
                }
            });
            for (lane, number) in room[cup.cell * lanes..][..lanes].iter_mut().enumerate() {
                *number = refilled.map_or(WORSE, |refilled| refilled[lane]);
            }
        }
        Some(room)
    }

    /// The advantages of rolling and of the bus in one vector of a decision.
    #[inline(always)]
    fn both(&self, ways: [Option<&[f64]>; 2], live: Live) -> [Vector<S>; 2] {
        let worse = Vector::splat(self.simd, WORSE);
        let mut both = [worse; 2];
        for way in 0..2 {
            if let Some(page) = ways[way] {
                both[way] =
                    Vector::load(self.simd, &page[live.start()..]).or_else(live.mask, worse);
            }
        }
        both
    }

    /// Step 3 for one vector.
    #[inline(always)]
    fn choose(&self, decision: usize, live: Live, [roll, bus]: [Vector<S>; 2]) -> Vector<S> {
        match self.followed_masks(decision, live) {
            Some([rolls, boards]) => roll.or_else(rolls, bus.masked(boards)),
            None => roll.max(bus).max(Vector::splat(self.simd, 0.0)),
        }
    }

    /// Goes round the loops until they have settled. Each round shrinks the error by the chance of going round.
    #[inline(always)]
    fn settle(&mut self, room: &mut [f64], updates: &mut Vec<Chunk>) {
        let simd = self.simd;
        let section = self.section;
        let layout = self.setting.layout;
        loop {
            let mut change = Vector::splat(simd, 0.0);
            let mut size = change;
            for throw in &section.throws {
                let Some(idle) = throw.idle.filter(|idle| idle.loops) else {
                    continue;
                };
                let live = self.live(&section.hands[throw.hand]);
                if live.is_empty() {
                    continue;
                }
                let start = self.start_of(throw.hand);
                let without_its_loop = self.start_of(section.hands.len()) + start;
                let (for_roll, for_bus) = room.split_at_mut(layout.page_length);
                let ways = [
                    self.way(idle.decision, 0, live, for_roll),
                    self.way(idle.decision, 1, live, for_bus),
                ];
                updates.resize(live.len(), Chunk::default());
                for (&live, update) in live.iter().zip(&mut *updates) {
                    let looped =
                        self.choose(idle.decision, live, self.both(ways, live)) * idle.chance;
                    let once = Vector::load(simd, &self.hands[without_its_loop + live.start()..]);
                    size = size.max((once.abs() + looped.abs()).masked(live.mask));
                    (once + looped).store(&mut update.0);
                }
                for (live, update) in live.iter().zip(&*updates) {
                    let stored = &mut self.hands[start + live.start()..];
                    let value = Vector::load(simd, &update.0);
                    change =
                        change.max((value - Vector::load(simd, stored)).abs().masked(live.mask));
                    value.store(stored);
                }
                self.work += 4 + 6 * live.len();
            }

            let size = Vector::load(simd, &layout.by_lane(size.chunk(), f64::max).0);
            if change.exceeds(size * SETTLED + Vector::splat(simd, f64::MIN_POSITIVE)) == 0 {
                return;
            }
            self.draw();
        }
    }

    /// Keeps the hands that decisions of other families lead to.
    #[inline(always)]
    fn keep_entered_hands(&mut self, kept: &mut Row) {
        if self.section.entered_hands.is_empty() {
            return;
        }
        kept.reset(self.total, self.section.hands.len());
        let mut largest = Vector::splat(self.simd, 0.0);
        for &hand in &self.section.entered_hands {
            let live = self.live(&self.section.hands[hand]);
            let Some(first) = live.first().map(|live| live.vector()) else {
                continue;
            };
            let room = kept.room(live);
            for live in live {
                let values =
                    Vector::load(self.simd, &self.hands[self.start_of(hand) + live.start()..]);
                let values = values.masked(live.mask);
                values.store(&mut room[live.vector() - first].0);
                largest = largest.max(values);
            }
            kept.keep(hand, live);
            self.work += 2 + live.len();
        }
        kept.has_an_advantage = largest.has_a_positive();
        self.largest = self.largest.max(largest);
    }

    /// Step 3. Of equal actions the earlier is taken, and so an action must beat it by more than rounding.
    #[inline(always)]
    fn decide(&mut self, near_tie: Vector<S>, room: &mut [f64], outputs: &mut Outputs) {
        let simd = self.simd;
        let zero = Vector::splat(simd, 0.0);
        let has_bus = self.setting.graph.rules.has_bus();
        let mut margin = self.margin;
        let mut largest = self.largest;
        let mut work = 0;
        outputs.kept.reset(self.total, self.section.decisions.len());
        if let Some(actions) = &mut outputs.actions {
            actions.start_row(self.number, self.total);
        }

        for (number, decision) in self.section.decisions.iter().enumerate() {
            let live = self.live(&decision.page);
            outputs.masks.clear();
            if let Some(values) = &mut outputs.values {
                values.start_decision();
            }
            if let Some(first) = live.first().map(|live| live.vector()) {
                let (for_roll, for_bus) = room.split_at_mut(self.setting.layout.page_length);
                let by_bus = if has_bus {
                    self.way(number, 1, live, for_bus)
                } else {
                    None
                };
                let ways = [self.way(number, 0, live, for_roll), by_bus];
                let kept = if decision.is_entered {
                    outputs.kept.room(live)
                } else {
                    &mut []
                };
                let mut most = zero;
                for &live in live {
                    let [roll, bus] = self.both(ways, live);
                    let mut masks = [roll.exceeds(near_tie), 0];
                    margin = margin.min(roll.abs());
                    if by_bus.is_some() {
                        let so_far = roll.max(zero);
                        masks[1] = bus.exceeds(so_far + so_far * NEAR_TIE + near_tie);
                        masks[0] &= !masks[1];
                        margin = margin.min((bus - so_far).abs());
                    }
                    let best = self.choose(number, live, [roll, bus]);
                    most = most.max(best.abs());
                    if let Some(kept) = kept.get_mut(live.vector() - first) {
                        best.store(&mut kept.0);
                    }
                    if outputs.actions.is_some() {
                        outputs.masks.push(masks);
                    }
                    if let Some(values) = &mut outputs.values {
                        values.add(live, &[roll.chunk(), bus.chunk()][..=usize::from(has_bus)]);
                    }
                }
                if decision.is_entered && most.has_a_positive() {
                    outputs.kept.keep(number, live);
                }
                largest = largest.max(most);
                work += 4 + 3 * live.len();
            }
            if let Some(actions) = &mut outputs.actions {
                actions.add(outputs.masks);
            }
        }
        self.margin = margin;
        self.largest = largest;
        self.work += work;
    }
}

/// The edges of a throw that are added up in one go. Few throws have more that lead to an advantage.
const MOST_EDGES: usize = 32;
