//! The places on a route where something happens.

use crate::{
    level::wording,
    rules::{Board, Cell, Effect, Letter, Step},
};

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

impl Stop {
    /// "key a", "a document", "the exit".
    pub fn name(self, board: &Board) -> String {
        wording::tile(board.tile(self.cell))
    }
}
