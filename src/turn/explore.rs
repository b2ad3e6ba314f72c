//! Finding every state of a turn by playing out the rules of a roll.
//!
//! Dice are drawn one at a time and then a full hand is thrown, which takes far fewer edges than
//! listing whole outcomes. States that lead to the same hand cannot be told apart, and share its node.

use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::code::Codec;
use super::{Action, Hand, Landing, NOWHERE, State, Unplayable};
use crate::limits;
use crate::rules::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NodeKind {
    Draw,
    /// A full hand, which lands in this pattern.
    Throw(u32),
    /// The choice between two ways of rolling.
    Fork,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// The hand's code, or a fork's two nodes.
    pub(super) code: u64,
    pub(super) kind: NodeKind,
    pub(super) stage: u32,
    pub(super) lift: u8,
    aside: u8,
    held: u8,
}

impl Node {
    /// Rises as a turn goes on, except at a refill.
    pub(super) fn moment(&self) -> u64 {
        let held = if self.kind == NodeKind::Fork { 0 } else { self.held + 1 };
        u64::from(self.stage) << 16 | u64::from(self.aside) << 8 | u64::from(held)
    }
}

/// A state's nodes, each [`NOWHERE`] if there is none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ways {
    pub(crate) roll: u32,
    pub(crate) bus: u32,
    /// Where not stopping leads: the fork between the two, or the only one.
    pub(crate) onward: u32,
}

/// How a hand lands, whatever is in the cup.
pub(super) struct Pattern {
    pub(super) bust: f64,
    pub(super) landings: Vec<Change>,
}

#[derive(Clone, Copy)]
pub(super) struct Change {
    pub(super) chance: f64,
    pub(super) gain: i32,
    /// What to add to the hand's code, unless the turn halts.
    code: Option<u64>,
}

/// A state mostly has the same code as the hand that it takes up, so one look-up serves both.
#[derive(Clone, Copy, Debug)]
pub(super) struct Numbers {
    pub(super) state: u32,
    hand: u32,
}

const UNSEEN: Numbers = Numbers { state: NOWHERE, hand: NOWHERE };

pub(super) struct Explored {
    /// By code. The start of the turn is state 0, and its first draw node 0.
    pub(super) numbers: FxHashMap<u64, Numbers>,
    pub(super) ways: Vec<Ways>,
    pub(super) lifts: Vec<u8>,
    pub(super) nodes: Vec<Node>,
    pub(super) patterns: Vec<Pattern>,
    /// The node at the end of each edge, or [`NOWHERE`] if the turn ends there.
    pub(super) targets: Vec<u32>,
    /// For each edge of a throw, the state landed in; of a draw, how many such dice the cup holds.
    pub(super) labels: Vec<u32>,
    first_edge: Vec<u32>,
}

struct Explorer<'a> {
    rules: &'a Rules,
    codec: &'a Codec,
    found: Explored,
    /// What drawing a die of each kind adds to a code.
    draws: Vec<u64>,
    forks: FxHashMap<(u64, u32, u8), u32>,
    patterns: FxHashMap<u64, u32>,
}

impl Explored {
    /// `report` is told now and then what share of the expected states is found.
    pub(super) fn new<E: From<Unplayable>>(
        rules: &Rules,
        codec: &Codec,
        expected_states: usize,
        report: &mut dyn FnMut(f64) -> Result<(), E>,
    ) -> Result<Self, E> {
        let found = Self {
            numbers: FxHashMap::with_capacity_and_hasher(expected_states, FxBuildHasher),
            ways: Vec::with_capacity(expected_states),
            lifts: Vec::with_capacity(expected_states),
            nodes: Vec::with_capacity(expected_states),
            patterns: Vec::new(),
            targets: Vec::with_capacity(6 * expected_states),
            labels: Vec::with_capacity(6 * expected_states),
            first_edge: vec![0],
        };
        let start = State::start(rules);
        let draw = |kind| codec.encode(&Hand(start).draw(kind).0).wrapping_sub(codec.encode(&start));
        let draws = (0..rules.dice().len()).map(draw).collect();
        let (forks, patterns) = Default::default();
        let mut explorer = Explorer { rules, codec, found, draws, forks, patterns };
        explorer.state(codec.encode(&start));
        while let Some(&node) = explorer.found.nodes.get(explorer.found.first_edge.len() - 1) {
            explorer.expand(node);
            if explorer.found.ways.len() as u64 > limits::DICE_STATES {
                return Err(Unplayable::TooLarge { states: explorer.found.ways.len() as f64 }.into());
            }
            if explorer.found.first_edge.len().is_multiple_of(16_384) {
                report((explorer.found.ways.len() as f64 / expected_states as f64).min(1.0))?;
            }
        }
        Ok(explorer.found)
    }

    pub(super) fn edges(&self, node: usize) -> Range<usize> {
        self.first_edge[node] as usize..self.first_edge[node + 1] as usize
    }

    pub(super) fn gain(&self, node: usize, edge: usize) -> i32 {
        match self.nodes[node].kind {
            NodeKind::Throw(pattern) => self.patterns[pattern as usize].landings[edge].gain,
            _ => 0,
        }
    }
}

impl Explorer<'_> {
    fn expand(&mut self, node: Node) {
        match node.kind {
            NodeKind::Fork => {
                [node.code as u32, (node.code >> 32) as u32].into_iter().for_each(|way| self.edge(way, 0))
            }
            NodeKind::Draw => {
                let hand = Hand(self.codec.decode(node.code));
                for (kind, count) in hand.0.cup.kinds() {
                    let drawn = self.hand(node.code.wrapping_add(self.draws[kind]), || hand.draw(kind));
                    self.edge(drawn, count);
                }
            }
            NodeKind::Throw(pattern) => {
                for landing in 0..self.found.patterns[pattern as usize].landings.len() {
                    let change = self.found.patterns[pattern as usize].landings[landing].code;
                    let state = change.map_or(NOWHERE, |change| self.state(node.code.wrapping_add(change)));
                    self.edge(self.found.ways.get(state as usize).map_or(NOWHERE, |ways| ways.onward), state);
                }
            }
        }
        self.found.first_edge.push(self.found.targets.len() as u32);
    }

    fn edge(&mut self, target: u32, label: u32) {
        self.found.targets.push(target);
        self.found.labels.push(label);
    }

    #[inline]
    fn state(&mut self, code: u64) -> u32 {
        let numbers = self.found.numbers.entry(code).or_insert(UNSEEN);
        if numbers.state != NOWHERE {
            return numbers.state;
        }
        numbers.state = self.found.ways.len() as u32;
        let (number, state) = (numbers.state, self.codec.decode(code));
        let [roll, bus] = [Action::Roll, Action::Bus].map(|action| match state.take_up(self.rules, action) {
            Some(hand) => self.hand(if hand.0 == state { code } else { self.codec.encode(&hand.0) }, || hand),
            None => NOWHERE,
        });
        let onward = match (roll, bus) {
            (only, NOWHERE) | (NOWHERE, only) => only,
            _ => self.fork(Node {
                code: u64::from(bus) << 32 | u64::from(roll),
                ..self.node(&state, code, NodeKind::Fork)
            }),
        };
        self.found.ways.push(Ways { roll, bus, onward });
        self.found.lifts.push(state.lift() as u8);
        number
    }

    fn fork(&mut self, node: Node) -> u32 {
        *self.forks.entry((node.code, node.stage, node.lift)).or_insert_with(|| {
            self.found.nodes.push(node);
            self.found.nodes.len() as u32 - 1
        })
    }

    #[inline]
    fn hand(&mut self, code: u64, hand: impl FnOnce() -> Hand) -> u32 {
        let numbers = self.found.numbers.entry(code).or_insert(UNSEEN);
        if numbers.hand != NOWHERE {
            return numbers.hand;
        }
        numbers.hand = self.found.nodes.len() as u32;
        let (number, hand) = (numbers.hand, hand());
        let kind =
            if hand.missing() > 0 { NodeKind::Draw } else { NodeKind::Throw(self.pattern(hand, code)) };
        self.found.nodes.push(self.node(&hand.0, code, kind));
        number
    }

    fn node(&self, state: &State, code: u64, kind: NodeKind) -> Node {
        let (aside, held) = (state.aside.total() as u8, state.feet.total() as u8);
        Node { code, kind, stage: self.codec.stage(code), lift: state.lift() as u8, aside, held }
    }

    fn pattern(&mut self, hand: Hand, code: u64) -> u32 {
        *self.patterns.entry(self.codec.hand_only(code)).or_insert_with(|| {
            let mut pattern = Pattern { bust: 0.0, landings: Vec::new() };
            for (landing, chance) in hand.landings(self.rules) {
                match landing {
                    Landing::Bust => pattern.bust = chance,
                    Landing::Halt { gain } => pattern.landings.push(Change { chance, gain, code: None }),
                    Landing::Decide { gain, state } => {
                        let code = Some(self.codec.encode(&state).wrapping_sub(code));
                        pattern.landings.push(Change { chance, gain, code });
                    }
                }
            }
            self.found.patterns.push(pattern);
            self.found.patterns.len() as u32 - 1
        })
    }
}
