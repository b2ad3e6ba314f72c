//! The shapes of the command line's JSON, from which the package's TypeScript types are generated.
//!
//! The library reads and writes the values itself. `test/types.test.mjs` compiles real ones against these types.

use std::collections::BTreeMap;

use tsify::Tsify;

/// What a player can do. `bus` is only for the School Bus.
#[derive(Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Stop,
    Roll,
    Bus,
}

/// Dice whose kinds are known: text such as `"ggy"` or `"3g2y"`, or a number of each kind such as `{ green: 2 }`.
#[derive(Tsify)]
#[serde(untagged)]
#[tsify(hashmap_as_object)]
pub enum KnownDice {
    Text(String),
    ByKind(BTreeMap<String, u32>),
}

/// Dice by their kinds, or just how many there are.
#[derive(Tsify)]
#[serde(untagged)]
pub enum Dice {
    Known(KnownDice),
    Count(u32),
}

/// A moment at which a player decides: its parts, or its text form, such as `"5,7 brains=ggy shotguns=r feet=g"`.
#[derive(Tsify)]
#[serde(untagged)]
pub enum Position {
    Parts(Box<PositionParts>),
    Text(String),
}

/// The parts of a position. With scores alone, it is the start of a turn.
#[derive(Tsify)]
#[tsify(missing_as_null)]
pub struct PositionParts {
    /// Everyone's banked score in the order of play, from the player who began unless `first` is given.
    #[tsify(type = "readonly number[] | string")]
    scores: Vec<u32>,
    /// Whose turn it is, as a place in `scores`, from 1. It may be left out unless the rules tell the seats apart.
    #[serde(default)]
    turn: Option<u32>,
    /// Who began the game, as a place in `scores`, from 1.
    #[serde(default)]
    first: Option<u32>,
    /// The dice that are set aside as brains. A number is the turn's total.
    #[serde(default)]
    brains: Option<Dice>,
    /// The dice that are set aside as shotguns.
    #[serde(default)]
    shotguns: Option<Dice>,
    /// The dice in the player's hand.
    #[serde(default)]
    feet: Option<Dice>,
    /// The dice in the cup, in place of the colours of the brains.
    #[serde(default)]
    cup: Option<KnownDice>,
    /// The turn's brains, where the dice do not show them all, as after a refill.
    #[serde(default)]
    total: Option<u32>,
    /// The rolls made this turn, where the rules limit them.
    #[serde(default)]
    rolls: Option<u32>,
    /// The blasts taken, if that is not one for each shotgun die.
    #[serde(default)]
    blasts: Option<u32>,
    /// Whether Santa shows the helmet.
    #[serde(default)]
    helmet: Option<bool>,
    /// Whether Santa shows the energy drink.
    #[serde(default)]
    drink: Option<bool>,
    /// The brains that a rescue would take back, such as `{ hunk: 2 }`.
    #[serde(default)]
    eaten: Option<KnownDice>,
    /// Where the School Bus is.
    #[serde(default)]
    bus: Option<Bus>,
}

#[derive(Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Bus {
    Waiting,
    Aboard,
    Gone,
}

/// A chance from 0 to 1 for each action that is legal.
#[derive(Tsify)]
pub struct ByAction {
    #[tsify(optional)]
    stop: Option<f64>,
    #[tsify(optional)]
    roll: Option<f64>,
    #[tsify(optional)]
    bus: Option<f64>,
}

/// What `zombie-dice ask --json` prints.
#[derive(Tsify)]
#[tsify(missing_as_null)]
pub struct Advice {
    /// The best action. Of equal ones, `stop` comes before `roll`, and `roll` before `bus`.
    best: Action,
    /// The mover's chance of winning after each action, if everyone plays perfectly from then on.
    win: ByAction,
    /// The chance that the very next roll busts the turn.
    bust: ByAction,
    /// Every player's chance of winning after the best action, in the order of the scores.
    chances: Vec<f64>,
    /// Whether `error_bound` is at most 1e-9 for two players, or 1e-6 for more.
    exact: bool,
    /// The most that a chance can be wrong by or, with more than two players, that one could gain by playing
    /// otherwise. It is `null` for an estimate, and for an average over colours.
    error_bound: Option<f64>,
    /// How much the colours matter, if the dice were given as counts that several positions fit.
    #[tsify(optional)]
    blend: Option<Blend>,
}

/// The positions that fit some counts.
#[derive(Tsify)]
#[tsify(missing_as_null)]
pub struct Blend {
    /// How many positions fit.
    positions: u32,
    /// In how many of them another action is better.
    dissenting: u32,
    /// The weight, from 0 to 1, of the positions in which the advised action is best.
    agreement: f64,
    /// The one fact about the colours that is most worth knowing, if any changes the advice.
    swing: Option<Swing>,
}

/// With `from` to `to` dice of the kind `die` in `place`, `action` is best on average.
#[derive(Tsify)]
pub struct Swing {
    #[tsify(type = r#""feet" | "brains" | "shotguns""#)]
    place: String,
    die: String,
    from: u32,
    to: u32,
    action: Action,
}

/// What `zombie-dice ask --explain --json` prints.
#[derive(Tsify)]
pub struct ExplainedAdvice {
    #[serde(flatten)]
    advice: Advice,
    explain: Explanation,
}

/// What lies behind a piece of advice.
#[derive(Tsify)]
pub struct Explanation {
    /// What decides the matter, in one sentence that a player can learn from.
    reason: String,
    /// The mover's chance of winning after a bust.
    after_bust: f64,
    /// What each legal way of rolling can bring.
    rolls: Vec<NextRoll>,
    /// The best action with the same dice at other totals. Each entry holds from its total up to the next one's.
    by_total: Vec<(u32, Action)>,
}

/// One way of rolling.
#[derive(Tsify)]
pub struct NextRoll {
    action: Action,
    /// The chance that it busts.
    bust: f64,
    /// The mover's chance of winning if it does not bust.
    if_survived: f64,
    /// Everything else that it can bring.
    outcomes: Vec<Prospect>,
}

/// The rolls that bring the same brains and blasts, short of a bust.
#[derive(Tsify)]
#[tsify(missing_as_null)]
pub struct Prospect {
    /// The brains gained or, in a rescue, lost.
    brains: i32,
    /// The blasts taken, or `null` if the roll ends the turn.
    blasts: Option<u32>,
    /// The chance of such a roll.
    chance: f64,
    /// The mover's mean chance of winning after it.
    win: f64,
}

/// The codes of the errors that the solver itself gives.
#[derive(Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum LibraryErrorCode {
    Rules,
    Position,
    Strategy,
    Table,
    NotExact,
    TooLarge,
    OutOfTime,
    Other,
}
