//! A* over true states, for routes that are short or that pass points of no return.
//!
//! A state is a vertex and an *inventory*: the keys and loot in hand, and what has been used up.
//! The guide is only the distance to the finish, but the search meets no more of a crowded map than
//! a short route can reach. And past a turnstile it forgets what was used up behind it for good, so
//! that the choices in rooms that follow one another add up rather than multiply.

use std::{cmp::Reverse, collections::BinaryHeap, rc::Rc};

use rustc_hash::FxHashMap;

use super::Proof;
use crate::{
    rules::PerLetter,
    solver::{
        budget::Meter,
        map::{Demand, Dijkstra, Heading, Role, Skeleton},
    },
};

/// What a state and an inventory take, in tables that may have just doubled.
const BYTES_PER_STATE: usize = 160;
const BYTES_PER_INVENTORY: usize = 280;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Holdings {
    /// The items taken and single-use doors opened, in rising order.
    used: Vec<u32>,
    keys: PerLetter<u32>,
    loot: u32,
}

/// A way to a state.
#[derive(Clone, Copy)]
struct Trace {
    vertex: u32,
    inventory: u32,
    moves: u32,
    parent: Option<u32>,
}

/// What can still be reached from a turnstile.
struct Beyond {
    reached: Vec<bool>,
    loot: u32,
}

struct BestFirst<'a> {
    skeleton: &'a Skeleton<'a>,
    demand: &'a Demand,
    inventories: Vec<Rc<Holdings>>,
    numbers: FxHashMap<Rc<Holdings>, u32>,
    beyond: FxHashMap<u32, Beyond>,
    dijkstra: Dijkstra,
    bytes: usize,
}

/// Looks for the shortest route of fewer than `below` moves, until the meter or the memory is
/// spent.
pub fn search(
    skeleton: &Skeleton,
    demand: &Demand,
    below: u32,
    memory_bytes: usize,
    meter: &Meter,
) -> Proof {
    let mut search = BestFirst {
        skeleton,
        demand,
        inventories: Vec::new(),
        numbers: FxHashMap::default(),
        beyond: FxHashMap::default(),
        dijkstra: Dijkstra::new(skeleton),
        bytes: 0,
    };
    let inventory =
        search.number(Holdings { used: Vec::new(), keys: *skeleton.state.keys(), loot: 0 });
    let mut traces = vec![Trace { vertex: Skeleton::START, inventory, moves: 0, parent: None }];
    let mut fewest = FxHashMap::from_iter([((Skeleton::START, inventory), 0)]);
    let mut queue = BinaryHeap::from([(Reverse(skeleton.vertex(Skeleton::START).to_finish), 0)]);
    while let Some((Reverse(bound), index)) = queue.pop() {
        let here = traces[index as usize];
        if here.vertex == skeleton.finish() {
            let back =
                std::iter::successors(Some(here), |trace| Some(traces[trace.parent? as usize]));
            let mut walk: Vec<_> = back.map(|trace| trace.vertex).collect();
            walk.reverse();
            return Proof { bound, walk: Some(walk) };
        }
        if fewest[&(here.vertex, here.inventory)] < here.moves {
            continue;
        }
        let edges = skeleton.edges(here.vertex);
        let ticks = 20 * edges.len() + std::mem::take(&mut search.dijkstra.ticks);
        if meter.spend(ticks).is_err()
            || search.bytes + traces.len() * BYTES_PER_STATE > memory_bytes
        {
            return Proof { bound, walk: None };
        }
        for edge in edges.iter().filter(|edge| edge.outward) {
            let moves = here.moves + edge.length;
            let bound = moves + skeleton.vertex(edge.to).to_finish;
            if bound < below
                && let Some(inventory) = search.enter(edge.to, here.inventory)
            {
                let known = fewest.entry((edge.to, inventory)).or_insert(u32::MAX);
                if moves < *known {
                    *known = moves;
                    queue.push((Reverse(bound), traces.len() as u32));
                    traces.push(Trace { vertex: edge.to, inventory, moves, parent: Some(index) });
                }
            }
        }
    }
    Proof { bound: below, walk: None }
}

impl BestFirst<'_> {
    /// The inventory after stepping onto a vertex, unless that is forbidden or loses the haul.
    fn enter(&mut self, number: u32, inventory: u32) -> Option<u32> {
        let (vertex, held) = (self.skeleton.vertex(number), &self.inventories[inventory as usize]);
        let board = self.skeleton.floor.board;
        let has_keys = |letter| held.keys[letter] >= board.keys_needed(letter);
        let Err(place) = held.used.binary_search(&number) else { return Some(inventory) };
        let key_change = match vertex.role {
            _ if number == self.skeleton.finish() => {
                return (held.loot >= self.demand.loot).then_some(inventory);
            }
            Role::Turnstile => return self.pass_turnstile(number, inventory),
            Role::LastingDoor(letter) => return has_keys(letter).then_some(inventory),
            Role::SingleUseDoor(letter) => Some(has_keys(letter).then_some((letter, -1))?),
            Role::Key(letter) if board.lock(letter).spends_key() || !has_keys(letter) => {
                Some((letter, 1))
            }
            Role::Key(_) | Role::Plain if vertex.has_loot => None,
            Role::Key(_) | Role::Plain => return Some(inventory),
        };
        let mut next = Holdings::clone(held);
        next.used.insert(place, number);
        next.loot += u32::from(vertex.has_loot);
        if let Some((letter, change)) = key_change {
            next.keys[letter] = next.keys[letter].strict_add_signed(change);
        }
        Some(self.number(next))
    }

    fn pass_turnstile(&mut self, turnstile: u32, inventory: u32) -> Option<u32> {
        let Self { skeleton, dijkstra, bytes, .. } = self;
        let beyond = self.beyond.entry(turnstile).or_insert_with(|| {
            dijkstra.run(skeleton, [turnstile], Heading::Forward, |_, _| Some(0), |_, _| false);
            let reached: Vec<_> =
                (0..skeleton.finish()).map(|vertex| dijkstra.label(vertex).is_some()).collect();
            let loot =
                skeleton.all(|vertex| vertex.has_loot).filter(|&loot| reached[loot as usize]);
            *bytes += reached.len();
            dijkstra.ticks += reached.len();
            Beyond { loot: loot.count() as u32, reached }
        });
        let mut next = Holdings::clone(&self.inventories[inventory as usize]);
        next.used.retain(|&vertex| beyond.reached[vertex as usize]);
        let gone =
            next.used.iter().filter(|&&vertex| skeleton.vertex(vertex).has_loot).count() as u32;
        (next.loot + beyond.loot - gone >= self.demand.loot).then(|| self.number(next))
    }

    fn number(&mut self, inventory: Holdings) -> u32 {
        self.dijkstra.ticks += 40 + inventory.used.len();
        *self.numbers.entry(Rc::new(inventory)).or_insert_with_key(|inventory| {
            self.bytes += BYTES_PER_INVENTORY + inventory.used.capacity() * size_of::<u32>();
            self.inventories.push(inventory.clone());
            self.inventories.len() as u32 - 1
        })
    }
}
