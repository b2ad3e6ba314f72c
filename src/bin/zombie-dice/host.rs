//! What the library needs of this machine. Tables are kept in the user's cache folder.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};
use zombie_dice::Table;
use zombie_dice::frontend::{Host, Notice, TableKey};

use crate::output::note;
use crate::{memory, saving};

const NO_FOLDER: &str = if cfg!(windows) {
    "there is no cache folder: Windows names no local application data folder for this user"
} else if cfg!(target_os = "macos") {
    "there is no cache folder: set HOME"
} else {
    "there is no cache folder: set HOME or XDG_CACHE_HOME"
};

/// Holds the moment at which the command started.
pub struct Machine(pub Instant);

impl Host for Machine {
    fn load_table(&self, key: &TableKey) -> Option<Table> {
        let path = Some(cache_folder().ok()?.join(key.file_name())).filter(|path| path.exists())?;
        let ignore = |error: &_| note(format_args!("ignoring the cached {}: {error}", path.display()));
        Table::load(&path).inspect_err(ignore).ok()
    }

    fn keep_table(&self, key: &TableKey, table: &Table) {
        if let Err(error) = cache_path(key).and_then(|path| saving::save(&path, &table.to_bytes()[..])) {
            note(format_args!("warning: the table is not kept for next time: {error:#}"));
        }
    }

    fn usable_memory(&self) -> Option<u64> {
        memory::usable()
    }

    fn clock(&self) -> Option<Duration> {
        Some(self.0.elapsed())
    }

    fn notify(&self, notice: &Notice) {
        note(notice);
    }
}

fn cache_folder() -> Result<PathBuf> {
    Ok(dirs::cache_dir().context(NO_FOLDER)?.join("zombie-dice"))
}

/// Where a table is to be cached, with its folder made.
pub fn cache_path(key: &TableKey) -> Result<PathBuf> {
    let folder = cache_folder()?;
    std::fs::create_dir_all(&folder)
        .with_context(|| format!("cannot make the cache folder {}", folder.display()))?;
    Ok(folder.join(key.file_name()))
}
