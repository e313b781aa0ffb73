//! The colours that are chosen in code rather than in the SVG sheets.

use std::fmt;

use crate::rules::Letter;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb(pub u32);

impl Rgb {
    pub const fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "#{:06x}", self.0)
    }
}

/// What lies beyond the map.
pub const NIGHT: Rgb = Rgb(0x090d1c);

/// The colour of a mark on the map, by what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ink {
    /// The player's own way.
    Plain,
    /// The solver's way.
    Advice,
    /// Stars, warnings, and steps that cannot be walked back.
    Gold,
    /// The way that a dog goes.
    Dog,
    Fault,
    Faint,
}

impl Ink {
    pub const fn rgb(self) -> Rgb {
        Rgb(match self {
            Self::Plain => 0xf1f3fb,
            Self::Advice => 0x6fe6ff,
            Self::Gold => 0xffc94d,
            Self::Dog => 0xffb56b,
            Self::Fault => 0xff7480,
            Self::Faint => 0x4d578c,
        })
    }
}

/// Neighbours in the alphabet differ most, and the letter itself tells apart those that repeat.
pub const fn letter_color(letter: Letter) -> Rgb {
    const COLORS: [u32; 13] = [
        0xff7a70, 0x5db7ff, 0xffdd4a, 0xc594ff, 0x4fe0cb, 0xffa04a, 0xff9ccb, 0xb3e85a, 0xe9edf7,
        0x98a2ff, 0xd9b38c, 0xf07cf0, 0x7fd98b,
    ];
    Rgb(COLORS[letter.index() % COLORS.len()])
}
