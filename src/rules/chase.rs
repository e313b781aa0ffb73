//! The guard dogs, who take two steps after each move of the thief.
//!
//! A dog steps left or right towards the thief if it can, else up or down towards the thief if it
//! can, else it stays. That is the chase of Robert Abbott's maze "Theseus and the Minotaur".

use std::cmp::Ordering;

use super::{
    Blocked, Board, Cell, Chase, Direction, Dogs, Effect, State, Step, Tile,
    dogs::PACE,
    state::{Actors, Used},
};

/// One step of one dog.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trot {
    /// Its place in [`State::dogs`].
    pub dog: usize,
    pub from: Cell,
    pub to: Cell,
    pub direction: Direction,
    /// A dog takes nothing, but it cracks glass and flips switches.
    pub effect: Option<Effect>,
}

impl Board {
    /// The steps of a chase in order, given where the dogs stood before it.
    #[inline]
    pub fn trots(&self, dogs: &Dogs, chase: Chase) -> impl Iterator<Item = Trot> + use<'_> {
        let mut cells = dogs.cells;
        chase.steps().map(move |(dog, direction)| {
            let to = self.beside(cells[dog], direction);
            let from = std::mem::replace(&mut cells[dog], to);
            Trot { dog, from, to, direction, effect: self.paw_effect(to) }
        })
    }

    /// The dogs' steps during a walk, given where they stood before it.
    pub fn trots_along(&self, dogs: &Dogs, steps: &[Step]) -> impl Iterator<Item = Trot> {
        let mut dogs = *dogs;
        steps.iter().flat_map(move |step| {
            let trots = self.trots(&dogs, step.chase);
            dogs = self.dogs_after(&dogs, step.chase);
            trots
        })
    }

    /// The steps with which a dog would catch the thief after this move. None, if no dog would.
    pub fn lunge(&self, state: &State, direction: Direction) -> Vec<Trot> {
        let Err(Blocked::Caught { dog, chase }) = self.preview(state, direction) else {
            return Vec::new();
        };
        self.trots(state.dogs(), chase).filter(|trot| trot.dog == dog).collect()
    }

    /// Where the dogs stand after a chase.
    #[inline]
    pub fn dogs_after(&self, dogs: &Dogs, chase: Chase) -> Dogs {
        let mut after = *dogs;
        self.trots(dogs, chase).for_each(|trot| after.cells[trot.dog] = trot.to);
        after
    }

    /// What keeps a dog from coming any nearer to the thief: each way that it would go, in its order
    /// of choice, and the tile that holds it. There is none if it is free to come.
    pub fn restraints(
        &self,
        state: &State,
        dog: usize,
    ) -> impl Iterator<Item = (Direction, Cell)> + use<'_> {
        let from = state.dogs()[dog];
        let is_held = self.next_trot(&state.actors, from, |cell| state.has_used(cell)).is_none();
        let ways = self.ways_towards(from, state.at()).into_iter().flatten();
        ways.filter(move |_| is_held)
            .map(move |way| (way, self.passage(from, way).unwrap_or(self.barrier(from, way).0)))
    }

    /// The first of its [restraints](Self::restraints).
    pub fn restraint(&self, state: &State, dog: usize) -> Option<(Direction, Cell)> {
        self.restraints(state, dog).next()
    }

    /// What the dogs do about a step that the tiles allow.
    pub(super) fn chase(&self, before: &Actors, used: &Used, step: Step) -> Result<Chase, Blocked> {
        if before.dogs.contains(&step.to) {
            return Err(Blocked::Dog);
        }
        let (mut actors, mut chase) = (*before, Chase::NONE);
        self.advance(&mut actors, step);
        for dog in 0..before.dogs.len() {
            for turn in PACE * dog..PACE * (dog + 1) {
                // `used` is from before this move, in which glass may have cracked or a door opened.
                let is_used = |cell| {
                    used.contains(cell)
                        || cell == step.to && step.effect.is_some()
                        || self
                            .trots(&before.dogs, chase)
                            .any(|trot| trot.to == cell && trot.effect.is_some())
                };
                let Some((direction, to)) = self.next_trot(&actors, actors.dogs[dog], is_used)
                else {
                    break;
                };
                chase.push(turn, direction);
                if to == step.to {
                    return Err(Blocked::Caught { dog, chase });
                }
                actors.dogs.cells[dog] = to;
                actors.flipped ^= self.paw_effect(to) == Some(Effect::FlippedSwitch);
            }
        }
        Ok(chase)
    }

    /// Whether no dog would move if the thief had just stepped to where they stand.
    pub(super) fn dogs_are_held(&self, actors: &Actors, used: &Used) -> bool {
        let is_held = |&dog| self.next_trot(actors, dog, |cell| used.contains(cell)).is_none();
        actors.dogs.iter().all(is_held)
    }

    pub(super) fn send_dogs(&self, actors: &mut Actors, chase: Chase) {
        for trot in self.trots(&actors.dogs, chase) {
            actors.dogs.cells[trot.dog] = trot.to;
            actors.flipped ^= trot.effect == Some(Effect::FlippedSwitch);
        }
    }

    /// Takes back [`Self::send_dogs`]. Neither sums of steps nor flips depend on their order.
    pub(super) fn recall_dogs(&self, actors: &mut Actors, chase: Chase) {
        for (dog, direction) in chase.steps() {
            actors.dogs.cells[dog] = self.beside(actors.dogs[dog], direction.opposite());
        }
        for trot in self.trots(&actors.dogs, chase) {
            actors.flipped ^= trot.effect == Some(Effect::FlippedSwitch);
        }
    }

    #[inline]
    fn next_trot(
        &self,
        actors: &Actors,
        from: Cell,
        is_used: impl Fn(Cell) -> bool,
    ) -> Option<(Direction, Cell)> {
        self.ways_towards(from, actors.at).into_iter().flatten().find_map(|direction| {
            let to = self.passage(from, direction)?;
            let is_open = !actors.dogs.contains(&to) && self.admits_dog(actors, to, || is_used(to));
            is_open.then_some((direction, to))
        })
    }

    /// Across first, then up or down.
    #[inline]
    fn ways_towards(&self, from: Cell, target: Cell) -> [Option<Direction>; 2] {
        let (from, target) = (self.pos(from), self.pos(target));
        let towards = |order, less, greater| match order {
            Ordering::Less => Some(less),
            Ordering::Equal => None,
            Ordering::Greater => Some(greater),
        };
        [
            towards(target.x.cmp(&from.x), Direction::Left, Direction::Right),
            towards(target.y.cmp(&from.y), Direction::Up, Direction::Down),
        ]
    }

    #[inline]
    fn admits_dog(&self, actors: &Actors, cell: Cell, is_used: impl Fn() -> bool) -> bool {
        match self.tile(cell) {
            Tile::Wall | Tile::Exit | Tile::Street => false,
            Tile::Floor | Tile::Start | Tile::Dog | Tile::Document | Tile::Key(_) => true,
            Tile::Turnstile(_) | Tile::Detector | Tile::Switch => true,
            // These are open to a dog when the thief could pass without spending a key.
            Tile::Door(_) | Tile::Glass | Tile::Shutter { .. } => self
                .admit(actors, cell, is_used)
                .is_ok_and(|effect| !matches!(effect, Some(Effect::SpentKey(_)))),
        }
    }

    #[inline]
    fn paw_effect(&self, cell: Cell) -> Option<Effect> {
        match self.tile(cell) {
            Tile::Glass => Some(Effect::CrackedGlass),
            Tile::Switch => Some(Effect::FlippedSwitch),
            Tile::Wall | Tile::Floor | Tile::Start | Tile::Dog | Tile::Exit | Tile::Street => None,
            Tile::Document | Tile::Key(_) | Tile::Door(_) | Tile::Turnstile(_) => None,
            Tile::Detector | Tile::Shutter { .. } => None,
        }
    }
}
