//! The three lock rules.

/// What the doors of one letter ask for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Lock {
    /// Any one key of the letter, which the thief keeps.
    #[default]
    AnyKey,
    /// Every key of the letter in the level, and at least one.
    AllKeys,
    /// One key of the letter, which is spent. That door tile then stays open.
    SingleUse,
}

impl Lock {
    pub const ALL: [Self; 3] = [Self::AnyKey, Self::AllKeys, Self::SingleUse];

    /// How many keys open a door, given how many of its letter the level has.
    pub fn keys_needed(self, keys_in_level: u32) -> u32 {
        match self {
            Self::AnyKey | Self::SingleUse => 1,
            Self::AllKeys => keys_in_level.max(1),
        }
    }

    /// Whether opening a door costs a key. If not, all the doors of a letter open together.
    pub const fn spends_key(self) -> bool {
        match self {
            Self::SingleUse => true,
            Self::AnyKey | Self::AllKeys => false,
        }
    }
}
