//! The tables built into the library. `cargo run --release --example regenerate_tables` makes them.

use std::sync::OnceLock;

use super::Table;
use crate::rules::Rules;

const FILES: [(&str, usize, &[u8]); 7] = [
    ("common", 2, include_bytes!("../../tables/common-2p.zdt")),
    ("official", 2, include_bytes!("../../tables/official-2p.zdt")),
    ("team-2", 2, include_bytes!("../../tables/team-2-2p.zdt")),
    ("team-3", 2, include_bytes!("../../tables/team-3-2p.zdt")),
    ("common", 3, include_bytes!("../../tables/common-3p.zdt")),
    ("official", 3, include_bytes!("../../tables/official-3p.zdt")),
    ("common", 4, include_bytes!("../../tables/common-4p.zdt")),
];

impl Table {
    /// The table built into the library for these rules and so many players, if there is one.
    pub fn shipped(rules: &Rules, players: usize) -> Option<Self> {
        static DECODED: [OnceLock<Option<Table>>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
        let wanted = (rules.preset_name()?, players);
        let place = Self::shipped_list().position(|entry| entry == wanted)?;
        DECODED[place].get_or_init(|| Self::from_static(FILES[place].2).ok()).clone()
    }

    /// The preset and the number of players of each table that is built in.
    pub fn shipped_list() -> impl ExactSizeIterator<Item = (&'static str, usize)> {
        FILES.iter().map(|&(preset, players, _)| (preset, players))
    }
}
