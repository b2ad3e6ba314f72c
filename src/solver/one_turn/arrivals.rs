//! How likely the dice are to lie in each of some ways, for a player who never stops.

use rustc_hash::FxHashMap;

use crate::rules::RollLimit;
use crate::solver::chances::mix::evenly;
use crate::solver::control::effort::Effort;
use crate::solver::control::halt::Halt;
use crate::solver::control::resuming::{Footprint, resume};
use crate::turn::pass::forward::{Forward, ForwardScratch, Inflow, Paused};
use crate::turn::pass::policy::{Arrival, Policy};
use crate::turn::pass::rows::Rows;
use crate::turn::{Action, Site, TurnModel};

/// Some states of one turn with one total. None has more blasts than the first, or a later state of the bus.
#[derive(Hash)]
pub(crate) struct Destinations {
    pub(crate) sites: Vec<Site>,
    pub(crate) total: usize,
    pub(crate) roll_limit: RollLimit,
}

/// The forward pass as far as it has got.
#[derive(Default)]
struct PartialPass {
    rows: Rows,
    scratch: ForwardScratch,
    paused: Option<Paused>,
    arrived: FxHashMap<Site, f64>,
}

impl Footprint for PartialPass {
    fn bytes(&self) -> usize {
        self.rows.bytes()
            + self.scratch.bytes()
            + self.arrived.capacity() * size_of::<(Site, f64)>()
    }
}

impl Destinations {
    /// Each state's share of the chance of coming to any of the states, if every way of rolling is taken equally often.
    pub(crate) fn weights(&self, graph: &TurnModel, effort: &mut Effort) -> Result<Vec<f64>, Halt> {
        let first = || PartialPass {
            arrived: self.sites.iter().map(|&site| (site, 0.0)).collect(),
            ..PartialPass::default()
        };
        let arrived = resume(effort.timer(), self, first, |state| {
            self.play(graph, state, effort)?;
            Ok(std::mem::take(&mut state.arrived))
        })?;

        // A turn so long that its chance is too small for a float leaves them all equally likely.
        let chances = self.sites.iter().map(|site| arrived[site].max(1e-200));
        let all: f64 = chances.clone().sum();
        Ok(chances.map(|chance| chance / all).collect())
    }

    /// Plays the turn forward, never stopping while a destination lies ahead, and adds up the chance that arrives at
    /// each.
    fn play(
        &self,
        graph: &TurnModel,
        state: &mut PartialPass,
        effort: &mut Effort,
    ) -> Result<(), Halt> {
        let Some(last_stage) = self
            .sites
            .first()
            .map(|site| graph.group_of(site.family).stage)
        else {
            return Ok(());
        };
        let mut go_on = |Arrival {
                             moment,
                             chance,
                             returns,
                         }| {
            let Site {
                family,
                decision,
                cell,
            } = moment.site;
            let stage = graph.group_of(family).stage;
            let goes_on =
                !stage.has_passed(last_stage) && self.roll_limit.allows_more_than(|| stage.rolls);
            let is_taken = |way| {
                goes_on
                    && graph.families()[family]
                        .next_hand(decision, way, cell)
                        .is_some()
            };
            let [roll, bus] = [0, 1].map(|way| usize::from(is_taken(way)));
            // The set of actions has a bit for each. Stopping is the lowest bit, and is taken only where nothing else
            // is legal.
            let mix = evenly((roll << 1 | bus << 2).max(1));

            let chance = chance / (1.0 - returns * mix[Action::Roll as usize]);
            if moment.total == self.total
                && let Some(arrived) = state.arrived.get_mut(&moment.site)
            {
                *arrived += chance;
            }
            mix.map(|share| share * chance)
        };

        let first_roll = [Inflow::first_roll(graph)];
        let memory = (&mut state.rows, &mut state.scratch);
        let mut pass = match state.paused.take() {
            Some(paused) => Forward::resumed(graph, graph.layout(1), memory, paused),
            None => Forward::new(graph, graph.layout(1), memory, &first_roll),
        };
        let lags = self
            .sites
            .iter()
            .map(|site| graph.group_of(site.family).lag);
        let last_level = self.total + lags.max().unwrap_or(0);
        while !pass.is_finished() && pass.level <= last_level {
            pass.play_level(&mut Policy::Asked(&mut go_on));
            if let Err(halt) = effort.check_in(pass.level, last_level + 1) {
                state.paused = Some(pass.pause());
                return Err(halt);
            }
        }
        Ok(())
    }
}
