//! The reduced floor as a graph of places, linked by the walks that pass no door.
//!
//! Places are numbered: the subproblem's stops, then the single-use doors (opening one is a stop
//! too), then the start, the finish, and last the other doors.

use crate::{
    rules::{Cell, Tile},
    solver::{
        budget::{Meter, Spent},
        map::{FAR, Flood, Subproblem, Visit},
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

    pub fn link(
        &mut self,
        subproblem: &Subproblem,
        flood: &mut Flood,
        meter: &Meter,
    ) -> Result<(), Spent> {
        /// What a flood has to notice at a cell.
        #[derive(Clone, Copy)]
        struct PointOfInterest {
            place: Option<u32>,
            leaving: u32,
            door: bool,
        }
        let floor = &subproblem.floor;
        let mut point_at = vec![u32::MAX; floor.board.cell_count()];
        let mut points = Vec::new();
        let mut note = |cell: Cell, place: Option<u32>, leaving| {
            let index = &mut point_at[cell.index()];
            if *index == u32::MAX {
                *index = points.len() as u32;
                points.push(PointOfInterest {
                    place,
                    leaving,
                    door: matches!(floor.tile(cell), Tile::Door(_)),
                });
            }
            let point = &mut points[*index as usize];
            point.leaving = point.leaving.min(leaving);
        };
        for place in (0..self.stops).chain(self.finish() + 1..self.cells.len()) {
            note(self.cells[place], Some(place as u32), FAR);
        }
        for (cell, leaving) in subproblem.ways_out() {
            note(cell, None, leaving);
        }

        for (place, &from) in self.cells.iter().enumerate() {
            let mut links = Vec::new();
            if place != self.finish() {
                let mut out = if floor.board.has_exit() { FAR } else { subproblem.leaving };
                flood.run(floor, from, |cell, length| {
                    let Some(point) = points.get(point_at[cell.index()] as usize) else {
                        return Visit::Pass;
                    };
                    out = out.min(length + point.leaving);
                    links.extend(
                        point
                            .place
                            .filter(|&to| to as usize != place)
                            .map(|to| Link { to, length }),
                    );
                    if point.door && length > 0 { Visit::Block } else { Visit::Pass }
                });
                meter.spend(flood.reached())?;
                links.extend((out < FAR).then_some(Link { to: self.finish() as u32, length: out }));
            }
            self.links.push(links);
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
