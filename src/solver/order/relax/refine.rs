//! Rebuilding the diagram so that it knows more, and cheats less.
//!
//! Each new node records the stops that *all* paths to it have visited, and those that *some* have.
//! Legs grow to the length that the keys in `some` allow. An arc goes if it repeats a stop, leaves
//! a required one out, skips what lies on its way, or costs too much. A few more stops are
//! *tracked*: each node splits by which of them have been visited, so that no path can cheat on
//! them again. Earlier splits live on in the old diagram's nodes.

use std::cmp::Ordering;

use super::{
    super::{FAR, Legs, Model, Set, Threads},
    cost::{Cost, TwoBest, cost},
    diagram::{Arc, Diagram, DiagramLayer, Priced},
    prune::join,
};
use crate::solver::budget::{Meter, Spent};

/// The stops visited by all of a bundle of paths, and by some of them.
#[derive(Clone, Copy)]
struct Visits<const W: usize> {
    all: Set<W>,
    some: Set<W>,
}

impl<const W: usize> Visits<W> {
    const NO_PATH: Self = Self { all: Set::FULL, some: Set::EMPTY };
    const NO_STOP: Self = Self { all: Set::EMPTY, some: Set::EMPTY };

    #[inline]
    fn merge(&mut self, other: Self) {
        self.all &= other.all;
        self.some |= other.some;
    }

    #[inline]
    fn with(self, stop: usize) -> Self {
        Self { all: self.all.with(stop), some: self.some.with(stop) }
    }
}

/// What the paths into a new node have in common.
#[derive(Clone, Copy)]
struct Arrival<const W: usize> {
    visits: Visits<W>,
    cost: TwoBest,
}

/// One thread's tools, and its part of the layer being built. No two share a cache line.
#[repr(align(128))]
pub struct Worker<'a, const W: usize> {
    pub legs: Legs<'a, W>,
    layer: DiagramLayer,
    /// One slot for each old node of the next layer and each subset of the newly tracked stops.
    arrivals: Vec<Arrival<W>>,
}

impl<'a, const W: usize> Worker<'a, W> {
    pub fn new(legs: Legs<'a, W>) -> Self {
        Self { legs, layer: DiagramLayer::default(), arrivals: Vec::new() }
    }
}

pub struct Refinement<'a, const W: usize> {
    pub model: &'a Model<'a, W>,
    pub old: Priced<'a>,
    /// The most that a path may cost, without the deposit.
    pub limit: Cost,
    /// How many stops to track from now on, and a bit for each of them.
    pub bits: usize,
    pub bit_of: [u8; 256],
    /// The size in bytes past which the new diagram is given up.
    pub room: usize,
}

pub struct Refined {
    pub diagram: Diagram,
    /// For each stop, the share of the arcs that tracking it would double.
    pub doubt: Vec<f64>,
}

impl<const W: usize> Refinement<'_, W> {
    /// `None` if the result would not fit.
    pub fn run(
        &self,
        workers: &mut [Worker<W>],
        threads: Threads,
        meter: &Meter,
    ) -> Result<Option<Refined>, Spent> {
        let later = self.later_visits(threads, meter)?;
        let (bits, mut layers, mut bytes) = (self.bits, Vec::<DiagramLayer>::new(), 0);
        let mut open = vec![(0, Arrival { visits: Visits::NO_STOP, cost: TwoBest::ROOT })];
        let (mut numbers, mut doubt, mut sampled) = (Vec::new(), vec![0; self.model.stops], 1);
        for (depth, old) in self.old.diagram.layers.iter().enumerate() {
            let ahead = later.get(depth + 1).map_or(&[][..], |later| later);
            let (slots, arcs) =
                (ahead.len() << bits, old.arcs.len() * open.len() / old.nodes.len().max(1));
            if bytes
                + 3 * arcs * size_of::<Arc>()
                + (threads.size() + 1) * slots * size_of::<Arrival<W>>()
                > self.room
            {
                return Ok(None);
            }
            let busy = threads.deal(workers, open.len(), 4 * arcs, |worker, range| {
                worker.layer.clear();
                worker.arrivals.clear();
                worker
                    .arrivals
                    .resize(slots, Arrival { visits: Visits::NO_PATH, cost: TwoBest::NONE });
                for batch in open[range].chunks(1024) {
                    batch.iter().for_each(|(slot, arrival)| {
                        self.expand(depth, *slot, arrival, ahead, worker)
                    });
                    if meter.spend(worker.legs.take_ticks() + 16 * batch.len()).is_err() {
                        return;
                    }
                }
            });
            meter.spend(2 * arcs + slots)?;

            for (slot, arrival) in open.iter().step_by(7) {
                let weight = old.arcs_of(&old.nodes[slot >> bits]).len();
                let unsure =
                    arrival.visits.some - arrival.visits.all - later[depth][slot >> bits].all;
                unsure
                    .iter()
                    .filter(|&stop| stop < self.model.stops)
                    .for_each(|stop| doubt[stop] += weight);
                sampled += weight;
            }
            open.clear();
            numbers.clear();
            for slot in 0..slots {
                let mut arrival = workers[0].arrivals[slot];
                for worker in &workers[1..busy] {
                    arrival.visits.merge(worker.arrivals[slot].visits);
                    arrival.cost.merge(worker.arrivals[slot].cost);
                }
                let node = self.old.diagram.layers[depth + 1].nodes[slot >> bits];
                arrival.visits = arrival.visits.with(node.stop.into());
                numbers.push(open.len() as u32);
                open.extend(arrival.cost.is_some().then_some((slot, arrival)));
            }
            let layer = join(workers[..busy].iter().map(|worker| &worker.layer), &numbers, threads);
            bytes += layer.bytes();
            layers.push(layer);
        }
        let doubt = doubt.into_iter().map(|arcs| arcs as f64 / sampled as f64).collect();
        Ok(Some(Refined { diagram: Diagram { layers }, doubt }))
    }

    /// Makes a new node from a slot, with the arcs of its old node that are still possible.
    #[inline]
    fn expand(
        &self,
        depth: usize,
        slot: usize,
        arrival: &Arrival<W>,
        later: &[Visits<W>],
        worker: &mut Worker<W>,
    ) {
        let (model, bits) = (self.model, self.bits);
        let (layer, values) = (&self.old.diagram.layers[depth], &self.old.values[depth + 1][..]);
        let node = &layer.nodes[slot >> bits];
        let (from, Visits { all, some }) = (usize::from(node.stop), arrival.visits);
        let (hops, refunds) = (model.hops(from), self.old.multipliers.from(node.stop));
        // With as many stops known as were made, or as few possible, the visits are certain.
        let (all, some) =
            match (depth.cmp(&(all.len() as usize)), depth.cmp(&(some.len() as usize))) {
                (Ordering::Less, _) | (_, Ordering::Greater) => {
                    return worker.layer.close_node(node.stop, FAR);
                }
                (Ordering::Equal, _) => (all, all),
                (_, Ordering::Equal) => (some, some),
                _ => (all, some),
            };
        let mut legs = worker.legs.from(from, model.open(some));
        let barred = all | model.excluded(all, some);
        let tracked = slot & ((1 << bits) - 1);
        for arc in layer.arcs_of(node) {
            let (to, next) = (usize::from(arc.stop()), arc.to as usize);
            let before = arrival.cost.avoiding(arc.stop()) - refunds.to(arc.stop());
            let affordable = self.limit - before - values[next].avoiding(node.stop);
            if cost(arc.length()) > affordable || barred.has(to) {
                continue;
            }
            let visits = Visits {
                all: all | hops[to].needs,
                some: some - later[next].all - model.after[to],
            };
            if !(visits.all | (model.required - later[next].some)).is_within(visits.some) {
                continue;
            }
            let length = arc.length().max(legs.to(to));
            if cost(length) > affordable || length >= FAR {
                continue;
            }
            let slot = next << bits | tracked | usize::from(self.bit_of[usize::from(arc.stop())]);
            let target = &mut worker.arrivals[slot];
            target.visits.merge(visits);
            target.cost.offer(before + cost(length), node.stop);
            worker.layer.arcs.push(Arc::new(slot as u32, arc.stop(), length));
        }
        let mut finish = FAR;
        if node.finish < FAR && model.required.is_within(some) {
            finish = node.finish.max(legs.to(model.finish()));
        }
        let is_affordable = arrival.cost.best() + cost(finish) <= self.limit;
        worker.layer.close_node(node.stop, if is_affordable { finish } else { FAR });
    }

    /// For each old node, the visits from there to the finish, its own included.
    fn later_visits(&self, threads: Threads, meter: &Meter) -> Result<Vec<Vec<Visits<W>>>, Spent> {
        let mut later = vec![Vec::new()];
        for layer in self.old.diagram.layers.iter().rev().skip(1) {
            let (mut here, next) =
                (vec![Visits::NO_PATH; layer.nodes.len()], &later[later.len() - 1]);
            threads.fill(&mut here, layer.arcs.len() / 2, |first, part| {
                for (visits, node) in part.iter_mut().zip(&layer.nodes[first..]) {
                    let mut onward =
                        if node.finish < FAR { Visits::NO_STOP } else { Visits::NO_PATH };
                    layer.arcs_of(node).iter().for_each(|arc| onward.merge(next[arc.to as usize]));
                    *visits = onward.with(node.stop.into());
                }
            });
            meter.spend(layer.arcs.len() / 2)?;
            later.push(here);
        }
        later.reverse();
        Ok(later)
    }
}
