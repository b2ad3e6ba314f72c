//! A recorded game's blunders, and luck apart from skill.

use std::fmt;

use serde::Serialize;

use crate::error::Error;
use crate::frontend::TableFinder;
use crate::frontend::wording::{self, list, percent, points};
use crate::game::Game;
use crate::record::{Account, Record, ReviewedMove, review};

/// What `review` prints.
#[derive(Clone, Debug, Serialize)]
pub struct ReviewReport {
    pub(crate) exact: bool,
    pub(crate) players: Vec<NamedAccount>,
    pub(crate) moves: Vec<GradedMove>,
    finished: bool,
    cut_short: bool,
    #[serde(skip)]
    pub(crate) game: Game,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct NamedAccount {
    #[serde(flatten)]
    pub(crate) account: Account,
    pub(crate) name: String,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct GradedMove {
    /// Its seat counts from 1.
    #[serde(flatten)]
    pub(crate) step: ReviewedMove,
    blunder: bool,
}

impl ReviewReport {
    /// Reviews a game, with the best table to hand.
    ///
    /// # Errors
    /// As for [`TableFinder::ready_for`] and [`review`].
    pub fn new(finder: &mut TableFinder, record: &Record) -> Result<Self, Error> {
        let review = review(finder.ready_to_follow(record.players().len())?, record)?;
        let names = record.players().iter().map(|player| player.name.clone());
        let grade = |step: ReviewedMove| GradedMove {
            blunder: step.is_blunder(),
            step: ReviewedMove { seat: step.seat + 1, ..step },
        };
        let named = |(name, account)| NamedAccount { account, name };
        Ok(Self {
            exact: review.exact,
            players: names.zip(review.players).map(named).collect(),
            moves: review.moves.into_iter().map(grade).collect(),
            finished: record.game().winners().is_some(),
            cut_short: record.cut_short().is_some(),
            game: record.game().clone(),
        })
    }

    /// The names of the columns of its [rows](ReviewReport::rows).
    pub fn columns(&self) -> impl Iterator<Item = String> {
        let common = ["move", "seat", "player", "position", "action", "best", "cost", "luck", "exact"];
        common.map(String::from).into_iter().chain((1..=self.players.len()).map(|seat| format!("win_{seat}")))
    }

    /// A row for each move, for a CSV writer.
    pub fn rows(&self) -> impl Iterator<Item = impl Serialize> {
        self.moves.iter().zip(1_usize..).map(|(GradedMove { step, .. }, number)| {
            let ReviewedMove { seat, position, action, best, cost, luck, chances, .. } = step;
            let name = &self.players[seat - 1].name;
            // A spreadsheet would run a name that starts like a formula.
            let name = if name.starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name.clone() };
            let position = position.as_ref().map(ToString::to_string);
            (number, seat, name, position, action, best, cost, luck, u8::from(self.exact), chances)
        })
    }

    /// The places in `moves` of a player's blunders. The seat counts from 0.
    pub(crate) fn blunders(&self, seat: usize) -> impl Iterator<Item = usize> {
        (0..self.moves.len())
            .filter(move |&place| self.moves[place].blunder && self.moves[place].step.seat == seat + 1)
    }
}

impl fmt::Display for ReviewReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.players.iter().map(|player| player.name.chars().count()).fold(6, usize::max);
        writeln!(f, "move  {:<width$}  did    cost  position", "player")?;
        for (GradedMove { step, blunder }, number) in self.moves.iter().zip(1..) {
            let ReviewedMove { seat, position, action, best, cost, .. } = step;
            if let Some(position) = position.as_ref().filter(|position| position.actions().count() > 1) {
                let grade = if *blunder { "BLUNDER: " } else { "" };
                let verdict =
                    if action == best { String::new() } else { format!("  {grade}{best} was best") };
                let (name, points) = (&self.players[seat - 1].name, 100.0 * cost);
                writeln!(f, "{number:>4}  {name:<width$}  {action:<4} {points:>6.2}  {position}{verdict}")?;
            }
        }
        writeln!(f, "\nIn points of win chance, start + luck + errors = result.\n")?;
        let changes = "own dice  others' dice  own errors  others' errors";
        writeln!(f, "{:<width$}    start  {changes}   result  blunders", "")?;
        for (seat, NamedAccount { account, name }) in self.players.iter().enumerate() {
            let [own_luck, others_luck] = [account.own_luck, account.others_luck].map(points);
            let [own_errors, others_errors] = [account.own_errors, account.others_errors].map(points);
            write!(f, "{name:<width$} {:>8} {own_luck:>9} {others_luck:>13} ", percent(account.start))?;
            let (result, blunders) = (percent(account.result), self.blunders(seat).count());
            writeln!(f, "{own_errors:>11} {others_errors:>15} {result:>8} {blunders:>9}")?;
        }
        match self.game.winners() {
            Some(seats) => write!(f, "\n{} won", list(seats.iter().map(|&seat| &self.players[seat].name)))?,
            None => write!(f, "\nThe game is unfinished")?,
        }
        writeln!(f, ", at {}.\nRules: {}", list(self.game.scores()), wording::rules(self.game.rules()))?;
        f.write_str(if self.exact {
            "These figures are exact."
        } else {
            "These figures are not exact: they rest on estimates, or on a table with too loose a bound."
        })
    }
}
