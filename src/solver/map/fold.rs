//! Dead ends as side trips.
//!
//! A required stop at the end of a blind alley costs two moves more than one a tile further out,
//! whenever it is visited. So it slides out, merging with the stops that it meets, and the alley
//! becomes a side trip to make on first passing its mouth. A stop never slides through a door or a
//! turnstile.
//!
//! On a level without exits the heist may end inside an alley. Each stop therefore carries the
//! most that ending there could save: a move for each tile that is not walked back, less one for
//! each tile that has to be walked again because a vital key was fetched through it earlier.

use super::{
    Floor, TourStop,
    floor::{bit, directions, only_direction},
};
use crate::rules::{Cell, Direction, Lock, Tile};

/// The alleys that were folded away, as trees that hang from the cells that remain.
#[derive(Clone)]
pub struct Branches {
    nodes: Vec<BranchNode>,
    length: u32,
}

#[derive(Clone, Copy, Default)]
struct BranchNode {
    /// A bit for each direction in which a side trip leads.
    trips: u8,
    /// The way to the best place to end the heist, if that is not here.
    ending: Option<Direction>,
    /// A vital key lies here or further in.
    vital: bool,
}

const NO_STOP: u32 = u32::MAX;

impl Branches {
    pub fn new(floor: &Floor) -> Self {
        Self { nodes: vec![BranchNode::default(); floor.board.cell_count()], length: 0 }
    }

    /// The moves that it takes to walk every branch there and back.
    pub fn moves(&self) -> u32 {
        2 * self.length
    }

    /// Wears the floor down from the pending cells, with stops that may `slide` ahead of the wall.
    /// Returns for each stop the one that it ended up in, or `None` if it is no longer of use.
    pub fn fold(
        &mut self,
        floor: &mut Floor,
        stops: &mut [TourStop],
        mut pending: Vec<Cell>,
        slide: bool,
    ) -> Vec<Option<usize>> {
        let mut stop_at = vec![NO_STOP; self.nodes.len()];
        for (index, stop) in stops.iter().enumerate() {
            stop_at[stop.cell.index()] = index as u32;
        }
        let mut homes: Vec<_> = (0..stops.len()).map(Some).collect();
        let mut merges = Vec::new();
        while !pending.is_empty() {
            floor.wear(&mut pending, |floor, cell| {
                let index = stop_at[cell.index()];
                let Some(&stop) = stops.get(index as usize) else { return false };
                let Some(outward) = way_to_slide(floor, &stop).filter(|_| slide) else {
                    return true;
                };
                let slid = self.slide(floor, stop, outward);
                let there = &mut stop_at[slid.cell.index()];
                if *there == NO_STOP {
                    *there = index;
                    stops[index as usize] = slid;
                } else {
                    merges.push((index as usize, *there as usize));
                }
                let home = &mut stops[*there as usize];
                if slid.saving > 0 && slid.saving >= home.saving {
                    self.nodes[slid.cell.index()].ending = Some(outward.opposite());
                    home.saving = slid.saving;
                }
                home.letters |= slid.letters;
                home.vital |= slid.vital;
                home.required = true;
                false
            });

            // Keys whose last door has worn away are mere loot now, or nothing at all.
            let in_use = floor.landmarks().fold(0, |letters, (_, tile)| match tile {
                Tile::Door(letter) => letters | 1 << letter.index(),
                _ => letters,
            });
            for (index, stop) in stops.iter_mut().enumerate() {
                if stop.letters & !in_use != 0 {
                    stop.letters &= in_use;
                    pending.push(stop.cell);
                    if stop.letters == 0 && !stop.required {
                        (stop_at[stop.cell.index()], homes[index]) = (NO_STOP, None);
                    }
                }
            }
        }
        for (from, into) in merges.into_iter().rev() {
            homes[from] = homes[into];
        }
        homes
    }

    fn slide(&mut self, floor: &Floor, stop: TourStop, outward: Direction) -> TourStop {
        let cell = floor.beside(stop.cell, outward);
        self.nodes[stop.cell.index()].vital = stop.vital;
        self.nodes[cell.index()].trips |= bit(outward.opposite());
        self.length += 1;
        let saving = match (floor.board.has_exit(), stop.vital) {
            (true, _) => 0,
            (false, true) => stop.saving.saturating_sub(1),
            (false, false) => stop.saving + 1,
        };
        TourStop { cell, saving, ..stop }
    }

    /// Adds the side trips to a walk on the reduced floor.
    pub fn unfold(&self, floor: &Floor, walk: &[Direction]) -> Vec<Direction> {
        let mut nodes = self.nodes.clone();
        let mut end = walk.iter().fold(floor.start, |cell, &step| floor.beside(cell, step));
        let mut last_steps = Vec::new();
        while let Some(step) = nodes[end.index()].ending {
            let next = floor.beside(end, step);
            if !nodes[next.index()].vital {
                nodes[end.index()].trips &= !bit(step);
            }
            last_steps.push(step);
            end = next;
        }

        let mut moves = Vec::with_capacity(walk.len() + last_steps.len() + self.moves() as usize);
        let (mut at, mut way_back) = (floor.start, Vec::new());
        for steps in [walk, &last_steps] {
            let mut copied = 0;
            for (index, &step) in steps.iter().enumerate() {
                if nodes[at.index()].trips != 0 {
                    moves.extend_from_slice(&steps[copied..index]);
                    copied = index;
                    make_trips(floor, &mut nodes, at, &mut moves, &mut way_back);
                }
                at = floor.beside(at, step);
            }
            moves.extend_from_slice(&steps[copied..]);
        }
        make_trips(floor, &mut nodes, at, &mut moves, &mut way_back);
        moves
    }
}

/// Walks all the side trips from a cell and back, and crosses them off.
fn make_trips(
    floor: &Floor,
    nodes: &mut [BranchNode],
    mut at: Cell,
    moves: &mut Vec<Direction>,
    way_back: &mut Vec<Direction>,
) {
    loop {
        let trips = &mut nodes[at.index()].trips;
        let step = if let Some(inward) = directions(*trips).next() {
            *trips &= !bit(inward);
            way_back.push(inward.opposite());
            inward
        } else if let Some(step) = way_back.pop() {
            step
        } else {
            return;
        };
        moves.push(step);
        at = floor.beside(at, step);
    }
}

fn way_to_slide(floor: &Floor, stop: &TourStop) -> Option<Direction> {
    let (board, outward) = (floor.board, only_direction(floor.sides(stop.cell))?);
    // Without an exit, a key that may be fetched early or last of all has no one cost.
    let has_one_cost = board.has_exit() || stop.vital || stop.letters == 0;
    let slides = stop.required
        && has_one_cost
        && !floor.is_gate(floor.beside(stop.cell, outward))
        && stop.letters().all(|letter| board.lock(letter) != Lock::SingleUse);
    slides.then_some(outward)
}
