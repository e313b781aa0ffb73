//! Frontier-based dynamic programming, for maps that are narrow wherever they are cut.
//!
//! Order aside, a route is a choice of edges, each walked once, twice or never, that is connected
//! and has an odd count only at the start and at one exit (Euler). The vertices are taken one by
//! one. The *frontier* is those taken that still have an edge to come, and a state tells only which
//! of them are joined and which are odd, how much loot was left, and the balance of single-use
//! keys. So the work grows with the frontier's width, and only linearly with the stops.
//!
//! Without doors and turnstiles the result is par. With them it is a lower bound: a door may be
//! opened before its key is taken, and a turnstile turns both ways.

mod profile;
mod table;

use self::table::Table;
use super::Proof;
use crate::solver::{
    budget::{Meter, Spent},
    map::{Demand, Edge, Skeleton},
};

const MOST_WIDTH: usize = 12;
/// About how many times the states multiply with each further vertex on the frontier.
const GROWTH: usize = 4;
const TICKS_PER_STATE: usize = 20;

/// An order of the vertices that keeps the frontier narrow.
pub struct Frontier<'a> {
    skeleton: &'a Skeleton<'a>,
    order: Vec<u32>,
    /// About what a search will cost.
    pub ticks: usize,
}

impl<'a> Frontier<'a> {
    /// `None` if the map is too wide, or has more keys and doors than a balance can count.
    pub fn new(skeleton: &'a Skeleton) -> Option<Self> {
        let sweeps = [(1, 0), (-1, 0), (0, 1), (0, -1)]
            .into_iter()
            .filter(|_| skeleton.finish() < i16::MAX as u32 / 2);
        sweeps
            .filter_map(|across| Self::sweeping(skeleton, across))
            .min_by_key(|frontier| frontier.ticks)
    }

    /// Takes next the vertex that widens the frontier least, and of those the first in a direction.
    fn sweeping(skeleton: &'a Skeleton, (dx, dy): (i32, i32)) -> Option<Self> {
        let place = |vertex: u32| {
            let pos = skeleton.vertex(vertex).pos;
            (pos.x * dx + pos.y * dy, pos.x + pos.y)
        };
        let mut edges_left = degrees(skeleton);
        let (mut order, mut ticks, mut open) = (Vec::new(), 0, Vec::new());
        let mut is_taken = vec![false; edges_left.len()];
        let mut next = (0..skeleton.finish()).min_by_key(|&vertex| place(vertex));
        while let Some(vertex) = next {
            order.push(vertex);
            is_taken[vertex as usize] = true;
            open.push(vertex);
            if open.len() > MOST_WIDTH {
                return None;
            }
            for edge in inner_edges(skeleton, vertex).filter(|edge| is_taken[edge.to as usize]) {
                edges_left[vertex as usize] -= 1;
                edges_left[edge.to as usize] -= 1;
                ticks += TICKS_PER_STATE * GROWTH.pow(open.len() as u32);
            }
            open.retain(|&vertex| edges_left[vertex as usize] > 0);

            let widening = |vertex: u32| {
                let back = inner_edges(skeleton, vertex).filter(|edge| is_taken[edge.to as usize]);
                let closed = back.clone().filter(|edge| edges_left[edge.to as usize] == 1).count();
                i32::from(back.count() < edges_left[vertex as usize]) - closed as i32
            };
            let ahead =
                open.iter().flat_map(|&vertex| inner_edges(skeleton, vertex)).map(|edge| edge.to);
            next = ahead
                .filter(|&to| !is_taken[to as usize])
                .min_by_key(|&to| (widening(to), place(to)));
        }
        (order.len() == skeleton.finish() as usize).then_some(Self { skeleton, order, ticks })
    }

    /// Looks for the shortest walk of fewer than `below` moves. The rules may forbid it.
    pub fn search(
        &self,
        demand: &Demand,
        below: u32,
        memory_bytes: usize,
        meter: &Meter,
    ) -> Result<Proof, Spent> {
        let skeleton = self.skeleton;
        let mut table = Table::new(skeleton, demand, below);
        let (mut slots, mut edges_left) = ([None; MOST_WIDTH], degrees(skeleton));
        for &vertex in &self.order {
            let here = slots.iter().position(Option::is_none).expect("the order is narrow enough");
            slots[here] = Some(vertex);
            if vertex == Skeleton::START {
                table.begin(here);
            }
            for edge in inner_edges(skeleton, vertex) {
                let Some(there) = slots.iter().position(|&slot| slot == Some(edge.to)) else {
                    continue;
                };
                table.branch([vertex, edge.to], [here, there], edge.length);
                meter.spend(TICKS_PER_STATE * (1 + table.len()))?;
                if table.bytes() > memory_bytes {
                    return Err(Spent);
                }
                edges_left[vertex as usize] -= 1;
                edges_left[edge.to as usize] -= 1;
                if edges_left[edge.to as usize] == 0 {
                    table.retire(edge.to, there);
                    slots[there] = None;
                }
            }
            if edges_left[vertex as usize] == 0 {
                table.retire(vertex, here);
                slots[here] = None;
            }
        }
        let bound = table.best.moves;
        Ok(Proof {
            bound,
            walk: (bound < below).then(|| euler_walk(skeleton, &table.best_edges())),
        })
    }
}

/// A walk from the start along each of some edges once, by Hierholzer's method.
fn euler_walk(skeleton: &Skeleton, edges: &[[u32; 2]]) -> Vec<u32> {
    let mut unwalked = vec![Vec::new(); skeleton.vertices.len()];
    for &[first, second] in edges {
        unwalked[first as usize].push(second);
        unwalked[second as usize].push(first);
    }
    let (mut path, mut walk) = (vec![Skeleton::START], Vec::new());
    while let Some(&here) = path.last() {
        if let Some(next) = unwalked[here as usize].pop() {
            let back = &mut unwalked[next as usize];
            back.swap_remove(
                back.iter().position(|&end| end == here).expect("an edge has two ends"),
            );
            path.push(next);
        } else {
            walk.extend(path.pop());
        }
    }
    walk.reverse();
    walk
}

/// The edges of a vertex, but for any to the finish.
fn inner_edges<'a>(skeleton: &'a Skeleton, vertex: u32) -> impl Iterator<Item = &'a Edge> + Clone {
    let finish = skeleton.finish();
    skeleton.edges(vertex).iter().filter(move |edge| edge.to != finish)
}

fn degrees(skeleton: &Skeleton) -> Vec<usize> {
    (0..skeleton.finish()).map(|vertex| inner_edges(skeleton, vertex).count()).collect()
}
