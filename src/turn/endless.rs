//! Whether a turn and a game can end, read off the turn's graph.

use super::{Counts, Layout, Run, Step, widen};
use crate::limits;
use crate::rules::{Ending, Rules, Tie};
use crate::sorting::Arrange;

/// Why no game can be played or solved under a set of rules.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Unplayable {
    /// The first roll cannot be made.
    #[error(
        "a turn can never start under these rules: the cup holds fewer than the three dice of the first roll"
    )]
    TooFewDice,
    /// A player can go on rolling for ever, at no risk.
    #[error(
        "a turn can never end under these rules: a player can go on rolling for ever with no risk of a bust"
    )]
    EndlessTurn,
    /// Nobody can score.
    #[error("the game can never end under these rules: no roll gains a brain")]
    NoBrains,
    /// Tied players would tie again for ever.
    #[error(
        "the game can never end under these rules: tied players are certain to tie again; set `tie` to `one-round`"
    )]
    EndlessTie,
    /// With best play, nobody would ever bank a brain.
    #[error("the game never ends under these rules: every player does best by scoring nothing")]
    Stalemate,
    /// The dice can lie in more than six million ways.
    #[error(
        "a turn under these rules has about {states:.1e} states, above the limit of {}; use fewer dice or fewer kinds",
        limits::DICE_STATES
    )]
    #[non_exhaustive]
    TooLarge {
        /// An estimate of their number.
        states: f64,
    },
    /// There are so many dice of so many kinds that a state cannot be numbered.
    #[error("the cup holds too many dice of too many kinds; use fewer dice or fewer kinds")]
    TooVaried,
    /// Each seat has its own limit on rolls, and the ending was then changed from `immediate`.
    #[error("`max_rolls` is a list, which needs `ending = \"immediate\"`")]
    TeamsWithLastTurns,
    /// There is an expansion, and the refill was then changed to `every-roll`.
    #[error("`refill = \"every-roll\"` cannot be played with an expansion")]
    ExpansionsWithEveryRoll,
    /// The rules give each seat its own limit on rolls, and the game has another number of players.
    #[error(
        "these rules are for {expected} teams, since `max_rolls` lists so many, and not for {found}"
    )]
    #[non_exhaustive]
    Teams {
        /// The number of players that the rules fix.
        expected: usize,
        /// That of the game.
        found: usize,
    },
}

pub(crate) fn check_players(rules: &Rules, found: usize) -> Result<(), Unplayable> {
    match rules.players() {
        Some(expected) if expected != found => Err(Unplayable::Teams { expected, found }),
        _ => Ok(()),
    }
}

/// `totals` is not zero for the nodes that play reaches.
pub(super) fn check(rules: &Rules, layout: &Layout, totals: &[u64]) -> Result<(), Unplayable> {
    if rules.has_teams_with_last_turns() {
        return Err(Unplayable::TeamsWithLastTurns);
    }
    if !layout
        .throws_in_play()
        .flat_map(|(_, throw)| &throw.outcomes)
        .any(|outcome| outcome.gain > 0)
    {
        return Err(Unplayable::NoBrains);
    }
    if has_safe_cycle(layout, totals) {
        return Err(Unplayable::EndlessTurn);
    }
    if rules.ending() != Ending::Immediate
        && rules.tie() == Tie::RollOff
        && roll_offs_all_tie(rules)
    {
        return Err(Unplayable::EndlessTie);
    }
    Ok(())
}

/// Strikes out every node from which the turn might end or leave its stage against the player's will. Any left form a cycle.
fn has_safe_cycle(layout: &Layout, totals: &[u64]) -> bool {
    let stage = |page: u32| layout.pages.get(page as usize).map(|page| page.stage);
    let is_safe = |run: &Run| match run.step {
        Step::Throw { throw, .. } => {
            layout.throws[throw as usize].bust == 0.0
                && layout
                    .edges(run)
                    .iter()
                    .all(|edge| stage(edge.page) == stage(run.page))
        }
        _ => true,
    };
    if !layout.throws_in_play().any(|(run, _)| is_safe(run)) {
        return false;
    }
    let mut safe = vec![false; layout.nodes()];
    let runs = || layout.runs.iter().filter(|run| is_safe(run));
    runs()
        .flat_map(|run| widen(&run.nodes))
        .for_each(|node| safe[node] = totals[node] != 0);
    let mut busy = true;
    while std::mem::take(&mut busy) {
        for (run, node) in runs().flat_map(|run| widen(&run.nodes).map(move |node| (run, node))) {
            let stays = || layout.moves(run, node).map(|next| safe[next.to as usize]);
            let is_kept = || {
                if run.step == Step::Decide {
                    stays().any(|stays| stays)
                } else {
                    stays().all(|stays| stays)
                }
            };
            if safe[node] && !is_kept() {
                safe[node] = false;
                busy = true;
            }
        }
    }
    safe.contains(&true)
}

/// Whether three dice from the full cup always show the same number of brains.
fn roll_offs_all_tie(rules: &Rules) -> bool {
    let mut fewest = Vec::new();
    let mut most = Vec::new();
    for kind in Counts::full(rules).dice() {
        let brains = rules.dice()[kind].faces().iter().map(|face| face.brains());
        fewest.extend(brains.clone().min());
        most.extend(brains.max());
    }
    fewest.arrange_by(Ord::cmp);
    most.arrange_by(Ord::cmp);
    fewest.iter().take(3).sum::<u32>() == most.iter().rev().take(3).sum::<u32>()
}
