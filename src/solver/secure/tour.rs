//! A lower bound on the moves that are left: the shortest tour of some of the loot, and out, on the
//! map with its security removed and its doors open.
//!
//! Tours are worked out as they are asked for, by the Held-Karp recurrence over sets of targets.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::{
    rules::{Board, Cell, Direction},
    solver::{Reach, map::FAR},
};

/// All the tours of this many take about 2 ms.
pub const MOST_TARGETS: usize = 13;
/// A huge map gets fewer targets, so that the search starts in about 20 ms.
const MOST_DISTANCES: usize = 1 << 19;
/// A number for each target, and one for the way out. Sixteen suit the processor's vectors.
type Lanes = [u32; 16];
const WAY_OUT: usize = 15;

/// One that has been worked out.
#[derive(Clone, Copy)]
pub struct TourId(u32);

pub struct Tours {
    /// Loot that lies far apart. Bit `n` of a set stands for target `n`.
    pub targets: Vec<Cell>,
    /// From each cell.
    distances: Vec<Lanes>,
    /// For each tour, its length from each place where it may begin.
    lengths: Vec<Lanes>,
    /// By the set to choose from, and how many to visit.
    known: FxHashMap<(u16, u16), TourId>,
}

impl Tours {
    pub fn new(board: &Board, reach: &Reach, loot: &[Cell]) -> Self {
        let mut distances = vec![[FAR; 16]; board.cell_count()];
        let exits = board.tiles().map(|(cell, _)| cell).filter(|&cell| board.may_leave_from(cell));
        measure(board, reach, exits, WAY_OUT, &mut distances);
        let mut targets = Vec::new();
        let most = (MOST_DISTANCES / board.cell_count()).clamp(1, MOST_TARGETS);
        while targets.len() < most.min(loot.len()) {
            let remoteness = |cell: &&Cell| {
                let lanes = &distances[cell.index()];
                (lanes[..targets.len()].iter().min().copied(), lanes[WAY_OUT])
            };
            let next = *loot.iter().max_by_key(remoteness).expect("there is loot");
            measure(board, reach, [next].into_iter(), targets.len(), &mut distances);
            targets.push(next);
        }
        Self { targets, distances, lengths: Vec::new(), known: FxHashMap::default() }
    }

    /// The targets among some loot.
    pub fn targets_in(&self, loot: u64) -> u16 {
        loot as u16 & ((1 << self.targets.len()) - 1)
    }

    /// The shortest way to visit any `visits` of these targets, and leave.
    pub fn tour(&mut self, targets: u16, visits: u16) -> TourId {
        let targets = if visits == 0 { 0 } else { targets };
        if let Some(&tour) = self.known.get(&(targets, visits)) {
            return tour;
        }
        let mut lengths = [FAR; 16];
        if visits == 0 {
            lengths[WAY_OUT] = 0;
        }
        for first in (0..self.targets.len()).filter(|first| targets >> first & 1 == 1) {
            let rest = self.tour(targets ^ 1 << first, visits - 1);
            lengths[first] = self.length(rest, self.targets[first]);
        }
        let tour = TourId(self.lengths.len() as u32);
        self.lengths.push(lengths);
        self.known.insert((targets, visits), tour);
        tour
    }

    /// [`FAR`] if it cannot be made from there.
    #[inline]
    pub fn length(&self, tour: TourId, from: Cell) -> u32 {
        let ways = self.distances[from.index()].iter().zip(&self.lengths[tour.0 as usize]);
        ways.fold(FAR, |least, (there, onward)| least.min(there + onward))
    }

    pub fn bytes(&self) -> usize {
        (self.distances.len() + 2 * self.lengths.capacity()) * size_of::<Lanes>()
    }
}

/// Fills one lane with the distance to the nearest of some cells.
fn measure(
    board: &Board,
    reach: &Reach,
    goals: impl Iterator<Item = Cell>,
    lane: usize,
    distances: &mut [Lanes],
) {
    let mut queue: VecDeque<Cell> = goals.filter(|&cell| reach.contains(cell)).collect();
    queue.iter().for_each(|cell| distances[cell.index()][lane] = 0);
    while let Some(cell) = queue.pop_front() {
        let distance = distances[cell.index()][lane] + 1;
        for direction in Direction::ALL {
            let from = board.beside(cell, direction.opposite());
            if distances[from.index()][lane] == FAR
                && board.passage(from, direction).is_some()
                && reach.contains(from)
            {
                distances[from.index()][lane] = distance;
                queue.push_back(from);
            }
        }
    }
}
