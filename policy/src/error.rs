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
    /// No play leaves the dice lying so.
    Dice,
    /// No play has this many brains with these dice.
    Brains,
    /// The position counts dice of a kind that the rules lack.
    UnknownKind,
    /// The position has a detail that the rules lack, such as rolls where those have no limit.
    NotInRules(Detail),
    /// Play leaves the dice lying so, but only with another value of this detail.
    Misfit(Detail),
}

/// What a position says besides its scores, its dice and its brains. Each is set by the method of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Detail {
    /// The rolls made so far.
    Rolls,
    /// The blasts taken.
    Blasts,
    /// Santa's helmet or drink.
    Gift,
    /// Where the School Bus is.
    Bus,
    /// The brains that a rescue would take back.
    Eaten,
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
            Self::UnknownKind => f.write_str("these rules have fewer kinds of dice than that"),
            Self::NotInRules(detail) => f.write_str(match detail {
                Detail::Rolls => "these rules do not limit the rolls, so leave `rolls` out",
                Detail::Blasts => {
                    "these rules have one blast for each shotgun die, so leave `blasts` out"
                }
                Detail::Gift => "these rules have no Santa, so leave his gift out",
                Detail::Bus => "these rules have no School Bus, so leave `bus` out",
                Detail::Eaten => {
                    "these rules have no rescue of such a die, so leave it out of `eaten`"
                }
            }),
            Self::Misfit(detail) => f.write_str(match detail {
                Detail::Rolls => {
                    "these dice need another number of `rolls`, which these rules count"
                }
                Detail::Blasts => "these dice need another number of `blasts`",
                Detail::Gift => "Santa cannot show that gift with these dice",
                Detail::Bus => "the `bus` cannot be there with these dice",
                Detail::Eaten => "these dice need other brains in `eaten`",
            }),
        }
    }
}

impl core::error::Error for Error {}
