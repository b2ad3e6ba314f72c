//! Playing a turn forward under decisions that come from outside: a strategy's, or a table's.

use std::collections::BTreeMap;

use super::sum::Sum;
use super::{Mix, RollByRoll, UNIT, certainly, possible};
use crate::limits;
use crate::turn::{
    Action, Counts, Graph, Group, Members, NOWHERE, Run, Step, ThrowOutcomes, total_after, widen,
};

/// However seldom a turn scores, it is followed no further than if it scored this often.
const RAREST_SCORE: f64 = 1e-13;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Played {
    /// The chance of banking each total, a bust counting as none.
    pub(crate) banked: Vec<f64>,
    pub(crate) bust: f64,
    /// The chance that the turn was still going when it was left.
    pub(crate) unfinished: f64,
    /// The most that rounding has changed the chances of the totals, added up.
    pub(crate) rounding: f64,
    /// The most that it has changed any one of them, as a share of it.
    relative_rounding: f64,
}

impl Played {
    /// A play that is known from a sweep, whose errors are bounded apart.
    pub(crate) fn banking(banked: Vec<f64>) -> Self {
        Self {
            banked,
            bust: 0.0,
            unfinished: 0.0,
            rounding: 0.0,
            relative_rounding: 0.0,
        }
    }

    pub(crate) fn scoring(&self) -> f64 {
        self.banked[1..].iter().sum()
    }

    /// The most that a mean over its totals is out, if it is scaled by the sum of their chances.
    /// The relative bound keeps a turn that seldom scores, and so is often played again, precise.
    pub(crate) fn doubt(&self) -> f64 {
        let averaging = 2.0 * (self.banked.len() + 8) as f64 * UNIT;
        let relative = 4.0 * (self.relative_rounding + averaging) * self.scoring();
        self.unfinished + relative.min(self.rounding + averaging)
    }

    /// Each total that it banks, with its chance.
    pub(crate) fn totals(&self) -> impl Iterator<Item = (usize, f64)> {
        possible(&self.banked)
    }
}

/// How far to follow a turn, short of its end.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    /// Rolls from totals above this may be left unfinished.
    pub(crate) highest: usize,
    /// So may this much of the turn's chance.
    pub(crate) negligible: f64,
    /// So may this share of the chance that it scores.
    pub(crate) remainder: f64,
    /// The decisions after fewer rolls than this are told apart by their number of rolls.
    pub(crate) rolls_counted: u32,
}

/// Leaves less than rounding does.
pub(crate) const WHOLE_TURN: Extent = Extent {
    highest: limits::LEAD as usize,
    negligible: 0.0,
    remainder: 1e-17,
    rolls_counted: 0,
};

struct Follower<'a, C, V> {
    graph: &'a Graph,
    choose: C,
    visit: V,
    /// The number of the roll that is being made, until they are no longer counted.
    rolls: u32,
    /// By group and total: the hands that the counted rolls lead to, until those are played.
    waiting: BTreeMap<(u32, usize), Vec<(usize, f64)>>,
    /// The chance of arriving at each node, in the cells that a sweep would have.
    going: Vec<f64>,
    /// For each edge of the run at hand: the total after it, and where its page then starts.
    onward: Vec<(usize, Option<usize>)>,
    banked: Vec<Sum>,
    bust: Sum,
    /// What was left in cycles after their passes, or at the end of the counted rolls.
    dropped: f64,
    /// Every result that was stored in `going`, added up. Rounding has changed each by at most five units.
    stored: f64,
}

/// A decision that a turn comes to.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub(crate) state: usize,
    pub(crate) total: usize,
    /// The rolls made, or as many as are [counted](Extent::rolls_counted) if there were more.
    pub(crate) rolls: u32,
}

/// `choose` is asked about each decision; `visit` is told of each chance of arriving at one.
///
/// The rolls that are counted are played one at a time. After those it goes up the levels, as a forward pass does.
pub(crate) fn follow<E>(
    graph: &Graph,
    extent: Extent,
    choose: impl FnMut(Moment) -> Result<Mix, E>,
    visit: impl FnMut(Moment, f64),
) -> Result<Played, E> {
    let layout = graph.layout();
    let limit = extent.highest.max(limits::LEAD as usize);
    let mut follower = Follower {
        graph,
        choose,
        visit,
        rolls: 1,
        waiting: BTreeMap::new(),
        going: vec![0.0; layout.cells],
        onward: Vec::new(),
        banked: vec![Sum::default()],
        bust: Sum::default(),
        dropped: 0.0,
        stored: 0.0,
    };
    let highest =
        (extent.highest + graph.most_loss()).min(limit - graph.most_gain - graph.most_loss());
    follower.count_rolls(Extent { highest, ..extent })?;
    for level in layout.page(layout.start).lift.into()..graph.levels(0..highest + 1).end {
        for (number, group) in layout.groups.iter().enumerate().rev() {
            let Some(total) = level.checked_sub(group.lift) else {
                continue;
            };
            follower.admit_waiting(number as u32, total);
            follower.play_group(group, total)?;
        }
        if follower.is_done(extent) {
            break;
        }
    }
    follower.banked[0].add(follower.bust.value());
    Ok(Played {
        banked: follower.banked.iter().map(|sum| sum.value()).collect(),
        bust: follower.bust.value(),
        unfinished: follower.still_going() + follower.dropped,
        rounding: (5.0 * follower.stored + 10.0) * UNIT,
        relative_rounding: relative_rounding(graph, follower.banked.len(), follower.rolls - 1),
    })
}

/// The rounding along the longest way to a total: each of a roll's five steps sums what arrives there.
fn relative_rounding(graph: &Graph, totals: usize, rolls_counted: u32) -> f64 {
    let layout = graph.layout();
    // Only the bus can go on without a brain or a blast, once for each die in each pass.
    let passes = layout
        .groups
        .iter()
        .map(|group| group.passes)
        .max()
        .unwrap_or(1);
    let idle_rolls = if graph.rules.has_bus() {
        passes * Counts::full(&graph.rules).total() as usize
    } else {
        1
    };
    // In a counted roll, a hand can be passed on once for each die that is drawn, and once more.
    let rolls =
        (totals + graph.most_loss() + layout.stages()) * idle_rolls + 4 * rolls_counted as usize;
    let most_repeats = layout
        .throws_in_play()
        .map(|(run, _)| 1.0 / (1.0 - layout.again_chance(run)))
        .fold(1.0, f64::max);
    rolls as f64 * 5.0 * ((graph.most_arrivals() + 4) as f64 + most_repeats) * UNIT
}

impl<E, C: FnMut(Moment) -> Result<Mix, E>, V: FnMut(Moment, f64)> Follower<'_, C, V> {
    /// Plays the rolls that are counted, and leaves the hands of the next one waiting.
    fn count_rolls(&mut self, extent: Extent) -> Result<(), E> {
        let layout = self.graph.layout();
        if extent.rolls_counted <= 1 {
            self.waiting.insert(
                (layout.page(layout.start).group, 0),
                vec![(layout.start, 1.0)],
            );
            return Ok(());
        }
        let mut turn = RollByRoll::new(self.graph);
        while self.rolls < extent.rolls_counted {
            let Self {
                choose,
                visit,
                rolls,
                banked,
                bust,
                dropped,
                ..
            } = self;
            let decide = |state, total, chance| {
                if total > extent.highest {
                    *dropped += chance;
                    return Ok([0.0; 3]);
                }
                let moment = Moment {
                    state,
                    total,
                    rolls: *rolls,
                };
                visit(moment, chance);
                choose(moment)
            };
            let ended = |total: Option<usize>, chance| match total {
                Some(total) => add_to(banked, total, chance),
                None => bust.add(chance),
            };
            let going = turn.roll(decide, ended)?;
            self.rolls += 1;
            if going < self.allowed(extent) {
                self.dropped += going;
                self.stored = turn.stored();
                return Ok(());
            }
        }
        self.stored = turn.stored();
        for (hand, total, chance) in turn.into_hands() {
            self.waiting
                .entry((layout.page(hand).group, total))
                .or_default()
                .push((hand, chance));
        }
        Ok(())
    }

    /// Groups share cells, so nothing may be put in one's before it is played.
    fn admit_waiting(&mut self, group: u32, total: usize) {
        for (hand, chance) in self.waiting.remove(&(group, total)).unwrap_or_default() {
            let page = self.graph.layout().page(hand);
            let cell = &mut self.going[page.cell(total) + hand - page.first_node as usize];
            // Adding to nothing does not round.
            self.stored += if *cell > 0.0 { *cell + chance } else { 0.0 };
            *cell += chance;
        }
    }

    fn scored(&self) -> f64 {
        self.banked[1..].iter().map(|sum| sum.value()).sum()
    }

    /// The chance that may be left unfinished.
    fn allowed(
        &self,
        Extent {
            negligible,
            remainder,
            ..
        }: Extent,
    ) -> f64 {
        negligible.max(remainder * self.scored().max(RAREST_SCORE))
    }

    fn still_going(&self) -> f64 {
        self.going
            .iter()
            .chain(self.waiting.values().flatten().map(|(_, chance)| chance))
            .sum()
    }

    fn is_done(&self, extent: Extent) -> bool {
        let allowed = self.allowed(extent);
        self.scored() + self.banked[0].value() + self.bust.value() > 1.0 - 1e-13 - allowed
            && self.still_going() < allowed
    }

    /// Passes on all that has arrived in the group with this total.
    fn play_group(&mut self, group: &Group, total: usize) -> Result<(), E> {
        let layout = self.graph.layout();
        let live = self.graph.live_nodes().row(total);
        for piece in
            (0..group.passes).flat_map(|_| layout.pieces[group.pieces.clone()].iter().rev())
        {
            let run = &layout.runs[piece.run as usize];
            let page = &layout.pages[run.page as usize];
            self.onward.clear();
            for node in Members::of(live, &widen(&piece.nodes)) {
                let chance = std::mem::take(
                    &mut self.going[page.cell(total) + node - page.first_node as usize],
                );
                if chance == 0.0 {
                    continue;
                }
                // Most runs are not reached at all, so their edges are looked up only now.
                if self.onward.is_empty() {
                    self.list_edges(run, total);
                }
                match run.step {
                    Step::Decide => self.decide(run, node, total, chance)?,
                    Step::Draw { first_chance } => {
                        self.draw(run, first_chance as usize, node, chance)
                    }
                    Step::Throw { throw, again } => {
                        self.throw(run, &layout.throws[throw as usize], again, node, chance)?
                    }
                }
            }
        }

        // What is still going round a loop is dropped.
        if group.passes > 1 {
            for page in &layout.pages[group.pages.clone()] {
                let cells = &mut self.going[page.cell(total)..][..page.len as usize];
                self.dropped += cells.iter().sum::<f64>();
                cells.fill(0.0);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn list_edges(&mut self, run: &Run, total: usize) {
        let layout = self.graph.layout();
        for (number, edge) in layout.edges(run).iter().enumerate() {
            let after = total_after(total, layout.gain(run, number));
            let page = layout.pages.get(edge.page as usize);
            self.onward.push((after, page.map(|page| page.cell(after))));
        }
    }

    #[inline(always)]
    fn draw(&mut self, run: &Run, first_chance: usize, node: usize, chance: f64) {
        let place = node - run.nodes.start as usize;
        let width = self.onward.len();
        let shares = &self.graph.layout().draw_chances[first_chance + place * width..][..width];
        let mut stored = 0.0;
        for (edge, share) in shares.iter().enumerate() {
            stored += self.pass_on(run, edge, node, chance * share);
        }
        self.stored += stored;
    }

    #[inline(always)]
    fn decide(&mut self, run: &Run, node: usize, total: usize, chance: f64) -> Result<(), E> {
        let moment = Moment {
            state: self.graph.state_at(node as u32) as usize,
            total,
            rolls: self.rolls,
        };
        (self.visit)(moment, chance);
        let [stop, roll, bus] = match self.onward[..] {
            [(_, None), (_, None)] => certainly(Action::Stop),
            _ => (self.choose)(moment)?,
        };
        self.bank(total, chance * stop);
        for (edge, share) in [roll, bus]
            .into_iter()
            .enumerate()
            .filter(|&(_, share)| share > 0.0)
        {
            self.stored += self.pass_on(run, edge, node, chance * share);
        }
        Ok(())
    }

    #[inline(always)]
    fn throw(
        &mut self,
        run: &Run,
        throw: &ThrowOutcomes,
        again: u32,
        node: usize,
        mut chance: f64,
    ) -> Result<(), E> {
        // After all feet the same hand may be thrown again, which is a geometric series.
        if again != NOWHERE {
            let again = again as usize;
            let layout = self.graph.layout();
            let state = self.graph.state_at(layout.target(run, again, node)) as usize;
            let total = self.onward[again].0;
            let moment = Moment {
                state,
                total,
                rolls: self.rolls,
            };
            let unchanged = throw.outcomes[again].chance;
            let stop = (self.choose)(moment)?[Action::Stop as usize];
            chance /= 1.0 - unchanged * (1.0 - stop);
            (self.visit)(moment, chance * unchanged);
            self.bank(total, chance * unchanged * stop);
        }
        self.bust.add(chance * throw.bust);
        let mut stored = chance;
        for (edge, outcome) in throw
            .outcomes
            .iter()
            .enumerate()
            .filter(|&(edge, _)| edge != again as usize)
        {
            stored += self.pass_on(run, edge, node, chance * outcome.chance);
        }
        self.stored += stored;
        Ok(())
    }

    /// Sends a chance along a node's edge, and returns what is then stored at its end.
    #[inline(always)]
    fn pass_on(&mut self, run: &Run, edge: usize, node: usize, chance: f64) -> f64 {
        let layout = self.graph.layout();
        let (after, first_cell) = self.onward[edge];
        let Some(first_cell) = first_cell else {
            self.bank(after, chance);
            return 0.0;
        };
        let place = layout.places(run, &layout.edges(run)[edge])[node - run.nodes.start as usize];
        let cell = &mut self.going[first_cell + place as usize];
        *cell += chance;
        *cell
    }

    #[inline]
    fn bank(&mut self, total: usize, chance: f64) {
        add_to(&mut self.banked, total, chance);
    }
}

#[inline]
fn add_to(banked: &mut Vec<Sum>, total: usize, chance: f64) {
    if total >= banked.len() {
        banked.resize(total + 1, Sum::default());
    }
    banked[total].add(chance);
}
