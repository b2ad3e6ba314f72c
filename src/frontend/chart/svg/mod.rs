//! Drawing a chart.

mod card;
mod game;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Chart, Plot, ScoreGrid, StopAt};
use crate::error::Error;
use crate::turn::Action;

type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;
type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

const FONT: &str = "sans-serif";
const SUBTITLE_HEIGHT: u32 = 19;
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

impl Chart {
    /// The chart as SVG. A card has the proportions of a 4 by 6 inch index card, unless it has too many lines for one.
    ///
    /// # Errors
    /// If its data has been changed into something that cannot be laid out.
    pub fn to_svg(&self) -> Result<String, Error> {
        let mut svg = String::new();
        self.draw(&mut svg)
            .map_err(|cause| Error::Drawing(cause.to_string()))?;
        Ok(svg)
    }

    /// A white page with the title and smaller lines under it. The plot gets the rest.
    fn draw(&self, svg: &mut String) -> Drawn {
        let size = match &self.plot {
            Plot::Boundary(_) | Plot::Heatmap(_) | Plot::StopAt(_) => (680, 720),
            Plot::Game(lines) => game::page_size(lines),
            Plot::Card(wording) => card::page_size(
                wording,
                SUBTITLE_HEIGHT * self.subtitles.len().saturating_sub(1) as u32,
            ),
        };
        let page = SVGBackend::with_string(svg, size).into_drawing_area();
        page.fill(&WHITE)?;
        // A long line shrinks to fit; a letter is about half as wide as the font is high.
        let fitted = |text: &str, usual: f64| {
            (
                FONT,
                usual.min(f64::from(size.0 - 40) / (0.46 * text.chars().count() as f64)),
            )
        };
        page.draw(&Text::new(
            self.title.as_str(),
            (20, 16),
            fitted(&self.title, 24.0),
        ))?;
        for (text, row) in self.subtitles.iter().zip(0..) {
            page.draw(&Text::new(
                text.as_str(),
                (20, 46 + SUBTITLE_HEIGHT as i32 * row),
                fitted(text, 16.0),
            ))?;
        }
        let canvas = page.margin(
            52 + SUBTITLE_HEIGHT * self.subtitles.len() as u32,
            12,
            12,
            16,
        );
        match &self.plot {
            Plot::Boundary(grid) => draw_grid(&canvas, grid, action_cell)?,
            Plot::Heatmap(grid) => draw_grid(&canvas, grid, chance_cell)?,
            Plot::StopAt(grid) => {
                let most = grid
                    .cells
                    .iter()
                    .flatten()
                    .filter_map(|cell| cell.brains)
                    .max()
                    .unwrap_or(1);
                draw_grid(&canvas, grid, |cell| stop_at_cell(cell, most))?
            }
            Plot::Game(lines) => game::draw(&canvas, lines)?,
            Plot::Card(wording) => card::draw(&canvas, wording)?,
        }
        page.present()
    }
}

fn action_cell(&action: &Action) -> (RGBColor, String) {
    let [blue, orange, _, purple, ..] = PALETTE;
    ([orange, blue, purple][action as usize], action.to_string())
}

fn chance_cell(&chance: &f64) -> (RGBColor, String) {
    let label = if chance < 0.995 {
        format!("{:.0}", 100.0 * chance)
    } else {
        ">99".to_owned()
    };
    (ViridisRGB::get_color(chance), label)
}

fn stop_at_cell(cell: &StopAt, most: u32) -> (RGBColor, String) {
    let Some(brains) = cell.brains else {
        return (RGBColor(236, 236, 236), "-".to_owned());
    };
    let star = if cell.later_changes.is_empty() {
        ""
    } else {
        "*"
    };
    (
        ViridisRGB::get_color(f64::from(brains) / f64::from(most.max(1))),
        format!("{brains}{star}"),
    )
}

/// `look` gives a cell its colour and its label.
fn draw_grid<T>(
    canvas: &Canvas,
    grid: &ScoreGrid<T>,
    look: impl Fn(&T) -> (RGBColor, String),
) -> Drawn {
    let count = grid.scores.len().max(1);
    let mut cells = Vec::new();
    for (column, x) in grid.cells.iter().zip(0_u32..) {
        cells.extend(
            column
                .iter()
                .zip(0_u32..)
                .map(|(cell, y)| (f64::from(x), f64::from(y), look(cell))),
        );
    }
    let mut builder = ChartBuilder::on(canvas);
    let axis = -0.5..count as f64 - 0.5;
    let mut chart = builder
        .x_label_area_size(48)
        .y_label_area_size(52)
        .build_cartesian_2d(axis.clone(), axis)?;
    let label = |place: &f64| {
        let score = grid
            .scores
            .get(*place as usize)
            .filter(|_| place.fract() == 0.0);
        score.map(u32::to_string).unwrap_or_default()
    };
    let mut mesh = chart.configure_mesh();
    mesh.disable_mesh()
        .x_labels(count)
        .y_labels(count)
        .x_label_formatter(&label)
        .y_label_formatter(&label);
    mesh.x_desc("Your score").y_desc(grid.rival);
    mesh.label_style((FONT, 16))
        .axis_desc_style((FONT, 19))
        .draw()?;
    chart.draw_series(cells.iter().map(|(x, y, (fill, _))| {
        Rectangle::new([(x - 0.48, y - 0.48), (x + 0.48, y + 0.48)], fill.filled())
    }))?;
    let font = (FONT, (230 / count as u32).min(18)).into_font();
    chart.draw_series(
        cells
            .into_iter()
            .map(|(x, y, (RGBColor(red, green, blue), label))| {
                let is_light = 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1_300;
                let ink = font.color(if is_light { &BLACK } else { &WHITE });
                Text::new(label, (x, y), ink.pos(Pos::new(HPos::Center, VPos::Center)))
            }),
    )?;
    Ok(())
}
