//! `export`: the solution as flat, numeric rows.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use zombie_dice::advisor::Selection;
use zombie_dice::frontend::{Cell, Sheet};
use zombie_dice::progress::Work;
use zombie_dice::{Advisor, Setup};

use crate::meter::{Job, Pause};
use crate::options::{Options, first_index, given_once, wrong_call};
use crate::output::note;
use crate::{dice_flags, inputs};

const MOST_MEGABYTES_UNASKED: f64 = 100.0;
/// The rows that are written to memory first, to learn how long one is.
const SAMPLE_ROWS: u64 = 5_000;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum What {
    /// Every player's chance at the start of each turn
    Values,
    /// The best action in each position, and what each is worth
    Policy,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Csv,
    Jsonl,
}

#[derive(clap::Args)]
pub struct Args {
    #[arg(ignore_case = true)]
    what: What,
    /// Only these scores. Last turns and tiebreaks are listed only when their scores are named
    #[arg(long, value_name = "5,7")]
    scores: Option<String>,
    /// Only this place in the scores to move
    #[arg(long, value_name = "N")]
    turn: Option<usize>,
    /// Who began the game, as a place in the scores. It matters under the official rules [default: 1]
    #[arg(long, value_name = "N", value_parser = first_index)]
    first: Option<usize>,
    /// The number of players [default: 2, or the teams of the rules]
    #[arg(long, conflicts_with = "scores", value_parser = clap::value_parser!(u8).range(2..=99))]
    players: Option<u8>,
    /// The longest turn to list in the policy [default: twice the target]
    #[arg(long, value_name = "N")]
    max_brains: Option<u32>,
    /// --json is the same as jsonl [default: csv]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Write the rows even if they take more than 100 MB
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args, options: &Options) -> Result<()> {
    let format = given_once("the format", args.format, options.json.then_some(Format::Jsonl))?;
    let (mut finder, players) = inputs::finder_and_players(options, args.players)?;
    let scores = args.scores.as_deref().map(Setup::parse_scores).transpose().map_err(dice_flags::explain)?;
    let selection = scores.map_or(Selection::open_play(players), Selection::at);
    let selection = args.turn.into_iter().fold(selection, Selection::with_turn);
    let selection = args.first.into_iter().fold(selection, Selection::with_first);
    let selection = args.max_brains.into_iter().fold(selection, Selection::with_max_brains);

    let advisor = finder.ready_to_list(&selection)?;
    let rows = match args.what {
        What::Values => advisor.count_values(&selection)?,
        What::Policy => advisor.count_policy(&selection)?,
    };
    let export = Export { what: args.what, as_json: format == Some(Format::Jsonl), selection };
    let mut sample = Vec::new();
    export.write(advisor, &mut sample, SAMPLE_ROWS, |_| {})?;
    let megabytes = sample.len() as f64 / rows.clamp(1, SAMPLE_ROWS) as f64 * rows as f64 / 1e6;
    let size = match megabytes {
        ..1e3 => format!("{rows} rows, about {megabytes:.0} MB"),
        _ => format!("{rows} rows, about {:.1} GB", megabytes / 1e3),
    };
    if megabytes > MOST_MEGABYTES_UNASKED && !args.force {
        return Err(wrong_call(format!(
            "this would write {size}; choose fewer with --scores, --turn or --max-brains, or add --force"
        )));
    }
    if megabytes >= 1.0 {
        note(format_args!("writing {size}"));
    }
    let (_pause, _writing) = (Pause::for_results(), Job::start());
    let show = |row| Job::show(Work::Advising, row as f64 / rows as f64);
    export.write(advisor, &mut BufWriter::new(io::stdout().lock()), rows, show)
}

struct Export {
    what: What,
    as_json: bool,
    selection: Selection,
}

impl Export {
    /// Writes the first `rows`, telling `written` the number of each.
    fn write(&self, advisor: &Advisor, out: &mut impl Write, rows: u64, written: impl Fn(u64)) -> Result<()> {
        let mut sheet = Sheet::default();
        if self.what == What::Values {
            for (number, row) in (1..=rows).zip(advisor.values(&self.selection)?) {
                sheet.set_values(&row?);
                self.write_row(out, &sheet, number).inspect(|()| written(number))?;
            }
        } else {
            for (number, row) in (1..=rows).zip(advisor.policy(&self.selection)?) {
                sheet.set_policy(&row?);
                self.write_row(out, &sheet, number).inspect(|()| written(number))?;
            }
        }
        Ok(out.flush()?)
    }

    /// Names are plain words and cells are numbers, so neither format has anything to quote.
    fn write_row(&self, out: &mut impl Write, sheet: &Sheet, number: u64) -> io::Result<()> {
        if number == 1 && !self.as_json {
            writeln!(out, "{}", sheet.columns().join(","))?;
        }
        for (column, (name, cell)) in sheet.columns().iter().zip(sheet.cells()).enumerate() {
            if self.as_json {
                write!(out, "{}\"{name}\":", if column == 0 { "{" } else { "," })?;
            } else if column > 0 {
                out.write_all(b",")?;
            }
            if self.as_json || *cell != Cell::Chance(None) {
                serde_json::to_writer(&mut *out, cell)?;
            }
        }
        out.write_all(if self.as_json { b"}\n" } else { b"\n" })
    }
}
