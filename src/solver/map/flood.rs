//! The solver's breadth-first search over the grid.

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
    /// For each cell, the step by which the last flood reached it.
    marks: Vec<Option<Direction>>,
    /// The cells that it reached, and then room for more.
    queue: Vec<Cell>,
    reached: usize,
}

impl Flood {
    pub fn new(floor: &Floor) -> Self {
        let marks = vec![None; floor.board.cell_count()];
        Self { marks, queue: vec![floor.start; 256], reached: 0 }
    }

    /// Visits cells by their distance from `from`, itself first, until one is [`Visit::Found`].
    #[inline]
    pub fn run(
        &mut self,
        floor: &Floor,
        from: Cell,
        mut visit: impl FnMut(Cell, u32) -> Visit,
    ) -> Option<Cell> {
        let (marks, queue) = (&mut self.marks[..], &mut self.queue);
        queue[..self.reached].iter().for_each(|cell| marks[cell.index()] = None);
        (queue[0], marks[from.index()]) = (from, Some(Direction::Up));
        let (mut next, mut end, mut ring_end, mut distance) = (0, 1, 1, 0);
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
            if queue.len() < end + 4 {
                queue.resize(2 * queue.len(), from);
            }
            let came_by = marks[cell.index()].filter(|_| distance > 0);
            if let Some(onward) = came_by.and_then(|step| floor.way_on(cell, step)) {
                let beside = floor.beside(cell, onward);
                if marks[beside.index()].is_none() {
                    (marks[beside.index()], queue[end]) = (Some(onward), beside);
                    end += 1;
                }
                continue;
            }
            // Outside a corridor it cannot be predicted which neighbours are new, so nothing here
            // branches on that.
            let ways = floor.ways_out(cell);
            for direction in Direction::ALL {
                let beside = floor.beside(cell, direction);
                let mark = &mut marks[beside.index()];
                let fresh = (ways & bit(direction) != 0) & mark.is_none();
                *mark = std::hint::select_unpredictable(fresh, Some(direction), *mark);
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

    /// Appends the steps by which the last flood came to a cell.
    pub fn trace(&self, floor: &Floor, mut to: Cell, moves: &mut Vec<Direction>) {
        let first = moves.len();
        while to != self.queue[0] {
            let direction = self.marks[to.index()].expect("the flood came this way");
            moves.push(direction);
            to = floor.beside(to, direction.opposite());
        }
        moves[first..].reverse();
    }
}
