//! The topological order in which a pass takes the families of a turn, and how far apart their levels lie.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::cups::Cups;
use super::explore::{Pages, index_or_push};
use super::families::{Family, FamilyKey};
use super::find_families::find_families;
use super::groups::Group;
use super::pages::Section;
use crate::rules::Rules;
use crate::turn::Counts;

/// The families and groups of a turn, in the order of a sweep.
pub(super) struct Families {
    /// The families, each after all those that it leads to. The groups are in the same order.
    pub(super) families: Vec<Family>,
    pub(super) groups: Vec<Group>,
    /// The *waves*: runs of families whose members do not lead to each other, and so can be swept at the same time.
    pub(super) waves: Vec<Range<usize>>,
    pub(super) numbers: FxHashMap<FamilyKey, u32>,
    /// Each different list of indexed dice that is in hand or shows shotguns.
    pub(super) on_the_table: Vec<Counts>,
}

impl Families {
    pub(super) fn new(rules: &Rules, cups: &Cups, pages: &mut Pages) -> Self {
        let (found, on_the_table) = find_families(rules, cups, pages);
        let mut all = Self {
            families: Vec::new(),
            groups: Vec::new(),
            waves: Vec::new(),
            numbers: FxHashMap::default(),
            on_the_table,
        };
        all.sort_into_groups(rules, &pages.sections, found);
        for group in (0..all.groups.len()).rev() {
            all.link(group, &mut pages.sections);
        }
        all.count_totals_held();
        all.find_waves();
        all
    }

    /// Orders the groups by their *depth*, the most steps that can lead to them, so that the deepest comes first. The
    /// depths are found by relaxing every step until none changes. The families are numbered afresh in that order.
    fn sort_into_groups(
        &mut self,
        rules: &Rules,
        sections: &[Section],
        found: Vec<(FamilyKey, Family)>,
    ) {
        let group_of: Vec<(u32, u8)> = found.iter().map(|(key, _)| (key.0, key.1)).collect();
        let mut depths: FxHashMap<(u32, u8), usize> =
            group_of.iter().map(|&group| (group, 0)).collect();
        let mut steps = rustc_hash::FxHashSet::default();
        for ((_, family), &from) in found.iter().zip(&group_of) {
            let later = family.successors().map(|next| group_of[next]);
            steps.extend(later.filter(|&to| to != from).map(|to| (from, to)));
        }
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            for (from, to) in &steps {
                if depths[to] <= depths[from] {
                    depths.insert(*to, depths[from] + 1);
                    is_settled = false;
                }
            }
        }

        // A refill can return the shotgun dice, so within a group the family with none comes first.
        let mut found: Vec<_> = found.into_iter().enumerate().collect();
        found.sort_by_cached_key(|&(old, (key, _))| (usize::MAX - depths[&group_of[old]], key));
        let mut new_numbers = vec![0; found.len()];
        for (new, (old, _)) in found.iter().enumerate() {
            new_numbers[*old] = new as u32;
        }

        let mut last_group = None;
        for (old, (key, mut family)) in found {
            let number = self.families.len();
            if last_group != Some(group_of[old]) {
                self.groups.push(Group::new(rules, sections, key, number));
                last_group = Some(group_of[old]);
            }
            family.group = self.groups.len() - 1;
            family.renumber(&new_numbers);
            self.groups[family.group].families.end = number + 1;
            self.numbers.insert(key, number as u32);
            self.families.push(family);
        }
    }

    /// Notes what a group leads to, and passes its lag on. All the groups that lead to it must have been linked.
    fn link(&mut self, number: usize, sections: &mut [Section]) {
        let mut successors = Vec::new();
        let mut neighbours = Vec::new();
        let group = &self.groups[number];
        let families = &self.families[group.families.clone()];
        for (exit, way_out) in sections[group.section].exits.iter().enumerate() {
            if let Some(next) = families.iter().find_map(|family| family.exits[exit]) {
                let successor = (self.families[next as usize].group, way_out.effect.gain);
                index_or_push(&mut successors, successor);
            }
        }
        for (own, family) in group.families.clone().zip(families) {
            for next_hand in family
                .all_next_hands()
                .filter(|next_hand| next_hand.family as usize != own)
            {
                let next = self.families[next_hand.family as usize].group;
                let entered = &mut sections[self.groups[next].section].entered_hands;
                if let Err(index) = entered.binary_search(&(next_hand.hand as usize)) {
                    entered.insert(index, next_hand.hand as usize);
                }
                if next != number {
                    index_or_push(&mut neighbours, next);
                }
            }
        }

        let lag = group.lag;
        let without_a_gain = neighbours.iter().map(|&next| (next, 0));
        for (next, gain) in without_a_gain.chain(successors.iter().copied()) {
            let loss = gain.min(0).unsigned_abs() as usize;
            self.groups[next].lag = self.groups[next].lag.max(lag + loss);
        }
        self.groups[number].successors = successors;
        self.groups[number].neighbours = neighbours;
    }

    /// Cuts the families into waves. A new wave starts at each family that leads to another of the present wave.
    fn find_waves(&mut self) {
        let mut first = 0;
        for (number, family) in self.families.iter().enumerate() {
            if family
                .successors()
                .any(|next| (first..number).contains(&next))
            {
                self.waves.push(first..number);
                first = number;
            }
        }
        self.waves.push(first..self.families.len());
    }

    /// An edge that rises by some levels needs its family to hold the rows of those levels, and that of the present
    /// level. A family's own row is done with before the next takes its place, so an edge within a family needs one
    /// less.
    fn count_totals_held(&mut self) {
        for number in 0..self.groups.len() {
            let group = &self.groups[number];
            let lag = group.lag;
            // A loss can be cut short at a total of zero, so it is not counted on.
            let by_throws = group.successors.iter();
            let by_throws = by_throws.map(|&(next, gain)| (next, 0, gain.max(0) as usize));
            let by_decisions = group.neighbours.iter().map(|&next| (next, 1, 0));
            let edges: Vec<_> = by_throws.chain(by_decisions).collect();
            for (next, sort, gain) in edges {
                let rise = gain + self.groups[next].lag - lag;
                let held = &mut self.groups[next].totals_held[sort];
                *held = (*held).max(rise + usize::from(next != number));
            }
        }
    }
}
