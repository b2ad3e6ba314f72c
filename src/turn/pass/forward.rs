//! The forward pass: from some starts and a policy, the chance of banking each total.
//!
//! It goes up the levels, and through each from the earliest families of a turn to the latest. In each row:
//!
//! 1. What has arrived at a decision stops, or goes to the hand of the way that the policy takes.
//! 2. Each draw passes its chance on to the fuller hands.
//! 3. Each throw passes its chance on to the rows that it leads to. What stays in the row is decided again, from step 1.

use fearless_simd::{Level as Instructions, Simd, dispatch};

use super::layout::{Layout, Live};
use super::policy::{Arrival, Moment, Policy, RowActions};
use super::rows::{GroupRows, Row, Sort};
use super::vector::{Buffer, Chunk, Vector, WIDTH};
use crate::turn::graph::families::{Family, HandAddress};
use crate::turn::graph::pages::{Page, Section, Throw};
use crate::turn::{Action, Graph, Site, total_after};

/// A loop is followed until less than this share of what entered it is left. That much is then taken to stop.
pub(crate) const LOOP_REMAINDER: f64 = 1e-18;

/// A chance, the same in every lane, that the pass starts with.
#[derive(Clone, Copy)]
pub(crate) struct Start {
    pub(crate) moment: Moment,
    pub(crate) chance: f64,
    /// The way of rolling that it is committed to, unless the policy is to decide.
    pub(crate) action: Option<Action>,
}

impl Start {
    /// A player who is certain to take a way of rolling.
    pub(crate) fn rolling(site: Site, total: usize, action: Action) -> Self {
        Self {
            moment: Moment { site, total },
            chance: 1.0,
            action: Some(action),
        }
    }
}

/// The memory of a forward pass, besides its rows. A finished row leaves it all zeros.
#[derive(Default)]
pub(crate) struct Scratch {
    /// By hand: the chance that waits there, and then the chance that is thrown in all.
    hands: Buffer,
    is_waiting: Vec<bool>,
    /// By live vector of the page in hand: what arrives, what takes each way, and what is thrown.
    arriving: Vec<Chunk>,
    going: [Vec<Chunk>; 2],
    thrown: Vec<(usize, Chunk)>,
}

/// The chances of the turn's ends, added up with compensation for lost digits (Kahan's method).
#[derive(Clone, Copy, Default)]
struct Sum {
    rounded: Chunk,
    dropped: Chunk,
}

pub(crate) struct Forward<'a> {
    graph: &'a Graph,
    layout: &'a Layout,
    rows: &'a mut Vec<GroupRows>,
    scratch: &'a mut Scratch,
    /// Those that have not been played, in the order of the pass.
    starts: &'a [Start],
    /// By family: whether it is played. Whatever comes to any other stops.
    is_played: Option<&'a [bool]>,
    /// The level that is played next, and the highest that anything has come to.
    pub(crate) level: usize,
    highest_level: usize,
    /// By total.
    banked: Vec<Sum>,
    bust: Sum,
    rolls: Chunk,
}

impl<'a> Forward<'a> {
    /// `starts` must be in the order in which a pass comes to them.
    pub(crate) fn new(
        graph: &'a Graph,
        layout: &'a Layout,
        (rows, scratch): (&'a mut Vec<GroupRows>, &'a mut Scratch),
        starts: &'a [Start],
    ) -> Self {
        rows.resize_with(graph.groups().len(), GroupRows::default);
        for (rows, group) in rows.iter_mut().zip(graph.groups()) {
            rows.reset(group, 0);
        }
        let level_of =
            |start: &Start| start.moment.total + graph.group_of(start.moment.site.family).lag;
        Self {
            graph,
            layout,
            rows,
            scratch,
            starts,
            is_played: None,
            level: starts.first().map_or(1, level_of),
            highest_level: starts.last().map_or(0, level_of),
            banked: Vec::new(),
            bust: Sum::default(),
            rolls: Chunk::default(),
        }
    }

    /// The same pass through only the families that are marked.
    pub(crate) fn within(self, is_played: &'a [bool]) -> Self {
        Self {
            is_played: Some(is_played),
            ..self
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.level > self.highest_level
    }

    /// Plays the next level.
    pub(crate) fn play_level(&mut self, policy: &mut Policy) {
        dispatch!(Instructions::new(), simd => {
            for (number, family) in self.graph.families().iter().enumerate().rev() {
                let total = self.level.checked_sub(self.graph.groups()[family.group].lag);
                if let Some(total) = total.filter(|&total| self.has_arrivals(number, total)) {
                    self.play_row(simd, number, total, policy);
                }
            }
        });
        self.level += 1;
    }

    /// For one lane: the chance of banking each total, without the busts.
    pub(crate) fn banked(&self, lane: usize) -> impl ExactSizeIterator<Item = f64> {
        self.banked.iter().map(move |sum| self.of_lane(sum, lane))
    }

    pub(crate) fn bust(&self, lane: usize) -> f64 {
        self.of_lane(&self.bust, lane)
    }

    /// The rolls that the first lane has made, on average.
    pub(crate) fn rolls(&self) -> f64 {
        self.rolls.0.iter().step_by(self.layout.lanes).sum()
    }

    /// The chance that the first lane has neither banked nor bust.
    pub(crate) fn still_going(&self) -> f64 {
        let mut going: f64 = self.starts.iter().map(|start| start.chance).sum();
        for (number, family) in self.graph.families().iter().enumerate() {
            let lag = self.graph.groups()[family.group].lag;
            let section = self.graph.section_of(number);
            for total in
                self.level.saturating_sub(lag)..(self.highest_level + 1).saturating_sub(lag)
            {
                let decisions = section
                    .decisions
                    .iter()
                    .map(|decision| &decision.page)
                    .enumerate();
                let decisions = decisions.map(|page| (Sort::Decisions, page));
                for (sort, (place, page)) in decisions.chain(
                    section
                        .hands
                        .iter()
                        .enumerate()
                        .map(|page| (Sort::Hands, page)),
                ) {
                    let Some(row) = self.rows[family.group].get(sort, number, total) else {
                        continue;
                    };
                    let live = self.layout.live(self.graph, family, page, total);
                    let chunks = live
                        .iter()
                        .filter_map(|live| row.page(place, live.vector())?.first());
                    going += chunks
                        .flat_map(|chunk| chunk.0.iter().step_by(self.layout.lanes))
                        .sum::<f64>();
                }
            }
        }
        going
    }

    fn of_lane(&self, sum: &Sum, lane: usize) -> f64 {
        let places = (lane..WIDTH).step_by(self.layout.lanes);
        places
            .map(|place| sum.rounded.0[place] + sum.dropped.0[place])
            .sum()
    }

    #[inline(always)]
    fn has_arrivals(&self, family: usize, total: usize) -> bool {
        let rows = &self.rows[self.graph.families()[family].group];
        self.next_start(family, total).is_some()
            || rows.get(Sort::Decisions, family, total).is_some()
            || rows.get(Sort::Hands, family, total).is_some()
    }

    #[inline(always)]
    fn next_start(&self, family: usize, total: usize) -> Option<Start> {
        let start = *self.starts.first()?;
        (start.moment.site.family == family && start.moment.total == total).then_some(start)
    }

    #[inline(always)]
    fn play_row<S: Simd>(&mut self, simd: S, number: usize, total: usize, policy: &mut Policy) {
        let graph = self.graph;
        let section = graph.section_of(number);
        let mut scratch = std::mem::take(self.scratch);
        let Scratch {
            hands,
            is_waiting,
            arriving,
            going,
            thrown,
        } = &mut scratch;
        is_waiting.resize(2 * section.hands.len(), false);
        let mut ends = [Chunk::default(); MOST_ENDS];
        let mut row = RowPass {
            simd,
            number,
            family: &graph.families()[number],
            section,
            total,
            hands: hands.numbers(self.layout.length_of(2 * section.hands.len())),
            is_waiting,
            arriving,
            going,
            thrown,
            lowest_end: total.saturating_sub(graph.most_loss),
            ends: &mut ends[..=graph.most_loss + graph.most_gain],
            bust: Chunk::default(),
            pass: self,
        };
        row.take_starts(policy);
        row.take_arrivals(policy);
        row.draw_and_throw(policy);
        row.finish();
        *self.scratch = scratch;
    }

    /// The vectors of a page in a later row, from this one on. The page is opened with zeros if nothing has come to it.
    #[inline(always)]
    fn page(
        &mut self,
        sort: Sort,
        (family, total): (usize, usize),
        place: usize,
        from: usize,
    ) -> &mut [Chunk] {
        let group = self.graph.families()[family].group;
        let row = self.rows[group].get(sort, family, total);
        if row.is_none_or(|row| row.page(place, from).is_none()) {
            self.open(sort, (family, total), place);
        }
        let row = self.rows[group].slot(sort, family, total);
        row.page_mut(place, from).unwrap_or_default()
    }

    fn open(&mut self, sort: Sort, (number, total): (usize, usize), place: usize) {
        let family = &self.graph.families()[number];
        let section = self.graph.section_of(number);
        let (page, pages) = match sort {
            Sort::Decisions => (&section.decisions[place].page, section.decisions.len()),
            Sort::Hands => (&section.hands[place], section.hands.len()),
        };
        let row = self.rows[family.group].slot(sort, number, total);
        if row.total != Some(total) {
            row.reset(total, pages);
            self.highest_level = self
                .highest_level
                .max(total + self.graph.groups()[family.group].lag);
        }
        let live = self.layout.live(self.graph, family, page, total);
        let room = row.room(live);
        for own in live {
            room[own.vector() - live[0].vector()] = Chunk::default();
        }
        row.keep(place, live);
    }
}

/// The most totals that one row can end with: from every brain at risk lost, to three faces of nine.
const MOST_ENDS: usize = 40;

/// A forward pass in one row.
struct RowPass<'r, 'a, S> {
    simd: S,
    pass: &'r mut Forward<'a>,
    number: usize,
    family: &'a Family,
    section: &'a Section,
    total: usize,
    hands: &'r mut [f64],
    is_waiting: &'r mut [bool],
    arriving: &'r mut Vec<Chunk>,
    going: &'r mut [Vec<Chunk>; 2],
    thrown: &'r mut Vec<(usize, Chunk)>,
    /// What this row banks, by total from `lowest_end` on. Short sums keep the bound on rounding small.
    ends: &'r mut [Chunk],
    lowest_end: usize,
    bust: Chunk,
}

impl<'a, S: Simd> RowPass<'_, 'a, S> {
    #[inline(always)]
    fn live(&self, page: &Page) -> &'a [Live] {
        self.pass
            .layout
            .live(self.pass.graph, self.family, page, self.total)
    }

    #[inline(always)]
    fn hand(&mut self, hand: usize) -> &mut [f64] {
        &mut self.hands[hand * self.pass.layout.page_length..]
    }

    #[inline(always)]
    fn bank(&mut self, total: usize, chance: Vector<S>) {
        chance.add_to(&mut self.ends[total - self.lowest_end].0);
    }

    /// The recorded actions of a row. The outer `None` is for a policy that has to be asked.
    #[inline(always)]
    fn actions<'p>(
        &self,
        policy: &Policy<'p>,
        family: usize,
        total: usize,
    ) -> Option<Option<RowActions<'p>>> {
        if self
            .pass
            .is_played
            .is_some_and(|is_played| !is_played[family])
        {
            return Some(None);
        }
        match *policy {
            Policy::Recorded(by_group) => {
                Some(by_group[self.pass.graph.families()[family].group].row(family, total))
            }
            Policy::Asked(_) => None,
        }
    }

    #[inline(always)]
    fn take_starts(&mut self, policy: &Policy) {
        let lanes = self.pass.layout.lanes;
        let actions = self.actions(policy, self.number, self.total);
        while let Some(start) = self.pass.next_start(self.number, self.total) {
            self.pass.starts = &self.pass.starts[1..];
            let Site { decision, cell, .. } = start.moment.site;
            let chances = &[start.chance; WIDTH][..lanes];
            if let Some(action) = start.action {
                let lead = self
                    .family
                    .lead(decision, usize::from(action == Action::Bus), cell);
                self.send_one_cup(lead, chances);
            } else if always_stops(actions, decision) {
                add_numbers(&mut self.ends[self.total - self.lowest_end].0, chances);
            } else {
                let first = cell * lanes;
                let page = self.pass.page(
                    Sort::Decisions,
                    (self.number, self.total),
                    decision,
                    first / WIDTH,
                );
                add_numbers(&mut page[0].0[first % WIDTH..], chances);
            }
        }
    }

    /// Step 1, for what other rows have left in this one.
    #[inline(always)]
    fn take_arrivals(&mut self, policy: &mut Policy) {
        let row = self.take_row(Sort::Hands);
        for &hand in self
            .section
            .entered_hands
            .iter()
            .filter(|_| row.total.is_some())
        {
            if let Some(live) = self.read(&row, hand, &self.section.hands[hand]) {
                std::mem::swap(self.arriving, &mut self.going[0]);
                self.send(
                    HandAddress {
                        family: self.number as u32,
                        hand: hand as u32,
                    },
                    0,
                    live,
                );
            }
        }
        self.return_row(Sort::Hands, row);

        let row = self.take_row(Sort::Decisions);
        for (place, decision) in self
            .section
            .decisions
            .iter()
            .enumerate()
            .filter(|_| row.total.is_some())
        {
            if let Some(live) = self.read(&row, place, &decision.page) {
                self.decide(place, live, 0.0, policy);
                self.send_both_ways(place, live);
            }
        }
        self.return_row(Sort::Decisions, row);
    }

    #[inline(always)]
    fn take_row(&mut self, sort: Sort) -> Row {
        std::mem::take(self.pass.rows[self.family.group].slot(sort, self.number, self.total))
    }

    #[inline(always)]
    fn return_row(&mut self, sort: Sort, mut row: Row) {
        row.total = None;
        *self.pass.rows[self.family.group].slot(sort, self.number, self.total) = row;
    }

    /// Takes what has come to a page as what is arriving, and returns the page's live vectors.
    #[inline(always)]
    fn read(&mut self, row: &Row, place: usize, page: &Page) -> Option<&'a [Live]> {
        let live = self.live(page);
        let first = live.first()?.vector();
        let chunks = row.page(place, first)?;
        self.arriving.clear();
        for live in live {
            self.arriving.push(chunks[live.vector() - first]);
        }
        Some(live)
    }

    /// Splits what is arriving at a decision into what stops and what is going each way.
    #[inline(always)]
    fn decide(&mut self, decision: usize, live: &[Live], returns: f64, policy: &mut Policy) {
        let simd = self.simd;
        let mut stopped = Vector::splat(simd, 0.0);
        let actions = self.actions(policy, self.number, self.total).flatten();
        let [rolling, boarding] = &mut *self.going;
        rolling.resize(live.len(), Chunk::default());
        boarding.resize(live.len(), Chunk::default());
        let times = 1.0 / (1.0 - returns);
        let masks = actions.and_then(|actions| actions.of(decision));
        for (place, (live, arriving)) in live.iter().zip(&*self.arriving).enumerate() {
            if let Policy::Asked(ask) = policy {
                let mut chances = [Chunk::default(); 3];
                for cup in live.places().filter(|&cup| arriving.0[cup] > 0.0) {
                    let site = Site {
                        family: self.number,
                        decision,
                        cell: live.start() + cup,
                    };
                    let moment = Moment {
                        site,
                        total: self.total,
                    };
                    let answer = ask(Arrival {
                        moment,
                        chance: arriving.0[cup],
                        returns,
                    });
                    (0..3).for_each(|action| chances[action].0[cup] = answer[action]);
                }
                stopped += Vector::load(simd, &chances[0].0);
                [_, rolling[place], boarding[place]] = chances;
            } else {
                let [rolls, boards] = masks.map_or([0; 2], |masks| masks[place]);
                let arriving = Vector::load(simd, &arriving.0);
                stopped += arriving.masked(!(rolls | boards));
                (arriving.masked(rolls) * times).store(&mut rolling[place].0);
                arriving.masked(boards).store(&mut boarding[place].0);
            }
        }
        self.bank(self.total, stopped);
    }

    #[inline(always)]
    fn send_both_ways(&mut self, decision: usize, live: &[Live]) {
        let lanes = self.pass.layout.lanes;
        for (way, leads) in self.family.ways[decision].iter().enumerate() {
            for cup in self.family.short_cups_of(leads) {
                let first = cup.cell * lanes;
                let Ok(place) = live.binary_search_by_key(&(first / WIDTH), |live| live.vector())
                else {
                    continue;
                };
                let going = self.going[way][place];
                let chances = &going.0[first % WIDTH..][..lanes];
                if chances.iter().any(|&chance| chance > 0.0) {
                    self.going[way][place].0[first % WIDTH..][..lanes].fill(0.0);
                    self.send_one_cup(cup.lead, chances);
                }
            }
            if let Some(usual) = leads.usual {
                self.send(usual, way, live);
            }
        }
    }

    /// Adds what is going one way to a hand, cup by cup.
    #[inline(always)]
    fn send(&mut self, to: HandAddress, way: usize, live: &[Live]) {
        for (place, live) in live.iter().enumerate() {
            let going = Vector::load(self.simd, &self.going[way][place].0);
            if going.has_a_positive()
                && let Some(numbers) = self.numbers_of(to, live.start())
            {
                going.add_to(numbers);
            }
        }
    }

    #[inline(always)]
    fn send_one_cup(&mut self, lead: Option<(HandAddress, usize)>, chances: &[f64]) {
        if let Some(numbers) = lead.and_then(|(to, cell)| self.numbers_of(to, cell * chances.len()))
        {
            add_numbers(numbers, chances);
        }
    }

    /// The numbers of a hand from this one on, at least to the end of its vector, unless its family is not played.
    #[inline(always)]
    fn numbers_of(&mut self, to: HandAddress, first: usize) -> Option<&mut [f64]> {
        let (family, hand) = (to.family as usize, to.hand as usize);
        if family == self.number {
            self.is_waiting[hand] = true;
            return Some(&mut self.hand(hand)[first..]);
        }
        if self
            .pass
            .is_played
            .is_some_and(|is_played| !is_played[family])
        {
            return None;
        }
        let page = self
            .pass
            .page(Sort::Hands, (family, self.total), hand, first / WIDTH);
        Some(&mut page[0].0[first % WIDTH..])
    }

    /// Steps 2 and 3. Where there are loops, the throws are added up until those die away, and passed on only then.
    #[inline(always)]
    fn draw_and_throw(&mut self, policy: &mut Policy) {
        let simd = self.simd;
        let section = self.section;
        let mut negligible = None;
        let mut is_last = false;
        loop {
            self.draw();
            let mut looping = Vector::splat(simd, 0.0);
            for (number, throw) in section.throws.iter().enumerate() {
                if std::mem::take(&mut self.is_waiting[throw.hand]) {
                    looping += self.throw(number, throw, is_last, policy);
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
                self.thrown.clear();
                for live in self.live(&section.hands[throw.hand]) {
                    let thrown = Vector::take(simd, &mut self.hand(in_all)[live.start()..]);
                    self.note_thrown(*live, thrown);
                }
                self.pass_on(number, throw, policy);
            }
        }
    }

    #[inline(always)]
    fn draw(&mut self) {
        let simd = self.simd;
        let layout = self.pass.layout;
        for draw in self.section.draws.iter().rev() {
            if !std::mem::take(&mut self.is_waiting[draw.hand]) {
                continue;
            }
            for &live in self.live(&self.section.hands[draw.hand]) {
                let waiting = Vector::take(simd, &mut self.hand(draw.hand)[live.start()..]);
                if !waiting.has_a_positive() {
                    continue;
                }
                let each_die = waiting * layout.reciprocals[draw.other_dice].of(simd, live);
                for &(place, next) in &draw.indexed {
                    let (shift, in_the_cup) = &layout.draws[place];
                    (each_die * in_the_cup.of(simd, live))
                        .add_to(&mut self.hand(next)[live.start() + shift..]);
                }
                for &(count, next) in &draw.others {
                    (each_die * count).add_to(&mut self.hand(next)[live.start()..]);
                }
            }
            draw.indexed
                .iter()
                .for_each(|&(_, next)| self.is_waiting[next] = true);
            draw.others
                .iter()
                .for_each(|&(_, next)| self.is_waiting[next] = true);
        }
    }

    /// Throws what waits at a full hand, and returns the chance that goes round a loop.
    #[inline(always)]
    fn throw(
        &mut self,
        number: usize,
        throw: &Throw,
        is_last: bool,
        policy: &mut Policy,
    ) -> Vector<S> {
        let simd = self.simd;
        let section = self.section;
        let mut looping = Vector::splat(simd, 0.0);
        // The decision after all feet has the hand's live cups, and perhaps more.
        let page = throw.idle.map_or(&section.hands[throw.hand], |idle| {
            &section.decisions[idle.decision].page
        });
        let live = self.live(page);
        let mut repeats = false;
        if let Some(idle) = throw.idle {
            self.arriving.resize(live.len(), Chunk::default());
            let mut all = looping;
            for (place, live) in live.iter().enumerate() {
                let arriving =
                    Vector::load(simd, &self.hand(throw.hand)[live.start()..]) * idle.chance;
                arriving.store(&mut self.arriving[place].0);
                all += arriving;
            }
            repeats = !idle.loops;
            if repeats {
                self.decide(idle.decision, live, idle.chance, policy);
            } else if is_last {
                self.bank(self.total, all);
            } else {
                self.decide(idle.decision, live, 0.0, policy);
                looping = all;
            }
        }

        self.thrown.clear();
        let in_all = section.hands.len() + throw.hand;
        for (place, &live) in live.iter().enumerate() {
            let mut thrown = Vector::take(simd, &mut self.hand(throw.hand)[live.start()..]);
            if repeats {
                thrown += Vector::load(simd, &self.going[0][place].0);
            }
            if section.has_loops {
                thrown.add_to(&mut self.hand(in_all)[live.start()..]);
            } else {
                self.note_thrown(live, thrown);
            }
        }
        self.is_waiting[in_all] = section.has_loops;
        if !section.has_loops {
            self.pass_on(number, throw, policy);
        } else if let Some(idle) = throw.idle.filter(|_| looping.has_a_positive()) {
            self.send_both_ways(idle.decision, live);
        }
        looping
    }

    #[inline(always)]
    fn note_thrown(&mut self, live: Live, thrown: Vector<S>) {
        if thrown.has_a_positive() {
            self.thrown.push((live.vector(), thrown.chunk()));
        }
    }

    /// Sends what is thrown along a throw's edges.
    #[inline(always)]
    fn pass_on(&mut self, number: usize, throw: &Throw, policy: &Policy) {
        let simd = self.simd;
        let Some(&(first, _)) = self.thrown.first() else {
            return;
        };
        let mut all = Vector::splat(simd, 0.0);
        for (_, thrown) in &*self.thrown {
            all += Vector::load(simd, &thrown.0);
        }
        let group = &self.pass.graph.groups()[self.family.group];
        let (survived, gains) = group.throws[number];
        all.add_to(&mut self.pass.rolls.0);
        (all * group.gains[gains].bust).add_to(&mut self.bust.0);
        for &(effect, chance) in &throw.halts {
            if effect.lives_lost < group.stage.lives(&self.pass.graph.rules) as i32 {
                self.bank(total_after(self.total, effect.gain), all * chance);
            }
        }

        for edge in &throw.edges[..survived] {
            let Some(family) = self.family.exits[edge.exit as usize] else {
                continue;
            };
            let total = total_after(
                self.total,
                self.section.exits[edge.exit as usize].effect.gain,
            );
            let decision = edge.decision as usize;
            if always_stops(self.actions(policy, family as usize, total), decision) {
                self.bank(total, all * edge.chance);
                continue;
            }
            let page = self
                .pass
                .page(Sort::Decisions, (family as usize, total), decision, first);
            for (vector, thrown) in &*self.thrown {
                (Vector::load(simd, &thrown.0) * edge.chance).add_to(&mut page[vector - first].0);
            }
        }
    }

    #[inline(always)]
    fn finish(self) {
        let pass = self.pass;
        let totals = self.lowest_end + self.ends.len();
        pass.banked
            .resize(pass.banked.len().max(totals), Sum::default());
        for (sum, chance) in pass.banked[self.lowest_end..].iter_mut().zip(&*self.ends) {
            sum.add(self.simd, chance);
        }
        pass.bust.add(self.simd, &self.bust);
    }
}

/// `actions` are as [`RowPass::actions`] gives them.
#[inline(always)]
fn always_stops(actions: Option<Option<RowActions>>, decision: usize) -> bool {
    actions.is_some_and(|actions| actions.and_then(|actions| actions.of(decision)).is_none())
}

#[inline(always)]
fn add_numbers(sums: &mut [f64], terms: &[f64]) {
    sums.iter_mut()
        .zip(terms)
        .for_each(|(sum, term)| *sum += term);
}

impl Sum {
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, term: &Chunk) {
        let term = Vector::load(simd, &term.0);
        let before = Vector::load(simd, &self.rounded.0);
        let rounded = before + term;
        ((before - rounded) + term).add_to(&mut self.dropped.0);
        rounded.store(&mut self.rounded.0);
    }
}
