//! Last rounds that are already solved.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::worth::Chances;
use crate::exactness::EXACT_FOR_TWO;
use crate::game::Round;
use crate::sorting::Arrange;

const BOUNDED_BYTES: usize = 16 << 20;

/// How a round ends under best play.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RoundResult {
    pub(crate) chances: Chances,
    /// How far they may be out, through rounding, horizons and all that was too unlikely to solve.
    pub(crate) error: f64,
    /// The chance that every one of its players ends tied.
    pub(super) all_tied: f64,
    /// How likely a round it was solved as: the less likely, the more was left out.
    pub(super) weight: f64,
    /// Whether nothing was left out, so that its weight does not matter.
    pub(super) is_whole: bool,
}

impl RoundResult {
    pub(super) fn stored(chances: &[f64], error: f64) -> Self {
        Self { chances: chances.into(), error, all_tied: 0.0, weight: 1.0, is_whole: true }
    }
}

/// The last rounds that a table keeps, so that questions need not solve them again.
#[derive(Debug, Default)]
pub(crate) struct StoredRounds {
    /// In order.
    pub(crate) rounds: Vec<(Round, Chances)>,
    pub(crate) error: f64,
}

pub(super) type RoundResults = FxHashMap<Round, Arc<RoundResult>>;

#[derive(Default)]
pub(crate) struct Memo {
    /// The most precise first.
    stored: Vec<Arc<StoredRounds>>,
    /// Tiebreaks, which are never forgotten.
    pinned: RoundResults,
    recent: RoundResults,
    recent_bytes: usize,
    bounded: bool,
}

impl Memo {
    pub(crate) fn bounded() -> Self {
        Self { bounded: true, ..Self::default() }
    }

    /// The round, if it was solved carefully enough for one of this weight.
    pub(super) fn get(&self, round: &Round, weight: f64) -> Option<Arc<RoundResult>> {
        // A table states one error for all its rounds, which those of many players can make too large for two.
        let is_fit = |stored: &&StoredRounds| round.players() > 2 || stored.error <= EXACT_FOR_TWO / 4.0;
        for StoredRounds { rounds, error } in self.stored.iter().map(Arc::as_ref).filter(is_fit) {
            if let Ok(place) = rounds.binary_search_by(|(known, _)| known.cmp(round)) {
                return Some(Arc::new(RoundResult::stored(&rounds[place].1, *error)));
            }
        }
        let result = self.pinned.get(round).or_else(|| self.recent.get(round))?;
        (result.is_whole || result.weight >= weight / 2.0).then(|| result.clone())
    }

    pub(crate) fn consult(&mut self, stored: Arc<StoredRounds>) {
        if !self.stored.iter().any(|known| Arc::ptr_eq(known, &stored)) {
            self.stored.push(stored);
            self.stored.arrange_by(|a, b| a.error.total_cmp(&b.error));
        }
    }

    pub(super) fn pin(&mut self, round: Round, result: Arc<RoundResult>) {
        self.pinned.insert(round, result);
    }

    pub(super) fn remember(&mut self, results: RoundResults) {
        let bytes = results.keys().map(|round| 160 + 12 * round.players()).sum::<usize>();
        if self.bounded && self.recent_bytes + bytes > BOUNDED_BYTES {
            self.recent = RoundResults::default();
            self.recent_bytes = 0;
        }
        self.recent_bytes += bytes;
        self.recent.extend(results);
    }

    pub(super) fn forget(&mut self, rounds: &[Round]) {
        rounds.iter().for_each(|round| _ = self.recent.remove(round));
    }

    /// Every round that is good for any question.
    pub(crate) fn reliable(&self) -> StoredRounds {
        let recent = self.recent.iter().filter(|(round, _)| !self.pinned.contains_key(round));
        let reliable =
            self.pinned.iter().chain(recent).filter(|(_, result)| result.is_whole || result.weight >= 0.5);
        let mut rounds: Vec<_> =
            reliable.clone().map(|(round, result)| (round.clone(), result.chances.clone())).collect();
        rounds.arrange_by(|a, b| a.0.cmp(&b.0));
        StoredRounds { rounds, error: reliable.map(|(_, result)| result.error).fold(0.0, f64::max) }
    }
}
