//! The Held-Karp bound: the shortest tree through the stops, under Lagrangian penalties.
//!
//! With every door open and every turnstile turning both ways, a route is a tree that joins the
//! start and the stops, with one more edge to the finish. Each stop has two edges in it, so a
//! penalty on a stop's edges adds the same to every route, but steers the shortest tree toward being
//! one. The volume algorithm looks for the best penalties. Where some loot may be left, the tree is a
//! forest with that many edges fewer, and an optional stop's penalty may not be negative.
//!
//! No table of distances is needed (Mehlhorn): give each vertex to its nearest stop, and the borders
//! between those regions hold all the edges that the tree can use.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::solver::map::{Demand, Skeleton};

/// Penalties are whole numbers, so that the bound is exact. This many make a move.
const SCALE: i64 = 1 << 10;
/// The pace rises with each better bound and falls after this many steps without one, until it is
/// too slow to matter.
const PATIENCE: u32 = 16;
const SPEED_UP: f64 = 1.1;
const SLOW_DOWN: f64 = 0.7;
const FIRST_PACE: f64 = 0.1;
const SLOWEST_PACE: f64 = 1e-4;
/// The share of the direction that comes from the latest tree.
const FRESHNESS: f64 = 0.03;

struct Terminal {
    vertex: u32,
    /// How many edges it has in a route, or at most has if it is optional.
    degree: i64,
    is_optional: bool,
    penalty: i64,
    /// Its penalty for the best bound so far.
    centre: i64,
    /// The running mean of its excess of edges.
    direction: f64,
}

pub struct HeldKarp<'a> {
    skeleton: &'a Skeleton<'a>,
    terminals: Vec<Terminal>,
    /// How many edges join the terminals of a route.
    tree_edges: usize,
    dead_ends: DeadEnds,
    best: i64,
    pace: f64,
    stalled: u32,
    steps: u32,
}

impl<'a> HeldKarp<'a> {
    pub fn new(skeleton: &'a Skeleton, demand: &Demand) -> Self {
        let mut required = demand.required.clone();
        let dead_ends = DeadEnds::fold(skeleton, &mut required);
        let terminals: Vec<_> = (0..skeleton.finish())
            .filter(|&vertex| !dead_ends.is_folded[vertex as usize])
            .filter(|&vertex| required[vertex as usize] || skeleton.vertex(vertex).has_loot)
            .map(|vertex| Terminal {
                vertex,
                degree: if vertex == Skeleton::START { 1 } else { 2 },
                is_optional: !required[vertex as usize],
                penalty: 0,
                centre: 0,
                direction: 0.0,
            })
            .collect();
        let optional = terminals.iter().filter(|terminal| terminal.is_optional).count();
        let tree_edges = terminals.len() - 1 - optional.min(demand.spare as usize);
        Self {
            skeleton,
            terminals,
            tree_edges,
            dead_ends,
            best: 0,
            pace: FIRST_PACE,
            steps: 0,
            stalled: 0,
        }
    }

    /// The bound so far, in moves.
    pub fn bound(&self) -> u32 {
        (self.best as u64).div_ceil(SCALE as u64) as u32
    }

    pub fn has_converged(&self) -> bool {
        self.pace < SLOWEST_PACE
    }

    /// Finds one tree, and moves the penalties toward a bound of `goal` moves. Returns the ticks.
    pub fn step(&mut self, goal: u32) -> usize {
        let (length, degrees) = self.shortest_tree();
        let penalties: i64 =
            self.terminals.iter().map(|terminal| terminal.degree * terminal.penalty).sum();
        let bound = self.dead_ends.length + length - penalties;
        let is_better = bound > self.best;
        self.best = self.best.max(bound);
        self.stalled = if is_better { 0 } else { self.stalled + 1 };
        if is_better {
            self.pace = (self.pace * SPEED_UP).min(2.0);
        } else if self.stalled.is_multiple_of(PATIENCE) {
            self.pace *= SLOW_DOWN;
        }

        self.steps += 1;
        let (freshness, mut norm) = (FRESHNESS.max(1.0 / f64::from(self.steps)), 0.0);
        for (terminal, degree) in self.terminals.iter_mut().zip(degrees) {
            terminal.centre = if is_better { terminal.penalty } else { terminal.centre };
            terminal.direction +=
                freshness * ((degree - terminal.degree) as f64 - terminal.direction);
            let is_at_rest =
                terminal.is_optional && terminal.centre == 0 && terminal.direction < 0.0;
            norm += if is_at_rest { 0.0 } else { terminal.direction * terminal.direction };
        }
        let stride = self.pace * (i64::from(goal) * SCALE - self.best) as f64 / norm.max(0.01);
        for terminal in &mut self.terminals {
            let least = if terminal.is_optional { 0 } else { i64::MIN };
            terminal.penalty =
                least.max(terminal.centre + (stride * terminal.direction).round() as i64);
        }
        3 * self.skeleton.vertices.len() * self.skeleton.vertices.len().ilog2() as usize
    }

    /// Its length with penalties, and each terminal's degree in it.
    fn shortest_tree(&self) -> (i64, Vec<i64>) {
        let nearest = self.nearest_terminals();
        let mut borders = Vec::new();
        for (vertex, &here) in (0..).zip(&nearest) {
            let Some((distance, terminal)) = here else { continue };
            for edge in self.skeleton.edges(vertex).iter().filter(|edge| edge.to < vertex) {
                if let Some((theirs, other)) =
                    nearest[edge.to as usize].filter(|&(_, other)| other != terminal)
                {
                    borders.push((
                        distance + i64::from(edge.length) * SCALE + theirs,
                        terminal,
                        other,
                    ));
                }
            }
        }
        // A high penalty can put a terminal's own vertex in another's region.
        for (index, terminal) in (0..).zip(&self.terminals) {
            let foreign = nearest[terminal.vertex as usize].filter(|&(_, other)| other != index);
            borders
                .extend(foreign.map(|(theirs, other)| (terminal.penalty + theirs, index, other)));
        }
        borders.sort_unstable();

        let mut leaders: Vec<u32> = (0..self.terminals.len() as u32).collect();
        let joins =
            borders.into_iter().filter(|&(_, first, second)| unite(&mut leaders, first, second));
        let (mut total, mut degrees) = (0, vec![0; self.terminals.len()]);
        for (length, first, second) in joins.take(self.tree_edges) {
            total += length;
            degrees[first as usize] += 1;
            degrees[second as usize] += 1;
        }
        let ways_out =
            nearest.iter().zip(&self.dead_ends.leaving).filter_map(|(&nearest, &leaving)| {
                let (distance, terminal) = nearest?;
                Some((distance + leaving?, terminal))
            });
        let (last_leg, last) = ways_out.min().expect("there is a way out");
        degrees[last as usize] += 1;
        (total + last_leg, degrees)
    }

    /// For each vertex, the distance to the nearest terminal with its penalty added, and its index.
    fn nearest_terminals(&self) -> Vec<Option<(i64, u32)>> {
        let mut nearest = vec![None; self.skeleton.vertices.len()];
        for (index, terminal) in (0..).zip(&self.terminals) {
            nearest[terminal.vertex as usize] = Some((terminal.penalty, index));
        }
        let sources =
            self.terminals.iter().map(|terminal| Reverse((terminal.penalty, terminal.vertex)));
        let mut queue: BinaryHeap<_> = sources.collect();
        while let Some(Reverse((distance, vertex))) = queue.pop() {
            let Some((_, terminal)) =
                nearest[vertex as usize].filter(|&(known, _)| known == distance)
            else {
                continue;
            };
            for edge in self.skeleton.edges(vertex) {
                let (to, distance) = (edge.to as usize, distance + i64::from(edge.length) * SCALE);
                if nearest[to].is_none_or(|(known, _)| distance < known)
                    && !self.dead_ends.is_folded[to]
                {
                    nearest[to] = Some((distance, terminal));
                    queue.push(Reverse((distance, edge.to)));
                }
            }
        }
        nearest
    }
}

/// The dead ends that every route walks into, which penalties would be slow to account for.
struct DeadEnds {
    /// The finish counts as folded too, since no walk leads through it.
    is_folded: Vec<bool>,
    /// Of all of them, there and back.
    length: i64,
    /// What it adds to end a route at each vertex, or in a dead end that hangs from it.
    leaving: Vec<Option<i64>>,
}

impl DeadEnds {
    /// The vertex that a dead end hangs from becomes `required` in its place.
    fn fold(skeleton: &Skeleton, required: &mut [bool]) -> Self {
        let mut leaving: Vec<_> =
            skeleton.vertices.iter().map(|vertex| vertex.is_exit.then_some(0)).collect();
        let (mut is_folded, mut length) = (vec![false; leaving.len()], 0);
        is_folded[skeleton.finish() as usize] = true;
        for mut leaf in 0..skeleton.finish() as usize {
            while required[leaf] && !is_folded[leaf] && leaf != Skeleton::START as usize {
                let mut edges =
                    skeleton.edges(leaf as u32).iter().filter(|edge| !is_folded[edge.to as usize]);
                let (Some(edge), None) = (edges.next(), edges.next()) else { break };
                let (stem, one_way) = (edge.to as usize, i64::from(edge.length) * SCALE);
                length += 2 * one_way;
                let inside = leaving[leaf].map(|leaving| leaving - one_way);
                leaving[stem] = leaving[stem].into_iter().chain(inside).min();
                (is_folded[leaf], required[stem], leaf) = (true, true, stem);
            }
        }
        Self { is_folded, length, leaving }
    }
}

/// Joins the sets of two terminals, and says whether they were apart.
fn unite(leaders: &mut [u32], first: u32, second: u32) -> bool {
    let [first, second] = [first, second].map(|mut member| {
        while leaders[member as usize] != member {
            leaders[member as usize] = leaders[leaders[member as usize] as usize];
            member = leaders[member as usize];
        }
        member
    });
    leaders[first as usize] = second;
    first != second
}
