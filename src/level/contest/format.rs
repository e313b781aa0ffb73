//! The contests, and the glyphs that each writes its maps with.

use crate::rules::Tile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Baekjoon 9328.
    Boj9328,
    /// POJ 2157.
    Poj2157,
    /// Advent of Code 2019 day 18, and LeetCode 864.
    Keymaze,
}

impl Format {
    pub(super) fn tile(self, glyph: char) -> Option<Tile> {
        match (self, glyph) {
            (Self::Poj2157, 'X') => Some(Tile::Wall),
            (Self::Poj2157, 'S') => Some(Tile::Start),
            (Self::Poj2157, 'G') => Some(Tile::Exit),
            (Self::Poj2157, '.' | 'a'..='e' | 'A'..='E')
            | (Self::Boj9328, '.' | '*' | '$' | 'a'..='z' | 'A'..='Z')
            | (Self::Keymaze, '.' | '#' | '@' | 'a'..='z' | 'A'..='Z') => Tile::from_glyph(glyph),
            _ => None,
        }
    }

    pub(super) fn alphabet(self) -> &'static str {
        match self {
            Self::Boj9328 => "`.`, `*`, `$` and letters",
            Self::Poj2157 => "`.`, `X`, `S`, `G`, `A` to `E` and `a` to `e`",
            Self::Keymaze => "`.`, `#`, `@` and letters",
        }
    }

    /// The glyphs of which a map has exactly one.
    pub(super) fn unique(self) -> &'static [char] {
        match self {
            Self::Boj9328 => &[],
            Self::Poj2157 => &['S', 'G'],
            Self::Keymaze => &['@'],
        }
    }
}
