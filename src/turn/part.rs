//! The part of a turn that lies ahead of a state, in families.
//!
//! A *family* is the pages with one stage and the same shotgun dice. Play never returns to one that it has left, so
//! each can be dealt with in one go. Unlike a whole graph, a part does not know which of its nodes play reaches.
//! It is only for turns whose shotgun dice stay out.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::arrange::Contents;
use super::code::Codec;
use super::explore::{Explored, page_of};
use super::{Bus, Counts, Group, Layout, Piece, Run, Stage, State, Step, Unplayable};
use crate::rules::Rules;

pub(crate) struct Part {
    /// Its pieces are its runs, and it has no cells.
    pub(crate) layout: Layout,
    contents: Contents,
    /// Each comes after all that it leads to.
    pub(crate) families: Vec<Family>,
    family_by_page: Vec<u32>,
    /// By run, for throws: where its nodes start among the throws of its family.
    first_throw_by_run: Vec<u32>,
    /// The pages of states, by the code of their first node.
    state_pages: FxHashMap<u64, u32>,
}

pub(crate) struct Family {
    stage: Stage,
    shotguns: Counts,
    pub(crate) stage_number: usize,
    runs: Range<usize>,
    pub(crate) states: Range<usize>,
    pub(crate) hands: Range<usize>,
    /// How many of its hands are full.
    pub(crate) throws: usize,
    /// The edges of other families that lead to it, in the order of their runs.
    entrances: Vec<Entrance>,
}

#[derive(Clone, Copy)]
pub(crate) struct Entrance {
    pub(crate) run: u32,
    /// Its number among the edges of that run.
    pub(crate) edge: u32,
}

impl Family {
    fn new(rules: &Rules, first: State, groups: &[Group]) -> Self {
        let start = &groups[0];
        let end = &groups[groups.len() - 1];
        Self {
            stage: first.stage,
            shotguns: first.shotguns(rules),
            stage_number: start.stage,
            runs: start.runs.start..end.runs.end,
            states: start.states.start..end.states.end,
            hands: start.hands.start..end.hands.end,
            throws: 0,
            entrances: Vec::new(),
        }
    }

    pub(crate) fn nodes(&self) -> usize {
        self.states.len() + self.hands.len()
    }

    /// A node's number within the family. The states come first.
    #[inline]
    pub(crate) fn place_of(&self, node: usize) -> usize {
        node.checked_sub(self.hands.start)
            .map_or_else(|| node - self.states.start, |hand| self.states.len() + hand)
    }

    pub(crate) fn entrances_from(&self, earlier: &Self) -> &[Entrance] {
        let before = |run: usize| {
            self.entrances
                .partition_point(|entrance| (entrance.run as usize) < run)
        };
        &self.entrances[before(earlier.runs.start)..before(earlier.runs.end)]
    }

    /// Whether the two differ at most in the bus, so that one may follow the other without a roll.
    pub(crate) fn is_kin_of(&self, other: &Self) -> bool {
        self.shotguns == other.shotguns
            && Stage {
                bus: other.stage.bus,
                ..self.stage
            } == other.stage
    }

    pub(crate) fn may_follow(&self, earlier: &Self) -> bool {
        may_follow(
            (earlier.stage, earlier.shotguns),
            (self.stage, self.shotguns),
        )
    }
}

/// Whether a stage with some shotgun dice can be the same as an earlier one, or come after it.
pub(super) fn may_follow((before, fewer): (Stage, Counts), (after, more): (Stage, Counts)) -> bool {
    more.includes(fewer)
        && u32::from(after.blasts) + fewer.total() >= u32::from(before.blasts) + more.total()
        && after.bus >= before.bus
        && (before.gift.is_none() || before.gift == after.gift)
}

impl Part {
    pub(super) fn ahead_of(rules: &Rules, codec: &Codec, state: State) -> Result<Self, Unplayable> {
        let (mut layout, contents) = Layout::new(
            rules,
            codec,
            Explored::from(rules, codec, state, &|_| true)?,
        );
        let whole = |(number, run): (u32, &Run)| Piece {
            run: number,
            nodes: run.nodes.clone(),
        };
        layout.pieces = (0..).zip(&layout.runs).map(whole).collect();

        let family = |groups: &[Group]| {
            Family::new(
                rules,
                codec.decode(contents.pages[groups[0].pages.start].code),
                groups,
            )
        };
        let mut families: Vec<Family> = layout
            .groups
            .chunk_by(|a, b| a.family == b.family)
            .map(family)
            .collect();
        // Going by the shotgun dice first lets a sweep be done with most families soon after it has met them.
        families.sort_by_key(|family| (std::cmp::Reverse(family.shotguns), family.stage_number));

        let is_of_states =
            |page: &u32| (layout.pages[*page as usize].first_node as usize) < layout.hands.start;
        let state_pages = (0..layout.pages.len() as u32).filter(is_of_states);
        let mut part = Self {
            state_pages: state_pages
                .map(|page| (contents.pages[page as usize].code, page))
                .collect(),
            family_by_page: vec![0; layout.pages.len()],
            first_throw_by_run: vec![0; layout.runs.len()],
            layout,
            contents,
            families,
        };
        part.number_throws();
        part.find_entrances();
        Ok(part)
    }

    fn number_throws(&mut self) {
        for (number, family) in self.families.iter_mut().enumerate() {
            for (place, run) in family
                .runs
                .clone()
                .zip(&self.layout.runs[family.runs.clone()])
            {
                self.family_by_page[run.page as usize] = number as u32;
                if let Step::Throw { .. } = run.step {
                    self.first_throw_by_run[place] = family.throws as u32;
                    family.throws += run.nodes.len();
                }
            }
        }
    }

    fn find_entrances(&mut self) {
        for (number, run) in (0..).zip(&self.layout.runs) {
            let own = self.family_by_page[run.page as usize];
            for (edge, lead) in (0..).zip(self.layout.edges(run)) {
                if let Some(&other) = self
                    .family_by_page
                    .get(lead.page as usize)
                    .filter(|&&other| other != own)
                {
                    self.families[other as usize]
                        .entrances
                        .push(Entrance { run: number, edge });
                }
            }
        }
    }

    /// The family and the node of a state, if it is in this part.
    pub(super) fn find(
        &self,
        rules: &Rules,
        codec: &Codec,
        state: State,
    ) -> Option<(usize, usize)> {
        let (first, aside) = page_of(rules, state);
        let page = *self.state_pages.get(&codec.encode(&first))?;
        let place = self
            .contents
            .spread(page)
            .asides
            .iter()
            .position(|&other| other == aside)?;
        Some((
            self.family_of(page)?,
            self.layout.pages[page as usize].first_node as usize + place,
        ))
    }

    /// `None` for no page.
    #[inline]
    pub(crate) fn family_of(&self, page: u32) -> Option<usize> {
        self.family_by_page
            .get(page as usize)
            .map(|&family| family as usize)
    }

    /// Where a run of throws starts among those of its family.
    #[inline]
    pub(crate) fn first_throw(&self, run: u32) -> usize {
        self.first_throw_by_run[run as usize] as usize
    }

    /// A family's runs, cut up by the number of dice aside, from none up. Within each number, a piece comes after
    /// those that it leads to. Every other edge of the family leads to more dice aside, or at a refill to none.
    pub(crate) fn pieces_by_size(&self, family: &Family) -> Vec<Vec<Piece>> {
        let runs = (0..3).flat_map(|rank| {
            let all = family.runs.clone();
            all.filter(move |&run| self.rank(family, &self.layout.runs[run]) == rank)
        });

        let mut by_size: Vec<Vec<Piece>> = Vec::new();
        for number in runs {
            let run = number as u32;
            for (size, nodes) in self
                .layout
                .by_size(&self.contents, &self.layout.runs[number])
            {
                by_size.resize_with(by_size.len().max(size + 1), Vec::new);
                by_size[size].push(Piece { run, nodes });
            }
        }
        by_size
    }

    /// Aboard the bus feet are set aside, so such a state comes before the hands. Any other comes after.
    fn rank(&self, family: &Family, run: &Run) -> u8 {
        let has_feet = self.contents.pages[run.page as usize].has_feet;
        match run.step {
            Step::Decide if has_feet && family.stage.bus == Some(Bus::Aboard) => 0,
            Step::Decide => 2,
            _ => 1,
        }
    }

    /// The numbers of a family's runs.
    pub(crate) fn runs_of(&self, family: usize) -> Range<usize> {
        self.families[family].runs.clone()
    }
}
