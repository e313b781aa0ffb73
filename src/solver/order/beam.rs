//! A restricted decision diagram: search over true states, the stops visited and the last of them.
//!
//! States are built one layer at a time, each with one more stop than the last, and of two ways to
//! a state only the shorter is kept. A [`Heuristic`] offers the stops to try next and a lower bound
//! on what follows. If a layer grows too wide the states with the highest bounds are dropped, and
//! the lowest of those bounds still holds for the whole. So a beam that never overflows is a proof.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{FAR, Legs, Model, Set, Tour, UNIT, moves_at_least};
use crate::solver::budget::{Meter, Spent};

/// Lower bounds on the rest of a route, in [`UNIT`]s. A route is charged a deposit at the start,
/// and its legs earn refunds that add up to at least as much.
pub trait Heuristic<const W: usize> {
    fn deposit(&self) -> i64;

    /// Offers each of the `choices` that may follow a node. The start is node 0.
    fn next(&self, depth: usize, node: u32, choices: Set<W>, offer: impl FnMut(Lead));
}

/// A stop that a [`Heuristic`] offers.
pub struct Lead {
    pub stop: usize,
    pub node: u32,
    /// For the leg that leads there.
    pub refund: i64,
    /// A bound on the length from there, less its refunds.
    pub rest: i64,
}

/// The heuristic that knows nothing.
pub struct Blind;

impl<const W: usize> Heuristic<W> for Blind {
    fn deposit(&self) -> i64 {
        0
    }

    #[inline]
    fn next(&self, _: usize, _: u32, choices: Set<W>, mut offer: impl FnMut(Lead)) {
        choices.iter().for_each(|stop| offer(Lead { stop, node: 0, refund: 0, rest: 0 }));
    }
}

#[derive(Clone, Copy)]
pub struct Beam {
    pub width: usize,
    /// Whether to stop at the first overflow, when only a proof is of interest.
    pub proof_only: bool,
    /// Only routes up to this length are looked for.
    pub longest: u32,
}

pub struct Outcome {
    pub found: Option<Tour>,
    /// Every route that was missed is at least this long.
    pub missed: u32,
}

#[derive(Clone, Copy)]
struct Prefix<const W: usize> {
    visited: Set<W>,
    length: u32,
    /// The deposit less the refunds so far.
    owed: i64,
    /// A bound on the whole route.
    rank: i64,
    node: u32,
    /// Its predecessor's place in the trail.
    parent: u32,
    stop: u8,
}

/// The layer being built.
struct BeamLayer<const W: usize> {
    states: Vec<Prefix<W>>,
    index: FxHashMap<(Set<W>, u8), u32>,
    /// The lowest rank that was dropped from it.
    bar: i64,
}

impl Beam {
    /// The memory that a state takes, in the widest layer and on the trail.
    pub fn bytes_per_state<const W: usize>(model: &Model<W>) -> usize {
        10 * size_of::<Prefix<W>>() + 16 * model.stops
    }

    pub fn run<const W: usize>(
        self,
        model: &Model<W>,
        heuristic: &impl Heuristic<W>,
        legs: &mut Legs<W>,
        meter: &Meter,
    ) -> Result<Outcome, Spent> {
        let start = model.start() as u8;
        let mut states = vec![Prefix {
            visited: Set::EMPTY,
            length: 0,
            owed: heuristic.deposit(),
            rank: 0,
            node: 0,
            parent: 0,
            stop: start,
        }];
        let mut next = BeamLayer { states: Vec::new(), index: FxHashMap::default(), bar: i64::MAX };
        let mut trail: Vec<(u32, u8)> = Vec::new();
        let (mut winner, mut too_long, mut dropped) = (None, self.longest + 1, i64::MAX);
        let mut depth = 0;
        while !states.is_empty() {
            for (count, state) in states.iter().enumerate() {
                let (from, parent) = (usize::from(state.stop), trail.len() as u32);
                trail.push((state.parent, state.stop));
                let mut onward = legs.from(from, model.open(state.visited));
                if model.required.is_within(state.visited) {
                    let length = state.length + onward.to(model.finish());
                    if length < too_long {
                        (winner, too_long) = (Some(parent), length);
                    }
                }
                let hops = model.hops(from);
                let choices =
                    model.all - state.visited - model.unaffordable(state.visited, state.visited);
                let limit = (i64::from(too_long) - 1) * UNIT;
                heuristic.next(depth, state.node, choices, |Lead { stop, node, refund, rest }| {
                    let hop = &hops[stop];
                    let rank = |leg: u32| {
                        i64::from(state.length + leg) * UNIT + state.owed - refund + rest
                    };
                    let fits = |leg: u32| leg < FAR && rank(leg) <= limit.min(next.bar);
                    if !hop.needs.is_within(state.visited) || !fits(hop.length) {
                        return;
                    }
                    let leg = onward.to(stop);
                    if fits(leg) {
                        next.add(Prefix {
                            visited: state.visited.with(stop) | model.atlas.locks.twins[stop],
                            length: state.length + leg,
                            owed: state.owed - refund,
                            rank: rank(leg),
                            node,
                            parent,
                            stop: stop as u8,
                        });
                    }
                });
                if self.proof_only && next.states.len() > self.width {
                    return Ok(Outcome { found: None, missed: 0 });
                }
                if next.states.len() > 2 * self.width {
                    next.narrow(self.width);
                    next.reindex();
                }
                if count % 64 == 0 {
                    meter.spend(states.len().min(64) * (16 + model.stops) + legs.take_ticks())?;
                }
            }
            next.narrow(self.width);
            if !self.proof_only {
                // The best go first, so that the bar comes down early.
                next.states.sort_unstable_by_key(Prefix::order);
            }
            dropped = dropped.min(std::mem::replace(&mut next.bar, i64::MAX));
            std::mem::swap(&mut states, &mut next.states);
            next.states.clear();
            next.index.clear();
            depth += 1;
        }

        let found = winner.map(|last| {
            let places = std::iter::successors(Some(last), |&place| Some(trail[place as usize].0));
            let mut order: Vec<u8> = places
                .take_while(|&place| place > 0)
                .map(|place| trail[place as usize].1)
                .collect();
            order.reverse();
            Tour { length: too_long, order }
        });
        Ok(Outcome { found, missed: moves_at_least(dropped).min(too_long) })
    }
}

impl<const W: usize> Prefix<W> {
    /// No two states of a layer tie on this, so the result does not depend on how they are sorted.
    fn order(&self) -> (i64, u32, u8) {
        (self.rank, self.parent, self.stop)
    }
}

impl<const W: usize> BeamLayer<W> {
    #[inline]
    fn add(&mut self, state: Prefix<W>) {
        match self.index.entry((state.visited, state.stop)) {
            Entry::Vacant(entry) => {
                entry.insert(self.states.len() as u32);
                self.states.push(state);
            }
            Entry::Occupied(entry) => {
                let known = &mut self.states[*entry.get() as usize];
                if (state.length, known.rank) < (known.length, state.rank) {
                    *known = state;
                }
            }
        }
    }

    fn narrow(&mut self, width: usize) {
        if self.states.len() > width {
            let (_, first_dropped, _) =
                self.states.select_nth_unstable_by_key(width, Prefix::order);
            self.bar = self.bar.min(first_dropped.rank);
            self.states.truncate(width);
        }
    }

    fn reindex(&mut self) {
        self.index.clear();
        let keys = self.states.iter().map(|state| (state.visited, state.stop));
        self.index.extend(keys.zip(0..));
    }
}
