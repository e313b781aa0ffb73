//! Points and stars.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::solver::Solution;

/// The result to match: the best haul, and the fewest moves that leave with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Par {
    pub loot: u32,
    pub moves: u32,
    /// Otherwise it is only the best known.
    pub proven: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    /// From 0 to 100.
    pub points: u32,
    /// From 0 to 3.
    pub stars: u32,
    /// The par is not proven, so a better route may yet lower the score.
    pub provisional: bool,
}

impl Score {
    /// For loot short of the quota, while no route is known that does better.
    pub(super) fn short_of(quota: u32, loot: u32) -> Self {
        let points = 100 * u64::from(loot) / u64::from(quota.max(1));
        Self { points: points as u32, stars: 0, provisional: true }
    }
}

impl Par {
    /// From a solution for the level's start. A route short of the quota is par only once it is
    /// proven that none takes more.
    pub fn of(best: &Solution, quota: u32) -> Option<Self> {
        let plan = best.plan.as_ref().filter(|plan| plan.loot >= quota || best.haul().proven())?;
        Some(Self { loot: plan.loot, moves: plan.moves(), proven: best.proven() })
    }

    /// The better of two: more loot, then fewer moves, then the proven one.
    pub fn best(self, other: Self) -> Self {
        std::cmp::max_by_key(self, other, |par| (par.loot, Reverse(par.moves), par.proven))
    }

    /// The par once a player has left with this result, which becomes the best known if it wins.
    pub fn after(self, loot: u32, moves: u32) -> Self {
        self.best(Self { loot, moves, proven: false })
    }

    /// The most moves that earn two stars.
    pub fn two_star_moves(self) -> u32 {
        self.moves.saturating_add(self.moves.div_ceil(5))
    }

    /// The score for leaving with `loot` after `moves`.
    pub fn score(self, loot: u32, moves: u32) -> Score {
        let par = self.after(loot, moves);
        let ratio = |part: u32, whole: u32| match whole {
            0 => (1, 1),
            _ => (u128::from(part.min(whole)), u128::from(whole)),
        };
        let (haul, speed) = (ratio(loot, par.loot), ratio(par.moves, moves));
        let stars = 1 + u32::from(moves <= par.two_star_moves()) + u32::from(moves <= par.moves);
        Score {
            points: (100 * haul.0 * speed.0 / (haul.1 * speed.1)) as u32,
            stars: if loot == par.loot { stars } else { 0 },
            provisional: !par.proven,
        }
    }
}
