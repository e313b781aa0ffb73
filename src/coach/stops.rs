//! The places on a route where something happens.

use std::fmt;

use crate::rules::{Board, Cell, Effect, Letter, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopKind {
    Key(Letter),
    Document,
    /// A single-use door, opened.
    SpentKey(Letter),
    /// The exit on which the route ends.
    Exit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop {
    /// The moves made on arriving, counted from the first of the steps given.
    pub moves: u32,
    pub cell: Cell,
    pub kind: StopKind,
}

/// The stops of a route, in order.
pub fn stops(board: &Board, steps: &[Step]) -> Vec<Stop> {
    let stop = |(moves, step): (u32, &Step)| {
        let kind = match step.effect {
            Some(Effect::TookKey(letter)) => StopKind::Key(letter),
            Some(Effect::TookDocument) => StopKind::Document,
            Some(Effect::SpentKey(letter)) => StopKind::SpentKey(letter),
            None if moves as usize == steps.len() && board.tile(step.to).is_exit() => {
                StopKind::Exit
            }
            None => return None,
        };
        Some(Stop { moves, cell: step.to, kind })
    };
    (1..).zip(steps).filter_map(stop).collect()
}

impl StopKind {
    /// Its name inside a sentence.
    pub(super) fn phrase(self) -> String {
        match self {
            Self::Document => format!("a {self}"),
            Self::Exit => format!("the {self}"),
            Self::Key(_) | Self::SpentKey(_) => self.to_string(),
        }
    }
}

impl fmt::Display for StopKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(letter) => formatter.pad(&format!("key {}", letter.key())),
            Self::Document => formatter.pad("document"),
            Self::SpentKey(letter) => formatter.pad(&format!("door {}", letter.door())),
            Self::Exit => formatter.pad("exit"),
        }
    }
}
