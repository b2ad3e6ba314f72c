//! What each action is worth in some positions of one turn.

use std::ops::Range;

use super::continuation::Continuation;
use super::rough::{RoughTurn, Survivals};
use crate::solver::chances::worth::{Chances, Worth, Worths};
use crate::solver::control::effort::Effort;
use crate::solver::control::halt::Halt;
use crate::solver::control::resuming::{Footprint, resume};
use crate::solver::sweep::{AdvantageRows, Backward, PageAdvantages, Payoffs, Scope, Sweeper};
use crate::turn::pass::forward::Inflow;
use crate::turn::pass::policy::{Actions, Moment};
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

/// What each action is worth in some states of one turn, with all that is needed to find the rivals' chances too.
pub(crate) struct ActionValues {
    pub(crate) continuation: Continuation,
    stops: Vec<Worth>,
    own: Rolling,
    /// The mover's best actions by family, if the rivals' chances are found by playing.
    actions: Vec<Actions>,
    /// Each rival's advantages under the mover's actions, if their chances are found by sweeping.
    rivals: Vec<AdvantageRows>,
}

/// What the ways of rolling are worth to the mover.
enum Rolling {
    Swept(AdvantageRows),
    /// From a rough turn, with no sweep. Only the chance that the next roll busts is exact.
    Glanced(Survivals),
}

/// What the actions are worth in one page with one total.
#[derive(Clone, Copy)]
pub(crate) struct PageWorths<'a> {
    stop: Worth,
    advantages: Option<PageAdvantages<'a>>,
}

impl PageWorths<'_> {
    #[inline(always)]
    pub(crate) fn at(self, cell: usize) -> Worths {
        let advantages = self.advantages.map_or([None; 2], |page| page.at(cell));
        let [roll, bus] = advantages.map(|advantage| Some(self.stop.plus(advantage?)));
        [Some(self.stop), roll, bus]
    }
}

impl Footprint for ActionValues {
    fn bytes(&self) -> usize {
        let own = match &self.own {
            Rolling::Swept(rows) => rows.bytes(),
            Rolling::Glanced(survivals) => survivals.bytes(),
        };
        let rivals: usize = self.rivals.iter().map(AdvantageRows::bytes).sum();
        let actions: usize = self.actions.iter().map(Actions::bytes).sum();
        size_of::<Self>()
            + own
            + rivals
            + actions
            + self.continuation.bytes()
            + size_of_val(&self.stops[..])
    }
}

impl ActionValues {
    /// Values the actions in each `wanted` family with its totals. One sweep finds the mover's values, and another
    /// follows for each rival if `rivals` says so. A deadline between those sweeps loses none of them.
    pub(crate) fn new(
        sweeper: &Sweeper,
        continuation: Continuation,
        wanted: impl IntoIterator<Item = (usize, Range<usize>)>,
        rivals: Rivals,
        effort: &mut Effort,
    ) -> Result<Self, Halt> {
        let mut scope = Scope::valuing(
            &sweeper.graph,
            wanted,
            continuation.horizon.total,
            continuation.roll_limit,
        );
        scope.records = rivals != Rivals::Never && continuation.players > 2;
        if !scope.records || rivals == Rivals::ByPlaying || continuation.is_glanced_at {
            return Self::of_the_mover(sweeper, continuation, &scope, effort);
        }

        let timer = effort.timer();
        let with_rivals = |unfinished: &mut Option<Self>| {
            let mut values = match unfinished.take() {
                Some(values) => values,
                None => Self::of_the_mover(sweeper, continuation.clone(), &scope, effort)?,
            };
            if let Err(halt) = values.sweep_rivals(sweeper, &scope, effort) {
                *unfinished = Some(values);
                return Err(halt);
            }
            Ok(values)
        };
        resume(timer, (&continuation, &scope), || None, with_rivals)
    }

    /// Sweeps for each rival who has no values yet, under the mover's actions.
    fn sweep_rivals(
        &mut self,
        sweeper: &Sweeper,
        scope: &Scope,
        effort: &mut Effort,
    ) -> Result<(), Halt> {
        let mut scope = scope.clone();
        scope.records = false;
        for rival in self.continuation.rivals().skip(self.rivals.len()) {
            let followed = Some((rival, &self.actions[..]));
            self.rivals
                .push(sweep(sweeper, &self.continuation, &scope, followed, effort)?.0);
        }
        self.actions = Vec::new();
        Ok(())
    }

    /// Values the actions in every family with these totals.
    pub(crate) fn of_every_state(
        sweeper: &Sweeper,
        continuation: Continuation,
        totals: Range<usize>,
        effort: &mut Effort,
    ) -> Result<Self, Halt> {
        let wanted = (0..sweeper.graph.families().len()).map(|family| (family, totals.clone()));
        Self::new(sweeper, continuation, wanted, Rivals::Never, effort)
    }

    /// Values the actions at these pairs of a total and a state, even if play does not bring that total to those dice.
    pub(crate) fn at(
        sweeper: &Sweeper,
        continuation: Continuation,
        spots: &[(usize, State)],
        effort: &mut Effort,
    ) -> Result<Self, Halt> {
        let graph = &sweeper.graph;
        let wanted = spots
            .iter()
            .filter_map(|(total, state)| Some((graph.site(state)?.family, *total..total + 1)));
        let mut scope = Scope::valuing(
            graph,
            wanted,
            continuation.horizon.total,
            continuation.roll_limit,
        );
        scope.has_any_total = true;
        Self::of_the_mover(sweeper, continuation, &scope, effort)
    }

    fn of_the_mover(
        sweeper: &Sweeper,
        continuation: Continuation,
        scope: &Scope,
        effort: &mut Effort,
    ) -> Result<Self, Halt> {
        let stops = continuation.worths_of(continuation.mover);
        let (own, actions) = if continuation.is_glanced_at {
            let wins: Vec<f64> = stops.iter().map(|stop| stop.win).collect();
            let survivals = RoughTurn::new(&sweeper.graph.rules).survivals(&wins);
            (Rolling::Glanced(survivals), Vec::new())
        } else {
            let (rows, actions) = sweep(sweeper, &continuation, scope, None, effort)?;
            (Rolling::Swept(rows), actions)
        };
        Ok(Self {
            continuation,
            stops,
            own,
            actions,
            rivals: Vec::new(),
        })
    }

    /// What each action is worth in a state with a total. A way of rolling has no worth if it is not legal, or was not
    /// asked about.
    #[inline]
    pub(crate) fn worths(&self, graph: &TurnModel, state: &State, total: usize) -> Worths {
        let site = graph.site(state);
        site.map_or([Some(self.stops[total]), None, None], |site| {
            self.worths_at(graph, site, total)
        })
    }

    /// What each action is worth in the state at a site, as [`Self::worths`] says.
    #[inline]
    pub(crate) fn worths_at(&self, graph: &TurnModel, site: Site, total: usize) -> Worths {
        let mut worths = self.page(graph, site, total).at(site.cell);
        if let Rolling::Glanced(survivals) = &self.own {
            let stop = self.stops[total];
            for &way in graph.ways_of_rolling() {
                let win = self.glance(graph, survivals, Inflow::rolling(site, total, way));
                worths[way as usize] = win.map(|win| stop.plus(win - stop.win));
            }
        }
        if site == graph.start() {
            worths = [None, worths[Action::Roll as usize], None];
        }
        worths
    }

    /// The worths that a sweep has found in a site's page with a total. It spares a look-up for each of many cups, and
    /// takes no account of the first roll being forced.
    #[inline]
    pub(crate) fn page<'a>(
        &'a self,
        graph: &'a TurnModel,
        site: Site,
        total: usize,
    ) -> PageWorths<'a> {
        let advantages = match &self.own {
            Rolling::Swept(rows) => rows.page(graph, site, total),
            Rolling::Glanced(_) => None,
        };
        PageWorths {
            stop: self.stops[total],
            advantages,
        }
    }

    /// The mover's rough chance after a way of rolling, if that is legal.
    #[cold]
    fn glance(&self, graph: &TurnModel, survivals: &Survivals, start: Inflow) -> Option<f64> {
        let Moment { site, total } = start.moment;
        let stage = graph.group_of(site.family).stage;
        let has_rolls_left = self
            .continuation
            .roll_limit
            .allows_more_than(|| stage.rolls);
        let bust = graph
            .bust_chance(site, start.action)
            .filter(|_| has_rolls_left)?;
        let survival = survivals.worth(total, stage.lives(&graph.rules) as usize)?;
        Some(bust * self.stops[0].win + (1.0 - bust) * survival)
    }

    /// Whether the rivals have been swept for, so that [`Self::chances`] needs no forward pass.
    pub(crate) fn has_the_rivals(&self) -> bool {
        !self.rivals.is_empty()
    }

    /// Every player's chance after a way of rolling that is worth `own` to the mover, in the order of the continuation values.
    pub(crate) fn chances(
        &self,
        sweeper: &Sweeper,
        start: Inflow,
        own: Worth,
        effort: &mut Effort,
    ) -> Result<Chances, Halt> {
        let graph = &sweeper.graph;
        let continuation = &self.continuation;
        let Moment { site, total } = start.moment;
        if let Rolling::Glanced(_) = self.own {
            return Ok(continuation.beside(own, continuation.row(0).into()));
        }
        if !self.has_the_rivals() {
            let banked = sweeper.play_from(
                start,
                (continuation, &self.actions),
                continuation.totals(),
                effort,
            )?;
            return Ok(continuation.beside(own, continuation.expect(&banked, 0)));
        }
        let mut chances = Chances::from(continuation.row(total));
        for (rival, values) in continuation.rivals().zip(&self.rivals) {
            let page = values.page(graph, site, total);
            let advantage = page.and_then(|page| page.at(site.cell)[start.action.way()]);
            chances[rival] = (chances[rival] + advantage.unwrap_or(0.0)).max(0.0);
        }
        Ok(continuation.beside(own, chances))
    }
}

/// Sweeps one turn, and returns the mover's advantages, with the best actions if the scope records them. If `followed`
/// gives a rival and the mover's actions, it returns that rival's advantages under those actions.
fn sweep(
    sweeper: &Sweeper,
    continuation: &Continuation,
    scope: &Scope,
    followed: Option<(usize, &[Actions])>,
    effort: &mut Effort,
) -> Result<(AdvantageRows, Vec<Actions>), Halt> {
    let graph = &sweeper.graph;
    let player = followed.map_or(continuation.mover, |(rival, _)| rival);
    let payoffs = Payoffs::of_one(&continuation.worths_of(player));
    sweeper
        .spaces
        .lend_for(effort.timer(), (continuation, player, scope), |space| {
            let mut pass =
                Backward::new(graph, graph.layout(1), &mut space.memory, &payoffs, scope)
                    .on_all_threads();
            if let Some((_, actions)) = followed {
                pass = pass.following(actions);
            }
            pass.sweep_all(&mut effort.checker())?;
            let actions = if scope.records {
                std::mem::take(pass.actions())
            } else {
                Vec::new()
            };
            Ok((AdvantageRows::new(scope, pass.take_values()), actions))
        })
}
