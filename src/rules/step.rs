//! One move of the thief: what it does, what forbids it, and taking it back.

use super::{Board, Cell, Direction, Letter, PerLetter, State, Tile, state::ThiefState};

/// What a step took or spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    TookDocument,
    TookKey(Letter),
    SpentKey(Letter),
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
    /// Moves the thief one tile. A blocked step changes nothing.
    #[inline]
    pub fn step(&self, state: &mut State, direction: Direction) -> Result<Step, Blocked> {
        let step = self.foresee(state, &state.thief, direction)?;
        self.retake(state, step);
        Ok(step)
    }

    /// Makes a step again, in the state that it was first made in.
    #[inline]
    pub fn retake(&self, state: &mut State, step: Step) {
        self.advance(&mut state.thief, step);
        if step.effect.is_some() {
            state.toggle_used(step.to);
        }
    }

    /// Takes back the last step made.
    pub fn unstep(&self, state: &mut State, step: Step) {
        state.thief.at = step.from;
        self.count(&mut state.thief, step, -1);
        if step.effect.is_some() {
            state.toggle_used(step.to);
        }
    }

    /// What stepping on this cell now would take or spend, if its lock allows.
    #[inline]
    pub fn enter(&self, state: &State, cell: Cell) -> Result<Option<Effect>, Blocked> {
        self.enter_holding(state, state.keys(), cell)
    }

    /// The tile that would forbid a step from anywhere, to a thief with these keys, and why.
    pub fn obstacle(
        &self,
        state: &State,
        keys: &PerLetter<u32>,
        from: Cell,
        direction: Direction,
    ) -> Option<(Cell, Blocked)> {
        let Some(to) = self.passage(from, direction) else {
            return Some(self.barrier(from, direction));
        };
        Some((to, self.enter_holding(state, keys, to).err()?))
    }

    /// Why there is no [passage](Self::passage).
    fn barrier(&self, from: Cell, direction: Direction) -> (Cell, Blocked) {
        let to = self.beside(from, direction);
        if self.tile(to) == Tile::Wall {
            (to, Blocked::Wall)
        } else {
            (if self.tile(from).passes(direction) { to } else { from }, Blocked::Turnstile)
        }
    }

    /// The step that `thief` would make, with the map as it is in `state`.
    #[inline]
    pub(super) fn foresee(
        &self,
        state: &State,
        thief: &ThiefState,
        direction: Direction,
    ) -> Result<Step, Blocked> {
        let from = thief.at;
        let to = self.passage(from, direction).ok_or_else(|| self.barrier(from, direction).1)?;
        let effect = self.enter_holding(state, &thief.keys, to)?;
        let (unlocked, reversible) = match effect {
            None | Some(Effect::TookDocument) => (None, self.tile(to).passes(direction.opposite())),
            Some(Effect::TookKey(letter)) => {
                (self.unlocks(letter, thief.keys[letter] + 1).then_some(letter), true)
            }
            Some(Effect::SpentKey(_)) => (None, false),
        };
        Ok(Step { from, to, direction, effect, crossing: self.crossing(to), unlocked, reversible })
    }

    /// The part of a step that leaves the map alone.
    #[inline]
    pub(super) fn advance(&self, thief: &mut ThiefState, step: Step) {
        thief.at = step.to;
        self.count(thief, step, 1);
    }

    /// Adds what a step took or spent to what is in hand, or with a `sign` of -1 takes it off.
    #[inline]
    fn count(&self, thief: &mut ThiefState, step: Step, sign: i32) {
        let Some(effect) = step.effect else { return };
        let add = |count: &mut u32, change: i32| *count = count.strict_add_signed(change);
        if self.is_loot(step.to) {
            add(&mut thief.loot, sign);
        }
        match effect {
            Effect::TookDocument => {}
            Effect::TookKey(letter) => add(&mut thief.keys[letter], sign),
            Effect::SpentKey(letter) => add(&mut thief.keys[letter], -sign),
        }
    }

    #[inline]
    fn enter_holding(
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

    #[inline]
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
}
