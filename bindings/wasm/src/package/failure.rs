//! What is thrown to the package, which makes a `SolverError` of it.

use std::error::Error as _;

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;
use zombie_dice::Error;
use zombie_dice::frontend::ErrorCode;

/// Any error, in the words of the command line.
#[derive(Serialize, Tsify)]
pub struct Failure {
    #[tsify(type = "LibraryErrorCode")]
    code: ErrorCode,
    message: String,
}

impl Failure {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { code, message }
    }

    /// For a value that cannot pass between JavaScript and Rust.
    pub fn of_conversion(code: ErrorCode, error: &serde_wasm_bindgen::Error) -> Self {
        // The error displays as JavaScript's does, with the name of its class first.
        Self::new(code, error.to_string().trim_start_matches("Error: "))
    }
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        let error = error.into();
        let message = match error.source() {
            Some(cause) => format!("{error}: {cause}"),
            None => error.to_string(),
        };
        Self::new(ErrorCode::of(&error), message)
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        serde_wasm_bindgen::to_value(&failure).unwrap_or_else(Self::from)
    }
}
