//! The ways that a search has found to each placement.
//!
//! One label dominates another at its placement if it is as rich and, where moves count, no later.
//! Only those that nothing dominates are gone on from.

use std::iter::successors;

use rustc_hash::FxHashMap;

use super::space::{CompactState, Placement};
use crate::rules::Direction;

#[derive(Clone, Copy)]
pub struct StateLabel {
    pub node: CompactState,
    pub moves: u32,
    /// The label that it came from, and by which move.
    from: Option<(u32, Direction)>,
    /// The next in the list for its placement.
    rival: Option<u32>,
    is_dominated: bool,
}

impl StateLabel {
    pub fn root(node: CompactState) -> Self {
        Self { node, moves: 0, from: None, rival: None, is_dominated: false }
    }

    /// One move on from this label, which has this number.
    pub fn then(&self, number: u32, direction: Direction, node: CompactState) -> Self {
        Self { moves: self.moves + 1, from: Some((number, direction)), ..Self::root(node) }
    }
}

pub struct Labels {
    counts_moves: bool,
    labels: Vec<StateLabel>,
    /// The first in the list for each placement.
    lists: FxHashMap<Placement, Option<u32>>,
    /// Work that has not been charged to a meter yet.
    pub ticks: usize,
}

impl Labels {
    pub fn new(counts_moves: bool) -> Self {
        Self { counts_moves, labels: Vec::new(), lists: FxHashMap::default(), ticks: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.labels.is_empty()
    }

    /// `None` if it has been dominated since it was added.
    #[inline]
    pub fn get(&self, number: u32) -> Option<StateLabel> {
        Some(self.labels[number as usize]).filter(|label| !label.is_dominated)
    }

    /// Its number, unless it is dominated.
    #[inline]
    pub fn add(&mut self, new: StateLabel) -> Option<u32> {
        let dominates = |one: &StateLabel, other: &StateLabel| {
            (one.moves <= other.moves || !self.counts_moves) && one.node.is_as_rich_as(&other.node)
        };
        let first = self.lists.entry(new.node.placement).or_default();
        let (mut earlier, mut next) = (None::<u32>, *first);
        while let Some(number) = next {
            let old = &mut self.labels[number as usize];
            self.ticks += 2;
            if dominates(old, &new) {
                return None;
            }
            (next, old.is_dominated) = (old.rival, dominates(&new, old));
            match (old.is_dominated, earlier) {
                (false, _) => earlier = Some(number),
                (true, Some(earlier)) => self.labels[earlier as usize].rival = next,
                (true, None) => *first = next,
            }
        }
        let number = self.labels.len() as u32;
        self.labels.push(StateLabel { rival: first.replace(number), ..new });
        Some(number)
    }

    pub fn route_to(&self, number: u32) -> Vec<Direction> {
        let from = |number: u32| self.labels[number as usize].from;
        let backward = successors(from(number), |&(number, _)| from(number));
        let mut route: Vec<_> = backward.map(|(_, direction)| direction).collect();
        route.reverse();
        route
    }

    /// With so many more for each label. While a table grows, there are two of it.
    pub fn bytes(&self, more: usize) -> usize {
        self.labels.len() * (size_of::<StateLabel>() + more)
            + 2 * self.lists.capacity() * size_of::<(Placement, Option<u32>)>()
    }
}
