//! The route from a position to the getaway, and what each of its stops is for.

use super::{Stop, names::Names, stops};
use crate::{
    level::{Level, wording::spelled},
    rules::{Board, Cell, Crossing, Effect, Letter, PerLetter, State, Step, Tile, Walks},
    solver::Reach,
};

pub struct Ahead<'a> {
    pub level: &'a Level,
    pub state: &'a State,
    pub steps: &'a [Step],
    pub stops: Vec<Stop>,
    /// What to call the route.
    pub title: &'static str,
    pub names: &'a Names<'a>,
    /// How many keys of each letter the route's doors ask for.
    keys_used: PerLetter<u32>,
}

impl<'a> Ahead<'a> {
    pub fn new(
        level: &'a Level,
        names: &'a Names,
        state: &'a State,
        steps: &'a [Step],
        proven: bool,
    ) -> Self {
        let title = if proven { "the best route" } else { "the best known route" };
        let (stops, keys_used) = (stops(level.board(), steps), keys_used(level.board(), steps));
        Self { level, state, steps, stops, title, names, keys_used }
    }

    pub fn name(&self, cell: Cell) -> String {
        self.names.of(cell)
    }

    /// The stops after this many moves. A key that merely lies on the way is passed over.
    pub fn targets_after(&self, moves: u32) -> impl Iterator<Item = Stop> {
        self.stops.iter().copied().filter(move |stop| match stop.effect {
            _ if stop.moves <= moves => false,
            _ if self.level.board().is_loot(stop.cell) => true,
            Some(Effect::TookKey(letter)) => self.needs_key(letter),
            Some(Effect::TookDocument | Effect::CrackedGlass) => false,
            Some(Effect::SpentKey(_) | Effect::FlippedSwitch) | None => true,
        })
    }

    /// Whether the route's doors ask for more keys of this letter than are in hand.
    pub fn needs_key(&self, letter: Letter) -> bool {
        self.keys_used[letter] > self.state.keys()[letter]
    }

    /// Why a stop is made when it is, as the rest of a sentence that starts with its name.
    pub fn merit(&self, stop: Stop) -> Option<String> {
        match stop.effect {
            Some(Effect::TookKey(letter)) if self.needs_key(letter) => {
                let verb = if self.keys_used[letter] == 1 { "opens" } else { "helps to open" };
                Some(format!("{verb} {}", self.opened_by(letter, stop)))
            }
            Some(Effect::SpentKey(_)) => {
                let next = self.targets_after(stop.moves).next()?;
                Some(format!("leads to {}", self.name(next.cell)))
            }
            Some(Effect::CrackedGlass | Effect::FlippedSwitch) | None => None,
            _ if self.is_cut_off_later(stop) => {
                Some("is out of reach after the next turnstile".to_owned())
            }
            Some(Effect::TookKey(_) | Effect::TookDocument) => {
                let next = self.targets_after(stop.moves).next()?;
                let direct = Walks::nearest(self.level.board(), self.state, |at| at == next.cell)?;
                let place = match (next.moves as usize).saturating_sub(direct.steps.len()) {
                    0 => "on",
                    1..=4 => "just off",
                    _ => return None,
                };
                Some(format!("lies {place} the way to {}", self.name(next.cell)))
            }
        }
    }

    fn is_cut_off_later(&self, stop: Stop) -> bool {
        let (board, mut state) = (self.level.board(), self.state.clone());
        let past_turnstile = (1..).zip(self.steps).any(|(moves, &step)| {
            board.retake(&mut state, step);
            moves > stop.moves && step.crossing == Some(Crossing::Turnstile)
        });
        past_turnstile && !Reach::of(board, &state).contains(stop.cell)
    }

    /// What the route goes on to, after this key, through the shut doors of its letter.
    fn opened_by(&self, letter: Letter, key: Stop) -> String {
        let without = self.reach_without(letter);
        let behind = || self.targets_after(key.moves).filter(|stop| !without.contains(stop.cell));
        let documents = behind().filter(|stop| stop.effect == Some(Effect::TookDocument)).count();
        let keys: Vec<_> =
            behind().filter(|stop| matches!(stop.effect, Some(Effect::TookKey(_)))).collect();
        match keys[..] {
            _ if documents > 0 => format!("the way to {}", spelled(documents, "document")),
            _ if !without.can_leave() => "the way out".to_owned(),
            [] => self.door_used(letter, key),
            [key] => format!("the way to {}", self.name(key.cell)),
            _ => format!("the way to {}", spelled(keys.len(), "key")),
        }
    }

    /// The first door of this letter that the route passes after the key, and where that leads.
    fn door_used(&self, letter: Letter, key: Stop) -> String {
        let mut later = (1..).zip(self.steps).skip(key.moves as usize);
        let door = later.find(|(_, step)| self.level.board().tile(step.to) == Tile::Door(letter));
        match door.and_then(|(moves, step)| Some((step.to, self.targets_after(moves).next()?))) {
            Some((door, next)) => {
                format!("{} on the way to {}", self.name(door), self.name(next.cell))
            }
            None => format!("door {}", letter.door()),
        }
    }

    /// What would be in reach if the shut doors of this letter were walls.
    fn reach_without(&self, letter: Letter) -> Reach {
        let (board, mut setup) = (self.level.board(), self.level.setup().clone());
        for (cell, tile) in board.tiles() {
            if tile == Tile::Door(letter) && !self.state.has_used(cell) {
                setup.map[board.pos(cell)] = Tile::Wall;
            }
        }
        Reach::of(&Board::new(&setup).expect("the start is where it was"), self.state)
    }
}

fn keys_used(board: &Board, steps: &[Step]) -> PerLetter<u32> {
    let mut used = PerLetter::default();
    for step in steps {
        if let Some(Effect::SpentKey(letter)) = step.effect {
            used[letter] += 1;
        } else if let Some(Crossing::Door(letter)) = step.crossing {
            used[letter] = board.keys_needed(letter);
        }
    }
    used
}
