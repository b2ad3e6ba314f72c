//! Checking a solution against the game: do its values follow from its play, and what could each
//! player win with a best response to the others?

use super::orbit::{Leg, close_cycle, orbit_from, orbits_by_score_sum, others_score};
use super::{BLOCK, Finishes, Settled, Values};
use crate::game::OpenTurn;
use crate::solver::bound::{exploited, repeated};
use crate::solver::effort::{Effort, Halt};
use crate::solver::engine::Engine;
use crate::solver::response::Response;
use crate::solver::stakes::Stakes;
use crate::turn::Unplayable;

/// A smaller gain is bounded, not pursued.
const SMALL_GAIN: f64 = 1e-14;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Audit {
    /// The most that a value differs from the mean of those after it, and at which turn.
    pub(crate) residual: (f64, usize),
    /// The same outside settled cycles, less what another horizon or other last rounds explain.
    pub(crate) unexplained: (f64, usize),
    /// The most that a player could gain in open play by playing otherwise.
    pub(crate) deviation: f64,
    /// The most that the residuals can add up to in a game.
    pub(crate) drift: f64,
}

struct AuditedTurn {
    index: usize,
    deficit: i32,
    residual: f64,
    /// With each player's own best response in that player's column.
    stakes: Stakes,
    banked: Vec<f64>,
}

impl Engine {
    /// Every turn is played as is best for `values`, except where `settled` has other decisions.
    pub(crate) fn audit(
        &self,
        values: &Values,
        settled: &dyn Fn(usize) -> Option<Settled>,
        effort: &mut Effort,
    ) -> Result<Audit, Halt> {
        let mut responses = Values::zeros(values.grid);
        let (mut audit, mut finishes) = (Audit::default(), Finishes::default());
        let (already, mut turns_done) = (effort.done, 0);
        for same_sum in orbits_by_score_sum(self.rules(), values.grid.turns()) {
            let mut drift = 0.0_f64;
            for block in same_sum.chunks(BLOCK) {
                let turns: Vec<OpenTurn> =
                    block.iter().flat_map(|first| orbit_from(self.rules(), first)).collect();
                let mut members = Vec::new();
                for (turn, (mut stakes, banked)) in
                    turns.iter().zip(self.play_solved(values, &turns, settled, &mut finishes, effort)?)
                {
                    let index = values.grid.index(turn);
                    let means = stakes.expect(&banked, 0);
                    let residuals =
                        means.iter().zip(values.at(index)).map(|(mean, value)| (mean - value).abs());
                    let residual = residuals.fold(0.0, f64::max);
                    if residual > audit.residual.0 {
                        audit.residual = (residual, index);
                    }
                    let explained = 2.0 * self.boundary_error(&stakes, &mut self.reach());
                    if residual - explained > audit.unexplained.0 && settled(index).is_none() {
                        audit.unexplained = (residual - explained, index);
                    }
                    self.fill_open_rows(&mut stakes, &responses, turn);
                    members.push(AuditedTurn { index, deficit: turn.deficit(), residual, stakes, banked });
                }
                let mut members = members.into_iter();
                let orbits: Vec<Vec<AuditedTurn>> = block
                    .iter()
                    .map(|first| members.by_ref().take(orbit_from(self.rules(), first).count()).collect())
                    .collect();
                let mut ceilings = self.ceilings(&orbits, effort)?.into_iter();
                for orbit in &orbits {
                    let ceilings: Vec<f64> = ceilings.by_ref().take(orbit.len()).collect();
                    let each_round =
                        (0..values.grid.players).map(|step| orbit[step % orbit.len()].residual).sum();
                    let most_scoring =
                        orbit.iter().map(|member| member.banked[1..].iter().sum()).fold(0.0, f64::max);
                    drift = drift.max(repeated(each_round, most_scoring));
                    for (place, member) in orbit.iter().enumerate() {
                        let ceiling = |player| ceilings[(place + player) % orbit.len()];
                        let best = |player| before_turn(orbit, place, player, ceiling(player));
                        let best: Vec<f64> = (0..values.grid.players).map(best).collect();
                        let gains =
                            best.iter().zip(values.at(member.index)).map(|(best, value)| best - value);
                        audit.deviation = gains.fold(audit.deviation, f64::max);
                        responses.set(member.index, &best);
                    }
                }
                turns_done += turns.len();
                effort.done = already + (1.0 - already) * turns_done as f64 / values.turns() as f64;
            }
            audit.drift += drift;
        }
        Ok(audit)
    }

    /// The stakes of solved turns, and the chance of banking each total in them.
    pub(crate) fn play_solved(
        &self,
        values: &Values,
        turns: &[OpenTurn],
        settled: &dyn Fn(usize) -> Option<Settled>,
        finishes: &mut Finishes,
        effort: &mut Effort,
    ) -> Result<Vec<(Stakes, Vec<f64>)>, Halt> {
        let stakes = self.whole_stakes(values, turns, finishes, effort)?;
        let problems = stakes.iter().map(Stakes::to_play);
        let posed = turns.iter().map(OpenTurn::deficit).zip(problems);
        let swept = self.sweep_sorted(posed.collect(), effort)?;
        let mut played = Vec::new();
        for ((turn, stakes), (_, swept)) in turns.iter().zip(stakes).zip(swept) {
            let banked = match settled(values.grid.index(turn)) {
                Some(settled) => self.play_settled(&settled, &stakes, effort)?,
                None => swept.banked,
            };
            played.push((stakes, banked));
        }
        Ok(played)
    }

    /// The most that the mover of each turn wins by a best response, the others playing on as before.
    fn ceilings(&self, orbits: &[Vec<AuditedTurn>], effort: &mut Effort) -> Result<Vec<f64>, Halt> {
        let places = || orbits.iter().flat_map(|orbit| (0..orbit.len()).map(move |place| (orbit, place)));
        let as_solved = |AuditedTurn { deficit, stakes, banked, .. }: &AuditedTurn| Response {
            order: *deficit,
            horizon: stakes.horizon.total,
            roll_limit: stakes.roll_limit,
            banked: banked.clone(),
            payoffs: (0..stakes.totals()).map(|total| stakes.win(total)).collect(),
            ..Response::default()
        };
        let mut responses: Vec<Response> = orbits.iter().flatten().map(as_solved).collect();
        let value = |responses: &mut [Response]| {
            for ((orbit, place), response) in places().zip(responses) {
                let chances =
                    close_cycle(&legs(orbit, place, &response.banked), 0).ok_or(Unplayable::Stalemate)?;
                response.value = chances[0];
                response.payoffs[0] = before_turn(orbit, place + 1, chances.len() - 1, response.value);
            }
            Ok::<_, Halt>(())
        };
        self.best_response(&mut responses, SMALL_GAIN, value, effort)?;

        let (mut reach, mut ceilings) = (self.reach(), Vec::new());
        for ((orbit, place), Response { banked, payoffs, value, best_value, .. }) in places().zip(responses) {
            let others_score = others_score(&legs(orbit, place, &banked), 0);
            let gain = exploited(&payoffs, value, best_value - value, others_score, &mut reach);
            // Nobody can gain more than is left to win, however often the turn comes round.
            ceilings.push((value + gain).min(1.0));
        }
        Ok(ceilings)
    }
}

/// One leg for each player from `responder` on, who alone plays the response.
fn legs(orbit: &[AuditedTurn], responder: usize, response: &[f64]) -> Vec<Leg> {
    let leg = |step: usize| {
        let member = &orbit[(responder + step) % orbit.len()];
        let banked = if step == 0 { response } else { &member.banked };
        Leg::new(banked, member.stakes.expect(banked, 1))
    };
    (0..orbit[0].stakes.players).map(leg).collect()
}

/// The chance of the player who moves so many turns after `place`, if that turn is worth `own_turn` to them.
fn before_turn(orbit: &[AuditedTurn], place: usize, player: usize, own_turn: f64) -> f64 {
    let AuditedTurn { stakes, banked, .. } = &orbit[place % orbit.len()];
    match player {
        0 => own_turn,
        _ => {
            stakes.expect(banked, 1)[player] + banked[0] * before_turn(orbit, place + 1, player - 1, own_turn)
        }
    }
}
