//! `ask --batch`: JSON Lines in and out.

use std::fs::{File, Metadata};
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Context as _, Result, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;
use zombie_dice::frontend::TableFinder;
use zombie_dice::frontend::wording::plural;
use zombie_dice::progress::Work;
use zombie_dice::text::straighten;
use zombie_dice::{Advice, Setup, limits};

use crate::meter::{Job, Pause};

pub fn run(path: &Path, finder: &mut TableFinder) -> Result<()> {
    let unreadable = || format!("cannot read {}", path.display());
    let bytes: Box<dyn Read> = if crate::saving::is_standard_stream(path) {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).with_context(unreadable)?)
    };
    let mut input = BufReader::new(
        DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes),
    );
    let mut output = io::stdout().lock();
    let (mut line, mut reply, mut failed) = (Vec::new(), Vec::new(), 0_u64);
    // Any other input may keep the program waiting, which is no work to show.
    let file_length = path.metadata().ok().filter(Metadata::is_file).map(|file| file.len());
    let (_whole_file, mut bytes_read) = (file_length.map(|_| Job::start()), 0);
    let shows_replies = output.is_terminal();
    for number in 1_u64.. {
        line.clear();
        let waiting = file_length.is_none().then(Pause::start);
        let most = limits::TEXT_BYTES as u64 + 1;
        if input.by_ref().take(most).read_until(b'\n', &mut line).with_context(unreadable)? == 0 {
            break;
        }
        if let Some(length) = file_length {
            bytes_read += line.len();
            Job::show(Work::Advising, (bytes_read as f64 / length as f64).min(1.0));
        }
        if line.len() > limits::TEXT_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n').with_context(unreadable)?;
        } else if line.trim_ascii().is_empty() {
            continue;
        }
        drop(waiting);
        reply.clear();
        match answer(&line, finder) {
            Ok(advice) => serde_json::to_writer(&mut reply, &advice)?,
            Err(error) => {
                failed += 1;
                let failure = serde_json::json!({"error": format!("{error:#}"), "line": number});
                serde_json::to_writer(&mut reply, &failure)?;
            }
        }
        reply.push(b'\n');
        let _pause = shows_replies.then(Pause::start);
        output.write_all(&reply)?;
        output.flush()?;
    }
    if failed > 0 {
        bail!("{} could not be answered", plural(failed as i64, "line"));
    }
    Ok(())
}

fn answer(line: &[u8], finder: &mut TableFinder) -> Result<Advice> {
    if line.len() > limits::TEXT_BYTES {
        bail!("the line is longer than the limit of {} bytes", limits::TEXT_BYTES);
    }
    let setup: Setup =
        serde_json::from_str(&straighten(str::from_utf8(line)?.trim())).context("not a position in JSON")?;
    let position = finder.advisor().position_from(&setup)?;
    Ok(finder.ready_at(&position)?.advise(&position)?)
}
