//! Few required stops among very many keys and doors: a search over the grid, from the end back.
//!
//! Going forward, each set of keys picked up in passing would be a state of its own. Going back, a
//! state only lists the keys that it *owes*, for the doors that it has gone through. A walk that
//! avoids doors owes nothing and outdoes every walk as long, so only real shortcuts make new
//! states, and a second key of a letter makes none. The search is A*, and its bound is the
//! shortest tour of the remaining stops with every door open.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashMap;

use super::{
    budget::{Meter, Spent},
    incumbent::Incumbent,
    map::{FAR, Flood, Subproblem, Visit, bit},
    portfolio::Portfolio,
};
use crate::rules::{Cell, Direction, Letter, Lock, PerLetter, Tile};

/// The table of tours doubles with each required stop.
const MOST_REQUIRED: usize = 15;
const NONE: u32 = u32::MAX;

/// A bit for each `AnyKey` letter, and for each stop with a key of an `AllKeys` letter.
type Debts = u64;

/// What a walk back does on coming to a cell.
#[derive(Clone, Copy, Default)]
struct Mark {
    owes: Debts,
    pays: Debts,
    /// A bit for the required stop here.
    visits: u16,
}

/// The end of a route, from some cell on.
#[derive(Clone, Copy)]
struct Tail {
    cell: Cell,
    /// The required stops that it leaves to the beginning of the route.
    unvisited: u16,
    debts: Debts,
    length: u32,
    /// Its first step, and the tail that follows.
    rest: Option<(Direction, u32)>,
    /// The previous tail that was expanded with the same cell and stops.
    sibling: u32,
}

pub struct Backward<'a> {
    subproblem: &'a Subproblem<'a>,
    marks: FxHashMap<Cell, Mark>,
    is_marked: Vec<bool>,
    required: Vec<Cell>,
    /// For each cell, the distance from each required stop and last from the start.
    distances: Vec<u32>,
    /// For each set of stops and each of them, the shortest way to visit the set and end there.
    tours: Vec<u32>,
}

impl<'a> Backward<'a> {
    /// `None` if the subproblem has too many required stops, single-use doors or keys to count.
    pub fn new(subproblem: &'a Subproblem<'a>) -> Option<Self> {
        let (floor, board) = (&subproblem.floor, subproblem.floor.board);
        let (mut marks, mut required) = (FxHashMap::<Cell, Mark>::default(), Vec::new());
        let (mut owed, mut bits) =
            (PerLetter::<Debts>::default(), Letter::COUNT..Debts::BITS as usize);
        for stop in &subproblem.stops {
            let mark = marks.entry(stop.cell).or_default();
            if stop.required {
                mark.visits = (required.len() < MOST_REQUIRED).then(|| 1 << required.len())?;
                required.push(stop.cell);
            }
            for letter in stop.letters() {
                let debt = match board.lock(letter) {
                    Lock::AnyKey => 1 << letter.index(),
                    Lock::AllKeys => 1 << bits.next()?,
                    Lock::SingleUse => return None,
                };
                mark.pays |= debt;
                owed[letter] |= debt;
            }
        }
        for (cell, tile) in floor.landmarks() {
            if let Tile::Door(letter) = tile {
                marks.entry(cell).or_default().owes =
                    Some(owed[letter]).filter(|&debts| debts != 0)?;
            }
        }
        let mut is_marked = vec![false; board.cell_count()];
        marks.keys().for_each(|cell| is_marked[cell.index()] = true);
        Some(Self {
            subproblem,
            marks,
            is_marked,
            required,
            distances: Vec::new(),
            tours: Vec::new(),
        })
    }

    /// Settles the subproblem, unless that takes more than `bytes`.
    pub fn solve(mut self, portfolio: &mut Portfolio, bytes: usize) -> Result<(), Spent> {
        let meter = portfolio.context.meter;
        portfolio.sweep()?;
        self.tabulate(&mut portfolio.flood, meter)?;
        // A search that puts off debts soon finds a good route, in case the proof takes too long.
        let mut penalties = [12, 3, 0].into_iter();
        penalties
            .try_for_each(|penalty| self.search(penalty, &mut portfolio.incumbent, bytes, meter))
    }

    fn tabulate(&mut self, flood: &mut Flood, meter: &Meter) -> Result<(), Spent> {
        let (floor, count) = (&self.subproblem.floor, self.required.len());
        self.distances = vec![FAR; floor.board.cell_count() * (count + 1)];
        let distances = &mut self.distances[..];
        for (source, &from) in self.required.iter().chain([&floor.start]).enumerate() {
            flood.run(floor, from, |cell, distance| {
                distances[cell.index() * (count + 1) + source] = distance;
                Visit::Pass
            });
            meter.spend(flood.reached())?;
        }
        self.tours = vec![FAR; count << count];
        for set in 1..1u16 << count {
            for last in (0..count).filter(|last| set >> last & 1 == 1) {
                let tour = self.bound(self.required[last], set ^ 1 << last);
                self.tours[usize::from(set) * count + last] = tour;
            }
            meter.spend(count * count / 4)?;
        }
        Ok(())
    }

    /// The shortest way from the start by some stops to a cell, if every door were open.
    fn bound(&self, cell: Cell, stops: u16) -> u32 {
        let count = self.required.len();
        let distances = &self.distances[cell.index() * (count + 1)..][..=count];
        let tours = self.tours[usize::from(stops) * count..][..count].iter();
        let by_stops = tours.zip(distances).fold(FAR, |least, (tour, leg)| least.min(tour + leg));
        if stops == 0 { distances[count] } else { by_stops }
    }

    fn arrive(&self, tail: Tail) -> Tail {
        if !self.is_marked[tail.cell.index()] {
            return tail;
        }
        let Mark { owes, pays, visits } = self.marks[&tail.cell];
        Tail { unvisited: tail.unvisited & !visits, debts: tail.debts & !pays | owes, ..tail }
    }

    /// Tails are taken in order of their bound, plus a `penalty` in moves for each debt. Only a
    /// search with no penalty proves anything.
    fn search(
        &self,
        penalty: u32,
        incumbent: &mut Incumbent,
        bytes: usize,
        meter: &Meter,
    ) -> Result<(), Spent> {
        let (subproblem, floor) = (self.subproblem, &self.subproblem.floor);
        let Some(longest) = incumbent.longest_better(subproblem) else { return Ok(()) };
        let anywhere =
            self.required.iter().chain([&floor.start]).filter(|_| !floor.board.has_exit());
        let ends = subproblem.ways_out().chain(anywhere.map(|&cell| (cell, subproblem.leaving)));
        let unvisited = (1 << self.required.len()) - 1;
        let mut fresh: Vec<Tail> = ends
            .map(|(cell, length)| {
                self.arrive(Tail { cell, unvisited, debts: 0, length, rest: None, sibling: NONE })
            })
            .collect();

        let (mut tails, mut queue) = (Vec::<Tail>::new(), BinaryHeap::new());
        let mut latest = FxHashMap::<(Cell, u16), u32>::default();
        while tails.len() < bytes / (5 * size_of::<Tail>()) {
            for tail in fresh.drain(..) {
                let bound = tail.length + self.bound(tail.cell, tail.unvisited);
                if bound <= longest {
                    let debts = tail.debts.count_ones();
                    queue.push((Reverse((bound + penalty * debts, debts)), tails.len() as u32));
                    tails.push(tail);
                }
            }
            let Some((Reverse((bound, _)), index)) = queue.pop() else {
                incumbent.raise_subproblem(if penalty == 0 { FAR } else { 0 });
                return Ok(());
            };
            let tail = tails[index as usize];
            let head = latest.entry((tail.cell, tail.unvisited)).or_insert(NONE);
            let mut siblings = std::iter::successors(tails.get(*head as usize), |tail| {
                tails.get(tail.sibling as usize)
            });
            let mut ticks = 64;
            let is_outdone = siblings.any(|other| {
                ticks += 2;
                other.debts & !tail.debts == 0 && (other.length <= tail.length || penalty > 0)
            });
            meter.spend(ticks)?;
            if is_outdone {
                continue;
            }
            tails[index as usize].sibling = std::mem::replace(head, index);

            if penalty == 0 {
                incumbent.raise_subproblem(subproblem.moves_at_least(bound));
            }
            if (tail.cell, tail.unvisited, tail.debts) == (floor.start, 0, 0) {
                let steps =
                    std::iter::successors(tail.rest, |&(_, next)| tails[next as usize].rest);
                incumbent
                    .offer(subproblem.unfold(&steps.map(|(step, _)| step).collect::<Vec<_>>()));
                return Ok(());
            }
            for step in Direction::ALL {
                let cell = floor.board.beside(tail.cell, step.opposite());
                let is_way_back = tail.rest.is_some_and(|(next, _)| next == step.opposite());
                if floor.ways_out(cell) & bit(step) != 0
                    && (!is_way_back || self.is_marked[tail.cell.index()])
                {
                    fresh.push(self.arrive(Tail {
                        cell,
                        length: tail.length + 1,
                        rest: Some((step, index)),
                        ..tail
                    }));
                }
            }
        }
        Ok(())
    }
}
