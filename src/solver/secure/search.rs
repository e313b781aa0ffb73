//! Best-first search over true states, in the order that suits its aim.
//!
//! A state goes if a flood shows that it has lost the loot that is sought, if its bound shows that
//! it cannot beat the best route, or if another [dominates](super::labels) it.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    labels::{Labels, StateLabel},
    space::{CompactState, Space},
    tour::MOST_TARGETS,
};
use crate::{
    rules::Direction,
    solver::{
        budget::{Meter, Spent},
        incumbent::Incumbent,
        map::FAR,
    },
};

const TICKS_PER_EXPANSION: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// Greedy for the nearest exit. It proves whether any route leaves.
    WayOut,
    /// Greedy for loot. It proves the best haul, and takes short walks only as they come first.
    MostLoot,
    /// A*. It proves par, once the best haul is proven.
    FewestMoves,
    /// A beam search. It goes on from only the first so many states with each number of items, and
    /// so proves nothing.
    BetterRoute { width: usize },
}

#[derive(PartialEq, Eq)]
pub enum TurnEnd {
    Finished,
    Paused,
    OutOfMemory,
}

/// The greatest is expanded first: the most loot that it may come to, then two costs.
type Priority = (u32, Reverse<(u32, u32)>);

pub struct StateSearch {
    aim: Aim,
    labels: Labels,
    open: BinaryHeap<(Priority, u32)>,
    /// For a beam: the items of the states in `open`, and the states with one more.
    items: u32,
    next_layer: Vec<(Priority, u32)>,
    haul_bound: u32,
    /// The loot and moves of the best getaway that is known.
    to_beat: Option<(u32, Reverse<u32>)>,
    /// The label of that getaway, until the incumbent has it.
    getaway: Option<u32>,
}

impl StateSearch {
    pub fn new(aim: Aim) -> Self {
        let labels = Labels::new(!matches!(aim, Aim::WayOut | Aim::MostLoot));
        let (open, next_layer) = Default::default();
        Self {
            aim,
            labels,
            open,
            items: 0,
            next_layer,
            haul_bound: 0,
            to_beat: None,
            getaway: None,
        }
    }

    /// Goes on for a turn, and then tells the incumbent what it has found and proven.
    pub fn run(
        &mut self,
        space: &mut Space,
        incumbent: &mut Incumbent,
        ticks: usize,
        most_bytes: usize,
        meter: &Meter,
    ) -> Result<TurnEnd, Spent> {
        self.to_beat = incumbent.plan().map(|plan| (plan.loot, Reverse(plan.moves())));
        self.haul_bound = incumbent.solution().haul_bound.unwrap_or(0);
        if let Some(root) = space.root.filter(|_| self.labels.is_empty()) {
            self.add(space, StateLabel::root(root));
        }
        let end = self.expand(space, meter.ticks() + ticks, most_bytes, meter);
        if let Some(label) = self.getaway.take() {
            incumbent.offer(self.labels.route_to(label));
        }
        let best = self.open.peek().map(|&(priority, _)| priority);
        match self.aim {
            Aim::MostLoot => {
                let found = incumbent.solution().haul().found;
                incumbent.limit_haul(found.max(best.map(|(loot, _)| loot)));
            }
            Aim::FewestMoves => incumbent.raise(best.map_or(FAR, |(_, Reverse((moves, _)))| moves)),
            Aim::WayOut if best.is_none() && self.to_beat.is_none() => incumbent.limit_haul(None),
            Aim::WayOut | Aim::BetterRoute { .. } => {}
        }
        end
    }

    fn expand(
        &mut self,
        space: &mut Space,
        last_tick: usize,
        most_bytes: usize,
        meter: &Meter,
    ) -> Result<TurnEnd, Spent> {
        while meter.ticks() <= last_tick {
            let ticks = std::mem::take(&mut space.ticks) + std::mem::take(&mut self.labels.ticks);
            meter.spend(TICKS_PER_EXPANSION + ticks)?;
            if self.labels.bytes(size_of::<(Priority, u32)>()) + space.bytes() > most_bytes {
                return Ok(TurnEnd::OutOfMemory);
            }
            let Some(number) = self.pop() else { return Ok(TurnEnd::Finished) };
            let Some(label) = self.labels.get(number) else { continue };
            for (direction, node) in Direction::ALL.into_iter().zip(space.successors(&label.node)) {
                if let Some(node) = node {
                    self.add(space, label.then(number, direction, node));
                }
            }
        }
        Ok(TurnEnd::Paused)
    }

    /// The best label that holds any promise.
    fn pop(&mut self) -> Option<u32> {
        if self.open.peek().is_some_and(|&(priority, _)| !self.is_promising(priority)) {
            self.open.clear();
        }
        if let Aim::BetterRoute { width } = self.aim
            && (self.open.is_empty() || self.next_layer.len() >= width)
        {
            self.open = std::mem::take(&mut self.next_layer).into();
            self.items += 1;
        }
        Some(self.open.pop()?.1)
    }

    #[inline]
    fn is_promising(&self, (most, Reverse((fewest, _))): Priority) -> bool {
        match self.aim {
            Aim::WayOut => self.to_beat.is_none(),
            Aim::MostLoot => self.to_beat.is_none_or(|(loot, _)| most > loot),
            Aim::FewestMoves | Aim::BetterRoute { .. } => {
                Some((most, Reverse(fewest))) > self.to_beat
            }
        }
    }

    #[inline]
    fn add(&mut self, space: &mut Space, label: StateLabel) {
        let priority = self.priority(space, &label).filter(|&priority| self.is_promising(priority));
        let Some(priority) = priority else { return };
        let Some(number) = self.labels.add(label) else { return };
        if matches!(self.aim, Aim::BetterRoute { .. }) && label.node.items > self.items {
            self.next_layer.push((priority, number));
        } else {
            self.open.push((priority, number));
        }
        let merit = Some((label.node.loot, Reverse(label.moves)));
        if merit > self.to_beat && space.board.may_leave_from(label.node.placement.thief) {
            (self.to_beat, self.getaway) = (merit, Some(number));
        }
    }

    /// `None` if there is no way out.
    #[inline]
    fn priority(&self, space: &mut Space, label: &StateLabel) -> Option<Priority> {
        let node = &label.node;
        if self.aim == Aim::WayOut {
            return Some((0, Reverse((moves_for(space, node, node.loot)?, 0))));
        }
        let most = self.haul_bound.min(node.loot + node.prospects.count());
        // Where no tour can be made, some of the loot is lost already.
        let (most, rest) = (node.loot..=most)
            .rev()
            .take(MOST_TARGETS + 1)
            .find_map(|loot| Some((loot, moves_for(space, node, loot)?)))?;
        let costs = match self.aim {
            Aim::WayOut | Aim::MostLoot => (most - node.loot, label.moves + rest),
            Aim::FewestMoves | Aim::BetterRoute { .. } => (label.moves + rest, rest),
        };
        Some((most, Reverse(costs)))
    }
}

/// No fewer moves leave with so much loot.
#[inline]
fn moves_for(space: &mut Space, node: &CompactState, loot: u32) -> Option<u32> {
    let (needed, tours) = (loot - node.loot, &mut space.tours);
    let targets = tours.targets_in(node.prospects.listed);
    let visits = targets.count_ones().saturating_sub(node.prospects.count() - needed);
    let tour = tours.tour(targets, visits as u16);
    Some(tours.length(tour, node.placement.thief).max(needed)).filter(|&moves| moves < FAR)
}
