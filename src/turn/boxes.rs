//! The *large boxes*: the published games whose whole graph takes too long to build for one question.

use std::ops::RangeInclusive;

use crate::rules::Expansion::{self, DoubleFeature, Heroes, Horde, Santa, SchoolBus};
use crate::rules::Rules;

/// The page's first download is built with `--cfg base_box_only`. It then treats every box as it would a house rule,
/// and so lacks the code and the data that make the published ones quick.
pub(crate) const KNOWS_THE_BOXES: bool = !cfg!(base_box_only);

/// What is known of a turn as a whole, and needed for any question about it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Extremes {
    pub(super) most_gain: usize,
    pub(super) least_risk: f64,
    pub(super) last_horizon: Option<usize>,
    pub(super) lifts: RangeInclusive<usize>,
}

/// Each with its most gain, its least risk and its lowest lift. A test holds them to the whole graphs.
pub(super) const LARGE_BOXES: [(&[Expansion], usize, f64, usize); 4] = [
    (&[DoubleFeature], 5, 0.0, 2),
    (&[Heroes, SchoolBus], 6, 1.0 / 216.0, 2),
    (&[Santa, SchoolBus], 6, 0.0, 4),
    (&[Horde], 7, 0.0, 1),
];

/// Those of these rules, if their turn is a large box's. The target and the ending do not matter.
pub(super) fn extremes_of(rules: &Rules) -> Option<Extremes> {
    let &(_, most_gain, least_risk, lowest_lift) = LARGE_BOXES
        .iter()
        .find(|(expansions, ..)| KNOWS_THE_BOXES && rules.has_the_turn_of(expansions))?;
    Some(Extremes {
        most_gain,
        least_risk,
        last_horizon: None,
        lifts: lowest_lift..=super::MOST_LIFT,
    })
}

#[cfg(feature = "frontend")]
pub(crate) fn is_a_large_box(rules: &Rules) -> bool {
    extremes_of(rules).is_some()
}
