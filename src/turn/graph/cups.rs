//! The cup as an index into a vector.
//!
//! The most numerous kinds of dice are *indexed*. A *cell* stands for how many of each are out of the cup, and its
//! number rises by a *stride* for each die, which depends only on its kind. So drawing a die adds a constant to the cell.

use crate::rules::Rules;
use crate::sorting::Arrange;
use crate::turn::Counts;
use crate::turn::counts::KindMask;

/// The cells in a vector of a pass with one lane.
pub(crate) const CELLS_A_VECTOR: usize = 16;
/// So many kinds are always indexed, which is all that the published boxes have besides their rescuers.
const ALWAYS_INDEXED: usize = 3;
/// A further kind is indexed while the cups stay this few. With more, most cells of a vector would go unused. The value
/// is chosen by judgement.
const FEW_CUPS: usize = 256;

/// The numbering of the cups of one set of rules.
pub(crate) struct Cups {
    /// Each indexed kind with its stride.
    pub(crate) strides: Vec<(usize, usize)>,
    /// The cell of the cup that lacks no die.
    pub(super) full_cup: usize,
    /// Every die of the indexed kinds.
    pub(crate) dice: Counts,
    kinds: KindMask,
    /// By cell: the dice that are out of the cup, or `None` for a cell that no cup has.
    pub(crate) out_by_cell: Vec<Option<Counts>>,
    /// By the number of dice that are out: the cells, in order.
    pub(crate) cells_by_size: Vec<Vec<usize>>,
}

impl Cups {
    /// Picks the indexed kinds, gives each a stride, and lists every cup that a turn can
    /// come to.
    pub(super) fn new(rules: &Rules) -> Self {
        let most_out = rules.most_dice_out(rules.max_rolls()).unwrap_or(u32::MAX);
        let most_out_of = |kind: usize| rules.dice()[kind].count().min(most_out);
        let indexed = indexed_kinds(rules, most_out_of);

        let digits = indexed
            .iter()
            .map(|&kind| (kind, most_out_of(kind) as usize + 1));
        let (strides, full_cup) = if rules.has_bus() {
            strides_for_any_size(digits)
        } else {
            (strides_by_size(digits), 0)
        };

        let mut cups = Self {
            strides,
            full_cup,
            dice: Counts::NONE,
            kinds: indexed.iter().copied().collect(),
            out_by_cell: Vec::new(),
            cells_by_size: Vec::new(),
        };
        let mut all = vec![Counts::NONE];
        for &kind in &indexed {
            cups.dice += Counts::of(kind, rules.dice()[kind].count());
            let with_more =
                |out| (0..=most_out_of(kind)).map(move |more| out + Counts::of(kind, more));
            all = all.into_iter().flat_map(with_more).collect();
            all.retain(|out| out.total() <= most_out);
        }
        cups.list(&all);
        cups
    }

    fn list(&mut self, all: &[Counts]) {
        let cells = all.iter().map(|&out| self.cell(out) + 1).max();
        let sizes = all.iter().map(|out| out.total() as usize + 1).max();
        self.out_by_cell = vec![None; cells.unwrap_or(0)];
        self.cells_by_size = vec![Vec::new(); sizes.unwrap_or(0)];
        for &out in all {
            let cell = self.cell(out);
            self.out_by_cell[cell] = Some(out);
        }
        for (cell, out) in self.out_by_cell.iter().enumerate() {
            if let Some(out) = out {
                self.cells_by_size[out.total() as usize].push(cell);
            }
        }
    }

    pub(crate) fn cells(&self) -> usize {
        self.out_by_cell.len()
    }

    /// The cell of the cup that lacks these dice. Other kinds than the indexed ones are ignored.
    #[inline]
    pub(crate) fn cell(&self, out: Counts) -> usize {
        let add_a_kind =
            |cell, &(kind, stride): &(usize, usize)| cell + stride * out.get(kind) as usize;
        self.strides.iter().fold(self.full_cup, add_a_kind)
    }

    /// Whether these indexed dice can be out of the cup together.
    pub(crate) fn can_lack(&self, out: Counts) -> bool {
        self.out_by_cell.get(self.cell(out)) == Some(&Some(out))
    }

    /// The dice among `dice` whose kind is indexed.
    #[inline]
    pub(crate) fn indexed(&self, dice: Counts) -> Counts {
        dice.of_kinds(self.kinds)
    }
}

/// Gives each kind a stride as the digits of a number have, the lowest digit first. `digits` has each kind with how many
/// values its count has. Also returns how many numbers those digits make.
fn place_values(digits: impl Iterator<Item = (usize, usize)>) -> (Vec<(usize, usize)>, usize) {
    let mut strides = Vec::new();
    let mut numbers = 1;
    for (kind, values) in digits {
        strides.push((kind, numbers));
        numbers *= values;
    }
    (strides, numbers)
}

/// The strides where the total tells how many dice are out. Adding the most numerous kind's stride to the others puts
/// the cups with as many dice out side by side, so that a sweep of one total wastes little of its vectors.
fn strides_by_size(digits: impl DoubleEndedIterator<Item = (usize, usize)>) -> Vec<(usize, usize)> {
    let (mut strides, _) = place_values(digits.rev());
    strides.reverse();
    if let [(_, largest), others @ ..] = &mut strides[..] {
        others.iter_mut().for_each(|(_, own)| *own += *largest);
    }
    strides
}

/// The strides and the full cup's cell, where dice are discarded and cups of every size are live together.
///
/// A page lacks only the cups that hold its own dice, which are those with few of some kind out. The scarcest kinds rule
/// out the most, so they get the largest strides and rule out whole vectors. The emptiest cups are live in every page,
/// so the last vector is made full, and the first is left partly unused.
fn strides_for_any_size(
    digits: impl Iterator<Item = (usize, usize)>,
) -> (Vec<(usize, usize)>, usize) {
    let (strides, cells) = place_values(digits);
    (strides, cells.next_multiple_of(CELLS_A_VECTOR) - cells)
}

/// The kinds to index, the most numerous first. A roll must do the same wherever an indexed die lies, which rules out
/// the rescuers. A die that shows no brains is left out too, since most of its cells could never be reached.
fn indexed_kinds(rules: &Rules, most_out_of: impl Fn(usize) -> u32) -> Vec<usize> {
    let dice = rules.dice();
    let mut kinds: Vec<usize> = (0..dice.len()).collect();
    kinds.retain(|&kind| dice[kind].rescuer().is_none() && dice[kind].most_brains() > 0);
    kinds.arrange_by_key(|&kind| std::cmp::Reverse(dice[kind].count()));

    let mut cups = 1_usize;
    let mut indexed = Vec::new();
    for kind in kinds {
        cups = cups.saturating_mul(most_out_of(kind) as usize + 1);
        if indexed.len() < ALWAYS_INDEXED || cups <= FEW_CUPS {
            indexed.push(kind);
        }
    }
    indexed
}
