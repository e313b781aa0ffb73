//! Which engine gets a level, and what each takes for granted.

use super::{Method, backward::Backward, map::Subproblem, order};
use crate::rules::{Board, Letter, Tile};

/// The kinds of level that call for different solvers. Every public entry asks this first.
pub enum Family {
    /// Every reduction, search and bound in this module assumes all of these:
    ///
    /// - Picking something up never hurts, so a walk may cross any item, counted or not.
    /// - Walking changes nothing but the items taken and the single-use doors opened, and an open
    ///   door stays open. So a walk between two events may be any shortest one.
    /// - Only a turnstile keeps a step from being taken back.
    Monotone,
}

impl Family {
    pub fn of(board: &Board) -> Self {
        let breaks_an_assumption = |tile: &Tile| match tile {
            Tile::Wall | Tile::Floor | Tile::Start | Tile::Exit | Tile::Street => false,
            Tile::Document | Tile::Key(_) | Tile::Door(_) | Tile::Turnstile(_) => false,
        };
        assert!(!board.rows().flatten().any(breaks_an_assumption), "no engine suits this level");
        Self::Monotone
    }
}

/// The exact engines for one subproblem of a [`Family::Monotone`] level.
pub enum Engine<'a> {
    /// Assumes at most 15 required stops, and no single-use door. It suits very many keys, and
    /// gives way when it has used this much memory.
    Backward(Backward<'a>, usize),
    /// Assumes at most 250 stops, each single-use door among them, and 1,024 with the other doors.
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
