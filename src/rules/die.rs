//! Kinds of dice and their faces.

use super::RulesError;
use crate::limits;
use crate::words::{UnknownWord, keywords, normalize, quote};

keywords! {
    /// A face of an ordinary die.
    Face, "face" {
        /// One brain.
        Brain = "brain" | "b",
        /// Two brains.
        DoubleBrain = "double-brain" | "2b" | "bb",
        /// The die stays in hand.
        Feet = "feet" | "f",
        /// One blast.
        Shotgun = "shotgun" | "s",
        /// Two blasts.
        DoubleShotgun = "double-shotgun" | "2s" | "ss",
        /// Santa's helmet: one more blast is needed to bust.
        Helmet = "helmet" | "h",
        /// Santa's energy drink: green feet are brains.
        Drink = "drink" | "d",
    }
}

impl Face {
    /// The brains that it shows.
    pub const fn brains(self) -> u32 {
        match self {
            Self::Brain => 1,
            Self::DoubleBrain => 2,
            _ => 0,
        }
    }

    /// Its short form in a roll.
    pub(crate) const fn letters(self) -> &'static str {
        match self {
            Self::Brain => "b",
            Self::DoubleBrain => "2b",
            Self::Feet => "f",
            Self::Shotgun => "s",
            Self::DoubleShotgun => "2s",
            Self::Helmet => "h",
            Self::Drink => "d",
        }
    }

    /// The blasts that it shows.
    pub const fn blasts(self) -> u32 {
        match self {
            Self::Shotgun => 1,
            Self::DoubleShotgun => 2,
            _ => 0,
        }
    }
}

/// What a die's name means to the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Plain,
    Green,
    Hunk,
    Hottie,
    Santa,
}

impl Role {
    /// The dice that rescue each other, in the order of a state's `eaten`.
    pub(crate) const RESCUERS: [Self; 3] = [Self::Hunk, Self::Hottie, Self::Santa];

    pub(crate) fn rescuer(self) -> Option<usize> {
        Self::RESCUERS.iter().position(|&role| role == self)
    }
}

const PUBLISHED: [(&str, Role, [Face; 6]); 6] = {
    use Face::{Brain, DoubleBrain, DoubleShotgun, Drink, Feet, Helmet, Shotgun};
    [
        ("green", Role::Green, [Brain, Brain, Brain, Feet, Feet, Shotgun]),
        ("yellow", Role::Plain, [Brain, Brain, Feet, Feet, Shotgun, Shotgun]),
        ("red", Role::Plain, [Brain, Feet, Feet, Shotgun, Shotgun, Shotgun]),
        ("hunk", Role::Hunk, [DoubleBrain, Feet, Feet, Shotgun, Shotgun, DoubleShotgun]),
        ("hottie", Role::Hottie, [Brain, Feet, Feet, Feet, Shotgun, Shotgun]),
        ("santa", Role::Santa, [Brain, DoubleBrain, Feet, Shotgun, Helmet, Drink]),
    ]
};

/// A kind of die, and how many of it the cup holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Die {
    name: String,
    pub(super) count: u32,
    faces: Vec<Face>,
    role: Role,
}

impl Die {
    /// `count` of a published die: `green`, `yellow`, `red`, `hunk`, `hottie` or `santa`.
    ///
    /// # Errors
    /// If the name is none of those, or as for [`Die::custom`].
    pub fn published(name: &str, count: u32) -> Result<Self, RulesError> {
        let spelling = normalize(name);
        match PUBLISHED.iter().find(|(known, ..)| *known == spelling) {
            Some((name, _, faces)) => Self::custom(name, count, faces),
            None => Err(RulesError::FacelessDie(UnknownWord::new("die", name, PUBLISHED.map(|die| die.0)))),
        }
    }

    /// `count` dice with these equally likely faces. A published name brings that die's special rules.
    ///
    /// # Errors
    /// If the name is not a word, if there are no faces or too many, if a die other than Santa has a
    /// gift, or if there is more than one Hunk, Hottie or Santa.
    pub fn custom(name: &str, count: u32, faces: &[Face]) -> Result<Self, RulesError> {
        let spelling = normalize(name);
        let refuse = |problem: String| Err(RulesError::Die { name: quote(name), problem, line: None });
        let is_word = spelling.starts_with(char::is_alphabetic)
            && spelling.chars().all(|letter| letter.is_alphanumeric() || letter == '-')
            && spelling.chars().count() <= limits::NAME;
        let role = PUBLISHED.iter().find(|(known, ..)| *known == spelling).map_or(Role::Plain, |die| die.1);
        if !is_word {
            let length = format!("at most {} letters, digits and hyphens", limits::NAME);
            return refuse(format!("needs a name that starts with a letter and has {length}"));
        }
        if !(1..=limits::FACES).contains(&faces.len()) {
            return refuse(format!("has {} faces, but needs 1 to {}", faces.len(), limits::FACES));
        }
        if role != Role::Santa && faces.iter().any(|face| matches!(face, Face::Helmet | Face::Drink)) {
            return refuse("has a helmet or a drink, which only `santa` can have".into());
        }
        let most = if role.rescuer().is_some() { 1 } else { limits::DICE };
        if count > most {
            return refuse(format!("has a count of {count}, but the cup can hold at most {most}"));
        }
        let mut faces = faces.to_vec();
        faces.sort_unstable();
        Ok(Self { name: spelling, count, faces, role })
    }

    pub(super) fn standard(role_index: usize, count: u32) -> Self {
        let (name, role, faces) = PUBLISHED[role_index];
        Self { name: name.to_owned(), count, faces: faces.to_vec(), role }
    }

    /// Its name, in lower case.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many the full cup holds.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// Its equally likely faces.
    pub fn faces(&self) -> &[Face] {
        &self.faces
    }

    pub(crate) fn role(&self) -> Role {
        self.role
    }

    /// Whether each face is as likely as on the published die of that name.
    pub(super) fn lands_like(&self, published: &str) -> bool {
        let sides = |faces: &[Face], face: &Face| faces.iter().filter(|side| *side == face).count();
        PUBLISHED.iter().filter(|(name, ..)| *name == published).any(|(.., faces)| {
            Face::ALL
                .iter()
                .all(|face| sides(faces, face) * self.faces.len() == sides(&self.faces, face) * faces.len())
        })
    }

    pub(super) fn has_published_faces(&self) -> bool {
        PUBLISHED.iter().any(|(name, _, faces)| *name == self.name && faces[..] == self.faces)
    }

    /// Published dice come first, in their usual order, and then the others by name.
    pub(super) fn place(&self) -> (usize, String) {
        let published = PUBLISHED.iter().position(|(name, ..)| *name == self.name);
        (published.unwrap_or(PUBLISHED.len()), self.name.clone())
    }
}
