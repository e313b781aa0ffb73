//! The kinds of level that call for different solvers. Every public entry asks this first.

use crate::rules::Board;

pub enum Family<'a> {
    Monotone(Monotone<'a>),
    /// With dogs, switches, shutters, glass or detectors. [`secure`](super::secure) assumes only
    /// that a document changes nothing but the loot.
    Secure,
}

/// A level without security. The [`pipeline`](super::pipeline) takes nothing else, and only
/// [`Family::of`] makes one, since each of its reductions, searches and bounds assumes all of these:
///
/// - Picking something up never hurts, so a walk may cross any item, counted or not.
/// - Walking changes nothing but the items taken and the single-use doors opened, and an open
///   door stays open. So a walk between two events may be any shortest one.
/// - Only a turnstile keeps a step from being taken back.
#[derive(Clone, Copy)]
pub struct Monotone<'a>(&'a Board);

impl<'a> Family<'a> {
    pub fn of(board: &'a Board) -> Self {
        if board.has_security() { Self::Secure } else { Self::Monotone(Monotone(board)) }
    }
}

impl<'a> Monotone<'a> {
    pub fn board(self) -> &'a Board {
        self.0
    }
}
