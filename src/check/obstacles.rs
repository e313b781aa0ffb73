//! What stands between the thief and each tile that is out of reach.
//!
//! A search spreads from the ground in reach and forces its way through shut doors and against
//! turnstiles, as few as it can. The first thing that it had to force is to blame. What it never
//! gets to is walled in.

use std::collections::BTreeMap;

use crate::{
    rules::{Board, Cell, Direction, Tile},
    solver::Reach,
};

/// A turnstile is often meant to be one-way, so any number of doors is the likelier fault.
const DOOR: u64 = 1;
const TURNSTILE: u64 = 1 << 32;

/// The easiest forced way to a tile.
#[derive(Clone, Copy, Debug)]
pub struct Way {
    pub cost: u64,
    /// A shut door, or a turnstile that points another way.
    pub obstacle: Cell,
}

/// The way to each cell; `None` for those that are in reach or walled in.
pub fn ways(board: &Board, reach: &Reach) -> Vec<Option<Way>> {
    let mut ways = vec![None; board.cell_count()];
    let mut free: Vec<Cell> =
        board.tiles().map(|(cell, _)| cell).filter(|&cell| reach.contains(cell)).collect();
    let mut forced_by_cost = BTreeMap::<u64, Vec<(Cell, Way)>>::new();
    loop {
        while let Some(cell) = free.pop() {
            let way: Option<Way> = ways[cell.index()];
            for direction in Direction::ALL {
                let next = board.beside(cell, direction);
                if board.tile(next) == Tile::Wall
                    || ways[next.index()].is_some()
                    || reach.contains(next)
                {
                    continue;
                }
                let (cost, obstacle) = match board.tile(next) {
                    _ if !board.tile(cell).passes(direction) => (TURNSTILE, cell),
                    tile if !tile.passes(direction) => (TURNSTILE, next),
                    Tile::Door(letter) if reach.keys()[letter] < board.keys_needed(letter) => {
                        (DOOR, next)
                    }
                    _ => {
                        ways[next.index()] = way;
                        free.push(next);
                        continue;
                    }
                };
                let way =
                    way.map_or(Way { cost, obstacle }, |way| Way { cost: way.cost + cost, ..way });
                forced_by_cost.entry(way.cost).or_default().push((next, way));
            }
        }
        let Some((_, forced)) = forced_by_cost.pop_first() else { return ways };
        for (cell, way) in forced {
            if ways[cell.index()].is_none() {
                ways[cell.index()] = Some(way);
                free.push(cell);
            }
        }
    }
}
