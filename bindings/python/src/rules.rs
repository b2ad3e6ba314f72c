//! The class `Rules`.

use std::path::PathBuf;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString, PyType};
use serde_json::Value;
use zombie_dice::frontend::rules_named;
use zombie_dice::frontend::text::printable;

use crate::data;
use crate::errors::{Outcome, RulesError};

/// The rules of a game.
///
/// `rules` is a preset (`"common"`, `"official"`, `"team-2"` or `"team-3"`), a rules file or other `Rules`.
/// Each keyword changes it as that key of a rules file would: `target`, `shotguns`, `refill`, `ending`, `tie`,
/// `max_rolls`, `expansions`, and `dice`, which lists the whole cup.
///
/// >>> Rules("official", target=15, expansions=["heroes"])
/// <Rules: official with heroes, target = 15>
#[pyclass(module = "zombie_dice", frozen, eq, hash)]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rules(pub zombie_dice::Rules);

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(signature = (rules = None, **settings))]
    pub fn new(
        rules: Option<&Bound<'_, PyAny>>,
        settings: Option<&Bound<'_, PyDict>>,
    ) -> Outcome<Self> {
        let base = rules.map_or_else(|| Ok(zombie_dice::Rules::common()), named)?;
        let Some(settings) = settings else {
            return Ok(Self(base));
        };
        let read = |item: Bound<'_, PyAny>| {
            let (key, value): (String, Bound<'_, PyAny>) = item.extract()?;
            let value = data::read(&value).map_err(|fault| {
                RulesError::new_err(format!("in `{}`: {fault}", printable(&key)))
            })?;
            Ok((key, setting(&value)))
        };
        let settings = settings
            .items()
            .iter()
            .map(read)
            .collect::<PyResult<Vec<_>>>()?;
        let settings: Vec<(&str, &str)> = settings
            .iter()
            .map(|(key, value)| (&**key, &**value))
            .collect();
        Ok(Self(base.with_settings(&settings)?))
    }

    /// Reads the text of a rules file.
    #[classmethod]
    fn from_toml(_class: &Bound<'_, PyType>, text: &str) -> Outcome<Self> {
        Ok(Self(zombie_dice::Rules::from_toml(text)?))
    }

    /// The text of a rules file that means these rules.
    fn to_toml(&self) -> String {
        self.0.to_toml()
    }

    /// The brains that bring on the end of the game.
    #[getter]
    fn target(&self) -> u32 {
        self.0.target()
    }

    /// The shotguns that bust a turn.
    #[getter]
    fn shotguns(&self) -> u32 {
        self.0.shotguns()
    }

    /// What happens when the cup runs low.
    #[getter]
    fn refill(&self) -> &'static str {
        self.0.refill().name()
    }

    /// Who gets a turn once someone has the target.
    #[getter]
    fn ending(&self) -> &'static str {
        self.0.ending().name()
    }

    /// How a tie is settled.
    #[getter]
    fn tie(&self) -> &'static str {
        self.0.tie().name()
    }

    /// The most rolls in anyone's turn, or `None` for no limit.
    #[getter]
    fn max_rolls(&self) -> Option<u32> {
        self.0.max_rolls()
    }

    /// How many dice of each kind the full cup holds, with those of any expansion.
    #[getter]
    fn dice<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0
            .dice()
            .iter()
            .map(|die| (die.name(), die.count()))
            .into_py_dict(py)
    }

    /// Two, or the number of teams if the rules fix that.
    #[getter]
    fn fewest_players(&self) -> usize {
        self.0.fewest_players()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        self.0.preset_name().map_or_else(
            || format!("<Rules: {}>", self.0),
            |name| format!("Rules('{name}')"),
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((
            py.get_type::<Self>().getattr("from_toml")?,
            (self.to_toml(),),
        ))
    }
}

fn named(rules: &Bound<'_, PyAny>) -> Outcome<zombie_dice::Rules> {
    if let Ok(rules) = rules.cast::<Rules>() {
        return Ok(rules.get().0.clone());
    }
    let wrong = |_| {
        PyTypeError::new_err(format!(
            "rules are a preset, a file or `Rules`, not {rules:?}"
        ))
    };
    let name: PathBuf = rules.extract().map_err(wrong)?;
    if rules.is_instance_of::<PyString>() {
        return Ok(rules_named(&name)?);
    }
    zombie_dice::Rules::load(&name)
        .map(Ok)
        .unwrap_or_else(|fault| {
            Err(crate::errors::Failure::from(fault)
                .at(format_args!("in the rules {}", name.display())))
        })
}

/// A value as `--set` takes it, which is TOML or a bare word.
fn setting(value: &Value) -> String {
    let list = |items: Vec<String>| items.join(", ");
    match value {
        Value::Null => "none".to_owned(),
        Value::Array(items) => format!("[{}]", list(items.iter().map(setting).collect())),
        Value::Object(entries) => {
            let entry = |(key, value): (&String, _)| {
                format!("{} = {}", Value::from(&**key), setting(value))
            };
            format!("{{ {} }}", list(entries.iter().map(entry).collect()))
        }
        // JSON writes these as TOML does.
        Value::String(_) | Value::Number(_) | Value::Bool(_) => value.to_string(),
    }
}
