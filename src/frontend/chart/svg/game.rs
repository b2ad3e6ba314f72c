//! Drawing the chances through a game: on one chart for a few players, and otherwise on a small one for each.

use plotters::prelude::*;

use super::{Canvas, Drawn, FONT, PALETTE};
use crate::frontend::chart::ChanceLine;

const WIDTH: u32 = 900;
const LEGEND_WIDTH: u32 = 200;
const MOST_ON_ONE_CHART: usize = 4;
const PANELS_ACROSS: usize = 3;
const PANEL_HEIGHT: u32 = 190;
/// With more players, the others' lines behind each one's would be only a smear.
const MOST_SHOWN_BEHIND: usize = 12;
const GRID: RGBColor = RGBColor(225, 225, 225);

pub(super) fn page_size(lines: &[ChanceLine]) -> (u32, u32) {
    let rows = lines.len().div_ceil(PANELS_ACROSS) as u32;
    (
        WIDTH,
        if lines.len() <= MOST_ON_ONE_CHART {
            520
        } else {
            110 + PANEL_HEIGHT * rows
        },
    )
}

pub(super) fn draw(canvas: &Canvas, lines: &[ChanceLine]) -> Drawn {
    if lines.len() <= MOST_ON_ONE_CHART {
        return draw_together(canvas, lines);
    }
    let (panels, key) = canvas.split_vertically(canvas.dim_in_pixel().1 - 24);
    key.draw(&Text::new(
        "Across: the moves of the game. Up: the chance of winning, in per cent.",
        (8, 6),
        (FONT, 16),
    ))?;
    let panels = panels.split_evenly((lines.len().div_ceil(PANELS_ACROSS), PANELS_ACROSS));
    panels
        .iter()
        .zip(lines)
        .try_for_each(|(panel, line)| draw_panel(panel, line, lines))
}

fn moves(lines: &[ChanceLine]) -> usize {
    lines
        .iter()
        .map(|line| line.chances.len())
        .fold(2, usize::max)
        - 1
}

fn points(line: &ChanceLine) -> Vec<(usize, f64)> {
    line.chances
        .iter()
        .map(|chance| 100.0 * chance)
        .enumerate()
        .collect()
}

fn blunders(line: &ChanceLine) -> impl Iterator<Item = Cross<(usize, f64), i32>> {
    let at = |&place: &usize| Some((place, 100.0 * line.chances.get(place)?));
    line.blunders
        .iter()
        .filter_map(at)
        .map(|point| Cross::new(point, 6, BLACK.stroke_width(2)))
}

fn draw_panel(panel: &Canvas, line: &ChanceLine, all: &[ChanceLine]) -> Drawn {
    let size = (520.0 / line.name.chars().count() as f64).min(18.0);
    panel.draw(&Text::new(
        line.name.as_str(),
        (40, 8),
        (FONT, size, FontStyle::Bold),
    ))?;
    let mut builder = ChartBuilder::on(panel);
    builder
        .margin_top(30)
        .margin_right(14)
        .x_label_area_size(26)
        .y_label_area_size(38);
    let mut chart = builder.build_cartesian_2d(0..moves(all), 0.0..100.0)?;
    let mut mesh = chart.configure_mesh();
    let per_cent = |chance: &f64| format!("{chance:.0}");
    mesh.light_line_style(TRANSPARENT)
        .bold_line_style(GRID)
        .y_label_formatter(&per_cent);
    mesh.x_labels(5)
        .y_labels(3)
        .label_style((FONT, 15))
        .draw()?;
    for other in all.iter().filter(|_| all.len() <= MOST_SHOWN_BEHIND) {
        chart.draw_series(LineSeries::new(points(other), RGBColor(200, 200, 200)))?;
    }
    chart.draw_series(LineSeries::new(points(line), PALETTE[0].stroke_width(2)))?;
    chart.draw_series(blunders(line)).map(drop)
}

fn draw_together(canvas: &Canvas, lines: &[ChanceLine]) -> Drawn {
    let (plot, legend) = canvas.split_horizontally(WIDTH - LEGEND_WIDTH);
    let mut builder = ChartBuilder::on(&plot);
    builder
        .margin_top(8)
        .margin_right(24)
        .x_label_area_size(48)
        .y_label_area_size(60);
    let mut chart = builder.build_cartesian_2d(0..moves(lines), 0.0..100.0)?;
    let mut mesh = chart.configure_mesh();
    let per_cent = |chance: &f64| format!("{chance:.0}");
    mesh.light_line_style(TRANSPARENT)
        .bold_line_style(GRID)
        .y_label_formatter(&per_cent);
    mesh.x_desc("Move").y_desc("Chance of winning (%)");
    mesh.label_style((FONT, 16))
        .axis_desc_style((FONT, 19))
        .draw()?;
    for (seat, line) in lines.iter().enumerate() {
        let colour = PALETTE[seat % PALETTE.len()];
        let points = points(line);
        chart.draw_series(LineSeries::new(
            points.iter().copied(),
            colour.stroke_width(2),
        ))?;
        // Each line carries its player's number, so that colour is not the only way to tell them apart.
        let numbered = points
            .iter()
            .skip(seat % 6)
            .step_by((points.len() / 6).max(6));
        chart.draw_series(numbered.map(|&point| {
            EmptyElement::at(point)
                + Circle::new((0, 0), 9, WHITE.filled())
                + Circle::new((0, 0), 9, colour)
                + Text::new((seat + 1).to_string(), (-4, -5), (FONT, 14))
        }))?;
        chart.draw_series(blunders(line))?;
        let row = 16 + 22 * seat as i32;
        let label = format!("{} {}", seat + 1, line.name);
        legend.draw(&PathElement::new(
            [(0, row), (20, row)],
            colour.stroke_width(3),
        ))?;
        let size = (300.0 / label.chars().count() as f64).min(16.0);
        legend.draw(&Text::new(label, (26, row - 6), (FONT, size)))?;
    }
    Ok(())
}
