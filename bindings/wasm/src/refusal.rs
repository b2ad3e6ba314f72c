//! What is thrown to the page.

use wasm_bindgen::prelude::*;
use zombie_dice::frontend::plain;

/// Any error of the library, in the game's words.
pub struct Refusal(pub String);

impl<E: std::error::Error + 'static> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(plain::refusal(&error))
    }
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> Self {
        JsError::new(&refusal.0).into()
    }
}

/// The small build leaves out whatever follows this call, so that the first answer comes sooner.
#[inline(always)]
pub fn needs_the_fast_build() -> Result<(), Refusal> {
    if cfg!(base_box_only) {
        return Err(Refusal("the rest of the solver is not loaded".into()));
    }
    Ok(())
}
