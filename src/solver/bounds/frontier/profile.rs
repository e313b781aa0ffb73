//! A state of the frontier search.

/// The keys of any further single-use letters are taken to be plenty.
pub const MOST_LETTERS: usize = 4;

/// What the edges chosen so far look like from the frontier, whose vertices each have a *slot*.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Profile {
    /// Four bits for each slot: 0 if no edge touches it, else one more than the lowest slot joined to it.
    pub parts: u64,
    /// A bit for each slot that has an odd count. The start has one to begin with.
    pub odd: u16,
    pub has_ended: bool,
    pub loot_left: u32,
    /// Keys less doors, for each letter that is counted.
    pub balances: [i16; MOST_LETTERS],
}

impl Profile {
    #[inline]
    pub fn part(&self, slot: usize) -> u64 {
        self.parts >> (4 * slot) & 0xf
    }

    /// The lowest of the four bits of each slot in a part.
    #[inline]
    fn members(&self, part: u64) -> u64 {
        const LOWEST: u64 = 0x1111_1111_1111_1111;
        let differences = self.parts ^ (part * LOWEST);
        !(differences | differences >> 1 | differences >> 2 | differences >> 3) & LOWEST
    }

    /// With some slots, given by their lowest bits, as one part.
    #[inline]
    fn with_part(self, members: u64) -> Self {
        let part = u64::from(members.trailing_zeros() / 4 + 1);
        Self { parts: self.parts & !(members * 0xf) | (members * part), ..self }
    }

    #[inline]
    pub fn joined(self, first: usize, second: usize) -> Self {
        let members = |slot: usize| match self.part(slot) {
            0 => 1 << (4 * slot),
            part => self.members(part),
        };
        self.with_part(members(first) | members(second))
    }

    #[inline]
    pub fn flipped(self, slot: usize) -> Self {
        Self { odd: self.odd ^ 1 << slot, ..self }
    }

    /// With a slot emptied, and whether that was the last of its part.
    #[inline]
    pub fn without(self, slot: usize) -> (Self, bool) {
        let emptied =
            Self { parts: self.parts & !(0xf << (4 * slot)), odd: self.odd & !(1 << slot), ..self };
        match self.part(slot) {
            0 => (emptied, false),
            part => (emptied.with_part(emptied.members(part)), emptied.members(part) == 0),
        }
    }
}
