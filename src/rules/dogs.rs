//! Where the guard dogs stand, and the steps that they took. [`chase`](super::chase) moves them.

use std::ops::Deref;

use super::{Cell, Direction};

/// The steps that a dog takes for each of the thief's.
pub(super) const PACE: usize = 2;

/// Where each dog stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dogs {
    pub(super) cells: [Cell; Self::MAX],
    count: u32,
}

impl Dogs {
    pub const MAX: usize = 8;
    pub const NONE: Self = Self { cells: [Cell::from_index(0); Self::MAX], count: 0 };

    /// `None` if there are too many.
    pub(super) fn new(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        cells.into_iter().try_fold(Self::NONE, |mut dogs, cell| {
            *dogs.cells.get_mut(dogs.count as usize)? = cell;
            Some(Self { count: dogs.count + 1, ..dogs })
        })
    }
}

impl Deref for Dogs {
    type Target = [Cell];

    #[inline]
    fn deref(&self) -> &[Cell] {
        &self.cells[..self.count as usize]
    }
}

/// The steps that the dogs took after one move. [`Board::trots`](super::Board::trots) spells them out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chase {
    /// A bit for each step that could be taken, in order: whether it was.
    taken: u16,
    /// Two bits for each: its place in [`Direction::ALL`].
    directions: u32,
}

impl Chase {
    /// No dog moved.
    pub const NONE: Self = Self { taken: 0, directions: 0 };

    pub(super) fn push(&mut self, turn: usize, direction: Direction) {
        self.taken |= 1 << turn;
        self.directions |= (direction as u32) << (2 * turn);
    }

    /// Each step in order: the dog that took it, and which way.
    #[inline]
    pub fn steps(self) -> impl Iterator<Item = (usize, Direction)> {
        let mut left = self.taken;
        std::iter::from_fn(move || {
            let turn = (left != 0).then(|| left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some((turn / PACE, Direction::ALL[(self.directions >> (2 * turn) & 3) as usize]))
        })
    }
}
