//! A *family* is a section's pages with some number of blasts and some indexed shotgun dice. Play never returns to a
//! family that it has left, so a pass can finish one family before it starts another.

use std::ops::Range;

use crate::turn::Counts;

/// Where the throws and the decisions of one family lead.
pub(crate) struct Family {
    pub(crate) group: usize,
    pub(super) shotguns: Counts,
    /// For each of the section's exits: the family that it leads to, unless it busts.
    pub(crate) exits: Vec<Option<u32>>,
    /// By decision: where rolling and the bus lead.
    pub(crate) ways: Vec<[NextHands; 2]>,
    pub(crate) short_cups: Vec<ShortCup>,
    /// What the short cups lead to. Most short cups of a decision are refilled alike, and so share an entry.
    pub(crate) refills: Vec<Refilled>,
    /// The other families that a decision leads to.
    pub(crate) neighbours: Vec<usize>,
    /// For each of the section's lists of feet: the index in `Families::on_the_table` of those feet together with the
    /// family's shotguns.
    pub(super) on_the_table: Vec<u32>,
}

/// Where a way of rolling leads from one decision of a family.
#[derive(Clone)]
pub(crate) struct NextHands {
    /// The hand that the way leads to with the cup unchanged, if that is ever legal.
    pub(crate) usual: Option<HandAddress>,
    /// The cups that do not lead to the usual hand, as a range of the family's short cups. They are in the order of
    /// their cells.
    pub(crate) short_cups: Range<u32>,
}

/// A family, and the index of a hand in its section.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct HandAddress {
    pub(crate) family: u32,
    pub(crate) hand: u32,
}

/// A cup that is too short to lead to the usual hand, mostly because it has to be refilled.
pub(crate) struct ShortCup {
    pub(super) cell: u32,
    /// The index in [`Family::refills`] of what the cup leads to.
    pub(crate) refill: u32,
}

/// The hand and the cell that the rules lead to from a short cup, if the roll is legal.
pub(crate) type Refilled = Option<(HandAddress, usize)>;

/// What tells one family from another: its section, its blasts, and the cell of the cup that lacks just its indexed
/// shotgun dice.
pub(super) type FamilyKey = (u32, u8, u32);

impl ShortCup {
    #[inline(always)]
    pub(crate) fn cell(&self) -> usize {
        self.cell as usize
    }
}

impl Family {
    /// Every hand that one of the family's decisions can lead to, with repeats.
    pub(super) fn all_next_hands(&self) -> impl Iterator<Item = HandAddress> {
        let usual = self
            .ways
            .iter()
            .flatten()
            .filter_map(|next_hands| next_hands.usual);
        usual.chain(self.refills.iter().flatten().map(|&(hand, _)| hand))
    }

    /// Every family that this family leads to, with repeats.
    pub(crate) fn successors(&self) -> impl Iterator<Item = usize> {
        let by_throws = self.exits.iter().flatten().map(|&next| next as usize);
        by_throws.chain(self.neighbours.iter().copied())
    }

    /// The hand and the cell that a way of rolling leads to from one cell of a decision, if it is legal.
    #[inline]
    pub(crate) fn next_hand(
        &self,
        decision: usize,
        way: usize,
        cell: usize,
    ) -> Option<(HandAddress, usize)> {
        let next_hands = &self.ways[decision][way];
        let short_cups = self.short_cups_of(next_hands);
        let can_be_short = short_cups.first().is_some_and(|first| first.cell() <= cell);
        if can_be_short && let Ok(index) = short_cups.binary_search_by_key(&cell, ShortCup::cell) {
            return self.refills[short_cups[index].refill as usize];
        }
        Some((next_hands.usual?, cell))
    }

    #[inline]
    pub(crate) fn short_cups_of(&self, next_hands: &NextHands) -> &[ShortCup] {
        &self.short_cups[next_hands.short_cups.start as usize..next_hands.short_cups.end as usize]
    }

    pub(super) fn renumber(&mut self, new_numbers: &[u32]) {
        let usual = self
            .ways
            .iter_mut()
            .flatten()
            .flat_map(|next_hands| &mut next_hands.usual);
        let short = self.refills.iter_mut().flatten();
        let hands = usual
            .chain(short.map(|(hand, _)| hand))
            .map(|hand| &mut hand.family);
        for family in hands.chain(self.exits.iter_mut().flatten()) {
            *family = new_numbers[*family as usize];
        }
        for family in &mut self.neighbours {
            *family = new_numbers[*family] as usize;
        }
    }
}
