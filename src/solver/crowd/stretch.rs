//! Local search on a path with fixed ends: turn a part of it round, or move a few stops elsewhere.
//!
//! Only changes that bring a stop next to one of its nearest neighbours are tried. Distances come
//! from small floods, each cut off as soon as the change it is for can no longer pay.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::{
    rules::{Cell, Direction},
    solver::{
        budget::{Meter, Spent},
        map::{Flood, Floor, Visit},
    },
};

const NEIGHBOURS: usize = 8;
const MOST_STOPS_MOVED: usize = 3;
const MOST_DISTANCES_KEPT: usize = 1 << 19;

#[derive(Clone, Copy)]
struct Stop {
    cell: Cell,
    /// The moves to the next stop.
    leg: u32,
}

pub struct Stretch<'a, F> {
    floor: &'a Floor<'a>,
    flood: &'a mut Flood,
    is_free: F,
    stops: Vec<Stop>,
    /// For each cell, its index in `stops`. Entries left by other stretches are told by their cell.
    places: &'a mut [u32],
    distances: FxHashMap<[Cell; 2], u32>,
    /// The stops whose legs have changed since they were last looked at.
    restless: VecDeque<Cell>,
    ticks: usize,
}

impl<'a, F: Fn(Cell) -> bool> Stretch<'a, F> {
    /// Takes each stop with the number of moves after which the old route came to it.
    pub fn new(
        floor: &'a Floor,
        flood: &'a mut Flood,
        is_free: F,
        places: &'a mut [u32],
        visits: &[(Cell, usize)],
    ) -> Self {
        let next = visits.iter().skip(1).chain(visits.last());
        let stops = visits
            .iter()
            .zip(next)
            .map(|(here, next)| Stop { cell: here.0, leg: (next.1 - here.1) as u32 });
        let (stops, restless) = (stops.collect(), visits.iter().map(|&(cell, _)| cell).collect());
        let mut stretch = Self {
            floor,
            flood,
            is_free,
            stops,
            places,
            distances: FxHashMap::default(),
            restless,
            ticks: 0,
        };
        stretch.renumber(0, visits.len() - 1);
        stretch
    }

    pub fn improve(&mut self, meter: &Meter) -> Result<(), Spent> {
        while let Some(cell) = self.restless.pop_front() {
            let here = self.places[cell.index()] as usize;
            let longest = self.stops[here].leg.max(self.stops[here.saturating_sub(1)].leg);
            if longest > 1 {
                for (there, distance) in self.neighbours(cell) {
                    if self.try_turning(here, there, distance)
                        || self.try_moving(here, there, distance)
                    {
                        break;
                    }
                }
            }
            meter.spend(1 + std::mem::take(&mut self.ticks))?;
        }
        Ok(())
    }

    pub fn spell_out(&mut self, moves: &mut Vec<Direction>, meter: &Meter) -> Result<(), Spent> {
        for index in 1..self.stops.len() {
            let (from, to) = (self.stops[index - 1].cell, self.stops[index].cell);
            self.walk(from, |cell, _| cell == to);
            self.flood.trace(self.floor, to, moves);
            meter.spend(std::mem::take(&mut self.ticks))?;
        }
        Ok(())
    }

    fn walk(&mut self, from: Cell, mut is_end: impl FnMut(Cell, u32) -> bool) {
        self.flood.run(self.floor, from, |cell, distance| match () {
            () if !(self.is_free)(cell) => Visit::Block,
            () if is_end(cell, distance) => Visit::Found,
            () => Visit::Pass,
        });
        self.ticks += 8 + self.flood.reached();
    }

    /// The indices of the nearest stops, and their distances.
    fn neighbours(&mut self, from: Cell) -> Vec<(usize, u32)> {
        let (stops, places) = (std::mem::take(&mut self.stops), std::mem::take(&mut self.places));
        let mut near = Vec::new();
        self.walk(from, |cell, distance| {
            let index = places[cell.index()] as usize;
            if cell != from && stops.get(index).is_some_and(|stop| stop.cell == cell) {
                near.push((index, distance));
            }
            near.len() == NEIGHBOURS.min(stops.len() - 2)
        });
        (self.stops, self.places) = (stops, places);
        near
    }

    /// The distance between two stops, if it is below `limit`.
    fn below(&mut self, first: usize, second: usize, limit: u32) -> Option<u32> {
        let mut ends = [first, second].map(|index| self.stops[index].cell);
        ends.sort();
        let [from, to] = ends.map(|cell| self.floor.board.pos(cell));
        if from.x.abs_diff(to.x) + from.y.abs_diff(to.y) >= limit {
            return None;
        }
        if let Some(&distance) = self.distances.get(&ends) {
            return (distance < limit).then_some(distance);
        }
        let mut reached = 0;
        self.walk(ends[0], |cell, distance| {
            reached = distance;
            cell == ends[1] || distance == limit
        });
        if self.distances.len() == MOST_DISTANCES_KEPT {
            self.distances.clear();
        }
        self.distances.extend((reached < limit).then_some((ends, reached)));
        (reached < limit).then_some(reached)
    }

    /// Makes two stops adjacent by reversing what lies between them.
    fn try_turning(&mut self, here: usize, there: usize, distance: u32) -> bool {
        let (low, high) = (here.min(there), here.max(there));
        // Either the legs after the two stops are replaced, or the legs before them.
        for shift in (0..=low.min(1))
            .filter(|&shift| high + 1 - shift < self.stops.len())
            .collect::<Vec<_>>()
        {
            let (first, last) = (low - shift, high - shift);
            let spare = (self.stops[first].leg + self.stops[last].leg).saturating_sub(distance);
            if distance < self.stops[here - shift].leg
                && let Some(other) = self.below(low + 1 - 2 * shift, high + 1 - 2 * shift, spare)
            {
                self.reverse(first + 1, last);
                let legs = if shift == 0 { [distance, other] } else { [other, distance] };
                self.relink(&[(first, legs[0]), (last, legs[1])]);
                return true;
            }
        }
        false
    }

    /// Moves a few stops, with `here` at one end of them, so that `here` is next to `there`.
    fn try_moving(&mut self, here: usize, there: usize, distance: u32) -> bool {
        let end = self.stops.len() - 1;
        let runs = (0..MOST_STOPS_MOVED)
            .flat_map(|more| [(here, here + more), (here.saturating_sub(more), here)]);
        for (first, last) in runs.skip(1).filter(|&(first, last)| first > 0 && last < end) {
            let (freed, far_end) =
                (self.stops[first - 1].leg + self.stops[last].leg, first + last - here);
            let Some(bridge) = self.below(first - 1, last + 1, freed.saturating_sub(distance))
            else {
                continue;
            };
            // The run goes into the leg after `there`, or the one before it.
            for (gap, beyond) in
                [(there, there + 1), (there.wrapping_sub(1), there.wrapping_sub(1))]
            {
                if gap >= end || (first - 1..=last).contains(&gap) {
                    continue;
                }
                let spare = freed + self.stops[gap].leg - bridge - distance;
                let Some(other) = self.below(far_end, beyond, spare) else { continue };
                let (into, out) = if gap == there { (distance, other) } else { (other, distance) };
                if (gap == there) != (here == first) {
                    self.reverse(first, last);
                }
                let count = last + 1 - first;
                if gap < first {
                    self.stops[gap + 1..=last].rotate_right(count);
                    self.renumber(gap + 1, last);
                    self.relink(&[(gap, into), (gap + count, out), (last, bridge)]);
                } else {
                    self.stops[first..=gap].rotate_left(count);
                    self.renumber(first, gap);
                    self.relink(&[(first - 1, bridge), (gap - count, into), (gap, out)]);
                }
                return true;
            }
        }
        false
    }

    /// Turns some stops round. The legs into and out of them are left to be set.
    fn reverse(&mut self, first: usize, last: usize) {
        self.stops[first..=last].reverse();
        for index in first..last {
            self.stops[index].leg = self.stops[index + 1].leg;
        }
        self.renumber(first, last);
    }

    fn renumber(&mut self, first: usize, last: usize) {
        for index in first..=last {
            self.places[self.stops[index].cell.index()] = index as u32;
        }
        self.ticks += (last - first) / 2;
    }

    fn relink(&mut self, legs: &[(usize, u32)]) {
        for &(index, leg) in legs {
            self.stops[index].leg = leg;
            self.restless.extend(self.stops[index..=index + 1].iter().map(|stop| stop.cell));
        }
    }
}
