//! `ask --batch`: a question on each line in, and JSON Lines out.

use std::fs::{File, Metadata};
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Context as _, Result, anyhow, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use zombie_dice::frontend::TableFinder;
use zombie_dice::frontend::report::{Answer, BrainsAnswer};
use zombie_dice::frontend::wording::plural;
use zombie_dice::game::Query;
use zombie_dice::limits;
use zombie_dice::progress::Work;
use zombie_dice::text::straighten;

use super::Goal;
use crate::meter::{Job, Pause};

pub(super) fn run(path: &Path, goal: Goal, finder: &mut TableFinder) -> Result<()> {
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
        let answer = Reply::to(&line, number, goal, finder);
        failed += u64::from(matches!(answer.outcome, Outcome::Failure { .. }));
        serde_json::to_writer(&mut reply, &answer)?;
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

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome {
    Win(Box<Answer>),
    Brains(Box<BrainsAnswer>),
    Failure { error: String, line: u64 },
}

#[derive(Serialize)]
struct Reply {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Box<RawValue>>,
    #[serde(flatten)]
    outcome: Outcome,
}

impl Reply {
    fn to(line: &[u8], number: u64, goal: Goal, finder: &mut TableFinder) -> Self {
        let (id, query) = match str::from_utf8(line) {
            _ if line.len() > limits::TEXT_BYTES => {
                (None, Err(anyhow!("the line is longer than the limit of {} bytes", limits::TEXT_BYTES)))
            }
            Ok(line) => read(line.trim()),
            Err(error) => (None, Err(error.into())),
        };
        let outcome = query.and_then(|query| answer(&query, goal, finder));
        Self {
            id,
            outcome: outcome
                .unwrap_or_else(|error| Outcome::Failure { error: format!("{error:#}"), line: number }),
        }
    }
}

/// A line's `id` and its question. The one is found even if the other is wrong.
fn read(line: &str) -> (Option<Box<RawValue>>, Result<Query>) {
    #[derive(Deserialize)]
    struct Labelled {
        #[serde(alias = "ID", alias = "Id")]
        id: Option<Box<RawValue>>,
    }
    if !line.starts_with(['{', '"', '“']) {
        let (ids, words): (Vec<&str>, Vec<&str>) =
            line.split_whitespace().partition(|word| word.starts_with("id="));
        let id = ids.first().and_then(|id| to_raw_value(&id["id=".len()..]).ok());
        return (
            id,
            if ids.len() > 1 {
                Err(anyhow!("`id` is given twice"))
            } else {
                Ok(words.join(" ").as_str().into())
            },
        );
    }
    // Curly quotes within an id are the caller's own, so they are straightened only if the line needs it.
    let labelled = serde_json::from_str(line).map(|labelled: Labelled| (labelled.id, line.into()));
    let (id, line) = labelled.unwrap_or_else(|_| {
        let line = straighten(line);
        (serde_json::from_str(&line).ok().and_then(|labelled: Labelled| labelled.id), line)
    });
    (id, serde_json::from_str(&line).context("not a position in JSON"))
}

fn answer(query: &Query, goal: Goal, finder: &mut TableFinder) -> Result<Outcome> {
    let advisor = finder.advisor();
    Ok(match goal {
        Goal::Win => {
            let question = advisor.question_from(query)?;
            Outcome::Win(Answer::new(finder, &question, false)?.into())
        }
        Goal::Brains => {
            Outcome::Brains(BrainsAnswer::new(advisor, &advisor.question_of_dice(query)?)?.into())
        }
    })
}
