//! Noticing that a heist can no longer be won, and finding the move that lost it.

use std::fmt;

use super::replay::Replay;
use crate::{
    level::Level,
    rules::Heist,
    solver::{Allowance, Budget, Haul, best_haul},
};

/// What is out of reach for good, from the least to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    /// The level can still be completed, but for no star.
    BestHaul,
    /// The loot that completes the level.
    Haul,
    WayOut,
}

/// A proven loss of something that could be had at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setback {
    pub loss: Loss,
    /// The moves to keep ([`Heist::rewind_to`]) to have it in reach again. That is proven; if the
    /// budget ran out, a later move might also do.
    pub rewind_to: usize,
}

impl Loss {
    /// The worst that is proven lost between two positions of a level that asks for `required`.
    pub(super) fn between(before: Haul, after: Haul, required: u32) -> Option<Self> {
        let had = before.found?;
        match after.bound {
            None => Some(Self::WayOut),
            Some(left) if left < required && required <= had => Some(Self::Haul),
            Some(left) => (left < had).then_some(Self::BestHaul),
        }
    }

    /// Its name inside a sentence.
    pub(super) fn phrase(self) -> &'static str {
        match self {
            Self::BestHaul => "the best haul",
            Self::Haul => "the loot that this job needs",
            Self::WayOut => "the way out",
        }
    }
}

impl Setback {
    /// Checks a position, given the haul known from the level's start. It counts no moves, and
    /// does not search at all before the first commitment.
    pub fn find(level: &Level, opening: Haul, heist: &Heist, budget: &Budget) -> Option<Self> {
        let (board, steps) = (level.board(), heist.steps());
        let commitments: Vec<usize> =
            (0..steps.len()).filter(|&index| !steps[index].reversible).collect();
        let (&first, later) = commitments.split_first()?;
        let best = opening.found?;
        let allowance = Allowance::new(budget);
        let now = best_haul(board, heist.state(), &allowance.share(2));
        let loss = Loss::between(opening, now, level.quota())?;

        // A way out is worth going back for only with the loot that completes the level.
        let wanted = if loss == Loss::BestHaul { best } else { best.min(level.quota()) };
        let mut replay = Replay::new(board, steps);
        let winnable = later.partition_point(|&moves| {
            best_haul(board, replay.after(moves), &allowance.share(2)).reaches(wanted) == Some(true)
        });
        Some(Self { loss, rewind_to: later[..winnable].last().copied().unwrap_or(first) })
    }
}

impl fmt::Display for Setback {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "You can no longer reach {}", self.loss.phrase())
    }
}
