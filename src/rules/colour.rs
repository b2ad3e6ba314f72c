//! Which dice of a cup a card means by green and by red.

use super::{Die, PublishedDie, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Colour {
    Green,
    Red,
}

impl Colour {
    pub(crate) const ALL: [Self; 2] = [Self::Green, Self::Red];

    fn die(self) -> PublishedDie {
        match self {
            Self::Green => PublishedDie::Green,
            Self::Red => PublishedDie::Red,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        self.die().name()
    }

    /// The kinds with this colour's faces, whatever they are called or, failing those, the kind with its name.
    pub(super) fn kinds_among(self, dice: &[Die]) -> Vec<usize> {
        let kinds = |is_meant: &dyn Fn(&Die) -> bool| {
            (0..dice.len())
                .filter(|&kind| is_meant(&dice[kind]))
                .collect()
        };
        let by_faces: Vec<usize> = kinds(&|die| die.lands_like(self.die()));
        if by_faces.is_empty() {
            kinds(&|die| die.name() == self.name())
        } else {
            by_faces
        }
    }
}

impl Rules {
    /// The places in [`Rules::dice`] of the kinds that count as this colour.
    #[inline]
    pub(crate) fn kinds_of(&self, colour: Colour) -> &[usize] {
        &self.colours[colour as usize]
    }
}
