//! Every state of a turn, with every whole outcome of every way to roll.

use std::collections::{BTreeMap, HashMap};

use super::Rules;

const KINDS: usize = 6;
const BUS: [&str; 12] = [
    "b", "b", "bb", "bbb", "x", "xx", "bx", "bbx", "stop", "yield", "dead end", "run over",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State {
    pub brains: i32,
    pub blasts: u8,
    pub rolls: u8,
    pub helmet: bool,
    pub drink: bool,
    /// 0 waiting, 1 aboard, 2 gone.
    pub bus: u8,
    pub cup: [u8; KINDS],
    pub feet: [u8; KINDS],
    pub shot: [u8; KINDS],
    pub out: [u8; KINDS],
    pub eaten: [u8; KINDS],
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Next<T> {
    Bank(i32),
    Decide(T),
}

pub type Outcomes<T> = Vec<(f64, Next<T>)>;

pub struct Turn {
    /// The first is the start.
    pub states: Vec<State>,
    /// For each state: rolling, and the bus. Empty where it is not legal.
    pub ways: Vec<[Outcomes<usize>; 2]>,
    /// The states with the most brains first.
    pub order: Vec<usize>,
}

impl Turn {
    pub fn new(rules: &Rules) -> Self {
        Self::including(rules, [])
    }

    /// With these states too, whether or not play reaches them.
    pub fn including(rules: &Rules, others: impl IntoIterator<Item = State>) -> Self {
        let mut start = State::default();
        rules
            .dice
            .iter()
            .enumerate()
            .for_each(|(kind, die)| start.cup[kind] = die.1);
        let mut states = vec![start];
        let mut numbers = HashMap::from([(start, 0)]);
        for other in others {
            numbers.entry(other).or_insert_with(|| {
                states.push(other);
                states.len() - 1
            });
        }
        let mut ways = Vec::new();
        while let Some(&state) = states.get(ways.len()) {
            let first = ways.is_empty();
            ways.push([false, true].map(|by_bus| {
                let legal = state.brains < rules.cap && (!by_bus || (rules.bus && !first));
                let outcomes = if legal {
                    outcomes(rules, state, by_bus)
                } else {
                    BTreeMap::new()
                };
                let mut number = |state| {
                    *numbers.entry(state).or_insert_with(|| {
                        states.push(state);
                        states.len() - 1
                    })
                };
                let numbered = outcomes.into_iter().map(|(next, chance)| match next {
                    Next::Bank(brains) => (chance, Next::Bank(brains)),
                    Next::Decide(state) => (chance, Next::Decide(number(state))),
                });
                numbered.collect()
            }));
        }
        let mut order: Vec<usize> = (0..states.len()).collect();
        order.sort_by_key(|&state| {
            std::cmp::Reverse((states[state].brains, states[state].blasts, state))
        });
        Self {
            states,
            ways,
            order,
        }
    }
}

fn size(dice: [u8; KINDS]) -> u8 {
    dice.iter().sum()
}

fn outcomes(rules: &Rules, mut state: State, by_bus: bool) -> BTreeMap<Next<State>, f64> {
    let mut found = BTreeMap::new();
    let hand = if by_bus { 2 } else { 3 };
    if Some(state.rolls) == rules.max_rolls || (by_bus && (state.bus == 2 || size(state.feet) > 2))
    {
        return found;
    }
    if rules.refill == "every-roll" {
        for (kind, die) in rules.dice.iter().enumerate() {
            state.cup[kind] = die.1;
        }
        state.feet = [0; KINDS];
        state.shot = [0; KINDS];
        state.out = [0; KINDS];
    }
    if by_bus && state.bus == 1 {
        (0..KINDS).for_each(|kind| state.out[kind] += std::mem::take(&mut state.feet[kind]));
    }
    state.bus = if by_bus {
        1
    } else if state.bus == 1 {
        2
    } else {
        state.bus
    };
    let available = size(state.feet)
        + size(state.cup)
        + if matches!(rules.refill, "never" | "end-turn") {
            0
        } else {
            size(state.out)
        }
        + if rules.refill == "all" {
            size(state.shot)
        } else {
            0
        };
    if available >= if rules.refill == "never" { 1 } else { hand } {
        if (rules.refill == "when-short" && size(state.cup) < hand - size(state.feet))
            || (rules.refill == "below-hand" && size(state.cup) < hand)
        {
            refill(&mut state);
        }
        if rules.refill == "all" && size(state.cup) < hand - size(state.feet) {
            (0..KINDS).for_each(|kind| state.cup[kind] += std::mem::take(&mut state.shot[kind]));
            refill(&mut state);
        }
        draw(rules, state, hand.min(available), 1.0, by_bus, &mut found);
    }
    found
}

fn refill(state: &mut State) {
    (0..KINDS).for_each(|kind| state.cup[kind] += std::mem::take(&mut state.out[kind]));
    state.eaten = [0; KINDS];
}

fn draw(
    rules: &Rules,
    mut state: State,
    hand: u8,
    chance: f64,
    by_bus: bool,
    found: &mut BTreeMap<Next<State>, f64>,
) {
    if size(state.feet) == hand {
        let mut throws: Vec<(f64, Vec<(usize, &str)>)> = vec![(chance, Vec::new())];
        for kind in (0..KINDS).flat_map(|kind| std::iter::repeat_n(kind, state.feet[kind].into())) {
            let faces = &rules.dice[kind].2;
            let mut next = Vec::new();
            for (chance, dice) in &throws {
                for same in faces.chunk_by(|a, b| a == b) {
                    next.push((
                        chance * same.len() as f64 / faces.len() as f64,
                        [&dice[..], &[(kind, same[0])]].concat(),
                    ));
                }
            }
            throws = next;
        }
        let buses = if by_bus { &BUS[..] } else { &[""] };
        for (chance, dice) in &throws {
            for bus in buses {
                *found.entry(resolve(rules, state, dice, bus)).or_default() +=
                    chance / buses.len() as f64;
            }
        }
        return;
    }
    if size(state.cup) == 0 {
        refill(&mut state);
    }
    for kind in (0..KINDS).filter(|&kind| state.cup[kind] > 0) {
        let mut drawn = state;
        drawn.cup[kind] = state.cup[kind] - 1;
        drawn.feet[kind] = state.feet[kind] + 1;
        draw(
            rules,
            drawn,
            hand,
            chance * f64::from(state.cup[kind]) / f64::from(size(state.cup)),
            by_bus,
            found,
        );
    }
}

fn resolve(rules: &Rules, mut state: State, dice: &[(usize, &str)], bus: &str) -> Next<State> {
    let name = |kind: usize| rules.dice[kind].0;
    let rescues = |kind: usize| ["hunk", "hottie", "santa"].contains(&name(kind));
    state.feet = [0; KINDS];
    state.rolls += u8::from(rules.max_rolls.is_some());
    state.helmet |= dice.iter().any(|die| die.1 == "helmet");
    state.drink |= dice.iter().any(|die| die.1 == "drink");
    state.brains += bus.matches('b').count() as i32 - i32::from(bus == "run over");
    state.blasts += bus.matches('x').count() as u8;
    let mut rescuer = false;
    for &(kind, face) in dice {
        let face = if bus == "yield" && face.ends_with("shotgun") {
            "feet"
        } else {
            face
        };
        let face =
            if face == "feet" && (bus == "dead end" || (state.drink && name(kind) == "green")) {
                "brain"
            } else {
                face
            };
        let worth = match face.split('-').next() {
            Some("double") => 2,
            Some("three") => 3,
            _ => 1,
        };
        if face == "feet" {
            state.feet[kind] += 1;
        } else if face.contains("brain") {
            state.out[kind] += 1;
            state.brains += i32::from(worth);
            state.eaten[kind] = if rescues(kind) && (name(kind), worth) != ("santa", 2) {
                worth
            } else {
                0
            };
        } else if face.ends_with("shotgun") {
            state.shot[kind] += 1;
            state.blasts += worth;
            rescuer |= rescues(kind);
        }
    }
    for kind in 0..KINDS {
        if rescuer && state.eaten[kind] > 0 {
            state.brains -= i32::from(std::mem::take(&mut state.eaten[kind]));
            state.out[kind] = 0;
            state.cup[kind] = 1;
        }
    }
    state.brains = state.brains.max(0);
    state.bus += u8::from(bus == "run over");
    match bus {
        _ if state.blasts >= rules.shotguns + u8::from(state.helmet) => Next::Bank(0),
        "stop" => Next::Bank(state.brains),
        _ => Next::Decide(state),
    }
}
