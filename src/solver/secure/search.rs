//! Best-first search over true states, with a list of labels for each placement.
//!
//! A label goes if another at its placement is as rich and, where moves count, no later. A state
//! goes if a flood shows that it has lost the loot that is sought, or if its bound shows that it
//! cannot beat the best route.

use std::{cmp::Reverse, collections::BinaryHeap, iter::successors};

use rustc_hash::FxHashMap;

use super::space::{Node, Placement, Space};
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
    /// Greedy, and blind to moves. It proves the best haul.
    MostLoot,
    /// A*. It proves par, given the best haul.
    FewestMoves { loot: u32 },
    /// Weighted A*, which ends at its first better route and proves nothing. Loot that the bound
    /// does not see is guessed to cost a `leg` each.
    FewerMoves { loot: u32, weight: u32, leg: u32 },
}

pub enum Halt {
    Finished,
    TurnOver,
    OutOfMemory,
}

struct Label {
    node: Node,
    moves: u32,
    /// The label that it came from, and by which move.
    from: Option<(u32, Direction)>,
    /// The next in the list for its placement.
    rival: Option<u32>,
    is_dominated: bool,
}

/// The lowest is expanded first.
type Priority = (u32, u32, u32);

pub struct Search {
    aim: Aim,
    labels: Vec<Label>,
    /// The first label in the list for each placement.
    lists: FxHashMap<Placement, Option<u32>>,
    open: BinaryHeap<Reverse<(Priority, u32)>>,
    /// The loot and moves of the best getaway that is known.
    to_beat: Option<(u32, Reverse<u32>)>,
    /// The label of that getaway, until the incumbent has it.
    getaway: Option<u32>,
    has_begun: bool,
}

impl Search {
    pub fn new(aim: Aim) -> Self {
        Self {
            aim,
            labels: Vec::new(),
            lists: FxHashMap::default(),
            open: BinaryHeap::new(),
            to_beat: None,
            getaway: None,
            has_begun: false,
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
    ) -> Result<Halt, Spent> {
        self.to_beat = incumbent.plan().map(|plan| (plan.loot, Reverse(plan.moves())));
        if !std::mem::replace(&mut self.has_begun, true) {
            space.root.into_iter().for_each(|root| self.add(space, root, None));
        }
        let halt = self.expand(space, meter.ticks() + ticks, most_bytes, meter);
        if let Some(label) = self.getaway.take() {
            incumbent.offer(self.route_to(label));
        }
        let first = self.open.peek().map(|&Reverse(((first, ..), _))| first);
        match self.aim {
            Aim::MostLoot => {
                let found = incumbent.solution().haul().found;
                incumbent.limit_haul(found.max(first.map(|shortfall| u32::MAX - shortfall)));
            }
            Aim::FewestMoves { .. } => incumbent.raise(first.unwrap_or(FAR)),
            Aim::FewerMoves { .. } => {}
        }
        halt
    }

    fn expand(
        &mut self,
        space: &mut Space,
        last_tick: usize,
        most_bytes: usize,
        meter: &Meter,
    ) -> Result<Halt, Spent> {
        while let Some(&Reverse(((first, ..), label))) = self.open.peek() {
            let is_finished = match (self.aim, self.to_beat) {
                (_, None) => false,
                (Aim::MostLoot, Some((loot, _))) => u32::MAX - first <= loot,
                (Aim::FewestMoves { .. }, Some((_, Reverse(moves)))) => first >= moves,
                (Aim::FewerMoves { loot, .. }, Some((best, _))) => {
                    self.getaway.is_some() || best > loot
                }
            };
            if is_finished {
                break;
            }
            meter.spend(TICKS_PER_EXPANSION + std::mem::take(&mut space.ticks))?;
            if self.bytes() + space.bytes() > most_bytes {
                return Ok(Halt::OutOfMemory);
            }
            self.open.pop();
            let Label { node, is_dominated: false, .. } = self.labels[label as usize] else {
                continue;
            };
            for (direction, next) in Direction::ALL.into_iter().zip(space.successors(&node)) {
                next.into_iter().for_each(|next| self.add(space, next, Some((label, direction))));
            }
            if meter.ticks() > last_tick {
                return Ok(Halt::TurnOver);
            }
        }
        Ok(Halt::Finished)
    }

    #[inline]
    fn add(&mut self, space: &mut Space, node: Node, from: Option<(u32, Direction)>) {
        let moves = from.map_or(0, |(label, _)| self.labels[label as usize].moves + 1);
        let Some(priority) = self.priority(space, &node, moves) else { return };
        let counts_moves = self.aim != Aim::MostLoot;
        let first = self.lists.entry(node.placement).or_default();
        let (mut earlier, mut next) = (None::<u32>, *first);
        while let Some(rival) = next {
            let label = &mut self.labels[rival as usize];
            space.ticks += 1;
            if label.node.is_as_rich_as(&node) && (label.moves <= moves || !counts_moves) {
                return;
            }
            next = label.rival;
            label.is_dominated =
                node.is_as_rich_as(&label.node) && (moves <= label.moves || !counts_moves);
            match (label.is_dominated, earlier) {
                (false, _) => earlier = Some(rival),
                (true, Some(earlier)) => self.labels[earlier as usize].rival = next,
                (true, None) => *first = next,
            }
        }

        let label = self.labels.len() as u32;
        self.labels.push(Label {
            node,
            moves,
            from,
            rival: first.replace(label),
            is_dominated: false,
        });
        self.open.push(Reverse((priority, label)));
        let merit = Some((node.loot, Reverse(moves)));
        if merit > self.to_beat && space.board.may_leave_from(node.placement.thief) {
            (self.to_beat, self.getaway) = (merit, Some(label));
        }
    }

    /// `None` for a node that cannot meet the aim.
    #[inline]
    fn priority(&self, space: &mut Space, node: &Node, moves: u32) -> Option<Priority> {
        let most = node.loot + node.prospects.count();
        let wanted = match self.aim {
            Aim::MostLoot => most,
            Aim::FewestMoves { loot } | Aim::FewerMoves { loot, .. } => loot,
        };
        let spare = most.checked_sub(wanted)?;
        let needed = wanted.saturating_sub(node.loot);
        let targets = space.tours.targets_in(node.prospects.listed);
        let visits = targets.count_ones().saturating_sub(spare);
        let tour = space.tours.tour(targets, visits as u16);
        let bound = space.tours.length(tour, node.placement.thief).max(needed);
        let to_beat = self.to_beat.map_or(FAR, |(_, Reverse(moves))| moves);
        match self.aim {
            Aim::MostLoot => {
                // A tour that cannot be made shows that some of the loot is lost already.
                let most = most.checked_sub(u32::from(bound >= FAR))?;
                let is_richer = self.to_beat.is_none_or(|(loot, _)| most > loot);
                is_richer.then_some((u32::MAX - most, needed, bound))
            }
            _ if moves + bound >= to_beat => None,
            Aim::FewestMoves { .. } => Some((moves + bound, bound, 0)),
            Aim::FewerMoves { weight, leg, .. } => {
                let estimate = bound.saturating_add(leg * (needed - visits));
                Some((moves.saturating_add(estimate.saturating_mul(weight) / 16), estimate, 0))
            }
        }
    }

    fn route_to(&self, label: u32) -> Vec<Direction> {
        let from = |label: u32| self.labels[label as usize].from;
        let mut route: Vec<_> =
            successors(from(label), |&(label, _)| from(label)).map(|(_, way)| way).collect();
        route.reverse();
        route
    }

    fn bytes(&self) -> usize {
        self.labels.capacity() * size_of::<Label>()
            + self.lists.capacity() * (size_of::<(Placement, Option<u32>)>() + 4)
            + self.open.capacity() * size_of::<(Priority, u32)>()
    }
}
