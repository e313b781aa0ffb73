//! The reduced floor as a graph of places, linked by the walks that pass no door.
//!
//! Places are numbered: the subproblem's stops, then the single-use doors (opening one is a stop
//! too), then the start, the finish, and last the other doors.

use crate::{
    rules::{Cell, Tile},
    solver::{
        budget::{Meter, Spent},
        map::{CorridorSearch, FAR, Subproblem, Visit},
    },
};

#[derive(Clone, Copy)]
pub struct Link {
    pub to: u32,
    pub length: u32,
}

pub struct Network {
    pub cells: Vec<Cell>,
    /// How many of the places are stops.
    pub stops: usize,
    pub links: Vec<Vec<Link>>,
}

impl Network {
    /// Numbers the places, and leaves them unlinked.
    pub fn places(subproblem: &Subproblem) -> Self {
        let floor = &subproblem.floor;
        let doors = floor.landmarks().filter(|(_, tile)| matches!(tile, Tile::Door(_)));
        let (single_use, lasting): (Vec<_>, Vec<_>) =
            doors.map(|(cell, _)| cell).partition(|&cell| floor.is_single_use(cell));
        let mut cells: Vec<Cell> =
            subproblem.stops.iter().map(|stop| stop.cell).chain(single_use).collect();
        let stops = cells.len();
        cells.extend([floor.start; 2].into_iter().chain(lasting));
        Self { cells, stops, links: Vec::new() }
    }

    pub fn start(&self) -> usize {
        self.stops
    }

    pub fn finish(&self) -> usize {
        self.stops + 1
    }

    pub fn link(&mut self, subproblem: &Subproblem, meter: &Meter) -> Result<(), Spent> {
        let (corridors, leaving) = (subproblem.corridors(), subproblem.leaving_costs());
        let mut place_at = vec![None; corridors.junctions.len()];
        for place in (0..self.stops).chain(self.finish() + 1..self.cells.len()) {
            place_at[corridors.at(self.cells[place])] = Some(place as u32);
        }

        let (mut search, mut links) = (CorridorSearch::new(corridors), Vec::new());
        for (place, &from) in self.cells.iter().enumerate() {
            links.clear();
            if place != self.finish() {
                let mut out = FAR;
                search.run(corridors.at(from), |junction, length| {
                    out = out.min(length + leaving[junction]);
                    let other = place_at[junction].filter(|&to| to as usize != place);
                    links.extend(other.map(|to| Link { to, length }));
                    let is_door = corridors.onward[junction].is_door;
                    if is_door && length > 0 { Visit::Block } else { Visit::Pass }
                });
                meter.spend(2 * search.reached())?;
                links.extend((out < FAR).then_some(Link { to: self.finish() as u32, length: out }));
            }
            self.links.push(links.clone());
        }
        Ok(())
    }

    /// Unlinks each door that makes no walk shorter, and returns the letters that still have one.
    pub fn drop_idle_doors(
        &mut self,
        subproblem: &Subproblem,
        meter: &Meter,
    ) -> Result<u32, Spent> {
        let places = self.cells.len();
        let mut direct = vec![FAR; places * places];
        for (from, (row, links)) in direct.chunks_mut(places).zip(&self.links).enumerate() {
            links.iter().for_each(|link| row[link.to as usize] = link.length);
            row[from] = 0;
        }
        let (mut idle, mut letters) = (vec![false; places], 0);
        for (door, &cell) in self.cells.iter().enumerate() {
            let Tile::Door(letter) = subproblem.floor.tile(cell) else { continue };
            let shortens = |(from, row): (usize, &[u32])| {
                let mut onward = self.links[door].iter().filter(|link| !idle[link.to as usize]);
                !idle[from]
                    && row[door] < FAR
                    && onward.any(|link| row[door] + link.length < row[link.to as usize])
            };
            if door < self.stops || direct.chunks(places).enumerate().any(shortens) {
                letters |= 1 << letter.index();
            } else {
                idle[door] = true;
                meter.spend(self.links[door].len().pow(2))?;
            }
        }
        self.links.iter_mut().for_each(|links| links.retain(|link| !idle[link.to as usize]));
        Ok(letters)
    }
}
