//! Finding the pages of a turn by playing out the rules of a roll once for each.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::cups::Cups;
use super::pages::{
    DecisionPage, DrawPage, Edge, Effect, Exit, Idle, Page, Section, ThrowPage, Way,
};
use crate::rules::Rules;
use crate::sorting::Arrange;
use crate::turn::{Action, Counts, Hand, Landing, Stage, State, Unplayable};

/// The most pages of a graph. At some hundreds of bytes a page, more would take gigabytes.
const MOST_PAGES: usize = 4_000_000;
/// Exploring so many pages takes about a hundredth of a second.
const PAGES_A_REPORT: usize = 4_096;

/// What happens at a page.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum PageRole {
    Decision,
    Draw,
    Throw,
}

/// A page's section, and its index among that section's decisions or hands.
pub(super) type PageAddress = (usize, usize);

/// Every page of a turn, by section.
pub(super) struct Pages {
    pub(super) sections: Vec<Section>,
    addresses: FxHashMap<(State, PageRole), (u32, u32)>,
    /// How many [classes](Page::class) there are.
    pub(super) classes: usize,
}

impl Pages {
    /// Finds every page by a breadth-first search from the start of a turn. `report` is called now and then, and an
    /// error that it returns stops the work.
    pub(super) fn explore<E: From<Unplayable>>(
        rules: &Rules,
        cups: &Cups,
        report: &mut dyn FnMut(f64) -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut explorer = Explorer {
            rules,
            cups,
            pages: Self {
                sections: Vec::new(),
                addresses: FxHashMap::default(),
                classes: 0,
            },
            unexplored: VecDeque::new(),
            sections: FxHashMap::default(),
            classes: FxHashMap::default(),
            exits: FxHashMap::default(),
        };
        explorer.page(&State::start(rules), PageRole::Decision);
        let mut explored = 0_usize;
        while let Some((address, role)) = explorer.unexplored.pop_front() {
            match role {
                PageRole::Decision => explorer.add_ways(address),
                PageRole::Draw => explorer.add_draw(address),
                PageRole::Throw => explorer.add_throw(address),
            }
            explored += 1;
            let found = explorer.pages.addresses.len();
            if found > MOST_PAGES {
                return Err(Unplayable::TooVaried.into());
            }
            if explored.is_multiple_of(PAGES_A_REPORT) {
                report(explored as f64 / (explored + MOST_PAGES / 8) as f64)?;
            }
        }

        let mut pages = explorer.pages;
        pages.classes = explorer.classes.len();
        for (number, section) in pages.sections.iter_mut().enumerate() {
            let hands = &section.hands;
            section
                .draws
                .arrange_by_key(|draw| u32::MAX - hands[draw.hand].state.feet.total());
            classify_idle_throws(section, number, cups);
        }
        Ok(pages)
    }

    #[inline]
    pub(super) fn find(&self, cups: &Cups, state: &State, role: PageRole) -> Option<PageAddress> {
        let &(section, index) = self.addresses.get(&(page_of(cups, state), role))?;
        Some((section as usize, index as usize))
    }
}

/// The key of a state's page: the state without its blasts, and without the indexed dice in the cup and aside.
#[inline]
fn page_of(cups: &Cups, state: &State) -> State {
    let mut page = *state;
    page.stage.blasts = 0;
    page.cup -= cups.indexed(state.cup);
    page.aside -= cups.indexed(state.aside);
    page
}

/// The hand that a way of rolling starts with, and the role of its page. A cup that is too short for a full hand gives
/// all that it has.
pub(super) fn take_up(
    rules: &Rules,
    mut state: State,
    action: Action,
) -> Option<(State, PageRole)> {
    // A page serves every number of blasts. One is enough to tell it from the start of a turn, which allows no bus.
    state.stage.blasts = 1;
    let hand = state.take_up(rules, action)?;
    if (hand.0.feet + hand.0.cup).total() < hand.size() {
        return Some((hand.draw_all(hand.0.cup).0, PageRole::Throw));
    }
    Some((hand.0, role_of(hand)))
}

fn role_of(hand: Hand) -> PageRole {
    if hand.0.feet.total() == hand.size() {
        PageRole::Throw
    } else {
        PageRole::Draw
    }
}

/// The search for pages, as far as it has got.
struct Explorer<'a> {
    rules: &'a Rules,
    cups: &'a Cups,
    pages: Pages,
    unexplored: VecDeque<(PageAddress, PageRole)>,
    sections: FxHashMap<(Stage, Counts), usize>,
    classes: FxHashMap<(usize, PageRole, [u32; 3]), usize>,
    exits: FxHashMap<(usize, Exit), u32>,
}

impl Explorer<'_> {
    /// The address of a state's page, which is added if it is new.
    fn page(&mut self, state: &State, role: PageRole) -> PageAddress {
        if let Some(known) = self.pages.find(self.cups, state, role) {
            return known;
        }
        let key = page_of(self.cups, state);
        let indexed_feet = self.cups.indexed(key.feet);
        let mut state = key;
        state.cup += self.cups.dice - indexed_feet;
        let shotguns = state.shotguns(self.rules);
        state.stage.blasts = shotguns.total() as u8;

        let number = self.section(state.stage, shotguns);
        let section = &mut self.pages.sections[number];
        section.most_at_risk = section.most_at_risk.max(state.brains_at_risk());
        let eaten = state.brains_at_risk() as u32;
        let alike = (
            number,
            role,
            [state.feet.total(), state.aside.total(), eaten],
        );
        let classes = self.classes.len();
        let page = Page {
            state: Box::new(state),
            feet: index_or_push(&mut section.feet, indexed_feet),
            class: *self.classes.entry(alike).or_insert(classes),
        };
        let index = if role == PageRole::Decision {
            section.decisions.push(DecisionPage {
                page,
                ways: Default::default(),
                is_entered: false,
                is_in_a_loop: false,
            });
            section.decisions.len() - 1
        } else {
            section.hands.push(page);
            section.hands.len() - 1
        };
        self.pages
            .addresses
            .insert((key, role), (number as u32, index as u32));
        self.unexplored.push_back(((number, index), role));
        (number, index)
    }

    fn section(&mut self, stage: Stage, shotguns: Counts) -> usize {
        let sections = &mut self.pages.sections;
        *self.sections.entry((stage, shotguns)).or_insert_with(|| {
            sections.push(Section {
                stage,
                decisions: Vec::new(),
                hands: Vec::new(),
                throws: Vec::new(),
                draws: Vec::new(),
                exits: Vec::new(),
                entered_hands: Vec::new(),
                feet: Vec::new(),
                most_at_risk: 0,
                has_loops: false,
            });
            sections.len() - 1
        })
    }

    /// Finds where each way of rolling leads from a decision. The usual hand is that of the fullest cup. Cups are then
    /// tried from the emptiest up, until one leads to the usual hand too. The emptier cups are short, and their hands
    /// are added as pages.
    fn add_ways(&mut self, (section, decision): PageAddress) {
        let Self { rules, cups, .. } = *self;
        let fullest = *self.pages.sections[section].decisions[decision].page.state;
        let in_hand = cups.indexed(fullest.feet);
        for (number, action) in Action::WAYS_OF_ROLLING.into_iter().enumerate() {
            let with_the_same_cup = |state: State| {
                let (hand, role) = take_up(rules, state, action)?;
                (hand.cup == state.cup).then_some((page_of(cups, &hand), role))
            };
            let usual = with_the_same_cup(fullest);
            let mut short_from = cups.cells_by_size.len();
            // If the fullest cup allows no such roll, nor does any other.
            let sizes = take_up(rules, fullest, action).map_or(0, |_| short_from);
            for size in (in_hand.total() as usize..sizes).rev() {
                let outs = cups.cells_by_size[size]
                    .iter()
                    .flat_map(|&cell| cups.out_by_cell[cell]);
                let outs = outs.filter(|out| out.includes(in_hand));
                let states = outs.map(|out| fullest.setting_aside(out - in_hand));
                // Whether a cup is short depends on its size alone, so one cup of each size tells.
                if usual.is_some() && states.clone().next().and_then(with_the_same_cup) == usual {
                    break;
                }
                short_from = size;
                for (hand, role) in states.filter_map(|state| take_up(rules, state, action)) {
                    self.page(&hand, role);
                }
            }
            let usual = usual.map(|(hand, role)| self.page(&hand, role));
            self.pages.sections[section].decisions[decision].ways[number] =
                Way { usual, short_from };
        }
    }

    /// Finds the hand that drawing each kind of die leads to.
    fn add_draw(&mut self, (section, hand): PageAddress) {
        let held = Hand(*self.pages.sections[section].hands[hand].state);
        let mut draw = DrawPage {
            hand,
            indexed: Vec::new(),
            others: Vec::new(),
            other_dice: 0,
        };
        for (kind, count) in held.0.cup.kinds() {
            let fuller = held.draw(kind);
            let (_, next) = self.page(&fuller.0, role_of(fuller));
            match self
                .cups
                .strides
                .iter()
                .position(|&(indexed, _)| indexed == kind)
            {
                Some(index) => draw.indexed.push((index, next)),
                None => {
                    draw.others.push((count.into(), next));
                    draw.other_dice += count as usize;
                }
            }
        }
        self.pages.sections[section].draws.push(draw);
    }

    /// Plays out every way that a full hand can land, and sorts the outcomes into halts, the idle outcome and edges.
    /// Outcomes that lead to the same decision are merged. Busts are not listed.
    fn add_throw(&mut self, (section, hand): PageAddress) {
        let Self { rules, cups, .. } = *self;
        let held = Hand(*self.pages.sections[section].hands[hand].state);
        let lives = held.0.lives(rules) as i32;
        let mut throw = ThrowPage {
            hand,
            edges: Vec::new(),
            halts: Vec::new(),
            idle: None,
            combinations: held.combinations(rules),
        };

        // Until the end, each chance is a whole number of combinations, so that it is rounded only once.
        held.for_each_landing(rules, |landing, combinations| {
            let (Landing::Halt { gain, state } | Landing::Decide { gain, state }) = landing else {
                return;
            };
            let lives_lost = lives - state.lives(rules) as i32;
            let effect = Effect { gain, lives_lost };
            if let Landing::Halt { .. } = landing {
                return throw.halts.push((effect, combinations));
            }

            let (next_section, decision) = self.page(&state, PageRole::Decision);
            if (next_section, gain, lives_lost) == (section, 0, 0) {
                let idle = throw.idle.get_or_insert(Idle {
                    decision,
                    chance: 0.0,
                    repeats: false,
                    loops: false,
                });
                idle.chance += combinations;
                return;
            }
            self.pages.sections[next_section].decisions[decision].is_entered = true;
            let exit = Exit {
                section: next_section,
                effect,
                shotguns: cups.dice - cups.indexed(state.cup + state.feet + state.aside),
            };
            let exit = self.exit(section, exit);
            let decision = decision as u32;
            let mut known = throw.edges.iter_mut();
            match known.find(|edge| (edge.exit, edge.decision) == (exit, decision)) {
                Some(edge) => edge.chance += combinations,
                None => throw.edges.push(Edge {
                    exit,
                    decision,
                    chance: combinations,
                }),
            }
        });

        let chances = throw.edges.iter_mut().map(|edge| &mut edge.chance);
        let chances = chances.chain(throw.halts.iter_mut().map(|(_, chance)| chance));
        let chances = chances.chain(throw.idle.iter_mut().map(|idle| &mut idle.chance));
        chances.for_each(|chance| *chance /= throw.combinations);
        let section = &mut self.pages.sections[section];
        throw
            .edges
            .sort_by_key(|edge| section.exits[edge.exit as usize].effect.lives_lost);
        throw.edges.shrink_to_fit();
        section.throws.push(throw);
    }

    fn exit(&mut self, section: usize, exit: Exit) -> u32 {
        let exits = &mut self.pages.sections[section].exits;
        *self.exits.entry((section, exit)).or_insert_with(|| {
            exits.push(exit);
            exits.len() as u32 - 1
        })
    }
}

fn classify_idle_throws(section: &mut Section, number: usize, cups: &Cups) {
    for throw in &mut section.throws {
        let Some(idle) = &mut throw.idle else {
            continue;
        };
        let [roll, bus] = section.decisions[idle.decision].ways;
        let can_be_short = |way: Way| way.short_from < cups.cells_by_size.len();
        let has_one_way = bus.usual.is_none() && !can_be_short(bus);
        idle.repeats = has_one_way && roll.usual == Some((number, throw.hand)) && idle.chance < 1.0;
        idle.loops = !idle.repeats || can_be_short(roll);
        section.has_loops |= idle.loops;
        section.decisions[idle.decision].is_in_a_loop |= idle.loops;
    }
}

/// The index of an item in a short list, to which it is added if it is new.
pub(super) fn index_or_push<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter()
        .position(|known| *known == item)
        .unwrap_or_else(|| {
            list.push(item);
            list.len() - 1
        })
}
