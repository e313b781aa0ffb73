//! The route from a position to the getaway, and what each of its stops is for.

use super::{Stop, names::Names, replay::Replay, stops};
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

/// A dog that cannot get any nearer.
pub struct Hold {
    /// The moves made by then.
    pub moves: usize,
    pub dog: usize,
    pub holder: Cell,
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

    /// A dog's name, by where it stands now.
    pub fn dog(&self, dog: usize) -> String {
        self.names.dog(self.state.dogs()[dog])
    }

    pub fn replay(&self) -> Replay<'a> {
        Replay::starting_at(self.level.board(), self.state.clone(), self.steps)
    }

    /// The first time, from so many moves on, that a dog is held as `is_wanted` asks. The tile that
    /// the thief stands on does not count.
    pub fn first_hold(&self, from: usize, is_wanted: impl Fn(usize, Cell) -> bool) -> Option<Hold> {
        let mut replay = self.replay();
        (from..self.steps.len()).find_map(|moves| {
            let state = replay.after(moves);
            (0..state.dogs().len()).find_map(|dog| {
                let mut holders = self.level.board().restraints(state, dog).map(|(_, cell)| cell);
                let holder = holders.find(|&cell| cell != state.at() && is_wanted(dog, cell))?;
                Some(Hold { moves, dog, holder })
            })
        })
    }

    /// What comes of the flip on this move before the next: "opens the shutter".
    pub fn gain_by_flip(&self, moves: usize) -> Option<String> {
        let (board, mut replay) = (self.level.board(), self.replay());
        let flipped = replay.after(moves).is_flipped();
        let mut until_next =
            (moves..self.steps.len()).take_while(|&at| replay.after(at).is_flipped() == flipped);
        let mut last = moves;
        if let Some(at) = until_next.find(|&at| {
            last = at;
            self.steps[at].crossing == Some(Crossing::Shutter)
        }) {
            let shutter = self.name(self.steps[at].to);
            let next = self.targets_after(at as u32).next()?;
            return Some(format!("opens {shutter} on the way to {}", self.name(next.cell)));
        }
        let hold =
            self.first_hold(moves, |_, holder| matches!(board.tile(holder), Tile::Shutter { .. }))?;
        (hold.moves <= last)
            .then(|| format!("shuts {} on {}", self.name(hold.holder), self.dog(hold.dog)))
    }

    /// The stops after this many moves. A key or switch that merely lies on the way is passed over.
    pub fn targets_after(&self, moves: u32) -> impl Iterator<Item = Stop> {
        self.stops.iter().copied().filter(move |stop| match stop.effect {
            _ if stop.moves <= moves => false,
            _ if self.level.board().is_loot(stop.cell) => true,
            Some(Effect::TookKey(letter)) => self.needs_key(letter),
            Some(Effect::TookDocument | Effect::CrackedGlass) => false,
            Some(Effect::FlippedSwitch) => {
                !self.state.dogs().is_empty()
                    || self.next_crossing(stop.moves, Crossing::Shutter).is_some()
            }
            Some(Effect::SpentKey(_)) | None => true,
        })
    }

    /// The first such tile that is entered after this many moves.
    fn next_crossing(&self, moves: u32, crossing: Crossing) -> Option<Cell> {
        Some(self.steps[moves as usize..].iter().find(|step| step.crossing == Some(crossing))?.to)
    }

    /// The detector that the route turns back to pass, once it is rid of a key at this door.
    pub fn detector_after(&self, door: Stop) -> Option<Cell> {
        let [there, back] = self.steps.get(door.moves as usize - 1..)?.first_chunk()?;
        self.next_crossing(door.moves, Crossing::Detector).filter(|_| back.to == there.from)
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
            Some(Effect::SpentKey(_)) if let Some(detector) = self.detector_after(stop) => {
                Some(format!("takes a key away before {}", self.name(detector)))
            }
            Some(Effect::SpentKey(_)) => {
                let next = self.targets_after(stop.moves).next()?;
                Some(format!("leads to {}", self.name(next.cell)))
            }
            Some(Effect::FlippedSwitch) => self.gain_by_flip(stop.moves as usize),
            Some(Effect::CrackedGlass) | None => None,
            _ if let Some(when) = self.cut_off_later(stop) => {
                Some(format!("is out of reach {when}"))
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

    /// When the next step that cannot be taken back would put this stop out of reach, if it would.
    fn cut_off_later(&self, stop: Stop) -> Option<String> {
        let board = self.level.board();
        let mut later = (1..).zip(self.steps).skip(stop.moves as usize);
        let (moves, when) = later.find_map(|(moves, step)| match (step.effect, step.crossing) {
            (_, Some(Crossing::Turnstile)) => Some((moves, "after the next turnstile".to_owned())),
            (Some(Effect::CrackedGlass), _) => {
                Some((moves + 1, "once the next glass has cracked".to_owned()))
            }
            (Some(Effect::TookKey(letter)), _) if board.key_can_hurt(letter) => {
                Some((moves, format!("once key {} is in hand", letter.key())))
            }
            _ => None,
        })?;
        let reach = Reach::of(board, self.replay().after(self.steps.len().min(moves)));
        (!reach.contains(stop.cell)).then_some(when)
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
