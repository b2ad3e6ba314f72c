//! Results go to standard output and everything else to standard error. Neither ever panics.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
pub use zombie_dice::text::printable;

/// Writes a line of results.
macro_rules! say {
    () => { $crate::output::line("") };
    ($($text:tt)+) => { $crate::output::line(format_args!($($text)+)) };
}
pub(crate) use say;

/// Styles are dropped unless it goes to a terminal that wants them.
pub fn line(text: impl Display) -> io::Result<()> {
    writeln!(anstream::stdout(), "{text}")
}

pub fn json(value: &impl Serialize) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(value)?)?)
}

/// Tells the user something that is no result. With nobody to tell, it is dropped.
pub fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let in_csv = cause
            .downcast_ref::<csv::Error>()
            .and_then(|error| if let csv::ErrorKind::Io(cause) = error.kind() { Some(cause) } else { None });
        in_csv
            .or(cause.downcast_ref::<io::Error>())
            .is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
    })
}

/// A bar on standard error, drawn only on a terminal, and cleared when it is dropped.
fn progress_bar(length: u64, message: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {bar:40} {percent}%, {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length)
        .with_style(style)
        .with_message(message)
        .with_finish(indicatif::ProgressFinish::AndClear)
}

/// A callback that shows a solve's or a check's progress.
pub fn show_progress() -> impl FnMut(zombie_dice::Progress) -> std::ops::ControlFlow<()> {
    const STEPS: u64 = 10_000;
    let (bar, mut checking) = (progress_bar(STEPS, "solving"), false);
    move |progress| {
        if progress.checking && !std::mem::replace(&mut checking, true) {
            bar.reset();
            bar.set_message("checking");
        }
        bar.set_position((progress.done * STEPS as f64) as u64);
        std::ops::ControlFlow::Continue(())
    }
}
