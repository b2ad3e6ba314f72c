//! What a question needs of a large turn, found without building its whole graph.

use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;

use super::code::Codec;
use super::explore::Explored;
use super::part::may_follow;
use super::totals::levels_in_summary;
use super::{Counts, Hand, Landing, Layout, Part, State, Unplayable};
use crate::parallel::lock;
use crate::rules::Rules;

#[derive(Default)]
pub(super) struct OnDemand {
    /// That of the first question, which holds the rest of its turn too.
    first_part: OnceLock<Arc<Part>>,
    every_page: OnceLock<Arc<Part>>,
    /// By stage and shotgun dice.
    reached: Mutex<FxHashMap<(u32, Counts), Reached>>,
    /// By the code of a full hand, without its cup.
    busts: Mutex<FxHashMap<u64, f64>>,
}

/// The code of each state that play reaches, in order, with a bit for each of its totals.
type Reached = Vec<(u64, u64)>;

impl OnDemand {
    /// A part that holds a state which play reaches.
    pub(super) fn part_with(
        &self,
        rules: &Rules,
        codec: &Codec,
        state: State,
    ) -> Result<&Arc<Part>, Unplayable> {
        let first = kept(&self.first_part, || Part::ahead_of(rules, codec, state))?;
        if first.find(rules, codec, state).is_some() {
            return Ok(first);
        }
        kept(&self.every_page, || {
            Part::ahead_of(rules, codec, State::start(rules))
        })
    }

    /// A bit for each low total with which play reaches a state. Only what can come before it is explored.
    pub(super) fn totals_of(
        &self,
        rules: &Rules,
        codec: &Codec,
        state: &State,
    ) -> Result<u64, Unplayable> {
        let code = codec.encode(state);
        let shotguns = state.shotguns(rules);
        let key = (codec.stage(code), shotguns);
        if !lock(&self.reached).contains_key(&key) {
            let is_behind = |other: &State| {
                may_follow(
                    (other.stage, other.shotguns(rules)),
                    (state.stage, shotguns),
                )
            };
            let found = reached_among(rules, codec, &is_behind)?;
            let mut known = lock(&self.reached);
            known.extend(found);
            known.entry(key).or_default();
        }
        let states = &lock(&self.reached)[&key];
        Ok(states
            .binary_search_by_key(&code, |&(code, _)| code)
            .map_or(0, |place| states[place].1))
    }

    /// The same number, to the last bit, as a whole graph has.
    pub(super) fn bust_chance(&self, rules: &Rules, codec: &Codec, hand: Hand) -> f64 {
        if hand.missing() > 0 {
            return hand
                .draws()
                .map(|(fuller, chance)| chance * self.bust_chance(rules, codec, fuller))
                .sum();
        }
        let key = codec.hand_only(codec.encode(&hand.0));
        *lock(&self.busts).entry(key).or_insert_with(|| {
            let bust = hand
                .landings(rules)
                .into_iter()
                .find(|(landing, _)| *landing == Landing::Bust);
            bust.map_or(0.0, |(_, chance)| chance)
        })
    }
}

fn kept(
    slot: &OnceLock<Arc<Part>>,
    make: impl FnOnce() -> Result<Part, Unplayable>,
) -> Result<&Arc<Part>, Unplayable> {
    if let Some(part) = slot.get() {
        return Ok(part);
    }
    let part = make()?;
    Ok(slot.get_or_init(|| Arc::new(part)))
}

/// What play reaches of the wanted families. All that can come before one of them must be wanted too.
fn reached_among(
    rules: &Rules,
    codec: &Codec,
    is_wanted: &dyn Fn(&State) -> bool,
) -> Result<FxHashMap<(u32, Counts), Reached>, Unplayable> {
    let found = Explored::from(rules, codec, State::start(rules), is_wanted)?;
    let (layout, contents) = Layout::new(rules, codec, found);
    let levels = levels_in_summary(&layout, &contents);

    let mut by_family: FxHashMap<_, Reached> = FxHashMap::default();
    let pages_of_states = (0..)
        .zip(&layout.pages)
        .filter(|(_, page)| page.nodes().start < layout.hands.start);
    for (number, page) in pages_of_states {
        let first = contents.pages[number as usize].code;
        let states = by_family
            .entry((codec.stage(first), codec.decode(first).shotguns(rules)))
            .or_default();
        for (&aside, &levels) in contents
            .spread(number)
            .asides
            .iter()
            .zip(&levels[page.nodes()])
        {
            if levels != 0 {
                states.push((
                    first.wrapping_add(codec.setting_aside(aside)),
                    levels >> page.lift,
                ));
            }
        }
    }
    by_family
        .values_mut()
        .for_each(|states| states.sort_unstable_by_key(|&(code, _)| code));
    Ok(by_family)
}
