//! A *group* is the families that differ only in the colours of their shotgun dice. Those colours matter only to a
//! refill, so the families of a group share the chances of their throws.

use std::ops::Range;

use super::explore::index_or_push;
use super::families::FamilyKey;
use super::pages::Section;
use crate::rules::Rules;
use crate::turn::Stage;

/// The chances of one group's throws, and the group's place in the order of a pass.
pub(crate) struct Group {
    pub(crate) section: usize,
    pub(crate) stage: Stage,
    pub(crate) families: Range<usize>,
    /// The most brains that can be lost on the way to the group. A pass takes the group at the *level* that is its
    /// total plus this lag, so that no edge leads to a lower level.
    pub(crate) lag: usize,
    /// How many totals of each family a pass has to hold at once: of its decisions, and of its hands.
    pub(crate) totals_held: [usize; 2],
    /// Each group that a throw leads to, with the gain.
    pub(super) successors: Vec<(usize, i32)>,
    /// Each other group that a decision leads to.
    pub(crate) neighbours: Vec<usize>,
    /// For each throw: how many of its edges do not bust, and the index of its entry in `gains`.
    pub(crate) throws: Vec<(usize, usize)>,
    pub(crate) gains: Vec<Gains>,
}

/// The chances of what a throw does to the total.
#[derive(Clone, PartialEq)]
pub(crate) struct Gains {
    pub(crate) bust: f64,
    pub(crate) by_gain: Vec<(i32, f64)>,
}

impl Group {
    /// Works out which outcomes of each throw the group's lives survive. The new group has no families yet, and leads
    /// nowhere.
    pub(super) fn new(
        rules: &Rules,
        sections: &[Section],
        (section, blasts, _): FamilyKey,
        first_family: usize,
    ) -> Self {
        let pages = &sections[section as usize];
        let stage = Stage {
            blasts,
            ..pages.stage
        };
        let lives = stage.lives(rules) as i32;
        let mut throws = Vec::new();
        let mut all_gains = Vec::new();
        for throw in &pages.throws {
            let effect_of = |exit: u32| pages.exits[exit as usize].effect;
            let survived = throw
                .edges
                .partition_point(|edge| effect_of(edge.exit).lives_lost < lives);
            let edges = throw.edges[..survived].iter();
            let halts = throw.halts.iter().copied();
            let outcomes = edges.map(|edge| (effect_of(edge.exit), edge.chance));
            let outcomes = outcomes.chain(halts.filter(|(effect, _)| effect.lives_lost < lives));
            let outcomes = outcomes.map(|(effect, chance)| (effect.gain, chance));
            let gains = Gains::new(
                outcomes.chain(throw.idle.map(|idle| (0, idle.chance))),
                throw.combinations,
            );
            throws.push((survived, index_or_push(&mut all_gains, gains)));
        }
        Self {
            section: section as usize,
            stage,
            families: first_family..first_family,
            lag: 0,
            totals_held: [1; 2],
            successors: Vec::new(),
            neighbours: Vec::new(),
            throws,
            gains: all_gains,
        }
    }
}

impl Gains {
    /// Gathers the gain and the chance of each outcome that does not bust. Whole numbers of combinations are added up,
    /// and not the chances, so that each sum is rounded only once and a throw that cannot bust has no such chance at
    /// all.
    fn new(outcomes: impl Iterator<Item = (i32, f64)>, all_combinations: f64) -> Self {
        let mut busts = all_combinations;
        let mut by_gain: Vec<(i32, f64)> = Vec::new();
        for (gain, chance) in outcomes {
            let combinations = f64::from((chance * all_combinations + 0.5) as u32);
            busts -= combinations;
            match by_gain.binary_search_by_key(&gain, |&(known, _)| known) {
                Ok(index) => by_gain[index].1 += combinations,
                Err(index) => by_gain.insert(index, (gain, combinations)),
            }
        }
        by_gain
            .iter_mut()
            .for_each(|(_, combinations)| *combinations /= all_combinations);
        Self {
            bust: busts / all_combinations,
            by_gain,
        }
    }
}
