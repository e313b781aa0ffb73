//! Where the thief can get to, in time linear in the map.
//!
//! One flood spreads from the thief. A shut door joins the waiting list of its letter, and the
//! list joins the flood when enough keys of that letter have been reached. Without turnstiles and
//! single-use locks the result is exact. With them it is an upper limit, because the flood never
//! has to choose between two ways.

use crate::rules::{Board, Cell, Direction, PerLetter, State, Tile};

#[derive(Clone, Debug)]
pub struct Reach {
    reached: Vec<bool>,
    keys: PerLetter<u32>,
    loot: u32,
    can_leave: bool,
}

impl Reach {
    pub fn of(board: &Board, state: &State) -> Self {
        let mut reach = Self {
            reached: vec![false; board.cell_count()],
            keys: *state.keys(),
            loot: state.loot(),
            can_leave: false,
        };
        let mut waiting = PerLetter::<Vec<Cell>>::default();
        let mut frontier = vec![state.at()];
        reach.reached[state.at().index()] = true;
        while let Some(cell) = frontier.pop() {
            if !state.has_used(cell) {
                match board.tile(cell) {
                    Tile::Door(letter) if reach.keys[letter] < board.keys_needed(letter) => {
                        waiting[letter].push(cell);
                        continue;
                    }
                    Tile::Key(letter) => {
                        reach.keys[letter] += 1;
                        if reach.keys[letter] >= board.keys_needed(letter) {
                            frontier.append(&mut waiting[letter]);
                        }
                    }
                    _ => {}
                }
                reach.loot += u32::from(board.is_loot(cell));
            }
            reach.can_leave |= board.may_leave_from(cell);
            for direction in Direction::ALL {
                if let Some(next) = board.passage(cell, direction)
                    && !std::mem::replace(&mut reach.reached[next.index()], true)
                {
                    frontier.push(next);
                }
            }
        }
        for shut in waiting.iter().flat_map(|(_, doors)| doors) {
            reach.reached[shut.index()] = false;
        }
        reach
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.reached[cell.index()]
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
}
