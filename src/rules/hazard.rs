//! The parts of a level that can cost the thief more than moves, and making them harmless.

use super::{Board, Cell, Letter, Lock, Pos, Setup, Tile};

/// With no hazard, one route takes all that is in reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hazard {
    Turnstile(Pos),
    /// All the doors of a letter.
    SingleUse(Letter),
}

impl Board {
    /// Those on tiles in reading order, but for turnstiles out of reach, and then the locks.
    pub fn hazards(&self, in_reach: impl Fn(Cell) -> bool) -> Vec<Hazard> {
        let on_tiles = self.tiles().filter_map(|(cell, tile)| match tile {
            Tile::Turnstile(_) => in_reach(cell).then(|| Hazard::Turnstile(self.pos(cell))),
            Tile::Wall | Tile::Floor | Tile::Start | Tile::Exit | Tile::Street => None,
            Tile::Document | Tile::Key(_) | Tile::Door(_) => None,
        });
        let single_use = Letter::all().filter(|&letter| self.lock(letter).spends_key());
        on_tiles.chain(single_use.map(Hazard::SingleUse)).collect()
    }
}

impl Setup {
    /// The same level with these hazards made harmless.
    pub fn disarmed(&self, hazards: impl IntoIterator<Item = Hazard>) -> Self {
        let mut setup = self.clone();
        for hazard in hazards {
            match hazard {
                Hazard::Turnstile(pos) => setup.map[pos] = Tile::Floor,
                Hazard::SingleUse(letter) => setup.locks[letter] = Lock::AnyKey,
            }
        }
        setup
    }
}
