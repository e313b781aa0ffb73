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
    /// A metal detector, which stops a thief who holds any key.
    Detector,
    /// It cracks under the first to step on it, and then bears nobody.
    Glass,
    /// Each step onto it flips every shutter.
    Switch,
    /// `shut` is how it stands at the start.
    Shutter {
        shut: bool,
    },
    /// Floor on which a guard dog starts.
    Dog,
}

impl Tile {
    /// Every tile that a map can hold, with the key and door of one letter.
    pub fn all(letter: Letter) -> impl Iterator<Item = Self> {
        let plain = [Self::Wall, Self::Floor, Self::Start, Self::Exit, Self::Document];
        let lettered = [Self::Key(letter), Self::Door(letter)];
        let [shut, open] = [true, false].map(|shut| Self::Shutter { shut });
        let security = [Self::Dog, Self::Switch, shut, open, Self::Glass, Self::Detector];
        plain.into_iter().chain(lettered).chain(Direction::ALL.map(Self::Turnstile)).chain(security)
    }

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
            ('%', _) => Self::Detector,
            ('~', _) => Self::Glass,
            ('/', _) => Self::Switch,
            ('=', _) => Self::Shutter { shut: true },
            (':', _) => Self::Shutter { shut: false },
            ('&', _) => Self::Dog,
            ('a'..='z', Some(letter)) => Self::Key(letter),
            (_, Some(letter)) => Self::Door(letter),
            (_, None) => return None,
        })
    }

    /// A new tile also belongs in [`Tile::from_glyph`] and [`Tile::all`].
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
            Self::Detector => '%',
            Self::Glass => '~',
            Self::Switch => '/',
            Self::Shutter { shut: true } => '=',
            Self::Shutter { shut: false } => ':',
            Self::Dog => '&',
        }
    }

    /// Whether it stands out from the plain ground and walls.
    pub const fn is_piece(self) -> bool {
        match self {
            Self::Exit | Self::Document | Self::Key(_) | Self::Door(_) | Self::Turnstile(_) => true,
            Self::Detector | Self::Glass | Self::Switch | Self::Shutter { .. } | Self::Dog => true,
            Self::Wall | Self::Floor | Self::Start | Self::Street => false,
        }
    }

    /// Whether it can make walking or picking something up do harm.
    pub const fn is_security(self) -> bool {
        match self {
            Self::Detector | Self::Glass | Self::Switch | Self::Shutter { .. } | Self::Dog => true,
            Self::Wall | Self::Floor | Self::Start | Self::Exit | Self::Street => false,
            Self::Document | Self::Key(_) | Self::Door(_) | Self::Turnstile(_) => false,
        }
    }

    pub const fn is_exit(self) -> bool {
        match self {
            Self::Exit | Self::Street => true,
            Self::Wall | Self::Floor | Self::Start | Self::Document | Self::Key(_) => false,
            Self::Door(_) | Self::Turnstile(_) => false,
            Self::Detector | Self::Glass | Self::Switch | Self::Shutter { .. } | Self::Dog => false,
        }
    }

    /// Whether the thief picks it up.
    pub const fn is_item(self) -> bool {
        match self {
            Self::Document | Self::Key(_) => true,
            Self::Wall | Self::Floor | Self::Start | Self::Exit | Self::Street => false,
            Self::Door(_) | Self::Turnstile(_) => false,
            Self::Detector | Self::Glass | Self::Switch | Self::Shutter { .. } | Self::Dog => false,
        }
    }

    /// Whether it lets the thief through only at times.
    pub const fn is_gate(self) -> bool {
        match self {
            Self::Door(_) | Self::Turnstile(_) => true,
            Self::Detector | Self::Glass | Self::Shutter { .. } => true,
            Self::Wall | Self::Floor | Self::Start | Self::Exit | Self::Street => false,
            Self::Document | Self::Key(_) | Self::Switch | Self::Dog => false,
        }
    }

    /// The letter that ties it to other tiles.
    pub const fn letter(self) -> Option<Letter> {
        match self {
            Self::Key(letter) | Self::Door(letter) => Some(letter),
            Self::Wall | Self::Floor | Self::Start | Self::Exit | Self::Street => None,
            Self::Document | Self::Turnstile(_) => None,
            Self::Detector | Self::Glass | Self::Switch | Self::Shutter { .. } | Self::Dog => None,
        }
    }

    /// Whether it can be entered or left in this direction, locks and security aside.
    #[inline]
    pub fn passes(self, direction: Direction) -> bool {
        match self {
            Self::Wall => false,
            Self::Turnstile(way) => way == direction,
            Self::Floor | Self::Start | Self::Exit | Self::Street => true,
            Self::Document | Self::Key(_) | Self::Door(_) => true,
            Self::Detector | Self::Glass | Self::Switch | Self::Shutter { .. } | Self::Dog => true,
        }
    }
}
