//! The costs of paths in the relaxed diagram.

use super::super::UNIT;

/// A length less its refunds, in [`UNIT`]s. Its low byte is free to hold a stop.
pub type Cost = i64;

pub const NEVER: Cost = 1 << 56;
const STOP: Cost = 0xff;

#[inline]
pub fn cost(length: u32) -> Cost {
    Cost::from(length) * UNIT
}

/// The cheapest way to or from a node, and the cheapest by way of another neighbouring stop.
#[derive(Clone, Copy)]
pub struct TwoBest {
    /// With the neighbouring stop in its low byte.
    first: Cost,
    second: Cost,
}

impl TwoBest {
    pub const NONE: Self = Self { first: NEVER | STOP, second: NEVER };
    pub const ROOT: Self = Self { first: STOP, second: NEVER };

    #[inline]
    pub fn is_some(self) -> bool {
        self.first < NEVER / 2
    }

    #[inline]
    pub fn best(self) -> Cost {
        self.first & !STOP
    }

    #[inline]
    pub fn avoiding(self, stop: u8) -> Cost {
        std::hint::select_unpredictable(self.first as u8 == stop, self.second, self.best())
    }

    #[inline]
    pub fn offer(&mut self, cost: Cost, stop: u8) {
        let way = cost | Cost::from(stop);
        let second = self.second.min(self.first.max(way) & !STOP);
        self.second =
            std::hint::select_unpredictable(self.first as u8 == stop, self.second, second);
        self.first = self.first.min(way);
    }

    /// Like [`Self::offer`] for each of some ways, but quicker because their stops all differ.
    #[inline]
    pub fn among(finish: Cost, ways: impl Iterator<Item = (Cost, u8)>) -> Self {
        let (mut first, mut second) = (finish | STOP, NEVER);
        for (cost, stop) in ways {
            let way = cost | Cost::from(stop);
            second = second.min(first.max(way));
            first = first.min(way);
        }
        Self { first, second: second & !STOP }
    }

    pub fn merge(&mut self, other: Self) {
        self.offer(other.best(), other.first as u8);
        self.second = self.second.min(other.second);
    }
}
