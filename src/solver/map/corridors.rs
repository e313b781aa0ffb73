//! A floor as a graph of junctions, and the corridors between them with their steps.
//!
//! A corridor is walked once, here. After that a search pays for junctions alone, and a route is
//! spelled out by copying steps. In a maze there is one junction for dozens of cells.

use super::{
    Floor,
    floor::{bit, directions},
};
use crate::rules::{Cell, Direction, Tile};

/// A cell that has something on it, or that offers other than one way on.
pub struct Junction {
    pub cell: Cell,
    /// By their first step. Where there is a wall, the corridor has no length.
    corridors: [Corridor; 4],
}

/// What a search needs of most junctions, kept apart so that it stays in the cache.
#[derive(Clone, Copy)]
pub struct Onward {
    /// In each direction, the junction that one step leads to, or else this one.
    pub adjacent: [u32; 4],
    /// The other [ways out](Floor::ways_out).
    pub long_ways: u8,
    pub is_door: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Corridor {
    pub to: u32,
    pub length: u32,
    first_step: u32,
}

pub struct Corridors {
    /// The first is the start.
    pub junctions: Vec<Junction>,
    pub onward: Vec<Onward>,
    of_cell: Vec<u32>,
    steps: Vec<Direction>,
}

const NO_JUNCTION: u32 = u32::MAX;

impl Corridors {
    /// The start, the landmarks and these `stops` are junctions wherever they lie.
    pub fn new(floor: &Floor, stops: impl Iterator<Item = Cell>) -> Self {
        let of_cell = vec![NO_JUNCTION; floor.board.cell_count()];
        let mut graph =
            Self { junctions: Vec::new(), onward: Vec::new(), of_cell, steps: Vec::new() };
        let landmarks = floor.landmarks().map(|(cell, _)| cell);
        for cell in [floor.start].into_iter().chain(stops).chain(landmarks) {
            graph.add_junction(floor, cell);
        }
        let mut from = 0;
        while let Some(junction) = graph.junctions.get(from) {
            for direction in directions(floor.sides(junction.cell)) {
                if graph.junctions[from].corridor(direction).length == 0 {
                    graph.add_corridor(floor, from, direction);
                }
            }
            from += 1;
        }
        graph
    }

    fn add_junction(&mut self, floor: &Floor, cell: Cell) -> usize {
        if self.of_cell[cell.index()] == NO_JUNCTION {
            let number = self.junctions.len() as u32;
            self.of_cell[cell.index()] = number;
            self.junctions.push(Junction { cell, corridors: Default::default() });
            self.onward.push(Onward {
                adjacent: [number; 4],
                long_ways: floor.ways_out(cell),
                is_door: matches!(floor.tile(cell), Tile::Door(_)),
            });
        }
        self.at(cell)
    }

    /// Follows a corridor to its end, and records it for both ends.
    fn add_corridor(&mut self, floor: &Floor, from: usize, outward: Direction) {
        let (mut cell, mut step, first) = (self.junctions[from].cell, outward, self.steps.len());
        loop {
            self.steps.push(step);
            cell = floor.beside(cell, step);
            match floor.way_on(cell, step) {
                Some(next) if self.of_cell[cell.index()] == NO_JUNCTION => step = next,
                _ => break,
            }
        }
        let (to, last) = (self.add_junction(floor, cell), self.steps.len());
        self.steps.extend_from_within(first..);
        self.steps[last..].reverse();
        self.steps[last..].iter_mut().for_each(|step| *step = step.opposite());

        let length = (last - first) as u32;
        let corridor = |to, first| Corridor { to: to as u32, length, first_step: first as u32 };
        self.connect(from, outward, corridor(to, first));
        self.connect(to, step.opposite(), corridor(from, last));
    }

    fn connect(&mut self, from: usize, outward: Direction, corridor: Corridor) {
        let (onward, way) = (&mut self.onward[from], bit(outward));
        self.junctions[from].corridors[outward as usize] = corridor;
        if corridor.length == 1 && onward.long_ways & way != 0 {
            onward.adjacent[outward as usize] = corridor.to;
            onward.long_ways ^= way;
        }
    }

    /// The number of the junction at the start, a landmark or a stop.
    #[inline]
    pub fn at(&self, cell: Cell) -> usize {
        self.of_cell[cell.index()] as usize
    }

    pub fn steps(&self, corridor: Corridor) -> &[Direction] {
        &self.steps[corridor.first_step as usize..][..corridor.length as usize]
    }
}

impl Junction {
    #[inline]
    pub fn corridor(&self, direction: Direction) -> Corridor {
        self.corridors[direction as usize]
    }
}
