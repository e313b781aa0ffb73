//! The rules that go beyond plain keys and doors, and what a level is without one of them.

use crate::rules::{Grid, Lock, PerLetter, Setup, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Twist {
    FullSets,
    Turnstiles,
    SingleUse,
}

impl Twist {
    pub const ALL: [Self; 3] = [Self::FullSets, Self::Turnstiles, Self::SingleUse];

    /// The level with plain locks or open doorways in this rule's place; `None` if it has no use
    /// of the rule. If that plays the same, the rule is only decoration.
    pub fn removed_from(self, setup: &Setup) -> Option<Setup> {
        let locks = PerLetter::from_fn(|letter| match (self, setup.locks[letter]) {
            (Self::FullSets, Lock::AllKeys) | (Self::SingleUse, Lock::SingleUse) => Lock::AnyKey,
            (_, lock) => lock,
        });
        let map = &setup.map;
        let map = Grid::from_fn(map.width(), map.height(), |pos| match (self, map[pos]) {
            (Self::Turnstiles, Tile::Turnstile(_)) => Tile::Floor,
            (_, tile) => tile,
        });
        Some(Setup { map, locks, ..*setup }).filter(|plainer| plainer != setup)
    }
}
