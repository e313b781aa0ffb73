//! The solver's one breadth-first search over the grid.

use super::{Floor, floor::bit};
use crate::rules::{Cell, Direction};

/// What a flood does at a cell that it has reached.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visit {
    Pass,
    /// Go no further this way.
    Block,
    /// End the flood here.
    Found,
}

/// Buffers that last from one flood to the next, so that each costs only the cells it reaches.
pub struct Flood {
    /// The number of the last flood that reached each cell, times four, plus the step that did.
    marks: Vec<u32>,
    number: u32,
    queue: Vec<Cell>,
    reached: usize,
}

impl Flood {
    pub fn new(floor: &Floor) -> Self {
        let cells = floor.board.cell_count();
        Self { marks: vec![0; cells], number: 0, queue: vec![floor.start; cells], reached: 0 }
    }

    /// Visits cells by their distance from `from`, itself first, until one is [`Visit::Found`].
    #[inline]
    pub fn run(
        &mut self,
        floor: &Floor,
        from: Cell,
        visit: impl FnMut(Cell, u32) -> Visit,
    ) -> Option<Cell> {
        self.run_from_all(floor, &[from], visit)
    }

    /// The same, by distance from the nearest of several different cells.
    #[inline]
    pub fn run_from_all(
        &mut self,
        floor: &Floor,
        from: &[Cell],
        mut visit: impl FnMut(Cell, u32) -> Visit,
    ) -> Option<Cell> {
        if self.number == u32::MAX / 4 {
            self.marks.fill(0);
            self.number = 0;
        }
        self.number += 1;
        let (marks, queue, stamp) = (&mut self.marks[..], &mut self.queue[..], self.number * 4);
        from.iter().for_each(|cell| marks[cell.index()] = stamp);
        queue[..from.len()].copy_from_slice(from);
        let (mut next, mut end, mut ring_end, mut distance) = (0, from.len(), from.len(), 0);
        let mut found = None;
        while next < end {
            if next == ring_end {
                (ring_end, distance) = (end, distance + 1);
            }
            let cell = queue[next];
            next += 1;
            match visit(cell, distance) {
                Visit::Pass => {}
                Visit::Block => continue,
                Visit::Found => {
                    found = Some(cell);
                    break;
                }
            }
            let ways = floor.ways_out(cell);
            // Whether a neighbour is new cannot be predicted, so nothing here branches on it.
            for direction in Direction::ALL {
                let beside = floor.beside(cell, direction);
                let mark = &mut marks[beside.index()];
                let fresh = (ways & bit(direction) != 0) & (*mark < stamp);
                *mark = std::hint::select_unpredictable(fresh, stamp + direction as u32, *mark);
                queue[end] = beside;
                end += usize::from(fresh);
            }
        }
        self.reached = end;
        found
    }

    /// How many cells the last flood reached.
    pub fn reached(&self) -> usize {
        self.reached
    }

    /// Appends the steps by which the last flood, if it had one source, came to a cell.
    pub fn trace(&self, floor: &Floor, mut to: Cell, moves: &mut Vec<Direction>) {
        let first = moves.len();
        while to != self.queue[0] {
            let direction = Direction::ALL[self.marks[to.index()] as usize % 4];
            moves.push(direction);
            to = floor.beside(to, direction.opposite());
        }
        moves[first..].reverse();
    }
}
