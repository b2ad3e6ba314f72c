//! `chart`: pictures, as SVG.

mod card;
mod game;
mod grid;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;

use crate::dice_flags::DiceFlags;
use crate::options::{Options, given_once};
use crate::{inputs, output, saving};

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

const FONT: &str = "sans-serif";
/// Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
const PALETTE: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(213, 94, 0),
    RGBColor(0, 0, 0),
];

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    kind: Kind,
    #[command(flatten)]
    out: Out,
}

// It may stand before the kind of chart, or after it.
#[derive(clap::Args)]
struct Out {
    /// Where to write the chart [default: standard output]
    #[arg(long, value_name = "FILE.svg")]
    out: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Kind {
    /// Where to roll and where to stop with given dice, over the scores
    Boundary {
        #[command(flatten)]
        out: Out,
        #[command(flatten)]
        seating: grid::Seating,
        #[command(flatten)]
        dice: Box<DiceFlags>,
    },
    /// The mover's chance of winning at the start of a turn, over the scores
    #[command(alias = "heat-map")]
    Heatmap {
        #[command(flatten)]
        out: Out,
        #[command(flatten)]
        seating: grid::Seating,
    },
    /// Each player's chance of winning through a recorded game
    Game {
        #[command(flatten)]
        out: Out,
        /// The game's record
        record: PathBuf,
    },
    /// The cheat sheet, as a card to print
    #[command(alias = "cheat-sheet")]
    Card {
        #[command(flatten)]
        out: Out,
    },
}

pub fn run(args: &Args, options: &Options) -> Result<()> {
    let (Kind::Boundary { out, .. }
    | Kind::Heatmap { out, .. }
    | Kind::Game { out, .. }
    | Kind::Card { out }) = &args.kind;
    let out = given_once("--out", args.out.out.as_deref(), out.out.as_deref())?;
    let out = out.filter(|path| !saving::is_standard_stream(path));
    if let Some(path) = out {
        let record = if let Kind::Game { record, .. } = &args.kind { Some(record.as_path()) } else { None };
        saving::check(path, "svg", options.inputs().chain(record))?;
    }
    let svg = match &args.kind {
        Kind::Boundary { seating, dice, .. } => grid::boundary(seating, dice, &mut inputs::finder(options)?)?,
        Kind::Heatmap { seating, .. } => grid::heatmap(seating, &mut inputs::finder(options)?)?,
        Kind::Game { record, .. } => game::chart(record, options)?,
        Kind::Card { .. } => card::chart(&inputs::rules(options)?)?,
    };
    match (out, options.json) {
        (Some(path), json) => {
            saving::save(path, svg.as_bytes())?;
            if json { output::json(&serde_json::json!({"file": path.to_string_lossy()})) } else { Ok(()) }
        }
        (None, true) => output::json(&serde_json::json!({"svg": svg})),
        (None, false) => {
            let _pause = crate::meter::Pause::start();
            Ok(std::io::stdout().write_all(svg.as_bytes())?)
        }
    }
}

/// A white page with a title and smaller lines under it. `draw` gets the rest.
fn page(
    size: (u32, u32),
    title: &str,
    subtitles: &[String],
    draw: impl FnOnce(&Canvas) -> Result<()>,
) -> Result<String> {
    let mut svg = String::new();
    {
        let canvas = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        canvas.fill(&WHITE)?;
        // A long line shrinks to fit; a letter is about half as wide as the font is high.
        let fitted = |text: &str, usual: f64| {
            (FONT, usual.min(f64::from(size.0 - 40) / (0.46 * text.chars().count() as f64)))
        };
        canvas.draw(&Text::new(title, (20, 16), fitted(title, 24.0)))?;
        for (text, row) in subtitles.iter().zip(0..) {
            canvas.draw(&Text::new(text.as_str(), (20, 46 + 19 * row), fitted(text, 16.0)))?;
        }
        draw(&canvas.margin(52 + 19 * subtitles.len() as u32, 12, 12, 16))?;
        canvas.present()?;
    }
    Ok(svg)
}
