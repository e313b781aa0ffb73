//! A lower bound from the shortest tree that joins the start and the required stops.
//!
//! A route is such a tree itself, even with every door open and every turnstile turning both ways.
//! The shortest tree needs no table of distances: give each cell to its nearest stop, and the
//! borders between those regions hold all the links that the tree can use.

use crate::{
    rules::{Cell, Direction, Tile},
    solver::map::{Flood, Job, Visit},
};

pub fn lower_bound(job: &Job, flood: &mut Flood) -> u32 {
    let floor = &job.floor.without_turnstiles();
    let board = floor.board;
    let required = job.stops.iter().filter(|stop| stop.required).map(|stop| stop.cell);
    let sources: Vec<Cell> =
        required.filter(|&cell| cell != floor.start).chain([floor.start]).collect();

    // Each cell's nearest source, and the distance to it.
    let mut nearest = vec![None::<(u32, u32)>; board.cell_count()];
    (0..).zip(&sources).for_each(|(source, cell)| nearest[cell.index()] = Some((source, 0)));
    let (mut links, mut last_leg) = (Vec::new(), None);
    flood.run_from_all(floor, &sources, |cell, distance| {
        let around = Direction::ALL.map(|direction| nearest[board.beside(cell, direction).index()]);
        let inherited = around.into_iter().flatten().find(|&(_, theirs)| theirs + 1 == distance);
        let (source, _) =
            nearest[cell.index()].or(inherited).expect("the flood came from somewhere");
        nearest[cell.index()] = Some((source, distance));
        for (other, theirs) in around.into_iter().flatten().filter(|&(other, _)| other != source) {
            links.push((distance + 1 + theirs, source, other));
        }
        if matches!(floor.tile(cell), Tile::Exit | Tile::Street) {
            last_leg.get_or_insert(distance);
        }
        Visit::Pass
    });

    links.sort_unstable_by_key(|&(length, ..)| length);
    let mut leaders: Vec<u32> = (0..sources.len() as u32).collect();
    let mut tree = 0;
    for (length, first, second) in links {
        let (first, second) = (leader(&mut leaders, first), leader(&mut leaders, second));
        if first != second {
            leaders[first as usize] = second;
            tree += length;
        }
    }
    job.moves_at_least(tree + last_leg.unwrap_or(0))
}

/// The source that stands for all those joined to this one so far.
fn leader(leaders: &mut [u32], mut source: u32) -> u32 {
    while leaders[source as usize] != source {
        leaders[source as usize] = leaders[leaders[source as usize] as usize];
        source = leaders[source as usize];
    }
    source
}
