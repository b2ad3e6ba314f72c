//! Turns that are played only to reach a number of brains, their *need*. Only the distance to it matters, so one
//! sweep gives the turn for every need.

use super::sweep::CheckIn;
use super::{Sweeper, SweptPart};
use crate::rules::RollLimit;
use crate::turn::{Graph, MOST_LIFT};

/// The best chance of meeting one need: from the start of a turn, and from any roll within one.
pub(crate) type ReachChance = [f64; 2];

/// What a turn with one need is worth, if falling short is worth nothing and passing it is worth one.
#[derive(Clone, Copy, Default)]
pub(super) struct NeedWorth {
    /// For each worth of a tie.
    pub(super) turn: [f64; 2],
    /// For the first of those, if a lost brain were lost even by a player who has none: from the first roll,
    /// and the most from any roll.
    pub(super) unspared: ReachChance,
}

/// The payoffs and the part of such a sweep. Its highest total is the one that meets the need.
pub(super) fn every_need_sweep(
    graph: &Graph,
    ties: [f64; 2],
    largest: usize,
) -> (Vec<[f64; 2]>, SweptPart) {
    // Starting above zero keeps a lost brain lost.
    let goal = MOST_LIFT + largest;
    let payoffs = [
        vec![[0.0; 2]; goal],
        vec![ties],
        vec![[1.0; 2]; graph.most_gain],
    ]
    .concat();
    let mut part = SweptPart::turn(goal + 1, RollLimit::NONE);
    part.totals.start = MOST_LIFT;
    part.in_full_below = goal + 1;
    part.remember_below = 0;
    part.unreached_too = true;
    part.fresh_starts = true;
    (payoffs, part)
}

/// By need, from 1 to `largest`, after an entry that means nothing. `ties` are two worths of banking just the need.
pub(super) fn sweep_every_need<E>(
    sweeper: &Sweeper,
    ties: [f64; 2],
    largest: usize,
    check_in: CheckIn<E>,
) -> Result<Vec<NeedWorth>, E> {
    let graph = &sweeper.graph;
    let start = sweeper.graph.layout().start;
    let (payoffs, part) = every_need_sweep(graph, ties, largest);
    let goal = part.totals.end - 1;
    let mut by_need = vec![NeedWorth::default(); largest + 1];
    sweeper.inspect(&payoffs, &part, check_in, |rolls| {
        let Some(worth) = by_need.get_mut(goal - rolls.total) else {
            return;
        };
        let [from_the_start, anywhere] = &mut worth.unspared;
        if rolls.is_fresh {
            worth.turn = rolls.of(start).unwrap_or(worth.turn);
        } else {
            *from_the_start = rolls.of(start).map_or(*from_the_start, |roll| roll[0]);
            rolls.for_each(|_, roll| {
                *anywhere = if roll[0] > *anywhere {
                    roll[0]
                } else {
                    *anywhere
                }
            });
        }
    })?;
    Ok(by_need)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::Problem;
    use crate::solver::sweep::unwatched;
    use crate::solver::testing::{engine, near};

    #[test]
    fn one_sweep_gives_what_a_sweep_for_each_need_does() {
        for toml in [
            "",
            "max_rolls = 2",
            "expansions = 'school-bus'\ndice = { green = 2, yellow = 2 }",
            "expansions = 'school-bus'\ndice = { green = 2, hunk = 1, hottie = 1, santa = 1 }",
        ] {
            let engine = engine(toml);
            let sweeper = engine.sweeper();
            let ties = [0.9, 0.3];
            let Ok(by_need) = sweep_every_need(sweeper, ties, 11, &mut unwatched);
            assert_eq!(by_need.len(), 12);
            for (need, worth) in by_need.iter().enumerate().skip(1) {
                let alone = ties.map(|tie| {
                    let payoffs = [vec![0.0; need], vec![tie], vec![1.0; 30]].concat();
                    sweeper.solve(&[Problem::played(payoffs, need + 1)])[0].value
                });
                near(&worth.turn, &alone, 1e-14);
            }
        }
    }
}
