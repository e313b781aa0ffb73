//! The changing part of a heist.

use super::{Board, Cell, PerLetter};

/// Where the thief stands and what has been used up.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) thief: ThiefState,
    /// One bit a cell: the item was taken, or the single-use door opened.
    used: Vec<u64>,
}

/// The part of a [`State`] that does not grow with the map, so a search can copy it at each step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ThiefState {
    pub at: Cell,
    pub keys: PerLetter<u32>,
    pub loot: u32,
}

impl State {
    pub fn at(&self) -> Cell {
        self.thief.at
    }

    /// The keys in hand, pocket keys included and spent keys not.
    pub fn keys(&self) -> &PerLetter<u32> {
        &self.thief.keys
    }

    pub fn loot(&self) -> u32 {
        self.thief.loot
    }

    /// Whether the item on this cell has been taken, or its single-use door opened.
    #[inline]
    pub fn has_used(&self, cell: Cell) -> bool {
        self.used[cell.index() / 64] >> (cell.index() % 64) & 1 == 1
    }

    pub(super) fn toggle_used(&mut self, cell: Cell) {
        self.used[cell.index() / 64] ^= 1 << (cell.index() % 64);
    }
}

impl Board {
    pub fn start_state(&self) -> State {
        let thief = ThiefState { at: self.start(), keys: *self.pocket(), loot: 0 };
        State { thief, used: vec![0; self.cell_count().div_ceil(64)] }
    }

    pub fn may_leave(&self, state: &State) -> bool {
        self.may_leave_from(state.at())
    }

    /// Whether a move that arrives in this state ends the heist.
    pub fn ends_heist(&self, state: &State, best_haul: u32) -> bool {
        self.may_leave(state) && state.loot() >= best_haul
    }
}
