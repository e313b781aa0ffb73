//! The dullest part of a route.

use rustc_hash::FxHashSet;

use crate::rules::{Board, Pos, Step, Tile};

/// The longest run of steps that meets no item, door or turnstile for the first time.
pub fn longest(board: &Board, steps: &[Step]) -> Vec<Pos> {
    let mut met = FxHashSet::default();
    let is_new = |step: &Step| {
        let tile = board.tile(step.to);
        (tile.is_item() || matches!(tile, Tile::Door(_) | Tile::Turnstile(_)))
            && met.insert(step.to)
    };
    let longest = steps.split(is_new).max_by_key(|run| run.len()).unwrap_or_default();
    longest.iter().map(|step| board.pos(step.to)).collect()
}
