//! Python's plain data, read by serde.
//!
//! `pythonize` will not do here: it refuses NumPy's numbers and arrays, and follows a list that holds itself
//! until the stack overflows.

use std::ops::RangeInclusive;
use std::time::Duration;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyMapping, PyRange, PyString, PyTuple};
use serde::de::value::{Error, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, Deserializer, Error as _, IntoDeserializer, Visitor};

use crate::errors;

const DEEPEST: u8 = 8;

pub fn read<T: DeserializeOwned>(object: &Bound<'_, PyAny>) -> Result<T, Error> {
    T::deserialize(Data::new(object.clone()))
}

/// An argument that must be a whole number in a range.
pub fn whole(name: &str, given: &Bound<'_, PyAny>, range: RangeInclusive<u64>) -> PyResult<u64> {
    given
        .extract()
        .ok()
        .filter(|number| range.contains(number))
        .ok_or_else(|| {
            let (least, most) = range.into_inner();
            errors::Error::new_err(format!(
                "`{name}` must be a whole number from {least} to {most}, not {given:?}"
            ))
        })
}

/// An argument that must be a number of seconds.
pub fn seconds(name: &str, given: &Bound<'_, PyAny>) -> PyResult<Duration> {
    let number = given.extract().ok();
    let duration = number.and_then(|number| Duration::try_from_secs_f64(number).ok());
    duration.ok_or_else(|| {
        errors::Error::new_err(format!(
            "`{name}` must be a number of seconds, such as 0.2, not {given:?}"
        ))
    })
}

/// An argument that may be left out, and is otherwise a number of players or a place among them, from 1.
pub fn player_number(
    name: &str,
    given: Option<&Bound<'_, PyAny>>,
    least: u64,
) -> PyResult<Option<usize>> {
    let range = least..=zombie_dice::limits::PLAYERS as u64;
    given
        .map(|given| Ok(whole(name, given, range)? as usize))
        .transpose()
}

/// An argument that may be left out, and is otherwise a list of scores or their text.
pub fn scores(given: Option<&Bound<'_, PyAny>>) -> errors::Outcome<Option<Vec<u32>>> {
    let Some(given) = given else { return Ok(None) };
    if let Ok(text) = given.extract() {
        return Ok(Some(zombie_dice::Setup::parse_scores(text)?));
    }
    Ok(Some(read(given).map_err(|fault| {
        errors::PositionError::new_err(format!("in the scores: {fault}"))
    })?))
}

pub struct Data<'py> {
    object: Bound<'py, PyAny>,
    depth: u8,
}

impl<'py> Data<'py> {
    pub fn new(object: Bound<'py, PyAny>) -> Self {
        Self { object, depth: 0 }
    }

    /// A data frame has NaN or `pandas.NA` where a value is left out.
    fn is_left_out(&self) -> bool {
        let object = &self.object;
        if object.is_instance_of::<PyInt>()
            || object.is_instance_of::<PyString>()
            || object.is_instance_of::<PyList>()
        {
            return false;
        }
        let Ok(kind) = object.get_type().name() else {
            return false;
        };
        match kind.to_str().unwrap_or_default() {
            "NoneType" | "NAType" => true,
            kind => kind.starts_with("float") && object.extract().is_ok_and(f64::is_nan),
        }
    }
}

impl<'de> Deserializer<'de> for Data<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Self { object, depth } = self;
        let inner = |object| Data {
            object,
            depth: depth + 1,
        };
        if depth > DEEPEST {
            Err(Error::custom("it is nested too deeply"))
        } else if let Ok(text) = object.cast::<PyString>() {
            visitor.visit_str(text.to_str().map_err(Error::custom)?)
        } else if let Ok(flag) = object.cast::<PyBool>() {
            visitor.visit_bool(flag.is_true())
        } else if object.is_instance_of::<PyInt>() {
            visitor.visit_i64(
                object
                    .extract()
                    .map_err(|_| Error::custom("a number is too large"))?,
            )
        } else if let Ok(dict) = object.cast::<PyDict>() {
            // Reading a value may run Python code, which could change the dict under an iterator.
            let entries: Vec<_> = dict
                .iter()
                .map(|(key, value)| (inner(key), inner(value)))
                .collect();
            MapDeserializer::new(entries.into_iter()).deserialize_any(visitor)
        } else if let Ok(list) = object.cast::<PyList>() {
            SeqDeserializer::new(list.iter().map(inner)).deserialize_any(visitor)
        } else if let Ok(tuple) = object.cast::<PyTuple>() {
            SeqDeserializer::new(tuple.iter().map(inner)).deserialize_any(visitor)
        } else if object.is_none() {
            visitor.visit_unit()
        } else if let Ok(number) = object.cast::<PyFloat>() {
            visitor.visit_f64(number.value())
        } else {
            inner(plain(&object)?).deserialize_any(visitor)
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.is_left_out() {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }
}

impl IntoDeserializer<'_> for Data<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// Any other mapping as a dict, and a range or one of NumPy's values as Python's own.
fn plain<'py>(object: &Bound<'py, PyAny>) -> Result<Bound<'py, PyAny>, Error> {
    let py = object.py();
    let converted = if object.cast::<PyMapping>().is_ok() {
        py.get_type::<PyDict>().call1((object,))
    } else if object.is_instance_of::<PyRange>() {
        py.get_type::<PyList>().call1((object,))
    } else {
        object.call_method0(intern!(py, "tolist"))
    };
    converted.map_err(|_| {
        let kind = object
            .get_type()
            .name()
            .map_or_else(|_| String::new(), |name| name.to_string());
        Error::custom(format_args!(
            "expected text, a number, a list or a dict, but found a `{kind}`"
        ))
    })
}
