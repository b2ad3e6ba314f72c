//! The tables built into the library. `cargo run --release --example regenerate_tables` makes them.

use std::sync::OnceLock;

use super::Table;
use crate::rules::Rules;

/// The preset and the number of players of each file: the small ones, and then the large.
const SHIPPED: [(&str, usize); 7] = [
    ("common", 2),
    ("official", 2),
    ("team-2", 2),
    ("team-3", 2),
    ("common", 3),
    ("official", 3),
    ("common", 4),
];
static SMALL_FILES: [&[u8]; 4] = [
    include_bytes!("../../tables/common-2p.zdt"),
    include_bytes!("../../tables/official-2p.zdt"),
    include_bytes!("../../tables/team-2-2p.zdt"),
    include_bytes!("../../tables/team-3-2p.zdt"),
];
/// Only [`Table::shipped`] may name these, so that the linker drops them from a program that never calls it.
static LARGE_FILES: [&[u8]; 3] = [
    include_bytes!("../../tables/common-3p.zdt"),
    include_bytes!("../../tables/official-3p.zdt"),
    include_bytes!("../../tables/common-4p.zdt"),
];

impl Table {
    /// The table built into the library for these rules and so many players, if there is one.
    pub fn shipped(rules: &Rules, players: usize) -> Option<Self> {
        decode(SMALL_FILES.iter().chain(&LARGE_FILES).copied(), place_of(rules, players)?)
    }

    pub(crate) fn shipped_and_small(rules: &Rules, players: usize) -> Option<Self> {
        decode(SMALL_FILES.into_iter(), place_of(rules, players)?)
    }

    /// The name of that table's file in the package's `tables` folder, such as `common-4p.zdt`.
    pub fn shipped_file_name(rules: &Rules, players: usize) -> Option<String> {
        Some(format!("{}-{players}p.zdt", SHIPPED[place_of(rules, players)?].0))
    }

    /// The preset and the number of players of each table that is built in.
    pub fn shipped_list() -> impl ExactSizeIterator<Item = (&'static str, usize)> {
        SHIPPED.into_iter()
    }
}

fn place_of(rules: &Rules, players: usize) -> Option<usize> {
    let wanted = (rules.preset_name()?, players);
    SHIPPED.iter().position(|&entry| entry == wanted)
}

fn decode(mut files: impl Iterator<Item = &'static [u8]>, place: usize) -> Option<Table> {
    static DECODED: [OnceLock<Option<Table>>; SHIPPED.len()] = [const { OnceLock::new() }; SHIPPED.len()];
    let bytes = files.nth(place)?;
    DECODED[place].get_or_init(|| Table::from_static(bytes).ok()).clone()
}
