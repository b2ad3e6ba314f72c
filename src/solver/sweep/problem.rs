//! What a sweep is asked, and what it answers.

use std::hash::{Hash, Hasher};

use super::{Cover, Decisions};
use crate::rules::RollLimit;
use crate::solver::control::resuming::{Bits, Footprint};
use crate::turn::pass::vector::WIDTH;

/// One turn to optimise.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    /// What each banked total is worth, up to one roll past the horizon. Total 0 also stands for a bust.
    pub(crate) payoffs: Vec<f64>,
    pub(crate) horizon: usize,
    pub(crate) play_forward: PlayForward,
    /// The totals whose decisions are wanted, if any. A turn that is played forward gets none.
    pub(crate) decide: Option<Cover>,
    pub(crate) roll_limit: RollLimit,
    /// Rolling is known to be best below this level. Unless it is zero, the turn is played forward and gets no value.
    pub(crate) rolls_on_below: usize,
    /// The most turns that may share a sweep with this one, itself included. Fewer take less memory.
    pub(crate) most_lanes: usize,
}

/// Whether a turn is played forward after its sweep, to learn what it banks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PlayForward {
    Never,
    Always,
    IfWorthMoreThan(f64),
}

impl Problem {
    pub(crate) fn new(payoffs: Vec<f64>, horizon: usize, play_forward: PlayForward) -> Self {
        Self {
            payoffs,
            horizon,
            play_forward,
            decide: None,
            roll_limit: RollLimit::NONE,
            rolls_on_below: 0,
            most_lanes: WIDTH,
        }
    }

    pub(crate) fn played(payoffs: Vec<f64>, horizon: usize) -> Self {
        Self::new(payoffs, horizon, PlayForward::Always)
    }

    pub(crate) fn decided(payoffs: Vec<f64>, horizon: usize, cover: Cover) -> Self {
        Self {
            decide: Some(cover),
            ..Self::new(payoffs, horizon, PlayForward::Never)
        }
    }

    pub(crate) fn within(self, roll_limit: RollLimit) -> Self {
        Self { roll_limit, ..self }
    }

    /// What the problems of one batch must have in common.
    pub(crate) fn batch_key(&self) -> (RollLimit, usize) {
        (self.roll_limit, self.most_lanes)
    }

    pub(super) fn needs_its_actions(&self) -> bool {
        self.play_forward != PlayForward::Never || self.decide.is_some()
    }

    pub(super) fn is_played_if_worth(&self, value: f64) -> bool {
        match self.play_forward {
            PlayForward::Never => false,
            PlayForward::Always => true,
            PlayForward::IfWorthMoreThan(least) => value > least,
        }
    }
}

impl Hash for Problem {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let least_worth_played = match self.play_forward {
            PlayForward::Never => f64::INFINITY,
            PlayForward::Always => f64::NEG_INFINITY,
            PlayForward::IfWorthMoreThan(least) => least,
        };
        Bits(&self.payoffs).hash(hasher);
        least_worth_played.to_bits().hash(hasher);
        (
            self.horizon,
            self.decide,
            self.roll_limit,
            self.rolls_on_below,
        )
            .hash(hasher);
    }
}

/// What the sweep of one problem found.
#[derive(Clone, Debug, Default)]
pub(crate) struct Swept {
    /// What the turn is worth before its first roll.
    pub(crate) value: f64,
    /// The outcome distribution of the best policy. It is empty if the turn was not played forward.
    pub(crate) banked: Vec<f64>,
    pub(crate) decisions: Option<Decisions>,
    /// The least by which any action beats another. The policy stays best while the payoffs shift by less.
    pub(crate) margin: f64,
}

impl Footprint for Vec<Swept> {
    fn bytes(&self) -> usize {
        let own = |swept: &Swept| {
            let decisions = swept.decisions.as_ref().map_or(0, Decisions::bytes);
            size_of_val(swept) + size_of_val(&swept.banked[..]) + decisions
        };
        self.iter().map(own).sum()
    }
}
