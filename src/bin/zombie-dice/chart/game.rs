//! Each player's chance through a game.

use std::path::Path;

use anyhow::Result;
use plotters::prelude::*;
use zombie_dice::{Record, Review, review};

use super::{FONT, PALETTE, page};
use crate::inputs;
use crate::options::Options;

const WIDTH: u32 = 900;
const LEGEND_WIDTH: u32 = 200;

pub fn reviewed(path: &Path, options: &Options) -> Result<(Record, Review)> {
    let record = inputs::record(path)?;
    let mut finder = inputs::finder_for(&record, options)?;
    let review = review(finder.ready_for(record.players().len())?, &record)?;
    Ok((record, review))
}

pub fn chart(path: &Path, options: &Options) -> Result<String> {
    let (record, review) = reviewed(path, options)?;
    let title = format!("Chances through the game: {} rules", record.game().rules());
    let subtitle = format!(
        "{} chances with best play from then on. A cross marks a blunder.",
        if review.exact { "Exact" } else { "Estimated" }
    );
    let height = 520.max(110 + 22 * review.players.len() as u32);
    page((WIDTH, height), &title, &[subtitle], |canvas| {
        let (plot, legend) = canvas.split_horizontally(WIDTH - LEGEND_WIDTH);
        let mut chart = ChartBuilder::on(&plot)
            .margin_top(8)
            .margin_right(24)
            .x_label_area_size(48)
            .y_label_area_size(60)
            .build_cartesian_2d(0..review.moves.len().max(1), 0.0..100.0)?;
        let mut mesh = chart.configure_mesh();
        mesh.light_line_style(TRANSPARENT)
            .bold_line_style(RGBColor(225, 225, 225))
            .y_label_formatter(&|chance| format!("{chance:.0}"));
        mesh.x_desc("Move")
            .y_desc("Chance of winning (%)")
            .label_style((FONT, 16))
            .axis_desc_style((FONT, 19))
            .draw()?;
        for (seat, (player, account)) in record.players().iter().zip(&review.players).enumerate() {
            let colour = PALETTE[seat % PALETTE.len()];
            let chances =
                std::iter::once(account.start).chain(review.moves.iter().map(|step| step.chances[seat]));
            let points: Vec<(usize, f64)> = chances.map(|chance| 100.0 * chance).enumerate().collect();
            chart.draw_series(LineSeries::new(points.iter().copied(), colour.stroke_width(2)))?;
            // Each line carries its player's number, so that colour is not the only way to tell them apart.
            let numbered = points.iter().skip(seat % 6).step_by((points.len() / 6).max(6));
            chart.draw_series(numbered.map(|&point| {
                EmptyElement::at(point)
                    + Circle::new((0, 0), 9, WHITE.filled())
                    + Circle::new((0, 0), 9, colour)
                    + Text::new((seat + 1).to_string(), (-4, -5), (FONT, 14))
            }))?;
            let blunders =
                review.moves.iter().zip(&points).filter(|(step, _)| step.seat == seat && step.is_blunder());
            chart.draw_series(blunders.map(|(_, &point)| Cross::new(point, 6, BLACK.stroke_width(2))))?;
            let row = 16 + 22 * seat as i32;
            legend.draw(&PathElement::new([(0, row), (20, row)], colour.stroke_width(3)))?;
            let label = format!("{} {}", seat + 1, player.name);
            let size = (300.0 / label.chars().count() as f64).min(16.0);
            legend.draw(&Text::new(label, (26, row - 6), (FONT, size)))?;
        }
        Ok(())
    })
}
