//! Estimated stakes, for turns whose exact ones would need a table that is not to hand, or take too
//! long. Only the stakes are estimated: the turn itself is then swept exactly.

mod crowd;
mod last_round;
mod lattice;
mod menu;
mod race;
mod sketch;

use std::sync::Arc;

use last_round::LastTurnPlays;
use race::Race;
use sketch::Sketch;
#[cfg(test)]
pub(super) use sketch::plays_to_ship;

use super::key::RollLimits;
use super::open::from_next;
use super::{CacheKey, Chances, Effort, Engine, Halt, Stakes, normalize, others};
use crate::game::{OpenTurn, Round, Turn, winners_among};
use crate::rules::RollLimit;

/// A last round's lead is followed so far past the highest total that is asked about.
const SPARE_RISES: usize = 24;
/// Smaller chances are lost in the errors of a sketch.
const HOPELESS: f64 = 1e-4;

impl Engine {
    /// Stakes that are good for the totals below `asked`.
    pub(crate) fn estimated_stakes(
        &self,
        turn: &Turn,
        asked: usize,
        effort: &mut Effort,
    ) -> Result<Stakes, Halt> {
        let plays = &self.last_turn_plays(RollLimit::NONE, effort)?;
        match turn {
            Turn::Open(turn) => self.estimate_open(plays, turn, asked, effort),
            Turn::Last(round) => Ok(self.estimate_last(plays, round, asked)),
        }
    }

    fn last_turn_plays(
        &self,
        limit: RollLimit,
        effort: &mut Effort,
    ) -> Result<Arc<LastTurnPlays>, Halt> {
        self.cache.get_or(&CacheKey::LastTurnPlays(limit), || {
            Ok((
                LastTurnPlays::new(self, limit, effort)?,
                LastTurnPlays::BYTES,
            ))
        })
    }

    fn sketch(&self, limits: RollLimits, effort: &mut Effort) -> Result<Arc<Sketch>, Halt> {
        self.cache.get_or(&CacheKey::Sketch(limits.clone()), || {
            let sketch = Sketch::new(self, &limits, effort)?;
            let bytes = sketch.bytes();
            Ok((sketch, bytes))
        })
    }

    fn estimate_open(
        &self,
        plays: &LastTurnPlays,
        turn: &OpenTurn,
        asked: usize,
        effort: &mut Effort,
    ) -> Result<Stakes, Halt> {
        let rules = self.rules();
        let players = turn.scores.len();
        let need = turn.need(self.rules());
        let after = self.chances_short_of_the_target(plays, turn, effort)?;
        let chasers = turn.last_round(rules, need).deficits;
        let bust_loss = others(&after[0], players - 1);
        let horizon = self
            .reach()
            .horizon(need, &chasers, bust_loss.max(1e-6) / 2.0, asked);
        let mut stakes = Stakes::of_open_turn(self.graph(), turn, horizon);
        let replies = plays.round(&chasers, stakes.totals().saturating_sub(need) + SPARE_RISES);
        for total in 0..stakes.totals() {
            let least = total
                .checked_sub(1)
                .map_or(0.0, |fewer| (1.1 * stakes.win(fewer)).min(HOPELESS));
            let row = stakes.row_mut(total);
            match after.get(total) {
                Some(next) => from_next(row, next),
                None => row[..=chasers.len()].copy_from_slice(replies.after(total - need)),
            }
            // Where the sketch sees no hope, more brains are still better than fewer.
            row[0] = row[0].max(least);
            normalize(row);
        }
        Ok(stakes)
    }

    /// For each such total: every player's chance at the start of the next turn.
    fn chances_short_of_the_target(
        &self,
        plays: &LastTurnPlays,
        turn: &OpenTurn,
        effort: &mut Effort,
    ) -> Result<Vec<Chances>, Halt> {
        let rules = self.rules();
        let sketched = sketch::sketched_players(rules, turn.scores.len());
        let mut by_total = Vec::new();
        // Holding them keeps them in the cache until every total has read them.
        let mut sketches = Vec::new();
        for total in 0..turn.need(rules) {
            let next = turn.next(rules, total);
            by_total.push(crowd::chances(
                rules,
                &next,
                sketched,
                &mut |smaller, limits| {
                    let sketch = sketches.push_mut(self.sketch(limits, effort)?);
                    Ok(sketch.chances(smaller))
                },
            )?);
        }
        if let Some(sketch) = sketches.last().filter(|_| turn.scores.len() > sketched) {
            crowd::correct(&mut by_total, |total| {
                let next = turn.next(rules, total);
                crowd::correction(
                    rules,
                    &next,
                    sketched,
                    Race::new(rules, sketch, plays, &next),
                )
            })?;
        }
        Ok(by_total)
    }

    fn estimate_last(&self, plays: &LastTurnPlays, round: &Round, asked: usize) -> Stakes {
        let need = round.need();
        let horizon = self
            .reach()
            .horizon(need + 1, &round.after(need + 1).deficits, 0.25, asked);
        let mut stakes = Stakes::new(self.graph(), round.players(), round.leaders.into(), horizon);
        let replies = plays.round(
            &round.after(need).deficits,
            stakes.totals().saturating_sub(need) + SPARE_RISES,
        );
        for total in 0..stakes.totals() {
            // Those leaders who can win share the lead's chance evenly.
            let leaders = usize::from(round.after(total).leaders);
            let chances = replies.after(total.saturating_sub(need));
            let winners = winners_among(self.rules(), leaders);
            let mut shares = vec![chances[0] / winners as f64; winners];
            shares.resize(leaders, 0.0);
            shares.extend(&chances[1..]);
            round.spread(total, &shares, stakes.row_mut(total));
        }
        stakes
    }
}
