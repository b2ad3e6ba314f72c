//! Which dice of a cup a card means by green and by red.

use super::{Die, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Colour {
    Green,
    Red,
}

impl Colour {
    pub(crate) const ALL: [Self; 2] = [Self::Green, Self::Red];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Green => "green",
            Self::Red => "red",
        }
    }

    /// The kinds with this colour's faces, whatever they are called or, failing those, the kind with its name.
    pub(super) fn kinds_among(self, dice: &[Die]) -> Vec<usize> {
        let kinds =
            |is_meant: &dyn Fn(&Die) -> bool| (0..dice.len()).filter(|&kind| is_meant(&dice[kind])).collect();
        let by_faces: Vec<usize> = kinds(&|die| die.lands_like(self.name()));
        if by_faces.is_empty() { kinds(&|die| die.name() == self.name()) } else { by_faces }
    }
}

impl Rules {
    /// The places in [`Rules::dice`] of the kinds that count as this colour.
    #[inline]
    pub(crate) fn kinds_of(&self, colour: Colour) -> &[usize] {
        &self.colours[colour as usize]
    }
}
