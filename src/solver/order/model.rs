//! A subproblem as a choice of order, and what is known beforehand about good orders.
//!
//! A route is a list of stops. Each leg is the shortest walk through the gates that are open at
//! its start. A leg may cross a stop without counting it, since really picking it up only helps.
//! For the same reason some optimal order never does: it visits whatever lies on the way.

use rustc_hash::FxHashMap;

use super::{Atlas, FAR, Legs, Set};
use crate::{
    rules::{Cell, Direction},
    solver::{
        budget::{Meter, Spent},
        map::{CorridorSearch, Subproblem, Visit},
    },
};

pub struct Model<'a, const W: usize> {
    pub atlas: &'a Atlas<W>,
    /// The number of stops, which is also the number of the start.
    pub stops: usize,
    /// The stops that may be worth a visit.
    pub all: Set<W>,
    pub required: Set<W>,
    /// For each stop, those that every route visits before it.
    pub before: Vec<Set<W>>,
    /// For each stop and the start, those that it comes before.
    pub after: Vec<Set<W>>,
    /// For each stop or the start, and each stop.
    hops: Vec<Hop<W>>,
}

/// An order that can be walked, and its length.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tour {
    pub length: u32,
    pub order: Vec<u8>,
}

/// What holds whenever one stop directly follows another.
#[derive(Clone, Copy)]
pub struct Hop<const W: usize> {
    /// The leg is at least this long.
    pub length: u32,
    /// These were visited earlier: they have to be, or they lie on the way.
    pub needs: Set<W>,
}

impl<'a, const W: usize> Model<'a, W> {
    pub fn new(
        subproblem: &Subproblem,
        atlas: &'a Atlas<W>,
        legs: &mut Legs<W>,
        meter: &Meter,
    ) -> Result<Self, Spent> {
        let stops = atlas.network.stops;
        let required: Set<W> =
            (0..subproblem.stops.len()).filter(|&stop| subproblem.stops[stop].required).collect();
        let mut model = Self {
            atlas,
            stops,
            all: required | atlas.locks.openers,
            required,
            before: vec![Set::EMPTY; stops + 1],
            after: vec![Set::EMPTY; stops + 1],
            hops: Vec::with_capacity((stops + 1) * stops),
        };
        model.find_precedence();
        for from in 0..=stops {
            for to in 0..stops {
                let hop = model.find_hop(from, to, legs);
                model.hops.push(hop);
            }
            meter.spend(stops * stops / 4 + legs.take_ticks())?;
        }
        Ok(model)
    }

    pub fn start(&self) -> usize {
        self.stops
    }

    pub fn finish(&self) -> usize {
        self.stops + 1
    }

    #[inline]
    pub fn open(&self, visited: Set<W>) -> Set<W> {
        self.atlas.locks.open(visited)
    }

    /// The hops from a stop or the start to each stop.
    #[inline]
    pub fn hops(&self, from: usize) -> &[Hop<W>] {
        &self.hops[from * self.stops..][..self.stops]
    }

    /// The single-use doors that cannot be opened next.
    #[inline]
    pub fn unaffordable(&self, surely: Set<W>, perhaps: Set<W>) -> Set<W> {
        self.atlas.locks.unaffordable(surely, perhaps, self.required)
    }

    /// The stops that cannot come next, or would be of no use.
    #[inline]
    pub fn excluded(&self, surely: Set<W>, perhaps: Set<W>) -> Set<W> {
        let locks = &self.atlas.locks;
        let twins = (surely & locks.twinned).iter().map(|key| locks.twins[key]);
        twins.fold(self.unaffordable(surely, perhaps), |excluded, twins| excluded | twins)
    }

    fn find_precedence(&mut self) {
        let (atlas, finish) = (self.atlas, self.finish());
        let is_near = |link: &&super::Link| link.to as usize <= finish;
        let near =
            |links: &Vec<_>| links.iter().filter(is_near).map(|link| link.to as usize).collect();
        let near: Vec<Set<W>> = atlas.network.links.iter().map(near).collect();
        let goals = self.required.with(finish);
        for key in atlas.locks.openers.iter() {
            let lost = (self.all.with(finish) - self.reachable_without(key, &near)).without(key);
            if lost.meets(goals) {
                self.required |= Set::of(key);
            }
            (lost & self.all).iter().for_each(|stop| self.before[stop] |= Set::of(key));
        }
        for purse in &atlas.locks.purses {
            if (purse.doors & self.required).len() >= purse.pocket + purse.keys.len() {
                self.required |= purse.keys;
            }
        }
        for stop in 0..self.stops {
            // Past a turnstile there may be no way back for a required stop.
            let behind =
                self.required.iter().filter(|&other| atlas.shortest(stop, other).length >= FAR);
            self.before[stop] |= behind.collect();
            self.before[stop].iter().for_each(|earlier| self.after[earlier] |= Set::of(stop));
        }
        self.after[self.stops] = self.all;
    }

    /// The stops, and the finish, that might be reached if one stop were never visited.
    fn reachable_without(&self, banned: usize, near: &[Set<W>]) -> Set<W> {
        let (network, locks) = (&self.atlas.network, &self.atlas.locks);
        let mut met = vec![false; near.len()];
        let (mut reached, mut passed, mut waiting) = (Set::EMPTY, vec![self.start()], Vec::new());
        while !passed.is_empty() {
            for place in passed.drain(..) {
                reached |= near[place].without(banned);
                for link in &network.links[place] {
                    if let Some(gate) = locks.gates[link.to as usize]
                        && !std::mem::replace(&mut met[link.to as usize], true)
                    {
                        waiting.push((link.to as usize, gate));
                    }
                }
            }
            let open = self.open(reached - locks.unaffordable(Set::EMPTY, reached, Set::EMPTY));
            passed
                .extend(waiting.extract_if(.., |(_, gate)| open.has(*gate)).map(|(door, _)| door));
        }
        reached - locks.unaffordable(Set::EMPTY, reached, Set::EMPTY)
    }

    fn find_hop(&self, from: usize, to: usize, legs: &mut Legs<W>) -> Hop<W> {
        let mut needs = self.before[to];
        if from == to
            || !self.all.has(to)
            || self.before[from].has(to)
            || self.after[from].meets(needs)
        {
            return Hop { length: FAR, needs };
        }
        let at_most = (self.all - self.after[from] - self.after[to]).without(to);
        let length = legs.leg(from, to, self.open(at_most));
        let at_least = (self.before[from] | needs).with(from);
        let shortest = |from, to| self.atlas.shortest(from, to).length;
        // A door costs a key, and a key with a twin may be of no use by then.
        let locks = &self.atlas.locks;
        let free = self.all - locks.single_use - (locks.twinned - self.required);
        for stop in (free - at_least).without(to).iter() {
            if shortest(from, stop) + shortest(stop, to) <= length
                && length < FAR
                && legs.leg(from, stop, self.open(at_least))
                    + legs.leg(stop, to, self.open(at_least.with(stop)))
                    <= length
            {
                needs |= Set::of(stop);
            }
        }
        Hop { length, needs }
    }

    /// The length of a route, or [`FAR`] if it cannot be walked or misses a required stop.
    pub fn length(&self, order: &[u8], legs: &mut Legs<W>) -> u32 {
        let (mut at, mut visited, mut length) = (self.start(), Set::EMPTY, 0);
        for stop in order.iter().map(|&stop| usize::from(stop)) {
            length += legs.leg(at, stop, self.open(visited));
            if length >= FAR || self.unaffordable(visited, visited).has(stop) {
                return FAR;
            }
            (at, visited) = (stop, visited.with(stop));
        }
        if !self.required.is_within(visited) {
            return FAR;
        }
        FAR.min(length + legs.leg(at, self.finish(), self.open(visited)))
    }

    /// The stops in the order in which some cells, when taken in turn, first touch them.
    pub fn order_of(&self, subproblem: &Subproblem, cells: &[Cell]) -> Vec<u8> {
        let doors =
            self.atlas.locks.single_use.iter().map(|door| (self.atlas.network.cells[door], door));
        let stop_of: FxHashMap<Cell, usize> =
            subproblem.items.iter().copied().chain(doors).collect();
        let mut seen = Set::<W>::EMPTY;
        let mut is_new = |stop| {
            let earlier = seen;
            seen |= Set::of(stop);
            !earlier.has(stop)
        };
        let stops = cells.iter().filter_map(|cell| stop_of.get(cell).copied());
        stops.filter(|&stop| is_new(stop)).map(|stop| stop as u8).collect()
    }

    /// The moves on the real map that follow an order.
    pub fn moves(&self, subproblem: &Subproblem, order: &[u8]) -> Vec<Direction> {
        let (corridors, cells) = (subproblem.corridors(), &self.atlas.network.cells);
        let mut gate_at = vec![None; corridors.junctions.len()];
        for (&cell, &gate) in cells.iter().zip(&self.atlas.locks.gates) {
            gate_at[corridors.at(cell)] = gate;
        }
        let is_shut =
            |junction: usize, open: Set<W>| gate_at[junction].is_some_and(|gate| !open.has(gate));
        let mut search = CorridorSearch::new(corridors);
        let (mut from, mut visited, mut walk) = (self.start(), Set::EMPTY, Vec::new());
        for stop in order.iter().map(|&stop| usize::from(stop)) {
            // The fewer doors are open, the less there is to search.
            let (open, needed) = (self.open(visited), self.atlas.shortest(from, stop).gates);
            let open = if needed.is_within(open) { needed } else { open };
            let goal = corridors.at(cells[stop]);
            search.run(corridors.at(cells[from]), |junction, length| match junction {
                _ if junction == goal => Visit::Found,
                _ if length > 0 && is_shut(junction, open) => Visit::Block,
                _ => Visit::Pass,
            });
            search.trace(goal, &mut walk);
            (from, visited) = (stop, visited.with(stop));
        }

        let (open, leaving) = (self.open(visited), subproblem.leaving_costs());
        let mut best = (FAR, corridors.at(cells[from]));
        search.run(best.1, |junction, length| match junction {
            _ if length >= best.0 => Visit::Found,
            _ if is_shut(junction, open) => Visit::Block,
            _ => {
                best = best.min((length + leaving[junction], junction));
                Visit::Pass
            }
        });
        search.trace(best.1, &mut walk);
        subproblem.unfold(&walk)
    }
}
