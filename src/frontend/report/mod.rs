//! What each command finds. A report displays as the command's text, and serializes to the JSON that
//! `docs/json.md` describes, in which seats and turns count from 1.

mod answer;

pub use answer::Answer;
