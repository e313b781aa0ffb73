//! The changing part of a heist.

use super::{Board, Cell, Dogs, PerLetter};

/// Where everyone stands, what is in hand and what has been used up.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) actors: Actors,
    pub(super) used: Used,
}

/// The part of a [`State`] that does not grow with the map, so a search can copy it at each step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Actors {
    pub at: Cell,
    pub keys: PerLetter<u32>,
    pub loot: u32,
    pub dogs: Dogs,
    pub flipped: bool,
}

/// One bit a cell: the item was taken, the single-use door opened, or the glass cracked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Used(Vec<u64>);

impl Used {
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 == 1
    }

    #[inline]
    pub fn toggle(&mut self, cell: Cell) {
        self.0[cell.index() / 64] ^= 1 << (cell.index() % 64);
    }
}

impl State {
    pub fn at(&self) -> Cell {
        self.actors.at
    }

    /// The keys in hand, pocket keys included and spent keys not.
    pub fn keys(&self) -> &PerLetter<u32> {
        &self.actors.keys
    }

    pub fn loot(&self) -> u32 {
        self.actors.loot
    }

    pub fn dogs(&self) -> &Dogs {
        &self.actors.dogs
    }

    /// Whether the thief or a dog stands on this cell.
    pub fn is_occupied(&self, cell: Cell) -> bool {
        self.at() == cell || self.dogs().contains(&cell)
    }

    /// Whether every shutter stands the other way from how it started.
    pub fn is_flipped(&self) -> bool {
        self.actors.flipped
    }

    /// Whether the item on this cell has been taken, its single-use door opened or its glass cracked.
    #[inline]
    pub fn has_used(&self, cell: Cell) -> bool {
        self.used.contains(cell)
    }

    pub fn without_dogs(&self) -> Self {
        Self { actors: Actors { dogs: Dogs::NONE, ..self.actors }, used: self.used.clone() }
    }

    /// Moves everyone, and changes nothing else. A search can so keep one state for all the
    /// positions that differ only in where the thief and the dogs stand.
    #[inline]
    pub(crate) fn place(&mut self, thief: Cell, dogs: Dogs) {
        (self.actors.at, self.actors.dogs) = (thief, dogs);
    }
}

impl Board {
    pub fn start_state(&self) -> State {
        let (at, keys, dogs) = (self.start(), *self.pocket(), *self.dogs());
        State {
            actors: Actors { at, keys, loot: 0, dogs, flipped: false },
            used: Used(vec![0; self.cell_count().div_ceil(64)]),
        }
    }

    /// Whether the thief has a key that no door will take, and so can pass no detector again.
    pub fn holds_key_for_good(&self, state: &State) -> bool {
        state.keys().iter().any(|(letter, &held)| held > 0 && !self.lock(letter).spends_key())
    }

    pub fn may_leave(&self, state: &State) -> bool {
        self.may_leave_from(state.at())
    }

    /// Whether a move that arrives in this state ends the heist.
    pub fn ends_heist(&self, state: &State, best_haul: u32) -> bool {
        self.may_leave(state) && state.loot() >= best_haul
    }
}
