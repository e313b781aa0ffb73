//! What stands between the thief and each tile that is out of reach.
//!
//! A search spreads from the ground in reach by steps that the rules forbid, as few as it can. The
//! first tile that it had to force is to blame. What it never gets to is walled in.

use std::collections::BTreeMap;

use crate::{
    rules::{Blocked, Board, Cell, Direction, Tile},
    solver::Reach,
};

/// The easiest forced way to a tile.
#[derive(Clone, Copy, Debug)]
pub struct ForcedWay {
    pub cost: u32,
    /// The first tile that was forced, which keeps the blame.
    pub obstacle: Cell,
    pub reason: Blocked,
}

/// The way to each cell of a board without security; `None` for those that are in reach or walled in.
pub fn ways(board: &Board, reach: &Reach) -> Vec<Option<ForcedWay>> {
    let mut ways: Vec<Option<ForcedWay>> = vec![None; board.cell_count()];
    let mut is_settled: Vec<bool> =
        board.tiles().map(|(cell, tile)| (tile == Tile::Wall) | reach.contains(cell)).collect();
    // Only the ground beside a gate can border on what is out of reach.
    let mut free = Vec::new();
    for (cell, tile) in board.tiles() {
        if tile.is_gate() {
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

    let start = board.start_state();
    let mut forced_by_cost = BTreeMap::<_, Vec<Cell>>::new();
    loop {
        while let Some(cell) = free.pop() {
            let so_far = ways[cell.index()];
            for direction in Direction::ALL {
                let next = board.beside(cell, direction);
                if is_settled[next.index()] {
                    continue;
                }
                let Some((obstacle, reason)) =
                    board.obstacle(&start, reach.keys(), cell, direction)
                else {
                    (ways[next.index()], is_settled[next.index()]) = (so_far, true);
                    free.push(next);
                    continue;
                };
                let mut way = so_far.unwrap_or(ForcedWay { cost: 0, obstacle, reason });
                way.cost = way.cost.saturating_add(cost_to_force(reason));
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

/// A turnstile is often meant to be one-way, so any number of doors is the likelier fault.
fn cost_to_force(reason: Blocked) -> u32 {
    match reason {
        Blocked::Locked { .. } => 1,
        Blocked::Turnstile => Board::MAX_SIDE.pow(2) as u32,
        Blocked::Wall => u32::MAX,
        Blocked::Detector
        | Blocked::CrackedGlass
        | Blocked::Shutter
        | Blocked::Dog
        | Blocked::Caught { .. } => {
            unreachable!("the board has no security")
        }
    }
}
