//! Zombie Dice, solved: exact chances of winning, and the best move in any position.
//!
//! ```
//! use zombie_dice::{Action, Advisor, Rules};
//!
//! // The presets' tables are built in: no file is read and nothing is solved.
//! let advisor = Advisor::new(Rules::common());
//! let position = advisor.position("5,7 brains=ggy shotguns=r feet=g")?;
//! assert!(advisor.should_roll(&position)?);
//!
//! let advice = advisor.advise(&position)?;
//! assert_eq!(format!("{:.4}", advice.win(Action::Roll).unwrap()), "0.5000");
//! assert_eq!(format!("{:.4}", advice.win(Action::Stop).unwrap()), "0.5000");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advisor;
mod evaluate;
#[cfg(feature = "fs")]
mod files;
mod game;
pub mod limits;
mod parallel;
mod record;
mod review;
mod rules;
mod simulate;
mod solver;
mod strategy;
mod table;
mod turn;
mod words;

pub use advisor::{
    Accuracy, Advice, AdviceError, Advisor, Blend, Explanation, NextRoll, Place, PolicyRow, Prospect,
    Selection, Swing, ValueRow,
};
pub use evaluate::{Duel, Mistake, Opponent, TurnReport, evaluate, evaluate_turn};
#[cfg(feature = "fs")]
pub use files::FileError;
pub use game::{
    Dice, DiceSource, Event, Game, Move, Phase, PlayError, Position, PositionError, Question, Roll,
    ScriptedDice, SeededDice, Setup, Throw,
};
pub use record::{Player, Record, RecordError};
pub use review::{Account, Review, ReviewedMove, review};
pub use rules::{Die, Ending, Expansion, Face, Refill, Rules, RulesError, Tie};
pub use simulate::{Estimate, GameResult, Simulation, Solo, SoloRolls, Tally, simulate_solo};
pub use strategy::{Blind, Builtin, Card, Choice, Condition, Line, Quantity, Strategy, StrategyError};
pub use table::{Cost, Progress, SolveError, Solver, Table, TableError, Verification, VerifyError, solve};
pub use turn::{Action, Bus, BusFace, Unplayable};
pub use words::UnknownWord;
