//! Names that tell like things apart on the map: "the north-east document", "the west door A".

use std::collections::HashMap;

use crate::{
    level::wording,
    rules::{Board, Cell, Direction, Tile},
};

/// The ninths of the map, row by row.
const DISTRICTS: [[&str; 3]; 3] = [
    ["north-west", "north", "north-east"],
    ["west", "central", "east"],
    ["south-west", "south", "south-east"],
];

/// What singles out one of several things in the same district.
const EDGES: [(Direction, &str); 4] = [
    (Direction::Up, "upper"),
    (Direction::Down, "lower"),
    (Direction::Left, "left-hand"),
    (Direction::Right, "right-hand"),
];

pub struct Names<'a> {
    board: &'a Board,
    /// Where each kind of thing lies.
    places: HashMap<char, Vec<Cell>>,
}

impl<'a> Names<'a> {
    pub fn new(board: &'a Board) -> Self {
        let mut places = HashMap::<_, Vec<_>>::new();
        for (cell, tile) in board.tiles() {
            if !matches!(tile, Tile::Wall | Tile::Floor | Tile::Street) {
                places.entry(kind(tile)).or_default().push(cell);
            }
        }
        Self { board, places }
    }

    /// A name that fits nothing else on the map.
    pub fn of(&self, cell: Cell) -> String {
        let tile = self.board.tile(cell);
        let noun = match tile {
            Tile::Document => "document".to_owned(),
            Tile::Exit => "exit".to_owned(),
            Tile::Turnstile(_) => "turnstile".to_owned(),
            Tile::Key(_) | Tile::Door(_) if self.places[&kind(tile)].len() > 1 => {
                wording::tile(tile)
            }
            _ => return wording::tile(tile),
        };
        let alike = &self.places[&kind(tile)];
        if alike.len() == 1 {
            return format!("the {noun}");
        }
        let (pos, district) = (self.board.pos(cell), self.district(cell));
        let rivals: Vec<_> = (alike.iter().copied())
            .filter(|&other| other != cell && self.district(other) == district)
            .map(|other| self.board.pos(other))
            .collect();
        let lead = |direction: Direction| {
            let (x, y) = direction.offset();
            rivals.iter().map(|rival| (pos.x - rival.x) * x + (pos.y - rival.y) * y).min()
        };
        match EDGES.map(|(direction, edge)| (lead(direction), edge)).into_iter().max() {
            Some((Some(1..), edge)) => format!("the {edge} {district} {noun}"),
            Some((Some(_), _)) if rivals.len() == 2 => format!("the middle {district} {noun}"),
            Some((Some(_), _)) => format!("the {noun} at row {}, column {}", pos.y + 1, pos.x + 1),
            _ => format!("the {district} {noun}"),
        }
    }

    fn district(&self, cell: Cell) -> &'static str {
        let third = |at: i32, length: usize| (6 * at as usize + 3) / (2 * length);
        let pos = self.board.pos(cell);
        DISTRICTS[third(pos.y, self.board.height())][third(pos.x, self.board.width())]
    }
}

/// Turnstiles are alike whichever way they point.
fn kind(tile: Tile) -> char {
    if let Tile::Turnstile(_) = tile { Tile::Turnstile(Direction::Up) } else { tile }.glyph()
}
