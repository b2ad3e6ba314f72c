//! The tables built into the library. `cargo run --release --example regenerate_tables` makes them.

use std::sync::OnceLock;

use super::{SolveError, Solver, Table};
use crate::rules::Expansion::{self, DoubleFeature, Heroes, Horde, Santa, SchoolBus};
use crate::rules::Rules;

/// A preset, its expansions, and a number of players.
type ShippedGame = (&'static str, &'static [Expansion], usize);

/// That of each file: the small ones, and then the large.
const SHIPPED: [ShippedGame; 22] = [
    ("common", &[], 2),
    ("official", &[], 2),
    ("team-2", &[], 2),
    ("team-3", &[], 2),
    ("common", &[Heroes], 2),
    ("common", &[Santa], 2),
    ("common", &[DoubleFeature], 2),
    ("common", &[SchoolBus], 2),
    ("common", &[Heroes, SchoolBus], 2),
    ("common", &[Santa, SchoolBus], 2),
    ("common", &[Horde], 2),
    ("official", &[Heroes], 2),
    ("official", &[Santa], 2),
    ("official", &[DoubleFeature], 2),
    ("official", &[SchoolBus], 2),
    ("official", &[Heroes, SchoolBus], 2),
    ("official", &[Santa, SchoolBus], 2),
    ("official", &[Horde], 2),
    ("common", &[], 3),
    ("official", &[], 3),
    ("common", &[], 4),
    ("official", &[], 4),
];
static SMALL_FILES: [&[u8]; 18] = [
    include_bytes!("../../tables/common-2p.zdt"),
    include_bytes!("../../tables/official-2p.zdt"),
    include_bytes!("../../tables/team-2-2p.zdt"),
    include_bytes!("../../tables/team-3-2p.zdt"),
    include_bytes!("../../tables/common-heroes-2p.zdt"),
    include_bytes!("../../tables/common-santa-2p.zdt"),
    include_bytes!("../../tables/common-double-feature-2p.zdt"),
    include_bytes!("../../tables/common-school-bus-2p.zdt"),
    include_bytes!("../../tables/common-heroes-school-bus-2p.zdt"),
    include_bytes!("../../tables/common-santa-school-bus-2p.zdt"),
    include_bytes!("../../tables/common-horde-2p.zdt"),
    include_bytes!("../../tables/official-heroes-2p.zdt"),
    include_bytes!("../../tables/official-santa-2p.zdt"),
    include_bytes!("../../tables/official-double-feature-2p.zdt"),
    include_bytes!("../../tables/official-school-bus-2p.zdt"),
    include_bytes!("../../tables/official-heroes-school-bus-2p.zdt"),
    include_bytes!("../../tables/official-santa-school-bus-2p.zdt"),
    include_bytes!("../../tables/official-horde-2p.zdt"),
];
/// Only [`Table::shipped`] may name these, so that the linker drops them from a program that never calls it.
static LARGE_FILES: [&[u8]; 4] = [
    include_bytes!("../../tables/common-3p.zdt"),
    include_bytes!("../../tables/official-3p.zdt"),
    include_bytes!("../../tables/common-4p.zdt"),
    include_bytes!("../../tables/official-4p.zdt"),
];

impl Table {
    /// The table built into the library for these rules and so many players, if there is one.
    pub fn shipped(rules: &Rules, players: usize) -> Option<Self> {
        decode(
            SMALL_FILES.iter().chain(&LARGE_FILES).copied(),
            place_of(rules, players)?,
        )
    }

    pub(crate) fn shipped_and_small(rules: &Rules, players: usize) -> Option<Self> {
        decode(SMALL_FILES.into_iter(), place_of(rules, players)?)
    }

    /// The name of that table's file in the package's `tables` folder, such as `common-4p.zdt`.
    pub fn shipped_file_name(rules: &Rules, players: usize) -> Option<String> {
        let (preset, expansions, _) = SHIPPED[place_of(rules, players)?];
        let expansions: String = expansions
            .iter()
            .map(|expansion| format!("-{expansion}"))
            .collect();
        Some(format!("{preset}{expansions}-{players}p.zdt"))
    }

    /// The rules and the number of players of each table that is built in.
    pub fn shipped_games() -> impl Iterator<Item = (Rules, usize)> {
        SHIPPED
            .iter()
            .filter_map(|game| Some((rules_of(game)?, game.2)))
    }
}

impl Solver {
    /// The solve that makes a built-in table. Those with an expansion store no decisions, which keeps them small.
    ///
    /// # Errors
    /// As for [`Solver::new`].
    pub fn as_shipped(rules: &Rules, players: usize) -> Result<Self, SolveError> {
        Ok(Self::new(rules, players)?.with_decisions(rules.preset_name().is_some()))
    }
}

fn rules_of(&(preset, expansions, _): &ShippedGame) -> Option<Rules> {
    Rules::preset(preset).ok()?.with_expansions(expansions)
}

fn place_of(rules: &Rules, players: usize) -> Option<usize> {
    SHIPPED
        .iter()
        .position(|game| game.2 == players && rules_of(game).as_ref() == Some(rules))
}

fn decode(mut files: impl Iterator<Item = &'static [u8]>, place: usize) -> Option<Table> {
    static DECODED: [OnceLock<Option<Table>>; SHIPPED.len()] =
        [const { OnceLock::new() }; SHIPPED.len()];
    let bytes = files.nth(place)?;
    DECODED[place]
        .get_or_init(|| Table::from_static(bytes).ok())
        .clone()
}
