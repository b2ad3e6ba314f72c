//! `review`: a recorded game's blunders, and luck apart from skill.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::json;
use zombie_dice::{Record, Review, review};

use crate::inputs;
use crate::options::{Options, wrong_call};
use crate::output::{self, say};
use crate::words::{self, list, percent, points};

#[derive(clap::Args)]
pub struct Args {
    /// A record that `coach` or `play` wrote, or one written by hand
    record: PathBuf,
    /// Print a row for each move, as CSV
    #[arg(long)]
    csv: bool,
}

pub fn reviewed(path: &Path, options: &Options) -> Result<(Record, Review)> {
    let record = inputs::record(path)?;
    let mut finder = inputs::finder_for(&record, options)?;
    let review = review(finder.ready_for(record.players().len())?, &record)?;
    Ok((record, review))
}

pub fn run(args: &Args, options: &Options) -> Result<()> {
    if args.csv && options.json {
        return Err(wrong_call("--csv and --json cannot be used together"));
    }
    let (record, review) = reviewed(&args.record, options)?;
    let name = |seat: usize| record.players()[seat].name.as_str();
    if args.csv {
        return csv(&record, &review);
    }
    if options.json {
        let mut object = json!(review);
        (0..review.players.len()).for_each(|seat| object["players"][seat]["name"] = name(seat).into());
        for (index, step) in review.moves.iter().enumerate() {
            // The program counts seats from 1 wherever it prints them.
            object["moves"][index]["seat"] = (step.seat + 1).into();
            object["moves"][index]["blunder"] = step.is_blunder().into();
        }
        (object["finished"], object["cut_short"]) =
            (record.game().winners().is_some().into(), record.cut_short().is_some().into());
        return output::json(&object);
    }

    let width = record.players().iter().map(|player| player.name.chars().count()).fold(6, usize::max);
    say!("move  {:<width$}  did    cost  position", "player")?;
    for (step, number) in review.moves.iter().zip(1..) {
        if let Some(position) = step.position.as_ref().filter(|position| position.actions().count() > 1) {
            let verdict = if step.action == step.best {
                String::new()
            } else {
                format!("  {}{} was best", if step.is_blunder() { "BLUNDER: " } else { "" }, step.best)
            };
            say!(
                "{number:>4}  {:<width$}  {:<4} {:>6.2}  {position}{verdict}",
                name(step.seat),
                step.action,
                100.0 * step.cost
            )?;
        }
    }
    say!("\nIn points of win chance, start + luck + errors = result.\n")?;
    say!("{:<width$}    start  own dice  others' dice  own errors  others' errors   result  blunders", "")?;
    for (seat, account) in review.players.iter().enumerate() {
        let blunders = review.moves.iter().filter(|step| step.seat == seat && step.is_blunder()).count();
        let [own_luck, others_luck, own_errors, others_errors] =
            [account.own_luck, account.others_luck, account.own_errors, account.others_errors].map(points);
        let (start, result) = (percent(account.start), percent(account.result));
        say!(
            "{:<width$} {start:>8} {own_luck:>9} {others_luck:>13} {own_errors:>11} {others_errors:>15} {result:>8} {blunders:>9}",
            name(seat)
        )?;
    }
    let ending = record.game().winners().map_or("The game is unfinished".to_owned(), |seats| {
        format!("{} won", list(seats.iter().map(|&seat| name(seat))))
    });
    say!("\n{ending}, at {}.\nRules: {}", list(record.game().scores()), words::rules(record.game().rules()))?;
    Ok(say!(
        "{}",
        if review.exact {
            "These figures are exact."
        } else {
            "These figures are not exact: they rest on estimates, or on a table with too loose a bound."
        }
    )?)
}

fn csv(record: &Record, review: &Review) -> Result<()> {
    let _pause = crate::meter::Pause::start();
    let mut sheet = csv::Writer::from_writer(std::io::stdout().lock());
    let chances = (1..=review.players.len()).map(|seat| format!("win_{seat}"));
    sheet.write_record(
        ["move", "seat", "player", "position", "action", "best", "cost", "luck", "exact"]
            .map(String::from)
            .into_iter()
            .chain(chances),
    )?;
    for (step, number) in review.moves.iter().zip(1..) {
        let name = &record.players()[step.seat].name;
        // A spreadsheet would run a name that starts like a formula.
        let name = if name.starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name.clone() };
        let position = step.position.as_ref().map(ToString::to_string);
        sheet.serialize((
            number,
            step.seat + 1,
            name,
            position,
            step.action,
            step.best,
            step.cost,
            step.luck,
            u8::from(review.exact),
            &step.chances,
        ))?;
    }
    Ok(sheet.flush()?)
}
