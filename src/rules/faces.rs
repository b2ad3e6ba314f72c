//! A die's faces in a rules file: a list of names, or one string of names or letters.

use super::document::{Item, Value};
use super::{Face, RulesError};
use crate::words::{UnknownWord, fold, take_name};

pub(super) fn read_faces(item: &Item) -> Result<Vec<Face>, RulesError> {
    match &item.value {
        Value::List(list) => list.iter().map(read_face).collect(),
        Value::Text(text) => {
            let text = fold(text);
            let words: Vec<&str> = text
                .split([' ', '\t', ',', ';', '[', ']'])
                .filter(|word| !word.is_empty())
                .collect();
            let is_doubled = |word: &&str| matches!(*word, "bb" | "ss");
            let is_a_run = |word: &&str| word.parse::<Face>().is_err() && letters(word).is_some();
            if words.iter().any(is_doubled) && !words.iter().any(is_a_run) {
                return Err(item.is_not(
                    "faces",
                    "written with `b b` for two faces and `2b` for one double face",
                ));
            }
            faces_of(&words).map_err(|unknown| item.blame(RulesError::UnknownFace(unknown)))
        }
        _ => Err(item.is_not(
            "faces",
            "a list of faces, or their letters as in \"bbbffs\"",
        )),
    }
}

fn read_face(item: &Item) -> Result<Face, RulesError> {
    let face = item.text("faces")?.parse();
    face.map_err(|unknown| item.blame(RulesError::UnknownFace(unknown)))
}

fn faces_of(words: &[&str]) -> Result<Vec<Face>, UnknownWord> {
    let mut words = words.iter().copied().peekable();
    let mut faces = Vec::new();
    while let Some(word) = words.peek() {
        match letters(word) {
            Some(run) => {
                faces.extend(run);
                words.next();
            }
            None => faces.extend(take_name::<Face>(&mut words).transpose()?),
        }
    }
    Ok(faces)
}

/// The faces of a word such as `bbbffs`, if it is nothing but their short forms.
fn letters(mut word: &str) -> Option<Vec<Face>> {
    let mut faces = Vec::new();
    while !word.is_empty() {
        let face = *Face::ALL
            .iter()
            .find(|face| word.starts_with(face.letters()))?;
        word = &word[face.letters().len()..];
        faces.push(face);
    }
    Some(faces)
}
