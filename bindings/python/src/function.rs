//! A Python function as a strategy.
//!
//! An evaluation asks about tens of millions of positions, and a call into Python takes a microsecond. So a function's
//! answers are remembered by the facts that it has looked at. Until it looks at the scores or the rolls it is taken to
//! ignore them, which is quicker still, and when it first does the evaluation starts again.
//!
//! All that rests on its always answering a position alike. A few answers are checked along the way, which ends the
//! work early for one that is plainly random, and every kind of answer is checked afterwards.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyMapping, PyString};
use rustc_hash::FxHashMap;
use zombie_dice::Action;
use zombie_dice::strategy::{Choice, Strategy, StrategyError};

use crate::facts::{Fact, Facts};
use crate::position::Position;
use crate::witnesses::Witnesses;
use crate::{data, errors, shutdown};

/// The first so many answers are checked by asking again, and after them one in so many.
const CHECKS: u64 = 1_021;
const MOST_ANSWERS: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Real games, in which it is asked each time and may do as it likes.
    Playing,
    /// Exact figures, which hold only if it always answers a position alike.
    Evaluating,
}

pub struct Function {
    function: Py<PyAny>,
    purpose: Purpose,
    /// Only the one thread that calls the function ever locks it.
    memory: Mutex<Memory>,
}

#[derive(Default)]
struct Memory {
    looked_at: Facts,
    answers: FxHashMap<Box<[u64]>, Choice>,
    key: Vec<u64>,
    decisions: u64,
    has_surprised: bool,
    witnesses: Witnesses,
}

impl Function {
    pub fn new(function: Py<PyAny>, purpose: Purpose) -> Self {
        Self {
            function,
            purpose,
            memory: Mutex::default(),
        }
    }

    /// Whether it ended the work by looking at what it was taken to ignore. Asking clears that.
    pub fn take_surprise(&self) -> bool {
        std::mem::take(&mut self.memory().has_surprised)
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Its choice, and what it looked at.
    fn call(&self, position: &zombie_dice::Position) -> Result<(Choice, Facts), StrategyError> {
        let called = Python::attach(|py| {
            shutdown::check()?;
            let shown = Bound::new(py, Position::shown_to_a_strategy(position))?;
            let answer = self.function.bind(py).call1((&shown,))?;
            Ok((choice(&answer, position)?, shown.get().seen()))
        });
        called.map_err(|own: PyErr| StrategyError::Other(own.into()))
    }

    fn call_and_remember(
        &self,
        memory: &mut Memory,
        position: &zombie_dice::Position,
    ) -> Result<Choice, StrategyError> {
        let (choice, seen) = self.call(position)?;
        let before = memory.looked_at;
        let all = Facts(memory.looked_at.0 | seen.0);
        if all != before || memory.answers.len() == MOST_ANSWERS {
            memory.answers.clear();
        }
        memory.looked_at = all;
        memory.has_surprised = all.has_a_score() != before.has_a_score()
            || all.has(Fact::Rolls) != before.has(Fact::Rolls);
        if memory.has_surprised {
            return Err(StrategyError::Cancelled);
        }
        let is_remembered = all.write_key(&mut memory.key, position);
        if is_remembered {
            memory.answers.insert(memory.key.as_slice().into(), choice);
        }
        memory.witnesses.note(position, choice, is_remembered);
        Ok(choice)
    }

    fn recall(&self, position: &zombie_dice::Position) -> Result<Choice, StrategyError> {
        let memory = &mut *self.memory();
        if memory.has_surprised {
            return Err(StrategyError::Cancelled);
        }
        memory.looked_at.write_key(&mut memory.key, position);
        let known = memory.answers.get(&*memory.key).copied();
        let choice = known.map_or_else(|| self.call_and_remember(memory, position), Ok)?;
        memory.decisions += 1;
        if memory.decisions < CHECKS || memory.decisions.is_multiple_of(CHECKS) {
            self.check(position, choice)?;
        }
        Ok(choice)
    }

    /// Once an evaluation is over, refuses a function that does not stand by its answers.
    pub fn ask_again(&self) -> Result<(), StrategyError> {
        let witnesses = std::mem::take(&mut self.memory().witnesses);
        witnesses
            .rounds()
            .try_for_each(|(position, choice)| self.check(position, *choice))
    }

    fn check(
        &self,
        position: &zombie_dice::Position,
        earlier: Choice,
    ) -> Result<(), StrategyError> {
        // Weights that are not numbers are unequal too, but have a message of their own.
        if self.call(position)?.0 == earlier || earlier.chance(Action::Stop).is_nan() {
            return Ok(());
        }
        let fault = errors::StrategyError::new_err(format!(
            "the strategy gave two different answers at `{position}`, so it has no exact value; \
             to play at random, return the chance of rolling, such as 0.5"
        ));
        Err(StrategyError::Other(fault.into()))
    }
}

impl Strategy for Function {
    fn choose(&self, position: &zombie_dice::Position) -> Result<Choice, StrategyError> {
        match self.purpose {
            Purpose::Playing => Ok(self.call(position)?.0),
            Purpose::Evaluating => self.recall(position),
        }
    }

    fn looks_at_scores(&self) -> bool {
        self.purpose == Purpose::Playing || self.memory().looked_at.has_a_score()
    }

    fn rolls_counted(&self) -> u32 {
        if self.purpose == Purpose::Playing || self.memory().looked_at.has(Fact::Rolls) {
            u32::MAX
        } else {
            0
        }
    }
}

/// What a function means by what it returned.
pub fn choice(answer: &Bound<'_, PyAny>, position: &zombie_dice::Position) -> PyResult<Choice> {
    let go_on = || {
        if position.allows(Action::Roll) {
            Action::Roll
        } else {
            Action::Bus
        }
    };
    let by_truth = |rolls: bool| Ok(if rolls { go_on() } else { Action::Stop }.into());
    let refuse = |why: &dyn std::fmt::Display| {
        errors::StrategyError::new_err(format!(
            "the strategy returned {answer:?} at `{position}`: {why}"
        ))
    };
    if let Ok(rolls) = answer.cast::<PyBool>() {
        by_truth(rolls.is_true())
    } else if answer.is_instance_of::<PyInt>() {
        by_truth(answer.is_truthy()?)
    } else if let Ok(word) = answer.cast::<PyString>() {
        word.to_string_lossy()
            .parse::<Action>()
            .map(Choice::from)
            .map_err(|unknown| refuse(&unknown))
    } else if let Ok(chance) = answer.cast::<PyFloat>().map(PyFloatMethods::value) {
        let mixed = Choice::weighted([(go_on(), chance), (Action::Stop, 1.0 - chance)]);
        (0.0..=1.0)
            .contains(&chance)
            .then_some(mixed)
            .ok_or_else(|| refuse(&"a chance is from 0 to 1"))
    } else if answer.cast::<PyMapping>().is_ok() {
        data::read::<BTreeMap<Action, f64>>(answer)
            .map(Choice::from)
            .map_err(|fault| refuse(&fault))
    } else {
        // NumPy's numbers and truth values have `item`.
        let plain = answer.call_method0(pyo3::intern!(answer.py(), "item")).ok();
        let plain = plain
            .filter(|plain| plain.is_instance_of::<PyInt>() || plain.is_instance_of::<PyFloat>());
        let expected = "expected true to roll or false to stop, an action, a chance of rolling, or a dict of weights";
        choice(&plain.ok_or_else(|| refuse(&expected))?, position)
    }
}
