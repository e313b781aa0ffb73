//! Names that tell like pieces apart, and sentences that know which pieces they name.

use std::{cell::RefCell, collections::HashMap, fmt};

use serde::Serialize;

use crate::{
    level::wording::{self, place},
    rules::{Board, Cell, Letter, Tile},
};

/// The ninths of the map, row by row.
const DISTRICTS: [[&str; 3]; 3] = [
    ["north-west", "north", "north-east"],
    ["west", "central", "east"],
    ["south-west", "south", "south-east"],
];

/// One sentence, with no full stop.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Sentence {
    text: String,
    /// The pieces that it names, in its order.
    #[serde(skip)]
    pub pieces: Vec<Cell>,
    /// What each of them is. A dog is not what lies under it.
    #[serde(skip)]
    pub tiles: Vec<Tile>,
}

impl Sentence {
    /// Whether it names a piece by its row and column.
    pub fn needs_pins(&self, board: &Board) -> bool {
        self.pieces.iter().any(|&cell| self.text.contains(&place(board.pos(cell))))
    }

    /// For a map on which its pieces have pins numbered from 1, which stand in for rows and columns.
    pub fn pinned(&self, board: &Board) -> String {
        (1..).zip(&self.pieces).fold(self.text.clone(), |text, (number, &cell)| {
            text.replace(&place(board.pos(cell)), &format!("(pin {number})"))
        })
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.text)
    }
}

pub struct Names<'a> {
    board: &'a Board,
    /// How many pieces of each kind lie in each district.
    census: HashMap<PieceKind, [[u32; 3]; 3]>,
    /// The names given out since the last sentence.
    given: RefCell<Vec<(Cell, Tile, String)>>,
}

type PieceKind = (&'static str, Option<Letter>);

impl<'a> Names<'a> {
    pub fn new(board: &'a Board) -> Self {
        let mut census = HashMap::<_, [[u32; 3]; 3]>::new();
        for (cell, tile) in board.tiles().filter(|&(_, tile)| tile.is_piece() && tile != Tile::Dog)
        {
            let (row, column) = district(board, cell);
            census.entry(kind(tile)).or_default()[row][column] += 1;
        }
        Self { board, census, given: RefCell::default() }
    }

    /// A name that fits nothing else: "key a", "the west door A", "key b (row 3, column 5)".
    pub fn of(&self, cell: Cell) -> String {
        let tile = self.board.tile(cell);
        let Some(counts) = self.census.get(&kind(tile)) else { return wording::tile(tile) };
        let (article, noun) = match tile.letter() {
            Some(_) => ("", wording::tile(tile)),
            None => ("the ", wording::noun(tile).to_owned()),
        };
        let (row, column) = district(self.board, cell);
        let name = match (counts.as_flattened().iter().sum(), counts[row][column]) {
            (1, _) => format!("{article}{noun}"),
            (_, 1) => format!("the {} {noun}", DISTRICTS[row][column]),
            _ => format!("{article}{noun} {}", place(self.board.pos(cell))),
        };
        self.give(cell, tile, name)
    }

    /// The dog that stands here.
    pub fn dog(&self, cell: Cell) -> String {
        if self.board.dogs().len() == 1 {
            self.give(cell, Tile::Dog, "the dog".into())
        } else {
            self.placed(Tile::Dog, cell)
        }
    }

    /// For what has too many like it to be named in any other way.
    pub fn placed(&self, tile: Tile, cell: Cell) -> String {
        self.give(
            cell,
            tile,
            format!("the {} {}", wording::noun(tile), place(self.board.pos(cell))),
        )
    }

    fn give(&self, cell: Cell, tile: Tile, name: String) -> String {
        self.given.borrow_mut().push((cell, tile, name.clone()));
        name
    }

    /// Finishes a sentence, by finding in it the names that were given out.
    pub fn sentence(&self, text: String) -> Sentence {
        let found =
            |(cell, tile, name): (Cell, Tile, String)| Some((text.find(&name)?, cell, tile));
        let mut named: Vec<_> = self.given.take().into_iter().filter_map(found).collect();
        named.sort_by_key(|&(start, cell, _)| (start, cell));
        named.dedup();
        let (pieces, tiles) = named.into_iter().map(|(_, cell, tile)| (cell, tile)).unzip();
        Sentence { text, pieces, tiles }
    }
}

fn kind(tile: Tile) -> PieceKind {
    (wording::noun(tile), tile.letter())
}

fn district(board: &Board, cell: Cell) -> (usize, usize) {
    let third = |at: i32, length: usize| (6 * at as usize + 3) / (2 * length);
    let pos = board.pos(cell);
    (third(pos.y, board.height()), third(pos.x, board.width()))
}
