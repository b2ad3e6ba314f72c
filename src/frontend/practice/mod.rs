//! Practice: positions to decide, and when to see one's mistakes again.

mod puzzle;
mod repetition;
mod search;
mod theme;

pub use puzzle::Puzzle;
pub use repetition::{Attempt, due_again};
pub use theme::Theme;

/// The positions in one round.
pub const ROUND: usize = 10;
