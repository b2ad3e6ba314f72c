//! What each chart shows. The feature `svg` draws it too.

mod grid;
mod stop_at;
#[cfg(feature = "svg")]
mod svg;

pub use grid::{ScoreGrid, Seating};
use serde::Serialize;
pub use stop_at::StopAt;

use super::Wording;
use super::report::{CardReport, ReviewReport};
use crate::rules::Rules;
use crate::strategy::Card;
use crate::turn::Action;

/// A chart's words and data.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Chart {
    /// What it shows, and under which rules.
    pub title: String,
    /// How to read it, and whether it is exact.
    pub subtitles: Vec<String>,
    /// What to draw.
    pub plot: Plot,
}

/// A chart's data.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Plot {
    /// The best action at each pair of scores.
    Boundary(ScoreGrid<Action>),
    /// The mover's chance of winning at each pair of scores.
    Heatmap(ScoreGrid<f64>),
    /// Each player's chance through a game, in seat order.
    Game(Vec<ChanceLine>),
    /// A strategy's card.
    Card(Wording),
    /// The brains to stop at, at each pair of scores.
    #[serde(rename = "stop_at")]
    StopAt(ScoreGrid<StopAt>),
}

/// One player's chance through a game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ChanceLine {
    /// The player.
    pub name: String,
    /// Before the first move, and after each.
    pub chances: Vec<f64>,
    /// The places in `chances` from which the player blundered.
    pub blunders: Vec<usize>,
}

impl Chart {
    /// Each player's chance through a reviewed game.
    pub fn game(review: &ReviewReport) -> Self {
        let lines = review.players.iter().enumerate().map(|(seat, player)| {
            let after_each_move = review.moves.iter().map(|graded| graded.step.chances[seat]);
            let chances = [player.account.start]
                .into_iter()
                .chain(after_each_move)
                .collect();
            ChanceLine {
                name: player.name.clone(),
                chances,
                blunders: review.blunders(seat).collect(),
            }
        });
        let kind = if review.exact { "Exact" } else { "Estimated" };
        let subtitle =
            format!("{kind} chances with best play from then on. A cross marks a blunder.");
        let plot = Plot::Game(lines.collect());
        Self::new(
            "Chances through the game",
            review.game.rules(),
            vec![subtitle],
            plot,
        )
    }

    /// A card for two players, in the words of these rules.
    pub fn card(card: &Card, rules: &Rules) -> Self {
        Self::card_for_players(card, rules, 2)
    }

    /// The same for so many players.
    pub fn card_for_players(card: &Card, rules: &Rules, players: usize) -> Self {
        let report = CardReport::for_players(card, rules, players);
        let subtitles = report
            .warning()
            .map(str::to_owned)
            .into_iter()
            .chain([report.how()])
            .collect();
        Self::new(
            "Zombie Dice cheat sheet",
            rules,
            subtitles,
            Plot::Card(report.wording),
        )
    }

    fn new(what: &str, rules: &Rules, subtitles: Vec<String>, plot: Plot) -> Self {
        Self {
            title: format!("{what}: {rules} rules"),
            subtitles,
            plot,
        }
    }
}
