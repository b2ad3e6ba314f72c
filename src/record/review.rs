//! Going over a game: what each decision cost, and how much of the result was luck.

use serde::{Deserialize, Serialize};

use super::Record;
use crate::advisor::{AdviceError, Advisor, Estimates, Interest};
use crate::game::{Game, MoveKind, Position};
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

    /// Whether the move is a [blunder](Self::BLUNDER).
    pub fn is_blunder(&self) -> bool {
        self.cost >= Self::BLUNDER
    }

    /// The move's position, if the mover had a choice there.
    pub fn choice(&self) -> Option<&Position> {
        let position = self.position.as_ref()?;
        (self.kind == MoveKind::Decision && position.actions().count() > 1).then_some(position)
    }
}

/// Reviews a recorded game, finished or not.
///
/// # Errors
/// As for [`Advisor::advise`].
pub fn review(advisor: &Advisor, record: &Record) -> Result<Review, AdviceError> {
    advisor.engine_for(&record.start().position)?;
    let pass = advisor
        .watcher()
        .step_counter(Work::Advising, record.moves().len() as u64 + 1);
    let seats = record.players().len();
    let games = std::iter::once(record.start().clone())
        .chain(record.replay_in_full().map(|(.., next)| next));
    let positions = games.filter_map(|game| game.position().cloned());
    let to_sweep = positions.filter(|position| advisor.stored_chances(position).is_none());
    let to_sweep: Vec<Position> = to_sweep.collect();
    let mut interests = advisor.interests_along(&to_sweep)?.into_iter();
    let mut before = Appraisal::of(advisor, record.start(), seats, &mut interests)?;
    pass.finish(1)?;
    let mut review = Review {
        exact: before.exact,
        players: Vec::new(),
        moves: Vec::new(),
    };
    for &start in &before.chances {
        review.players.push(Account {
            start,
            result: start,
            ..Account::default()
        });
    }

    for (game, step, _, next) in record.replay_in_full() {
        let kind = step.kind();
        let action = step.action();
        let seat = step.seat_in(&game).unwrap_or(0);
        let best = if kind == MoveKind::Decision {
            before.best
        } else {
            action
        };

        // What a decision changes before any dice fall is an error. The rest is luck.
        let mut decided = before.chances.clone();
        if let Some(position) = game.position().filter(|_| action != best) {
            let source = advisor.source(position, Estimates::ForMany)?;
            let analysis = advisor.analysis(position, source, before.interest)?;
            let own = analysis.worths(position)[action as usize];
            decided = game.by_seat(&advisor.chances_after(position, action, own, &analysis)?);
            decided.resize(seats, 0.0);
        }
        let after = Appraisal::of(advisor, &next, seats, &mut interests)?;
        for (player, account) in review.players.iter_mut().enumerate() {
            let (errors, rest) = match kind {
                MoveKind::WholeTurn => (&mut account.own_errors, &mut account.unsplit),
                MoveKind::Change => (&mut account.own_errors, &mut account.changes),
                _ if player == seat => (&mut account.own_errors, &mut account.own_luck),
                _ => (&mut account.others_errors, &mut account.others_luck),
            };
            *errors += decided[player] - before.chances[player];
            *rest += after.chances[player] - decided[player];
            account.result = after.chances[player];
        }

        let cost = (before.chances[seat] - decided[seat]).max(0.0);
        let luck = if kind == MoveKind::Decision {
            after.chances[seat] - decided[seat]
        } else {
            0.0
        };
        let position = game.position().cloned();
        let chances = after.chances.clone();
        review.moves.push(ReviewedMove {
            kind,
            seat,
            position,
            action,
            best,
            cost,
            luck,
            chances,
        });
        review.exact &= after.exact;
        before = after;
        pass.finish(1)?;
    }
    Ok(review)
}

/// Each player's chance between two moves, and the best action there.
struct Appraisal {
    chances: Vec<f64>,
    best: Action,
    exact: bool,
    /// The one with which its position was analysed.
    interest: Interest,
}

impl Appraisal {
    /// It takes the next of the `interests` if the game has a position.
    fn of(
        advisor: &Advisor,
        game: &Game,
        seats: usize,
        interests: &mut impl Iterator<Item = Interest>,
    ) -> Result<Self, AdviceError> {
        let mut appraisal = Self {
            chances: game.settled_chances(),
            best: Action::Roll,
            exact: true,
            interest: Interest::Everyone,
        };
        let stored = game
            .position()
            .and_then(|start| advisor.stored_chances(start));
        if let Some((chances, accuracy)) = stored {
            appraisal.chances = game.by_seat(&chances);
            appraisal.exact = accuracy.is_exact();
        } else if let Some(position) = game.position() {
            appraisal.interest = interests.next().unwrap_or(appraisal.interest);
            let source = advisor.source(position, Estimates::ForMany)?;
            let advice = advisor.advise_with(position, source, appraisal.interest)?;
            appraisal.chances = game.by_seat(advice.chances());
            appraisal.best = advice.best();
            appraisal.exact = advice.is_exact();
        }
        // Those who have not joined yet have no chance.
        appraisal.chances.resize(seats, 0.0);
        Ok(appraisal)
    }
}
