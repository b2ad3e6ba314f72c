//! Finding every family that a turn can come to, by a breadth-first search from its start.

use rustc_hash::FxHashMap;

use super::cups::Cups;
use super::explore::{PageRole, Pages, index_or_push, take_up};
use super::families::{Family, FamilyKey, HandAddress, NextHands, ShortCup};
use crate::rules::Rules;
use crate::sorting::Arrange;
use crate::turn::{Action, Counts, Stage, State};

/// Returns the families in the order in which they were found, and the lists of dice that their `on_the_table` refers to.
pub(super) fn find_families(
    rules: &Rules,
    cups: &Cups,
    pages: &Pages,
) -> (Vec<(FamilyKey, Family)>, Vec<Counts>) {
    let mut finder = Finder {
        rules,
        cups,
        pages,
        keys: Vec::new(),
        numbers: FxHashMap::default(),
        on_the_table: FxHashMap::default(),
    };
    finder.number(0, 0, Counts::NONE);
    let mut found = Vec::new();
    while let Some(&key) = finder.keys.get(found.len()) {
        found.push((key, finder.family(key)));
    }
    let mut on_the_table = vec![Counts::NONE; finder.on_the_table.len()];
    for (dice, index) in finder.on_the_table {
        on_the_table[index as usize] = dice;
    }
    (found, on_the_table)
}

/// The search for families, as far as it has got. `keys` is its queue.
struct Finder<'a> {
    rules: &'a Rules,
    cups: &'a Cups,
    pages: &'a Pages,
    keys: Vec<FamilyKey>,
    numbers: FxHashMap<FamilyKey, u32>,
    on_the_table: FxHashMap<Counts, u32>,
}

impl Finder<'_> {
    /// The number of a family, which is added if it is new. There is none if the dice cannot show those shotguns.
    fn number(&mut self, section: usize, blasts: u8, shotguns: Counts) -> Option<u32> {
        if !self.cups.can_lack(shotguns) {
            return None;
        }
        let key = (section as u32, blasts, self.cups.cell(shotguns) as u32);
        Some(*self.numbers.entry(key).or_insert_with(|| {
            self.keys.push(key);
            self.keys.len() as u32 - 1
        }))
    }

    /// Works out where a family's exits and decisions lead, and adds each family that is new to the queue.
    fn family(&mut self, key: FamilyKey) -> Family {
        let Self {
            rules, cups, pages, ..
        } = *self;
        let (section, blasts, cell) = key;
        let section = &pages.sections[section as usize];
        let shotguns = cups.out_by_cell[cell as usize].unwrap_or_default();
        let mut family = Family {
            group: 0,
            shotguns,
            exits: Vec::with_capacity(section.exits.len()),
            ways: Vec::with_capacity(section.decisions.len()),
            short_cups: Vec::new(),
            refills: Vec::new(),
            neighbours: Vec::new(),
            on_the_table: Vec::with_capacity(section.feet.len()),
        };
        for &feet in &section.feet {
            let count = self.on_the_table.len() as u32;
            family
                .on_the_table
                .push(*self.on_the_table.entry(feet + shotguns).or_insert(count));
        }

        let lives = Stage {
            blasts,
            ..section.stage
        }
        .lives(rules) as i32;
        for exit in &section.exits {
            let lives = lives - exit.effect.lives_lost;
            let all_lives = Stage {
                blasts: 0,
                ..pages.sections[exit.section].stage
            }
            .lives(rules);
            let blasts = (all_lives as i32 - lives) as u8;
            let next =
                (lives > 0).then(|| self.number(exit.section, blasts, shotguns + exit.shotguns));
            family.exits.push(next.flatten());
        }
        for decision in 0..section.decisions.len() {
            let next_hands =
                [0, 1].map(|way| self.find_next_hands(key, decision, way, &mut family));
            family.ways.push(next_hands);
        }

        family.short_cups.shrink_to_fit();
        family.refills.shrink_to_fit();

        let own = self.numbers[&key];
        let mut neighbours = Vec::new();
        for next_hand in family
            .all_next_hands()
            .filter(|next_hand| next_hand.family != own)
        {
            index_or_push(&mut neighbours, next_hand.family as usize);
        }
        Family {
            neighbours,
            ..family
        }
    }

    /// Asks the rules about each short cup of a decision, and adds their answers to the family's.
    fn find_next_hands(
        &mut self,
        key: FamilyKey,
        decision: usize,
        way: usize,
        family: &mut Family,
    ) -> NextHands {
        let Self {
            rules, cups, pages, ..
        } = *self;
        let (section, blasts, _) = key;
        let section = &pages.sections[section as usize];
        let decision = &section.decisions[decision];
        let on_the_table = section.feet[decision.page.feet] + family.shotguns;
        let first = family.short_cups.len() as u32;
        let short_sizes = cups
            .cells_by_size
            .iter()
            .skip(decision.ways[way].short_from);
        let mut last_hand = None;
        for &cell in short_sizes.flatten() {
            let Some(out) = cups.out_by_cell[cell].filter(|out| out.includes(on_the_table)) else {
                continue;
            };
            let mut state = decision.page.state.setting_aside(out - on_the_table);
            state.cup -= family.shotguns;
            let hand = take_up(rules, state, Action::WAYS_OF_ROLLING[way]);
            if last_hand.replace(hand) != Some(hand) {
                let refilled = hand.and_then(|(hand, role)| self.hand_address(blasts, &hand, role));
                family.refills.push(refilled);
            }
            family.short_cups.push(ShortCup {
                cell: cell as u32,
                refill: family.refills.len() as u32 - 1,
            });
        }
        family.short_cups[first as usize..].arrange_by_key(ShortCup::cell);
        let usual = decision.ways[way].usual.and_then(|(section, hand)| {
            let family = self.number(section, blasts, family.shotguns)?;
            Some(HandAddress {
                family,
                hand: hand as u32,
            })
        });
        NextHands {
            usual,
            short_cups: first..family.short_cups.len() as u32,
        }
    }

    fn hand_address(
        &mut self,
        blasts: u8,
        hand: &State,
        role: PageRole,
    ) -> Option<(HandAddress, usize)> {
        let cups = self.cups;
        let (section, index) = self.pages.find(cups, hand, role)?;
        let out = cups.dice - cups.indexed(hand.cup);
        // A limit on rolls leaves out the emptier cups. No play comes to a decision that would lead to one.
        if !cups.can_lack(out) {
            return None;
        }
        let family = self.number(section, blasts, out - cups.indexed(hand.feet + hand.aside))?;
        Some((
            HandAddress {
                family,
                hand: index as u32,
            },
            cups.cell(out),
        ))
    }
}
