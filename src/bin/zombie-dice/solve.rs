//! `solve`: generate a table.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context as _, Result, bail};

use crate::context::Context;
use crate::options::Options;
use crate::output::{self, note, say, show_progress};
use crate::{cache, info};

#[derive(clap::Args)]
pub struct Args {
    /// The number of players
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(2..=99))]
    players: u8,
    /// Where to write the table [default: the cache folder, where the other commands find it]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args, options: &Options) -> Result<()> {
    let (started, players) = (Instant::now(), usize::from(args.players));
    let context = Context::new(options)?;
    let solver = context.solver(players)?;
    let cost = solver.check_cost()?;
    let path = args.out.clone().map_or_else(|| cache::prepare(context.rules(), players), Ok)?;
    check_writable(&path)?;
    note(format_args!("solving {} for {players} players: {cost}", context.rules()));
    let table = solver.solve_with(show_progress())?;
    table.save(&path)?;

    let (seconds, mut facts) = (started.elapsed().as_secs_f64(), info::facts(&table));
    if options.json {
        (facts["seconds"], facts["file"]) = (seconds.into(), path.to_string_lossy().into());
        return output::json(&facts);
    }
    info::describe(&table, &facts)?;
    Ok(say!("Time:        {seconds:.2} s\nSaved to:    {}", output::printable(path.display()))?)
}

/// Finds out before a long solve, not after it.
fn check_writable(path: &Path) -> Result<()> {
    if path.is_dir() {
        bail!("cannot write {}: it is a folder", path.display());
    }
    if !path.exists() {
        let folder = path.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."));
        tempfile::tempfile_in(folder).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
