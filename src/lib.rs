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
//! assert_eq!(format!("{:.4}", advice.win(Action::Roll).unwrap()), "0.5438");
//! assert_eq!(format!("{:.4}", advice.win(Action::Stop).unwrap()), "0.4890");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | start with |
//! | --- | --- |
//! | choose rules, house rules and expansions | [`Rules`] |
//! | ask about a [`Position`], given as text or as a [`Setup`] | [`Advisor`] |
//! | solve other rules, or for more players | [`solve()`], [`Solver`] and [`Table`] |
//! | play with seeded, scripted or your own dice | [`Game`] |
//! | judge a bot, exactly or by playing | [`Strategy`], [`evaluate()`] and [`Simulation`] |
//! | watch or cancel long work | [`Advisor::with_progress`] and [`Solver::solve_with`] |
//! | write a game down and go over it | [`Record`] and [`review()`] |
//!
//! Seats and indexes count from 0. Only `turn` counts from 1, as it does in a position's text and JSON.
//! The library never prints, and bad input gets a typed error that names its cause.
//!
//! The features `parallel` (threads), `fs` (`load` and `save`) and `cli` (the program) are on by default.
//! With none, it needs no files, threads, clock or system randomness.
//!
//! Zombie Dice belongs to Steve Jackson Games. This project is unofficial.

mod advisor;
mod error;
mod evaluate;
mod exactness;
#[cfg(feature = "fs")]
pub mod files;
pub mod frontend;
mod game;
pub mod limits;
mod parallel;
mod progress;
mod record;
mod review;
mod rules;
mod simulate;
mod solver;
mod strategy;
mod table;
mod turn;
mod words;

/// Reading what people type as the library does, and showing it safely.
pub mod text {
    pub use crate::words::{printable, straighten, synonyms_of};
}

pub use advisor::{
    Accuracy, Advice, AdviceError, Advisor, Blend, Explanation, NextRoll, Place, PolicyRow, Prospect,
    Selection, Swing, ValueRow,
};
pub use error::Error;
pub use evaluate::{Duel, Mistake, Opponent, TurnReport, evaluate, evaluate_turn};
#[cfg(feature = "fs")]
pub use files::FileError;
pub use game::{
    Dice, DiceSource, Entry, Event, Game, Move, Phase, PlayError, Position, PositionError, Question, Request,
    Roll, ScriptedDice, SeededDice, Setup, Throw,
};
pub use progress::{Progress, Work};
pub use record::{Player, Record, RecordError};
pub use review::{Account, Review, ReviewedMove, review};
pub use rules::{Die, Ending, Expansion, Face, Refill, Rules, RulesError, Tie};
pub use simulate::{
    GameResult, SampledRate, Simulation, SimulationReport, Solo, SoloRolls, simulate_solo, simulate_solo_with,
};
pub use strategy::{
    Blind, Builtin, Card, Choice, Condition, Line, Quantity, Strategy, StrategyError, Wording,
};
pub use table::{Cost, SolveError, Solver, Table, TableError, Verification, VerifyError, solve};
pub use turn::{Action, Bus, BusFace, Unplayable};
pub use words::UnknownWord;
