//! Dijkstra's search along [`Corridors`].

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{Corridors, FAR, Visit, floor::directions};
use crate::rules::Direction;

/// A junction that has been reached, and how.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Reached {
    junction: u32,
    /// The junction before it, above two bits for the first step from there.
    by: u32,
}

impl Reached {
    #[inline]
    fn new(junction: u32, parent: u32, outward: Direction) -> Self {
        Self { junction, by: parent << 2 | outward as u32 }
    }
}

/// Buffers that last from one search to the next, so that each costs only the junctions it reaches.
pub struct CorridorSearch<'a> {
    corridors: &'a Corridors,
    lengths: Vec<u32>,
    /// For each junction that was visited, its [`Reached::by`].
    ways: Vec<u32>,
    /// Those reached by a single step come in order by themselves, so across an open room the
    /// search is a flood. Only the first so many entries count.
    near: Vec<Reached>,
    near_count: usize,
    /// The others wait here, with their lengths.
    far: BinaryHeap<Reverse<(u32, Reached)>>,
    reached_afar: Vec<u32>,
}

impl<'a> CorridorSearch<'a> {
    pub fn new(corridors: &'a Corridors) -> Self {
        let count = corridors.junctions.len();
        Self {
            corridors,
            lengths: vec![FAR; count],
            ways: vec![0; count],
            near: vec![Reached::default(); count + 1],
            near_count: 0,
            far: BinaryHeap::new(),
            reached_afar: Vec::new(),
        }
    }

    /// Visits junctions by their distance from `from`, itself first, until one is [`Visit::Found`].
    #[inline]
    pub fn run(&mut self, from: usize, mut visit: impl FnMut(usize, u32) -> Visit) {
        let Self { corridors, lengths, ways, near, near_count, far, reached_afar } = self;
        let (lengths, near) = (&mut lengths[..], &mut near[..]);
        let earlier = near[..*near_count].iter().map(|reached| reached.junction);
        earlier.chain(reached_afar.drain(..)).for_each(|junction| lengths[junction as usize] = FAR);
        far.clear();
        (lengths[from], near[0].junction) = (0, from as u32);
        let (mut next, mut end) = (0, 1);
        loop {
            let nearest = if next < end { lengths[near[next].junction as usize] } else { FAR };
            let (length, Reached { junction, by }) = match far.peek() {
                Some(&Reverse((length, reached))) if length < nearest => {
                    far.pop();
                    if length > lengths[reached.junction as usize] {
                        continue;
                    }
                    (length, reached)
                }
                _ if next == end => break,
                _ => {
                    next += 1;
                    (nearest, near[next - 1])
                }
            };
            ways[junction as usize] = by;
            match visit(junction as usize, length) {
                Visit::Pass => {}
                Visit::Block => continue,
                Visit::Found => break,
            }
            let onward = corridors.onward[junction as usize];
            // Without branches, which an open room would mispredict at every other step.
            for (outward, to) in Direction::ALL.into_iter().zip(onward.adjacent) {
                let known = lengths[to as usize];
                lengths[to as usize] = known.min(length + 1);
                near[end] = Reached::new(to, junction, outward);
                end += usize::from(length + 1 < known);
            }
            for outward in directions(onward.long_ways) {
                let corridor = corridors.junctions[junction as usize].corridor(outward);
                let length = length + corridor.length;
                if length < lengths[corridor.to as usize] {
                    lengths[corridor.to as usize] = length;
                    reached_afar.push(corridor.to);
                    far.push(Reverse((length, Reached::new(corridor.to, junction, outward))));
                }
            }
        }
        *near_count = end;
    }

    /// About how many junctions the last search reached.
    pub fn reached(&self) -> usize {
        self.near_count + self.reached_afar.len()
    }

    /// Appends the steps by which the last search came to a junction that it visited.
    pub fn trace(&self, mut to: usize, moves: &mut Vec<Direction>) {
        assert!(self.lengths[to] < FAR, "the search came here");
        let first = moves.len();
        moves.resize(first + self.lengths[to] as usize, Direction::Up);
        while self.lengths[to] > 0 {
            let (end, by) = (first + self.lengths[to] as usize, self.ways[to] as usize);
            to = by >> 2;
            let corridor = self.corridors.junctions[to].corridor(Direction::ALL[by % 4]);
            let steps = self.corridors.steps(corridor);
            moves[end - steps.len()..end].copy_from_slice(steps);
        }
    }
}
