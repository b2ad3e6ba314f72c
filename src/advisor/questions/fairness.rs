//! How much the seats matter, and which head starts make up for it.

use serde::{Deserialize, Serialize};

use crate::advisor::{Accuracy, AdviceError, Advisor, Estimates};
use crate::game::scores::ending::Scores;
use crate::game::scores::scoreboard::Scoreboard;
use crate::game::{Phase, Position};
use crate::progress::Work;
use crate::solver::open::ValueTable;

/// Without a table, the search ends after so many brains for each player have made the game no more even. The value is
/// chosen by judgement.
const BRAINS_WITHOUT_PROGRESS: usize = 2;

/// Each seat's chance before the first roll, with head starts and without. Lists start with the seat that begins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fairness {
    /// The chances when everyone starts with nothing.
    pub chances: Vec<f64>,
    /// The scores to start from that leave the least between the best chance and the worst. One at least is 0.
    pub head_starts: Vec<u32>,
    /// The chances from those scores.
    pub chances_with_head_starts: Vec<f64>,
    /// Whether the chances are solved or estimated. Only with a table are all head starts tried.
    pub accuracy: Accuracy,
}

impl Advisor {
    /// How fair a game of so many players is.
    ///
    /// ```
    /// let fairness = zombie_dice::Advisor::default().fairness(2)?;
    /// assert_eq!(fairness.head_starts, [0, 1]);
    /// assert_eq!(format!("{:.4}", fairness.chances_with_head_starts[0]), "0.5082");
    /// # Ok::<(), zombie_dice::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the rules allow no game of so many, or as for [`Advisor::advise`].
    pub fn fairness(&self, players: usize) -> Result<Fairness, AdviceError> {
        let zeros = Scores::from_elem(0, players.min(crate::limits::PLAYERS + 1));
        Scoreboard::new(self.rules(), &zeros, Some(1), None)?;
        let (chances, accuracy) = self.chances_from(&zeros)?;
        let head_starts = match self.table(players) {
            Some(table) => evenest_start(&table.0.values).unwrap_or(zeros),
            None => self.head_starts_by_estimate(zeros)?,
        };
        let (chances_with_head_starts, accuracy_with_head_starts) =
            self.chances_from(&head_starts)?;
        Ok(Fairness {
            chances,
            head_starts: head_starts.to_vec(),
            chances_with_head_starts,
            accuracy: accuracy.with(accuracy_with_head_starts),
        })
    }

    /// Every player's chance at the start of a turn, straight from the table if that has it.
    pub(crate) fn start_chances(
        &self,
        start: &Position,
    ) -> Result<(Vec<f64>, Accuracy), AdviceError> {
        if let Some(stored) = self.stored_chances(start) {
            return Ok(stored);
        }
        let advice = self.advise(start)?;
        Ok((advice.chances().to_vec(), advice.accuracy()))
    }

    /// Every player's chance, if the position is the start of a turn whose chances a table stores. They take no sweep.
    pub(crate) fn stored_chances(&self, position: &Position) -> Option<(Vec<f64>, Accuracy)> {
        if !position.is_turn_start() || position.phase() != Phase::Open {
            return None;
        }
        let table = self.table(position.scores().len())?;
        let values = &table.0.values;
        let mut chances = values
            .at(values.numbering.index_of(position.board()))
            .to_vec();
        chances.rotate_right(position.mover());
        let accuracy = Accuracy::solved(table.error_bound(), table.players());
        Some((chances, accuracy))
    }

    fn chances_from(&self, scores: &Scores) -> Result<(Vec<f64>, Accuracy), AdviceError> {
        self.start_chances(&self.turn_at(Scoreboard::open(scores.clone(), 0))?)
    }

    /// The chances at the start of a round, read from the continuation values of the turn before it. That takes no sweep.
    fn chances_unswept(&self, scores: &Scores) -> Result<Vec<f64>, AdviceError> {
        let last_seat = self.turn_at(Scoreboard::open(scores.clone(), scores.len() - 1))?;
        let source = self.source(&last_seat, Estimates::ForMany)?;
        let (continuation, _) = self.continuation(&last_seat, source, 0..1)?;
        let mut after_a_bust = continuation.row(0).to_vec();
        after_a_bust.rotate_left(1);
        Ok(after_a_bust)
    }

    /// Gives one brain after another to whoever is worst off, and keeps the scores that were the most even.
    fn head_starts_by_estimate(&self, mut scores: Scores) -> Result<Scores, AdviceError> {
        let most_without_progress = BRAINS_WITHOUT_PROGRESS * scores.len();
        let mut best = scores.clone();
        let mut least_spread = f64::INFINITY;
        let mut without_progress = 0;
        while without_progress < most_without_progress
            && scores.contains(&0)
            && !scores.contains(&self.rules().target())
        {
            self.watcher().report(
                Work::Evaluating,
                without_progress as f64 / most_without_progress as f64,
            )?;
            let chances = self.chances_unswept(&scores)?;
            without_progress += 1;
            if spread(&chances) < least_spread {
                least_spread = spread(&chances);
                best = scores.clone();
                without_progress = 0;
            }
            let worst_off = (0..scores.len()).min_by(|&a, &b| chances[a].total_cmp(&chances[b]));
            scores[worst_off.unwrap_or(0)] += 1;
        }
        Ok(best)
    }
}

/// The most even starting scores, among the first seat's turns in which somebody has nothing. That seat's turns come
/// first in the table.
fn evenest_start(values: &ValueTable) -> Option<Scores> {
    let indexes = 0..values.turns() / values.numbering.seats;
    let starts = indexes.filter(|&index| values.numbering.turn(index).scores.contains(&0));
    let evenest = starts.min_by(|&a, &b| spread(values.at(a)).total_cmp(&spread(values.at(b))))?;
    Some(values.numbering.turn(evenest).scores)
}

fn spread(chances: &[f64]) -> f64 {
    chances.iter().copied().fold(0.0, f64::max) - chances.iter().copied().fold(1.0, f64::min)
}
