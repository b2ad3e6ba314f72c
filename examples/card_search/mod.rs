//! The search for a card, which `find_cheat_sheet` and `find_short_sheet` share.
//!
//! A card's shortfall against perfect play is the sum, over its decisions, of how often each arises times what it
//! gives up. With those frequencies held fixed a card is quick to score, so each round of a search anneals against
//! the frequencies of the cards so far. The search is seeded, and finds the same card every time.

use std::collections::BTreeMap;
use std::error::Error;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use zombie_dice::evaluation::Opponent;
use zombie_dice::strategy::{Builtin, Card, Condition, Line, Quantity, Strategy, StrategyError};
use zombie_dice::{Action, Advisor, Position};

const COOLEST: f64 = 6e-6;
/// How many times a mistake counts that anyone would see.
const GLARING: f64 = 30.0;
const MOST_CONDITIONS: usize = 3;

/// What a card may look like, and how hard to look for it.
pub struct Shape {
    /// Each quantity that a line may use, with the bounds worth trying.
    pub quantities: &'static [(Quantity, i64, i64)],
    pub free_lines: usize,
    /// What the last line does.
    pub otherwise: Action,
    /// Whether its lines must go by shotguns, and must not roll a certain win away, however little that costs.
    pub is_for_learning: bool,
    /// Decisions that arise less often in a game are left out.
    pub rarest: f64,
    /// What a condition must win to earn its place on the card.
    pub price: f64,
    /// Each round's first temperature, in win chance. The hot rounds start afresh, and the cool ones refine.
    pub temperatures: &'static [f64],
    pub steps: usize,
}

/// Decisions that look alike on a card, with how much rolling gains over stopping in them in a game.
type Cells = BTreeMap<Vec<i64>, f64>;

impl Shape {
    fn blank_lines(&self) -> Vec<Line> {
        vec![Line::new(Vec::new(), Action::Stop); self.free_lines]
    }

    /// Adds a decision that arises so many times, unless the card's first line settles it.
    fn add(
        &self,
        cells: &mut Cells,
        advisor: &Advisor,
        position: &Position,
        times: f64,
    ) -> Result<(), StrategyError> {
        if Quantity::LastTurn.of(position) == 0 || Quantity::Lead.of(position) >= 0 {
            let advice = advisor.advise(position)?;
            let gain = advice
                .win(Action::Roll)
                .zip(advice.win(Action::Stop))
                .map_or(0.0, |(roll, stop)| roll - stop);
            let values = self
                .quantities
                .iter()
                .map(|(quantity, least, most)| quantity.of(position).clamp(least - 1, most + 1));
            let is_glaring = self.is_for_learning && advice.win(Action::Stop) == Some(1.0);
            *cells.entry(values.collect()).or_default() +=
                times * gain * if is_glaring { GLARING } else { 1.0 };
        }
        Ok(())
    }

    /// The best free lines for two players, as the exact evaluator judges them.
    pub fn search(&self, advisor: &Advisor) -> Result<Vec<Line>, Box<dyn Error>> {
        let optimal = Builtin::Optimal.build(advisor, 2)?;
        let mut opponent = Opponent::new(advisor, &optimal)?;
        let mut cells = Cells::new();
        // Halves the weight of what is known, and adds the decisions that a strategy meets.
        let learn = |cells: &mut Cells, opponent: &mut Opponent, strategy: &dyn Strategy| {
            cells.values_mut().for_each(|gain| *gain /= 2.0);
            opponent.decisions(strategy, |position, times| {
                if times > self.rarest {
                    self.add(cells, advisor, position, times / 2.0)
                } else {
                    Ok(())
                }
            })
        };
        learn(
            &mut cells,
            &mut opponent,
            &Builtin::Skill(7).build(advisor, 2)?,
        )?;
        let mut best = (0.0, self.blank_lines());
        let mut random = Pcg64Mcg::seed_from_u64(1);
        for (round, &temperature) in self.temperatures.iter().enumerate() {
            let lines = anneal(self, &cells, best.1.clone(), temperature, &mut random);
            let wins = opponent.duel(&card(self, &lines))?.average;
            println!("round {}: {:.3}%", round + 1, 100.0 * wins);
            learn(&mut cells, &mut opponent, &card(self, &lines))?;
            if wins > best.0 {
                best = (wins, lines);
            }
        }
        Ok(best.1)
    }
}

/// Prints a card, and writes it to a file of this name in `tables/`.
pub fn save(
    shape: &Shape,
    lines: &[Line],
    name: &str,
    example: &str,
) -> Result<(), Box<dyn Error>> {
    let mut lines: Vec<Line> = lines.iter().map(tidy).collect();
    // With Santa's helmet there can be a third.
    for condition in lines
        .iter_mut()
        .flat_map(|line| &mut line.conditions)
        .filter(|_| shape.is_for_learning)
    {
        condition.most = condition
            .most
            .filter(|&most| (condition.quantity, most) != (Quantity::Shotguns, 2));
    }
    let mut lines = Vec::from(card(shape, &lines));
    lines.truncate(
        lines
            .iter()
            .take_while(|line| !line.conditions.is_empty())
            .count()
            + 1,
    );
    let card = Card::new(lines);
    println!("{card}");
    let path = format!("{}/tables/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    Ok(std::fs::write(
        path,
        format!("# Found by examples/{example}.rs.\n\n{}", card.to_toml()),
    )?)
}

/// The free lines between a first one, which chases, and a last.
fn card(shape: &Shape, free: &[Line]) -> Card {
    let behind = vec![
        Condition::new(Quantity::LastTurn, Some(1), Some(1)),
        Condition::new(Quantity::Lead, None, Some(-1)),
    ];
    Card::new(
        [
            &[Line::new(behind, Action::Roll)],
            free,
            &[Line::new(Vec::new(), shape.otherwise)],
        ]
        .concat(),
    )
}

/// The same line for two players, as it reads best for any number.
fn tidy(line: &Line) -> Line {
    let mut line = line.clone();
    line.conditions.retain(|condition| {
        condition.quantity != Quantity::Shotguns || !(condition.admits(0) && condition.admits(2))
    });
    for condition in line
        .conditions
        .iter_mut()
        .filter(|condition| condition.quantity == Quantity::Replies && condition.admits(1))
    {
        condition.most = None;
    }
    line.conditions.retain(|condition| {
        condition.quantity != Quantity::Replies || condition.most.is_some() || !condition.admits(0)
    });
    line
}

/// Scores lines with a bit for each cell.
struct Scorer {
    gains: Vec<f64>,
    /// Where rolling is right.
    rolls: Vec<u64>,
    /// For a quantity and a bound: where it is at least that.
    at_least: BTreeMap<(Quantity, i64), Vec<u64>>,
}

impl Scorer {
    fn new(shape: &Shape, cells: &Cells) -> Self {
        let cells: Vec<_> = cells.iter().filter(|(_, gain)| gain.abs() > 1e-6).collect();
        let bits = |test: &dyn Fn(&[i64], f64) -> bool| {
            let word = |cells: &[(&Vec<i64>, &f64)]| {
                cells.iter().rev().fold(0, |word, (values, gain)| {
                    word << 1 | u64::from(test(values, **gain))
                })
            };
            cells.chunks(64).map(word).collect::<Vec<u64>>()
        };
        let mut at_least = BTreeMap::new();
        for (place, (quantity, least, most)) in shape.quantities.iter().copied().enumerate() {
            at_least.extend(
                (least..=most + 1)
                    .map(|bound| ((quantity, bound), bits(&|values, _| values[place] >= bound))),
            );
        }
        Self {
            gains: cells.iter().map(|(_, gain)| gain.abs()).collect(),
            rolls: bits(&|_, gain| gain > 0.0),
            at_least,
        }
    }

    /// The cells in which these lines are wrong.
    fn errors(&self, lines: &[Line], otherwise: Action) -> Vec<u64> {
        let mut rolls = vec![
            if otherwise == Action::Roll {
                u64::MAX
            } else {
                0
            };
            self.rolls.len()
        ];
        for line in lines.iter().rev() {
            let mut applies = vec![u64::MAX; rolls.len()];
            for condition in &line.conditions {
                for (bound, flip) in [
                    (condition.least, 0),
                    (condition.most.map(|most| most + 1), u64::MAX),
                ] {
                    let bits = bound.map_or(&[][..], |bound| {
                        &self.at_least[&(condition.quantity, bound)]
                    });
                    applies
                        .iter_mut()
                        .zip(bits)
                        .for_each(|(applies, bits)| *applies &= bits ^ flip);
                }
            }
            let action = if line.action == Action::Roll {
                u64::MAX
            } else {
                0
            };
            rolls
                .iter_mut()
                .zip(applies)
                .for_each(|(rolls, applies)| *rolls = *rolls & !applies | action & applies);
        }
        rolls
            .iter()
            .zip(&self.rolls)
            .map(|(chosen, right)| chosen ^ right)
            .collect()
    }

    /// How much more the new errors cost than the old.
    fn worsening(&self, old: &[u64], new: &[u64]) -> f64 {
        let mut change = 0.0;
        for ((old, new), gains) in old.iter().zip(new).zip(self.gains.chunks(64)) {
            let mut differing = old ^ new;
            while differing != 0 {
                let bit = differing.trailing_zeros();
                change += gains
                    .get(bit as usize)
                    .map_or(0.0, |gain| if new >> bit & 1 == 1 { *gain } else { -gain });
                differing &= differing - 1;
            }
        }
        change
    }
}

/// Better free lines for these decisions, found from a first temperature in win chance.
fn anneal(
    shape: &Shape,
    cells: &Cells,
    mut lines: Vec<Line>,
    hottest: f64,
    random: &mut Pcg64Mcg,
) -> Vec<Line> {
    let scorer = Scorer::new(shape, cells);
    let price = |lines: &[Line]| {
        lines
            .iter()
            .map(|line| shape.price * line.conditions.len() as f64)
            .sum::<f64>()
    };
    let mut errors = scorer.errors(&lines, shape.otherwise);
    for step in 0..shape.steps {
        let temperature = hottest * (COOLEST / hottest).powf(step as f64 / shape.steps as f64);
        let tried = mutate(shape, &lines, random);
        let new = scorer.errors(&tried, shape.otherwise);
        if scorer.worsening(&errors, &new) + price(&tried) - price(&lines)
            <= -temperature * random.random::<f64>().ln()
        {
            lines = tried;
            errors = new;
        }
    }
    lines
}

fn mutate(shape: &Shape, lines: &[Line], random: &mut Pcg64Mcg) -> Vec<Line> {
    let mut lines = lines.to_vec();
    let place = random.random_range(0..lines.len());
    let other = random.random_range(0..lines.len());
    let chosen = random.random_range(0..MOST_CONDITIONS);
    match random.random_range(0..8) {
        0 => {
            let line = lines.remove(place);
            lines.insert(other, line);
        }
        1 => {
            let action = if random.random() {
                Action::Roll
            } else {
                Action::Stop
            };
            lines[place] = Line::new(
                (0..MOST_CONDITIONS)
                    .map(|_| any_condition(shape, random))
                    .collect(),
                action,
            );
        }
        2 if chosen < lines[place].conditions.len() => drop(lines[place].conditions.remove(chosen)),
        3 | 4 if chosen < lines[place].conditions.len() => {
            let condition = &mut lines[place].conditions[chosen];
            let (_, least, most) = shape
                .quantities
                .iter()
                .copied()
                .find(|known| known.0 == condition.quantity)
                .unwrap_or(shape.quantities[0]);
            let step = if random.random() { 1 } else { -1 };
            [condition.least, condition.most] = [condition.least, condition.most]
                .map(|bound| bound.map(|bound| (bound + step).clamp(least, most)));
        }
        _ => {
            let conditions = &mut lines[place].conditions;
            conditions.push(any_condition(shape, random));
            if conditions.len() > MOST_CONDITIONS
                || (chosen + 1 < conditions.len() && random.random())
            {
                conditions.swap_remove(chosen);
            }
        }
    }
    for line in &mut lines {
        line.conditions.sort_by_key(|condition| condition.quantity);
        line.conditions.dedup_by_key(|condition| condition.quantity);
    }
    if shape.is_for_learning {
        let shotguns = |line: &Line| {
            line.conditions
                .iter()
                .find(|condition| condition.quantity == Quantity::Shotguns)
                .copied()
        };
        lines.sort_by_key(|line| {
            shotguns(line)
                .and_then(|shotguns| (0..3).find(|&count| shotguns.admits(count)))
                .unwrap_or(0)
        });
    }
    lines
}

fn any_condition(shape: &Shape, random: &mut Pcg64Mcg) -> Condition {
    let (quantity, least, most) = shape.quantities[random.random_range(0..shape.quantities.len())];
    let bound = Some(random.random_range(least..=most));
    match random.random_range(0..if most - least <= 2 { 3 } else { 2 }) {
        0 => Condition::new(quantity, bound, None),
        1 => Condition::new(quantity, None, bound),
        _ => Condition::new(quantity, bound, bound),
    }
}
