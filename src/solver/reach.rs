//! Where the thief can get to, in time linear in the map.
//!
//! One flood spreads from the thief. A shut door joins the waiting list of its letter, and the
//! list joins the flood when enough keys of that letter have been reached. Shut shutters wait for a
//! switch in the same way. Without turnstiles, single-use locks and security the result is exact.
//! With them it is an upper limit, because the flood never has to choose between two ways.
//!
//! The flood moves through *strips* of 64 cells, one bit each, so that a whole run of floor fills
//! in a few instructions. Only keys, doors, turnstiles and security are looked at one by one.

use crate::rules::{Board, Cell, Direction, Goal, Lock, PerLetter, State, Tile};

#[derive(Clone, Debug)]
pub struct Reach {
    strips: Vec<Strip>,
    cells_per_row: usize,
    strips_per_row: usize,
    keys: PerLetter<u32>,
    loot: u32,
    can_leave: bool,
    exact: bool,
}

#[derive(Clone, Copy, Debug)]
struct Strip {
    /// The index of the cell in the lowest bit.
    first: usize,
    /// The cells that are not walls, and that the flood has not dealt with yet.
    fresh: u64,
    /// The cells where the flood has to pause: keys, doors, turnstiles and security.
    special: u64,
    documents: u64,
    exits: u64,
    reached: u64,
}

/// Some cells of one strip: its index, and their bits.
type Cells = (usize, u64);

/// The work that the flood has yet to do.
#[derive(Default)]
struct Worklist {
    seeds: Vec<Cells>,
    /// Shut doors beside the flood.
    waiting: PerLetter<Vec<Cells>>,
    /// Shut shutters beside the flood, until somebody may get to a switch.
    shutters: Vec<Cells>,
    may_flip: bool,
}

impl Reach {
    pub fn of(board: &Board, state: &State) -> Self {
        let cells_per_row = board.rows().next().map_or(0, <[Tile]>::len);
        let strips_per_row = cells_per_row.div_ceil(64);
        let mut strips = Vec::with_capacity(board.rows().len() * strips_per_row);
        for (first, row) in (0..).step_by(cells_per_row).zip(board.rows()) {
            strips.extend((first..).step_by(64).zip(row.chunks(64)).map(Strip::new));
        }
        let (keys, loot, can_leave) = (*state.keys(), state.loot(), !board.has_exit());
        let mut reach = Self {
            strips,
            cells_per_row,
            strips_per_row,
            keys,
            loot,
            can_leave,
            exact: !board.has_security(),
        };
        let may_flip = !state.dogs().is_empty() || board.tile(state.at()) == Tile::Switch;
        let mut worklist = Worklist { may_flip, ..Worklist::default() };
        match board.tile(state.at()) {
            Tile::Turnstile(way) => reach.turn(board, state.at(), way, &mut worklist),
            _ => reach.enter(reach.locate(state.at()), &mut worklist),
        }
        while let Some(seed) = worklist.seeds.pop() {
            let (strip, special) = reach.fill(seed, &mut worklist.seeds);
            for (cell, bit) in reach.strips[strip].cells(special) {
                reach.meet(board, state, cell, (strip, bit), &mut worklist);
            }
        }
        for strip in &reach.strips {
            reach.can_leave |= strip.reached & strip.exits != 0;
            let documents = strip.reached & strip.documents;
            reach.loot += match (board.goal(), state.loot()) {
                (Goal::Keys, _) => 0,
                (Goal::Documents, 0) => documents.count_ones(),
                _ => {
                    strip.cells(documents).filter(|&(cell, _)| !state.has_used(cell)).count() as u32
                }
            };
        }
        reach
    }

    /// Each row of the board starts a new strip.
    fn locate(&self, cell: Cell) -> Cells {
        let (row, column) = (cell.index() / self.cells_per_row, cell.index() % self.cells_per_row);
        (row * self.strips_per_row + column / 64, 1 << (column % 64))
    }

    /// Spreads over the plain floor of one strip, and returns the special cells that it touches.
    #[inline]
    fn fill(&mut self, (index, seed): Cells, seeds: &mut Vec<Cells>) -> Cells {
        let strip = &mut self.strips[index];
        let filled = runs(seed, strip.fresh & !strip.special);
        let special = (seed | filled << 1 | filled >> 1) & strip.fresh & strip.special;
        strip.fresh &= !(filled | special);
        strip.reached |= filled;
        // The frame of wall keeps all four neighbours of such a strip on the board.
        let row = self.strips_per_row;
        let around = [
            (index - row, filled),
            (index + row, filled),
            (index - 1, filled << 63),
            (index + 1, filled >> 63),
        ];
        for (next, seed) in around {
            if seed & self.strips[next].fresh != 0 {
                seeds.push((next, seed));
            }
        }
        (index, special)
    }

    /// Deals with a special cell beside the flood.
    #[inline]
    fn meet(
        &mut self,
        board: &Board,
        state: &State,
        cell: Cell,
        place: Cells,
        worklist: &mut Worklist,
    ) {
        match board.tile(cell) {
            Tile::Turnstile(way) => {
                let behind = board.beside(cell, way.opposite());
                if self.contains(behind) && board.passage(behind, way).is_some() {
                    return self.turn(board, cell, way, worklist);
                }
                // The flood may yet come to it from the right side.
                return self.strips[place.0].fresh |= place.1;
            }
            Tile::Door(letter) if !state.has_used(cell) => {
                self.exact &= board.lock(letter) != Lock::SingleUse;
                if self.keys[letter] < board.keys_needed(letter) {
                    return worklist.waiting[letter].push(place);
                }
            }
            Tile::Key(letter) if !state.has_used(cell) => {
                self.loot += u32::from(board.is_loot(cell));
                self.keys[letter] += 1;
                if self.keys[letter] == board.keys_needed(letter) {
                    for door in std::mem::take(&mut worklist.waiting[letter]) {
                        self.enter(door, worklist);
                    }
                }
            }
            Tile::Switch => {
                worklist.may_flip = true;
                for shutter in std::mem::take(&mut worklist.shutters) {
                    self.enter(shutter, worklist);
                }
            }
            Tile::Shutter { .. } if !worklist.may_flip && board.enter(state, cell).is_err() => {
                return worklist.shutters.push(place);
            }
            Tile::Glass if state.has_used(cell) => return,
            Tile::Detector if board.holds_key_for_good(state) => return,
            _ => {}
        }
        self.enter(place, worklist);
    }

    /// Lets the flood into a cell, as if it were plain floor.
    #[inline]
    fn enter(&mut self, (strip, bit): Cells, worklist: &mut Worklist) {
        self.strips[strip].special &= !bit;
        self.strips[strip].fresh |= bit;
        worklist.seeds.push((strip, bit));
    }

    fn turn(&mut self, board: &Board, turnstile: Cell, way: Direction, worklist: &mut Worklist) {
        let (strip, bit) = self.locate(turnstile);
        self.strips[strip].reached |= bit;
        self.strips[strip].fresh &= !bit;
        self.exact = false;
        worklist.seeds.extend(board.passage(turnstile, way).map(|beyond| self.locate(beyond)));
    }

    pub fn contains(&self, cell: Cell) -> bool {
        let (strip, bit) = self.locate(cell);
        self.strips[strip].reached & bit != 0
    }

    /// The keys in hand and in reach.
    pub fn keys(&self) -> &PerLetter<u32> {
        &self.keys
    }

    /// The loot in hand and in reach.
    pub fn loot(&self) -> u32 {
        self.loot
    }

    pub fn can_leave(&self) -> bool {
        self.can_leave
    }

    /// Whether there is no security and the flood met no turnstile or single-use door, so that one
    /// route reaches it all.
    pub fn is_exact(&self) -> bool {
        self.exact
    }
}

impl Strip {
    fn new((first, tiles): (usize, &[Tile])) -> Self {
        const OPEN: u8 = 1;
        const SPECIAL: u8 = 2;
        const DOCUMENT: u8 = 4;
        const EXIT: u8 = 8;
        let mut kinds = [0; 64];
        for (kind, tile) in kinds.iter_mut().zip(tiles) {
            let special = matches!(tile, Tile::Key(_) | Tile::Door(_) | Tile::Turnstile(_))
                | tile.is_security();
            *kind = u8::from(!matches!(tile, Tile::Wall)) * OPEN
                + u8::from(special) * SPECIAL
                + u8::from(matches!(tile, Tile::Document)) * DOCUMENT
                + u8::from(tile.is_exit()) * EXIT;
        }
        // A multiplication gathers one bit from each of eight bytes.
        let mut masks = [0; 4];
        for (shift, &bytes) in (0..tiles.len()).step_by(8).zip(kinds.as_chunks().0) {
            for (mask, kind) in masks.iter_mut().zip([OPEN, SPECIAL, DOCUMENT, EXIT]) {
                let ones = u64::from_le_bytes(bytes) >> kind.ilog2() & 0x0101_0101_0101_0101;
                *mask |= ones.wrapping_mul(0x0102_0408_1020_4080) >> 56 << shift;
            }
        }
        let [fresh, special, documents, exits] = masks;
        Self { first, fresh, special, documents, exits, reached: 0 }
    }

    /// Each of some cells, with its own bit.
    #[inline]
    fn cells(&self, mut bits: u64) -> impl Iterator<Item = (Cell, u64)> + use<> {
        let first = self.first;
        std::iter::from_fn(move || {
            let place = (bits != 0).then(|| bits.trailing_zeros())?;
            bits &= bits - 1;
            Some((Cell::from_index(first + place as usize), 1 << place))
        })
    }
}

/// The runs of set bits in `open` that contain a bit of `seed`.
#[inline]
fn runs(seed: u64, open: u64) -> u64 {
    // Adding a seed carries upward through its run. Downward, the reach doubles at each step.
    let seed = seed & open;
    let (mut filled, mut open) = (seed | (open.wrapping_add(seed) ^ open) & open, open);
    if filled >> 1 & open & !filled != 0 {
        for shift in [1, 2, 4, 8, 16, 32] {
            filled |= filled >> shift & open;
            open &= open >> shift;
        }
    }
    filled
}
