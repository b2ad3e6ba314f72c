//! From the last families to the position's own, and within each from the highest totals down.

use std::ops::Range;
use std::sync::Mutex;

use super::program::{Job, LANES, Link, Program, Quad, add_share, larger, load, plus_share, store};
use crate::parallel::{self, lock};
use crate::solver::{Effort, Halt, Plan};
use crate::turn::{NOWHERE, Run, Step, ThrowOutcomes, total_after, widen};

/// The advantage of a roll that is known to be no better than stopping, or that lies past the horizon.
const WORSE: f64 = -2.0;
/// A pass that changes the hands after a refill by a smaller share is the last. A refill can add that to the error.
pub(super) const SETTLED: f64 = 1e-12;
/// No roll sets more dice aside, so the hands after a refill depend only on the nodes with up to so many.
const ONE_ROLL: usize = 3;

/// What the families that are done have left for one that is not. Each list is empty until it is needed.
#[derive(Default)]
struct Inheritance {
    /// By throw and then total: the sum of each outcome's chance times its advantage.
    landed: Vec<f64>,
    /// By state and then total: the advantage of the way of rolling that leaves the family.
    leaving: Vec<f64>,
}

impl Inheritance {
    /// Both lists for four totals. A pass jumps about in them, and would otherwise wait on memory.
    fn at(&self, program: &Program, first_total: usize) -> [Vec<Quad>; 2] {
        let four = |list: &Vec<f64>| {
            list.chunks(program.width)
                .map(|totals| load(totals, first_total))
                .collect()
        };
        [four(&self.landed), four(&self.leaving)]
    }
}

/// By family: what `keep` takes from it once it is done.
pub(super) fn sweep<T: Clone + Default + Send + Sync>(
    plan: &Plan,
    effort: &mut Effort,
    keep: impl Fn(&SweptFamily) -> T + Sync,
) -> Result<Vec<T>, Halt> {
    let drifts = drifts(plan);
    let heirs: Vec<Mutex<Inheritance>> = plan.widths.iter().map(|_| Mutex::default()).collect();
    let spare_cells = Mutex::new(Vec::new());
    let mut kept = vec![T::default(); plan.widths.len()];
    let waves = plan.waves();
    for (done, wave) in waves.iter().enumerate() {
        effort.check_in(done, waves.len())?;
        let swept = parallel::map(wave, |&number| {
            let inherited = std::mem::take(&mut *lock(&heirs[number]));
            let cells = lock(&spare_cells).pop().unwrap_or_default();
            let family = SweptFamily::new(plan, number, inherited, &drifts, cells);
            (keep(&family), family)
        });
        let numbers: Vec<usize> = waves[done + 1..].concat();
        parallel::map(&numbers, |&heir| {
            for (_, family) in &swept {
                family.bequeath(heir, plan.widths[heir], &mut lock(&heirs[heir]));
            }
        });
        for (taken, family) in swept {
            kept[family.number] = taken;
            lock(&spare_cells).push(family.cells);
        }
    }
    Ok(kept)
}

/// By kind of throw and then total.
fn drifts(plan: &Plan) -> Vec<Vec<f64>> {
    let layout = &plan.part.layout;
    let mut drifts = vec![Vec::new(); layout.throws.len()];
    for (family, &width) in plan.widths.iter().enumerate() {
        for run in &layout.runs[plan.part.runs_of(family)] {
            if let Step::Throw { throw, .. } = run.step {
                extend_drifts(
                    plan,
                    &layout.throws[throw as usize],
                    width,
                    &mut drifts[throw as usize],
                );
            }
        }
    }
    drifts
}

/// A throw's *drift* is its advantage if the player then stops.
fn extend_drifts(plan: &Plan, throw: &ThrowOutcomes, width: usize, drifts: &mut Vec<f64>) {
    for total in plan.totals.start + drifts.len()..plan.totals.start + width {
        if total >= plan.totals.end {
            drifts.push(WORSE);
            continue;
        }
        let now = plan.stops[total];
        let mut landed = 0.0;
        for outcome in &throw.outcomes {
            landed += outcome.chance * now.gain_to(plan.stops[total_after(total, outcome.gain)]);
        }
        drifts.push(throw.bust * now.gain_to(plan.stops[0]) + landed);
    }
}

pub(super) struct SweptFamily<'a> {
    pub(super) number: usize,
    program: Program<'a>,
    inherited: Inheritance,
    /// By kind of throw and then total.
    drifts: &'a [Vec<f64>],
    /// By node and then total.
    cells: Vec<f64>,
    /// Every state stops from this total on.
    top: usize,
}

impl<'a> SweptFamily<'a> {
    /// `cells` are only memory to use again.
    fn new(
        plan: &'a Plan,
        number: usize,
        inherited: Inheritance,
        drifts: &'a [Vec<f64>],
        mut cells: Vec<f64>,
    ) -> Self {
        let program = Program::new(&plan.part, number, plan.widths[number]);
        cells.clear();
        cells.resize(program.family.nodes() * program.stride, 0.0);
        cells.shrink_to(2 * cells.len());
        let mut swept = Self {
            number,
            program,
            inherited,
            drifts,
            cells,
            top: 0,
        };
        for first_total in (0..plan.widths[number]).step_by(LANES).rev() {
            swept.settle(first_total);
        }

        let Program { family, stride, .. } = swept.program;
        for advantages in swept.cells.chunks(stride).take(family.states.len()) {
            let last = advantages[swept.top..]
                .iter()
                .rposition(|&advantage| advantage > 0.0);
            swept.top += last.map_or(0, |last| last + 1);
        }
        swept
    }

    /// Sweeps four totals. A first pass over the fewest dice aside gets the hands after a refill right, unless the
    /// bus can go through a whole cup with next to no brains. Values only rise, so the passes come to an end.
    fn settle(&mut self, first_total: usize) {
        let sizes = self.program.by_size.len();
        let inherited = self.inherited.at(&self.program, first_total);
        self.pass(sizes.min(ONE_ROLL + 1), first_total, &inherited);
        let mut refilled = self.refilled_hands(first_total);
        loop {
            self.pass(sizes, first_total, &inherited);
            let before = std::mem::replace(&mut refilled, self.refilled_hands(first_total));
            let is_settled =
                |(before, after): (&f64, &f64)| after - before <= SETTLED * after.abs();
            if before
                .as_flattened()
                .iter()
                .zip(refilled.as_flattened())
                .all(is_settled)
            {
                return;
            }
        }
    }

    fn refilled_hands(&self, first_total: usize) -> Vec<Quad> {
        self.program
            .refilled_hands()
            .map(|cell| load(&self.cells, cell + first_total))
            .collect()
    }

    fn pass(&mut self, sizes: usize, first_total: usize, inherited: &[Vec<Quad>; 2]) {
        let program = &self.program;
        let [landed, leaving] = inherited;
        let mut pass = Pass {
            program,
            landed,
            leaving,
            cells: &mut self.cells,
            first_total,
        };
        for piece in program.by_size[..sizes].iter().rev().flatten() {
            let job = program.job(piece, first_total);
            match job.run.step {
                Step::Decide => pass.decide(&job),
                Step::Draw { first_chance } => pass.draw(
                    &job,
                    &program.part.layout.draw_chances[first_chance as usize..],
                ),
                Step::Throw { throw, .. } => {
                    pass.throw(&job, load(&self.drifts[throw as usize], first_total))
                }
            }
        }
    }

    /// Passes its advantages on to an earlier family, which is swept for so many totals.
    fn bequeath(&self, number: usize, width: usize, heir: &mut Inheritance) {
        let Program {
            part,
            family,
            stride,
            ..
        } = self.program;
        let earlier = &part.families[number];
        for &entrance in family.entrances_from(earlier) {
            let (run, link) = Link::of_entrance(part, entrance, family, stride);
            if run.step == Step::Decide {
                heir.leaving.resize(earlier.states.len() * width, WORSE);
                let first = earlier.place_of(run.nodes.start as usize);
                let shared = width.min(self.program.width);
                for place in 0..run.nodes.len() {
                    let advantages = &self.cells[link.cell(place)..][..shared];
                    heir.leaving[(first + place) * width..][..shared].copy_from_slice(advantages);
                }
            } else if self.top > 0 && link.gain < self.top as isize {
                heir.landed.resize(earlier.throws * width, 0.0);
                let sums = &mut heir.landed[part.first_throw(entrance.run) * width..]
                    [..run.nodes.len() * width];
                self.add_outcome(
                    &link,
                    width.min((self.top as isize - link.gain) as usize),
                    sums,
                    width,
                );
            }
        }
    }

    /// Adds one outcome to the sums of a run of throws, for so many totals.
    #[inline]
    fn add_outcome(&self, link: &Link, totals: usize, sums: &mut [f64], width: usize) {
        for (place, sums) in sums.chunks_exact_mut(width).enumerate() {
            let advantages = &self.cells[link.cell(place)..][..self.program.stride];
            if let Ok(gain) = usize::try_from(link.gain) {
                for total in (0..totals).step_by(LANES) {
                    add_share(sums, total, link.chance, load(advantages, total + gain));
                }
            } else {
                for (total, sum) in sums[..totals].iter_mut().enumerate() {
                    *sum += link.chance * advantages[total.saturating_add_signed(link.gain)];
                }
            }
        }
    }

    /// The advantages of rolling and of the bus in a state, unless they are not legal or were not swept.
    pub(super) fn ways(&self, run: &Run, node: usize, total: usize) -> [Option<f64>; 2] {
        let Program {
            part,
            family,
            stride,
            width,
            ..
        } = self.program;
        [0, 1].map(|way| {
            let hand = Some(part.layout.target(run, way, node))
                .filter(|&hand| hand != NOWHERE && total < width)?;
            if family.hands.contains(&(hand as usize)) {
                return Some(self.cells[family.place_of(hand as usize) * stride + total]);
            }
            let advantage = *self
                .inherited
                .leaving
                .get(family.place_of(node) * width + total)?;
            (advantage > WORSE).then_some(advantage)
        })
    }

    /// By state and then total, with NaN for none.
    pub(super) fn all_ways(&self, totals: Range<usize>) -> Vec<[f64; 2]> {
        let part = self.program.part;
        let mut all = Vec::with_capacity(self.program.family.states.len() * totals.len());
        let runs = &part.layout.runs[part.runs_of(self.number)];
        for run in runs.iter().filter(|run| run.step == Step::Decide) {
            for node in widen(&run.nodes) {
                for total in totals.clone() {
                    let ways = self.ways(run, node, total);
                    all.push(ways.map(|advantage| advantage.unwrap_or(f64::NAN)));
                }
            }
        }
        all
    }

    pub(super) fn choices(&self) -> Choices {
        let Program {
            family,
            stride,
            width,
            ..
        } = self.program;
        let mut masks = Vec::with_capacity(family.states.len() * width / LANES);
        for state in 0..family.states.len() {
            for total in (0..width).step_by(LANES) {
                let advantages = load(&self.cells, state * stride + total);
                let leaving = self
                    .inherited
                    .leaving
                    .get(state * width + total..)
                    .filter(|rest| !rest.is_empty());
                let leaving = leaving.map_or([WORSE; LANES], |rest| load(rest, 0));
                let mut goes = 0;
                let mut leaves = 0;
                for lane in 0..LANES {
                    goes |= u8::from(advantages[lane] > 0.0) << lane;
                    leaves |= u8::from(advantages[lane] == leaving[lane]) << lane;
                }
                masks.push(goes & !leaves | (goes & leaves) << LANES);
            }
        }
        Choices(masks)
    }
}

/// By state and then by four totals: a bit for each that rolls and stays in the family, and above those for each that leaves.
#[derive(Clone, Default)]
pub(super) struct Choices(pub(super) Vec<u8>);

impl Choices {
    pub(super) fn bytes(&self) -> usize {
        self.0.len()
    }
}

struct Pass<'a> {
    program: &'a Program<'a>,
    landed: &'a [Quad],
    leaving: &'a [Quad],
    cells: &'a mut [f64],
    first_total: usize,
}

impl Pass<'_> {
    #[inline(always)]
    fn set(&mut self, job: &Job, place: usize, advantages: Quad) {
        store(
            self.cells,
            (job.first_node + place) * self.program.stride + self.first_total,
            advantages,
        );
    }

    /// A state is worth the best of stopping, rolling and the bus.
    #[inline(always)]
    fn decide(&mut self, job: &Job) {
        for place in job.places.clone() {
            let leaving = self.leaving.get(job.first_node + place);
            let mut best = leaving.map_or([0.0; LANES], |&way| larger(way, [0.0; LANES]));
            for link in job.links {
                best = larger(load(self.cells, link.cell(place) + self.first_total), best);
            }
            self.set(job, place, best);
        }
    }

    /// A hand that lacks a die is worth the mean over what can be drawn.
    #[inline(always)]
    fn draw(&mut self, job: &Job, chances: &[f64]) {
        for place in job.places.clone() {
            let mut sum = [0.0; LANES];
            for (link, &chance) in job.links.iter().zip(&chances[place * job.links.len()..]) {
                sum = plus_share(
                    sum,
                    chance,
                    load(self.cells, link.cell(place) + self.first_total),
                );
            }
            self.set(job, place, sum);
        }
    }

    /// A full hand is worth the mean over how it lands.
    #[inline(always)]
    fn throw(&mut self, job: &Job, drift: Quad) {
        let for_ever = 1.0 / (1.0 - self.program.part.layout.again_chance(job.run));
        for place in job.places.clone() {
            let landed = self.landed.get(job.first_throw + place);
            let mut sum = landed.map_or(drift, |&landed| plus_share(drift, 1.0, landed));
            for link in job.links {
                let start = link.cell(place) + self.first_total + link.gain as usize;
                sum = plus_share(sum, link.chance, load(self.cells, start));
            }
            // After all feet, the player either stops or keeps rolling until something changes.
            self.set(
                job,
                place,
                larger(sum, sum.map(|advantage| advantage * for_ever)),
            );
        }
    }
}
