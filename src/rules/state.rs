//! The changing part of a heist, and the step that changes it.

use super::{Board, Cell, Direction, Letter, PerLetter, Tile};

/// Where the thief stands and what has been used up.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    at: Cell,
    /// One bit a cell: the item was taken, or the single-use door opened.
    used: Vec<u64>,
    keys: PerLetter<u32>,
    loot: u32,
}

impl State {
    pub fn at(&self) -> Cell {
        self.at
    }

    /// The keys in hand, pocket keys included and spent keys not.
    pub fn keys(&self) -> &PerLetter<u32> {
        &self.keys
    }

    pub fn loot(&self) -> u32 {
        self.loot
    }

    /// Whether the item on this cell has been taken, or its single-use door opened.
    #[inline]
    pub fn has_used(&self, cell: Cell) -> bool {
        self.used[cell.index() / 64] >> (cell.index() % 64) & 1 == 1
    }

    fn toggle_used(&mut self, cell: Cell) {
        self.used[cell.index() / 64] ^= 1 << (cell.index() % 64);
    }
}

/// What a step took or spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    TookDocument,
    TookKey(Letter),
    SpentKey(Letter),
}

impl Effect {
    /// The letter whose count of keys in hand it changes, and by how much.
    pub const fn key_change(self) -> Option<(Letter, i32)> {
        match self {
            Self::TookDocument => None,
            Self::TookKey(letter) => Some((letter, 1)),
            Self::SpentKey(letter) => Some((letter, -1)),
        }
    }
}

/// What a step led into, other than plain ground or an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crossing {
    /// A door that a key in hand holds open.
    Door(Letter),
    /// A single-use door, whether this step or an earlier one paid for it.
    PaidDoor(Letter),
    Turnstile,
    Exit,
}

/// A move that was made: all that happened, and all that is needed to take it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub from: Cell,
    pub to: Cell,
    pub direction: Direction,
    pub effect: Option<Effect>,
    pub crossing: Option<Crossing>,
    /// The letter whose doors the key just taken has opened.
    pub unlocked: Option<Letter>,
    /// Whether walking back undoes it, so that it can lose nothing but moves. The step out of a
    /// turnstile is forced, so only the step into it counts against this.
    pub reversible: bool,
}

/// Why a step cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Blocked {
    #[error("a wall is in the way")]
    Wall,
    #[error("the turnstile does not turn that way")]
    Turnstile,
    #[error("door {} needs {}", .letter.door(), missing_keys(*.letter, *.held, *.needed))]
    Locked { letter: Letter, held: u32, needed: u32 },
}

fn missing_keys(letter: Letter, held: u32, needed: u32) -> String {
    match needed {
        1 => format!("key {}", letter.key()),
        _ => format!("all {needed} {} keys ({held} in hand)", letter.key()),
    }
}

impl Board {
    pub fn start_state(&self) -> State {
        State {
            at: self.start(),
            used: vec![0; self.cell_count().div_ceil(64)],
            keys: *self.pocket(),
            loot: 0,
        }
    }

    pub fn may_leave(&self, state: &State) -> bool {
        self.may_leave_from(state.at)
    }

    /// Whether stepping on this cell now would take an item or spend a key, if its lock allows.
    #[inline]
    pub fn enter(&self, state: &State, cell: Cell) -> Result<Option<Effect>, Blocked> {
        self.enter_holding(state, &state.keys, cell)
    }

    /// Like [`Board::enter`], for a search that keeps its own count of the keys in hand.
    #[inline]
    pub fn enter_holding(
        &self,
        state: &State,
        keys: &PerLetter<u32>,
        cell: Cell,
    ) -> Result<Option<Effect>, Blocked> {
        match self.tile(cell) {
            Tile::Wall => Err(Blocked::Wall),
            Tile::Floor | Tile::Start | Tile::Exit | Tile::Street | Tile::Turnstile(_) => Ok(None),
            Tile::Document | Tile::Key(_) | Tile::Door(_) if state.has_used(cell) => Ok(None),
            Tile::Document => Ok(Some(Effect::TookDocument)),
            Tile::Key(letter) => Ok(Some(Effect::TookKey(letter))),
            Tile::Door(letter) => {
                let (held, needed) = (keys[letter], self.keys_needed(letter));
                if held < needed {
                    return Err(Blocked::Locked { letter, held, needed });
                }
                Ok(self.lock(letter).spends_key().then_some(Effect::SpentKey(letter)))
            }
        }
    }

    /// Moves the thief one tile. A blocked step changes nothing.
    #[inline]
    pub fn step(&self, state: &mut State, direction: Direction) -> Result<Step, Blocked> {
        let from = state.at;
        let Some(to) = self.passage(from, direction) else {
            return Err(match self.tile(self.beside(from, direction)) {
                Tile::Wall => Blocked::Wall,
                _ => Blocked::Turnstile,
            });
        };
        let effect = self.enter(state, to)?;
        state.at = to;
        if let Some(effect) = effect {
            self.apply(state, to, effect, 1);
        }
        let unlocked = match effect {
            Some(Effect::TookKey(letter)) if self.unlocks(letter, state.keys[letter]) => {
                Some(letter)
            }
            _ => None,
        };
        let crossing = self.crossing(to);
        let spent_key = matches!(effect, Some(Effect::SpentKey(_)));
        let reversible = !spent_key && self.tile(to).passes(direction.opposite());
        Ok(Step { from, to, direction, effect, crossing, unlocked, reversible })
    }

    fn crossing(&self, cell: Cell) -> Option<Crossing> {
        match self.tile(cell) {
            Tile::Door(letter) if self.lock(letter).spends_key() => {
                Some(Crossing::PaidDoor(letter))
            }
            Tile::Door(letter) => Some(Crossing::Door(letter)),
            Tile::Turnstile(_) => Some(Crossing::Turnstile),
            Tile::Exit => Some(Crossing::Exit),
            Tile::Wall | Tile::Floor | Tile::Start | Tile::Street => None,
            Tile::Document | Tile::Key(_) => None,
        }
    }

    /// Takes back the last step made.
    pub fn unstep(&self, state: &mut State, step: Step) {
        state.at = step.from;
        if let Some(effect) = step.effect {
            self.apply(state, step.to, effect, -1);
        }
    }

    fn apply(&self, state: &mut State, cell: Cell, effect: Effect, sign: i32) {
        let add = |count: &mut u32, change: i32| *count = count.strict_add_signed(change);
        state.toggle_used(cell);
        if self.is_loot(cell) {
            add(&mut state.loot, sign);
        }
        if let Some((letter, change)) = effect.key_change() {
            add(&mut state.keys[letter], change * sign);
        }
    }

    /// Whether a move that arrives in this state ends the heist.
    pub fn ends_heist(&self, state: &State, best_haul: u32) -> bool {
        self.may_leave(state) && state.loot >= best_haul
    }
}
