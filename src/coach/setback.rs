//! Noticing that a heist can no longer be won, and finding the move that lost it.

use std::fmt;

use super::{Coach, Sentence, deed::deed, names::Names, replay::Replay};
use crate::{
    rules::{Board, Cell, Heist, State},
    solver::{Allowance, Budget, Haul, Reach, best_haul},
};

/// What is out of reach for good, from the least to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    /// The level can still be completed, but for no star.
    BestHaul,
    /// The loot that completes the level.
    Quota,
    WayOut,
}

/// A proven loss of something that could be had at the start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setback {
    pub loss: Loss,
    /// The moves to keep ([`Heist::rewind_to`]) to have it in reach again. That is proven; if the
    /// budget ran out, a later move might also do.
    pub rewind_to: usize,
    pub why: Sentence,
    /// The loot and exits that were in reach then, and are not now.
    pub cut_off: Vec<Cell>,
}

impl Loss {
    /// The worst that is proven lost between two positions of a level.
    pub(super) fn between(before: Haul, after: Haul, quota: u32) -> Option<Self> {
        let had = before.found?;
        match after.bound {
            None => Some(Self::WayOut),
            Some(left) if left < quota && quota <= had => Some(Self::Quota),
            Some(left) => (left < had).then_some(Self::BestHaul),
        }
    }

    /// Its name inside a sentence.
    pub(super) fn phrase(self) -> &'static str {
        match self {
            Self::BestHaul => "the best haul",
            Self::Quota => "the loot that this job needs",
            Self::WayOut => "the way out",
        }
    }
}

impl Coach {
    /// This counts no moves, and does not search at all while every step can be walked back.
    pub fn setback(&self, heist: &Heist, budget: &Budget) -> Option<Setback> {
        let (board, steps, quota) = (heist.board(), heist.steps(), self.level.quota());
        let commitments: Vec<usize> =
            (0..steps.len()).filter(|&index| !steps[index].reversible).collect();
        let (_, later) = commitments.split_first()?;
        let best = self.best.haul().found?;
        let allowance = Allowance::new(budget);
        let now = best_haul(board, heist.state(), &allowance.share(2));
        let loss = Loss::between(self.best.haul(), now, quota)?;

        // A way out is worth going back for only with the loot that completes the level.
        let wanted = if loss == Loss::BestHaul { best } else { best.min(quota) };
        let mut replay = Replay::new(board, steps);
        let mut is_sure = true;
        let winnable = later.partition_point(|&moves| {
            let verdict =
                best_haul(board, replay.after(moves), &allowance.share(2)).reaches(wanted);
            is_sure &= verdict.is_some();
            verdict == Some(true)
        });
        let rewind_to = commitments[winnable];
        let names = Names::new(board);
        let (deed, number) =
            (deed(board, &names, replay.after(rewind_to), steps[rewind_to]), rewind_to + 1);
        let or_later = if is_sure { "" } else { ", or a later move," };
        let why = names.sentence(format!("{deed} on move {number}{or_later} was the mistake"));
        let cut_off = cut_off(board, replay.after(rewind_to), heist.state());
        Some(Setback { loss, rewind_to, why, cut_off })
    }
}

fn cut_off(board: &Board, then: &State, now: &State) -> Vec<Cell> {
    let (had, left) = (Reach::of(board, then), Reach::of(board, now));
    let is_sought = |cell| match board.tile(cell) {
        tile if tile.is_exit() => tile.is_piece() && !left.can_leave(),
        _ => board.is_loot(cell) && !now.has_used(cell),
    };
    let cells = board.tiles().map(|(cell, _)| cell);
    cells.filter(|&cell| is_sought(cell) && had.contains(cell) && !left.contains(cell)).collect()
}

impl fmt::Display for Setback {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "You can no longer reach {}", self.loss.phrase())
    }
}
