//! The largest input that the library takes. Anything larger gets a quick, typed error.
//!
//! Besides these: 16 kinds of dice, 100 faces on a die, 100 for `shotguns` and `max_rolls`, and six million ways
//! for the dice to lie.

/// Players in one game.
pub const PLAYERS: usize = 99;
/// The score that ends the game.
pub const TARGET: u32 = 1_000;
/// Dice in the cup.
pub const DICE: u32 = 100;
/// Kinds of dice in the cup.
pub(crate) const KINDS: usize = 16;
/// Faces on one die.
pub(crate) const FACES: usize = 100;
/// The `shotguns` and `max_rolls` settings.
pub(crate) const COUNTER: u32 = 100;
/// Ways for the dice to lie in a turn. The largest published game, `horde`, has 1.7 million.
pub(crate) const DICE_STATES: u64 = 6_000_000;
/// A banked score.
pub const SCORE: u32 = 1_000_000_000;
/// In a question: the gap between two scores in play, and the brains of the turn.
pub const LEAD: u32 = 1_000;
/// Characters in the name of a die or a player.
pub const NAME: usize = 40;
/// Bytes in a rules file, a strategy file, a game record or one line of a batch.
pub const TEXT_BYTES: usize = 1 << 20;
