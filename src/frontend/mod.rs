//! What every front end needs, with no input or output of its own.

pub mod chart;
pub mod explanation;
mod host;
pub mod report;
mod sheet;
mod tables;
pub mod wording;

pub use host::{Host, Notice, TableKey};
pub use sheet::{Cell, Sheet};
pub use tables::TableFinder;
