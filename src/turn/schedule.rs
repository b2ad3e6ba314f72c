//! In what order a sweep takes the nodes that play reaches, how often, and where it keeps their values.

use std::ops::Range;

use super::arrange::Contents;

use super::{Layout, Piece, Run, Step, widen};

/// Cycles are swept until the chance of still being in one is below this.
const CYCLE_REMAINDER: f64 = 1e-16;
pub(super) const MOST_PASSES: usize = 100_000;

impl Layout {
    /// `levels` is not zero for the nodes that play reaches.
    pub(super) fn schedule(&mut self, contents: &Contents, levels: &[u64], has_bus: bool) {
        let is_reached =
            |nodes: &Range<u32>| levels[widen(nodes)].iter().any(|&levels| levels != 0);
        for group in 0..self.groups.len() {
            let runs = self.groups[group].runs.clone();
            let first_piece = self.pieces.len();
            let pieces = if self.is_tangled(group) {
                self.untangle(contents, group)
            } else {
                runs.map(|run| Piece {
                    run: run as u32,
                    nodes: self.runs[run].nodes.clone(),
                })
                .collect()
            };
            self.pieces
                .extend(pieces.into_iter().filter(|piece| is_reached(&piece.nodes)));
            self.groups[group].pieces = first_piece..self.pieces.len();
        }
        self.allot_cells(has_bus);
    }

    /// The edges of a run that stay in its group and on its level, other than to throw again.
    fn inner_edges(&self, run: &Run) -> impl Iterator<Item = usize> {
        let group = self.pages[run.page as usize].group;
        let stays = move |edge: usize| {
            self.pages
                .get(self.edges(run)[edge].page as usize)
                .is_some_and(|page| page.group == group)
                && self.gain(run, edge) == 0
        };
        (0..run.edges.len()).filter(move |&edge| stays(edge) && !is_again(run, edge))
    }

    /// Cuts a group's runs up by the number of dice aside, and puts each piece after those that it leads to.
    /// Searching from the fullest cups first breaks each cycle at its refill, where it is least likely to be followed.
    fn untangle(&self, contents: &Contents, group: usize) -> Vec<Piece> {
        // Each with its page and its size, by which they are sorted.
        let mut pieces: Vec<((u32, usize), Piece)> = Vec::new();
        let runs = self.groups[group].runs.clone();
        for number in runs.clone() {
            let page = self.runs[number].page;
            let run = number as u32;
            for (size, nodes) in self.by_size(contents, &self.runs[number]) {
                pieces.push(((page, size), Piece { run, nodes }));
            }
        }
        let inner_edges = self.inner_edges_by_run(group);

        let mut roots: Vec<usize> = (0..pieces.len()).rev().collect();
        roots.sort_by_key(|&root| {
            let ((_, size), piece) = &pieces[root];
            (self.runs[piece.run as usize].step == Step::Decide, *size)
        });

        // Each piece to visit, and whether all that it leads to have been.
        let mut path: Vec<_> = roots.into_iter().rev().map(|root| (root, false)).collect();
        let mut seen = vec![false; pieces.len()];
        let mut order = Vec::with_capacity(pieces.len());
        while let Some((number, is_finished)) = path.pop() {
            let ((_, size), piece) = &pieces[number];
            if is_finished {
                order.push(piece.clone());
            } else if !std::mem::replace(&mut seen[number], true) {
                path.push((number, true));
                for &edge in &inner_edges[piece.run as usize - runs.start] {
                    let goal = self.page_and_size_after(contents, piece, *size, edge);
                    let first = pieces.partition_point(|(key, _)| *key < goal);
                    let end = pieces.partition_point(|(key, _)| *key <= goal);
                    path.extend(
                        (first..end)
                            .filter(|&next| !seen[next])
                            .map(|next| (next, false)),
                    );
                }
            }
        }
        order
    }

    fn page_and_size_after(
        &self,
        contents: &Contents,
        piece: &Piece,
        size: usize,
        edge: usize,
    ) -> (u32, usize) {
        let run = &self.runs[piece.run as usize];
        let edge = &self.edges(run)[edge];
        // A draw sets nothing aside.
        if let Step::Draw { .. } = run.step {
            return (edge.page, size);
        }
        let place = self.places(run, edge)[(piece.nodes.start - run.nodes.start) as usize];
        let plain = contents.spread(edge.page).asides[place as usize].total() as usize;
        let rescuers = usize::from(contents.pages[edge.page as usize].rescuers_aside);
        (edge.page, plain + rescuers)
    }

    fn inner_edges_by_run(&self, group: usize) -> Vec<Vec<usize>> {
        let runs = self.runs[self.groups[group].runs.clone()].iter();
        runs.map(|run| self.inner_edges(run).collect()).collect()
    }

    /// Whether a throw of the group can lead to another of its nodes, on the same level.
    fn is_tangled(&self, group: usize) -> bool {
        let runs = self.runs[self.groups[group].runs.clone()].iter();
        let mut throws = runs.filter(|run| matches!(run.step, Step::Throw { .. }));
        throws.any(|run| self.inner_edges(run).next().is_some())
    }

    /// A page is held for as many totals as an edge into it can rise. Those that only their own group reads, on
    /// their own level, are done with once it is, so all the groups keep them in the same cells.
    fn allot_cells(&mut self, has_bus: bool) {
        let mut rises = vec![0; self.pages.len()];
        let mut outlasts_its_group = vec![false; self.pages.len()];
        let mut is_in_play = vec![false; self.runs.len()];
        self.pieces
            .iter()
            .for_each(|piece| is_in_play[piece.run as usize] = true);
        for (run, _) in self.runs.iter().zip(is_in_play).filter(|pair| pair.1) {
            let from = &self.pages[run.page as usize];
            for (edge, number) in self
                .edges(run)
                .iter()
                .map(|edge| edge.page as usize)
                .enumerate()
            {
                let Some(to) = self.pages.get(number) else {
                    continue;
                };
                let gain = self.gain(run, edge);
                // After Run Over a total can be one short of the brains that it loses, and then becomes zero.
                let rise = gain + i32::from(to.lift) - i32::from(from.lift)
                    + i32::from(has_bus && gain < 0);
                rises[number] = rises[number].max(rise as u8);
                outlasts_its_group[number] |= rise > 0 || to.group != from.group;
            }
        }
        let passing_cells = |pages: Range<usize>| {
            pages
                .filter(|&page| !outlasts_its_group[page])
                .map(|page| self.pages[page].len)
                .sum()
        };
        let mut next_lasting: u32 = self
            .groups
            .iter()
            .map(|group| passing_cells(group.pages.clone()))
            .max()
            .unwrap_or(0);
        for group in &self.groups {
            let mut next_passing = 0;
            for number in group.pages.clone() {
                let next = if outlasts_its_group[number] {
                    &mut next_lasting
                } else {
                    &mut next_passing
                };
                let page = &mut self.pages[number];
                let totals_held = rises[number] + 1;
                page.totals_held = totals_held;
                page.first_cell = *next;
                page.reciprocal = u32::MAX / u32::from(totals_held);
                *next += page.len * u32::from(totals_held);
            }
        }
        self.cells = next_lasting as usize;
    }

    /// Finds how many sweeps of each group leave next to nothing of a wrong first guess in its cycles.
    pub(super) fn count_passes(&mut self, levels: &[u64], most_passes: usize) {
        self.cycle_remainder = 0.0;
        for number in 0..self.groups.len() {
            if !self.is_tangled(number) {
                continue;
            }
            let group = &self.groups[number];
            let inner_edges = self.inner_edges_by_run(number);

            let place = |node: usize| {
                node.checked_sub(group.hands.start)
                    .map_or(node - group.states.start, |hand| group.states.len() + hand)
            };
            let reached = group
                .states
                .clone()
                .chain(group.hands.clone())
                .map(|node| levels[node] != 0);
            let mut doubts: Vec<f64> = reached.map(f64::from).collect();
            let mut passes = 0;
            let mut remainder = 1.0;
            while passes < most_passes && remainder >= CYCLE_REMAINDER {
                for piece in &self.pieces[group.pieces.clone()] {
                    let run = &self.runs[piece.run as usize];
                    let edges = &inner_edges[piece.run as usize - group.runs.start];
                    for node in widen(&piece.nodes).filter(|&node| levels[node] != 0) {
                        let moves = edges.iter().filter_map(|&edge| self.along(run, edge, node));
                        let shares =
                            moves.map(|next| next.chance * doubts[place(next.to as usize)]);
                        doubts[place(node)] = match run.step {
                            Step::Decide => shares.fold(0.0, f64::max),
                            _ => shares.sum::<f64>() / (1.0 - self.again_chance(run)),
                        };
                    }
                }
                passes += 1;
                remainder = doubts.iter().copied().fold(0.0, f64::max);
            }
            self.groups[number].passes = passes;
            self.cycle_remainder = self.cycle_remainder.max(remainder);
        }
    }

    /// The chance that a throw of this run can only be followed by the same throw.
    #[inline(always)]
    pub(crate) fn again_chance(&self, run: &Run) -> f64 {
        let Step::Throw { throw, again } = run.step else {
            return 0.0;
        };
        self.throws[throw as usize]
            .outcomes
            .get(again as usize)
            .map_or(0.0, |outcome| outcome.chance)
    }
}

fn is_again(run: &Run, edge: usize) -> bool {
    matches!(run.step, Step::Throw { again, .. } if again as usize == edge)
}
