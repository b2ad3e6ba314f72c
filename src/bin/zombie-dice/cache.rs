//! Tables kept in the user's cache folder, under their rules and solver revision.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use zombie_dice::{Rules, Table};

use crate::output::note;

const NO_FOLDER: &str = if cfg!(windows) {
    "there is no cache folder: Windows names no local application data folder for this user"
} else if cfg!(target_os = "macos") {
    "there is no cache folder: set HOME"
} else {
    "there is no cache folder: set HOME or XDG_CACHE_HOME"
};

fn path(rules: &Rules, players: usize, revision: u32) -> Result<PathBuf> {
    let name = format!("{:08x}-{players}p-r{revision}.zdt", crc32fast::hash(rules.to_toml().as_bytes()));
    Ok(dirs::cache_dir().context(NO_FOLDER)?.join("zombie-dice").join(name))
}

/// The cached table, if there is a sound one.
pub fn load(rules: &Rules, players: usize) -> Option<Table> {
    load_revision(rules, players, Table::SOLVER_REVISION)
}

/// The latest sound table that an earlier solver cached.
pub fn load_outdated(rules: &Rules, players: usize) -> Option<Table> {
    (1..Table::SOLVER_REVISION).rev().find_map(|revision| load_revision(rules, players, revision))
}

fn load_revision(rules: &Rules, players: usize, revision: u32) -> Option<Table> {
    let path = path(rules, players, revision).ok().filter(|path| path.exists())?;
    let table = Table::load(&path)
        .inspect_err(|error| note(format_args!("ignoring the cached {}: {error}", path.display())));
    table.ok().filter(|table| table.rules() == rules && table.players() == players)
}

/// Where a table is to be cached, with its folder made.
pub fn prepare(rules: &Rules, players: usize) -> Result<PathBuf> {
    let path = path(rules, players, Table::SOLVER_REVISION)?;
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the cache folder {}", folder.display()))?;
    }
    Ok(path)
}
