//! The fixed part of a heist: tiles, locks and goal.

use super::{Cell, Direction, Dogs, Grid, Letter, Lock, PerLetter, Pos, Tile};

/// What counts as loot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Goal {
    #[default]
    Documents,
    /// Key tiles taken, spent or not. Pocket keys never count.
    Keys,
}

impl Goal {
    pub const fn counts(self, tile: Tile) -> bool {
        match tile {
            Tile::Document => matches!(self, Self::Documents),
            Tile::Key(_) => matches!(self, Self::Keys),
            Tile::Wall | Tile::Floor | Tile::Start | Tile::Exit | Tile::Street => false,
            Tile::Door(_) | Tile::Turnstile(_) => false,
            Tile::Detector | Tile::Glass | Tile::Switch | Tile::Shutter { .. } | Tile::Dog => false,
        }
    }
}

/// Everything that decides how a level plays, not yet checked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    pub map: Grid<Tile>,
    pub street: bool,
    pub goal: Goal,
    pub pocket: PerLetter<u32>,
    pub locks: PerLetter<Lock>,
}

impl Setup {
    /// A map under the default rules.
    pub fn new(map: Grid<Tile>) -> Self {
        Self {
            map,
            street: false,
            goal: Goal::default(),
            pocket: PerLetter::default(),
            locks: PerLetter::default(),
        }
    }
}

/// Why a [`Setup`] cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("the map has no start (`@`) and no street to start on")]
    NoStart,
    #[error("the map has {} starts (`@`)", .0.len())]
    SeveralStarts(Vec<Pos>),
    #[error("the map has {} dogs (`&`), and the most is {}", .0.len(), Dogs::MAX)]
    TooManyDogs(Vec<Pos>),
}

/// A playable map. It is stored inside a frame of wall, so that every tile that can be stood on
/// has four neighbours and no walk over it checks for the edge.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    tiles: Vec<Tile>,
    stride: usize,
    street: bool,
    goal: Goal,
    pocket: PerLetter<u32>,
    locks: PerLetter<Lock>,
    start: Cell,
    keys_needed: PerLetter<u32>,
    has_door: PerLetter<bool>,
    total_loot: u32,
    has_exit: bool,
    dogs: Dogs,
    has_detector: bool,
    has_security: bool,
}

impl Board {
    /// The most tiles that a map may have across or down.
    pub const MAX_SIDE: usize = 512;

    pub fn new(setup: &Setup) -> Result<Self, SetupError> {
        let margin = margin(setup.street);
        let stride = setup.map.width() + 2 * margin;
        let rows = setup.map.height() + 2 * margin;
        let mut tiles = vec![Tile::Wall; stride * rows];
        if setup.street {
            for row in tiles.chunks_mut(stride).take(rows - 1).skip(1) {
                row[1..stride - 1].fill(Tile::Street);
            }
        }

        let (mut starts, mut dogs) = (Vec::new(), Vec::new());
        let mut keys = setup.pocket;
        let mut has_door = PerLetter::default();
        let mut total_loot = 0;
        let mut has_exit = setup.street;
        let (mut has_detector, mut has_security) = (false, false);
        for (y, row) in setup.map.rows().enumerate() {
            tiles[(y + margin) * stride + margin..][..row.len()].copy_from_slice(row);
            for (x, &tile) in row.iter().enumerate() {
                if matches!(tile, Tile::Wall | Tile::Floor) {
                    continue;
                }
                total_loot += u32::from(setup.goal.counts(tile));
                has_exit |= tile.is_exit();
                has_security |= tile.is_security();
                match tile {
                    Tile::Start => starts.push(Pos::new(x as i32, y as i32)),
                    Tile::Key(letter) => keys[letter] += 1,
                    Tile::Door(letter) => has_door[letter] = true,
                    Tile::Dog => dogs.push(Pos::new(x as i32, y as i32)),
                    Tile::Detector => has_detector = true,
                    Tile::Wall | Tile::Floor | Tile::Exit | Tile::Street => {}
                    Tile::Glass | Tile::Switch | Tile::Shutter { .. } => {}
                    Tile::Document | Tile::Turnstile(_) => {}
                }
            }
        }

        let cell =
            |Pos { x, y }| Cell::from_index((y as usize + margin) * stride + x as usize + margin);
        let start = match starts[..] {
            [start] => cell(start),
            [] if setup.street => Cell::from_index(stride + 1),
            [] => return Err(SetupError::NoStart),
            _ => return Err(SetupError::SeveralStarts(starts)),
        };
        let Some(dogs) = Dogs::new(dogs.iter().copied().map(cell)) else {
            return Err(SetupError::TooManyDogs(dogs));
        };
        Ok(Self {
            tiles,
            stride,
            street: setup.street,
            goal: setup.goal,
            pocket: setup.pocket,
            locks: setup.locks,
            start,
            keys_needed: PerLetter::from_fn(|letter| setup.locks[letter].keys_needed(keys[letter])),
            has_door,
            total_loot,
            has_exit,
            dogs,
            has_detector,
            has_security,
        })
    }

    /// The same board with floor for each piece of security, or wall where `is_wall` says so.
    pub fn without_security(&self, is_wall: impl Fn(Cell) -> bool) -> Self {
        let plain = |(cell, tile): (Cell, Tile)| match tile.is_security() {
            true if is_wall(cell) => Tile::Wall,
            true => Tile::Floor,
            false => tile,
        };
        let tiles = self.tiles().map(plain).collect();
        Self { tiles, dogs: Dogs::NONE, has_detector: false, has_security: false, ..*self }
    }

    /// The map's width, without the street.
    pub fn width(&self) -> usize {
        self.stride - 2 * margin(self.street)
    }

    /// The map's height, without the street.
    pub fn height(&self) -> usize {
        self.tiles.len() / self.stride - 2 * margin(self.street)
    }

    pub fn has_street(&self) -> bool {
        self.street
    }

    pub fn has_exit(&self) -> bool {
        self.has_exit
    }

    pub fn has_security(&self) -> bool {
        self.has_security
    }

    /// Where the dogs start, in the order in which they move.
    pub fn dogs(&self) -> &Dogs {
        &self.dogs
    }

    pub fn goal(&self) -> Goal {
        self.goal
    }

    pub fn start(&self) -> Cell {
        self.start
    }

    pub fn pocket(&self) -> &PerLetter<u32> {
        &self.pocket
    }

    pub fn lock(&self, letter: Letter) -> Lock {
        self.locks[letter]
    }

    /// How many keys the thief must hold to step into a shut door of this letter.
    pub fn keys_needed(&self, letter: Letter) -> u32 {
        self.keys_needed[letter]
    }

    /// Whether the key that brings the count in hand to `held` opens doors that were shut.
    pub(super) fn unlocks(&self, letter: Letter, held: u32) -> bool {
        self.has_door[letter] && !self.lock(letter).spends_key() && held == self.keys_needed(letter)
    }

    /// Whether holding a key of this letter can set off a detector, or open a door to a dog.
    #[inline]
    pub fn key_can_hurt(&self, letter: Letter) -> bool {
        self.has_detector
            || !self.dogs.is_empty() && self.has_door[letter] && !self.lock(letter).spends_key()
    }

    /// Whether making such a tile floor is sure to allow no new route on this board.
    pub fn only_helps(&self, tile: Tile) -> bool {
        match tile {
            Tile::Key(letter) => match self.lock(letter) {
                Lock::AnyKey | Lock::SingleUse => !self.key_can_hurt(letter),
                // Its door would need one key fewer.
                Lock::AllKeys => false,
            },
            Tile::Floor | Tile::Document => true,
            Tile::Wall | Tile::Start | Tile::Exit | Tile::Street => false,
            Tile::Door(_) | Tile::Turnstile(_) => false,
            Tile::Detector | Tile::Glass | Tile::Switch | Tile::Shutter { .. } | Tile::Dog => false,
        }
    }

    /// All the loot on the map, in reach or not.
    pub fn total_loot(&self) -> u32 {
        self.total_loot
    }

    pub fn is_loot(&self, cell: Cell) -> bool {
        self.goal.counts(self.tile(cell))
    }

    pub fn may_leave_from(&self, cell: Cell) -> bool {
        !self.has_exit || self.tile(cell).is_exit()
    }

    /// One more than the highest [`Cell::index`].
    pub fn cell_count(&self) -> usize {
        self.tiles.len()
    }

    /// Every tile in reading order, the frame of wall included.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> {
        self.tiles.iter().enumerate().map(|(index, &tile)| (Cell::from_index(index), tile))
    }

    /// The same tiles, a row at a time.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Tile]> {
        self.tiles.chunks(self.stride)
    }

    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        self.tiles[cell.index()]
    }

    #[inline]
    pub fn pos(&self, cell: Cell) -> Pos {
        let margin = margin(self.street) as i32;
        let (x, y) = (cell.index() % self.stride, cell.index() / self.stride);
        Pos::new(x as i32 - margin, y as i32 - margin)
    }

    /// The cell at a position on the map or the street.
    pub fn cell(&self, pos: Pos) -> Option<Cell> {
        let margin = margin(self.street) as i32;
        let (x, y) = (pos.x.saturating_add(margin), pos.y.saturating_add(margin));
        let (columns, rows) = (self.stride as i32, (self.tiles.len() / self.stride) as i32);
        let inside = (1..columns - 1).contains(&x) && (1..rows - 1).contains(&y);
        inside.then(|| Cell((y * columns + x) as u32))
    }

    /// The cell beside one that is not part of the frame.
    #[inline]
    pub fn beside(&self, cell: Cell, direction: Direction) -> Cell {
        let (dx, dy) = direction.offset();
        Cell(cell.0.wrapping_add_signed(dy * self.stride as i32 + dx))
    }

    /// Where a step leads if no wall or turnstile forbids it. Locks and security are not looked at.
    #[inline]
    pub fn passage(&self, from: Cell, direction: Direction) -> Option<Cell> {
        let to = self.beside(from, direction);
        (self.tile(to).passes(direction) && self.tile(from).passes(direction)).then_some(to)
    }
}

/// The tiles between the map and the edge of the storage: the frame, and the street if any.
const fn margin(street: bool) -> usize {
    1 + street as usize
}
