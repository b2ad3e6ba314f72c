//! Going over a game: what each decision cost, and how much of the result was luck.

use serde::{Deserialize, Serialize};

use super::Record;
use crate::advisor::{AdviceError, Advisor, Method};
use crate::game::{Game, Move, MoveKind, Position};
use crate::progress::Work;
use crate::turn::Action;

/// A game, move by move. All figures are chances of winning, and lists are in seat order.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// False if any figure rests on an answer that is not exact.
    pub exact: bool,
    /// What brought each player from the start to the result.
    pub players: Vec<Account>,
    /// One for each move of the record.
    pub moves: Vec<ReviewedMove>,
}

/// One player's chances over a game. `start` and the six changes add up to `result`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Account {
    /// Before the first roll.
    pub start: f64,
    /// What the player's own rolls brought, beyond what was to be expected of them.
    pub own_luck: f64,
    /// What the others' rolls brought.
    pub others_luck: f64,
    /// What the player's own errors brought, which is never more than none.
    pub own_errors: f64,
    /// What the others' errors brought.
    pub others_errors: f64,
    /// What all the whole turns brought, whose dice nobody entered. It is luck and errors together.
    #[serde(default)]
    pub unsplit: f64,
    /// What corrected scores brought, and players who joined or left.
    #[serde(default)]
    pub changes: f64,
    /// The player's share of the win or, in an unfinished game, their chance after the last move.
    pub result: f64,
}

/// One move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Only a decision is judged. Any other move has no cost and no luck, and its own action as the best.
    pub kind: MoveKind,
    /// Who made it or, for a change, whom it is about.
    pub seat: usize,
    /// Where, unless in a roll-off or after the end.
    pub position: Option<Position>,
    /// What they did.
    pub action: Action,
    /// What was best.
    pub best: Action,
    /// What the decision gave up.
    pub cost: f64,
    /// What the dice then brought the mover.
    pub luck: f64,
    /// Everyone's chance afterwards.
    pub chances: Vec<f64>,
}

impl ReviewedMove {
    /// A decision that gives up at least this much is a blunder.
    pub const BLUNDER: f64 = 0.02;

    /// Whether it is one.
    pub fn is_blunder(&self) -> bool {
        self.cost >= Self::BLUNDER
    }
}

/// Reviews a recorded game, finished or not.
///
/// # Errors
/// As for [`Advisor::advise`].
pub fn review(advisor: &Advisor, record: &Record) -> Result<Review, AdviceError> {
    let steps: Vec<(Game, &Move)> = record.replay().map(|(game, step, _)| (game, step)).collect();
    let games = steps.iter().map(|(game, _)| game).chain([record.game()]);
    let (pass, mut standings) = (advisor.watcher().pass(Work::Advising, steps.len() as u64 + 1), Vec::new());
    for game in games {
        let mut standing = Standing::of(advisor, game)?;
        // Those who have not joined yet have no chance.
        standing.chances.resize(record.players().len(), 0.0);
        standings.push(standing);
        pass.finish(1)?;
    }
    let (first, last) = (&standings[0].chances, &standings[steps.len()].chances);
    let account = |(&start, &result)| Account { start, result, ..Account::default() };
    let mut players: Vec<Account> = first.iter().zip(last).map(account).collect();

    let mut moves = Vec::new();
    for ((game, step), [before, after]) in steps.iter().zip(standings.array_windows()) {
        let seat = if let Move::Change(change) = step { change.seat() } else { game.mover().unwrap_or(0) };
        let (kind, action) = (step.kind(), step.action());
        let best = if kind == MoveKind::Decision { before.best } else { action };
        let mut decided = match game.position().filter(|_| action != best) {
            Some(position) => {
                let analysis = advisor.analysis_for_everyone(position, before.method)?;
                game.by_seat(&advisor.chances_after(position, action, &analysis)?)
            }
            None => before.chances.clone(),
        };
        decided.resize(players.len(), 0.0);
        for (player, account) in players.iter_mut().enumerate() {
            let (errors, rest) = match kind {
                MoveKind::WholeTurn => (&mut account.own_errors, &mut account.unsplit),
                MoveKind::Change => (&mut account.own_errors, &mut account.changes),
                _ if player == seat => (&mut account.own_errors, &mut account.own_luck),
                _ => (&mut account.others_errors, &mut account.others_luck),
            };
            *errors += decided[player] - before.chances[player];
            *rest += after.chances[player] - decided[player];
        }
        let cost = (before.chances[seat] - decided[seat]).max(0.0);
        let luck = if kind == MoveKind::Decision { after.chances[seat] - decided[seat] } else { 0.0 };
        moves.push(ReviewedMove {
            kind,
            seat,
            position: game.position().cloned(),
            action,
            best,
            cost,
            luck,
            chances: after.chances.clone(),
        });
    }
    Ok(Review { exact: standings.iter().all(|standing| standing.exact), players, moves })
}

/// How a game stands between two moves.
struct Standing {
    chances: Vec<f64>,
    best: Action,
    exact: bool,
    method: Method,
}

impl Standing {
    fn of(advisor: &Advisor, game: &Game) -> Result<Self, AdviceError> {
        let Some(position) = game.position() else {
            return Ok(Self {
                chances: game.settled_chances(),
                best: Action::Roll,
                exact: true,
                method: Method::Solution,
            });
        };
        let method = advisor.method_of_advice(position);
        let advice = advisor.advise_by(position, method)?;
        Ok(Self {
            chances: game.by_seat(advice.chances()),
            best: advice.best(),
            exact: advice.is_exact(),
            method,
        })
    }
}
