//! The cheat sheet, in the proportions of a 4 by 6 inch index card.

use anyhow::Result;
use plotters::prelude::*;
use zombie_dice::Card;

use super::{FONT, page};

const ROW: i32 = 22;

pub fn chart(rules: &zombie_dice::Rules) -> Result<String> {
    let wording = Card::cheat_sheet(rules).wording(rules);
    let lines: Vec<String> = wording.lines.iter().map(crate::words::capitalized).collect();
    page(
        (720, 480),
        &format!("Zombie Dice cheat sheet: {} rules", rules),
        &[zombie_dice::frontend::report::CardReport::HOW.to_owned()],
        |canvas| {
            for (line, row) in lines.iter().zip(0..) {
                let (conditions, action) = line.rsplit_once(": ").unwrap_or((line, ""));
                if row % 2 == 0 {
                    canvas.draw(&Rectangle::new(
                        [(4, ROW * row), (688, ROW * (row + 1))],
                        RGBColor(236, 236, 236).filled(),
                    ))?;
                }
                canvas.draw(&Text::new(format!("{}.", row + 1), (10, ROW * row + 6), (FONT, 19)))?;
                canvas.draw(&Text::new(conditions, (44, ROW * row + 6), (FONT, 19)))?;
                canvas.draw(&Text::new(
                    action.to_uppercase(),
                    (620, ROW * row + 6),
                    (FONT, 19, FontStyle::Bold),
                ))?;
            }
            for (text, row) in wording.legend.iter().zip(0..) {
                canvas.draw(&Text::new(
                    text.as_str(),
                    (10, ROW * lines.len() as i32 + 8 + 15 * row),
                    (FONT, 14),
                ))?;
            }
            Ok(())
        },
    )
}
