//! A [`Host`] for a program on a computer. Tables are kept in the user's cache folder, where the `zombie-dice`
//! program finds them too. The environment variable `ZOMBIE_DICE_CACHE` names another folder.

mod memory;

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

pub use memory::usable_memory;

use crate::error::Error;
use crate::frontend::{Host, Notice, TableKey};
use crate::table::Table;

/// The environment variable that names the cache folder, on any system.
const CACHE_SETTING: &str = "ZOMBIE_DICE_CACHE";

/// This computer's cache folder, memory and clock.
#[derive(Clone, Copy, Debug)]
pub struct Machine {
    started: Instant,
    notify: fn(&Notice),
}

impl Machine {
    /// `notify` is given whatever the user should be told.
    pub fn new(notify: fn(&Notice)) -> Self {
        Self {
            started: Instant::now(),
            notify,
        }
    }
}

impl Host for Machine {
    fn load_table(&self, key: &TableKey) -> Option<Table> {
        let path = Some(cache_folder().ok()?.join(key.file_name())).filter(|path| path.exists())?;
        let ignore = |fault: &_| {
            self.notify(&Notice::StoreFailed(format!(
                "ignoring the cached {}: {fault}",
                path.display()
            )))
        };
        Table::load(&path).inspect_err(ignore).ok()
    }

    fn keep_table(&self, key: &TableKey, table: &Table) {
        if let Err(fault) = cache_path(key).and_then(|path| Ok(table.save(path)?)) {
            self.notify(&Notice::StoreFailed(format!(
                "warning: the table is not kept for next time: {fault}"
            )));
        }
    }

    fn usable_memory(&self) -> Option<u64> {
        usable_memory()
    }

    fn clock(&self) -> Option<Duration> {
        Some(self.started.elapsed())
    }

    fn notify(&self, notice: &Notice) {
        (self.notify)(notice);
    }
}

fn cache_folder() -> Result<PathBuf, Error> {
    let chosen = std::env::var_os(CACHE_SETTING).filter(|folder| !folder.is_empty());
    let usual = || Some(dirs::cache_dir()?.join("zombie-dice"));
    chosen.map(PathBuf::from).or_else(usual).ok_or_else(|| {
        let words = format!("there is no cache folder: set {CACHE_SETTING}");
        Error::NoCacheFolder(io::Error::new(io::ErrorKind::NotFound, words))
    })
}

/// Where a table is to be cached, with its folder made.
///
/// # Errors
/// If the user has no cache folder, or it cannot be made.
pub fn cache_path(key: &TableKey) -> Result<PathBuf, Error> {
    let folder = cache_folder()?;
    std::fs::create_dir_all(&folder).map_err(|cause| {
        let words = format!("cannot make the cache folder {}: {cause}", folder.display());
        Error::NoCacheFolder(io::Error::new(cause.kind(), words))
    })?;
    Ok(folder.join(key.file_name()))
}
