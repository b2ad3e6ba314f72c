use core::fmt;

/// Why a file or a position was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Error {
    /// The bytes do not start as a policy does.
    NotAPolicy,
    /// The file has this version of the format, which is newer than this crate.
    NewerFormat(u32),
    /// The file is cut short, or has been changed.
    Damaged,
    /// The turn is not 1 or 2, or the game cannot be going on with these scores and this player to move.
    Scores,
    /// The rules lack some of these dice, or no play leaves them lying so.
    Dice,
    /// No play has this many brains with these dice.
    Brains,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAPolicy => f.write_str("this is not a compact policy"),
            Self::NewerFormat(version) => {
                write!(
                    f,
                    "the policy is of format {version}, which needs a newer reader"
                )
            }
            Self::Damaged => f.write_str("the policy is cut short or damaged"),
            Self::Scores => {
                f.write_str("under these rules that player cannot be in this turn at these scores")
            }
            Self::Dice => f.write_str("no play under these rules leaves the dice lying so"),
            Self::Brains => f.write_str("no play has that many brains with these dice"),
        }
    }
}

impl core::error::Error for Error {}
