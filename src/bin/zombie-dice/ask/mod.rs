//! `ask`: should I roll?

pub mod answer;
mod batch;

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use serde_json::json;
use zombie_dice::Accuracy;

use crate::dice_flags::{self, DiceFlags};
use crate::inputs;
use crate::options::{Options, wrong_call};
use crate::output::{self, say};
use crate::words;

const EXAMPLES: &str = "\
Examples:
  zombie-dice ask --scores 5,7 --brains ggy --shotguns r --feet g
  zombie-dice ask --scores 5,7 --brains 4 --shotguns 1            counts alone
  zombie-dice ask 5,7 turn=2 brains=ggy shotguns=r feet=g         the text form
  zombie-dice ask --scores 0,9 --cup 4g3y2r --feet g --shotguns r --total 12
  zombie-dice ask --with santa --scores 5,7 --brains g --shotguns r --helmet
  zombie-dice ask --with heroes --scores 5,7 --brains gg --shotguns hunk --blasts 2
  zombie-dice ask --with school-bus --scores 5,7 --brains ggy --feet r --total 5 --bus aboard";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A position in its text form, as `ask` prints it
    position: Vec<String>,
    /// Everyone's banked score, in seat order
    #[arg(long, value_name = "5,7", num_args = 1.., conflicts_with = "position", allow_negative_numbers = true)]
    #[arg(action = clap::ArgAction::Set, required_unless_present_any = ["position", "batch"])]
    scores: Vec<String>,
    /// Whose turn it is, as a place in the scores [default: 1, except under finish-round]
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// Also show what the next roll can bring, and where the advice turns
    #[arg(long)]
    explain: bool,
    /// With three or more players and no table built in or given, estimate at once; do not solve
    #[arg(long)]
    estimate: bool,
    /// Answer positions in JSON Lines, from a file or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "scores", "turn", "explain", "dice"])]
    batch: Option<PathBuf>,
    #[command(flatten)]
    dice: DiceFlags,
}

pub fn run(args: &Args, options: &Options) -> Result<()> {
    let mut finder = inputs::finder(options)?.with_estimates_preferred(args.estimate);
    if let Some(path) = &args.batch {
        return batch::run(path, &mut finder);
    }
    let turn = args.turn.map(|turn| format!(" turn={turn}")).unwrap_or_default();
    let text = format!("{}{}{turn}{}", args.position.join(" "), args.scores.join(" "), args.dice.text());
    let question = finder.advisor().question(&text).map_err(dice_flags::explain)?;
    let any = question.positions().next().context("no position fits")?;
    if args.explain && question.position().is_none() {
        return Err(wrong_call("--explain needs the colour of every die"));
    }
    let advisor = finder.ready_at(&any)?;
    let blend = advisor.blend(&question)?;
    let explanation = args.explain.then(|| advisor.explain(&any)).transpose()?;

    if options.json {
        let mut object = serde_json::to_value(&blend.advice)?;
        if question.position().is_none() {
            let swing = blend.swing.as_ref().map(|swing| {
                json!({"place": swing.place, "die": swing.die, "from": swing.counts.start(), "to": swing.counts.end(), "action": swing.action})
            });
            object["blend"] = json!({"positions": blend.positions, "dissenting": blend.dissenting, "agreement": blend.agreement, "swing": swing});
        }
        if let Some(explanation) = explanation {
            object["explain"] = json!(explanation);
        }
        return output::json(&object);
    }

    say!("{}\n\n{}", answer::headline(&blend.advice), answer::actions(&blend.advice))?;
    if question.position().is_none() {
        say!("{}\n", answer::colours(&blend))?;
    }
    if let Some(explanation) = &explanation {
        say!("{}", answer::explanation(&any, &blend.advice, explanation))?;
    }
    say!("{}: {}.", words::mover(&any), words::turn(&any))?;
    if any.scores().len() > 2 {
        say!(
            "Each player's chance: {}",
            words::list(blend.advice.chances().iter().map(|&chance| words::percent(chance)))
        )?;
    }
    if let Some(position) = question.position() {
        say!("Position: {position}")?;
    }
    say!(
        "Rules: {}\n{}",
        words::rules(advisor.rules()),
        words::accuracy(blend.advice.accuracy(), any.scores().len())
    )?;
    if blend.advice.accuracy() == Accuracy::Estimate && any.phase() == zombie_dice::Phase::Open {
        say!(
            "`zombie-dice solve --players {}` makes a table, or says what one would take.",
            any.scores().len()
        )?;
    }
    Ok(())
}
