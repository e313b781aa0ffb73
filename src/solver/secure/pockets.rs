//! Loot that is in reach, but only for a thief who stays with it.
//!
//! Glass bears one step. So where a tile of glass is the only link to a part of the map, and that
//! part has no exit, nothing there can be brought out. Such tiles are the articulation points of
//! what is in reach, found by Hopcroft and Tarjan's depth-first search.

use crate::{
    rules::{Board, Cell, Direction, Tile},
    solver::Reach,
};

/// The search is recursive, and runs after every step on glass.
const MOST_CELLS: usize = 64 * 64;

/// Whether [`pocketed`] can find anything on this board, and is quick enough to try.
pub fn are_worth_finding(board: &Board) -> bool {
    board.has_exit()
        && board.cell_count() <= MOST_CELLS
        && board.tiles().any(|(_, tile)| tile == Tile::Glass)
}

/// The union of the `bits` of the cells that lie in such parts.
pub fn pocketed(board: &Board, reach: &Reach, thief: Cell, bits: impl Fn(Cell) -> u64) -> u64 {
    let depths = vec![0; board.cell_count()];
    let mut search = PocketSearch { board, reach, bits, depths, pocketed: 0 };
    search.visit(thief, 1);
    search.pocketed
}

struct PocketSearch<'a, F> {
    board: &'a Board,
    reach: &'a Reach,
    bits: F,
    /// From 1, for the cells visited.
    depths: Vec<u16>,
    pocketed: u64,
}

/// What was visited from a cell on.
struct Subtree {
    /// The least depth of a cell that it touches.
    low: u16,
    has_exit: bool,
    bits: u64,
}

impl<F: Fn(Cell) -> u64> PocketSearch<'_, F> {
    fn visit(&mut self, cell: Cell, depth: u16) -> Subtree {
        self.depths[cell.index()] = depth;
        let tile = self.board.tile(cell);
        let mut own = Subtree { low: depth, has_exit: tile.is_exit(), bits: (self.bits)(cell) };
        for next in Direction::ALL.map(|direction| self.board.beside(cell, direction)) {
            match self.depths[next.index()] {
                0 if self.board.tile(next) != Tile::Wall && self.reach.contains(next) => {
                    let below = self.visit(next, depth + 1);
                    if tile == Tile::Glass && below.low >= depth && !below.has_exit {
                        self.pocketed |= below.bits;
                    }
                    own.low = own.low.min(below.low);
                    own.has_exit |= below.has_exit;
                    own.bits |= below.bits;
                }
                0 => {}
                seen => own.low = own.low.min(seen),
            }
        }
        own
    }
}
