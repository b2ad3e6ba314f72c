//! `export`: the solution as flat, numeric rows.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use serde_json::Number;
use zombie_dice::{Accuracy, Action, Advisor, Face, PolicyRow, Position, Selection, Setup, ValueRow, Work};

use crate::meter::{Job, Pause};
use crate::options::{Options, given_once, wrong_call};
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
    /// The number of players [default: 2]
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
    let given = inputs::tables(&options.table)?;
    let given_players = given.first().map(zombie_dice::Table::players);
    let mut finder = inputs::finder_with(options, None, given)?;
    finder.advisor().prepare()?;
    let scores = args.scores.as_deref().map(Setup::parse_scores).transpose().map_err(dice_flags::explain)?;
    let players = scores.as_ref().map(Vec::len).or(args.players.map(usize::from)).or(given_players);
    let players = players.unwrap_or(2);
    if scores.iter().flatten().all(|&score| score < finder.rules().target()) {
        finder.table(players)?;
    }
    let selection = scores.map_or(Selection::open_play(players), Selection::at);
    let selection = args.turn.into_iter().fold(selection, Selection::with_turn);
    let selection = args.max_brains.into_iter().fold(selection, Selection::with_max_brains);

    let export = Export {
        what: args.what,
        as_json: format == Some(Format::Jsonl),
        selection,
        advisor: finder.advisor().clone(),
    };
    let rows = export.count_rows()?;
    let mut sample = Vec::new();
    export.write(&mut sample, SAMPLE_ROWS, |_| {})?;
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
    export.write(&mut BufWriter::new(io::stdout().lock()), rows, show)
}

struct Export {
    what: What,
    as_json: bool,
    selection: Selection,
    advisor: Advisor,
}

impl Export {
    fn count_rows(&self) -> Result<u64> {
        Ok(match self.what {
            What::Values => self.advisor.count_values(&self.selection),
            What::Policy => self.advisor.count_policy(&self.selection),
        }?)
    }

    /// Writes the first `rows`, telling `written` the number of each.
    fn write(&self, out: &mut impl Write, rows: u64, written: impl Fn(u64)) -> Result<()> {
        let mut sheet = Sheet { as_json: self.as_json, ..Sheet::default() };
        if self.what == What::Values {
            for (number, row) in (1..=rows).zip(self.advisor.values(&self.selection)?) {
                sheet.values(&row?);
                sheet.write_row(out)?;
                written(number);
            }
        } else {
            for (number, row) in (1..=rows).zip(self.advisor.policy(&self.selection)?) {
                sheet.policy(&row?);
                sheet.write_row(out)?;
                written(number);
            }
        }
        Ok(out.flush()?)
    }
}

/// Collects one row at a time. Its columns are named by the first. Names are plain words and cells are
/// numbers, so neither format has anything to quote.
#[derive(Default)]
struct Sheet {
    as_json: bool,
    started: bool,
    names: Vec<String>,
    cells: Vec<Option<Number>>,
}

impl Sheet {
    fn cell(&mut self, name: std::fmt::Arguments, value: Option<Number>) {
        if !self.started {
            self.names.push(name.to_string().replace('-', "_"));
        }
        self.cells.push(value);
    }

    fn count(&mut self, name: std::fmt::Arguments, count: u32) {
        self.cell(name, Some(count.into()));
    }

    fn chance(&mut self, name: std::fmt::Arguments, chance: Option<f64>) {
        self.cell(name, chance.and_then(Number::from_f64));
    }

    fn scores(&mut self, position: &Position) {
        for (seat, &score) in position.scores().iter().enumerate() {
            self.count(format_args!("score_{}", seat + 1), score);
        }
        self.count(format_args!("turn"), position.mover() as u32 + 1);
    }

    /// Rows that are not exact say so, in a column that others lack.
    fn error_bound(&mut self, accuracy: Accuracy) {
        let has_column = self.names.last().is_some_and(|name| name == "error_bound");
        if has_column || (!self.started && !matches!(accuracy, Accuracy::Exact { .. })) {
            self.chance(format_args!("error_bound"), accuracy.error_bound());
        }
    }

    fn values(&mut self, row: &ValueRow) {
        self.scores(&row.position);
        for (seat, &chance) in row.chances.iter().enumerate() {
            self.chance(format_args!("win_{}", seat + 1), Some(chance));
        }
        self.error_bound(row.accuracy);
    }

    fn policy(&mut self, row: &PolicyRow) {
        let (position, rules) = (&row.position, row.position.rules());
        self.scores(position);
        self.count(format_args!("brains"), position.brains());
        self.count(format_args!("blasts"), position.blasts());
        for (place, dice) in
            [("shotguns", position.shotguns()), ("feet", position.feet()), ("cup", position.cup())]
        {
            dice.iter().for_each(|(die, count)| self.count(format_args!("{place}_{}", die.name()), count));
        }
        position.rolls().into_iter().for_each(|rolls| self.count(format_args!("rolls"), rolls));
        for gift in [Face::Helmet, Face::Drink]
            .into_iter()
            .filter(|_| rules.dice().iter().any(|die| die.name() == "santa"))
        {
            self.count(format_args!("{gift}"), (position.gift() == Some(gift)).into());
        }
        position.eaten().for_each(|(die, brains)| self.count(format_args!("eaten_{die}"), brains));
        position.bus().into_iter().for_each(|bus| self.count(format_args!("bus"), bus as u32));
        self.count(format_args!("best"), row.best as u32);
        let actions = &Action::ALL[..if rules.has_bus() { 3 } else { 2 }];
        actions.iter().for_each(|&action| self.chance(format_args!("win_{action}"), row.win(action)));
        actions[1..]
            .iter()
            .for_each(|&action| self.chance(format_args!("bust_{action}"), position.bust_chance(action)));
        self.error_bound(row.accuracy);
    }

    fn write_row(&mut self, out: &mut impl Write) -> io::Result<()> {
        if !std::mem::replace(&mut self.started, true) && !self.as_json {
            writeln!(out, "{}", self.names.join(","))?;
        }
        for (column, (name, cell)) in self.names.iter().zip(self.cells.drain(..)).enumerate() {
            if self.as_json {
                write!(out, "{}\"{name}\":", if column == 0 { "{" } else { "," })?;
            } else if column > 0 {
                out.write_all(b",")?;
            }
            if self.as_json || cell.is_some() {
                serde_json::to_writer(&mut *out, &cell)?;
            }
        }
        out.write_all(if self.as_json { b"}\n" } else { b"\n" })
    }
}
