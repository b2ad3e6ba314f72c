//! A question that is put together a die at a time.

use crate::game::{Brains, Draft, Flags, Pile, Position, PositionError, Question};
use crate::rules::{Face, Refill, Rules};
use crate::sorting::Arrange;
use crate::turn::{Bus, Counts, Graph, Hand, Landing, State};

const GIFTS: [Face; 2] = [Face::Helmet, Face::Drink];

/// The dice on the table, as someone has entered them so far. What is left out follows from them.
///
/// ```
/// use zombie_dice::frontend::Tray;
/// use zombie_dice::game::Roll;
/// use zombie_dice::Rules;
///
/// let rules = Rules::common();
/// let mut tray = Tray::default();
/// tray.scores = vec![5, 7];
/// tray.dice = Roll::parse(&rules, "gb gb yb rs gf")?.dice().to_vec();
/// assert_eq!(tray.fit(&rules)?.unwrap().dice, "brains=ggy shotguns=r feet=g");
///
/// tray.dice.extend(Roll::parse(&rules, "rs ys")?.dice());
/// assert!(!tray.is_possible(&rules));
/// # Ok::<(), zombie_dice::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tray {
    /// Banked scores, from the player who began the game on.
    pub scores: Vec<u32>,
    /// The mover's index in them, from 0.
    pub mover: usize,
    /// Each die that is out of the cup: its index in [`Rules::dice`], and its face.
    /// Their order matters only to a rescue: a shotgun rescues the brains that come before it.
    pub dice: Vec<(usize, Face)>,
    /// The kind of each die that was discarded on the bus.
    pub discards: Vec<usize>,
    /// Whether only the `total` and the `blasts` are known. Of the dice, only a gift then counts.
    pub is_counts_only: bool,
    /// The turn's brains, which a refill or the bus can make other than those shown.
    pub total: Option<u32>,
    /// The turn's blasts, likewise.
    pub blasts: Option<u32>,
    /// The rolls made, under `max_rolls`.
    pub rolls: Option<u32>,
    /// Where the School Bus is, if it is not waiting.
    pub bus: Option<Bus>,
}

/// The question that a [`Tray`] asks, and what else its dice could mean.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TrayFit {
    /// What to ask an advisor.
    pub question: Question,
    /// Its dice in the text form, without the scores.
    pub dice: String,
    /// The totals that play reaches with these dice, but for the very highest. Like the next two, it is empty for counts.
    pub totals: Vec<u32>,
    /// The blasts that it does.
    pub blasts: Vec<u32>,
    /// The numbers of rolls that it does, under `max_rolls`.
    pub rolls: Vec<u32>,
    /// The kind of each die that was entered as a brain, but has been rescued.
    pub rescued: Vec<usize>,
}

/// In what order the dice of a tray are taken to have landed.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    AsEntered,
    /// So every rescue that could be made is.
    ShotgunsLast,
    /// So none is.
    ShotgunsFirst,
}

impl Tray {
    /// Whether these dice can lie on the table, perhaps with more that are still to be entered. It takes no time
    /// under any rules, and so cannot see the rare case that only a [fit](Tray::fit) rules out.
    pub fn is_possible(&self, rules: &Rules) -> bool {
        let Some((state, _)) = self.landed(rules, Order::AsEntered) else {
            return false;
        };
        if self.has_ridden() && !rules.has_bus() {
            return false;
        }
        let max_rolls = rules.max_rolls_of(self.mover);
        if self.is_counts_only {
            let total = self.total.unwrap_or(0);
            let blasts = self.blasts.unwrap_or(0);
            let most = rules.most_brains(max_rolls).unwrap_or(crate::limits::LEAD);
            return blasts < state.lives(rules) && total.saturating_add(blasts) <= most;
        }
        let dice_out = (Counts::full(rules) - state.cup).total();
        state.feet.total() <= Hand(state).size()
            && rules
                .most_dice_out(max_rolls)
                .is_none_or(|most| dice_out <= most)
            && (self.discards.is_empty() || self.has_ridden())
    }

    /// The same as an error.
    ///
    /// # Errors
    /// Unless it [is possible](Tray::is_possible).
    pub fn check(&self, rules: &Rules) -> Result<(), PositionError> {
        self.checked(rules).map(drop)
    }

    fn checked(&self, rules: &Rules) -> Result<(State, u32), PositionError> {
        Flags {
            bus: self.bus.filter(|_| self.has_ridden()),
            ..Flags::default()
        }
        .check(rules)?;
        self.landed(rules, Order::AsEntered)
            .filter(|_| self.is_possible(rules))
            .ok_or(PositionError::ImpossibleDice)
    }

    /// The dice that count even where only counts are known, as in [`Tray::dice`].
    pub fn gifts(rules: &Rules) -> impl Iterator<Item = (usize, Face)> {
        let kinds = 0..rules.dice().len();
        let all = kinds.flat_map(|kind| GIFTS.map(|gift| (kind, gift)));
        all.filter(|(kind, gift)| rules.dice()[*kind].faces().contains(gift))
    }

    /// In words, what Santa's gift does, if he shows one.
    pub fn gift_words(&self, rules: &Rules) -> Option<&'static str> {
        super::twists::of_gifts(rules, &self.dice, None)
    }

    fn has_ridden(&self) -> bool {
        self.bus.is_some_and(|bus| bus != Bus::Waiting)
    }

    /// The state that the dice leave and the brains that they show, unless no turn goes on with them.
    fn landed(&self, rules: &Rules, order: Order) -> Option<(State, u32)> {
        let is_a_gift = |face: &Face| GIFTS.contains(face);
        let dice = self
            .dice
            .iter()
            .copied()
            .filter(|(_, face)| !self.is_counts_only || is_a_gift(face));
        let mut state = State::start(rules);
        state.stage.bus = state.stage.bus.and(self.bus).or(state.stage.bus);
        for kind in dice
            .clone()
            .map(|(kind, _)| kind)
            .chain(self.discards.iter().copied())
        {
            (kind < rules.dice().len() && state.cup.get(kind) > 0)
                .then(|| state.cup -= Counts::one(kind))?;
        }
        self.discards
            .iter()
            .for_each(|&kind| state.aside += Counts::one(kind));
        let mut dice: Vec<(usize, Face)> = dice.collect();
        // A gift counts in its own roll, and so for all the dice that could have come with it.
        dice.arrange_by_key(|(_, face)| match order {
            _ if is_a_gift(face) => 0,
            Order::AsEntered => 1,
            Order::ShotgunsLast => 1 + u8::from(face.blasts() > 0),
            Order::ShotgunsFirst => 1 + u8::from(face.blasts() == 0),
        });
        let mut feet = Counts::NONE;
        let mut shown = 0;
        for (kind, face) in dice {
            let Landing::Decide { gain, state: after } =
                Hand(state).land(rules, &[(kind, face)], None)
            else {
                return None;
            };
            if !rules.dice()[kind].faces().contains(&face) {
                return None;
            }
            feet += after.feet;
            shown += gain;
            state = after;
        }
        Some((State { feet, ..state }, shown as u32))
    }

    /// The question, or `None` if too few dice have been entered for one. What is left out is taken to be as near
    /// as it can be to what the dice show.
    ///
    /// # Errors
    /// If no play reaches these scores or dice, or the rules allow no game.
    pub fn fit(&self, rules: &Rules) -> Result<Option<TrayFit>, PositionError> {
        let start = Position::start_at(Graph::shared(rules)?, &self.scores, self.mover, 0)?;
        let (state, shown) = self.checked(rules)?;
        if self.is_counts_only {
            return self.fit_counts(start, &state);
        }
        let as_entered = self.fit_dice(&start, state, shown);
        if matches!(as_entered, Ok(Some(_))) {
            return as_entered;
        }
        // The dice of one roll can be entered in any order, so play may reach only another reading.
        let other_readings =
            [Order::ShotgunsLast, Order::ShotgunsFirst].map(|order| self.landed(rules, order));
        for (other, shown) in other_readings
            .into_iter()
            .flatten()
            .filter(|(other, _)| *other != state)
        {
            if let Ok(Some(fit)) = self.fit_dice(&start, other, shown) {
                return Ok(Some(fit));
            }
        }
        as_entered
    }

    fn fit_counts(&self, start: Position, state: &State) -> Result<Option<TrayFit>, PositionError> {
        let total = self.total.unwrap_or(0);
        let blasts = self.blasts.unwrap_or(0);
        if total == 0 && blasts == 0 && (state.stage.gift.is_some() || self.has_ridden()) {
            return Ok(None);
        }
        let draft = Draft {
            brains: Some(Brains::Count(total)),
            shotguns: Pile::of_unknown(blasts),
            flags: Flags {
                gift: state.stage.gift,
                bus: state.stage.bus,
                ..Flags::default()
            },
            ..Draft::default()
        };
        let dice = draft.dice_text(start.rules());
        let question = draft.question_at(start)?;
        Ok(Some(TrayFit {
            question,
            dice,
            totals: Vec::new(),
            blasts: Vec::new(),
            rolls: Vec::new(),
            rescued: Vec::new(),
        }))
    }

    /// The dice do not show the rolls, nor always the blasts and the total. So it lists every *reading* of those
    /// three that play reaches, and takes the one that was given or is nearest to what the dice show.
    fn fit_dice(
        &self,
        start: &Position,
        state: State,
        shown: u32,
    ) -> Result<Option<TrayFit>, PositionError> {
        let rules = start.rules();
        let shown_blasts = u32::from(state.stage.blasts);
        let is_start = self.dice.is_empty() && !self.has_ridden();
        let returns_shotguns = matches!(rules.refill(), Refill::All | Refill::EveryRoll);
        let hides_blasts = self.has_ridden() || (returns_shotguns && !is_start);
        let mut readings: Vec<[u32; 3]> = Vec::new();
        for rolls in 0..=start.max_rolls().filter(|_| !is_start).unwrap_or(0) {
            for blasts in
                shown_blasts..shown_blasts + if hides_blasts { state.lives(rules) } else { 1 }
            {
                let mut reading = state;
                reading.stage.rolls = rolls.min(255) as u8;
                reading.stage.blasts = blasts.min(255) as u8;
                let Some(dice) = start.graph().find(&reading) else {
                    continue;
                };
                let totals = start
                    .graph()
                    .usual_totals()
                    .filter(|&total| start.can_reach_key(dice, total));
                readings.extend(totals.map(|total| [rolls, blasts, total as u32]));
            }
        }
        if readings.is_empty()
            && self.dice.len() + self.discards.len() < 3 + usize::from(self.has_ridden())
        {
            return Ok(None);
        }
        // Each of the three is settled in turn, and narrows the choice of the next.
        let given_rolls = rules.max_rolls().and(self.rolls);
        let (made, rolls) = settle(&mut readings, 0, given_rolls, 0);
        let (taken, blasts) = settle(&mut readings, 1, self.blasts, shown_blasts);
        let (total, totals) = settle(&mut readings, 2, self.total, shown);

        let draft = Draft {
            brains: Some(Brains::Dice(Pile::of(state.aside))),
            shotguns: Pile::of(state.shotguns(rules)),
            feet: Some(Pile::of(state.feet)),
            total: Some(total),
            flags: Flags {
                rolls: rules.max_rolls().map(|_| made),
                blasts: Some(taken),
                gift: state.stage.gift,
                eaten: Some(state.eaten),
                bus: state.stage.bus,
            },
            ..Draft::default()
        };
        let question = draft.question_at(start.clone())?;
        let dice = question
            .first()
            .to_string()
            .replacen(&start.to_string(), "", 1)
            .trim()
            .to_owned();
        let rolls = if rules.max_rolls().is_some() {
            rolls
        } else {
            Vec::new()
        };
        let is_rescued =
            |kind: &usize| rules.dice()[*kind].rescuer().is_some() && state.cup.get(*kind) > 0;
        let rescued = self
            .dice
            .iter()
            .map(|&(kind, _)| kind)
            .filter(is_rescued)
            .collect();
        Ok(Some(TrayFit {
            question,
            dice,
            totals,
            blasts,
            rolls,
            rescued,
        }))
    }
}

/// Keeps the readings that have the given number at one place, or else the nearest to the usual one. Returns that
/// number, and all that there were to choose from.
fn settle(
    readings: &mut Vec<[u32; 3]>,
    place: usize,
    given: Option<u32>,
    usual: u32,
) -> (u32, Vec<u32>) {
    let mut choices: Vec<u32> = readings.iter().map(|reading| reading[place]).collect();
    choices.sort_unstable();
    choices.dedup();
    let nearest = choices.iter().min_by_key(|choice| choice.abs_diff(usual));
    let chosen = given.or(nearest.copied()).unwrap_or(usual);
    readings.retain(|reading| reading[place] == chosen);
    (chosen, choices)
}
