//! Measuring any bot against perfect play, by what its decisions cost. `docs/method.md` has the argument.

use std::fmt;

use super::report::Grade;
use super::{Sparring, TableFinder};
use crate::error::Error;
use crate::evaluation::Kinds;
use crate::game::{DiceSource, Move, PlayError, Position, Roll, SeededDice};
use crate::simulation::Sample;
use crate::solver::possible;
use crate::strategy::{Builtin, Choice};
use crate::turn::Action;

/// A perfect player's chance against another, on average over the two seats.
const EVEN: f64 = 0.5;

/// One bot's games against perfect play, with the seats alternating.
///
/// The caller makes the bot's moves, so it may be random, have a memory, or roll the dice by calling back.
///
/// ```
/// use zombie_dice::frontend::{Grading, TableFinder};
/// use zombie_dice::{Action, Advisor};
///
/// let mut grading = Grading::new(&mut TableFinder::new(Advisor::default(), ()), 1)?;
/// for _ in 0..200 {
///     grading.begin_game();
///     while let Some(position) = grading.sparring().next_decision()? {
///         let action = if position.blasts() < 2 { Action::Roll } else { Action::Stop };
///         grading.decide(action.into())?;
///     }
/// }
/// assert!(grading.grade("careful").high < Some(0.5));
/// # Ok::<(), zombie_dice::Error>(())
/// ```
pub struct Grading {
    sparring: Sparring,
    seeds: SeededDice,
    games: u64,
    /// What the decisions of each game cost in all, but for the latest.
    earlier_costs: Sample,
    cost: f64,
    mistakes: Kinds,
    /// That of the table.
    error_bound: f64,
}

impl Grading {
    /// The same seed and the same decisions give the same games.
    ///
    /// # Errors
    /// As for [`TableFinder::table`].
    pub fn new(finder: &mut TableFinder, seed: u64) -> Result<Self, Error> {
        let optimal = finder.strategy(Builtin::Optimal, 2)?;
        let error_bound = finder.table(2)?.error_bound();
        Ok(Self {
            sparring: Sparring::new(finder.advisor(), optimal.into())?,
            seeds: SeededDice::new(seed),
            games: 0,
            earlier_costs: Sample::default(),
            cost: 0.0,
            mistakes: Kinds::default(),
            error_bound,
        })
    }

    /// Begins the next game. Each must be played to its end.
    pub fn begin_game(&mut self) {
        if self.games > 0 {
            self.earlier_costs.add(std::mem::take(&mut self.cost));
        }
        self.sparring
            .begin(self.seeds.bits(), (self.games % 2) as usize);
        self.games += 1;
    }

    /// The game, for playing on to the bot's next move. That move is then made here, and not there.
    pub fn sparring(&mut self) -> &mut Sparring {
        &mut self.sparring
    }

    /// Makes the bot's move. Where it leaves that to chance, each action counts by its chance, which is more precise
    /// than counting the one that is drawn.
    ///
    /// # Errors
    /// If the choice is not legal, or the bot is not to move.
    pub fn decide(&mut self, choice: Choice) -> Result<(), Error> {
        let position = self.sparring.own_position().ok_or(PlayError::Over)?;
        let choice = Choice::of(&|_: &Position| choice, position)?;
        for (action, chance) in possible(&choice.0) {
            self.charge(Action::ALL[action], chance)?;
        }

        let action = choice.pick(|| self.sparring.dice.fraction());
        self.sparring.act(action).map(drop)
    }

    /// Rolls, for a bot that is shown the faces.
    ///
    /// # Errors
    /// If it may not roll.
    pub fn roll(&mut self) -> Result<Roll, Error> {
        let Sparring { game, dice, .. } = &mut self.sparring;
        let throw = game.throw(Action::Roll)?;
        let roll = dice.roll(&throw)?;

        self.charge(Action::Roll, 1.0)?;
        self.sparring.game.apply(&Move::Roll(roll.clone()))?;
        Ok(roll)
    }

    /// Ends the bot's turn, if that is still going on. Before the first roll it scores nothing.
    ///
    /// # Errors
    /// If the work is cancelled.
    pub fn end_turn(&mut self) -> Result<(), Error> {
        if self.sparring.own_position().is_some() {
            self.charge(Action::Stop, 1.0)?;
            self.sparring.act(Action::Stop)?;
        }
        Ok(())
    }

    fn charge(&mut self, action: Action, chance: f64) -> Result<(), Error> {
        let cost = chance * self.sparring.regret(action)?;
        if let Some(position) = self.sparring.own_position().filter(|_| cost > 0.0) {
            let best = self.sparring.advisor().solved_decision(position)?.action;
            self.mistakes.note(position, action, best, chance, cost);
            self.cost += cost;
        }
        Ok(())
    }

    /// The grade of the bot of this name, by the games so far.
    ///
    /// Most games cost little and a few cost much, so a sample is likelier to flatter a bot than to wrong it. The
    /// interval's lower end therefore allows for one more game, in which the bot threw everything away.
    pub fn grade(&self, name: &str) -> Grade {
        let mut costs = self.earlier_costs.clone();
        costs.add(self.cost);
        let seen = costs.mean();
        costs.add(EVEN);
        let feared = costs.mean();

        let chance = |cost: f64| (EVEN - cost).clamp(0.0, EVEN);
        let wins = seen.map(|cost| chance(cost.mean));
        let highest_cost = seen
            .zip(feared)
            .map(|(seen, feared)| seen.high.max(feared.high));
        let low = highest_cost.map(|cost| chance(cost + self.error_bound));
        let high = seen.map(|cost| chance(cost.low - self.error_bound));
        Grade::measured(
            name,
            [wins, low, high],
            self.mistakes.costliest_first(),
            self.games,
        )
    }
}

impl fmt::Debug for Grading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grading({} games)", self.games)
    }
}
