//! One move of the thief: what it does, what forbids it, and taking it back.

use super::{
    Board, Cell, Chase, Direction, Dogs, Letter, PerLetter, State, Tile,
    state::{Actors, Used},
};

/// What a step did to the tile that it led into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    TookDocument,
    TookKey(Letter),
    SpentKey(Letter),
    CrackedGlass,
    FlippedSwitch,
}

impl Effect {
    /// Whether a route may go somewhere for its sake. Glass only lies on the way.
    pub const fn is_stop(self) -> bool {
        match self {
            Self::TookDocument | Self::TookKey(_) | Self::SpentKey(_) | Self::FlippedSwitch => true,
            Self::CrackedGlass => false,
        }
    }

    /// Whether the tile can have it only once.
    #[inline]
    pub const fn uses_up(self) -> bool {
        match self {
            Self::TookDocument | Self::TookKey(_) | Self::SpentKey(_) | Self::CrackedGlass => true,
            Self::FlippedSwitch => false,
        }
    }
}

/// What a step led into that may bar the way, or lead out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crossing {
    /// A door that a key in hand holds open.
    Door(Letter),
    /// A single-use door, whether this step or an earlier one paid for it.
    PaidDoor(Letter),
    Turnstile,
    Detector,
    Shutter,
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
    /// What the dogs did after it.
    pub chase: Chase,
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
    #[error("the detector lets nobody through with a key")]
    Detector,
    #[error("the glass is cracked")]
    CrackedGlass,
    #[error("the shutter is shut")]
    Shutter,
    #[error("a dog is in the way")]
    Dog,
    /// The chase goes as far as the step with which this dog would reach the thief.
    #[error("a dog would catch the thief there")]
    Caught { dog: usize, chase: Chase },
}

fn missing_keys(letter: Letter, held: u32, needed: u32) -> String {
    match needed {
        1 => format!("key {}", letter.key()),
        _ => format!("all {needed} {} keys ({held} in hand)", letter.key()),
    }
}

impl Board {
    /// Moves the thief one tile, and then the dogs. A blocked step changes nothing.
    #[inline(always)]
    pub fn step(&self, state: &mut State, direction: Direction) -> Result<Step, Blocked> {
        // Most steps lead onto bare floor. Told apart first, they cost a replay next to nothing.
        let (from, to) = (state.at(), self.beside(state.at(), direction));
        if self.tile(to) != Tile::Floor || self.tile(from).is_gate() || self.has_security() {
            return self.eventful_step(state, direction);
        }
        state.actors.at = to;
        let (effect, crossing, unlocked, chase) = (None, None, None, Chase::NONE);
        Ok(Step { from, to, direction, effect, crossing, unlocked, chase, reversible: true })
    }

    #[inline(never)]
    fn eventful_step(&self, state: &mut State, direction: Direction) -> Result<Step, Blocked> {
        let step = self.preview(state, direction)?;
        self.retake(state, step);
        Ok(step)
    }

    /// What [`Board::step`] would do.
    #[inline]
    pub fn preview(&self, state: &State, direction: Direction) -> Result<Step, Blocked> {
        self.foresee(&state.actors, &state.used, direction)
    }

    /// Makes a step again, in the state that it was first made in.
    #[inline]
    pub fn retake(&self, state: &mut State, step: Step) {
        self.wear(&mut state.used, &state.actors, step);
        self.advance(&mut state.actors, step);
    }

    /// Takes back the last step made.
    pub fn unstep(&self, state: &mut State, step: Step) {
        self.recall_dogs(&mut state.actors, step.chase);
        state.actors.at = step.from;
        self.count(&mut state.actors, step, -1);
        self.wear(&mut state.used, &state.actors, step);
    }

    /// Whether a step, made with the dogs here, does more than move the thief and the dogs.
    #[inline]
    pub fn changes_map(&self, dogs: &Dogs, step: Step) -> bool {
        step.effect.is_some() || self.trots(dogs, step.chase).any(|trot| trot.effect.is_some())
    }

    /// What stepping on this cell now would do, if the tile allows. Dogs are not looked at.
    #[inline]
    pub fn enter(&self, state: &State, cell: Cell) -> Result<Option<Effect>, Blocked> {
        self.admit(&state.actors, cell, || state.has_used(cell))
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
        let actors = Actors { keys: *keys, ..state.actors };
        Some((to, self.admit(&actors, to, || state.has_used(to)).err()?))
    }

    /// Why there is no [passage](Self::passage).
    pub(super) fn barrier(&self, from: Cell, direction: Direction) -> (Cell, Blocked) {
        let to = self.beside(from, direction);
        if self.tile(to) == Tile::Wall {
            (to, Blocked::Wall)
        } else {
            (if self.tile(from).passes(direction) { to } else { from }, Blocked::Turnstile)
        }
    }

    #[inline]
    pub(super) fn foresee(
        &self,
        actors: &Actors,
        used: &Used,
        direction: Direction,
    ) -> Result<Step, Blocked> {
        let from = actors.at;
        let to = self.passage(from, direction).ok_or_else(|| self.barrier(from, direction).1)?;
        let effect = self.admit(actors, to, || used.contains(to))?;
        let (unlocked, reversible) = match effect {
            None | Some(Effect::TookDocument) => (None, self.tile(to).passes(direction.opposite())),
            Some(Effect::TookKey(letter)) => (
                self.unlocks(letter, actors.keys[letter] + 1).then_some(letter),
                !self.key_can_hurt(letter),
            ),
            Some(Effect::SpentKey(_) | Effect::CrackedGlass | Effect::FlippedSwitch) => {
                (None, false)
            }
        };
        let (crossing, chase) = (self.crossing(to), Chase::NONE);
        let mut step = Step { from, to, direction, effect, crossing, unlocked, chase, reversible };
        if self.has_security() {
            step.reversible &= self.admit(actors, from, || used.contains(from)) == Ok(None);
            if !actors.dogs.is_empty() {
                step.chase = self.chase(actors, used, step)?;
                step.reversible &= step.chase == Chase::NONE && self.dogs_are_held(actors, used);
            }
        }
        Ok(step)
    }

    /// The part of a step that leaves the map alone.
    #[inline]
    pub(super) fn advance(&self, actors: &mut Actors, step: Step) {
        actors.at = step.to;
        self.count(actors, step, 1);
        if step.chase != Chase::NONE {
            self.send_dogs(actors, step.chase);
        }
    }

    /// Marks the tiles that a step uses up, or unmarks them. `actors` is from before the step.
    #[inline]
    pub(super) fn wear(&self, used: &mut Used, actors: &Actors, step: Step) {
        if step.effect.is_some_and(Effect::uses_up) {
            used.toggle(step.to);
        }
        if step.chase != Chase::NONE {
            let trots = self.trots(&actors.dogs, step.chase);
            trots
                .filter(|trot| trot.effect.is_some_and(Effect::uses_up))
                .for_each(|trot| used.toggle(trot.to));
        }
    }

    /// Adds what a step took or spent to what is in hand, or with a `sign` of -1 takes it off.
    #[inline]
    fn count(&self, actors: &mut Actors, step: Step, sign: i32) {
        let Some(effect) = step.effect else { return };
        let add = |count: &mut u32, change: i32| *count = count.strict_add_signed(change);
        if self.is_loot(step.to) {
            add(&mut actors.loot, sign);
        }
        match effect {
            Effect::TookDocument | Effect::CrackedGlass => {}
            Effect::TookKey(letter) => add(&mut actors.keys[letter], sign),
            Effect::SpentKey(letter) => add(&mut actors.keys[letter], -sign),
            Effect::FlippedSwitch => actors.flipped ^= true,
        }
    }

    /// What a tile does when the thief steps on it.
    #[inline]
    pub(super) fn admit(
        &self,
        actors: &Actors,
        cell: Cell,
        is_used: impl Fn() -> bool,
    ) -> Result<Option<Effect>, Blocked> {
        match self.tile(cell) {
            Tile::Wall => Err(Blocked::Wall),
            Tile::Floor | Tile::Start | Tile::Dog | Tile::Exit | Tile::Street => Ok(None),
            Tile::Turnstile(_) => Ok(None),
            Tile::Document | Tile::Key(_) | Tile::Door(_) if is_used() => Ok(None),
            Tile::Document => Ok(Some(Effect::TookDocument)),
            Tile::Key(letter) => Ok(Some(Effect::TookKey(letter))),
            Tile::Door(letter) => {
                let (held, needed) = (actors.keys[letter], self.keys_needed(letter));
                if held < needed {
                    return Err(Blocked::Locked { letter, held, needed });
                }
                Ok(self.lock(letter).spends_key().then_some(Effect::SpentKey(letter)))
            }
            Tile::Detector if actors.keys != PerLetter::default() => Err(Blocked::Detector),
            Tile::Glass if is_used() => Err(Blocked::CrackedGlass),
            Tile::Shutter { shut } if shut != actors.flipped => Err(Blocked::Shutter),
            Tile::Detector | Tile::Shutter { .. } => Ok(None),
            Tile::Glass => Ok(Some(Effect::CrackedGlass)),
            Tile::Switch => Ok(Some(Effect::FlippedSwitch)),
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
            Tile::Detector => Some(Crossing::Detector),
            Tile::Shutter { .. } => Some(Crossing::Shutter),
            Tile::Exit => Some(Crossing::Exit),
            Tile::Wall | Tile::Floor | Tile::Start | Tile::Street | Tile::Dog => None,
            Tile::Document | Tile::Key(_) | Tile::Glass | Tile::Switch => None,
        }
    }
}
