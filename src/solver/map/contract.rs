//! Removing the cells that have nothing on them from a graph, without changing any distance.
//!
//! As in a contraction hierarchy, a vertex goes and its neighbours are joined by shortcuts, unless
//! a *witness* shows that a pair has as short a way without it. A corridor becomes one edge, and a
//! room a few edges between its doorways and items.

use crate::solver::budget::{Meter, Spent};

/// Vertices of few edges go first. Past the last of these, shortcuts cost more than they save.
const DEGREES: [usize; 5] = [2, 3, 4, 6, 8];

/// One end of an edge. The other end has one too.
#[derive(Clone, Copy)]
pub struct Edge {
    pub to: u32,
    pub length: u32,
    /// It can be walked to `to`.
    pub outward: bool,
    /// It can be walked from `to`.
    pub inward: bool,
}

impl Edge {
    pub fn is_two_way(&self) -> bool {
        self.outward && self.inward
    }
}

/// Leaves some of the vertices that are `spare` without edges. No witness passes a vertex that
/// `is_door`.
pub fn contract(
    edges: &mut [Vec<Edge>],
    spare: &[bool],
    is_door: impl Fn(u32) -> bool,
    meter: &Meter,
) -> Result<(), Spent> {
    let mut shortcuts = Vec::new();
    for most in DEGREES {
        for vertex in (0..edges.len()).filter(|&vertex| spare[vertex]) {
            let around = &edges[vertex];
            if !(1..=most).contains(&around.len()) || !around.iter().all(Edge::is_two_way) {
                continue;
            }
            let is_witness = |via: &Edge, to: u32, length: u32| {
                let arrives = |onward: &Edge| {
                    onward.to == to && onward.is_two_way() && via.length + onward.length <= length
                };
                via.is_two_way()
                    && via.length <= length
                    && via.to as usize != vertex
                    && (via.to == to
                        || !is_door(via.to) && edges[via.to as usize].iter().any(arrives))
            };
            shortcuts.clear();
            for (index, first) in around.iter().enumerate() {
                for second in &around[..index] {
                    let length = first.length + second.length;
                    if !edges[first.to as usize]
                        .iter()
                        .any(|via| is_witness(via, second.to, length))
                    {
                        shortcuts.push((first.to, second.to, length));
                    }
                }
            }
            meter.spend(4 * around.len().pow(2))?;
            if shortcuts.len() <= around.len() {
                replace(edges, vertex, &shortcuts);
            }
        }
    }
    Ok(())
}

fn replace(edges: &mut [Vec<Edge>], vertex: usize, shortcuts: &[(u32, u32, u32)]) {
    for edge in std::mem::take(&mut edges[vertex]) {
        edges[edge.to as usize].retain(|back| back.to as usize != vertex);
    }
    for &(first, second, length) in shortcuts {
        for (from, to) in [(first, second), (second, first)] {
            let edges = &mut edges[from as usize];
            edges.retain(|longer| longer.to != to);
            edges.push(Edge { to, length, outward: true, inward: true });
        }
    }
}
