//! A two-player game in which it is known what every turn banks: who wins, and how often each turn arises.

use rustc_hash::FxHashMap;

use super::repertoire::{Repertoire, Spot};
use crate::advisor::Advisor;
use crate::game::last_turns_after;
use crate::progress::Work;
use crate::rules::{Rules, Tie};
use crate::solver::Reach;
use crate::solver::follow::Played;
use crate::strategy::StrategyError;

/// The chances that seat 0 wins, that seat 1 does, and that the game never ends; then how far those may be out.
pub(super) type Fate = [f64; 4];
pub(super) const ENDLESS: usize = 2;
pub(super) const DOUBT: usize = 3;

/// Where a turn leads. Tiebreak turns come with the seat that plays first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Turn(Spot, usize),
    Won(usize),
    Shared,
}

impl Step {
    /// What follows when the mover of a turn banks a total.
    pub(super) fn after(rules: &Rules, spot: Spot, first: usize, total: usize) -> Self {
        let total = total as u32;
        let chase = |score: u32, lead: u32, mover: usize, tie: Self| match score.cmp(&lead) {
            std::cmp::Ordering::Less => Self::Won(1 - mover),
            std::cmp::Ordering::Equal => tie,
            std::cmp::Ordering::Greater => Self::Won(mover),
        };
        let tiebreak_if =
            |played: bool, first| if played { Self::Turn(Spot::TieFirst, first) } else { Self::Shared };
        match spot {
            Spot::Open { mut scores, mover } => {
                scores[mover] += total;
                if scores[mover] < rules.target() {
                    Self::Turn(Spot::Open { scores, mover: 1 - mover }, 0)
                } else if last_turns_after(rules.ending(), 2, mover) == 0 {
                    Self::Won(mover)
                } else {
                    Self::Turn(
                        Spot::Last { own: scores[1 - mover], lead: scores[mover], mover: 1 - mover },
                        0,
                    )
                }
            }
            Spot::Last { own, lead, mover } => {
                chase(own + total, lead, mover, tiebreak_if(rules.tie() != Tie::RollOff, 1 - mover))
            }
            Spot::TieFirst => Self::Turn(Spot::TieSecond(total), first),
            Spot::TieSecond(lead) => {
                chase(total, lead, 1 - first, tiebreak_if(rules.tie() == Tie::ExtraRound, first))
            }
        }
    }
}

/// The seat that moves in a turn.
pub(super) fn seat(spot: Spot, first: usize) -> usize {
    match spot {
        Spot::Open { mover, .. } | Spot::Last { mover, .. } => mover,
        Spot::TieFirst => first,
        Spot::TieSecond(_) => 1 - first,
    }
}

pub(super) struct Contest<'a> {
    rules: &'a Rules,
    reach: Reach<'a>,
    seats: [&'a Repertoire; 2],
    fates: FxHashMap<Step, Fate>,
    /// For turns that can come round again: the chance that they do not.
    leaving: FxHashMap<Step, f64>,
}

impl<'a> Contest<'a> {
    pub(super) fn new(advisor: &'a Advisor, seats: [&'a Repertoire; 2]) -> Result<Self, StrategyError> {
        let engine = advisor.engine()?;
        let mut contest = Self {
            rules: engine.rules(),
            reach: engine.reach(),
            seats,
            fates: FxHashMap::default(),
            leaving: FxHashMap::default(),
        };
        // From the highest scores down, so that each turn finds those after it known.
        let pass = advisor.watcher().pass(Work::Evaluating, Spot::all_open(contest.rules).count() as u64);
        for spot in Spot::all_open(contest.rules).rev() {
            contest.fate(Step::Turn(spot, 0));
            pass.finish(1)?;
        }
        Ok(contest)
    }

    pub(super) fn start(&mut self) -> Fate {
        self.fate(Step::Turn(Spot::Open { scores: [0; 2], mover: 0 }, 0))
    }

    fn played(&self, spot: Spot, first: usize) -> Option<&'a Played> {
        self.seats[seat(spot, first)].get(self.rules, spot)
    }

    pub(super) fn fate(&mut self, step: Step) -> Fate {
        if let Some(&known) = self.fates.get(&step) {
            return known;
        }
        let mut fate = self.until(step, step, true);
        // Whatever did not come back here settles the game, however many times round that takes.
        let leaving: f64 = fate[..DOUBT].iter().sum();
        fate =
            if leaving > 0.0 { fate.map(|chance| (chance / leaving).min(1.0)) } else { [0.0, 0.0, 1.0, 0.0] };
        self.leaving.insert(step, leaving);
        self.fates.insert(step, fate);
        fate
    }

    /// The fate of a step, leaving out whatever comes back to `origin`. Every cycle is two turns long.
    fn until(&mut self, step: Step, origin: Step, outward: bool) -> Fate {
        let mut fate = [0.0; 4];
        let (spot, first) = match step {
            Step::Turn(spot, first) => (spot, first),
            Step::Shared => return [0.5, 0.5, 0.0, 0.0],
            Step::Won(seat) => return std::array::from_fn(|column| f64::from(u8::from(column == seat))),
        };
        let Some(played) = self.played(spot, first) else {
            let gap = match spot {
                Spot::Last { own, lead, .. } => lead - own,
                Spot::TieSecond(lead) => lead,
                _ => 0,
            };
            (fate[1 - seat(spot, first)], fate[DOUBT]) = (1.0, self.reach.at_least(gap as usize));
            return fate;
        };
        fate[DOUBT] = played.doubt();
        for (total, chance) in played.totals() {
            let next = match Step::after(self.rules, spot, first, total) {
                next if next == origin => continue,
                next if outward && may_return(spot, total) => self.until(next, origin, false),
                next => self.fate(next),
            };
            fate.iter_mut().zip(next).for_each(|(sum, term)| *sum += chance * term);
        }
        fate
    }

    /// How many times each turn is played in a game, on average.
    pub(super) fn visits(&mut self) -> Vec<(Spot, usize, f64)> {
        let mut entering =
            FxHashMap::from_iter([(Step::Turn(Spot::Open { scores: [0; 2], mover: 0 }, 0), 1.0)]);
        let mut visits: FxHashMap<(Spot, usize), f64> = FxHashMap::default();
        let mut order: Vec<Spot> = Spot::all_open(self.rules).collect();
        let mut last: Vec<Spot> = self
            .fates
            .keys()
            .filter_map(
                |step| if let Step::Turn(spot @ Spot::Last { .. }, _) = step { Some(*spot) } else { None },
            )
            .collect();
        last.sort_unstable();
        order.extend(last);
        for (spot, first) in
            order.into_iter().map(|spot| (spot, 0)).chain([(Spot::TieFirst, 0), (Spot::TieFirst, 1)])
        {
            let origin = Step::Turn(spot, first);
            let Some(entered) = entering.remove(&origin).filter(|_| self.leaving.get(&origin) > Some(&0.0))
            else {
                continue;
            };
            let mut pending = vec![(spot, first, entered / self.leaving[&origin], true)];
            while let Some((spot, first, times, outward)) = pending.pop() {
                *visits.entry((spot, first)).or_default() += times;
                for (total, chance) in self.played(spot, first).into_iter().flat_map(Played::totals) {
                    match Step::after(self.rules, spot, first, total) {
                        next if next == origin => {}
                        Step::Turn(next, first) if outward && may_return(spot, total) => {
                            pending.push((next, first, times * chance, false))
                        }
                        next => *entering.entry(next).or_default() += times * chance,
                    }
                }
            }
        }
        let mut visits: Vec<_> =
            visits.into_iter().map(|((spot, first), times)| (spot, first, times)).collect();
        visits.sort_unstable_by_key(|&(spot, first, _)| (spot, first));
        visits
    }
}

/// Whether the turn after this one can lead straight back to it.
fn may_return(spot: Spot, total: usize) -> bool {
    matches!((spot, total), (Spot::Open { .. }, 0) | (Spot::TieFirst, _))
}
