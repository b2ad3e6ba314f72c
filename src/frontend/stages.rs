//! Telling whether two records are of one game, however each is written.

use super::RuleField;
use crate::error::Error;
use crate::game::{Change, Move};
use crate::record::Record;
use crate::rules::Rules;

const FNV_OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;

/// A number for each *stage* of a record's game: its start, and how it stood after each move. Two records share a
/// stage if they tell of the same game up to there. The numbers are the same in every version, so they may be stored.
///
/// ```
/// use zombie_dice::frontend::stages_of;
///
/// let earlier = stages_of("zombie-dice record 2\nplayers: Ann, Bob\nbank 3\n")?;
/// let later = "zombie-dice record 3\nplayer: Ann\nplayer: Bob\nmoves:\nAnn: bank 3  # lucky\nBob: bust\n";
/// assert_eq!(stages_of(later)?[..2], earlier);
/// # Ok::<(), zombie_dice::Error>(())
/// ```
///
/// # Errors
/// As for [`Record::parse`].
pub fn stages_of(text: &str) -> Result<Vec<u64>, Error> {
    let record = Record::parse(text)?;
    let mut stage = fnv_1a(FNV_OFFSET_BASIS, &start_text(&record));
    let mut stages = vec![stage];
    for step in record.moves() {
        stage = fnv_1a(stage, &move_text(record.start().rules(), step));
        stage = fnv_1a(stage, "\n");
        stages.push(stage);
    }
    Ok(stages)
}

fn start_text(record: &Record) -> String {
    let start = record.start();
    let mut text = record
        .seed()
        .map(|seed| format!("seed {seed}\n"))
        .unwrap_or_default();
    for (key, value) in RuleField::settings_of(start.rules()) {
        text += &format!("{key}={value}\n");
    }
    for (player, score) in record.players().iter().zip(start.scores()) {
        let strategy = player.strategy.as_deref().unwrap_or_default();
        text += &format!("{}\t{strategy}\t{score}\n", player.name);
    }
    text + &format!("first {}\n", start.mover().unwrap_or(0))
}

fn move_text(rules: &Rules, step: &Move) -> String {
    match step {
        Move::Roll(roll) => roll.to_text(rules),
        Move::Stop => "stop".to_owned(),
        Move::Bank(brains) => format!("bank {brains}"),
        Move::Bust => "bust".to_owned(),
        Move::Change(Change::Score { seat, score }) => format!("score {seat} {score}"),
        Move::Change(Change::Join { name, score, .. }) => format!("join {score} {name}"),
        Move::Change(Change::Leave { seat }) => format!("leave {seat}"),
    }
}

/// The standard library's hash may change from one version of Rust to the next.
fn fnv_1a(hash: u64, text: &str) -> u64 {
    text.bytes().fold(hash, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME)
    })
}
