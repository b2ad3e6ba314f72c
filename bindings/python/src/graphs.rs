//! The rules that were used last, kept ready. Each call of `evaluate` and each unpickled position would
//! otherwise work out the graph of a turn again, which takes from milliseconds to seconds.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use zombie_dice::frontend::TableFinder;
use zombie_dice::machine::Machine;
use zombie_dice::{Advisor, Rules};

use crate::errors::Outcome;
use crate::watch::MakeMeter;
use crate::work;

const KEPT: usize = 2;

/// It is only ever locked with the GIL held, and so never during a fork.
static RECENT: Mutex<VecDeque<Advisor>> = Mutex::new(VecDeque::new());

/// An advisor with only the built-in tables, and with the graph of a turn worked out.
pub fn prepared(py: Python<'_>, make_meter: MakeMeter, rules: &Rules) -> Outcome<Advisor> {
    let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    let known = recent()
        .iter()
        .find(|advisor| advisor.rules() == rules)
        .cloned();
    let advisor = match known {
        Some(advisor) => advisor,
        None => {
            let new = Advisor::new(rules.clone()).with_progress(work::report);
            work::on_threads(py, make_meter, move || {
                TableFinder::new(new.clone(), Machine::new(work::notify)).check_memory()?;
                new.prepare()?;
                Ok(new)
            })?
        }
    };
    let mut recent = recent();
    recent.retain(|other| other.rules() != rules);
    recent.push_front(advisor.clone());
    recent.truncate(KEPT);
    Ok(advisor)
}
