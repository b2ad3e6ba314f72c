//! What each command finds. A report displays as the command's text, and serializes to the JSON that
//! `docs/json.md` describes, in which seats and turns count from 1.

mod answer;
mod card;
mod named;
mod table;

pub use answer::Answer;
pub use card::CardReport;
use named::NamedRules;
pub use table::{TableCheck, TableReport};
