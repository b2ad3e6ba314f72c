//! What one strategy banks in each turn of a two-player game.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::advisor::Advisor;
use crate::game::{Position, last_turns_after};
use crate::parallel;
use crate::progress::{Pass, Work};
use crate::rules::{Ending, Rules, Tie};
use crate::solver::Engine;
use crate::solver::follow::{Extent, Played, WHOLE_TURN, follow};
use crate::strategy::{Choice, Strategy, StrategyError};

/// A chase is left out, and counted as error, if its chance of arising and succeeding is below this.
const NEGLIGIBLE: f64 = 1e-15;
/// The share of each turn that is not followed to its end, which is counted as error too.
const UNFOLLOWED: f64 = 2e-14;

const DECISIONS_A_REPORT: usize = 256;

/// The start of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Spot {
    Open {
        scores: [u32; 2],
        mover: usize,
    },
    Last {
        own: u32,
        lead: u32,
        mover: usize,
    },
    /// The first turn of a tiebreak.
    TieFirst,
    /// The second, after the first banked so many.
    TieSecond(u32),
}

impl Spot {
    pub(super) fn all_open(rules: &Rules) -> impl DoubleEndedIterator<Item = Self> + use<> {
        let target = rules.target();
        (0..target * target * 2).map(move |index| Self::Open {
            scores: [index / 2 / target, index / 2 % target],
            mover: index as usize % 2,
        })
    }

    /// A turn that can come round again counts by how often it scores, and a last one only once.
    fn extent(self) -> Extent {
        let negligible = if matches!(self, Self::Last { .. }) { UNFOLLOWED } else { 0.0 };
        Extent { negligible, remainder: UNFOLLOWED, ..WHOLE_TURN }
    }

    pub(super) fn position(self, engine: &Engine) -> Result<Position, StrategyError> {
        let target = engine.rules().target();
        let (scores, mover) = match self {
            Self::Open { scores, mover } => (scores, mover),
            Self::Last { own, lead, mover } => (if mover == 0 { [own, lead] } else { [lead, own] }, mover),
            Self::TieFirst => ([target; 2], 0),
            Self::TieSecond(banked) => ([target + banked, target], 1),
        };
        Ok(Position::start(engine.graph().clone(), &scores, Some(mover + 1))?)
    }
}

/// Plays one turn under a strategy, within a step of `pass`. `visit` is told of each chance of arriving at a state and a total.
pub(super) fn play_turn(
    strategy: &dyn Strategy,
    start: &Position,
    extent: Extent,
    pass: &Pass,
    visit: impl FnMut(usize, usize, f64),
) -> Result<Played, StrategyError> {
    let (mut position, mut decisions) = (start.clone(), 0_usize);
    let choose = |state, total| {
        if decisions.is_multiple_of(DECISIONS_A_REPORT) {
            pass.check_in(|| 0.0)?;
        }
        decisions += 1;
        position.set_dice(state, total);
        Ok(Choice::of(strategy, &position)?.0)
    };
    follow(start.graph(), extent, choose, visit)
}

#[derive(Clone, Default)]
pub(super) struct Repertoire {
    /// Whether one turn stands for all, one chase for all with its gap, and one seat for both.
    pub(super) blind: bool,
    pub(super) by_gap: bool,
    pub(super) seatless: bool,
    pub(super) turns: FxHashMap<Spot, Arc<Played>>,
}

impl Repertoire {
    /// How the strategy plays every open turn, and the first of a tiebreak.
    pub(super) fn opening(advisor: &Advisor, strategy: &dyn Strategy) -> Result<Self, StrategyError> {
        let engine = advisor.engine()?;
        let (blind, by_gap) = (!strategy.looks_at_scores(), strategy.is_symmetric(engine.rules()));
        let seatless = by_gap && engine.rules().ending() != Ending::FinishRound;
        let mut repertoire = Self { blind, by_gap, seatless, turns: FxHashMap::default() };
        repertoire.learn(advisor, strategy, opening_spots(engine.rules()))?;
        Ok(repertoire)
    }

    /// The spot whose turn stands for this one's.
    pub(super) fn key(&self, rules: &Rules, spot: Spot) -> Spot {
        match spot {
            _ if self.blind => Spot::Open { scores: [0; 2], mover: 0 },
            Spot::Open { scores: [first, second], mover: 1 } if self.seatless => {
                Spot::Open { scores: [second, first], mover: 0 }
            }
            Spot::Last { own, lead, .. } if self.by_gap => {
                let excess = own.min(lead - rules.target());
                Spot::Last { own: own - excess, lead: lead - excess, mover: 1 }
            }
            _ => spot,
        }
    }

    pub(super) fn get(&self, rules: &Rules, spot: Spot) -> Option<&Played> {
        self.turns.get(&self.key(rules, spot)).map(Arc::as_ref)
    }

    pub(super) fn learn(
        &mut self,
        advisor: &Advisor,
        strategy: &dyn Strategy,
        spots: Vec<Spot>,
    ) -> Result<(), StrategyError> {
        let (engine, new) = (advisor.engine()?, self.unknown(advisor.rules(), spots));
        let pass = advisor.watcher().pass(Work::Evaluating, new.len() as u64);
        let played = parallel::map(&new, |spot| {
            let played = play_turn(strategy, &spot.position(engine)?, spot.extent(), &pass, |_, _, _| {})?;
            pass.finish(1)?;
            Ok::<_, StrategyError>(played)
        });
        for (spot, played) in new.into_iter().zip(played) {
            self.turns.insert(spot, Arc::new(played?));
        }
        Ok(())
    }

    pub(super) fn unknown(&self, rules: &Rules, spots: Vec<Spot>) -> Vec<Spot> {
        let mut new: Vec<Spot> = spots
            .into_iter()
            .map(|spot| self.key(rules, spot))
            .filter(|key| !self.turns.contains_key(key))
            .collect();
        new.sort_unstable();
        new.dedup();
        new
    }

    /// The chases that this player sets the other, as far as they matter.
    pub(super) fn chases_set(&self, engine: &Engine) -> Vec<Spot> {
        let rules = engine.rules();
        let totals = |spot| {
            let played = self.get(rules, spot)?;
            let scoring = played.scoring();
            Some(played.totals().map(move |(total, chance)| (total, chance / scoring.max(chance))))
        };
        chases(engine, |spot| totals(spot).into_iter().flatten().collect())
    }
}

pub(super) fn opening_spots(rules: &Rules) -> Vec<Spot> {
    Spot::all_open(rules).chain(has_tiebreaks(rules).then_some(Spot::TieFirst)).collect()
}

fn has_tiebreaks(rules: &Rules) -> bool {
    rules.tie() != Tie::RollOff && last_turns_after(rules.ending(), 2, 0) > 0
}

/// The chases that matter, given the totals that each opening turn can bank and how likely they are.
pub(super) fn chases(engine: &Engine, totals: impl Fn(Spot) -> Vec<(usize, f64)>) -> Vec<Spot> {
    let (rules, mut reach) = (engine.rules(), engine.reach());
    let mut spots = Vec::new();
    for spot in opening_spots(rules) {
        for (total, chance) in totals(spot) {
            let (chase, gap) = match spot {
                Spot::Open { scores, mover } => {
                    let (own, lead) = (scores[1 - mover], scores[mover] + total as u32);
                    if lead < rules.target() || last_turns_after(rules.ending(), 2, mover) == 0 {
                        continue;
                    }
                    (Spot::Last { own, lead, mover: 1 - mover }, (lead - own) as usize)
                }
                _ => (Spot::TieSecond(total as u32), total),
            };
            if gap <= crate::limits::LEAD as usize && chance * reach.at_least(gap) >= NEGLIGIBLE {
                spots.push(chase);
            }
        }
    }
    spots
}
