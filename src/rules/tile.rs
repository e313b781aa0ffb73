//! What a tile can be, and its glyph in a map.

use super::{Direction, Letter};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    Wall,
    Floor,
    /// Floor on which the thief starts.
    Start,
    Exit,
    /// A tile of the ring round the map. It is an exit, and is never written in a map.
    Street,
    Document,
    Key(Letter),
    Door(Letter),
    Turnstile(Direction),
}

impl Tile {
    pub const fn from_glyph(glyph: char) -> Option<Self> {
        Some(match (glyph, Letter::new(glyph)) {
            ('#' | '*', _) => Self::Wall,
            ('.' | ' ', _) => Self::Floor,
            ('@', _) => Self::Start,
            ('!', _) => Self::Exit,
            ('$', _) => Self::Document,
            ('^', _) => Self::Turnstile(Direction::Up),
            ('_', _) => Self::Turnstile(Direction::Down),
            ('<', _) => Self::Turnstile(Direction::Left),
            ('>', _) => Self::Turnstile(Direction::Right),
            ('a'..='z', Some(letter)) => Self::Key(letter),
            (_, Some(letter)) => Self::Door(letter),
            (_, None) => return None,
        })
    }

    pub const fn glyph(self) -> char {
        match self {
            Self::Wall => '#',
            Self::Floor => '.',
            Self::Start => '@',
            Self::Exit | Self::Street => '!',
            Self::Document => '$',
            Self::Key(letter) => letter.key(),
            Self::Door(letter) => letter.door(),
            Self::Turnstile(Direction::Up) => '^',
            Self::Turnstile(Direction::Down) => '_',
            Self::Turnstile(Direction::Left) => '<',
            Self::Turnstile(Direction::Right) => '>',
        }
    }

    pub const fn is_exit(self) -> bool {
        matches!(self, Self::Exit | Self::Street)
    }

    /// Whether the thief picks it up.
    pub const fn is_item(self) -> bool {
        matches!(self, Self::Document | Self::Key(_))
    }

    /// Whether it can be entered or left in this direction, locks aside.
    #[inline]
    pub fn passes(self, direction: Direction) -> bool {
        match self {
            Self::Wall => false,
            Self::Turnstile(way) => way == direction,
            _ => true,
        }
    }
}
