//! Dijkstra's search along [`Corridors`].

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{Corridors, FAR, Visit, floor::directions};
use crate::rules::Direction;

/// The shortest way known to a junction.
#[derive(Clone, Copy)]
struct ShortestWay {
    length: u32,
    /// The junction before it, and the first step from there.
    parent: u32,
    outward: Direction,
}

const UNREACHED: ShortestWay = ShortestWay { length: FAR, parent: 0, outward: Direction::Up };

/// Buffers that last from one search to the next, so that each costs only the junctions it reaches.
pub struct CorridorSearch<'a> {
    corridors: &'a Corridors,
    ways: Vec<ShortestWay>,
    /// Lengths and junctions. Those reached by a single step come in order by themselves, so across
    /// an open room the search is a flood. The others wait in the heap.
    near: Vec<(u32, u32)>,
    far: BinaryHeap<Reverse<(u32, u32)>>,
    reached: Vec<u32>,
}

impl<'a> CorridorSearch<'a> {
    pub fn new(corridors: &'a Corridors) -> Self {
        let ways = vec![UNREACHED; corridors.junctions.len()];
        Self { corridors, ways, near: Vec::new(), far: BinaryHeap::new(), reached: Vec::new() }
    }

    /// Visits junctions by their distance from `from`, itself first, until one is [`Visit::Found`].
    #[inline]
    pub fn run(&mut self, from: usize, mut visit: impl FnMut(usize, u32) -> Visit) {
        let Self { corridors, ways, near, far, reached } = self;
        reached.drain(..).for_each(|junction| ways[junction as usize].length = FAR);
        near.clear();
        far.clear();
        ways[from].length = 0;
        reached.push(from as u32);
        near.push((0, from as u32));
        let mut next = 0;
        loop {
            let (length, number) = match (near.get(next), far.peek()) {
                (Some(&first), rival) if rival.is_none_or(|rival| first.0 <= rival.0.0) => {
                    next += 1;
                    first
                }
                _ => match far.pop() {
                    Some(Reverse(first)) if first.0 == ways[first.1 as usize].length => first,
                    Some(_) => continue,
                    None => return,
                },
            };
            match visit(number as usize, length) {
                Visit::Pass => {}
                Visit::Block => continue,
                Visit::Found => return,
            }
            let junction = &corridors.junctions[number as usize];
            for outward in directions(junction.ways_out) {
                let corridor = junction.corridor(outward);
                let (known, length) = (&mut ways[corridor.to as usize], length + corridor.length);
                if length < known.length {
                    *known = ShortestWay { length, parent: number, outward };
                    reached.push(corridor.to);
                    if corridor.length == 1 {
                        near.push((length, corridor.to));
                    } else {
                        far.push(Reverse((length, corridor.to)));
                    }
                }
            }
        }
    }

    /// About how many junctions the last search reached.
    pub fn reached(&self) -> usize {
        self.reached.len()
    }

    /// Appends the steps by which the last search came to a junction that it visited.
    pub fn trace(&self, mut to: usize, moves: &mut Vec<Direction>) {
        assert!(self.ways[to].length < FAR, "the search came here");
        let first = moves.len();
        moves.resize(first + self.ways[to].length as usize, Direction::Up);
        while self.ways[to].length > 0 {
            let ShortestWay { length, parent, outward } = self.ways[to];
            to = parent as usize;
            let steps = self.corridors.steps(self.corridors.junctions[to].corridor(outward));
            let end = first + length as usize;
            moves[end - steps.len()..end].copy_from_slice(steps);
        }
    }
}
