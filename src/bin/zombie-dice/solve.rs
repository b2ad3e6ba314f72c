//! `solve`: generate a table.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use zombie_dice::frontend::TableKey;

use crate::options::Options;
use crate::output::{self, note, say};
use crate::{host, info, inputs, meter, saving};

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
    let finder = inputs::finder(options)?;
    let solver = finder.solver(players)?;
    let cost = solver.check_cost()?;
    let path =
        args.out.clone().map_or_else(|| host::cache_path(&TableKey::new(finder.rules(), players)), Ok)?;
    saving::check(&path, "zdt", options.inputs())?;
    note(format_args!("solving {} for {players} players: {cost}", finder.rules()));
    let table = solver.solve_with(meter::show)?;
    saving::save(&path, table.to_bytes().as_slice())?;

    let (seconds, mut facts) = (started.elapsed().as_secs_f64(), info::facts(&table));
    if options.json {
        (facts["seconds"], facts["file"]) = (seconds.into(), path.to_string_lossy().into());
        return output::json(&facts);
    }
    info::describe(&table, &facts)?;
    Ok(say!("Time:        {seconds:.2} s\nSaved to:    {}", output::printable(path.display()))?)
}
