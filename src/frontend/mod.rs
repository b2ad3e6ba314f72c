//! What every front end needs, with no input or output of its own.

pub mod chart;
mod explanation;
mod host;
mod narration;
pub mod report;
mod sheet;
mod sitting;
mod tables;
pub mod wording;

pub use host::{Host, Notice, TableKey};
pub use narration::Style;
pub use sheet::{Cell, Sheet};
pub use sitting::{AdviceEvent, MoveEvent, Sitting};
pub use tables::TableFinder;
