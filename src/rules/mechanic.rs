//! The rules that go beyond plain keys and doors, and what a level is without one of them.

use super::{Grid, Lock, PerLetter, Setup, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mechanic {
    FullSets,
    Turnstiles,
    SingleUse,
    Dogs,
    /// Switches too.
    Shutters,
    Glass,
    Detectors,
}

impl Mechanic {
    pub const ALL: [Self; 7] = [
        Self::FullSets,
        Self::Turnstiles,
        Self::SingleUse,
        Self::Dogs,
        Self::Shutters,
        Self::Glass,
        Self::Detectors,
    ];

    /// The level with plain locks or floor in this mechanic's place; `None` if it has no use of
    /// the mechanic. If that plays the same, the mechanic is only decoration.
    pub fn removed_from(self, setup: &Setup) -> Option<Setup> {
        let Setup { map, locks, .. } = setup;
        let plain_lock = |lock| if Self::of_lock(lock) == Some(self) { Lock::AnyKey } else { lock };
        let plain_tile = |tile| if Self::of_tile(tile) == Some(self) { Tile::Floor } else { tile };
        let locks = PerLetter::from_fn(|letter| plain_lock(locks[letter]));
        let map = Grid::from_fn(map.width(), map.height(), |pos| plain_tile(map[pos]));
        Some(Setup { map, locks, ..*setup }).filter(|plainer| plainer != setup)
    }

    fn of_lock(lock: Lock) -> Option<Self> {
        match lock {
            Lock::AnyKey => None,
            Lock::AllKeys => Some(Self::FullSets),
            Lock::SingleUse => Some(Self::SingleUse),
        }
    }

    fn of_tile(tile: Tile) -> Option<Self> {
        match tile {
            Tile::Turnstile(_) => Some(Self::Turnstiles),
            Tile::Dog => Some(Self::Dogs),
            Tile::Switch | Tile::Shutter { .. } => Some(Self::Shutters),
            Tile::Glass => Some(Self::Glass),
            Tile::Detector => Some(Self::Detectors),
            Tile::Wall | Tile::Floor | Tile::Start | Tile::Exit | Tile::Street => None,
            Tile::Document | Tile::Key(_) | Tile::Door(_) => None,
        }
    }
}
