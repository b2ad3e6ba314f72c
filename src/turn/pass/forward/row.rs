//! A forward pass in one row:
//!
//! 1. What has arrived at a decision stops, or goes to the hand of the way that the policy takes.
//! 2. Each draw passes its chance on to the fuller hands.
//! 3. Each throw passes its chance on to the rows that it leads to. What stays in the row is decided again, from step 1.

use fearless_simd::Simd;

use super::{Forward, RowPage};
use crate::turn::graph::families::{Family, HandAddress, NextHands};
use crate::turn::graph::pages::{Section, ThrowPage};
use crate::turn::pass::layout::{Live, RowLive};
use crate::turn::pass::policy::{Arrival, Moment, Policy, RowActions, WayMasks};
use crate::turn::pass::rows::{Row, Sort};
use crate::turn::pass::vector::{Buffer, Chunk, Mask, Vector, WIDTH, apart};
use crate::turn::{Site, total_after};

/// A loop is followed until less than this share of what entered it is left. That much is then taken to stop. It is
/// about ten roundoffs, and goes into the bound.
pub(crate) const LOOP_REMAINDER: f64 = 1e-15;

/// The memory of a forward pass, besides its rows. A finished row leaves it all zeros.
#[derive(Default)]
pub(crate) struct ForwardScratch {
    /// The chance that waits at each hand. In a section with loops, the chance that each hand has thrown in all
    /// follows.
    hands: Buffer,
    is_waiting: Vec<bool>,
    /// A page for each way of rolling, with the chance that takes that way from the present decision.
    going: [Buffer; 2],
    /// What arrives at the decision after a throw in which every die stays in hand, by live vector.
    idle: Vec<Chunk>,
    /// The vectors in which the present throw has any chance. `thrown_vectors` has their numbers.
    thrown: Vec<Chunk>,
    thrown_vectors: Vec<usize>,
    /// What the row banks, by total from the lowest that it can. Short sums keep the bound on rounding small.
    ends: Vec<Chunk>,
    /// For each total of `ends`: the chance that the present throw ends the turn with it.
    end_chances: Vec<f64>,
}

impl ForwardScratch {
    pub(crate) fn bytes(&self) -> usize {
        let pages: usize = self
            .going
            .iter()
            .chain([&self.hands])
            .map(Buffer::bytes)
            .sum();
        pages + (self.idle.capacity() + self.thrown.capacity()) * size_of::<Chunk>()
    }
}

/// What a policy does in one row.
#[derive(Clone, Copy)]
enum Choices<'a> {
    Stop,
    Recorded(RowActions<'a>),
    /// Any decision may go on.
    Open,
}

impl Choices<'_> {
    #[inline(always)]
    fn always_stop(&self, decision: usize) -> bool {
        match self {
            Self::Stop => true,
            Self::Recorded(actions) => actions.of(decision).is_none(),
            Self::Open => false,
        }
    }
}

/// The row that an exit leads to.
struct Onward<'a> {
    family: usize,
    total: usize,
    /// The row's place in its ring.
    place: usize,
    choices: Choices<'a>,
}

/// A forward pass at work in one row.
struct ForwardRow<'r, 'a, S> {
    simd: S,
    pass: &'r mut Forward<'a>,
    number: usize,
    family: &'a Family,
    section: &'a Section,
    total: usize,
    live: RowLive<'a>,
    page_length: usize,
    choices: Choices<'r>,
    /// The row that each exit leads to.
    onward: &'r [Onward<'r>],
    hands: &'r mut [f64],
    is_waiting: &'r mut [bool],
    going: [&'r mut [f64]; 2],
    thrown: &'r mut [Chunk],
    thrown_vectors: &'r mut [usize],
    ends: &'r mut [Chunk],
    end_chances: &'r mut [f64],
    lowest_end: usize,
    bust: Chunk,
}

/// Plays one row. It finds the row that each exit leads to, takes in the starts and what other rows have left, and
/// makes the draws and throws. What ends in the row is banked last.
#[inline(always)]
pub(super) fn play<S: Simd>(
    simd: S,
    pass: &mut Forward,
    number: usize,
    total: usize,
    policy: &mut Policy,
) {
    let Forward {
        graph,
        layout,
        is_played,
        ..
    } = *pass;
    let section = graph.section_of(number);
    let family = &graph.families()[number];
    let recorded = if let Policy::Recorded(by_family) = *policy {
        Some(by_family)
    } else {
        None
    };
    let choices_in = |family: usize, total: usize| match recorded {
        _ if is_played.is_some_and(|is_played| !is_played[family]) => Choices::Stop,
        Some(by_family) => by_family[family]
            .row(total)
            .map_or(Choices::Stop, Choices::Recorded),
        None => Choices::Open,
    };
    let mut onward = Vec::with_capacity(section.exits.len());
    for (exit, next) in section.exits.iter().zip(&family.exits) {
        // An exit without a family busts, or cannot be taken.
        let family = next.map_or(number, |next| next as usize);
        let total = total_after(total, exit.effect.gain);
        let place = pass.rows.by_family[family].place_of(Sort::Decisions, total);
        let choices = if next.is_some() {
            choices_in(family, total)
        } else {
            Choices::Stop
        };
        onward.push(Onward {
            family,
            total,
            place,
            choices,
        });
    }

    let mut scratch = std::mem::take(pass.scratch);
    let vectors = layout.page_length / WIDTH;
    let ends = graph.most_loss + graph.most_gain + 1;
    scratch.is_waiting.resize(2 * section.hands.len(), false);
    scratch.idle.resize(vectors, Chunk::default());
    scratch.thrown.resize(vectors + 1, Chunk::default());
    scratch.thrown_vectors.resize(vectors + 1, 0);
    scratch.ends.resize(ends, Chunk::default());
    scratch.end_chances.resize(ends, 0.0);
    let mut row = ForwardRow {
        simd,
        number,
        family,
        section,
        total,
        live: layout.live(graph, number, total),
        page_length: layout.page_length,
        choices: choices_in(number, total),
        onward: &onward,
        hands: scratch
            .hands
            .numbers(layout.length_of(section.hands.len() << usize::from(section.has_loops))),
        is_waiting: &mut scratch.is_waiting,
        going: scratch
            .going
            .each_mut()
            .map(|page| page.numbers(layout.page_length)),
        thrown: &mut scratch.thrown,
        thrown_vectors: &mut scratch.thrown_vectors,
        ends: &mut scratch.ends,
        end_chances: &mut scratch.end_chances,
        lowest_end: total.saturating_sub(graph.most_loss),
        bust: Chunk::default(),
        pass,
    };
    row.take_starts();
    apart(
        simd,
        #[inline(always)]
        || row.take_arrivals(policy),
    );
    apart(
        simd,
        #[inline(always)]
        || row.draw_and_throw(policy, &mut scratch.idle),
    );
    for (total, chance) in (row.lowest_end..).zip(row.ends) {
        row.pass.bank(total, &std::mem::take(chance));
    }
    row.pass.bust.add(&row.bust);
    *pass.scratch = scratch;
}

impl<S: Simd> ForwardRow<'_, '_, S> {
    #[inline(always)]
    fn stop(&mut self, chance: Vector<S>) {
        chance.add_to(&mut self.ends[self.total - self.lowest_end].0);
    }

    #[inline(always)]
    fn take_starts(&mut self) {
        let lanes = self.pass.layout.lanes;
        while let Some(start) = self.pass.next_start(self.number, self.total) {
            self.pass.starts = &self.pass.starts[1..];
            let Site { decision, cell, .. } = start.moment.site;
            let next_hand = self.family.next_hand(decision, start.action.way(), cell);
            self.send_one_cup(next_hand, &[start.chance; WIDTH][..lanes]);
        }
    }

    /// Step 1, for what other rows have left in this one.
    #[inline(always)]
    fn take_arrivals(&mut self, policy: &mut Policy) {
        let section = self.section;
        if let Some(hands) = self.take_row(Sort::Hands) {
            for &hand in section
                .entered_hands
                .iter()
                .filter(|&&hand| hands.has(hand))
            {
                let live = self.live.of(&section.hands[hand]);
                let page = &mut self.hands[hand * self.page_length..];
                for (live, arriving) in live.iter().zip(hands.in_order(hand, live)) {
                    Vector::load(self.simd, &arriving.0).add_to(&mut page[live.start()..]);
                }
                self.is_waiting[hand] = true;
            }
            self.release_row(Sort::Hands, hands);
        }
        if let Some(decisions) = self.take_row(Sort::Decisions) {
            for (number, decision) in section.decisions.iter().enumerate() {
                if decisions.has(number) {
                    let live = self.live.of(&decision.page);
                    let taken =
                        self.decide(number, live, decisions.in_order(number, live), 0.0, policy);
                    self.send_both_ways(number, live, taken);
                }
            }
            self.release_row(Sort::Decisions, decisions);
        }
    }

    /// Takes what has arrived at one sort of page out of its ring, so that other rows can be written meanwhile.
    #[inline(always)]
    fn take_row(&mut self, sort: Sort) -> Option<Row> {
        let rows = &mut self.pass.rows.by_family[self.number];
        rows.get(sort, self.total)?;
        Some(std::mem::take(rows.row_mut(sort, self.total)))
    }

    /// Empties a row that was [taken](Self::take_row), and puts it back for a later total.
    #[inline(always)]
    fn release_row(&mut self, sort: Sort, mut row: Row) {
        row.release(&self.pass.rows.spare);
        *self.pass.rows.by_family[self.number].row_mut(sort, self.total) = row;
    }

    /// Splits what is arriving at a decision into what stops and what is going each way. `returns` is the chance that
    /// rolling leads straight back. Returns whether each way is taken at all.
    #[inline(always)]
    fn decide<'c>(
        &mut self,
        decision: usize,
        live: &[Live],
        arriving: impl Iterator<Item = &'c Chunk>,
        returns: f64,
        policy: &mut Policy,
    ) -> [bool; 2] {
        let simd = self.simd;
        let zero = Vector::splat(simd, 0.0);
        let mut stopped = zero;
        let [rolling, boarding] = &mut self.going;
        let mut taken: WayMasks = [0; 2];
        if let Policy::Asked(ask) = policy {
            let mut stops = Chunk::default();
            for (live, arriving) in live.iter().zip(arriving) {
                let reached = live.only(Vector::load(simd, &arriving.0).exceeds(zero));
                for cup in reached.indexes() {
                    let cell = live.start() + cup;
                    let moment = Moment {
                        site: Site {
                            family: self.number,
                            decision,
                            cell,
                        },
                        total: self.total,
                    };
                    let [stop, roll, bus] = ask(Arrival {
                        moment,
                        chance: arriving.0[cup],
                        returns,
                    });
                    stops.0[cup] += stop;
                    (rolling[cell], boarding[cell]) = (roll, bus);
                    taken = [
                        taken[0] | Mask::from(roll > 0.0),
                        taken[1] | Mask::from(bus > 0.0),
                    ];
                }
            }
            stopped = Vector::load(simd, &stops.0);
        } else {
            let (masks, otherwise) = match self.choices {
                Choices::Stop => (None, [0; 2]),
                Choices::Recorded(actions) => (actions.of(decision), [0; 2]),
                Choices::Open => (None, [Mask::MAX, 0]),
            };
            let masks = masks.unwrap_or_default();
            let times = 1.0 / (1.0 - returns);
            for (index, (live, arriving)) in live.iter().zip(arriving).enumerate() {
                let [rolls, boards] = *masks.get(index).unwrap_or(&otherwise);
                let arriving = Vector::load(simd, &arriving.0);
                stopped += arriving.masked(!(rolls | boards));
                (arriving.masked(rolls) * times).store(&mut rolling[live.start()..]);
                if boards != 0 {
                    arriving.masked(boards).store(&mut boarding[live.start()..]);
                }
                taken = [taken[0] | rolls, taken[1] | boards];
            }
        }
        self.stop(stopped);
        [taken[0] != 0, taken[1] != 0]
    }

    #[inline(always)]
    fn send_both_ways(&mut self, decision: usize, live: &[Live], taken: [bool; 2]) {
        for (way, next_hands) in self.family.ways[decision].iter().enumerate() {
            if taken[way] {
                let going = std::mem::take(&mut self.going[way]);
                self.send(next_hands, live, going);
                self.going[way] = going;
            }
        }
    }

    /// Moves what is going one way to the hands that it leads to.
    #[inline(always)]
    fn send(&mut self, next_hands: &NextHands, live: &[Live], going: &mut [f64]) {
        let simd = self.simd;
        let lanes = self.pass.layout.lanes;
        let end = live[live.len() - 1].start() + WIDTH;
        for cup in self
            .family
            .short_cups_of(next_hands)
            .iter()
            .take_while(|cup| cup.cell() * lanes < end)
        {
            let chances = &mut going[cup.cell() * lanes..][..lanes];
            if chances.iter().any(|&chance| chance > 0.0) {
                self.send_one_cup(self.family.refills[cup.refill as usize], chances);
                chances.fill(0.0);
            }
        }

        if let Some(to) = next_hands
            .usual
            .filter(|to| to.family as usize == self.number)
        {
            self.is_waiting[to.hand as usize] = true;
            let hand = &mut self.hands[to.hand as usize * self.page_length..];
            for live in live {
                Vector::take(simd, &mut going[live.start()..]).add_to(&mut hand[live.start()..]);
            }
            return;
        }
        // Another family's hand holds only its own live vectors. A vector with no chance may not be among them, so it
        // is skipped.
        for live in live {
            let chances = Vector::take(simd, &mut going[live.start()..]);
            if chances.has_a_positive() {
                chances.add_to(self.numbers_of(next_hands.usual, live.start()));
            }
        }
    }

    #[inline(always)]
    fn send_one_cup(&mut self, next_hand: Option<(HandAddress, usize)>, chances: &[f64]) {
        let first = next_hand.map_or(0, |(_, cell)| cell * chances.len());
        for (sum, chance) in self
            .numbers_of(next_hand.map(|(to, _)| to), first)
            .iter_mut()
            .zip(chances)
        {
            *sum += chance;
        }
    }

    /// Where to add a chance that goes to a hand: that hand's numbers from `first` on, at least to the end of their
    /// vector. With no hand, or one whose family is not played, it is the numbers of what stops.
    #[inline(always)]
    fn numbers_of(&mut self, to: Option<HandAddress>, first: usize) -> &mut [f64] {
        let is_played = |to: &HandAddress| {
            self.pass
                .is_played
                .is_none_or(|is_played| is_played[to.family as usize])
        };
        let Some(to) = to.filter(is_played) else {
            return &mut self.ends[self.total - self.lowest_end].0;
        };
        let (family, page) = (to.family as usize, to.hand as usize);
        if family == self.number {
            self.is_waiting[page] = true;
            return &mut self.hands[page * self.page_length + first..];
        }
        let address = RowPage {
            sort: Sort::Hands,
            family,
            total: self.total,
            page,
        };
        let place = self.pass.rows.by_family[family].place_of(Sort::Hands, self.total);
        &mut self
            .pass
            .row_with(address, place)
            .vector_mut(page, first / WIDTH)
            .0[first % WIDTH..]
    }

    /// Steps 2 and 3. Where there are loops, the steps are repeated until what goes round is negligible. Each throw's
    /// chance is added up meanwhile, and passed on only at the end.
    #[inline(always)]
    fn draw_and_throw(&mut self, policy: &mut Policy, idle: &mut [Chunk]) {
        let simd = self.simd;
        let section = self.section;
        let mut negligible = None;
        let mut is_last = false;
        loop {
            apart(
                simd,
                #[inline(always)]
                || self.draw(),
            );
            let mut looping = Vector::splat(simd, 0.0);
            for (number, throw) in section.throws.iter().enumerate() {
                if std::mem::take(&mut self.is_waiting[throw.hand]) {
                    looping += self.throw(number, throw, is_last, policy, idle);
                }
            }
            if is_last || !looping.has_a_positive() {
                break;
            }
            let looping = self
                .pass
                .layout
                .by_lane(looping.chunk(), |one, other| one + other);
            let looping = Vector::load(simd, &looping.0);
            is_last = looping.exceeds(*negligible.get_or_insert(looping * LOOP_REMAINDER)) == 0;
        }

        for (number, throw) in section
            .throws
            .iter()
            .enumerate()
            .filter(|_| section.has_loops)
        {
            let in_all = section.hands.len() + throw.hand;
            if std::mem::take(&mut self.is_waiting[in_all]) {
                self.pass_on(number, throw, in_all, 0.0);
            }
        }
    }

    /// Step 2: passes each draw's chance on to the fuller hands, from the emptiest hands to the fullest.
    #[inline(always)]
    fn draw(&mut self) {
        let Self {
            simd,
            section,
            page_length,
            ..
        } = *self;
        let layout = self.pass.layout;
        let (hands, is_waiting, shifts) =
            (&mut *self.hands, &mut *self.is_waiting, &layout.shifts[..]);
        for draw in section.draws.iter().rev() {
            if !std::mem::take(&mut is_waiting[draw.hand]) {
                continue;
            }
            let chances = &layout.draw_chances[draw.other_dice];
            let (indexed, others) = (&draw.indexed[..], &draw.others[..]);
            for &live in self.live.of(&section.hands[draw.hand]) {
                let waiting =
                    Vector::take(simd, &mut hands[draw.hand * page_length + live.start()..]);
                let chances = chances.of(live);
                for &(index, next) in indexed {
                    let fuller = &mut hands[next * page_length + live.start() + shifts[index]..];
                    (waiting * chances.of_indexed_kind(simd, index)).add_to(fuller);
                }
                for &(count, next) in others {
                    let fuller = &mut hands[next * page_length + live.start()..];
                    (waiting * chances.of_one_other_die(simd) * count).add_to(fuller);
                }
            }
            indexed
                .iter()
                .for_each(|&(_, next)| is_waiting[next] = true);
            others.iter().for_each(|&(_, next)| is_waiting[next] = true);
        }
    }

    /// Step 3: throws what waits at a full hand, and returns the chance that goes round a loop.
    ///
    /// The outcome in which every die stays in hand is decided first, since it can add to this row. If it only repeats
    /// the throw, a geometric series counts every return at once. The other outcomes are passed on now or, in a section
    /// with loops, once those have died away.
    #[inline(always)]
    fn throw(
        &mut self,
        number: usize,
        throw: &ThrowPage,
        is_last: bool,
        policy: &mut Policy,
        arriving: &mut [Chunk],
    ) -> Vector<S> {
        let simd = self.simd;
        let section = self.section;
        let mut looping = Vector::splat(simd, 0.0);
        let start = throw.hand * self.page_length;
        let mut goes_on = throw
            .idle
            .filter(|idle| !is_last && !self.choices.always_stop(idle.decision));
        let mut stops_idle = throw
            .idle
            .filter(|_| goes_on.is_none())
            .map_or(0.0, |idle| idle.chance);

        // The decision after all feet has the hand's live cups, and perhaps more.
        let page = goes_on.map_or(&section.hands[throw.hand], |idle| {
            &section.decisions[idle.decision].page
        });
        let live = self.live.of(page);
        let mut taken = [false; 2];
        if let Some(idle) = goes_on {
            let hand = &self.hands[start..];
            for (live, arriving) in live.iter().zip(&mut *arriving) {
                let chances = Vector::load(simd, &hand[live.start()..]) * idle.chance;
                chances.store(&mut arriving.0);
                looping += chances;
            }
            taken = self.decide(
                idle.decision,
                live,
                arriving.iter(),
                if idle.loops { 0.0 } else { idle.chance },
                policy,
            );
            if !idle.loops {
                // The geometric series has counted every return.
                self.send_both_ways(idle.decision, live, taken);
                self.is_waiting[throw.hand] = false;
                looping = Vector::splat(simd, 0.0);
                goes_on = None;
            }
        }
        if !section.has_loops {
            self.pass_on(number, throw, throw.hand, stops_idle);
            return looping;
        }

        let in_all = section.hands.len() + throw.hand;
        let mut thrown = Vector::splat(simd, 0.0);
        for live in live {
            let chances = Vector::take(simd, &mut self.hands[start + live.start()..]);
            chances.add_to(&mut self.hands[in_all * self.page_length + live.start()..]);
            thrown += chances;
        }
        self.stop(thrown * std::mem::take(&mut stops_idle));
        self.is_waiting[in_all] = true;
        if let Some(idle) = goes_on {
            self.send_both_ways(idle.decision, live, taken);
        }
        looping
    }

    /// Takes what is thrown from a page of `hands`, and sends it along a throw's edges. `stops_idle` is the chance that
    /// every die stays in hand, if the player then stops.
    #[inline(always)]
    fn pass_on(&mut self, number: usize, throw: &ThrowPage, page: usize, stops_idle: f64) {
        let simd = self.simd;
        let mut all = Vector::splat(simd, 0.0);
        let mut count = 0;
        let page = &mut self.hands[page * self.page_length..];
        let (thrown, vectors) = (&mut *self.thrown, &mut *self.thrown_vectors);
        for live in self.live.of(&self.section.hands[throw.hand]) {
            let chances = Vector::take(simd, &mut page[live.start()..]);
            all += chances;
            chances.store(&mut thrown[count].0);
            vectors[count] = live.vector();
            count += usize::from(chances.has_a_positive());
        }
        let (thrown, vectors) = (&thrown[..count], &vectors[..count]);
        let Some(&first) = vectors.first() else {
            return;
        };

        let graph = self.pass.graph;
        let group = &graph.groups()[self.family.group];
        let (survived, gains) = group.throws[number];
        all.add_to(&mut self.pass.rolls.0);
        (all * group.gains[gains].bust).add_to(&mut self.bust.0);
        let (end_chances, lowest_end) = (&mut *self.end_chances, self.lowest_end);
        end_chances[self.total - lowest_end] = stops_idle;
        for &(effect, chance) in &throw.halts {
            if effect.lives_lost < group.stage.lives(&graph.rules) as i32 {
                end_chances[total_after(self.total, effect.gain) - lowest_end] += chance;
            }
        }
        for edge in &throw.edges[..survived] {
            let Onward {
                family,
                total,
                place,
                ref choices,
            } = self.onward[edge.exit as usize];
            let page = edge.decision as usize;
            if choices.always_stop(page) {
                end_chances[total - lowest_end] += edge.chance;
                continue;
            }
            let address = RowPage {
                sort: Sort::Decisions,
                family,
                total,
                page,
            };
            let mut page = self.pass.row_with(address, place).page_mut(page, first);
            for (thrown, vector) in thrown.iter().zip(vectors) {
                (Vector::load(simd, &thrown.0) * edge.chance)
                    .add_to(&mut page.at(vector - first).0);
            }
        }
        for (end, chance) in self.ends.iter_mut().zip(end_chances) {
            (all * std::mem::take(chance)).add_to(&mut end.0);
        }
    }
}
