//! Pieces with a place on the map: the parts of a door, and the marks of a route.

use std::f32::consts::{FRAC_PI_2, PI};

use rustc_hash::FxHashMap;

use super::{Ink, Piece};
use crate::{
    coach,
    rules::{Board, Cell, Direction, Letter, Pos, Setup, Step, Tile},
};

/// How far a mark in a corner is from the tile's centre, each way.
const CORNER: f32 = 0.3125;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placed {
    pub piece: Piece,
    /// The piece's centre, in tiles; a whole number is the centre of a tile.
    pub x: f32,
    pub y: f32,
    /// Clockwise, in radians.
    pub angle: f32,
}

impl Placed {
    pub fn at(pos: Pos, piece: Piece) -> Self {
        Self { piece, x: pos.x as f32, y: pos.y as f32, angle: 0.0 }
    }

    /// At the tile's top right, where it hides little of what is on the tile.
    pub fn in_corner(pos: Pos, piece: Piece) -> Self {
        Self::at(pos, piece).nudged(CORNER, -CORNER)
    }

    /// So many tiles that way.
    pub fn shifted(self, direction: Direction, tiles: f32) -> Self {
        let (dx, dy) = direction.offset();
        self.nudged(dx as f32 * tiles, dy as f32 * tiles)
    }

    pub(super) fn nudged(self, dx: f32, dy: f32) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }
}

/// How a door hangs in its wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Door {
    pub pos: Pos,
    pub letter: Letter,
    /// Whether its leaves run north and south when shut.
    upright: bool,
}

impl Door {
    pub fn new(setup: &Setup, pos: Pos, letter: Letter) -> Self {
        let support = |direction: Direction| match setup.map.get(pos.toward(direction)) {
            Some(Tile::Wall) => 2,
            None if !setup.street => 2,
            Some(Tile::Door(_)) => 1,
            Some(Tile::Floor | Tile::Start | Tile::Exit | Tile::Street) | None => 0,
            Some(Tile::Document | Tile::Key(_) | Tile::Turnstile(_)) => 0,
            Some(Tile::Detector | Tile::Shutter { .. }) => 1,
            Some(Tile::Glass | Tile::Switch | Tile::Dog) => 0,
        };
        let upright = support(Direction::Up) + support(Direction::Down)
            > support(Direction::Left) + support(Direction::Right);
        Self { pos, letter, upright }
    }

    pub fn threshold(self) -> Placed {
        Placed { angle: self.angle(), ..Placed::at(self.pos, Piece::Threshold(self.letter)) }
    }

    /// The two leaves, from shut at 0 to open at 1.
    pub fn leaves(self, openness: f32) -> [Placed; 2] {
        let leaf = Placed::at(self.pos, Piece::Leaf(self.letter));
        let hinge = 0.5 - 0.09 * openness;
        let (dx, dy) = if self.upright { (0.0, hinge) } else { (hinge, 0.0) };
        let swing = openness * FRAC_PI_2;
        [
            Placed { angle: self.angle() - swing, ..leaf.nudged(-dx, -dy) },
            Placed { angle: self.angle() + PI + swing, ..leaf.nudged(dx, dy) },
        ]
    }

    fn angle(self) -> f32 {
        if self.upright { FRAC_PI_2 } else { 0.0 }
    }
}

/// An arrow on the edge that each step crosses.
pub fn trail(board: &Board, steps: &[Step], ink: Ink) -> impl Iterator<Item = Placed> {
    steps.iter().map(move |step| {
        Placed::at(board.pos(step.from), Piece::Step(step.direction, ink))
            .shifted(step.direction, 0.5)
    })
}

/// A number at each of the route's stops. A switch may be several, which take its corners in turn.
pub fn stops(board: &Board, steps: &[Step], ink: Ink) -> impl Iterator<Item = Placed> {
    let mut corners = FxHashMap::default();
    coach::stops(board, steps).into_iter().zip(1..).map(move |(stop, number)| {
        let (dx, dy) = *corners
            .entry(stop.cell)
            .and_modify(|(dx, dy): &mut (f32, f32)| (*dx, *dy) = (-*dy, *dx))
            .or_insert((CORNER, -CORNER));
        Placed::at(board.pos(stop.cell), Piece::Stop(number, ink)).nudged(dx, dy)
    })
}

/// A number on each of the pieces that a sentence names.
pub fn pins(board: &Board, pieces: &[Cell], ink: Ink) -> impl Iterator<Item = Placed> {
    let pin = move |(&cell, number)| Placed::in_corner(board.pos(cell), Piece::Stop(number, ink));
    pieces.iter().zip(1..).map(pin)
}
