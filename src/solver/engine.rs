//! Which exact engine gets a subproblem, and what each takes for granted.

use super::{Method, backward::Backward, map::Subproblem, order};
use crate::rules::{Letter, Tile};

/// The exact engines for one subproblem of a [monotone](super::family::Monotone) level.
pub enum Engine<'a> {
    /// Assumes at most 15 required stops, and no single-use door. It suits very many keys, and
    /// gives way when it has used this much memory.
    Backward(Backward<'a>, usize),
    /// Assumes at most about 250 stops, each single-use door among them, and about 1,000 with the
    /// other doors.
    Order,
}

impl<'a> Engine<'a> {
    /// Those to try, in turn. With none, the subproblem is left to the
    /// [portfolio](super::portfolio).
    pub fn choose(
        subproblem: &'a Subproblem,
        method: Method,
        memory_bytes: usize,
    ) -> impl Iterator<Item = Self> {
        let doors =
            subproblem.floor.landmarks().filter(|(_, tile)| matches!(tile, Tile::Door(_))).count();
        let keys = subproblem.stops.iter().filter(|stop| !stop.required).count();
        let can_order = order::can_solve(subproblem, method);
        let backward = (doors + keys >= method.fewest_locks_for_backward)
            .then(|| Backward::new(subproblem))
            .flatten();
        // Where doors matter a great deal its bound is weak, so it gives way soon if it has a
        // rival.
        let has_rival = can_order && keys <= 2 * Letter::COUNT;
        let bytes = memory_bytes / if has_rival { 16 } else { 1 };
        let backward = backward.map(|backward| Self::Backward(backward, bytes));
        backward.into_iter().chain(can_order.then_some(Self::Order))
    }
}
