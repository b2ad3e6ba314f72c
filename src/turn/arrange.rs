//! Sorting the explored nodes into a [`Layout`].

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::explore::{Explored, NodeKind, Pattern};
use super::layout::Outcome;
use super::{Group, Layout, NOWHERE, Next, Run, Step, ThrowOutcomes};
use crate::limits;

/// Cycles are swept until the chance of still being in one is below this.
const CYCLE_REMAINDER: f64 = 1e-18;
pub(super) const MOST_PASSES: usize = 100_000;

/// In a shape, in place of the group that an edge leads to.
const BANK: u32 = u32::MAX;
const AGAIN: u32 = u32::MAX - 1;

impl Layout {
    /// Arranges the nodes, given each state's final number. Also returns each node's final number.
    pub(super) fn new(found: &Explored, state_number: &[u32]) -> (Self, Vec<u32>) {
        let key = |node: usize| (Reverse(found.nodes[node].stage), found.nodes[node].lift);
        let mut keys = Vec::new();
        for key in (0..found.nodes.len()).map(key) {
            if let Err(place) = keys.binary_search(&key) {
                keys.insert(place, key);
            }
        }
        let group_of: Vec<u32> =
            (0..found.nodes.len()).map(|node| keys.partition_point(|&k| k < key(node)) as u32).collect();

        // In the order of their codes, neighbours lead to neighbours, and a sweep reads memory in sequence.
        let mut playing_order = sorted_by(found.nodes.len(), |node| found.nodes[node].moment());
        let mut alike: Vec<(u64, u32)> = Vec::new();
        let moment = |&node: &u32| found.nodes[node as usize].moment();
        for nodes in playing_order.chunk_by_mut(|a, b| moment(a) == moment(b)) {
            alike.splice(.., nodes.iter().map(|&node| (found.nodes[node as usize].code, node)));
            alike.sort_unstable_by_key(|&(code, _)| code);
            nodes.iter_mut().zip(&alike).for_each(|(node, &(_, sorted))| *node = sorted);
        }
        let depths = depths(found, &group_of, &playing_order);
        let (shapes, shape_of) = shapes(found, &group_of);
        let run_key = |node: usize| {
            u64::from(group_of[node]) << 44 | u64::from(depths[node]) << 24 | u64::from(shape_of[node])
        };
        let order = sorted_by(playing_order.len(), |place| run_key(playing_order[place] as usize));
        let order: Vec<u32> = order.iter().map(|&place| playing_order[place as usize]).collect();
        let mut number = vec![0; order.len()];
        for (place, &node) in order.iter().enumerate() {
            number[node as usize] = place as u32;
        }

        let mut layout = Self {
            start: number[0] as usize,
            playing_order: playing_order.iter().map(|&node| number[node as usize]).collect(),
            targets: Vec::with_capacity(found.targets.len()),
            landed: Vec::with_capacity(found.targets.len()),
            draw_chances: Vec::with_capacity(found.targets.len()),
            ..Self::default()
        };
        let mut throw_of_shape = vec![None; shapes.len()];
        let mut stage = 0;
        for (group, members) in
            order.chunk_by(|&a, &b| group_of[a as usize] == group_of[b as usize]).enumerate()
        {
            stage += usize::from(group > 0 && keys[group].0 != keys[group - 1].0);
            let (first_run, first_node, lift) = (layout.runs.len(), layout.nodes(), keys[group].1);
            for run in members.chunk_by(|&a, &b| run_key(a as usize) == run_key(b as usize)) {
                let (node, shape) = (run[0] as usize, shape_of[run[0] as usize] as usize);
                let leads = &shapes[shape][1..];
                let step = match found.nodes[node].kind {
                    NodeKind::Draw => Step::Draw { first_chance: layout.draw_chances.len() },
                    NodeKind::Fork => Step::Fork { groups: [leads[0] as usize, leads[1] as usize] },
                    NodeKind::Throw(pattern) => Step::Throw {
                        throw: *throw_of_shape[shape]
                            .get_or_insert_with(|| layout.add_throw(found, pattern, leads)),
                        first_state: layout.landed.len(),
                    },
                };
                let rise = |(edge, &lead): (usize, &u32)| match keys.get(lead as usize) {
                    Some(&(_, there)) => {
                        ((found.gain(node, edge) + i32::from(there) - i32::from(lift)) as u8, there)
                    }
                    None => (0, lift),
                };
                layout.rises.push(leads.iter().enumerate().map(rise).collect());
                layout.add_run(found, run, group, step, [&number, state_number]);
            }
            let (runs, nodes) = (first_run..layout.runs.len(), first_node..layout.nodes());
            layout.groups.push(Group { stage, lift: lift.into(), runs, nodes, passes: 1 });
        }
        (layout, number)
    }

    fn add_throw(&mut self, found: &Explored, pattern: u32, leads: &[u32]) -> usize {
        let pattern = &found.patterns[pattern as usize];
        let outcomes = pattern.landings.iter().zip(leads).map(|(landing, &lead)| {
            let next = match lead {
                BANK => Next::Bank,
                AGAIN => Next::Again,
                group => Next::Group(group as usize),
            };
            Outcome { chance: landing.chance, gain: landing.gain, next }
        });
        let outcomes: Vec<Outcome> = outcomes.collect();
        let again =
            outcomes.iter().filter(|outcome| outcome.next == Next::Again).map(|outcome| outcome.chance).sum();
        self.throws.push(ThrowOutcomes { bust: pattern.bust, again, outcomes });
        self.throws.len() - 1
    }

    fn add_run(&mut self, found: &Explored, nodes: &[u32], group: usize, step: Step, numbers: [&[u32]; 2]) {
        let [node_number, state_number] =
            numbers.map(|numbers| |&old: &u32| numbers.get(old as usize).copied().unwrap_or(NOWHERE));
        let (width, first_edge) = (found.edges(nodes[0] as usize).len(), self.targets.len());
        self.runs.push(Run {
            nodes: self.nodes()..self.nodes() + nodes.len(),
            group,
            width,
            first_edge,
            step,
        });
        self.run_of.resize(self.nodes() + nodes.len(), self.runs.len() as u32 - 1);
        for edges in nodes.iter().map(|&node| found.edges(node as usize)) {
            self.targets.extend(found.targets[edges.clone()].iter().map(node_number));
            let labels = &found.labels[edges];
            match step {
                Step::Throw { .. } => self.landed.extend(labels.iter().map(state_number)),
                Step::Draw { .. } => {
                    let in_cup = f64::from(labels.iter().sum::<u32>());
                    self.draw_chances.extend(labels.iter().map(|&count| f64::from(count) / in_cup));
                }
                Step::Fork { .. } => {}
            }
        }
    }

    /// Finds how many sweeps of each group leave next to nothing of a wrong first guess in its cycles.
    pub(super) fn count_passes(&mut self, most_passes: usize) {
        self.cycle_remainder = 0.0;
        for group in 0..self.groups.len() {
            let nodes = self.groups[group].nodes.clone();
            let looks_ahead = |node: usize| {
                let (run, targets) = self.edges(node);
                let ahead = node as u32 + 1..nodes.end as u32;
                targets.iter().zip(&self.rises[run]).any(|(to, &(rise, _))| rise == 0 && ahead.contains(to))
            };
            if !nodes.clone().any(looks_ahead) {
                continue;
            }
            let mut doubt = vec![1.0; nodes.len()];
            for pass in 1..=most_passes {
                for node in nodes.clone() {
                    let (mut sum, mut most) = (0.0, 0.0_f64);
                    self.edges_of(node).for_each(|edge| {
                        if edge.gain == 0 && edge.to as usize != node && nodes.contains(&(edge.to as usize)) {
                            sum += edge.chance * doubt[edge.to as usize - nodes.start];
                            most = most.max(doubt[edge.to as usize - nodes.start]);
                        }
                    });
                    doubt[node - nodes.start] = match self.run(node).step {
                        Step::Fork { .. } => most,
                        Step::Draw { .. } => sum,
                        Step::Throw { throw, .. } => sum / (1.0 - self.throws[throw].again),
                    };
                }
                self.groups[group].passes = pass;
                if doubt.iter().all(|&doubt| doubt < CYCLE_REMAINDER) {
                    break;
                }
            }
            self.cycle_remainder = doubt.into_iter().fold(self.cycle_remainder, f64::max);
        }
    }
}

/// `0..count` in the order of their keys, equal keys keeping their order. There are few different keys.
fn sorted_by(count: usize, key: impl Fn(usize) -> u64) -> Vec<u32> {
    let mut buckets: FxHashMap<u64, Vec<u32>> = FxHashMap::default();
    for item in 0..count {
        buckets.entry(key(item)).or_default().push(item as u32);
    }
    let mut buckets: Vec<(u64, Vec<u32>)> = buckets.into_iter().collect();
    buckets.sort_unstable_by_key(|&(key, _)| key);
    buckets.into_iter().flat_map(|(_, items)| items).collect()
}

/// What the nodes of a run share: their kind, then where each edge leads. Also each node's shape.
fn shapes(found: &Explored, group_of: &[u32]) -> (Vec<Vec<u32>>, Vec<u32>) {
    let mut numbers: FxHashMap<Vec<u32>, u32> = FxHashMap::default();
    let (mut shapes, mut shape) = (Vec::new(), Vec::new());
    let shape_of = (0..group_of.len()).map(|node| {
        shape.clear();
        shape.push(match found.nodes[node].kind {
            NodeKind::Draw => 0,
            NodeKind::Fork => 1,
            NodeKind::Throw(pattern) => 2 + pattern,
        });
        shape.extend(found.targets[found.edges(node)].iter().enumerate().map(|(edge, &to)| match to {
            NOWHERE => BANK,
            _ if to as usize == node && found.gain(node, edge) == 0 => AGAIN,
            _ => group_of[to as usize],
        }));
        numbers.get(&shape).copied().unwrap_or_else(|| {
            shapes.push(shape.clone());
            *numbers.entry(shape.clone()).or_insert(shapes.len() as u32 - 1)
        })
    });
    let shape_of = shape_of.collect();
    (shapes, shape_of)
}

/// The longest way down from each node within its group and level. Searching from the fullest cups
/// first cuts each cycle at its refill, where it is least likely to be followed.
fn depths(found: &Explored, group_of: &[u32], playing_order: &[u32]) -> Vec<u32> {
    const UNSEEN: u32 = u32::MAX;
    const OPEN: u32 = u32::MAX - 1;
    let mut depths = vec![UNSEEN; group_of.len()];
    // Few of a throw's edges gain nothing, and only those need a look.
    let no_gain = |pattern: &Pattern| {
        (0..pattern.landings.len()).filter(|&edge| pattern.landings[edge].gain == 0).collect()
    };
    let level_edges: Vec<Vec<usize>> = found.patterns.iter().map(no_gain).collect();
    let every_edge: Vec<usize> = (0..limits::KINDS).collect();
    // Each node on the path, with its next edge and its depth so far.
    let mut path: Vec<(usize, usize, u32)> = Vec::new();
    let is_hand = |node: &&u32| found.nodes[**node as usize].kind != NodeKind::Fork;
    for &root in playing_order.iter().filter(is_hand).chain(playing_order) {
        path.extend((depths[root as usize] == UNSEEN).then_some((root as usize, 0, 0)));
        'path: while let Some((node, first, mut depth)) = path.pop() {
            depths[node] = OPEN;
            let targets = &found.targets[found.edges(node)];
            let edges = match found.nodes[node].kind {
                NodeKind::Throw(pattern) => &level_edges[pattern as usize],
                _ => &every_edge[..targets.len()],
            };
            for (edge, to) in edges.iter().map(|&edge| targets[edge]).enumerate().skip(first) {
                if group_of.get(to as usize) == Some(&group_of[node]) {
                    match depths[to as usize] {
                        UNSEEN => {
                            path.extend([(node, edge, depth), (to as usize, 0, 0)]);
                            continue 'path;
                        }
                        OPEN => {}
                        below => depth = depth.max(below + 1),
                    }
                }
            }
            depths[node] = depth;
        }
    }
    depths
}
