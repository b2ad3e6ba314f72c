//! What rolling is worth with every hand, for a few totals of one turn.

use std::ops::Range;

use super::sweep::Rolls;
use super::{Chances, Effort, Halt, Stakes, Sweeper, SweptPart, Worth, Worths, best_win_of};
use crate::rules::RollLimit;
use crate::sorting::Arrange;
use crate::turn::{Action, Graph, Layers};

pub(crate) struct ActionValues {
    stops: Vec<Worth>,
    roll_limit: RollLimit,
    first_total: usize,
    /// For each total asked about, what to add to a hand's rank to find it in `rolls`.
    offsets: Vec<usize>,
    /// For the hands that play reaches with each of those totals, in order.
    rolls: Vec<f64>,
    /// For each two rivals of the mover, if they were asked for: their chances with the same hands.
    rivals: Vec<Vec<[f64; 2]>>,
}

impl ActionValues {
    /// `stops` says what each total is worth banked, up to one roll past the horizon.
    pub(crate) fn new(
        sweeper: &Sweeper,
        stops: Vec<Worth>,
        roll_limit: RollLimit,
        asked: Range<usize>,
        effort: &mut Effort,
    ) -> Result<Self, Halt> {
        let payoffs: Vec<[f64; 2]> = stops.iter().map(Worth::lanes).collect();
        let (mut values, part) = Self::unswept(&sweeper.graph, stops, roll_limit, asked);
        sweeper.inspect(&payoffs, &part, &mut effort.checker(), |swept| {
            let Some(mut place) = values.first_place(&sweeper.graph, swept) else {
                return;
            };
            swept.for_each(|_, roll| {
                values.rolls[place] = Worth::from_lanes(roll).packed();
                place += 1;
            });
        })?;
        Ok(values)
    }

    /// The same with every rival's chance. Each sweep carries two rivals, who must take what the mover decides.
    pub(crate) fn with_rivals(
        sweeper: &Sweeper,
        stakes: &Stakes,
        asked: Range<usize>,
        effort: &mut Effort,
    ) -> Result<Self, Halt> {
        let graph = &sweeper.graph;
        let (mut values, mut part) =
            Self::unswept(graph, stakes.worths(), stakes.roll_limit, asked);
        part.leader = Some(usize::from(stakes.counts_losses()));
        let rivals: Vec<usize> = stakes.rivals().collect();
        for pair in rivals.chunks(2) {
            let mut payoffs = Vec::new();
            for (total, stop) in values.stops.iter().enumerate() {
                let row = stakes.row(total);
                payoffs.push([
                    stop.win,
                    -stop.loss,
                    row[pair[0]],
                    row[pair[pair.len() - 1]],
                ]);
            }
            let mut chances = vec![[0.0; 2]; values.rolls.len()];
            sweeper.inspect(&payoffs, &part, &mut effort.checker(), |swept| {
                let Some(mut place) = values.first_place(graph, swept) else {
                    return;
                };
                swept.for_each(|_, [win, minus_loss, one, other]| {
                    values.rolls[place] = Worth::from_lanes([win, minus_loss]).packed();
                    chances[place] = [one, other];
                    place += 1;
                });
            })?;
            values.rivals.push(chances);
        }
        Ok(values)
    }

    /// Room for the values, and the part of the turn to sweep for them.
    fn unswept(
        graph: &Graph,
        stops: Vec<Worth>,
        roll_limit: RollLimit,
        asked: Range<usize>,
    ) -> (Self, SweptPart) {
        let live = graph.live_nodes();
        let mut offsets = Vec::new();
        let mut count = 0_usize;
        for total in asked.clone() {
            let first = live.rank(total, graph.layout().hands.start);
            offsets.push(count.wrapping_sub(first));
            count += live.before(total.min(Layers::EVER) + 1) - first;
        }
        let mut part = SweptPart::turn(stops.len() - graph.most_gain, roll_limit);
        part.totals.start = asked.start;
        part.in_full_below = asked.end;
        let rolls = vec![0.0; count];
        (
            Self {
                stops,
                roll_limit,
                first_total: asked.start,
                offsets,
                rolls,
                rivals: Vec::new(),
            },
            part,
        )
    }

    /// That of the first of these hands, if any of them was asked about.
    fn first_place<const N: usize>(&self, graph: &Graph, swept: &Rolls<N>) -> Option<usize> {
        let is_asked =
            (self.first_total..self.first_total + self.offsets.len()).contains(&swept.total);
        let hands = &swept.group.hands;
        (is_asked && !hands.is_empty()).then(|| self.place(graph, swept.total, hands.start))
    }

    #[inline(always)]
    fn place(&self, graph: &Graph, total: usize, hand: usize) -> usize {
        self.offsets[total - self.first_total].wrapping_add(graph.live_nodes().rank(total, hand))
    }

    /// Every player's chance after rolling with a hand, if the rivals' were asked for.
    pub(crate) fn chances(
        &self,
        graph: &Graph,
        stakes: &Stakes,
        total: usize,
        hand: usize,
    ) -> Option<Chances> {
        if self.rivals.is_empty() {
            return None;
        }
        let place = self.place(graph, total, hand);
        let mut chances = Chances::from_elem(0.0, stakes.players);
        for (rival, chance) in stakes
            .rivals()
            .zip(self.rivals.iter().flat_map(|pair| pair[place]))
        {
            chances[rival] = chance;
        }
        Some(stakes.beside(Worth::unpacked(self.rolls[place]), chances))
    }

    /// What the action is worth, if it is legal. The total must be one that was asked about.
    #[inline(always)]
    pub(crate) fn worth(
        &self,
        graph: &Graph,
        state: usize,
        total: usize,
        action: Action,
    ) -> Option<Worth> {
        if action == Action::Stop {
            return (state != graph.start()).then(|| Worth::unpacked(self.stops[total].packed()));
        }
        let hand = graph.way_within(self.roll_limit, state, action)?;
        Some(Worth::unpacked(self.rolls[self.place(graph, total, hand)]))
    }

    /// By action.
    #[inline(always)]
    pub(crate) fn worths(&self, graph: &Graph, state: usize, total: usize) -> Worths {
        let worth = |action| self.worth(graph, state, total, action);
        [worth(Action::Stop), worth(Action::Roll), worth(Action::Bus)]
    }

    /// The mover's chance after the best action.
    pub(crate) fn best_win(&self, graph: &Graph, state: usize, total: usize) -> f64 {
        best_win_of(self.worths(graph, state, total))
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + (8 + 16 * self.rivals.len()) * self.rolls.len()
            + size_of_val(&self.stops[..])
    }
}

/// What each action is worth at each of these pairs of a total and a state, whether or not play reaches it.
/// One sweep finds them all, and keeps nothing else.
pub(crate) fn worths_at(
    sweeper: &Sweeper,
    stakes: &Stakes,
    spots: &[(usize, usize)],
    effort: &mut Effort,
) -> Result<Vec<Worths>, Halt> {
    let graph = &sweeper.graph;
    let mut part = SweptPart::turn(stakes.horizon.total, stakes.roll_limit);
    part.unreached_too = true;
    let stops = stakes.worths();
    let mut worths = Vec::new();
    // Each way of rolling, by its total and its hand, which is the order in which a group holds them.
    let mut wanted = Vec::new();
    for (spot, &(total, state)) in spots.iter().enumerate() {
        part.in_full_below = part.in_full_below.max(total + 1);
        worths.push([Some(stops[total]), None, None]);
        for action in [Action::Roll, Action::Bus] {
            if let Some(hand) = graph.way_within(stakes.roll_limit, state, action) {
                wanted.push(((total, hand), spot, action));
            }
        }
    }
    wanted.arrange_by_key(|&(place, ..)| place);

    let payoffs: Vec<[f64; 2]> = stops.iter().map(Worth::lanes).collect();
    sweeper.inspect(&payoffs, &part, &mut effort.checker(), |swept| {
        let hands = &swept.group.hands;
        let first = wanted.partition_point(|&(place, ..)| place < (swept.total, hands.start));
        let end = wanted.partition_point(|&(place, ..)| place < (swept.total, hands.end));
        for &((_, hand), spot, action) in &wanted[first..end] {
            worths[spot][action as usize] = swept.of(hand).map(Worth::from_lanes);
        }
    })?;
    Ok(worths)
}
