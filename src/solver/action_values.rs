//! What rolling is worth at every node, for a few totals of one turn.

use std::ops::Range;

use super::effort::{Effort, Halt};
use super::sweep::{Sweeper, SweptPart, to_beat};
use crate::turn::{Action, Graph, Layers, Members};

/// What an action is worth, on two scales that differ by a constant. Each is precise near zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Worth {
    pub(crate) win: f64,
    pub(crate) loss: f64,
}

impl Worth {
    /// One number holds both: the chance of winning, or minus that of losing if it is the smaller.
    fn packed(self) -> f64 {
        if self.win <= self.loss { self.win.abs() } else { -self.loss.abs() }
    }

    fn unpacked(packed: f64) -> Self {
        if packed.is_sign_negative() {
            Self { win: 1.0 + packed, loss: -packed }
        } else {
            Self { win: packed, loss: 1.0 - packed }
        }
    }

    fn beats(self, other: Self) -> bool {
        if other.win <= other.loss {
            self.win > to_beat(other.win)
        } else {
            -self.loss > to_beat(-other.loss)
        }
    }
}

pub(crate) struct ActionValues {
    stops: Vec<Worth>,
    levels: Range<usize>,
    /// For the reached nodes of each level, in order.
    rolls: Vec<f64>,
}

impl ActionValues {
    /// `stops` says what each total is worth banked, up to one roll past the horizon.
    pub(crate) fn new(
        sweeper: &Sweeper,
        stops: Vec<Worth>,
        asked: Range<usize>,
        effort: &mut Effort,
    ) -> Result<Self, Halt> {
        let graph = &sweeper.graph;
        let levels = graph.levels(asked.clone());
        let mut rolls = vec![0.0; graph.visits_below(levels.end) - graph.visits_below(levels.start)];
        let totals = asked.start..stops.len() - graph.most_gain;
        let part = SweptPart { totals, in_full_below: asked.end, unreached_too: false, remember_below: 0 };
        sweeper.inspect(
            &lanes(&stops),
            &part,
            &mut |done, levels| effort.check_in(done, levels),
            |level, values| {
                if levels.contains(&level) {
                    let mut cells =
                        rolls[graph.visits_below(level) - graph.visits_below(levels.start)..].iter_mut();
                    let keep = |node: usize| {
                        if let Some(cell) = cells.next() {
                            *cell = Worth { win: values[node][0], loss: -values[node][1] }.packed();
                        }
                    };
                    match level {
                        ..Layers::LEVELS => {
                            Members::of(graph.live_nodes().row(level), &(0..values.len())).for_each(keep)
                        }
                        _ => (0..values.len()).for_each(keep),
                    }
                }
            },
        )?;
        Ok(Self { stops, levels, rolls })
    }

    /// What the action is worth, if it is legal. The total must be one that was asked about.
    #[inline(always)]
    pub(crate) fn worth(&self, graph: &Graph, state: usize, total: usize, action: Action) -> Option<Worth> {
        if action == Action::Stop {
            return (state != graph.start).then(|| Worth::unpacked(self.stops[total].packed()));
        }
        let node = graph.way(state, action)?;
        let level = total + graph.layout.group(node).lift;
        let place = if level < Layers::LEVELS {
            graph.live_nodes().rank(level, node)
        } else {
            graph.visits_below(level) + node
        };
        Some(Worth::unpacked(self.rolls[place - graph.visits_below(self.levels.start)]))
    }

    pub(crate) fn best(&self, graph: &Graph, state: usize, total: usize) -> Action {
        best_of(|action| self.worth(graph, state, total, action))
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + 8 * self.rolls.len() + size_of_val(&self.stops[..])
    }
}

/// The best action in one state at each total below `asked`, whether or not play reaches it so.
pub(crate) fn best_by_total(
    sweeper: &Sweeper,
    stops: &[Worth],
    state: usize,
    asked: usize,
    effort: &mut Effort,
) -> Result<Vec<Action>, Halt> {
    let graph = &sweeper.graph;
    let mut worths: Vec<[Option<Worth>; 3]> =
        stops[..asked].iter().map(|&stop| [Some(stop), None, None]).collect();
    let part = SweptPart {
        totals: 0..stops.len() - graph.most_gain,
        in_full_below: asked,
        unreached_too: true,
        remember_below: 0,
    };
    sweeper.inspect(
        &lanes(stops),
        &part,
        &mut |done, levels| effort.check_in(done, levels),
        |level, values| {
            for (action, node) in
                Action::ALL.iter().filter_map(|&action| Some((action, graph.way(state, action)?)))
            {
                if let Some(worths) =
                    level.checked_sub(graph.layout.group(node).lift).and_then(|total| worths.get_mut(total))
                {
                    worths[action as usize] = Some(Worth { win: values[node][0], loss: -values[node][1] });
                }
            }
        },
    )?;
    Ok(worths.iter().map(|worths| best_of(|action| worths[action as usize])).collect())
}

/// Both scales are swept at once, and both are maximised.
fn lanes(stops: &[Worth]) -> Vec<[f64; 2]> {
    stops.iter().map(|stop| [stop.win, -stop.loss]).collect()
}

/// The best legal action, the earliest of equals.
fn best_of(worth: impl Fn(Action) -> Option<Worth>) -> Action {
    let legal = Action::ALL.iter().filter_map(|&action| Some((action, worth(action)?)));
    legal
        .reduce(|best, next| if next.1.beats(best.1) { next } else { best })
        .map_or(Action::Stop, |best| best.0)
}
