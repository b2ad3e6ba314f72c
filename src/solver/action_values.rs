//! What each action is worth in some positions of one turn.

use std::ops::Range;

use super::sweep::{Backward, Payoffs, Scope, ValuedRows};
use super::{Chances, Effort, Halt, Stakes, Sweeper, Worth, Worths};
use crate::turn::pass::forward::Start;
use crate::turn::pass::policy::Actions;
use crate::turn::{Action, Site, State, TurnModel};

/// How the rivals' chances will be found, where there are two rivals or more.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Rivals {
    /// Nobody will ask.
    Never,
    /// By a forward pass for each question.
    ByPlaying,
    /// By a sweep for each rival under the mover's actions, which then serves every question.
    BySweeping,
}

pub(crate) struct ActionValues {
    pub(crate) stakes: Stakes,
    stops: Vec<Worth>,
    own: ValuedRows,
    /// By group, if the rivals' chances are found by playing.
    actions: Vec<Actions>,
    /// By rival, if they are found by sweeping.
    rivals: Vec<ValuedRows>,
}

impl ActionValues {
    /// For each of these families with its totals.
    pub(crate) fn new(
        sweeper: &Sweeper,
        stakes: Stakes,
        wanted: impl IntoIterator<Item = (usize, Range<usize>)>,
        rivals: Rivals,
        effort: &mut Effort,
    ) -> Result<Self, Halt> {
        let mut scope = Scope::valuing(
            &sweeper.graph,
            wanted,
            stakes.horizon.total,
            stakes.roll_limit,
        );
        scope.records = rivals != Rivals::Never && stakes.players > 2;
        let (own, actions) = sweep(sweeper, &stakes.worths(), &scope, None, effort)?;
        let mut values = Self::of(stakes, own);
        if scope.records && rivals == Rivals::BySweeping {
            scope.records = false;
            for rival in values.stakes.rivals() {
                let stops = values.stakes.worths_of(rival);
                values
                    .rivals
                    .push(sweep(sweeper, &stops, &scope, Some(&actions), effort)?.0);
            }
        } else {
            values.actions = actions;
        }
        Ok(values)
    }

    /// For every family with these totals.
    pub(crate) fn of_every_state(
        sweeper: &Sweeper,
        stakes: Stakes,
        totals: Range<usize>,
        effort: &mut Effort,
    ) -> Result<Self, Halt> {
        let wanted = (0..sweeper.graph.families().len()).map(|family| (family, totals.clone()));
        Self::new(sweeper, stakes, wanted, Rivals::Never, effort)
    }

    /// For these pairs of a total and a state, even if play does not bring that total to those dice.
    pub(crate) fn at(
        sweeper: &Sweeper,
        stakes: Stakes,
        spots: &[(usize, State)],
        effort: &mut Effort,
    ) -> Result<Self, Halt> {
        let graph = &sweeper.graph;
        let wanted = spots
            .iter()
            .filter_map(|(total, state)| Some((graph.site(state)?.family, *total..total + 1)));
        let mut scope = Scope::valuing(graph, wanted, stakes.horizon.total, stakes.roll_limit);
        scope.has_any_total = true;
        let (own, _) = sweep(sweeper, &stakes.worths(), &scope, None, effort)?;
        Ok(Self::of(stakes, own))
    }

    fn of(stakes: Stakes, own: ValuedRows) -> Self {
        Self {
            stops: stakes.worths(),
            stakes,
            own,
            actions: Vec::new(),
            rivals: Vec::new(),
        }
    }

    /// By action. A way of rolling has no worth if it is not legal, or was not asked about.
    #[inline]
    pub(crate) fn worths(&self, graph: &TurnModel, state: &State, total: usize) -> Worths {
        let site = graph.site(state);
        site.map_or([Some(self.stops[total]), None, None], |site| {
            self.worths_at(graph, site, total)
        })
    }

    /// The same for a state by its site.
    #[inline]
    pub(crate) fn worths_at(&self, graph: &TurnModel, site: Site, total: usize) -> Worths {
        let stop = self.stops[total];
        let is_start = site == graph.start();
        let mut worths = [(!is_start).then_some(stop), None, None];
        if let Some(place) = self.own.find(graph, graph.layout(1), site, total) {
            let worth = |action| Some(stop.plus(self.own.advantage(place, action)?));
            worths[Action::Roll as usize] = worth(Action::Roll);
            if graph.rules.has_bus() && !is_start {
                worths[Action::Bus as usize] = worth(Action::Bus);
            }
        }
        worths
    }

    /// Every player's chance after a way of rolling that is worth `own` to the mover, in the order of the stakes.
    pub(crate) fn chances(
        &self,
        sweeper: &Sweeper,
        site: Site,
        total: usize,
        action: Action,
        own: Worth,
    ) -> Chances {
        let graph = &sweeper.graph;
        let stakes = &self.stakes;
        let place = self.own.find(graph, graph.layout(1), site, total);
        let Some(place) = place.filter(|_| !self.rivals.is_empty()) else {
            let banked = sweeper.play_from(
                Start::rolling(site, total, action),
                &self.actions,
                stakes.totals(),
            );
            return stakes.beside(own, stakes.expect(&banked, 0));
        };
        let mut chances = Chances::from(stakes.row(total));
        for (rival, values) in stakes.rivals().zip(&self.rivals) {
            chances[rival] =
                (chances[rival] + values.advantage(place, action).unwrap_or(0.0)).max(0.0);
        }
        stakes.beside(own, chances)
    }

    pub(crate) fn bytes(&self) -> usize {
        let values: usize = self
            .rivals
            .iter()
            .chain([&self.own])
            .map(ValuedRows::bytes)
            .sum();
        let actions: usize = self.actions.iter().map(Actions::bytes).sum();
        size_of::<Self>() + values + actions + self.stakes.bytes() + size_of_val(&self.stops[..])
    }
}

/// The values of one turn, and its best actions if the scope records them.
fn sweep(
    sweeper: &Sweeper,
    stops: &[Worth],
    scope: &Scope,
    followed: Option<&[Actions]>,
    effort: &mut Effort,
) -> Result<(ValuedRows, Vec<Actions>), Halt> {
    let graph = &sweeper.graph;
    let payoffs = Payoffs::of_one(stops);
    sweeper.with_space(|space| {
        let mut pass = Backward::new(graph, graph.layout(1), &mut space.memory, &payoffs, scope)
            .on_all_threads();
        if let Some(actions) = followed {
            pass = pass.following(actions);
        }
        pass.sweep_all(&mut effort.checker())?;
        let actions = if scope.records {
            std::mem::take(pass.actions())
        } else {
            Vec::new()
        };
        Ok((ValuedRows::new(scope, pass.take_values()), actions))
    })
}
