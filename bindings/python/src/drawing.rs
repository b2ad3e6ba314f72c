//! A position as a picture for a notebook.

use zombie_dice::Position;
use zombie_dice::frontend::wording::{capitalized, list, situation};
use zombie_dice::game::Dice;

const DIE: u32 = 28;
const STEP: u32 = 34;
const MARGIN: u32 = 12;
const LABELS: u32 = 92;
const HEADING: u32 = 56;
/// About as wide as a letter of the heading.
const LETTER: u32 = 8;

/// Nothing in it needs escaping: the only words of a user's are the names of dice, which are letters, digits and dashes.
pub fn position(position: &Position) -> String {
    let rows = [
        ("Brains", position.aside()),
        ("Shotguns", position.shotguns()),
        ("Feet", position.feet()),
        ("Cup", position.cup()),
    ];
    let heading = capitalized(situation(position));
    let scores = format!(
        "Scores: {}. Player {} is to move.",
        list(position.scores()),
        position.mover() + 1
    );
    let longest_row = rows.iter().map(|(_, dice)| dice.len()).max().unwrap_or(0);
    let longest_line = heading.len().max(scores.len()) as u32;
    let width = (LABELS + STEP * longest_row).max(MARGIN + LETTER * longest_line) + MARGIN;
    let height = HEADING + STEP * rows.len() as u32 + MARGIN / 2;
    let rows: String = rows
        .iter()
        .zip(0..)
        .map(|((label, dice), place)| row(label, dice, HEADING + STEP * place))
        .collect();
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img" aria-label="{position}" font-family="sans-serif" font-size="14">
<rect width="100%" height="100%" rx="6" fill="#fff" stroke="#ccc"/>
<text x="{MARGIN}" y="22" font-weight="bold">{heading}</text>
<text x="{MARGIN}" y="42">{scores}</text>
{rows}</svg>"##
    )
}

/// Each die has its initials too, for those who cannot tell its colour.
fn row(label: &str, dice: &Dice<'_>, top: u32) -> String {
    let baseline = top + 19;
    let names = dice
        .iter()
        .flat_map(|(die, count)| std::iter::repeat_n(die.name(), count as usize));
    let squares = names.zip(0..).map(|(name, place)| {
        let (fill, ink, letters) = look(name);
        let left = LABELS + STEP * place;
        let middle = left + DIE / 2;
        let initials = capitalized(name.chars().take(letters).collect::<String>());
        format!(
            r##"<g><title>{name}</title><rect x="{left}" y="{top}" width="{DIE}" height="{DIE}" rx="5" fill="{fill}" stroke="#333"/><text x="{middle}" y="{baseline}" text-anchor="middle" fill="{ink}">{initials}</text></g>"##
        )
    });
    format!(
        "<text x=\"{MARGIN}\" y=\"{baseline}\">{label}</text>{}\n",
        squares.collect::<String>()
    )
}

/// A die's colour, that of its initials, and how many of those it has.
fn look(name: &str) -> (&'static str, &'static str, usize) {
    match name {
        "green" => ("#1b7f3b", "#fff", 1),
        "yellow" => ("#f5d130", "#000", 1),
        "red" => ("#c62828", "#fff", 1),
        "hunk" => ("#222", "#fff", 2),
        "hottie" => ("#f48fb1", "#000", 2),
        "santa" => ("#fff", "#c62828", 2),
        _ => ("#ddd", "#000", 2),
    }
}
