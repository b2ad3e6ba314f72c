//! Building the whole graph of a turn.

use super::arrange::Contents;
use super::boxes::Extremes;
use super::code::Codec;
use super::explore::Explored;
use super::numbering::Numbering;
use super::schedule::MOST_PASSES;
use super::totals::levels_in_summary;
use super::{Layers, Layout, SLOTTED_TOTALS, Unplayable, census, endless};
use crate::limits;
use crate::rules::Rules;

pub(super) struct Nodes {
    pub(super) layout: Layout,
    pub(super) contents: Contents,
    pub(super) numbering: Numbering,
    /// The state before the first roll.
    pub(super) start: usize,
    pub(super) live: Layers,
}

impl Nodes {
    /// `report` is told the share that is built. An error of its own stops the work.
    pub(super) fn new<E: From<Unplayable>>(
        rules: &Rules,
        codec: &Codec,
        report: &mut dyn FnMut(f64) -> Result<(), E>,
    ) -> Result<(Self, Extremes), E> {
        let estimate = census::count_states(rules)?;
        let found = Explored::new(rules, codec, estimate, &mut |explored| {
            report(0.3 * explored)
        })?;
        let (mut layout, contents) = Layout::new(rules, codec, found);
        report(0.35)?;
        let mut totals = levels_in_summary(&layout, &contents);
        for page in &layout.pages {
            totals[page.nodes()]
                .iter_mut()
                .for_each(|levels| *levels >>= page.lift);
        }
        report(0.65)?;
        layout.schedule(&contents, &totals, rules.has_bus());
        endless::check(rules, &layout, &totals)?;
        layout.count_passes(&totals, MOST_PASSES);
        report(0.8)?;
        let numbering = Numbering::new(codec, &layout, &contents, &totals);
        if numbering.codes.len() as u64 > limits::DICE_STATES {
            return Err(Unplayable::TooLarge {
                states: numbering.codes.len() as f64,
            }
            .into());
        }
        report(0.9)?;

        let mut most_gain = 0;
        let mut least_risk = 1.0_f64;
        for (_, throw) in layout.throws_in_play() {
            most_gain = throw
                .outcomes
                .iter()
                .fold(most_gain, |most, outcome| most.max(outcome.gain));
            least_risk = least_risk.min(throw.bust);
        }
        let rolled_totals = totals[layout.hands.clone()]
            .iter()
            .fold(0, |all, totals| all | totals);
        let lifts = layout
            .groups
            .iter()
            .filter(|group| !group.pieces.is_empty())
            .map(|group| group.lift);
        let extremes = Extremes {
            most_gain: most_gain as usize,
            least_risk,
            last_horizon: Some(rolled_totals.ilog2() as usize + 1)
                .filter(|&last| last <= SLOTTED_TOTALS),
            lifts: lifts.clone().min().unwrap_or(0)..=lifts.max().unwrap_or(0),
        };
        let start = numbering.states[contents.start] as usize;
        Ok((
            Self {
                layout,
                contents,
                numbering,
                start,
                live: Layers::new(&totals),
            },
            extremes,
        ))
    }

    pub(super) fn none() -> Self {
        let (layout, contents, numbering) = Default::default();
        Self {
            layout,
            contents,
            numbering,
            start: 0,
            live: Layers::new(&[]),
        }
    }
}
