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
    /// Without one, every step can be taken back.
    pub has_turnstile: bool,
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
        let kinds: Vec<u8> = tiles.iter().map(kind).collect();
        let ways = open_sides(&kinds, offsets[Direction::Down as usize]);
        let mut floor = Self {
            board,
            start,
            has_turnstile: false,
            offsets,
            tiles,
            ways,
            landmarks: Vec::new(),
        };
        for cell in flagged(kinds, OCCUPIED) {
            floor.settle(cell, board.tile(cell), state);
        }
        let mut pending = Vec::new();
        for cell in flagged(loose_cells(&floor.ways), 1) {
            pending.push(cell);
            floor.wear(&mut pending, |_, _| false);
        }
        floor
    }

    fn settle(&mut self, cell: Cell, tile: Tile, state: &State) {
        let board = self.board;
        match tile {
            Tile::Turnstile(_) => {
                self.has_turnstile = true;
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

    /// The next step after `step` into a cell, if that is part of a corridor: it has two open sides,
    /// and can be left by both.
    #[inline]
    pub fn way_on(&self, cell: Cell, step: Direction) -> Option<Direction> {
        static WAYS_ON: [[Option<Direction>; 4]; 256] = ways_on();
        WAYS_ON[usize::from(self.ways[cell.index()])][step as usize]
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
            pending.push(self.wall_off(cell, direction));
        }
        self.fill(cell);
    }

    /// Closes a cell's side as seen from the neighbour there, which it returns.
    #[inline]
    fn wall_off(&mut self, cell: Cell, side: Direction) -> Cell {
        let beside = self.beside(cell, side);
        self.ways[beside.index()] &= !(bit(side.opposite()) * 0x11);
        beside
    }

    #[inline]
    fn fill(&mut self, cell: Cell) {
        self.ways[cell.index()] = 0;
        self.tiles[cell.index()] = Tile::Wall;
    }

    /// Removes the pending cells that no walk needs, and then those that this frees. `holds` is
    /// asked about each one first: it may keep the cell, or move what it has there elsewhere.
    #[inline]
    pub fn wear(&mut self, pending: &mut Vec<Cell>, mut holds: impl FnMut(&Self, Cell) -> bool) {
        let mut next = None;
        while let Some(cell) = next.take().or_else(|| pending.pop()) {
            let (sides, tile) = (self.sides(cell), self.tile(cell));
            if tile.is_item() || tile.is_exit() || cell == self.start {
                continue;
            }
            if let Some(outward) = only_direction(sides) {
                if !holds(self, cell) {
                    next = Some(self.wall_off(cell, outward));
                    self.fill(cell);
                }
            } else if may_wear(sides) && self.corner_can_be_cut(cell, sides) && !holds(self, cell) {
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
        // Unlike a look into `Direction::ALL`, this compiles to nothing.
        Some(match lowest % 4 {
            0 => Direction::Up,
            1 => Direction::Down,
            2 => Direction::Left,
            _ => Direction::Right,
        })
    })
}

/// The direction whose [`bit`] is the only one set.
#[inline]
pub fn only_direction(ways: u8) -> Option<Direction> {
    directions(ways).next().filter(|_| ways & (ways - 1) == 0)
}

const VERTICAL: u8 = bit(Direction::Up) | bit(Direction::Down);
const HORIZONTAL: u8 = bit(Direction::Left) | bit(Direction::Right);

/// Whether a cell with these open sides is a dead end or a corner.
#[inline]
fn may_wear(sides: u8) -> bool {
    (sides != 0) & (sides & VERTICAL != VERTICAL) & (sides & HORIZONTAL != HORIZONTAL)
}

/// Flags the dead ends, and the corners with no wall on the inside, in a loop that vectorises.
fn loose_cells(ways: &[u8]) -> Vec<u8> {
    let is_loose = |((left, here), right): ((&u8, &u8), &u8)| {
        let sides = here >> 4;
        let across = if sides & bit(Direction::Left) != 0 { *left } else { *right } >> 4;
        let is_dead_end = sides & sides.wrapping_sub(1) == 0;
        u8::from(may_wear(sides) & (is_dead_end | (sides & across & VERTICAL != 0)))
    };
    let mut flags = Vec::with_capacity(ways.len());
    flags.push(0);
    flags.extend(ways.iter().zip(&ways[1..]).zip(&ways[2..]).map(is_loose));
    flags
}

/// The cells that have a one-bit `flag`. Few do, so it looks at eight at a time.
fn flagged(mut flags: Vec<u8>, flag: u8) -> Vec<Cell> {
    flags.resize(flags.len().next_multiple_of(8), 0);
    let mut cells = Vec::new();
    for (first, &eight) in (0..).step_by(8).zip(flags.as_chunks().0) {
        let mut bits = u64::from_le_bytes(eight) & u64::from_le_bytes([flag; 8]);
        while bits != 0 {
            cells.push(Cell::from_index(first + bits.trailing_zeros() as usize / 8));
            bits &= bits - 1;
        }
    }
    cells
}

/// The table behind [`Floor::way_on`].
const fn ways_on() -> [[Option<Direction>; 4]; 256] {
    let (mut table, mut pair) = ([[None; 4]; 256], 0);
    while pair < 16 {
        let (back, on) = (Direction::ALL[pair / 4], Direction::ALL[pair % 4]);
        if bit(back) != bit(on) {
            table[((bit(back) | bit(on)) * 0x11) as usize][back.opposite() as usize] = Some(on);
        }
        pair += 1;
    }
    table
}

const OPEN: u8 = 1;
const OCCUPIED: u8 = 2;

/// What the passes over the whole map ask of a tile, in a form that lets them vectorise.
fn kind(tile: &Tile) -> u8 {
    u8::from(!matches!(tile, Tile::Wall)) * OPEN
        + u8::from(!matches!(tile, Tile::Wall | Tile::Floor)) * OCCUPIED
}

/// Both halves of [`Floor::ways`] for a map without turnstiles.
fn open_sides(kinds: &[u8], stride: usize) -> Vec<u8> {
    let mut ways = vec![0; kinds.len()];
    for (direction, first) in
        Direction::ALL.into_iter().zip([0, 2 * stride, stride - 1, stride + 1])
    {
        let pairs = kinds[stride..].iter().zip(&kinds[first..]);
        for (ways, (here, there)) in ways[stride..].iter_mut().zip(pairs) {
            *ways |= if here & there & OPEN != 0 { bit(direction) * 0x11 } else { 0 };
        }
    }
    ways
}
