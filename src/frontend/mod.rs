//! What every front end needs, with no input or output of its own.

mod host;
mod tables;

pub use host::{Host, Notice, TableKey};
pub use tables::TableFinder;
