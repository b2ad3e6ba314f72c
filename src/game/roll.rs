//! One throw of the dice: what is about to be thrown, and how it landed.

use smallvec::SmallVec;

use super::dice::{kind_named, kind_of_letter, letter, unknown_die};
use super::{Dice, PlayError, PositionError};
use crate::rules::{Die, Face, Rules};
use crate::turn::{BusFace, Counts, Hand};
use crate::words::{fold, normalize, quote};

/// How the dice of one throw landed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Roll {
    dice: SmallVec<[(usize, Face); 3]>,
    bus: Option<BusFace>,
}

const SHORT_FACES: [(&str, Face); 9] = [
    ("b", Face::Brain),
    ("2b", Face::DoubleBrain),
    ("bb", Face::DoubleBrain),
    ("f", Face::Feet),
    ("s", Face::Shotgun),
    ("2s", Face::DoubleShotgun),
    ("ss", Face::DoubleShotgun),
    ("h", Face::Helmet),
    ("d", Face::Drink),
];

impl Roll {
    /// From each die's index in [`Rules::dice`] with its face, and the bus's face if it was rolled.
    pub fn new(dice: impl IntoIterator<Item = (usize, Face)>, bus: Option<BusFace>) -> Self {
        Self { dice: dice.into_iter().collect(), bus }
    }

    /// Reads dice with their faces: `gb gf rs`, `gbgfrs` or `green brain, hunk:double-shotgun, bus:yield`.
    ///
    /// The short faces are `b`, `f`, `s`, `2b`, `2s`, `h` (helmet) and `d` (drink).
    ///
    /// # Errors
    /// If a die or a face is unknown, or a die has no face.
    pub fn parse(rules: &Rules, text: &str) -> Result<Self, PlayError> {
        let refuse = |problem: String| PositionError::Syntax { text: quote(text), problem };
        let lower = fold(text);
        let mut words = lower
            .split(|letter: char| letter.is_whitespace() || ",:;".contains(letter))
            .filter(|word| !word.is_empty());
        let mut roll = Self::new([], None);
        while let Some(word) = words.next() {
            let mut face_word = || {
                words.next().ok_or_else(|| {
                    refuse(format!("{} needs a face: b for brain, f for feet, s for shotgun", quote(word)))
                })
            };
            let mut letters = word.chars();
            let single = letters
                .next()
                .filter(|_| letters.as_str().is_empty())
                .and_then(|only| kind_of_letter(rules, only));
            if let Some(kind) = kind_named(rules, word).ok().or(single) {
                roll.dice.push((kind, face_of(&rules.dice()[kind], face_word()?)?));
            } else if word == "bus" {
                if roll.bus.replace(face_word()?.parse().map_err(PositionError::from)?).is_some() {
                    return Err(refuse("the bus is given twice".into()).into());
                }
            } else {
                roll.dice.extend(pairs(rules, word).ok_or_else(|| match word.chars().next().and_then(|first| kind_of_letter(rules, first)) {
                    Some(_) => refuse("each die is a letter for its kind and one for its face (b, f or s), as in `gb yf rs`".into()),
                    None => unknown_die(rules, word),
                })?);
            }
        }
        Ok(roll)
    }

    /// Each die's index in [`Rules::dice`], with its face.
    pub fn dice(&self) -> &[(usize, Face)] {
        &self.dice
    }

    /// The bus's face, if it was rolled.
    pub fn bus(&self) -> Option<BusFace> {
        self.bus
    }

    /// The short text that [`Roll::parse`] reads back under these rules. No start of it is a whole roll.
    pub fn to_text(&self, rules: &Rules) -> String {
        let die = |&(kind, face): &(usize, Face)| {
            let short = SHORT_FACES.iter().find(|(_, known)| *known == face).map_or("", |(short, _)| short);
            let name = rules.dice().get(kind).map_or("?", Die::name);
            let pair = rules
                .dice()
                .get(kind)
                .and_then(|_| letter(rules, kind))
                .map(|letter| format!("{letter}{short}"));
            pair.filter(|pair| short.len() == 1 && kind_named(rules, pair).is_err())
                .unwrap_or_else(|| format!("{name}:{short}"))
        };
        let words: Vec<String> =
            self.bus.map(|face| format!("bus:{face}")).into_iter().chain(self.dice.iter().map(die)).collect();
        words.join(" ")
    }
}

fn face_of(die: &Die, word: &str) -> Result<Face, PositionError> {
    let spelling = normalize(word);
    let face = match SHORT_FACES.iter().find(|(short, _)| *short == spelling) {
        Some(&(_, face)) => face,
        None => spelling
            .strip_suffix('s')
            .and_then(|singular| singular.parse().ok())
            .map_or_else(|| word.parse(), Ok)?,
    };
    // The Hunk's only brain is a double one, and nobody should have to say so.
    let double = if face == Face::Brain { Face::DoubleBrain } else { Face::DoubleShotgun };
    let means_double = matches!(face, Face::Brain | Face::Shotgun)
        && !die.faces().contains(&face)
        && die.faces().contains(&double);
    Ok(if means_double { double } else { face })
}

/// Reads `gbyfrs`, or one die with a longer face, as in `s2b`.
fn pairs(rules: &Rules, word: &str) -> Option<Vec<(usize, Face)>> {
    let letters: Vec<char> = word.chars().take(7).collect();
    let die = |letters: &[char]| {
        let kind = kind_of_letter(rules, letters[0])?;
        Some((kind, face_of(&rules.dice()[kind], &letters[1..].iter().collect::<String>()).ok()?))
    };
    letters.chunks(if letters.len() == 3 { 3 } else { 2 }).map(die).collect()
}

/// A roll that is about to be made, after any refill.
#[derive(Clone, Copy, Debug)]
pub struct Throw<'a> {
    pub(super) rules: &'a Rules,
    pub(super) hand: Hand,
}

impl<'a> Throw<'a> {
    /// The rules of the game.
    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// The dice that are already in hand.
    pub fn held(&self) -> Dice<'a> {
        Dice::new(self.rules, self.hand.0.feet)
    }

    /// The cup that the others come from.
    pub fn cup(&self) -> Dice<'a> {
        Dice::new(self.rules, self.hand.0.cup)
    }

    /// How many dice are to be drawn.
    pub fn to_draw(&self) -> u32 {
        self.hand.missing()
    }

    /// Whether the bus is rolled with them.
    pub fn has_bus(&self) -> bool {
        self.hand.has_bus()
    }

    /// Draws and rolls with any generator: `below(n)` gives each number below `n` with equal chance.
    pub fn at_random(&self, mut below: impl FnMut(u32) -> u32) -> Roll {
        let mut pick = |count: usize| (below(count as u32) as usize).min(count - 1);
        let mut hand = self.hand;
        for _ in 0..hand.missing() {
            hand = hand.draw(hand.0.cup.kind_at(pick(hand.0.cup.total() as usize) as u32));
        }
        let mut dice = SmallVec::new();
        for place in 0..hand.0.feet.total() {
            let kind = hand.0.feet.kind_at(place);
            let faces = self.rules.dice()[kind].faces();
            dice.push((kind, faces[pick(faces.len())]));
        }
        let bus = hand.has_bus().then(|| BusFace::sides().nth(pick(BusFace::sides().count()))).flatten();
        Roll { dice, bus }
    }

    /// The full hand that the roll was made with, if it could have been.
    pub(super) fn hand_for(&self, roll: &Roll) -> Result<Hand, PlayError> {
        let refuse = |problem: String| Err(PlayError::ImpossibleRoll(problem));
        let (held, size) = (self.hand.0.feet, self.hand.0.feet.total() + self.to_draw());
        if roll.dice.len() != size as usize || roll.bus.is_some() != self.has_bus() {
            let with_bus = |has_bus: bool| if has_bus { " and the bus" } else { "" };
            return refuse(format!(
                "it takes {size} dice{}, not {}{}",
                with_bus(self.has_bus()),
                roll.dice.len(),
                with_bus(roll.bus.is_some())
            ));
        }
        let mut thrown = Counts::NONE;
        for &(kind, face) in &roll.dice {
            match self.rules.dice().get(kind) {
                None => return refuse(format!("there is no kind of die number {kind}")),
                Some(die) if !die.faces().contains(&face) => {
                    return refuse(format!("the {} die has no {face} face", die.name()));
                }
                Some(_) => thrown += Counts::one(kind),
            }
        }
        if !thrown.includes(held) {
            return refuse(format!("the dice in hand ({}) must be among those rolled", self.held()));
        }
        if !self.hand.0.cup.includes(thrown - held) {
            return refuse(format!(
                "the cup holds {}, so {} cannot be drawn",
                self.cup(),
                Dice::new(self.rules, thrown - held)
            ));
        }
        Ok(self.hand.draw_all(thrown - held))
    }
}
