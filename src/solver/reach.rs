//! Where the thief can get to, in time linear in the map.
//!
//! One flood spreads from the thief. A shut door joins the waiting list of its letter, and the
//! list joins the flood when enough keys of that letter have been reached. Without turnstiles and
//! single-use locks the result is exact. With them it is an upper limit, because the flood never
//! has to choose between two ways.
//!
//! The flood moves through *strips* of 64 cells, one bit each, so that a whole run of floor fills
//! in a few instructions. Only the cells that are not plain floor are looked at one by one.

use crate::rules::{Board, Cell, Direction, Lock, PerLetter, State, Tile};

#[derive(Clone, Debug)]
pub struct Reach {
    strips: Vec<Strip>,
    layout: Layout,
    keys: PerLetter<u32>,
    loot: u32,
    can_leave: bool,
    exact: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Strip {
    /// The cells that are not walls, and that the flood has not dealt with yet.
    fresh: u64,
    /// The cells where the flood has to pause: items, doors and turnstiles.
    special: u64,
    exits: u64,
    reached: u64,
}

/// Each row of the board starts a new strip.
#[derive(Clone, Copy, Debug)]
struct Layout {
    cells_per_row: usize,
    strips_per_row: usize,
}

impl Layout {
    fn locate(self, cell: Cell) -> (usize, u64) {
        let (row, column) = (cell.index() / self.cells_per_row, cell.index() % self.cells_per_row);
        (row * self.strips_per_row + column / 64, 1 << (column % 64))
    }

    fn cell(self, strip: usize, bit: u64) -> Cell {
        let (row, column) = (strip / self.strips_per_row, strip % self.strips_per_row * 64);
        Cell::from_index(row * self.cells_per_row + column + bit.trailing_zeros() as usize)
    }
}

impl Reach {
    pub fn of(board: &Board, state: &State) -> Self {
        let cells_per_row = board.rows().next().map_or(0, <[Tile]>::len);
        let layout = Layout { cells_per_row, strips_per_row: cells_per_row.div_ceil(64) };
        let mut strips = Vec::with_capacity(board.rows().len() * layout.strips_per_row);
        for row in board.rows() {
            strips.extend(row.chunks(64).map(Strip::new));
        }
        let mut reach = Self {
            strips,
            layout,
            keys: *state.keys(),
            loot: state.loot(),
            can_leave: !board.has_exit(),
            exact: true,
        };
        let mut waiting = PerLetter::<Vec<Cell>>::default();
        let (mut entered, mut seeds, mut met) = (vec![state.at()], Vec::new(), Vec::new());
        while !entered.is_empty() {
            for cell in entered.drain(..) {
                let (strip, bit) = layout.locate(cell);
                reach.strips[strip].reached |= bit;
                reach.strips[strip].fresh &= !bit;
                let ways = Direction::ALL.into_iter().filter_map(|way| board.passage(cell, way));
                seeds.extend(ways.map(|next| layout.locate(next)));
            }
            reach.fill(&mut seeds, &mut met);
            for cell in met.drain(..) {
                reach.meet(board, state, cell, &mut entered, &mut waiting);
            }
        }
        reach.can_leave |= reach.strips.iter().any(|strip| strip.reached & strip.exits != 0);
        reach.exact &= !matches!(board.tile(state.at()), Tile::Turnstile(_));
        reach
    }

    /// Spreads over plain floor from some cells of some strips, and lists the special cells met.
    fn fill(&mut self, seeds: &mut Vec<(usize, u64)>, met: &mut Vec<Cell>) {
        let row = self.layout.strips_per_row;
        while let Some((index, seed)) = seeds.pop() {
            let strip = &mut self.strips[index];
            let filled = runs(seed, strip.fresh & !strip.special);
            let mut special = (seed | filled << 1 | filled >> 1) & strip.fresh & strip.special;
            strip.fresh &= !(filled | special);
            strip.reached |= filled;
            while special != 0 {
                met.push(self.layout.cell(index, special));
                special &= special - 1;
            }
            if filled == 0 {
                continue;
            }
            // The frame of wall keeps all four neighbours of a filled strip on the board.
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
        }
    }

    /// Deals with a special cell beside the flood, and lists the cells that this lets it enter.
    fn meet(
        &mut self,
        board: &Board,
        state: &State,
        cell: Cell,
        entered: &mut Vec<Cell>,
        waiting: &mut PerLetter<Vec<Cell>>,
    ) {
        match board.tile(cell) {
            _ if state.has_used(cell) => return entered.push(cell),
            Tile::Turnstile(way) => {
                let behind = board.beside(cell, way.opposite());
                if !self.contains(behind) || board.passage(behind, way).is_none() {
                    // The flood may yet come to it from the right side.
                    let (strip, bit) = self.layout.locate(cell);
                    self.strips[strip].fresh |= bit;
                    return;
                }
                self.exact = false;
            }
            Tile::Door(letter) => {
                self.exact &= board.lock(letter) != Lock::SingleUse;
                if self.keys[letter] < board.keys_needed(letter) {
                    return waiting[letter].push(cell);
                }
            }
            Tile::Key(letter) => {
                self.keys[letter] += 1;
                if self.keys[letter] >= board.keys_needed(letter) {
                    entered.append(&mut waiting[letter]);
                }
            }
            _ => {}
        }
        self.loot += u32::from(board.is_loot(cell));
        entered.push(cell);
    }

    pub fn contains(&self, cell: Cell) -> bool {
        let (strip, bit) = self.layout.locate(cell);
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

    /// Whether the flood met no turnstile or single-use door, so that one route reaches it all.
    pub fn is_exact(&self) -> bool {
        self.exact
    }
}

impl Strip {
    fn new(tiles: &[Tile]) -> Self {
        const OPEN: u8 = 1;
        const SPECIAL: u8 = 2;
        const EXIT: u8 = 4;
        let mut kinds = [0; 64];
        for (kind, tile) in kinds.iter_mut().zip(tiles) {
            let special =
                matches!(tile, Tile::Document | Tile::Key(_) | Tile::Door(_) | Tile::Turnstile(_));
            *kind = u8::from(!matches!(tile, Tile::Wall)) * OPEN
                + u8::from(special) * SPECIAL
                + u8::from(tile.is_exit()) * EXIT;
        }
        // A multiplication gathers one bit from each of eight bytes.
        let bits = |kind: u8| {
            kinds.as_chunks().0.iter().rev().fold(0, |bits, &bytes| {
                let ones = u64::from_le_bytes(bytes) >> kind.ilog2() & 0x0101_0101_0101_0101;
                bits << 8 | ones.wrapping_mul(0x0102_0408_1020_4080) >> 56
            })
        };
        Self { fresh: bits(OPEN), special: bits(SPECIAL), exits: bits(EXIT), reached: 0 }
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
