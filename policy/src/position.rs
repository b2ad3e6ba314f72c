//! A position, packed so that a look-up can take its counts three at a time.

/// Shotguns, feet, the cup, what is eaten, and the extras. The file numbers its parts in this order.
pub(crate) const PARTS: usize = 5;
const SHOTGUNS: usize = 0;
const FEET: usize = 1;
const CUP: usize = 2;
pub(crate) const EATEN: usize = 3;
pub(crate) const EXTRAS: usize = 4;

/// A *triple* is three counts of one part, in fields of so many bits.
pub(crate) const FIELD_BITS: u32 = 21;
/// The highest bit of each field.
pub(crate) const GUARDS: u64 = (1 | 1 << FIELD_BITS | 1 << (2 * FIELD_BITS)) << (FIELD_BITS - 1);
/// Enough for 18 kinds of dice in each part. Those of the first three kinds come first, and share a line of the cache.
pub(crate) const TRIPLES: usize = 6 * PARTS;
/// Stands for any count that is too large. No rules have so many of anything.
const TOO_MANY: u32 = 255;

/// The bit of `triples_used` that says that there are more kinds than triples hold.
pub(crate) const TOO_MANY_KINDS: u32 = 1 << 31;

/// Where a position keeps one count.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub(crate) triple: usize,
    shift: u32,
}

impl Slot {
    /// The slot of the count at this place in a part.
    pub(crate) fn new(part: usize, place: usize) -> Self {
        Self {
            triple: place / 3 * PARTS + part,
            shift: (place % 3) as u32 * FIELD_BITS,
        }
    }

    /// Its field of a triple, without the guard.
    pub(crate) fn read(self, triple: u64) -> u64 {
        (triple & !GUARDS) >> self.shift & ((1 << FIELD_BITS) - 1)
    }
}

/// Where the School Bus is in this turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bus {
    /// It has not been boarded.
    Waiting,
    /// It was rolled last.
    Aboard,
    /// The player left it or was run over.
    Gone,
}

/// A face of Santa's that stays on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Gift {
    /// It takes one more blast to bust.
    Helmet,
    /// Green feet are brains.
    Drink,
}

/// A moment at which a player decides.
///
/// Dice are counted by kind, in the order of [`Policy::dice`](crate::Policy::dice): green, yellow and red in the
/// usual game. Whatever is not set is none, so always set the [cup](Position::cup). The dice that are nowhere else
/// are the brains.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
// The fields that every look-up reads stay together.
#[repr(C)]
pub struct Position {
    pub(crate) scores: [u32; 2],
    pub(crate) brains: u32,
    /// A bit for each triple that is not all zeros, and the highest if there are more kinds than triples hold.
    pub(crate) triples_used: u32,
    pub(crate) turn: u32,
    shotgun_dice: u32,
    pub(crate) triples: [u64; TRIPLES],
    blasts: Option<u32>,
    gift: Option<Gift>,
    bus: Bus,
}

impl Position {
    /// `scores` start with the player who began the game or, in a tiebreak, that round. `turn` is 1 if that player
    /// is to move, and otherwise 2.
    #[inline]
    pub fn new(scores: [u32; 2], turn: u32) -> Self {
        Self {
            scores,
            turn,
            brains: 0,
            triples_used: 0,
            shotgun_dice: 0,
            triples: [0; TRIPLES],
            blasts: None,
            gift: None,
            bus: Bus::Waiting,
        }
    }

    /// Sets the turn's total of brains, with those whose dice have gone back in the cup.
    #[inline]
    pub fn brains(self, brains: u32) -> Self {
        Self { brains, ..self }
    }

    /// Sets the dice that show shotguns.
    #[inline]
    pub fn shotguns(mut self, dice: impl AsRef<[u32]>) -> Self {
        self.shotgun_dice = dice
            .as_ref()
            .iter()
            .fold(0, |sum, &count| sum.saturating_add(count));
        self.with_part(SHOTGUNS, dice.as_ref()).with_extras()
    }

    /// Sets the dice in hand.
    #[inline]
    pub fn feet(self, dice: impl AsRef<[u32]>) -> Self {
        self.with_part(FEET, dice.as_ref())
    }

    /// Sets the dice in the cup. A full cup is the start of a turn.
    #[inline]
    pub fn cup(self, dice: impl AsRef<[u32]>) -> Self {
        self.with_part(CUP, dice.as_ref())
    }

    /// With Double Feature: sets the brains that a rescue would take back, from each kind of die.
    #[inline]
    pub fn eaten(self, brains: impl AsRef<[u32]>) -> Self {
        self.with_part(EATEN, brains.as_ref())
    }

    /// Sets the blasts taken, where that is not one for each shotgun die.
    #[inline]
    pub fn blasts(self, blasts: u32) -> Self {
        Self {
            blasts: Some(blasts),
            ..self
        }
        .with_extras()
    }

    /// With Santa: sets the gift that he shows. He is then in none of the other places.
    #[inline]
    pub fn gift(self, gift: Gift) -> Self {
        Self {
            gift: Some(gift),
            ..self
        }
        .with_extras()
    }

    /// With the School Bus: sets where it is.
    #[inline]
    pub fn bus(self, bus: Bus) -> Self {
        Self { bus, ..self }.with_extras()
    }

    /// Only where the rules limit them, as in team play: sets the rolls made so far.
    #[inline]
    pub fn rolls(self, rolls: u32) -> Self {
        self.with_triple(PARTS + EXTRAS, &[rolls])
    }

    pub(crate) fn count(&self, slot: Slot) -> u64 {
        let triple = self.triples.get(slot.triple);
        triple.map_or(0, |&triple| slot.read(triple))
    }

    pub(crate) fn with_count(self, slot: Slot, count: u64) -> Self {
        let Some(&triple) = self.triples.get(slot.triple) else {
            return self;
        };
        let others = triple - (slot.read(triple) << slot.shift);
        self.with_packed(slot.triple, others | count << slot.shift)
    }

    #[inline]
    fn with_extras(self) -> Self {
        let more_blasts = self.blasts.map_or(0, |blasts| {
            blasts.checked_sub(self.shotgun_dice).unwrap_or(TOO_MANY)
        });
        let gift = self.gift.map_or(0, |gift| gift as u32 + 1);
        self.with_triple(EXTRAS, &[more_blasts, gift, self.bus as u32])
    }

    #[inline]
    fn with_part(mut self, part: usize, counts: &[u32]) -> Self {
        let mut triples = counts.chunks(3);
        for place in (part..TRIPLES).step_by(PARTS) {
            self = self.with_triple(place, triples.next().unwrap_or_default());
        }
        if triples.flatten().any(|&count| count > 0) {
            self.triples_used |= TOO_MANY_KINDS;
        }
        self
    }

    #[inline]
    fn with_triple(self, place: usize, counts: &[u32]) -> Self {
        let triple = counts.iter().rev().fold(0, |triple, &count| {
            triple << FIELD_BITS | u64::from(count.min(TOO_MANY))
        });
        self.with_packed(place, triple)
    }

    #[inline]
    fn with_packed(mut self, place: usize, triple: u64) -> Self {
        self.triples[place] = triple;
        self.triples_used = self.triples_used & !(1 << place) | u32::from(triple != 0) << place;
        self
    }
}
