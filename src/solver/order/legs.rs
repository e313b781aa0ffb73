//! The length of a leg: the shortest walk from one stop to another through the gates now open.
//!
//! Most legs need no search, because the shortest walk of all is known along with the gates on it.
//! Otherwise one search through the open doors gives a whole row of legs, which is kept.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{FAR, Locks, Network, Set};
use crate::solver::budget::{Meter, Spent};

/// The shortest that a leg can be, and the gates that this takes.
#[derive(Clone, Copy)]
pub struct Shortest<const W: usize> {
    pub length: u32,
    pub gates: Set<W>,
}

/// The parts of a level that never change while it is solved.
pub struct Atlas<const W: usize> {
    pub network: Network,
    pub locks: Locks<W>,
    /// One row for each stop and the start, one column for those and the finish.
    shortest: Vec<Shortest<W>>,
    width: usize,
}

impl<const W: usize> Atlas<W> {
    pub fn new(network: Network, locks: Locks<W>, meter: &Meter) -> Result<Self, Spent> {
        let width = network.finish() + 1;
        let mut atlas = Self { network, locks, shortest: Vec::new(), width };
        let mut shortest = Vec::with_capacity(width * width);
        let (mut search, mut gates) =
            (LegSearch::default(), vec![Set::EMPTY; atlas.network.cells.len()]);
        for from in 0..=atlas.network.start() {
            gates.fill(Set::EMPTY);
            search.run(&atlas, from, Set::FULL, |via, to| {
                let gate = atlas.locks.gates[via].filter(|_| via != from);
                gates[to] = gate.map_or(Set::EMPTY, |gate| gates[via].with(gate));
            });
            let row = search.lengths.iter().zip(&gates).take(width);
            shortest.extend(row.map(|(&length, &gates)| Shortest { length, gates }));
            meter.spend(std::mem::take(&mut search.ticks))?;
        }
        atlas.shortest = shortest;
        Ok(atlas)
    }

    #[inline]
    pub fn shortest(&self, from: usize, to: usize) -> &Shortest<W> {
        &self.shortest[from * self.width + to]
    }
}

/// Looks up legs. Each thread has its own.
pub struct Legs<'a, const W: usize> {
    atlas: &'a Atlas<W>,
    index: FxHashMap<(Set<W>, usize), usize>,
    rows: Vec<u32>,
    most_rows: usize,
    search: LegSearch,
}

impl<'a, const W: usize> Legs<'a, W> {
    pub fn new(atlas: &'a Atlas<W>, memory_bytes: usize) -> Self {
        let most_rows = memory_bytes / (8 * atlas.width + 64 * W);
        Self {
            atlas,
            index: FxHashMap::default(),
            rows: Vec::new(),
            most_rows,
            search: LegSearch::default(),
        }
    }

    #[inline]
    pub fn leg(&mut self, from: usize, to: usize, open: Set<W>) -> u32 {
        self.from(from, open).to(to)
    }

    #[inline]
    pub fn from(&mut self, from: usize, open: Set<W>) -> LegsFrom<'_, 'a, W> {
        LegsFrom { legs: self, from, open, row: None }
    }

    /// Where the row of legs from one place starts.
    fn row(&mut self, from: usize, open: Set<W>) -> usize {
        self.index.get(&(open, from)).copied().unwrap_or_else(|| self.add_row(from, open))
    }

    /// The work done on rows since this was last asked.
    pub fn take_ticks(&mut self) -> usize {
        std::mem::take(&mut self.search.ticks)
    }

    #[inline(never)]
    fn add_row(&mut self, from: usize, open: Set<W>) -> usize {
        if self.index.len() > self.most_rows {
            self.index.clear();
            self.rows.clear();
        }
        let first = self.rows.len();
        self.search.run(self.atlas, from, open, |_, _| {});
        self.rows.extend_from_slice(&self.search.lengths[..self.atlas.width]);
        self.index.insert((open, from), first);
        first
    }
}

/// The legs from one place. Their row is looked up when it is first needed.
pub struct LegsFrom<'a, 'b, const W: usize> {
    legs: &'a mut Legs<'b, W>,
    from: usize,
    open: Set<W>,
    row: Option<usize>,
}

impl<const W: usize> LegsFrom<'_, '_, W> {
    #[inline]
    pub fn to(&mut self, to: usize) -> u32 {
        if let Some(row) = self.row {
            return self.legs.rows[row + to];
        }
        let shortest = self.legs.atlas.shortest(self.from, to);
        if shortest.gates.is_within(self.open) {
            return shortest.length;
        }
        let row = *self.row.insert(self.legs.row(self.from, self.open));
        self.legs.rows[row + to]
    }
}

/// Shortest walks from one place. Only doors are ever passed through, since links skip stops.
#[derive(Default)]
struct LegSearch {
    lengths: Vec<u32>,
    queued: Vec<bool>,
    queue: VecDeque<usize>,
    ticks: usize,
}

impl LegSearch {
    fn run<const W: usize>(
        &mut self,
        atlas: &Atlas<W>,
        from: usize,
        open: Set<W>,
        mut improved: impl FnMut(usize, usize),
    ) {
        let places = atlas.network.cells.len();
        self.lengths.clear();
        self.lengths.resize(places, FAR);
        self.queued.resize(places, false);
        self.lengths[from] = 0;
        self.queue.push_back(from);
        while let Some(via) = self.queue.pop_front() {
            self.queued[via] = false;
            let so_far = self.lengths[via];
            self.ticks += atlas.network.links[via].len();
            for link in &atlas.network.links[via] {
                let to = link.to as usize;
                if so_far + link.length < self.lengths[to] {
                    self.lengths[to] = so_far + link.length;
                    improved(via, to);
                    if atlas.locks.gates[to].is_some_and(|gate| open.has(gate))
                        && !std::mem::replace(&mut self.queued[to], true)
                    {
                        self.queue.push_back(to);
                    }
                }
            }
        }
    }
}
