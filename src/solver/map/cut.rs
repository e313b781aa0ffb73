//! The junctions that every route passes, found as the cut vertices of one depth-first search.

use super::{Corridors, Floor, floor::directions};
use crate::rules::Cell;

/// A junction on the search's current path, and what has been found below it.
struct Frame {
    junction: usize,
    untried: u8,
    /// The earliest junction that the part below touches.
    earliest: u32,
    has_goal: bool,
    exits: u32,
}

/// Marks the start, and each junction that stands between it and another of `goals` or every exit.
pub fn unavoidable(
    floor: &Floor,
    corridors: &Corridors,
    goals: impl Iterator<Item = Cell>,
) -> Vec<bool> {
    let junctions = &corridors.junctions;
    let (mut is_goal, mut passed) = (vec![false; junctions.len()], vec![false; junctions.len()]);
    goals.for_each(|cell| is_goal[corridors.at(cell)] = true);
    let all_exits = floor.landmarks().filter(|(_, tile)| tile.is_exit()).count() as u32;

    let (mut found_at, mut clock) = (vec![0; junctions.len()], 1);
    let frame = |junction: usize, earliest| Frame {
        junction,
        untried: floor.sides(junctions[junction].cell),
        earliest,
        has_goal: is_goal[junction],
        exits: floor.tile(junctions[junction].cell).is_exit().into(),
    };
    let start = corridors.at(floor.start);
    (found_at[start], passed[start]) = (clock, true);
    let (mut here, mut path) = (frame(start, clock), Vec::new());
    loop {
        if let Some(direction) = directions(here.untried).next() {
            here.untried &= here.untried - 1;
            let next = junctions[here.junction].corridor(direction).to as usize;
            if found_at[next] == 0 {
                clock += 1;
                found_at[next] = clock;
                path.push(std::mem::replace(&mut here, frame(next, clock)));
            } else {
                here.earliest = here.earliest.min(found_at[next]);
            }
        } else if let Some(parent) = path.pop() {
            let below = std::mem::replace(&mut here, parent);
            let needed = below.has_goal || all_exits > 0 && below.exits == all_exits;
            passed[here.junction] |= needed && below.earliest >= found_at[here.junction];
            here.earliest = here.earliest.min(below.earliest);
            here.has_goal |= below.has_goal;
            here.exits += below.exits;
        } else {
            return passed;
        }
    }
}
