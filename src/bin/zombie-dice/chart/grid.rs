//! Charts with a cell for each pair of scores.

use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use zombie_dice::frontend::TableFinder;
use zombie_dice::{Accuracy, Action, Advice, Ending, Selection, Setup};

use super::{FONT, PALETTE, page};
use crate::dice_flags::{self, DiceFlags};
use crate::options::wrong_call;
use crate::words::{self, list};

/// The most scores drawn along an axis. A larger target is sampled.
const MOST_CELLS: u32 = 26;

#[derive(clap::Args)]
pub struct Seating {
    /// The mover's seat [default: 1, except under finish-round]
    #[arg(long, value_name = "N")]
    turn: Option<usize>,
    /// With more than two players: the fixed scores of those after the next
    #[arg(long, value_name = "SCORES")]
    others: Option<String>,
}

struct Cell {
    fill: RGBColor,
    label: String,
}

struct Grid {
    scores: Vec<u32>,
    others: Vec<u32>,
    turn: usize,
}

impl Grid {
    fn new(seating: &Seating, finder: &mut TableFinder) -> Result<Self> {
        let (target, needs_seat) = (finder.rules().target(), finder.rules().ending() == Ending::FinishRound);
        if needs_seat && seating.turn.is_none() {
            return Err(wrong_call(
                "--turn must be given: under the `finish-round` ending it matters which seat is to move",
            ));
        }
        let others = seating
            .others
            .as_deref()
            .map_or(Ok(Vec::new()), Setup::parse_scores)
            .map_err(dice_flags::explain)?;
        if others.iter().any(|&score| score >= target) {
            return Err(wrong_call("the scores in --others must be below the target"));
        }
        finder.ready_for(others.len() + 2)?;
        Ok(Self {
            scores: (0..target).step_by(target.div_ceil(MOST_CELLS) as usize).collect(),
            others,
            turn: seating.turn.unwrap_or(1),
        })
    }

    /// The scores in seat order.
    fn seated(&self, own: u32, next: u32) -> Vec<u32> {
        let mut scores = [&[own, next], &self.others[..]].concat();
        scores.rotate_right(self.turn.saturating_sub(1) % (self.others.len() + 2));
        scores
    }

    fn draw(
        &self,
        title: &str,
        mut subtitles: Vec<String>,
        mut cell: impl FnMut(Vec<u32>) -> Result<Cell>,
        finder: &TableFinder,
    ) -> Result<String> {
        let count = self.scores.len();
        let places = (0..count).flat_map(|x| (0..count).map(move |y| (x, y)));
        let cells = places
            .map(|(x, y)| Ok((x as f64, y as f64, cell(self.seated(self.scores[x], self.scores[y]))?)))
            .collect::<Result<Vec<_>>>()?;
        let others = if self.others.is_empty() {
            String::new()
        } else {
            format!("; the others have {}", list(&self.others))
        };
        subtitles.insert(0, format!("Seat {} of {} to move{others}.", self.turn, self.others.len() + 2));
        page((680, 720), &format!("{title}: {} rules", finder.rules()), &subtitles, |canvas| {
            let axis = || -0.5..count as f64 - 0.5;
            let mut chart = ChartBuilder::on(canvas)
                .x_label_area_size(48)
                .y_label_area_size(52)
                .build_cartesian_2d(axis(), axis())?;
            let label = |place: &f64| {
                self.scores
                    .get(*place as usize)
                    .filter(|_| place.fract() == 0.0)
                    .map(u32::to_string)
                    .unwrap_or_default()
            };
            let rival = if self.others.is_empty() { "Opponent's score" } else { "Next player's score" };
            let mut mesh = chart.configure_mesh();
            mesh.disable_mesh()
                .x_labels(count)
                .y_labels(count)
                .x_label_formatter(&label)
                .y_label_formatter(&label);
            mesh.x_desc("Your score")
                .y_desc(rival)
                .label_style((FONT, 16))
                .axis_desc_style((FONT, 19))
                .draw()?;
            chart.draw_series(cells.iter().map(|(x, y, cell)| {
                Rectangle::new([(x - 0.48, y - 0.48), (x + 0.48, y + 0.48)], cell.fill.filled())
            }))?;
            chart.draw_series(cells.iter().map(|(x, y, cell)| {
                let RGBColor(red, green, blue) = cell.fill;
                let ink = if 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1_300 {
                    &BLACK
                } else {
                    &WHITE
                };
                let style = (FONT, (230 / count as u32).min(18))
                    .into_font()
                    .color(ink)
                    .pos(Pos::new(HPos::Center, VPos::Center));
                Text::new(cell.label.clone(), (*x, *y), style)
            }))?;
            Ok(())
        })
    }
}

pub fn boundary(seating: &Seating, dice: &DiceFlags, finder: &mut TableFinder) -> Result<String> {
    let (grid, dice) = (Grid::new(seating, finder)?, dice.text());
    if dice.is_empty() {
        return Err(wrong_call("name the dice to chart, as in --brains ggy --shotguns r --feet g"));
    }
    let advise = |scores: Vec<u32>| -> Result<Advice> {
        let question = finder
            .advisor()
            .question(&format!("{} turn={}{dice}", list(scores), grid.turn))
            .map_err(dice_flags::explain)?;
        Ok(finder.advisor().blend(&question)?.advice)
    };
    let cell = |scores| {
        let best = advise(scores)?.best();
        Ok(Cell {
            fill: PALETTE[if best == Action::Stop {
                1
            } else if best == Action::Roll {
                0
            } else {
                3
            }],
            label: best.to_string(),
        })
    };
    let kind = match advise(grid.seated(0, 0))?.accuracy() {
        Accuracy::Exact { .. } => "The exact best action",
        Accuracy::Blend => "The best action on average over the colours",
        Accuracy::Approximate { .. } => "The approximate (not exact) best action",
        _ => "The estimated best action",
    };
    grid.draw("Roll or stop", vec![format!("{kind} with{}.", crate::output::printable(&dice))], cell, finder)
}

pub fn heatmap(seating: &Seating, finder: &mut TableFinder) -> Result<String> {
    let grid = Grid::new(seating, finder)?;
    let (advisor, players) = (finder.advisor(), grid.others.len() + 2);
    let table = advisor.table(players);
    let cell = |scores: Vec<u32>| {
        let (selection, mut setup) = (Selection::at(scores.clone()).with_turn(grid.turn), Setup::new(scores));
        setup.turn = Some(grid.turn);
        let stored = table
            .map(|_| advisor.values(&selection))
            .transpose()?
            .and_then(|mut rows| rows.next())
            .transpose()?;
        let chance = match stored {
            Some(row) => row.chances[grid.turn - 1],
            None => advisor.advise(&advisor.position_from(&setup)?)?.chances()[grid.turn - 1],
        };
        Ok(Cell {
            fill: ViridisRGB::get_color(chance),
            label: if chance < 0.995 { format!("{:.0}", 100.0 * chance) } else { ">99".to_owned() },
        })
    };
    let what = format!(
        "Your {} chance of winning in per cent, before your first roll.",
        table.map_or("estimated", |table| if table.is_exact() { "exact" } else { "approximate (not exact)" })
    );
    grid.draw("Chance of winning", vec![what, words::rules(finder.rules())], cell, finder)
}
