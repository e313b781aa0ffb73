//! How a guard dog holds itself.

use super::svg::{DOG, Svg};
use crate::rules::{Board, Direction, State};

/// A dog that is held strains only while the thief is within so many steps, walls aside.
const SCENT: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Posture {
    Watch,
    /// The first half of a trot.
    Reach,
    /// The second half.
    Gather,
    Strain,
    Bark,
    Leap,
}

/// A posture, and the way that the dog faces in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stance(pub Posture, pub Direction);

impl Stance {
    /// For a dog with no thief to look at.
    pub const ON_GUARD: Self = Self(Posture::Watch, Direction::Right);

    /// Between moves a dog faces whatever holds it, or else the thief.
    pub fn at_rest(board: &Board, state: &State, dog: usize) -> Self {
        let (from, to) = (board.pos(state.dogs()[dog]), board.pos(state.at()));
        let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        match board.restraint(state, dog) {
            Some((way, _)) if across + down <= SCENT => Self(Posture::Strain, way),
            Some((way, _)) => Self(Posture::Watch, way),
            None if to.x < from.x => Self(Posture::Watch, Direction::Left),
            None if to.x > from.x => Self(Posture::Watch, Direction::Right),
            None if to.y < from.y => Self(Posture::Watch, Direction::Up),
            None => Self(Posture::Watch, Direction::Down),
        }
    }

    /// So far through a step, from 0 to 1.
    pub fn trotting(facing: Direction, progress: f32) -> Self {
        Self(if progress < 0.5 { Posture::Reach } else { Posture::Gather }, facing)
    }

    pub(super) fn svg(self) -> Svg {
        let posture = match self.0 {
            Posture::Watch => "watch",
            Posture::Reach => "reach",
            Posture::Gather => "gather",
            Posture::Strain => "strain",
            Posture::Bark => "bark",
            Posture::Leap => "leap",
        };
        let svg = Svg::from(DOG);
        match self.1 {
            Direction::Up => svg.shape(&format!("{posture}-up")),
            Direction::Down => svg.shape(&format!("{posture}-down")),
            Direction::Right => svg.shape(&format!("{posture}-side")),
            Direction::Left => svg.moved(&format!("{posture}-side"), "translate(64) scale(-1 1)"),
        }
    }
}
