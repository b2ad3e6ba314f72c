//! The ways in which plain dice can lie aside, and how they correspond from one page to the next.
//!
//! A die is *plain* unless it can rescue. A roll does the same whichever plain dice are aside, so the pages of
//! a graph are many, but their spreads are few, and so are the maps between those.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Counts;

/// Every way to set aside some of a number of plain dice. The others are in the cup.
#[derive(Debug)]
pub(super) struct Spread {
    dice: Counts,
    /// By *size*, which is their number of dice, and then by value. The first is none.
    pub(super) asides: Vec<Counts>,
    /// Where each size starts, and at the end how many there are.
    starts: Vec<usize>,
}

impl Spread {
    fn new(dice: Counts, largest_size: u32) -> Self {
        let mut asides = vec![Counts::NONE];
        for (kind, count) in dice.kinds() {
            let without = asides.len();
            for aside in (1..=count).map(|count| Counts::of(kind, count)) {
                for place in 0..without {
                    asides.extend(
                        Some(asides[place] + aside).filter(|all| all.total() <= largest_size),
                    );
                }
            }
        }
        asides.sort_by_key(|aside| aside.total());
        let start = |size| asides.partition_point(|aside| aside.total() < size);
        Self {
            dice,
            starts: (0..=largest_size + 1).map(start).collect(),
            asides,
        }
    }

    pub(super) fn sizes(&self) -> Range<usize> {
        0..self.starts.len() - 1
    }

    /// The places of the asides that have so many dice.
    #[inline]
    pub(super) fn of_size(&self, size: usize) -> Range<usize> {
        self.starts
            .get(size + 1)
            .map_or(0..0, |&end| self.starts[size]..end)
    }
}

#[derive(Debug, Default)]
pub(super) struct Spreads {
    pub(super) all: Vec<Spread>,
    /// One map after another. Each has, for every place of one spread, a place of another.
    pub(super) maps: Vec<u32>,
    /// One list after another. Each has, for every place of a spread, the chance of drawing each kind.
    pub(super) draw_chances: Vec<f64>,
    numbers: FxHashMap<(Counts, u32), usize>,
    map_starts: FxHashMap<(usize, usize, Option<Counts>), usize>,
    chance_starts: FxHashMap<(usize, Counts), usize>,
}

impl Spreads {
    /// The number of the spread of these dice, of which at most so many are aside.
    pub(super) fn number(&mut self, dice: Counts, most_aside: u32) -> usize {
        let largest_size = most_aside.min(dice.total());
        *self.numbers.entry((dice, largest_size)).or_insert_with(|| {
            self.all.push(Spread::new(dice, largest_size));
            self.all.len() - 1
        })
    }

    /// Where the map starts that sets `more` dice aside, or with `None` takes all back. An aside that has no
    /// match, as when a kind is drawn that its cup lacks, is given the first place.
    pub(super) fn map(&mut self, from: usize, to: usize, more: Option<Counts>) -> usize {
        *self.map_starts.entry((from, to, more)).or_insert_with(|| {
            let start = self.maps.len();
            let from = &self.all[from];
            let to = &self.all[to];
            self.maps.resize(start + from.asides.len(), 0);
            let Some(more) = more else { return start };
            for size in from.sizes() {
                // Adding the same dice to each keeps their order.
                let mut matches = to.of_size(size + more.total() as usize).peekable();
                for place in from.of_size(size) {
                    let wanted = from.asides[place] + more;
                    while matches
                        .next_if(|&other| to.asides[other] < wanted)
                        .is_some()
                    {}
                    let found = matches.next_if(|&other| to.asides[other] == wanted);
                    self.maps[start + place] = found.unwrap_or(0) as u32;
                }
            }
            start
        })
    }

    /// Where the chances of a draw start, if the cup also holds these rescuers.
    pub(super) fn draw_chances(&mut self, spread: usize, rescuers: Counts) -> usize {
        *self
            .chance_starts
            .entry((spread, rescuers))
            .or_insert_with(|| {
                let start = self.draw_chances.len();
                let spread = &self.all[spread];
                let fullest = spread.dice + rescuers;
                for cup in spread.asides.iter().map(|&aside| fullest - aside) {
                    let chance =
                        |(kind, _)| f64::from(cup.get(kind)) / f64::from(cup.total().max(1));
                    self.draw_chances.extend(fullest.kinds().map(chance));
                }
                start
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of a green and two yellows, these can be aside: none; g, y; gy, yy; gyy.
    #[test]
    fn a_map_finds_the_same_dice_and_more_in_another_spread() {
        let mut spreads = Spreads::default();
        let [green, yellow] = [0, 1].map(Counts::one);
        let small = spreads.number(green + yellow, 9);
        let large = spreads.number(green + yellow + yellow, 9);
        let map = spreads.map(small, large, Some(yellow));
        assert_eq!(spreads.maps[map..], [2, 3, 4, 5]);
        let chances = spreads.draw_chances(small, Counts::NONE);
        assert_eq!(
            spreads.draw_chances[chances..],
            [0.5, 0.5, 0.0, 1.0, 1.0, 0.0, 0.0, 0.0]
        );
    }
}
