//! The parts of a level that can cost the thief more than moves, and making them harmless.

use super::{Board, Cell, Letter, Lock, Pos, Setup, Tile};

/// With no hazard, one route takes all that is in reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hazard {
    /// A turnstile, dog, shutter, detector or tile of glass.
    Piece(Pos),
    /// All the doors of a letter.
    SingleUse(Letter),
}

impl Board {
    /// Those on tiles in reading order, and then the locks. Out of reach, only a dog is a hazard.
    pub fn hazards(&self, in_reach: impl Fn(Cell) -> bool) -> Vec<Hazard> {
        let is_hazard = |&(cell, tile): &(Cell, Tile)| match tile {
            Tile::Dog => true,
            Tile::Turnstile(_) | Tile::Detector | Tile::Glass | Tile::Shutter { .. } => {
                in_reach(cell)
            }
            Tile::Wall | Tile::Floor | Tile::Start | Tile::Exit | Tile::Street => false,
            Tile::Document | Tile::Key(_) | Tile::Door(_) | Tile::Switch => false,
        };
        let pieces = self.tiles().filter(is_hazard).map(|(cell, _)| Hazard::Piece(self.pos(cell)));
        let single_use = Letter::all().filter(|&letter| self.lock(letter).spends_key());
        pieces.chain(single_use.map(Hazard::SingleUse)).collect()
    }
}

impl Setup {
    /// The same level with these hazards made harmless.
    pub fn disarmed(&self, hazards: impl IntoIterator<Item = Hazard>) -> Self {
        let mut setup = self.clone();
        for hazard in hazards {
            match hazard {
                Hazard::Piece(pos) => setup.map[pos] = Tile::Floor,
                Hazard::SingleUse(letter) => setup.locks[letter] = Lock::AnyKey,
            }
        }
        setup
    }
}
