//! Good orders by ruin and recreate: take some stops out, put each back where it costs least, and
//! keep the result if it is shorter, or not much longer while the search is still hot.
//!
//! This is the decision diagram's primal heuristic, which starts from its cheating paths. It knows
//! what an earlier key saves on every later leg, which the [local search](super::super::local_search)
//! on the walk does not. With that in its place, proofs on large sparse levels take 40% longer.

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::{FAR, Legs, Mixture, Model, Set, Tour};
use crate::solver::budget::Meter;

/// How much longer an order may be and still be kept, at first and at most, in mean legs.
const HEAT: f64 = 3.0;
const MOST_RUINED: usize = 16;
const MOST_PATHS_REPAIRED: usize = 8;

pub struct OrderAnnealer<'a, const W: usize> {
    model: &'a Model<'a, W>,
    legs: Legs<'a, W>,
    meter: &'a Meter<'a>,
    rng: ChaCha8Rng,
    /// For each stop, all stops from the nearest to the farthest.
    neighbours: Vec<Vec<u8>>,
    /// The order being rebuilt. Its last entry is the finish.
    draft: Vec<DraftLeg<W>>,
}

/// A leg of the draft. Stops that are waiting to be put back count as visited before the start.
#[derive(Clone, Copy)]
struct DraftLeg<const W: usize> {
    to: usize,
    visited: Set<W>,
    open: Set<W>,
    length: u32,
}

impl<'a, const W: usize> OrderAnnealer<'a, W> {
    pub fn new(model: &'a Model<'a, W>, legs: Legs<'a, W>, meter: &'a Meter<'a>) -> Self {
        let by_distance = |from| {
            let mut stops: Vec<u8> = model.all.iter().map(|stop| stop as u8).collect();
            stops.sort_by_key(|&stop| model.atlas.shortest(from, stop.into()).length);
            stops
        };
        let neighbours = (0..model.stops).map(by_distance).collect();
        Self {
            model,
            legs,
            meter,
            rng: ChaCha8Rng::seed_from_u64(0),
            neighbours,
            draft: Vec::new(),
        }
    }

    /// A true order close to a list of stops that may repeat some, lack some, or be out of turn.
    pub fn repair(&mut self, stops: impl IntoIterator<Item = u8>) -> Tour {
        let (mut order, mut visited, mut late) = (Vec::new(), Set::EMPTY, Set::EMPTY);
        for stop in stops {
            if (self.model.all - visited - late).has(stop.into()) {
                late |= self.model.before[usize::from(stop)] - visited;
                visited |= Set::of(stop.into());
                order.push(stop);
            }
        }
        let as_given = Tour { length: self.model.length(&order, &mut self.legs), order };
        self.recreate(&as_given.order, self.model.all - visited).min(as_given)
    }

    /// Anneals from the best order known, and from the best that can be made of a relaxed path.
    pub fn explore(&mut self, best: Option<Tour>, mixture: &Mixture, steps: usize) -> Option<Tour> {
        let paths = mixture.iter().rev().take(MOST_PATHS_REPAIRED.min(steps));
        let repaired = paths.map(|(_, path)| self.repair(path.iter().map(|&(stop, _)| stop))).min();
        repaired.into_iter().chain(best).map(|tour| self.anneal(tour, steps / 2)).min()
    }

    /// The best order met in a number of steps from one.
    pub fn anneal(&mut self, mut tour: Tour, steps: usize) -> Tour {
        let mut best = tour.clone();
        let mean_leg = f64::from(tour.length) / self.model.stops as f64;
        let steps = if tour.length < FAR { steps } else { 0 };
        for step in 0..steps {
            if tour.order.is_empty() || self.meter.spend(16 * self.model.stops).is_err() {
                break;
            }
            let mut order = tour.order.clone();
            let missing = self.ruin(&mut order);
            let next = self.recreate(&order, missing);
            let heat = HEAT * mean_leg * (1.0 - step as f64 / steps as f64);
            let luck = self.rng.random::<f64>() * self.rng.random::<f64>();
            if next.length < FAR && f64::from(next.length) <= f64::from(tour.length) + heat * luck {
                tour = next;
                if tour.length < best.length {
                    best = tour.clone();
                }
            }
        }
        best
    }

    /// Perhaps reorders a stretch, and chooses the stops to take out.
    fn ruin(&mut self, order: &mut [u8]) -> Set<W> {
        let (model, rng) = (self.model, &mut self.rng);
        let ends = [(); 2].map(|()| rng.random_range(0..order.len()));
        let set_of = |stops: &[u8], count| {
            stops.iter().take(count).map(|&stop| usize::from(stop)).collect::<Set<W>>()
        };
        let mut missing = Set::EMPTY;
        match rng.random_range(0..8) {
            0..4 => {
                let stretch = &mut order[ends[0].min(ends[1])..=ends[0].max(ends[1])];
                if rng.random() {
                    stretch.reverse();
                } else {
                    stretch.rotate_left(rng.random_range(0..stretch.len()));
                }
                let mut visited = Set::EMPTY;
                for &stop in order.iter() {
                    missing |= model.before[usize::from(stop)] - visited;
                    visited |= Set::of(stop.into());
                }
                ends.iter().for_each(|&end| missing |= set_of(&order[end..], 1));
            }
            4 => ends.iter().for_each(|&end| {
                missing |= set_of(&order[end..], rng.random_range(1..=MOST_RUINED / 2))
            }),
            _ => {
                missing = set_of(
                    &self.neighbours[rng.random_range(0..model.stops)],
                    rng.random_range(1..=MOST_RUINED),
                )
            }
        }
        missing | (Set::of(rng.random_range(0..model.stops)) & (model.all - model.required))
    }

    /// Takes the missing stops out of an order, and puts back those that are required or pay.
    fn recreate(&mut self, order: &[u8], missing: Set<W>) -> Tour {
        let model = self.model;
        let mut waiting: Vec<usize> = missing.iter().collect();
        waiting.shuffle(&mut self.rng);
        if self.rng.random() {
            waiting.sort_by_key(|&stop| !model.atlas.locks.openers.has(stop));
        }
        self.draft.clear();
        let kept = order.iter().map(|&stop| usize::from(stop)).filter(|&stop| !missing.has(stop));
        let (mut from, mut visited) = (model.start(), missing);
        for to in kept.chain([model.finish()]) {
            let open = model.open(visited);
            self.draft.push(DraftLeg { to, visited, open, length: self.legs.leg(from, to, open) });
            (from, visited) = (to, visited.with(to));
        }
        let mut unopened = missing & model.atlas.locks.single_use;
        for stop in waiting {
            unopened = unopened.without(stop);
            self.insert(stop, unopened);
            if self.meter.spend(8 * model.stops + self.legs.take_ticks()).is_err() {
                return Tour { length: FAR, order: Vec::new() };
            }
        }
        let order: Vec<u8> =
            self.draft[..self.draft.len() - 1].iter().map(|leg| leg.to as u8).collect();
        let length = if model.atlas.locks.single_use.is_empty()
            && model.required.is_within(self.draft[order.len()].visited)
        {
            self.draft.iter().fold(0, |length, leg| FAR.min(length + leg.length))
        } else {
            model.length(&order, &mut self.legs)
        };
        Tour { length, order }
    }

    /// The single-use doors that are `unopened` are still waiting, and have cost no key so far.
    fn insert(&mut self, stop: usize, unopened: Set<W>) {
        let (model, legs) = (self.model, &mut self.legs);
        let (is_key, is_door) =
            (model.atlas.locks.openers.has(stop), model.atlas.locks.single_use.has(stop));
        let shortest = |from, to| model.atlas.shortest(from, to).length;
        let without = |leg: &DraftLeg<W>| {
            if is_key { model.open(leg.visited.without(stop)) } else { leg.open }
        };

        // `delay` is what the legs so far lose by not having this stop's key.
        let (mut from, mut delay, mut least, mut place) = (model.start(), 0, i64::from(FAR) * 4, 0);
        for (index, leg) in self.draft.iter().enumerate() {
            let cost =
                |there: u32, onward: u32| delay + i64::from(there + onward) - i64::from(leg.length);
            let earlier = leg.visited.without(stop);
            let is_unaffordable = |door| model.unaffordable(earlier - unopened, earlier).has(door);
            if cost(shortest(from, stop), shortest(stop, leg.to)) < least
                && model.before[stop].is_within(earlier)
                && !(is_door && is_unaffordable(stop))
            {
                let cost =
                    cost(legs.leg(from, stop, without(leg)), legs.leg(stop, leg.to, leg.open));
                if cost < least {
                    (least, place) = (cost, index);
                }
            }
            if model.after[stop].has(leg.to) || is_key && !is_door && is_unaffordable(leg.to) {
                delay = i64::MAX;
            } else if is_key {
                delay += i64::from(legs.leg(from, leg.to, without(leg)) - leg.length);
            }
            if delay > least.max(0) {
                break;
            }
            from = leg.to;
        }

        let wanted = model.required.has(stop) || least < delay;
        if wanted {
            let leg = self.draft[place];
            self.draft[place].length = legs.leg(stop, leg.to, leg.open);
            let from = place.checked_sub(1).map_or(model.start(), |last| self.draft[last].to);
            self.draft.insert(
                place,
                DraftLeg { to: stop, length: legs.leg(from, stop, leg.open), ..leg },
            );
        }
        let (mut from, before) = (model.start(), if wanted { place + 1 } else { self.draft.len() });
        for leg in &mut self.draft[..before] {
            if is_key {
                leg.open = without(leg);
                leg.length = legs.leg(from, leg.to, leg.open);
            }
            (from, leg.visited) = (leg.to, leg.visited.without(stop));
        }
    }
}
