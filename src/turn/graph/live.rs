//! Which cups a pass has to visit with each total.
//!
//! Three brains mean three dice aside, until the first refill, so most cups cannot occur with a given total. The others
//! are *live*. They are found in a coarse copy of the graph that knows only a page's class and the number of indexed
//! dice aside. So all that play reaches is live, and a live cup leads only to live ones.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cups::Cups;
use super::explore::Pages;
use super::order::Families;
use super::pages::Page;
use crate::turn::bits::set_bits;

/// The totals from this one on have the same live cups, which are all that are ever live. It is the highest bit of the
/// `u64` that holds a set of totals.
pub(crate) const ANY_TOTAL: usize = 63;

/// Which numbers of indexed dice can be aside, for each class of pages and each total.
pub(super) struct Liveness {
    /// Each different set of numbers of dice aside, with a bit for each number.
    pub(super) sets: Vec<u128>,
    /// By total and then class: the index of the class's set in `sets`.
    set_by_total: Vec<Vec<u32>>,
    /// A total from which nobody can roll on, if there is one below [`ANY_TOTAL`].
    pub(super) last_horizon: Option<usize>,
}

/// What tells the live cups of the pages of one family with one total.
#[derive(Clone, Copy)]
pub(crate) struct LiveKeys<'a> {
    pub(super) on_the_table: &'a [u32],
    pub(super) sets: &'a [u32],
}

impl LiveKeys<'_> {
    /// The key of a page's live cups: the number of its list of dice on the table, and the number of its set of how
    /// many can be aside.
    #[inline(always)]
    pub(crate) fn of(self, page: &Page) -> (usize, usize) {
        (
            self.on_the_table[page.feet] as usize,
            self.sets[page.class] as usize,
        )
    }
}

/// An edge of the coarse graph.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct CoarseEdge {
    class: u32,
    gain: i8,
    aside: Aside,
}

/// What an edge does to the number of indexed dice that are aside.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Aside {
    /// `by` more dice are set aside. The edge is taken only with fewer than `below` aside.
    Grows {
        by: u8,
        below: u8,
    },
    Changes {
        from: u8,
        to: u8,
    },
}

impl Liveness {
    /// Spreads the total 0 from the start of a turn along the edges of the coarse graph. Then whatever was reached is
    /// marked with [`ANY_TOTAL`] too, and that is spread in turn. Last, the result is turned round, to give the set of
    /// each total and class.
    pub(super) fn new(cups: &Cups, pages: &Pages, families: &Families) -> Self {
        let steps = steps_by_class(cups, pages, families);
        // By the number of dice aside and then class: a bit for each total.
        let mut totals = vec![vec![0_u64; pages.classes]; cups.cells_by_size.len()];
        totals[0][pages.sections[0].decisions[0].page.class] = 1;
        spread(&steps, &mut totals);

        let hands = pages.sections.iter().flat_map(|section| &section.hands);
        let rolled = hands.flat_map(|hand| totals.iter().map(|by_class| by_class[hand.class]));
        let highest_rolled = rolled.fold(1, |all, totals| all | totals).ilog2() as usize;
        for totals in totals.iter_mut().flatten() {
            *totals |= u64::from(*totals != 0) << ANY_TOTAL;
        }
        spread(&steps, &mut totals);

        let mut sets = Vec::new();
        let mut indexes = FxHashMap::default();
        let mut set_by_total = vec![Vec::new(); ANY_TOTAL + 1];
        for class in 0..pages.classes {
            let mut by_total = [0_u128; ANY_TOTAL + 1];
            for (aside, by_class) in totals.iter().enumerate() {
                for total in set_bits(by_class[class]) {
                    by_total[total] |= 1 << aside;
                }
            }
            let mut columns = set_by_total.iter_mut();
            for alike in by_total.chunk_by(u128::eq) {
                let index = *indexes.entry(alike[0]).or_insert_with(|| {
                    sets.push(alike[0]);
                    sets.len() as u32 - 1
                });
                for by_class in columns.by_ref().take(alike.len()) {
                    by_class.push(index);
                }
            }
        }
        Self {
            sets,
            set_by_total,
            last_horizon: (highest_rolled < ANY_TOTAL).then_some(highest_rolled + 1),
        }
    }

    /// For each class: the index of the set that is live with this total.
    #[inline]
    pub(super) fn sets_with(&self, total: usize) -> &[u32] {
        &self.set_by_total[total.min(ANY_TOTAL)]
    }
}

/// The edges of the coarse graph that leave each class: those of the draws, the throws, the usual ways of rolling, and
/// the short cups.
fn steps_by_class(cups: &Cups, pages: &Pages, families: &Families) -> Vec<Vec<CoarseEdge>> {
    let mut steps = vec![Vec::new(); pages.classes];
    let mut known = FxHashSet::default();
    let mut add = |from: &Page, to: &Page, gain: i32, aside: Aside| {
        let step = CoarseEdge {
            class: to.class as u32,
            gain: gain as i8,
            aside,
        };
        if known.insert((from.class as u32, step)) {
            steps[from.class].push(step);
        }
    };
    let in_hand = |page: &Page| cups.indexed(page.state.feet).total() as u8;
    let grows = |by: u8| Aside::Grows { by, below: u8::MAX };

    for section in &pages.sections {
        for draw in &section.draws {
            let indexed = draw.indexed.iter().map(|&(_, next)| next);
            for next in indexed.chain(draw.others.iter().map(|&(_, next)| next)) {
                add(&section.hands[draw.hand], &section.hands[next], 0, grows(0));
            }
        }
        for throw in &section.throws {
            let from = &section.hands[throw.hand];
            for edge in &throw.edges {
                let exit = &section.exits[edge.exit as usize];
                let to = &pages.sections[exit.section].decisions[edge.decision as usize].page;
                let set_aside = in_hand(from) - in_hand(to) - exit.shotguns.total() as u8;
                add(from, to, exit.effect.gain, grows(set_aside));
            }
            if let Some(idle) = throw.idle {
                add(from, &section.decisions[idle.decision].page, 0, grows(0));
            }
        }
        for decision in &section.decisions {
            let from = &decision.page;
            for way in decision.ways {
                let Some((section, hand)) = way.usual else {
                    continue;
                };
                let to = &pages.sections[section].hands[hand];
                let by = in_hand(from) - in_hand(to);
                let below = (way.short_from as u8).saturating_sub(in_hand(from));
                add(from, to, 0, Aside::Grows { by, below });
            }
        }
    }

    let section_of =
        |family: usize| &pages.sections[families.groups[families.families[family].group].section];
    let aside = |family: usize, page: &Page, cell: usize| {
        let out = cups.out_by_cell[cell].unwrap_or_default() - families.families[family].shotguns;
        out.total() as u8 - in_hand(page)
    };
    for (number, family) in families.families.iter().enumerate() {
        for (decision, ways) in section_of(number).decisions.iter().zip(&family.ways) {
            for cup in ways
                .iter()
                .flat_map(|next_hands| family.short_cups_of(next_hands))
            {
                let Some((next_hand, cell)) = family.refills[cup.refill as usize] else {
                    continue;
                };
                let hand = &section_of(next_hand.family as usize).hands[next_hand.hand as usize];
                let from = aside(number, &decision.page, cup.cell());
                let to = aside(next_hand.family as usize, hand, cell);
                add(&decision.page, hand, 0, Aside::Changes { from, to });
            }
        }
    }
    steps
}

/// Passes the totals along every edge until nothing changes. It takes the fewest dice aside first, so only a refill
/// calls for another round.
fn spread(steps: &[Vec<CoarseEdge>], totals: &mut [Vec<u64>]) {
    let mut passed_on = vec![vec![0; steps.len()]; totals.len()];
    let mut is_settled = false;
    while !std::mem::replace(&mut is_settled, true) {
        for aside in 0..totals.len() {
            let mut is_size_settled = false;
            while !std::mem::replace(&mut is_size_settled, true) {
                for (class, steps) in steps.iter().enumerate() {
                    let own = totals[aside][class];
                    if std::mem::replace(&mut passed_on[aside][class], own) == own {
                        continue;
                    }
                    is_size_settled = false;
                    is_settled = false;
                    for step in steps {
                        if let Some(next) = step
                            .aside
                            .after(aside as u8)
                            .and_then(|next| totals.get_mut(next))
                        {
                            next[step.class as usize] |= after_gain(own, step.gain);
                        }
                    }
                }
            }
        }
    }
}

impl Aside {
    fn after(self, aside: u8) -> Option<usize> {
        match self {
            Self::Grows { by, below } => (aside < below).then_some(usize::from(aside + by)),
            Self::Changes { from, to } => (aside == from).then_some(to.into()),
        }
    }
}

/// A set of totals after a gain or a loss. The highest bit stands for all the totals from it on.
fn after_gain(totals: u64, gain: i8) -> u64 {
    let amount = u32::from(gain.unsigned_abs());
    if gain >= 0 {
        let overflows = totals.leading_zeros() < amount;
        return totals << amount | u64::from(overflows) << ANY_TOTAL;
    }
    let underflows = totals.trailing_zeros() < amount;
    (totals.cast_signed() >> amount).cast_unsigned() | u64::from(underflows)
}
