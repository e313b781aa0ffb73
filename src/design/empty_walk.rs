//! The dullest part of a route.

use rustc_hash::FxHashSet;

use crate::rules::{Board, Chase, Pos, Step, Tile};

/// The longest run of steps that meets no piece for the first time, exits aside, flips no switch
/// and sets no dog moving.
pub fn longest(board: &Board, steps: &[Step]) -> Vec<Pos> {
    let mut met = FxHashSet::default();
    let is_new = |step: &Step| {
        let tile = board.tile(step.to);
        let is_met = tile.is_piece() && !tile.is_exit() && tile != Tile::Dog && met.insert(step.to);
        is_met || step.effect.is_some() || step.chase != Chase::NONE
    };
    let longest = steps.split(is_new).max_by_key(|run| run.len()).unwrap_or_default();
    longest.iter().map(|step| board.pos(step.to)).collect()
}
