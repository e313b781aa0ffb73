//! The places on a route where something happens.

use crate::rules::{Board, Cell, Effect, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop {
    /// The moves made on arriving, counted from the first of the steps given.
    pub moves: u32,
    pub cell: Cell,
    /// `None` for the exit on which the route ends.
    pub effect: Option<Effect>,
}

/// The stops of a route, in order.
pub fn stops(board: &Board, steps: &[Step]) -> Vec<Stop> {
    let stop = |(moves, step): (u32, &Step)| {
        let is_getaway = moves as usize == steps.len() && board.tile(step.to).is_exit();
        let stop = Stop { moves, cell: step.to, effect: step.effect };
        (step.effect.is_some_and(Effect::is_stop) || is_getaway).then_some(stop)
    };
    (1..).zip(steps).filter_map(stop).collect()
}
