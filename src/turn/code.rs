//! A state as one number. Each field takes the bits that its rules need, the first highest:
//!
//! ```text
//! | rolls | blasts | bus | gift | eaten ×3 | feet by kind | cup by kind | aside by kind |
//! ```
//! So codes sort as the fields do, and a change to the dice is an addition.

use super::{Bus, Counts, Stage, State};
use crate::limits;
use crate::rules::{Face, PublishedDie, Rules};

/// The places that have a field for each kind of die.
pub(super) const FEET: usize = 0;
pub(super) const CUP: usize = 1;
const ASIDE: usize = 2;

const BUSES: [Bus; 3] = [Bus::Waiting, Bus::Aboard, Bus::Gone];
const GIFTS: [Option<Face>; 4] = [None, Some(Face::Helmet), Some(Face::Drink), None];

#[derive(Clone, Copy, Debug, Default)]
struct Field {
    /// The value of its lowest bit.
    unit: u64,
    shift: u32,
    mask: u64,
}

impl Field {
    fn read(self, code: u64) -> u8 {
        (code.wrapping_shr(self.shift) & self.mask) as u8
    }

    fn write(self, value: impl Into<u64>) -> u64 {
        self.unit.wrapping_mul(value.into())
    }
}

#[derive(Debug)]
pub(super) struct Codec {
    /// Rolls, blasts, bus and gift.
    stage: [Field; 4],
    eaten: [Field; 3],
    /// By kind and then place.
    kinds: Vec<[Field; 3]>,
    has_bus: bool,
}

impl Codec {
    /// `None` if 64 bits are too few.
    pub(super) fn new(rules: &Rules) -> Option<Self> {
        let mut used = 0;
        let mut field = |most: u32| {
            let shift = used;
            let bits = u32::BITS - most.leading_zeros();
            used += bits;
            Field {
                unit: 1_u64.wrapping_shl(shift),
                shift,
                mask: (1 << bits) - 1,
            }
        };
        let mut kinds = vec![[Field::default(); 3]; rules.dice().len()];
        for (place, most) in [(ASIDE, limits::DICE), (CUP, limits::DICE), (FEET, 3)] {
            for (fields, die) in kinds.iter_mut().zip(rules.dice()).rev() {
                fields[place] = field(die.count().min(most));
            }
        }
        let two_if = |present: bool| if present { 2 } else { 0 };
        let mut eaten = [Field::default(); 3];
        for (eaten, die) in eaten.iter_mut().zip(PublishedDie::RESCUERS).rev() {
            *eaten = field(two_if(rules.kind_of(die).is_some()));
        }
        let gift = field(two_if(rules.kind_of(PublishedDie::Santa).is_some()));
        let bus = field(two_if(rules.has_bus()));
        let blasts = field(rules.shotguns());
        let rolls = field(rules.max_rolls().unwrap_or(0));
        (used < u64::BITS).then_some(Self {
            stage: [rolls, blasts, bus, gift],
            eaten,
            kinds,
            has_bus: rules.has_bus(),
        })
    }

    #[inline]
    pub(super) fn encode(&self, state: &State) -> u64 {
        let stage = state.stage;
        let bus = stage.bus.map_or(0, |bus| bus as u8);
        let gift = stage
            .gift
            .map_or(0, |gift| 1 + u8::from(gift == Face::Drink));
        let fields = self.stage.iter().chain(&self.eaten);
        let of_stage = [stage.rolls, stage.blasts, bus, gift];
        let values = of_stage.into_iter().chain(state.eaten);
        let mut code = fields.zip(values).fold(0_u64, |code, (field, value)| {
            code.wrapping_add(field.write(value))
        });
        for (kind, fields) in self.kinds.iter().enumerate().take(limits::KINDS) {
            for (field, place) in fields.iter().zip([&state.feet, &state.cup, &state.aside]) {
                code = code.wrapping_add(field.write(place.get(kind)));
            }
        }
        code
    }

    #[inline]
    pub(super) fn decode(&self, code: u64) -> State {
        State {
            stage: self.decode_stage(code),
            eaten: self.eaten.map(|field| field.read(code)),
            feet: self.decode_dice(code, FEET),
            cup: self.decode_dice(code, CUP),
            aside: self.decode_dice(code, ASIDE),
        }
    }

    #[inline]
    pub(super) fn decode_stage(&self, code: u64) -> Stage {
        let [rolls, blasts, bus, gift] = self.stage.map(|field| field.read(code));
        let bus = BUSES
            .get(usize::from(bus))
            .copied()
            .filter(|_| self.has_bus);
        Stage {
            rolls,
            blasts,
            bus,
            gift: GIFTS[usize::from(gift % 4)],
        }
    }

    #[inline]
    pub(super) fn decode_dice(&self, code: u64, place: usize) -> Counts {
        self.kinds.iter().rfold(Counts::NONE, |dice, fields| {
            dice.behind(fields[place].read(code))
        })
    }

    /// What [setting these dice aside](State::setting_aside) adds to a code.
    pub(super) fn setting_aside(&self, dice: Counts) -> u64 {
        dice.kinds().fold(0, |change: u64, (kind, count)| {
            let fields = &self.kinds[kind];
            change
                .wrapping_add(fields[ASIDE].write(count))
                .wrapping_sub(fields[CUP].write(count))
        })
    }

    /// A number for the state's stage, which rises as the turn goes on.
    pub(super) fn stage(&self, code: u64) -> u32 {
        (code >> self.stage[3].shift) as u32
    }

    /// The code without the cup and the dice aside, which play no part in how a hand lands.
    pub(super) fn hand_only(&self, code: u64) -> u64 {
        let lowest_foot = self.kinds.last().map_or(0, |fields| fields[FEET].shift);
        code >> lowest_foot
    }
}
