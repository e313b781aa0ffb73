//! What is left of the map from one position, worn down to the tiles that a shortest walk needs.
//!
//! Two local rules remove a tile with nothing on it, and neither changes any distance between the
//! tiles that stay: a dead end goes, and so does a corner that can be cut on the inside. Repeating
//! them fills blind alleys and wears a room down to the lines between its doorways and items.
//!
//! ```text
//! #######      #######
//! #...$.#      ####$##
//! #.....#  ->  ####.##
//! #@....#      #@...##
//! ```

use crate::rules::{Board, Cell, Direction, Lock, State, Tile};

#[derive(Clone)]
pub struct Floor<'a> {
    pub board: &'a Board,
    pub start: Cell,
    offsets: [usize; 4],
    /// Taken items and doors that will never be shut again are plain floor here.
    tiles: Vec<Tile>,
    /// For each cell, a bit for each direction: the low four say that a step can go that way, the
    /// high four that the neighbour there is not a wall.
    ways: Vec<u8>,
    /// The cells of the keys, documents, doors and exits, some of which may since have gone.
    landmarks: Vec<Cell>,
}

impl<'a> Floor<'a> {
    pub fn new(board: &'a Board, state: &State) -> Self {
        let tiles: Vec<Tile> = board.tiles().map(|(_, tile)| tile).collect();
        let start = state.at();
        let offsets =
            Direction::ALL.map(|way| board.beside(start, way).index().wrapping_sub(start.index()));
        let ways = open_sides(&tiles, offsets[Direction::Down as usize]);
        let mut floor = Self { board, start, offsets, tiles, ways, landmarks: Vec::new() };
        for (cell, tile) in board.tiles() {
            if !matches!(tile, Tile::Wall | Tile::Floor) {
                floor.settle(cell, tile, state);
            }
        }
        let mut pending = Vec::new();
        for index in 0..floor.ways.len() {
            if may_wear(floor.ways[index] >> 4) {
                pending.push(Cell::from_index(index));
                floor.wear(&mut pending, |_, _| false);
            }
        }
        floor
    }

    fn settle(&mut self, cell: Cell, tile: Tile, state: &State) {
        let board = self.board;
        match tile {
            Tile::Turnstile(_) => {
                for direction in Direction::ALL {
                    let beside = board.beside(cell, direction);
                    if board.passage(cell, direction).is_none() {
                        self.ways[cell.index()] &= !bit(direction);
                    }
                    if board.passage(beside, direction.opposite()).is_none() {
                        self.ways[beside.index()] &= !bit(direction.opposite());
                    }
                }
            }
            _ if !tile.is_exit() && board.enter(state, cell) == Ok(None) => self.clear(cell),
            _ => self.landmarks.push(cell),
        }
    }

    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        self.tiles[cell.index()]
    }

    /// As [`Board::beside`], by a table that spares the hottest loops a multiplication.
    #[inline]
    pub fn beside(&self, cell: Cell, direction: Direction) -> Cell {
        Cell::from_index(cell.index().wrapping_add(self.offsets[direction as usize]))
    }

    /// The keys, documents, shut doors and exits.
    pub fn landmarks(&self) -> impl Iterator<Item = (Cell, Tile)> {
        let tiles = self.landmarks.iter().map(|&cell| (cell, self.tile(cell)));
        tiles.filter(|(_, tile)| !matches!(tile, Tile::Wall | Tile::Floor))
    }

    /// Whether a step into this cell may be refused, or be impossible to take back.
    #[inline]
    pub fn is_gate(&self, cell: Cell) -> bool {
        matches!(self.tile(cell), Tile::Door(_) | Tile::Turnstile(_))
    }

    /// Whether a cell can be entered without spending a key.
    #[inline]
    pub fn is_free(&self, state: &State, cell: Cell) -> bool {
        !matches!(self.tile(cell), Tile::Door(_)) || self.board.enter(state, cell) == Ok(None)
    }

    pub fn is_single_use(&self, cell: Cell) -> bool {
        matches!(self.tile(cell), Tile::Door(letter) | Tile::Key(letter)
            if self.board.lock(letter) == Lock::SingleUse)
    }

    /// A [`bit`] for each direction in which a step can go, locks aside.
    #[inline]
    pub fn ways_out(&self, cell: Cell) -> u8 {
        self.ways[cell.index()] & 0xf
    }

    /// A [`bit`] for each direction in which there is no wall.
    #[inline]
    pub fn sides(&self, cell: Cell) -> u8 {
        self.ways[cell.index()] >> 4
    }

    /// The cells that lie in the given directions.
    pub fn around(&self, cell: Cell, ways: u8) -> impl Iterator<Item = Cell> + use<'a> {
        let board = self.board;
        directions(ways).map(move |direction| board.beside(cell, direction))
    }

    /// Makes a cell plain floor.
    pub fn clear(&mut self, cell: Cell) {
        self.tiles[cell.index()] = Tile::Floor;
    }

    /// Makes a cell a wall, and adds its neighbours to the cells that may now wear away.
    #[inline]
    pub fn remove(&mut self, cell: Cell, pending: &mut Vec<Cell>) {
        for direction in directions(self.sides(cell)) {
            let beside = self.beside(cell, direction);
            self.ways[beside.index()] &= !(bit(direction.opposite()) * 0x11);
            pending.push(beside);
        }
        self.ways[cell.index()] = 0;
        self.tiles[cell.index()] = Tile::Wall;
    }

    /// Removes the pending cells that no walk needs, and then those that this frees. `holds` is
    /// asked about each one first: it may keep the cell, or move what it has there elsewhere.
    #[inline]
    pub fn wear(&mut self, pending: &mut Vec<Cell>, mut holds: impl FnMut(&Self, Cell) -> bool) {
        while let Some(cell) = pending.pop() {
            let (sides, tile) = (self.sides(cell), self.tile(cell));
            if may_wear(sides)
                && !(tile.is_item() || tile.is_exit() || cell == self.start)
                && (sides.is_power_of_two() || self.corner_can_be_cut(cell, sides))
                && !holds(self, cell)
            {
                self.remove(cell, pending);
            }
        }
    }

    #[inline]
    fn corner_can_be_cut(&self, corner: Cell, sides: u8) -> bool {
        let inside = directions(sides).fold(corner, |cell, way| self.beside(cell, way));
        self.tile(inside) != Tile::Wall
            && !self.is_gate(inside)
            && self.around(corner, sides).all(|cell| !matches!(self.tile(cell), Tile::Turnstile(_)))
    }
}

#[inline]
pub const fn bit(direction: Direction) -> u8 {
    1 << direction as u8
}

/// The directions whose [`bit`] is set.
#[inline]
pub fn directions(mut ways: u8) -> impl Iterator<Item = Direction> {
    std::iter::from_fn(move || {
        let lowest = (ways != 0).then(|| ways.trailing_zeros())?;
        ways &= ways - 1;
        Some(Direction::ALL[lowest as usize % 4])
    })
}

/// Whether a cell with these open sides is a dead end or a corner.
#[inline]
fn may_wear(sides: u8) -> bool {
    const VERTICAL: u8 = bit(Direction::Up) | bit(Direction::Down);
    const HORIZONTAL: u8 = bit(Direction::Left) | bit(Direction::Right);
    (sides != 0) & (sides & VERTICAL != VERTICAL) & (sides & HORIZONTAL != HORIZONTAL)
}

/// Both halves of [`Floor::ways`] for a map without turnstiles, in loops that vectorise.
fn open_sides(tiles: &[Tile], stride: usize) -> Vec<u8> {
    let open: Vec<u8> =
        tiles.iter().map(|tile| if matches!(tile, Tile::Wall) { 0 } else { 0xff }).collect();
    let mut ways = vec![0; tiles.len()];
    for (direction, first) in
        Direction::ALL.into_iter().zip([0, 2 * stride, stride - 1, stride + 1])
    {
        for ((ways, here), there) in ways.iter_mut().zip(&open).skip(stride).zip(&open[first..]) {
            *ways |= here & there & (bit(direction) * 0x11);
        }
    }
    ways
}
