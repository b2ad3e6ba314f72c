//! A toy game solved in exact fractions, which measures the real solver's rounding.
//!
//! Five yellow dice that are never refilled, two shotguns to bust, and the first to four wins.

use std::collections::HashMap;

use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};
use zombie_dice::frontend::Selection;

use crate::{near, rules, solved};

const DICE: i64 = 5;
const TARGET: i64 = 4;

/// A turn's worth as `(a, z)`: `a + z * x`, where `x` is the worth of scoring nothing.
type Worth = (BigRational, BigRational);

fn at(worth: &Worth, x: &BigRational) -> BigRational {
    &worth.0 + &worth.1 * x
}

fn banked(banks: &[BigRational], brains: i64) -> Worth {
    if brains == 0 {
        (Zero::zero(), One::one())
    } else {
        (banks[brains as usize].clone(), Zero::zero())
    }
}

/// The worth of rolling until something other than feet comes up, and playing best for `x` after that.
fn roll(banks: &[BigRational], x: &BigRational, brains: i64, shotguns: i64) -> Worth {
    let hand = (DICE - brains - shotguns).min(3) as u32;
    let share = BigRational::new(1.into(), (3_i64.pow(hand) - 1).into());
    let mut sum: Worth = Default::default();
    for throw in 1..3_i64.pow(hand) {
        let shown = |face| {
            (0..hand)
                .filter(|&die| throw / 3_i64.pow(die) % 3 == face)
                .count() as i64
        };
        let brains = brains + shown(1);
        let shotguns = shotguns + shown(2);
        let mut next = banked(banks, if shotguns >= 2 { 0 } else { brains });
        if shotguns < 2 && brains + shotguns < DICE {
            next = Some(roll(banks, x, brains, shotguns))
                .filter(|rolling| at(rolling, x) > at(&next, x))
                .unwrap_or(next);
        }
        sum = (sum.0 + &share * next.0, sum.1 + &share * next.1);
    }
    sum
}

#[test]
fn rounding_is_below_one_part_in_a_million_billion() {
    let one = BigRational::one;
    let mut values: HashMap<(i64, i64), BigRational> = HashMap::new();
    for (own, other) in (0..TARGET)
        .rev()
        .flat_map(|own| (0..=own).rev().map(move |other| (own, other)))
    {
        let banks = |own: i64, other: i64| -> Vec<BigRational> {
            (0..=DICE)
                .map(|brains| {
                    values
                        .get(&(other, own + brains))
                        .map_or_else(one, |reply| one() - reply)
                })
                .collect()
        };
        let mine = banks(own, other);
        let theirs = banks(other, own);
        let mut guess = (one() / (one() + one()), one() / (one() + one()));
        loop {
            let (a, z) = roll(&mine, &(one() - &guess.1), 0, 0);
            let (b, y) = roll(&theirs, &(one() - &guess.0), 0, 0);
            let first = (&a + &z * (one() - &b - &y)) / (one() - &z * &y);
            let next = (first.clone(), &b + &y * (one() - first));
            if next == std::mem::replace(&mut guess, next.clone()) {
                break;
            }
        }
        values.extend([((own, other), guess.0), ((other, own), guess.1)]);
    }

    let advisor = solved(
        &rules("target = 4\nshotguns = 2\nrefill = 'never'\nending = 'immediate'\ndice.yellow = 5"),
        2,
    );
    let stated = advisor.table(2).unwrap().error_bound();
    assert!(stated > 1e-15);
    for row in advisor
        .values(&Selection::open_play(2))
        .unwrap()
        .map(Result::unwrap)
    {
        let exact = &values[&(
            row.position.own_score().into(),
            row.position.rival_score().into(),
        )];
        near(
            row.chances[row.position.mover()],
            exact.to_f64().unwrap(),
            stated.min(1e-15),
        );
    }
}
