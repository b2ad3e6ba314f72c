//! Kinds of dice and their faces.

use serde::{Deserialize, Serialize};

use super::RulesError;
use crate::limits;
use crate::sorting::Arrange;
use crate::words::{UnknownWord, is_a_name, keywords, normalize, quote};

keywords! {
    /// A face of an ordinary die.
    Face, "face" {
        /// One brain.
        Brain = "brain" | "b",
        /// Two brains.
        DoubleBrain = "double-brain" | "2b" | "bb",
        /// Three brains.
        ThreeBrains = "three-brains" | "3b",
        /// Four brains.
        FourBrains = "four-brains" | "4b",
        /// Five brains.
        FiveBrains = "five-brains" | "5b",
        /// Six brains.
        SixBrains = "six-brains" | "6b",
        /// Seven brains.
        SevenBrains = "seven-brains" | "7b",
        /// Eight brains.
        EightBrains = "eight-brains" | "8b",
        /// Nine brains.
        NineBrains = "nine-brains" | "9b",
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
            Self::ThreeBrains => 3,
            Self::FourBrains => 4,
            Self::FiveBrains => 5,
            Self::SixBrains => 6,
            Self::SevenBrains => 7,
            Self::EightBrains => 8,
            Self::NineBrains => 9,
            _ => 0,
        }
    }

    /// Its short form in a roll.
    pub(crate) const fn letters(self) -> &'static str {
        match self {
            Self::Brain => "b",
            Self::DoubleBrain => "2b",
            Self::ThreeBrains => "3b",
            Self::FourBrains => "4b",
            Self::FiveBrains => "5b",
            Self::SixBrains => "6b",
            Self::SevenBrains => "7b",
            Self::EightBrains => "8b",
            Self::NineBrains => "9b",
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

keywords! {
    /// A die that comes in one of the boxes. A [`Die`] of its name has its special rules, if it has any.
    PublishedDie, "die" {
        /// Three brains, two feet and a shotgun.
        Green = "green",
        /// Two of each.
        Yellow = "yellow",
        /// A brain, two feet and three shotguns.
        Red = "red",
        /// The Hunk, of `heroes`.
        Hunk = "hunk",
        /// The Hottie, of `heroes`.
        Hottie = "hottie",
        /// Santa.
        Santa = "santa",
    }
}

impl PublishedDie {
    /// The dice that rescue each other, in the order of a state's `eaten`.
    pub(crate) const RESCUERS: [Self; 3] = [Self::Hunk, Self::Hottie, Self::Santa];

    /// Its six faces.
    pub const fn faces(self) -> [Face; 6] {
        use Face::{Brain, DoubleBrain, DoubleShotgun, Drink, Feet, Helmet, Shotgun};
        match self {
            Self::Green => [Brain, Brain, Brain, Feet, Feet, Shotgun],
            Self::Yellow => [Brain, Brain, Feet, Feet, Shotgun, Shotgun],
            Self::Red => [Brain, Feet, Feet, Shotgun, Shotgun, Shotgun],
            Self::Hunk => [DoubleBrain, Feet, Feet, Shotgun, Shotgun, DoubleShotgun],
            Self::Hottie => [Brain, Feet, Feet, Feet, Shotgun, Shotgun],
            Self::Santa => [Brain, DoubleBrain, Feet, Shotgun, Helmet, Drink],
        }
    }

    /// So many of it, for [`Rules::with_dice`](super::Rules::with_dice).
    ///
    /// # Errors
    /// If the cup cannot hold so many.
    pub fn times(self, count: u32) -> Result<Die, RulesError> {
        Die::custom(self.name(), count, &self.faces())
    }

    fn named(spelling: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|die| die.name() == spelling)
    }

    fn rescuer(self) -> Option<usize> {
        Self::RESCUERS.iter().position(|&die| die == self)
    }
}

/// A kind of die, and how many of it the cup holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "UncheckedDie")]
pub struct Die {
    name: String,
    pub(super) count: u32,
    faces: Vec<Face>,
    #[serde(skip)]
    published: Option<PublishedDie>,
}

#[derive(Deserialize)]
struct UncheckedDie {
    name: String,
    count: u32,
    faces: Vec<Face>,
}

impl TryFrom<UncheckedDie> for Die {
    type Error = RulesError;

    fn try_from(die: UncheckedDie) -> Result<Self, RulesError> {
        Self::custom(&die.name, die.count, &die.faces)
    }
}

impl Die {
    /// `count` of a published die: `green`, `yellow`, `red`, `hunk`, `hottie` or `santa`.
    ///
    /// # Errors
    /// If the name is none of those, or as for [`Die::custom`].
    pub fn published(name: &str, count: u32) -> Result<Self, RulesError> {
        let unknown = || RulesError::FacelessDie(UnknownWord::new("die", name, PublishedDie::ALL));
        PublishedDie::named(&normalize(name))
            .ok_or_else(unknown)?
            .times(count)
    }

    /// `count` dice with these equally likely faces. A published name brings that die's special rules.
    ///
    /// # Errors
    /// If the name is not a word, if there are no faces or too many, if a die other than Santa has a
    /// gift, or if a Hunk, Hottie or Santa is one of several or has a face worth more than two brains.
    pub fn custom(name: &str, count: u32, faces: &[Face]) -> Result<Self, RulesError> {
        let spelling = normalize(name);
        let mut die = Self {
            published: PublishedDie::named(&spelling),
            name: spelling,
            count,
            faces: faces.to_vec(),
        };
        die.faces.arrange_by(Ord::cmp);
        match die.flaw() {
            None => Ok(die),
            Some(problem) => Err(RulesError::Die {
                name: quote(name),
                problem,
                line: None,
            }),
        }
    }

    fn flaw(&self) -> Option<String> {
        let Self { count, faces, .. } = self;
        let has_gift = faces.contains(&Face::Helmet) || faces.contains(&Face::Drink);
        let most = self.rescuer().map_or(limits::DICE, |_| 1);
        Some(if !is_a_name(&self.name) {
            let length = format!("at most {} letters, digits and hyphens", limits::NAME);
            format!("needs a name that starts with a letter and has {length}")
        } else if !(1..=limits::FACES).contains(&faces.len()) {
            format!(
                "has {} faces, but needs 1 to {}",
                faces.len(),
                limits::FACES
            )
        } else if has_gift && self.published != Some(PublishedDie::Santa) {
            "has a helmet or a drink, which only `santa` can have".into()
        } else if self.rescuer().is_some() && self.most_brains() > Face::DoubleBrain.brains() {
            "can be rescued, so its faces are worth at most two brains; give it another name".into()
        } else if *count > most {
            format!("has a count of {count}, but the cup can hold at most {most}")
        } else {
            return None;
        })
    }

    pub(super) fn standard(die: PublishedDie, count: u32) -> Self {
        Self {
            name: die.name().to_owned(),
            count,
            faces: die.faces().to_vec(),
            published: Some(die),
        }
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

    /// Each of its different faces that shows brains, the poorest first.
    pub(crate) fn brain_faces(&self) -> impl DoubleEndedIterator<Item = Face> {
        let different = self.faces.chunk_by(|a, b| a == b).map(|same| same[0]);
        different.filter(|face| face.brains() > 0)
    }

    /// What it shows as a brain, unless that can be more than one face. Feet that become a brain are a single one.
    pub(crate) fn only_brain_face(&self) -> Option<Face> {
        let mut faces = self.brain_faces();
        let poorest = faces.next().unwrap_or(Face::Brain);
        faces.next().is_none().then_some(poorest)
    }

    /// The brains of its best face.
    pub(crate) fn most_brains(&self) -> u32 {
        self.brain_faces().next_back().map_or(0, Face::brains)
    }

    /// The published die whose name it has, if any.
    pub fn as_published(&self) -> Option<PublishedDie> {
        self.published
    }

    /// Its place among [`PublishedDie::RESCUERS`], if it is one.
    pub(crate) fn rescuer(&self) -> Option<usize> {
        self.published?.rescuer()
    }

    /// Whether each face is as likely as on a published die.
    pub(crate) fn lands_like(&self, other: PublishedDie) -> bool {
        let own = &self.faces;
        let theirs = &other.faces();
        let sides = |faces: &[Face], face: &Face| faces.iter().filter(|side| *side == face).count();
        Face::ALL
            .iter()
            .all(|face| sides(theirs, face) * own.len() == sides(own, face) * theirs.len())
    }

    pub(super) fn has_published_faces(&self) -> bool {
        self.published.is_some_and(|die| self.faces == die.faces())
    }

    /// Published dice come first, in their usual order, and then the others by name.
    pub(super) fn place(&self) -> (usize, String) {
        (
            self.published
                .map_or(PublishedDie::ALL.len(), |die| die as usize),
            self.name.clone(),
        )
    }
}

/// Its name.
impl std::fmt::Display for Die {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&self.name)
    }
}
