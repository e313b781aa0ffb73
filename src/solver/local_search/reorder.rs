//! The move for many stops and few doors: put the stops of a whole phase in a better order.
//!
//! A *phase* is a part of a lawful walk that passes no turnstile, and no door but those that were
//! open when it began. So its stops may come in any order, which is a plain travelling-salesman
//! problem for [Lin-Kernighan](super::lin_kernighan).

use std::ops::Range;

use super::{
    annealer::{WalkAnnealer, exponential},
    focus::backward,
    itinerary::Pass,
    ledger::Ledger,
    lin_kernighan::{Candidates, LinKernighan, Metric},
};
use crate::solver::{
    budget::Meter,
    map::{Dijkstra, Heading, Role, Skeleton},
};

/// Ruin and recreate does as well on a phase with fewer stops, and one with more is cut short,
/// since its table of distances grows with their square.
pub const PHASE_SIZES: Range<usize> = 16..1200;
const CANDIDATES: usize = 10;
/// The most kicks for each stop, and the heat that so many start from, in distances between stops.
pub const FULL_KICKS: f64 = 30.0;
const HEAT: f64 = 0.6;
const UNKNOWN: i32 = i32::MAX;

struct FreePhase {
    /// The times of its stops, and of both ends.
    times: Vec<usize>,
    /// For each of those, whether the way to the next is frozen.
    is_frozen: Vec<bool>,
}

/// The doors that are open at some time.
#[derive(Clone, Copy)]
struct Access<'a> {
    ledger: &'a Ledger<'a>,
    time: usize,
    open: u32,
}

/// The distances between the stops of a phase. Each is worked out when it is first asked for.
struct StopDistances<'a> {
    skeleton: &'a Skeleton<'a>,
    access: Access<'a>,
    search: &'a mut Dijkstra,
    is_frozen: &'a [bool],
    vertices: Vec<u32>,
    /// A stop at each vertex, and for each stop another at the same vertex.
    stop_at: Vec<Option<u16>>,
    twins: Vec<Option<u16>>,
    table: Vec<i32>,
    /// For each stop, the distance below which its row of the table is complete.
    radii: Vec<i32>,
}

impl WalkAnnealer<'_> {
    /// Reorders each phase of a lawful walk, with `effort` kicks for each stop. Returns the chance
    /// that two of the walk's stops are in one phase.
    pub fn reorder(&mut self, effort: f64, meter: &Meter) -> f64 {
        let (mut phases, mut first) = (Vec::new(), 0);
        while first < self.walk.passes.len() {
            let phase = self.phase_from(first);
            first = 1 + phase.times.last().unwrap_or(&first);
            phases.push(phase);
        }
        let stops: usize = phases.iter().map(|phase| phase.times.len()).sum();
        phases.retain(|phase| phase.times.len() >= PHASE_SIZES.start);
        // From the last, so that the times of the others stay true.
        for phase in phases.iter().rev() {
            if self.spend(meter).is_ok() {
                let passes = self.reordered(phase, effort, meter);
                self.walk.divert(phase.times[0], phase.times[phase.times.len() - 1], &passes);
            }
        }
        self.adopt();
        let pairs: usize = phases.iter().map(|phase| phase.times.len().pow(2)).sum();
        pairs as f64 / stops.pow(2) as f64
    }

    fn phase_from(&self, first: usize) -> FreePhase {
        let passes = &self.walk.passes;
        let access = Access { ledger: &self.ledger, time: first, open: passes[first].open };
        let is_within = |time: usize| {
            let vertex = passes.get(time).map(|pass| pass.vertex);
            vertex.is_some_and(|at| access.toll(at, self.skeleton.vertex(at).role).is_some())
        };
        let is_frozen = |time: usize| is_within(time) && passes[time].approach.frozen.is_some();
        let is_stop = |&time: &usize| {
            let Pass { vertex, takes_key, .. } = passes[time];
            let takes_loot = || {
                self.skeleton.vertex(vertex).has_loot && !self.ledger.has_passed(vertex, time - 1)
            };
            time == first
                || !is_within(time + 1)
                || is_frozen(time) != is_frozen(time + 1)
                || !is_frozen(time) && (takes_key || takes_loot())
        };
        let times = (first..).take_while(|&time| is_within(time));
        let times: Vec<_> = times.filter(is_stop).take(PHASE_SIZES.end).collect();
        FreePhase { is_frozen: times.iter().map(|&time| is_frozen(time + 1)).collect(), times }
    }

    /// The passes that follow the first of a phase, in the best order found.
    fn reordered(&mut self, phase: &FreePhase, effort: f64, meter: &Meter) -> Vec<Pass> {
        let Self { skeleton, walk, ledger, inward, rng, spent, .. } = self;
        let FreePhase { times, is_frozen } = phase;
        let access = Access { ledger, time: times[0], open: walk.passes[times[0]].open };
        let vertices: Vec<_> = times.iter().map(|&time| walk.passes[time].vertex).collect();
        let mut distances = StopDistances::new(skeleton, access, inward, is_frozen, &vertices);
        let candidates = distances.candidates();
        let spacing = candidates.iter().filter_map(|near| near.get(1)).map(|&(_, moves)| moves);
        let spacing = f64::from(spacing.sum::<i32>()) / times.len() as f64;
        let mut search = LinKernighan::new(distances, candidates);
        let mut can_afford = |ticks| {
            *spent += ticks;
            meter.spend(ticks).is_ok()
        };
        while can_afford(search.take_ticks()) && search.descend().is_some() {}

        let kicks = (effort * times.len() as f64) as usize;
        let first_heat = HEAT * spacing * effort / FULL_KICKS;
        let (mut gain, mut most_gain, mut order) = (0, 0, search.order());
        for left in (0..kicks).rev() {
            if !can_afford(search.take_ticks()) {
                break;
            }
            let heat = first_heat * left as f64 / kicks as f64;
            gain += search.kick((heat * exponential(rng)) as i32, rng);
            // A tie at the end lets the search drift.
            if gain > most_gain || gain == most_gain && left == 0 {
                (most_gain, order) = (gain, search.order());
            }
        }

        let mut passes = Vec::new();
        for &[from, to] in order.array_windows() {
            if !search.metric.is_fixed(from, to) {
                search.metric.follow(from, to, &mut passes);
            } else if from < to {
                passes.extend(&walk.passes[times[from] + 1..=times[to]]);
            } else {
                passes.extend(backward(&walk.passes[times[to]..=times[from]]));
            }
        }
        passes
    }
}

impl Access<'_> {
    #[inline]
    fn toll(self, vertex: u32, role: Role) -> Option<u32> {
        let is_free = match role {
            Role::Plain | Role::Key(_) => true,
            Role::Turnstile => false,
            Role::SingleUseDoor(_) => self.ledger.has_passed(vertex, self.time),
            Role::LastingDoor(letter) => self.open >> letter.index() & 1 == 1,
        };
        is_free.then_some(0)
    }
}

impl<'a> StopDistances<'a> {
    fn new(
        skeleton: &'a Skeleton,
        access: Access<'a>,
        search: &'a mut Dijkstra,
        is_frozen: &'a [bool],
        vertices: &[u32],
    ) -> Self {
        let mut stop_at = vec![None; skeleton.vertices.len()];
        search.ticks += (stop_at.len() + vertices.len().pow(2)) / 8;
        let twins = (0..).zip(vertices).map(|(stop, &at)| stop_at[at as usize].replace(stop));
        Self {
            skeleton,
            access,
            search,
            is_frozen,
            vertices: vertices.to_vec(),
            twins: twins.collect(),
            stop_at,
            table: vec![UNKNOWN; vertices.len().pow(2)],
            radii: vec![0; vertices.len()],
        }
    }

    fn candidates(&mut self) -> Candidates {
        let stops = 0..self.vertices.len();
        let nearest = |from| {
            let mut nearest = Vec::with_capacity(CANDIDATES);
            self.survey(from, |to, distance| {
                nearest.extend(to.filter(|&to| to != from).map(|to| (to, distance)));
                nearest.len() >= CANDIDATES
            });
            nearest
        };
        stops.map(nearest).collect()
    }

    /// Fills in the distances from a stop, the shortest first, until it has `enough`. That is
    /// told of each stop that is met, and of each distance that is reached.
    #[inline(never)]
    fn survey(&mut self, from: usize, mut enough: impl FnMut(Option<usize>, i32) -> bool) {
        let Self { skeleton, access, search, vertices, stop_at, twins, table, .. } = self;
        let (count, toll) = (vertices.len(), |vertex, role| access.toll(vertex, role));
        let last = search.run(skeleton, [vertices[from]], Heading::Forward, toll, |at, label| {
            let distance = label.moves as i32;
            let here = std::iter::successors(stop_at[at as usize], |&stop| twins[stop as usize]);
            for to in here.map(usize::from) {
                (table[from * count + to], table[to * count + from]) = (distance, distance);
                if enough(Some(to), distance) {
                    return true;
                }
            }
            enough(None, distance)
        });
        let radius = last.and_then(|last| search.label(last));
        self.radii[from] = radius.map_or(UNKNOWN, |label| label.moves as i32);
    }

    /// Adds the passes of a shortest way from one stop to another.
    fn follow(&mut self, from: usize, to: usize, passes: &mut Vec<Pass>) {
        let Self { skeleton, access, search, vertices, .. } = self;
        let (first, ends) = (passes.len(), [vertices[from], vertices[to]]);
        search.connect(skeleton, ends, u32::MAX, |vertex, role| access.toll(vertex, role));
        let way = search.trace(ends[1]);
        passes.extend(way.map(|(vertex, _, moves)| Pass::new(vertex, moves, access.open)));
        passes[first..].reverse();
    }
}

impl Metric for StopDistances<'_> {
    #[inline]
    fn within(&mut self, from: usize, to: usize, limit: i32) -> Option<i32> {
        // The last stop may be the finish, from which no edge leads.
        let (from, to) = (from.min(to), from.max(to));
        let entry = from * self.vertices.len() + to;
        if self.table[entry] == UNKNOWN
            && self.radii[from] <= limit
            && self.skeleton.least_moves(self.vertices[from], self.vertices[to]) as i32 <= limit
        {
            // The radius grows by a factor, so that no stop is surveyed from often.
            let (mut farthest, least) = (limit, self.radii[from] * 3 / 2);
            self.survey(from, |stop, distance| {
                farthest = if stop == Some(to) { distance } else { farthest };
                distance > farthest.max(least)
            });
        }
        Some(self.table[entry]).filter(|&distance| distance <= limit && distance != UNKNOWN)
    }

    #[inline]
    fn is_fixed(&self, from: usize, to: usize) -> bool {
        from.abs_diff(to) == 1 && self.is_frozen[from.min(to)]
    }

    fn take_ticks(&mut self) -> usize {
        std::mem::take(&mut self.search.ticks)
    }
}
