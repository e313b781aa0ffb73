//! Everything that can be drawn, each as one tile-sized square.

use std::fmt::Display;

use super::{
    Fixture, FixtureKind, Ground, Ink, Stance,
    ink::letter_color,
    svg::{EMBLEM, MARKS, PROPS, Svg, THIEF},
};
use crate::rules::{Direction, Letter, Lock, Setup, Tile};

/// The font size that fits one, two, three or four digits on a stop's disc.
const NUMBER_SIZES: [f32; 4] = [16.0, 14.0, 10.5, 8.0];

/// The plate on a door: its letter, in the shape of its lock rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Plate {
    letter: Letter,
    lock: Lock,
    held: u32,
    needed: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    Ground(Ground),
    Document,
    Key(Letter, Lock),
    Exit,
    Turnstile(Direction),
    Threshold(Letter),
    Leaf(Letter),
    Plate(Plate),
    Fixture(Fixture),
    Thief(Direction),
    Ghost(Direction),
    Dog(Stance),
    GhostDog(Stance),
    /// The lines of a bark, which point up.
    Woof,
    Torch,
    Step(Direction, Ink),
    /// One step of a dog.
    Prints(Direction, Ink),
    /// Where a dog would come to stand.
    Paw,
    /// The key of a move, at that side of the tile.
    ArrowKey(Direction),
    /// Where a dog would catch the thief.
    Jaws,
    /// A disc with a number on it.
    Stop(u32, Ink),
    /// The same disc, with no number.
    BlankStop(Ink),
    /// One of four on such a disc.
    Digit(char),
    Target(Ink),
    Wash(Ink),
    Star(Ink),
    Padlock,
    Emblem,
}

impl Piece {
    /// What stands on a tile and always looks the same: not a [`Door`](super::Door), a [`Fixture`]
    /// or a figure.
    pub fn on(tile: Tile, setup: &Setup) -> Option<Self> {
        match tile {
            Tile::Document | Tile::Key(_) | Tile::Exit | Tile::Turnstile(_) => {
                Some(Self::icon_of(tile, setup))
            }
            Tile::Wall | Tile::Floor | Tile::Start | Tile::Street | Tile::Door(_) => None,
            Tile::Detector | Tile::Glass | Tile::Switch | Tile::Shutter { .. } | Tile::Dog => None,
        }
    }

    /// What stands for a tile away from the map.
    pub fn icon_of(tile: Tile, setup: &Setup) -> Self {
        let fixture = |kind, is_engaged| Self::Fixture(Fixture::at_rest(kind, is_engaged));
        match tile {
            Tile::Document => Self::Document,
            Tile::Key(letter) => Self::Key(letter, setup.locks[letter]),
            Tile::Door(letter) => Self::Plate(Plate::new(letter, setup.locks[letter], 0, 1)),
            Tile::Exit | Tile::Street => Self::Exit,
            Tile::Turnstile(direction) => Self::Turnstile(direction),
            Tile::Start => Self::Thief(Direction::Down),
            Tile::Wall => Self::Ground(Ground::pillar()),
            Tile::Floor => Self::Ground(Ground::bare_floor()),
            Tile::Dog => Self::Dog(Stance::ON_GUARD),
            Tile::Detector => fixture(FixtureKind::Detector, true),
            Tile::Glass => fixture(FixtureKind::Glass, false),
            Tile::Switch => fixture(FixtureKind::Switch, false),
            Tile::Shutter { shut } => fixture(FixtureKind::Shutter, shut),
        }
    }

    /// Whether it lies on the floor, under whatever stands there.
    pub fn is_footprint(self) -> bool {
        matches!(self, Self::Step(..) | Self::Prints(..))
    }

    pub(super) fn svg(self) -> Svg {
        let prop = |letter: Letter| Svg::from(PROPS).colored(letter_color(letter));
        let mark = |ink: Ink| Svg::from(MARKS).colored(ink.rgb());
        match self {
            Self::Ground(ground) => ground.svg(),
            Self::Document => Svg::from(PROPS).shape("document"),
            Self::Key(letter, lock) => prop(letter)
                .shape("key-shadow")
                .shape("blade")
                .plate(lock_shape(lock), (21.0, 32.0), 1.0, true)
                .label(letter.key(), (21.0, 32.0 + half_height(letter)), 21.0, true),
            Self::Exit => Svg::from(PROPS).shape("exit"),
            Self::Turnstile(way) => Svg::from(PROPS).turned(turns(way)).shape("turnstile"),
            Self::Threshold(letter) => prop(letter).shape("threshold"),
            Self::Leaf(letter) => prop(letter).shape("leaf"),
            Self::Plate(plate) => plate.draw(prop(plate.letter)),
            Self::Thief(facing) => {
                Svg::from(THIEF).shape(["up", "right", "down", "left"][usize::from(turns(facing))])
            }
            Self::Ghost(facing) => Self::Thief(facing).svg().filtered("ghostly"),
            Self::Fixture(fixture) => fixture.svg(),
            Self::Dog(stance) => stance.svg(),
            Self::GhostDog(stance) => stance.svg().filtered("ghostly"),
            Self::Woof => mark(Ink::Plain).shape("woof"),
            Self::Prints(way, ink) => mark(ink).turned(turns(way)).shape("prints"),
            Self::Paw => mark(Ink::Dog).shape("large-paw"),
            Self::ArrowKey(way) => mark(Ink::Dog).turned(turns(way)).shape("arrow-key"),
            Self::Jaws => mark(Ink::Fault).shape("jaws"),
            Self::Torch => Svg::from(MARKS).shape("torch"),
            Self::Step(way, ink) => mark(ink).turned(turns(way)).shape("step"),
            Self::Stop(number, ink) => {
                let size = NUMBER_SIZES[number.max(1).ilog10().min(3) as usize];
                centred(Self::BlankStop(ink).svg(), number, size)
            }
            Self::Digit(digit) => centred(Svg::from(MARKS), digit, NUMBER_SIZES[3]),
            Self::BlankStop(ink) => mark(ink).shape("stop"),
            Self::Target(ink) => mark(ink).shape("target"),
            Self::Wash(ink) => mark(ink).shape("wash"),
            Self::Star(ink) => mark(ink).shape("star"),
            Self::Padlock => mark(Ink::Faint).shape("padlock"),
            Self::Emblem => Svg::from(EMBLEM),
        }
    }
}

impl Plate {
    pub fn new(letter: Letter, lock: Lock, held: u32, needed: u32) -> Self {
        Self { letter, lock, held: held.min(needed), needed }
    }

    /// A plate is dark until the thief holds what it asks for.
    fn draw(self, svg: Svg) -> Svg {
        let Self { letter, lock, held, needed } = self;
        let lit = held >= needed;
        match lock {
            Lock::AllKeys => {
                let count = format!("{held}/{needed}");
                let size = 40.0 / count.len() as f32;
                svg.plate(lock_shape(lock), (32.0, 32.0), 1.45, lit)
                    .label(letter.door(), (32.0, 32.0), 20.0, lit)
                    .label(count, (32.0, 45.0), size, lit)
            }
            Lock::AnyKey | Lock::SingleUse => {
                let plate = svg.plate(lock_shape(lock), (32.0, 32.0), 1.15, lit);
                plate.label(letter.door(), (32.0, 39.5), 21.0, lit)
            }
        }
    }
}

fn centred(svg: Svg, digits: impl Display, size: f32) -> Svg {
    svg.label(digits, (32.0, 32.0 + 0.36 * size), size, true)
}

fn lock_shape(lock: Lock) -> &'static str {
    match lock {
        Lock::AnyKey => "any-key",
        Lock::AllKeys => "all-keys",
        Lock::SingleUse => "single-use",
    }
}

/// How far below its centre a lower-case letter has its baseline.
fn half_height(letter: Letter) -> f32 {
    match letter.key() {
        'b' | 'd' | 'f' | 'h' | 'i' | 'k' | 'l' | 't' => 7.5,
        'g' | 'p' | 'q' | 'y' => 3.7,
        _ => 5.7,
    }
}

fn turns(from_up: Direction) -> u8 {
    match from_up {
        Direction::Up => 0,
        Direction::Right => 1,
        Direction::Down => 2,
        Direction::Left => 3,
    }
}
