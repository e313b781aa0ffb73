//! The inputs of three programming contests, read one case at a time as level setups.
//!
//! ```
//! use keyheist::level::contest::{Cases, Format};
//!
//! let mut cases = Cases::new(Format::Boj9328, "1\n1 3\n$A*\na\n".as_bytes());
//! assert!(cases.next().unwrap().unwrap().street);
//! assert!(cases.next().is_none());
//! ```

mod format;
mod lines;

use std::io::{self, Read};

pub use format::Format;
use lines::Lines;

use super::wording::{character, counted, quoted};
use crate::rules::{Board, Goal, Grid, Letter, Lock, Setup, Tile};

#[derive(Debug, thiserror::Error)]
pub enum ContestError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("line {line}: {message}")]
    Malformed { line: usize, message: String },
}

/// Yields setups that have one start. It ends after the first error.
pub struct Cases<R> {
    format: Format,
    lines: Lines<R>,
    /// The tile for each byte of the format's alphabet, and [`NOT_A_TILE`] for the rest.
    tiles: [Tile; 256],
    read: u64,
    /// How many cases there are, once that is known.
    total: Option<u64>,
    ended: bool,
}

/// No map has a street tile in it. A plain table of tiles reads faster than one of options.
const NOT_A_TILE: Tile = Tile::Street;

impl<R: Read> Iterator for Cases<R> {
    type Item = Result<Setup, ContestError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let case = match self.format {
            Format::Boj9328 => self.boj9328(),
            Format::Poj2157 => self.poj2157(),
            Format::Keymaze => self.keymaze(),
        };
        self.read += 1;
        self.ended = !matches!(case, Ok(Some(_)));
        case.transpose()
    }
}

impl<R: Read> Cases<R> {
    pub fn new(format: Format, input: R) -> Self {
        let tiles =
            std::array::from_fn(|byte| format.tile(byte as u8 as char).unwrap_or(NOT_A_TILE));
        Self { format, lines: Lines::new(input), tiles, read: 0, total: None, ended: false }
    }

    fn boj9328(&mut self) -> Result<Option<Setup>, ContestError> {
        let total = match self.total {
            Some(total) => total,
            None => {
                self.lines.require(|| "the number of cases".into())?;
                self.numbers::<1>("the number of cases")?[0]
            }
        };
        self.total = Some(total);
        if self.read == total {
            if self.lines.advance()? {
                let cases = counted(total, "case");
                return Err(self.lines.fault(format!("more follows the {cases} announced")));
            }
            return Ok(None);
        }
        let case = self.read + 1;
        self.lines.require(|| format!("case {case} of {total}"))?;
        let size = self.numbers("a height and a width")?;
        let map = self.map(Some(size))?;

        self.lines.require(|| format!("the keys of case {case}, or `0`"))?;
        let keys = self.lines.current();
        if keys != "0" && !keys.bytes().all(|key| key.is_ascii_lowercase()) {
            return Err(self.unexpected("the keys held, in lower case, or `0`"));
        }
        let pocket = keys.chars().filter_map(Letter::new).collect();
        Ok(Some(Setup { street: true, pocket, ..Setup::new(map) }))
    }

    fn poj2157(&mut self) -> Result<Option<Setup>, ContestError> {
        if self.read == 0 {
            self.lines.require(|| "the first case".into())?;
        } else if !self.lines.advance()? {
            return Ok(None);
        }
        let size = self.numbers("a height and a width")?;
        if size == [0, 0] {
            return Ok(None);
        }
        let mut setup = Setup::new(self.map(Some(size))?);
        for tile in setup.map.rows().flatten() {
            if let Tile::Door(letter) = *tile {
                setup.locks[letter] = Lock::AllKeys;
            }
        }
        Ok(Some(setup))
    }

    fn keymaze(&mut self) -> Result<Option<Setup>, ContestError> {
        if self.read > 0 {
            return Ok(None);
        }
        Ok(Some(Setup { goal: Goal::Keys, ..Setup::new(self.map(None)?) }))
    }

    /// The current line as so many numbers.
    fn numbers<const N: usize>(&self, meaning: &str) -> Result<[u64; N], ContestError> {
        let numbers: Option<Vec<u64>> =
            self.lines.current().split_whitespace().map(|word| word.parse().ok()).collect();
        numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| self.unexpected(meaning))
    }

    fn unexpected(&self, wanted: &str) -> ContestError {
        self.lines.fault(format!("expected {wanted}, but found {}", quoted(self.lines.current())))
    }

    /// Reads a map of a given height and width, or else of all the lines that are left.
    fn map(&mut self, size: Option<[u64; 2]>) -> Result<Grid<Tile>, ContestError> {
        let limit = || format!("a map may be from 1 x 1 to {0} x {0} tiles", Board::MAX_SIDE);
        if size.iter().flatten().any(|side| !(1..=Board::MAX_SIDE as u64).contains(side)) {
            return Err(self.lines.fault(limit()));
        }
        let (height, mut width) =
            size.map(|[height, width]| (height as usize, width as usize)).unzip();
        let mut tiles = Vec::with_capacity(height.unwrap_or(0) * width.unwrap_or(0));
        let mut seen = vec![0; self.format.unique().len()];
        let (case, mut rows) = (self.read + 1, 0);
        while Some(rows) != height {
            if height.is_some() || rows == 0 {
                self.lines.require(|| format!("row {} of case {case}", rows + 1))?;
            } else if !self.lines.advance()? {
                break;
            } else if self.lines.follows_blank() {
                let message = "more follows the blank line that ends the one grid".into();
                return Err(self.lines.fault(message));
            }
            rows += 1;
            let row = self.lines.current();
            let width = *width.get_or_insert(row.len());
            if rows.max(width) > Board::MAX_SIDE {
                return Err(self.lines.fault(limit()));
            }
            self.row(width, &mut tiles)?;
            for (&glyph, seen) in self.format.unique().iter().zip(&mut seen) {
                *seen += row.matches(glyph).count();
                if *seen > 1 {
                    return Err(self.lines.fault(format!("the map has a second `{glyph}`")));
                }
            }
        }
        match self.format.unique().iter().zip(seen).find(|(_, seen)| *seen == 0) {
            Some((glyph, _)) => {
                Err(self.lines.fault(format!("the map ends with no `{glyph}` in it")))
            }
            None => Ok(Grid::new(tiles.len() / rows, tiles)),
        }
    }

    /// Adds the current line to a map.
    fn row(&self, width: usize, tiles: &mut Vec<Tile>) -> Result<(), ContestError> {
        let (row, start) = (self.lines.current(), tiles.len());
        tiles.extend(row.bytes().map(|byte| self.tiles[usize::from(byte)]));
        // Unlike `any`, a fold has no early exit and so is vectorised.
        if tiles[start..].iter().fold(false, |found, tile| found | matches!(*tile, NOT_A_TILE))
            && let Some(glyph) = row.chars().find(|&glyph| self.format.tile(glyph).is_none())
        {
            let (glyph, alphabet) = (character(glyph), self.format.alphabet());
            return Err(self.lines.fault(format!("{glyph} is not a tile; a row has {alphabet}")));
        }
        if row.len() != width {
            let found = counted(row.len(), "tile");
            return Err(self.lines.fault(format!("the row has {found}, but should have {width}")));
        }
        Ok(())
    }
}
