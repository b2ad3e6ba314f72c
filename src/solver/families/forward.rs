//! Playing a turn forward under the choices of a backward sweep.
//!
//! The whole chance starts as banked at the first total, and each throw moves its share on from there. So what stops
//! need not be counted, and nor need what arrives at a total that was not swept.

use std::array::from_fn;

use super::Choices;
use super::program::{Job, LANES, Link, Program, Quad, add_share, load, plus_share, store};
use crate::parallel;
use crate::solver::{Effort, Halt, Plan};
use crate::turn::{NOWHERE, Step, total_after};

/// Less of a chance than this is not followed through another refill.
const CYCLE_REMAINDER: f64 = 1e-20;

/// What has gone out of a family, for those that follow it.
struct Departures {
    /// By throw and then total: how often it is thrown.
    thrown: Vec<f64>,
    /// By state and then total: the chance of the way of rolling that leaves the family. It may be empty.
    leaving: Vec<f64>,
}

/// The chance of banking each total, from a hand and a total.
pub(super) fn play(
    plan: &Plan,
    choices: &[Choices],
    (hand, total): (usize, usize),
    faint: f64,
    effort: &mut Effort,
) -> Result<Vec<f64>, Halt> {
    let mut banked = vec![0.0; plan.stops.len()];
    banked[total] = 1.0;
    let families = &plan.part.families;
    let mut departures: Vec<(usize, Departures)> = Vec::new();
    let waves = plan.waves();
    for (left, wave) in waves.iter().enumerate().rev() {
        effort.check_in(waves.len() - left, waves.len())?;
        let played = parallel::map(wave, |&number| {
            let mut cells = Vec::new();
            for (earlier, departed) in &departures {
                gather(plan, *earlier, departed, number, faint, &mut cells);
            }
            if families[number].hands.contains(&hand) {
                let stride = plan.widths[number] + LANES;
                cells.resize(families[number].nodes() * stride, 0.0);
                cells[families[number].place_of(hand) * stride + total - plan.totals.start] = 1.0;
            }
            (!cells.is_empty()).then(|| {
                (
                    number,
                    play_family(plan, number, &choices[number], cells, faint),
                )
            })
        });
        for (number, departed) in played.into_iter().flatten() {
            bank(plan, number, &departed.thrown, &mut banked);
            departures.push((number, departed));
        }
        let to_come = waves[..left].concat();
        departures.retain(|(earlier, _)| {
            to_come
                .iter()
                .any(|&later| families[later].may_follow(&families[*earlier]))
        });
    }
    // Rounding can leave a little less than nothing.
    Ok(banked.into_iter().map(|chance| chance.max(0.0)).collect())
}

fn play_family(
    plan: &Plan,
    number: usize,
    choices: &Choices,
    mut cells: Vec<f64>,
    faint: f64,
) -> Departures {
    let program = Program::new(&plan.part, number, plan.widths[number]);
    let departed = Departures {
        thrown: vec![0.0; program.family.throws * program.width],
        leaving: Vec::new(),
    };
    let mut pass = Pass {
        program: &program,
        choices: &choices.0,
        cells: &mut cells,
        departed,
        faint,
    };
    (0..program.width)
        .step_by(LANES)
        .for_each(|first_total| pass.settle(first_total));
    pass.departed
}

/// Adds what arrives in a family from an earlier one. Its cells stay empty until something does.
fn gather(
    plan: &Plan,
    source: usize,
    departures: &Departures,
    number: usize,
    faint: f64,
    cells: &mut Vec<f64>,
) {
    let part = &*plan.part;
    let family = &part.families[number];
    let width = plan.widths[number];
    let its_width = plan.widths[source];
    for &entrance in family.entrances_from(&part.families[source]) {
        let (run, link) = Link::of_entrance(part, entrance, family, width + LANES);
        let (departed, first) = match run.step {
            Step::Decide => (
                &departures.leaving,
                part.families[source].place_of(run.nodes.start as usize),
            ),
            _ => (&departures.thrown, part.first_throw(entrance.run)),
        };
        if departed.is_empty() || link.gain >= width as isize {
            continue;
        }
        let totals = its_width.min((width as isize - link.gain) as usize);
        for (place, chances) in departed[first * its_width..]
            .chunks_exact(its_width)
            .take(run.nodes.len())
            .enumerate()
        {
            for total in (0..totals)
                .step_by(LANES)
                .filter(|&total| is_above(load(chances, total), faint))
            {
                if cells.is_empty() {
                    *cells = vec![0.0; family.nodes() * (width + LANES)];
                }
                arrive(
                    &mut cells[link.cell(place)..],
                    &link,
                    total,
                    load(chances, total),
                );
            }
        }
    }
}

/// Adds the chances of four totals to a node's, by an outcome that may lose brains.
#[inline(always)]
fn arrive(cells: &mut [f64], link: &Link, first_total: usize, chances: Quad) {
    match first_total.checked_add_signed(link.gain) {
        Some(after) => add_share(cells, after, link.chance, chances),
        None => {
            for (total, chance) in (first_total..).zip(chances) {
                cells[total.saturating_add_signed(link.gain)] += link.chance * chance;
            }
        }
    }
}

/// Moves the chance that a family's throws take from one total to another.
fn bank(plan: &Plan, number: usize, thrown: &[f64], banked: &mut [f64]) {
    let layout = &plan.part.layout;
    let width = plan.widths[number];
    let mut by_kind = vec![Vec::new(); layout.throws.len()];
    for run in plan.part.runs_of(number) {
        let Step::Throw { throw, .. } = layout.runs[run].step else {
            continue;
        };
        let sums = &mut by_kind[throw as usize];
        sums.resize(width, 0.0);
        let of_run = &thrown[plan.part.first_throw(run as u32) * width..]
            [..layout.runs[run].nodes.len() * width];
        for chances in of_run.chunks_exact(width) {
            sums.iter_mut()
                .zip(chances)
                .for_each(|(sum, chance)| *sum += chance);
        }
    }
    for (throw, sums) in layout.throws.iter().zip(by_kind) {
        for (total, times) in plan.totals.clone().zip(sums) {
            banked[total] -= times;
            banked[0] += times * throw.bust;
            for outcome in &throw.outcomes {
                banked[total_after(total, outcome.gain)] += times * outcome.chance;
            }
        }
    }
}

#[inline(always)]
fn is_above(chances: Quad, faint: f64) -> bool {
    (chances[0] + chances[2]) + (chances[1] + chances[3]) > faint
}

/// The lanes whose bits are set, and zero in the others.
#[inline(always)]
fn kept(chances: Quad, mask: u8) -> Quad {
    from_fn(|lane| {
        if mask >> lane & 1 == 1 {
            chances[lane]
        } else {
            0.0
        }
    })
}

struct Pass<'a> {
    program: &'a Program<'a>,
    choices: &'a [u8],
    /// The chance of arriving at each node with each total. Whatever passes it on empties it.
    cells: &'a mut [f64],
    departed: Departures,
    faint: f64,
}

impl Pass<'_> {
    /// Plays four totals, again for as long as a refill brings anything back to them.
    fn settle(&mut self, first_total: usize) {
        let program = self.program;
        loop {
            for piece in program
                .by_size
                .iter()
                .flat_map(|pieces| pieces.iter().rev())
            {
                let first = program.family.place_of(piece.nodes.start as usize);
                let arrives = |node: usize| {
                    is_above(
                        load(self.cells, node * program.stride + first_total),
                        self.faint,
                    )
                };
                if (first..first + piece.nodes.len()).any(arrives) {
                    self.play(&program.job(piece, first_total), first_total);
                }
            }
            let least = self.faint.max(CYCLE_REMAINDER);
            if !program
                .refilled_hands()
                .any(|cell| is_above(load(self.cells, cell + first_total), least))
            {
                return;
            }
        }
    }

    fn play(&mut self, job: &Job, first_total: usize) {
        for place in job.places.clone() {
            let start = (job.first_node + place) * self.program.stride + first_total;
            let arriving = load(self.cells, start);
            if !is_above(arriving, self.faint) {
                continue;
            }
            store(self.cells, start, [0.0; LANES]);
            match job.run.step {
                Step::Decide => self.decide(job, place, first_total, arriving),
                Step::Draw { first_chance } => {
                    let chances = &self.program.part.layout.draw_chances
                        [first_chance as usize + place * job.links.len()..];
                    for (link, &chance) in job.links.iter().zip(chances) {
                        add_share(self.cells, link.cell(place) + first_total, chance, arriving);
                    }
                }
                Step::Throw { again, .. } => self.throw(job, place, first_total, again, arriving),
            }
        }
    }

    #[inline(always)]
    fn mask(&self, state: usize, first_total: usize) -> u8 {
        self.choices[(state * self.program.width + first_total) / LANES]
    }

    #[inline(always)]
    fn decide(&mut self, job: &Job, place: usize, first_total: usize, arriving: Quad) {
        let state = job.first_node + place;
        let mask = self.mask(state, first_total);
        if let Some(link) = job.links.first() {
            add_share(
                self.cells,
                link.cell(place) + first_total,
                1.0,
                kept(arriving, mask),
            );
        }
        if mask >> LANES != 0 {
            let width = self.program.width;
            self.departed
                .leaving
                .resize(self.program.family.states.len() * width, 0.0);
            let leaves = kept(arriving, mask >> LANES);
            add_share(
                &mut self.departed.leaving,
                state * width + first_total,
                1.0,
                leaves,
            );
        }
    }

    #[inline(always)]
    fn throw(&mut self, job: &Job, place: usize, first_total: usize, again: u32, mut thrown: Quad) {
        let layout = &self.program.part.layout;
        if again != NOWHERE {
            let state = layout.target(
                job.run,
                again as usize,
                job.run.nodes.start as usize + place,
            );
            let persisting = kept(
                thrown,
                self.mask(self.program.family.place_of(state as usize), first_total),
            );
            let chance = layout.again_chance(job.run);
            thrown = plus_share(thrown, chance / (1.0 - chance), persisting);
        }
        let start = (job.first_throw + place) * self.program.width + first_total;
        add_share(&mut self.departed.thrown, start, 1.0, thrown);
        for link in job.links {
            add_share(
                self.cells,
                link.cell(place) + first_total + link.gain as usize,
                link.chance,
                thrown,
            );
        }
    }
}
