//! What a program, a page or a binding needs on top of the solver, with no input or output of its own.
//!
//! A [`TableFinder`] chooses, loads or solves tables, with the store that a [`Host`] hands in. A [`Sitting`]
//! is a game in progress, and a [`ScorePad`] is one without advice. Each [`report`] and [`chart`] is what a command of the `zombie-dice` program prints.

mod by_turn;
pub mod chart;
mod column_names;
mod display;
mod events;
mod explanation;
mod host;
mod menu;
mod narration;
mod position_columns;
pub mod report;
#[cfg(feature = "fs")]
mod rules_name;
mod score_pad;
mod sheet;
mod sitting;
mod start;
mod strategy_name;
mod tables;
pub mod wording;

pub use events::{AdviceEvent, AnswerEvent, MoveEvent};
pub use explanation::{Reasons, RollReasons};
pub use host::{Host, Notice, TableKey};
pub use menu::{RuleChoices, RuleField};
pub use narration::{Style, standing};
pub use position_columns::PositionColumns;
#[cfg(feature = "fs")]
pub use rules_name::rules_named;
pub use score_pad::{ScorePad, TurnSoFar};
pub use sheet::{Cell, Sheet};
pub use sitting::Sitting;
pub use start::Start;
pub use strategy_name::StrategyName;
pub use tables::TableFinder;

pub use crate::parallel::on_this_thread;
