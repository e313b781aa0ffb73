//! The cells that every route passes, found as the cut vertices of one depth-first search.

use super::{Floor, floor::directions};
use crate::rules::Cell;

/// A cell on the search's current path, and what has been found below it.
struct Frame {
    cell: Cell,
    untried: u8,
    /// The earliest cell that the part below touches.
    earliest: u32,
    has_goal: bool,
    exits: u32,
}

/// Marks the start, and each cell that stands between it and another of `goals` or every exit.
pub fn unavoidable(floor: &Floor, goals: impl Iterator<Item = Cell>) -> Vec<bool> {
    let cells = floor.board.cell_count();
    let (mut is_goal, mut passed) = (vec![false; cells], vec![false; cells]);
    goals.for_each(|cell| is_goal[cell.index()] = true);
    let all_exits = floor.landmarks().filter(|(_, tile)| tile.is_exit()).count() as u32;

    let (mut found_at, mut clock) = (vec![0; cells], 1);
    let frame = |cell: Cell, earliest| Frame {
        cell,
        untried: floor.sides(cell),
        earliest,
        has_goal: is_goal[cell.index()],
        exits: floor.tile(cell).is_exit().into(),
    };
    found_at[floor.start.index()] = clock;
    passed[floor.start.index()] = true;
    let (mut here, mut path) = (frame(floor.start, clock), Vec::new());
    loop {
        if let Some(direction) = directions(here.untried).next() {
            here.untried &= here.untried - 1;
            let next = floor.beside(here.cell, direction);
            if found_at[next.index()] == 0 {
                clock += 1;
                found_at[next.index()] = clock;
                path.push(std::mem::replace(&mut here, frame(next, clock)));
            } else {
                here.earliest = here.earliest.min(found_at[next.index()]);
            }
        } else if let Some(parent) = path.pop() {
            let below = std::mem::replace(&mut here, parent);
            let needed = below.has_goal || all_exits > 0 && below.exits == all_exits;
            passed[here.cell.index()] |= needed && below.earliest >= found_at[here.cell.index()];
            here.earliest = here.earliest.min(below.earliest);
            here.has_goal |= below.has_goal;
            here.exits += below.exits;
        } else {
            return passed;
        }
    }
}
