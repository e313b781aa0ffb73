//! What stands between the thief and each tile that is out of reach.
//!
//! A search spreads from the ground in reach and forces its way through shut doors and against
//! turnstiles, as few as it can. The first thing that it had to force is to blame. What it never
//! gets to is walled in.

use std::{collections::BTreeMap, num::NonZeroU32};

use crate::{
    rules::{Board, Cell, Direction, Tile},
    solver::Reach,
};

/// A turnstile is often meant to be one-way, so any number of doors is the likelier fault.
const DOOR: NonZeroU32 = NonZeroU32::MIN;
const TURNSTILE: NonZeroU32 = NonZeroU32::new(Board::MAX_SIDE.pow(2) as u32).unwrap();

/// The easiest forced way to a tile.
#[derive(Clone, Copy, Debug)]
pub struct Way {
    pub cost: NonZeroU32,
    /// A shut door, or a turnstile that points another way.
    pub obstacle: Cell,
}

/// The way to each cell; `None` for those that are in reach or walled in.
pub fn ways(board: &Board, reach: &Reach) -> Vec<Option<Way>> {
    let mut ways: Vec<Option<Way>> = vec![None; board.cell_count()];
    let mut is_settled: Vec<bool> =
        board.tiles().map(|(cell, tile)| (tile == Tile::Wall) | reach.contains(cell)).collect();
    // Only the ground beside a door or a turnstile can border on what is out of reach.
    let mut free = Vec::new();
    for (cell, tile) in board.tiles() {
        if matches!(tile, Tile::Door(_) | Tile::Turnstile(_)) {
            if is_settled[cell.index()] {
                free.push(cell);
            } else {
                let sides = Direction::ALL.map(|side| board.beside(cell, side));
                let in_reach =
                    |side: &Cell| is_settled[side.index()] && board.tile(*side) != Tile::Wall;
                free.extend(sides.into_iter().filter(in_reach));
            }
        }
    }

    let mut forced_by_cost = BTreeMap::<_, Vec<Cell>>::new();
    loop {
        while let Some(cell) = free.pop() {
            let so_far = ways[cell.index()];
            for direction in Direction::ALL {
                let next = board.beside(cell, direction);
                if is_settled[next.index()] {
                    continue;
                }
                let Some(forced) = obstacle(board, reach, cell, direction) else {
                    (ways[next.index()], is_settled[next.index()]) = (so_far, true);
                    free.push(next);
                    continue;
                };
                let way = so_far.map_or(forced, |way| way.then(forced));
                if ways[next.index()].is_none_or(|known| way.cost < known.cost) {
                    ways[next.index()] = Some(way);
                    forced_by_cost.entry(way.cost).or_default().push(next);
                }
            }
        }
        let Some((_, forced)) = forced_by_cost.pop_first() else { return ways };
        for cell in forced {
            if !is_settled[cell.index()] {
                is_settled[cell.index()] = true;
                free.push(cell);
            }
        }
    }
}

/// What has to be forced for one step that is not into a wall.
fn obstacle(board: &Board, reach: &Reach, from: Cell, direction: Direction) -> Option<Way> {
    let to = board.beside(from, direction);
    let (cost, obstacle) = match board.tile(to) {
        _ if !board.tile(from).passes(direction) => (TURNSTILE, from),
        tile if !tile.passes(direction) => (TURNSTILE, to),
        Tile::Door(letter) if reach.keys()[letter] < board.keys_needed(letter) => (DOOR, to),
        _ => return None,
    };
    Some(Way { cost, obstacle })
}

impl Way {
    /// The first obstacle keeps the blame.
    fn then(self, next: Self) -> Self {
        Self { cost: self.cost.saturating_add(next.cost.get()), ..self }
    }
}
