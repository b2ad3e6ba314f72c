//! The module holds no table. JavaScript asks which one is wanted, fetches it, and hands in its bytes.

use serde::Serialize;
use tsify::Tsify;
use zombie_dice::frontend::TableKey;
use zombie_dice::table::TableError;
use zombie_dice::{Advisor, Table};

/// Where to look for a table that an advisor lacks.
#[derive(Serialize, Tsify)]
pub struct WantedTable {
    /// The name that it is kept under on this device.
    key: String,
    /// Its file in the `tables` folder, if it has one.
    pub file: Option<String>,
}

impl WantedTable {
    /// `None` if the advisor has a table for so many players.
    pub fn of(advisor: &Advisor, players: usize) -> Option<Self> {
        let rules = advisor.rules();
        advisor.table(players).is_none().then(|| Self {
            key: TableKey::new(rules, players).file_name(),
            file: Table::shipped_file_name(rules, players),
        })
    }
}

/// An advisor that also has the table in these bytes.
pub fn with_table(advisor: &Advisor, bytes: &[u8]) -> Result<Advisor, TableError> {
    advisor.clone().with_table(Table::from_bytes(bytes)?)
}
