//! The dullest part of a route.

use rustc_hash::FxHashSet;

use crate::rules::{Board, Pos, Step};

/// The longest run of steps that meets no piece for the first time, exits aside.
pub fn longest(board: &Board, steps: &[Step]) -> Vec<Pos> {
    let mut met = FxHashSet::default();
    let is_new = |step: &Step| {
        let tile = board.tile(step.to);
        tile.is_piece() && !tile.is_exit() && met.insert(step.to)
    };
    let longest = steps.split(is_new).max_by_key(|run| run.len()).unwrap_or_default();
    longest.iter().map(|step| board.pos(step.to)).collect()
}
