//! Finding the pages of a turn by playing out the rules of a roll.
//!
//! A page is known by its first node, in which all the plain dice that could be aside are in the cup. The rules
//! are asked about that one, and about one of each size. Which of its nodes play reaches is found out later.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::code::Codec;
use super::spread::Spreads;
use super::{
    Action, Counts, Edge, Hand, Landing, NOWHERE, Outcome, Run, State, Step, ThrowOutcomes,
    Unplayable,
};
use crate::limits;
use crate::rules::{Refill, Rules};

/// There are about as many hands as states, and play does not reach all of either.
const NODES_A_STATE: u64 = 4;

pub(super) struct FoundPage {
    /// That of its first node.
    pub(super) code: u64,
    pub(super) is_hand: bool,
    pub(super) spread: usize,
    pub(super) runs: Range<usize>,
}

#[derive(Default)]
pub(super) struct Explored {
    /// The first holds the state that they were found from. If that starts the turn, the second holds its hand.
    pub(super) pages: Vec<FoundPage>,
    /// Their nodes are places in their pages.
    pub(super) runs: Vec<Run>,
    pub(super) edges: Vec<Edge>,
    pub(super) throws: Vec<ThrowOutcomes>,
    pub(super) spreads: Spreads,
}

/// Where the nodes of a page lead.
#[derive(Clone, Copy, PartialEq)]
struct Lead<Page> {
    page: Page,
    /// The plain dice that are set aside on the way, or `None` at a refill.
    more_aside: Option<Counts>,
}

/// Where rolling and the bus lead, if they are legal.
type Ways = [Option<Lead<State>>; 2];

/// How a hand lands, whatever is in the cup.
struct Pattern {
    /// For each outcome, unless the turn halts: what to add to the page's code.
    leads: Vec<Option<Lead<u64>>>,
    /// The outcome that changes nothing.
    unchanged: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum HandStep {
    Draw,
    /// Whether to throw it again is the only way on, if nothing changes.
    Throw {
        repeats: bool,
    },
}

struct Explorer<'a> {
    rules: &'a Rules,
    codec: &'a Codec,
    /// One of each kind that is plain.
    plain: Counts,
    /// Whether to explore the page that starts with a node. The edges to any other lead nowhere.
    is_wanted: &'a dyn Fn(&State) -> bool,
    found: Explored,
    nodes: u64,
    page_numbers: FxHashMap<(u64, bool), u32>,
    /// In the order of [`Explored::throws`].
    patterns: Vec<Pattern>,
    pattern_numbers: FxHashMap<u64, usize>,
}

impl Explored {
    /// `report` is told now and then what share of the expected states is found.
    pub(super) fn new<E: From<Unplayable>>(
        rules: &Rules,
        codec: &Codec,
        expected_states: usize,
        report: &mut dyn FnMut(f64) -> Result<(), E>,
    ) -> Result<Self, E> {
        if rules.has_expansions_with_every_roll() {
            return Err(Unplayable::ExpansionsWithEveryRoll.into());
        }

        let start = State::start(rules);
        start
            .take_up(rules, Action::Roll)
            .ok_or(Unplayable::TooFewDice)?;
        let report =
            &mut |nodes: u64| report((nodes as f64 / 2.0 / expected_states as f64).min(1.0));
        Self::reporting(rules, codec, start, &|_| true, report)
    }

    /// The wanted pages that lie ahead of a state, whose own must be wanted.
    pub(super) fn from(
        rules: &Rules,
        codec: &Codec,
        state: State,
        is_wanted: &dyn Fn(&State) -> bool,
    ) -> Result<Self, Unplayable> {
        Self::reporting(rules, codec, state, is_wanted, &mut |_| Ok(()))
    }

    fn reporting<E: From<Unplayable>>(
        rules: &Rules,
        codec: &Codec,
        state: State,
        is_wanted: &dyn Fn(&State) -> bool,
        report: &mut dyn FnMut(u64) -> Result<(), E>,
    ) -> Result<Self, E> {
        let plain = plain_kinds(rules);
        let (found, page_numbers, patterns, pattern_numbers) = Default::default();
        let mut explorer = Explorer {
            rules,
            codec,
            plain,
            is_wanted,
            found,
            nodes: 0,
            page_numbers,
            patterns,
            pattern_numbers,
        };
        explorer.page(codec.encode(&page_of(rules, state).0), false);
        for page in 0.. {
            if page == explorer.found.pages.len() {
                break;
            }
            explorer.expand(page);
            if explorer.nodes > NODES_A_STATE * limits::DICE_STATES {
                return Err(Unplayable::TooLarge {
                    states: explorer.nodes as f64 / 2.0,
                }
                .into());
            }
            if (page + 1).is_multiple_of(4_096) {
                report(explorer.nodes)?;
            }
        }
        Ok(explorer.found)
    }
}

impl Explorer<'_> {
    fn page(&mut self, code: u64, is_hand: bool) -> u32 {
        *self.page_numbers.entry((code, is_hand)).or_insert_with(|| {
            let first = self.codec.decode(code);
            if !(self.is_wanted)(&first) {
                return NOWHERE;
            }
            let most_aside = most_aside(self.rules, &first, is_hand);
            let spread = self
                .found
                .spreads
                .number(first.cup.of_kinds(self.plain), most_aside);
            self.nodes += self.found.spreads.all[spread].asides.len() as u64;
            self.found.pages.push(FoundPage {
                code,
                is_hand,
                spread,
                runs: 0..0,
            });
            self.found.pages.len() as u32 - 1
        })
    }

    fn expand(&mut self, page: usize) {
        let first = self.codec.decode(self.found.pages[page].code);
        let first_run = self.found.runs.len();
        if self.found.pages[page].is_hand {
            for (places, step) in self.hand_steps(page, first) {
                self.add_hands(page, Hand(first), places, step);
            }
        } else {
            for (places, ways) in self.ways_on(page, first) {
                let first_edge = self.found.edges.len();
                for way in ways {
                    let lead = way.map(|way| Lead {
                        page: self.codec.encode(&way.page),
                        more_aside: way.more_aside,
                    });
                    self.add_edge(page, places.start, lead, true);
                }
                self.add_run(page, places, first_edge, Step::Decide);
            }
        }
        self.found.pages[page].runs = first_run..self.found.runs.len();
    }

    /// The stretches of a page of hands that take the same step, which depends only on how full the cup is.
    fn hand_steps(&self, page: usize, first: State) -> Vec<(Range<usize>, HandStep)> {
        let spread = &self.found.spreads.all[self.found.pages[page].spread];
        let mut stretches = Vec::new();
        for places in spread.sizes().map(|size| spread.of_size(size)) {
            let hand = Hand(first.setting_aside(spread.asides[places.start]));
            if !hand.has_enough_dice(self.rules) {
                break;
            }
            let way = |action| hand.0.take_up(self.rules, action);
            let step = match hand.missing() {
                0 => HandStep::Throw {
                    repeats: way(Action::Roll) == Some(hand) && way(Action::Bus).is_none(),
                },
                _ => HandStep::Draw,
            };
            extend(&mut stretches, places, step);
        }
        stretches
    }

    /// The stretches of a page of states in which rolling and the bus lead the same way.
    fn ways_on(&self, page: usize, first: State) -> Vec<(Range<usize>, Ways)> {
        let spread = &self.found.spreads.all[self.found.pages[page].spread];
        let mut stretches = Vec::new();
        let ways_at = |place: usize| {
            let state = first.setting_aside(spread.asides[place]);
            [Action::Roll, Action::Bus].map(|action| {
                let Lead { page, more_aside } = self.lead(state.take_up(self.rules, action)?.0);
                let aside = more_aside.filter(|aside| {
                    aside.includes(spread.asides[place]) && page.cup - *aside == state.cup
                });
                Some(Lead {
                    page,
                    more_aside: aside.map(|aside| aside - spread.asides[place]),
                })
            })
        };
        for places in spread.sizes().map(|size| spread.of_size(size)) {
            let ways = ways_at(places.start);
            // What a refill leaves in hand can depend on which dice the cup held.
            if ways.iter().flatten().any(|way| way.more_aside.is_none()) {
                places.for_each(|place| extend(&mut stretches, place..place + 1, ways_at(place)));
            } else {
                extend(&mut stretches, places, ways);
            }
        }
        stretches
    }

    fn lead(&self, state: State) -> Lead<State> {
        let (page, aside) = without_aside(state, self.plain);
        Lead {
            page,
            more_aside: Some(aside),
        }
    }

    fn add_hands(&mut self, page: usize, first: Hand, places: Range<usize>, step: HandStep) {
        let &FoundPage { code, spread, .. } = &self.found.pages[page];
        let first_edge = self.found.edges.len();
        let step = match step {
            HandStep::Draw => {
                for (kind, _) in first.0.cup.kinds() {
                    let drawn = Lead {
                        page: self.codec.encode(&first.draw(kind).0),
                        more_aside: Some(Counts::NONE),
                    };
                    self.add_edge(page, places.start, Some(drawn), true);
                }
                let rescuers = first.0.cup - first.0.cup.of_kinds(self.plain);
                let skipped = places.start * (self.found.edges.len() - first_edge);
                Step::Draw {
                    first_chance: (self.found.spreads.draw_chances(spread, rescuers) + skipped)
                        as u32,
                }
            }
            HandStep::Throw { repeats } => {
                let throw = self.pattern(first, code);
                for outcome in 0..self.patterns[throw].leads.len() {
                    let change = self.patterns[throw].leads[outcome];
                    let lead = change.map(|change| Lead {
                        page: code.wrapping_add(change.page),
                        ..change
                    });
                    self.add_edge(page, places.start, lead, false);
                }
                let again = self.patterns[throw].unchanged.filter(|_| repeats);
                Step::Throw {
                    throw: throw as u32,
                    again: again.map_or(NOWHERE, |edge| edge as u32),
                }
            }
        };
        self.add_run(page, places, first_edge, step);
    }

    fn add_edge(
        &mut self,
        from: usize,
        first_place: usize,
        lead: Option<Lead<u64>>,
        to_a_hand: bool,
    ) {
        let found = lead
            .map(|lead| (lead, self.page(lead.page, to_a_hand)))
            .filter(|&(_, page)| page != NOWHERE);
        let edge = found.map_or(
            Edge {
                page: NOWHERE,
                map: 0,
            },
            |(lead, page)| {
                let [from, to] = [from, page as usize].map(|page| self.found.pages[page].spread);
                Edge {
                    page,
                    map: (self.found.spreads.map(from, to, lead.more_aside) + first_place) as u32,
                }
            },
        );
        self.found.edges.push(edge);
    }

    fn add_run(&mut self, page: usize, places: Range<usize>, first_edge: usize, step: Step) {
        let nodes = places.start as u32..places.end as u32;
        let edges = first_edge as u32..self.found.edges.len() as u32;
        self.found.runs.push(Run {
            page: page as u32,
            nodes,
            edges,
            step,
        });
    }

    fn pattern(&mut self, hand: Hand, code: u64) -> usize {
        if let Some(&known) = self.pattern_numbers.get(&self.codec.hand_only(code)) {
            return known;
        }
        let mut throw = ThrowOutcomes {
            bust: 0.0,
            outcomes: Vec::new(),
        };
        let mut pattern = Pattern {
            leads: Vec::new(),
            unchanged: None,
        };
        for (landing, chance) in hand.landings(self.rules) {
            let (gain, state) = match landing {
                Landing::Bust => {
                    throw.bust = chance;
                    continue;
                }
                Landing::Halt { gain } => (gain, None),
                Landing::Decide { gain, state } => (gain, Some(state)),
            };
            if (gain, state) == (0, Some(hand.0)) {
                pattern.unchanged = Some(throw.outcomes.len());
            }
            throw.outcomes.push(Outcome { chance, gain });
            pattern.leads.push(state.map(|state| self.lead(state)).map(
                |Lead { page, more_aside }| Lead {
                    page: self.codec.encode(&page).wrapping_sub(code),
                    more_aside,
                },
            ));
        }
        self.found.throws.push(throw);
        self.patterns.push(pattern);
        self.pattern_numbers
            .insert(self.codec.hand_only(code), self.patterns.len() - 1);
        self.patterns.len() - 1
    }
}

/// The most dice that can be aside in the page that starts with this node.
fn most_aside(rules: &Rules, first: &State, is_hand: bool) -> u32 {
    if is_hand && rules.refill() == Refill::EveryRoll {
        return 0;
    }

    let rolls_made = rules.max_rolls().map(|_| first.stage.rolls.into());
    let feet = if is_hand { Counts::NONE } else { first.feet };
    let thrown = first.shotguns(rules) + feet;
    rules
        .most_dice_out(rolls_made)
        .map_or(limits::DICE, |out| out.saturating_sub(thrown.total()))
}

/// One of each kind that is plain.
fn plain_kinds(rules: &Rules) -> Counts {
    let plain = (0..rules.dice().len()).filter(|&kind| rules.dice()[kind].rescuer().is_none());
    plain.fold(Counts::NONE, |kinds, kind| kinds + Counts::one(kind))
}

/// The first node of a node's page, and the plain dice that set it apart from that.
pub(super) fn page_of(rules: &Rules, state: State) -> (State, Counts) {
    without_aside(state, plain_kinds(rules))
}

fn without_aside(state: State, kinds: Counts) -> (State, Counts) {
    let aside = state.aside.of_kinds(kinds);
    (
        State {
            cup: state.cup + aside,
            aside: state.aside - aside,
            ..state
        },
        aside,
    )
}

/// Adds the next places to the last stretch if they are like it, and otherwise starts a new one.
fn extend<T: PartialEq>(stretches: &mut Vec<(Range<usize>, T)>, places: Range<usize>, what: T) {
    match stretches.last_mut() {
        Some((last, same)) if *same == what => last.end = places.end,
        _ => stretches.push((places, what)),
    }
}
