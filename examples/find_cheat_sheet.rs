//! Searches for the best card of twelve short lines, and writes it to `tables/`.
//!
//!     cargo run --release --example find_cheat_sheet -- common
//!
//! A card's shortfall against `optimal` is exactly the sum, over its decisions, of how often each arises
//! times what it gives up. With those frequencies held fixed a card is quick to score, so each round
//! anneals against the frequencies of the cards so far, and the exact evaluator then judges the result.
//! The search is seeded, and finds the same card every time.

use std::collections::BTreeMap;
use std::error::Error;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use zombie_dice::evaluation::Opponent;
use zombie_dice::strategy::{Builtin, Card, Condition, Line, Quantity, Strategy};
use zombie_dice::{Action, Advisor, Rules};

/// Each round's first temperature, in win chance. The hot rounds start afresh, and the cool ones refine.
const TEMPERATURES: [f64; 10] = [1e-3, 1e-3, 6e-4, 6e-4, 6e-4, 6e-4, 4e-4, 3e-4, 2e-4, 1e-4];
const COOLEST: f64 = 6e-6;
const STEPS: usize = 800_000;
/// What a condition must win to earn its place on the card.
const PRICE: f64 = 3e-5;
/// Besides the first line, which chases, and the last, which stops.
const FREE_LINES: usize = 10;
const MOST_CONDITIONS: usize = 3;
/// Each quantity that a line may use, with the bounds worth trying.
const QUANTITIES: [(Quantity, i64, i64); 9] = [
    (Quantity::Shotguns, 0, 2),
    (Quantity::Replies, 0, 1),
    (Quantity::Brains, 0, 12),
    (Quantity::Tally, -2, 12),
    (Quantity::Lead, -12, 14),
    (Quantity::Total, 1, 12),
    (Quantity::Rival, 1, 12),
    (Quantity::GreenFeet, 0, 3),
    (Quantity::GreenCup, 0, 6),
];

/// Decisions that look alike on a card, with how much rolling gains over stopping in them in a game.
type Cells = BTreeMap<[i64; QUANTITIES.len()], f64>;

fn main() -> Result<(), Box<dyn Error>> {
    let preset = std::env::args().nth(1).ok_or("name a preset: common or official")?;
    let advisor = Advisor::new(Rules::preset(&preset)?);
    let optimal = Builtin::Optimal.build(&advisor, 2)?;
    let mut opponent = Opponent::new(&advisor, &optimal)?;
    let mut random = Pcg64Mcg::seed_from_u64(1);

    let mut cells = Cells::new();
    add_cells(&mut cells, &advisor, &mut opponent, &Builtin::Skill(7).build(&advisor, 2)?)?;
    let mut best = (0.0, vec![Line::new(Vec::new(), Action::Stop); FREE_LINES]);
    for (round, temperature) in TEMPERATURES.into_iter().enumerate() {
        let lines = anneal(&Scorer::new(&cells), best.1.clone(), temperature, &mut random);
        let wins = opponent.duel(&card(&lines))?.average;
        println!("round {}: {:.3}%", round + 1, 100.0 * wins);
        add_cells(&mut cells, &advisor, &mut opponent, &card(&lines))?;
        if wins > best.0 {
            best = (wins, lines);
        }
    }

    let card = card(&best.1.iter().map(tidy).collect::<Vec<_>>());
    card.lines().iter().for_each(|line| println!("{line}"));
    let path = format!("{}/tables/{preset}-card.toml", env!("CARGO_MANIFEST_DIR"));
    Ok(std::fs::write(path, format!("# Found by examples/find_cheat_sheet.rs.\n\n{}", card.to_toml()))?)
}

fn card(free: &[Line]) -> Card {
    let behind = vec![
        Condition::new(Quantity::LastTurn, Some(1), Some(1)),
        Condition::new(Quantity::Lead, None, Some(-1)),
    ];
    Card::new([&[Line::new(behind, Action::Roll)], free, &[Line::new(Vec::new(), Action::Stop)]].concat())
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

/// Halves the weight of what is known, and adds the decisions that a strategy meets.
fn add_cells(
    cells: &mut Cells,
    advisor: &Advisor,
    opponent: &mut Opponent,
    strategy: &dyn Strategy,
) -> Result<(), Box<dyn Error>> {
    cells.values_mut().for_each(|gain| *gain /= 2.0);
    opponent.decisions(strategy, |position, times| {
        if times > 1e-9 && (Quantity::LastTurn.of(position) == 0 || Quantity::Lead.of(position) >= 0) {
            let advice = advisor.advise(position)?;
            let gain = advice
                .win(Action::Roll)
                .zip(advice.win(Action::Stop))
                .map_or(0.0, |(roll, stop)| roll - stop);
            let values =
                QUANTITIES.map(|(quantity, least, most)| quantity.of(position).clamp(least - 1, most + 1));
            *cells.entry(values).or_default() += times * gain / 2.0;
        }
        Ok(())
    })?;
    Ok(())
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
    fn new(cells: &Cells) -> Self {
        let cells: Vec<_> = cells.iter().filter(|(_, gain)| gain.abs() > 1e-6).collect();
        let bits = |test: &dyn Fn(&[i64], f64) -> bool| {
            let word = |cells: &[(&[i64; 9], &f64)]| {
                cells
                    .iter()
                    .rev()
                    .fold(0, |word, (values, gain)| word << 1 | u64::from(test(*values, **gain)))
            };
            cells.chunks(64).map(word).collect::<Vec<u64>>()
        };
        let mut at_least = BTreeMap::new();
        for (place, (quantity, least, most)) in QUANTITIES.into_iter().enumerate() {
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
    fn errors(&self, lines: &[Line]) -> Vec<u64> {
        let mut rolls = vec![0; self.rolls.len()];
        for line in lines.iter().rev() {
            let mut applies = vec![u64::MAX; rolls.len()];
            for condition in &line.conditions {
                for (bound, flip) in [(condition.least, 0), (condition.most.map(|most| most + 1), u64::MAX)] {
                    let bits = bound.map_or(&[][..], |bound| &self.at_least[&(condition.quantity, bound)]);
                    applies.iter_mut().zip(bits).for_each(|(applies, bits)| *applies &= bits ^ flip);
                }
            }
            let action = if line.action == Action::Roll { u64::MAX } else { 0 };
            rolls
                .iter_mut()
                .zip(applies)
                .for_each(|(rolls, applies)| *rolls = *rolls & !applies | action & applies);
        }
        rolls.iter().zip(&self.rolls).map(|(chosen, right)| chosen ^ right).collect()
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

fn anneal(scorer: &Scorer, mut lines: Vec<Line>, hottest: f64, random: &mut Pcg64Mcg) -> Vec<Line> {
    let price = |lines: &[Line]| lines.iter().map(|line| PRICE * line.conditions.len() as f64).sum::<f64>();
    let mut errors = scorer.errors(&lines);
    for step in 0..STEPS {
        let temperature = hottest * (COOLEST / hottest).powf(step as f64 / STEPS as f64);
        let tried = mutate(&lines, random);
        let new = scorer.errors(&tried);
        if scorer.worsening(&errors, &new) + price(&tried) - price(&lines)
            <= -temperature * random.random::<f64>().ln()
        {
            (lines, errors) = (tried, new);
        }
    }
    lines
}

fn mutate(lines: &[Line], random: &mut Pcg64Mcg) -> Vec<Line> {
    let mut lines = lines.to_vec();
    let (place, other) = (random.random_range(0..lines.len()), random.random_range(0..lines.len()));
    let chosen = random.random_range(0..MOST_CONDITIONS);
    match random.random_range(0..8) {
        0 => {
            let line = lines.remove(place);
            lines.insert(other, line);
        }
        1 => {
            let action = if random.random() { Action::Roll } else { Action::Stop };
            lines[place] = Line::new((0..MOST_CONDITIONS).map(|_| any_condition(random)).collect(), action);
        }
        2 if chosen < lines[place].conditions.len() => drop(lines[place].conditions.remove(chosen)),
        3 | 4 if chosen < lines[place].conditions.len() => {
            let condition = &mut lines[place].conditions[chosen];
            let (_, least, most) =
                QUANTITIES.into_iter().find(|known| known.0 == condition.quantity).unwrap_or(QUANTITIES[0]);
            let step = if random.random() { 1 } else { -1 };
            [condition.least, condition.most] = [condition.least, condition.most]
                .map(|bound| bound.map(|bound| (bound + step).clamp(least, most)));
        }
        _ => {
            let conditions = &mut lines[place].conditions;
            conditions.push(any_condition(random));
            if conditions.len() > MOST_CONDITIONS || (chosen + 1 < conditions.len() && random.random()) {
                conditions.swap_remove(chosen);
            }
        }
    }
    for line in &mut lines {
        line.conditions.sort_by_key(|condition| condition.quantity);
        line.conditions.dedup_by_key(|condition| condition.quantity);
    }
    lines
}

fn any_condition(random: &mut Pcg64Mcg) -> Condition {
    let (quantity, least, most) = QUANTITIES[random.random_range(0..QUANTITIES.len())];
    let bound = Some(random.random_range(least..=most));
    match random.random_range(0..if most - least <= 2 { 3 } else { 2 }) {
        0 => Condition::new(quantity, bound, None),
        1 => Condition::new(quantity, None, bound),
        _ => Condition::new(quantity, bound, bound),
    }
}
