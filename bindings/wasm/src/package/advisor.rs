//! The questions that the package can ask.
//!
//! Each takes three steps, because a table can only be fetched between calls: `read` checks a position,
//! JavaScript supplies any table that it wants, and another method answers it.

use std::time::Duration;

use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;
use zombie_dice::frontend::report::Answer;
use zombie_dice::frontend::{ErrorCode, Host, Query, TableFinder};
use zombie_dice::game::Question;
use zombie_dice::strategy::Builtin;
use zombie_dice::{Position, Rules};

use super::Result;
use super::failure::Failure;
use crate::clock;
use crate::tables::{WantedTable, with_table};

/// Half of what WebAssembly can address. Work that needs more is refused, since running out would end the module.
const MOST_BYTES: u64 = 2_000_000_000;

/// A host with a clock and a limit on memory, which stores no tables.
struct Runtime;

impl Host for Runtime {
    fn usable_memory(&self) -> Option<u64> {
        Some(MOST_BYTES)
    }

    fn clock(&self) -> Option<Duration> {
        Some(clock::now())
    }
}

/// A position that has been checked against an advisor's rules.
#[wasm_bindgen]
pub struct CheckedQuestion {
    question: Question,
    /// How many scores it has.
    #[wasm_bindgen(readonly)]
    pub players: usize,
    /// Whether advice about it would come from a table that the advisor lacks. A last round needs none.
    #[wasm_bindgen(readonly, js_name = lacksTable)]
    pub lacks_table: bool,
}

impl CheckedQuestion {
    /// Its one position, for an `asker` that cannot work from counts.
    fn position(&self, asker: &str) -> Result<&Position> {
        self.question.position().ok_or_else(|| {
            let problem = format!("{asker} needs the colour of every die");
            Failure::new(ErrorCode::Position, problem)
        })
    }
}

/// Answers under one set of rules. The page's first download leaves out the methods of this class, by its name.
#[wasm_bindgen]
pub struct Advisor {
    finder: TableFinder,
}

#[wasm_bindgen]
impl Advisor {
    /// `rules` is the name of a preset or the text of a rules file. A limit must be a positive number.
    #[wasm_bindgen(constructor)]
    pub fn new(rules: &str, seconds: Option<f64>, bytes: Option<f64>) -> Result<Self> {
        let is_a_file = rules.contains(['=', '\n']);
        let rules = if is_a_file {
            Rules::from_toml(rules)?
        } else {
            Rules::preset(rules)?
        };
        let mut advisor = zombie_dice::Advisor::without_tables(rules).with_clock(clock::now);
        if let Some(seconds) = seconds {
            let limit = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
            advisor = advisor.with_time_limit(limit);
        }
        if let Some(bytes) = bytes {
            advisor = advisor.with_memory_limit(MOST_BYTES.min(bytes as u64));
        }
        let finder = TableFinder::new(advisor, Runtime);
        finder.check_memory()?;
        finder.advisor().prepare()?;
        Ok(Self { finder })
    }

    /// The name of the table for so many players, if the package has one and the advisor lacks it.
    #[wasm_bindgen(js_name = wantedFile)]
    pub fn wanted_file(&self, players: usize) -> Option<String> {
        WantedTable::of(self.finder.advisor(), players)?.file
    }

    #[wasm_bindgen(js_name = addTable)]
    pub fn add_table(&mut self, bytes: &[u8]) -> Result<()> {
        let advisor = with_table(self.finder.advisor(), bytes)?;
        self.finder = TableFinder::new(advisor, Runtime);
        Ok(())
    }

    pub fn prepare(&mut self, players: usize) -> Result<()> {
        Ok(self.finder.prepare_for(players)?)
    }

    pub fn read(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Position")] position: JsValue,
    ) -> Result<CheckedQuestion> {
        let query: Query = serde_wasm_bindgen::from_value(position)
            .map_err(|error| Failure::of_conversion(ErrorCode::Position, &error))?;
        let question = self.finder.advisor().question_from(&query)?;
        Ok(CheckedQuestion {
            players: question.first().scores().len(),
            lacks_table: !self.finder.lacks_no_table_at(question.first()),
            question,
        })
    }

    #[wasm_bindgen(unchecked_return_type = "Advice")]
    pub fn advise(&mut self, checked: &CheckedQuestion) -> Result<JsValue> {
        as_json(&Answer::new(&mut self.finder, &checked.question, false)?)
    }

    #[wasm_bindgen(unchecked_return_type = "ExplainedAdvice")]
    pub fn explain(&mut self, checked: &CheckedQuestion) -> Result<JsValue> {
        checked.position("`explain`")?;
        as_json(&Answer::new(&mut self.finder, &checked.question, true)?)
    }

    /// What the built-in strategy of this name does. `random` is from 0 up to 1.
    #[wasm_bindgen(unchecked_return_type = "Action")]
    pub fn act(&mut self, bot: &str, checked: &CheckedQuestion, random: f64) -> Result<String> {
        let builtin: Builtin = bot.parse()?;
        let position = checked.position("a bot")?;
        let action = self.finder.bot_action(builtin, position, random)?;
        Ok(action.to_string())
    }
}

/// The value that `JSON.parse` would make of what the command line prints.
fn as_json(answer: &Answer) -> Result<JsValue> {
    answer
        .serialize(&Serializer::json_compatible())
        .map_err(|error| Failure::of_conversion(ErrorCode::Other, &error))
}
