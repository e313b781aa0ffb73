//! The pieces that are built into the floor and change as the heist goes on.

use super::svg::{SECURITY, SIDE, Svg};
use crate::rules::{Board, Cell, State, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FixtureKind {
    Detector,
    Glass,
    Switch,
    Shutter,
}

/// One frame of a fixture's animation. In the first it lets the thief in, and in the last it does
/// not, or is a switch that has been thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fixture {
    pub kind: FixtureKind,
    pub frame: u8,
}

impl Fixture {
    pub const LAST_FRAME: u8 = 12;
    /// Cracked glass falls in only once nobody stands on it.
    const CRACKED_FRAME: u8 = Self::LAST_FRAME / 2;

    /// As its glyph has it.
    pub fn of(tile: Tile) -> Option<Self> {
        let (kind, is_engaged) = match tile {
            Tile::Detector => (FixtureKind::Detector, false),
            Tile::Glass => (FixtureKind::Glass, false),
            Tile::Switch => (FixtureKind::Switch, false),
            Tile::Shutter { shut } => (FixtureKind::Shutter, shut),
            Tile::Wall | Tile::Floor | Tile::Start | Tile::Exit | Tile::Street => return None,
            Tile::Document | Tile::Key(_) | Tile::Door(_) | Tile::Turnstile(_) => return None,
            Tile::Dog => return None,
        };
        Some(Self::at_rest(kind, is_engaged))
    }

    /// As it stands in a heist.
    pub fn during(board: &Board, state: &State, cell: Cell) -> Option<Self> {
        let Self { kind, .. } = Self::of(board.tile(cell))?;
        Some(match kind {
            FixtureKind::Switch => Self::at_rest(kind, state.is_flipped()),
            FixtureKind::Glass if state.is_occupied(cell) => {
                Self { kind, frame: Self::CRACKED_FRAME }
            }
            FixtureKind::Detector | FixtureKind::Glass | FixtureKind::Shutter => {
                Self::at_rest(kind, board.enter(state, cell).is_err())
            }
        })
    }

    pub fn at_rest(kind: FixtureKind, is_engaged: bool) -> Self {
        Self { kind, frame: if is_engaged { Self::LAST_FRAME } else { 0 } }
    }

    pub(super) fn svg(self) -> Svg {
        let svg = Svg::from(SECURITY);
        let progress = f32::from(self.frame) / f32::from(Self::LAST_FRAME);
        let eased = progress * progress * (3.0 - 2.0 * progress);
        match self.kind {
            FixtureKind::Detector if self.frame == 0 => {
                svg.shape("detector-mat").shape("detector-arch").shape("detector-clear")
            }
            FixtureKind::Detector => svg
                .shape("detector-mat")
                .moved("detector-beams", format_args!("translate(0 15) scale(1 {eased})"))
                .shape("detector-arch")
                .shape("detector-alert")
                .grown("no-keys", eased),
            FixtureKind::Glass => svg
                .shape("glass")
                .grown("cracks", (2.0 * progress).min(1.0))
                .grown("hole", (2.0 * progress - 1.0).max(0.0)),
            FixtureKind::Switch => svg
                .shape("switch-plate")
                .moved("lever", format_args!("rotate({} 32 43)", 35.0 - 70.0 * eased))
                .shape("lever-hub"),
            FixtureKind::Shutter => {
                let gap = 34.0 * (1.0 - eased);
                svg.shape("shutter-track")
                    .moved("shutter-half", format_args!("translate({})", -gap))
                    .moved("shutter-half", format_args!("translate({}) scale(-1 1)", SIDE + gap))
                    .shape("shutter-posts")
            }
        }
    }
}
